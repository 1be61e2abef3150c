//! The best few quantiles to keep: Ogawa's optimal spacings.

use core::f64::consts::PI;

use super::information::{Matrix, Node, Unknown, full_information, information, is_regular};
use crate::distributions::models::{Family, Model, Tails};
use crate::elements::solve::minimise;
use crate::elements::{Error, Result};

/// The most levels that [`best_levels`] chooses. That many keep over 99.8% of what a normal sample
/// says about either parameter.
pub const MAX_LEVELS: usize = 64;

const MAX_SWEEPS: u32 = 5000;

/// Fills `levels` with those whose quantiles best estimate the unknown parameters, and returns
/// their efficiency: the share that they keep of the full sample's information (for both
/// parameters, of its determinant).
///
/// The optimum is local, which matters for Cauchy laws. Where the full information is infinite, as
/// for an exponential law's location, an extreme value beats any quantile, and the result is
/// [`Error::Undefined`]. It takes O(k) sweeps of k searches each.
pub fn best_levels(family: Family, unknown: Unknown, levels: &mut [f64]) -> Result<f64> {
    let standard = Model::standard(family)?;
    unknown.check_enough(levels.len())?;
    let full = full_information(family).determinant(unknown);
    Error::Undefined.unless(is_regular(family, unknown) && full.is_finite() && full > 0.0)?;
    let mut room = [0.0; MAX_LEVELS];
    let trial = room.get_mut(..levels.len()).ok_or(Error::InvalidParameter)?;
    let gaps = (trial.len() + 1) as f64;
    trial.iter_mut().zip(1u32..).for_each(|(level, rank)| *level = f64::from(rank) / gaps);
    // Overshooting each move by this factor, as for a vibrating string, spares O(k²) sweeps.
    let overshoot = (2.0 / (1.0 + PI / gaps)).max(1.0);
    let mut previous = f64::NEG_INFINITY;
    for _ in 0..MAX_SWEEPS {
        let total = information(family, trial)?;
        let efficiency = total.determinant(unknown) / full;
        if efficiency - previous <= 1e-11 * efficiency.abs() {
            Error::Undefined.unless(efficiency > 0.0)?;
            levels.iter_mut().zip(trial).for_each(|(level, found)| *level = *found);
            return Ok(efficiency.min(1.0));
        }
        previous = efficiency;
        sweep(&standard, unknown, overshoot, total, trial)?;
    }
    Err(Error::NoConvergence)
}

/// Moves each level in turn to a better place between its neighbours.
fn sweep(
    standard: &Model,
    unknown: Unknown,
    overshoot: f64,
    mut total: Matrix,
    mut levels: &mut [f64],
) -> Result<()> {
    let node = |level| Node::at(standard, Tails::below(level));
    let mut before = Node::START;
    while let Some((level, rest)) = levels.split_first_mut() {
        let after = rest.first().map_or(Ok(Node::END), |&next| node(next))?;
        let share = |level| node(level).map(|own| before.gap_to(&own).plus(own.gap_to(&after)));
        let others = total.plus(share(*level)?.times(-1.0));
        let cost = |level| Ok(-others.plus(share(level)?).determinant(unknown));
        // The margin keeps neighbours apart where the information is flat.
        let margin = (1e-6 * (after.level - before.level)).max(1e-14);
        let (low, high) = (before.level + margin, after.level - margin);
        if low < high {
            let (best, least_cost) = minimise((low, high), margin, cost)?;
            let (beyond, cost_now) = (*level + overshoot * (best - *level), cost(*level)?);
            if low < beyond && beyond < high && cost(beyond)? < cost_now {
                *level = beyond;
            } else if least_cost < cost_now {
                *level = best;
            }
        }
        total = others.plus(share(*level)?);
        (before, levels) = (node(*level)?, rest);
    }
    Ok(())
}
