//! Order statistics judged by Hosseini's expected probability loss. Ranks count from 1.

use crate::analysis::intervals::{check_sample_size, rank_law};
use crate::distributions::models::Tails;
use crate::distributions::{Discrete, order_statistic};
use crate::elements::{Error, Probability, Result};

fn check_rank(count: u64, rank: u64) -> Result<()> {
    check_sample_size(count)?;
    Error::IndexOutOfRange.unless((1..=count).contains(&rank))
}

/// The mean [`loss`](crate::loss) of the value at `rank` among `count` draws, as an estimate of the
/// quantile at `p`. It is the same for every continuous law, and a bound for the others. O(1).
pub fn expected_loss(count: u64, rank: u64, p: impl Probability) -> Result<f64> {
    check_rank(count, rank)?;
    let (law, p, gaps) = (rank_law(count, rank), Tails::below(p.real()?), (count + 1) as f64);
    let tails = law.tails(p)?;
    // The mean distance of a beta variable from p, as two terms that do not cancel.
    let bias = (rank as f64 / gaps - p.lower) * (tails.upper - tails.lower);
    Ok(bias + 2.0 * p.lower * p.upper * law.density(p) / gaps)
}

/// The rank with the least [`expected_loss`]; of two that tie at the median, the lower. O(1).
///
/// ```
/// use midq::estimation::{best_rank, expected_loss};
///
/// // For the 90% quantile of ten values, the greatest beats the usual ninth.
/// assert_eq!(best_rank(10, 0.9)?, 10);
/// assert!(expected_loss(10, 10, 0.9)? < 0.65 * expected_loss(10, 9, 0.9)?);
/// # Ok::<(), midq::Error>(())
/// ```
pub fn best_rank(count: u64, p: impl Probability) -> Result<u64> {
    check_sample_size(count)?;
    // It is the median of a binomial law with count + 1 trials, which is next to the mean.
    let (mean, p) = (p.of(count + 1)?, p.real()?);
    if mean.floor == 0 || mean.floor >= count || mean.is_whole || p == 0.5 {
        return Ok(mean.floor.min(count).max(1));
    }
    let beyond = rank_law(count + 1, mean.floor + 1).tails(Tails::below(p))?.lower;
    Ok(mean.floor + u64::from(beyond > 0.5))
}

/// The sample's value at the [`best_rank`]. O(log n).
pub fn best_order_statistic<D: Discrete>(sample: &D, p: impl Probability) -> Result<D::Value> {
    sample.require_exact()?;
    order_statistic(sample, best_rank(sample.sample_size()?, p)?)
}

/// The `p` whose quantile the value at `rank` estimates with the least [`expected_loss`]: the
/// median of that uniform order statistic. O(1).
pub fn optimal_plotting_position(count: u64, rank: u64) -> Result<f64> {
    check_rank(count, rank)?;
    let from_top = count + 1 - rank;
    if rank == from_top {
        return Ok(0.5);
    }
    // Solving in the lower half alone makes the positions symmetric.
    let position = rank_law(count, rank.min(from_top)).quantile(Tails::below(0.5))?.lower;
    Ok(if rank < from_top { position } else { 1.0 - position })
}
