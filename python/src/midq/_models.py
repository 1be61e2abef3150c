"""Continuous laws."""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ._library import answer, check, constant, constant_name, ffi, lib, pointer
from ._methods import at_each, doubles, shaped
from ._results import Interval, Quartiles, read, read_quartiles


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
        return _in_bulk(lib.midq_model_cdfs, self, values)

    def quantile(self, p: ArrayLike) -> Any:
        """The value whose cdf is each probability."""
        return _in_bulk(lib.midq_model_quantiles, self, p)

    def survival(self, values: ArrayLike) -> Any:
        """The probability above each value, accurate even where the cdf rounds to 1."""
        return _in_turn(lib.midq_model_survival, self, values)

    def density(self, values: ArrayLike) -> Any:
        """The density at each value."""
        return _in_turn(lib.midq_model_density, self, values)

    def loss(self, a: float, b: float) -> float:
        """The probability between `a` and `b`, in either order."""
        return float(answer(lib.midq_model_loss, c_model(self), a, b))

    def interval(self, alpha: float = 0.05) -> Interval:
        """The central interval that holds 1 - alpha of the probability."""
        return read(Interval, answer(lib.midq_model_credible_interval, c_model(self), alpha))

    def quartiles(self) -> Quartiles:
        """The quartile summary."""
        return read_quartiles(answer(lib.midq_model_quartiles, c_model(self)))


@lru_cache
def c_model(model: Model | str) -> Any:
    """A pointer to the C struct, which no call writes. A family's name stands for its standard law."""
    model = Model(model) if isinstance(model, str) else model
    return ffi.new("midq_model *", model._asdict() | {"family": constant("family", model.family)})


def read_model(struct: Any) -> Model:
    return read(Model, struct, family=constant_name("family", struct.family))


def _in_bulk(function: Any, model: Model, points: ArrayLike) -> Any:
    given = doubles(points)
    out = np.empty(given.size)
    check(function(c_model(model), pointer(given), given.size, pointer(out)))
    return shaped(out, given.shape)


def _in_turn(function: Any, model: Model, points: ArrayLike) -> Any:
    struct = c_model(model)
    return at_each(doubles(points), lambda point: answer(function, struct, point))
