"""The bulk filter, through the C API, beside Bottleneck's running median."""

import ctypes
import os
import timeit
from collections.abc import Callable

import bottleneck
import numpy as np

LIBRARY = ctypes.CDLL(os.environ["MIDQ_LIBRARY"])
METHOD_LINEAR = 13
LENGTH = 200_000


def running_median(data: np.ndarray, width: int) -> np.ndarray:
    """Allocates its storage and output on each call, as Bottleneck does."""
    storage, out = np.empty(2 * width + 258, np.uint64), np.empty(len(data))
    window, gaps, size = ctypes.c_void_p(), ctypes.c_size_t(), ctypes.c_size_t
    prefix = f"midq_f{8 * data.itemsize}_window_"
    status = LIBRARY[prefix + "init"](
        storage.ctypes, size(storage.nbytes), size(width), ctypes.byref(window)
    ) or LIBRARY[prefix + "filter"](
        window,
        data.ctypes,
        size(len(data)),
        ctypes.c_double(0.5),
        METHOD_LINEAR,
        out.ctypes,
        ctypes.byref(gaps),
    )
    if status != 0:
        raise RuntimeError(f"midq returned status {status}")
    return out


def nanoseconds(work: Callable[[], object]) -> float:
    return float(np.median(timeit.repeat(work, number=1, repeat=7))) * 1e9 / LENGTH


def compare(data: np.ndarray, width: int) -> None:
    def ours() -> np.ndarray:
        return running_median(data, width)

    def theirs() -> np.ndarray:
        return bottleneck.move_median(data, width, min_count=1)

    np.testing.assert_allclose(ours(), theirs(), atol=1e-6)
    midq, peer = nanoseconds(ours), nanoseconds(theirs)
    print(f"| {data.dtype} | {width} | {midq:.1f} | {peer:.1f} | {peer / midq:.2f} |")


def main() -> None:
    noise = np.random.default_rng().standard_normal(LENGTH)
    print("\n### Running median of normal noise, ns per reading\n")
    print("| type | width | midq | Bottleneck | ratio |\n|---|---|---|---|---|")
    for width in (3, 15, 100, 101, 301, 1001, 10_001):
        compare(noise, width)
    compare(noise.astype(np.float32), 101)


if __name__ == "__main__":
    main()
