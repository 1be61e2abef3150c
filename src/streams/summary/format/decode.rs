//! Reading a payload's header and knots. All of it is checked before anything is written.

use super::super::Focus;
use super::super::merge::Source;
use super::super::scale::{Rough, Search, Taper};
use super::super::table::{Entry, Form, Key, MAX_CAPACITY, MIN_CAPACITY, State, TableMut};
use super::super::thin::Pace;
use super::bits::Reader;
use super::keys::{key_bits, unfold};
use super::{CELLS, COUNT, Contexts, EXTREME, KIND_BITS, Kind, LIMIT, PayloadInfo, SMALL};
use crate::elements::target::bit_length;
use crate::elements::{ElementType, Error, MAX_COUNT, Result};

/// A payload's header, and how far its knots have been read.
pub(in super::super) struct Knots<'a> {
    pub(super) reader: Reader<'a>,
    pub(super) contexts: Contexts,
    pub(super) kind: Kind,
    /// A counted payload's counts are in steps of two to this power.
    shift: u8,
    pub(super) pace: Pace,
    /// The last knot read.
    pub(super) entry: Entry<u64>,
    /// The most values below it.
    below: u64,
    pub(super) extremes: [u64; 2],
    /// That of a table which holds these knots.
    pub(super) state: State,
}

/// A way in which knots are written.
pub(in super::super) trait Coding: Clone {
    /// Reads what is written of the next knot, into an entry that is so far the first or the last.
    fn read(&mut self, knots: &mut Knots, entry: &mut Entry<u64>);
}

/// The kinds that [`Encoder::write`](super::encode::Encoder::write) writes.
#[derive(Clone)]
pub(in super::super) struct Packed;

impl Coding for Packed {
    #[inline(always)]
    fn read(&mut self, knots: &mut Knots, entry: &mut Entry<u64>) {
        knots.read_packed(entry);
    }
}

