//! How precise sample quantiles are, which ones to keep, and how to estimate from them.
//!
//! ```
//! use midq::estimation::{Unknown, best_levels, estimate_from_quantiles};
//! use midq::models::{Family, Model};
//!
//! // Two well-chosen quantiles carry 81% of what a normal sample says about its mean.
//! let normal = Model::standard(Family::Normal)?;
//! let mut levels = [0.0; 2];
//! let efficiency = best_levels(normal.family(), Unknown::Location, &mut levels)?;
//! assert!((levels[0] - 0.2703).abs() < 1e-4 && (efficiency - 0.8098).abs() < 1e-4);
//! let estimate = estimate_from_quantiles(&normal, Unknown::Location, &levels, &[19.4, 20.6])?;
//! assert!((estimate.model.location() - 20.0).abs() < 1e-4);
//! # Ok::<(), midq::Error>(())
//! ```

mod efficient;
mod information;
mod ranks;
mod spacings;
mod standard_errors;

pub use efficient::{Estimate, efficient_estimate, estimate_at_levels, estimate_from_quantiles};
pub use information::{Matrix, Unknown, information};
pub use ranks::{best_order_statistic, best_rank, expected_loss, optimal_plotting_position};
pub use spacings::{MAX_LEVELS, best_levels};
pub use standard_errors::{
    quantile_covariance, sample_quantile_covariance, sample_standard_error, standard_error,
};
