"""Component correlations and the dependence density."""

from __future__ import annotations

import math
import random
from collections.abc import Sequence
from fractions import Fraction as Fr
from typing import Any

import mpmath as mp
import numpy as np
from scipy import optimize, special

from .discrete import SAMPLE_B, Law
from .tables import Real, Row, Tables, r_vector, real, run_r


def orthonormal_scores(values: Sequence[int], order: int) -> list[list[Real]]:
    """Gram-Schmidt on powers of the mid-distribution transform; row j - 1 holds score j."""
    law = Law(values)
    mids = [law.mid(Fr(v)) for v in values]

    def inner(a: Sequence[Fr], b: Sequence[Fr]) -> Fr:
        return sum((s * t for s, t in zip(a, b, strict=True)), Fr(0)) / len(values)

    basis: list[list[Fr]] = []
    for degree in range(min(order, len(law.atoms) - 1) + 1):
        vector = [w**degree for w in mids]
        for old in basis:
            factor = inner(vector, old) / inner(old, old)
            vector = [s - factor * t for s, t in zip(vector, old, strict=True)]
        basis.append(vector)
    return [[real(s) / norm for s in vector] for vector in basis[1:] for norm in [mp.sqrt(real(inner(vector, vector)))]]


def logistic_fit(design: Any, hits: Any) -> Any:
    """Return fitted probabilities under a unit ridge penalty on the slopes."""
    ridge = np.r_[0.0, np.ones(design.shape[1] - 1)]
    fit = optimize.root(lambda b: design.T @ (special.expit(design @ b) - hits) + ridge * b, 0 * ridge, tol=1e-14)
    assert np.abs(fit.fun).max() < 1e-10
    return special.expit(design @ fit.x)


def logistic_density(x: Sequence[int], y: Sequence[int], classes: int, order: int) -> Row:
    law = Law(y)
    labels = np.array([math.ceil(classes * law.mid(Fr(v))) for v in y])
    design = np.array([[1] * len(x), *orthonormal_scores(x, order)], dtype=float).T
    widths = [Fr(int((labels == label).sum()), len(y)) for label in np.unique(labels)]
    fitted = np.array([logistic_fit(design, labels == label) for label in np.unique(labels)]).T
    fitted /= fitted.sum(axis=1, keepdims=True)
    edges = np.cumsum([0, *map(float, widths)])
    at = []
    for value in sorted({min(x), sorted(x)[len(x) // 2], max(x)}):
        shares = fitted[x.index(value)]
        levels = np.interp([0.1, 0.5, 0.9], np.r_[0, np.cumsum(shares)], edges)
        at.append({"x": value, "d": shares / np.diff(edges), "s_10_50_90": levels})
    return {"classes": classes, "order": order, "widths": widths, "at": at}


def dependence_tables(rng: random.Random) -> Tables:
    pairs = [(list(range(1, 12)), SAMPLE_B), (list(range(-5, 6)), [v * v for v in range(-5, 6)])]
    pairs.append(([0, 0, 0, 0, 1, 1, 1, 1], [0, 0, 0, 1, 0, 1, 1, 1]))
    for n, levels, power in ((12, 3, 1), (30, 5, 1), (40, 9, 2), (60, 25, 2), (80, 60, 1)):
        x = [rng.randrange(levels) - levels // 2 for _ in range(n)]
        pairs.append((x, [v**power + rng.randrange(levels) for v in x]))
    calls = (
        f"t(crossprod(poly(rank({r_vector(y)}), {min(4, len(set(y)) - 1)}),"
        f" poly(rank({r_vector(x)}), {min(4, len(set(x)) - 1)})))"
        for x, y in pairs
    )
    rows = []
    for (x, y), from_r in zip(pairs, run_r(calls), strict=True):
        x_scores = orthonormal_scores(x, 4)
        matrix = [[real(mp.chop(mp.fdot(a, b) / len(x), 1e-40)) for b in x_scores] for a in orthonormal_scores(y, 4)]
        assert np.allclose(np.array(matrix, dtype=float).ravel(), from_r, rtol=0, atol=1e-12)
        rows.append({"x": x, "y": y, "C": matrix, "logistic": logistic_density(x, y, 3, 2)})
    return {"pairs": rows}
