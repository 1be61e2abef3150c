//! A sample in ascending order.

use super::ranked::{Ranked, Run};
use crate::elements::{Element, Error, Result};
use crate::order;

/// A slice that is known to be ascending, not empty and free of NaN. Queries cost O(log n).
///
/// ```
/// use midq::{Distribution, Sorted};
///
/// let mut counts = [513u16, 512, 900, 512, 513, 512];
/// let sample = Sorted::sort(&mut counts)?;
/// assert_eq!(sample.left_quantile(0.5)?, 512);
/// assert_eq!(sample.mid_quantile(0.5)?, 512.6);
/// # Ok::<(), midq::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Sorted<'a, T>(&'a [T]);

impl<'a, T: Element> Sorted<'a, T> {
    /// Checks in one pass that `values` is already sorted.
    pub fn new(values: &'a [T]) -> Result<Self> {
        Error::Empty.unless(!values.is_empty())?;
        order::check_sorted(values)?;
        Ok(Self(values))
    }

    /// Sorts `values` in place.
    pub fn sort(values: &'a mut [T]) -> Result<Self> {
        Error::Empty.unless(!values.is_empty())?;
        order::sort(values)?;
        Ok(Self(values))
    }

    /// For values that were checked before. If they have changed, answers are wrong but safe.
    pub(crate) const fn trusted(values: &'a [T]) -> Self {
        Self(values)
    }

    /// The values.
    pub const fn as_slice(&self) -> &'a [T] {
        self.0
    }
}

impl<T: Element> Ranked for Sorted<'_, T> {
    type Item = T;

    #[inline]
    fn count(&self) -> u64 {
        self.0.len() as u64
    }

    #[inline]
    fn value_at(&self, index: u64) -> Option<T> {
        self.0.get(usize::try_from(index).ok()?).copied()
    }

    fn run_of(&self, value: T) -> Run<T> {
        let key = value.key();
        let start = self.0.partition_point(|other| other.key() < key);
        let ties = leading_ties(self.0.get(start..).unwrap_or_default(), key);
        Run { value, start: start as u64, end: (start + ties) as u64 }
    }

    #[inline]
    fn next_run(&self, _cursor: &mut usize, start: u64) -> Option<Run<T>> {
        let (&value, rest) = self.0.get(start as usize..)?.split_first()?;
        Some(Run { value, start, end: start + 1 + leading_ties(rest, value.key()) as u64 })
    }
}

/// How many values at the front have this key, at a cost that is the logarithm of the answer.
#[inline]
fn leading_ties<T: Element>(values: &[T], key: T::Key) -> usize {
    if values.first().is_none_or(|value| value.key() != key) {
        return 0;
    }
    let mut limit = 1;
    while values.get(limit).is_some_and(|value| value.key() == key) {
        limit = 2 * limit + 1;
    }
    values.get(..limit).unwrap_or(values).partition_point(|value| value.key() == key)
}
