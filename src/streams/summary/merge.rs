//! Merging in place.
//!
//! Bounds add at any key. Dry runs find a limit at which the thinned sum fits. The table's own knots
//! then move to the far end of its room, and the sum is written over them from the start.

use super::Focus;
use super::allowance::Taper;
use super::rough::{Rough, Unit};
use super::shrink::{BATCH, Extent};
use super::table::{Key, State, Table, TableMut};
use super::thin::{Aim, Bound, Bounds, Thinner, Walk};
use crate::elements::{Error, MAX_COUNT, Result};

/// A summary to merge.
pub(super) trait Source<K> {
    fn state(&self) -> &State;
    fn bounds(&self, unit: Unit) -> impl Bounds<K>;
    /// The values with their counts, if it is exact.
    fn exact_counts(&self) -> Option<impl Iterator<Item = (K, u64)>>;
}

impl<K: Key> Source<K> for Table<'_, K> {
    fn state(&self) -> &State {
        self.state
    }

    fn bounds(&self, unit: Unit) -> impl Bounds<K> {
        (Walk::new(0, self.state.len(), unit), *self)
    }

    fn exact_counts(&self) -> Option<impl Iterator<Item = (K, u64)>> {
        let counts = (0..self.state.len()).map(|index| (self.key(index), self.gain(index)));
        self.is_exact().then_some(counts)
    }
}

/// One summary's part in a sum: its next bound, if it has one, and the `through` of the last.
#[derive(Default)]
struct Side<K> {
    next: Bound<K>,
    has_next: bool,
    through: u32,
}

/// The bounds of a table and of another summary, added at the keys of both.
struct Sum<K, B> {
    walk: Walk,
    others: B,
    own: Side<K>,
    other: Side<K>,
    /// What rounding to units has taken from each side's last `through`, at most.
    slack: u32,
}

impl<K: Key, B: Bounds<K>> Sum<K, B> {
    #[inline(always)]
    fn new(table: &Table<K>, walk: Walk, others: B, unit: Unit) -> Self {
        let slack = u32::from(unit != Unit::ONE);
        let mut sum = Self { walk, others, own: Side::default(), other: Side::default(), slack };
        sum.own.has_next = sum.walk.advance(table, &mut sum.own.next);
        sum.other.has_next = sum.others.advance(&mut sum.other.next);
        sum
    }
}

impl<K: Key, B: Bounds<K>> Bounds<K> for (&mut Sum<K, B>, Table<'_, K>) {
    #[inline(never)]
    fn advance(&mut self, bound: &mut Bound<K>) -> bool {
        let (Sum { walk, others, own, other, slack }, table) = (&mut *self.0, &self.1);
        if !own.has_next && !other.has_next {
            return false;
        }
        let is_own = own.has_next && (!other.has_next || own.next.key <= other.next.key);
        bound.key = if is_own { own.next.key } else { other.next.key };
        bound.below = own.next.below + other.next.below;
        if is_own {
            own.through = own.next.through;
            own.next.below = own.through + *slack;
            own.has_next = walk.advance(table, &mut own.next);
        }
        if other.has_next && other.next.key == bound.key {
            other.through = other.next.through;
            other.next.below = other.through + *slack;
            other.has_next = others.advance(&mut other.next);
        }
        bound.through = own.through + other.through;
        true
    }
}

