"""An endless stream in fixed memory, with bounds that always hold."""

import math
import operator
import threading
from typing import Any, Literal, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from ._inputs import Number, check_values, exactly, flat, kind_of, nearest, number, unwrapped, without_nans
from ._library import (
    KINDS,
    Array,
    Error,
    Kind,
    answer,
    check,
    constant,
    constant_name,
    ffi,
    lib,
    pointer,
    records,
    storage,
)
from ._methods import MethodName, doubles, shaped
from ._results import Interval, Quartiles, read_columns, read_quartiles
from ._sample import Sample

Bytes = bytes | bytearray | memoryview
Focus = Literal["even", "tails"]

DEFAULT_CAPACITY = 512
# A call into the library costs far more than a push, so this many pushes wait to go in together.
_BATCH = 1024
# Below this count, a batch cannot overflow it.
_SAFE_COUNT = 2**59


class Estimate(NamedTuple):
    """lower <= the true left quantile <= upper, and `value` is a true quantile at some p within `rank_error`."""

    value: Any
    lower: Any
    upper: Any
    rank_error: Any


class Mean(NamedTuple):
    """lower <= the true mean <= upper, and `value` is the best estimate of it."""

    value: float
    lower: float
    upper: float


class Knots(NamedTuple):
    """Ascending values, with bounds on how many observations are strictly below each, and at or below it."""

    value: Array
    least_below: Array
    most_below: Array
    least_through: Array
    most_through: Array


def _bytes_of(payload: Bytes) -> Any:
    if isinstance(payload, str):
        raise TypeError("a payload is bytes; decode text with bytes.fromhex or base64.b64decode")
    return ffi.from_buffer("uint8_t[]", payload)


def inspect(payload: Bytes) -> tuple[Kind, Any]:
    """A sound payload's element type, and its `midq_payload_info`."""
    start = _bytes_of(payload)
    info = answer(lib.midq_summary_inspect, start, len(start))
    name = constant_name("type", info.element_type)
    return next(kind for kind in KINDS.values() if kind.name == name), info


