"""Fitting models."""

from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ._comparison import c_levels
from ._library import Doubles, answer, constant, ffi, lib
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
    """A fitted model, and the root mean square gap between its Q/Q curve and the data's."""

    model: Model
    gap: float


class Identification(NamedTuple):
    """The families that suit some data, and the rest. The first is the simplest that it cannot tell from the best.

    None is suitable if even that one is plainly wrong. `normal_with_outliers` is the law of the bulk, if that and some
    outliers describe the data better than any family does.
    """

    suitable: list[ShapeFit]
    unsuitable: list[ShapeFit]
    normal_with_outliers: Model | None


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
    """A family's likeliest location, scale and shapes. Every value is possible under that model."""
    return _shape_fit(sample_of(data)._ask("fit_shapes", constant("family", family)))


def identify(data: Data) -> Identification:
    """The `fit_shapes` of every family, and which of them suit the data."""
    found = sample_of(data)._ask("identify")
    fits, bulk = list(map(_shape_fit, found.fits)), read_model(found.bulk) if found.is_normal_with_outliers else None
    return Identification(fits[: found.suitable], fits[found.suitable :], bulk)


def rank_families(data: Data) -> list[ShapeFit]:
    """All the fits of `identify`, in its order."""
    found = identify(data)
    return found.suitable + found.unsuitable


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
