"""Hyndman and Fan's nine quantiles, and the rank rule."""

from __future__ import annotations

import math
import random
from collections.abc import Sequence
from fractions import Fraction as Fr

import numpy as np
from scipy import stats

from .discrete import HALF, LEVELS, SAMPLE_A, SAMPLE_B, continuous, draw
from .tables import Row, Tables, r_vector, run_r


def hyndman_fan(values: Sequence[float], p: Fr, kind: int) -> Fr:
    ordered, n = sorted(map(Fr, values)), len(values)

    def at(rank: int) -> Fr:
        return ordered[min(max(rank, 1), n) - 1]

    if kind == 1:
        return at(math.ceil(n * p))
    if kind == 2:
        return (at(math.ceil(n * p)) + at(math.floor(n * p) + 1)) / 2
    if kind == 3:
        return at(round(n * p))
    a, b = {4: (0, 1), 5: (HALF, HALF), 6: (0, 0), 7: (1, 1), 8: (Fr(1, 3),) * 2, 9: (Fr(3, 8),) * 2}[kind]
    h = a + p * (n + 1 - a - b)
    return at(math.floor(h)) + (h % 1) * (at(math.floor(h) + 1) - at(math.floor(h)))


def hyndman_fan_tables(rng: random.Random) -> Tables:
    samples: list[Sequence[float]] = [[5], [1, 2], [7] * 4, [0, 0, 1], SAMPLE_A, SAMPLE_B]
    samples += [draw(rng, n, r) for n, r in ((5, 3), (20, 4), (30, 30), (50, 8))]
    samples += [continuous(rng, n, stats.norm(3, 10)) for n in (7, 30, 100)]
    levels = [float(p) for p in LEVELS]
    answers = iter(
        run_r(
            f"quantile({r_vector(x)}, {r_vector(levels)}, type={kind}, names=FALSE)"
            for x in samples
            for kind in range(1, 10)
        )
    )
    rows = []
    for x in samples:
        from_r = [next(answers) for _ in range(9)]
        overrides = [
            {"type": kind, "p": float(p), "expected": float(exact)}
            for kind in range(1, 10)
            for p, got in zip(LEVELS, from_r[kind - 1], strict=True)
            if abs((exact := hyndman_fan(x, Fr(p), kind)) - Fr(got)) > 1e-11
        ]
        assert all(item["type"] <= 3 for item in overrides)
        rows.append({"x": x, "p": levels, "r": from_r, "overrides": overrides})
    return {"samples": rows, "rank_rule": rank_rows()}


def rank_rows() -> list[Row]:
    cases = [(30, "0.1"), (10, "0.1"), (10, "0.3"), (10, "0.7"), (3, "1/3"), (49, "1/49"), (25, "0.28")]
    cases += [(100, p) for p in ("0.07", "0.14", "0.29", "0.55", "0.57", "0.58", "0.575", "0.545")]
    cases += [(50, "0.07"), (90, "0.35"), (90, "0.7"), (1000, "0.999"), (1000, "0.001"), (10, "0.30001")]
    cases += [(10, "0.29999"), (7, "0"), (7, "1"), (1, "0.5"), (10000, "0.07"), (10000, "0.57")]
    calls = (f"sapply(1:3, function(t) quantile(1:{n}, {float(Fr(p)).hex()}, type=t))" for n, p in cases)
    methods = ("inverted_cdf", "averaged_inverted_cdf", "closest_observation")
    rows = []
    for (n, text), from_r in zip(cases, run_r(calls), strict=True):
        p, ranks = Fr(text), range(1, n + 1)
        rows.append(
            {
                "n": n,
                "p": text,
                "left": max(math.ceil(n * p), 1),
                "right": min(math.floor(n * p) + 1, n),
                "types_1_2_3": [float(hyndman_fan(ranks, p, kind)) for kind in (1, 2, 3)],
                "r": from_r,
                "numpy": [float(np.quantile(ranks, float(p), method=m)) for m in methods],
            }
        )
    return rows
