//! One counter for each of a range of consecutive integers.

use core::iter;

use super::ranked::{Ranked, Run, run_before};
use crate::elements::{Element, Error, Integer, MAX_COUNT, Result, Word};

/// How many blocks a [`Histogram`] divides its bins into, at eight bytes each.
const BLOCKS: usize = if crate::elements::target::IS_SMALL_CHIP { 16 } else { 128 };

/// An ADC histogram, read in place: `bins[i]` counts the value `first + i`.
///
/// It keeps a running count for each of 128 blocks of bins, or 16 on bare metal, so a query scans
/// only one block.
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
    bins: Bins<'a, T, C>,
    marks: [u64; BLOCKS],
}

impl<'a, T: Integer, C: Copy + Into<u64>> Histogram<'a, T, C> {
    /// Fails if all the bins are empty, or if they run past the greatest value of `T`.
    pub fn new(first: T, bins: &'a [C]) -> Result<Self> {
        let (bins, mut marks) = (Bins::new(first, bins)?, [0; BLOCKS]);
        bins.indexed(&mut marks);
        Ok(Self { bins, marks })
    }

    fn indexed(&self) -> Bins<'_, T, C> {
        Bins { marks: &self.marks, ..self.bins }
    }
}

impl<T: Integer, C: Copy + Into<u64>> Ranked for Histogram<'_, T, C> {
    type Item = T;

    fn count(&self) -> u64 {
        self.bins.count
    }

    fn value_at(&self, index: u64) -> Option<T> {
        self.indexed().value_at(index)
    }

    fn run_at(&self, index: u64) -> Option<Run<T>> {
        self.indexed().run_at(index)
    }

    fn run_of(&self, value: T) -> Run<T> {
        self.indexed().run_of(value)
    }

    #[inline]
    fn next_run(&self, cursor: &mut usize, start: u64) -> Option<Run<T>> {
        self.bins.next_run(cursor, start)
    }
}

/// A histogram that borrows its marks or has none, as the small handles of the C layer need.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bins<'a, T, C = u32> {
    pub(crate) first: T,
    pub(crate) bins: &'a [C],
    pub(crate) count: u64,
    /// The count through each of some equal blocks of bins.
    pub(crate) marks: &'a [u64],
}

impl<'a, T: Integer, C: Copy + Into<u64>> Bins<'a, T, C> {
    pub(crate) fn new(first: T, bins: &'a [C]) -> Result<Self> {
        let count = bins.iter().fold(0u64, |total, &bin| total.saturating_add(bin.into()));
        Error::Empty.unless(count > 0)?;
        let room = T::HIGHEST.key().into() - first.key().into();
        Error::Overflow.unless(count <= MAX_COUNT && bins.len() as u64 - 1 <= room)?;
        Ok(Self { first, bins, count, marks: &[] })
    }
}

impl<'a, T: Element, C: Copy + Into<u64>> Bins<'a, T, C> {
    /// Writes the marks, of which there may be any number.
    pub(crate) fn indexed(self, marks: &'a mut [u64]) -> Self {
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

impl<T: Element, C: Copy + Into<u64>> Ranked for Bins<'_, T, C> {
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
