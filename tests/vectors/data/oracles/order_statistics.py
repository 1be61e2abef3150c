"""Expected losses, plotting positions and exact intervals of order statistics."""

from __future__ import annotations

import math
from fractions import Fraction as Fr

from .discrete import HALF
from .special import beta_quantile
from .tables import Row, Tables, real


def expected_loss(n: int, i: int, p: Fr) -> Fr:
    """Integrate |y - p| against the polynomial density of the i-th uniform order statistic."""

    def primitive(y: Fr) -> Fr:
        terms = (
            (-1) ** k * math.comb(n - i, k) * (y ** (i + k + 1) / (i + k + 1) - p * y ** (i + k) / (i + k))
            for k in range(n - i + 1)
        )
        return i * math.comb(n, i) * sum(terms, Fr(0))

    return primitive(Fr(1)) - 2 * primitive(p)


def exact_interval(n: int, p: Fr, alpha: Fr) -> Row:
    mass = [math.comb(n, k) * p**k * (1 - p) ** (n - k) for k in range(n + 1)]
    lower = max(k for k in range(n + 1) if sum(mass[:k]) <= alpha / 2)
    upper = min(k for k in range(1, n + 2) if sum(mass[k:]) <= alpha / 2)
    coverage = real(sum(mass[lower:upper], Fr(0)))
    return {"n": n, "p": float(p), "alpha": float(alpha), "ranks": [lower, upper], "coverage": coverage}


def order_tables() -> Tables:
    best = []
    for n in (1, 2, 3, 5, 10, 11, 20, 37, 60):
        for p in map(
            Fr, ["0", "0.01", "0.05", "0.1", "0.13", "0.25", "0.4", "0.5", "0.75", "0.9", "0.95", "0.99", "1"]
        ):
            losses = [expected_loss(n, i, p) for i in range(1, n + 1)]
            ranks = [i for i, loss in enumerate(losses, 1) if loss == min(losses)]
            row: Row = {"n": n, "p": float(p), "best": ranks, "loss": real(min(losses))}
            best.append(row | ({"all_losses": [float(v) for v in losses]} if n <= 10 else {}))
    positions = [(n, i) for n in (1, 2, 3, 5, 10, 25) for i in range(1, n + 1)]
    positions += [(n, i) for n in (100, 1000, 10000) for i in (1, 2, 3, n // 10, n // 2, n - 1)]
    return {
        "best_order_statistic": best,
        "beta_median": [{"n": n, "i": i, "p": beta_quantile(i, n + 1 - i, real(HALF))} for n, i in positions],
        "exact_interval": [
            exact_interval(n, Fr(p), Fr(alpha))
            for n in (1, 5, 6, 10, 42, 100)
            for p in ("0.05", "0.25", "0.5", "0.9")
            for alpha in ("0.05", "0.2")
        ],
    }
