//! Quantiles of every row, column or channel of an array that is only read.
//!
//! A *lane* is the values that share one place on the kept axes, such as one channel of
//! interleaved readings.
//!
//! ```
//! use midq::Method;
//! use midq::strided::{Axis, Lanes};
//!
//! let frames = [10u16, 500, 30, 700, 20, 600];
//! let (channels, times) = ([Axis { len: 2, stride: 1 }], [Axis { len: 3, stride: 2 }]);
//! let mut medians = [0.0; 2];
//! Lanes::new(&frames, &channels, &times)?.quantiles(&[0.5], Method::Linear, &mut [0; 3], &mut medians)?;
//! assert_eq!(medians, [20.0, 600.0]);
//! # Ok::<(), midq::Error>(())
//! ```

mod answers;
mod tile;

use answers::{Answers, Elements, Reals};

use super::method::{Location, Method};
use crate::elements::target::clamped;
use crate::elements::{Element, Error, Probability, Result};
use crate::order;

/// How many lanes are read together: enough to use all of a cache line, and to fill vectors.
const GROUP: usize = 16;
/// How many values of one lane are copied before the next has its turn at the same cache lines.
const PIECE: usize = 128;
/// More scratch than this would fall out of the cache between its writing and its use.
const GROUP_BYTES: usize = clamped(1 << 23);
/// A shorter lane is copied in less time than it takes to sample it.
const MIN_READ_IN_PLACE: usize = 1 << 12;

/// One dimension of an array.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)]
pub struct Axis {
    /// How many places it has.
    pub len: usize,
    /// How many elements lie from one place to the next.
    pub stride: usize,
}

/// How many places some axes have together.
fn places(axes: &[Axis]) -> Result<usize> {
    axes.iter().try_fold(1, |product, axis| axis.len.checked_mul(product)).ok_or(Error::Overflow)
}

/// Where a place lies, when the last axis runs fastest.
#[inline(always)]
fn offset(axes: &[Axis], mut place: usize) -> usize {
    let Some((first, rest)) = axes.split_first() else { return 0 };
    let mut offset = 0;
    for axis in rest.iter().rev() {
        offset += place % axis.len.max(1) * axis.stride;
        place /= axis.len.max(1);
    }
    offset + place * first.stride
}

/// An array divided into lanes of equal length.
#[derive(Clone, Copy, Debug)]
pub struct Lanes<'a, T> {
    data: &'a [T],
    kept: &'a [Axis],
    reduced: &'a [Axis],
    count: usize,
    lane_len: usize,
    skips_nans: bool,
    allows_empty: bool,
}

impl<'a, T: Element> Lanes<'a, T> {
    /// One lane for each place on the `kept` axes, of which the last runs fastest. Each holds the
    /// values along all the `reduced` axes, best given with the least stride last.
    pub fn new(data: &'a [T], kept: &'a [Axis], reduced: &'a [Axis]) -> Result<Self> {
        let (count, lane_len) = (places(kept)?, places(reduced)?);
        Error::Empty.unless(lane_len > 0)?;
        let last = kept.iter().chain(reduced).try_fold(0, |sum, axis| {
            axis.len.saturating_sub(1).checked_mul(axis.stride)?.checked_add(sum)
        });
        Error::IndexOutOfRange.unless(count == 0 || last.is_some_and(|last| last < data.len()))?;
        Ok(Self { data, kept, reduced, count, lane_len, skips_nans: false, allows_empty: false })
    }

    /// The same lanes without their NaNs. One that has nothing else is [`Error::Empty`].
    pub fn skipping_nans(self) -> Self {
        Self { skips_nans: T::IS_FLOAT, ..self }
    }

    /// As [`skipping_nans`](Self::skipping_nans), but a lane that has nothing else answers NaN.
    ///
    /// ```
    /// use midq::strided::{Axis, Lanes};
    ///
    /// let (two, mut out) = ([Axis { len: 2, stride: 1 }], [0.0; 2]);
    /// let lanes = Lanes::new(&[7.0, f32::NAN], &two, &[])?.allowing_empty();
    /// lanes.quantiles(&[0.5], midq::Method::Linear, &mut [0.0], &mut out)?;
    /// assert!(out[0] == 7.0 && out[1].is_nan());
    /// # Ok::<(), midq::Error>(())
    /// ```
    pub fn allowing_empty(self) -> Self {
        Self { allows_empty: true, ..self.skipping_nans() }
    }

    /// How many lanes there are.
    pub fn count(&self) -> usize {
        self.count
    }

    /// The scratch that is fastest for this many levels. One lane's length always suffices.
    pub fn scratch_len(&self, levels: usize) -> usize {
        let len = self.lane_len;
        if self.is_read_in_place() && levels <= 1 && len >= 1 << 15 {
            16 << (2 * len.ilog2() / 3)
        } else if self.is_read_in_place() && levels <= 8 && len >= clamped(1 << 20) {
            len / 4
        } else if self.is_contiguous() && len > tile::max_len::<T>() {
            len
        } else {
            len * (GROUP_BYTES / size_of::<T>() / len.max(1)).min(self.count).clamp(1, GROUP)
        }
    }

