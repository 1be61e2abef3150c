"""Quantiles of arrays, whole or along axes."""

import functools
import math
from typing import Any

import numpy as np
from numpy import ndarray  # Short medians would feel the cost of looking it up.
from numpy.lib.array_utils import normalize_axis_tuple
from numpy.typing import ArrayLike

from ._inputs import EXACT_INTEGERS, Mask, as_array, check_values, elements, without_nulls
from ._library import KINDS, Array, Doubles, Error, answer, ffi, lib, pointer
from ._methods import Method, MethodName, doubles, method_named
from ._native import short_quantile

Axis = int | tuple[int, ...] | None

_LINEAR = lib.MIDQ_METHOD_LINEAR


def quantile(
    array: ArrayLike,
    p: ArrayLike,
    method: MethodName = "linear",
    *,
    axis: Axis = None,
    keepdims: bool = False,
    skip_nan: bool = False,
) -> Any:
    """The quantiles of `array` at the probabilities `p`, shaped as by `numpy.quantile`. The array is only read.

    `method` is any of NumPy's, "left", "right", or "mid", which resolves tied data more finely than its step. Methods
    that pick one of the values keep its dtype; the others give float64. One answer alone is a Python number.

    NaN, NaT, null and masked values are an error, unless `skip_nan` leaves them out.
    """
    rule, missing = method_named(method), None
    if type(array) is not ndarray or array.dtype.kind in "mM":
        array, missing = as_array(without_nulls(array) if skip_nan else array, skip_nan)
    if isinstance(p, float) and axis is None and missing is None and not keepdims:
        short = short_quantile(array, rule.level(array.size, p) if rule.rounding else p, rule.code)
        if short is not None and (not rule.picks_element or array.dtype.kind == "f"):
            return short
        if short is not None and abs(short) < EXACT_INTEGERS:
            return int(short)
    return _quantile(array, missing, doubles(p), rule, axis, keepdims, skip_nan)


def median(array: ArrayLike, axis: Axis = None, *, keepdims: bool = False, skip_nan: bool = False) -> Any:
    """The middle value, or the mean of the middle two. The arguments are as for `quantile`."""
    short = short_quantile(array, 0.5, _LINEAR) if type(array) is ndarray and axis is None and not keepdims else None
    return quantile(array, 0.5, axis=axis, keepdims=keepdims, skip_nan=skip_nan) if short is None else short


def _quantile(
    array: Array, missing: Mask | None, p: Doubles, method: Method, axis: Axis, keepdims: bool, skip_nan: bool
) -> Any:
    axes = tuple(range(array.ndim)) if axis is None else normalize_axis_tuple(axis, array.ndim)
    is_time = array.dtype.kind in "mM"
    answers = (_of_times if is_time else _of_numbers)(array, missing, axes, p.ravel(), method, skip_nan)
    shape = [1 if index in axes else size for index, size in enumerate(array.shape) if keepdims or index not in axes]
    if method.picks_element:
        answers = answers.astype(array.dtype.newbyteorder("="), copy=False)
    if not shape and not p.shape:
        return answers.flat[0] if is_time else answers.item()
    return np.ascontiguousarray(answers.T).reshape(*p.shape, *shape)


def _of_numbers(
    array: Array, missing: Mask | None, axes: tuple[int, ...], p: Doubles, method: Method, skip_nan: bool
) -> Array:
    """A row of answers for each lane."""
    array = elements(array)
    if skip_nan and array.dtype.kind == "f" and (method.rounding or missing is not None):
        missing = np.isnan(array) if missing is None else missing | np.isnan(array)
    if missing is None or not array.size:
        return _of_lanes(array, axes, p, method, skip_nan)
    # Lanes with the same number of values left make one array.
    ends = range(array.ndim - len(axes), array.ndim)
    length = math.prod(array.shape[axis] for axis in axes)
    lanes, present = (np.moveaxis(each, axes, ends).reshape(-1, length) for each in (array, ~missing))
    counts = np.count_nonzero(present, axis=1)
    answers = np.empty((len(lanes), len(p)), array.dtype if method.picks_element else np.float64)
    for count in np.unique(counts):
        (rows,) = np.nonzero(counts == count)
        answers[rows] = _of_lanes(lanes[rows][present[rows]].reshape(len(rows), count), (1,), p, method, False)
    return answers


