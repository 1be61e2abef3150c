"""A sample against a model: scales, bands, estimates and distances."""

from __future__ import annotations

import math
import random
from collections.abc import Sequence
from fractions import Fraction as Fr
from itertools import pairwise
from typing import Any

import numpy as np
from scipy import integrate, optimize, special, stats

from .discrete import HALF, REGIONS, SAMPLE_A, SAMPLE_B, Law, Region, continuous, draw
from .samples import quartile_summary
from .tables import Row, Tables


def confidence_quantile(law: Law, n: int, p: Fr, u: float) -> float:
    level = p + Fr(math.sqrt(p * (1 - p) / n) * float(stats.norm.ppf(u)))
    return float(law.mid_quantile(level)) if 0 < level < 1 else math.copysign(math.inf, u - 0.5)


def line_slopes(law: Law, n: int, model: Any, alpha: float) -> list[float] | None:
    """Find the least and greatest slope of a line inside the bands by linear programming."""
    matrix, limits = [], []
    for u, _ in law.knots:
        for sign, level in ((-1, alpha / 2), (1, 1 - alpha / 2)):
            if math.isfinite(bound := confidence_quantile(law, n, u, level)):
                matrix.append([sign, sign * model.ppf(float(u))])
                limits.append(sign * bound)
    fits = [optimize.linprog([0, sign], matrix, limits, bounds=[(None, None), (0, None)]) for sign in (1, -1)]
    assert fits[0].status in (0, 2)
    return None if fits[0].status == 2 else [fits[0].x[1], fits[1].x[1] if fits[1].success else math.inf]


def generalised_least_squares(law: Law, model: Any, levels: Sequence[Fr]) -> Row:
    u = np.array(levels, dtype=float)
    design = np.c_[np.ones_like(u), model.ppf(u)]
    density = model.pdf(design[:, 1])
    covariance = (np.minimum.outer(u, u) - np.outer(u, u)) / np.outer(density, density)
    weighted = np.linalg.solve(covariance, design).T
    observed = np.array([float(law.mid_quantile(p)) for p in levels])
    information = weighted @ design
    return {"mu_sigma": np.linalg.solve(information, weighted @ observed), "K": information}


def model_distances(law: Law, model: Any, region: Region) -> Row:
    """Sum over intervals on which the integrand is linear, from two interior points of each."""
    images = np.array([model.cdf(float(y)) for y in law.atoms])
    masses = np.array([float(p) for p in law.mass.values()])
    steps = np.cumsum(masses)

    def integrand(p: float) -> float:
        # Atoms are compared by their order, since the images of far outliers all round to 1.
        index = np.searchsorted(steps, p)
        between = masses[:index][images[:index] > p].sum() + masses[index + 1 :][images[index + 1 :] < p].sum()
        return float(abs(images[index] - p) + between)

    total, largest = 0.0, 0.0
    for start, stop in ((float(a), float(b)) for a, b in region):
        for low, high in pairwise(sorted({start, stop, *(b for b in (*images, *steps) if start < b < stop)})):
            if high - low > 1e-13:
                a, b = integrand(low + (high - low) / 4), integrand(high - (high - low) / 4)
                total += (high - low) * (a + b) / 2
                largest = max(largest, (a + b) / 2 + abs(a - b))
    return {"sup": largest, "integral": total}


def inference_row(x: Sequence[float]) -> Row:
    law, n = Law(x), len(x)
    mean = law.expect(lambda y: y)
    cuts = [-np.inf, *stats.norm.ppf([float(law.cdf(y)) for y in law.atoms[:-1]]), np.inf]
    scale = sum(
        float(y - mean) * integrate.quad(lambda z: z * math.exp(-z * z / 2), a, b, epsabs=1e-13)[0]
        for y, (a, b) in zip(law.atoms, pairwise(cuts), strict=True)
    ) / math.sqrt(2 * math.pi)
    location, spread = float(law.mid_quantile(HALF)), float(quartile_summary(law)["iqr2"]) / 2
    models = {"normal": stats.norm, "logistic": stats.logistic, "exponential": stats.expon}
    return {
        "x": x,
        "normal_scale": scale,
        "linear_scale": law.expect(lambda a: law.expect(lambda b: abs(a - b))) / 4,
        "log_rho2": math.log(scale**2 / law.expect(lambda y: (y - mean) ** 2)),
        "confidence_quantile": [
            [float(p), u, confidence_quantile(law, n, p, u)]
            for p in (Fr(1, 10), HALF, Fr(3, 4))
            for u in (0.025, 0.5, 0.975)
        ],
        "line_slopes": {name: line_slopes(law, n, model, 0.05) for name, model in models.items()},
        "l_estimate": {
            name: {
                "three": generalised_least_squares(law, model, [Fr(1, 10), HALF, Fr(4, 5)]),
                "knots": generalised_least_squares(law, model, [u for u, _ in law.knots]),
            }
            for name, model in models.items()
        },
        "distance_to_normal": {"mu": location, "sigma": spread}
        | {name: model_distances(law, stats.norm(location, spread), region) for name, region in REGIONS.items()},
    }


def cauchy_normal_distance(scale: float, tail: float) -> float:
    """Integral distance from N(0, 1) to a centred Cauchy law over (0, tail) and (1 - tail, 1)."""

    def gap(p: float) -> float:
        return float(special.ndtri(p) + scale / math.tan(math.pi * p))

    def integrand(p: float) -> float:
        normal_loss = abs(p - special.ndtr(-scale / math.tan(math.pi * p)))
        return float(normal_loss + abs(p - math.atan2(scale, -special.ndtri(p)) / math.pi))

    ends = (1e-9, tail - 1e-6)
    kinks = [optimize.brentq(gap, *ends, xtol=1e-15)] if gap(ends[0]) * gap(ends[1]) < 0 else []
    pieces = pairwise([0, *kinks, tail])
    return 2 * sum(integrate.quad(integrand, a, b, epsabs=1e-13, epsrel=1e-11, limit=200)[0] for a, b in pieces)


def inference_tables(rng: random.Random) -> Tables:
    laws = ((30, stats.norm(5, 2)), (100, stats.norm()), (60, stats.expon()), (150, stats.lognorm(1)))
    samples = [SAMPLE_A, SAMPLE_B, draw(rng, 80, 9), *(continuous(rng, n, law) for n, law in laws)]
    # The fitted normal law's cdf is 1.0 at both outliers.
    samples.append([*range(1, 19), 200, 300])
    closest = []
    for name, tail in (("all", 0.5), ("tails", 0.025)):
        fit = optimize.minimize_scalar(
            cauchy_normal_distance, bounds=(0.02, 1.5), args=(tail,), options={"xatol": 1e-9}
        )
        unit = cauchy_normal_distance(1, tail)
        closest.append({"region": name, "scale": round(fit.x, 6), "integral": fit.fun, "integral_at_scale_1": unit})
    return {"samples": [inference_row(x) for x in samples], "closest_cauchy": closest}
