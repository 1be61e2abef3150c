"""Special functions and their inverses."""

from __future__ import annotations

from collections.abc import Callable

import mpmath as mp
from scipy import special, stats

from .tables import Real, Tables, real


def solve_log(tail: Callable[[Real], Real], level: Real, guess: float) -> Real:
    """Solve tail(x) = level for x > 0, on logarithmic axes."""
    start = mp.log(guess)
    root = mp.exp(mp.findroot(lambda t: mp.log(tail(mp.exp(t)) / level), (start, start - mp.mpf("1e-12"))))
    assert abs(tail(root) / level - 1) < mp.mpf("1e-40")
    return root


def normal_quantile(u: Real) -> Real:
    if u >= 0.5:
        return -normal_quantile(1 - u) if u > 0.5 else mp.mpf(0)
    return -solve_log(lambda z: mp.ncdf(-z), u, -float(special.ndtri(float(u))))


def gamma_p(a: float, x: Real) -> Real:
    return mp.gammainc(a, 0, x, regularized=True)


def gamma_q(a: float, x: Real) -> Real:
    return mp.gammainc(a, x, mp.inf, regularized=True)


def beta_i(a: float, b: float, x: Real) -> Real:
    """Regularised incomplete beta function, by a series of positive terms."""
    x, a, b = real(x), real(a), real(b)
    if x > (a + 1) / (a + b + 2):
        return 1 - beta_i(b, a, 1 - x)
    return x**a * (1 - x) ** b / (a * mp.beta(a, b)) * mp.hyp2f1(a + b, 1, a + 1, x, maxterms=10**6)


def beta_quantile(a: float, b: float, u: Real) -> Real:
    leading = (u * a * mp.beta(a, b)) ** (1 / real(a))
    guess = leading if leading < 1e-8 else float(special.betaincinv(a, b, float(u)))
    return solve_log(lambda x: beta_i(a, b, x), u, guess)


def gamma_quantile(a: float, u: Real) -> Real:
    if u > 0.5:
        return solve_log(lambda x: gamma_q(a, x), 1 - u, float(special.gammainccinv(a, float(1 - u))))
    guess = float(special.gammaincinv(a, float(u))) or (u * mp.gamma(a + 1)) ** (1 / real(a))
    return solve_log(lambda x: gamma_p(a, x), u, guess)


def student_quantile(df: int, u: float) -> Real:
    def tail(t: Real) -> Real:
        return beta_i(df / 2, 0.5, df / (df + t * t)) / 2

    level = min(real(u), 1 - real(u))
    return mp.sign(u - 0.5) * solve_log(tail, level, -float(stats.t.ppf(float(level), df)))


def special_tables() -> Tables:
    reals = [-26.0, -6.0, -1.0, -1e-10, 1e-300, 1e-5, 0.25, 0.5, 0.84375, 1.25, 2.0, 3.5, 6.0, 10.0, 26.0]
    positives = [1e-300, 1e-8, 0.1, 0.5, 0.999, 1.001, 1.5, 1.999, 2.5, 10.0, 171.5, 1e4, 1e15]
    gammas = [(a, a * r) for a in (0.125, 0.5, 1.0, 2.5, 30.0, 1000.0) for r in (1e-6, 0.5, 0.97, 1, 1.25, 2, 20)]
    pairs = [(0.5, 0.5), (1.0, 1.0), (2.0, 5.0), (0.125, 40.0), (50.0, 51.0), (1000.0, 3.0), (5000.0, 5000.0)]
    betas = [(a, b, x) for a, b in pairs for x in (1e-12, 0.01, 0.3, 0.495, 0.5, 0.9, 1 - 1e-9)]
    return {
        "erf": [{"x": x, "erf": mp.erf(x), "erfc": mp.erfc(x)} for x in reals],
        "ln_gamma": [{"x": x, "value": mp.loggamma(x)} for x in positives],
        "incomplete_gamma": [{"a": a, "x": x, "P": gamma_p(a, x), "Q": gamma_q(a, x)} for a, x in gammas],
        "incomplete_beta": [
            {"a": a, "b": b, "x": x, "I": beta_i(a, b, x), "complement": beta_i(b, a, 1 - real(x))} for a, b, x in betas
        ],
        "student_quantile": [
            {"df": df, "u": u, "Q": student_quantile(df, u)}
            for df in (1, 2, 9, 30, 1000)
            for u in (1e-12, 0.025, 0.4, 0.975, 0.9995)
        ],
    }
