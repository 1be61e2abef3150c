//! Changing a summary's element type or units.

use super::merge::Source;
use super::table::{Entry, Key, Slot, State, Table, TableMut};
use super::{SummaryIn, element, key_of};
use crate::elements::{Element, Error, Result};

impl<T: Element, S: AsRef<[Slot<T::Key>]> + AsMut<[Slot<T::Key>]> + ?Sized> SummaryIn<T, S> {
    /// Replaces this summary, focus included, with that of `other`'s values after `map`, such as a
    /// widening that lets summaries of two types merge. On failure it is unchanged.
    ///
    /// The bounds are ranks, so they stay as they are, provided that `map` strictly increases from
    /// `other`'s minimum to its maximum. That is checked at the knots. If they do not all fit, the
    /// bounds widen as in a merge.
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
        let table = other.table();
        let images = (0..other.knot_count()).map(|index| map(element(table.key(index))));
        Error::Nan.unless(!images.clone().any(T::is_nan))?;
        Error::NotSorted.unless(images.is_sorted_by(|a, b| a.key() < b.key()))?;
        let mut source = Mapped(table, |key| key_of(map(element(key))));
        let mut own = self.table_mut();
        if own.holds(other.state.len(), other.state.form()) {
            own.copy_from(&mut source);
        } else {
            *own.state = State::new(other.focus());
            own.merge(&mut source)?;
            own.state.limit = own.state.limit.max(other.state.limit);
        }
        Ok(())
    }
}

impl<K: Key> TableMut<'_, K> {
    /// Becomes another summary, whose knots all fit.
    fn copy_from(&mut self, source: &mut impl Source<K>) {
        *self.state = *source.state();
        self.state.checksum = 0;
        let mut index = 0;
        source.for_each(|knot| {
            self.set(index, knot);
            self.state.check_in(knot.digest());
            index += 1;
        });
    }
}

/// A table, with a function to apply to each key.
struct Mapped<'a, J, F>(Table<'a, J>, F);

impl<J: Key, K: Key, F: Fn(J) -> K> Source<K> for Mapped<'_, J, F> {
    fn state(&self) -> &State {
        self.0.state
    }

    fn for_each(&mut self, mut visit: impl FnMut(&Entry<K>)) {
        self.0.for_each(|knot| visit(&knot.with_key(self.1(knot.key))));
    }
}
