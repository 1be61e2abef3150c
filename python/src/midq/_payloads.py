"""Decoding a fleet's payloads in one call."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from ._inputs import kind_of
from ._library import Array, Error, Kind, check, ffi, lib, pointer, records
from ._methods import doubles
from ._results import read_columns
from ._summary import DEFAULT_CAPACITY, Bytes, Estimate, Focus, Summary, inspect

ErrorHandler = Callable[[int, Error], object]


class PayloadQuantiles(NamedTuple):
    """A row for each payload that was read: its position in the input, its count, and the fields of an `Estimate`."""

    position: Array
    observations: Array
    value: Array
    lower: Array
    upper: Array
    rank_error: Array


class _Batch:
    """Payloads as C takes them, with a summary to decode each into and a place for each status."""

    def __init__(self, payloads: Iterable[Bytes], dtype: DTypeLike | None) -> None:
        payloads = list(payloads)
        self.kind = _first_kind(payloads) if dtype is None else kind_of(dtype)
        joined = ffi.from_buffer("uint8_t[]", b"".join(payloads))
        lengths, start = records("size_t", len(payloads))
        lengths[:] = np.fromiter(map(len, payloads), lengths.dtype, len(payloads))
        self.arguments = joined, len(joined), start, len(payloads)
        self.scratch = Summary(dtype=self.kind.dtype, capacity=lib.MIDQ_SUMMARY_MAX_CAPACITY)
        self.statuses, self.status_start = records("midq_status", len(payloads))

    def report(self, on_error: ErrorHandler | None) -> None:
        for position in np.flatnonzero(self.statuses).tolist():
            error = Error(int(self.statuses[position]), f"payload {position}")
            if on_error is None:
                raise error
            on_error(position, error)


def _first_kind(payloads: list[Bytes]) -> Kind:
    """The element type of the first payload that is not damaged."""
    for payload in payloads:
        try:
            return inspect(payload)[0]
        except Error:
            continue  # The library reports it with the others.
    return kind_of(np.float64)


def merge_payloads(
    payloads: Iterable[Bytes],
    *,
    dtype: DTypeLike | None = None,
    capacity: int = DEFAULT_CAPACITY,
    focus: Focus = "even",
    on_error: ErrorHandler | None = None,
) -> Summary:
    """One summary of all that the payloads counted. The dtype is the first sound one's, unless given.

    As in `Summary.merge`, the focus becomes "tails" if the first payload with any values has it.

    A payload that is damaged or of another dtype is an error. With `on_error`, it is left out instead, and that
    function gets its position and the error.
    """
    batch = _Batch(payloads, dtype)
    total = Summary(dtype=batch.kind.dtype, capacity=capacity, focus=focus)
    check(batch.kind.payloads_merge(total._handle, *batch.arguments, batch.scratch._handle, batch.status_start))
    batch.report(on_error)
    return total


def payload_quantiles(
    payloads: Iterable[Bytes], p: ArrayLike, *, dtype: DTypeLike | None = None, on_error: ErrorHandler | None = None
) -> PayloadQuantiles:
    """Each payload's left quantiles, with bounds. The options are as for `merge_payloads`; an empty one is an error."""
    batch, levels = _Batch(payloads, dtype), doubles(p)
    counts = np.empty(len(batch.statuses), np.uint64)
    table, start = records(f"midq_{batch.kind.name}_estimate", len(counts) * levels.size)
    outputs: tuple[Any, ...] = batch.scratch._handle, batch.status_start, pointer(counts), start
    check(batch.kind.payloads_quantiles(*batch.arguments, pointer(levels), levels.size, *outputs))
    batch.report(on_error)
    sound = np.flatnonzero(batch.statuses == lib.MIDQ_OK)
    estimates = read_columns(Estimate, table.reshape(len(counts), *levels.shape)[sound])
    return PayloadQuantiles(sound, counts[sound], *estimates)
