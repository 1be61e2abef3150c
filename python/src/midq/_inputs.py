"""From what users pass to plain arrays and numbers, without changing any value. The extension module calls these."""

import array as standard_array
import math
import mmap
import sys
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from ._frames import is_from, read_frame
from ._native import Summary, converted, refuse_missing
from ._types import Array, Doubles, Mask

# Doubles hold every integer up to this size.
_EXACT_INTEGERS = 2**53
_PLAIN_NUMBERS = frozenset(
    [bool, int, float, *(np.dtype(code).type for code in "?" + np.typecodes["AllInteger"] + "efd")]
)
_HELD_AS = {"b1": "u2", "u1": "u2", "i1": "i2", "f2": "f4"} | {
    code: code for code in ("i2", "u2", "i4", "u4", "i8", "u8", "f4", "f8")
}


def element_dtype(dtype: DTypeLike) -> np.dtype[Any]:
    """The narrowest element type that holds all the values of `dtype`."""
    dtype = np.dtype(dtype)
    if held := _HELD_AS.get(f"{dtype.kind}{dtype.itemsize}"):
        return np.dtype(held)
    advice = "; pass times as int64 counts of their unit" if dtype.kind in "mM" else ""
    raise TypeError(f"midq takes booleans, integers and floats of up to 64 bits, not {dtype}{advice}")


def elements(array: Array) -> Array:
    """The same values in an element type, aligned and in native byte order. It copies only to make them so."""
    dtype = element_dtype(array.dtype)
    return array if array.dtype == dtype and array.flags.aligned else array.astype(dtype)


def has_large_values(array: Array) -> bool:
    """Whether floats could round some of these integers."""
    return bool((np.abs(array.astype(float)) >= _EXACT_INTEGERS).any())


def read(data: Any, skip_nan: bool, may_round: bool = False) -> tuple[Array, Mask | None]:
    """The data in any dtype, and which values are masked, null or NaT, if any. They are an error without `skip_nan`.

    With `may_round`, a table's large integers may become floats beside its other columns.
    """
    array, missing = (data, None) if type(data) is np.ndarray else _with_mask(data, may_round)
    if array.dtype.kind in "mM":
        missing = np.isnat(array) if missing is None else missing | np.isnat(array)
    if missing is None or not missing.any():
        return array, None
    if not skip_nan:
        refuse_missing()
    return array, missing


def _with_mask(data: Any, may_round: bool) -> tuple[Array, Mask | None]:
    if isinstance(data, (list, tuple)):
        return _of_sequence(data)
    if isinstance(data, Summary):
        raise TypeError("a Summary is not an array: call its own methods, or analyse its approximation()")
    if _is_raw(data):
        raise TypeError("bytes are not readings: Summary.from_bytes opens a payload, and numpy.frombuffer reads values")
    if found := read_frame(data, may_round):
        return found
    # Unlike `asarray`, this keeps a mask that `__array__` gives. Dask's own `__array__` drops it.
    array = np.asanyarray(data.compute() if hasattr(type(data), "to_delayed") else data)
    return np.asarray(array), np.ma.getmaskarray(array) if np.ma.isMaskedArray(array) else None


def _is_raw(data: object) -> bool:
    if isinstance(data, memoryview):
        return data.itemsize == 1 and not isinstance(data.obj, np.ndarray | standard_array.array)
    return isinstance(data, bytes | bytearray | mmap.mmap) or is_from("pyarrow", data, "Buffer")


def _of_sequence(data: list[Any] | tuple[Any, ...]) -> tuple[Array, Mask | None]:
    masks: list[Mask | None] = []
    if not _PLAIN_NUMBERS.issuperset(map(type, data)):
        parts, masks = map(list, zip(*(_with_mask(part, False) for part in data), strict=True))
        # NumPy's masked constant is a float, whatever it stands among.
        data = [np.False_ if given is np.ma.masked else part for given, part in zip(data, parts, strict=True)]
    array = np.asarray(data)
    # NumPy rounds a list's large integers if it also has floats, or suits neither int64 nor uint64.
    if array.dtype == np.float64 and (is_large := np.abs(array) >= _EXACT_INTEGERS).any():
        exact = np.asarray(
            [part.tolist() if isinstance(part, np.ndarray | np.generic) else part for part in data], object
        )
        if (exact[is_large] != array[is_large].astype(object)).any():
            raise TypeError("NumPy would round this list's integers; pass an array of the dtype that you mean")
    if all(mask is None for mask in masks):
        return array, None
    return array, np.array([np.zeros(array.shape[1:], bool) if mask is None else mask for mask in masks])


