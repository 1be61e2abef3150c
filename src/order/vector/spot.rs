//! Sieves for the places of values, so that they can be exchanged with others.
#![allow(unsafe_code)]

use fearless_simd::{SimdBase, u16x8};

use super::lanes::{Level, opaque};
use super::room::Room;
use super::sieve::{BLOCK, Bracket, HELD, Picker, sieve, with_lanes};
use super::unit::{Unit, dispatch};
use crate::elements::Element;

/// Room for every place in a block.
pub(super) type Places = Room<{ 2 * BLOCK }>;

/// The ascending places of a block's values that are inside the brackets, which count it.
pub(super) fn spot<'a, T: Element>(
    unit: Unit,
    block: &[T],
    brackets: &mut [Bracket<T>],
    room: &'a mut Places,
) -> &'a [u16] {
    #[inline(always)]
    fn natively<'a, S: Level, T: Element>(
        simd: S,
        block: &[T],
        brackets: &mut [Bracket<T>],
        room: &'a mut Places,
    ) -> &'a [u16] {
        with_lanes!(S, T, spot_with(simd, block, brackets, room))
    }
    dispatch!(unit, simd => natively(simd, block, brackets, room))
}

#[inline(always)]
pub(super) fn spot_with<'a, S: Level, T: Element, V: SimdBase<S, Element: Element>>(
    simd: S,
    block: &[T],
    brackets: &mut [Bracket<T>],
    room: &'a mut Places,
) -> &'a [u16] {
    simd.vectorize(
        #[inline(always)]
        move || {
            let first = room.reserve::<u16>(block.len());
            let mut spotter = Spotter { end: first, place: 0, places: u16x8::splat(simd, 0) };
            match brackets {
                [] => {}
                // This copy of the loop keeps everything in registers.
                [only] => sieve::<S, T, V>(simd, block, (only, &mut []), &mut spotter),
                [first, others @ ..] => {
                    sieve::<S, T, V>(simd, block, (first, others), &mut spotter)
                }
            }
            // SAFETY: the spotter has written up to its end.
            unsafe { core::slice::from_raw_parts(first, spotter.end.offset_from_unsigned(first)) }
        },
    )
}

/// Has room for the place of every value that it is shown.
struct Spotter<S: Level> {
    end: *mut u16,
    /// That of the next value, alone and in every lane.
    place: u16,
    places: u16x8<S>,
}

impl<S: Level, T, V: SimdBase<S>> Picker<S, T, V> for Spotter<S> {
    #[inline(always)]
    fn vectors(&mut self, simd: S, _: [V; HELD], passed: [u64; HELD]) {
        for first_lane in (0..HELD * V::LEN / 8).map(|eighth| 8 * eighth) {
            let mut bits = 0;
            for index in 0..8usize.div_ceil(V::LEN) {
                // Left to see two masks, LLVM joins them with a dozen shuffles.
                let mask = passed[first_lane / V::LEN + index];
                bits |= if V::LEN < 8 { opaque(mask) } else { mask } << (index * V::LEN);
            }
            let byte = (bits >> (first_lane % V::LEN)) as usize % 256;
            let places = u16x8::from_slice(simd, &CLEAR_BITS.0[byte]) + self.places;
            // SAFETY: it is being shown these eight values.
            unsafe {
                self.end.cast::<[u16; 8]>().write(places.to_array());
                self.end = self.end.add(8).sub(byte.count_ones() as usize);
            }
            (self.place, self.places) = (self.place + 8, self.places + 8);
        }
    }

    #[inline(always)]
    fn value(&mut self, _: T, is_picked: bool) {
        // SAFETY: it is being shown this value.
        unsafe {
            self.end.write(self.place);
            self.end = self.end.add(is_picked.into());
        }
        self.place += 1;
    }
}

#[repr(align(16))]
struct Table([[u16; 8]; 256]);

/// For each byte, the places of its clear bits.
static CLEAR_BITS: Table = {
    let mut table = [[0; 8]; 256];
    let mut entry = 0;
    while entry < 256 * 8 {
        let (byte, bit) = (entry / 8, entry % 8);
        if byte >> bit & 1 == 0 {
            table[byte][bit - (byte % (1 << bit)).count_ones() as usize] = bit as u16;
        }
        entry += 1;
    }
    Table(table)
};
