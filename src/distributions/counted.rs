//! Values with integer counts.

use super::ranked::{Ranked, Run};
use crate::elements::{Element, Error, MAX_COUNT, Result};
use crate::order::{self, Record};

/// Storage for one (value, count) pair of a [`Counted`].
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CountedEntry<T> {
    /// The pair's own count while the table is built, then the count at or below its value.
    end: u64,
    value: T,
}

order::record_by_value!(CountedEntry);

/// (value, count) pairs, which answer exactly as the expanded sample would, in O(log r) a query.
///
/// ```
/// use midq::{Counted, CountedEntry, Distribution};
///
/// let mut storage = [CountedEntry::default(); 3];
/// let profit = Counted::new([(22400, 1), (-8400, 1), (-2800, 2)], &mut storage)?;
/// assert_eq!(midq::mean(&profit)?, 2100.0);
/// assert_eq!(profit.mid_quantile(0.5)?, -2800.0);
/// # Ok::<(), midq::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Counted<'a, T>(pub(crate) &'a [CountedEntry<T>]);

impl<'a, T: Element> Counted<'a, T> {
    /// Takes pairs in any order, drops zero counts and merges equal values. `storage` needs an
    /// entry for each pair whose count is not zero. The counts may total [`MAX_COUNT`].
    pub fn new(
        pairs: impl IntoIterator<Item = (T, u64), IntoIter: Clone>,
        storage: &'a mut [CountedEntry<T>],
    ) -> Result<Self> {
        let mut total = 0u64;
        let entries = pairs.into_iter().map(move |(value, count)| {
            Error::Nan.unless(!value.is_nan())?;
            total = total.saturating_add(count);
            Error::Overflow.unless(total <= MAX_COUNT)?;
            Ok((count > 0).then_some(CountedEntry { end: count, value }))
        });
        let entries = tabulate(entries, storage, |key, ties| CountedEntry {
            end: ties.iter().map(|tie| tie.end).sum(),
            value: T::from_key(key),
        })?;
        let mut end = 0;
        for entry in entries.iter_mut() {
            end += entry.end;
            entry.end = end;
        }
        Ok(Self(entries))
    }

    fn count_before(&self, entry: usize) -> u64 {
        self.0.get(entry.wrapping_sub(1)).map_or(0, |before| before.end)
    }
}

/// Stores the entries that are present, sorts them, and merges each group with one key. `merge` is
/// given that key, since either zero may come first. On an error `storage` is unchanged.
pub(super) fn tabulate<R: Record>(
    entries: impl Iterator<Item = Result<Option<R>>> + Clone,
    storage: &mut [R],
    merge: impl Fn(R::Key, &[R]) -> R,
) -> Result<&mut [R]> {
    let mut present = 0;
    for entry in entries.clone() {
        present += usize::from(entry?.is_some());
    }
    let table = storage.get_mut(..present).ok_or(Error::BufferTooSmall)?;
    for (slot, entry) in table.iter_mut().zip(entries.flatten().flatten()) {
        *slot = entry;
    }
    order::sort_records(table);
    let (mut read, mut distinct) = (0, 0);
    while let Some(rest @ [first, ..]) = table.get(read..) {
        let ties = rest.iter().take_while(|tie| tie.sort_key() == first.sort_key()).count();
        let merged = merge(first.sort_key(), rest.get(..ties).unwrap_or(rest));
        if let Some(slot) = table.get_mut(distinct) {
            *slot = merged;
        }
        (read, distinct) = (read + ties, distinct + 1);
    }
    table.get_mut(..distinct).filter(|table| !table.is_empty()).ok_or(Error::Empty)
}

impl<T: Element> Ranked for Counted<'_, T> {
    type Item = T;

    fn count(&self) -> u64 {
        self.count_before(self.0.len())
    }

    fn value_at(&self, index: u64) -> Option<T> {
        let entry = self.0.partition_point(|entry| entry.end <= index);
        self.0.get(entry).map(|entry| entry.value)
    }

    fn run_of(&self, value: T) -> Run<T> {
        let entry = self.0.partition_point(|entry| entry.value.key() < value.key());
        let start = self.count_before(entry);
        let found = self.0.get(entry).filter(|entry| entry.value.key() == value.key());
        Run { value, start, end: found.map_or(start, |entry| entry.end) }
    }

    #[inline]
    fn next_run(&self, cursor: &mut usize, start: u64) -> Option<Run<T>> {
        let entry = self.0.get(*cursor)?;
        *cursor += 1;
        Some(Run { value: entry.value, start, end: entry.end })
    }
}
