"""Comparison, dependence and simulation beside SciPy and NumPy.

Both sides start from unsorted arrays, and must agree. midq is called through ctypes, whose overhead
is included. Arguments choose the rows whose names start with them.
"""

import ctypes
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from ctypes import byref, c_double, c_size_t, c_uint64, c_void_p
from pathlib import Path
from statistics import median

import numpy as np
from numpy.typing import NDArray
from scipy import integrate, optimize, special, stats

Array = NDArray[np.float64]
Work = Callable[[Array, Array], float]

LIBRARY = ctypes.CDLL(os.environ["MIDQ_LIBRARY"])
RANDOM = np.random.default_rng()
SIZES = (100, 10_000, 1_000_000)
ALL_LEVELS = (None, c_size_t(0))
AGAINST_FIRST, UNKNOWN_SCALE, UNKNOWN_BOTH, INTEGRAL, DENSITY = 1, 2, 3, 1, 2


class Model(ctypes.Structure):
    _fields_ = [("family", ctypes.c_uint32), ("location", c_double), ("scale", c_double), ("shapes", c_double * 2)]


class Fit(ctypes.Structure):
    _fields_ = [("model", Model), ("codes", ctypes.c_uint32 * 2), ("levels", c_void_p), ("intervals", c_size_t)]


UNIFORM, NORMAL, CAUCHY = (Model(family, 0, 1) for family in (1, 3, 6))


def compile_likelihood() -> object:
    """Seven successes in ten, in C: a Python callback would time the interpreter."""
    with tempfile.TemporaryDirectory() as folder:
        library = Path(folder, "likelihood.so")
        source = "#include <math.h>\ndouble f(void *context, double p) { return 7 * log(p) + 3 * log(1 - p); }"
        command = ["cc", "-O2", "-shared", "-fPIC", "-xc", "-", "-lm", "-o", str(library)]
        subprocess.run(command, input=source, text=True, check=True)
        return ctypes.CDLL(str(library)).f


LIKELIHOOD = compile_likelihood()
LOG_BOUND = 7 * np.log(0.7) + 3 * np.log(0.3)


def call(name: str, *arguments: object) -> None:
    if status := getattr(LIBRARY, f"midq_{name}")(*arguments):
        raise RuntimeError(f"{name} failed with status {status}")


def answer(name: str, *arguments: object) -> ctypes.Array[c_double]:
    """Call with room for any one output, and return it as doubles."""
    out = (c_double * 64)()
    call(name, *arguments, out)
    return out


def start_of(values: Array) -> object:
    return byref(c_double.from_buffer(values.data))


def span(values: Array) -> tuple[object, c_size_t]:
    return start_of(values), c_size_t(len(values))


def distribution(values: Array) -> object:
    copy = values.copy()
    handle = answer("f64_distribution_from_unsorted", *span(copy))
    vars(handle)["storage"] = copy
    return handle


def scores(values: Array, order: int) -> object:
    scratch, ranks = np.empty_like(values), np.empty_like(values)
    handle = answer("f64_scores", *span(values), c_size_t(order), start_of(scratch), start_of(ranks))
    vars(handle)["storage"] = ranks
    return handle


def correlations(x: Array, y: Array, order: int) -> float:
    out = np.empty(order * order)
    call("scores_correlations", scores(x, order), scores(y, order), *span(out))
    return out[-1]


def numpy_scores(values: Array, order: int) -> Array:
    q, r = np.linalg.qr(np.vander(stats.rankdata(values) / len(values) - 0.5, order + 1, increasing=True))
    return q * np.sign(np.diag(r)) * np.sqrt(len(values))


def dependence(x: Array, y: Array) -> float:
    storage = np.empty(64)
    fit = answer("dependence_fit", scores(x, 2), scores(y, 0), c_size_t(3), *span(storage))
    return answer("dependence_compare", fit, c_double(0.5 / len(x)), DENSITY, c_double(0.1))[0]


def numpy_dependence(x: Array, y: Array) -> float:
    design, ridge, fitted = numpy_scores(x, 2), np.array([0.0, 1, 1]), []
    classes = np.ceil(3 * (stats.rankdata(y) - 0.5) / len(y))
    for label in (1, 2, 3):
        hits, beta, gain = classes == label, np.zeros(3), 1.0
        while gain > 1e-12:
            p = special.expit(design @ beta)
            gradient = (hits - p) @ design - ridge * beta
            step = np.linalg.solve((design.T * (p * (1 - p))) @ design + np.diag(ridge), gradient)
            beta, gain = beta + step, gradient @ step
        fitted.append(special.expit(design[x.argmin()] @ beta))
    return fitted[0] / sum(fitted) / np.mean(classes == 1)


