//! Moving lanes within a vector: the only part that differs between instruction sets.

use fearless_simd::{Select, Simd, SimdBase, SimdMask};

/// The most lanes whose every mask has an entry in a table.
pub(super) const MAX_TABULATED: usize = 8;

pub(in crate::order) trait Level: Simd {
    /// Moves the lanes whose bit is set in `chosen` to the front, in order, and the others to the
    /// back, in reverse order. So lanes at the end that are not chosen land in the middle.
    #[inline(always)]
    fn separate<V: SimdBase<Self>>(self, vector: V, chosen: u64) -> V {
        separate_portably(self, vector, chosen)
    }
}

#[inline(always)]
fn separate_portably<S: Simd, V: SimdBase<S>>(simd: S, vector: V, chosen: u64) -> V {
    if size_of::<V>() > 16 {
        let chosen = V::Mask::from_bitmask(simd, chosen);
        return vector.compress_merge(chosen, vector.compress(!chosen).reverse());
    }
    let sources = match V::LEN {
        2 => &const { Table::<16, 4>::new(1) }.0[chosen as usize % 4],
        4 => &const { Table::<16, 16>::new(1) }.0[chosen as usize % 16],
        _ => &const { Table::<16, 256>::new(1) }.0[chosen as usize % 256],
    };
    vector.swizzle_dyn(V::ByteVector::from_slice(simd, sources))
}

/// For each mask and each byte of the result, the index of the `unit` bytes that it comes from.
#[repr(align(32))]
struct Table<const BYTES: usize, const MASKS: usize>([[u8; BYTES]; MASKS]);

impl<const BYTES: usize, const MASKS: usize> Table<BYTES, MASKS> {
    const fn new(unit: usize) -> Self {
        let lanes = MASKS.ilog2() as usize;
        let width = BYTES / lanes;
        let mut table = [[0; BYTES]; MASKS];
        let mut entry = 0;
        while entry < MASKS * BYTES {
            let (mask, byte) = (entry / BYTES, entry % BYTES);
            let lane = byte / width;
            let chosen_before = (mask % (1 << lane)).count_ones() as usize;
            let place = if mask >> lane & 1 == 1 {
                chosen_before
            } else {
                lanes - 1 - (lane - chosen_before)
            };
            table[mask][place * width + byte % width] = (byte / unit) as u8;
            entry += 1;
        }
        Self(table)
    }
}

#[cfg(target_arch = "aarch64")]
impl Level for fearless_simd::Neon {}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use core::arch::x86_64::_mm256_permutevar8x32_epi32;

    use fearless_simd::{Avx2, Avx512, SimdBase, SimdInto, u8x32};

    use super::{Level, MAX_TABULATED, Table, separate_portably};

    impl Level for Avx512 {}

    impl Level for Avx2 {
        #[inline(always)]
        fn separate<V: SimdBase<Self>>(self, vector: V, chosen: u64) -> V {
            if size_of::<V>() != 32 || V::LEN > MAX_TABULATED {
                return separate_portably(self, vector, chosen);
            }
            let sources = match V::LEN {
                4 => &const { Table::<32, 16>::new(4) }.0[chosen as usize % 16],
                _ => &const { Table::<32, 256>::new(4) }.0[chosen as usize % 256],
            };
            let bytes = u8x32::from_slice(self, vector.to_bytes().as_slice());
            let moved = permute_dwords(self, bytes, u8x32::from_slice(self, sources));
            V::from_bytes(V::ByteVector::from_slice(self, moved.as_slice()))
        }
    }

    fearless_simd::kernel!(
        /// One instruction, where a permutation of bytes takes five.
        #[inline(always)]
        fn permute_dwords(simd: Avx2, vector: u8x32<Avx2>, sources: u8x32<Avx2>) -> u8x32<Avx2> {
            _mm256_permutevar8x32_epi32(vector.into(), sources.into()).simd_into(simd)
        }
    );
}

/// Exchanges each lane with the one whose index differs in the bits of `FLIP`.
#[inline(always)]
pub(super) fn exchange<S: Simd, V: SimdBase<S>, const FLIP: usize>(simd: S, vector: V) -> V {
    let sources = &const {
        let mut sources = [0; 64];
        let mut byte = 0;
        while byte < sources.len() {
            sources[byte] = (byte ^ (FLIP * size_of::<V::Element>())) as u8;
            byte += 1;
        }
        sources
    };
    vector.swizzle_dyn(V::ByteVector::from_slice(simd, &sources[..size_of::<V>()]))
}

/// Takes the lanes whose index has `BIT` set from `set`, and the others from `clear`.
#[inline(always)]
pub(super) fn blend<S: Simd, V: SimdBase<S>, const BIT: usize>(simd: S, clear: V, set: V) -> V {
    // BIT zeros then BIT ones, repeated.
    let lanes = (u64::MAX / ((1 << BIT) + 1)) << BIT;
    V::Mask::from_bitmask(simd, lanes).select(set, clear)
}
