//! The loops behind sort, select and multi-select.
#![allow(unsafe_code)]

use core::mem::MaybeUninit;
use core::ops::Range;

use crate::elements::Word;

/// Something to be ordered by an integer.
///
/// # Safety
///
/// `sort_key` always gives a record and its copies the same key, since the scalar kernel's scans are
/// stopped by keys rather than by bounds.
pub(crate) unsafe trait Record: Copy {
    type Key: Word;

    fn sort_key(&self) -> Self::Key;

    /// This record, given its key again. A record that is all key is rebuilt from that, so that
    /// the two need only one register.
    #[inline(always)]
    fn with_own_key(self, _key: Self::Key) -> Self {
        self
    }
}

// SAFETY: a word is its own key.
unsafe impl<W: Word> Record for W {
    type Key = W;

    #[inline(always)]
    fn sort_key(&self) -> W {
        *self
    }

    #[inline(always)]
    fn with_own_key(self, key: W) -> W {
        key
    }
}

// SAFETY: the key is the number.
unsafe impl Record for usize {
    type Key = u64;

    #[inline(always)]
    fn sort_key(&self) -> u64 {
        *self as u64
    }
}

/// Orders a struct by its field `value`, which is an element.
macro_rules! record_by_value {
    ($record:ident) => {
        // SAFETY: the key is a function of the element's bits.
        #[allow(unsafe_code)]
        unsafe impl<T: Element> crate::order::Record for $record<T> {
            type Key = T::Key;

            #[inline(always)]
            fn sort_key(&self) -> T::Key {
                T::key(self.value)
            }
        }
    };
}
pub(crate) use record_by_value;

/// The two steps that differ between processors.
///
/// # Safety
///
/// `split` returns less than the length.
pub(super) unsafe trait Kernel<R>: Copy {
    /// The longest range that goes to `finish`.
    fn leaf_len(self) -> usize;

    /// Sorts a short range. Nothing before it is greater than its values and nothing after it is
    /// less, so a kernel may sort some neighbours along with it.
    fn finish(self, data: &mut [R], range: Range<usize>);

    /// Divides `data` into a lower and an upper part, neither empty, and returns the lower's
    /// length; or returns 0 if it is left sorted, as when all its keys are equal. With a `target`
    /// index, it aims to leave that index in a short part.
    fn split(self, data: &mut [R], target: Option<usize>) -> usize;
}

/// The indices that are to get their sorted values, which are visited from the left.
pub(super) trait Wanted {
    /// The first of them at or after `start`, which never decreases.
    fn first_from(&mut self, start: usize) -> Option<usize>;

    /// Whether so many are left before `end` that an even split serves them best.
    fn is_crowded_before(&self, end: usize) -> bool;
}

/// Every index: a sort.
pub(super) struct All;

impl Wanted for All {
    #[inline(always)]
    fn first_from(&mut self, start: usize) -> Option<usize> {
        Some(start)
    }

    #[inline(always)]
    fn is_crowded_before(&self, _end: usize) -> bool {
        true
    }
}

/// Indices in ascending order.
impl Wanted for &[usize] {
    #[inline(always)]
    fn first_from(&mut self, start: usize) -> Option<usize> {
        loop {
            let (&first, rest) = self.split_first()?;
            if first >= start {
                return Some(first);
            }
            *self = rest;
        }
    }

    #[inline(always)]
    fn is_crowded_before(&self, end: usize) -> bool {
        // Two are most often the neighbours that one quantile lies between.
        self.get(2).is_some_and(|&third| third < end)
    }
}

/// How often the data may be read over before the order is taken for hostile. That is at least
/// twice log₂ n, and heapsort then bounds the rest of the cost.
pub(super) const MAX_PASSES: usize = 2 * usize::BITS as usize;
/// How many ranges may wait while one to their left is split. Heapsort finishes a range that would
/// need more, which in any order but a hostile one is both rare and short.
const MAX_PENDING: usize = if usize::BITS > 32 { 64 } else { 16 };
/// Work is counted in this many elements, which keeps the count within a `usize`.
const WORK_UNIT: usize = MAX_PASSES / 4;

