"""The rank error of fastdigest's t-digest with 160 centroids, which take 2,560 bytes.

The `summary` benchmark has the datasketches t-digest, which spends more of its centroids on the
tails. These are the same laws, so the figures stand beside that table.
"""

import numpy as np
from fastdigest import TDigest
from numpy.typing import NDArray

LEN = 1_000_000
LEVELS = np.arange(1, 1000) / 1000


def rank_errors(values: NDArray[np.float32]) -> NDArray[np.float64]:
    """The rank error of the digest's quantile at each level."""
    digest = TDigest.from_values(values.tolist(), max_centroids=160)
    answers = np.array([digest.quantile(p) for p in LEVELS], dtype=np.float32)
    ordered = np.sort(values)
    below = np.searchsorted(ordered, answers, side="left") / LEN
    through = np.searchsorted(ordered, answers, side="right") / LEN
    return np.maximum(0, np.maximum(below - LEVELS, LEVELS - through))


def main() -> None:
    random = np.random.default_rng()
    uniform, normal = random.random(LEN), random.standard_normal(LEN)
    inputs = {
        "uniform": uniform,
        "normal": normal,
        "lognormal": np.exp(2 * normal),
        "point masses": np.where(random.random(LEN) < 0.5, np.floor(5 * uniform), 2 * normal),
        "60 decades": 10 ** (60 * uniform - 30),
        "ADC counts": np.round(2048 + 15 * normal),
    }
    print("\n### Worst rank error of fastdigest in 2,560 bytes, % of the count\n")
    print("| input | fastdigest |\n|---|---|")
    for name, values in inputs.items():
        print(f"| {name} | {100 * rank_errors(values.astype(np.float32)).max():.2f} |")


if __name__ == "__main__":
    main()
