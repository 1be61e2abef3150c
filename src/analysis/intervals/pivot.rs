//! Confidence in any parameter, by inverting a pivot.

use super::{Bisection, Confidence, Interval, PValues, each_tail};
use crate::distributions::Distribution;
use crate::distributions::models::Tails;
use crate::elements::{Element, Error, Point, Result};

/// Confidence in any parameter that has a pivot: a monotone function of the parameter, computed
/// from the data, whose law at the true value is known.
///
/// ```
/// use midq::intervals::{Confidence, Pivot};
/// use midq::models::{Family, Model};
///
/// // Ten exponential lifetimes add up to 400 hours. Over their true mean, that sum is gamma.
/// let law = Model::standard(Family::Gamma(10.0))?;
/// let lifetime = Pivot::new(|mean| 400.0 / mean, &law, 1.0, 1e6)?.interval(0.05)?;
/// assert!((lifetime.lower - 23.4126).abs() < 1e-4 && (lifetime.upper - 83.4134).abs() < 1e-4);
/// # Ok::<(), midq::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Pivot<'a, F, D> {
    function: F,
    law: &'a D,
    bracket: (f64, f64),
    is_increasing: bool,
}

impl<'a, F: Fn(f64) -> f64, D: Distribution> Pivot<'a, F, D> {
    /// Solutions are sought from `lower` to `upper`, with at most 66 calls of `function` each.
    pub fn new(function: F, law: &'a D, lower: f64, upper: f64) -> Result<Self> {
        law.require_exact()?;
        Bisection::new(0.0, lower, upper)?;
        let (first, last) = (function(lower), function(upper));
        Error::Nan.unless(!first.is_nan() && !last.is_nan())?;
        Error::NoRoot.unless(first != last)?;
        Ok(Self { function, law, bracket: (lower, upper), is_increasing: first < last })
    }

    /// The parameter that has `level` of the confidence below it.
    fn limit(&self, level: Tails) -> Result<f64> {
        let level = if self.is_increasing { level } else { level.mirrored() };
        let target = match level.is_upper_smaller() {
            true => self.law.upper_quantile(level.upper)?.to_f64(),
            false => self.law.left_quantile(level.lower)?.to_f64(),
        };
        Error::NoRoot.unless(target.is_finite())?;
        Bisection::new(target, self.bracket.0, self.bracket.1)?
            .solve(|parameter| Ok((self.function)(parameter)))
    }
}

impl<F: Fn(f64) -> f64, D: Distribution> Confidence for Pivot<'_, F, D> {
    fn quantile(&self, u: f64) -> Result<f64> {
        self.limit(Tails::inside(u)?)
    }

    fn interval(&self, alpha: f64) -> Result<Interval> {
        let tail = Tails::below(each_tail(alpha)?);
        Ok(Interval { lower: self.limit(tail)?, upper: self.limit(tail.mirrored())? })
    }

    fn test(&self, hypothesis: f64) -> Result<PValues> {
        Error::Nan.unless(!hypothesis.is_nan())?;
        // The pivot need not be monotone, or even defined, outside its bracket.
        Error::InvalidParameter.unless((self.bracket.0..=self.bracket.1).contains(&hypothesis))?;
        let at = Point::real((self.function)(hypothesis));
        let (low, high) =
            (self.law.cdf(at)?, (self.law.survival(at)? + self.law.pmf(at)?).min(1.0));
        Ok(if self.is_increasing { PValues::new(low, high) } else { PValues::new(high, low) })
    }
}
