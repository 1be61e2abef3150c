//! The bit stream, and its one code for numbers.
//!
//! A number is its bit length, as a change from the last length in the same context, followed by
//! its bits after the leading one. The change is zigzagged and written in Elias's gamma code.

use crate::elements::target::{bit_length, clamped};
use crate::elements::{Error, Result};

/// The last length of one kind.
#[derive(Clone, Copy)]
pub(super) struct Context(pub u8);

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
        let last = u32::from(core::mem::replace(&mut context.0, length as u8));
        let change = if length > last { 2 * (length - last) } else { 2 * (last - length) + 1 };
        self.bits(2 * bit_length(change.into()) - 1, change);
    }

    #[inline(never)]
    pub fn number(&mut self, context: &mut Context, number: u64) {
        self.length(context, bit_length(number));
        let mut left = u32::from(context.0).saturating_sub(1);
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

/// Remembers the first fault that is found, and goes on with harmless numbers. So its users check once
/// for each knot, and not for each field.
#[derive(Clone, Copy)]
pub(super) struct Reader<'a> {
    bytes: &'a [u8],
    /// The last `waiting` bits, fewer than eight, have been taken from the bytes and not yet read.
    pending: u32,
    waiting: u8,
    pub status: Result<()>,
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, pending: 0, waiting: 0, status: Ok(()) }
    }

    #[cold]
    #[inline(never)]
    pub fn fail(&mut self, error: Error) {
        self.status = self.status.and(Err(error));
    }

    /// Returns whether a rule of the format is kept.
    #[inline(always)]
    pub fn require(&mut self, is_kept: bool) -> bool {
        if !is_kept {
            self.fail(Error::Corrupt);
        }
        is_kept
    }

    /// Reads up to 24 bits.
    #[cfg_attr(midq_small_chip, inline(never))]
    pub fn bits(&mut self, width: u32) -> u32 {
        self.take(width)
    }

    #[inline(always)]
    fn take(&mut self, width: u32) -> u32 {
        let mut waiting = u32::from(self.waiting);
        while waiting < width {
            let Some(&byte) = self.bytes.split_off_first() else {
                self.fail(Error::Truncated);
                return 0;
            };
            (self.pending, waiting) = (self.pending << 8 | u32::from(byte), waiting + 8);
        }
        self.waiting = (waiting - width) as u8;
        self.pending >> self.waiting & ((1 << width) - 1)
    }

    pub fn length(&mut self, context: &mut Context) -> u32 {
        let mut zeros = 0;
        while self.take(1) == 0 && self.require(zeros < MAX_LENGTH_BITS as u32 / 2) {
            zeros += 1;
        }
        if zeros > 0 {
            let change = (1 << zeros | self.bits(zeros)) as u8;
            let length = match change % 2 {
                0 => context.0 + change / 2,
                _ => context.0.wrapping_sub(change / 2),
            };
            if self.require(length <= u64::BITS as u8) {
                context.0 = length;
            }
        }
        context.0.into()
    }

    #[inline(never)]
    pub fn number(&mut self, context: &mut Context) -> u64 {
        let length = self.length(context);
        if length <= 1 {
            return length.into();
        }
        // The first piece leaves a whole number of bytes.
        let first = (length - 1) % 8;
        let mut number = u64::from(1 << first | self.bits(first));
        for _ in 0..(length - 1) / 8 {
            number = number << 8 | u64::from(self.bits(8));
        }
        number
    }

    /// Only at a whole byte.
    pub fn bytes(&mut self, len: u32) -> &'a [u8] {
        self.bytes.split_off(..clamped(len)).unwrap_or_else(|| {
            self.fail(Error::Truncated);
            &[]
        })
    }

    /// Passes over the zeros that fill a byte.
    pub fn align(&mut self) {
        let filling = self.bits(self.waiting.into());
        self.require(filling == 0);
    }

    /// The bytes not yet begun.
    pub fn rest(&self) -> &'a [u8] {
        self.bytes
    }
}
