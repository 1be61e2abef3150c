//! The bit stream, and its one code for numbers.
//!
//! A number is its bit length, as a change from the last length in the same context, followed by
//! its bits after the leading one. The change is zigzagged and written in Elias's gamma code.

use crate::elements::target::bit_length;
use crate::elements::{Error, Result};

/// The last length of one kind.
#[derive(Clone, Copy)]
pub(super) struct Context(pub u32);

/// The most bits that a length takes.
pub(super) const MAX_LENGTH_BITS: usize = 15;

/// Writes the most significant bit first. Past the end of its bytes it only counts.
pub(super) struct Writer<'a> {
    bytes: &'a mut [u8],
    len: usize,
    /// The last `waiting` bits, fewer than eight, do not fill a byte yet.
    pending: u32,
    waiting: u32,
}

impl<'a> Writer<'a> {
    pub fn new(bytes: &'a mut [u8]) -> Self {
        Self { bytes, len: 0, pending: 0, waiting: 0 }
    }

    /// Writes the low `width` bits, at most 24.
    #[cfg_attr(midq_small_chip, inline(never))]
    pub fn bits(&mut self, width: u32, value: u32) {
        self.pending = self.pending << width | value & ((1 << width) - 1);
        self.waiting += width;
        while self.waiting >= 8 {
            self.waiting -= 8;
            self.byte((self.pending >> self.waiting) as u8);
        }
    }

    #[inline(always)]
    fn byte(&mut self, byte: u8) {
        if let Some(place) = self.bytes.get_mut(self.len) {
            *place = byte;
        }
        self.len = self.len.saturating_add(1);
    }

    pub fn length(&mut self, context: &mut Context, length: u32) {
        let last = core::mem::replace(&mut context.0, length);
        let change = if length > last { 2 * (length - last) } else { 2 * (last - length) + 1 };
        self.bits(2 * bit_length(change.into()) - 1, change);
    }

    #[inline(never)]
    pub fn number(&mut self, context: &mut Context, number: u64) {
        self.length(context, bit_length(number));
        let mut left = context.0.saturating_sub(1);
        while left > 0 {
            // Pieces of at most 16 bits, none of which straddles the two words.
            let width = (left - 1) % 16 + 1;
            left -= width;
            let word = if left >= 32 { number >> 32 } else { number } as u32;
            self.bits(width, word >> (left % 32));
        }
    }

    /// Fills the last byte with zeros, and returns how many bytes there are.
    pub fn align(&mut self) -> usize {
        self.bits(self.waiting.wrapping_neg() % 8, 0);
        self.len
    }

    pub fn is_over(&self, budget: usize) -> bool {
        self.len > budget
    }
}

#[derive(Clone)]
pub(super) struct Reader<'a> {
    bytes: &'a [u8],
    /// The last `waiting` bits, fewer than eight, have been taken from the bytes and not yet read.
    pending: u32,
    waiting: u32,
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, pending: 0, waiting: 0 }
    }

    #[inline(always)]
    fn byte(&mut self) -> Result<u8> {
        self.bytes.split_off_first().copied().ok_or(Error::Truncated)
    }

    /// Reads up to 24 bits.
    #[inline]
    pub fn bits(&mut self, width: u32) -> Result<u32> {
        while self.waiting < width {
            self.pending = self.pending << 8 | u32::from(self.byte()?);
            self.waiting += 8;
        }
        self.waiting -= width;
        Ok(self.pending >> self.waiting & ((1 << width) - 1))
    }

    pub fn length(&mut self, context: &mut Context) -> Result<u32> {
        let mut zeros = 0;
        while self.bits(1)? == 0 {
            zeros += 1;
            Error::Corrupt.unless(zeros <= MAX_LENGTH_BITS as u32 / 2)?;
        }
        let change = 1 << zeros | self.bits(zeros)?;
        context.0 = match change % 2 {
            0 => context.0 + change / 2,
            _ => context.0.wrapping_sub(change / 2),
        };
        Error::Corrupt.unless(context.0 <= u64::BITS).map(|()| context.0)
    }

    #[inline(never)]
    pub fn number(&mut self, context: &mut Context) -> Result<u64> {
        let length = self.length(context)?;
        let (mut number, mut left) = (u64::from(length > 0), length.saturating_sub(1));
        while left > 0 {
            let width = left.min(24);
            (number, left) = (number << width | u64::from(self.bits(width)?), left - width);
        }
        Ok(number)
    }

    /// Only at a whole byte.
    #[inline(always)]
    pub fn bytes(&mut self, len: usize) -> Result<&'a [u8]> {
        self.bytes.split_off(..len).ok_or(Error::Truncated)
    }

    /// Passes over the zeros that fill a byte.
    pub fn align(&mut self) -> Result<()> {
        Error::Corrupt.unless(self.bits(self.waiting)? == 0)
    }

    /// The bytes not yet begun.
    pub fn rest(&self) -> &'a [u8] {
        self.bytes
    }
}
