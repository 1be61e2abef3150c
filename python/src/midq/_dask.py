"""Dask's collections, which its scheduler works on where they lie. Every task can safely run twice."""

import sys
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy.lib.array_utils import normalize_axis_tuple

from . import _native
from ._inputs import element_dtype, has_large_values, read
from ._native import Summary
from ._second_pass import SecondPass
from ._types import Array, Axis, Doubles, Focus, MethodName

# How many results one task adds up.
_FAN_IN = 8
# A first pass of 64 KB a partition leaves the second under a thousandth of the data to gather for each level.
_CAPACITY = 4096


def as_spread(data: Any) -> Any:
    """The Dask collection that the data is, or that xarray holds for it. Otherwise None."""
    if "dask" not in sys.modules or not hasattr(type(data), "__dask_graph__"):
        return None
    data = data if hasattr(type(data), "to_delayed") else getattr(data, "data", None)
    return data if hasattr(type(data), "to_delayed") else None


def _each_block(data: Any, work: Callable[[Any], Any]) -> list[Any]:
    import dask

    blocks, task = data.to_delayed(), dask.delayed(work)
    return [task(block) for block in (blocks.flat if isinstance(blocks, np.ndarray) else blocks)]


def _total(parts: list[Any], add: Callable[[list[Any]], Any]) -> Any:
    """Adds delayed results as a tree, and waits for the total."""
    import dask

    while len(parts) > 1:
        parts = [dask.delayed(add)(parts[start : start + _FAN_IN]) for start in range(0, len(parts), _FAN_IN)]
    return parts[0].compute()


def summary_if_spread(data: Any, dtype: str | None, capacity: int, focus: Focus, skip_nan: bool) -> Summary | None:
    if (spread := as_spread(data)) is None:
        return None
    summarise = partial(Summary, dtype=dtype, capacity=capacity, focus=focus, skip_nan=skip_nan)
    summary: Summary = _total(_each_block(spread, summarise), sum)
    return summary


def quantile(data: Any, p: Doubles, method: MethodName, axis: Axis, keepdims: bool, skip_nan: bool) -> Array:
    """The answers, in their final shape."""
    ndim = getattr(data, "ndim", 1)
    axes = tuple(range(ndim)) if axis is None else normalize_axis_tuple(axis, ndim)
    # Bad levels are refused before any work is sent.
    _native.quantile([0], p)
    if len(axes) == ndim:
        return _in_two_passes(data, p.ravel(), method, skip_nan).reshape(p.shape + (1,) * (ndim if keepdims else 0))
    answers = _by_lanes(data, p, method, axes, skip_nan)
    return answers if keepdims else answers.squeeze(tuple(p.ndim + axis for axis in axes))


def _by_lanes(data: Any, p: Doubles, method: MethodName, axes: tuple[int, ...], skip_nan: bool) -> Array:
    """Each task gets some whole lanes, and sends only their answers. A frame's columns take two passes each."""
    import dask

    is_frame = hasattr(data, "columns")
    if is_frame and axes == (0,):
        columns = (quantile(column, p, method, None, True, skip_nan)[..., None] for _, column in data.items())
        return _assembled(list(columns), (1, -1))
    if not is_frame:
        data = data.rechunk({axis: -1 if axis in axes else "auto" for axis in range(data.ndim)})
    answer = partial(_native.quantile, p=p, method=method, axis=axes, keepdims=True, skip_nan=skip_nan)
    return _assembled(dask.compute(*_each_block(data, answer)), (-1, 1) if is_frame else data.numblocks)


def _assembled(found: list[Array], grid: tuple[int, ...]) -> Array:
    # Where one block is floats, the others' large integers must not be rounded to match.
    would_round = len({block.dtype for block in found}) > 1 and any(map(has_large_values, found))
    blocks = np.empty(len(found), object)
    for index, block in enumerate(found):
        blocks[index] = block.astype(object) if would_round else block
    return np.block(blocks.reshape(grid).tolist())


def _present(block: Any, skip_nan: bool) -> tuple[Array, np.dtype[Any]]:
    """A block's values, with times as counts of their unit, and its own dtype."""
    array, missing = read(block, skip_nan)
    dtype = array.dtype.newbyteorder("=")
    array = array if missing is None else array[~missing]
    return array.astype(np.int64) if dtype.kind in "mM" else array, dtype


def _summarise(block: Any, skip_nan: bool) -> tuple[Summary, np.dtype[Any]]:
    values, dtype = _present(block, skip_nan)
    return Summary(values, capacity=_CAPACITY, skip_nan=skip_nan), dtype


def _add_summaries(parts: list[tuple[Summary, np.dtype[Any]]]) -> tuple[Any, np.dtype[Any]]:
    return sum(summary for summary, _ in parts), parts[0][1]


def _scan(block: Any, plans: list[SecondPass], skip_nan: bool) -> list[SecondPass]:
    values, _ = _present(block, skip_nan)
    return [plan.scan(values, skip_nan=skip_nan) for plan in plans]


def _add_scans(parts: list[list[SecondPass]]) -> list[Any]:
    return [sum(scans) for scans in zip(*parts, strict=True)]


def _in_two_passes(data: Any, p: Doubles, method: MethodName, skip_nan: bool) -> Array:
    summary, dtype = _total(_each_block(data, partial(_summarise, skip_nan=skip_nan)), _add_summaries)
    if not summary.count:
        blanks: Array = _native.quantile(np.empty(0, dtype), p, method, skip_nan=skip_nan)
        return blanks
    plans = [SecondPass(summary, level, method) for level in p]
    scans = _total(_each_block(data, partial(_scan, plans=plans, skip_nan=skip_nan)), _add_scans)
    if dtype.kind in "mM":
        return np.array([scan._nearest_integer() for scan in scans], dtype)
    picks, _ = _native.method_traits(method, False)
    own = dtype if element_dtype(dtype) == summary.dtype else summary.dtype
    return np.array([scan.quantile() for scan in scans], own if picks else np.float64)
