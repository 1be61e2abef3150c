"""Confidence intervals and tests."""

import math
from typing import NamedTuple

from ._inputs import Number, flat
from ._library import KINDS, answer, ffi, lib, pointer
from ._results import Interval, PValues, read
from ._sample import Data, Sample, sample_of


class QuantileInterval(NamedTuple):
    """Two of the values, or an infinity where there are too few to set a limit, and their true confidence."""

    lower: float
    upper: float
    coverage: float


def quantile_interval(data: Data, p: float, alpha: float = 0.05) -> QuantileInterval:
    """An interval for the population's quantile at `p`, with confidence at least 1 - alpha whatever the population."""
    found = sample_of(data)._ask("exact_quantile_interval", p, alpha)
    lower, upper = found.lower if found.has_lower else -math.inf, found.upper if found.has_upper else math.inf
    return QuantileInterval(lower, upper, found.ranks.coverage)


def mid_interval(data: Data, p: float, alpha: float = 0.05) -> Interval:
    """An interval for the population's mid-quantile, with confidence about 1 - alpha. It allows for ties."""
    return read(Interval, sample_of(data)._ask("mid_interval", p, alpha))


def quantile_test(data: Data, p: float, hypothesis: Number) -> PValues:
    """The sign test of whether the population's quantile at `p` could be `hypothesis`."""
    sample, points = sample_of(data)._with_numbers(hypothesis)
    return read(PValues, sample._ask("exact_quantile_test", p, *points))


def standard_error(data: Data, p: float) -> float:
    """The standard error of the sample's mid-quantile at `p`, with no model. Without ties, any method has about that.

    It is an error if the data cannot bound that quantile on both sides, as 100 values cannot at 0.99.
    """
    return float(sample_of(data)._ask("standard_error", p))


def mean_interval(data: Data, alpha: float = 0.05) -> Interval:
    """Student's interval for the mean of a normal population, with confidence 1 - alpha."""
    if isinstance(data, Sample):
        confidence = data._ask("mean_confidence")
    else:
        values = flat(data)
        confidence = answer(KINDS[values.dtype].mean_confidence, pointer(values), len(values))
    return read(Interval, answer(lib.midq_mean_confidence_interval, ffi.addressof(confidence), alpha))
