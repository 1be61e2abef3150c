//! A model's cdf and quantile over arrays.

use super::{Model, Tails};
use crate::elements::{Error, Probability, Result};
use crate::order;

impl Model {
    /// Writes the [`cdf`](Self::cdf) at each value. Bad input leaves `out` as it was.
    pub fn cdfs(&self, values: &[f64], out: &mut [f64]) -> Result<()> {
        Error::LengthMismatch.unless(values.len() == out.len())?;
        order::check_no_nan(values)?;
        for (slot, &value) in out.iter_mut().zip(values) {
            *slot = self.cdf(value)?;
        }
        Ok(())
    }

    /// Writes the [`quantile`](Self::quantile) at each probability. Bad input, or a quantile that
    /// would overflow, leaves `out` as it was.
    pub fn quantiles(&self, p: &[f64], out: &mut [f64]) -> Result<()> {
        Error::LengthMismatch.unless(p.len() == out.len())?;
        // Probabilities order as their bits do. Wrapping sends 0 and 1, which cannot overflow, last.
        const ONE: u64 = 1f64.to_bits();
        let (mut from_zero, mut from_one) = (u64::MAX, u64::MAX);
        for p in p {
            let bits = p.real()?.to_bits();
            from_zero = from_zero.min(bits.wrapping_sub(1));
            from_one = from_one.min((ONE - 1).wrapping_sub(bits));
        }
        for bits in [from_zero.wrapping_add(1), (ONE - 1).wrapping_sub(from_one)] {
            self.quantile_at(Tails::below(f64::from_bits(bits)))?;
        }
        for (slot, &p) in out.iter_mut().zip(p) {
            *slot = self.inlined_quantile(Tails::below(p.abs()))?;
        }
        Ok(())
    }
}
