"""The running median beside Bottleneck's."""

import bottleneck
import midq
from _shared import OURS, SHAPES, generate, race, type_name


def compare(width: int, shape: str = "random", dtype: str = "f8", size: int = 200_000) -> None:
    data = [generate(shape, size, dtype)]
    contenders = {
        OURS: (lambda values: midq.running_median(values, width), data),
        "Bottleneck": (lambda values: bottleneck.move_median(values, width, min_count=1), data),
    }
    race(
        f"running median {type_name(dtype)}, n = {size}, width {width}, {shape} (ns a reading)", contenders, 1e9 / size
    )


def main() -> None:
    for width in 3, 15, 100, 101, 301, 1001, 10_001:
        compare(width)
    for size in 100, 3000:
        compare(15, size=size)
    for dtype in "f4", "i4", "i8":
        compare(101, dtype=dtype)
    for shape in SHAPES[1:]:
        compare(101, shape)


if __name__ == "__main__":
    main()
