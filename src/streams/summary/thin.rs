//! Choosing which of a stream of bounds to keep, for a merge or a payload.
//!
//! A key that is a knot of one summary alone takes on a whole gap of the other as doubt. So of the
//! keys that would do about as well, the roundest in binary is kept. Independent summaries then agree
//! on their knots, and so does one summary each time that it is saved. A round key is also short.

use super::allowance::{Taper, roundest};
use super::rough::Unit;
use super::table::{Key, Table};

/// What is certain about a key, in whole units.
#[derive(Clone, Copy, Default)]
pub(super) struct Bound<K> {
    pub key: K,
    /// At most this many values are below the key.
    pub below: u32,
    /// At least this many values are at or below it.
    pub through: u32,
}

/// A summary's bounds, in ascending order.
pub(super) trait Bounds<K> {
    /// Writes the next bound. After the last, it writes nothing and returns false.
    fn advance(&mut self, bound: &mut Bound<K>) -> bool;
}

/// The bounds of a table's knots from `index` to `end`.
#[derive(Clone)]
pub(super) struct Walk {
    pub index: usize,
    pub end: usize,
    unit: Unit,
    /// The gains before `index`, in values.
    passed: u64,
}

impl Walk {
    pub fn new(index: usize, end: usize, unit: Unit) -> Self {
        Self { index, end, unit, passed: 0 }
    }

    #[inline]
    pub fn advance<K: Key>(&mut self, table: &Table<K>, bound: &mut Bound<K>) -> bool {
        let index = self.index;
        if index >= self.end {
            return false;
        }
        if self.unit == Unit::ONE {
            let ((gain, width), passed) = (table.rough(index, Unit::ONE), self.passed as u32);
            (bound.below, bound.through) = (passed + width, passed + gain);
            self.passed = bound.through.into();
        } else {
            bound.below = self.unit.ceil(self.passed + table.width(index));
            self.passed += table.gain(index);
            bound.through = self.unit.floor(self.passed);
        }
        (bound.key, self.index) = (table.key(index), index + 1);
        true
    }
}

impl<K: Key> Bounds<K> for (Walk, Table<'_, K>) {
    #[inline(always)]
    fn advance(&mut self, bound: &mut Bound<K>) -> bool {
        self.0.advance(&self.1, bound)
    }
}

/// What a [`Thinner`] aims for, in units.
#[derive(Clone, Copy)]
pub(super) struct Aim {
    pub count: u32,
    /// The width of a gap in the middle. Zero keeps every knot.
    pub limit: u32,
    pub taper: Taper,
    /// A rounder key is worth the allowance in doubt, halved this many times.
    pub thrift: u8,
    /// A gap should be certain of its allowance, halved this many times.
    pub slack: u8,
    /// Where doubt alone is past the limit, a knot is still kept if it is certain of this much more.
    pub grain: u32,
    /// Whether to keep both shores of a long and empty stretch, which a trend may be crossing.
    pub marks_voids: bool,
}

impl Aim {
    /// One that keeps every knot, until it is given a limit.
    pub fn new(count: u32, taper: Taper) -> Self {
        Self { count, limit: 0, taper, thrift: 2, slack: 1, grain: u32::MAX, marks_voids: false }
    }
}

/// Gives the bounds to keep, in one pass and constant memory. The first and the last are among them.
#[derive(Clone)]
pub(super) struct Thinner<K> {
    /// The bound last kept, and the key before it.
    pub kept: Bound<K>,
    before: K,
    /// The last two bounds read.
    previous: Bound<K>,
    next: Bound<K>,
    /// The gap after `kept` starts at this rank, and may be this wide.
    start: u32,
    pub allowed: u32,
    /// No void is marked below this rank, which limits the knots that voids can take.
    next_void: u32,
    is_crossing: bool,
    /// How many bounds have been kept.
    pub knots: usize,
    pub is_finished: bool,
    aim: Aim,
}

impl<K: Key> Thinner<K> {
    #[inline(always)]
    pub fn new(aim: Aim) -> Self {
        let (kept, next_void) =
            (Bound::default(), if aim.marks_voids && aim.limit < aim.count { 0 } else { u32::MAX });
        let (previous, next, before) = (kept, kept, K::zero());
        Self {
            kept,
            before,
            previous,
            next,
            start: 0,
            allowed: 0,
            next_void,
            is_crossing: false,
            knots: 0,
            is_finished: false,
            aim,
        }
    }

