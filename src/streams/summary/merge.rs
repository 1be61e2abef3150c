//! Merging in place.
//!
//! Bounds add at any key. Trials find a limit at which the thinned sum fits. The table's own knots then
//! move to the far end of its room, and the sum is written over them from the start.

use core::ops::Range;

use super::Focus;
use super::scale::{Rough, Search, Taper};
use super::table::{Entry, Key, State, Table, TableMut};
use super::thin::{Pace, Taste, Thinner};
use crate::elements::{Error, MAX_COUNT, Result};

/// A stretch is a void if it spans more than the gaps before it, doubled this many times.
const VOID: usize = 5;

/// A summary to merge.
pub(super) trait Source<K> {
    fn state(&self) -> &State;
    /// Its knots, in ascending order.
    fn for_each(&mut self, visit: impl FnMut(&Entry<K>));
}

impl<K: Key> Source<K> for Table<'_, K> {
    fn state(&self) -> &State {
        self.state
    }

    #[inline(always)]
    fn for_each(&mut self, mut visit: impl FnMut(&Entry<K>)) {
        (0..self.state.len()).for_each(|index| visit(&self.entry(index)));
    }
}

/// What a merge tries next, and what its last trial found.
struct Plan {
    search: Search,
    is_trial: bool,
    /// The slots that the table has.
    room: usize,
    /// How many of them may be left over.
    spare: usize,
    written: usize,
    /// The most slots that the knots written and those unread have taken together.
    peak: usize,
    /// The bits that any counter has.
    counters: u64,
}

/// One pass over the sum of a table and another summary.
struct Pass<'a, K> {
    plan: &'a mut Plan,
    /// The table's own knots that are still to be read.
    unread: Range<usize>,
    /// The last key written, and about the least span of the last few gaps.
    key: K,
    span: K,
    /// Whether a void has been passed, and its far shore not yet kept.
    is_crossing: bool,
    /// A knot that has this much gain can be kept, however wide its gap.
    grain: u64,
    /// Voids may take only a few of the knots. So each costs a share of the ranks, and those marked so far
    /// are paid for at this rank.
    void_debt: u64,
    thinner: Thinner<K>,
}

