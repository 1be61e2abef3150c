//! Dropping knots, a batch at a time: to free slots, or to make the counters wider.

use core::ops::Range;

use super::allowance::Taper;
use super::policy::strain;
use super::rough::{Rough, Unit};
use super::table::{Form, Key, LOW_BITS, LOW_MASK, Table, TableMut, place_of};

/// One knot in this many is dropped when a table is full. Fewer would take more sweeps.
pub(super) const BATCH: usize = 16;
/// The limit moves by 9% at a time.
const NUDGE: u16 = Rough::OCTAVE / 8;

/// The first `len` knots of a table, and how many of those come before a seam. The last of these is
/// never dropped: during a merge, it ends what has been written.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    pub len: usize,
    pub seam: usize,
    /// The sum of their gains, in units.
    pub count: u32,
}

impl<K: Key> TableMut<'_, K> {
    /// Frees some slots if the counters are wide enough, and otherwise widens them.
    #[inline(never)]
    pub fn make_room(&mut self, is_wide_enough: bool) {
        let (len, unit) = (self.state.len(), Unit::for_count(self.state.count));
        let mut extent = Extent { len, seam: 0, count: unit.floor(self.state.count) };
        let mut limit = self.state.limit;
        if limit == Rough::ZERO {
            limit = Rough::of(extent.count, unit).per(len).max(Rough::of(2, unit));
        }
        if is_wide_enough && self.state.form().holds(unit.values(limit.units(unit) / 2)) {
            // The limit follows the supply of spare knots. While it is small, it rises by at least two.
            let fewest = len - len.div_ceil(BATCH);
            limit = self.shrink(&mut extent, fewest..len, limit);
            self.state.limit = match extent.len == fewest {
                true => limit.lowered(NUDGE).max(Rough(1)),
                false => limit.raised(NUDGE).max(Rough::of(limit.units(unit) + 2, unit)),
            };
        }
        if extent.len == len {
            self.widen(&mut extent, limit);
        }
        self.state.gaps = extent.len.saturating_sub(1) as u16;
    }

    /// Drops inner knots until their number is in the range, or no more fit the counters. The limit rises
    /// ever faster as far as that takes. It is returned, but at most doubled: a rise beyond that was
    /// forced, by counters that are too narrow or by knots that all seem needed, and need not last.
    #[inline(never)]
    pub fn shrink(&mut self, extent: &mut Extent, target: Range<usize>, mut limit: Rough) -> Rough {
        let unit = Unit::for_count(self.state.count);
        let (bonus, highest) = (limit.units(unit) / 2, limit.raised(Rough::OCTAVE));
        let (mut taper, mut step) = (Taper::for_knots(extent.len, self.state.focus()), NUDGE);
        loop {
            let units = limit.units(unit);
            let is_last = units >= extent.count;
            // Well within the limit, so that a gap is not split again at once.
            let most = if is_last { u32::MAX } else { units - units / 8 };
            self.sweep(extent, target.start, (most, taper), Some(bonus).filter(|_| !is_last));
            if extent.len < target.end || is_last {
                return limit.min(highest);
            }
            (limit, step) = (limit.raised(step), step.saturating_add(NUDGE));
            // If the tails hold all the knots that are left to give, they must give some.
            if limit > highest {
                taper = Taper { steepness: taper.steepness.saturating_sub(1), ..taper };
            }
        }
    }

    /// Drops each knot whose loss leaves a gap within `most`, until only `fewest` are left. With a `bonus`,
    /// the gap's [`strain`] must be within that too.
    #[inline(never)]
    fn sweep(
        &mut self,
        extent: &mut Extent,
        fewest: usize,
        (most, taper): (u32, Taper),
        bonus: Option<u32>,
    ) {
        let (Extent { len, seam, count }, unit) = (*extent, Unit::for_count(self.state.count));
        let has_heat = self.state.form().has_heat();
        // The knots from `unmoved` on have yet to close up by `dropped` places.
        let (mut index, mut unmoved, mut dropped) = (0, 0, 0);
        let (mut rank, mut gain) = (self.read().rough(0, unit).0, self.read().rough(1, unit).0);
        while len - dropped > fewest {
            let table = self.read();
            index = table.skip_wide(index + 1..len - 1, most, &mut rank, &mut gain);
            if index >= len - 1 {
                break;
            }
            let (next_gain, next_width) = table.rough(index + 1, unit);
            let width = gain + next_width;
            if index + 1 != seam && width <= taper.allowance(most, rank, count) {
                let behind =
                    |old: usize| table.key(if old < unmoved { old - dropped } else { old });
                let before = if index - dropped > 1 { behind(index - 2) } else { K::LOWEST };
                let after = if index + 2 < len { table.key(index + 2) } else { K::HIGHEST };
                let keys = [before, behind(index - 1), table.key(index + 1), after];
                let heat = if has_heat { table.heat(index) + table.heat(index + 1) } else { 0 };
                if bonus.is_none_or(|bonus| strain(&keys, width, heat, bonus) <= most)
                    && self.pass_on(index)
                {
                    self.close_up(unmoved..index, dropped);
                    (unmoved, dropped, gain) = (index + 1, dropped + 1, gain + next_gain);
                    extent.seam -= usize::from(index < seam);
                    continue;
                }
                // Heat that a trend has left behind must not save a knot for ever.
                if heat > 0 {
                    self.set_heat(index, self.read().heat(index).saturating_sub(1));
                }
            }
            (rank, gain) = (rank + gain, next_gain);
        }
        self.close_up(unmoved..len, dropped);
        extent.len -= dropped;
    }

    #[inline(always)]
    fn close_up(&mut self, knots: Range<usize>, places: usize) {
        if places > 0 {
            self.shift(knots.start, knots.start - places, knots.end - knots.start);
        }
    }

    /// Gives the counters 16 more bits, and drops the knots that no longer fit, starting from this limit.
    #[inline(never)]
    pub fn widen(&mut self, extent: &mut Extent, limit: Rough) {
        // Meanwhile, the bits of heat make room for the sum of two counters.
        let roomy = Form(self.state.form().0 | 1);
        let wider = Form(roomy.0 + 1).min(Form::WIDEST);
        let mut room = extent.len;
        while !self.read().holds(room, wider) {
            room -= 1;
        }
        if room < extent.len {
            self.reform(extent.len, roomy);
            self.state.limit = self.shrink(extent, room..room + 1, limit.raised(Rough::OCTAVE / 2));
        }
        // Any two counters fit the roomy form, so nearly half of the knots could go.
        debug_assert!(extent.len <= room);
        self.reform(extent.len, wider);
    }

    #[inline(never)]
    fn reform(&mut self, len: usize, form: Form) {
        let old = self.state.form();
        for index in (0..len).rev() {
            self.state.set_form(old);
            let (gain, width) = (self.read().gain(index), self.read().width(index));
            self.state.set_form(form);
            self.set_counters(index, gain, width);
        }
        self.state.set_form(form);
    }
}

impl<K: Key> Table<'_, K> {
    /// A short cut for narrow records: the first of the knots whose loss would leave a gap within `most`,
    /// or their end. It keeps the `rank` before that knot and its `gain` up to date.
    #[inline(never)]
    fn skip_wide(&self, knots: Range<usize>, most: u32, rank: &mut u32, gain: &mut u32) -> usize {
        let place = |index| place_of(index, Form::NARROWEST, self.words.len());
        let is_narrow =
            self.state.form() == Form::NARROWEST && self.state.count < Unit::MOST.into();
        let Some(mut later) =
            self.words.get(place(knots.end)..place(knots.start)).filter(|_| is_narrow)
        else {
            return knots.start;
        };
        let (mut passed, mut own) = (*rank, *gain);
        while let [rest @ .., next] = later
            && own + (next >> LOW_BITS & LOW_MASK) > most
        {
            (passed, own, later) = (passed + own, next & LOW_MASK, rest);
        }
        (*rank, *gain) = (passed, own);
        knots.end - later.len()
    }
}
