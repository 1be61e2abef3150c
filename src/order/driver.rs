//! The loops behind sort, select and multi-select.

use core::mem::MaybeUninit;
use core::ops::Range;

use crate::elements::Word;

/// Something to be ordered by an integer.
///
/// The scalar kernel's memory safety rests on `sort_key` always giving a record the same key.
pub(crate) trait Record: Copy {
    type Key: Word;

    fn sort_key(&self) -> Self::Key;

    /// This record, given its key again. A record that is all key is rebuilt from that, so that
    /// the two need only one register.
    #[inline(always)]
    fn with_own_key(self, _key: Self::Key) -> Self {
        self
    }
}

impl<W: Word> Record for W {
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

impl Record for usize {
    type Key = u64;

    #[inline(always)]
    fn sort_key(&self) -> u64 {
        *self as u64
    }
}

/// The two steps that differ between processors.
///
/// The driver's memory safety rests on `split` returning less than the length.
pub(super) trait Kernel<R>: Copy {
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

    /// Is told of each split.
    #[inline(always)]
    fn note_split(&mut self, _middle: usize) {}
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
#[allow(unsafe_code)]
fn step<R: Record>(
    kernel: impl Kernel<R>,
    data: &mut [R],
    Range { start, end }: Range<usize>,
    target: Option<usize>,
    budget: &mut usize,
) -> Option<usize> {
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
    (lower_len > 0).then(|| start + lower_len)
}

/// Puts the wanted indices in their sorted places: quicksort, which skips the ranges without any.
#[inline(never)]
#[allow(unsafe_code)]
pub(super) fn arrange<R: Record>(kernel: impl Kernel<R>, data: &mut [R], mut wanted: impl Wanted) {
    // Where the ranges to the right of this one end.
    let mut later_ends = [MaybeUninit::<usize>::uninit(); MAX_PENDING];
    let (mut start, mut end, mut depth) = (0, data.len(), 0);
    let mut budget = data.len().saturating_mul(MAX_PASSES / WORK_UNIT);
    while let Some(first) = wanted.first_from(start) {
        while first < end {
            let Some(slot) = later_ends.get_mut(depth) else {
                heapsort(data.get_mut(start..end).unwrap_or_default());
                break;
            };
            let target = (!wanted.is_crowded_before(end)).then_some(first);
            let middle = step(kernel, data, start..end, target, &mut budget);
            match middle.inspect(|&middle| wanted.note_split(middle)) {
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
pub(super) fn narrow<R: Record>(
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
#[allow(unsafe_code)]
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

/// The next of a fixed pseudo-random series of offsets below `limit`, which keeps a strided sample
/// from falling in step with a periodic signal.
#[inline(always)]
pub(super) fn jitter(state: &mut u32, limit: usize) -> usize {
    *state = state.wrapping_mul(0x2c92_77b5).wrapping_add(0xac56_4b05);
    (((*state >> 16) * (limit as u64).min(1 << 16) as u32) >> 16) as usize
}
