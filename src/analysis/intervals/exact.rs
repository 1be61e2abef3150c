//! The interval and test for a quantile that hold for every population and sample size.

use super::{PValues, each_tail};
use crate::distributions::models::{Beta, MAX_SAMPLE_SIZE, Tails};
use crate::distributions::{Discrete, order_statistic};
use crate::elements::{Error, Point, Result};

/// Two order statistics that enclose a quantile with known confidence.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct ExactRanks {
    /// The lower end's rank, from 1. It is 0 if the sample is too small to set a lower limit.
    pub lower: u64,
    /// The upper end's rank. It is n + 1 if the sample is too small to set an upper limit.
    pub upper: u64,
    /// The true confidence for a continuous population; with ties it is greater.
    pub coverage: f64,
}

/// The values at a sample's [`ExactRanks`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct ExactInterval<T> {
    /// The lower limit, if there is one.
    pub lower: Option<T>,
    /// The upper limit, if there is one.
    pub upper: Option<T>,
    /// Their ranks and the confidence.
    pub ranks: ExactRanks,
}

pub(crate) fn check_sample_size(count: u64) -> Result<()> {
    Error::Empty.unless(count > 0)?;
    Error::Overflow.unless(count <= MAX_SAMPLE_SIZE)
}

/// The law of the uniform order statistic at `rank`, from 1 to `count`.
pub(crate) fn rank_law(count: u64, rank: u64) -> Beta {
    Beta::new(rank as f64, (count + 1 - rank) as f64)
}

/// For a binomial number of successes K, `P(K < least)` as `lower` and `P(K ≥ least)` as `upper`.
fn binomial(count: u64, p: Tails, least: u64) -> Result<Tails> {
    if least == 0 || least > count {
        return Ok(Tails::with(0.0, least > count));
    }
    rank_law(count, least).tails(p).map(Tails::mirrored)
}

/// The greatest rank with `P(K < rank) ≤ tail`, and that probability.
fn lower_rank(count: u64, p: Tails, tail: f64) -> Result<(u64, f64)> {
    // A probability that equals the tail, as 0.1 does for one value at p = 0.9, may round above it.
    let tail = tail * (1.0 + 1e-13);
    // By Hoeffding's inequality the rank is within this reach below the mean.
    let (mean, reach) = (count as f64 * p.lower, libm::sqrt(-0.5 * count as f64 * libm::log(tail)));
    let mut rank = (mean - reach) as u64;
    let (mut missed, mut too_high) = (binomial(count, p, rank)?.lower, mean as u64 + 2);
    while rank + 1 < too_high {
        let middle = rank.midpoint(too_high);
        match binomial(count, p, middle)?.lower {
            mass if mass <= tail => (rank, missed) = (middle, mass),
            _ => too_high = middle,
        }
    }
    Ok((rank, missed))
}

/// The closest ranks among `count` values that each miss the quantile at `0 < p < 1` with
/// probability at most `alpha / 2`. It costs O(log n).
pub fn exact_ranks(count: u64, p: f64, alpha: f64) -> Result<ExactRanks> {
    check_sample_size(count)?;
    let (p, tail) = (Tails::inside(p)?, each_tail(alpha)?);
    let (lower, below) = lower_rank(count, p, tail)?;
    let (from_top, above) = lower_rank(count, p.mirrored(), tail)?;
    Ok(ExactRanks { lower, upper: count + 1 - from_top, coverage: (1.0 - below - above).max(0.0) })
}

/// An interval for the population's quantile at `p`, with confidence at least `1 − alpha`.
///
/// ```
/// let sample = midq::Sorted::new(&[9, 10, 11, 21, 26, 48, 56, 60, 60, 99])?;
/// let median = midq::intervals::exact_interval(&sample, 0.5, 0.05)?;
/// assert_eq!((median.lower, median.upper), (Some(10), Some(60)));
/// // Ten values cannot bound the 95% quantile from above.
/// assert_eq!(midq::intervals::exact_interval(&sample, 0.95, 0.05)?.upper, None);
/// # Ok::<(), midq::Error>(())
/// ```
pub fn exact_interval<D: Discrete>(
    sample: &D,
    p: f64,
    alpha: f64,
) -> Result<ExactInterval<D::Value>> {
    sample.require_exact()?;
    let count = sample.sample_size()?;
    let ranks = exact_ranks(count, p, alpha)?;
    let end = |rank| (1..=count).contains(&rank).then(|| order_statistic(sample, rank)).transpose();
    Ok(ExactInterval { lower: end(ranks.lower)?, upper: end(ranks.upper)?, ranks })
}

/// The sign test of whether the population's quantile at `0 < p < 1` could be `hypothesis`.
/// Values tied with the hypothesis count in its favour.
pub fn exact_test<D: Discrete>(
    sample: &D,
    p: f64,
    hypothesis: impl Into<Point<D::Value>>,
) -> Result<PValues> {
    sample.require_exact()?;
    let (count, p, split) = (sample.sample_size()?, Tails::inside(p)?, sample.split(hypothesis)?);
    check_sample_size(count)?;
    let greater = binomial(count, p, split.through as u64 + 1)?.lower;
    Ok(PValues::new(greater, binomial(count, p, split.below as u64)?.upper))
}
