"""Comparing two distributions."""

from typing import Any, NamedTuple

from numpy.typing import ArrayLike

from ._library import Error, answer, ffi, lib, pointer
from ._methods import doubles
from ._models import Model, c_model
from ._results import Curve, Distance, PValues, read
from ._sample import Data, pair_of, sample_of


class PpSummary(NamedTuple):
    """A whole PP plot in a few numbers.

    `area` is the chance that a draw from the other is below one from the reference, with half of a tie. `unmatched` is
    the probability of the values that the reference lacks, and `max_density` the plot's greatest slope.
    """

    area: float
    unmatched: float
    max_density: float


class TwoSampleTest(NamedTuple):
    """The p-values of the hypothesis that two samples are from one population.

    `shift` is Mann and Whitney's test, whose `greater` is small if the second sample's values tend to be greater.
    `any_difference` is Kolmogorov and Smirnov's, which sees a change of spread or shape too.
    """

    shift: PValues
    any_difference: float


def c_levels(levels: ArrayLike | None) -> tuple[Any, int]:
    """Intervals of probability as C takes them. None stands for all of 0 to 1."""
    if levels is None:
        return ffi.NULL, 0
    ends = doubles(levels)
    if not ends.size or ends.shape[-1:] != (2,):
        raise Error(lib.MIDQ_ERROR_INVALID_PARAMETER, "levels are one or more pairs (start, end)")
    return pointer(ends), ends.size // 2


def _against(pooled: bool) -> int:
    return int(lib.MIDQ_AGAINST_POOLED if pooled else lib.MIDQ_AGAINST_FIRST)


def pp_curve(reference: Data | Model, other: Data, *, pooled: bool = False) -> Curve:
    """The PP plot: the reference's cdf as x and the other's as y. If `pooled`, the reference is both together."""
    if isinstance(reference, Model):
        if pooled:
            raise Error(lib.MIDQ_ERROR_NEEDS_COUNTS, "a model cannot be pooled")
        return sample_of(other)._plot(Curve, "midq_curve_point", "pp_curve_with_model", c_model(reference), extra=2)
    reference, other = pair_of(reference, other)
    arguments = other._handle, _against(pooled)
    return reference._plot(Curve, "midq_curve_point", "pp_curve", *arguments, extra=len(other._values) + 1)


def pp_summary(reference: Data, other: Data, *, pooled: bool = False) -> PpSummary:
    """The area beneath the PP plot, its unmatched mass and its greatest slope."""
    reference, other = pair_of(reference, other)
    return read(PpSummary, reference._ask("pp_summary", other._handle, _against(pooled)))


def two_sample_test(first: Data, second: Data) -> TwoSampleTest:
    """Tests two samples of independent readings. For a sensor's, which seldom are, see `drift`."""
    first, second = pair_of(first, second)
    found = first._ask("two_sample_test", second._handle)
    return read(TwoSampleTest, found, shift=read(PValues, found.shift))


def distance(first: Data | Model, second: Data | Model, *, levels: ArrayLike | None = None) -> Distance:
    """Hosseini's quantile distance, over ascending pairs (start, end) of probabilities or else over all."""
    if isinstance(first, Model):
        if not isinstance(second, Model):
            return distance(second, first, levels=levels)
        found = answer(lib.midq_model_distance, c_model(first), c_model(second), *c_levels(levels))
    elif isinstance(second, Model):
        found = sample_of(first)._ask("distance_to_model", c_model(second), *c_levels(levels))
    else:
        first, second = pair_of(first, second)
        found = first._ask("distance", second._handle, *c_levels(levels))
    return read(Distance, found)


def wasserstein(first: Data, second: Data) -> float:
    """The area between the two cdfs, in the data's units."""
    first, second = pair_of(first, second)
    return float(first._ask("wasserstein", second._handle))
