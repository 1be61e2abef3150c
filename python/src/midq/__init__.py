"""Quantile statistics: exact where the data fits, certified where it does not.

Start with `quantile`, `median`, `running_median` and `Summary`. The analyses take an array, or a `Sample`, which sorts
it once. Long calls release the GIL and hear Ctrl-C, and none changes an array that it is given.
"""

from ._errors import Error
from ._health import health
from ._models import Model
from ._native import VERSION as _VERSION
from ._native import (
    Coarsening,
    Dependence,
    Rolling,
    Sample,
    Summary,
    aligned_qq_curve,
    band_contains,
    best_levels,
    best_order_statistic,
    best_points,
    best_rank,
    box_loss,
    chance_distance,
    closest,
    compare,
    conditional_quantile,
    confidence_band,
    correlations,
    decode_frame,
    discrete_posterior,
    distance,
    draw,
    draw_by_rejection,
    draw_posterior,
    drift,
    encode_frame,
    exact_ranks,
    expected_loss,
    fit,
    fit_quantiles,
    fit_shapes,
    hampel,
    identify,
    information,
    kernel_name,
    large_sample_interval,
    large_sample_test,
    line_in_band,
    line_test,
    linear_scale,
    loss,
    mad,
    mean_interval,
    mean_loss,
    mean_test,
    median,
    merge_payloads,
    mid_interval,
    mid_ranks,
    normal_scale,
    normality,
    normality_test,
    outliers,
    payload_quantiles,
    penalised_loss,
    pivot_interval,
    plotting_position,
    posterior_quantile,
    pp_curve,
    pp_summary,
    qq_curve,
    quantile,
    quantile_covariance,
    quantile_density,
    quantile_interval,
    quantile_loss,
    quantile_test,
    quartile_curve,
    quartile_fit,
    quartiles,
    rank_error,
    rank_families,
    running_median,
    running_quantile,
    score_scale,
    series_density,
    simulate_loss,
    simulate_loss_between,
    standard_error,
    tail_exponent,
    trimmed_mean,
    two_sample_test,
    wasserstein,
    wilson_hilferty,
    winsorised_mean,
    with_contaminated,
    with_missing,
)
from ._results import Band as Band
from ._results import BestLevels as BestLevels
from ._results import Bracket as Bracket
from ._results import Closest as Closest
from ._results import Comparison as Comparison
from ._results import Curve as Curve
from ._results import Distance as Distance
from ._results import Drift as Drift
from ._results import Estimate as Estimate
from ._results import Finding as Finding
from ._results import Fit as Fit
from ._results import Identification as Identification
from ._results import Interval as Interval
from ._results import Knots as Knots
from ._results import Lines as Lines
from ._results import Mean as Mean
from ._results import Movement as Movement
from ._results import PayloadQuantiles as PayloadQuantiles
from ._results import PpSummary as PpSummary
from ._results import PValues as PValues
from ._results import QuantileInterval as QuantileInterval
from ._results import Quartiles as Quartiles
from ._results import ShapeFit as ShapeFit
from ._results import SimulatedLoss as SimulatedLoss
from ._results import TwoSampleTest as TwoSampleTest
from ._second_pass import SecondPass
from ._types import MethodName

# The named tuples of results are left out, so that `help` shows the calls.
__all__ = [
    "Coarsening",
    "Dependence",
    "Error",
    "MethodName",
    "Model",
    "Rolling",
    "Sample",
    "SecondPass",
    "Summary",
    "aligned_qq_curve",
    "band_contains",
    "best_levels",
    "best_order_statistic",
    "best_points",
    "best_rank",
    "box_loss",
    "chance_distance",
    "closest",
    "compare",
    "conditional_quantile",
    "confidence_band",
    "correlations",
    "decode_frame",
    "discrete_posterior",
    "distance",
    "draw",
    "draw_by_rejection",
    "draw_posterior",
    "drift",
    "encode_frame",
    "exact_ranks",
    "expected_loss",
    "fit",
    "fit_quantiles",
    "fit_shapes",
    "hampel",
    "health",
    "identify",
    "information",
    "kernel_name",
    "large_sample_interval",
    "large_sample_test",
    "line_in_band",
    "line_test",
    "linear_scale",
    "loss",
    "mad",
    "mean_interval",
    "mean_loss",
    "mean_test",
    "median",
    "merge_payloads",
    "mid_interval",
    "mid_ranks",
    "normal_scale",
    "normality",
    "normality_test",
    "outliers",
    "payload_quantiles",
    "penalised_loss",
    "pivot_interval",
    "plotting_position",
    "posterior_quantile",
    "pp_curve",
    "pp_summary",
    "qq_curve",
    "quantile",
    "quantile_covariance",
    "quantile_density",
    "quantile_interval",
    "quantile_loss",
    "quantile_test",
    "quartile_curve",
    "quartile_fit",
    "quartiles",
    "rank_error",
    "rank_families",
    "running_median",
    "running_quantile",
    "score_scale",
    "series_density",
    "simulate_loss",
    "simulate_loss_between",
    "standard_error",
    "tail_exponent",
    "trimmed_mean",
    "two_sample_test",
    "wasserstein",
    "wilson_hilferty",
    "winsorised_mean",
    "with_contaminated",
    "with_missing",
]
__version__ = _VERSION

# A pickle names its class by module. With the public name, the private modules are free to move.
for _public in list(globals().values()):
    if isinstance(_public, type) and _public.__module__ != __name__:
        _public.__module__ = __name__
