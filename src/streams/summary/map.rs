//! Changing a summary's element type or units.

use super::SummaryIn;
use super::table::{Bound, Slot, State, room};
use crate::elements::{Element, Error, Result};

impl<T: Element, S: AsRef<[Slot<T::Key>]> + AsMut<[Slot<T::Key>]> + ?Sized> SummaryIn<T, S> {
    /// Replaces this summary, focus included, with that of `other`'s values after `map`, such as a
    /// widening that lets summaries of two types merge. On failure it is unchanged.
    ///
    /// The bounds are ranks, so they stay as they are, provided that `map` strictly increases from
    /// `other`'s minimum to its maximum. That is checked at the knots.
    ///
    /// ```
    /// use midq::Error;
    /// use midq::summary::{Focus, Summary};
    ///
    /// let mut counts = Summary::<u16, 8>::new(Focus::Even);
    /// (1..=1000).try_for_each(|count| counts.push(count))?;
    /// let mut millivolts = Summary::<i64, 8>::new(Focus::Even);
    /// millivolts.map_from(&counts, |count| 3 * i64::from(count) - 1500)?;
    /// let median = millivolts.quantile(0.5)?;
    /// assert!(median.lower <= 0 && 0 <= median.upper);
    /// assert_eq!(millivolts.map_from(&counts, |_| 7), Err(Error::NotSorted));
    /// assert_eq!(millivolts.max()?, 1500);
    /// # Ok::<(), midq::Error>(())
    /// ```
    pub fn map_from<U: Element, O>(
        &mut self,
        other: &SummaryIn<U, O>,
        map: impl Fn(U) -> T,
    ) -> Result<()>
    where
        O: AsRef<[Slot<U::Key>]> + ?Sized,
    {
        let source = other.table();
        let count = other.count();
        Error::BufferTooSmall
            .unless(source.knots.len() <= room(self.slots.as_ref().len(), count))?;
        let images = source.knots.iter().map(|slot| map(U::from_key(slot.key)));
        Error::Nan.unless(!images.clone().any(T::is_nan))?;
        Error::NotSorted.unless(images.clone().is_sorted_by(|a, b| a.key() < b.key()))?;

        let mut table = self.table_mut();
        *table.state = State::new(other.focus());
        table.widen_for(count);
        let mut previous = 0;
        for (index, image) in images.enumerate() {
            let (below, through) = (previous + source.width(index), previous + source.gain(index));
            table.write_bound(index, Bound { key: image.key(), below, through }, previous);
            previous = through;
        }
        *table.state = *source.state;
        Ok(())
    }
}
