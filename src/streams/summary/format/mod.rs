//! The byte format, which docs/format.md specifies.

mod bits;
mod coarse;
mod decode;
mod encode;
mod version_1;

use crc::CRC_16_IBM_3740;

use super::rough::{Rough, Unit};
use super::table::{Slot, State};
use super::{Focus, SummaryIn};
use crate::elements::target::Crc16;
use crate::elements::{Element, ElementType, Error, Result};
use bits::Context;
use encode::Encoder;

/// The version of the byte format that this library writes, and the newest that it reads.
pub const FORMAT_VERSION: u8 = 2;

const CHECKSUM: &Crc16 = &Crc16::new(&CRC_16_IBM_3740);
const HEADER_BYTES: usize = 48;
const CHECKSUM_BYTES: usize = 2;

/// The element types, in the order of their codes.
const TYPES: [ElementType; 8] = {
    use ElementType::*;
    [I16, U16, I32, U32, I64, U64, F32, F64]
};

// Each kind of number starts from the bit length that suits an hour of 12-bit readings.
const COUNT: Context = Context(12);
const KNOTS: Context = Context(6);
const EXTREME: Context = Context(12);
const KEY_STEP: Context = Context(4);
const SMALL: Context = Context(0);
const CELLS: Context = Context(1);
const STEPS: Context = Context(3);

const KIND_BITS: u32 = 2;
const SHIFT_BITS: u32 = 6;
const STEP_BITS: u32 = 5;
const FORM_BITS: u32 = 3;
const LIMIT_BITS: u32 = 10;
const TAPER_BITS: u32 = 7;
/// A header leaves out this many of a limit's low bits.
const LIMIT_SHIFT: u32 = 5;

/// How the knots are written.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// Every key and gain, tightly. The widths are all zero.
    Exact = 0,
    /// All that a summary needs in order to go on as it would have, as its table holds it.
    State = 1,
    /// Fewer knots, most of them a regular step apart in rank, so that only their keys need be written.
    Stepped = 2,
    /// Fewer knots, with counts that are exact or nearly so.
    Counted = 3,
}

// A regular knot of a stepped payload, in steps.
const REGULAR_GAIN: u32 = 4;
const REGULAR_WIDTH: u32 = 8;

/// What a stepped payload counts in, where a gap is allowed this many units.
fn step_within(allowed: u32) -> u32 {
    (allowed / REGULAR_WIDTH).max(1)
}

/// The units that a stepped payload's header allows a gap in the middle.
fn limit_of(code: u16) -> u32 {
    Rough(code << LIMIT_SHIFT).units(Unit::ONE)
}

/// What can be learnt from a payload without a summary to decode it into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct PayloadInfo {
    /// The type of the values.
    pub element: ElementType,
    /// The focus of the summary that was encoded.
    pub focus: Focus,
    /// How many values it had counted.
    pub count: u64,
    /// The fewest slots that a summary needs in order to decode it.
    pub capacity: usize,
    /// Whether nothing was given up to fit the budget.
    pub is_lossless: bool,
}

/// Checks a whole payload, and tells its element type and the capacity that decoding needs.
pub fn inspect(bytes: &[u8]) -> Result<PayloadInfo> {
    decode::Payload::open(bytes).map(|payload| payload.info())
}

/// A budget in which any summary of `T` with this many slots is encoded without loss.
pub const fn max_encoded_len<T: Element>(capacity: usize) -> usize {
    // The knots take no more than their storage, or for an exact summary a third more.
    HEADER_BYTES + capacity * (size_of::<T>() + 14)
}

impl<T: Element, S: AsRef<[Slot<T::Key>]> + ?Sized> SummaryIn<T, S> {
    /// Writes the summary into at most `out.len()` bytes, and returns how many it took.
    ///
    /// With [room](Self::encoded_len) nothing is lost. With less, the payload has wider bounds that
    /// still hold. It fails only if the count and the extremes do not fit, and 64 bytes always do.
    pub fn encode(&self, out: &mut [u8]) -> Result<usize> {
        let is_ample = out.len() >= max_encoded_len::<T>(self.slots.as_ref().len());
        Encoder::new(self.table(), T::TYPE).encode(out, is_ample)
    }

