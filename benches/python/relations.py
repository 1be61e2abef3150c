"""Comparison, dependence and simulation beside SciPy and NumPy. Both start from unsorted arrays, and must agree."""

import ctypes
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import midq
import numpy as np
from _shared import RANDOM, Array, duel
from scipy import integrate, optimize, special, stats

Work = Callable[[Array, Array], Any]

SIZES = (100, 10_000, 300_000)
UNIFORM, NORMAL, CAUCHY = map(midq.Model, ("uniform", "normal", "cauchy"))


def compile_likelihood() -> Any:
    """Seven successes in ten, in C: a Python callback would time the interpreter."""
    with tempfile.TemporaryDirectory() as folder:
        library = Path(folder, "likelihood.so")
        source = "#include <math.h>\ndouble f(void *context, double p) { return 7 * log(p) + 3 * log(1 - p); }"
        command = ["cc", "-O2", "-shared", "-fPIC", "-xc", "-", "-lm", "-o", str(library)]
        subprocess.run(command, input=source, text=True, check=True)
        return ctypes.CFUNCTYPE(ctypes.c_double, ctypes.c_void_p, ctypes.c_double)(("f", ctypes.CDLL(str(library))))


LIKELIHOOD = compile_likelihood()
LOG_BOUND = 7 * np.log(0.7) + 3 * np.log(0.3)


def numpy_scores(values: Array, order: int) -> Any:
    q, r = np.linalg.qr(np.vander(stats.rankdata(values) / len(values) - 0.5, order + 1, increasing=True))
    return q * np.sign(np.diag(r)) * np.sqrt(len(values))


def numpy_dependence(x: Array, y: Array) -> Any:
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


def numpy_distance(x: Array, y: Array) -> Any:
    """The sup plus the integral, between untied samples of one size."""
    x, y = np.sort(x), np.sort(y)
    low, high = np.minimum(x, y), np.maximum(x, y)
    in_x, in_y = (np.searchsorted(data, high) - np.searchsorted(data, low, "right") for data in (x, y))
    gaps = in_x + in_y
    return (gaps.max() + gaps.mean()) / len(x)


def numpy_integral(images: Array) -> Any:
    """The integral distance from untied values to a model, given its cdf at each in order."""
    step = 1 / len(images)
    below = np.arange(len(images)) * step - images
    above = below + step
    own = (above @ np.abs(above) - below @ np.abs(below)) / 2
    return own + step * (np.maximum(below, 0).sum() - np.minimum(above, 0).sum())


def numpy_model_distance(x: Array, _: Array) -> Any:
    """The sup plus the integral. The sup is at an end of a step, and one search serves both ends."""
    images, edges = special.ndtr(np.sort(x)), np.arange(len(x) + 1) / len(x)
    excess = np.searchsorted(images, edges) / len(x) - edges
    upwards = edges[1:] - images + np.maximum(excess[1:], 0)
    downwards = images - edges[:-1] + np.maximum(-excess[:-1], 0)
    return max(upwards.max(), downwards.max()) + numpy_integral(images)


def scipy_fit(x: Array, _: Array) -> Any:
    ordered = np.sort(x)
    q1, q3 = np.quantile(ordered, [0.25, 0.75])
    start = np.array([(q1 + q3) / 2, np.log((q3 - q1) / 1.349)])
    options = {"xatol": 1e-7, "initial_simplex": start + 0.25 * np.eye(3, 2, -1)}

    def integral(p: Array) -> Any:
        return numpy_integral(special.ndtr((ordered - p[0]) / np.exp(p[1])))

    return optimize.minimize(integral, start, method="Nelder-Mead", options=options).fun


def scipy_models(scale: float) -> Any:
    def gap(p: float) -> Any:
        under_normal = special.ndtr(-scale / np.tan(np.pi * p))
        return abs(p - under_normal) + abs(p - np.arctan2(scale, -special.ndtri(p)) / np.pi)

    return integrate.quad(gap, 0, 1, epsabs=1e-10, epsrel=1e-10, limit=200)[0]


def numpy_posterior(x: Array, _: Array) -> Any:
    rates, uniforms = RANDOM.random((2, int(len(x) / 0.3407)))
    return rates[uniforms < np.exp(7 * np.log(rates) + 3 * np.log(1 - rates) - LOG_BOUND)].mean()


