//! Whole payloads, which name their element type and end in a checksum.

use crc::CRC_16_IBM_3740;

use super::super::table::{Entry, Key, Slot};
use super::super::{Register, SummaryIn};
use super::bits::Reader;
use super::decode::{Coding, Knots, Packed, Payload};
use super::encode::Encoder;
use super::image::Image;
use super::keys::key_bits;
use super::version_1::{self, Steps};
use super::{FORMAT_VERSION, Kind, PayloadInfo};
use crate::elements::target::Crc16;
use crate::elements::{Element, ElementType, Error, Result};

const CHECKSUM: &Crc16 = &Crc16::new(&CRC_16_IBM_3740);
const CHECKSUM_BYTES: usize = 2;
const HEADER_BYTES: usize = 48;
const VERSION_BITS: u32 = 4;
const TYPE_BITS: u32 = 3;

/// The element types, in the order of their codes.
const TYPES: [ElementType; 8] = {
    use ElementType::*;
    [I16, U16, I32, U32, I64, U64, F32, F64]
};

/// Checks a whole payload, and tells its element type and the capacity that decoding needs.
pub fn inspect(bytes: &[u8]) -> Result<PayloadInfo> {
    Whole::new(bytes).open()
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
        self.encoder().encode(out)
    }

    /// The least budget in which [`encode`](Self::encode) loses nothing.
    pub fn encoded_len(&self) -> usize {
        let encoder = self.encoder();
        let is_state = encoder.kind == Kind::State;
        CHECKSUM_BYTES
            + if is_state {
                encoder.write_state(&mut [])
            } else {
                encoder.write(&mut [], usize::MAX)
            }
    }

    #[inline(always)]
    fn encoder(&self) -> Encoder<'_, Register<T>> {
        let code = TYPES.iter().position(|&each| each == T::TYPE).unwrap_or(0) as u8;
        let mark = FORMAT_VERSION << TYPE_BITS | code;
        Encoder::new(self.table(), (mark, (VERSION_BITS + TYPE_BITS) as u8))
    }
}

impl<T: Element, S: AsMut<[Slot<T::Key>]> + ?Sized> SummaryIn<T, S> {
    /// Replaces this summary, focus included, with an encoded one. On failure it is unchanged.
    ///
    /// After a lossless encoding, a summary of the same capacity goes on as the original would.
    pub fn decode(&mut self, bytes: &[u8]) -> Result<()> {
        let mut payload = Whole::new(bytes);
        Error::BufferTooSmall
            .unless(payload.open_as::<T>()?.capacity <= self.slots.as_mut().len())?;
        match &payload.coding {
            Any::State(image) => image.restore(&payload.knots, &mut self.table_mut()),
            _ => payload.restore(&mut self.table_mut()),
        }
        Ok(())
    }

    /// [Merges](Self::merge) an encoded summary of any capacity, with no second summary to decode it
    /// into. On failure this one is unchanged.
    pub fn merge_payload(&mut self, bytes: &[u8]) -> Result<()> {
        let mut payload = Whole::new(bytes);
        payload.open_as::<T>()?;
        self.table_mut().merge(&mut payload)
    }
}

impl<K: Key> Encoder<'_, K> {
    /// Writes nothing if it fails.
    #[inline(never)]
    fn encode(&mut self, out: &mut [u8]) -> Result<usize> {
        let budget = out.len().saturating_sub(CHECKSUM_BYTES);
        let len = if self.kind == Kind::State && self.write_state(&mut []) <= budget {
            self.write_state(out)
        } else {
            Error::BufferTooSmall.unless(self.fit(budget) <= budget)?;
            self.write(out, budget)
        };
        let (body, rest) = out.split_at_mut_checked(len).ok_or(Error::BufferTooSmall)?;
        *rest.first_chunk_mut().ok_or(Error::BufferTooSmall)? = checksum_of(body);
        Ok(len + CHECKSUM_BYTES)
    }
}

#[inline(never)]
fn checksum_of(bytes: &[u8]) -> [u8; CHECKSUM_BYTES] {
    CHECKSUM.checksum(bytes).to_be_bytes()
}

/// Any way in which a whole payload's knots are written.
#[derive(Clone)]
pub(in super::super) enum Any<'a> {
    Packed,
    State(Image<'a>),
    First(Steps),
}

impl Coding for Any<'_> {
    #[inline(always)]
    fn read(&mut self, knots: &mut Knots, entry: &mut Entry<u64>) {
        match self {
            Self::Packed => Packed.read(knots, entry),
            Self::State(image) => image.read(knots, entry),
            Self::First(steps) => steps.read(knots, entry),
        }
    }
}

/// A whole payload.
pub(in super::super) type Whole<'a> = Payload<'a, Any<'a>>;

impl<'a> Whole<'a> {
    #[inline(always)]
    pub fn new(bytes: &'a [u8]) -> Self {
        Self::unread(bytes, Any::Packed)
    }

    /// Checks it, and that it has this type.
    #[inline(always)]
    pub fn open_as<T: Element>(&mut self) -> Result<PayloadInfo> {
        let info = self.open()?;
        Error::WrongType.unless(info.element == T::TYPE).map(|()| info)
    }

    #[inline(never)]
    fn open(&mut self) -> Result<PayloadInfo> {
        let Self { knots, coding } = self;
        let Some((body @ [_, _, ..], checksum)) = knots.reader.rest().split_last_chunk() else {
            return Err(Error::Truncated);
        };
        Error::Corrupt.unless(checksum_of(body) == *checksum)?;
        knots.reader = Reader::new(body);
        let version = knots.reader.bits(VERSION_BITS) as u8;
        Error::NewerVersion.unless(version <= FORMAT_VERSION)?;
        Error::Corrupt.unless(version > 0)?;
        let element = TYPES[knots.reader.bits(TYPE_BITS) as usize % TYPES.len()];
        knots.read_counts();
        let len = if version == 1 { version_1::read_len(knots) } else { 2 };
        let extremes = if knots.state.count > 0 { len.min(2) } else { 0 };
        let has_gaps = knots.read_extremes(element, extremes.into());
        if version == 1 {
            knots.reader.require(has_gaps == (len > 1));
            *coding = Any::First(Steps::open(knots, key_bits(element), len));
        } else if has_gaps {
            knots.read_kind();
            if knots.kind == Kind::State {
                *coding = Any::State(Image::open(knots, key_bits(element) / 8));
            }
        }
        Error::Corrupt.unless(self.check()?.is_empty())?;
        match version {
            1 => self.info_with(element, version_1::capacity(self.knots.state.count, len)),
            _ => self.info(element),
        }
    }
}
