//! Reading a payload. All of it is checked before anything is written.

use super::super::allowance::Taper;
use super::super::merge::Source;
use super::super::rough::{Rough, Unit};
use super::super::table::{Form, Key, LOW_BITS, LOW_MASK, MAX_CAPACITY, MIN_CAPACITY, TableMut};
use super::super::thin::{Bound, Bounds};
use super::bits::Reader;
use super::version_1::Steps;
use super::*;
use crate::elements::MAX_COUNT;

/// How each knot is written, with what the header says about that.
#[derive(Clone, Copy)]
pub(super) enum Coding {
    Exact {
        shift: u32,
    },
    State,
    Stepped {
        limit: u32,
        taper: Taper,
    },
    Counted {
        shift: u32,
    },
    /// The kinds that only format 1 has.
    First(Steps),
}

/// A knot as a payload gives it.
#[derive(Default)]
pub(super) struct Entry {
    pub key: u64,
    pub gain: u64,
    pub width: u64,
}

/// A payload's header, and its knots as a stream.
#[derive(Clone)]
pub(super) struct Payload<'a> {
    pub reader: Reader<'a>,
    pub state: State,
    version: u8,
    element: ElementType,
    coding: Coding,
    min: u64,
    pub max: u64,
    /// The last knot's key and bounds, and how many knots are still to come.
    key: u64,
    below: u64,
    pub through: u64,
    pub left: u32,
    /// The inner keys of a state, which come before its records.
    keys: &'a [u8],
    pub key_steps: Context,
    pub gains: Context,
    pub widths: Context,
}

impl<'a> Payload<'a> {
    /// Succeeds only if the bytes describe a table that keeps the invariant.
    #[inline(never)]
    pub fn open(bytes: &'a [u8]) -> Result<Self> {
        let Some((body @ [_, _, ..], checksum)) = bytes.split_last_chunk() else {
            return Err(Error::Truncated);
        };
        Error::Corrupt.unless(checksum_of(body) == *checksum)?;
        let mut payload = Self::read_header(Reader::new(body))?;
        let (mut trial, mut counters) = (payload.clone(), 0);
        while trial.left > 0 {
            let passed = trial.through;
            trial.advance()?;
            counters |= trial.through.max(trial.below) - passed;
        }
        trial.reader.finish()?;
        if !matches!(payload.coding, Coding::State) {
            payload.state.set_form(Form::holding(counters, payload.state.count));
        }
        Error::Corrupt.unless(payload.capacity() <= MAX_CAPACITY as u32).map(|()| payload)
    }

    pub fn info(&self) -> PayloadInfo {
        let is_lossless = match self.coding {
            Coding::First(steps) => steps.is_lossless(),
            coding => matches!(coding, Coding::Exact { .. } | Coding::State),
        };
        let (element, focus, count) = (self.element, self.state.focus(), self.state.count);
        let capacity = (self.capacity() as usize).max(MIN_CAPACITY);
        PayloadInfo { element, focus, count, capacity, is_lossless }
    }

    fn capacity(&self) -> u32 {
        if self.version == 1 {
            return version_1::capacity(self.state.count, self.left);
        }
        let key_bytes = key_bits(self.element) / 8;
        let bytes = self.left * (key_bytes + 4 * self.state.form().stride() as u32);
        if key_bytes == 8 { bytes.div_ceil(16) } else { bytes.div_ceil(12) }
    }

    /// Fills a table of the right key type that has the [capacity](PayloadInfo::capacity).
    #[inline(never)]
    pub fn restore<K: Key>(&mut self, table: &mut TableMut<K>) -> Result<()> {
        *table.state = self.state;
        let len = self.left as usize;
        if let Coding::State = self.coding {
            let (records, _) = self.reader.bytes(4 * len * self.state.form().stride())?.as_chunks();
            for (word, bytes) in table.words.iter_mut().rev().zip(records) {
                *word = u32::from_le_bytes(*bytes);
            }
            for index in 0..len {
                let key =
                    if index == 0 { self.min } else { self.next_inner_key().unwrap_or(self.max) };
                table.set_key(index, K::truncate(key));
            }
        } else {
            for index in 0..len {
                let passed = self.through;
                self.advance()?;
                table.set_key(index, K::truncate(self.key));
                table.set_counters(index, self.through - passed, self.below - passed);
            }
        }
        table.seal(len);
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
        Error::Corrupt
            .unless(knots <= MAX_CAPACITY as u64 && (version > 1 || knots <= state.count))?;
        state.gaps = knots.saturating_sub(1) as u16;

        let mut context = EXTREME;
        let min = if knots > 0 { unfold(element, reader.number(&mut context)?)? } else { 0 };
        let (mut max, mut coding) = (min, Coding::Exact { shift: 0 });
        if knots > 1 {
            max = unfold(element, reader.number(&mut context)?)?;
            Error::Corrupt.unless(min < max)?;
            coding = match version {
                1 => version_1::read_coding(&mut reader, element, state.count)?,
                _ => read_coding(&mut reader, element, &mut state)?,
            };
        }
        let mut keys: &[u8] = &[];
        if let Coding::State = coding {
            let len = (knots as u32 - 2) * (key_bits(element) / 8);
            keys = reader.bytes(len.try_into().map_err(|_| Error::Truncated)?)?;
        }
        let (key, below, through, left) = (0, 0, 0, knots as u32);
        let (key_steps, gains, widths) = (KEY_STEP, SMALL, SMALL);
        let mut payload = Self {
            reader,
            state,
            version,
            element,
            coding,
            min,
            max,
            key,
            below,
            through,
            left,
            keys,
            key_steps,
            gains,
            widths,
        };
        if !payload.info().is_lossless {
            let unit = Unit::for_count(state.count);
            payload.state.settled = Rough::of(unit.floor(state.count), unit);
        }
        Ok(payload)
    }

