//! A model's cdf and quantile over arrays.

use super::Family::{Cauchy, Exponential, Laplace, Logistic, Lognormal, Normal, Uniform, Weibull};
use super::{Model, Tails, normal};
use crate::elements::{Error, Result};
use crate::order::{self, Backend};

/// A batch goes through one short loop after another, which the processor overlaps or vectorises
/// far better than one long one, and stays in its nearest cache meanwhile.
///
/// It is a local array, or else the compiler would have to assume that it overlaps `exp`'s table.
const BATCH: usize = if cfg!(vector_kernels) { 128 } else { 4 };

/// Replaces each value, in a loop that is compiled anew for each of the listed families.
macro_rules! replace {
    ($values:ident, $law:ident, [$($family:pat),*], |$value:ident| $new:expr) => {
        match $law.family {
            // Without vectors one loop is enough. Hiding the law keeps the choice of family inside
            // it, as a plain jump table that the firmware check can follow.
            _ if cfg!(not(vector_kernels)) => replace!($values, |$value| {
                let $law = core::hint::black_box(&$law);
                $new
            }),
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
        Backend::best().vectorize(
            #[inline(always)]
            || self.write_cdfs(values, out),
        )
    }

    #[inline(always)]
    fn write_cdfs(&self, values: &[f64], out: &mut [f64]) -> Result<()> {
        let (model, law, base) = (*self, self.standard, self.standard.base());
        if matches!(law.family, Uniform) {
            // So little work is not worth a batch.
            for (slot, &value) in out.iter_mut().zip(values) {
                *slot = law.tails(model.standardise_number(value))?.lower;
            }
            return Ok(());
        }
        let mut buffer = [0.0; BATCH];
        for (out, values) in out.chunks_mut(BATCH).zip(values.chunks(BATCH)) {
            let batch = &mut buffer[..out.len().min(BATCH)];
            for (slot, &value) in batch.iter_mut().zip(values) {
                *slot = model.standardise_number(value);
            }
            replace!(batch, law, [Weibull(_), Lognormal(_)], |x| law.lower_to_base(x));
            replace!(batch, base, [Exponential, Normal, Logistic, Laplace, Cauchy], |x| {
                base.tails(x)?.lower
            });
            out.iter_mut().zip(batch).for_each(|(slot, cdf)| *slot = *cdf);
        }
        Ok(())
    }

    /// Writes the [`quantile`](Self::quantile) at each probability. Bad input, or a quantile that
    /// would overflow, leaves `out` as it was.
    pub fn quantiles(&self, p: &[f64], out: &mut [f64]) -> Result<()> {
        Error::LengthMismatch.unless(p.len() == out.len())?;
        let are_valid = Backend::best().vectorize(
            #[inline(always)]
            || p.iter().fold(true, |so_far, &p| so_far & (0.0..=1.0).contains(&p)),
        );
        Error::InvalidProbability.unless(are_valid)?;
        if self.can_overflow() {
            let inner = p.iter().filter(|&&p| 0.0 < p && p < 1.0);
            let (least, greatest) = inner.fold((1.0, 0.0), |(a, b), p| (p.min(a), p.max(b)));
            self.check_finite(least, greatest)?;
        }
        Backend::best().vectorize(
            #[inline(always)]
            || self.write_quantiles(p, out),
        )
    }

    #[inline(always)]
    fn write_quantiles(&self, p: &[f64], out: &mut [f64]) -> Result<()> {
        let (model, law, base) = (*self, self.standard, self.standard.base());
        if matches!(law.family, Uniform) {
            out.iter_mut().zip(p).for_each(|(slot, &p)| *slot = model.place(p));
            return Ok(());
        }
        let mut buffer = [0.0; BATCH];
        for (out, p) in out.chunks_mut(BATCH).zip(p.chunks(BATCH)) {
            let batch = &mut buffer[..out.len().min(BATCH)];
            if matches!(base.family, Normal) {
                normal::quantiles(p, batch);
            } else {
                batch.iter_mut().zip(p).for_each(|(slot, &p)| *slot = p);
                replace!(batch, base, [Exponential, Logistic, Laplace, Cauchy], |p| {
                    base.quantile(Tails::below(p))?
                });
            }
            replace!(batch, law, [Weibull(_), Lognormal(_)], |x| law.raise_from_base(x));
            out.iter_mut().zip(batch).for_each(|(slot, x)| *slot = model.place(*x));
        }
        Ok(())
    }

    /// Whether the quantile at any level between 0 and 1 does.
    fn can_overflow(&self) -> bool {
        // These laws stay within 745 of 0, the logarithm of the least `f64`.
        let is_light = matches!(self.family(), Uniform | Exponential | Normal | Logistic | Laplace);
        let is_safe = is_light && self.location.abs() < 1e300 && self.scale < 1e300;
        !is_safe && self.check_finite(0f64.next_up(), 1f64.next_down()).is_err()
    }

    fn check_finite(&self, least: f64, greatest: f64) -> Result<()> {
        [least, greatest].iter().try_for_each(|&p| self.quantile_at(Tails::below(p)).map(drop))
    }
}
