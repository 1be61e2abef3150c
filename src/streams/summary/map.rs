//! Changing a summary's element type or units.

use super::merge::Source;
use super::rough::Unit;
use super::table::{Key, Slot, State, Table};
use super::thin::{Bound, Bounds};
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
        self.restart(other.focus());
        self.table_mut().merge(&Mapped(table, |key| key_of(map(element(key)))))?;
        self.state.limit = self.state.limit.max(other.state.limit);
        Ok(())
    }
}

/// A table or its bounds, with a function to apply to each key.
struct Mapped<S, F>(S, F);

impl<J: Key, K: Key, F: Fn(J) -> K> Source<K> for Mapped<Table<'_, J>, F> {
    fn state(&self) -> &State {
        self.0.state
    }

    fn bounds(&self, unit: Unit) -> impl Bounds<K> {
        Mapped((self.0.bounds(unit), Bound::default()), &self.1)
    }

    fn exact_counts(&self) -> Option<impl Iterator<Item = (K, u64)>> {
        Some(self.0.exact_counts()?.map(|(key, count)| (self.1(key), count)))
    }
}

impl<J: Key, K: Key, B: Bounds<J>, F: Fn(J) -> K> Bounds<K> for Mapped<(B, Bound<J>), F> {
    fn advance(&mut self, bound: &mut Bound<K>) -> bool {
        let (bounds, read) = &mut self.0;
        let has_next = bounds.advance(read);
        if has_next {
            *bound = Bound { key: self.1(read.key), below: read.below, through: read.through };
        }
        has_next
    }
}
