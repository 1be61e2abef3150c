//! Partitioning in place, a vector at a time.
#![allow(unsafe_code)]

use core::hint::select_unpredictable;
use core::slice;

use fearless_simd::{SimdBase, SimdMask};

use super::lanes::{Level, xor};
use crate::elements::Word;

/// The two ends where words are written, which close in on each other.
struct Writer<S, W, V> {
    simd: S,
    flips: V,
    bound: V,
    lower_end: *mut W,
    upper_start: *mut W,
}

impl<S: Level, W: Word, V: SimdBase<S, Element = W>> Writer<S, W, V> {
    /// Writes the first `valid` lanes to their sides.
    ///
    /// # Safety
    ///
    /// A whole vector is stored at each end, so each must have that much free room. The two rooms
    /// are either apart or the same.
    #[inline(always)]
    unsafe fn write(&mut self, vector: V, valid: usize) {
        let mut is_lower = xor(self.simd, vector, self.flips).simd_lt(self.bound).to_bitmask();
        if valid < V::LEN {
            is_lower &= (1 << valid) - 1;
        }
        let (separated, lower) =
            (self.simd.separate(vector, is_lower), is_lower.count_ones() as usize);
        // SAFETY: the caller vouches for the room.
        unsafe {
            separated.store_slice(slice::from_raw_parts_mut(self.lower_end, V::LEN));
            separated.store_slice(slice::from_raw_parts_mut(self.upper_start.sub(V::LEN), V::LEN));
            self.lower_end = self.lower_end.add(lower);
            self.upper_start = self.upper_start.sub(valid).add(lower);
        }
    }

    /// # Safety
    ///
    /// `source` points to that many whole vectors.
    #[inline(always)]
    unsafe fn read<const COUNT: usize>(&self, source: *const W) -> [V; COUNT] {
        let mut vectors = [self.bound; COUNT];
        for (index, vector) in vectors.iter_mut().enumerate() {
            // SAFETY: the caller vouches for the vectors.
            *vector = V::from_slice(self.simd, unsafe {
                slice::from_raw_parts(source.add(index * V::LEN), V::LEN)
            });
        }
        vectors
    }
}

/// Moves to the front the words that are below `bound` when these bits are flipped, and returns
/// their number. It reads `BLOCK` vectors at a time, and holds as many back from each end as room.
#[inline(always)]
pub(super) fn partition<S, W, V, const BLOCK: usize>(
    simd: S,
    data: &mut [W],
    flips: W,
    bound: W,
) -> usize
where
    S: Level,
    W: Word,
    V: SimdBase<S, Element = W>,
{
    let block = BLOCK * V::LEN;
    assert!(data.len() >= 2 * block + V::LEN);
    let (len, first) = (data.len(), data.as_mut_ptr());
    // SAFETY: all reads are from `next..unread_end`, or from the ends before anything is written.
    // Holding a block from each end leaves two blocks of room in all. The lower end then gains as
    // much as is written until under a block has been, which leaves the upper end a vector. After
    // that, reading a block from the end with less room gives each end at least a block. At last
    // the room is one gap, as long as the held vectors.
    unsafe {
        let mut writer = Writer {
            simd,
            flips: V::splat(simd, flips),
            bound: V::splat(simd, bound),
            lower_end: first,
            upper_start: first.add(len),
        };
        let (mut next, mut unread_end) = (first.add(block), first.add(len - block));
        let held = [writer.read::<BLOCK>(first), writer.read::<BLOCK>(unread_end)];
        let [partial] = writer.read(next);
        writer.write(partial, len % V::LEN);
        next = next.add(len % V::LEN);
        for _ in 0..len / V::LEN % BLOCK {
            let [vector] = writer.read(next);
            writer.write(vector, V::LEN);
            next = next.add(V::LEN);
        }
        while next != unread_end {
            let is_lower_short = next.offset_from_unsigned(writer.lower_end) <= block;
            // Either end is as likely as the other, so a branch would often be mispredicted.
            let source = select_unpredictable(is_lower_short, next, unread_end.sub(block));
            next = next.add(select_unpredictable(is_lower_short, block, 0));
            unread_end = unread_end.sub(select_unpredictable(is_lower_short, 0, block));
            for vector in writer.read::<BLOCK>(source) {
                writer.write(vector, V::LEN);
            }
        }
        for &vector in held.as_flattened() {
            writer.write(vector, V::LEN);
        }
        writer.lower_end.offset_from_unsigned(first)
    }
}
