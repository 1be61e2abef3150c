//! Writing a summary within a budget that is too small for all of it.
//!
//! Rounded counts take few bits, but each rounding adds doubt for good. So counts are rounded only as
//! far as the values that are new since the last coarse payload can pay for, and a summary that is
//! saved again and again keeps a steady error.

use super::super::allowance::Taper;
use super::super::merge::Source;
use super::super::rough::{Rough, Unit, bit_length};
use super::super::table::Key;
use super::super::thin::{Aim, Bound, Thinner};
use super::bits::Writer;
use super::encode::{Encoder, lowest_bit};
use super::*;
use crate::elements::wide::scale;

/// How a payload's knots are chosen and their counts rounded.
struct Plan {
    kind: Kind,
    /// For [`Kind::Counted`], counts are in steps of two to this power of units.
    shift: u32,
    /// The limit as the header states it.
    code: u16,
    aim: Aim,
    /// As the last trial found.
    knots: usize,
}

impl<K: Key> Encoder<'_, K> {
    /// Returns how many bytes it takes, without the checksum.
    #[inline(never)]
    pub fn write_coarse(&self, out: &mut [u8], budget: usize) -> Result<usize> {
        let (state, unit) = (self.table.state, Unit::for_count(self.table.state.count));
        let count = unit.floor(state.count);
        // The settled count may have been rounded down by a thousandth.
        let fresh = count.saturating_sub(state.settled.raised(1).units(unit));
        let is_mostly_fresh = fresh >= count / 2;
        // Knots are dear here, so the tails get those of a far smaller table.
        let taper = Taper::for_knots(budget / 6, state.focus());
        let mut plan = Plan {
            kind: if is_mostly_fresh { Kind::Stepped } else { Kind::Counted },
            // Rounding costs at most a thirty-second of the fresh values.
            shift: bit_length((fresh / 64).into()),
            code: 0,
            aim: Aim { thrift: u8::from(!is_mostly_fresh), ..Aim::new(count, taper) },
            knots: 0,
        };
        // Bisects the limits that the header can state, up to one that leaves only the extremes.
        let (mut failing, mut fitting) =
            (0, (Rough::of(count + 2, Unit::ONE).0 >> LIMIT_SHIFT) + 1);
        while fitting > failing {
            plan.code = failing.midpoint(fitting);
            if self.pass(&mut plan, &mut [], budget) <= budget {
                fitting = plan.code;
            } else {
                failing = plan.code + 1;
            }
        }
        plan.code = fitting;
        Error::BufferTooSmall.unless(self.pass(&mut plan, &mut [], budget) <= budget)?;
        Ok(self.pass(&mut plan, out, budget))
    }

    /// Writes by a plan. A trial, into no bytes, has the header last, when it knows how many the knots are.
    #[inline(never)]
    fn pass(&self, plan: &mut Plan, out: &mut [u8], budget: usize) -> usize {
        let is_trial = out.is_empty();
        let writer = &mut Writer::new(out);
        plan.aim.limit = limit_of(plan.code);
        if is_trial {
            plan.knots = self.write_knots(writer, plan, budget);
        }
        self.write_header(writer, plan.knots, plan.kind);
        if plan.kind == Kind::Stepped {
            let Taper { steepness, depth } = plan.aim.taper;
            writer.bits(
                LIMIT_BITS + TAPER_BITS,
                u32::from(plan.code) << TAPER_BITS | u32::from(steepness << 4 | depth),
            );
        } else {
            writer.bits(STEP_BITS, plan.shift);
        }
        if !is_trial {
            self.write_knots(writer, plan, budget);
        }
        writer.align()
    }

    #[inline(never)]
    fn write_knots(&self, writer: &mut Writer, plan: &Plan, budget: usize) -> usize {
        let mut bounds = self.table.bounds(Unit::for_count(self.table.state.count));
        let mut thinner = Thinner::new(plan.aim);
        let (mut last_key, mut passed, mut step) = (K::zero(), 0, 1);
        let mut contexts = [SMALL, SMALL, KEY_STEP];
        while !writer.is_over(budget) && thinner.advance(&mut bounds) {
            let Bound { key, below, through } = thinner.kept;
            let mut gain = through - passed;
            if thinner.knots == 1 {
                writer.number(&mut { SMALL }, gain.into());
            } else {
                let [gains, widths, grids] = &mut contexts;
                let (width, is_last) = (below - passed, thinner.is_finished);
                let is_regular = gain.min(width) >= REGULAR_GAIN * step
                    && gain.max(width) <= REGULAR_WIDTH * step
                    && !is_last;
                if plan.kind == Kind::Stepped {
                    writer.bits(1, is_regular.into());
                    (*gains, *widths) = (STEPS, STEPS);
                }
                if plan.kind == Kind::Stepped && is_regular {
                    gain = REGULAR_GAIN * step;
                } else {
                    let (steps, mut width) = (
                        if is_last { 0 } else { divide(gain, step) },
                        divide(width + step - 1, step),
                    );
                    if !is_last {
                        writer.number(gains, steps.into());
                    }
                    if plan.kind == Kind::Counted {
                        width = zigzag(width.wrapping_sub(steps));
                    }
                    writer.number(widths, width.into());
                    gain = steps * step;
                }
                if !is_last {
                    // The coarsest grid that has the key, and whose spacing is within the way to it.
                    let grid = bit_length(lowest_bit(key).min(key - last_key).into()) as usize - 1;
                    writer.length(grids, grid as u32);
                    writer.number(&mut { CELLS }, ((key >> grid) - (last_key >> grid)).into());
                }
            }
            (last_key, passed) = (key, passed + gain);
            thinner.start_at(passed);
            step = 1 << plan.shift;
            if plan.kind == Kind::Stepped {
                step = step_within(thinner.allowed);
                thinner.allowed = thinner.allowed.min(REGULAR_WIDTH * step);
            }
        }
        thinner.knots
    }
}

#[inline(never)]
fn divide(number: u32, divisor: u32) -> u32 {
    if divisor.is_power_of_two() {
        return number >> (bit_length(divisor.into()) - 1);
    }
    let mut quotient = number.into();
    scale(&mut quotient, 1, divisor.into());
    quotient as u32
}
