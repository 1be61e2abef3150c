//! Buckets of equal width for the bulk of some data.
#![allow(unsafe_code)]

use core::marker::PhantomData;
use core::mem::MaybeUninit;

use num_traits::{Bounded, One, Saturating};

use super::partition::{MAX_SAMPLE, sorted_sample};
use super::registers::Held;
use crate::elements::{ElementType, Word};
use crate::order::codegen::{IS_THUMB_1, opaque};

/// The words from `least` through `greatest`, grouped by their bits from `shift` up. The greatest
/// word of the type is never among them.
#[derive(Clone, Copy)]
pub(super) struct Buckets<W> {
    pub least: W,
    pub greatest: W,
    pub shift: Shift<W>,
}

/// A number of bits that is less than a word has. Only [`Buckets::fit`] makes one.
#[derive(Clone, Copy)]
pub(super) struct Shift<W>(u32, PhantomData<W>);

impl<W> Shift<W> {
    #[inline(always)]
    pub(super) fn bits(self) -> usize {
        self.0 as usize
    }
}

impl<W: Word> Buckets<W> {
    /// At most `count` buckets, judged from a sample so that outliers do not widen them.
    ///
    /// # Safety
    ///
    /// The data is longer than [`MAX_SAMPLE`], and the count is from 2 to 2¹⁵.
    #[inline(never)]
    pub(super) unsafe fn fit(data: &[W], count: usize) -> Self {
        debug_assert!(data.len() > MAX_SAMPLE && (2..=1 << 15).contains(&count));
        let mut buffer = [MaybeUninit::uninit(); MAX_SAMPLE];
        // SAFETY: the data is long enough for a full sample.
        let (low, high) = unsafe {
            let sample = sorted_sample(data, (MAX_SAMPLE + 1).ilog2(), &mut buffer);
            (sample.get_unchecked(1).key(), sample.get_unchecked(MAX_SAMPLE - 2).key())
        };
        // Those two span three quarters of the data, which the buckets exceed by a quarter or more.
        let half_span = (high - low) >> 1;
        let needed = (half_span + (half_span >> 2)).min(W::Key::max_value() >> 1);
        let (mut reach, mut shift) = (W::Key::truncate(count as u64 / 2), 0);
        while reach < needed {
            (reach, shift) = (reach << 1, shift + 1);
        }
        let least = (low + half_span).saturating_sub(reach) >> (shift as usize) << (shift as usize);
        let greatest = (least + reach).saturating_add(reach) - W::Key::one();
        debug_assert!((shift as usize) < 8 * size_of::<W>());
        let shift = Shift(shift, PhantomData);
        Self { least: W::from_key(least), greatest: W::from_key(greatest), shift }
    }

    /// The number of a word's bucket, from 0, if it has one.
    #[inline(always)]
    pub(super) fn index(self, word: W) -> Option<isize> {
        let offset = |word: W| bytemuck::cast::<W, W::Key>(word.wrapping_sub(&self.least)).into();
        if size_of::<W>() == 8 {
            let (offset, most): (u64, u64) = (offset(word), offset(self.greatest));
            return (offset <= most)
                .then(|| number(Held::new(offset), Shift(self.shift.0, PhantomData)));
        }
        // Widening first saves narrowing the difference, unless a signed load costs as much.
        let widened = |word: W| word.to_i64().unwrap_or_default() as u32;
        let offset = |word: W| match W::TYPE {
            ElementType::I16 if IS_THUMB_1 => opaque(offset(word) as i32) as u32,
            _ => widened(word).wrapping_sub(widened(self.least)),
        };
        let (offset, most) = (offset(word), offset(self.greatest));
        (offset <= most).then(|| number(Held::new(offset), Shift(self.shift.0, PhantomData)))
    }
}

/// A word's bits from `shift` up. Only the differences between these numbers have a meaning.
#[inline(always)]
pub(super) fn number<W: Word>(word: Held<W>, Shift(shift, _): Shift<W>) -> isize {
    // SAFETY: in `fit`, a reach of at least 1 was doubled that often in a word no wider than this.
    unsafe { core::hint::assert_unchecked((shift as usize) < 8 * size_of::<W>()) };
    let (is_signed, bits) = (W::min_value() < W::zero(), word.extended());
    if size_of::<isize>() == 8 {
        return if is_signed { bits >> shift } else { (bits as u64 >> shift) as i64 } as isize;
    }
    // In halves, since a Cortex-M0 calls a routine to shift 64 bits.
    let (high, low) = ((bits >> 32) as u32, bits as u32);
    let shifted =
        |half: u32, shift| if is_signed { half as i32 >> shift } else { (half >> shift) as i32 };
    (match shift.checked_sub(32) {
        _ if size_of::<W>() <= 4 => shifted(low, shift),
        Some(shift) => shifted(high, shift),
        None => (low >> shift | high << 1 << (31 - shift)) as i32,
    }) as isize
}