def distance(name: str, *arguments: object) -> float:
    """The sup plus the integral, so that both are checked."""
    return sum(answer(name, *arguments, *ALL_LEVELS)[:2])


def numpy_distance(x: Array, y: Array) -> float:
    """The same between untied samples of one size."""
    x, y = np.sort(x), np.sort(y)
    low, high = np.minimum(x, y), np.maximum(x, y)
    in_x, in_y = (np.searchsorted(data, high) - np.searchsorted(data, low, "right") for data in (x, y))
    gaps = in_x + in_y
    return (gaps.max() + gaps.mean()) / len(x)


def numpy_integral(images: Array) -> float:
    """The integral distance from untied values to a model, given its cdf at each in order."""
    step = 1 / len(images)
    below = np.arange(len(images)) * step - images
    above = below + step
    own = (above @ np.abs(above) - below @ np.abs(below)) / 2
    return own + step * (np.maximum(below, 0).sum() - np.minimum(above, 0).sum())


def numpy_model_distance(x: Array, _: Array) -> float:
    """The sup plus the integral. The sup is at an end of a step, and one search serves both ends."""
    images, edges = special.ndtr(np.sort(x)), np.arange(len(x) + 1) / len(x)
    excess = np.searchsorted(images, edges) / len(x) - edges
    upwards = edges[1:] - images + np.maximum(excess[1:], 0)
    downwards = images - edges[:-1] + np.maximum(-excess[:-1], 0)
    return max(upwards.max(), downwards.max()) + numpy_integral(images)


def scipy_fit(x: Array, _: Array) -> float:
    ordered = np.sort(x)
    q1, q3 = np.quantile(ordered, [0.25, 0.75])
    start = np.array([(q1 + q3) / 2, np.log((q3 - q1) / 1.349)])
    options = {"xatol": 1e-7, "initial_simplex": start + 0.25 * np.eye(3, 2, -1)}

    def integral(p: Array) -> float:
        return numpy_integral(special.ndtr((ordered - p[0]) / np.exp(p[1])))

    return optimize.minimize(integral, start, method="Nelder-Mead", options=options).fun


def scipy_models(scale: float) -> float:
    def gap(p: float) -> float:
        under_normal = special.ndtr(-scale / np.tan(np.pi * p))
        return abs(p - under_normal) + abs(p - np.arctan2(scale, -special.ndtri(p)) / np.pi)

    return integrate.quad(gap, 0, 1, epsabs=1e-10, epsrel=1e-10, limit=200)[0]


def simulate(name: str, count: int, *arguments: object) -> float:
    out, simulation = np.empty(count), (c_uint64 * 8)(1)
    call(name, simulation, *arguments, *span(out))
    return out.mean()


def numpy_posterior(x: Array, _: Array) -> float:
    rates, uniforms = RANDOM.random((2, int(len(x) / 0.3407)))
    return rates[uniforms < np.exp(7 * np.log(rates) + 3 * np.log(1 - rates) - LOG_BOUND)].mean()


def grid_posterior(x: Array, _: Array) -> float:
    cells, half = np.empty_like(x), (byref(c_double(0.5)), c_size_t(1))
    return answer("model_posterior_quantiles", byref(UNIFORM), LIKELIHOOD, None, None, *span(cells), *half)[0]


def numpy_grid_posterior(x: Array, _: Array) -> float:
    rates = (np.arange(len(x)) + 0.5) / len(x)
    logs = 7 * np.log(rates) + 3 * np.log(1 - rates)
    through = np.cumsum(np.exp(logs - logs.max()))
    return np.interp(through[-1] / 2, through, rates) + 0.5 / len(x)