impl<K: Key> TableMut<'_, K> {
    /// Adds everything that another summary has counted.
    #[inline(never)]
    pub(super) fn merge(&mut self, source: &mut impl Source<K>) -> Result<()> {
        let other = source.state();
        Error::Overflow.unless(other.count <= MAX_COUNT - self.state.count)?;
        self.state.refused = self.state.refused.saturating_add(other.refused);
        if other.count > 0 {
            let mut plan = self.prepare(other);
            while self.pass(source, &mut plan) {
                self.review(&mut plan);
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn prepare(&mut self, other: &State) -> Plan {
        // What the other gave up in the middle is not regained by giving up its tails as well.
        if self.state.count == 0 && other.focus() == Focus::Tails {
            self.state.focus_on_tails();
        }
        if !self.state.form().has_marks() {
            self.widen();
        }
        self.state.settled = self.state.settled.max(other.settled);
        let (own, room) = (*self.state, self.room(self.state.form()));
        let (count, limit) = (Rough::of(own.count + other.count), own.limit.max(other.limit));
        // The limit grows with the count, and between equals each side's gaps become doubt in the other's.
        let (mut guess, mut spare) =
            (limit.raised(count.0 - Rough::of(own.count.max(other.count)).0), room / 16);
        if limit == Rough::ZERO || is_balanced(&own, other) {
            guess = guess.max(count.per(room).raised(3 * Rough::OCTAVE / 2));
            spare = room / 8;
        }
        let has_room = own.len() + other.len() <= room;
        // Only a summary that has no limit yet can be exact.
        let search = Search::new(guess, count, limit == Rough::ZERO || has_room);
        let is_trial = !has_room || !own.form().holds(own.count + other.count);
        Plan { search, is_trial, room, spare, written: 0, peak: 0, counters: 0 }
    }

    /// Sums and thins the knots, and writes them unless it is a trial. Returns whether it was.
    #[inline(never)]
    fn pass(&mut self, source: &mut impl Source<K>, plan: &mut Plan) -> bool {
        let mut pass = self.start(source.state(), plan);
        source.for_each(|entry| self.sum_through(&mut pass, Some(entry)));
        self.sum_through(&mut pass, None);
        self.keep_last(&mut pass);
        if !plan.is_trial {
            self.state.gaps = (plan.written - 1) as u16;
        }
        plan.is_trial
    }

    #[inline(never)]
    fn start<'a>(&mut self, other: &State, plan: &'a mut Plan) -> Pass<'a, K> {
        let (len, limit, count) =
            (self.state.len(), plan.search.limit, self.state.count + other.count);
        let taper = Taper::for_limit(plan.room, self.state.focus(), limit, count);
        let pace = Pace::new(count, limit.value(), taper);
        // Between equals, round keys pay off in later merges. A small part should leave the keys alone.
        let (taste, grain) = match is_balanced(self.state, other) {
            true => (Taste { price: 1, enough: 3 }, pace.limit / 16),
            false => (Taste { price: 2, enough: 2 }, self.state.count.min(other.count) / 8),
        };
        let start = if plan.is_trial { 0 } else { plan.room - len };
        if !plan.is_trial {
            self.shift(0, start, len);
            (self.state.count, self.state.checksum) = (count, 0);
            if limit > Rough::ZERO {
                self.state.limit = limit;
            }
        }
        (plan.written, plan.peak, plan.counters) = (0, 0, 0);
        Pass {
            plan,
            unread: start..start + len,
            key: K::zero(),
            span: K::HIGHEST,
            is_crossing: false,
            grain,
            void_debt: if pace.limit < count { 0 } else { u64::MAX },
            thinner: Thinner::new(pace, taste),
        }
    }

    /// Shows the thinner the sum's knots up to the other summary's next, or after its last to the end.
    #[cfg_attr(midq_small_chip, inline(never))]
    fn sum_through(&mut self, pass: &mut Pass<K>, other: Option<&Entry<K>>) {
        loop {
            let has_own = !pass.unread.is_empty();
            let mut sum = self.entry(pass.unread.start);
            match other {
                Some(other) if !has_own => sum = *other,
                Some(other) if sum.key > other.key => {
                    (sum.key, sum.gain, sum.width) =
                        (other.key, other.gain, sum.width + other.width);
                }
                None if !has_own => return,
                _ => {
                    pass.unread.start += 1;
                    if let Some(other) = other {
                        sum.width += other.width;
                        sum.gain += if sum.key == other.key { other.gain } else { 0 };
                    }
                }
            }
            let is_long = (sum.key - pass.thinner.previous.key) >> VOID > pass.span;
            if is_long || pass.is_crossing {
                self.keep_shore(pass, is_long);
            }
            while pass.thinner.must_keep(&sum) {
                self.keep_best(pass);
            }
            if other.is_some_and(|other| other.key == sum.key) {
                return;
            }
        }
    }

    /// Keeps both shores of a long and empty stretch, which a trend may be crossing.
    #[inline(never)]
    fn keep_shore(&mut self, pass: &mut Pass<K>, is_long: bool) {
        let Thinner { previous, pace, .. } = &pass.thinner;
        let rank = pace.rank + previous.gain;
        let is_void = is_long && pass.void_debt <= rank + pace.count / 4;
        if is_void {
            let cost = Rough::of(pace.count).per(pass.plan.room / 16).value();
            pass.void_debt = pass.void_debt.max(rank) + cost;
        }
        let is_shore = is_void || pass.is_crossing;
        pass.is_crossing = is_void || pass.is_crossing && previous.gain == 0;
        if is_shore {
            self.keep_last(pass);
        }
    }

    #[inline(never)]
    fn keep_last(&mut self, pass: &mut Pass<K>) {
        while pass.thinner.must_keep_last() {
            self.keep_best(pass);
        }
    }

    #[cfg_attr(midq_small_chip, inline(never))]
    fn keep_best(&mut self, pass: &mut Pass<K>) {
        let (knot, plan) = (&pass.thinner.best, &mut *pass.plan);
        if !plan.is_trial {
            self.set(plan.written, knot);
            self.state.check_in(knot.digest());
        }
        pass.span = (pass.span.saturating_add(pass.span)).min(knot.key - pass.key);
        (plan.written, pass.key) = (plan.written + 1, knot.key);
        plan.peak = plan.peak.max(plan.written + (pass.unread.end - pass.unread.start));
        plan.counters |= knot.gain | knot.width;
        // Behind a shore, the gaps start narrow.
        pass.thinner.keep(knot.gain, pass.grain.min(4 * knot.gain));
    }

    /// Ends the trials if the last can be written. If not, it changes the limit or the table for the next.
    #[inline(always)]
    fn review(&mut self, plan: &mut Plan) {
        let (len, room) = (self.state.len(), plan.room);
        // A table that is down to its extremes has no more to give, so the sum must.
        let size = if len > 2 { plan.written } else { plan.peak };
        if !plan.search.settles(size, room, plan.spare.min(room / 4)) {
            return;
        }
        if !self.state.form().holds(plan.counters) {
            self.widen();
        } else if plan.peak <= room {
            plan.is_trial = false;
            return;
        } else {
            // The sum would overtake the knots that are still to be read.
            while self.state.len() > (len + room).saturating_sub(plan.peak).max(2) {
                self.free_slots();
            }
        }
        plan.room = self.room(self.state.form());
        plan.search.forget_fits();
    }
}

fn is_balanced(own: &State, other: &State) -> bool {
    own.count.min(other.count) >= (own.count + other.count) / 4
}