impl Knots<'_> {
    /// Reads the focus and the counts.
    #[inline(never)]
    pub(super) fn read_counts(&mut self) {
        if self.reader.bits(1) == 1 {
            self.state.focus_on_tails();
        }
        let count = self.reader.number(&mut { COUNT });
        self.state.refused = self.reader.number(&mut { SMALL });
        if self.reader.require(count <= MAX_COUNT) {
            (self.state.count, self.pace.count) = (count, count);
        }
    }

    /// Reads this many extremes, and returns whether they differ.
    #[inline(always)]
    pub(super) fn read_extremes(&mut self, element: ElementType, count: u64) -> bool {
        let mut context = EXTREME;
        for index in 0..count {
            let key = unfold(element, self.reader.number(&mut context));
            self.reader.require(key.is_some());
            self.extremes[1] = key.unwrap_or(0);
            if index == 0 {
                self.extremes[0] = self.extremes[1];
            }
        }
        let [min, max] = self.extremes;
        self.reader.require(min <= max);
        min < max
    }

    /// Reads the kind, and what follows it in any but a state.
    #[inline(never)]
    pub(super) fn read_kind(&mut self) {
        const KINDS: [Kind; 4] = [Kind::Exact, Kind::State, Kind::Stepped, Kind::Counted];
        let Self { reader, pace, .. } = self;
        self.kind = KINDS[reader.bits(KIND_BITS) as usize % KINDS.len()];
        self.contexts = Contexts::start(self.extremes[1] - self.extremes[0]);
        if self.kind == Kind::Stepped {
            let highest = Search::highest(Rough::of(pace.count));
            let below = reader.number(&mut { LIMIT });
            if reader.require(below <= (highest / Search::GRAIN).into()) {
                pace.limit = Rough(highest - below as u16 * Search::GRAIN).value();
            }
            pace.taper = Taper(reader.length(&mut { SMALL }));
        } else if self.kind == Kind::Counted {
            self.shift = reader.length(&mut { SMALL }) as u8;
        }
        reader.require(pace.taper.0 <= Taper::DEEPEST && self.shift <= 60);
    }

    #[cfg_attr(midq_small_chip, inline(never))]
    fn read_packed(&mut self, entry: &mut Entry<u64>) {
        let Self { reader, contexts, pace, .. } = self;
        if pace.rank == 0 {
            if entry.key < self.extremes[1] {
                entry.gain = reader.number(&mut { SMALL }).saturating_add(1);
            }
            return;
        }
        let (mut steps, mut step) = (0, pace.stride());
        entry.width = pace.allowed;
        if entry.gain > pace.allowed {
            if self.kind != Kind::Counted {
                steps = reader.number(&mut contexts.strides);
            }
            if steps == 0 && self.kind != Kind::Exact {
                step = if self.kind == Kind::Counted { 1 << self.shift } else { pace.step() };
                steps = reader.number(&mut contexts.gain);
                let excess = reader.number(&mut contexts.width);
                let wide = steps.wrapping_add(excess >> 1 ^ (excess % 2).wrapping_neg());
                entry.width = product(reader, wide, step);
            }
        }
        if steps > 0 {
            entry.gain = product(reader, steps, step);
            let grid = reader.length(&mut contexts.grid);
            if self.kind != Kind::Exact {
                contexts.cells = CELLS
            }
            entry.key = self.read_key(grid);
        }
        self.clamp(&mut entry.width);
    }

    /// A width that was rounded up may pass the next bound, or the count.
    #[inline(always)]
    pub(super) fn clamp(&self, width: &mut u64) {
        let Pace { count, rank, .. } = self.pace;
        *width = rank.saturating_add(*width).max(self.below).min(count - 1) - rank;
    }

    /// Reads an inner key, which is some multiples of two to the `grid` above the last.
    #[cfg_attr(midq_small_chip, inline(never))]
    pub(super) fn read_key(&mut self, grid: u32) -> u64 {
        let cells = self.reader.number(&mut self.contexts.cells);
        let cell = self.entry.key.wrapping_shr(grid).saturating_add(cells);
        self.reader.require(grid < u64::BITS && cell <= (self.extremes[1] - 1).wrapping_shr(grid));
        cell.wrapping_shl(grid)
    }

    /// Checks a knot against the one before, and if it is sound moves past it.
    #[inline(always)]
    fn accept(&mut self, entry: &Entry<u64>) -> bool {
        let (&Entry { key, gain, width, .. }, max) = (entry, self.extremes[1]);
        let (rank, rest) = (self.pace.rank, self.pace.count - self.pace.rank);
        let follows = if rank == 0 { width == 0 && gain > 0 } else { key > self.entry.key };
        let fits = if key == max { gain == rest } else { gain < rest && key < max };
        self.reader.require(follows && fits && width < rest && self.below <= rank + width);
        if self.reader.status.is_ok() {
            (self.entry, self.below) = (*entry, rank + width);
            self.pace.advance(gain);
        }
        self.reader.status.is_ok()
    }

    /// Reads the next knot into `entry`, unless they are over or it is not sound.
    #[cfg_attr(midq_small_chip, inline(never))]
    fn advance(&mut self, coding: &mut impl Coding) -> bool {
        // What a payload may leave out: the extremes' keys, the first width and the last gain.
        let key = self.extremes[usize::from(self.pace.rank > 0)];
        let mut entry = Entry { key, marks: 0, gain: self.pace.count - self.pace.rank, width: 0 };
        entry.gain > 0 && {
            coding.read(self, &mut entry);
            self.accept(&entry)
        }
    }
}

/// `steps × step`, which rounding may take a little past the greatest count.
#[cfg_attr(midq_small_chip, inline(never))]
fn product(reader: &mut Reader, steps: u64, step: u64) -> u64 {
    if steps == 1 {
        return step;
    }
    reader.require(bit_length(steps) + bit_length(step) < u64::BITS);
    steps.wrapping_mul(step)
}

/// A payload's bytes. It is opened in place, since a chip's stack has no room for copies.
pub(in super::super) struct Payload<'a, C> {
    pub(super) knots: Knots<'a>,
    pub(super) coding: C,
}

impl<'a, C: Coding> Payload<'a, C> {
    #[inline(always)]
    pub(super) fn unread(bytes: &'a [u8], coding: C) -> Self {
        let knots = Knots {
            reader: Reader::new(bytes),
            contexts: Contexts::START,
            kind: Kind::Exact,
            shift: 0,
            pace: Pace::new(0, 0, Taper(0)),
            entry: Entry::default(),
            below: 0,
            extremes: [0; 2],
            state: State::new(Focus::Even),
        };
        Self { knots, coding }
    }

