"""Comparison distributions and distances of two samples."""

from __future__ import annotations

import math
import random
from collections.abc import Sequence
from fractions import Fraction as Fr
from itertools import pairwise

from scipy import stats

from .discrete import LEVELS, REGIONS, SAMPLE_A, SAMPLE_B, Law, Region, draw, interpolate
from .tables import Row, Tables


def pp_vertices(base: Law, other: Law) -> list[tuple[Fr, Fr]]:
    return [(Fr(0), Fr(0))] + [(base.cdf(y), other.cdf(y)) for y in sorted({*base.atoms, *other.atoms})]


def comparison(base: Law, other: Law) -> Row:
    vertices, levels = pp_vertices(base, other), [Fr(p) for p in LEVELS]
    return {
        "vertices": vertices,
        "D": [interpolate(vertices, u) for u in levels],
        "D_inverse": [interpolate([(v, u) for u, v in vertices], v) for v in levels],
        "d": [other.pmf(y) / base.pmf(y) for y in map(base.left, levels)],
        "unmatched_mass": other.expect(lambda y: Fr(y not in base.mass)),
        "area": base.expect(other.mid),
    }


def sample_distances(g: Sequence[int], f: Sequence[int], region: Region) -> Row:
    """Evaluate the integrand once inside every interval on which it is constant."""
    first, second = Law(g), Law(f)
    breaks = {Fr(k, n) for n in (len(g), len(f)) for k in range(n + 1)}
    cells = []
    for start, stop in region:
        for low, high in pairwise(sorted({start, stop, *(b for b in breaks if start < b < stop)})):
            a, b = first.left((low + high) / 2), second.left((low + high) / 2)
            cells.append((high - low, first.loss(a, b) + second.loss(a, b)))
    return {"sup": max(v for _, v in cells), "integral": sum(w * v for w, v in cells)}


def two_sample_tables(rng: random.Random) -> Tables:
    pairs = [([1, 2, 2, 3], [2, 3, 3, 3]), ([1, 2, 2, 3], [2, 3, 3, 5]), ([0], [1]), ([4, 4], [4])]
    pairs += [([1, 2, 3], [7, 8]), ([7, 8], [1, 2, 3]), (SAMPLE_A, SAMPLE_A), (SAMPLE_A, SAMPLE_B)]
    for n, m, distinct in ((5, 7, 3), (10, 10, 5), (20, 8, 6), (42, 40, 12), (30, 45, 25), (9, 60, 4)):
        pooled = draw(rng, n + m, distinct)
        pairs.append((pooled[:n], pooled[n:]))
    rows = []
    for g, f in pairs:
        base, other = Law(g), Law(f)
        support = sorted({*base.atoms, *other.atoms})
        distance = sum(((b - a) * abs(base.cdf(a) - other.cdf(a)) for a, b in pairwise(support)), Fr(0))
        assert math.isclose(distance, stats.wasserstein_distance(g, f), abs_tol=1e-12)
        rows.append(
            {
                "g": g,
                "f": f,
                "u": [float(p) for p in LEVELS],
                "against_g": comparison(base, other),
                "against_pooled": comparison(Law(g + f), other),
                "wasserstein": distance,
                "distance": {name: sample_distances(g, f, region) for name, region in REGIONS.items()},
            }
        )
    return {"pairs": rows}
