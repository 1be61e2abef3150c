//! Confidence limits about a Q-Q plot.

use libm::sqrt;

use super::curves::{check_ends, knots};
use crate::analysis::intervals::each_tail;
use crate::analysis::precision::finite_range;
use crate::distributions::models::{Model, Tails, normal};
use crate::distributions::{Discrete, interpolate};
use crate::elements::{Element, Error, Result};

/// A point of a Q-Q plot, with confidence limits for the population's quantile there.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)]
pub struct BandPoint {
    /// The model's quantile.
    pub x: f64,
    /// The sample's value.
    pub y: f64,
    /// The lower limit, which may be −∞.
    pub lower: f64,
    /// The upper limit, which may be +∞.
    pub upper: f64,
}

impl BandPoint {
    /// The point, if a band could hold it.
    pub(super) fn checked(self) -> Result<Self> {
        let Self { x, y, lower, upper } = self;
        Error::Nan.unless(![x, y, lower, upper].iter().any(|field| field.is_nan()))?;
        Error::Infinite.unless(x.is_finite() && y.is_finite())?;
        let is_interval = lower <= upper && lower < f64::INFINITY && upper > f64::NEG_INFINITY;
        Error::InvalidParameter.unless(is_interval).map(|()| self)
    }
}

/// Reads the mid-quantile at ascending levels in one pass over the knots.
#[derive(Clone)]
struct Walk<I> {
    knots: I,
    /// As (level, value).
    behind: (f64, f64),
    ahead: (f64, f64),
}

impl<I: Iterator<Item = (Tails, f64)>> Walk<I> {
    fn new(knots: I, least: f64) -> Self {
        Self { knots, behind: (0.0, least), ahead: (0.0, least) }
    }

    /// Infinite outside (0, 1), as a confidence quantile is.
    #[inline]
    fn limit_at(&mut self, level: f64) -> Result<f64> {
        if level <= 0.0 || level >= 1.0 {
            return Ok(f64::INFINITY.copysign(level - 0.5));
        }
        while self.ahead.0 < level {
            let next = self.knots.next().map(|(knot, value)| (knot.lower, value));
            (self.behind, self.ahead) = (self.ahead, next.unwrap_or((1.0, self.ahead.1)));
        }
        let share = (level - self.behind.0) / (self.ahead.0 - self.behind.0);
        interpolate(self.behind.1, self.ahead.1, share)
    }
}

/// The Q-Q plot with Parzen's [large-sample limits](crate::intervals::QuantileConfidence) at each
/// point. The confidence `1 − alpha` is for each point alone. O(n).
pub fn confidence_band(
    sample: &impl Discrete,
    model: &Model,
    alpha: f64,
) -> Result<impl Iterator<Item = Result<BandPoint>> + Clone> {
    check_ends(sample, model)?;
    let least = finite_range(sample)?.0.to_f64();
    let z = normal::quantile(Tails::above(each_tail(alpha)?));
    let width = z / sqrt(sample.sample_size()? as f64);
    // Within (0, 1), each limit's level rises with the knot.
    let mut lower = Walk::new(knots(sample), least);
    let mut upper = lower.clone();
    Ok(knots(sample).map(move |(knot, y)| {
        let reach = width * sqrt(knot.lower * knot.upper);
        Ok(BandPoint {
            x: model.quantile_at(knot)?,
            y,
            lower: lower.limit_at(knot.lower - reach)?,
            upper: upper.limit_at(knot.lower + reach)?,
        })
    }))
}

/// Whether a candidate curve stays inside a band, given its height at each point's `x`.
pub fn band_contains(band: &[BandPoint], heights: &[f64]) -> Result<bool> {
    Error::Empty.unless(!band.is_empty())?;
    Error::LengthMismatch.unless(band.len() == heights.len())?;
    band.iter().zip(heights).try_fold(true, |is_inside, (point, height)| {
        Error::Nan.unless(!height.is_nan())?;
        let BandPoint { lower, upper, .. } = point.checked()?;
        Ok(is_inside && (lower..=upper).contains(height))
    })
}
