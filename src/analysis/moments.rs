//! Mean and variance.

use super::precision::{Zoom, finite_range};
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
    // Each value's part of the sum can underflow, but never overflow.
    let zoom = Zoom::for_range((least, greatest)).0.max(1.0);
    let mean = expectation(distribution, |value| value.to_f64() * zoom) / zoom;
    Ok(mean.max(least.to_f64()).min(greatest.to_f64()))
}

/// The variance, with divisor n.
pub fn variance(distribution: &impl Discrete) -> Result<f64> {
    let (variance, Zoom(zoom)) = zoomed_variance(distribution)?;
    finite(variance / zoom / zoom)
}

/// The variance with divisor n − 1.
pub fn adjusted_variance(distribution: &impl Discrete) -> Result<f64> {
    let (variance, count) = (variance(distribution)?, distribution.sample_size()?);
    finite(adjust(variance, count)?)
}

/// Turns a variance with divisor `count` into one with divisor `count − 1`.
pub(super) fn adjust(variance: f64, count: u64) -> Result<f64> {
    Error::TooFewValues.unless(count > 1).map(|()| variance + variance / (count - 1) as f64)
}

/// The variance of the zoomed values, which is always within range.
pub(super) fn zoomed_variance(distribution: &impl Discrete) -> Result<(f64, Zoom)> {
    distribution.require_exact()?;
    let zoom = Zoom::for_range(finite_range(distribution)?);
    // Differences from a value in the data are exact where the values themselves would round.
    let centre = distribution.left_quantile(0.5)?;
    let shift = expectation(distribution, |value| zoom.difference(value, centre));
    let variance = expectation(distribution, |value| {
        let deviation = zoom.difference(value, centre) - shift;
        deviation * deviation
    });
    Ok((variance, zoom))
}
