"""What calls return. Each field is read from the C struct by its name."""

from typing import Any, NamedTuple, TypeVar

from ._library import Array, Doubles, constant_name

Result = TypeVar("Result", bound=tuple[Any, ...])


def read(result: type[Result], struct: Any, **given: object) -> Result:
    """A named tuple of a struct's fields, but for those that are `given`."""
    names: tuple[str, ...] = vars(result)["_fields"]
    fields: list[Any] = [given[name] if name in given else getattr(struct, name) for name in names]
    return result(*fields)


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


def read_quartiles(struct: Any) -> Quartiles:
    tails = {side: constant_name("tail", getattr(struct, side)) for side in ("left_tail", "right_tail")}
    return read(Quartiles, struct, **tails)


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


def read_columns(result: type[Result], table: Array) -> Result:
    """A named tuple of the columns of an array of structs."""
    return result(*[table[name].copy() for name in vars(result)["_fields"]])


class Distance(NamedTuple):
    """The greatest of Hosseini's gaps between two quantile functions, and their integral. A gap is from 0 to 2."""

    sup: float
    integral: float
