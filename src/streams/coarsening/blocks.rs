//! Keeping every so-manyth order statistic of each block.

use core::marker::PhantomData;
use core::num::NonZeroU64;

use super::Bracket;
use crate::distributions::{Location, Method, Ranked, Sorted};
use crate::elements::{Element, Error, MAX_COUNT, Probability, Result};
use crate::order;

/// All that a coarsening has besides the values it keeps.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(crate) struct Tally {
    stride: u64,
    pub(crate) count: u64,
    blocks: u64,
    pub(crate) kept: u64,
    /// Whether the stride fails to divide some block's length.
    is_uneven: bool,
    is_sorted: bool,
    /// Gives it one size, also where a `u64` needs no alignment.
    padding: [u8; 6],
}

impl Tally {
    pub(crate) fn new(stride: usize) -> Result<Self> {
        Error::InvalidParameter.unless(stride > 0)?;
        Ok(Self {
            stride: stride as u64,
            count: 0,
            blocks: 0,
            kept: 0,
            is_uneven: false,
            is_sorted: false,
            padding: [0; 6],
        })
    }

    fn stride(&self) -> Result<NonZeroU64> {
        NonZeroU64::new(self.stride).ok_or(Error::Uninitialized)
    }

    /// The sum of two tallies, and the room for the second's values after the first's.
    fn plus<'a, T>(&self, other: &Self, storage: &'a mut [T]) -> Result<(Self, &'a mut [T])> {
        Error::InvalidParameter.unless(self.stride == other.stride)?;
        let sum = Self {
            stride: self.stride,
            count: self.count.saturating_add(other.count),
            blocks: self.blocks.saturating_add(other.blocks),
            kept: self.kept.saturating_add(other.kept),
            is_uneven: self.is_uneven || other.is_uneven,
            is_sorted: false,
            ..*self
        };
        Error::Overflow.unless(sum.count <= MAX_COUNT)?;
        Ok((sum, storage.get_mut(self.kept as usize..sum.kept as usize).ok_or(Error::Full)?))
    }

    pub(crate) fn add_block<T: Element>(
        &mut self,
        storage: &mut [T],
        block: &mut [T],
    ) -> Result<()> {
        let (count, stride) = (block.len() as u64, self.stride()?);
        let Some(before_last) = count.checked_sub(1) else { return Ok(()) };
        let (is_uneven, kept) = (count % stride != 0, before_last / stride);
        let (sum, room) =
            self.plus(&Self { count, blocks: 1, is_uneven, kept, ..*self }, storage)?;
        order::sort(block)?;
        let groups = block.chunks_exact((stride.get() as usize).max(1));
        room.iter_mut()
            .zip(groups.filter_map(<[T]>::last))
            .for_each(|(slot, value)| *slot = *value);
        *self = sum;
        Ok(())
    }

    pub(crate) fn merge<T: Copy>(
        &mut self,
        storage: &mut [T],
        other: &Self,
        kept: &[T],
    ) -> Result<()> {
        let (sum, room) = self.plus(other, storage)?;
        room.iter_mut().zip(kept).for_each(|(slot, value)| *slot = *value);
        *self = sum;
        Ok(())
    }

    pub(crate) fn sorted<'a, T: Element>(&mut self, storage: &'a mut [T]) -> Result<Coarse<'a, T>> {
        Error::Empty.unless(self.count > 0)?;
        Error::TooFewValues.unless(self.kept > 0)?;
        let kept = Sorted::trusted(self.sort_kept(storage)?);
        Ok(Coarse { tally: *self, kept })
    }

    /// The values kept, in ascending order.
    pub(crate) fn sort_kept<'a, T: Element>(&mut self, storage: &'a mut [T]) -> Result<&'a [T]> {
        let kept = storage.get_mut(..self.kept as usize).ok_or(Error::Uninitialized)?;
        if !self.is_sorted {
            order::sort(kept)?;
            self.is_sorted = true;
        }
        Ok(kept)
    }
}

/// What a [`Coarsening`] has read. With the values kept, it is the whole state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Blocks {
    /// One value in this many is kept.
    pub stride: usize,
    /// How many blocks had a value.
    pub blocks: u64,
    /// How many values they had.
    pub values: u64,
    /// Whether the stride fails to divide some block's length.
    pub is_uneven: bool,
}