    /// Starts a gap at this rank: that of the knot just kept, or less if a payload rounds that.
    #[inline]
    pub fn start_at(&mut self, rank: u32) {
        (self.start, self.allowed) =
            (rank, self.aim.taper.allowance(self.aim.limit, rank, self.aim.count));
    }

    /// The most values below the knot kept and the fewest through it, of `count`, given the fewest through
    /// the knot before. Whole units may have lost an extreme's own value, or gone past the count.
    #[inline(always)]
    pub fn kept_in_values(&self, count: u64, passed: u64) -> (u64, u64) {
        let unit = Unit::for_count(count);
        let through = if self.is_finished {
            count
        } else {
            unit.values(self.kept.through).min(count - 1).max(1)
        };
        (
            if self.knots == 1 {
                0
            } else {
                unit.values(self.kept.below).max(passed).min(count - 1)
            },
            through,
        )
    }

    /// Moves `kept` on, unless it is the last.
    #[inline(never)]
    pub fn advance(&mut self, source: &mut impl Bounds<K>) -> bool {
        if self.is_finished {
            return false;
        }
        let last = self.kept.key;
        if self.knots == 0 {
            if !source.advance(&mut self.kept) {
                return false;
            }
            self.previous = self.kept;
            self.is_finished = !source.advance(&mut self.next);
        } else {
            self.choose(source);
            self.before = last;
        }
        self.knots += 1;
        self.start_at(self.kept.through);
        true
    }

    /// Reads on until the gap is full, and keeps the best place to end it.
    #[inline(always)]
    fn choose(&mut self, source: &mut impl Bounds<K>) {
        let (last, price) = (self.kept.key, self.allowed >> self.aim.thrift);
        // The best place is `kept`, or a later key up to `last_key` with at most `later_below` below it.
        let (mut roundness, mut last_key, mut later_below) = (K::zero(), K::zero(), 0u32);
        loop {
            let (previous, next) = (&self.previous, &self.next);
            let (gain, width) =
                (previous.through.saturating_sub(self.start), next.below - self.start);
            let is_full =
                width > self.allowed && next.through - self.start >= self.least_gain(width);
            let is_void = (next.key - previous.key) >> 3 > previous.key - self.before
                && next.through >= self.next_void;
            if previous.key <= last {
                if is_void {
                    (self.is_crossing, self.next_void) = (true, next.through + self.allowed / 8);
                }
            } else if self.is_crossing && gain > 0 || !self.is_crossing && is_void && !is_full {
                (self.kept, self.is_crossing) = (*previous, false);
                return;
            } else if !self.is_crossing {
                let can_round = !is_full && next.below - previous.below <= price;
                let (end, below) = if can_round {
                    (next.key - K::one(), next.below)
                } else {
                    (previous.key, previous.below)
                };
                let rounder = (previous.key - K::one()) ^ end;
                let is_better = if roundness == K::zero() {
                    !is_full
                        || is_void
                        || gain >= self.least_gain(self.allowed.max(previous.below - self.start))
                } else {
                    // Filling the gap comes first, and then doubt unless it buys a rounder key.
                    let enough = self.start + (self.allowed >> self.aim.slack);
                    let (doubt, best) = (
                        below.saturating_sub(previous.through),
                        later_below.saturating_sub(self.kept.through),
                    );
                    self.kept.through < enough && previous.through >= enough
                        || if rounder > roundness {
                            doubt <= best + price
                        } else {
                            doubt + price < best
                        }
                };
                if is_better {
                    (self.kept, roundness, last_key, later_below) =
                        (*previous, rounder, end, below);
                }
                if is_full && roundness > K::zero() {
                    let key = roundest(self.kept.key, last_key);
                    if key > self.kept.key {
                        (self.kept.key, self.kept.below) = (key, later_below);
                    }
                    return;
                }
            }
            self.previous = self.next;
            if !source.advance(&mut self.next) {
                (self.kept, self.is_finished) = (self.previous, true);
                return;
            }
        }
    }

    /// A knot that is certain of less than this is no use to a gap of this width.
    #[inline(always)]
    fn least_gain(&self, width: u32) -> u32 {
        if width > self.aim.limit {
            self.aim.grain.min(self.aim.limit / 4)
        } else if width > self.allowed {
            (width / 4).max(self.allowed - self.allowed / 4)
        } else {
            width / 4
        }
    }
}