    /// The least budget in which [`encode`](Self::encode) loses nothing.
    pub fn encoded_len(&self) -> usize {
        Encoder::new(self.table(), T::TYPE).write_lossless(&mut [], usize::MAX) + CHECKSUM_BYTES
    }
}

impl<T: Element, S: AsMut<[Slot<T::Key>]> + ?Sized> SummaryIn<T, S> {
    /// Replaces this summary, focus included, with an encoded one. On failure it is unchanged.
    ///
    /// After a lossless encoding, a summary of the same capacity goes on as the original would.
    pub fn decode(&mut self, bytes: &[u8]) -> Result<()> {
        let mut payload = decode::Payload::open(bytes)?;
        let info = payload.info();
        Error::WrongType.unless(info.element == T::TYPE)?;
        Error::BufferTooSmall.unless(info.capacity <= self.slots.as_mut().len())?;
        payload.restore(&mut self.table_mut())
    }

    /// [Merges](Self::merge) an encoded summary of any capacity, with no second summary to decode it
    /// into. On failure this one is unchanged.
    pub fn merge_payload(&mut self, bytes: &[u8]) -> Result<()> {
        let payload = decode::Payload::open(bytes)?;
        Error::WrongType.unless(payload.info().element == T::TYPE)?;
        self.table_mut().merge(&payload)
    }
}

#[inline(never)]
fn checksum_of(bytes: &[u8]) -> [u8; CHECKSUM_BYTES] {
    CHECKSUM.checksum(bytes).to_be_bytes()
}

/// A wrapped difference as a number that is small if the difference is.
fn zigzag(difference: u32) -> u32 {
    difference << 1 ^ (difference as i32 >> 31) as u32
}

fn unzigzag(number: u64) -> u64 {
    number >> 1 ^ (number % 2).wrapping_neg()
}

/// The bits in an element type's keys.
const fn key_bits(element: ElementType) -> u32 {
    match element {
        ElementType::I16 | ElementType::U16 => 16,
        ElementType::I32 | ElementType::U32 | ElementType::F32 => 32,
        ElementType::I64 | ElementType::U64 | ElementType::F64 => 64,
    }
}

/// Maps a key to a number that is short for the values that sensors give: integers near zero, and
/// floats with few significant bits.
#[inline(always)]
fn fold(element: ElementType, key: u64) -> u64 {
    let zero = 1 << (key_bits(element) - 1);
    match element {
        ElementType::U16 | ElementType::U32 | ElementType::U64 => key,
        ElementType::F32 | ElementType::F64 => key.reverse_bits() >> (64 - key_bits(element)),
        _ if key >= zero => 2 * (key - zero),
        _ => 2 * (zero - 1 - key) + 1,
    }
}

/// The key that [`fold`] maps to `number`, if there is one and it is not a NaN's.
fn unfold(element: ElementType, number: u64) -> Result<u64> {
    let spare_bits = 64 - key_bits(element);
    Error::Corrupt.unless(number <= u64::MAX >> spare_bits)?;
    let zero = 1 << (key_bits(element) - 1);
    let infinity = match element {
        ElementType::U16 | ElementType::U32 | ElementType::U64 => return Ok(number),
        ElementType::F32 => f32::INFINITY.to_bits().into(),
        ElementType::F64 => f64::INFINITY.to_bits(),
        _ if number.is_multiple_of(2) => return Ok(zero + number / 2),
        _ => return Ok(zero - 1 - number / 2),
    };
    let key = number.reverse_bits() >> spare_bits;
    Error::Corrupt.unless(key.abs_diff(zero) <= infinity).map(|()| key)
}
