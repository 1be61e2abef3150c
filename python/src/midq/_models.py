"""Continuous laws."""

from typing import Any, NamedTuple

from numpy.typing import ArrayLike

from . import _native
from ._results import Interval, Quartiles


class Model(NamedTuple):
    """The law of location + scale * X, where X follows a family. Each call checks the parameters.

    The families are "uniform", "exponential", "normal", "logistic", "laplace" and "cauchy"; "weibull", "lognormal" and
    "gamma", which need a shape; and "beta", which needs two.
    """

    family: str
    location: float = 0.0
    scale: float = 1.0
    shape: float = 0.0
    second_shape: float = 0.0

    def cdf(self, values: ArrayLike) -> Any:
        """The probability at or below each value."""
        return _native.model_cdf(self, values)

    def quantile(self, p: ArrayLike) -> Any:
        """The value whose cdf is each probability."""
        return _native.model_quantile(self, p)

    def survival(self, values: ArrayLike) -> Any:
        """The probability above each value, accurate even where the cdf rounds to 1."""
        return _native.model_survival(self, values)

    def upper_quantile(self, p: ArrayLike) -> Any:
        """The value that has each probability above it, accurate even where 1 - p rounds to 1."""
        return _native.model_upper_quantile(self, p)

    def density(self, values: ArrayLike) -> Any:
        """The density at each value."""
        return _native.model_density(self, values)

    def density_quantile(self, p: ArrayLike) -> Any:
        """Parzen's fQ: the density at each quantile."""
        return _native.model_density_quantile(self, p)

    def quantile_density(self, p: ArrayLike) -> Any:
        """The slope of the quantile function, which is 1 / fQ."""
        return _native.model_quantile_density(self, p)

    def score(self, p: ArrayLike) -> Any:
        """Parzen's J, which is minus the slope of fQ."""
        return _native.model_score(self, p)

    def tail_exponents(self) -> tuple[float, float]:
        """The powers with which fQ vanishes at the left and right ends. Below 1 a tail is short, and above 1 long."""
        return _native.model_tail_exponents(self)

    def loss(self, a: float, b: float) -> float:
        """The probability between `a` and `b`, in either order."""
        return _native.model_loss(self, a, b)

    def interval(self, alpha: float = 0.05) -> Interval:
        """The central interval that holds 1 - alpha of the probability."""
        return _native.model_interval(self, alpha)

    def quartiles(self) -> Quartiles:
        """The quartile summary."""
        return _native.model_quartiles(self)

    def standard_error(self, count: int, p: float) -> float:
        """The standard error of the quantile at `p` of `count` draws."""
        return _native.model_standard_error(self, count, p)

    def quantile_covariance(self, count: int, p: float, q: float) -> float:
        """The covariance of the quantiles at `p` and `q` of `count` draws."""
        return _native.model_quantile_covariance(self, count, p, q)
