//! What is kept of one period's readings, and the faults that show in their ties.

use super::Condition;
use crate::elements::{Element, Error, Result};
use crate::streams::{Certified, Knot};

/// The probabilities of the quantiles that are watched.
pub const LEVELS: [f64; 3] = [0.05, 0.5, 0.95];

/// Fewer equal readings than this may be chance.
const LEAST_PILE: f64 = 8.0;
/// The least share of the readings that makes a rail.
const LEAST_RAILED: f64 = 0.01;
/// A pile is out of the ordinary when it is this many times what is usual.
const EXCESS: f64 = 4.0;

/// Readings that are all equal.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Pile {
    /// Their value.
    pub value: f64,
    /// Their share of the period is certainly at least this.
    pub share: f64,
}

/// One device's readings in one period, in a few numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Period {
    /// Its place in time. The next period's is one more.
    pub number: i64,
    /// How many readings it has.
    pub count: u64,
    /// The mid-quantiles at [`LEVELS`], which for a summary are estimates.
    pub quantiles: [f64; 3],
    heaviest: Pile,
    /// At the minimum and the maximum, and whether each looks like a rail.
    ends: [(Pile, bool); 2],
    /// The least distance between two values, or zero if there is one value.
    step: f64,
}

impl Period {
    /// Takes a summary, or any exact sample.
    pub fn of<T: Element>(
        number: i64,
        readings: &(impl Certified<Observation = T> + ?Sized),
    ) -> Result<Self> {
        let (count, knots) = (readings.observations(), readings.knots());
        let first = knots.clone().next().filter(|_| count > 0).ok_or(Error::Empty)?;
        let ties = |knot: &Knot<T>| knot.through.start().saturating_sub(*knot.below.end());
        let pile = |knot: &Knot<T>| Pile {
            value: knot.value.to_f64(),
            share: ties(knot) as f64 / count as f64,
        };
        let mid_share = |Knot { below, through, .. }: &Knot<T>| {
            let ends = [below.start(), below.end(), through.start(), through.end()];
            ends.iter().map(|&&end| end as f64).sum::<f64>() / (4.0 * count as f64)
        };
        let (mut quantiles, mut step) = ([first.value.to_f64(); 3], f64::INFINITY);
        let [mut last, mut last_but_one, mut heaviest] = [(); 3].map(|()| first.clone());
        for knot in knots.clone().skip(1) {
            let (from, to) = (mid_share(&last), mid_share(&knot));
            let gap = knot.value.minus(last.value);
            for (quantile, p) in quantiles.iter_mut().zip(LEVELS).filter(|&(_, p)| p > from) {
                *quantile = match p < to && gap.is_finite() {
                    true => last.value.to_f64() + gap * (p - from) / (to - from),
                    false => knot.value.to_f64(),
                };
            }
            step = step.min(gap);
            if ties(&knot) > ties(&heaviest) {
                heaviest = knot.clone();
            }
            last_but_one = core::mem::replace(&mut last, knot);
        }
        let second = knots.clone().nth(1).unwrap_or(first.clone());
        // Where readings thin out towards an end, as many again lie within a step or two of it.
        let (low, high) = (ties(&first), ties(&last));
        let above = knots.clone().skip(1).find(|knot| *knot.through.end() / 2 >= low);
        let is_far_enough = |knot: &Knot<T>| count.saturating_sub(*knot.below.start()) / 2 >= high;
        let below = knots.filter(|knot| knot.value != last.value && is_far_enough(knot)).last();
        let reaches = [
            above.unwrap_or(last.clone()).value.minus(first.value),
            last.value.minus(below.unwrap_or(first.clone()).value),
        ];
        let gaps = [second.value.minus(first.value), last.value.minus(last_but_one.value)];
        let far_sides = [quantiles[2] - quantiles[1], quantiles[1] - quantiles[0]];
        let ends = [(0, &first), (1, &last)].map(|(side, knot)| {
            let (certain, possible) =
                (ties(knot), knot.through.end().saturating_sub(*knot.below.start()));
            let is_much = |ties: u64| ties as f64 >= LEAST_RAILED * count as f64;
            let is_many = certain as f64 >= LEAST_PILE;
            let stands_out = reaches[side] > EXCESS * step || reaches[side].is_infinite();
            // A small payload keeps its extremes, but may not say how many readings have them. Then
            // two signs must agree: the same extreme in many payloads, far out, or at full scale.
            let signs = [
                is_many,
                gaps[side] > EXCESS * far_sides[side],
                is_full_scale(knot.value.to_f64(), side == 1),
            ];
            let is_hidden = !is_much(certain)
                && is_much(possible)
                && signs.iter().filter(|&&sign| sign).count() >= 2;
            (pile(knot), is_much(certain) && is_many && stands_out || is_hidden)
        });
        let step = if step.is_finite() { step } else { 0.0 };
        Ok(Self { number, count, quantiles, heaviest: pile(&heaviest), ends, step })
    }

