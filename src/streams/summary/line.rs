//! Keys as places on a number line, so that floats can be interpolated in value with no
//! floating-point arithmetic.

use crate::elements::Element;
use crate::elements::target::bit_length;

/// How the keys of an element type are spaced.
pub(super) trait Line: Copy {
    /// Turns keys into places, and returns the line at the scale that shows them all.
    fn place(self, keys: &mut [u64]) -> Self;
    /// The key nearest to a place.
    fn key(self, place: u64) -> u64;
}

#[derive(Clone, Copy)]
pub(super) struct Integers;

impl Line for Integers {
    fn place(self, _: &mut [u64]) -> Self {
        self
    }

    fn key(self, place: u64) -> u64 {
        place
    }
}

#[derive(Clone, Copy)]
pub(super) struct Floats {
    /// The bits after the leading one.
    fraction_bits: u8,
    /// The greatest exponent in view. Its floats have 61 bits, and smaller ones fewer.
    exponent: u16,
}

const MIDDLE: u64 = 1 << 63;

impl Floats {
    pub const fn of<T: Element>() -> Self {
        let digits = if size_of::<T>() == 8 { f64::MANTISSA_DIGITS } else { f32::MANTISSA_DIGITS };
        Self { fraction_bits: digits as u8 - 1, exponent: 1 }
    }

    /// The key of zero.
    fn zero(self) -> u64 {
        if u32::from(self.fraction_bits) < u32::BITS { 1 << 31 } else { 1 << 63 }
    }

    fn exponent_of(self, key: u64) -> u16 {
        ((key.abs_diff(self.zero()) >> self.fraction_bits) as u16).max(1)
    }
}

impl Line for Floats {
    /// An infinity lies just beyond the finite floats.
    #[inline(never)]
    fn place(mut self, keys: &mut [u64]) -> Self {
        self.exponent = keys.iter().fold(1, |most, &key| self.exponent_of(key).max(most));
        for key in keys {
            let exponent = self.exponent_of(*key);
            let digits =
                key.abs_diff(self.zero()) - (u64::from(exponent - 1) << self.fraction_bits);
            let size = digits << (60 - self.fraction_bits) >> (self.exponent - exponent).min(63);
            *key = if *key < self.zero() { MIDDLE - size } else { MIDDLE + size };
        }
        self
    }

    #[inline(never)]
    fn key(self, place: u64) -> u64 {
        let size = place.abs_diff(MIDDLE);
        if size == 0 {
            return self.zero();
        }
        let lost = (61 - bit_length(size) as u16).min(self.exponent - 1);
        let digits = (size << lost >> (59 - self.fraction_bits)).div_ceil(2);
        let magnitude = digits + (u64::from(self.exponent - 1 - lost) << self.fraction_bits);
        if place < MIDDLE { self.zero() - magnitude } else { self.zero() + magnitude }
    }
}
