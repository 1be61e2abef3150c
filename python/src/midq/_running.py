"""Running quantiles."""

import operator

import numpy as np
from numpy.typing import ArrayLike

from . import _header
from ._inputs import EXACT_INTEGERS, as_array, elements, missing_value
from ._library import KINDS, Array, Doubles, Error, answer, check, ffi, lib, pointer, storage
from ._methods import MethodName, method_named


def running_quantile(
    array: ArrayLike, width: int, p: float, method: MethodName = "linear", *, axis: int = -1, skip_nan: bool = False
) -> Array:
    """At each place along `axis`, the quantile of the latest `width` values, or of all so far while there are fewer.

    The result is float64, except that methods which pick one of the values keep the dtype.

    With `skip_nan`, a missing value takes a place in the window but no part in its quantile, the result is always
    float64, and it is NaN where a window holds nothing else.
    """
    rule = method_named(method)
    if rule.rounding:
        raise Error(lib.MIDQ_ERROR_UNKNOWN_CODE, f'a window has no method {method!r}; "left" and "right" pick a value')
    given, missing = as_array(array, skip_nan)
    values = elements(given) if missing is None else np.where(missing, np.nan, elements(given))
    if not skip_nan and values.dtype.kind == "f" and np.count_nonzero(np.isnan(values)):
        raise missing_value()
    if not rule.picks_element or skip_nan:
        return _filter(values, width, p, rule.code, axis)
    dtype = given.dtype.newbyteorder("=")
    if values.dtype.kind == "f" or not values.size or max(-int(values.min()), int(values.max())) <= EXACT_INTEGERS:
        return _filter(values, width, p, rule.code, axis).astype(dtype, copy=False)
    # The library's answers are doubles, which hold these integers' ranks exactly.
    distinct, ranks = np.unique(values, return_inverse=True)
    picked: Array = distinct[_filter(ranks.reshape(values.shape), width, p, rule.code, axis).astype(np.intp)]
    return picked


def running_median(array: ArrayLike, width: int, *, axis: int = -1, skip_nan: bool = False) -> Doubles:
    """The median of the latest `width` values at each place. The arguments are as for `running_quantile`."""
    return running_quantile(array, width, 0.5, axis=axis, skip_nan=skip_nan)


def _filter(array: Array, width: int, p: float, method: int, axis: int) -> Doubles:
    rows, kind = np.ascontiguousarray(array.swapaxes(axis, -1)), KINDS[array.dtype]
    length, out = rows.shape[-1], np.empty(rows.shape)
    width = min(operator.index(width), max(length, 1))
    if not 1 <= width <= lib.MIDQ_WINDOW_MAX_WIDTH:
        raise Error(lib.MIDQ_ERROR_INVALID_PARAMETER, f"the width is from 1 to {lib.MIDQ_WINDOW_MAX_WIDTH}")
    size, words = kind.size("WINDOW_BYTES", width), _header.MIDQ_WINDOW_SCRATCH_LEN(width)
    memory, scratch, gaps = storage(size), storage(8 * words), ffi.new("size_t *")
    source, target, run = pointer(rows), pointer(out), kind.window_filter_with_scratch
    for start in range(0, max(rows.size, 1), max(length, 1)):
        window = answer(kind.window_init, memory, size, width)
        check(run(window, source + start, min(length, rows.size), p, method, scratch, words, target + start, gaps))
        if gaps[0] and gaps[0] != _empty_windows(rows.reshape(-1)[start : start + length], width):
            raise Error(lib.MIDQ_ERROR_UNDEFINED, "a quantile lies between infinities of both signs")
    return out.swapaxes(axis, -1)


def _empty_windows(row: Array, width: int) -> int:
    """How many windows hold nothing but NaNs."""
    present = np.cumsum(~np.isnan(row))
    return int(np.count_nonzero(present[:width] == 0) + np.count_nonzero(present[width:] == present[:-width]))
