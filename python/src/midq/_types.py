"""The types of arguments and answers."""

from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Doubles = NDArray[np.float64]
Mask = NDArray[np.bool_]
Number = float | np.integer[Any] | np.floating[Any]
Axis = int | tuple[int, ...] | None
Bytes = bytes | bytearray | memoryview

Focus = Literal["even", "tails"]
Unknown = Literal["location", "scale", "both"]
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
