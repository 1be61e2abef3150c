"""Quantile statistics: exact where the data fits, certified where it does not.

Start with `quantile`, `median`, `running_median` and `Summary`. The analyses take an array, or a `Sample`, which sorts
it once. Every call releases the GIL for long work, and none changes an array that it is given.
"""

from ._comparison import PpSummary, TwoSampleTest, distance, pp_curve, pp_summary, two_sample_test, wasserstein
from ._dependence import Dependence, correlations
from ._drift import Drift, drift
from ._fits import Closest, Fit, Identification, ShapeFit, closest, fit, fit_shapes, identify, rank_families
from ._intervals import QuantileInterval, mean_interval, mid_interval, quantile_interval, quantile_test, standard_error
from ._library import Error, kernel_name
from ._library import version as _version
from ._loss import loss, quantile_loss, rank_error
from ._methods import MethodName
from ._models import Model
from ._payloads import PayloadQuantiles, merge_payloads, payload_quantiles
from ._quantiles import median, quantile
from ._results import Band, Curve, Distance, Interval, PValues, Quartiles
from ._robust import hampel, mad, trimmed_mean, winsorised_mean
from ._running import running_median, running_quantile
from ._sample import Sample
from ._second_pass import SecondPass
from ._shape import (
    confidence_band,
    linear_scale,
    normal_scale,
    normality,
    normality_test,
    qq_curve,
    quartile_curve,
    quartiles,
    tail_exponent,
)
from ._simulation import SimulatedLoss, draw, draw_posterior, posterior_quantile, simulate_loss
from ._summary import Estimate, Knots, Mean, Summary

__all__ = [
    "Band",
    "Closest",
    "Curve",
    "Dependence",
    "Distance",
    "Drift",
    "Error",
    "Estimate",
    "Fit",
    "Identification",
    "Interval",
    "Knots",
    "Mean",
    "MethodName",
    "Model",
    "PValues",
    "PayloadQuantiles",
    "PpSummary",
    "QuantileInterval",
    "Quartiles",
    "Sample",
    "SecondPass",
    "ShapeFit",
    "SimulatedLoss",
    "Summary",
    "TwoSampleTest",
    "closest",
    "confidence_band",
    "correlations",
    "distance",
    "draw",
    "draw_posterior",
    "drift",
    "fit",
    "fit_shapes",
    "hampel",
    "identify",
    "kernel_name",
    "linear_scale",
    "loss",
    "mad",
    "mean_interval",
    "median",
    "merge_payloads",
    "mid_interval",
    "normal_scale",
    "normality",
    "normality_test",
    "payload_quantiles",
    "posterior_quantile",
    "pp_curve",
    "pp_summary",
    "qq_curve",
    "quantile",
    "quantile_interval",
    "quantile_loss",
    "quantile_test",
    "quartile_curve",
    "quartiles",
    "rank_error",
    "rank_families",
    "running_median",
    "running_quantile",
    "simulate_loss",
    "standard_error",
    "tail_exponent",
    "trimmed_mean",
    "two_sample_test",
    "wasserstein",
    "winsorised_mean",
]
__version__ = _version()

# A pickle names its class by module. With the public name, the private modules are free to move.
for _name in __all__:
    if isinstance(_public := globals()[_name], type):
        _public.__module__ = __name__
