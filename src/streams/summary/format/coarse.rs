//! Writing a summary within a budget that is too small for all of it.
//!
//! Counts are in the units of the knots' own slots, so that a pass needs only 32-bit arithmetic.

use super::encode::{Encoder, Field};
use super::*;
use crate::elements::Word;

/// Steps are at least 2⁻¹⁷ of the scale, and so are whole units when counters are split.
const FINEST_STEP: Fineness = Fineness(20 * 32 - 1);

/// With the tails focus, costs have this many fractional bits, and no tail counts as finer.
const TAIL_BITS: u32 = 10;

impl<K: Word + Into<u64>> Encoder<'_, K> {
    /// Finds a rounding of keys and of counts that gives narrow bounds within the budget.
    #[inline(always)]
    pub fn coarsen(&mut self) {
        let is_even = self.table.state.focus() == Focus::Even;
        self.kind = if is_even { Kind::SharedWidth } else { Kind::OwnWidths };
        let scale =
            if is_even { self.table.state.leading(self.table.state.count) } else { 1 << TAIL_BITS };
        let (least_shift, mut fineness) = (self.way.shift, FINEST_STEP);
        self.way.shift = 8 * size_of::<K>() as u8 - 1;
        // Finer keys take more bits and so need coarser steps, until a step alone is too wide.
        loop {
            self.way.allowance = 0;
            fineness = fineness.search(|fineness| self.attempt(fineness));
            // Finer steps take more bits too, which fewer and more even gaps can pay for.
            let mut finer = if is_even && fineness.0 < FINEST_STEP.0 { 36 } else { 0 };
            while finer > 0 {
                let cost = self.least_cost;
                self.way.allowance = cost - cost / 32;
                self.attempt(Fineness(fineness.0 + finer));
                if cost - self.least_cost <= cost / 64 {
                    finer -= 12;
                }
            }
            // Gaps come out at least a third wider than the step.
            let step = fineness.share(Focus::Even, 0, scale);
            if self.way.shift <= least_shift || step >= self.least_cost - self.least_cost / 4 {
                break;
            }
            self.way.shift -= 1;
        }
        self.way = self.best;
    }

    /// Whether the payload fits with this step. It is remembered if it is the best so far.
    #[inline(never)]
    fn attempt(&mut self, fineness: Fineness) -> bool {
        self.way.fineness = fineness;
        let fits = self.measure() <= self.budget;
        if fits && self.cost <= self.least_cost {
            (self.best, self.least_cost) = (self.way, self.cost);
        }
        fits
    }

    /// Writes all that follows the first gain, and notes the number of knots and their cost.
    #[inline(always)]
    pub fn write_coarse_knots(&mut self, first: &Slot<K>, later: &[Slot<K>]) {
        let mask = (K::one() << self.key_shift()) - K::one();
        let mut walk = Walk { knots: later, gain: 0, width: 0, key: K::zero(), mask };
        let (state, mut through) = (self.table.state, first.gain);
        let count = state.leading(state.count);
        let hidden = if state.shift() > 0 { state.len } else { 0 };
        (self.knots, self.cost) = (1, 0);
        while self.writer.position / 8 <= self.budget {
            let step = self.way.fineness.share(state.focus(), through, count).max(1);
            walk.advance(step, self.way.allowance);
            self.knots += 1;
            // Split counters hide less than one unit each.
            let width = walk.width.saturating_add(hidden);
            let mut cost = width;
            if self.kind == Kind::OwnWidths {
                let (steps, rest) = divide(width, step);
                self.write(Field::Width, u64::from(steps) + u64::from(rest | hidden > 0));
                let mass = through.min(count - through - walk.gain) + (count >> TAIL_BITS) + 1;
                cost = relative(width, mass);
            }
            self.cost = self.cost.max(cost);
            if walk.knots.is_empty() {
                break;
            }
            self.write_key(walk.key);
            let (steps, rest) = divide(walk.gain, step);
            self.write(Field::Gain, steps.into());
            (through, walk.gain) = (through + (walk.gain - rest), rest);
        }
    }
}

/// `width / mass` in fixed point, where the mass is more than 2⁻¹⁰ of the width.
#[inline(always)]
fn relative(width: u32, mass: u32) -> u32 {
    let is_small = width < 1 << (u32::BITS - TAIL_BITS);
    let (width, mass) =
        if is_small { (width << TAIL_BITS, mass) } else { (width, mass >> TAIL_BITS) };
    divide(width, mass).0
}

/// The quotient and the remainder. Quotients are mostly small, and a Cortex-M0 cannot divide.
#[cfg_attr(target_os = "none", inline(never))]
fn divide(mut rest: u32, divisor: u32) -> (u32, u32) {
    let (mut quotient, divisor) = (0, divisor.max(1));
    if cfg!(not(target_os = "none")) {
        return (rest / divisor, rest % divisor);
    }
    while rest >= divisor {
        let (mut part, mut multiple) = (1, divisor);
        while multiple <= rest / 2 {
            (part, multiple) = (2 * part, 2 * multiple);
        }
        (quotient, rest) = (quotient + part, rest - multiple);
    }
    (quotient, rest)
}

/// A way through the knots that stops only at rounded keys, and at the last.
struct Walk<'a, K> {
    /// The knots above `key`.
    knots: &'a [Slot<K>],
    /// At least this many values are at or below `key`, besides those that the payload has counted.
    gain: u32,
    /// At most this many are below it.
    width: u32,
    key: K,
    /// The bits that a rounded key does not have.
    mask: K,
}

impl<K: Word> Walk<'_, K> {
    /// Moves on until the gain is a whole step, and further while the width stays within `allowance`.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn advance(&mut self, step: u32, allowance: u32) {
        let (mut knots, mut gain, step) = (self.knots, self.gain, step.max(self.gain + 1));
        while let [slot, rest @ ..] = knots {
            let mut width = gain + slot.width;
            (knots, gain) = (rest, gain + slot.gain);
            let mut key = slot.key;
            if let [next, ..] = rest {
                if gain < step {
                    continue;
                }
                let before_rounded = (key - K::one()) | self.mask;
                if before_rounded >= next.key - K::one() {
                    continue;
                }
                if before_rounded >= key {
                    (key, width) = (before_rounded + K::one(), gain + next.width);
                }
            }
            if width > allowance && self.gain >= step {
                return;
            }
            (self.knots, self.gain, self.width, self.key) = (knots, gain, width, key);
            if width >= allowance {
                return;
            }
        }
    }
}
