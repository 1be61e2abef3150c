"""Probability loss: errors measured as shares of the data, which no change of units alters."""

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
    sample, points = sample_of(data)._with_numbers(estimate)
    return float(sample._ask("quantile_loss", *points, p))


def rank_error(data: Data, estimate: Number, p: float) -> float:
    """How far `p` is from the probabilities at which `estimate` is a quantile of the data."""
    sample, points = sample_of(data)._with_numbers(estimate)
    return float(sample._ask("rank_error", *points, p))
