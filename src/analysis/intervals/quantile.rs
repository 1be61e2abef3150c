//! Large-sample confidence in a quantile.

use libm::{exp, log1p, sqrt};

use super::{Confidence, Interval, PValues, each_tail};
use crate::analysis::precision::check_integers_resolved;
use crate::distributions::Discrete;
use crate::distributions::models::{Tails, normal};
use crate::elements::{Error, Result};

/// The chance that none of `count` values falls in a `share` of the population. Not even the
/// sample's extreme is a limit with less risk than that. It stops at ½, which leaves an estimate.
fn all_aside(count: f64, share: f64) -> f64 {
    exp(count * log1p(-share)).min(0.5)
}

/// Large-sample confidence in a quantile of any continuous population, in O(log n) a query.
///
/// For a guarantee at every sample size, see [`exact_interval`](super::exact_interval). Ties make
/// these limits wider than they need be; [`mid_interval`](super::mid_interval) allows for them.
#[derive(Clone, Copy, Debug)]
pub struct QuantileConfidence<'a, D> {
    sample: &'a D,
    p: f64,
    /// The chances that every value is above the quantile, and that every value is below it.
    all_aside: [f64; 2],
    /// The standard error of the sample's cdf at the true quantile.
    spread: f64,
}

impl<'a, D: Discrete> QuantileConfidence<'a, D> {
    /// For the quantile at `0 < p < 1`. There are [too few](Error::TooFewValues) values if less than
    /// half of one is expected on either side of it.
    pub fn new(sample: &'a D, p: f64) -> Result<Self> {
        sample.require_exact()?;
        let (level, count) = (Tails::inside(p)?, sample.sample_size()?);
        Error::Empty.unless(count > 0)?;
        check_integers_resolved(sample)?;
        let count = count as f64;
        Error::TooFewValues.unless(level.smaller() >= 0.5 / count - f64::EPSILON)?;
        let all_aside = [level.lower, level.upper].map(|share| all_aside(count, share));
        Ok(Self { sample, p, all_aside, spread: sqrt(level.lower * level.upper) / sqrt(count) })
    }

    /// The limit that has `confidence` below it.
    fn limit(&self, confidence: Tails) -> Result<f64> {
        // Stopping at the sample's extremes instead would lose much of the coverage.
        match self.p + self.spread * normal::quantile(confidence) {
            level if level <= 0.0 || confidence.lower < self.all_aside[0] => Ok(f64::NEG_INFINITY),
            level if level >= 1.0 || confidence.upper < self.all_aside[1] => Ok(f64::INFINITY),
            level => self.sample.mid_quantile(level),
        }
    }
}

impl<D: Discrete> Confidence for QuantileConfidence<'_, D> {
    fn quantile(&self, u: f64) -> Result<f64> {
        self.limit(Tails::inside(u)?)
    }

    fn interval(&self, alpha: f64) -> Result<Interval> {
        let tail = Tails::below(each_tail(alpha)?);
        Ok(Interval { lower: self.limit(tail)?, upper: self.limit(tail.mirrored())? })
    }

    fn test(&self, hypothesis: f64) -> Result<PValues> {
        let pivot = (self.sample.continuous_cdf(hypothesis)? - self.p) / self.spread;
        // No evidence is stronger than every value lying on one side.
        let (tails, [above, below]) = (normal::tails(pivot), self.all_aside);
        Ok(PValues::new(tails.lower.max(above), tails.upper.max(below)))
    }
}
