//! An endless stream in fixed memory, with bounds that always hold.
//!
//! A [`Summary`] keeps some values as *knots*, each with certain bounds on its rank. It is exact
//! while the distinct values fit, never fills up, and gives the same bits on every target.
//!
//! ```
//! use midq::Ratio;
//! use midq::summary::{Focus, Summary};
//!
//! let mut hour = Summary::<u16, 82>::new(Focus::Even); // about 1 KB
//! for second in 0..3600u32 {
//!     hour.push((second * 7919 % 3600) as u16)?;
//! }
//! let mut payload = [0; 51];
//! let written = hour.encode(&mut payload)?;
//!
//! let mut received = Summary::<u16, 82>::new(Focus::Even);
//! received.decode(&payload[..written])?;
//! let p95 = received.quantile(Ratio::new(95, 100))?;
//! assert!(p95.lower <= 3419 && 3419 <= p95.upper);
//! assert!(p95.rank_error() < 0.05);
//! # Ok::<(), midq::Error>(())
//! ```

#[cfg(any(test, feature = "ffi"))]
mod check;
mod distribution;
mod estimate;
mod extend;
mod format;
mod line;
mod map;
mod mean;
mod merge;
mod movement;
mod push;
mod query;
mod recount;
mod rolling;
mod scale;
mod split;
mod sweep;
mod table;
mod thin;

use core::fmt;
use core::marker::PhantomData;

use bytemuck::{must_cast_slice, must_cast_slice_mut};
pub use distribution::Outline;
pub use format::{
    FORMAT_VERSION, PayloadInfo, encode_frame, inspect, max_encoded_len, split_frame,
};
pub use mean::Mean;
pub use movement::{Bounds, Limits, Movement};
pub use query::{Estimate, Share};
pub use rolling::{Rolling, RollingIn, min_period_bytes};
pub use table::{MAX_CAPACITY, MIN_CAPACITY, Slot};
pub(crate) use table::{State, Table, TableMut};
#[cfg(feature = "ffi")]
pub(crate) use {format::write_frame, rolling::end_period, table::Key};

use crate::elements::target::IS_SMALL_CHIP;
use crate::elements::{Element, Error, MAX_COUNT, Result, Word};
use crate::order;

/// Where a summary spends its knots.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Focus {
    /// About the same rank error in the middle, and a finer one in both tails.
    #[default]
    Even = 0,
    /// Tails that are four times as fine and go deeper, and a coarser middle.
    Tails = 1,
}

/// A summary with a capacity of `N`. Each unit takes 12 bytes, or 16 for a 64-bit type.
pub type Summary<T, const N: usize> = SummaryIn<T, [Slot<<T as Element>::Key>; N]>;

/// A summary of any capacity. A reference to a [`Summary`] coerces to a reference to this.
pub type SummaryView<T> = SummaryIn<T, [Slot<<T as Element>::Key>]>;

/// A summary over any storage of [`Slot`]s. All storages and capacities share one copy of the
/// algorithms.
#[derive(Clone)]
#[repr(C)]
pub struct SummaryIn<T, S: ?Sized> {
    element: PhantomData<T>,
    state: State,
    slots: S,
}

impl<T: Element, const N: usize> Summary<T, N> {
    /// An empty summary. `N` must be from [`MIN_CAPACITY`] to [`MAX_CAPACITY`].
    pub const fn new(focus: Focus) -> Self {
        const { assert!(MIN_CAPACITY <= N && N <= MAX_CAPACITY, "the capacity is out of range") };
        Self { element: PhantomData, state: State::new(focus), slots: [Slot::EMPTY; N] }
    }
}

impl<T: Element, const N: usize> Default for Summary<T, N> {
    fn default() -> Self {
        Self::new(Focus::Even)
    }
}

impl<T: Element, S: AsRef<[Slot<T::Key>]>> SummaryIn<T, S> {
    /// An empty summary in slots whose number, from [`MIN_CAPACITY`] to [`MAX_CAPACITY`], is chosen
    /// at run time.
    ///
    /// ```
    /// use midq::summary::{Focus, Slot, SummaryIn};
    ///
    /// let summary = SummaryIn::<f64, _>::with_storage(vec![Slot::EMPTY; 1000], Focus::Tails)?;
    /// assert_eq!(summary.capacity(), 1000);
    /// # Ok::<(), midq::Error>(())
    /// ```
    pub fn with_storage(slots: S, focus: Focus) -> Result<Self> {
        Error::BufferTooSmall.unless(slots.as_ref().len() >= MIN_CAPACITY)?;
        Error::InvalidParameter.unless(slots.as_ref().len() <= MAX_CAPACITY)?;
        Ok(Self { element: PhantomData, state: State::new(focus), slots })
    }
}

impl<T: Element, S: AsRef<[Slot<T::Key>]> + ?Sized> SummaryIn<T, S> {
    /// How many values have been added.
    pub fn count(&self) -> u64 {
        self.state.count
    }

    /// How many NaNs have been refused or skipped, here and in the summaries merged in.
    pub fn refused(&self) -> u64 {
        self.state.refused
    }

    /// The focus.
    pub fn focus(&self) -> Focus {
        self.state.focus()
    }

    /// How many distinct values the summary is sure to hold exactly. It halves at a count of 2³¹.
    pub fn capacity(&self) -> usize {
        self.slots.as_ref().len() >> u8::from(self.count() >= 1 << 31)
    }

    /// How many knots the summary has now: up to twice its capacity, while counts are small.
    pub fn knot_count(&self) -> usize {
        self.state.len()
    }

    /// Whether every answer is exact.
    pub fn is_exact(&self) -> bool {
        self.table().is_exact()
    }