    /// Reads the next knot, and checks it against the last.
    #[inline(never)]
    fn advance(&mut self) -> Result<()> {
        self.left -= 1;
        let (is_first, is_last, rest) =
            (self.through == 0, self.left == 0, self.state.count - self.through);
        // What a payload may leave out: the extremes' keys, the first width and the last gain.
        let mut entry =
            Entry { key: if is_first { self.min } else { self.max }, gain: rest, width: 0 };
        if let Coding::State = self.coding {
            self.read_record(&mut entry, is_first)?;
        } else {
            self.read_packed(&mut entry, is_first)?;
        }
        let is_sound = match (is_first, is_last) {
            (true, _) if entry.width > 0 || entry.gain == 0 => false,
            (_, true) => entry.gain == rest,
            _ => entry.gain < rest && (is_first || self.key < entry.key && entry.key < self.max),
        };
        Error::Corrupt
            .unless(is_sound && entry.width < rest && self.below <= self.through + entry.width)?;
        (self.key, self.below) = (entry.key, self.through + entry.width);
        self.through += entry.gain;
        Ok(())
    }

    #[inline(always)]
    fn next_inner_key(&mut self) -> Option<u64> {
        let key;
        (key, self.keys) = match (key_bits(self.element), self.keys) {
            (16, &[a, b, ref rest @ ..]) => (u16::from_le_bytes([a, b]).into(), rest),
            (32, &[a, b, c, d, ref rest @ ..]) => (u32::from_le_bytes([a, b, c, d]).into(), rest),
            (_, keys) => {
                keys.split_first_chunk().map(|(key, rest)| (u64::from_le_bytes(*key), rest))?
            }
        };
        Some(key)
    }

    #[inline(always)]
    fn read_record(&mut self, entry: &mut Entry, is_first: bool) -> Result<()> {
        if !is_first && let Some(key) = self.next_inner_key() {
            entry.key = key;
        }
        let form = self.state.form();
        let [word, extras @ ..] = self.reader.bytes(4 * form.stride())?.as_chunks().0 else {
            return Err(Error::Truncated);
        };
        let word = u32::from_le_bytes(*word);
        let (mut gain, mut width) = (0u64, 0u64);
        for extra in extras.iter().rev().map(|&bytes| u32::from_le_bytes(bytes)) {
            (gain, width) =
                (gain << 16 | u64::from(extra & 0xFFFF), width << 16 | u64::from(extra >> 16));
        }
        if !form.has_heat() {
            (gain, width) =
                (gain << 1 | u64::from(word >> 30 & 1), width << 1 | u64::from(word >> 31));
        }
        entry.gain = gain << LOW_BITS | u64::from(word & LOW_MASK);
        entry.width = width << LOW_BITS | u64::from(word >> LOW_BITS & LOW_MASK);
        Ok(())
    }

    #[inline(never)]
    fn read_packed(&mut self, entry: &mut Entry, is_first: bool) -> Result<()> {
        let (unit, is_last) = (Unit::for_count(self.state.count), self.left == 0);
        let (step, is_stepped) = match self.coding {
            Coding::Stepped { limit, taper } => (
                step_within(taper.allowance(
                    limit,
                    unit.floor(self.through),
                    unit.floor(self.state.count),
                )),
                true,
            ),
            Coding::Counted { shift } => (1 << shift, false),
            Coding::First(steps) => return steps.read_knot(self, entry, is_first),
            Coding::Exact { shift } => return self.read_key_and_gain(entry, is_first, shift, 1),
            Coding::State => return Ok(()),
        };
        let in_values = |units: u64| {
            Error::Corrupt.unless(units >> 32 == 0).map(|()| unit.values(units as u32))
        };
        if is_first {
            // A minimum that is less than a unit still counts.
            return in_values(self.reader.number(&mut { SMALL })?)
                .map(|gain| entry.gain = gain.max(1));
        }
        let (mut gain, mut width) = (REGULAR_GAIN.into(), REGULAR_WIDTH.into());
        if !is_stepped || self.reader.bits(1)? == 0 {
            if is_stepped {
                (self.gains, self.widths) = (STEPS, STEPS);
            }
            gain = if is_last { 0 } else { self.reader.number(&mut self.gains)? };
            width = self.reader.number(&mut self.widths)?;
            if !is_stepped {
                width = gain.wrapping_add(unzigzag(width));
            }
        }
        Error::Corrupt.unless((gain | width) >> 32 == 0)?;
        // Counts go on from whole units.
        let excess = self.through - unit.values(unit.floor(self.through));
        entry.width = self.clamped(in_values(width * u64::from(step))?.saturating_sub(excess));
        if !is_last {
            let grid = self.reader.length(&mut self.key_steps)?;
            entry.key = self.read_key(grid, &mut { CELLS })?;
            entry.gain = in_values(gain * u64::from(step))?.saturating_sub(excess);
        }
        Ok(())
    }

