"""Probability loss: errors measured as shares of the data, which no change of units alters."""

import numpy as np

from ._inputs import Number, flat, nearest, number
from ._library import KINDS, answer, pointer
from ._sample import Data, Sample, holds, sample_of


def loss(data: Data, a: Number, b: Number) -> float:
    """The share of the data strictly between `a` and `b`, in either order."""
    if not isinstance(data, Sample):
        data, ends = flat(data), [number(a), number(b)]
        if holds(kind := KINDS[data.dtype], ends):
            return float(answer(kind.loss, pointer(data), len(data), *(nearest(kind, end) for end in ends)))
    sample, ends = sample_of(data)._with_numbers(a, b)
    return float(sample._ask("loss", *ends))


def quantile_loss(data: Data, estimate: Number, p: float) -> float:
    """The loss between an estimate and the data's left quantile at `p`."""
    return _score("quantile_loss", data, estimate, p)


def rank_error(data: Data, estimate: Number, p: float) -> float:
    """How far `p` is from the probabilities at which `estimate` is a quantile of the data."""
    return _score("rank_error", data, estimate, p)


def _score(query: str, data: Data, estimate: Number, p: float) -> float:
    sample, (point,) = sample_of(data)._with_numbers(estimate)
    if float(point) != point:
        # The library takes a double, which would round this integer. Its rank has the same score.
        ranks = np.unique(np.append(sample._values, sample.dtype.type(point)), return_inverse=True)[1]
        sample, point = sample._with_values(ranks[:-1]), ranks[-1]
    return float(sample._ask(query, point, p))
