"""From a summary's bounds to the exact quantile."""

import copy
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._native import Summary
from ._types import Array, MethodName, Number


class SecondPass:
    """Finds one exact quantile of the data behind `summary`, by reading that data once more.

    It counts what lies below the summary's bounds or ties with them, and gathers only the values strictly between.
    It never changes: `scan`, `+` and `sum` return new ones, so the same plan can go to every partition.
    """

    # A pickle holds these attributes by name.
    def __init__(self, summary: Summary, p: Number, method: MethodName = "linear") -> None:
        snapshot = summary.copy()
        self._method, self._dtype = method, snapshot.dtype
        self._counts, self._level = _native.plan_pass(snapshot, p, method)
        self._between: tuple[Array, ...] = ()

    def _with(self, counts: dict[str, Any], between: tuple[Array, ...]) -> Self:
        later = copy.copy(self)
        pieces: list[Array] = []
        for piece in sorted(self._between + between, key=len, reverse=True):
            pieces.append(piece)
            # Joining pieces of like size keeps them few, without copying any value often.
            while len(pieces) > 1 and len(pieces[-2]) <= 2 * len(pieces[-1]):
                pieces[-2:] = [np.concatenate(pieces[-2:])]
        later._counts, later._between = counts, tuple(pieces)
        return later

    @property
    def room(self) -> int:
        """The most values that all partitions together gather. Ties with the bounds take no room."""
        return int(self._counts["room"])

    def scan(self, data: ArrayLike, *, skip_nan: bool = False) -> Self:
        """This pass, after it has also read one partition."""
        counts, between = _native.scan_pass(self._counts, self._dtype, data, skip_nan)
        return self._with(counts, (between,) if len(between) else ())

    def __add__(self, other: "SecondPass") -> Self:
        """One pass that has read the partitions of both."""
        if not isinstance(other, SecondPass) or other._dtype != self._dtype:
            return NotImplemented
        return self._with(_native.merge_passes(self._counts, other._counts, self._dtype), other._between)

    def __radd__(self, other: Literal[0]) -> Self:
        return self if other == 0 else NotImplemented

    def _gathered(self) -> Array:
        return np.concatenate([np.empty(0, self._dtype), *self._between])

    def quantile(self) -> float:
        """The exact quantile. It is an error unless the pass has read as many values as the summary did."""
        return _native.finish_pass(self._counts, self._gathered(), self._level, self._method)

    def _nearest_integer(self) -> int:
        """The quantile of int64 values, rounded. It is measured from near itself, since a double holds only 53 bits."""
        # An even origin leaves a half rounding to the same side.
        origin, limits = int(self.quantile()) & ~1, np.iinfo(np.int64)
        marks = [min(max(mark - origin, limits.min), limits.max) for mark in self._counts["marks"]]
        offsets = self._gathered() - origin
        return origin + round(_native.finish_pass(self._counts | {"marks": marks}, offsets, self._level, self._method))
