"""Calling the C API. cffi checks each argument against the header, and releases the GIL during each call."""

import math
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _header, _native

Array = NDArray[Any]
Doubles = NDArray[np.float64]

ffi = _header.ffi
lib = ffi.dlopen(_native.__file__)


class Error(ValueError):
    """The library refused a call. `status` is the number of the C API's `MIDQ_ERROR_` constant."""

    def __init__(self, status: int, detail: str = "") -> None:
        super().__init__(status, detail)
        self.status = status

    def __str__(self) -> str:
        message = _text(lib.midq_status_message(self.status))
        return f"{message}: {self.args[1]}" if self.args[1] else message


def _text(string: Any) -> str:
    return str(ffi.string(string), "ascii")


def version() -> str:
    return f"{lib.MIDQ_VERSION_MAJOR}.{lib.MIDQ_VERSION_MINOR}.{lib.MIDQ_VERSION_PATCH}"


def kernel_name() -> str:
    """The kernel that this processor runs: "avx512", "avx2", "neon" or "scalar"."""
    return _text(lib.midq_kernel_name())


def check(status: int) -> None:
    if status:
        raise Error(status)


@cache
def _output_type(function: Any) -> Any:
    return ffi.typeof(function).args[-1]


def answer(function: Any, *arguments: object) -> Any:
    """Calls a function whose last parameter is its one output, and returns that."""
    out = ffi.new(_output_type(function))
    check(function(*arguments, out))
    return out[0]


def constant(group: str, name: str) -> int:
    """The constant that a user names, such as `MIDQ_FOCUS_TAILS` for the focus "tails"."""
    prefix = f"MIDQ_{group.upper()}_"
    try:
        return int(getattr(lib, prefix + name.upper()))
    except AttributeError:
        names = ", ".join(known.removeprefix(prefix).lower() for known in dir(lib) if known.startswith(prefix))
        raise Error(lib.MIDQ_ERROR_UNKNOWN_CODE, f"the {group} is {name!r}, not one of {names}") from None


@cache
def constant_name(group: str, code: int) -> str:
    """The inverse of `constant`."""
    prefix = f"MIDQ_{group.upper()}_"
    name: str = next(name for name in dir(lib) if name.startswith(prefix) and getattr(lib, name) == code)
    return name.removeprefix(prefix).lower()


class Kind:
    """One element type's part of the API: `kind.sort` is `midq_f32_sort` if the type is float32."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.dtype = np.dtype(f"{name[0]}{int(name[1:]) // 8}")
        self.is_float = self.dtype.kind == "f"
        self.least = -math.inf if self.is_float else np.iinfo(self.dtype).min
        self.greatest = math.inf if self.is_float else np.iinfo(self.dtype).max
        self.pointer_type = ffi.typeof(self.sort).args[0]
        self.array_type = ffi.typeof(f"{self.pointer_type.item.cname}[]")

    def __getattr__(self, function: str) -> Any:
        found = vars(self)[function] = getattr(lib, f"midq_{self.name}_{function}")
        return found

    def size(self, macro: str, *arguments: int) -> int:
        """What a macro such as `MIDQ_F32_WINDOW_BYTES` gives."""
        return int(getattr(_header, f"MIDQ_{self.name.upper()}_{macro}")(*arguments))


KINDS = {kind.dtype: kind for kind in map(Kind, ("f32", "f64", "i16", "u16", "i32", "u32", "i64", "u64"))}


def pointer(array: Array) -> Any:
    """The start of a contiguous array of an element type, which it keeps alive."""
    return ffi.from_buffer(KINDS[array.dtype].array_type, array)


def storage(size: int) -> Any:
    """At least `size` aligned bytes, not cleared, for an object to live in."""
    return pointer(np.empty(-(-size // 8), np.uint64))


def _dtype_of(ctype: Any) -> np.dtype[Any]:
    if ctype.kind == "struct":
        names, fields = zip(*ctype.fields, strict=True)
        formats, offsets = [_dtype_of(field.type) for field in fields], [field.offset for field in fields]
        return np.dtype({"names": names, "formats": formats, "offsets": offsets, "itemsize": ffi.sizeof(ctype)})
    letter = "f" if ctype.cname in ("float", "double") else "i" if int(ffi.cast(ctype, -1)) < 0 else "u"
    return np.dtype(f"{letter}{ffi.sizeof(ctype)}")


@cache
def _record_dtype(ctype: str) -> np.dtype[Any]:
    return _dtype_of(ffi.typeof(ctype))


def records(ctype: str, count: int) -> tuple[Array, Any]:
    """Room for `count` values of a C type: as a NumPy array, structured if the type is a struct, and as a pointer."""
    array = np.empty(count, _record_dtype(ctype))
    return array, ffi.from_buffer(f"{ctype}[]", array)
