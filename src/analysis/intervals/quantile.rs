//! Large-sample confidence in a quantile.

use libm::sqrt;

use super::{Confidence, Interval, PValues, each_tail};
use crate::analysis::precision::check_integers_resolved;
use crate::distributions::Discrete;
use crate::distributions::models::{Tails, normal};
use crate::elements::{Error, Result};

/// Large-sample confidence in a quantile of any continuous population, in O(log n) a query.
///
/// For a guarantee at every sample size, see [`exact_interval`](super::exact_interval).
#[derive(Clone, Copy, Debug)]
pub struct QuantileConfidence<'a, D> {
    sample: &'a D,
    p: f64,
    /// The standard error of the sample's cdf at the true quantile.
    spread: f64,
}

impl<'a, D: Discrete> QuantileConfidence<'a, D> {
    /// For the quantile at `0 < p < 1`.
    pub fn new(sample: &'a D, p: f64) -> Result<Self> {
        sample.require_exact()?;
        let (level, count) = (Tails::inside(p)?, sample.sample_size()?);
        Error::Empty.unless(count > 0)?;
        check_integers_resolved(sample)?;
        Ok(Self { sample, p, spread: sqrt(level.lower * level.upper) / sqrt(count as f64) })
    }

    /// The limit at which the pivot is `z`.
    fn limit(&self, z: f64) -> Result<f64> {
        // Stopping at the sample's extremes instead would lose much of the coverage.
        match self.p + self.spread * z {
            ..=0.0 => Ok(f64::NEG_INFINITY),
            1.0.. => Ok(f64::INFINITY),
            level => self.sample.mid_quantile(level),
        }
    }
}

impl<D: Discrete> Confidence for QuantileConfidence<'_, D> {
    fn quantile(&self, u: f64) -> Result<f64> {
        self.limit(normal::quantile(Tails::inside(u)?))
    }

    fn interval(&self, alpha: f64) -> Result<Interval> {
        let z = normal::quantile(Tails::above(each_tail(alpha)?));
        Ok(Interval { lower: self.limit(-z)?, upper: self.limit(z)? })
    }

    fn test(&self, hypothesis: f64) -> Result<PValues> {
        let pivot = (self.sample.continuous_cdf(hypothesis)? - self.p) / self.spread;
        Ok(PValues::of_increasing_pivot(normal::tails(pivot)))
    }
}
