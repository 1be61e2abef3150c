//! Moving lanes within a vector: the only part that differs between instruction sets.

use fearless_simd::{Select, Simd, SimdBase, SimdMask, u8x16, u8x32, u8x64};

/// The most lanes in any vector.
pub(in crate::order) const MAX_LANES: usize = 32;
/// The most lanes whose every mask has an entry in a table.
const MAX_TABULATED: usize = 8;

/// Sixteen lanes have too many masks for a table, and AVX2 has no instruction for the job.
pub(super) const fn separates_by_halves<S: Simd, V: SimdBase<S>>() -> bool {
    V::LEN > MAX_TABULATED && size_of::<V>() < 64
}

pub(in crate::order) trait Level: Simd {
    /// Whether `zip` keeps to the 128-bit blocks of a 256-bit vector.
    const ZIPS_WITHIN_BLOCKS: bool = false;

    /// Moves the lanes whose bit is set in `chosen` to the front, in order, and the others to the
    /// back, in reverse order. So lanes at the end that are not chosen land in the middle.
    #[inline(always)]
    fn separate<V: SimdBase<Self>>(self, vector: V, chosen: u64) -> V {
        separate_portably(self, vector, chosen)
    }

    /// The lanes of two vectors in turn. This may stay within 128-bit blocks, if `gather_blocks`
    /// makes up for it.
    #[inline(always)]
    fn zip<V: SimdBase<Self>>(self, a: V, b: V) -> (V, V) {
        a.interleave(b)
    }

    /// What remains to do when some rounds of `zip` have transposed `rows`.
    #[inline(always)]
    fn gather_blocks<V: SimdBase<Self>, const ROWS: usize>(self, rows: [V; ROWS]) -> [V; ROWS] {
        rows
    }

    /// `separate`, for when it does not matter what follows the chosen lanes.
    #[inline(always)]
    fn pack<V: SimdBase<Self>>(self, vector: V, chosen: u64) -> V {
        if size_of::<V>() == 64 {
            compress(self, vector, chosen, vector)
        } else {
            self.separate(vector, chosen)
        }
    }
}

/// Always into a register and with a vector to merge: on Zen 4 and 5 the zeroing form waits for its
/// destination, and on Zen 4 the form that stores takes over a hundred cycles.
#[inline(always)]
fn compress<S: Simd, V: SimdBase<S>>(simd: S, vector: V, chosen: u64, rest: V) -> V {
    vector.compress_merge(V::Mask::from_bitmask(simd, chosen), rest)
}

