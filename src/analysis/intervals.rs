//! Credible intervals, confidence intervals and tests.
//!
//! Parzen describes what a sample says about a parameter by one quantile function, from which
//! estimates, intervals and tests all follow. That is the [`Confidence`] trait.
//!
//! ```
//! use midq::intervals::{Confidence, QuantileConfidence};
//!
//! let sample = midq::Sorted::new(&[9, 10, 11, 21, 26, 48, 56, 60, 60, 99])?;
//! let median = QuantileConfidence::new(&sample, 0.5)?;
//! let interval = median.interval(0.05)?;
//! assert!((interval.lower - 10.4010).abs() < 1e-4 && (interval.upper - 62.5734).abs() < 1e-4);
//! assert!(median.test(9.5)?.greater < 0.01);
//! # Ok::<(), midq::Error>(())
//! ```

mod exact;
mod mean;
mod mid;
mod pivot;
mod quantile;

pub use exact::{ExactInterval, ExactRanks, exact_interval, exact_ranks, exact_test};
pub(crate) use exact::{check_sample_size, rank_law};
pub use mean::MeanConfidence;
pub use mid::mid_interval;
pub(crate) use mid::mid_rank_correlation;
pub use pivot::Pivot;
pub use quantile::QuantileConfidence;

use crate::distributions::Distribution;
use crate::distributions::models::Tails;
pub use crate::elements::solve::Bisection;
use crate::elements::{Error, Result};

/// The values from `lower` to `upper`, both included.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Interval<T = f64> {
    /// The lower end.
    pub lower: T,
    /// The upper end.
    pub upper: T,
}

/// The p-values of a hypothesised value. Reject it at level α when the one you chose is at most α.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct PValues {
    /// Small when the true value seems greater.
    pub greater: f64,
    /// Small when the true value seems less.
    pub less: f64,
    /// Twice the smaller of the two, and at most 1.
    pub two_sided: f64,
}

impl PValues {
    pub(crate) fn new(greater: f64, less: f64) -> Self {
        Self { greater, less, two_sided: (2.0 * greater.min(less)).min(1.0) }
    }

    fn of_increasing_pivot(tails: Tails) -> Self {
        Self::new(tails.lower, tails.upper)
    }
}

/// A confidence quantile function θ(u): the true value is below θ(u) with confidence u.
pub trait Confidence {
    /// θ(u), for `0 < u < 1`. It is infinite where the data sets no limit.
    fn quantile(&self, u: f64) -> Result<f64>;

    /// Tests whether the parameter could be `hypothesis`.
    fn test(&self, hypothesis: f64) -> Result<PValues>;

    /// The median-unbiased estimate, θ(½).
    fn estimate(&self) -> Result<f64> {
        self.quantile(0.5)
    }

    /// The interval with confidence `1 − alpha`, for `alpha` from 10⁻¹⁵ to just below 1.
    fn interval(&self, alpha: f64) -> Result<Interval>;
}

/// Half of `alpha`, if that is small enough for an interval and large enough to take from 1.
pub(crate) fn each_tail(alpha: f64) -> Result<f64> {
    Error::InvalidProbability.unless((1e-15..1.0).contains(&alpha)).map(|()| alpha / 2.0)
}

/// The left quantiles at `alpha / 2` and `1 − alpha / 2`, between which lies a mass of at least
/// `1 − alpha`; exactly that for a model.
///
/// ```
/// use midq::models::{Family, Model};
///
/// let posterior = Model::standard(Family::Beta(8.0, 4.0))?;
/// let interval = midq::intervals::credible_interval(&posterior, 0.05)?;
/// assert!((interval.lower - 0.390257).abs() < 1e-6 && (interval.upper - 0.890737).abs() < 1e-6);
/// # Ok::<(), midq::Error>(())
/// ```
pub fn credible_interval<D: Distribution>(law: &D, alpha: f64) -> Result<Interval<D::Value>> {
    law.require_exact()?;
    let tail = each_tail(alpha)?;
    // As alpha nears 1 the two levels meet, and rounding could make their quantiles cross.
    let (lower, upper) = (law.left_quantile(tail)?, law.upper_quantile(tail)?);
    Ok(Interval { lower, upper: if upper < lower { lower } else { upper } })
}
