//! Whole payloads, which name their element type and end in a checksum.

use crc::CRC_16_IBM_3740;

use super::super::merge::Source;
use super::super::scale::Rough;
use super::super::table::{Entry, Form, HOT, Key, Mark, Slot, State};
use super::super::{Focus, Register, SummaryIn};
use super::bits::{Reader, Writer};
use super::decode::{Coding, Knots, Packed, Payload};
use super::encode::Encoder;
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
const FORM_BITS: u32 = 4;

/// The element types, in the order of their codes.
const TYPES: [ElementType; 8] = {
    use ElementType::*;
    [I16, U16, I32, U32, I64, U64, F32, F64]
};

/// Checks a whole payload, and tells its element type and the capacity that decoding needs.
pub fn inspect(bytes: &[u8]) -> Result<PayloadInfo> {
    open(bytes).map(|(_, info)| info)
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
        Encoder::new(self.table(), T::TYPE, (mark, (VERSION_BITS + TYPE_BITS) as u8))
    }
}

impl<T: Element, S: AsMut<[Slot<T::Key>]> + ?Sized> SummaryIn<T, S> {
    /// Replaces this summary, focus included, with an encoded one. On failure it is unchanged.
    ///
    /// After a lossless encoding, a summary of the same capacity goes on as the original would.
    pub fn decode(&mut self, bytes: &[u8]) -> Result<()> {
        let (mut payload, info) = open(bytes)?;
        Error::WrongType.unless(info.element == T::TYPE)?;
        Error::BufferTooSmall.unless(info.capacity <= self.slots.as_mut().len())?;
        payload.restore(&mut self.table_mut());
        Ok(())
    }

    /// [Merges](Self::merge) an encoded summary of any capacity, with no second summary to decode it
    /// into. On failure this one is unchanged.
    pub fn merge_payload(&mut self, bytes: &[u8]) -> Result<()> {
        self.table_mut().merge(&source_in::<T>(bytes)?)
    }
}

/// The knots of a whole payload of this type.
#[inline(always)]
pub(in super::super) fn source_in<T: Element>(bytes: &[u8]) -> Result<impl Source<Register<T>>> {
    let (payload, info) = open(bytes)?;
    Error::WrongType.unless(info.element == T::TYPE).map(|()| payload)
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

    /// Returns how many bytes it takes. If they are too few, it only counts.
    #[inline(never)]
    fn write_state(&self, out: &mut [u8]) -> usize {
        let (table, state, mut writer) = (&self.table, self.table.state, Writer::new(out));
        self.write_header(&mut writer);
        writer.bits(FORM_BITS, state.form().0.into());
        for code in [state.gaps, state.limit.0, state.settled.0] {
            writer.bits(u16::BITS, code.into());
        }
        let (start, key_bytes) = (writer.align(), if table.is_short { 2 } else { size_of::<K>() });
        let words = state.len() * state.form().stride();
        let len = start + 4 * words + (state.len() - 2) * key_bytes;
        if let Some(mut rest) = out.get_mut(start..len) {
            for (bytes, word) in
                rest.as_chunks_mut().0.iter_mut().zip(table.words.iter().rev()).take(words)
            {
                *bytes = word.to_le_bytes();
            }
            rest = rest.get_mut(4 * words..).unwrap_or_default();
            let mut index = 0;
            while let Some(bytes) = rest.split_off_mut(..key_bytes) {
                index += 1;
                let mut key = table.key(index);
                for byte in bytes {
                    (*byte, key) = (key.into() as u8, key >> 8);
                }
            }
        }
        len
    }
}

#[inline(never)]
fn checksum_of(bytes: &[u8]) -> [u8; CHECKSUM_BYTES] {
    CHECKSUM.checksum(bytes).to_be_bytes()
}

/// Any way in which a whole payload's knots are written.
#[derive(Clone)]
enum Any<'a> {
    Packed,
    State { form: Form, records: &'a [[u8; 4]], keys: &'a [u8], key_bytes: usize },
    First { steps: Steps, left: u32 },
}

