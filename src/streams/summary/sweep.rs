//! Dropping knots, a batch at a time: to free slots, or to make the counters wider.

use super::scale::{Rough, Taper, Unit};
use super::split::LONG;
use super::table::{Entry, Form, HOT, Key, TableMut, WARM, place_of};

/// At most one knot in this many is dropped when a table is full, and at least half as many.
const BATCH: usize = 16;
/// The limit moves by 4% at a time.
const NUDGE: u16 = Rough::OCTAVE / 16;
/// It rises by at most 19% between sweeps, since a gap that is made too wide stays so.
const LEAP: u16 = Rough::OCTAVE / 4;

impl<K: Key> TableMut<'_, K> {
    /// Drops a few knots. The limit follows their supply: it rises until there are enough.
    #[inline(never)]
    pub(super) fn free_slots(&mut self) {
        let (len, mut limit) = (self.state.len(), self.limit());
        let (fewest, enough) = (len - len.div_ceil(BATCH), len - len / (2 * BATCH));
        let (highest, mut step) = (limit.raised(Rough::OCTAVE), NUDGE);
        // After three sweeps any free slot will do, so that no one push takes long.
        while self.state.len() >= if step <= 3 * NUDGE { enough } else { len } {
            if !self.state.form().holds(limit.value() / 2) {
                return self.widen();
            }
            // If the tails hold all the knots that are left to give, they must give some.
            let taper = Taper::for_limit(len, self.state.focus(), limit, self.state.count);
            self.sweep(fewest, limit.value(), taper, limit.value() > self.state.count);
            let is_plenty = self.state.len() == fewest && step == NUDGE;
            // A rise beyond double was forced, and need not last.
            self.state.limit =
                if is_plenty { limit.lowered(NUDGE) } else { limit.min(highest).raised(NUDGE) };
            step = (step + NUDGE).min(LEAP);
            limit = limit.raised(step).max(Rough::of(limit.value() + 1));
        }
        let (stride, mut place) = (self.state.form().stride(), self.words.len());
        for _ in 0..self.state.len() {
            let Some(word) = self.words.get_mut(place.wrapping_sub(1)) else { break };
            (*word, place) = (*word & !HOT | *word >> 16 & WARM, place.wrapping_sub(stride));
        }
    }

    /// Gives the counters 16 more bits, and drops the knots that no longer fit.
    #[inline(never)]
    pub(super) fn widen(&mut self) {
        let roomy = Form(self.state.form().0 | 1);
        let wider = Form(roomy.0 + 1).min(Form::WIDEST);
        let room = self.room(wider);
        let taper = Taper::for_knots(room, self.state.focus());
        while self.state.len() > room {
            self.state.limit = self.limit().raised(LEAP);
            let limit = self.state.limit.value();
            // In the end the bits of the marks make room for the sum of any two counters.
            let is_last = !self.state.form().holds(limit);
            if is_last {
                self.reform(roomy);
            }
            self.sweep(room, if is_last { limit + limit / 2 } else { limit }, taper, is_last);
            if is_last {
                break;
            }
        }
        debug_assert!(self.state.len() <= room);
        self.reform(wider);
    }

    /// The limit, or a first guess at it.
    #[inline(never)]
    fn limit(&self) -> Rough {
        let limit = self.state.limit;
        if limit > Rough::ZERO {
            limit
        } else {
            Rough::of(self.state.count + 1)
                .per(self.state.len())
                .raised(Rough::OCTAVE)
                .max(Rough(Rough::OCTAVE))
        }
    }

    /// Drops knots whose loss leaves a gap within the limit, but never two neighbours, until only
    /// `fewest` are left. If `is_forced`, it drops others too, once it must in order to get there.
    #[inline(never)]
    fn sweep(&mut self, fewest: usize, limit: u64, taper: Taper, is_forced: bool) {
        let (len, unit) = (self.state.len(), Unit::for_count(self.state.count));
        // Well within the limit, so that a gap is not split again at once.
        let (most, count) = (unit.floor(limit - limit / 8), unit.floor(self.state.count));
        // The knots from `unmoved` on have yet to close up by `dropped` places.
        let (mut unmoved, mut dropped) = (0, 0);
        let (mut rank, mut gain) = (self.rough(0, unit).0, self.rough(1, unit).0);
        let mut index = 1;
        while len - dropped > fewest {
            if !is_forced && unit == Unit::ONE {
                index = self.skip_wide(index, most, &mut rank, &mut gain);
            }
            if index >= len - 1 {
                break;
            }
            let (next_gain, next_width) = self.rough(index + 1, unit);
            let (width, must) =
                (gain + next_width, is_forced && len - index <= 2 * (len - dropped - fewest) + 1);
            // The upper tail matters most, and pushes will add doubt to it.
            let allowed = taper.allowance(most, rank, (count - rank) - (count - rank) / 4);
            if index > unmoved
                && (must || width <= allowed && width <= allowed >> self.caution(index))
                && self.pass_on(index)
            {
                self.shift(unmoved, unmoved - dropped, index - unmoved);
                (unmoved, dropped) = (index + 1, dropped + 1);
            }
            (index, rank, gain) = (index + 1, rank + gain, next_gain);
        }
        self.shift(unmoved, unmoved - dropped, len - unmoved);
        self.state.gaps -= dropped as u16;
    }

    /// A short cut for narrow records: the first knot from `index` on whose loss would leave a gap within
    /// `most`, or else the last. It keeps the `rank` before that knot and its `gain` up to date.
    #[inline(never)]
    fn skip_wide(&self, index: usize, most: u32, rank: &mut u32, gain: &mut u32) -> usize {
        let (last, place) =
            (self.state.gaps.into(), |index| place_of(index, Form::NARROWEST, self.words.len()));
        let later = self.words.get(place(last)..place(index));
        let Some(mut later) = later.filter(|_| self.state.form() == Form::NARROWEST) else {
            return index;
        };
        let (mut passed, mut own) = (*rank, *gain);
        while let [rest @ .., next] = later
            && own + (next >> 16) % WARM > most
        {
            (passed, own, later) = (passed + own, next % WARM, rest);
        }
        (*rank, *gain) = (passed, own);
        last - later.len()
    }

    /// How many times to halve the allowance for the gap that dropping a knot would leave. It is likely to
    /// fill soon if it is hot, or if it is far longer than a neighbour, as the one ahead of a trend is.
    #[inline(never)]
    fn caution(&self, index: usize) -> u32 {
        let (start, end) = (self.key(index - 1), self.key(index + 1));
        let short = (end - start) >> LONG;
        let is_long = index > 1 && start - self.key(index - 2) < short
            || index + 1 < self.state.gaps.into() && self.key(index + 2) - end < short;
        2 * u32::from(is_long)
            + 2 * u32::from(self.entry(index).marks & self.entry(index + 1).marks == HOT)
    }

    /// Gives an inner knot's values to the next, if they fit, so that the knot can be dropped.
    #[inline(never)]
    fn pass_on(&mut self, index: usize) -> bool {
        let (knot, mut next) = (self.entry(index), self.entry(index + 1));
        (next.gain, next.width) = (next.gain + knot.gain, next.width + knot.gain);
        next.marks |= knot.marks;
        let is_held = self.state.form().holds(next.gain | next.width);
        if is_held {
            self.state.check_in(!knot.digest());
            self.set(index + 1, &next);
        }
        is_held
    }

    #[inline(never)]
    fn reform(&mut self, form: Form) {
        let old = self.state.form();
        for index in (0..self.state.len()).rev() {
            self.state.set_form(old);
            let knot = Entry { marks: 0, ..self.entry(index) };
            self.state.set_form(form);
            self.set(index, &knot);
        }
        self.state.set_form(form);
    }
}
