"""Feeds a summary of 2,560 bytes from its own knots, to make its error large:  adversary.py LIBRARY [SEED]

Prints the certified and the observed error in %, as score.py defines them.
"""

import ctypes as c
import itertools
import sys
from collections.abc import Callable

import numpy as np
from score import Array, Summary, rank_errors

Strategy = Callable[[Summary, np.random.Generator, int], Array]


def gaps(summary: Summary) -> tuple[Array, Array]:
    """The knots' values, and the widths of the gaps that have room for another value."""
    knots = summary.knots()
    values, widths = knots["value"], knots["most_below"][1:] - knots["least_through"][:-1]
    return values, np.where(np.nextafter(values[:-1], values[1:]) < values[1:], widths + 1, 0)


def inside(values: Array, gap: int, shares: Array) -> Array:
    low, high = values[gap : gap + 2]
    between = (low + (high - low) * shares).astype(values.dtype)
    return np.asarray(between.clip(np.nextafter(low, high), np.nextafter(high, low)))


def widest(summary: Summary, random: np.random.Generator, burst: int) -> Array:
    values, widths = gaps(summary)
    return inside(values, int(widths.argmax()), random.random(burst))


def looking_ahead(summary: Summary, random: np.random.Generator, burst: int) -> Array:
    """Tries five places in each of the three widest gaps, and takes the one that does most harm."""
    (values, widths), before = gaps(summary), bytes(summary.storage)

    def harm(trial: Array) -> int:
        summary.extend(trial)
        width = int(gaps(summary)[1].max())
        c.memmove(summary.storage, before, len(before))
        return width

    places = itertools.product(np.argsort(widths)[-3:], (0.02, 0.3, 0.5, 0.7, 0.98))
    return max((inside(values, gap, share + random.uniform(-0.01, 0.01, burst)) for gap, share in places), key=harm)


def attack(strategy: Strategy, dtype: str, count: int, burst: int, seed: int) -> Array:
    random = np.random.default_rng(seed)
    fed = [random.uniform(-1, 1, 2000).astype(dtype)]
    summary = Summary(fed[0], 2560)
    for _ in range(count // burst):
        fed.append(strategy(summary, random, burst))
        summary.extend(fed[-1])
    return rank_errors(summary, np.concatenate(fed))


if __name__ == "__main__":
    Summary.library = c.CDLL(sys.argv[1])
    for dtype, (strategy, count, burst) in itertools.product(
        ("f4", "f8"), ((widest, 50_000, 1), (widest, 10**6, 20), (looking_ahead, 10_000, 1), (looking_ahead, 20_000, 5))
    ):
        errors = attack(strategy, dtype, count, burst, int(sys.argv[2]) if sys.argv[2:] else 0)
        print(f"{strategy.__name__:14}{np.dtype(dtype).name}{count:9}, {burst:2} at a time", *np.round(errors, 2))
