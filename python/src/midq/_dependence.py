"""How one column depends on another."""

from functools import cached_property, partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _header
from ._inputs import Number, flat
from ._library import KINDS, Array, Doubles, Error, answer, check, ffi, lib, pointer, storage
from ._methods import at_each, doubles
from ._sample import Sample


def _column(data: ArrayLike) -> Array:
    if np.ndim(data) != 1:
        raise ValueError(f"a column has one dimension, not {np.ndim(data)}")
    return flat(data)


class _Scores:
    """A column's mid-ranks, and the orthonormal polynomials in them."""

    def __init__(self, column: Array, order: int) -> None:
        scratch, size = np.empty(len(column), np.uint64), _header.MIDQ_SCORES_BYTES(len(column))
        self._ranks, self.handle = storage(size), ffi.new("midq_scores *")
        memory = pointer(scratch), len(scratch), self._ranks, size
        check(KINDS[column.dtype].scores(pointer(column), len(column), order, *memory, self.handle))


def correlations(x: ArrayLike, y: ArrayLike, order: int = 4) -> Doubles:
    """The correlation of each score of y (a row) with each score of x (a column). The first is Spearman's.

    The scores are polynomials in the mid-rank: the first rises, and the second is high at both ends. A column with r
    distinct values has at most r - 1 of them. Under independence, each correlation times √n is about standard normal.
    """
    across, down = _Scores(_column(x), order), _Scores(_column(y), order)
    out = np.empty((down.handle.order, across.handle.order))
    check(lib.midq_scores_correlations(across.handle, down.handle, pointer(out), out.size))
    return out


class Dependence:
    """How the distribution of y changes with x. The data decides how far the fit bends, and whether it does at all.

    Given `classes` or `order`, it is Parzen's logistic regression of that many classes of y's ranks (else 10) on that
    many scores of x (else 2).
    """

    def __init__(self, x: ArrayLike, y: ArrayLike, *, classes: int | None = None, order: int | None = None) -> None:
        self._columns = _column(x).copy(), _column(y).copy()
        self._settings: dict[str, Any] = {"classes": classes, "order": order}
        if classes is None and order is None:
            fit, order, settings, size = lib.midq_dependence_fit_smooth, 0, [], lib.MIDQ_SMOOTH_DEPENDENCE_BYTES
        else:
            classes, order = 10 if classes is None else classes, 2 if order is None else order
            if not 0 <= classes <= lib.MIDQ_MAX_CLASSES:
                raise Error(lib.MIDQ_ERROR_INVALID_PARAMETER, f"there are at most {lib.MIDQ_MAX_CLASSES} classes")
            fit, settings, size = lib.midq_dependence_fit, [classes], _header.MIDQ_DEPENDENCE_BYTES(classes, order)
        across, down = _Scores(self._columns[0], order), _Scores(self._columns[1], 0)
        self._table, self._handle = storage(size), ffi.new("midq_dependence *")
        check(fit(across.handle, down.handle, *settings, self._table, size, self._handle))

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Dependence, **self._settings), self._columns

    @cached_property
    def _x(self) -> Sample:
        return Sample(self._columns[0])

    @cached_property
    def _y(self) -> Sample:
        return Sample(self._columns[1])

    def quantile(self, x: Number, p: ArrayLike) -> Any:
        """The left quantiles of y at one x, for probabilities above 0. Beyond the data, x counts as its nearer end."""
        given, y = self._x.mid_cdf(x), self._y
        query = partial(answer, y._kind.dependence_quantile, self._handle, y._handle, given)
        return at_each(doubles(p), query, y.dtype)

    def density(self, x: Number, u: ArrayLike) -> Any:
        """How many times as common the values of y at its own quantile `u` are at one x as they are overall."""
        given = self._x.mid_cdf(x)
        query = partial(answer, lib.midq_dependence_compare, self._handle, given, lib.MIDQ_COMPARISON_DENSITY)
        return at_each(doubles(u), query)