    /// The least value added.
    pub fn min(&self) -> Result<T> {
        Error::Empty.unless(self.count() > 0).map(|()| element(self.table().key(0)))
    }

    /// The greatest value added.
    pub fn max(&self) -> Result<T> {
        let last = self.state.gaps.into();
        Error::Empty.unless(self.count() > 0).map(|()| element(self.table().key(last)))
    }

    /// A read-only summary of the same data whose type has a size, as a [`SummaryView`]'s has not.
    pub fn borrowed(&self) -> SummaryIn<T, &[Slot<T::Key>]> {
        SummaryIn { element: PhantomData, state: self.state, slots: self.slots.as_ref() }
    }

    #[inline(always)]
    fn table(&self) -> Table<'_, Register<T>> {
        let words = must_cast_slice(self.slots.as_ref());
        Table::new(&self.state, words, T::TYPE)
    }
}

impl<T: Element, S: AsMut<[Slot<T::Key>]> + ?Sized> SummaryIn<T, S> {
    /// Adds a value. A NaN is an error, and changes only the count of [refused](Self::refused) ones.
    #[inline(always)]
    pub fn push(&mut self, value: T) -> Result<()> {
        self.admit(value)?;
        let index = push::tally(&mut self.state, self.slots.as_mut(), value.key());
        index.map_or(Ok(()), |index| self.push_with_care(value, index))
    }

    /// Adds a value `count` times over, in one step.
    pub fn push_count(&mut self, value: T, count: u64) -> Result<()> {
        if value.is_nan() {
            self.refuse(count);
            return Err(Error::Nan);
        }
        let index = push::locate(&self.state, self.slots.as_mut(), value.key());
        match count {
            0 => Ok(()),
            1 => self.push(value),
            _ => self.table_mut().add(key_of(value), index, count),
        }
    }

    /// Adds the values, with the same result as pushing each in turn. If any is NaN, none is added
    /// and the NaNs are counted as [refused](Self::refused).
    pub fn extend(&mut self, values: &[T]) -> Result<()> {
        if order::check_no_nan(values).is_err() {
            self.refuse(count_nans(values) as u64);
            return Err(Error::Nan);
        }
        self.check_room(values.len())?;
        self.push_all(values)
    }

    /// Adds the values that are not NaN, and returns how many were.
    pub fn extend_skipping_nans(&mut self, values: &[T]) -> Result<usize> {
        let skipped = count_nans(values);
        self.check_room(values.len() - skipped)?;
        self.refuse(skipped as u64);
        for run in values.split(|value| value.is_nan()) {
            self.push_all(run)?;
        }
        Ok(skipped)
    }

    /// Adds everything that `other` has counted. It may have any capacity and focus. This summary
    /// keeps its own, except that an empty one takes on [`Focus::Tails`].
    pub fn merge<O>(&mut self, other: &SummaryIn<T, O>) -> Result<()>
    where
        O: AsRef<[Slot<T::Key>]> + ?Sized,
    {
        self.table_mut().merge(&mut other.table())
    }

    /// Forgets everything but the focus.
    pub fn reset(&mut self) {
        self.state.reset();
    }

    #[inline(always)]
    fn admit(&mut self, value: T) -> Result<()> {
        if value.is_nan() {
            self.refuse(1);
            return Err(Error::Nan);
        }
        Ok(())
    }

    /// Out of line, so that the common path need not prepare for it.
    #[inline(never)]
    fn push_with_care(&mut self, value: T, index: usize) -> Result<()> {
        let done = push::tally_with_care(&mut self.state, self.slots.as_mut(), value.key(), index);
        done.map_or_else(|| self.table_mut().add(key_of(value), index, 1), Ok)
    }

    #[inline(never)]
    fn push_all(&mut self, mut values: &[T]) -> Result<()> {
        while !values.is_empty() {
            let counted = if IS_SMALL_CHIP {
                0
            } else {
                push::tally_run(&mut self.state, self.slots.as_mut(), values)
            };
            let _ = values.split_off(..counted);
            // Where the very first value needs care the next are likely to as well, as in a trend.
            let singles = values.split_off(..values.len().min(if counted == 0 { 16 } else { 1 }));
            singles.unwrap_or_default().iter().try_for_each(|&value| self.push(value))?;
        }
        Ok(())
    }

    #[cold]
    fn refuse(&mut self, nans: u64) {
        self.state.refused = self.state.refused.saturating_add(nans);
    }

    fn check_room(&self, values: usize) -> Result<()> {
        Error::Overflow.unless(values as u64 <= MAX_COUNT.saturating_sub(self.state.count))
    }

    #[inline(always)]
    fn table_mut(&mut self) -> TableMut<'_, Register<T>> {
        let words = must_cast_slice_mut(self.slots.as_mut());
        TableMut::new(&mut self.state, words, T::TYPE)
    }
}

/// What holds an element's key while it is worked on.
pub(crate) type Register<T> = <<T as Element>::Key as Word>::Register;

#[inline(always)]
fn key_of<T: Element>(value: T) -> Register<T> {
    Word::truncate(value.key().into())
}

#[inline(always)]
fn element<T: Element>(key: impl Into<u64>) -> T {
    T::from_key(Word::truncate(key.into()))
}

fn count_nans<T: Element>(values: &[T]) -> usize {
    values.iter().filter(|value| value.is_nan()).count()
}

impl<T: Element, S: AsRef<[Slot<T::Key>]> + ?Sized> fmt::Debug for SummaryIn<T, S> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Summary")
            .field("focus", &self.focus())
            .field("count", &self.count())
            .field("refused", &self.refused())
            .field("knots", &self.knot_count())
            .field("capacity", &self.capacity())
            .finish()
    }
}
