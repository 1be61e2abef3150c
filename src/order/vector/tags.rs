//! Sorts 64-bit words with the 32-bit network, since AVX2 and NEON have no wider minimum or maximum.
//! A word stands in as a tag: the leading bits of its distance from the least word, then its index.

use fearless_simd::{SimdBase, SimdMask};

use super::kernel::native;
use super::keys::Flips;
use super::lanes::Level;
use super::merge::MAX_ROWS;
use super::room::Room;

/// As many 32-bit lanes as AVX2's networks sort.
const MAX_TAGGED: usize = 8 * MAX_ROWS;

/// The leading bits of keys, which order them as far as they differ.
#[derive(Clone, Copy)]
struct Prefixes {
    least: i64,
    shift: u32,
}

impl Prefixes {
    #[inline(always)]
    fn of(self, key: i64) -> u64 {
        key.wrapping_sub(self.least) as u64 >> self.shift
    }
}

/// Words with one prefix are sorted again among themselves. Each time their range is at least 22
/// bits narrower, so this is at most three calls deep.
#[inline(never)]
pub(super) fn sort<S: Level>(simd: S, words: &mut [i64], flips: Flips<i64>) {
    let prefixes = sort_by_prefix(simd, words, flips);
    simd.vectorize(
        #[inline(always)]
        move || {
            let mut settled = if prefixes.shift == 0 { words.len() } else { 0 };
            while let Some(descent) = first_descent(simd, words, settled) {
                let differs = |&key: &i64| prefixes.of(key) != prefixes.of(words[descent]);
                let start = words[..descent].iter().rposition(differs).map_or(0, |index| index + 1);
                settled = words[descent..]
                    .iter()
                    .position(differs)
                    .map_or(words.len(), |len| descent + len);
                native::<S, i64>(simd).sort_short(&mut words[start..settled]);
            }
            if flips != Flips::of::<i64>() {
                words.iter_mut().for_each(|word| *word = flips.apply(*word));
            }
        },
    );
}

/// Replaces the words by their keys, in the order of their prefixes.
#[inline(never)]
fn sort_by_prefix<S: Level>(simd: S, words: &mut [i64], flips: Flips<i64>) -> Prefixes {
    simd.vectorize(
        #[inline(always)]
        move || {
            let (mut key_room, mut tag_room) =
                (Room::<{ 8 * MAX_TAGGED }>::new(), Room::<{ 4 * MAX_TAGGED }>::new());
            let keys = &*key_room.filled(words.len(), |index| flips.apply(words[index]));
            let widen =
                |(least, greatest): (i64, i64), &key: &i64| (key.min(least), key.max(greatest));
            let (least, greatest) = keys.iter().fold((i64::MAX, i64::MIN), widen);
            let index_bits = keys.len().next_power_of_two().ilog2();
            let range_bits = u64::BITS - greatest.abs_diff(least).leading_zeros();
            let prefixes =
                Prefixes { least, shift: (range_bits + index_bits).saturating_sub(u32::BITS) };
            let tag_at =
                |index: usize| (prefixes.of(keys[index]) as i32) << index_bits | index as i32;
            let tags = tag_room.filled(keys.len(), tag_at);
            native::<S, u32>(simd).sort_short(tags);
            for (word, &tag) in words.iter_mut().zip(&*tags) {
                *word = keys[tag as usize & ((1 << index_bits) - 1)];
            }
            prefixes
        },
    )
}

#[inline(always)]
fn load<S: Level>(simd: S, words: &[i64], start: usize) -> S::i64s {
    S::i64s::from_slice(simd, &words[start..][..S::i64s::LEN])
}

/// The first index from `start` on whose key is greater than the next. None before `start` is.
#[inline(always)]
fn first_descent<S: Level>(simd: S, keys: &[i64], start: usize) -> Option<usize> {
    let lanes = S::i64s::LEN;
    for start in (start..keys.len() - 1).step_by(2 * lanes) {
        let start = start.min(keys.len() - 1 - 2 * lanes);
        let near = &keys[start..][..2 * lanes + 1];
        let first = load(simd, near, 0).simd_gt(load(simd, near, 1));
        let second = load(simd, near, lanes).simd_gt(load(simd, near, lanes + 1));
        if (first | second).any_true() {
            return Some(
                start
                    + (first.to_bitmask() | second.to_bitmask() << lanes).trailing_zeros() as usize,
            );
        }
    }
    None
}
