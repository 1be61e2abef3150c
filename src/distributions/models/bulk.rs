//! A model's cdf and quantile over arrays.

use super::Family::{Cauchy, Exponential, Laplace, Logistic, Lognormal, Normal, Uniform, Weibull};
use super::{Model, Tails};
use crate::elements::{Error, Result};
use crate::order;

/// A batch goes through one short loop after another, which the processor overlaps or vectorises
/// far better than one long one, and stays in its nearest cache meanwhile.
const BATCH: usize = 512;

/// Replaces each value, in a loop that is compiled anew for each of the listed families.
macro_rules! replace {
    ($values:ident, $law:ident, [$($family:pat),*], |$value:ident| $new:expr) => {
        match $law.family {
            $($family => replace!($values, |$value| $new),)*
            _ => replace!($values, |$value| $new),
        }
    };
    ($values:ident, |$value:ident| $new:expr) => {
        for slot in $values.iter_mut() {
            let $value = *slot;
            *slot = $new;
        }
    };
}

impl Model {
    /// Writes the [`cdf`](Self::cdf) at each value. Bad input leaves `out` as it was.
    pub fn cdfs(&self, values: &[f64], out: &mut [f64]) -> Result<()> {
        Error::LengthMismatch.unless(values.len() == out.len())?;
        order::check_no_nan(values)?;
        let (model, law, base) = (*self, self.standard, self.standard.base());
        for (batch, values) in out.chunks_mut(BATCH).zip(values.chunks(BATCH)) {
            batch.iter_mut().zip(values).for_each(|(slot, &y)| *slot = model.standardise_number(y));
            replace!(batch, law, [Weibull(_), Lognormal(_)], |x| law.lower_to_base(x));
            replace!(batch, base, [Uniform, Exponential, Normal, Logistic, Laplace, Cauchy], |x| {
                base.tails(x)?.lower
            });
        }
        Ok(())
    }

    /// Writes the [`quantile`](Self::quantile) at each probability. Bad input, or a quantile that
    /// would overflow, leaves `out` as it was.
    pub fn quantiles(&self, p: &[f64], out: &mut [f64]) -> Result<()> {
        Error::LengthMismatch.unless(p.len() == out.len())?;
        let are_valid = p.iter().fold(true, |so_far, &p| so_far & (0.0..=1.0).contains(&p));
        Error::InvalidProbability.unless(are_valid)?;
        if self.check_finite(0f64.next_up(), 1f64.next_down()).is_err() {
            let inner = p.iter().filter(|&&p| 0.0 < p && p < 1.0);
            let (least, greatest) = inner.fold((1.0, 0.0), |(a, b), p| (p.min(a), p.max(b)));
            self.check_finite(least, greatest)?;
        }
        let (model, law, base) = (*self, self.standard, self.standard.base());
        for (batch, p) in out.chunks_mut(BATCH).zip(p.chunks(BATCH)) {
            batch.iter_mut().zip(p).for_each(|(slot, &p)| *slot = p);
            replace!(batch, base, [Uniform, Exponential, Normal, Logistic, Laplace, Cauchy], |p| {
                base.quantile(Tails::below(p))?
            });
            replace!(batch, law, [Weibull(_), Lognormal(_)], |x| law.raise_from_base(x));
            replace!(batch, |x| model.place(x));
        }
        Ok(())
    }

    fn check_finite(&self, least: f64, greatest: f64) -> Result<()> {
        [least, greatest].iter().try_for_each(|&p| self.quantile_at(Tails::below(p)).map(drop))
    }
}
