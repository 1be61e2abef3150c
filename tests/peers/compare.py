"""Compares a million random quantiles with NumPy's and R's. It needs Rscript and the midq package.

A difference passes only if it is of a kind that docs/methods/quantiles.md explains, and exact fractions side with midq.
"""

import collections
import math
import subprocess
import sys
import tempfile
from fractions import Fraction
from pathlib import Path

import midq
import numpy as np

SAMPLES, LEVELS = 11_200, 10
# In the order of Hyndman and Fan's types, with the parameters of each continuous one's plotting position.
METHODS = {
    "inverted_cdf": None,
    "averaged_inverted_cdf": None,
    "closest_observation": None,
    "interpolated_inverted_cdf": (Fraction(0), Fraction(1)),
    "hazen": (Fraction(1, 2),) * 2,
    "weibull": (Fraction(0),) * 2,
    "linear": (Fraction(1),) * 2,
    "median_unbiased": (Fraction(1, 3),) * 2,
    "normal_unbiased": (Fraction(3, 8),) * 2,
}
R_PROGRAM = f"""
files <- commandArgs(TRUE); cases <- file(files[1], "rb"); answers <- file(files[2], "wb")
while (length(n <- readBin(cases, "double"))) {{
    p <- readBin(cases, "double", {LEVELS}); x <- readBin(cases, "double", n)
    for (type in 1:9) writeBin(as.double(quantile(x, p, names = FALSE, type = type)), answers)
}}
close(answers)
"""


def make_case(random):
    """Values, and levels as the fractions that a user would mean."""
    count = int(random.integers(1, random.choice([8, 60, 1000])))
    values = random.choice(
        [
            random.normal(size=count),
            random.integers(500, 520, count),
            np.round(random.normal(20, 3, count), 1),
            random.standard_cauchy(count) * 10.0 ** random.integers(-300, 300),
            np.where(random.random(count) < 0.2, random.choice([-np.inf, np.inf], count), random.normal(size=count)),
            random.uniform(-1, 1, count) * sys.float_info.max,
        ],
        p=[0.3, 0.25, 0.2, 0.15, 0.05, 0.05],
    )
    denominators = random.choice([100, 1000, 2 * count, 2**53], LEVELS)
    return values, [Fraction(int(random.integers(0, each + 1)), int(each)) for each in denominators]


def ask_r(cases):
    with tempfile.TemporaryDirectory() as folder:
        questions, answers = Path(folder, "cases"), Path(folder, "answers")
        np.concatenate([[len(values), *map(float, levels), *values] for values, levels in cases]).tofile(questions)
        subprocess.run(["Rscript", "-e", R_PROGRAM, questions, answers], check=True)
        return np.fromfile(answers).reshape(len(cases), len(METHODS), LEVELS)


def definition(ordered, p, method):
    """The quantile in exact fractions, and the size of the values that it lies between."""
    count = len(ordered)
    if position := METHODS[method]:
        rank = position[0] + p * (count + 1 - sum(position))
    elif method == "closest_observation":
        rank = round(count * p)
    else:
        rank = math.ceil(count * p)
        rank += Fraction(1, 2) if method == "averaged_inverted_cdf" and rank == count * p else 0
    lower, upper = (ordered[min(max(each, 1), count) - 1] for each in (math.floor(rank), math.ceil(rank)))
    if math.isinf(lower) or math.isinf(upper):
        return lower + upper, 0
    exact = Fraction(lower) + rank % 1 * (Fraction(upper) - Fraction(lower))
    return float(exact), max(abs(lower), abs(upper), sys.float_info.min)


def is_near(one, other, scale):
    return one == other or abs(one - other) <= 1e-12 * scale or (math.isnan(one) and math.isnan(other))


def explain(ordered, p, method, ours, theirs):
    exact, scale = definition(ordered, p, method)
    if not is_near(ours, exact, scale):
        return f"UNEXPLAINED: {ours} for {exact}, {method} at {p} of {ordered}"
    if is_near(ours, theirs, scale):
        return "agrees"
    if math.isfinite(ordered[0]) and math.isfinite(ordered[-1]) and not math.isfinite(theirs):
        return "the peer overflows"
    if math.isnan(theirs):
        return "the peer gives NaN beside an infinity"
    if any(is_near(theirs, *definition(ordered, p + side * Fraction(1, 10**14), method)) for side in (-1, 1)):
        return "the peer rounds the rank over a boundary"
    return f"UNEXPLAINED: the peer's {theirs} for {exact}, {method} at {p} of {ordered}"


def ask_midq(values, p, method):
    try:
        return float(midq.quantile(values, float(p), method=method))
    except midq.Error:
        return math.nan


def main():
    random = np.random.default_rng(int(sys.argv[1]) if sys.argv[1:] else None)
    cases = [make_case(random) for _ in range(SAMPLES)]
    outcomes = collections.Counter()
    np.seterr(all="ignore")
    for (values, levels), from_r in zip(cases, ask_r(cases), strict=True):
        ordered = sorted(values.tolist())
        for method, r_answers in zip(METHODS, from_r.tolist(), strict=True):
            numpy_answers = np.quantile(values, [float(p) for p in levels], method=method).tolist()
            for p, *answers in zip(levels, numpy_answers, r_answers, strict=True):
                ours = ask_midq(values, p, method)
                for peer, theirs in zip(("NumPy", "R"), answers, strict=True):
                    outcomes[peer, "agrees" if ours == theirs else explain(ordered, p, method, ours, theirs)] += 1
    for (peer, outcome), count in sorted(outcomes.items()):
        print(f"{peer:6}{count:8}  {outcome[:200]}")
    return any(outcome.startswith("UNEXPLAINED") for _, outcome in outcomes)


if __name__ == "__main__":
    sys.exit(main())
