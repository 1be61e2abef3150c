"""The models' quantiles, cdfs, densities, scores and shapes."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction as Fr

import mpmath as mp

from .special import beta_i, beta_quantile, gamma_p, gamma_quantile, normal_quantile
from .tables import Real, Row, Tables, real, representable


@dataclass(frozen=True)
class Model:
    name: str
    shape: tuple[float, ...]
    quantile: Callable[[Real], Real]
    cdf: Callable[[Real], Real]
    pdf: Callable[[Real], Real]


def weibull(k: float) -> Model:
    return Model(
        "weibull",
        (k,),
        lambda u: (-mp.log1p(-u)) ** (1 / real(k)),
        lambda x: -mp.expm1(-(x**k)),
        lambda x: k * x ** (real(k) - 1) * mp.exp(-(x**k)),
    )


def lognormal(s: float) -> Model:
    return Model(
        "lognormal",
        (s,),
        lambda u: mp.exp(s * normal_quantile(u)),
        lambda x: mp.ncdf(mp.log(x) / s),
        lambda x: mp.npdf(mp.log(x) / s) / (s * x),
    )


def gamma(a: float) -> Model:
    return Model(
        "gamma",
        (a,),
        lambda u: gamma_quantile(a, u),
        lambda x: gamma_p(a, x),
        lambda x: x ** (real(a) - 1) * mp.exp(-x) / mp.gamma(a),
    )


def beta(a: float, b: float) -> Model:
    return Model(
        "beta",
        (a, b),
        lambda u: beta_quantile(a, b, u) if u <= 0.5 else 1 - beta_quantile(b, a, 1 - u),
        lambda x: beta_i(a, b, x),
        lambda x: x ** (real(a) - 1) * (1 - x) ** (real(b) - 1) / mp.beta(a, b),
    )


MODELS = [
    Model("uniform", (), lambda u: u, lambda x: x, lambda x: mp.mpf(1)),
    Model("exponential", (), lambda u: -mp.log1p(-u), lambda x: -mp.expm1(-x), lambda x: mp.exp(-x)),
    Model("normal", (), normal_quantile, mp.ncdf, mp.npdf),
    Model(
        "logistic",
        (),
        lambda u: mp.log(u / (1 - u)),
        lambda x: 1 / (1 + mp.exp(-x)),
        lambda x: mp.sech(x / 2) ** 2 / 4,
    ),
    Model(
        "laplace",
        (),
        lambda u: mp.log(2 * u) if u < 0.5 else -mp.log(2 * (1 - u)),
        lambda x: mp.exp(x) / 2 if x < 0 else 1 - mp.exp(-x) / 2,
        lambda x: mp.exp(-abs(x)) / 2,
    ),
    Model(
        "cauchy",
        (),
        lambda u: -mp.cospi(u) / mp.sinpi(u),
        lambda x: mp.atan2(1, -x) / mp.pi,
        lambda x: 1 / (mp.pi * (1 + x * x)),
    ),
    *map(weibull, (0.5, 1.5, 5.0)),
    *map(lognormal, (0.25, 1.0)),
    *map(gamma, (0.125, 0.5, 2.5, 30.0, 1000.0)),
    *(beta(a, b) for a, b in ((0.5, 0.5), (2.0, 5.0), (8.0, 4.0), (0.25, 30.0), (200.0, 300.0))),
]


def model_row(model: Model, u: float) -> Row | None:
    x = model.quantile(real(u))
    if not representable(x) or (model.name == "beta" and 1 - x < 1e-25):
        return None
    density = model.pdf(x)
    # The score is a central difference of log f, so it shares no algebra with the closed forms.
    step = (min(x, 1 - x) if model.name == "beta" else abs(x) or 1) * mp.mpf("1e-40")
    with mp.workdps(500):
        score = mp.log(model.pdf(x - step) / model.pdf(x + step)) / (2 * step)
    if u == 0.5 and abs(score) < 1e-45:
        score = mp.mpf(0)
    return {"model": model.name, "shape": model.shape, "u": u, "Q": x, "fQ": density, "J": score}


def model_tables() -> Tables:
    levels = [1e-300, 1e-100, 1e-20, 1e-10, 1e-5, 0.001, 0.025, 0.25, 0.5 - 2**-30, 0.5, 0.6, 0.75, 0.95]
    levels += [0.999, 1 - 1e-10, 1 - 2**-53]
    rows = [(m, row) for m in MODELS for u in levels if (row := model_row(m, u))]
    cdfs = []
    for model, row in rows:
        x = float(row["Q"])
        if not (model.name == "beta" and x == 1):
            value = model.cdf(real(x))
            cdfs.append({"model": model.name, "shape": model.shape, "x": x, "cdf": value, "sf": 1 - value})
    shapes = []
    for model in MODELS:
        q05, q1, q2, q3, q95 = (model.quantile(real(Fr(k, 20))) for k in (1, 5, 10, 15, 19))
        scores = [mp.chop((q - (q1 + q3) / 2) / (2 * (q3 - q1)), 1e-40) for q in (q05, q2, q95)]
        shapes.append({"model": model.name, "shape": model.shape, "qq_05_50_95": [real(s) for s in scores]})
    approximations = [
        {"shape": a, "u": u, "Q": a * max(mp.mpf(0), 1 - 1 / real(9 * a) + z / (3 * mp.sqrt(a))) ** 3}
        for a in (0.5, 2.5, 30.0, 1000.0)
        for u in (1e-5, 0.025, 0.5, 0.95, 0.999)
        for z in [normal_quantile(real(u))]
    ]
    return {"quantile": [row for _, row in rows], "cdf": cdfs, "qq": shapes, "wilson_hilferty": approximations}
