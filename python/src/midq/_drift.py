"""Whether a distribution has moved, and by how much."""

from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ._comparison import c_levels
from ._library import answer, constant_name, lib
from ._results import Interval, read
from ._sample import Data, pair_of, sample_of
from ._summary import Summary

_BULK = (0.05, 0.95)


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
    """Measures drift between summaries, data, or one of each. Beside float32 readings, float64 ones are rounded.

    `levels` are as for `distance`. Without them the shift is taken from 0.05 to 0.95, lest it be one outlier's.
    """
    function, sides = _pairing(before, after)
    measure = partial(answer, function, *(side._handle for side in sides))
    found = measure(*c_levels(levels), threshold)
    moved = measure(*c_levels(_BULK), threshold) if levels is None else found
    return read(
        Drift,
        moved,
        verdict=constant_name("verdict", found.verdict),
        **{name: read(Interval, getattr(found, name)) for name in ("sup", "integral")},
        **{name: read(Interval, getattr(moved, name)) for name in ("distance", "shift")},
        **{name: constant_name("direction", getattr(moved, name)) for name in ("direction", "shift_direction")},
    )


def _pairing(before: Data | Summary, after: Data | Summary) -> tuple[Any, list[Any]]:
    """The C function for these two kinds of readings, and each in the form that it takes."""
    sides: list[Any] = [side.copy() if isinstance(side, Summary) else sample_of(side) for side in (before, after)]
    summaries = [side for side in sides if isinstance(side, Summary)]
    if not summaries:
        sides = list(pair_of(*sides))
        return sides[0]._kind.drift_distributions, sides
    forms = ["summary" if isinstance(side, Summary) else "distribution" for side in sides]
    typed_forms = [f"{side._kind.name}_{form}" for side, form in zip(sides, forms, strict=True)]
    if "f64_summary" in typed_forms and any(side.dtype == np.float32 for side in sides):
        return getattr(lib, "_".join(["midq_drift", *typed_forms])), sides
    summaries[0]._check_same_type(summaries[-1])
    dtype, name = summaries[0].dtype, "summaries" if len(summaries) == 2 else "_".join(forms)
    sides = [side if isinstance(side, Summary) else side._beside(dtype)._as(dtype) for side in sides]
    return getattr(summaries[0]._kind, f"drift_{name}"), sides