/// Splits `data[range]` and returns the index between the parts. If instead it can settle every
/// index in the range, it does so and returns `None`.
#[inline(always)]
fn step<R: Record>(
    kernel: impl Kernel<R>,
    data: &mut [R],
    Range { start, end }: Range<usize>,
    target: Option<usize>,
    budget: &mut usize,
) -> Option<usize> {
    debug_assert!(start <= end && end <= data.len());
    // SAFETY: the ranges of both callers are the whole data or parts that a split made.
    unsafe { core::hint::assert_unchecked(start <= end && end <= data.len()) };
    if end - start <= kernel.leaf_len() {
        kernel.finish(data, start..end);
        return None;
    }
    let part = data.get_mut(start..end)?;
    let Some(left) = budget.checked_sub(part.len() / WORK_UNIT) else {
        heapsort(part);
        return None;
    };
    *budget = left;
    let lower_len = kernel.split(part, target.map(|target| target - start));
    debug_assert!(lower_len < end - start);
    (lower_len > 0).then(|| start + lower_len)
}

/// Puts the wanted indices in their sorted places: quicksort, which skips the ranges without any.
#[inline(never)]
pub(super) fn arrange<R: Record>(kernel: impl Kernel<R>, data: &mut [R], mut wanted: impl Wanted) {
    // Where the ranges to the right of this one end.
    let mut later_ends = [MaybeUninit::<usize>::uninit(); MAX_PENDING];
    let (mut start, mut end, mut depth) = (0, data.len(), 0);
    let mut budget = data.len().saturating_mul(MAX_PASSES / WORK_UNIT);
    while let Some(first) = wanted.first_from(start) {
        while first < end {
            let Some(slot) = later_ends.get_mut(depth) else {
                debug_assert!(start <= end && end <= data.len());
                heapsort(data.get_mut(start..end).unwrap_or_default());
                break;
            };
            let target = (!wanted.is_crowded_before(end)).then_some(first);
            match step(kernel, data, start..end, target, &mut budget) {
                Some(middle) if first == start || first < middle => {
                    slot.write(end);
                    (end, depth) = (middle, depth + 1);
                }
                Some(middle) => start = middle,
                None => break,
            }
        }
        depth = depth.wrapping_sub(1);
        let Some(next_end) = later_ends.get(depth) else { return };
        // SAFETY: every slot below the old depth has been written.
        (start, end) = (end, unsafe { next_end.assume_init() });
    }
}

/// `arrange` for one index, until its range is shorter than `short`. Returns that range, or an
/// empty one to the right of the index if all from there up to it is in place.
#[inline(always)]
pub(super) fn partition_down<R: Record>(
    kernel: impl Kernel<R>,
    data: &mut [R],
    index: usize,
    short: usize,
) -> Range<usize> {
    let (mut start, mut end) = (0, data.len());
    let mut budget = data.len().saturating_mul(MAX_PASSES / WORK_UNIT);
    while end - start >= short {
        match step(kernel, data, start..end, Some(index), &mut budget) {
            Some(middle) if index < middle => end = middle,
            Some(middle) => start = middle,
            None => start = end,
        }
    }
    start..end
}

#[cold]
#[inline(never)]
pub(super) fn heapsort<R: Record>(data: &mut [R]) {
    let (mut unordered_parents, mut len) = (data.len() / 2, data.len());
    let first = data.as_mut_ptr();
    let at = |index: usize| first.wrapping_add(index);
    while len > 1 {
        // First each parent sinks to its place; then each last record does, in that of the greatest.
        let source = if unordered_parents > 0 {
            unordered_parents -= 1;
            unordered_parents
        } else {
            len -= 1;
            len
        };
        let mut hole = unordered_parents;
        // SAFETY: the source is within the data, and every other index is less than `len`.
        unsafe {
            let record = at(source).replace(*at(hole));
            loop {
                let mut child = 2 * hole + 1;
                if child + 1 < len && (*at(child)).sort_key() < (*at(child + 1)).sort_key() {
                    child += 1;
                }
                if child >= len || (*at(child)).sort_key() <= record.sort_key() {
                    break;
                }
                (*at(hole), hole) = (*at(child), child);
            }
            *at(hole) = record;
        }
    }
}

/// The place of a sample's value at `index`, which is within its own stretch of `stride`. Its offset
/// there turns by the golden ratio, so as not to fall in step with a periodic signal.
#[inline(always)]
pub(super) fn sample_place(index: usize, stride: usize, seed: u32) -> usize {
    let turn = (index as u32).wrapping_add(seed).wrapping_mul(0x9e37_79b9) >> 16;
    index * stride + ((turn * (stride as u64).min(1 << 16) as u32) >> 16) as usize
}

/// The rank in a sorted sample to split at. It errs towards the middle by a margin, so that the
/// target most often falls in the shorter part.
#[inline(always)]
pub(super) fn sample_rank(sample_len: usize, target_rank: usize, margin: usize) -> usize {
    if target_rank < sample_len / 2 {
        (target_rank + margin).min(sample_len / 2)
    } else {
        target_rank.saturating_sub(margin).max(sample_len / 2)
    }
}
