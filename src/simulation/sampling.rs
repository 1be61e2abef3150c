//! Draws through the quantile function, with and without rejection.

use rand_core::Rng;

use super::run::{BATCH, Simulation, uniform};
use crate::analysis::comparison::Comparison;
use crate::analysis::dependence::Conditional;
use crate::distributions::Distribution;
use crate::elements::{Element, Error, Result};
use crate::order;

/// How far a density may pass its bound, as a share of it, before that is more than rounding.
const SLACK: f64 = 1e-9;

impl<R: Rng> Simulation<'_, R> {
    /// Fills `out` with independent draws: the quantiles at uniform probabilities.
    pub fn sample<D: Distribution>(&mut self, law: &D, out: &mut [D::Value]) -> Result<()> {
        self.meter.start(out.len() as u64);
        law.require_exact()?;
        let (mut levels, mut values) = ([0.0; BATCH], [D::Value::default(); BATCH]);
        self.meter.fill(out, |_, batch| {
            let (levels, values) = (&mut levels[..batch.len()], &mut values[..batch.len()]);
            levels.fill_with(|| uniform(&mut self.rng));
            quantiles(law, levels, values).map(|()| batch.copy_from_slice(values))
        })
    }

    /// The bootstrap: fills `out` with draws, with replacement, from `data` in any order.
    ///
    /// ```
    /// use midq::simulation::Simulation;
    /// use rand::SeedableRng;
    ///
    /// let (data, mut draws) = ([7, 3, 9], [0; 10]);
    /// let mut simulation = Simulation::new(rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(1));
    /// simulation.resample(&data, &mut draws)?;
    /// assert!(draws.iter().all(|draw| data.contains(draw)));
    /// # Ok::<(), midq::Error>(())
    /// ```
    pub fn resample<T: Element>(&mut self, data: &[T], out: &mut [T]) -> Result<()> {
        self.meter.start(out.len() as u64);
        Error::Empty.unless(!data.is_empty())?;
        order::check_no_nan(data)?;
        let mut rows = [0; BATCH];
        self.meter.fill(out, |_, batch| {
            // Each row's chance is within 2⁻⁶⁴ of its due.
            let row = || ((u128::from(self.rng.next_u64()) * data.len() as u128) >> 64) as usize;
            rows[..batch.len()].fill_with(row);
            // On their own, many reads can wait for memory at once.
            batch.iter_mut().zip(&rows).for_each(|(slot, &row)| *slot = data[row]);
            Ok(())
        })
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
        self.reject(reference, check_bound(bound), out, |u, _| chance(density(u) / bound), is_under)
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
        self.reject(reference, checks, out, |u, _| chance(comparison.density(u)? / bound), is_under)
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
        let shortfall = |_, value| {
            let shortfall = log_bound - log_likelihood(value);
            if shortfall >= 0.0 {
                return Ok(shortfall);
            }
            Error::Nan.unless(!shortfall.is_nan())?;
            Error::BoundExceeded.unless(-shortfall <= SLACK + rounding).map(|()| 0.0)
        };
        self.reject(prior, checks, out, shortfall, is_under_decay)
    }

    /// If the `checks` passed, gives each try a `mark` from its probability and its value, and
    /// keeps those that `accepts` takes, given another uniform number and the mark.
    fn reject<D: Distribution>(
        &mut self,
        reference: &D,
        checks: Result<()>,
        out: &mut [D::Value],
        mut mark: impl FnMut(f64, D::Value) -> Result<f64>,
        accepts: impl Fn(f64, f64) -> bool,
    ) -> Result<()> {
        self.meter.start(out.len() as u64);
        checks.and(reference.require_exact())?;
        let (mut levels, mut rolls) = ([0.0; BATCH], [0.0; BATCH]);
        let [mut values, mut survivors] = [[D::Value::default(); BATCH]; 2];
        while let rest @ [_, ..] = &mut out[self.meter.progress.done as usize..] {
            let tries_left = self.max_tries - self.meter.progress.tries;
            Error::TriesExhausted.unless(tries_left > 0)?;
            // No more tries than places, so that the generator is never run ahead.
            let len = self.meter.allow(tries_left.min(rest.len() as u64) as usize)?;
            for (level, roll) in levels[..len].iter_mut().zip(&mut rolls) {
                (*level, *roll) = (uniform(&mut self.rng), uniform(&mut self.rng));
            }
            self.meter.progress.tries += len as u64;
            quantiles(reference, &levels[..len], &mut values[..len])?;
            // The marks replace the levels, in a loop that does little but call the caller's code.
            let mut marked = 0;
            let outcome = levels[..len].iter_mut().zip(&values).try_for_each(|(level, &value)| {
                mark(*level, value).map(|mark| (*level, marked) = (mark, marked + 1))
            });
            let mut kept = 0;
            for ((&mark, &roll), &value) in levels[..marked].iter().zip(&rolls).zip(&values) {
                // Every value is written and only a kept one stays, so no branch depends on chance.
                survivors[kept] = value;
                kept += usize::from(accepts(roll, mark));
            }
            rest[..kept].copy_from_slice(&survivors[..kept]);
            self.meter.progress.done += kept as u64;
            outcome?;
        }
        Ok(())
    }
}

/// A call in bulk has a fixed cost, which a few quantiles do not repay.
fn quantiles<D: Distribution>(law: &D, levels: &[f64], out: &mut [D::Value]) -> Result<()> {
    if levels.len() >= 16 {
        return law.left_quantiles(levels, out);
    }
    out.iter_mut().zip(levels).try_for_each(|(slot, &p)| law.left_quantile(p).map(|q| *slot = q))
}

fn check_bound(bound: f64) -> Result<()> {
    Error::InvalidParameter.unless(bound > 0.0 && bound.is_finite())
}

#[inline]
fn chance(share: f64) -> Result<f64> {
    Error::Nan.unless(!share.is_nan())?;
    Error::InvalidWeight.unless(share >= 0.0)?;
    Error::BoundExceeded.unless(share <= 1.0 + SLACK).map(|()| share)
}

#[inline]
fn is_under(roll: f64, chance: f64) -> bool {
    roll < chance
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
