//! Limits on a Q-Q plot that all hold together.
//!
//! Under any continuous law, the cdf at the value of rank k follows a known beta law. That bounds
//! where the value lies along the model's axis, and `alpha` is shared among a fixed set of ranks.
//!
//! A rounded reading is not the value that was drawn, but the sample's cdf halfway to the next
//! distinct reading is that of the values drawn. So each limit is set there, at the end of a run.

use super::band::BandPoint;
use crate::analysis::intervals::{check_sample_size, each_tail, rank_law};
use crate::analysis::precision::{check_integers_resolved, finite_range};
use crate::distributions::models::{Model, Tails, normal};
use crate::distributions::{Discrete, Split, order_statistic};
use crate::elements::{Element, Result, finite};

/// How many ranks are checked on each side of the median. More would only widen each limit.
const EACH_SIDE: i8 = 8;
const RANKS: usize = 2 * EACH_SIDE as usize + 1;

/// From 1 to `count`, evenly spaced on a normal Q-Q plot. A small sample repeats some.
fn ranks(count: u64) -> [u64; RANKS] {
    let step = -normal::quantile(Tails::below(0.5 / count as f64)) / f64::from(EACH_SIDE);
    let mut ranks = [0; RANKS];
    for (rank, place) in ranks.iter_mut().zip(-EACH_SIDE..) {
        let beyond = (normal::tails(step * f64::from(place)).smaller() * count as f64) as u64;
        *rank = if place > 0 { count.saturating_sub(beyond) } else { beyond + 1 };
    }
    ranks
}

/// A lower and an upper limit for each rank. With confidence `1 − alpha`, the population's quantile
/// function, plotted against the model's, passes them all. Heights are measured from `origin`, so
/// that a large offset does not round them.
pub(super) fn joint_limits<D: Discrete>(
    sample: &D,
    origin: D::Value,
    model: &Model,
    alpha: f64,
) -> Result<[[BandPoint; 2]; RANKS]> {
    sample.require_exact()?;
    let (tail, count) = (each_tail(alpha)?, sample.sample_size()?);
    check_sample_size(count)?;
    finite_range(sample)?;
    check_integers_resolved(sample)?;
    let ranks = ranks(count);
    let distinct = 1 + ranks.iter().zip(&ranks[1..]).filter(|(a, b)| a != b).count();
    let miss = Tails::below(tail / distinct as f64);
    let place = |rank: u64, level| model.quantile_at(rank_law(count, rank).quantile(level)?);
    let height = |value: D::Value| finite(value.minus(origin));

    let mut limits = [[BandPoint::default(); 2]; RANKS];
    for (pair, &rank) in limits.iter_mut().zip(&ranks) {
        let value = order_statistic(sample, rank)?;
        let Split { below, through, .. } = sample.split_at_value(value)?;
        let (y, (previous, next)) = (height(value)?, sample.neighbours(value));
        let free = BandPoint { x: 0.0, y, lower: f64::NEG_INFINITY, upper: f64::INFINITY };
        *pair = [free; 2];
        if let Some(previous) = previous {
            pair[0].x = place(below as u64 + 1, miss.mirrored())?;
            pair[0].lower = y.midpoint(height(previous)?);
        }
        if let Some(next) = next {
            pair[1].x = place(through as u64, miss)?;
            pair[1].upper = y.midpoint(height(next)?);
        }
    }
    Ok(limits)
}
