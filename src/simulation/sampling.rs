//! Draws through the quantile function, with and without rejection.

use core::hint::select_unpredictable;

use rand_core::Rng;

use super::run::Simulation;
use crate::comparison::Comparison;
use crate::dependence::Conditional;
use crate::distributions::Distribution;
use crate::elements::{Error, Result};

/// How far a density may pass its bound, as a share of it, before that is more than rounding.
const SLACK: f64 = 1e-9;

impl<R: Rng> Simulation<'_, R> {
    /// Fills `out` with independent draws: the quantiles at uniform probabilities. From a sample,
    /// that is the bootstrap.
    pub fn sample<D: Distribution>(&mut self, law: &D, out: &mut [D::Value]) -> Result<()> {
        self.meter.start(out.len() as u64);
        law.require_exact()?;
        for slot in out {
            *slot = self.draw(law)?.1;
            self.meter.progress.done += 1;
        }
        Ok(())
    }

    /// Draws from the law whose comparison density against `reference` is proportional to
    /// `density`, a function on (0, 1) that never exceeds `bound`.
    pub fn rejection<D: Distribution>(
        &mut self,
        reference: &D,
        mut density: impl FnMut(f64) -> f64,
        bound: f64,
        out: &mut [D::Value],
    ) -> Result<()> {
        self.reject(reference, check_bound(bound), out, |u, _, roll| {
            beats(density(u) / bound, roll)
        })
    }

    /// Draws from the distribution that `comparison` compares with `reference`. A draw takes
    /// `bound` tries on average; no density may exceed it, and no mass may be unmatched.
    ///
    /// ```
    /// use midq::{Sorted, comparison::PpCurve, simulation::Simulation};
    /// use rand::SeedableRng;
    ///
    /// let (g, f) = (Sorted::new(&[1, 2, 2, 3])?, Sorted::new(&[2, 3, 3, 3])?);
    /// let curve = PpCurve::new(&g, &f)?;
    /// let mut draws = [0; 100];
    /// let mut simulation = Simulation::new(rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(1));
    /// simulation.through_comparison(&g, &curve, curve.summary().max_density, &mut draws)?;
    /// assert!(!draws.contains(&1));
    /// # Ok::<(), midq::Error>(())
    /// ```
    pub fn through_comparison<D: Distribution>(
        &mut self,
        reference: &D,
        comparison: &impl Comparison,
        bound: f64,
        out: &mut [D::Value],
    ) -> Result<()> {
        let checks = comparison.unmatched().and_then(|unmatched| {
            Error::SupportMismatch.unless(unmatched == 0.0).and(check_bound(bound))?;
            // A density's mean is 1, so it passes any lower bound somewhere.
            Error::BoundExceeded.unless(bound * (1.0 + SLACK) >= 1.0)
        });
        self.reject(reference, checks, out, |u, _, roll| {
            beats(comparison.density(u)? / bound, roll)
        })
    }

    /// Draws y at one value of x, given all of `y` and the dependence density at that x.
    pub fn conditional<D: Distribution>(
        &mut self,
        y: &D,
        conditional: &Conditional<'_>,
        out: &mut [D::Value],
    ) -> Result<()> {
        self.through_comparison(y, conditional, conditional.max_density(), out)
    }

    /// Draws from a posterior, by keeping each draw from `prior` with probability
    /// `exp(log_likelihood − log_bound)`. The bound is best at the greatest log-likelihood.
    pub fn posterior<D: Distribution>(
        &mut self,
        prior: &D,
        mut log_likelihood: impl FnMut(D::Value) -> f64,
        log_bound: f64,
        out: &mut [D::Value],
    ) -> Result<()> {
        // The rounding of a log-likelihood grows with its size.
        let rounding = 64.0 * f64::EPSILON * log_bound.abs();
        let checks = Error::InvalidParameter.unless(log_bound.is_finite());
        self.reject(prior, checks, out, |_, value, roll| {
            let shortfall = log_bound - log_likelihood(value);
            if shortfall >= 0.0 {
                Ok(is_under_decay(roll, shortfall))
            } else {
                Error::Nan.unless(!shortfall.is_nan())?;
                Error::BoundExceeded.unless(-shortfall <= SLACK + rounding).map(|()| true)
            }
        })
    }

    /// If the `checks` passed, keeps each draw that `accepts` takes, given its probability, its
    /// value and another uniform number.
    fn reject<D: Distribution>(
        &mut self,
        reference: &D,
        checks: Result<()>,
        out: &mut [D::Value],
        mut accepts: impl FnMut(f64, D::Value, f64) -> Result<bool>,
    ) -> Result<()> {
        self.meter.start(out.len() as u64);
        checks.and(reference.require_exact())?;
        while let Some(slot) = out.get_mut(self.meter.progress.done as usize) {
            Error::TriesExhausted.unless(self.meter.progress.tries < self.max_tries)?;
            let (u, value) = self.draw(reference)?;
            let is_kept = accepts(u, value, self.uniform())?;
            // With no branch on chance, the processor can work on several tries at once.
            *slot = select_unpredictable(is_kept, value, *slot);
            self.meter.progress.done += u64::from(is_kept);
        }
        Ok(())
    }

    /// One try: a uniform probability and its quantile.
    #[inline]
    pub(super) fn draw<D: Distribution>(&mut self, law: &D) -> Result<(f64, D::Value)> {
        self.meter.tick()?;
        let u = self.uniform();
        Ok((u, law.left_quantile(u)?))
    }
}

fn check_bound(bound: f64) -> Result<()> {
    Error::InvalidParameter.unless(bound > 0.0 && bound.is_finite())
}

#[inline]
fn beats(chance: f64, roll: f64) -> Result<bool> {
    Error::Nan.unless(!chance.is_nan())?;
    Error::InvalidWeight.unless(chance >= 0.0)?;
    Error::BoundExceeded.unless(chance <= 1.0 + SLACK).map(|()| roll < chance)
}

/// Whether `roll` is below `exp(−x)`, for `x ≥ 0`. Taylor's series mostly decides: its first five
/// terms fall short of `exp(x)` by at most the share `x⁵ / 120`.
#[inline]
fn is_under_decay(roll: f64, x: f64) -> bool {
    let square = x * x;
    let scaled = roll * (1.0 + x + square * (0.5 + x * (1.0 / 6.0) + square * (1.0 / 24.0)));
    let margin = square * square * x * (1.0 / 120.0);
    // One comparison, as a branch on either side alone would be unpredictable.
    let is_close = (1.0 - scaled) * (scaled - (1.0 - margin)) >= 0.0;
    if is_close { roll < libm::exp(-x) } else { scaled < 1.0 }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_series_decides_as_the_exponential_does() {
        let shortfalls = (0..400).map(|step| f64::from(step) / 20.0).chain([1e100, f64::INFINITY]);
        for x in shortfalls {
            for roll in (0..2000).map(|step| (f64::from(step) + 0.5) / 2000.0) {
                assert_eq!(super::is_under_decay(roll, x), roll < libm::exp(-x), "{roll} {x}");
            }
        }
    }
}
