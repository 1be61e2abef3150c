"""Quantile methods by name, and answers shaped like their probabilities."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from ._library import Doubles, Error, answer, lib

MethodName = Literal[
    "linear",
    "mid",
    "left",
    "right",
    "inverted_cdf",
    "averaged_inverted_cdf",
    "closest_observation",
    "interpolated_inverted_cdf",
    "hazen",
    "weibull",
    "median_unbiased",
    "normal_unbiased",
    "lower",
    "higher",
    "nearest",
    "midpoint",
]


class Method(NamedTuple):
    code: int
    picks_element: bool = False
    rounding: int = 0

    def level(self, count: int, p: float) -> float:
        """The probability to pass with `code`, for the quantile at `p` of `count` values."""
        return answer(lib.midq_rounded_level, count, p, self.rounding) if self.rounding else p

    def levels(self, count: int, p: Doubles) -> Doubles:
        return np.array([self.level(count, each) for each in p], np.float64) if self.rounding else p


_METHODS: dict[MethodName, Method] = {
    "linear": Method(lib.MIDQ_METHOD_LINEAR),
    "mid": Method(lib.MIDQ_METHOD_MID),
    "left": Method(lib.MIDQ_METHOD_LEFT, True),
    "right": Method(lib.MIDQ_METHOD_RIGHT, True),
    "inverted_cdf": Method(lib.MIDQ_METHOD_HF1, True),
    "averaged_inverted_cdf": Method(lib.MIDQ_METHOD_HF2),
    "closest_observation": Method(lib.MIDQ_METHOD_HF3, True),
    "interpolated_inverted_cdf": Method(lib.MIDQ_METHOD_HF4),
    "hazen": Method(lib.MIDQ_METHOD_HF5),
    "weibull": Method(lib.MIDQ_METHOD_HF6),
    "median_unbiased": Method(lib.MIDQ_METHOD_HF8),
    "normal_unbiased": Method(lib.MIDQ_METHOD_HF9),
    "lower": Method(lib.MIDQ_METHOD_LEFT, True, lib.MIDQ_ROUNDING_LOWER),
    "higher": Method(lib.MIDQ_METHOD_LEFT, True, lib.MIDQ_ROUNDING_HIGHER),
    "nearest": Method(lib.MIDQ_METHOD_LEFT, True, lib.MIDQ_ROUNDING_NEAREST),
    "midpoint": Method(lib.MIDQ_METHOD_HF2, False, lib.MIDQ_ROUNDING_MIDPOINT),
}


def method_named(name: MethodName) -> Method:
    if name not in _METHODS:
        raise Error(lib.MIDQ_ERROR_UNKNOWN_CODE, f"the method is {name!r}, not one of {', '.join(_METHODS)}")
    return _METHODS[name]


def doubles(values: ArrayLike) -> Doubles:
    """Probabilities or other real arguments, aligned and contiguous, in the shape given."""
    array = np.asarray(values)
    if array.dtype.kind not in "biufO" or (isinstance(values, np.ndarray) and hasattr(values, "mask")):
        raise TypeError(f"expected plain real numbers, not {type(values).__name__} of {array.dtype}")
    return array.astype(np.float64, order="C", copy=not array.flags.aligned)


def shaped(answers: np.ndarray[Any, Any], shape: tuple[int, ...]) -> Any:
    """An array of this shape, or a Python number for the shape of a scalar."""
    return answers.reshape(shape) if shape else answers.item()


def at_each(points: np.ndarray[Any, Any], function: Callable[[Any], Any], dtype: DTypeLike = np.float64) -> Any:
    """A query that the C API answers for one point at a time."""
    return shaped(np.fromiter(map(function, points.ravel().tolist()), dtype, points.size), points.shape)
