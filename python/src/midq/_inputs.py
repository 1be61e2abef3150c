"""From what users pass to arrays of an element type, without changing any value."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from ._library import KINDS, Array, Error, Kind, ffi, lib

Mask = NDArray[np.bool_]
Number = int | float | np.integer[Any] | np.floating[Any]

# Doubles hold every integer up to this size.
EXACT_INTEGERS = 2**53
_WIDER = {"b1": np.uint16, "u1": np.uint16, "i1": np.int16, "f2": np.float32}


def missing_value() -> Error:
    return Error(lib.MIDQ_ERROR_NAN, "NaN, NaT, null and masked values are left out only with skip_nan=True")


def check_values(status: int) -> None:
    """As `check`, for a call that the user can make again with `skip_nan`."""
    if status:
        raise missing_value() if status == lib.MIDQ_ERROR_NAN else Error(status)


def kind_of(dtype: DTypeLike) -> Kind:
    """The narrowest element type that holds all the values of `dtype`."""
    dtype = np.dtype(dtype)
    if kind := KINDS.get(dtype) or KINDS.get(np.dtype(_WIDER.get(dtype.str[1:], dtype.newbyteorder("=")))):
        return kind
    advice = "; pass times as int64 counts of their unit" if dtype.kind in "mM" else ""
    advice = "; Summary.from_bytes opens a payload" if dtype.kind == "S" else advice
    raise TypeError(f"midq takes booleans, integers and floats of up to 64 bits, not {dtype}{advice}")


def as_array(data: ArrayLike, skip_nan: bool) -> tuple[Array, Mask | None]:
    """The data in any dtype, and which values are masked or NaT, if any are. They are an error without `skip_nan`."""
    array, missing = np.asarray(data), None
    if type(data) is not np.ndarray:
        if hasattr(type(data), "approximation"):
            raise TypeError("a Summary is not an array: call its own methods, or analyse its approximation()")
        is_nested = isinstance(data, list | tuple) and array.ndim > 1 and any(map(np.ma.isMaskedArray, data))
        if is_nested or isinstance(data, np.ndarray):
            missing = np.ma.getmaskarray(np.ma.asarray(data))
        if isinstance(data, list | tuple):
            _check_unrounded(data, array)
    if array.dtype.kind in "mM":
        missing = np.isnat(array) if missing is None else missing | np.isnat(array)
    if missing is None or not missing.any():
        return array, None
    if not skip_nan:
        raise missing_value()
    return array, missing


def _check_unrounded(data: ArrayLike, array: Array) -> None:
    """NumPy rounds a list's large integers if it also has floats, or suits neither int64 nor uint64."""
    if array.dtype != np.float64 or not (is_large := np.abs(array) >= EXACT_INTEGERS).any():
        return
    if (np.asarray(data, object)[is_large] != array[is_large].astype(object)).any():
        raise TypeError("NumPy would round this list's integers; pass an array of the dtype that you mean")


def without_nulls(data: Any) -> Any:
    """A pandas, Polars or Arrow column without its nulls, which NumPy would make NaNs by rounding all to floats."""
    for sign, method in ("hasnans", "dropna"), ("has_nulls", "drop_nulls"), ("is_valid", "drop_null"):
        if hasattr(type(data), sign) and hasattr(data, method):
            return getattr(data, method)()
    return data


def elements(array: Array) -> Array:
    """The same values in an element type, aligned and in native byte order. It copies only to make them so."""
    dtype = kind_of(array.dtype).dtype
    return array if array.dtype == dtype and array.flags.aligned else array.astype(dtype)


def flat(data: ArrayLike, skip_nan: bool = False) -> Array:
    """All the values, in one contiguous row of an element type. Any NaNs are still among them."""
    array, missing = as_array(without_nulls(data) if skip_nan else data, skip_nan)
    return elements(array if missing is None else array[~missing]).ravel()


def without_nans(array: Array) -> Array:
    return array[~np.isnan(array)] if array.dtype.kind == "f" else array


def exactly(array: Array, dtype: np.dtype[Any]) -> Array:
    """The same values in another element type, or an error if that would change any."""
    if array.dtype == dtype or (np.can_cast(array.dtype, dtype) and array.itemsize < 8):
        return array.astype(dtype, copy=False)
    with np.errstate(all="ignore"):
        converted = array.astype(dtype)
        is_same = (converted == array) & (converted.astype(array.dtype) == array)
    for integers, floats in (array, converted), (converted, array):
        if integers.dtype.kind != "f" and floats.dtype.kind == "f":
            # The greatest integers round up to a power of two, which some processors convert back to them.
            is_same &= floats < float(np.iinfo(integers.dtype).max + 1)
    if dtype.kind == "f":
        is_same |= np.isnan(array)
    if not is_same.all():
        changed = array[~is_same].flat[0]
        if np.isnan(changed):
            raise missing_value()
        raise ValueError(f"{changed} is not exactly a value of {dtype}; convert the data with astype, if it may change")
    return converted


def as_singles(array: Array) -> Array:
    """Doubles rounded to float32, unless that would overflow. Any other array is left as it is."""
    if array.dtype != np.float64:
        return array
    with np.errstate(over="ignore"):
        singles = array.astype(np.float32)
    return singles if np.array_equal(np.isinf(singles), np.isinf(array)) else array


def unwrapped(value: Number) -> int | float:
    """A Python number, which is NaN for a masked one."""
    if isinstance(value, np.ndarray) and np.ma.is_masked(value):
        return math.nan
    return value.item() if isinstance(value, (np.generic, np.ndarray)) else value


def number(value: Number) -> int | float:
    """A Python number other than NaN, which compares exactly with any other."""
    value = unwrapped(value)
    if math.isnan(value):
        raise Error(lib.MIDQ_ERROR_NAN)
    return value


def nearest(kind: Kind, point: float) -> int | float:
    """A value of the element type with no other between it and `point`."""
    if kind.is_float:
        return float(ffi.cast(kind.pointer_type.item, float(point)))
    return math.floor(min(max(point, kind.least), kind.greatest))
