//! The bare form, for links that have their own checksum and whose ends agree on the element type,
//! and frames, which are bare payloads one after another.

use super::super::merge::Source;
use super::super::table::{Slot, State};
use super::super::{Focus, Register, SummaryIn};
use super::bits::Reader;
use super::decode::{Knots, Packed, Payload};
use super::encode::Encoder;
use super::{FORMAT_VERSION, Kind, PayloadInfo};
use crate::elements::wide::scale;
use crate::elements::{Element, ElementType, Error, Result};

const VERSION_BITS: u8 = 2;

impl<T: Element, S: AsRef<[Slot<T::Key>]> + ?Sized> SummaryIn<T, S> {
    /// As [`encode`](Self::encode), with no checksum or element type, for links where each byte counts.
    /// An hour of 12-bit readings fits in 11 bytes. Only an exact summary is written without loss.
    pub fn encode_bare(&self, out: &mut [u8]) -> Result<usize> {
        let budget = out.len();
        let len = self.write_bare(out, budget);
        Error::BufferTooSmall.unless(len <= budget).map(|()| len)
    }

    /// Returns how many bytes the payload for a budget takes, and writes it if they are within that.
    #[inline(never)]
    fn write_bare(&self, out: &mut [u8], budget: usize) -> usize {
        let mut encoder = Encoder::new(self.table(), T::TYPE, (FORMAT_VERSION, VERSION_BITS));
        let len = encoder.fit(budget);
        if len <= budget { encoder.write(out, budget) } else { len }
    }
}

impl<T: Element, S: AsMut<[Slot<T::Key>]> + ?Sized> SummaryIn<T, S> {
    /// As [`decode`](Self::decode), for one bare payload. It cannot tell the element type, or damage
    /// that leaves a payload of some other data.
    pub fn decode_bare(&mut self, mut bytes: &[u8]) -> Result<()> {
        let mut payload = open_as::<T>(&mut bytes)?;
        Error::Corrupt.unless(bytes.is_empty())?;
        Error::BufferTooSmall
            .unless(payload.info(T::TYPE)?.capacity <= self.slots.as_mut().len())?;
        payload.restore(&mut self.table_mut());
        Ok(())
    }
}

/// Writes a bare payload for each channel into at most `out.len()` bytes, and returns how many they took.
///
/// Each gets what its count and extremes need, and an equal part of the rest. To send channels of several
/// types, write a frame for each type, one after another. If it fails, it writes nothing.
///
/// ```
/// use midq::ElementType;
/// use midq::summary::{Focus, Summary, encode_frame, split_frame};
///
/// let mut channels = [const { Summary::<u16, 40>::new(Focus::Even) }; 3];
/// for second in 0..3600 {
///     channels[0].push(second)?;
///     channels[1].push(2000 + second % 50)?;
///     channels[2].push(7)?;
/// }
/// let mut frame = [0; 51];
/// let len = encode_frame(&channels, &mut frame)?;
///
/// let mut received = Summary::<u16, 40>::new(Focus::Even);
/// for ((payload, _), sent) in split_frame([ElementType::U16; 3], &frame[..len])?.zip(&channels) {
///     received.decode_bare(payload)?;
///     assert_eq!(received.max()?, sent.max()?);
/// }
/// # Ok::<(), midq::Error>(())
/// ```
pub fn encode_frame<'a, T: Element + 'a, S: AsRef<[Slot<T::Key>]> + ?Sized + 'a>(
    channels: impl IntoIterator<Item = &'a SummaryIn<T, S>, IntoIter: Clone>,
    out: &mut [u8],
) -> Result<usize> {
    let (channels, mut reserved, mut sharers) = (channels.into_iter(), 0usize, 0u32);
    // A constant channel has no use for more.
    let needs = |channel: &SummaryIn<T, S>| {
        (channel.write_bare(&mut [], 0), u32::from(channel.knot_count() > 1))
    };
    for (least, is_sharer) in channels.clone().map(needs) {
        (reserved, sharers) = (reserved.saturating_add(least), sharers + is_sharer);
    }
    Error::Empty.unless(reserved > 0)?;
    Error::BufferTooSmall.unless(reserved <= out.len())?;
    let mut len = 0;
    for channel in channels {
        let ((least, is_sharer), rest) = (needs(channel), out.get_mut(len..).unwrap_or_default());
        let mut share = (rest.len() - reserved) as u64;
        scale(&mut share, is_sharer, sharers.max(1).into());
        len += channel.write_bare(rest, least + share as usize);
        (reserved, sharers) = (reserved - least, sharers - is_sharer);
    }
    Ok(len)
}

/// Checks a whole frame, whose channels have these element types, and gives each one's bare payload.
pub fn split_frame(
    types: impl IntoIterator<Item = ElementType, IntoIter: Clone>,
    frame: &[u8],
) -> Result<impl Iterator<Item = (&[u8], PayloadInfo)>> {
    fn next<'a>(element: ElementType, rest: &mut &'a [u8]) -> Result<(&'a [u8], PayloadInfo)> {
        let bytes = *rest;
        let info = open(element, rest)?.info(element)?;
        Ok((bytes.get(..bytes.len() - rest.len()).unwrap_or_default(), info))
    }
    let (types, mut rest) = (types.into_iter(), frame);
    types.clone().try_for_each(|element| next(element, &mut rest).map(drop))?;
    Error::Corrupt.unless(rest.is_empty())?;
    Ok(types.scan(frame, |rest, element| next(element, rest).ok()))
}

/// The knots of the bare payload at the start of the bytes, which it moves past that.
#[inline(always)]
pub(in super::super) fn bare_source_in<'a, T: Element>(
    bytes: &mut &'a [u8],
) -> Result<impl Source<Register<T>> + use<'a, T>> {
    open_as::<T>(bytes)
}

#[inline(never)]
fn open_as<'a, T: Element>(bytes: &mut &'a [u8]) -> Result<Payload<'a, Packed>> {
    open(T::TYPE, bytes)
}

/// Checks the bare payload at the start of the bytes, and moves them past it.
#[inline(always)]
fn open<'a>(element: ElementType, bytes: &mut &'a [u8]) -> Result<Payload<'a, Packed>> {
    let knots = Knots::new(Reader::new(bytes));
    let mut payload = Payload { state: State::new(Focus::Even), knots, coding: Packed };
    let knots = &mut payload.knots;
    let version = knots.reader.bits(VERSION_BITS.into())? as u8;
    Error::NewerVersion.unless(version <= FORMAT_VERSION)?;
    Error::Corrupt.unless(version == FORMAT_VERSION)?;
    knots.read_counts(&mut payload.state)?;
    if payload.state.count > 0 && knots.read_extremes(element, 2)? {
        knots.read_kind()?;
    }
    Error::Corrupt.unless(knots.kind != Kind::State)?;
    *bytes = payload.check()?;
    Ok(payload)
}
