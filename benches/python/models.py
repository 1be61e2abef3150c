"""Models and inference beside SciPy, with midq called through ctypes."""

import ctypes
import os
import time
import warnings
from collections.abc import Callable
from ctypes import byref, c_double, c_size_t, c_uint32, c_void_p
from functools import partial
from statistics import median

import numpy as np
from numpy.typing import NDArray
from scipy import special, stats

Array = NDArray[np.float64]
Work = Callable[[Array], object]

LIBRARY = ctypes.CDLL(os.environ["MIDQ_LIBRARY"])
RANDOM = np.random.default_rng()
SIZES = (100, 1_000_000)
NORMAL, LOGISTIC, WEIBULL, GAMMA, BETA = 3, 4, 7, 9, 10
BOTH = c_uint32(3)


class Model(ctypes.Structure):
    _fields_ = [("family", c_uint32)] + [(name, c_double) for name in ("location", "scale", "a", "b")]


def call(name: str, *arguments: object) -> None:
    if status := getattr(LIBRARY, name)(*arguments):
        raise RuntimeError(f"{name} failed with status {status}")


def start_of(values: Array) -> object:
    return byref(c_double.from_buffer(values))


def query(name: str, model: Model, values: Array) -> Array:
    out = np.empty(len(values))
    call(name, byref(model), start_of(values), c_size_t(len(values)), start_of(out))
    return out


def empty_query(name: str, model: Model, values: Array) -> None:
    """What `query` costs in Python: with a null model, the library returns at once."""
    byref(model)
    out = np.empty(len(values))
    getattr(LIBRARY, name)(None, start_of(values), c_size_t(len(values)), start_of(out))


def analyse(name: str, arguments: tuple[object, ...], values: Array) -> Array:
    """Sort a copy, as SciPy does, and return the call's output as doubles."""
    copy, handle = values.copy(), (c_void_p * 8)()
    call("midq_f64_distribution_from_unsorted", start_of(copy), c_size_t(len(copy)), handle)
    is_curve = name.endswith("curve")
    out = np.empty(2 * len(copy) if is_curve else 16)
    lengths = (c_size_t(len(copy)), byref(c_size_t())) if is_curve else ()
    call(f"midq_f64_distribution_{name}", handle, *arguments, start_of(out), *lengths)
    return out


def student_interval(values: Array) -> Array:
    mean, limits = np.empty(3), np.empty(2)
    call("midq_f64_mean_confidence", start_of(values), c_size_t(len(values)), start_of(mean))
    call("midq_mean_confidence_interval", start_of(mean), c_double(0.05), start_of(limits))
    return limits


def microseconds(work: Work, values: Array) -> float:
    """The median of as many runs as fit in 60 ms."""
    times, deadline = [], time.perf_counter() + 0.06
    while (start := time.perf_counter()) < deadline:
        work(values)
        times.append(time.perf_counter() - start)
    return median(times) * 1e6


def heading(title: str) -> None:
    print(f"\n### {title}\n\n| | midq, n = 100 | SciPy | gain | midq, n = 1,000,000 | SciPy | gain |")
    print("|---" * 7 + "|")


def row(name: str, ours: Work, theirs: Work, inputs: list[Array], overheads: tuple[float, float] = (0, 0)) -> None:
    cells = [name]
    for values in inputs:
        pair = microseconds(ours, values) - overheads[0], microseconds(theirs, values) - overheads[1]
        cells += [f"{us:,.{0 if us > 100 else 1 if us > 3 else 2}f}" for us in pair]
        cells.append(f"{pair[1] / pair[0]:.1f}×")
    print("|", " | ".join(cells), "|", flush=True)


def models() -> None:
    heading("Models beside scipy.special, µs for the array, less an empty call on each side")
    levels = [RANDOM.random(size) for size in SIZES]
    laws = [
        ("normal", NORMAL, (), special.ndtr, special.ndtri),
        ("logistic", LOGISTIC, (), special.expit, special.logit),
        ("gamma", GAMMA, (2.5,), special.gammainc, special.gammaincinv),
        ("gamma", GAMMA, (1000,), special.gammainc, special.gammaincinv),
        ("beta", BETA, (2.5, 5.5), special.betainc, special.betaincinv),
        ("beta", BETA, (200, 300), special.betainc, special.betaincinv),
    ]
    for name, family, shapes, cdf, quantile in laws:
        model, label = Model(family, 0, 1, *shapes), " ".join(map(str, (name, *shapes)))
        cdfs, quantiles = (partial(query, f"midq_model_{kind}", model) for kind in ("cdfs", "quantiles"))
        values = [quantiles(p) for p in levels]
        np.testing.assert_allclose(values[0], quantile(*shapes, levels[0]), rtol=1e-10)
        ours = microseconds(partial(empty_query, "midq_model_cdfs", model), levels[0])
        for kind, work, peer, inputs in ("cdf", cdfs, cdf, values), ("quantile", quantiles, quantile, levels):
            theirs = partial(peer, *shapes)
            row(f"{label} {kind}", work, theirs, inputs, (ours, microseconds(theirs, np.empty(0))))


def inference() -> None:
    heading("Inference from unsorted data beside scipy.stats, µs")
    samples = [RANDOM.normal(size=size) for size in SIZES]
    normal, logistic = byref(Model(NORMAL, 0, 1)), byref(Model(LOGISTIC, 0, 1))
    methods: list[tuple[str, str, tuple[object, ...], Work]] = [
        (
            "exact interval; `quantile_test`",
            "exact_quantile_interval",
            (c_double(0.5), c_double(0.05)),
            lambda x: stats.quantile_test(x).confidence_interval(),
        ),
        ("linear scale; `lmoment`", "linear_scale", (), lambda x: stats.lmoment(x, 2)),
        ("normality; `shapiro`", "normality", (), stats.shapiro),
        ("Q-Q curve; `probplot`", "qq_curve", (normal,), lambda x: stats.probplot(x, fit=False)),
        ("normal estimate; `probplot` line", "efficient_estimate", (normal, BOTH), stats.probplot),
        ("logistic estimate; `logistic.fit`", "efficient_estimate", (logistic, BOTH), stats.logistic.fit),
        (
            "Weibull shape; `ppcc_max`",
            "fit_shapes",
            (c_uint32(WEIBULL),),
            lambda x: stats.ppcc_max(x, (2, 4), "weibull_min"),
        ),
    ]
    row(
        "Student interval; `ttest_1samp`",
        student_interval,
        lambda x: stats.ttest_1samp(x, 0).confidence_interval(),
        samples,
    )
    for label, name, arguments, peer in methods:
        row(label, partial(analyse, name, arguments), peer, samples)


if __name__ == "__main__":
    warnings.filterwarnings("ignore", ".*p-value may not be accurate")
    models()
    inference()