    /// A width that was rounded up may pass the next bound, or the count.
    pub fn clamped(&self, width: u64) -> u64 {
        width.max(self.below.saturating_sub(self.through)).min(self.state.count - 1 - self.through)
    }

    /// Reads the key step and the gain of an exact knot, or of any in format 1.
    pub fn read_key_and_gain(
        &mut self,
        entry: &mut Entry,
        is_first: bool,
        shift: u32,
        step: u64,
    ) -> Result<()> {
        if self.left > 0 {
            if !is_first {
                let mut context = self.key_steps;
                entry.key = self.read_key(shift, &mut context)?;
                self.key_steps = context;
            }
            let steps = self.reader.number(&mut self.gains)?;
            entry.gain = if step > 1 { steps.saturating_mul(step) } else { steps };
        }
        Error::Corrupt.unless(entry.gain > 0)
    }

    /// Reads how many multiples of two to the `shift` the next key is above the last.
    fn read_key(&mut self, shift: u32, context: &mut Context) -> Result<u64> {
        Error::Corrupt.unless(shift < u64::BITS)?;
        let cell = (self.key >> shift).saturating_add(self.reader.number(context)?);
        Error::Corrupt.unless(cell <= self.max >> shift).map(|()| cell << shift)
    }

    /// Moves to the next knot of a payload that has been checked, if there is one.
    fn has_advanced(&mut self) -> bool {
        self.left > 0 && self.advance().is_ok()
    }
}

impl<K: Key> Source<K> for Payload<'_> {
    fn state(&self) -> &State {
        &self.state
    }

    fn bounds(&self, unit: Unit) -> impl Bounds<K> {
        (self.clone(), unit)
    }

    fn exact_counts(&self) -> Option<impl Iterator<Item = (K, u64)>> {
        let mut rest = self.clone();
        matches!(self.coding, Coding::Exact { .. }).then_some(core::iter::from_fn(move || {
            rest.has_advanced().then(|| (K::truncate(rest.key), rest.through - rest.below))
        }))
    }
}

impl<K: Key> Bounds<K> for (Payload<'_>, Unit) {
    fn advance(&mut self, bound: &mut Bound<K>) -> bool {
        let (payload, unit) = self;
        let has_next = payload.has_advanced();
        if has_next {
            let (below, through) = (unit.ceil(payload.below), unit.floor(payload.through));
            *bound = Bound { key: K::truncate(payload.key), below, through };
        }
        has_next
    }
}

fn read_coding(reader: &mut Reader, element: ElementType, state: &mut State) -> Result<Coding> {
    const KINDS: [Kind; 4] = [Kind::Exact, Kind::State, Kind::Stepped, Kind::Counted];
    Ok(match KINDS[reader.bits(KIND_BITS)? as usize % KINDS.len()] {
        Kind::Exact => Coding::Exact { shift: read_shift(reader, element)? },
        Kind::State => {
            let form = Form(reader.bits(FORM_BITS)? as u8);
            Error::Corrupt.unless(form.is_at_rest(state.count))?;
            state.set_form(form);
            state.limit = Rough(reader.bits(u16::BITS)? as u16);
            state.settled = Rough(reader.bits(u16::BITS)? as u16);
            reader.align().map(|()| Coding::State)?
        }
        Kind::Stepped => {
            let limit = limit_of(reader.bits(LIMIT_BITS)? as u16);
            let taper = reader.bits(TAPER_BITS)? as u8;
            Coding::Stepped { limit, taper: Taper { steepness: taper >> 4, depth: taper % 16 } }
        }
        Kind::Counted => Coding::Counted { shift: reader.bits(STEP_BITS)? },
    })
}

pub(super) fn read_shift(reader: &mut Reader, element: ElementType) -> Result<u32> {
    let shift = reader.bits(SHIFT_BITS)?;
    Error::Corrupt.unless(shift < key_bits(element)).map(|()| shift)
}
