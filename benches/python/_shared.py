"""Inputs, timing and reporting that the benchmarks share. Arguments choose the work whose name contains one of them."""

import os
import statistics
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

Array = NDArray[Any]

# A fresh seed unless one is given, so that nothing is tuned to its input.
RANDOM = np.random.default_rng(int(os.environ["MIDQ_SEED"]) if "MIDQ_SEED" in os.environ else None)
OURS = "midq Python"
SHAPES = ("random", "sorted", "reversed", "constant", "few distinct", "organ pipe", "sawtooth", "heavy tail")


def generate(shape: str, size: int, dtype: DTypeLike = np.float64) -> Array:
    """Random values are bell-shaped: of both signs for floats, and over the range for integers."""
    makers: dict[str, Callable[[], Array]] = {
        "random": lambda: RANDOM.standard_normal(size),
        "sorted": lambda: np.linspace(-4, 4, size),
        "reversed": lambda: np.linspace(4, -4, size),
        "constant": lambda: np.ones(size),
        "few distinct": lambda: RANDOM.integers(-4, 4, size).astype(float),
        "organ pipe": lambda: 4 - np.abs(np.linspace(-8, 8, size)),
        "sawtooth": lambda: np.arange(size) % 100 * 0.08 - 4,
        "heavy tail": lambda: 0.01 * RANDOM.standard_cauchy(size),
    }
    values = makers[shape]()
    if np.dtype(dtype).kind != "f":
        limits = np.iinfo(np.dtype(dtype).name)
        values = (limits.min + limits.max) / 2 + values.clip(-5.9, 5.9) * ((limits.max - limits.min) / 12)
    return values.astype(dtype, copy=False)


def type_name(dtype: DTypeLike) -> str:
    return f"{np.dtype(dtype).kind}{8 * np.dtype(dtype).itemsize}"


def is_chosen(work: str) -> bool:
    return len(sys.argv) == 1 or any(part in work for part in sys.argv[1:])


def report(work: str, contender: str, figure: float) -> None:
    """Prints one measurement for `cargo xtask bench`. Less is better."""
    print(f"{work}|{contender}|{figure}", flush=True)


def measure(function: Callable[[Any], Any], inputs: Sequence[Any]) -> tuple[Any, float]:
    """The result for the last input, and the median seconds a call over the rounds that start within 25 ms."""
    times: list[float] = []
    deadline = time.perf_counter() + 0.025
    while (start := time.perf_counter()) < deadline or not times:
        for each in inputs:
            result = function(each)
        times.append(time.perf_counter() - start)
    return result, statistics.median(times) / len(inputs)


def race(
    work: str,
    contenders: Mapping[str, tuple[Callable[[Any], Any], Sequence[Any]]],
    units_a_second: float,
    tolerance: float | None = 1e-6,
) -> None:
    """Times each contender on its inputs. Unless the tolerance is None, their results must agree with the first's."""
    if not is_chosen(work):
        return
    results = []
    for name, (function, inputs) in contenders.items():
        result, seconds = measure(function, inputs)
        results.append(result)
        if tolerance is not None:
            np.testing.assert_allclose(result, results[0], tolerance, tolerance, err_msg=f"{work}: {name}")
        report(work, name, seconds * units_a_second)


def duel(
    work: str,
    ours: Callable[[Any], Any],
    peer: str,
    theirs: Callable[[Any], Any],
    given: Any,
    tolerance: float | None = 1e-6,
) -> None:
    """One call of ours beside one of a peer's, in microseconds."""
    race(f"{work} (µs)", {OURS: (ours, [given]), peer: (theirs, [given])}, 1e6, tolerance)
