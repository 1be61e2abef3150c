"""Finite distributions in exact fractions, and the samples and levels that several files share."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Callable, Sequence
from fractions import Fraction as Fr
from itertools import pairwise
from typing import Any

Region = Sequence[tuple[Fr, Fr]]
HALF = Fr(1, 2)
SAMPLE_A = [9, 10, 11, 21, 26, 48, 56, 60, 60, 99]
SAMPLE_B = [1, 2, 3, 3, 4, 4, 4, 5, 6, 6, 7]
LEVELS = [
    "0",
    "0.001",
    "0.05",
    "0.07",
    "0.1",
    "0.125",
    "0.25",
    "0.29",
    "0.3",
    "0.5",
    "0.55",
    "0.7",
    "0.75",
    "0.9",
    "0.95",
    "0.999",
    "1",
]
REGIONS: dict[str, Region] = {
    "all": [(Fr(0), Fr(1))],
    "tails": [(Fr(0), Fr(1, 40)), (Fr(39, 40), Fr(1))],
    "middle": [(Fr(1, 4), Fr(3, 4))],
}


def draw(rng: random.Random, size: int, distinct: int) -> list[int]:
    """Draw a skewed integer sample with at most `distinct` different values."""
    pool = rng.sample(range(-40, 200), distinct)
    return rng.choices(pool, [rng.random() ** 2 + 0.02 for _ in pool], k=size)


def continuous(rng: random.Random, size: int, law: Any) -> list[float]:
    """Draw multiples of 1/1024, which are exact in f32, f64 and short decimals."""
    return [round(float(law.ppf(rng.random())) * 1024) / 1024 for _ in range(size)]


class Law:
    """A finite distribution in exact arithmetic."""

    def __init__(self, values: Sequence[float], weights: Sequence[int] | None = None) -> None:
        counts: Counter[Fr] = Counter()
        for value, weight in zip(values, weights or [1] * len(values), strict=True):
            counts[Fr(value)] += weight
        self.mass = {y: Fr(c, counts.total()) for y, c in sorted(counts.items()) if c}
        self.atoms = list(self.mass)
        self.knots = [(self.mid(y), y) for y in self.atoms]

    def pmf(self, y: Fr) -> Fr:
        return self.mass.get(y, Fr(0))

    def cdf(self, y: Fr) -> Fr:
        return sum((p for z, p in self.mass.items() if z <= y), Fr(0))

    def mid(self, y: Fr) -> Fr:
        return self.cdf(y) - self.pmf(y) / 2

    def left(self, p: Fr) -> Fr:
        return next(y for y in self.atoms if self.cdf(y) >= p)

    def right(self, p: Fr) -> Fr:
        return next((y for y in self.atoms if self.cdf(y) > p), self.atoms[-1])

    def mid_quantile(self, p: Fr) -> Fr:
        return interpolate(self.knots, p)

    def continuous_cdf(self, y: Fr) -> Fr:
        if not self.atoms[0] <= y <= self.atoms[-1]:
            return Fr(y > self.atoms[0])
        return interpolate([(z, u) for u, z in self.knots], y)

    def loss(self, a: Fr, b: Fr) -> Fr:
        return sum((p for y, p in self.mass.items() if min(a, b) < y < max(a, b)), Fr(0))

    def expect(self, function: Callable[[Fr], Fr]) -> Fr:
        return sum((p * function(y) for y, p in self.mass.items()), Fr(0))


def interpolate(points: Sequence[tuple[Fr, Fr]], at: Fr) -> Fr:
    """Return the lowest ordinate of a monotone polyline at `at`; constant beyond its ends."""
    if at <= points[0][0]:
        return points[0][1]
    for (x0, y0), (x1, y1) in pairwise(points):
        if x0 < at <= x1:
            return y0 + (y1 - y0) * (at - x0) / (x1 - x0)
    return points[-1][1]
