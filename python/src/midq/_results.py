"""What calls return. The extension module fills each in the order of its fields."""

from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from ._types import Array, Doubles

if TYPE_CHECKING:
    from ._models import Model

# A number, or an array of them.
Field_co = TypeVar("Field_co", covariant=True)


class Interval(NamedTuple):
    """Limits, both included. One that the data does not set is infinite."""

    lower: float
    upper: float


class PValues(NamedTuple):
    """`greater` is small when the true value seems greater than the hypothesis, and `less` when it seems less."""

    greater: float
    less: float
    two_sided: float


class Quartiles(NamedTuple):
    """Parzen's quartile summary, from mid-quantiles. A value's score is (value - mid_quartile) / iqr2.

    `skewness` is the median's score, and `left_score` and `right_score` those of the 5% and 95% quantiles. A tail is
    "short", "medium" or "long", or "undefined" if all the values are tied.
    """

    q1: float
    q2: float
    q3: float
    mid_quartile: float
    iqr2: float
    lower_fence: float
    upper_fence: float
    skewness: float
    left_score: float
    right_score: float
    left_tail: str
    right_tail: str
    has_shape: bool
    is_exact: bool


class Curve(NamedTuple):
    """The vertices of a plot."""

    x: Doubles
    y: Doubles


class Band(NamedTuple):
    """A Q-Q plot, with confidence limits for the population's quantile at each vertex."""

    x: Doubles
    y: Doubles
    lower: Doubles
    upper: Doubles


class Distance(NamedTuple):
    """The greatest of Hosseini's gaps between two quantile functions, and their integral. A gap is from 0 to 2."""

    sup: float
    integral: float


class Estimate(NamedTuple, Generic[Field_co]):
    """lower <= the true left quantile <= upper, and `value` is a true quantile at some p within `rank_error`."""

    value: Field_co
    lower: Field_co
    upper: Field_co
    rank_error: Field_co


class Mean(NamedTuple):
    """lower <= the true mean <= upper, and `value` is the best estimate of it."""

    value: float
    lower: float
    upper: float


class Knots(NamedTuple):
    """Ascending values, with bounds on how many observations are strictly below each, and at or below it."""

    value: Array
    least_below: Array
    most_below: Array
    least_through: Array
    most_through: Array


class PayloadQuantiles(NamedTuple):
    """A row for each payload that was read: its position in the input, its count, and the fields of an `Estimate`."""

    position: Array
    observations: Array
    value: Array
    lower: Array
    upper: Array
    rank_error: Array


class QuantileInterval(NamedTuple):
    """Two of the values, or an infinity where there are too few to set a limit, and their true confidence."""

    lower: float
    upper: float
    coverage: float


class Fit(NamedTuple):
    """A model with its estimates in place. Divided by the sample size, the matrix is their covariance.

    There is no matrix where the extreme values decide an estimate, as they do an exponential law's location.
    """

    model: "Model"
    unit_covariance: Doubles | None


class ShapeFit(NamedTuple):
    """A fitted model, and the root mean square gap between its Q/Q curve and the data's."""

    model: "Model"
    gap: float


class Identification(NamedTuple):
    """The families that suit some data, and the rest. The first is the simplest that it cannot tell from the best.

    None is suitable if even that one is plainly wrong. `normal_with_outliers` is the law of the bulk, if that and some
    outliers describe the data better than any family does.
    """

    suitable: list[ShapeFit]
    unsuitable: list[ShapeFit]
    normal_with_outliers: "Model | None"


class Closest(NamedTuple):
    """The outcome of a minimum-distance fit."""

    model: "Model"
    distance: Distance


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


class Drift(NamedTuple):
    """How later readings differ from earlier ones. Each interval contains the value for the original readings.

    `distance` is Kolmogorov and Smirnov's. It is reached near `place`, where the readings have moved in `direction`:
    "up", "down" or "none". `verdict` compares it with the threshold: "drifted", "not_drifted" or "cannot_tell".

    `sup` and `integral` are Hosseini's distances. `shift` is the farthest that a quantile has moved, in the readings'
    units: the one at `shift_level` has gone at least from `shift_from` to `shift_to`.
    """

    verdict: str
    distance: Interval
    place: float
    direction: str
    sup: Interval
    integral: Interval
    shift: Interval
    shift_level: float
    shift_from: float
    shift_to: float
    shift_direction: str


class Movement(NamedTuple):
    """Bounds on two measures of drift, each with a verdict as in `Drift`. The direction is "up", "down" or "none"."""

    distance: Interval
    distance_verdict: str
    shift: Interval
    shift_verdict: str
    direction: str


class SimulatedLoss(NamedTuple):
    """An expected loss, as a simulation estimates it."""

    mean: float
    standard_error: float


class Bracket(NamedTuple):
    """lower <= the true quantile <= upper, where a limit that the data does not set is infinite.

    `value` is a true quantile at some probability among `levels`, and so within `rank_error` of the one asked for.
    """

    value: float
    lower: float
    upper: float
    levels: Interval
    rank_error: float


class Lines(NamedTuple):
    """The lines inside a Q-Q band. The slopes are the scales that suit the data; `intercept` suits the least."""

    least_slope: float
    greatest_slope: float
    intercept: float


class BestLevels(NamedTuple):
    """Ascending probabilities, and the share of the whole sample's information that their quantiles keep."""

    levels: Doubles
    efficiency: float


class Comparison(NamedTuple):
    """At each u: the other's probability in the reference's lowest share u, its slope, and the share where it is u.

    `unmatched` is the probability of the values that the reference cannot take.
    """

    share: Any
    density: Any
    inverse: Any
    unmatched: float


class Finding(NamedTuple):
    """One period of one device: "unsure", "steady", or else sick as "creeping", "drifted", "railed" or "stuck".

    A `score` above 1 is a drift, and `usual_median` is that of the periods it was compared with. A stuck or railed
    period has `pile_share` of its readings at `pile_at`. `silence` counts the periods missed after it.
    """

    period: int
    condition: str
    is_sick: bool
    score: float
    median: float
    usual_median: float | None
    pile_at: float | None
    pile_share: float | None
    silence: int