def values(data: Any, skip_nan: bool) -> Array:
    """All the values that are not missing, side by side in an element type. Any NaNs are still among them."""
    array, missing = read(data, skip_nan)
    return np.asarray(elements(array if missing is None else array[~missing]), order="C")


def rows(data: Any, axis: int, skip_nan: bool, is_exact: bool) -> tuple[Array, np.dtype[Any]]:
    """The data with `axis` last and NaN for what is missing, and its own dtype."""
    given, missing = read(data, skip_nan, not is_exact)
    array = elements(given)
    if missing is not None:
        array = np.where(missing, np.nan, converted(np.where(missing, 0, array), float) if is_exact else array)
    return np.ascontiguousarray(array.swapaxes(axis, -1)), given.dtype.newbyteorder("=")


def number(value: Any) -> Any:
    """A Python number, which is NaN for a masked one."""
    if not isinstance(value, np.generic | np.ndarray):
        return value
    if value.dtype.kind in "mM":
        element_dtype(value.dtype)
    return math.nan if np.ma.is_masked(value) else value.item()


def _plain_reals(given: Any) -> Array:
    array = np.asanyarray(given)
    if array.dtype.kind not in "biufO" or np.ma.isMaskedArray(array):
        raise TypeError(f"expected plain real numbers, not {type(given).__name__} of {array.dtype}")
    return np.asarray(array)


def doubles(given: Any) -> Doubles:
    """Real arguments, aligned and contiguous, in the shape given."""
    array = _plain_reals(given)
    return array.astype(np.float64, order="C", copy=not array.flags.aligned)


def probabilities(p: Any) -> Doubles:
    """As `doubles`, but a narrower float means the number that was written: its 0.1 is a tenth, not 0.10000000149."""
    if isinstance(p, list | tuple) and not set(map(type, p)) <= {float, int}:
        return np.array([probabilities(each) for each in p])
    array = _plain_reals(p)
    if array.dtype.kind != "f" or array.itemsize >= 8:
        return doubles(array)
    return np.array([_as_written(each) for each in array.flat], np.float64).reshape(array.shape)


def _as_written(level: np.floating[Any]) -> float:
    """The shortest decimal that rounds to it, or a fraction such as 1/3 that does so in fewer digits."""
    if not 0 < level < 1:
        return float(level)
    decimal = Fraction(np.format_float_scientific(level))
    fraction = Fraction(float(level)).limit_denominator(math.isqrt(decimal.denominator))
    return float(fraction if type(level)(float(fraction)) == level else decimal)


def payload(given: Any) -> bytes | None:
    """A payload's bytes, or None for the null of a database or a data frame."""
    if isinstance(given, str):
        raise TypeError("a payload is bytes; decode text with bytes.fromhex or base64.b64decode")
    given = given.as_py() if hasattr(given, "as_py") else given
    nulls = None, getattr(sys.modules.get("pandas"), "NA", None)
    is_null = any(given is null for null in nulls) or (isinstance(given, float) and math.isnan(given))
    return None if is_null else bytes(memoryview(given))


def compiled_address(function: Any) -> int | None:
    """Where a `double f(void *, double)` of ctypes lies. Its user has imported that module, which is slow."""
    ctypes = sys.modules.get("ctypes")
    if ctypes is None or not isinstance(function, ctypes.CFUNCTYPE(ctypes.c_double, ctypes.c_void_p, ctypes.c_double)):
        return None
    address: int | None = ctypes.cast(function, ctypes.c_void_p).value
    if address is None:
        raise ValueError("the compiled function is a null pointer")
    return address