# Each row: midq, the peer's name, the peer, and how far they may differ, in units of 1 / √n.
ROWS: dict[str, tuple[Work, str, Work, float]] = {
    "PP area": (
        lambda x, y: answer("f64_pp_summary", distribution(x), distribution(y), AGAINST_FIRST)[0],
        "`mannwhitneyu`",
        lambda x, y: stats.mannwhitneyu(x, y).statistic / len(x) / len(y),
        1e-8,
    ),
    "Wasserstein distance": (
        lambda x, y: answer("f64_distribution_wasserstein", distribution(x), distribution(y))[0],
        "`wasserstein_distance`",
        stats.wasserstein_distance,
        1e-8,
    ),
    "distance of two samples": (
        lambda x, y: distance("f64_distribution_distance", distribution(x), distribution(y)),
        "`searchsorted`",
        numpy_distance,
        1e-8,
    ),
    "distance to a normal law": (
        lambda x, _: distance("f64_distribution_distance_to_model", distribution(x), byref(NORMAL)),
        "`ndtr`, `searchsorted`",
        numpy_model_distance,
        1e-8,
    ),
    "distance to a normal law, if the sup is not wanted": (
        lambda x, _: answer("f64_distribution_distance_to_model", distribution(x), byref(NORMAL), *ALL_LEVELS)[1],
        "`ndtr`, integral only",
        lambda x, _: numpy_integral(special.ndtr(np.sort(x))),
        1e-8,
    ),
    "Spearman's correlation": (
        lambda x, y: correlations(x, y, 1),
        "`spearmanr`",
        lambda x, y: stats.spearmanr(x, y).statistic,
        1e-8,
    ),
    "4 × 4 correlations": (
        lambda x, y: correlations(x, y, 4),
        "`rankdata`, `qr`",
        lambda x, y: (numpy_scores(y, 4).T @ numpy_scores(x, 4))[-1, -1] / len(x),
        1e-8,
    ),
    "dependence density": (dependence, "Newton steps in NumPy", numpy_dependence, 1e-5),
    "normal draws": (
        lambda x, _: simulate("simulate_model", len(x), byref(NORMAL)),
        "`ndtri(random(n))`",
        lambda x, _: special.ndtri(RANDOM.random(len(x))).mean(),
        8,
    ),
    "bootstrap draws": (
        lambda x, _: simulate("f64_resample", len(x), *span(x)),
        "`Generator.choice`",
        lambda x, _: RANDOM.choice(x, len(x)).mean(),
        8,
    ),
    "posterior by rejection": (
        lambda x, _: simulate("simulate_posterior", len(x), byref(UNIFORM), LIKELIHOOD, c_double(LOG_BOUND)),
        "NumPy",
        numpy_posterior,
        1,
    ),
    "posterior on a grid": (grid_posterior, "NumPy", numpy_grid_posterior, 1e-8),
    "fit of a normal law": (
        lambda x, _: answer("f64_distribution_closest", distribution(x), byref(Fit(NORMAL, (UNKNOWN_BOTH, INTEGRAL))))[
            6
        ],
        "`minimize`, `ndtr`",
        scipy_fit,
        0.02,
    ),
}
# These take no data.
MODEL_ROWS: dict[str, tuple[Work, str, Work, float]] = {
    "distance of two models": (
        lambda *_: answer("model_distance", byref(NORMAL), byref(CAUCHY), *ALL_LEVELS)[1],
        "`quad`, integral only",
        lambda *_: scipy_models(1),
        1e-7,
    ),
    "closest Cauchy scale": (
        lambda *_: answer("model_closest", byref(NORMAL), byref(Fit(CAUCHY, (UNKNOWN_SCALE, INTEGRAL))))[2],
        "`minimize_scalar`, `quad`",
        lambda *_: optimize.minimize_scalar(scipy_models, (0.5, 0.7), tol=1e-7).x,
        1e-3,
    ),
}


def measure(work: Work, x: Array, y: Array) -> tuple[float, float]:
    """The result, and the median microseconds of as many runs as start within 80 ms."""
    times, deadline = [], time.perf_counter() + 0.08
    while (start := time.perf_counter()) < deadline:
        result = work(x, y)
        times.append(time.perf_counter() - start)
    return result, median(times) * 1e6


def table(title: str, rows: dict[str, tuple[Work, str, Work, float]], sizes: tuple[int, ...]) -> None:
    columns = [f"n = {size:,}" if len(sizes) > 1 else "" for size in sizes]
    print(f"\n### {title}: µs for midq / the peer (gain)\n\n| | peer | {' | '.join(columns)} |")
    print("|---" * (2 + len(sizes)) + "|")
    for name, (ours, peer, theirs, tolerance) in rows.items():
        if not name.startswith(tuple(sys.argv[1:]) or ""):
            continue
        cells = [name, peer]
        for size in sizes:
            x, noise = RANDOM.standard_normal((2, size))
            (result, own), (expected, other) = measure(ours, x, x + noise), measure(theirs, x, x + noise)
            if not abs(result - expected) <= tolerance / np.sqrt(size):
                raise RuntimeError(f"{name}: midq gives {result} and the peer {expected}")
            cells.append(f"{own:,.0f} / {other:,.0f} ({other / own:.1f}×)")
        print("|", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    table("Comparison, dependence and simulation", ROWS, SIZES)
    table("Two models", MODEL_ROWS, SIZES[:1])
