"""Fitting models."""

from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ._comparison import c_levels
from ._library import Doubles, answer, check, constant, ffi, lib
from ._models import Model, c_model, read_model
from ._results import Distance, read
from ._sample import Data, sample_of

Unknown = Literal["location", "scale", "both"]


class Fit(NamedTuple):
    """A model with its estimates in place. Divided by the sample size, the matrix is their covariance.

    There is no matrix where the extreme values decide an estimate, as they do an exponential law's location.
    """

    model: Model
    unit_covariance: Doubles | None


class ShapeFit(NamedTuple):
    """A model with the data's quartiles, and the root mean square gap between their Q/Q curves."""

    model: Model
    gap: float


class Closest(NamedTuple):
    """The outcome of a minimum-distance fit."""

    model: Model
    distance: Distance


def fit(data: Data, model: Model | str, unknown: Unknown = "both") -> Fit:
    """Efficient estimates of a model's location, scale or both. Its shapes stay as given."""
    found = sample_of(data)._ask("efficient_estimate", c_model(model), constant("unknown", unknown))
    matrix = found.unit_covariance
    covariance = np.array([[matrix.location, matrix.cross], [matrix.cross, matrix.scale]])
    return Fit(read_model(found.model), covariance if found.has_covariance else None)


def fit_shapes(data: Data, family: str) -> ShapeFit:
    """Fits a family's shapes by the Q/Q curve, and its location and scale by the quartiles."""
    return _shape_fit(sample_of(data)._ask("fit_shapes", constant("family", family)))


def rank_families(data: Data) -> list[ShapeFit]:
    """The `fit_shapes` of every family, best first."""
    sample, fits = sample_of(data), ffi.new("midq_shape_fit[]", lib.MIDQ_FAMILIES)
    check(sample._kind.distribution_rank_families(sample._handle, fits, len(fits)))
    return list(map(_shape_fit, fits))


def _shape_fit(struct: Any) -> ShapeFit:
    return ShapeFit(read_model(struct.model), struct.gap)


def closest(
    target: Data | Model,
    model: Model | str,
    unknown: Unknown = "both",
    *,
    criterion: Literal["integral", "sup"] = "integral",
    levels: ArrayLike | None = None,
) -> Closest:
    """The location, scale or both at which a model has the least `distance` from `target`. The minimum is local."""
    start, (ends, intervals) = c_model(model), c_levels(levels)
    codes = {"unknown": constant("unknown", unknown), "criterion": constant("criterion", criterion)}
    request = ffi.new("midq_distance_fit *", {"model": start[0], "levels": ends, "intervals": intervals} | codes)
    if isinstance(target, Model):
        found = answer(lib.midq_model_closest, c_model(target), request)
    else:
        found = sample_of(target)._ask("closest", request)
    return Closest(read_model(found.model), read(Distance, found.distance))
