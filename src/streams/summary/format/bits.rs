//! The bit stream, and its one code for numbers.
//!
//! A number is its bit length, as a change from the last length in the same context, followed by
//! its bits after the leading one. The change is zigzagged and written in Elias's gamma code.

use super::super::bit_length;
use crate::elements::{Error, Result};

/// The bit length of the last number of one kind.
#[derive(Clone, Copy)]
pub(super) struct Context(pub u32);

/// The most bits that a number's length takes.
pub(super) const MAX_LENGTH_BITS: usize = 15;

/// Writes into bytes, most significant bit first. Past their end it only counts.
pub(super) struct Writer<'a> {
    pub bytes: &'a mut [u8],
    pub position: usize,
}

impl Writer<'_> {
    /// Writes the low `width` bits.
    #[inline(never)]
    pub fn bits(&mut self, width: u32, mut value: u64) {
        let start = self.position;
        self.position += width as usize;
        for position in (start..self.position).rev() {
            let Some(byte) = self.bytes.get_mut(position / 8) else { return };
            let bit = 0x80 >> (position % 8);
            *byte = if value & 1 == 0 { *byte & !bit } else { *byte | bit };
            value >>= 1;
        }
    }

    /// Returns the context for the next number of the same kind.
    #[inline(never)]
    pub fn number(&mut self, Context(last): Context, number: u64) -> Context {
        let length = bit_length(number);
        let change = if length > last { 2 * (length - last) } else { 2 * (last - length) + 1 };
        self.bits(2 * bit_length(change.into()) - 1, change.into());
        self.bits(length.saturating_sub(1), number);
        Context(length)
    }
}

#[derive(Clone)]
pub(super) struct Reader<'a> {
    pub bytes: &'a [u8],
    pub position: usize,
}

impl Reader<'_> {
    /// Reads `width` bits and appends them to `value`.
    #[inline(never)]
    pub fn append(&mut self, mut value: u64, width: u32) -> Result<u64> {
        for _ in 0..width {
            let byte = self.bytes.get(self.position / 8).ok_or(Error::Truncated)?;
            value = value << 1 | u64::from(byte >> (7 - self.position % 8) & 1);
            self.position += 1;
        }
        Ok(value)
    }

    pub fn bits(&mut self, width: u32) -> Result<u32> {
        self.append(0, width).map(|value| value as u32)
    }

    #[inline(never)]
    pub fn number(&mut self, context: &mut Context) -> Result<u64> {
        let mut zeros = 0;
        while self.bits(1)? == 0 {
            zeros += 1;
            Error::Corrupt.unless(zeros <= MAX_LENGTH_BITS as u32 / 2)?;
        }
        let change = self.append(1, zeros)? as u32;
        context.0 = match change % 2 {
            0 => context.0 + change / 2,
            _ => context.0.wrapping_sub(change / 2),
        };
        match context.0 {
            0 => Ok(0),
            length @ 1..=u64::BITS => self.append(1, length - 1),
            _ => Err(Error::Corrupt),
        }
    }

    /// Checks that nothing is left but the zeros that fill the last byte.
    pub fn finish(mut self) -> Result<()> {
        let padding = self.bits((self.position.wrapping_neg() % 8) as u32)?;
        Error::Corrupt.unless(padding == 0 && self.position / 8 == self.bytes.len())
    }
}
