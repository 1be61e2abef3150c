//! Mean and variance.

use super::precision::finite_range;
use crate::distributions::Discrete;
use crate::elements::{Element, Error, Result, Sum, finite};

fn expectation<D: Discrete>(distribution: &D, function: impl Fn(D::Value) -> f64) -> f64 {
    // A power of two scales the weights exactly, and keeps the sum from overflowing.
    let exponent = libm::ilogb(distribution.total()).saturating_add(1);
    let total = libm::scalbn(distribution.total(), -exponent);
    let half_scale = |half: i32| libm::scalbn(1.0, -half);
    let scales = (half_scale(exponent / 2), half_scale(exponent - exponent / 2));
    let terms =
        distribution.atoms().map(|atom| atom.weight * scales.0 * scales.1 * function(atom.value));
    Sum::of(terms) / total
}

/// The mean, summed in order with compensation.
///
/// ```
/// let sample = midq::Sorted::new(&[9, 10, 11, 21, 26, 48, 56, 60, 60, 99])?;
/// assert_eq!((midq::mean(&sample)?, midq::variance(&sample)?), (40.0, 786.0));
/// # Ok::<(), midq::Error>(())
/// ```
pub fn mean(distribution: &impl Discrete) -> Result<f64> {
    distribution.require_exact()?;
    let (least, greatest) = finite_range(distribution)?;
    Ok(expectation(distribution, Element::to_f64).max(least.to_f64()).min(greatest.to_f64()))
}

/// The variance, with divisor n.
pub fn variance(distribution: &impl Discrete) -> Result<f64> {
    distribution.require_exact()?;
    finite_range(distribution)?;
    // Differences from a value in the data are exact where the values themselves would round.
    let centre = distribution.left_quantile(0.5)?;
    let shift = expectation(distribution, |value| value.minus(centre));
    let variance = expectation(distribution, |value| {
        let deviation = value.minus(centre) - shift;
        deviation * deviation
    });
    finite(variance)
}

/// The variance with divisor n − 1.
pub fn adjusted_variance(distribution: &impl Discrete) -> Result<f64> {
    let (variance, count) = (variance(distribution)?, distribution.sample_size()?);
    Error::TooFewValues.unless(count > 1)?;
    finite(variance + variance / (count - 1) as f64)
}