def _of_times(
    array: Array, missing: Mask | None, axes: tuple[int, ...], p: Doubles, method: Method, skip_nan: bool
) -> Array:
    """As `_of_numbers`. An interpolated time is rounded to its unit."""
    dtype = array.dtype.newbyteorder("=")
    ticks = array.astype(dtype, copy=False).view(np.int64)
    if method.picks_element:
        return _of_numbers(ticks, missing, axes, p, method, skip_nan).view(dtype)
    present = ticks if missing is None else ticks[~missing]
    first, last = (int(present.min()), int(present.max())) if present.size else (0, 0)
    if last - first > EXACT_INTEGERS:
        advice = f'times in {dtype} span too much to interpolate; use a coarser unit or a method such as "lower"'
        raise Error(lib.MIDQ_ERROR_OVERFLOW, advice)
    offsets = _of_numbers(np.asarray(ticks - first), missing, axes, p, method, skip_nan)
    times: Array = (np.rint(offsets).astype(np.int64) + first).view(dtype)
    return times


def _of_lanes(array: Array, axes: tuple[int, ...], p: Doubles, method: Method, skip_nan: bool) -> Array:
    """As `_of_numbers`, for an array of an element type that the library reads where it lies."""
    backwards: tuple[int, ...] = ()
    if not array.flags.forc:
        if any(stride % array.itemsize for stride in array.strides):
            array = array.copy()
        backwards = tuple(axis for axis, stride in enumerate(array.strides) if stride < 0)
        array = np.flip(array, backwards)
    kind, layout = KINDS[array.dtype], _layout(array.shape, array.strides, array.itemsize, axes, bool(skip_nan))
    start = pointer(array) if array.flags.c_contiguous else ffi.cast(kind.pointer_type, array.ctypes.data)
    lanes = start, layout.span, layout.struct

    scratch = np.empty(answer(kind.lanes_scratch_len, *lanes, len(p)), array.dtype)
    answers = np.empty((layout.count, len(p)), array.dtype if method.picks_element else np.float64)
    function = kind.lanes_quantile_elements if method.picks_element else kind.lanes_quantiles
    levels = pointer(method.levels(layout.length, p))
    check_values(function(*lanes, levels, len(p), method.code, pointer(scratch), len(scratch), pointer(answers)))
    if backwards:
        shape = [1 if axis in axes else size for axis, size in enumerate(array.shape)]
        return np.flip(answers.reshape(*shape, len(p)), backwards).reshape(answers.shape)
    return answers


class _Layout:
    """The `midq_lanes` of an array with no negative strides, how many lanes that makes, and their length."""

    def __init__(
        self, shape: tuple[int, ...], strides: tuple[int, ...], itemsize: int, axes: tuple[int, ...], skip_nan: bool
    ) -> None:
        # NumPy allows any stride where there is no step to take.
        steps = {axis: (size, max(strides[axis], 0) // itemsize) for axis, size in enumerate(shape) if size != 1}
        kept = _joined([step for axis, step in steps.items() if axis not in axes])
        reduced = _joined(sorted((steps[axis] for axis in axes if axis in steps), key=lambda step: -step[1]))
        reduced = reduced or [(1, 1)]
        self.count, self.length = (math.prod(size for size, _ in each) for each in (kept, reduced))
        self.span = 1 + sum((size - 1) * stride for size, stride in steps.values()) if all(shape) else 0
        self._axes = ffi.new("midq_axis[]", [{"len": size, "stride": stride} for size, stride in kept + reduced])
        fields = {"axes": self._axes, "kept": len(kept), "reduced": len(reduced), "skip_nan": skip_nan}
        self.struct = ffi.new("midq_lanes *", fields)


# Making one takes as long as the median of ten thousand values.
_layout = functools.lru_cache(_Layout)


def _joined(axes: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """The same places, with each axis joined to the next where it carries on from that one's end."""
    joined = axes[:1]
    for size, stride in axes[1:]:
        if joined[-1][1] == size * stride:
            size *= joined.pop()[0]
        joined.append((size, stride))
    return joined
