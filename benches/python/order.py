"""Medians and quantiles beside NumPy, Bottleneck and Polars, each on one thread and from its own kind of array."""

import os
from functools import partial
from typing import Any

import bottleneck
import midq
import numpy as np
from _shared import OURS, SHAPES, Array, generate, is_chosen, race, type_name

os.environ["POLARS_MAX_THREADS"] = "1"
import polars

DTYPES = ("f8", "f4", "i8", "u8", "i4", "u4", "i2", "u2")
# Bottleneck hands the others to NumPy.
BOTTLENECK_DTYPES = ("f8", "f4", "i8", "i4")
FIVE = [0.05, 0.25, 0.5, 0.75, 0.95]
HUNDRED = np.linspace(0.01, 0.99, 99).tolist()


def arrays(shape: str, size: int, dtype: str) -> list[Array]:
    """Many short arrays, so that the branch predictor cannot learn them."""
    return [generate(shape, size, dtype) for _ in range(min(2000, 1 + 100_000 // size))]


def medians(shape: str, size: int, dtype: str = "f8") -> None:
    if not is_chosen(work := f"median {type_name(dtype)}, n = {size}, {shape} (ns an element)"):
        return
    pool = arrays(shape, size, dtype)
    contenders = {OURS: (midq.median, pool), "Polars": (polars.Series.median, list(map(polars.Series, pool)))}
    # Far behind at this length, these two would take most of the time allowed.
    if size < 10_000_000:
        contenders["NumPy"] = np.median, pool
        if dtype in BOTTLENECK_DTYPES:
            contenders["Bottleneck"] = bottleneck.median, pool
    race(work, contenders, 1e9 / size)


def quantiles(name: str, p: Any, size: int, method: Any = "linear") -> None:
    if not is_chosen(work := f"{name} f64, n = {size}, random (ns an element)"):
        return
    pool = arrays("random", size, "f8")[:200]
    contenders = {
        OURS: (lambda data: midq.quantile(data, p, method), pool),
        "NumPy": (lambda data: np.quantile(data, p, method=method), pool),
        "Polars": (lambda series: series.quantile(p, method), list(map(polars.Series, pool))),
    }
    race(work, contenders, 1e9 / size)


def along_an_axis(length: int, axis: int, dtype: str = "f8", nans: float = 0) -> None:
    lanes, gaps = 1_000_000 // length, f", {nans:.0%} NaN" if nans else ""
    work = f"medians of {lanes} {('columns', 'rows')[axis]} {type_name(dtype)}, n = {length}{gaps} (ns an element)"
    if not is_chosen(work):
        return
    table = generate("random", lanes * length, dtype).reshape((lanes, length) if axis else (length, lanes))
    if nans:
        table[table > np.quantile(table, 1 - nans)] = np.nan
    medians: dict[str, Any] = {
        OURS: partial(midq.median, skip_nan=nans > 0),
        "NumPy": np.nanmedian if nans else np.median,
    }
    if dtype in BOTTLENECK_DTYPES:
        medians["Bottleneck"] = bottleneck.nanmedian if nans else bottleneck.median
    contenders = {name: (partial(median, axis=axis), [table]) for name, median in medians.items()}
    race(work, contenders, 1e9 / table.size)


def strided() -> None:
    column = [generate("random", 4_000_000)[::4]]
    contenders: dict[str, Any] = {
        OURS: midq.median,
        "NumPy": np.median,
        "Polars": lambda data: polars.Series(data).median(),
    }
    work = "median f64, n = 1000000, every fourth value (ns an element)"
    race(work, {name: (function, column) for name, function in contenders.items()}, 1e3)


def main() -> None:
    for size in 5, 30, 100, 1000, 10_000, 50_000, 2_000_000, 100_000_000:
        medians("random", size)
    for dtype in DTYPES[1:]:
        for size in 30, 1000, 2_000_000:
            medians("random", size, dtype)
    for shape in SHAPES[1:]:
        medians(shape, 2_000_000)
    for size in 100, 10_000, 2_000_000:
        quantiles("p99", 0.99, size)
        quantiles("lower p99", 0.99, size, "lower")
        quantiles("five quantiles", FIVE, size)
        quantiles("99 quantiles", HUNDRED, size)
    for axis in 1, 0:
        for length in 3, 10, 100, 1000, 100_000:
            along_an_axis(length, axis)
        along_an_axis(25, axis, "f4")
        along_an_axis(25, axis, "u2")
        along_an_axis(25, axis, nans=0.05)
    strided()


if __name__ == "__main__":
    main()
