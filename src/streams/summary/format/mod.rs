//! The byte format, which docs/format.md specifies.

mod bits;
mod coarse;
mod decode;
mod encode;

use crc::{CRC_16_IBM_3740, Crc};

use super::fineness::Fineness;
use super::table::{Slot, State};
use super::{Focus, SummaryIn};
use crate::elements::{Element, ElementType, Error, Result};
use bits::{Context, MAX_LENGTH_BITS};

/// The version of the byte format that this library writes, and the newest that it reads.
pub const FORMAT_VERSION: u8 = 1;

#[cfg(target_os = "none")]
type Checksum = Crc<u16, crc::NoTable>;
#[cfg(not(target_os = "none"))]
type Checksum = Crc<u16, crc::Table<16>>;
const CHECKSUM: &Checksum = &Checksum::new(&CRC_16_IBM_3740);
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
const SHARED_WIDTH: Context = Context(7);
const KEY_STEP: Context = Context(4);
const SMALL: Context = Context(0);

const KIND_BITS: u32 = 2;
const SHIFT_BITS: u32 = 6;

/// How the knots' counters are written.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// Every gain in full. The widths are all zero.
    Exact = 0,
    /// Every gain and width in full, and the tolerance.
    Lossless = 1,
    /// Gains in steps, and one width for all the gaps.
    SharedWidth = 2,
    /// Gains and widths in steps.
    OwnWidths = 3,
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
    const HEADER_BYTES: usize = 48;
    // A key's step and two 32-bit counters. Wider counters come with half as many knots.
    let knot_bits = 8 * size_of::<T>() + 2 * 32 + 3 * (MAX_LENGTH_BITS - 1);
    HEADER_BYTES + capacity * knot_bits.div_ceil(8)
}

impl<T: Element, S: AsRef<[Slot<T::Key>]> + ?Sized> SummaryIn<T, S> {
    /// Writes the summary into at most `out.len()` bytes, and returns how many it took.
    ///
    /// With [room](Self::encoded_len) nothing is lost. With less, the payload has wider bounds that
    /// still hold. It fails only if the count and the extremes do not fit, and 64 bytes always do.
    pub fn encode(&self, out: &mut [u8]) -> Result<usize> {
        encode::encode(self.table(), T::TYPE, out)
    }

    /// The least budget in which [`encode`](Self::encode) loses nothing.
    pub fn encoded_len(&self) -> usize {
        encode::lossless_len(self.table(), T::TYPE)
    }
}

impl<T: Element, S: AsMut<[Slot<T::Key>]> + ?Sized> SummaryIn<T, S> {
    /// Replaces this summary, focus included, with an encoded one. On failure it is unchanged.
    ///
    /// After a lossless encoding, a summary of the same capacity goes on as the original would.
    pub fn decode(&mut self, bytes: &[u8]) -> Result<()> {
        let payload = decode::Payload::open(bytes)?;
        let info = payload.info();
        Error::WrongType.unless(info.element == T::TYPE)?;
        Error::BufferTooSmall.unless(info.capacity <= self.slots.as_mut().len())?;
        payload.restore(self.table_mut())
    }
}

#[inline(never)]
fn checksum_of(bytes: &[u8]) -> [u8; CHECKSUM_BYTES] {
    if cfg!(not(target_os = "none")) {
        return CHECKSUM.checksum(bytes).to_be_bytes();
    }
    let mut digest = CHECKSUM.digest();
    for &byte in bytes {
        digest.update(&[byte]);
        super::keep_rolled();
    }
    digest.finalize().to_be_bytes()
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
