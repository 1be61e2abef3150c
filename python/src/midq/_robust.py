"""Statistics that a few wild values cannot move far."""

import math
import operator
from fractions import Fraction

import numpy as np
from numpy.typing import ArrayLike

from ._inputs import as_array, elements, exactly, missing_value
from ._library import KINDS, Doubles, Error, answer, lib, pointer, storage
from ._sample import Data, sample_of

# The library takes a threshold as a ratio of integers up to this.
_GREATEST_TERM = 65535


def mad(data: Data) -> float:
    """The median absolute deviation from the median. For normal data, 1.4826 times this estimates σ."""
    return float(sample_of(data)._ask("mad"))


def trimmed_mean(data: Data, p: float) -> float:
    """The mean without the `floor(p * n)` least values and as many of the greatest. `p` is from 0 to 0.5."""
    return float(sample_of(data)._ask("trimmed_mean", p))


def winsorised_mean(data: Data, p: float) -> float:
    """As `trimmed_mean`, but each value that it would drop counts as the nearest one that it keeps."""
    return float(sample_of(data)._ask("winsorised_mean", p))


def hampel(
    array: ArrayLike,
    width: int,
    threshold: float = 3,
    *,
    least_deviation: float = 0,
    axis: int = -1,
    skip_nan: bool = False,
) -> Doubles:
    """A float64 copy in which each spike along `axis` becomes the median of the latest `width` values, itself included.

    A spike is further from that median than `threshold` × 1.4826 × their `mad`, and than `least_deviation`. Give
    quantised readings a step or two of that, since their MAD is often zero. With `skip_nan`, a missing value takes a
    place in the window and comes out as NaN.
    """
    given, missing = as_array(array, skip_nan)
    values = exactly(elements(given), np.dtype(np.float64))
    rows = (values if missing is None else np.where(missing, np.nan, values)).swapaxes(axis, -1).copy()
    if not skip_nan and np.isnan(rows).any():
        raise missing_value()
    kind, length = KINDS[rows.dtype], rows.shape[-1]
    width = min(operator.index(width), max(length, 1))
    if not 1 <= width <= lib.MIDQ_WINDOW_MAX_WIDTH:
        raise Error(lib.MIDQ_ERROR_INVALID_PARAMETER, f"the width is from 1 to {lib.MIDQ_WINDOW_MAX_WIDTH}")
    size, ratio = kind.size("WINDOW_BYTES", width), _ratio(float(threshold))
    memory, first = storage(size), pointer(rows)
    for start in range(0, max(rows.size, 1), max(length, 1)):
        window = answer(kind.window_init, memory, size, width)
        answer(kind.window_filter_hampel, window, first + start, min(length, rows.size), ratio, least_deviation)
    return rows.swapaxes(axis, -1)


def _ratio(threshold: float) -> tuple[int, int]:
    if not 0 <= threshold <= _GREATEST_TERM:
        raise Error(lib.MIDQ_ERROR_INVALID_PARAMETER, f"the threshold is from 0 to {_GREATEST_TERM}")
    return Fraction(threshold).limit_denominator(_GREATEST_TERM // max(math.ceil(threshold), 1)).as_integer_ratio()