impl<K: Key> TableMut<'_, K> {
    /// Adds everything that another summary has counted.
    #[inline(never)]
    pub fn merge(&mut self, source: &impl Source<K>) -> Result<()> {
        let other = source.state();
        Error::Overflow.unless(other.count <= MAX_COUNT - self.state.count)?;
        self.state.refused = self.state.refused.saturating_add(other.refused);
        if other.count == 0 {
            return Ok(());
        }
        // What the other gave up in the middle is not regained by giving up its tails as well.
        if self.state.count == 0 && other.focus() == Focus::Tails {
            self.state.focus_on_tails();
        }
        if !self.state.form().has_heat() {
            self.make_room(false);
        }
        self.state.settled = self.state.settled.max(other.settled);
        let (count, table) = (self.state.count + other.count, self.read());
        let (unit, len, room) = (Unit::for_count(count), self.state.len(), table.room());
        let aim = Aim::new(unit.floor(count), Taper::for_knots(room, self.state.focus()));
        // Between equals, round keys pay off in later merges. A small part should leave the keys alone.
        let smaller = other.count.min(self.state.count);
        let is_balanced = smaller >= count / 4;
        let (thrift, slack) = if is_balanced { (1, 3) } else { (2, 2) };
        let mut aim =
            Aim { thrift, slack, grain: unit.floor(smaller) / 8, marks_voids: true, ..aim };
        let knots_at = |limit| {
            let mut sum = Sum::new(&table, Walk::new(0, len, unit), source.bounds(unit), unit);
            count_kept(Aim { limit, ..aim }, &mut (&mut sum, table))
        };
        // Only a summary that has no limit yet can be exact.
        let may_be_exact = self.state.limit.max(other.limit) == Rough::ZERO;
        if len + other.len() > room && !(may_be_exact && knots_at(0) <= room) {
            // Each side's gaps become doubt in the other's, unless it has too few values to matter.
            let (own, others) = (self.state.limit.units(unit), other.limit.units(unit));
            let both = (own + others).max(aim.count / (room as u32).max(1) * 5 / 2);
            let guess = if is_balanced { both } else { own.max(others) };
            aim.limit = fitting_limit(room, aim.count, guess, knots_at);
            self.state.limit = Rough::of(aim.limit, unit);
        } else if unit != Unit::ONE
            && let Some(mut counts) = source.exact_counts()
        {
            // Whole units would round these counts.
            return counts.try_for_each(|(key, count)| self.add_anywhere(key, count));
        }
        self.state.count = count;
        self.rewrite(len, aim, source.bounds(unit));
        Ok(())
    }

    /// Replaces the first `len` knots with the thinned sum. The count is already the sum's.
    #[inline(never)]
    fn rewrite(&mut self, len: usize, aim: Aim, others: impl Bounds<K>) {
        let (count, room, unit) =
            (self.state.count, self.read().room(), Unit::for_count(self.state.count));
        self.shift(0, room - len, len);
        let mut sum = Sum::new(&self.read(), Walk::new(room - len, room, unit), others, unit);
        let (mut thinner, mut written, mut passed) = (Thinner::new(aim), 0, 0);
        while thinner.advance(&mut (&mut sum, self.read())) {
            let (below, through) = thinner.kept_in_values(count, passed);
            let (gain, width) = (through - passed, below - passed);
            if written == sum.walk.index || !self.state.form().holds(gain | width) {
                self.make_way(&mut written, &mut sum.walk, gain | width);
            }
            self.set_key(written, thinner.kept.key);
            self.set_counters(written, gain, width);
            (written, passed) = (written + 1, through);
        }
        self.seal(written);
    }

    /// Frees some slots between the knots `written` and those still `unread`, for counters of this size.
    #[inline(never)]
    fn make_way(&mut self, written: &mut usize, unread: &mut Walk, counter: u64) {
        let (len, unit) = (*written + unread.end - unread.index, Unit::for_count(self.state.count));
        self.shift(unread.index, *written, len - *written);
        let gains = |start| (start..len).map(|index| self.read().rough(index, unit).0).sum();
        let count = gains(0);
        // The knots that are unread may be far finer than the sum needs, and should then go first.
        let unread_pair = Rough::of(2 * gains(*written) + 1, unit).per(len + 1 - *written);
        let limit = self.state.limit.lowered(Rough::OCTAVE / 2).min(unread_pair);
        let mut extent = Extent { len, seam: *written, count };
        let room = loop {
            let room = self.read().room();
            if self.state.form().holds(counter) {
                if extent.len >= room {
                    self.shrink(&mut extent, room - room.div_ceil(2 * BATCH)..room, limit);
                }
                if extent.len < room {
                    break room;
                }
            }
            self.widen(&mut extent, self.state.limit);
        };
        (*written, unread.index, unread.end) =
            (extent.seam, room - (extent.len - extent.seam), room);
        self.shift(extent.seam, unread.index, extent.len - extent.seam);
    }
}

pub(super) fn count_kept<K: Key>(aim: Aim, bounds: &mut impl Bounds<K>) -> usize {
    let mut thinner = Thinner::new(aim);
    while thinner.advance(bounds) {}
    thinner.knots
}

/// A limit that keeps nearly `room` knots of `count` units, and no more. A `guess` of zero is none.
pub(super) fn fitting_limit(
    room: usize,
    count: u32,
    guess: u32,
    knots_at: impl Fn(u32) -> usize,
) -> u32 {
    let wanted = room - room / 16..room + 1;
    let rough = |number| Rough::of(number, Unit::ONE);
    let aimed = rough(wanted.start.midpoint(wanted.end) as u32);
    let mut limit = if guess > 0 { rough(guess) } else { rough(count).per(room / 2) };
    let (mut failing, mut fitting) = (0, count);
    loop {
        let tried = limit.units(Unit::ONE).min(fitting - 1).max(failing + 1);
        let knots = knots_at(tried);
        *(if knots < wanted.end { &mut fitting } else { &mut failing }) = tried;
        if wanted.contains(&knots) || fitting <= failing + failing / 8 + 1 {
            return fitting;
        }
        // Knots are about in inverse proportion to the limit. Where they are not, bisect.
        limit = match failing > 0 && fitting < count {
            true => rough(failing.midpoint(fitting)),
            false => rough(tried)
                .scaled(rough(knots as u32), aimed)
                .raised(if knots < wanted.end { 0 } else { Rough::OCTAVE / 16 }),
        };
    }
}