impl Coding for Any<'_> {
    #[inline(always)]
    fn read(&mut self, knots: &mut Knots, entry: &mut Entry<u64>) -> Result<Mark> {
        match self {
            Self::Packed => Packed.read(knots, entry),
            Self::First { steps, left } => {
                *left -= 1;
                steps.read_knot(knots, entry, *left == 0).map(|()| 0)
            }
            Self::State { form, records, keys, key_bytes } => {
                if knots.pace.rank > 0
                    && let Some(key) = keys.split_off(..*key_bytes)
                {
                    entry.key = key.iter().rfold(0, |key, &byte| key << 8 | u64::from(byte));
                    Error::Corrupt.unless(entry.key < knots.max)?;
                }
                let record @ [last, ..] = records.split_off(..form.stride()).unwrap_or_default()
                else {
                    return Err(Error::Corrupt);
                };
                (entry.gain, entry.width) =
                    form.counters(record.iter().map(|&word| u32::from_le_bytes(word)));
                Ok(if form.has_marks() { u32::from_le_bytes(*last) & HOT } else { 0 })
            }
        }
    }
}

/// Checks a whole payload.
#[inline(never)]
fn open(bytes: &[u8]) -> Result<(Payload<'_, Any<'_>>, PayloadInfo)> {
    let Some((body @ [_, _, ..], checksum)) = bytes.split_last_chunk() else {
        return Err(Error::Truncated);
    };
    Error::Corrupt.unless(checksum_of(body) == *checksum)?;
    let knots = Knots::new(Reader::new(body));
    let mut payload = Payload { state: State::new(Focus::Even), knots, coding: Any::Packed };
    let Payload { state, knots, coding } = &mut payload;
    let version = knots.reader.bits(VERSION_BITS)? as u8;
    Error::NewerVersion.unless(version <= FORMAT_VERSION)?;
    Error::Corrupt.unless(version > 0)?;
    let element = TYPES[knots.reader.bits(TYPE_BITS)? as usize % TYPES.len()];
    knots.read_counts(state)?;
    let mut extremes = if state.count > 0 { 2 } else { 0 };
    let mut left = 0;
    if version == 1 {
        left = knots.reader.number(&mut { version_1::KNOTS })?;
        Error::Corrupt
            .unless(left <= state.count.min(1 << 16) && (left == 0) == (state.count == 0))?;
        extremes = left.min(2);
    }
    let has_gaps = knots.read_extremes(element, extremes)?;
    if version == 1 {
        Error::Corrupt.unless(has_gaps == (left > 1))?;
        let steps = if has_gaps {
            Steps::read(&mut knots.reader, key_bits(element), state.count)?
        } else {
            Steps::default()
        };
        knots.kind = if steps.is_lossless() { Kind::Exact } else { Kind::Counted };
        (knots.contexts, *coding) = (Steps::CONTEXTS, Any::First { steps, left: left as u32 });
    } else if has_gaps {
        knots.read_kind()?;
        if knots.kind == Kind::State {
            *coding = read_state(&mut knots.reader, state, key_bits(element) as usize / 8)?;
        }
    }
    Error::Corrupt.unless(payload.check()?.is_empty())?;
    let info = match version {
        1 => payload.info_with(element, version_1::capacity(payload.state.count, left as u32)),
        _ => payload.info(element),
    };
    Ok((payload, info?))
}

fn read_state<'a>(reader: &mut Reader<'a>, state: &mut State, key_bytes: usize) -> Result<Any<'a>> {
    let form = Form(reader.bits(FORM_BITS)? as u8);
    let gaps = reader.bits(u16::BITS)?;
    Error::Corrupt.unless(form.is_at_rest(state.count) && gaps > 0)?;
    state.set_form(form);
    state.limit = Rough(reader.bits(u16::BITS)? as u16);
    state.settled = Rough(reader.bits(u16::BITS)? as u16);
    reader.align()?;
    let mut take = |len: u32| reader.bytes(len.try_into().map_err(|_| Error::Truncated)?);
    let records = take((gaps + 1) * 4 * form.stride() as u32)?.as_chunks().0;
    Ok(Any::State { form, records, keys: take((gaps - 1) * key_bytes as u32)?, key_bytes })
}
