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

/// The most bits that are read at once.
const CHUNK: u32 = 24;

/// Writes into bytes that start as zeros, most significant bit first. Past their end it only counts.
pub(super) struct Writer<'a> {
    pub bytes: &'a mut [u8],
    pub position: usize,
}

impl Writer<'_> {
    /// Moves on by `width` bits, and flips those that are set in `value`, counting from the last.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn bits(&mut self, width: u32, value: u64) {
        self.position += width as usize;
        let Some(bytes) = self.bytes.get_mut(..self.position.div_ceil(8)) else { return };
        let spare = self.position.wrapping_neg() % 8;
        let (mut rest, mut carry) = (value, 0);
        for byte in bytes.iter_mut().rev() {
            carry = carry >> 8 | u32::from(rest as u8) << spare;
            if rest == 0 && carry == 0 {
                break;
            }
            *byte ^= carry as u8;
            rest >>= 8;
        }
    }

    /// Returns the context for the next number of the same kind.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn number(&mut self, Context(last): Context, number: u64) -> Context {
        let length = bit_length(number);
        let change = if length > last { 2 * (length - last) } else { 2 * (last - length) + 1 };
        // The number's leading one falls on the change's last bit, and flips it back.
        let leading = u32::from(length > 0);
        let widths = [2 * bit_length(change.into()) - 1, length - leading];
        // Firmware saves the flash of this shortcut.
        if cfg!(not(target_os = "none")) && self.bytes.is_empty() {
            self.position += (widths[0] + widths[1]) as usize;
        } else {
            self.bits(widths[0], (change ^ leading).into());
            self.bits(widths[1], number);
        }
        Context(length)
    }
}

#[derive(Clone)]
pub(super) struct Reader<'a> {
    pub bytes: &'a [u8],
    pub position: usize,
}

impl Reader<'_> {
    /// The next 25 bits or more, from the top down, with zeros past the end.
    #[inline(always)]
    fn peek(&self) -> u32 {
        let rest = self.bytes.get(self.position / 8..).unwrap_or_default();
        let word = match rest.first_chunk() {
            Some(&bytes) => u32::from_be_bytes(bytes),
            None => rest.iter().rev().fold(0, |word, &byte| word >> 8 | u32::from(byte) << 24),
        };
        word << (self.position % 8)
    }

    #[inline(always)]
    fn skip(&mut self, width: u32) -> Result<()> {
        self.position += width as usize;
        Error::Truncated.unless(self.position.div_ceil(8) <= self.bytes.len())
    }

    /// Reads up to [`CHUNK`] bits.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn bits(&mut self, width: u32) -> Result<u32> {
        let bits = self.peek() >> 1 >> (31 - width);
        self.skip(width).map(|()| bits)
    }

    #[inline(never)]
    pub fn number(&mut self, context: &mut Context) -> Result<u64> {
        let code = self.peek();
        let zeros = u8::BITS - bit_length((code >> 24).into());
        if zeros > MAX_LENGTH_BITS as u32 / 2 {
            return self.skip(zeros).and(Err(Error::Corrupt));
        }
        self.skip(2 * zeros + 1)?;
        let change = code >> (31 - 2 * zeros);
        context.0 = match change % 2 {
            0 => context.0 + change / 2,
            _ => context.0.wrapping_sub(change / 2),
        };
        Error::Corrupt.unless(context.0 <= u64::BITS)?;
        let (mut number, mut left) = (u64::from(context.0 > 0), context.0.saturating_sub(1));
        while left > 0 {
            let width = left.min(CHUNK);
            (number, left) = (number << width | u64::from(self.bits(width)?), left - width);
        }
        Ok(number)
    }

    /// Checks that nothing is left but the zeros that fill the last byte.
    pub fn finish(mut self) -> Result<()> {
        let padding = self.bits((self.position.wrapping_neg() % 8) as u32)?;
        Error::Corrupt.unless(padding == 0 && self.position / 8 == self.bytes.len())
    }
}
