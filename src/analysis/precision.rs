//! Keeping data within the range and precision of `f64` arithmetic, or refusing it.

use super::QuartileSummary;
use crate::distributions::Distribution;
use crate::elements::{Element, ElementType, Error, Result};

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

/// A power of two that brings values to where their differences can be squared.
#[derive(Clone, Copy)]
pub(super) struct Zoom(pub f64);

impl Zoom {
    pub(super) const NONE: Self = Self(1.0);

    /// For values whose greatest size is that of `a` or of `b`.
    pub(super) fn for_range<T: Element>((a, b): (T, T)) -> Self {
        /// 2⁶⁰⁰.
        const FAR: f64 = f64::from_bits((1023 + 600) << 52);
        match a.to_f64().abs().max(b.to_f64().abs()) {
            _ if T::TYPE != ElementType::F64 => Self::NONE,
            ..1e-100 => Self(FAR),
            1e100.. => Self(1.0 / FAR),
            _ => Self::NONE,
        }
    }

    /// `a − b`, zoomed.
    #[inline(always)]
    pub(super) fn difference<T: Element>(self, a: T, b: T) -> f64 {
        match T::TYPE {
            ElementType::F64 => a.to_f64() * self.0 - b.to_f64() * self.0,
            _ => a.minus(b),
        }
    }
}

/// `weight × (to − from)`, even if the difference alone would overflow.
#[inline(always)]
pub(super) fn weighted_gap<T: Element>(weight: f64, from: T, to: T) -> f64 {
    let gap = to.minus(from);
    if gap.is_finite() { weight * gap } else { weight * to.to_f64() - weight * from.to_f64() }
}
