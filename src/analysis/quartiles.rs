//! Parzen's quartile summary: location, scale, outliers, skewness and tails.

use super::precision::{check_resolved, is_tied};
use crate::distributions::{Distribution, Method, quantiles};
use crate::elements::{Element, Error, Point, Result};

const LEVELS: [f64; 5] = [0.05, 0.25, 0.5, 0.75, 0.95];

/// How far a tail reaches, by the size of its quantile/quartile score.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Tail {
    /// Below ½, as for a uniform law.
    Short,
    /// From ½ to 1, as for a normal law.
    Medium,
    /// Above 1, as for a Cauchy law.
    Long,
}

/// Shape on the [quantile/quartile scale](QuartileSummary::score), free of location and scale.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Shape {
    /// The median's score, within ±¼. It is *negative* when the right side is the longer.
    pub skewness: f64,
    /// The score of the 5% quantile.
    pub left_score: f64,
    /// The score of the 95% quantile.
    pub right_score: f64,
    /// The class of `left_score`.
    pub left_tail: Tail,
    /// The class of `right_score`.
    pub right_tail: Tail,
}

/// The mass strictly beyond each fence: counts for counted data, else in the units of its total.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Outliers {
    /// Below the lower fence.
    pub low: f64,
    /// Above the upper fence.
    pub high: f64,
}

/// The quartile summary, from mid-quantiles.
///
/// ```
/// use midq::{QuartileSummary, Sorted, Tail};
///
/// let summary = QuartileSummary::of(&Sorted::new(&[9, 10, 11, 21, 26, 48, 56, 60, 60, 99])?)?;
/// assert_eq!((summary.q1, summary.q2), (11.0, 37.0));
/// let shape = summary.shape.unwrap();
/// assert_eq!((shape.left_tail, shape.right_tail), (Tail::Short, Tail::Medium));
/// assert!(summary.is_outlier(131.0)?);
/// # Ok::<(), midq::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct QuartileSummary {
    /// The lower quartile.
    pub q1: f64,
    /// The mid-median.
    pub q2: f64,
    /// The upper quartile.
    pub q3: f64,
    /// The location, `(q1 + q3) / 2`.
    pub mid_quartile: f64,
    /// The scale, `2 (q3 − q1)`.
    pub iqr2: f64,
    /// Tukey's lower fence, `mid_quartile − iqr2`.
    pub lower_fence: f64,
    /// Tukey's upper fence, `mid_quartile + iqr2`.
    pub upper_fence: f64,
    /// None if the scale is zero, as it is when all the values are tied.
    pub shape: Option<Shape>,
    /// False if the quantiles are a summary's estimates.
    pub is_exact: bool,
}

impl QuartileSummary {
    /// Summarises any distribution whose quartiles are finite.
    ///
    /// Values whose spread is too small beside their size for an `f64` to show it to 1% are refused.
    pub fn of<D: Distribution>(distribution: &D) -> Result<Self> {
        let mut values = LEVELS;
        for value in &mut values {
            *value = distribution.mid_quantile(*value)?;
        }
        let summary = Self::from_quantiles(values, distribution.is_exact())?;
        summary.check_resolves(distribution).map(|()| summary)
    }

    /// Summarises unsorted data, which is reordered.
    pub fn of_unsorted<T: Element>(data: &mut [T]) -> Result<Self> {
        let mut values = [0.0; LEVELS.len()];
        quantiles(data, &LEVELS, Method::Mid, &mut values)?;
        let summary = Self::from_quantiles(values, true)?;
        let is_tied = || data.iter().all(|value| Some(value) == data.first());
        Error::Precision.unless(summary.resolves::<T>() || is_tied()).map(|()| summary)
    }

    /// Whether the scale is well above what rounding values of `T` to `f64` loses.
    fn resolves<T: Element>(&self) -> bool {
        size_of::<T>() < 8 || check_resolved(self.iqr2, self.q1.abs().max(self.q3.abs())).is_ok()
    }

    /// Fails if rounding has spoilt the scale of the distribution that this summarises.
    pub(super) fn check_resolves<D: Distribution>(&self, distribution: &D) -> Result<()> {
        Error::Precision.unless(self.resolves::<D::Value>() || is_tied(distribution))
    }

    /// The summary without its shape.
    pub(crate) fn from_quartiles([q1, q2, q3]: [f64; 3]) -> Result<Self> {
        Error::Infinite.unless(q1.is_finite() && q3.is_finite())?;
        let (mid_quartile, iqr2) = (q1.midpoint(q3), 2.0 * (q3 - q1));
        let (lower_fence, upper_fence) = (mid_quartile - iqr2, mid_quartile + iqr2);
        Error::Overflow.unless(lower_fence.is_finite() && upper_fence.is_finite())?;
        Ok(Self {
            q1,
            q2,
            q3,
            mid_quartile,
            iqr2,
            lower_fence,
            upper_fence,
            shape: None,
            is_exact: true,
        })
    }

    fn from_quantiles([left, q1, q2, q3, right]: [f64; 5], is_exact: bool) -> Result<Self> {
        let mut summary = Self { is_exact, ..Self::from_quartiles([q1, q2, q3])? };
        if summary.iqr2 > 0.0 {
            summary.shape = Some(Shape {
                skewness: summary.score(q2)?,
                left_score: summary.score(left)?,
                right_score: summary.score(right)?,
                left_tail: summary.tail(left),
                right_tail: summary.tail(right),
            });
        }
        Ok(summary)
    }

    /// A value on the quantile/quartile scale, where the quartiles are ±¼ and the fences ±1.
    pub fn score(&self, value: f64) -> Result<f64> {
        Error::Nan.unless(!value.is_nan())?;
        Error::AllTied.unless(self.iqr2 > 0.0)?;
        let distance = value - self.mid_quartile;
        Ok(if distance.is_finite() {
            distance / self.iqr2
        } else {
            (value / 2.0 - self.mid_quartile / 2.0) / self.iqr2 * 2.0
        })
    }

    /// Whether a value lies strictly beyond a fence.
    pub fn is_outlier(&self, value: f64) -> Result<bool> {
        Error::Nan.unless(!value.is_nan())?;
        Ok(value < self.lower_fence - self.rounding() || value > self.upper_fence + self.rounding())
    }

    /// How much of a distribution lies strictly beyond each fence.
    pub fn outliers<D: Distribution>(&self, distribution: &D) -> Result<Outliers> {
        distribution.require_exact()?;
        // Counting from the next `f64` spares the large integers that round to a fence.
        let low =
            distribution.split(Point::real((self.lower_fence - self.rounding()).next_down()))?;
        let high =
            distribution.split(Point::real((self.upper_fence + self.rounding()).next_up()))?;
        Ok(Outliers { low: low.through, high: high.total - high.below })
    }

    fn tail(&self, quantile: f64) -> Tail {
        if self.is_outlier(quantile) == Ok(true) {
            Tail::Long
        } else if (quantile - self.mid_quartile).abs() < self.iqr2 / 2.0 - self.rounding() {
            Tail::Short
        } else {
            Tail::Medium
        }
    }

    /// How far rounding may have moved a fence. Integer data often lies exactly on a fence or a
    /// class boundary that was computed from thirds, and must not be pushed over it.
    fn rounding(&self) -> f64 {
        let size = self.lower_fence.abs().max(self.upper_fence.abs());
        (16.0 * f64::EPSILON * size).min(self.iqr2 / 1024.0)
    }
}
