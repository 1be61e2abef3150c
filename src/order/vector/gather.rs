//! The pass that counts the values below a bracket and gathers those inside it.
#![allow(unsafe_code)]

use core::mem::MaybeUninit;
use core::ops::Range;
use core::slice;

use fearless_simd::{SimdBase, SimdMask};
use num_traits::Zero;

use super::lanes::{Level, MAX_LANES, prefetch, separates_by_halves};
use super::room::Room;
use super::unit::{Unit, dispatch};
use crate::elements::{Element, ElementType, Lane, Word};
use crate::order::store::Store;

/// A block is still in the nearest cache when its values are exchanged, and its places fit a lane.
const BLOCK_BYTES: usize = 16 << 10;
/// Beyond a block, the last may have a few more values, and a store may spill a vector.
const SLACK: usize = 2 * MAX_LANES;

/// Returns the ranks of the values inside the bracket, and gathers up to `capacity` of them. There
/// are at least `MAX_LANES` values, and the capacity is within the slots.
#[inline(never)]
pub(in crate::order) fn gather<T: Element>(
    unit: Unit,
    store: &mut Store<'_, T>,
    bracket: [T; 2],
    capacity: usize,
) -> Range<usize> {
    assert!(capacity <= store.slots().len());
    let (len, mut room) = (store.values().len(), Room::<{ BLOCK_BYTES + 8 * SLACK }>::new());
    let (mut start, mut below, mut inside) = (0, 0, 0);
    while start < len {
        let (rest, free) = (&store.values()[start..], capacity.saturating_sub(inside));
        // Where few are inside, a slot at the end of a page would make every store a slow one.
        let ends_page = store.slots().cast::<T>().wrapping_add(inside).addr() % 4096 > 4096 - 64;
        // Values go straight to their slots while those would hold a whole block.
        let is_direct = !store.exchanges() && free >= 4 * SLACK && !ends_page;
        let most = (BLOCK_BYTES / size_of::<T>()).min(if is_direct { free - SLACK } else { len });
        // Later blocks begin with a cache line, so that no load straddles two.
        let aligned = most - rest.as_ptr().wrapping_add(most).addr() % 64 / size_of::<T>();
        let block = if rest.len() < most + MAX_LANES { rest } else { &rest[..aligned] };
        let block_len = block.len();
        let (lesser, found) = if is_direct {
            let first = store.slots().cast::<MaybeUninit<T::Signed>>();
            debug_assert!(inside + free <= store.slots().len());
            // SAFETY: these slots are free and apart from the values, and any word is a value.
            let slots = unsafe { slice::from_raw_parts_mut(first.add(inside), free) };
            dispatch!(unit, simd => gather_block::<_, T, false>(simd, block, bracket, slots))
        } else {
            let places = room.slots();
            let counts =
                dispatch!(unit, simd => gather_block::<_, T, true>(simd, block, bracket, places));
            debug_assert!(counts.1 <= block_len);
            for (index, place) in places[..counts.1.min(free)].iter().enumerate() {
                // SAFETY: that many places in the block have been written, and the slots are free.
                unsafe { store.take(start + index_of(place.assume_init()), inside + index) };
            }
            counts
        };
        (start, below, inside) = (start + block_len, below + lesser, inside + found);
    }
    below..below + inside
}

/// A place or a count, from a lane.
#[inline(always)]
fn index_of<W: Word>(lane: W) -> usize {
    debug_assert!(lane >= W::zero());
    bytemuck::must_cast::<W, W::Key>(lane).into() as usize
}

/// `gather_block_with` the widest vectors.
#[inline(always)]
fn gather_block<S: Level, T: Element, const PLACES: bool>(
    simd: S,
    block: &[T],
    bracket: [T; 2],
    out: &mut [MaybeUninit<T::Signed>],
) -> (usize, usize) {
    type Native<S, W> = <W as Lane>::Native<S>;
    type Half<S, W> = <Native<S, W> as SimdBase<S>>::Block;
    macro_rules! with {
        ($lanes:ty) => {
            if const { separates_by_halves::<S, $lanes>() } {
                gather_block_with::<S, T, $lanes, Half<S, T::Signed>, PLACES>(
                    simd, block, bracket, out,
                )
            } else {
                gather_block_with::<S, T, $lanes, Native<S, T::Signed>, PLACES>(
                    simd, block, bracket, out,
                )
            }
        };
    }
    if const { matches!(T::TYPE, ElementType::F32) } {
        with!(S::f32s)
    } else if const { matches!(T::TYPE, ElementType::F64) } {
        with!(S::f64s)
    } else {
        with!(Native<S, T::Word>)
    }
}

