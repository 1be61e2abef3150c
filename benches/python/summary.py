"""The summary beside fastdigest's t-digest in 2,560 bytes, which hold 160 centroids."""

from collections.abc import Callable

import midq
import numpy as np
from _shared import OURS, RANDOM, Array, is_chosen, race, report
from fastdigest import TDigest

LEN = 1_000_000
LEVELS = np.arange(1, 1000) / 1000
# As many f32 knots as fit.
CAPACITY = 210


def summary_of(values: Array) -> midq.Summary:
    return midq.Summary(values, capacity=CAPACITY)


def digest_of(values: Array) -> TDigest:
    return TDigest.from_values(values, max_centroids=160)


def accuracy(name: str, values: Array) -> None:
    if not is_chosen(work := f"observed rank error through Python, f32 in 2560 bytes, {name} (%)"):
        return
    digest, ordered = digest_of(values), np.sort(values)
    theirs = np.array([digest.quantile(p) for p in LEVELS], np.float32)
    for contender, answers in (OURS, summary_of(values).quantile(LEVELS).value), ("fastdigest", theirs):
        below, through = np.searchsorted(ordered, answers) / LEN, np.searchsorted(ordered, answers, "right") / LEN
        report(work, contender, 100 * max(0, (below - LEVELS).max(), (LEVELS - through).max()))


def watch(push: Callable[[float], object], quantile: Callable[[float], object]) -> Callable[[float], object]:
    """One step of a monitor that wants the latest p99."""
    return lambda value: (push(value), quantile(0.99))


def speed(values: Array) -> None:
    makers: dict[str, Callable[[Array], object]] = {OURS: summary_of, "fastdigest": digest_of}
    race(
        "summarise f32, n = 1000000 (ns a value)", {name: (make, [values]) for name, make in makers.items()}, 1e3, None
    )
    summary, digest = summary_of(values), digest_of(values)
    levels = RANDOM.random(1000).tolist()
    np.testing.assert_allclose(summary.quantile(0.5).value, digest.quantile(0.5), atol=0.05)
    queries = {OURS: (summary.quantile, levels), "fastdigest": (digest.quantile, levels)}
    race("summary quantile from Python (µs)", queries, 1e6, None)
    stream = values[:5000].tolist()
    pushes = {
        OURS: (midq.Summary(values, dtype=float, capacity=CAPACITY).push, stream),
        "fastdigest": (digest.update, stream),
    }
    race("summary push f64 from Python (ns a value)", pushes, 1e9, None)
    both = {
        OURS: (watch(summary.push, summary.quantile), stream[:500]),
        "fastdigest": (watch(digest.update, digest.quantile), stream[:500]),
    }
    race("summary push and then quantile from Python (µs)", both, 1e6, None)


def main() -> None:
    uniform, normal = RANDOM.random(LEN), RANDOM.standard_normal(LEN)
    inputs = {
        "uniform": uniform,
        "normal": normal,
        "lognormal": np.exp(2 * normal),
        "point masses": np.where(RANDOM.random(LEN) < 0.5, np.floor(5 * uniform), 2 * normal),
        "60 decades": 10 ** (60 * uniform - 30),
        "ADC counts": np.round(2048 + 15 * normal),
    }
    for name, values in inputs.items():
        accuracy(name, values.astype(np.float32))
    speed(normal.astype(np.float32))


if __name__ == "__main__":
    main()
