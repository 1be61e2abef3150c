//! Estimates from differences of mid-quantiles: the quantile density and the tail exponents.

use libm::{exp, log, sqrt};

use crate::analysis::precision::check_resolved;
use crate::distributions::Distribution;
use crate::distributions::models::{Tails, normal};
use crate::elements::{Error, Result, check_count, finite};

/// One end of a distribution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Side {
    /// The least values.
    Left,
    /// The greatest values.
    Right,
}

/// The mass beyond the outermost knot on one side: half the extreme value's own.
fn beyond_knots(distribution: &impl Distribution, side: Side) -> Result<f64> {
    let end = distribution.left_quantile(if side == Side::Left { 0.0 } else { 1.0 })?;
    Ok(0.5 * distribution.pmf(end)?)
}

/// How far the mid-quantile moves. Within the knots it is never flat, so only rounding can hide that.
fn rise(distribution: &impl Distribution, from: f64, to: f64) -> Result<f64> {
    let (start, end) = (distribution.mid_quantile(from)?, distribution.mid_quantile(to)?);
    Error::Infinite.unless(start.is_finite() && end.is_finite())?;
    let rise = finite((end - start).abs())?;
    check_resolved(rise, start.abs().max(end.abs())).map(|()| rise)
}

/// Bofinger's `bandwidth` for the [`quantile_density`] of `count` values at `0 < u < 1`.
pub fn bofinger_bandwidth(count: u64, u: f64) -> Result<f64> {
    check_count(count)?;
    let z = normal::quantile(Tails::inside(u)?);
    let (ln_density, curvature) = (log(normal::density(0.0)) - 0.5 * z * z, 2.0 * z * z + 1.0);
    Ok(exp(0.2 * (4.0 * ln_density + log(4.5 / (count as f64 * curvature * curvature)))))
}

/// The slope of the mid-quantile from `u − bandwidth` to `u + bandwidth`, both kept within the
/// knots. It estimates one over the density at the quantile `0 < u < 1`, in O(log n).
///
/// ```
/// use midq::shape::{bofinger_bandwidth, quantile_density};
///
/// let sample = midq::Sorted::new(&[9, 10, 11, 21, 26, 48, 56, 60, 60, 99])?;
/// let slope = quantile_density(&sample, 0.5, bofinger_bandwidth(10, 0.5)?)?;
/// assert!((slope - 96.4602).abs() < 1e-4);
/// # Ok::<(), midq::Error>(())
/// ```
pub fn quantile_density(distribution: &impl Distribution, u: f64, bandwidth: f64) -> Result<f64> {
    distribution.require_exact()?;
    Tails::inside(u)?;
    Error::InvalidParameter.unless(bandwidth.is_finite() && bandwidth > 0.0)?;
    let first = beyond_knots(distribution, Side::Left)?;
    let last = 1.0 - beyond_knots(distribution, Side::Right)?;
    Error::AllTied.unless(first < last)?;
    let (from, to) = ((u - bandwidth).max(first), (u + bandwidth).min(last));
    Error::Undefined.unless(from < to)?;
    finite(rise(distribution, from, to)? / (to - from))
}

/// The usual `level` for the [`tail_exponent`] of `count` values: `min(⅛, 1 / √count)`.
pub fn pickands_level(count: u64) -> Result<f64> {
    check_count(count).map(|()| (1.0 / sqrt(count as f64)).min(0.125))
}

/// Pickands' estimate of a [tail exponent](crate::models::TailExponents), from the mid-quantiles at
/// one, two and four times `level` from that end, for `0 < level < ¼`. It costs O(log n).
///
/// It is noisy: the standard error for a medium tail is about `1.8 / √(n × level)`.
pub fn tail_exponent(distribution: &impl Distribution, side: Side, level: f64) -> Result<f64> {
    distribution.require_exact()?;
    Error::InvalidProbability.unless(0.0 < level && level < 0.25)?;
    let outermost = beyond_knots(distribution, side)?;
    Error::AllTied.unless(outermost < 0.5)?;
    Error::Undefined.unless(level >= outermost)?;
    let at = |times: f64| if side == Side::Left { times * level } else { 1.0 - times * level };
    check_resolved(level, at(1.0))?;
    let outer = rise(distribution, at(1.0), at(2.0))?;
    let inner = rise(distribution, at(2.0), at(4.0))?;
    Ok(1.0 + (log(outer) - log(inner)) * core::f64::consts::LOG2_E)
}
