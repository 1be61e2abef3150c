//! Tests of whether two samples are from one population.

use core::f64::consts::PI;

use libm::{exp, sqrt};

use super::merge::merge;
use crate::analysis::intervals::PValues;
use crate::distributions::Discrete;
use crate::distributions::models::{Family, MIN_SHAPE, Model, Tails, normal};
use crate::elements::{Element, Error, Result, Sum};

/// The p-values of the hypothesis that two samples are from one population.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct TwoSampleTest {
    /// By Mann and Whitney's test. `greater` is small if the second sample's values tend to be
    /// greater.
    pub shift: PValues,
    /// By Kolmogorov and Smirnov's test, which sees a change of spread or shape too.
    pub any_difference: f64,
}

/// Tests two samples of independent readings, with ties or without, in O(n + m). Consecutive sensor
/// readings are seldom independent; [`drift`](crate::drift) measures their change instead.
///
/// ```
/// use midq::Sorted;
///
/// let control = Sorted::new(&[1, 2, 2, 3, 4, 4, 5, 7])?;
/// let treated = Sorted::new(&[4, 6, 6, 7, 8, 9, 9, 12])?;
/// assert!(midq::comparison::two_sample_test(&control, &treated)?.shift.greater < 0.01);
/// # Ok::<(), midq::Error>(())
/// ```
pub fn two_sample_test<T: Element>(
    first: &impl Discrete<Value = T>,
    second: &impl Discrete<Value = T>,
) -> Result<TwoSampleTest> {
    first.require_exact().and(second.require_exact())?;
    let (n, m) = (first.sample_size()? as f64, second.sample_size()? as f64);
    Error::Empty.unless(n > 0.0 && m > 0.0)?;
    let (all, mut distance) = (n + m, 0f64);
    // Of the ranks less their mean: the second sample's sum, and the pooled moments.
    let [mut excess, mut squares, mut cubes] = [Sum::default(); 3];
    // The commonest value's ties, and the least step from its rank to another.
    let (mut commonest, mut step, mut last) = (0.0, f64::INFINITY, f64::INFINITY);
    for [a, b] in merge(first, second) {
        let (ties, rank) = (a.weight + b.weight, a.middle() + b.middle() - all / 2.0);
        excess.add(b.weight * rank);
        squares.add(ties * rank * rank);
        cubes.add(ties * rank * rank * rank);
        distance = distance.max((a.through / n - b.through / m).abs());
        if ties > commonest {
            (commonest, step) = (ties, (last + ties) / 2.0);
        } else if last == commonest {
            step = step.min((last + ties) / 2.0);
        }
        last = ties;
    }
    let any_difference = kolmogorov_tail(distance * sqrt(n * m / all));
    if commonest == all {
        return Ok(TwoSampleTest { shift: PValues::new(1.0, 1.0), any_difference });
    }
    // The moments of that sum over all the ways to deal the pooled values into the two samples.
    let pairs = n * m / (all * (all - 1.0));
    let spread = sqrt(pairs * squares.value());
    let third = pairs * (n - m) / (all - 2.0).max(1.0) * cubes.value();
    let skewness = third / (spread * spread * spread);
    // Where most values are tied, the sum moves by whole steps from their rank.
    let correction = if 2.0 * commonest > all { step / 2.0 } else { 0.5 };
    let greater = upper_tail((excess.value() - correction) / spread, skewness)?;
    let less = upper_tail((-excess.value() - correction) / spread, -skewness)?;
    Ok(TwoSampleTest { shift: PValues::new(greater, less), any_difference })
}

/// The chance of a standardised sum above `z`. Ties and unequal samples can make its tail longer
/// than a normal one, and a gamma law of the same skewness then stands in.
fn upper_tail(z: f64, skewness: f64) -> Result<f64> {
    let symmetric = normal::tails(z).upper;
    if skewness < 1e-3 {
        return Ok(symmetric);
    }
    let shape = (4.0 / (skewness * skewness)).max(MIN_SHAPE);
    let Tails { upper, .. } =
        Model::standard(Family::Gamma(shape))?.tails_at(shape + z * sqrt(shape))?;
    Ok(upper.max(symmetric))
}

/// The chance that a Brownian bridge strays further than `reach` from zero.
fn kolmogorov_tail(reach: f64) -> f64 {
    // Each series needs only a few terms on its own side of 1.
    let terms = [1.0, 2.0, 3.0, 4.0, 5.0].into_iter();
    if reach < 0.1 {
        1.0
    } else if reach < 1.0 {
        let term =
            |k: f64| exp(-(2.0 * k - 1.0) * (2.0 * k - 1.0) * PI * PI / (8.0 * reach * reach));
        1.0 - sqrt(2.0 * PI) / reach * terms.map(term).sum::<f64>()
    } else {
        2.0 * terms.rfold(0.0, |rest, k| exp(-2.0 * k * k * reach * reach) - rest)
    }
}
