//! The bare form, for links that have their own checksum and whose ends agree on the element type,
//! and frames, which are bare payloads one after another.

use super::super::SummaryIn;
use super::super::table::{Key, Slot, Table};
use super::decode::{Packed, Payload};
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
        let len = self.table().write_bare(out, budget);
        Error::BufferTooSmall.unless(len <= budget).map(|()| len)
    }
}

impl<K: Key> Table<'_, K> {
    /// Returns how many bytes the payload for a budget takes, and writes it if they are within that.
    #[inline(never)]
    pub(in super::super) fn write_bare(&self, out: &mut [u8], budget: usize) -> usize {
        let mut encoder = Encoder::new(*self, (FORMAT_VERSION, VERSION_BITS));
        let len = encoder.fit(budget);
        if len <= budget { encoder.write(out, budget) } else { len }
    }
}

impl<T: Element, S: AsMut<[Slot<T::Key>]> + ?Sized> SummaryIn<T, S> {
    /// As [`decode`](Self::decode), for one bare payload. It cannot tell the element type, or damage
    /// that leaves a payload of some other data.
    pub fn decode_bare(&mut self, bytes: &[u8]) -> Result<()> {
        let mut payload = Bare::new(bytes);
        Error::Corrupt.unless(payload.open(T::TYPE)?.is_empty())?;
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
    let tables = channels.into_iter().map(SummaryIn::table);
    write_frame(out, |visit| tables.clone().for_each(|table| visit.take(&table)))
}

/// A frame, while it is measured and then written.
pub(crate) struct Frame<'a> {
    /// The bytes not yet written.
    rest: &'a mut [u8],
    is_measured: bool,
    /// What the channels still to be written need at least, and how many of them can use more.
    reserved: usize,
    sharers: u32,
}

impl Frame<'_> {
    #[inline(never)]
    pub fn take<K: Key>(&mut self, channel: &Table<K>) {
        // A constant channel has no use for more.
        let (least, is_sharer) =
            (channel.write_bare(&mut [], 0), u32::from(channel.state.gaps > 0));
        if self.is_measured {
            let mut share = (self.rest.len() - self.reserved) as u64;
            scale(&mut share, is_sharer, self.sharers.max(1).into());
            let len = channel.write_bare(self.rest, least + share as usize);
            self.rest = core::mem::take(&mut self.rest).get_mut(len..).unwrap_or_default();
            (self.reserved, self.sharers) = (self.reserved - least, self.sharers - is_sharer);
        } else {
            (self.reserved, self.sharers) =
                (self.reserved.saturating_add(least), self.sharers + is_sharer);
        }
    }
}

/// As [`encode_frame`]. It calls `show` twice, to have the frame [take](Frame::take) each channel.
#[inline(always)]
pub(crate) fn write_frame(out: &mut [u8], mut show: impl FnMut(&mut Frame)) -> Result<usize> {
    let budget = out.len();
    let mut frame = Frame { rest: out, is_measured: false, reserved: 0, sharers: 0 };
    show(&mut frame);
    Error::Empty.unless(frame.reserved > 0)?;
    Error::BufferTooSmall.unless(frame.reserved <= budget)?;
    frame.is_measured = true;
    show(&mut frame);
    Ok(budget - frame.rest.len())
}

/// Checks a whole frame, whose channels have these element types, and gives each one's bare payload.
pub fn split_frame(
    types: impl IntoIterator<Item = ElementType, IntoIter: Clone>,
    frame: &[u8],
) -> Result<impl Iterator<Item = (&[u8], PayloadInfo)>> {
    fn next<'a>(element: ElementType, rest: &mut &'a [u8]) -> Result<(&'a [u8], PayloadInfo)> {
        let (bytes, mut payload) = (*rest, Bare::new(rest));
        *rest = payload.open(element)?;
        Ok((bytes.get(..bytes.len() - rest.len()).unwrap_or_default(), payload.info(element)?))
    }
    let (types, mut rest) = (types.into_iter(), frame);
    types.clone().try_for_each(|element| next(element, &mut rest).map(drop))?;
    Error::Corrupt.unless(rest.is_empty())?;
    Ok(types.scan(frame, |rest, element| next(element, rest).ok()))
}

/// The bare payload at the start of some bytes.
pub(in super::super) type Bare<'a> = Payload<'a, Packed>;

impl<'a> Bare<'a> {
    #[cfg_attr(midq_small_chip, inline(never))]
    pub fn new(bytes: &'a [u8]) -> Self {
        Self::unread(bytes, Packed)
    }

    /// Checks it, and returns the bytes after it.
    #[inline(always)]
    fn open(&mut self, element: ElementType) -> Result<&'a [u8]> {
        self.peek(element).and_then(|()| self.check())
    }

    /// Reads only its header. A fault in its knots then shows at its [`end`](Self::end).
    #[inline(never)]
    pub fn peek(&mut self, element: ElementType) -> Result<()> {
        let knots = &mut self.knots;
        let version = knots.reader.bits(VERSION_BITS.into()) as u8;
        Error::NewerVersion.unless(version <= FORMAT_VERSION)?;
        knots.reader.require(version == FORMAT_VERSION);
        knots.read_counts();
        if knots.state.count > 0 && knots.read_extremes(element, 2) {
            knots.read_kind();
        }
        knots.reader.require(knots.kind != Kind::State);
        knots.reader.status
    }
}