/// Writes the values of a block that are inside the bracket, or their `PLACES`, and returns how many
/// are below it and inside it. `V` has lanes of `T`, and `W` as many words or half.
#[inline(always)]
pub(super) fn gather_block_with<S, T, V, W, const PLACES: bool>(
    simd: S,
    block: &[T],
    [low, high]: [T; 2],
    out: &mut [MaybeUninit<T::Signed>],
) -> (usize, usize)
where
    S: Level,
    T: Element,
    V: SimdBase<S, Element: Element>,
    W: SimdBase<S, Element = T::Signed>,
{
    assert!(V::LEN <= block.len() && block.len() + V::LEN <= out.len());
    simd.vectorize(
        #[inline(always)]
        move || {
            let first = out.as_mut_ptr().cast::<T::Signed>();
            let mut gatherer = Gatherer::<S, T, V, W, PLACES> {
                simd,
                low: V::splat(simd, bytemuck::cast(low)),
                high: V::splat(simd, bytemuck::cast(high)),
                below: V::Mask::splat(simd, false).to_vector(),
                start: W::splat(simd, T::Signed::zero()),
                end: first,
                limit: first.wrapping_add(out.len()),
            };
            let mut groups = block.chunks_exact(4 * V::LEN);
            let repeated = block.len().wrapping_neg() % V::LEN;
            // SAFETY: each step writes a vector at most, and moves on by no more than its new values.
            unsafe {
                for group in &mut groups {
                    for vector in group.chunks_exact(V::LEN) {
                        prefetch(vector.as_ptr().wrapping_byte_add(2048));
                        gatherer.step(vector, 0);
                    }
                }
                for vector in groups.remainder().chunks_exact(V::LEN) {
                    gatherer.step(vector, 0);
                }
                if repeated > 0 {
                    gatherer.start -= T::Signed::truncate(repeated as u64);
                    gatherer.step(&block[block.len() - V::LEN..], repeated);
                }
                (gatherer.sum_below(), gatherer.end.offset_from_unsigned(first))
            }
        },
    )
}

struct Gatherer<S: Level, T: Element, V: SimdBase<S>, W, const PLACES: bool> {
    simd: S,
    low: V,
    high: V,
    below: <V::Mask as SimdMask<S>>::Ints,
    /// The place of the next vector, in every lane.
    start: W,
    end: *mut T::Signed,
    /// Where the space ends.
    limit: *mut T::Signed,
}

impl<S, T, V, W, const PLACES: bool> Gatherer<S, T, V, W, PLACES>
where
    S: Level,
    T: Element,
    V: SimdBase<S, Element: Element>,
    W: SimdBase<S, Element = T::Signed>,
{
    /// Takes a vector of values, of which the first few may be `repeated` from the one before.
    ///
    /// # Safety
    ///
    /// There is space for a vector at the end.
    #[inline(always)]
    unsafe fn step(&mut self, values: &[T], repeated: usize) {
        let (simd, vector) = (self.simd, V::from_slice(self.simd, bytemuck::cast_slice(values)));
        let is_new = u64::MAX >> (64 - V::LEN) & u64::MAX << repeated;
        let mut is_below = vector.simd_lt(self.low);
        // A NaN is neither below nor above.
        let is_inside = !(is_below | vector.simd_gt(self.high)).to_bitmask() & is_new;
        if repeated > 0 {
            is_below &= V::Mask::from_bitmask(simd, is_new);
        }
        // A true lane is −1.
        self.below -= is_below.to_vector();
        for part in 0..V::LEN / W::LEN {
            let chosen = is_inside >> (part * W::LEN) & u64::MAX >> (64 - W::LEN);
            let packed = if PLACES {
                let lanes =
                    W::from_fn(simd, |lane| T::Signed::truncate((part * W::LEN + lane) as u64));
                simd.pack(lanes, chosen) + self.start
            } else {
                let words = bytemuck::cast_slice(&values[part * W::LEN..][..W::LEN]);
                simd.pack(W::from_slice(simd, words), chosen)
            };
            debug_assert!(self.end.wrapping_add(W::LEN) <= self.limit);
            // SAFETY: the caller vouches for the space.
            unsafe {
                self.end.cast::<W::Array>().write(packed.to_array());
                self.end = self.end.add(chosen.count_ones() as usize);
            }
        }
        self.start += T::Signed::truncate(V::LEN as u64);
    }

    #[inline(always)]
    fn sum_below(&self) -> usize {
        let bytes = fearless_simd::Bytes::to_bytes(self.below);
        let counts = bytemuck::cast_slice::<u8, T::Signed>(bytes.as_slice());
        index_of(counts.iter().fold(T::Signed::zero(), |total, &count| total + count))
    }
}