    /// The distance from the lowest watched quantile to the highest, and at least a step.
    pub(super) fn spread(&self) -> f64 {
        (self.quantiles[2] - self.quantiles[0]).max(self.step)
    }

    /// The value of every reading, if they are all equal.
    pub(super) fn constant(&self) -> Option<f64> {
        (self.heaviest.share == 1.0).then_some(self.heaviest.value)
    }

    /// [`Condition::Stuck`] or [`Condition::Railed`] with its pile, if the period is either. The
    /// `earlier` periods, of which there may be none, show which ties are the device's habit.
    pub fn fault<'a>(
        &self,
        earlier: impl Iterator<Item = &'a Self> + Clone,
    ) -> Option<(Condition, Pile)> {
        const LEAST_STUCK: f64 = 0.25;
        /// With one value in over half of its readings, a device may have a period of no other.
        const QUIET: f64 = 0.5;
        let usual = |share: fn(&Self) -> f64| {
            let varied = earlier.clone().filter(|period| period.constant().is_none());
            let count = varied.clone().count();
            (count > 0).then(|| varied.map(share).sum::<f64>() / count as f64)
        };
        let is_many = |pile: Pile| pile.share * self.count as f64 + 0.5 >= LEAST_PILE;
        let usual_tie = usual(|period| period.heaviest.share);
        if self.constant().is_some() {
            let is_stuck = is_many(self.heaviest) && usual_tie.is_none_or(|usual| usual <= QUIET);
            return is_stuck.then_some((Condition::Stuck, self.heaviest));
        }
        let is_new =
            |pile: Pile, usual: Option<f64>| usual.is_some_and(|u| pile.share > EXCESS * u);
        // Rain, power and counts rest at zero, which is a rail only if the device seldom did so.
        let usual_zero = usual(|p| if p.ends[0].0.value == 0.0 { p.ends[0].0.share } else { 0.0 });
        let is_rail = |&(pile, looks_so): &(Pile, bool)| {
            let is_rest = pile == self.ends[0].0 && pile.value == 0.0 && !is_new(pile, usual_zero);
            looks_so && !is_rest
        };
        let pile = self.heaviest;
        let is_stuck = pile.share >= LEAST_STUCK && is_many(pile) && is_new(pile, usual_tie);
        let rail = self.ends.into_iter().rfind(is_rail).map(|(pile, _)| (Condition::Railed, pile));
        rail.or(is_stuck.then_some((Condition::Stuck, pile)))
    }

    /// Whether these readings and those of the periods just before are all one value, and many.
    /// That is how a device that sends few readings is seen to be stuck.
    pub(super) fn repeats(&self, earlier: &[Self]) -> Option<Pile> {
        let value = self.constant().filter(|_| (self.count as f64) < LEAST_PILE)?;
        let same = earlier.iter().rev().take_while(|period| period.constant() == Some(value));
        let count = same.fold(self.count as f64, |count, period| count + period.count as f64);
        (count >= LEAST_PILE).then_some(self.heaviest)
    }
}

/// Whether a minimum or maximum is the last code of a converter with eight bits or more, as 4095 and −32768 are.
fn is_full_scale(value: f64, is_maximum: bool) -> bool {
    let codes = if is_maximum { value + 1.0 } else { -value };
    codes >= 256.0 && libm::frexp(codes).0 == 0.5
}
