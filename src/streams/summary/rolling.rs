//! The last few periods of a stream.
//!
//! Values cannot be taken out of a summary. So each period that has ended is kept as a bare payload, and
//! their total is counted anew whenever one leaves.

use core::cell::Cell;

use super::table::{Key, Slot, TableMut};
use super::{Focus, Summary, SummaryIn};
use crate::elements::{Element, Error, MAX_COUNT, Result};

/// The last `PERIODS` periods, each in `BYTES` bytes, and two summaries with a capacity of `N`.
///
/// ```
/// use midq::Ratio;
/// use midq::summary::{Focus, Rolling};
///
/// let mut day = Rolling::<u16, 24, 24, 28>::new(Focus::Even); // 1,300 bytes
/// for hour in 0..48 {
///     (0..360).try_for_each(|step| day.push(100 * hour + step % 7))?;
///     day.end_period()?;
/// }
/// assert_eq!((day.total().count(), day.total().min()?), (24 * 360, 2400));
/// let median = day.total().quantile(Ratio::HALF)?;
/// assert!(median.lower <= 3506 && 3506 <= median.upper);
/// # Ok::<(), midq::Error>(())
/// ```
pub type Rolling<T, const N: usize, const PERIODS: usize, const BYTES: usize> =
    RollingIn<T, [Slot<<T as Element>::Key>; N], [[u8; BYTES]; PERIODS]>;

/// A rolling summary over any storage: `S` for each of its two summaries, and `P` for its periods.
#[derive(Clone, Debug)]
pub struct RollingIn<T: Element, S: AsRef<[Slot<T::Key>]>, P> {
    current: SummaryIn<T, S>,
    total: SummaryIn<T, S>,
    periods: P,
    period_bytes: usize,
}

/// The fewest bytes for each period. They hold its extremes, and a count of up to a billion.
pub const fn min_period_bytes<T: Element>() -> usize {
    16 + 2 * size_of::<T>()
}

impl<T: Element, const N: usize, const PERIODS: usize, const BYTES: usize>
    Rolling<T, N, PERIODS, BYTES>
{
    /// One with no values. It needs a period or more, each of at least [`min_period_bytes`].
    pub const fn new(focus: Focus) -> Self {
        const {
            assert!(
                PERIODS > 0 && BYTES >= min_period_bytes::<T>(),
                "the periods are too few or too small"
            )
        };
        let (current, total) = (Summary::new(focus), Summary::new(focus));
        Self { current, total, periods: [[0; BYTES]; PERIODS], period_bytes: BYTES }
    }
}

impl<T: Element, S: AsRef<[Slot<T::Key>]>, P> RollingIn<T, S, P> {
    /// The periods that have ended and not yet left, as a summary to ask, merge or encode.
    pub fn total(&self) -> &SummaryIn<T, S> {
        &self.total
    }

    /// The period in progress.
    pub fn current(&self) -> &SummaryIn<T, S> {
        &self.current
    }

    /// The periods that have ended, oldest first, and the bytes of each. One is a bare payload and
    /// then padding, or zeros if it has not begun.
    pub fn periods(&self) -> (&P, usize) {
        (&self.periods, self.period_bytes)
    }

    /// The one that had this [`current`](Self::current), [`total`](Self::total) and
    /// [`periods`](Self::periods).
    pub fn from_parts(
        [current, total]: [SummaryIn<T, S>; 2],
        periods: P,
        period_bytes: usize,
    ) -> Result<Self>
    where
        P: AsRef<[u8]>,
    {
        let len = periods.as_ref().len();
        Error::BufferTooSmall.unless((min_period_bytes::<T>()..=len).contains(&period_bytes))?;
        Error::LengthMismatch.unless(len.is_multiple_of(period_bytes))?;
        Ok(Self { current, total, periods, period_bytes })
    }
}

impl<T: Element, S: AsRef<[Slot<T::Key>]> + AsMut<[Slot<T::Key>]>, P> RollingIn<T, S, P> {
    /// One with no values, whose sizes are chosen at run time. The `periods` share the `bytes` equally.
    pub fn with_storage<B: bytemuck::Pod>(
        [current, total]: [S; 2],
        mut bytes: P,
        periods: usize,
        focus: Focus,
    ) -> Result<Self>
    where
        P: AsMut<[B]>,
    {
        let all: &mut [u8] = bytemuck::cast_slice_mut(bytes.as_mut());
        let period_bytes = all.len().checked_div(periods).ok_or(Error::InvalidParameter)?;
        Error::BufferTooSmall.unless(period_bytes >= min_period_bytes::<T>())?;
        Error::LengthMismatch.unless(all.len() == periods * period_bytes)?;
        let (current, total) =
            (SummaryIn::with_storage(current, focus)?, SummaryIn::with_storage(total, focus)?);
        all.fill(0);
        Ok(Self { current, total, periods: bytes, period_bytes })
    }

    /// Adds a value to the period in progress.
    #[inline(always)]
    pub fn push(&mut self, value: T) -> Result<()> {
        self.current.push(value)
    }

    /// The period in progress, to extend or merge into.
    pub fn current_mut(&mut self) -> &mut SummaryIn<T, S> {
        &mut self.current
    }

    /// Ends the period in progress, which may be empty: it joins the [total](Self::total), and the oldest
    /// leaves. If it does not fit, nothing changes.
    pub fn end_period<B: bytemuck::Pod>(&mut self) -> Result<()>
    where
        P: AsMut<[B]>,
    {
        let periods = bytemuck::cast_slice_mut(self.periods.as_mut());
        let (current, total) = (&mut self.current.table_mut(), &mut self.total.table_mut());
        end_period(current, total, periods, self.period_bytes)
    }
}

/// The periods are the oldest first. One that has not begun is zeros, which are no payload.
#[inline(always)]
pub(crate) fn end_period<K: Key>(
    current: &mut TableMut<K>,
    total: &mut TableMut<K>,
    periods: &mut [u8],
    period_bytes: usize,
) -> Result<()> {
    Error::Overflow.unless(current.state.count <= MAX_COUNT - total.state.count)?;
    // The new period takes the oldest's place, and then moves behind the others.
    let oldest = periods.get_mut(..period_bytes).unwrap_or_default();
    let len = current.borrowed().write_bare(oldest, period_bytes);
    Error::BufferTooSmall.unless(len <= period_bytes)?;
    current.state.reset();
    let bytes = Cell::from_mut(periods).as_slice_of_cells();
    for (new, later) in bytes.iter().zip(bytes.get(period_bytes..).unwrap_or_default()) {
        new.set(later.replace(new.get()));
    }
    total.sum_periods(periods, period_bytes).inspect_err(|_| total.state.reset())
}
