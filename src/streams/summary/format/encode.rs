//! Writing a summary's header, and as many of its knots as a budget allows.
//!
//! Rounded counts take few bits, but each rounding adds doubt for good. So counts are rounded only as
//! far as the values that are new since the last coarse payload can pay for, and a summary that is
//! saved again and again keeps a steady error.

use super::super::scale::{Rough, Search, Taper};
use super::super::table::{Entry, Form, Key, Table};
use super::super::thin::{Pace, Taste, Thinner};
use super::bits::{Context, Writer};
use super::keys::fold;
use super::{CELLS, COUNT, Contexts, EXTREME, KIND_BITS, Kind, LIMIT, SMALL};
use crate::elements::target::bit_length;
use crate::elements::wide::scale;

/// A table to write, and how.
pub(super) struct Encoder<'a, K> {
    pub table: Table<'a, K>,
    /// The bits that start the payload, and how many they are.
    mark: (u8, u8),
    pub kind: Kind,
    limit: Rough,
    taper: Taper,
    /// A counted payload's counts are in steps of two to this power.
    shift: u32,
}

/// What the knots written so far leave for the next.
struct Progress<K> {
    contexts: Contexts,
    key: K,
    knots: usize,
    /// The bits that any counter has.
    counters: u64,
}

impl<'a, K: Key> Encoder<'a, K> {
    /// One that would lose nothing.
    #[inline(always)]
    pub fn new(table: Table<'a, K>, mark: (u8, u8)) -> Self {
        let kind = lossless_kind(&table);
        Self { table, mark, kind, limit: Rough::ZERO, taper: Taper(0), shift: 0 }
    }

    /// Chooses about the finest knots that fit the budget, or else only the extremes, and returns how many
    /// bytes they take.
    #[inline(never)]
    pub fn fit(&mut self, budget: usize) -> usize {
        let state = self.table.state;
        // The settled count may have been rounded down by a thousandth.
        let fresh = state.count.saturating_sub(state.settled.raised(1).value());
        let coarse = if fresh >= state.count / 2 { Kind::Stepped } else { Kind::Counted };
        // Rounding costs at most a thirty-second of the fresh values.
        self.shift = bit_length(fresh / 64);
        // A knot takes about a byte, and its gain is half its width.
        let count = Rough::of(state.count);
        let guess = count.per(budget).raised(Rough::OCTAVE);
        let mut search = Search::new(guess, count, self.kind == Kind::Exact);
        loop {
            self.limit = search.limit;
            if self.limit > Rough::ZERO {
                self.kind = coarse;
            }
            // In a radio's few bytes, the tails get next to none.
            self.taper = Taper::for_limit(
                budget.saturating_sub(32) / 2,
                state.focus(),
                self.limit,
                state.count,
            );
            let len = self.write(&mut [], budget);
            if state.gaps == 0 || search.settles(len, budget, budget / 32) {
                return len;
            }
        }
    }

    /// Returns whether there is more to write.
    #[inline(never)]
    pub fn write_header(&self, writer: &mut Writer) -> bool {
        let (state, mut extreme) = (self.table.state, EXTREME);
        writer.bits((self.mark.1 + 1).into(), (self.mark.0 << 1 | state.focus() as u8).into());
        writer.number(&mut { COUNT }, state.count);
        writer.number(&mut { SMALL }, state.refused);
        if state.count > 0 {
            self.write_extreme(writer, &mut extreme, 0);
            self.write_extreme(writer, &mut extreme, state.gaps.into());
        }
        if state.gaps > 0 {
            writer.bits(KIND_BITS, self.kind as u32);
        }
        state.gaps > 0
    }

    #[inline(never)]
    fn write_extreme(&self, writer: &mut Writer, context: &mut Context, index: usize) {
        writer.number(context, fold(self.table.element, self.table.key(index).into()));
    }

