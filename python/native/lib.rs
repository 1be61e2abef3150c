//! The extension module of the Python package. It converts arguments and answers, and holds no
//! statistics. `src/midq/_native.pyi` gives its types, and the doc comments are its docstrings.

use pyo3::prelude::*;

// Each of these has macros that the later ones use.
#[macro_use]
mod typed;
#[macro_use]
mod arrays;
#[macro_use]
mod results;
#[macro_use]
mod data;

mod arguments;
mod callback;
mod coarsening;
mod comparison;
mod counting;
mod dependence;
mod drift;
mod errors;
mod fits;
mod intervals;
mod lanes;
mod loss;
mod models;
mod payloads;
mod quantiles;
mod robust;
mod rolling;
mod rows;
mod running;
mod sample;
mod second_pass;
mod shape;
mod simulation;
mod summary;
mod work;

/// The kernel that this processor runs: "avx512", "avx2", "neon" or "scalar".
#[pyfunction]
fn kernel_name() -> &'static str {
    midq::kernel_name()
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::kernel_name;
    #[pymodule_export]
    use crate::arrays::converted;
    #[pymodule_export]
    use crate::coarsening::{Coarsening, best_points, with_contaminated, with_missing};
    #[pymodule_export]
    use crate::comparison::{
        compare, distance, pp_curve, pp_summary, two_sample_test, wasserstein,
    };
    #[pymodule_export]
    use crate::dependence::{
        Dependence, conditional_quantile, correlations, mid_ranks, series_density,
    };
    #[pymodule_export]
    use crate::drift::{chance_distance, judge_fleet, measure_drift};
    #[pymodule_export]
    use crate::errors::{refuse_missing, status_message};
    #[pymodule_export]
    use crate::fits::{
        best_levels, closest, fit, fit_quantiles, fit_shapes, identify, information, quartile_fit,
        rank_families,
    };
    #[pymodule_export]
    use crate::intervals::{
        exact_ranks, large_sample_interval, large_sample_test, mean_interval, mean_test,
        mid_interval, pivot_interval, quantile_covariance, quantile_interval, quantile_test,
        standard_error,
    };
    #[pymodule_export]
    use crate::lanes::strided_quantiles;
    #[pymodule_export]
    use crate::loss::{
        best_order_statistic, best_rank, box_loss, expected_loss, loss, mean_loss, penalised_loss,
        plotting_position, quantile_loss, rank_error,
    };
    #[pymodule_export]
    use crate::models::{
        model_cdf, model_density, model_density_quantile, model_interval, model_loss,
        model_quantile, model_quantile_covariance, model_quantile_density, model_quartiles,
        model_score, model_standard_error, model_survival, model_tail_exponents,
        model_upper_quantile, wilson_hilferty,
    };
    #[pymodule_export]
    use crate::payloads::{decode_frame, encode_frame, merge_payloads, payload_quantiles};
    #[pymodule_export]
    use crate::quantiles::{median, method_traits, quantile};
    #[pymodule_export]
    use crate::robust::{mad, trimmed_mean, winsorised_mean};
    #[pymodule_export]
    use crate::rolling::Rolling;
    #[pymodule_export]
    use crate::rows::row_quantiles;
    #[pymodule_export]
    use crate::running::{hampel, running_median, running_quantile};
    #[pymodule_export]
    use crate::sample::Sample;
    #[pymodule_export]
    use crate::second_pass::{finish_pass, merge_passes, plan_pass, scan_pass};
    #[pymodule_export]
    use crate::shape::{
        aligned_qq_curve, band_contains, confidence_band, line_in_band, line_test, linear_scale,
        normal_scale, normality, normality_test, outliers, qq_curve, quantile_density,
        quartile_curve, quartiles, score_scale, tail_exponent,
    };
    #[pymodule_export]
    use crate::simulation::{
        discrete_posterior, draw, draw_by_rejection, draw_posterior, posterior_quantile,
        simulate_loss, simulate_loss_between,
    };
    #[pymodule_export]
    use crate::summary::Summary;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
