//! The best few quantiles to keep: Ogawa's optimal spacings.

use core::f64::consts::PI;
use core::ops::Range;

use super::information::{Matrix, Node, Unknown, full_information, information, is_regular};
use crate::distributions::models::{Family, Model, Tails};
use crate::elements::solve::minimise;
use crate::elements::{Error, Result};
use crate::order;

/// The most levels that [`best_levels`] chooses. That many keep over 99.8% of what a normal sample
/// says about either parameter.
pub const MAX_LEVELS: usize = 64;

const MAX_SWEEPS: u32 = 5000;

/// Fills `levels` with those whose quantiles best estimate the unknown parameters, and returns
/// their efficiency: the share that they keep of the full sample's information (for both
/// parameters, of its determinant).
///
/// Where the full information is infinite, as for an exponential law's location, an extreme value
/// beats any quantile, and the result is [`Error::Undefined`]. It takes O(k) sweeps of k searches
/// each, a few times over.
pub fn best_levels(family: Family, unknown: Unknown, levels: &mut [f64]) -> Result<f64> {
    let search = Search { standard: Model::standard(family)?, unknown };
    unknown.check_enough(levels.len())?;
    let full = full_information(family).positive_determinant(unknown)?;
    Error::Undefined.unless(is_regular(family, unknown) && full.is_finite())?;
    let mut room = [0.0; MAX_LEVELS];
    let trial = room.get_mut(..levels.len()).ok_or(Error::InvalidParameter)?;
    let gaps = (trial.len() + 1) as f64;
    trial.iter_mut().zip(1u32..).for_each(|(level, rank)| *level = f64::from(rank) / gaps);
    let (mut best, mut kept) = ([0.0; MAX_LEVELS], 0.0);
    for _ in 0..MAX_LEVELS {
        let found = search.climb(trial)?;
        if found <= kept * (1.0 + 1e-8) {
            break;
        }
        kept = found;
        best.iter_mut().zip(&*trial).for_each(|(best, level)| *best = *level);
        search.leap(trial)?;
    }
    Error::Undefined.unless(kept > 0.0)?;
    levels.iter_mut().zip(best).for_each(|(level, best)| *level = best);
    Ok((kept / full).min(1.0))
}

/// Raises the determinant of the information about the unknown parameters.
struct Search {
    standard: Model,
    unknown: Unknown,
}

impl Search {
    fn node(&self, level: f64) -> Result<Node> {
        Node::at(&self.standard, Tails::below(level))
    }

    /// The nodes on each side of the levels in a range, which may be empty.
    fn around(&self, levels: &[f64], range: Range<usize>) -> Result<[Node; 2]> {
        let node = |index: usize, end| levels.get(index).map_or(Ok(end), |&level| self.node(level));
        Ok([node(range.start.wrapping_sub(1), Node::START)?, node(range.end, Node::END)?])
    }

    /// The information that a level adds between two nodes.
    fn gain(&self, [before, after]: &[Node; 2], level: f64) -> Result<Matrix> {
        let own = self.node(level)?;
        Ok(before.gap_to(&own).plus(own.gap_to(after)).minus(before.gap_to(after)))
    }

    /// The determinant with a level added to the information of the `others`.
    fn merit(&self, others: Matrix, gap: &[Node; 2], level: f64) -> Result<f64> {
        Ok(others.plus(self.gain(gap, level)?).determinant(self.unknown))
    }

    /// The best level in a gap, and its merit, unless the gap is too narrow for one.
    fn best_in(&self, others: Matrix, gap: &[Node; 2]) -> Result<Option<(f64, f64)>> {
        let (room, margin) = room_in(gap);
        let cost = |level| Ok(-self.merit(others, gap, level)?);
        let best = (!room.is_empty()).then(|| minimise((room.start, room.end), margin, cost));
        Ok(best.transpose()?.map(|(level, cost)| (level, -cost)))
    }

    /// Moves the levels to a local maximum, and returns it.
    fn climb(&self, levels: &mut [f64]) -> Result<f64> {
        let mut previous = f64::NEG_INFINITY;
        for _ in 0..MAX_SWEEPS {
            let total = information(self.standard.family(), levels)?;
            let merit = total.determinant(self.unknown);
            if merit - previous <= 1e-11 * merit.abs() {
                return Ok(merit);
            }
            previous = merit;
            self.sweep(total, levels)?;
        }
        Err(Error::NoConvergence)
    }

    /// Moves each level in turn to a better place between its neighbours.
    fn sweep(&self, mut total: Matrix, levels: &mut [f64]) -> Result<()> {
        // Overshooting each move by this factor, as for a vibrating string, spares O(k²) sweeps.
        let overshoot = (2.0 / (1.0 + PI / (levels.len() + 1) as f64)).max(1.0);
        for index in 0..levels.len() {
            let gap = self.around(levels, index..index + 1)?;
            let Some(level) = levels.get_mut(index) else { break };
            let (now, others) =
                (total.determinant(self.unknown), total.minus(self.gain(&gap, *level)?));
            if let Some((best, merit)) = self.best_in(others, &gap)? {
                let beyond = *level + overshoot * (best - *level);
                if room_in(&gap).0.contains(&beyond) && self.merit(others, &gap, beyond)? > now {
                    *level = beyond;
                } else if merit > now {
                    *level = best;
                }
            }
            total = others.plus(self.gain(&gap, *level)?);
        }
        Ok(())
    }

    /// Moves the least useful level to the best of the gaps that it does not touch. Sweeps cannot
    /// carry a level across a stretch that tells nothing, as the middle does about a scale.
    fn leap(&self, levels: &mut [f64]) -> Result<()> {
        let total = information(self.standard.family(), levels)?;
        let (mut from, mut others) = (0, total.times(0.0));
        for (index, &level) in levels.iter().enumerate() {
            let rest = total.minus(self.gain(&self.around(levels, index..index + 1)?, level)?);
            if rest.determinant(self.unknown) >= others.determinant(self.unknown) {
                (from, others) = (index, rest);
            }
        }
        let mut best = (levels.get(from).copied().unwrap_or_default(), f64::NEG_INFINITY);
        for gap in (0..from).chain(from + 2..=levels.len()) {
            let found = self.best_in(others, &self.around(levels, gap..gap)?)?;
            best = found.filter(|found| found.1 > best.1).unwrap_or(best);
        }
        levels.iter_mut().skip(from).take(1).for_each(|level| *level = best.0);
        order::sort(levels)
    }
}

/// Where a level may lie in a gap, and the margin that keeps it from its neighbours where the
/// information is flat.
fn room_in([before, after]: &[Node; 2]) -> (Range<f64>, f64) {
    let margin = (1e-6 * (after.level - before.level)).max(1e-14);
    (before.level + margin..after.level - margin, margin)
}
