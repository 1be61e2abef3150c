//! Standard errors of sample quantiles.

use core::f64::consts::SQRT_2;

use libm::{hypot, sqrt};

use crate::analysis::intervals::{Interval, exact_ranks, mid_interval, mid_rank_correlation};
use crate::analysis::precision::{check_resolved, check_spread_resolved, finite_range, is_tied};
use crate::distributions::Discrete;
use crate::distributions::models::{Model, Tails, normal};
use crate::elements::{Error, Result, check_count, finite};

/// The covariance of the uniform sample quantiles at two checked levels.
fn uniform_covariance(count: u64, u: f64, v: f64) -> Result<f64> {
    check_count(count).map(|()| u.min(v) * (1.0 - u.max(v)) / count as f64)
}

/// The standard error of the quantile at `0 < u < 1` of `count` draws from a model.
///
/// ```
/// use midq::models::{Family, Model};
///
/// let error = midq::estimation::standard_error(&Model::standard(Family::Normal)?, 100, 0.5)?;
/// assert!((error - 0.125331).abs() < 1e-6);
/// # Ok::<(), midq::Error>(())
/// ```
pub fn standard_error(model: &Model, count: u64, u: f64) -> Result<f64> {
    finite(model.quantile_density(u)? * sqrt(uniform_covariance(count, u, u)?))
}

/// The covariance of the quantiles at `u` and `v` of `count` draws from a model.
pub fn quantile_covariance(model: &Model, count: u64, u: f64, v: f64) -> Result<f64> {
    let slopes = (model.quantile_density(u)?, model.quantile_density(v)?);
    finite(slopes.0 * uniform_covariance(count, u, v)? * slopes.1)
}

/// The standard error of the sample's mid-quantile at `0 < u < 1`, with no model, in O(log n). It is
/// read from the 95% [`mid_interval`], so it allows for ties and 1.96 of it covers about 95%.
///
/// Where that interval has no end, neither has the error. There are then
/// [too few](Error::TooFewValues) values, as are 100 for `u` = 0.99, or those out to the sample's
/// extreme are [all tied](Error::AllTied).
pub fn sample_standard_error(sample: &impl Discrete, u: f64) -> Result<f64> {
    const ALPHA: f64 = 0.05;
    let Interval { lower, upper } = mid_interval(sample, u, ALPHA)?;
    Error::AllTied.unless(!is_tied(sample))?;
    check_spread_resolved(sample)?;
    let (count, estimate) = (sample.sample_size()?, sample.mid_quantile(u)?);
    if !(lower.is_finite() && upper.is_finite()) {
        let ranks = exact_ranks(count, u, ALPHA)?;
        Error::TooFewValues.unless(ranks.lower > 0 && ranks.upper <= count)?;
        return finite_range(sample).and(Err(Error::AllTied));
    }
    let reach = finite(hypot(estimate - lower, upper - estimate) / SQRT_2)?;
    check_resolved(reach, estimate)?;
    Ok(reach / normal::quantile(Tails::above(ALPHA / 2.0)))
}

/// [`quantile_covariance`] with no model, where both have a [`sample_standard_error`]. O(log n).
pub fn sample_quantile_covariance(sample: &impl Discrete, u: f64, v: f64) -> Result<f64> {
    let errors = (sample_standard_error(sample, u)?, sample_standard_error(sample, v)?);
    finite(errors.0 * mid_rank_correlation(sample, u, v)? * errors.1)
}