    /// The keys of the minimum and the maximum.
    pub fn extremes(&self) -> [u64; 2] {
        self.knots.extremes
    }

    /// Its counts, and once it has been checked all the rest.
    pub fn state(&self) -> &State {
        &self.knots.state
    }

    pub fn is_lossless(&self) -> bool {
        matches!(self.knots.kind, Kind::Exact | Kind::State)
    }

    /// The next knot, unless they are over or it is not sound.
    #[inline(always)]
    pub fn next<K: Key>(&mut self) -> Option<Entry<K>> {
        let has_next = self.knots.advance(&mut self.coding);
        has_next.then(|| self.knots.entry.with_key(K::truncate(self.knots.entry.key)))
    }

    /// After the last knot: whether all were sound, and the bytes that follow.
    #[inline(never)]
    pub fn end(&mut self) -> Result<&'a [u8]> {
        let reader = &mut self.knots.reader;
        reader.align();
        reader.status.map(|()| reader.rest())
    }

    /// Reads some knots, and then goes back to the first.
    #[inline(always)]
    fn rewound<R>(&mut self, read: impl FnOnce(&mut Self) -> R) -> R {
        let start = (self.knots.reader, self.knots.contexts, self.coding.clone());
        let result = read(self);
        (self.knots.reader, self.knots.contexts, self.coding) = start;
        (self.knots.pace.rank, self.knots.below) = (0, 0);
        result
    }

    /// Checks the header and the knots, and completes the state. Returns the bytes after them.
    #[inline(never)]
    pub(super) fn check(&mut self) -> Result<&'a [u8]> {
        self.knots.reader.status?;
        let (mut len, mut counters) = (0u32, 0);
        let rest = self.rewound(|payload| {
            while let Some(knot) = payload.next::<u64>() {
                (len, counters) = (len + 1, counters | knot.gain | knot.width);
                payload.knots.reader.require(len <= MAX_CAPACITY as u32);
                payload.knots.state.check_in(knot.digest());
            }
            payload.end()
        });
        let Knots { state, kind, .. } = &mut self.knots;
        state.gaps = len.saturating_sub(1) as u16;
        if *kind != Kind::State {
            state.set_form(Form::holding(counters, state.count));
        }
        if matches!(kind, Kind::Stepped | Kind::Counted) {
            state.settled = Rough::of(state.count);
        }
        rest
    }

    /// Fills a table of the right key type that has the [capacity](PayloadInfo::capacity).
    #[inline(never)]
    pub(super) fn restore<K: Key>(&mut self, table: &mut TableMut<K>) {
        *table.state = self.knots.state;
        let mut index = 0;
        self.for_each(|entry| {
            table.set(index, entry);
            index += 1;
        });
    }

    pub(super) fn info(&self, element: ElementType) -> Result<PayloadInfo> {
        let (state, key_bytes) = (&self.knots.state, key_bits(element) / 8);
        let bytes = state.len() as u32 * (key_bytes + 4 * state.form().stride() as u32);
        let capacity = if key_bytes == 8 { bytes.div_ceil(16) } else { bytes.div_ceil(12) };
        self.info_with(element, capacity)
    }

    pub(super) fn info_with(&self, element: ElementType, capacity: u32) -> Result<PayloadInfo> {
        Error::Corrupt.unless(capacity <= MAX_CAPACITY as u32)?;
        let (focus, count) = (self.knots.state.focus(), self.knots.state.count);
        let is_lossless = self.is_lossless();
        let capacity = (capacity as usize).max(MIN_CAPACITY);
        Ok(PayloadInfo { element, focus, count, capacity, is_lossless })
    }
}

impl<K: Key, C: Coding> Source<K> for Payload<'_, C> {
    fn state(&self) -> &State {
        &self.knots.state
    }

    #[inline(always)]
    fn for_each(&mut self, mut visit: impl FnMut(&Entry<K>)) {
        self.rewound(|payload| {
            while let Some(knot) = payload.next() {
                visit(&knot);
            }
        });
    }
}
