//! The mean, from the knots alone.

use super::estimate::Curve;
use super::line::{Floats, Integers, Line};
use super::scale::Unit;
use super::table::Slot;
use super::{SummaryIn, element};
use crate::elements::{Element, Error, Result, Sum};

/// A mean, with what is certain about it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Mean {
    /// The best estimate, between `lower` and `upper`.
    pub value: f64,
    /// At most the true mean.
    pub lower: f64,
    /// At least the true mean.
    pub upper: f64,
}

impl<T: Element, S: AsRef<[Slot<T::Key>]> + ?Sized> SummaryIn<T, S> {
    /// The mean, with bounds. They differ only by rounding while the summary is exact.
    ///
    /// ```
    /// use midq::summary::{Focus, Summary};
    ///
    /// let mut summary = Summary::<u16, 82>::new(Focus::Even);
    /// (0..=1000).try_for_each(|step: u32| summary.push((step * 400 % 1001) as u16))?;
    /// let mean = summary.mean_bounds()?;
    /// assert!(mean.lower <= 500.0 && 500.0 <= mean.upper && (mean.value - 500.0).abs() < 5.0);
    /// # Ok::<(), midq::Error>(())
    /// ```
    pub fn mean_bounds(&self) -> Result<Mean> {
        let (min, max) = (self.min()?, self.max()?);
        Error::Infinite.unless(min.is_finite() && max.is_finite())?;
        let (table, count) = (self.table(), self.count());
        // Halved, so that no sum overflows.
        let term = |key: u64, values: u64| {
            element::<T>(key).to_f64() * (values as f64 / (2 * count) as f64)
        };

        // The lower bound has every value as low as the knots allow, and the upper as high.
        let (mut lower, mut upper, mut size) = (Sum::default(), Sum::default(), 0.0);
        let (mut bounds, mut passed) = (table.exact_bounds().peekable(), 0);
        while let Some((key, below, through)) = bounds.next() {
            let low = term(key, bounds.peek().map_or(count, |&(_, next, _)| next) - below);
            let high = term(key, through - passed);
            lower.add(low);
            upper.add(high);
            (size, passed) = (size + low.abs() / 2.0 + high.abs() / 2.0, through);
        }
        // A term is rounded five times at most, and may underflow.
        let margin = 16.0 * f64::EPSILON * size + f64::from_bits(2 * self.knot_count() as u64);
        let least = if T::IS_FLOAT { min.to_f64() } else { min.to_f64().next_down() };
        let most = if T::IS_FLOAT { max.to_f64() } else { max.to_f64().next_up() };
        let exact = 2.0 * upper.value();
        let lower = (2.0 * (lower.value() - margin)).max(least);
        let upper = (2.0 * (upper.value() + margin)).min(most);

        let value = match (self.is_exact(), T::IS_FLOAT) {
            (true, _) => exact,
            (_, true) => 2.0 * self.area(Floats::of::<T>()),
            _ => 2.0 * self.area(Integers),
        };
        Ok(Mean { value: value.max(lower).min(upper), lower, upper })
    }

    /// Half the mean of the quantiles' curve: the ties at each anchor, and two points between.
    fn area(&self, line: impl Line) -> f64 {
        let (table, unit) = (self.table(), Unit::for_count(self.count()));
        let curve = Curve { table, unit };
        let mut high = curve.anchor(0, table.rough(0, unit).0);
        let (mut low, mut counted, mut sum) = (high, 0, Sum::default());
        let units: u32 = (0..self.knot_count()).map(|index| table.rough(index, unit).0).sum();
        let mut add = |key, part: u32| {
            sum.add(element::<T>(key).to_f64() * (f64::from(part) / f64::from(2 * units)))
        };
        loop {
            let between = (high.first / 2).saturating_sub(counted);
            for part in [between / 2, between.div_ceil(2)] {
                add(curve.key_between(line, &low, &high, 2 * counted + part), part);
                counted += part;
            }
            let ties = high.last.div_ceil(2).saturating_sub(counted);
            add(table.key(high.index), ties);
            (low, counted) = (high, counted + ties);
            if !curve.step(&mut high, true) {
                return sum.value();
            }
        }
    }
}
