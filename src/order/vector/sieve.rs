//! One pass that counts the values below each of some brackets, and picks out those inside any.
//!
//! Floats are compared as floats. A NaN is then neither below nor above, so it is always picked,
//! and only what was picked has to be searched for one.

use fearless_simd::{Bytes, SimdBase, SimdMask};
use num_traits::ToPrimitive;

use super::keys::key;
use super::lanes::{Level, xor};
use super::room::Room;
use crate::elements::Element;

pub(super) const MAX_BRACKETS: usize = 8;
/// The most values in one call, which keeps a count within a 16-bit lane.
pub(super) const BLOCK: usize = 4096;
/// The vectors that are held while each bracket has its turn.
pub(super) const HELD: usize = 4;

/// The values from `low` through `high`.
#[derive(Clone, Copy)]
pub(super) struct Bracket<T> {
    pub low: T,
    pub high: T,
    /// How many values have been found below it.
    pub below: usize,
}

/// Takes what a sieve picks, in order.
pub(super) trait Picker<S: Level, T, V> {
    /// For each vector, a bit is set for each lane that is *not* picked.
    fn vectors(&mut self, simd: S, vectors: [V; HELD], passed: [u64; HELD]);
    fn value(&mut self, value: T, is_picked: bool);
}

/// Calls the function for the widest vector whose lanes can be compared in place of values of `$T`.
macro_rules! with_lanes {
    ($S:ident, $T:ident, $function:ident($($argument:expr),*)) => {
        if const { matches!($T::TYPE, crate::elements::ElementType::F32) } {
            $function::<$S, $T, $S::f32s>($($argument),*)
        } else if const { matches!($T::TYPE, crate::elements::ElementType::F64) } {
            $function::<$S, $T, $S::f64s>($($argument),*)
        } else {
            $function::<$S, $T, <$T::Signed as crate::elements::Lane>::Native<$S>>($($argument),*)
        }
    };
}
pub(super) use with_lanes;

/// Sieves a block. The lanes of `V` are `T` itself for floats, and its signed words for integers.
#[inline(always)]
pub(super) fn sieve<S: Level, T: Element, V: SimdBase<S, Element: Element>>(
    simd: S,
    block: &[T],
    (first, others): (&mut Bracket<T>, &mut [Bracket<T>]),
    picker: &mut impl Picker<S, T, V>,
) {
    let (whole, rest) = block.split_at(block.len() - block.len() % (HELD * V::LEN));
    // The first bracket stays in registers.
    let (mut leading, mut room) =
        (Lanes::<S, V>::new(simd, first), Room::<{ 3 * 64 * MAX_BRACKETS }>::new());
    let later = room.filled(
        others.len(),
        #[inline(always)]
        |index| Lanes::<S, V>::new(simd, &others[index]),
    );
    // Each bracket takes one off a lane that is outside it, so a lane outside all is negative.
    let zero = V::Mask::splat(simd, false).to_vector();
    let head_start = later.iter().fold(
        zero,
        #[inline(always)]
        |sum, _| sum - !zero,
    );
    for group in bytemuck::cast_slice::<T, V::Element>(whole).chunks_exact(HELD * V::LEN) {
        let vectors = each(
            #[inline(always)]
            |index| V::from_slice(simd, &group[index * V::LEN..][..V::LEN]),
        );
        let mut scores = [head_start; HELD];
        let keys = each(
            #[inline(always)]
            |index| comparable::<S, T, V>(simd, vectors[index]),
        );
        leading.score(&keys, &mut scores);
        for lanes in &mut *later {
            lanes.score(&keys, &mut scores);
        }
        picker.vectors(
            simd,
            vectors,
            each(
                #[inline(always)]
                |index| scores[index].simd_lt(zero).to_bitmask(),
            ),
        );
    }
    first.below += leading.below();
    for (bracket, lanes) in others.iter_mut().zip(later) {
        bracket.below += lanes.below();
    }
    for &value in rest {
        let mut is_outside = true;
        for bracket in [&mut *first].into_iter().chain(&mut *others) {
            bracket.below += usize::from(value < bracket.low);
            is_outside &= (value < bracket.low) | (value > bracket.high);
        }
        picker.value(value, !is_outside);
    }
}

#[inline(always)]
fn each<I>(item: impl Fn(usize) -> I) -> [I; HELD] {
    [item(0), item(1), item(2), item(3)]
}

/// AVX2 compares only signed integers, so unsigned ones are made so once rather than each time.
#[inline(always)]
fn comparable<S: Level, T: Element, V: SimdBase<S, Element: Element>>(simd: S, values: V) -> V {
    xor(simd, values, V::splat(simd, bytemuck::cast(key(T::default()))))
}

type Counts<S, V> = <<V as SimdBase<S>>::Mask as SimdMask<S>>::Ints;

/// A bracket in every lane.
struct Lanes<S: Level, V: SimdBase<S>> {
    low: V,
    high: V,
    below: Counts<S, V>,
}

impl<S: Level, V: SimdBase<S, Element: Element>> Lanes<S, V> {
    #[inline(always)]
    fn new<T: Element>(simd: S, bracket: &Bracket<T>) -> Self {
        let (low, high) = (
            V::splat(simd, bytemuck::cast(bracket.low)),
            V::splat(simd, bytemuck::cast(bracket.high)),
        );
        let (low, high) = (comparable::<S, T, V>(simd, low), comparable::<S, T, V>(simd, high));
        Self { low, high, below: V::Mask::splat(simd, false).to_vector() }
    }

    #[inline(always)]
    fn score(&mut self, vectors: &[V; HELD], scores: &mut [Counts<S, V>; HELD]) {
        for (vector, score) in vectors.iter().zip(scores) {
            // A true lane is −1.
            let is_below = vector.simd_lt(self.low).to_vector();
            self.below -= is_below;
            *score += is_below + vector.simd_gt(self.high).to_vector();
        }
    }

    #[inline(always)]
    fn below(&self) -> usize {
        let bytes = self.below.to_bytes();
        let counts = bytemuck::cast_slice::<u8, <V::Element as Element>::Signed>(bytes.as_slice());
        let total = counts.iter().copied().reduce(|total, count| total + count);
        total.and_then(|total| total.to_usize()).unwrap_or(0)
    }
}
