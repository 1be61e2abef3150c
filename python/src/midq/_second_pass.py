"""From a summary's bounds to the exact quantile."""

import copy
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from ._inputs import check_values, exactly, flat, without_nans
from ._library import KINDS, Array, answer, check, ffi, pointer
from ._methods import MethodName, method_named
from ._summary import Summary


class SecondPass:
    """Finds one exact quantile of the data behind `summary`, by reading that data once more.

    It counts what lies below the summary's bounds or ties with them, and gathers only the values strictly between.
    It never changes: `scan` and `+` return new ones, so the same plan can go to every partition.
    """

    def __init__(self, summary: Summary, p: float, method: MethodName = "linear") -> None:
        snapshot, self._method = summary.copy(), method
        rule, self._dtype = method_named(method), summary.dtype
        self._level = rule.level(snapshot.count, float(p))
        plan = ffi.new(self._ctype())
        check(snapshot._kind.second_pass_plan(snapshot._handle, self._level, rule.code, plan))
        self._counts = _fields(plan)
        self._between: tuple[Array, ...] = ()

    def _ctype(self) -> str:
        return f"midq_{KINDS[self._dtype].name}_second_pass *"

    def _struct(self) -> Any:
        return ffi.new(self._ctype(), self._counts)

    def _with(self, struct: Any, between: tuple[Array, ...]) -> Self:
        later = copy.copy(self)
        pieces: list[Array] = []
        for piece in sorted(self._between + between, key=len, reverse=True):
            pieces.append(piece)
            # Joining pieces of like size keeps them few, without copying any value often.
            while len(pieces) > 1 and len(pieces[-2]) <= 2 * len(pieces[-1]):
                pieces[-2:] = [np.concatenate(pieces[-2:])]
        later._counts, later._between = _fields(struct), tuple(pieces)
        return later

    @property
    def room(self) -> int:
        """The most values that all partitions together gather. Ties with the bounds take no room."""
        return int(self._counts["room"])

    def scan(self, data: ArrayLike, *, skip_nan: bool = False) -> Self:
        """This pass, after it has also read one partition."""
        values = flat(data, skip_nan)
        values = exactly(without_nans(values) if skip_nan else values, self._dtype)
        struct, between = self._struct(), np.empty(min(len(values), self.room), self._dtype)
        written, scan = ffi.new("size_t *"), KINDS[self._dtype].second_pass_scan
        check_values(scan(struct, pointer(values), len(values), pointer(between), len(between), written))
        return self._with(struct, (between[: written[0]].copy(),) if written[0] else ())

    def __add__(self, other: "SecondPass") -> Self:
        """One pass that has read the partitions of both."""
        if not isinstance(other, SecondPass):
            return NotImplemented
        struct = self._struct()
        check(KINDS[self._dtype].second_pass_merge(struct, other._struct()))
        return self._with(struct, other._between)

    def quantile(self) -> Any:
        """The exact quantile. It is an error unless the pass has read as many values as the summary did."""
        kind, rule = KINDS[self._dtype], method_named(self._method)
        between = np.concatenate([np.empty(0, self._dtype), *self._between])
        function = kind.second_pass_quantile_element if rule.picks_element else kind.second_pass_quantile
        return answer(function, self._struct(), pointer(between), len(between), self._level, rule.code)


def _fields(struct: Any) -> dict[str, Any]:
    """A struct as plain numbers by name, which pickle without regard to its layout."""
    values = {name: getattr(struct, name) for name in dir(struct)}
    return {name: value if isinstance(value, int) else list(value) for name, value in values.items()}
