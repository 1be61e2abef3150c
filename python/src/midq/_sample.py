"""Data that is sorted once for many questions."""

from functools import cached_property, partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ._inputs import Number, as_singles, check_values, exactly, flat, nearest, number, without_nans
from ._library import KINDS, Array, Error, Kind, answer, check, ffi, lib, pointer, records, storage
from ._methods import MethodName, at_each, doubles, method_named, shaped
from ._results import Result, read_columns


class Sample:
    """A sorted copy of all the values in `data`, which any analysis takes in place of an array. It never changes.

    `counts` says how often each value occurs. `weights` are real, and methods that need a sample size refuse them.
    """

    def __init__(
        self,
        data: ArrayLike,
        *,
        counts: ArrayLike | None = None,
        weights: ArrayLike | None = None,
        skip_nan: bool = False,
    ) -> None:
        if (counts is not None) + (weights is not None) + bool(skip_nan) > 1:
            raise TypeError("give at most one of counts, weights and skip_nan")
        values = flat(data, skip_nan)
        self._values = values = (without_nans(values) if skip_nan else values).copy()
        self._kind = kind = KINDS[values.dtype]
        self._masses: dict[str, Array] = {}
        self._handle = ffi.new(f"midq_{kind.name}_distribution *")
        if counts is not None:
            self._tabulate("counts", exactly(flat(counts), np.dtype(np.uint64)))
        elif weights is not None:
            self._tabulate("weights", doubles(weights).ravel())
        else:
            check_values(kind.distribution_from_unsorted(pointer(values), len(values), self._handle))

    def _tabulate(self, name: str, masses: Array) -> None:
        if len(masses) != len(self._values):
            raise Error(lib.MIDQ_ERROR_LENGTH_MISMATCH)
        size = self._kind.size(f"{name.upper()}_BYTES", len(masses))
        self._masses[name], self._table = masses.copy(), storage(size)
        tabulate = getattr(self._kind, f"distribution_from_{name}")
        check(tabulate(pointer(self._values), pointer(masses), len(masses), self._table, size, self._handle))

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Sample, **self._masses), (self._values,)  # type: ignore[arg-type]

    def __repr__(self) -> str:
        return f"<midq.Sample of {len(self._values)} {self.dtype} values>"

    @property
    def dtype(self) -> np.dtype[Any]:
        """The element type in which the values are held."""
        return self._kind.dtype

    @property
    def count(self) -> int:
        """The number of observations. Real weights have none."""
        return int(self._ask("count"))

    def quantile(self, p: ArrayLike, method: MethodName = "linear") -> Any:
        """As `midq.quantile`. Real weights allow the methods "left", "right" and "mid"."""
        rule = method_named(method)
        count = self.count if rule.rounding else 0
        query, dtype = ("quantile_element", self.dtype) if rule.picks_element else ("quantile", np.float64)
        return at_each(doubles(p), lambda each: self._ask(query, rule.level(count, each), rule.code), dtype)

    def cdf(self, values: ArrayLike) -> Any:
        """The share at or below each value."""
        sample, points = self._with_points(flat(values))
        return at_each(points.reshape(np.shape(values)), partial(sample._ask, "cdf"))

    def survival(self, values: ArrayLike) -> Any:
        """The share above each value, accurate even where the cdf rounds to 1."""
        sample, points = self._with_points(flat(values))
        return at_each(points.reshape(np.shape(values)), partial(sample._ask, "survival"))

    def mid_cdf(self, values: ArrayLike) -> Any:
        """The share below each value, counting half of those equal to it."""
        sample, points = self._with_points(flat(values))
        out = np.empty(len(points))
        check(sample._kind.distribution_mid_transform(sample._handle, pointer(points), len(points), pointer(out)))
        return shaped(out, np.shape(values))

    def mean(self) -> float:
        """The mean."""
        return float(self._ask("mean"))

    def variance(self) -> float:
        """The variance, with divisor n."""
        return float(self._ask("variance"))

    def _ask(self, query: str, *arguments: object) -> Any:
        return answer(getattr(self._kind, f"distribution_{query}"), self._handle, *arguments)

    def _plot(self, result: type[Result], vertex: str, query: str, *arguments: object, extra: int = 0) -> Result:
        """A curve with at most a vertex for each value, and `extra` more."""
        table, start = records(vertex, len(self._values) + extra)
        return read_columns(result, table[: self._ask(query, *arguments, start, len(table))])

    def _with_values(self, values: Array) -> "Sample":
        return Sample(values, **self._masses)  # type: ignore[arg-type]

    def _as(self, dtype: np.dtype[Any]) -> "Sample":
        return self if dtype == self.dtype else self._with_values(exactly(self._values, dtype))

    def _beside(self, dtype: np.dtype[Any]) -> "Sample":
        """As it compares with readings of `dtype`. Widening float32 would move them: its 0.1 is 0.10000000149."""
        is_rounded = dtype == np.float32 and self.dtype == np.float64
        return self._with_values(as_singles(self._values)) if is_rounded else self

    @cached_property
    def _in_doubles(self) -> "Sample":
        return self._as(np.dtype(np.float64))

    def _with_points(self, points: Array) -> tuple["Sample", Array]:
        """The sample and the points in one type: that of the sample, if it holds them."""
        try:
            return self, exactly(points, self.dtype)
        except ValueError:
            return self._in_doubles, exactly(points, np.dtype(np.float64))

    def _with_numbers(self, *points: Number) -> tuple["Sample", list[int | float]]:
        """As `_with_points`, for single numbers."""
        numbers = list(map(number, points))
        sample = self if holds(self._kind, numbers) else self._in_doubles
        if not holds(sample._kind, numbers):
            raise ValueError(f"neither {self.dtype} nor float64 holds {numbers} exactly")
        return sample, [nearest(sample._kind, point) for point in numbers]


Data = ArrayLike | Sample


def holds(kind: Kind, numbers: list[int | float]) -> bool:
    return all(nearest(kind, point) == point for point in numbers)


def sample_of(data: Data) -> Sample:
    return data if isinstance(data, Sample) else Sample(data)


def pair_of(first: Data, second: Data) -> tuple[Sample, Sample]:
    """Two samples in one element type that holds all their values, but that float64 is rounded beside float32."""
    first, second = sample_of(first), sample_of(second)
    first, second = first._beside(second.dtype), second._beside(first.dtype)
    dtype = np.promote_types(first.dtype, second.dtype)
    return first._as(dtype), second._as(dtype)
