//! Changing a summary's element type or units.

use super::SummaryIn;
use super::table::{Bound, Cursor, Slot, State};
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
        Error::BufferTooSmall.unless(source.len() <= self.table().room(count))?;
        let images = source.knots().iter().map(|slot| map(U::from_key(slot.key)));
        Error::Nan.unless(!images.clone().any(T::is_nan))?;
        Error::NotSorted.unless(images.clone().is_sorted_by(|a, b| a.key() < b.key()))?;

        let mut table = self.table_mut();
        *table.state = State { len: 0, shift: 0, ..*source.state };
        table.widen_for(count);
        let mut cursor = Cursor::default();
        for (index, (slot, image)) in source.knots().iter().zip(images).enumerate() {
            let previous = cursor.through;
            let bound = cursor.seek(&source, slot.key);
            let bound = Bound { key: image.key(), below: bound.below, through: bound.through };
            table.write_bound(index, bound, previous);
        }
        table.state.len = source.state.len;
        Ok(())
    }
}
