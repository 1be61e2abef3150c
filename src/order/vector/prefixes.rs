//! Sorts 64-bit words with the 32-bit network, which has twice the lanes and, on AVX2 and NEON,
//! the only minimum and maximum instructions. A word stands in as a tag: the leading bits of its
//! distance from the least word, then its index.

use fearless_simd::{SimdBase, SimdMask};

use super::kernel::{Vectors, native};
use super::keys::Flips;
use super::lanes::Level;
use super::room::{ROOM_BYTES, Room};
use crate::elements::Word;

/// The leading bits of keys, which order them as far as they differ.
#[derive(Clone, Copy)]
struct Prefixes {
    least: u64,
    shift: u32,
}

impl Prefixes {
    #[inline(always)]
    fn of<W: Word>(self, key: W) -> u64 {
        bytemuck::cast::<W, u64>(key).wrapping_sub(self.least) >> self.shift
    }
}

/// Words with one prefix are sorted again among themselves. Each time their range is at least 22
/// bits narrower, so this is at most three calls deep.
#[inline(never)]
pub(super) fn sort<S, W, V>(kernel: Vectors<S, V, W>, words: &mut [W])
where
    S: Level,
    W: Word,
    V: SimdBase<S, Element = W>,
{
    let (simd, flips) = (kernel.simd, kernel.flips);
    let prefixes = sort_by_prefix(simd, words, flips);
    simd.vectorize(
        #[inline(always)]
        move || {
            let mut settled = if prefixes.shift == 0 { words.len() } else { 0 };
            while let Some(descent) = first_descent::<S, V>(simd, words, settled) {
                let differs = |&key: &W| prefixes.of(key) != prefixes.of(words[descent]);
                let start = words[..descent].iter().rposition(differs).map_or(0, |index| index + 1);
                settled = words[descent..]
                    .iter()
                    .position(differs)
                    .map_or(words.len(), |len| descent + len);
                Vectors { flips: Flips::none(), ..kernel }.sort_leaf(&mut words[start..settled]);
            }
            if flips != Flips::none() {
                words.iter_mut().for_each(|word| *word = flips.apply(*word));
            }
        },
    );
}

/// Replaces the words by their keys, in the order of their prefixes.
#[inline(always)]
#[allow(unsafe_code)]
fn sort_by_prefix<S: Level, W: Word>(simd: S, words: &mut [W], flips: Flips<W>) -> Prefixes {
    simd.vectorize(
        #[inline(always)]
        move || {
            let (len, mut key_room, mut tag_room) =
                (words.len(), Room::<{ 2 * ROOM_BYTES }>::new(), Room::<ROOM_BYTES>::new());
            let keys = &*key_room.filled(len, |index| flips.apply(words[index]));
            let widen = |[least, greatest]: [W; 2], &key: &W| [key.min(least), key.max(greatest)];
            let [least, greatest] = keys
                .iter()
                .fold([W::max_value(), W::min_value()], widen)
                .map(bytemuck::cast::<W, u64>);
            let index_bits = len.next_power_of_two().ilog2();
            let range_bits = u64::BITS - greatest.wrapping_sub(least).leading_zeros();
            let prefixes =
                Prefixes { least, shift: (range_bits + index_bits).saturating_sub(u32::BITS) };
            let tags = tag_room.filled(len, |index| {
                ((prefixes.of(keys[index]) as u32) << index_bits | index as u32) as i32
            });
            native::<S, u32>(simd).sort_leaf(tags);
            for (word, &tag) in words.iter_mut().zip(&*tags) {
                // SAFETY: sorting has only moved the tags, each of which ends in an index.
                *word = unsafe { *keys.get_unchecked(tag as usize & ((1 << index_bits) - 1)) };
            }
            prefixes
        },
    )
}

/// The first index from `start` on whose key is greater than the next.
#[inline(always)]
fn first_descent<S: Level, V: SimdBase<S>>(
    simd: S,
    keys: &[V::Element],
    mut start: usize,
) -> Option<usize> {
    while let Some(stretch) = keys.get(start..start + 2 * V::LEN + 1) {
        let load = |offset: usize| V::from_slice(simd, &stretch[offset..][..V::LEN]);
        let descents = load(0).simd_gt(load(1)).to_bitmask()
            | load(V::LEN).simd_gt(load(V::LEN + 1)).to_bitmask() << V::LEN;
        if descents != 0 {
            return Some(start + descents.trailing_zeros() as usize);
        }
        start += 2 * V::LEN;
    }
    (start..keys.len() - 1).find(|&index| keys[index] > keys[index + 1])
}
