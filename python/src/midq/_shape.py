"""The shape of a distribution."""

from typing import Literal

from ._inputs import flat
from ._library import KINDS, answer, constant, lib, pointer
from ._models import Model, c_model
from ._results import Band, Curve, Quartiles, read_quartiles
from ._sample import Data, Sample, sample_of


def quartiles(data: Data) -> Quartiles:
    """Parzen's quartile summary: location, scale, fences, skewness and the length of each tail."""
    if isinstance(data, Sample):
        return read_quartiles(data._ask("quartiles"))
    values = flat(data).copy()
    return read_quartiles(answer(KINDS[values.dtype].quartiles, pointer(values), len(values)))


def tail_exponent(data: Data, side: Literal["left", "right"], level: float | None = None) -> float:
    """Pickands' estimate, from quantiles near one end. Below 1 the tail is short, at 1 medium and above 1 long."""
    sample = sample_of(data)
    level = answer(lib.midq_pickands_level, sample.count) if level is None else level
    return float(sample._ask("tail_exponent", constant("side", side), level))


def normality(data: Data) -> float:
    """Parzen's log rho squared. It is negative, and nearer to zero for more normal data."""
    return float(sample_of(data)._ask("normality"))


def normality_test(data: Data) -> float:
    """The p-value of the hypothesis that independent readings, rounded or not, are normal."""
    return float(sample_of(data)._ask("normality_test"))


def linear_scale(data: Data) -> float:
    """A quarter of the mean distance between two draws."""
    return float(sample_of(data)._ask("linear_scale"))


def normal_scale(data: Data) -> float:
    """The scale that estimates a normal population's standard deviation."""
    return float(sample_of(data)._ask("normal_scale"))


def quartile_curve(data: Data) -> Curve:
    """The Q/Q curve: each distinct value's quartile score against its mid-distribution."""
    return sample_of(data)._plot(Curve, "midq_curve_point", "quartile_curve")


def qq_curve(data: Data, model: Model | str = "normal") -> Curve:
    """The Q-Q plot: each distinct value, as y, against the model's quantile at its mid-distribution."""
    return sample_of(data)._plot(Curve, "midq_curve_point", "qq_curve", c_model(model))


def confidence_band(data: Data, model: Model | str = "normal", alpha: float = 0.05) -> Band:
    """The Q-Q plot, with an interval of confidence 1 - alpha at each vertex."""
    return sample_of(data)._plot(Band, "midq_band_point", "confidence_band", c_model(model), alpha)