/// Quantiles of data that is read a block at a time, from one value in every `stride`.
///
/// With `n` values in `m` blocks it keeps fewer than `n / stride`, in storage `S`, and the rank
/// error is at most `m × stride / n`.
///
/// ```
/// use midq::Method;
/// use midq::coarsening::Coarsening;
///
/// let mut coarsening = Coarsening::new(3, [0; 6])?;
/// coarsening.add_block(&mut [12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1])?;
/// coarsening.add_block(&mut [13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24])?;
/// let coarse = coarsening.sorted()?;
/// assert_eq!(coarse.kept(), [3, 6, 9, 15, 18, 21]);
/// let median = coarse.quantile(0.5, Method::Left)?;
/// assert_eq!((median.lower, median.value, median.upper), (Some(9), 9, Some(15)));
/// # Ok::<(), midq::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Coarsening<T, S> {
    tally: Tally,
    storage: S,
    element: PhantomData<T>,
}

impl<T: Element, S: AsRef<[T]> + AsMut<[T]>> Coarsening<T, S> {
    /// An empty coarsening. `stride` is at least 1.
    pub fn new(stride: usize, storage: S) -> Result<Self> {
        Ok(Self { tally: Tally::new(stride)?, storage, element: PhantomData })
    }

    /// The one that had these [`parts`](Self::parts). `kept` becomes its storage, so for more blocks
    /// [`merge`](Self::merge) it into a larger one.
    pub fn from_parts(read: Blocks, kept: S) -> Result<Self> {
        let Blocks { stride, blocks, values: count, is_uneven } = read;
        let len = kept.as_ref().len() as u64;
        let tally = Tally { count, blocks, kept: len, is_uneven, ..Tally::new(stride)? };
        // After its last value kept, a block has from one value to a whole stride.
        let rest = count.checked_sub(len.saturating_mul(tally.stride));
        let most = blocks.saturating_mul(tally.stride);
        let agrees =
            rest.is_some_and(|rest| (blocks..=most).contains(&rest) && is_uneven == (rest < most));
        Error::InvalidParameter
            .unless(agrees && count <= MAX_COUNT && (blocks > 0 || count == 0))?;
        order::check_no_nan(kept.as_ref())?;
        Ok(Self { tally, storage: kept, element: PhantomData })
    }

    /// What it has read and the values kept, to store or send.
    pub fn parts(&self) -> (Blocks, &[T]) {
        let Tally { stride, count, blocks, kept, is_uneven, .. } = self.tally;
        let read = Blocks { stride: stride as usize, blocks, values: count, is_uneven };
        (read, self.storage.as_ref().get(..kept as usize).unwrap_or_default())
    }

    /// How many values have been read.
    pub fn count(&self) -> u64 {
        self.tally.count
    }

    /// Sorts `block` and keeps the values whose ranks are multiples of the stride, except the
    /// greatest. If they do not fit, or one is NaN, nothing is added.
    pub fn add_block(&mut self, block: &mut [T]) -> Result<()> {
        self.tally.add_block(self.storage.as_mut(), block)
    }

    /// Adds the blocks of another coarsening with the same stride.
    pub fn merge(&mut self, other: &Coarsening<T, impl AsRef<[T]>>) -> Result<()> {
        self.tally.merge(self.storage.as_mut(), &other.tally, other.storage.as_ref())
    }

    /// Sorts the values kept, for any number of queries. More blocks may follow.
    pub fn sorted(&mut self) -> Result<Coarse<'_, T>> {
        self.tally.sorted(self.storage.as_mut())
    }
}

/// A [`Coarsening`] that is ready for queries.
#[derive(Clone, Copy, Debug)]
pub struct Coarse<'a, T> {
    tally: Tally,
    kept: Sorted<'a, T>,
}

impl<'a, T: Element> Coarse<'a, T> {
    /// The values kept, in ascending order.
    pub fn kept(&self) -> &'a [T] {
        self.kept.as_slice()
    }

    /// The `Left` or `Right` quantile of the values kept, with bounds on that of all the data.
    pub fn quantile(&self, p: impl Probability, method: Method) -> Result<Bracket<T>> {
        Error::InvalidParameter
            .unless(matches!(method, Method::Left | Method::Hf1 | Method::Right))?;
        let (Tally { count, blocks, is_uneven, kept, .. }, stride) =
            (self.tally, self.tally.stride()?);
        let (value, level) = (self.kept.quantile_element(p, method)?, p.real()?);
        let index = Location::of_element(count, p, method)?;
        // Each block can hide up to a stride of values on either side of a value that it kept.
        let ranks =
            [((index + 1) / stride + 1).saturating_sub(blocks).min(kept), index / stride + 1];
        let hidden = blocks as f64 * stride.get() as f64 / count as f64;
        let reach = if is_uneven { [hidden; 2] } else { [level * hidden, (1.0 - level) * hidden] };
        Ok(Bracket::new(value, &self.kept, ranks, level, reach))
    }
}
