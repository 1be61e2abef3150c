"""Models and inference beside SciPy. Inference starts from unsorted data, and its peers are the nearest methods."""

import warnings
from collections.abc import Callable
from functools import partial

import midq
from _shared import RANDOM, Array, duel
from scipy import special, stats

Work = Callable[[Array], object]

SIZES = (100, 200_000)
LAWS = [
    ("normal", (), special.ndtr, special.ndtri),
    ("logistic", (), special.expit, special.logit),
    ("gamma", (2.5,), special.gammainc, special.gammaincinv),
    ("gamma", (1000,), special.gammainc, special.gammaincinv),
    ("beta", (2.5, 5.5), special.betainc, special.betaincinv),
    ("beta", (200, 300), special.betainc, special.betaincinv),
]
METHODS: list[tuple[str, Work, str, Work]] = [
    ("Student interval", midq.mean_interval, "ttest_1samp", lambda x: stats.ttest_1samp(x, 0).confidence_interval()),
    (
        "exact median interval",
        lambda x: midq.quantile_interval(x, 0.5),
        "quantile_test",
        lambda x: stats.quantile_test(x).confidence_interval(),
    ),
    ("linear scale", midq.linear_scale, "lmoment", lambda x: stats.lmoment(x, 2)),
    ("normality", midq.normality, "shapiro", stats.shapiro),
    ("Q-Q curve", midq.qq_curve, "probplot", lambda x: stats.probplot(x, fit=False)),
    ("normal estimate", lambda x: midq.fit(x, "normal"), "probplot", stats.probplot),
    ("logistic estimate", lambda x: midq.fit(x, "logistic"), "logistic.fit", stats.logistic.fit),
    (
        "Weibull shape",
        lambda x: midq.fit_shapes(x, "weibull"),
        "ppcc_max",
        lambda x: stats.ppcc_max(x, (0.5, 2, 20), "weibull_min"),
    ),
]


def main() -> None:
    warnings.filterwarnings("ignore", ".*p-value may not be accurate")
    for size in SIZES:
        levels, sample = RANDOM.random(size), RANDOM.normal(size=size)
        for family, shapes, cdf, quantile in LAWS:
            model, law = midq.Model(family, 0, 1, *shapes), " ".join(map(str, (family, *shapes)))
            duel(f"{law} cdf, n = {size}", model.cdf, "SciPy", partial(cdf, *shapes), model.quantile(levels))
            duel(f"{law} quantile, n = {size}", model.quantile, "SciPy", partial(quantile, *shapes), levels)
        for name, ours, peer, theirs in METHODS:
            # On normal data the peer's search may find no best shape.
            data = RANDOM.weibull(2, size) if name == "Weibull shape" else sample
            duel(f"{name}, n = {size}", ours, f"SciPy {peer}", theirs, data, None)


if __name__ == "__main__":
    main()
