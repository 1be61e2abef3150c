"""Whether a distribution has moved, and by how much."""

from typing import Any, NamedTuple

from numpy.typing import ArrayLike

from ._comparison import c_levels
from ._library import answer, constant_name
from ._results import Interval, read
from ._sample import Data, pair_of, sample_of
from ._summary import Summary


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


def drift(before: Data | Summary, after: Data | Summary, threshold: float, *, levels: ArrayLike | None = None) -> Drift:
    """Measures drift between summaries, data, or one of each. `levels` are as for `distance`."""
    summaries = [side for side in (before, after) if isinstance(side, Summary)]
    sides: list[Any] = [before, after]
    if summaries:
        dtype = summaries[0].dtype
        summaries[0]._check_same_type(summaries[-1])
        sides = [side.copy() if isinstance(side, Summary) else sample_of(side)._as(dtype) for side in sides]
    else:
        sides = list(pair_of(*sides))
    kind = sides[0]._kind
    function = [
        [kind.drift_distributions, kind.drift_distribution_summary],
        [kind.drift_summary_distribution, kind.drift_summaries],
    ][isinstance(before, Summary)][isinstance(after, Summary)]
    found = answer(function, *(side._handle for side in sides), *c_levels(levels), threshold)
    intervals = {name: read(Interval, getattr(found, name)) for name in ("distance", "sup", "integral", "shift")}
    directions = {name: constant_name("direction", getattr(found, name)) for name in ("direction", "shift_direction")}
    return read(Drift, found, verdict=constant_name("verdict", found.verdict), **intervals, **directions)
