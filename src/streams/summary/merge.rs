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
    fn for_each(&self, visit: impl FnMut(&Entry<K>));
}

impl<K: Key> Source<K> for Table<'_, K> {
    fn state(&self) -> &State {
        self.state
    }

    #[inline(always)]
    fn for_each(&self, mut visit: impl FnMut(&Entry<K>)) {
        (0..self.state.len()).for_each(|index| visit(&self.entry(index)));
    }
}

/// One pass over the sum of a table and another summary.
struct Pass<K> {
    thinner: Thinner<K>,
    /// A knot that has this much gain can be kept, however wide its gap.
    grain: u64,
    is_trial: bool,
    /// The table's own knots that are still to be read.
    unread: Range<usize>,
    written: usize,
    /// The most slots that the knots written and those unread have taken together.
    peak: usize,
    /// The bits that any counter has.
    counters: u64,
    /// The last key written, and about the least span of the last few gaps.
    key: K,
    span: K,
    /// Whether a void has been passed, and its far shore not yet kept.
    is_crossing: bool,
    /// Voids may take only a few of the knots. So each costs a share of the ranks, and those marked so far
    /// are paid for at `void_debt`.
    void_cost: u64,
    void_debt: u64,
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
        let (mut search, mut is_trial) = (self.prepare(other), true);
        loop {
            let mut pass = self.start(other, search.limit, is_trial);
            source.for_each(|entry| self.sum_through(&mut pass, Some(entry)));
            self.sum_through(&mut pass, None);
            if !is_trial {
                self.state.gaps = (pass.written - 1) as u16;
                return Ok(());
            }
            is_trial = !self.accepts(&pass, &mut search);
        }
    }

    #[inline(never)]
    fn prepare(&mut self, other: &State) -> Search {
        // What the other gave up in the middle is not regained by giving up its tails as well.
        if self.state.count == 0 && other.focus() == Focus::Tails {
            self.state.focus_on_tails();
        }
        if !self.state.form().has_marks() {
            self.widen();
        }
        self.state.settled = self.state.settled.max(other.settled);
        let (count, room) =
            (Rough::of(self.state.count + other.count), self.room(self.state.form()));
        // The limit grows with the count, and between equals each side's gaps become doubt in the other's.
        let limit = self.state.limit.max(other.limit);
        let mut guess = limit.raised(count.0 - Rough::of(self.state.count.max(other.count)).0);
        if limit == Rough::ZERO || is_balanced(self.state, other) {
            guess = guess.max(count.per(room).raised(Rough::OCTAVE + Rough::OCTAVE / 4));
        }
        // Only a summary that has no limit yet can be exact.
        Search::new(guess, count, limit == Rough::ZERO || self.state.len() + other.len() <= room)
    }

    #[inline(never)]
    fn start(&mut self, other: &State, limit: Rough, is_trial: bool) -> Pass<K> {
        let (len, room) = (self.state.len(), self.room(self.state.form()));
        let count = self.state.count + other.count;
        let pace = Pace::new(
            count,
            limit.value(),
            Taper::for_limit(room, self.state.focus(), limit, count),
        );
        // Between equals, round keys pay off in later merges. A small part should leave the keys alone.
        let (taste, grain) = match is_balanced(self.state, other) {
            true => (Taste { price: 1, enough: 3 }, pace.limit / 16),
            false => (Taste { price: 2, enough: 2 }, self.state.count.min(other.count) / 8),
        };
        let start = if is_trial { 0 } else { room - len };
        if !is_trial {
            self.shift(0, start, len);
            (self.state.count, self.state.checksum) = (count, 0);
            if limit > Rough::ZERO {
                self.state.limit = limit;
            }
        }
        Pass {
            thinner: Thinner::new(pace, taste),
            grain,
            is_trial,
            unread: start..start + len,
            written: 0,
            peak: 0,
            counters: 0,
            key: K::zero(),
            span: K::HIGHEST,
            is_crossing: false,
            void_cost: Rough::of(count).per(room / 16).value(),
            void_debt: if pace.limit < count { 0 } else { u64::MAX },
        }
    }

    /// Sums up to the other summary's next knot, or after its last to the end.
    #[inline(never)]
    fn sum_through(&mut self, pass: &mut Pass<K>, other: Option<&Entry<K>>) {
        while !pass.unread.is_empty() {
            let mut sum = self.entry(pass.unread.start);
            let mut is_done = false;
            if let Some(other) = other {
                sum.width += other.width;
                if sum.key > other.key {
                    (sum.key, sum.gain) = (other.key, other.gain);
                    return self.offer(pass, Some(&sum));
                }
                is_done = sum.key == other.key;
                sum.gain += if is_done { other.gain } else { 0 };
            }
            pass.unread.start += 1;
            self.offer(pass, Some(&sum));
            if is_done {
                return;
            }
        }
        self.offer(pass, other);
    }

    /// Shows the thinner a knot of the sum, or its end, and writes what that keeps. It also keeps both
    /// shores of a long and empty stretch, which a trend may be crossing.
    #[inline(never)]
    fn offer(&mut self, pass: &mut Pass<K>, next: Option<&Entry<K>>) {
        let Thinner { previous, pace, .. } = &pass.thinner;
        let rank = pace.rank + previous.gain;
        let is_void = next.is_some_and(|next| (next.key - previous.key) >> VOID > pass.span)
            && pass.void_debt <= rank + pace.count / 4;
        if is_void {
            pass.void_debt = pass.void_debt.max(rank) + pass.void_cost;
        }
        let is_shore = is_void || pass.is_crossing || next.is_none();
        pass.is_crossing = is_void || pass.is_crossing && previous.gain == 0;
        while is_shore && pass.thinner.must_keep_last()
            || next.is_some_and(|next| pass.thinner.must_keep(next))
        {
            let knot = &pass.thinner.best;
            if !pass.is_trial {
                self.set(pass.written, knot, 0);
                self.state.check_in(knot.digest());
            }
            pass.span = (pass.span.saturating_add(pass.span)).min(knot.key - pass.key);
            (pass.written, pass.key) = (pass.written + 1, knot.key);
            pass.peak = pass.peak.max(pass.written + (pass.unread.end - pass.unread.start));
            pass.counters |= knot.gain | knot.width;
            // Behind a shore, the gaps start narrow.
            pass.thinner.keep(knot.gain, pass.grain.min(4 * knot.gain));
        }
    }

    /// Whether a trial can be written. If not, it changes the limit or the table for the next.
    #[inline(never)]
    fn accepts(&mut self, trial: &Pass<K>, search: &mut Search) -> bool {
        let (len, room) = (self.state.len(), self.room(self.state.form()));
        // A table that is down to its extremes has no more to give, so the sum must.
        if !search.settles(if len > 2 { trial.written } else { trial.peak }, room, room / 16) {
            return false;
        }
        if !self.state.form().holds(trial.counters) {
            self.widen();
        } else if trial.peak <= room {
            return true;
        } else {
            // The sum would overtake the knots that are still to be read.
            while self.state.len() > (len + room).saturating_sub(trial.peak).max(2) {
                self.free_slots();
            }
        }
        search.forget_fits();
        false
    }
}

fn is_balanced(own: &State, other: &State) -> bool {
    own.count.min(other.count) >= (own.count + other.count) / 4
}
