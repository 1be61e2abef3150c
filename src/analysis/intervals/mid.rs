//! The interval for a mid-quantile, which ties make finer than their step.
//!
//! Without ties, the limits are the exact interval's, at the fractional ranks where each misses with
//! just the chance allowed. With ties, a value near the quantile counts as partly below it. The share
//! below then varies less from sample to sample, and the limits draw in by as much.

use libm::sqrt;

use super::{Bisection, Interval, check_sample_size, each_tail};
use crate::analysis::precision::check_integers_resolved;
use crate::distributions::Discrete;
use crate::distributions::models::{Beta, Tails};
use crate::elements::Result;

/// An interval for the population's mid-quantile at `0 < p < 1`, with confidence about `1 − alpha`
/// at any sample size, in O(log n). A limit that the data cannot set is infinite.
///
/// ```
/// let readings = midq::Histogram::new(511u16, &[55u32, 601, 336, 8])?;
/// let median = midq::intervals::mid_interval(&readings, 0.5, 0.05)?;
/// assert!(512.2 < median.lower && median.upper < 512.4);
/// # Ok::<(), midq::Error>(())
/// ```
pub fn mid_interval(sample: &impl Discrete, p: f64, alpha: f64) -> Result<Interval> {
    sample.require_exact()?;
    let (level, tail, count) = (Tails::inside(p)?, each_tail(alpha)?, sample.sample_size()?);
    check_sample_size(count)?;
    check_integers_resolved(sample)?;
    let limit = |is_upper: bool| {
        let (sign, extreme) = if is_upper { (1.0, 1.0) } else { (-1.0, 0.0) };
        let outward = if is_upper { level.mirrored() } else { level };
        let Some(beyond) = untied_limit(count as f64, outward, tail)? else {
            return Ok(sign * f64::INFINITY);
        };
        let reach = (outward.lower - beyond).max(0.0);
        // The truth may lie anywhere out to the limit, so the end that ties help less decides.
        let kept = variance_kept(sample, p)?.max(variance_kept(sample, p + sign * reach)?);
        let reach = reach * sqrt(kept);
        // Past the outermost knot, the mid-quantile heads for a value that has not been seen.
        if outward.lower - reach < 0.5 * sample.pmf(sample.left_quantile(extreme)?)? - f64::EPSILON
        {
            return Ok(sign * f64::INFINITY);
        }
        sample.mid_quantile((p + sign * reach).clamp(0.0, 1.0))
    };
    Ok(Interval { lower: limit(false)?, upper: limit(true)? })
}

/// The level whose quantile, of `count` distinct values, is above the population's at `p` with
/// probability `tail`. None if even the least value is above it more often.
fn untied_limit(count: f64, p: Tails, tail: f64) -> Result<Option<f64>> {
    let miss = |rank: f64| Ok(Beta::new(rank, count + 1.0 - rank).tails(p)?.upper);
    if miss(1.0)? > tail {
        return Ok(None);
    }
    let rank = match miss(count)? > tail {
        true => Bisection::new(tail, 1.0, count)?.solve(miss)?,
        false => count,
    };
    Ok(Some((rank - 0.5) / count))
}

/// The share of an untied sample's variance that the continuous cdf has at a level.
fn variance_kept(sample: &impl Discrete, level: f64) -> Result<f64> {
    if level <= 0.0 || level >= 1.0 {
        return Ok(1.0);
    }
    Ok(covariance(sample, level, level)? / (level * (1.0 - level)))
}

/// The correlation of the continuous cdf at two mid-quantiles, and so of the mid-quantiles.
pub(crate) fn mid_rank_correlation(sample: &impl Discrete, u: f64, v: f64) -> Result<f64> {
    let spreads = sqrt(covariance(sample, u, u)?) * sqrt(covariance(sample, v, v)?);
    Ok((covariance(sample, u.min(v), u.max(v))? / spreads).min(1.0))
}

/// n times the covariance of the continuous cdf at the mid-quantiles `u ≤ v`.
fn covariance(sample: &impl Discrete, u: f64, v: f64) -> Result<f64> {
    let (own, other) = (partly_below(sample, u)?, partly_below(sample, v)?);
    let mut covariance = u * (1.0 - v);
    for &(value, below_u) in own.iter().flatten() {
        for &(_, below_v) in other.iter().flatten().filter(|(other, _)| *other == value) {
            // One reading of a value is no tie.
            let ties = sample.pmf(value)? - 1.0 / sample.total();
            covariance -= ties * below_u * (1.0 - below_v);
        }
    }
    Ok(covariance.max(0.0))
}

/// The values on either side of the mid-quantile at `level`, and how much of each is below it.
type PartlyBelow<T> = Option<[(T, f64); 2]>;

fn partly_below<D: Discrete>(sample: &D, level: f64) -> Result<PartlyBelow<D::Value>> {
    let value = sample.left_quantile(level)?;
    let (lower, upper) = match sample.neighbours(value) {
        (_, Some(next)) if level >= sample.mid_cdf(value)? => (value, next),
        (Some(previous), _) if level <= sample.mid_cdf(value)? => (previous, value),
        _ => return Ok(None),
    };
    let (start, end) = (sample.mid_cdf(lower)?, sample.mid_cdf(upper)?);
    let way = (level - start) / (end - start);
    Ok(Some([(lower, (1.0 + way) / 2.0), (upper, way / 2.0)]))
}
