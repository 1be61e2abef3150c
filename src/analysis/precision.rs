//! Checks that `f64` arithmetic can do justice to the data.

use super::QuartileSummary;
use crate::distributions::Distribution;
use crate::elements::{Element, Error, Result};

/// The least and greatest values, if they are finite.
pub(super) fn finite_range<D: Distribution>(distribution: &D) -> Result<(D::Value, D::Value)> {
    let (least, greatest) = (distribution.left_quantile(0.0)?, distribution.left_quantile(1.0)?);
    Error::Infinite.unless(least.is_finite() && greatest.is_finite())?;
    Ok((least, greatest))
}

/// Fails unless rounding to `f64`, at values of this `size`, loses under 1% of `spread`.
pub(super) fn check_resolved(spread: f64, size: f64) -> Result<()> {
    let step = (size.abs() * f64::EPSILON).max(f64::from_bits(1));
    Error::Precision.unless(spread >= 256.0 * step)
}

/// Whether all the mass is at one value.
pub(super) fn is_tied(distribution: &impl Distribution) -> bool {
    let least = distribution.left_quantile(0.0);
    least.is_ok() && least == distribution.left_quantile(1.0)
}

/// For methods that take differences of mid-quantiles: fails if rounding blurs the bulk of the data.
pub(super) fn check_spread_resolved<D: Distribution>(distribution: &D) -> Result<()> {
    if size_of::<D::Value>() < 8 {
        return Ok(());
    }
    let (q1, q3) = (distribution.mid_quantile(0.25)?, distribution.mid_quantile(0.75)?);
    let summary = QuartileSummary::from_quartiles([q1, q1.midpoint(q3), q3]);
    // A spread that is infinite or overflows is not too small.
    summary.map_or(Ok(()), |summary| summary.check_resolves(distribution))
}

/// The same for methods that only read values as `f64`, which costs a float nothing.
pub(super) fn check_integers_resolved<D: Distribution>(distribution: &D) -> Result<()> {
    if D::Value::IS_FLOAT { Ok(()) } else { check_spread_resolved(distribution) }
}
