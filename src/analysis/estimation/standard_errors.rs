//! Large-sample errors of sample quantiles.

use libm::sqrt;

use crate::analysis::shape::{bofinger_bandwidth, quantile_density};
use crate::distributions::Discrete;
use crate::distributions::models::Model;
use crate::elements::{Result, check_count, finite};

/// The covariance of the uniform sample quantiles at two checked levels.
fn uniform_covariance(count: u64, u: f64, v: f64) -> Result<f64> {
    check_count(count).map(|()| u.min(v) * (1.0 - u.max(v)) / count as f64)
}

fn sample_slope(sample: &impl Discrete, u: f64) -> Result<f64> {
    quantile_density(sample, u, bofinger_bandwidth(sample.sample_size()?, u)?)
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

/// [`standard_error`] with no model: the sample's own [`quantile_density`] stands in. O(log n).
pub fn sample_standard_error(sample: &impl Discrete, u: f64) -> Result<f64> {
    finite(sample_slope(sample, u)? * sqrt(uniform_covariance(sample.sample_size()?, u, u)?))
}

/// [`quantile_covariance`] with no model. O(log n).
pub fn sample_quantile_covariance(sample: &impl Discrete, u: f64, v: f64) -> Result<f64> {
    let slopes = (sample_slope(sample, u)?, sample_slope(sample, v)?);
    finite(slopes.0 * uniform_covariance(sample.sample_size()?, u, v)? * slopes.1)
}