    /// Writes any kind but a state, and returns how many bytes it takes. It may stop once they are far
    /// over the budget. With no bytes to write into, it only counts.
    #[inline(never)]
    pub fn write(&self, out: &mut [u8], budget: usize) -> usize {
        let (table, state, writer) = (&self.table, self.table.state, &mut Writer::new(out));
        if !self.write_header(writer) {
            return writer.align();
        }
        // With counts in full, a knot of any gain is kept, so that one that has just been placed can grow.
        let (mut taste, mut grain, mut step) = (Taste { price: 0, enough: 1 }, u64::MAX, 1);
        if self.kind == Kind::Stepped {
            let below = Search::highest(Rough::of(state.count)) - self.limit.0;
            writer.number(&mut { LIMIT }, (below / Search::GRAIN).into());
            writer.length(&mut { SMALL }, self.taper.0);
        } else if self.kind == Kind::Counted {
            writer.length(&mut { SMALL }, self.shift);
            (taste, step) = (Taste { price: 1, enough: 2 }, 1 << self.shift);
            grain = if step == 1 { 1 } else { grain };
        }
        let mut thinner =
            Thinner::new(Pace::new(state.count, self.limit.value(), self.taper), taste);
        let contexts = Contexts::start((table.key(state.gaps.into()) - table.key(0)).into());
        let (mut progress, mut index) =
            (Progress { contexts, key: K::zero(), knots: 0, counters: 0 }, 0);
        loop {
            thinner.choose_from(table, &mut index);
            let gain = self.write_knot(writer, &thinner, &mut progress, step);
            thinner.keep(gain, grain);
            thinner.least = thinner.least.max(step);
            // A stepped payload leaves out its last knot if that is regular.
            let rest = state.count - thinner.pace.rank;
            if rest <= if self.kind == Kind::Stepped { thinner.pace.allowed } else { 0 } {
                // The summary that wrote it must be able to decode it.
                let form = Form::holding(progress.counters | rest, state.count);
                let is_held = table.holds(progress.knots + usize::from(rest > 0), form);
                return writer.align().max(if is_held { 0 } else { budget.saturating_add(1) });
            }
            // The extremes are always counted in full, since they tell the least budget.
            if progress.knots > 1 && writer.is_over(budget.saturating_mul(2)) {
                return writer.align();
            }
        }
    }

    /// Returns the gain that a reader will find.
    #[inline(never)]
    fn write_knot(
        &self,
        writer: &mut Writer,
        thinner: &Thinner<K>,
        progress: &mut Progress<K>,
        mut step: u64,
    ) -> u64 {
        let (Entry { key, mut gain, mut width, .. }, pace) = (thinner.best, &thinner.pace);
        let (contexts, last_key) =
            (&mut progress.contexts, core::mem::replace(&mut progress.key, key));
        let is_last = gain == pace.count - pace.rank;
        if pace.rank == 0 {
            writer.number(&mut { SMALL }, gain - 1);
        } else {
            let mut strides = 0;
            if self.kind != Kind::Counted {
                if !is_last && width <= pace.allowed && gain >= pace.stride() {
                    strides = gain;
                    (gain, width) = (gain - divide(&mut strides, pace.stride()), pace.allowed);
                }
                writer.number(&mut contexts.strides, strides);
                step = pace.step();
            }
            if strides == 0 && self.kind != Kind::Exact {
                let (mut steps, mut wide) = (if is_last { 0 } else { gain }, width + step - 1);
                gain -= divide(&mut steps, step);
                width = wide - divide(&mut wide, step);
                writer.number(&mut contexts.gain, steps);
                let excess = wide.wrapping_sub(steps);
                writer.number(&mut contexts.width, excess << 1 ^ (excess as i64 >> 63) as u64);
            }
            if !is_last {
                // The coarsest grid that has the key, and whose spacing is within the way to it.
                let lowest_bit = key & K::zero().wrapping_sub(&key);
                let mut grid = bit_length(lowest_bit.min(key - last_key).into()) - 1;
                if self.kind != Kind::Exact {
                    contexts.cells = CELLS;
                } else if progress.knots > 1 {
                    // Exact keys are round only by chance, which is not worth the bits to say so.
                    grid = grid.min(contexts.grid.0.into());
                }
                writer.length(&mut contexts.grid, grid);
                writer.number(
                    &mut contexts.cells,
                    ((key >> grid as usize) - (last_key >> grid as usize)).into(),
                );
            }
        }
        progress.knots += 1;
        progress.counters |= gain | width;
        gain
    }
}

/// A table that has been thinned has more to restore than its knots, even if it is exact again.
#[inline(never)]
fn lossless_kind<K: Key>(table: &Table<K>) -> Kind {
    let is_whole = table.state.limit.max(table.state.settled) == Rough::ZERO;
    let is_plain = |knot: Entry<K>| knot.width == 0 && knot.gain > 0;
    if table.state.gaps == 0 || is_whole && table.entries().all(is_plain) {
        Kind::Exact
    } else {
        Kind::State
    }
}

/// Returns the remainder.
#[inline(never)]
fn divide(number: &mut u64, divisor: u64) -> u64 {
    // The smallest chips divide a bit at a time, and the usual quotient is one.
    match number.checked_sub(divisor) {
        _ if divisor == 1 => 0,
        Some(rest) if rest < divisor => {
            *number = 1;
            rest
        }
        _ => scale(number, 1, divisor),
    }
}