def numpy_grid_posterior(x: Array, _: Array) -> Any:
    rates = (np.arange(len(x)) + 0.5) / len(x)
    logs = 7 * np.log(rates) + 3 * np.log(1 - rates)
    through = np.cumsum(np.exp(logs - logs.max()))
    return np.interp(through[-1] / 2, through, rates) + 0.5 / len(x)


# Each row: midq, the peer's name, the peer, and how far they may differ, in units of 1 / √n.
ROWS: dict[str, tuple[Work, str, Work, float]] = {
    "PP area": (
        lambda x, y: midq.pp_summary(x, y).area,
        "SciPy mannwhitneyu",
        lambda x, y: stats.mannwhitneyu(x, y).statistic / len(x) / len(y),
        1e-8,
    ),
    "Wasserstein distance": (midq.wasserstein, "SciPy", stats.wasserstein_distance, 1e-8),
    "distance of two samples": (lambda x, y: sum(midq.distance(x, y)), "NumPy", numpy_distance, 1e-8),
    "distance to a normal law": (lambda x, _: sum(midq.distance(x, NORMAL)), "NumPy", numpy_model_distance, 1e-8),
    "distance to a normal law, if the sup is not wanted": (
        lambda x, _: midq.distance(x, NORMAL).integral,
        "NumPy",
        lambda x, _: numpy_integral(special.ndtr(np.sort(x))),
        1e-8,
    ),
    "Spearman's correlation": (
        lambda x, y: midq.correlations(x, y, 1)[0, 0],
        "SciPy",
        lambda x, y: stats.spearmanr(x, y).statistic,
        1e-8,
    ),
    "4 × 4 correlations": (
        midq.correlations,
        "NumPy",
        lambda x, y: (numpy_scores(y, 4).T @ numpy_scores(x, 4))[1:, 1:] / len(x),
        1e-8,
    ),
    "dependence density": (
        lambda x, y: midq.Dependence(x, y, classes=3).density(x.min(), 0.1),
        "NumPy",
        numpy_dependence,
        1e-5,
    ),
    "normal draws": (
        lambda x, _: midq.draw(NORMAL, len(x)).mean(),
        "NumPy, by inversion",
        lambda x, _: special.ndtri(RANDOM.random(len(x))).mean(),
        8,
    ),
    "bootstrap draws": (
        lambda x, _: midq.draw(x, len(x)).mean(),
        "NumPy",
        lambda x, _: RANDOM.choice(x, len(x)).mean(),
        8,
    ),
    "posterior by rejection": (
        lambda x, _: midq.draw_posterior(UNIFORM, LIKELIHOOD, LOG_BOUND, len(x)).mean(),
        "NumPy",
        numpy_posterior,
        1,
    ),
    "posterior on a grid": (
        lambda x, _: midq.posterior_quantile(UNIFORM, LIKELIHOOD, 0.5, cells=len(x)),
        "NumPy",
        numpy_grid_posterior,
        1e-8,
    ),
    "fit of a normal law": (lambda x, _: midq.closest(x, NORMAL).distance.integral, "SciPy minimize", scipy_fit, 0.02),
}


def of_a_pair(work: Work) -> Callable[[tuple[Array, Array]], Any]:
    return lambda pair: work(*pair)


def main() -> None:
    for size in SIZES:
        x, noise = RANDOM.standard_normal((2, size))
        for name, (ours, peer, theirs, tolerance) in ROWS.items():
            duel(f"{name}, n = {size}", of_a_pair(ours), peer, of_a_pair(theirs), (x, x + noise), tolerance / size**0.5)
    duel(
        "distance of two models", lambda _: midq.distance(NORMAL, CAUCHY).integral, "SciPy quad", scipy_models, 1, 1e-8
    )
    duel(
        "closest Cauchy scale",
        lambda _: midq.closest(NORMAL, CAUCHY, "scale").model.scale,
        "SciPy minimize_scalar",
        lambda _: optimize.minimize_scalar(scipy_models, (0.5, 0.7), tol=1e-7).x,
        None,
        1e-4,
    )


if __name__ == "__main__":
    main()
