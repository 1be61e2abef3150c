//! The one loop behind sort, select and multi-select.

use core::mem::MaybeUninit;
use core::ops::Range;

use crate::elements::Word;

/// Something to be ordered by an integer.
///
/// The scalar kernel's memory safety rests on `sort_key` always giving a record the same key.
pub(crate) trait Record: Copy {
    type Key: Copy + Ord;

    fn sort_key(&self) -> Self::Key;
}

impl<W: Word> Record for W {
    type Key = W;

    #[inline(always)]
    fn sort_key(&self) -> W {
        *self
    }
}

/// The two steps that differ between processors.
pub(super) trait Kernel<R>: Copy {
    /// The longest range that goes to `finish`, when sorting or when selecting.
    fn leaf_len(self, is_sort: bool) -> usize;

    /// Sorts a short range. Nothing before it is greater than its values and nothing after it is
    /// less, so a kernel may sort some neighbours along with it.
    fn finish(self, data: &mut [R], range: Range<usize>);

    /// Divides `data` into a lower and an upper part, neither empty, and returns the lower's
    /// length; or returns `None` if all its keys are equal. With a `target` index, it aims to
    /// leave that index in a short part.
    fn split(self, data: &mut [R], target: Option<usize>) -> Option<usize>;
}

/// Puts the `wanted` indices, or with `None` all indices, in their sorted places.
#[inline(never)]
pub(super) fn arrange<R: Record>(kernel: impl Kernel<R>, data: &mut [R], wanted: Option<&[usize]>) {
    let leaf_len = kernel.leaf_len(wanted.is_none());
    let mut pending = Pending::new();
    // Pivots that fail for this long have met a hostile order; heapsort then bounds the cost.
    let passes = 4 * (usize::BITS - data.len().leading_zeros()) as usize;
    let mut budget = data.len().saturating_mul(passes);
    let mut range = 0..data.len();
    loop {
        let target = wanted.map(|wanted| nearest_to_middle(wanted, &range));
        let len = range.end.wrapping_sub(range.start);
        if let (None | Some(Some(_)), Some(part)) = (target, data.get_mut(range.clone())) {
            if len <= leaf_len {
                kernel.finish(data, range);
            } else if len > budget {
                heapsort(part);
            } else if let Some(lower_len) = kernel.split(part, target.flatten()) {
                budget -= len;
                let middle = range.start + lower_len;
                let (lower, upper) = (range.start..middle, middle..range.end);
                let (shorter, longer) =
                    if lower_len < len / 2 { (lower, upper) } else { (upper, lower) };
                pending.push(longer);
                range = shorter;
                continue;
            }
        }
        let Some(next) = pending.pop() else { return };
        range = next;
    }
}

/// The wanted index in `range` that is nearest to its middle, counted from its start.
#[inline(always)]
fn nearest_to_middle(wanted: &[usize], range: &Range<usize>) -> Option<usize> {
    let len = range.end.wrapping_sub(range.start);
    let mut nearest = None;
    for index in wanted {
        let offset = index.wrapping_sub(range.start);
        if offset < len
            && nearest.is_none_or(|best: usize| offset.abs_diff(len / 2) < best.abs_diff(len / 2))
        {
            nearest = Some(offset);
        }
    }
    nearest
}

/// The longer halves that wait their turn. Each push at least halves the range being worked on,
/// and a slice has under 2^(BITS − 2) elements, so they always fit.
struct Pending {
    ranges: [MaybeUninit<Range<usize>>; usize::BITS as usize - 2],
    len: usize,
}

impl Pending {
    #[inline(always)]
    fn new() -> Self {
        Self { ranges: [const { MaybeUninit::uninit() }; _], len: 0 }
    }

    #[inline(always)]
    fn push(&mut self, range: Range<usize>) {
        if let Some(slot) = self.ranges.get_mut(self.len) {
            slot.write(range);
            self.len += 1;
        }
    }

    #[inline(always)]
    #[allow(unsafe_code)]
    fn pop(&mut self) -> Option<Range<usize>> {
        self.len = self.len.checked_sub(1)?;
        // SAFETY: `push` wrote every slot below the old length.
        Some(unsafe { self.ranges.get(self.len)?.assume_init_read() })
    }
}

#[cold]
#[inline(never)]
pub(super) fn heapsort<R: Record>(mut heap: &mut [R]) {
    let mut unordered_parents = heap.len() / 2;
    loop {
        if unordered_parents > 0 {
            unordered_parents -= 1;
        } else if let [greatest, .., last] = heap {
            core::mem::swap(greatest, last);
            heap = heap.split_last_mut().map(|(_, rest)| rest).unwrap_or_default();
        } else {
            return;
        }
        let mut parent = unordered_parents;
        loop {
            let key = |index: usize| heap.get(index).map(Record::sort_key);
            let child = 2 * parent + 1 + usize::from(key(2 * parent + 1) < key(2 * parent + 2));
            match heap.get_disjoint_mut([parent, child]) {
                Ok([above, below]) if above.sort_key() < below.sort_key() => {
                    core::mem::swap(above, below)
                }
                _ => break,
            }
            parent = child;
        }
    }
}

/// The next of a fixed pseudo-random series of offsets below `limit`, which keeps a strided sample
/// from falling in step with a periodic signal.
#[inline(always)]
pub(super) fn jitter(state: &mut u32, limit: usize) -> usize {
    *state = state.wrapping_mul(0x2c92_77b5).wrapping_add(0xac56_4b05);
    ((*state >> 16) as usize * limit.min(1 << 16)) >> 16
}