#[inline(always)]
fn separate_portably<S: Simd, V: SimdBase<S>>(simd: S, vector: V, chosen: u64) -> V {
    if size_of::<V>() > 16 {
        return compress(simd, vector, chosen, compress(simd, vector, !chosen, vector).reverse());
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
    use core::arch::x86_64::*;

    use fearless_simd::{Avx2, Avx512, SimdBase, SimdInto, u8x32};

    use super::{Level, MAX_TABULATED, Table, recast, separate_portably};

    impl Level for Avx512 {}

    impl Level for Avx2 {
        const ZIPS_WITHIN_BLOCKS: bool = true;

        #[inline(always)]
        fn separate<V: SimdBase<Self>>(self, vector: V, chosen: u64) -> V {
            if size_of::<V>() != 32 || V::LEN > MAX_TABULATED {
                return separate_portably(self, vector, chosen);
            }
            let sources = match V::LEN {
                4 => &const { Table::<32, 16>::new(4) }.0[chosen as usize % 16],
                _ => &const { Table::<32, 256>::new(4) }.0[chosen as usize % 256],
            };
            recast(
                self,
                permute_dwords(self, recast(self, vector), u8x32::from_slice(self, sources)),
            )
        }

        /// Crossing between blocks is slow here, so a transposition does it once, at the end.
        #[inline(always)]
        fn zip<V: SimdBase<Self>>(self, a: V, b: V) -> (V, V) {
            if size_of::<V>() != 32 {
                return a.interleave(b);
            }
            let [low, high] =
                unpack(self, recast(self, a), recast(self, b), size_of::<V::Element>());
            (recast(self, low), recast(self, high))
        }

        #[inline(always)]
        fn gather_blocks<V: SimdBase<Self>, const ROWS: usize>(self, rows: [V; ROWS]) -> [V; ROWS] {
            let mut gathered = rows;
            if size_of::<V>() == 32 {
                for row in 0..ROWS / 2 {
                    let [low, high] = unpack(
                        self,
                        recast(self, rows[2 * row]),
                        recast(self, rows[2 * row + 1]),
                        16,
                    );
                    (gathered[row], gathered[row + ROWS / 2]) =
                        (recast(self, low), recast(self, high));
                }
            }
            gathered
        }
    }

    fearless_simd::kernel!(
        /// One instruction, where a permutation of bytes takes five.
        #[inline(always)]
        fn permute_dwords(simd: Avx2, vector: u8x32<Avx2>, sources: u8x32<Avx2>) -> u8x32<Avx2> {
            _mm256_permutevar8x32_epi32(vector.into(), sources.into()).simd_into(simd)
        }
    );

    fearless_simd::kernel!(
        /// Takes units of this many bytes from each vector in turn: within blocks, or whole blocks.
        #[inline(always)]
        fn unpack(simd: Avx2, a: u8x32<Avx2>, b: u8x32<Avx2>, unit: usize) -> [u8x32<Avx2>; 2] {
            let (a, b) = (a.into(), b.into());
            let (low, high) = match unit {
                2 => (_mm256_unpacklo_epi16(a, b), _mm256_unpackhi_epi16(a, b)),
                4 => (_mm256_unpacklo_epi32(a, b), _mm256_unpackhi_epi32(a, b)),
                8 => (_mm256_unpacklo_epi64(a, b), _mm256_unpackhi_epi64(a, b)),
                _ => (
                    _mm256_permute2x128_si256::<0x20>(a, b),
                    _mm256_permute2x128_si256::<0x31>(a, b),
                ),
            };
            [low.simd_into(simd), high.simd_into(simd)]
        }
    );
}

/// Exchanges each lane with the one whose index differs in the bits of `FLIP`.
#[inline(always)]
pub(super) fn exchange<S: Simd, V: SimdBase<S>, const FLIP: usize>(simd: S, vector: V) -> V {
    let is_near = const { FLIP * size_of::<V::Element>() < 16 };
    let sources = &const {
        let (mut sources, mut byte, flip) = ([0; 64], 0, FLIP * size_of::<V::Element>());
        while byte < sources.len() {
            sources[byte] = (if flip < 16 { byte % 16 } else { byte } ^ flip) as u8;
            byte += 1;
        }
        sources
    };
    let sources = V::ByteVector::from_slice(simd, &sources[..size_of::<V>()]);
    // A shuffle within 128-bit blocks takes a third of the time of one across them.
    if is_near { vector.swizzle_dyn_within_blocks(sources) } else { vector.swizzle_dyn(sources) }
}

/// Takes the lanes whose index has `BIT` set from `set`, and the others from `clear`.
#[inline(always)]
pub(super) fn blend<S: Simd, V: SimdBase<S>, const BIT: usize>(simd: S, clear: V, set: V) -> V {
    // BIT zeros then BIT ones, repeated.
    let lanes = (u64::MAX / ((1 << BIT) + 1)) << BIT;
    V::Mask::from_bitmask(simd, lanes).select(set, clear)
}

/// `^`, which the traits do not promise for the 128-bit blocks of a vector.
#[inline(always)]
pub(super) fn xor<S: Simd, V: SimdBase<S>>(simd: S, a: V, b: V) -> V {
    if const { size_of::<V>() == 16 } {
        recast(simd, recast::<S, V, u8x16<S>>(simd, a) ^ recast::<S, V, u8x16<S>>(simd, b))
    } else if const { size_of::<V>() == 32 } {
        recast(simd, recast::<S, V, u8x32<S>>(simd, a) ^ recast::<S, V, u8x32<S>>(simd, b))
    } else {
        recast(simd, recast::<S, V, u8x64<S>>(simd, a) ^ recast::<S, V, u8x64<S>>(simd, b))
    }
}

/// The same bits, as another vector of the same size.
#[inline(always)]
fn recast<S: Simd, A: SimdBase<S>, B: SimdBase<S>>(simd: S, vector: A) -> B {
    B::from_bytes(B::ByteVector::from_slice(simd, vector.to_bytes().as_slice()))
}

/// Returns its argument, by way of no instructions that the optimiser can see through. On an index,
/// this keeps a loop from using AVX-512's gathers, which are slower than plain loads on Zen 4, and
/// several times slower on Intel processors with the Downfall mitigation.
#[inline(always)]
#[allow(unsafe_code)]
pub(super) fn opaque(mut number: u64) -> u64 {
    // SAFETY: the assembly is only a comment.
    unsafe {
        core::arch::asm!("/* {0} */", inout(reg) number, options(pure, nomem, nostack, preserves_flags))
    };
    number
}

/// Asks for a cache line that will soon be read. Any address will do.
#[inline(always)]
#[allow(unsafe_code, unused_unsafe, unused_variables)]
pub(super) fn prefetch<T>(address: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch never faults.
    unsafe {
        core::arch::x86_64::_mm_prefetch::<{ core::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
}
