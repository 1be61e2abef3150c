//! Partitioning in place, a vector at a time.
#![allow(unsafe_code)]

use core::hint::select_unpredictable;
use core::slice;

use fearless_simd::{SimdBase, SimdMask};

use super::lanes::{Level, prefetch, xor};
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
        let gap = (self.upper_start.addr() - self.lower_end.addr()) / size_of::<W>();
        debug_assert!(gap == V::LEN || gap >= 2 * V::LEN);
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
        // All that is unread lies between the ends.
        debug_assert!(self.lower_end.cast_const() <= source);
        debug_assert!(source.wrapping_add(COUNT * V::LEN) <= self.upper_start);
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

/// How far ahead of each end the data is fetched. Reads switch between the ends at random, which
/// defeats the processor's own prefetching.
const AHEAD_BYTES: usize = 2048;

/// Moves to the front the words that are below `bound` when these bits are flipped, and returns
/// their number. It reads `BLOCK` vectors at a time, and holds three such blocks back as room.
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
    assert!(data.len() >= 4 * block);
    let (len, first) = (data.len(), data.as_mut_ptr());
    // SAFETY: all reads are from `next..unread_end`, or of blocks that were taken from its ends and
    // are not yet room. The held blocks leave the lower end one block of room and the upper end two.
    // Under a block is then read from the lower end and written, which leaves each end at least a
    // block, and three in all. Reading the `source` makes that four. The next source is at the end
    // with less, so whichever end the words go to, each has a block again when that is read. At last
    // the room is one gap, as long as the held vectors.
    unsafe {
        let mut writer = Writer {
            simd,
            flips: V::splat(simd, flips),
            bound: V::splat(simd, bound),
            lower_end: first,
            upper_start: first.add(len),
        };
        let (mut next, mut unread_end) = (first.add(block), first.add(len - 2 * block));
        let held: [[V; BLOCK]; 3] =
            [writer.read(first), writer.read(unread_end), writer.read(unread_end.add(block))];
        let [partial] = writer.read(next);
        writer.write(partial, len % V::LEN);
        next = next.add(len % V::LEN);
        for _ in 0..len / V::LEN % BLOCK {
            let [vector] = writer.read(next);
            writer.write(vector, V::LEN);
            next = next.add(V::LEN);
        }
        let mut source = next;
        next = next.add(block);
        for _ in 3..len / block {
            let vectors = writer.read::<BLOCK>(source);
            let lower_room = next.offset_from_unsigned(writer.lower_end);
            debug_assert!(lower_room >= block && lower_room <= 3 * block);
            // Choosing a block ahead lets its loads begin while this one's comparisons are counted.
            // Either end is as likely as the other, so a branch would often be mispredicted.
            let is_lower_short = lower_room <= 2 * block;
            source = select_unpredictable(is_lower_short, next, unread_end.sub(block));
            next = next.add(select_unpredictable(is_lower_short, block, 0));
            unread_end = unread_end.sub(select_unpredictable(is_lower_short, 0, block));
            let ahead =
                select_unpredictable(is_lower_short, AHEAD_BYTES, AHEAD_BYTES.wrapping_neg());
            for line in (0..size_of::<[V; BLOCK]>()).step_by(64) {
                prefetch(source.wrapping_byte_add(ahead).wrapping_byte_add(line));
            }
            for &vector in &vectors {
                writer.write(vector, V::LEN);
            }
        }
        for &vector in held.as_flattened() {
            writer.write(vector, V::LEN);
        }
        debug_assert!(writer.lower_end == writer.upper_start);
        writer.lower_end.offset_from_unsigned(first)
    }
}
