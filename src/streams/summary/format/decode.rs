//! Reading a payload's header and knots. All of it is checked before anything is written.

use super::super::Focus;
use super::super::merge::Source;
use super::super::scale::{Rough, Search, Taper};
use super::super::table::{Entry, Form, Key, MAX_CAPACITY, MIN_CAPACITY, Mark, State, TableMut};
use super::super::thin::Pace;
use super::bits::Reader;
use super::keys::{key_bits, unfold};
use super::{CELLS, COUNT, Contexts, EXTREME, KIND_BITS, Kind, LIMIT, PayloadInfo, SMALL};
use crate::elements::{ElementType, Error, MAX_COUNT, Result};

/// A payload's knots, as far as they have been read.
#[derive(Clone)]
pub(super) struct Knots<'a> {
    pub reader: Reader<'a>,
    pub contexts: Contexts,
    pub pace: Pace,
    pub focus: Focus,
    pub kind: Kind,
    /// A counted payload's counts are in steps of two to this power.
    shift: u8,
    /// The last key read, or before that the minimum.
    pub key: u64,
    pub max: u64,
    /// The most values below that key.
    below: u64,
}

/// A way in which knots are written.
pub(super) trait Coding: Clone {
    /// Reads what is written of a knot, into an entry that is so far the first or the last.
    fn read(&mut self, knots: &mut Knots, entry: &mut Entry<u64>) -> Result<Mark>;
}

/// The kinds that [`Encoder::write`](super::encode::Encoder::write) writes.
#[derive(Clone)]
pub(super) struct Packed;

impl Coding for Packed {
    #[inline(always)]
    fn read(&mut self, knots: &mut Knots, entry: &mut Entry<u64>) -> Result<Mark> {
        knots.read_packed(entry).map(|()| 0)
    }
}

impl<'a> Knots<'a> {
    pub fn new(reader: Reader<'a>) -> Self {
        let (contexts, pace) = (Contexts::START, Pace::new(0, 0, Taper(0)));
        let (focus, kind) = (Focus::Even, Kind::Exact);
        Self { reader, contexts, pace, focus, kind, shift: 0, key: 0, max: 0, below: 0 }
    }

    /// Reads the focus and the counts.
    #[inline(never)]
    pub fn read_counts(&mut self, state: &mut State) -> Result<()> {
        if self.reader.bits(1)? == 1 {
            state.focus_on_tails();
        }
        state.count = self.reader.number(&mut { COUNT })?;
        state.refused = self.reader.number(&mut { SMALL })?;
        (self.focus, self.pace.count) = (state.focus(), state.count);
        Error::Corrupt.unless(state.count <= MAX_COUNT)
    }

    /// Reads this many extremes, and returns whether they differ.
    #[inline(always)]
    pub fn read_extremes(&mut self, element: ElementType, count: u64) -> Result<bool> {
        let mut context = EXTREME;
        for index in 0..count {
            self.max = unfold(element, self.reader.number(&mut context)?)?;
            if index == 0 {
                self.key = self.max;
            }
        }
        Error::Corrupt.unless(self.key <= self.max).map(|()| self.key < self.max)
    }

    /// Reads the kind, and what follows it in any but a state.
    #[inline(never)]
    pub fn read_kind(&mut self) -> Result<()> {
        const KINDS: [Kind; 4] = [Kind::Exact, Kind::State, Kind::Stepped, Kind::Counted];
        self.kind = KINDS[self.reader.bits(KIND_BITS)? as usize % KINDS.len()];
        self.contexts = Contexts::start(self.max - self.key);
        if self.kind == Kind::Stepped {
            self.pace.limit = {
                let highest = Search::highest(Rough::of(self.pace.count));
                let below = self.reader.number(&mut { LIMIT })?;
                Error::Corrupt.unless(below <= (highest / Search::GRAIN).into())?;
                Rough(highest - below as u16 * Search::GRAIN).value()
            };
            self.pace.taper = Taper(self.reader.length(&mut { SMALL })?);
        } else if self.kind == Kind::Counted {
            self.shift = self.reader.length(&mut { SMALL })? as u8;
        }
        Error::Corrupt.unless(self.pace.taper.0 <= Taper::DEEPEST && self.shift <= 60)
    }

    #[inline(never)]
    fn read_packed(&mut self, entry: &mut Entry<u64>) -> Result<()> {
        let Self { reader, contexts, pace, .. } = self;
        if pace.rank == 0 {
            if self.key < self.max {
                entry.gain = reader.number(&mut { SMALL })?.saturating_add(1);
            }
            return Ok(());
        }
        let (mut steps, mut step) = (0, pace.stride());
        entry.width = pace.allowed;
        if entry.gain > pace.allowed {
            if self.kind != Kind::Counted {
                steps = reader.number(&mut contexts.strides)?;
            }
            if steps == 0 && self.kind != Kind::Exact {
                step = if self.kind == Kind::Counted { 1 << self.shift } else { pace.step() };
                steps = reader.number(&mut contexts.gain)?;
                let excess = reader.number(&mut contexts.width)?;
                entry.width =
                    product(steps.wrapping_add(excess >> 1 ^ (excess % 2).wrapping_neg()), step)?;
            }
        }
        self.clamp(&mut entry.width);
        if steps > 0 {
            entry.gain = product(steps, step)?;
            let grid = self.reader.length(&mut self.contexts.grid)?;
            if self.kind != Kind::Exact {
                self.contexts.cells = CELLS
            }
            self.read_key(grid, &mut entry.key)?;
        }
        Ok(())
    }

