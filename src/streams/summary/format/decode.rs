//! Reading a payload. All of it is checked before anything is written.

use super::super::table::{Bound, MAX_CAPACITY, MIN_CAPACITY, SHRINK_FROM, TableMut};
use super::bits::Reader;
use super::*;
use crate::elements::{MAX_COUNT, Word};

/// A payload's header, and its knots as a stream.
#[derive(Clone)]
pub(super) struct Payload<'a> {
    reader: Reader<'a>,
    element: ElementType,
    state: State,
    min: u64,
    max: u64,
    kind: Kind,
    shift: u32,
    fineness: Fineness,
    shared_width: u64,
    /// The last knot read, and how many have been.
    last: Bound<u64>,
    read: u32,
    key_steps: Context,
    gains: Context,
    widths: Context,
}

impl<'a> Payload<'a> {
    /// Succeeds only if the bytes describe a table that keeps the invariant.
    #[inline(never)]
    pub fn open(bytes: &'a [u8]) -> Result<Self> {
        let Some((body @ [_, _, ..], checksum)) = bytes.split_last_chunk() else {
            return Err(Error::Truncated);
        };
        Error::Corrupt.unless(checksum_of(body) == *checksum)?;
        let payload = Self::read_header(Reader { bytes: body, position: 0 })?;
        let mut trial = payload.clone();
        while trial.next_knot()?.is_some() {}
        trial.reader.finish()?;
        Ok(payload)
    }

    pub fn info(&self) -> PayloadInfo {
        let State { count, len, .. } = self.state;
        PayloadInfo {
            element: self.element,
            focus: self.state.focus(),
            count,
            capacity: slots_needed(count, len).max(MIN_CAPACITY),
            is_lossless: matches!(self.kind, Kind::Exact | Kind::Lossless),
        }
    }

    /// Fills a table of the right key type that has the [capacity](PayloadInfo::capacity).
    pub fn restore<K: Word>(mut self, mut table: TableMut<K>) -> Result<()> {
        *table.state = self.state;
        table.state.len = 0;
        table.widen_for(self.state.count);
        let mut previous = 0;
        while let Some(Bound { key, below, through }) = self.next_knot()? {
            let bound = Bound { key: K::truncate(key), below, through };
            table.write_bound(table.len(), bound, previous);
            (table.state.len, previous) = (self.read, through);
        }
        Ok(())
    }

    fn read_header(mut reader: Reader<'a>) -> Result<Self> {
        let version = reader.bits(4)? as u8;
        Error::NewerVersion.unless(version <= FORMAT_VERSION)?;
        Error::Corrupt.unless(version > 0)?;
        let element = *TYPES.get(reader.bits(3)? as usize).ok_or(Error::Corrupt)?;
        let mut state = State::new(if reader.bits(1)? == 0 { Focus::Even } else { Focus::Tails });
        state.count = reader.number(&mut { COUNT })?;
        state.refused = reader.number(&mut { SMALL })?;
        let knots = reader.number(&mut { KNOTS })?;
        Error::Corrupt.unless(state.count <= MAX_COUNT && (knots == 0) == (state.count == 0))?;
        Error::Corrupt.unless(knots <= state.count.min(MAX_CAPACITY as u64))?;
        state.len = knots as u32;
        Error::Corrupt.unless(slots_needed(state.count, state.len) <= MAX_CAPACITY)?;

        let mut context = EXTREME;
        let min = if knots > 0 { unfold(element, reader.number(&mut context)?)? } else { 0 };
        let (mut max, mut shift, mut kind) = (min, 0, Kind::Exact);
        let (mut fineness, mut shared_width) = (Fineness(0), 0);
        if knots > 1 {
            max = unfold(element, reader.number(&mut context)?)?;
            shift = reader.bits(SHIFT_BITS)?;
            Error::Corrupt.unless(min < max && shift < key_bits(element))?;
            kind = match reader.bits(KIND_BITS)? {
                0 => Kind::Exact,
                1 => Kind::Lossless,
                2 => Kind::SharedWidth,
                _ => Kind::OwnWidths,
            };
        }
        if kind != Kind::Exact {
            fineness.0 = reader.bits(Fineness::BITS)? as u16;
        }
        if kind == Kind::Lossless {
            state.tolerance = fineness;
        }
        if kind == Kind::SharedWidth {
            shared_width = reader.number(&mut { SHARED_WIDTH })?;
            Error::Corrupt.unless(shared_width < state.count)?;
        }
        let last = Bound { key: min, below: 0, through: 0 };
        let (key_steps, gains, widths) = (KEY_STEP, SMALL, SMALL);
        Ok(Self {
            reader,
            element,
            state,
            min,
            max,
            kind,
            shift,
            fineness,
            shared_width,
            last,
            read: 0,
            key_steps,
            gains,
            widths,
        })
    }

    #[inline(never)]
    fn next_knot(&mut self) -> Result<Option<Bound<u64>>> {
        let State { count, len, .. } = self.state;
        if self.read == len {
            return Ok(None);
        }
        let (last, is_first) = (self.last, self.read == 0);
        self.read += 1;
        let step = match self.kind {
            Kind::SharedWidth | Kind::OwnWidths if !is_first => {
                self.fineness.wide_share(self.state.focus(), last.through, count)
            }
            _ => 1,
        };
        let in_values = |steps: u64| if step > 1 { steps.saturating_mul(step) } else { steps };
        let mut next = Bound { key: self.max, below: 0, through: count };
        if !is_first {
            let width = match self.kind {
                Kind::Exact => 0,
                Kind::SharedWidth => self.shared_width,
                _ => in_values(self.reader.number(&mut self.widths)?),
            };
            let below = last.through.saturating_add(width);
            // Rounding up may pass the next bound or the count. Nothing else may.
            next.below = below.max(last.below).min(count - 1);
            Error::Corrupt.unless(next.below == below || self.kind != Kind::Lossless)?;
        }
        if self.read < len {
            next.key = self.min;
            if !is_first {
                let cell = (last.key >> self.shift)
                    .saturating_add(self.reader.number(&mut self.key_steps)?);
                Error::Corrupt.unless(cell <= (self.max - 1) >> self.shift)?;
                next.key = cell << self.shift;
                Error::Corrupt.unless(next.key > last.key)?;
            }
            let gain = in_values(self.reader.number(&mut self.gains)?);
            Error::Corrupt.unless(gain > 0 && gain < count - last.through)?;
            next.through = last.through + gain;
        }
        self.last = next;
        Ok(Some(next))
    }
}

/// Past the counts at which a table may still be shrinking, each knot needs two slots.
fn slots_needed(count: u64, knots: u32) -> usize {
    (knots as usize) << u8::from(count >= SHRINK_FROM + MAX_CAPACITY as u64)
}