    /// Writes the quantile at each of `levels`, lane after lane. After an error in one lane's
    /// values, other answers may already have been written.
    pub fn quantiles<P: Probability>(
        &self,
        levels: &[P],
        method: Method,
        scratch: &mut [T],
        out: &mut [f64],
    ) -> Result<()> {
        self.answer::<Reals, P>(levels, method, scratch, out)
    }

    /// As [`quantiles`](Self::quantiles), by a method that [picks an element](Method::picks_element),
    /// so that 64-bit integers stay exact.
    pub fn quantile_elements<P: Probability>(
        &self,
        levels: &[P],
        method: Method,
        scratch: &mut [T],
        out: &mut [T],
    ) -> Result<()> {
        Error::NeedsInterpolation.unless(method.picks_element())?;
        self.answer::<Elements, P>(levels, method, scratch, out)
    }

    fn is_contiguous(&self) -> bool {
        matches!(self.reduced, [Axis { stride: 1, .. }])
    }

    fn is_read_in_place(&self) -> bool {
        self.is_contiguous() && !self.skips_nans
    }

    fn answer<A: Answers<T>, P: Probability>(
        &self,
        levels: &[P],
        method: Method,
        scratch: &mut [T],
        out: &mut [A::Answer],
    ) -> Result<()> {
        Error::LengthMismatch.unless(self.count.checked_mul(levels.len()) == Some(out.len()))?;
        levels.iter().try_for_each(|p| p.check())?;
        let (len, each) = (self.lane_len.max(1), levels.len().max(1));
        let together = (scratch.len() / len).min(GROUP);
        if together == 0 || (self.is_read_in_place() && len >= MIN_READ_IN_PLACE) {
            Error::BufferTooSmall.unless(self.is_read_in_place())?;
            for (lane, out) in out.chunks_mut(each).enumerate() {
                let start = offset(self.kept, lane);
                let values = self.data.get(start..start + len).unwrap_or_default();
                A::read_only(values, levels, method, scratch, out)?;
            }
            return Ok(());
        }
        let tiles = together == GROUP && len <= tile::max_len::<T>() && method != Method::Mid;
        for (group, out) in out.chunks_mut(each.saturating_mul(together)).enumerate() {
            let mut starts = [0; GROUP];
            let starts = starts.get_mut(..out.len() / each).unwrap_or_default();
            for (lane, start) in (group * together..).zip(&mut *starts) {
                *start = offset(self.kept, lane);
            }
            if tiles && let Some(rows) = tile::sorted(self, starts, scratch) {
                for (level, &p) in levels.iter().enumerate() {
                    let location = Location::new(len as u64, p, method)?;
                    let slots = out.iter_mut().skip(level).step_by(each);
                    for (slot, pair) in slots.zip(tile::pairs::<T>(rows, &location)) {
                        *slot = A::between(pair, &location, p)?;
                    }
                }
                continue;
            }
            self.gather(starts, scratch);
            for (lane, out) in scratch.chunks_exact_mut(len).zip(out.chunks_mut(each)) {
                let lane = if self.skips_nans { order::drop_nan(lane).0 } else { lane };
                if lane.is_empty() && self.allows_empty {
                    out.fill(Element::from_f64(f64::NAN));
                } else {
                    A::in_place(lane, levels, method, out)?;
                }
            }
        }
        Ok(())
    }

    /// Copies the lanes that begin at `starts` into `scratch`, one after another.
    fn gather(&self, starts: &[usize], scratch: &mut [T]) {
        let (&Axis { len: run_len, stride }, outer) =
            self.reduced.split_last().unwrap_or((&Axis { len: 1, stride: 1 }, &[]));
        let piece_len = if stride == 1 { run_len.max(1) } else { PIECE };
        for run in 0..self.lane_len / run_len.max(1) {
            let run_offset = offset(outer, run);
            for first in (0..run_len).step_by(piece_len) {
                let places = run * run_len + first..run * run_len + run_len.min(first + piece_len);
                for (lane, start) in scratch.chunks_exact_mut(self.lane_len.max(1)).zip(starts) {
                    let source = self.data.get(start + run_offset + first * stride..);
                    let target = lane.get_mut(places.clone()).unwrap_or_default();
                    copy_strided(source.unwrap_or_default(), stride, target);
                }
            }
        }
    }
}

#[inline(always)]
fn copy_strided<T: Element>(source: &[T], stride: usize, target: &mut [T]) {
    match source.get(..target.len()) {
        Some(source) if stride == 1 => target.copy_from_slice(source),
        _ => {
            for (place, slot) in target.iter_mut().enumerate() {
                *slot = source.get(place * stride).copied().unwrap_or_default();
            }
        }
    }
}
