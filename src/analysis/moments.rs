//! Mean and variance.

use crate::distributions::{Discrete, Distribution};
use crate::elements::{Element, Error, Result, Sum};

/// The least and greatest values, if they are finite.
pub(crate) fn finite_range<D: Distribution>(distribution: &D) -> Result<(D::Value, D::Value)> {
    let (least, greatest) = (distribution.left_quantile(0.0)?, distribution.left_quantile(1.0)?);
    Error::Infinite.unless(least.is_finite() && greatest.is_finite())?;
    Ok((least, greatest))
}

/// Fails unless rounding to `f64`, at values of this `size`, loses under 1% of `spread`.
pub(crate) fn check_resolved(spread: f64, size: f64) -> Result<()> {
    let step = (size.abs() * f64::EPSILON).max(f64::from_bits(1));
    Error::Precision.unless(spread >= 256.0 * step)
}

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
    Error::Overflow.unless(variance.is_finite()).map(|()| variance)
}

/// The variance with divisor n − 1.
pub fn adjusted_variance(distribution: &impl Discrete) -> Result<f64> {
    let (variance, count) = (variance(distribution)?, distribution.sample_size()?);
    Error::TooFewValues.unless(count > 1)?;
    let adjusted = variance + variance / (count - 1) as f64;
    Error::Overflow.unless(adjusted.is_finite()).map(|()| adjusted)
}
