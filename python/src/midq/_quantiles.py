"""Quantiles along axes, and of data that is not a plain array. The extension module's `quantile` hands these on."""

import math
from typing import Any

import numpy as np
from numpy.lib.array_utils import normalize_axis_tuple
from numpy.lib.stride_tricks import as_strided

from . import _dask, _native
from ._frames import in_zone_of
from ._inputs import doubles, elements, has_large_values, probabilities, read
from ._types import Array, Axis, Doubles, Mask, MethodName


def quantile(
    data: Any, p: Any, method: MethodName | None, axis: Axis, keepdims: bool, skip_nan: bool, weights: Any
) -> Any:
    picks, _ = _native.method_traits(method, weights is not None)
    if (spread := _dask.as_spread(data)) is not None:
        if weights is not None:
            raise TypeError("weights need the data in one place; call compute() first, if it fits")
        answers = _dask.quantile(spread, probabilities(p), method or "linear", axis, keepdims, skip_nan)
    else:
        array, missing = read(data, skip_nan, may_round=not picks)
        if array is not data and missing is None and array.dtype.kind not in "mM":
            # Now that it is a plain array, there may be a short cut.
            return _native.quantile(array, p, method, axis=axis, keepdims=keepdims, skip_nan=skip_nan, weights=weights)
        levels = probabilities(p)
        axes = tuple(range(array.ndim)) if axis is None else normalize_axis_tuple(axis, array.ndim)
        answers = _of_lanes(array, missing, axes, levels.ravel(), method, skip_nan, weights)
        shape = [
            1 if index in axes else size for index, size in enumerate(array.shape) if keepdims or index not in axes
        ]
        answers = np.ascontiguousarray(answers.T).reshape((*levels.shape, *shape))
    if answers.dtype.kind in "mM":
        return in_zone_of(data, answers[()])
    return answers if answers.shape else answers.item()


def _of_lanes(
    array: Array,
    missing: Mask | None,
    axes: tuple[int, ...],
    p: Doubles,
    method: MethodName | None,
    skip_nan: bool,
    weights: Any,
) -> Array:
    """A row of answers for each lane."""
    picks, depends_on_count = _native.method_traits(method, weights is not None)
    dtype, are_times = array.dtype.newbyteorder("="), array.dtype.kind in "mM"
    values = elements(array.astype(dtype, copy=False).view(np.int64) if are_times else array)
    count = math.prod(size for axis, size in enumerate(array.shape) if axis not in axes)
    is_ragged = missing is not None or (skip_nan and depends_on_count) or not array.size
    if is_ragged or weights is not None or (are_times and not picks):
        shape = count, math.prod(array.shape[axis] for axis in axes)

        def as_rows(each: Array) -> Array:
            return np.ascontiguousarray(np.moveaxis(each, axes, range(array.ndim - len(axes), array.ndim))).reshape(
                shape
            )

        gaps = None if missing is None else as_rows(missing)
        masses = None if weights is None else as_rows(_spread_weights(doubles(weights), array.shape, axes))
        answers, empty = _native.row_quantiles(as_rows(values), gaps, masses, p, method, skip_nan, are_times)
    else:
        answers, empty = _in_place(values, axes, p, method, skip_nan), []
    answers = answers.reshape(count, len(p))
    answers = answers.view(dtype) if are_times else answers.astype(dtype, copy=False) if picks else answers
    return _blanked(answers, empty) if empty else answers


def _spread_weights(weights: Doubles, shape: tuple[int, ...], axes: tuple[int, ...]) -> Doubles:
    if weights.shape == shape:
        return weights
    if weights.shape != tuple(shape[axis] for axis in axes):
        raise ValueError(f"weights of shape {weights.shape} suit neither the array's {shape} nor its axes {axes}")
    kept = tuple(axis for axis in range(len(shape)) if axis not in axes)
    return np.broadcast_to(np.expand_dims(weights.transpose(np.argsort(axes)), kept), shape)


def _blanked(answers: Array, rows: list[int]) -> Array:
    """With NaN or NaT in these rows. Integers become floats, or Python's own if floats would round them."""
    if answers.dtype.kind in "biu":
        answers = answers.astype(object if has_large_values(answers) else float)
    answers[rows] = "NaT" if answers.dtype.kind in "mM" else np.nan
    return answers


def _in_place(array: Array, axes: tuple[int, ...], p: Doubles, method: MethodName | None, skip_nan: bool) -> Array:
    """The answers of each lane in turn, for an array of an element type that the library reads where it lies."""
    if array.flags.forc:
        return _native.strided_quantiles(array, array, axes, p, method, skip_nan)
    if any(stride % array.itemsize for stride in array.strides):
        return _in_place(array.copy(), axes, p, method, skip_nan)
    backwards = tuple(axis for axis, stride in enumerate(array.strides) if stride < 0)
    array = np.flip(array, backwards)
    span = (
        1 + sum((size - 1) * stride for size, stride in zip(array.shape, array.strides, strict=True)) // array.itemsize
    )
    memory = as_strided(array, (span,), (array.itemsize,), writeable=False)
    answers = _native.strided_quantiles(array, memory, axes, p, method, skip_nan)
    shape = [1 if axis in axes else size for axis, size in enumerate(array.shape)]
    return np.flip(answers.reshape(*shape, len(p)), backwards)
