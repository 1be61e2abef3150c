//! One counter for each of a range of consecutive integers.

use super::ranked::{Ranked, Run, scan_for_index, scan_for_value};
use crate::elements::{Element, Error, Integer, MAX_COUNT, Result, Word};

/// An ADC histogram, read in place: `bins[i]` counts the value `first + i`. A query scans the bins.
///
/// ```
/// use midq::{Distribution, Histogram};
///
/// let readings = Histogram::new(510u16, &[0u32, 0, 6, 3, 1])?;
/// assert_eq!(readings.left_quantile(0.75)?, 513);
/// # Ok::<(), midq::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Histogram<'a, T, C = u32> {
    pub(crate) first: T,
    pub(crate) bins: &'a [C],
    pub(crate) count: u64,
}

impl<'a, T: Integer, C: Copy + Into<u64>> Histogram<'a, T, C> {
    /// Fails if all the bins are empty, or if they run past the greatest value of `T`.
    pub fn new(first: T, bins: &'a [C]) -> Result<Self> {
        let count = bins.iter().fold(0u64, |total, &bin| total.saturating_add(bin.into()));
        Error::Empty.unless(count > 0)?;
        let room = T::HIGHEST.key().into() - first.key().into();
        Error::Overflow.unless(count <= MAX_COUNT && bins.len() as u64 - 1 <= room)?;
        Ok(Self { first, bins, count })
    }
}

impl<T: Element, C: Copy + Into<u64>> Ranked for Histogram<'_, T, C> {
    type Item = T;

    fn count(&self) -> u64 {
        self.count
    }

    fn value_at(&self, index: u64) -> Option<T> {
        self.run_at(index).map(|run| run.value)
    }

    fn run_at(&self, index: u64) -> Option<Run<T>> {
        scan_for_index(self, index)
    }

    fn run_of(&self, value: T) -> Run<T> {
        scan_for_value(self, value)
    }

    #[inline]
    fn next_run(&self, cursor: &mut usize, start: u64) -> Option<Run<T>> {
        loop {
            let count: u64 = (*self.bins.get(*cursor)?).into();
            let key = T::Key::truncate(self.first.key().into() + *cursor as u64);
            *cursor += 1;
            if count > 0 {
                return Some(Run { value: T::from_key(key), start, end: start + count });
            }
        }
    }
}