    /// A width that was rounded up may pass the next bound, or the count.
    #[inline(never)]
    pub fn clamp(&self, width: &mut u64) {
        let Pace { count, rank, .. } = self.pace;
        *width = rank.saturating_add(*width).max(self.below).min(count - 1) - rank;
    }

    /// Reads how many multiples of two to the `grid` an inner key is above the last.
    #[inline(never)]
    pub fn read_key(&mut self, grid: u32, key: &mut u64) -> Result<()> {
        Error::Corrupt.unless(grid < u64::BITS)?;
        let cell = (self.key >> grid).saturating_add(self.reader.number(&mut self.contexts.cells)?);
        *key = cell << grid;
        Error::Corrupt.unless(cell <= (self.max - 1) >> grid)
    }

    /// Checks a knot against the one before, and moves past it.
    #[inline(never)]
    fn accept(&mut self, &Entry { key, gain, width }: &Entry<u64>) -> Result<()> {
        let (rank, rest) = (self.pace.rank, self.pace.count - self.pace.rank);
        let follows = if rank == 0 { width == 0 && gain > 0 } else { key > self.key };
        let fits = if key == self.max { gain == rest } else { gain < rest && key < self.max };
        Error::Corrupt.unless(follows && fits && width < rest && self.below <= rank + width)?;
        (self.key, self.below) = (key, rank + width);
        self.pace.advance(gain);
        Ok(())
    }
}

/// `steps × step`, which rounding may take a little past the greatest count.
#[inline(never)]
fn product(steps: u64, step: u64) -> Result<u64> {
    use crate::elements::target::bit_length;
    Error::Corrupt.unless(bit_length(steps) + bit_length(step) < u64::BITS).map(|()| steps * step)
}

/// A payload whose bytes describe a table that keeps the invariant.
#[derive(Clone)]
pub(super) struct Payload<'a, C> {
    pub state: State,
    pub knots: Knots<'a>,
    pub coding: C,
}

impl<'a, C: Coding> Payload<'a, C> {
    /// Reads all the knots of a copy, to learn their number and form. Returns the bytes after them.
    #[inline(never)]
    pub fn check(&mut self) -> Result<&'a [u8]> {
        let (mut knots, mut coding) = (self.knots.clone(), self.coding.clone());
        let (mut entry, mut len, mut counters) = (Entry::default(), 0usize, 0);
        while knots.pace.rank < knots.pace.count {
            Self::advance(&mut knots, &mut coding, &mut entry)?;
            Error::Corrupt.unless(len < MAX_CAPACITY)?;
            (len, counters) = (len + 1, counters | entry.gain | entry.width);
        }
        self.state.gaps = len.saturating_sub(1) as u16;
        if knots.kind != Kind::State {
            self.state.set_form(Form::holding(counters, self.state.count));
        }
        if matches!(knots.kind, Kind::Stepped | Kind::Counted) {
            self.state.settled = Rough::of(self.state.count);
        }
        knots.reader.align().map(|()| knots.reader.rest())
    }

    #[inline(never)]
    fn advance(knots: &mut Knots, coding: &mut C, entry: &mut Entry<u64>) -> Result<Mark> {
        // What a payload may leave out: the extremes' keys, the first width and the last gain.
        let key = if knots.pace.rank == 0 { knots.key } else { knots.max };
        *entry = Entry { key, gain: knots.pace.count - knots.pace.rank, width: 0 };
        let marks = coding.read(knots, entry)?;
        knots.accept(entry).map(|()| marks)
    }

    /// The next knot of a payload that has been checked.
    #[inline(always)]
    fn next<K: Key>(knots: &mut Knots, coding: &mut C) -> Option<(Entry<K>, Mark)> {
        let mut entry = Entry::default();
        (knots.pace.rank < knots.pace.count).then_some(())?;
        let marks = Self::advance(knots, coding, &mut entry).ok()?;
        Some((Entry { key: K::truncate(entry.key), gain: entry.gain, width: entry.width }, marks))
    }

    /// Fills a table of the right key type that has the [capacity](PayloadInfo::capacity).
    #[inline(never)]
    pub fn restore<K: Key>(&mut self, table: &mut TableMut<K>) {
        *table.state = self.state;
        let mut index = 0;
        while let Some((entry, marks)) = Self::next(&mut self.knots, &mut self.coding) {
            table.set(index, &entry, marks);
            table.state.check_in(entry.digest());
            index += 1;
        }
    }

    pub fn info(&self, element: ElementType) -> Result<PayloadInfo> {
        let (state, key_bytes) = (&self.state, key_bits(element) / 8);
        let bytes = state.len() as u32 * (key_bytes + 4 * state.form().stride() as u32);
        let capacity = if key_bytes == 8 { bytes.div_ceil(16) } else { bytes.div_ceil(12) };
        self.info_with(element, capacity)
    }

    pub fn info_with(&self, element: ElementType, capacity: u32) -> Result<PayloadInfo> {
        Error::Corrupt.unless(capacity <= MAX_CAPACITY as u32)?;
        let (focus, count) = (self.state.focus(), self.state.count);
        let is_lossless = matches!(self.knots.kind, Kind::Exact | Kind::State);
        let capacity = (capacity as usize).max(MIN_CAPACITY);
        Ok(PayloadInfo { element, focus, count, capacity, is_lossless })
    }
}

impl<K: Key, C: Coding> Source<K> for Payload<'_, C> {
    fn state(&self) -> &State {
        &self.state
    }

    #[inline(always)]
    fn for_each(&self, mut visit: impl FnMut(&Entry<K>)) {
        let (mut knots, mut coding) = (self.knots.clone(), self.coding.clone());
        while let Some((entry, _)) = Self::next(&mut knots, &mut coding) {
            visit(&entry);
        }
    }
}
