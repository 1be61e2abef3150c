//! One counter for each of a range of consecutive integers.

use core::iter;

use super::ranked::{Ranked, Run, run_before};
use crate::elements::{Element, Error, Integer, MAX_COUNT, Result, Word};

/// An ADC histogram, read in place: `bins[i]` counts the value `first + i`. A query scans the bins,
/// unless they have been [`indexed`](Self::indexed).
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
    /// The count through each of some equal blocks of bins.
    pub(crate) marks: &'a [u64],
}

impl<'a, T: Integer, C: Copy + Into<u64>> Histogram<'a, T, C> {
    /// Fails if all the bins are empty, or if they run past the greatest value of `T`.
    pub fn new(first: T, bins: &'a [C]) -> Result<Self> {
        let count = bins.iter().fold(0u64, |total, &bin| total.saturating_add(bin.into()));
        Error::Empty.unless(count > 0)?;
        let room = T::HIGHEST.key().into() - first.key().into();
        Error::Overflow.unless(count <= MAX_COUNT && bins.len() as u64 - 1 <= room)?;
        Ok(Self { first, bins, count, marks: &[] })
    }
}

impl<'a, T: Element, C: Copy + Into<u64>> Histogram<'a, T, C> {
    /// Prepares for many queries, as in a simulation: each then scans only one of as many blocks
    /// of bins as there are `marks`.
    ///
    /// ```
    /// use midq::{Distribution, Histogram};
    ///
    /// let (bins, mut marks) = ([3u32; 4096], [0; 64]);
    /// let readings = Histogram::new(0u16, &bins)?.indexed(&mut marks);
    /// assert_eq!(readings.left_quantile(0.75)?, 3071);
    /// # Ok::<(), midq::Error>(())
    /// ```
    pub fn indexed(self, marks: &'a mut [u64]) -> Self {
        let (mut blocks, mut through) = (self.bins.chunks(self.block_len(marks.len())), 0);
        for mark in &mut *marks {
            through += blocks.next().map_or(0, |bins| bins.iter().map(|&bin| bin.into()).sum());
            *mark = through;
        }
        Self { marks, ..self }
    }

    fn block_len(&self, blocks: usize) -> usize {
        (self.bins.len() / blocks.max(1)).saturating_add(1)
    }

    /// The first run that `is_wanted`, which is not in a block before this one.
    fn scan(&self, block: usize, is_wanted: impl Fn(&Run<T>) -> bool) -> Option<Run<T>> {
        let (mut cursor, mut start) = match self.marks.get(block.wrapping_sub(1)) {
            Some(&below) => (block * self.block_len(self.marks.len()), below),
            None => (0, 0),
        };
        iter::from_fn(|| self.next_run(&mut cursor, start).inspect(|run| start = run.end))
            .find(is_wanted)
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
        self.scan(self.marks.partition_point(|&through| through <= index), |run| run.end > index)
    }

    fn run_of(&self, value: T) -> Run<T> {
        let bin = value.key().into().saturating_sub(self.first.key().into());
        let bin = bin.min(self.bins.len() as u64) as usize;
        let block = bin / self.block_len(self.marks.len());
        run_before(self.scan(block, |run| run.value.key() >= value.key()), value, self.count)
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