class Summary:
    """Summarises any number of values in fixed memory. It is exact while at most `capacity` of them are distinct.

    After that, each answer has bounds that always hold. The focus "even" serves the middle and both tails, and "tails"
    goes deeper into those. The dtype is that of `data` unless given, and float64 without either.

    Threads may share a summary: its calls take turns.
    """

    def __init__(
        self,
        data: ArrayLike | None = None,
        *,
        dtype: DTypeLike | None = None,
        capacity: int = DEFAULT_CAPACITY,
        focus: Focus = "even",
        skip_nan: bool = False,
    ) -> None:
        values = np.empty(0) if data is None else flat(data, skip_nan)
        kind = kind_of(values.dtype if dtype is None else dtype)
        self._start(kind, _storage_bytes(kind, capacity), focus)
        if len(values):
            self.extend(values, skip_nan=skip_nan)

    def _start(self, kind: Kind, size: int, focus: Focus = "even") -> Self:
        self._kind, self._size, self._storage, self._lock = kind, size, storage(size), threading.Lock()
        self._handle = answer(kind.summary_init, self._storage, size, constant("focus", focus))
        self._waiting: list[Number] = []
        self._room = 0
        # The Python type whose values, if in range, are all values of the dtype.
        self._plain: Any = float if kind.name == "f64" else () if kind.is_float else int
        self._capacity: int = self._ask("info").capacity
        self._most_knots = 2 * self._capacity
        return self

    @classmethod
    def from_bytes(cls, payload: Bytes, capacity: int = DEFAULT_CAPACITY) -> Self:
        """The summary that `to_bytes` or a device encoded, with this capacity or as much more as it needs."""
        kind, info = inspect(payload)
        summary = cls.__new__(cls)._start(kind, max(info.storage_bytes, _storage_bytes(kind, capacity)))
        start = ffi.from_buffer("uint8_t[]", payload)
        check(kind.summary_decode(summary._handle, start, len(start)))
        return summary

    def to_bytes(self, budget: int | None = None) -> bytes:
        """The summary in a format that every later release reads. Within a `budget`, its bounds may be wider."""
        room = self._kind.size("SUMMARY_ENCODED_BYTES", self._size)
        out = ffi.new("uint8_t[]", room if budget is None else max(0, min(room, budget)))
        return bytes(ffi.buffer(out, self._ask("encode", out, len(out))))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).from_bytes, (self.to_bytes(), self._capacity)

    def copy(self) -> Self:
        """An independent summary of the same values."""
        twin = type(self).__new__(type(self))._start(self._kind, self._size)
        with self._lock:
            self._flush()
            ffi.memmove(twin._storage, self._storage, self._size)
        return twin

    __copy__ = copy

    def __repr__(self) -> str:
        info = self._ask("info")
        return f"<midq.Summary of {info.count} {self.dtype} values, {'exact' if info.is_exact else 'approximate'}>"

    def _flush(self) -> None:
        """Adds the pushes that are waiting. The caller holds the lock."""
        self._room = 0
        if self._waiting:
            values, self._waiting = np.array(self._waiting, self.dtype), []
            check(self._kind.summary_extend(self._handle, pointer(values), len(values)))

    def _ask(self, query: str, *arguments: object) -> Any:
        with self._lock:
            self._flush()
            return answer(getattr(self._kind, f"summary_{query}"), self._handle, *arguments)

    def _change(self, edit: str, *arguments: object) -> None:
        with self._lock:
            self._flush()
            check_values(getattr(self._kind, f"summary_{edit}")(self._handle, *arguments))

    def _check_same_type(self, other: "Summary") -> None:
        if not isinstance(other, Summary) or other.dtype != self.dtype:
            raise TypeError(f"expected a summary of {self.dtype}, not {other!r}")

    def _element(self, value: float) -> int | float:
        if (held := nearest(self._kind, value)) != value:
            raise ValueError(f"{value} is not exactly a value of {self.dtype}")
        return held

    def push(self, value: Number, count: int = 1) -> None:
        """Adds one value, `count` times over."""
        kind = self._kind
        with self._lock:
            if self._room and count == 1 and isinstance(value, self._plain) and kind.least <= value <= kind.greatest:
                self._waiting.append(value)
                self._room -= 1
                return
            value = unwrapped(value)
            # The library counts a NaN as refused, and so it must see it.
            held = value if kind.is_float and math.isnan(value) else self._element(number(value))
            self._flush()
            check_values(kind.summary_push_count(self._handle, held, count))
            if self._plain and answer(kind.summary_info, self._handle).count < _SAFE_COUNT:
                self._room = _BATCH

    def extend(self, data: ArrayLike, *, skip_nan: bool = False) -> None:
        """Adds all the values, or on an error none. The summary's dtype must hold each exactly."""
        values = flat(data, skip_nan)
        values = exactly(without_nans(values) if skip_nan and not self._kind.is_float else values, self.dtype)
        if skip_nan:
            self._ask("extend_skipping_nans", pointer(values), len(values))
        else:
            self._change("extend", pointer(values), len(values))

    def merge(self, other: "Summary") -> None:
        """Adds all that another summary of the same dtype has counted. `a + b` makes a new summary instead.

        This one keeps its focus, except that an empty summary takes on "tails".
        """
        self._check_same_type(other)
        # With a copy, no thread ever holds two locks, and a summary can be merged into itself.
        snapshot = other.copy()
        self._change("merge", snapshot._handle)

    def merge_payload(self, payload: Bytes) -> None:
        """Adds all that an encoded summary of the same dtype has counted."""
        start = _bytes_of(payload)
        self._change("merge_payload", start, len(start))

    def __add__(self, other: "Summary") -> Self:
        if not isinstance(other, Summary):
            return NotImplemented
        total = self.copy()
        total.merge(other)
        return total

    def reset(self) -> None:
        """Forgets every value."""
        self._change("reset")

    @property
    def dtype(self) -> np.dtype[Any]:
        """The element type."""
        return self._kind.dtype

    @property
    def capacity(self) -> int:
        """How many distinct values it is sure to hold exactly; half as many from a count of 2**31."""
        return self._capacity

    @property
    def focus(self) -> str:
        """Where it spends its knots: "even" or "tails"."""
        return constant_name("focus", self._ask("info").focus)

    @property
    def count(self) -> int:
        """How many values have been added."""
        return int(self._ask("info").count)

    @property
    def refused(self) -> int:
        """How many NaNs a summary of floats has refused or skipped."""
        return int(self._ask("info").refused)

    @property
    def is_exact(self) -> bool:
        """Whether every answer is exact."""
        return bool(self._ask("info").is_exact)

    def range(self) -> Interval:
        """The exact minimum and maximum."""
        least = ffi.new(self._kind.pointer_type)
        greatest = self._ask("range", least)
        return Interval(least[0], greatest)

    def quantile(self, p: ArrayLike) -> Estimate:
        """The left quantile, with bounds. For an array of probabilities, each field is an array."""
        if isinstance(p, float):
            found = self._ask("quantile", p)
            return Estimate(found.value, found.lower, found.upper, found.rank_error)
        levels = doubles(p)
        table, start = records(f"midq_{self._kind.name}_estimate", levels.size)
        with self._lock:
            self._flush()
            if levels.size:
                check(self._kind.summary_quantiles(self._handle, pointer(levels), levels.size, start))
        return Estimate(*(shaped(column, levels.shape) for column in read_columns(Estimate, table)))

    def mean(self) -> Mean:
        """The mean, with bounds."""
        found = self._ask("mean")
        return Mean(found.value, found.lower, found.upper)

    def exact_quantile(self, p: ArrayLike, method: MethodName = "linear") -> Any:
        """The quantile by any method, or an error once the summary is approximate."""
        snapshot = self.copy()
        if not snapshot.is_exact:
            raise Error(lib.MIDQ_ERROR_APPROXIMATE)
        knots = snapshot.knots()
        return Sample(knots.value, counts=knots.least_through - knots.least_below).quantile(p, method)

    def cdfs(self, values: ArrayLike) -> Interval:
        """`cdf` at each of an array of values that the dtype holds exactly. Each field is an array."""
        points = exactly(flat(values, False), self.dtype)
        table, start = records("midq_share", len(points))
        with self._lock:
            self._flush()
            check_values(self._kind.summary_cdfs(self._handle, pointer(points), len(points), start))
        shares: list[Any] = [np.reshape(table[side] / table["count"], np.shape(values)) for side in ("least", "most")]
        return Interval(*shares)

    def cdf(self, value: Number) -> Interval:
        """Bounds on the share of the values at or below `value`."""
        held = nearest(self._kind, point := number(value))
        return self._share("cdf" if held <= point else "share_below", held)

    def share_below(self, threshold: Number) -> Interval:
        """Bounds on the share of the values strictly below `threshold`."""
        held = nearest(self._kind, point := number(threshold))
        return self._share("cdf" if held < point else "share_below", held)

    def share_above(self, threshold: Number) -> Interval:
        """Bounds on the share of the values strictly above `threshold`."""
        held = nearest(self._kind, point := number(threshold))
        return self._share("share_above", held) if held <= point else self._share("share_below", held, is_rest=True)

    def loss(self, a: Number, b: Number) -> Interval:
        """Bounds on the share strictly between two values of the dtype, in either order."""
        return self._share("loss", self._element(number(a)), self._element(number(b)))

    def _share(self, query: str, *points: float, is_rest: bool = False) -> Interval:
        share = self._ask(query, *points)
        least, most = (share.count - share.most, share.count - share.least) if is_rest else (share.least, share.most)
        return Interval(least / share.count, most / share.count)

    def quartiles(self) -> Quartiles:
        """The quartile summary. Its `is_exact` tells whether it is an estimate."""
        return read_quartiles(self._ask("quartiles"))

    def approximation(self) -> Sample:
        """The sample that it stands for, which any analysis takes. Their results do not include `cdf_error`."""
        snapshot = self.copy()
        knots, (distribution, _table, _) = snapshot.knots(), snapshot._tabulate()
        shares = [answer(self._kind.distribution_cdf, distribution, value) for value in knots.value.tolist()]
        # Past a count of 2**53, a share is too coarse to give back its rank.
        ranks = np.rint(np.multiply(shares, snapshot.count)).astype(np.uint64)
        ranks = ranks.clip(knots.least_through, knots.most_through)
        return Sample(knots.value, counts=np.diff(ranks, prepend=np.uint64(0)))

    @property
    def cdf_error(self) -> float:
        """The most by which the cdf of `approximation` differs from the true one: 0 while the summary is exact."""
        return self._tabulate()[2]

    def _tabulate(self) -> tuple[Any, Any, float]:
        """The library's distribution, the storage that it points to, and its error."""
        size = self._kind.size("COUNTS_BYTES", self._most_knots)
        distribution, table = ffi.new(f"midq_{self._kind.name}_distribution *"), storage(size)
        with self._lock:
            self._flush()
            error = answer(self._kind.distribution_from_summary, self._handle, table, size, distribution)
        return distribution, table, error

    def knots(self) -> Knots:
        """All that the summary knows, from the minimum to the maximum."""
        table, start = records(f"midq_{self._kind.name}_knot", self._most_knots)
        return read_columns(Knots, table[: self._ask("knots", start, len(table))])


def _storage_bytes(kind: Kind, capacity: int) -> int:
    least, most = lib.MIDQ_SUMMARY_MIN_CAPACITY, lib.MIDQ_SUMMARY_MAX_CAPACITY
    if not least <= operator.index(capacity) <= most:
        raise Error(lib.MIDQ_ERROR_INVALID_PARAMETER, f"the capacity is from {least} to {most}")
    return kind.size("SUMMARY_BYTES", operator.index(capacity))
