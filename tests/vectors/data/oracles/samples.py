"""Quantiles, cdfs, moments, shape and loss of samples and weighted values."""

from __future__ import annotations

import random
from collections.abc import Sequence
from fractions import Fraction as Fr

from .discrete import HALF, LEVELS, SAMPLE_A, SAMPLE_B, Law, draw
from .tables import Row, Tables


def tail_class(score: Fr) -> str:
    return "short" if abs(score) < HALF else "medium" if abs(score) <= 1 else "long"


def quartile_summary(law: Law) -> Row:
    q1, q2, q3 = (law.mid_quantile(Fr(k, 4)) for k in (1, 2, 3))
    mq, iqr2 = (q1 + q3) / 2, 2 * (q3 - q1)
    row: Row = {"q1": q1, "q2": q2, "q3": q3, "mq": mq, "iqr2": iqr2, "fences": [mq - iqr2, mq + iqr2]}
    row["outlier_values"] = [y for y in law.atoms if abs(y - mq) > iqr2]
    for name, u in (("skew", HALF), ("qq05", Fr(1, 20)), ("qq95", Fr(19, 20))):
        row[name] = (law.mid_quantile(u) - mq) / iqr2 if iqr2 else None
    row["tails"] = [tail_class(row["qq05"]), tail_class(row["qq95"])] if iqr2 else None
    return row


def describe(rng: random.Random, values: Sequence[int], weights: Sequence[int] | None) -> Row:
    law = Law(values, weights)
    levels = [Fr(p) for p in LEVELS]
    inner = rng.sample(law.atoms, min(4, len(law.atoms)))
    ends = [law.atoms[0] - 1, law.atoms[0], law.atoms[-1], law.atoms[-1] + 1]
    points = sorted({*ends, *inner, *(y + Fr(1, 4) for y in inner)})
    mean = law.expect(lambda y: y)
    return {
        "x": values,
        **({"weights": weights} if weights else {}),
        "p": [float(p) for p in levels],
        "left": [law.left(p) for p in levels],
        "right": [law.right(p) for p in levels],
        "mid_quantile": [law.mid_quantile(p) for p in levels],
        "y": [float(y) for y in points],
        "cdf": [law.cdf(y) for y in points],
        "pmf": [law.pmf(y) for y in points],
        "mid_cdf": [law.mid(y) for y in points],
        "continuous_cdf": [law.continuous_cdf(y) for y in points],
        "loss": [[float(a), float(b), law.loss(a, b)] for a, b in (rng.choices(points, k=2) for _ in range(8))],
        "mean": mean,
        "variance": law.expect(lambda y: (y - mean) ** 2),
        "mid_variance": law.expect(lambda y: (law.mid(y) - HALF) ** 2),
        "disparity": law.expect(lambda a: law.expect(lambda b: law.loss(a, b))),
        "summary": quartile_summary(law),
    }


def sample_tables(rng: random.Random) -> Tables:
    # The last two fixed samples put Q/Q(.05) and Q/Q(.95) exactly on the class boundaries.
    fixed = [[5], [7] * 6, [1, 2], [0, 0, 1], [0] * 19 + [1], SAMPLE_A, SAMPLE_B]
    fixed += [[-edge, -4, -3, -2, -1, 1, 2, 3, 4, edge] for edge in (6, 12)]
    drawn = [draw(rng, n, r) for n in (4, 8, 10, 20, 30, 40, 100) for r in (2, 3, 6, 15)]
    weighted = [([-8400, -2800, 22400], [1, 2, 1]), ([3, 1, 2, 1, 9], [2, 1, 0, 4, 3])]
    weighted += [(draw(rng, n, n), [rng.randint(1, 12) for _ in range(n)]) for n in (2, 3, 5, 8, 12, 20)]
    return {
        "samples": [describe(rng, x, None) for x in fixed + drawn],
        "weighted": [describe(rng, x, w) for x, w in weighted],
    }
