//! A test of normality that rounding does not mislead.

use libm::{exp, log, sqrt};

use crate::analysis::precision::{Zoom, finite_range};
use crate::distributions::Discrete;
use crate::distributions::models::{Tails, normal};
use crate::elements::{Error, Result, Sum};

/// How much of the test's level goes to checking each end.
const SHARE_OF_ENDS: f64 = 0.01;

/// The p-value of the hypothesis that independent readings are normal, in O(n). It needs five
/// values, of which four differ.
///
/// It judges how straight the Q-Q plot is halfway between distinct values, where rounding to the
/// nearest step does not change the cdf. So ADC counts of normal noise pass as often as the noise.
///
/// ```
/// let noise = midq::Histogram::new(510u16, &[19u32, 213, 498, 246, 24])?;
/// assert!(midq::shape::normality_test(&noise)? > 0.05);
/// let skewed = midq::Histogram::new(510u16, &[40u32, 500, 300, 100, 60])?;
/// assert!(midq::shape::normality_test(&skewed)? < 0.001);
/// # Ok::<(), midq::Error>(())
/// ```
pub fn normality_test(sample: &impl Discrete) -> Result<f64> {
    sample.require_exact()?;
    let count = sample.sample_size()? as f64;
    let (zoom, centre) = (Zoom::for_range(finite_range(sample)?), sample.left_quantile(0.5)?);
    // For each gap between values: its weight, the normal score of the cdf, and twice its middle.
    let gaps = sample.atoms().zip(sample.atoms().skip(1)).map(|(low, high)| {
        let above = (count - high.through + high.weight) / count;
        let z = normal::quantile(Tails { lower: low.through / count, upper: above });
        let middle = zoom.difference(low.value, centre) + zoom.difference(high.value, centre);
        // The harmonic mean, so that a stray value beside a large tie does not borrow its weight.
        (2.0 * low.weight * high.weight / (low.weight + high.weight) / (count - 1.0), z, middle)
    });
    let distinct = 1 + gaps.clone().take(3).count();
    Error::AllTied.unless(distinct > 1)?;
    Error::TooFewValues.unless(distinct >= 4 && count >= 5.0)?;

    let mut sums = [Sum::default(); 6];
    for (weight, z, y) in gaps {
        let terms = [1.0, z, y, z * z, z * y, y * y];
        sums.iter_mut().zip(terms).for_each(|(sum, term)| sum.add(weight * term));
    }
    let [total, z, y, zz, zy, yy] = sums.map(Sum::value);
    let r = (zy - z * y / total) / sqrt(zz - z * z / total) / sqrt(yy - y * y / total);
    Error::Precision.unless(r.is_finite())?;

    // Ties at an extreme stand for its own step. If the line expects many values beyond that, as it
    // does where a sensor saturates, the chance of seeing none counts too.
    let slope = (zz - z * z / total) / (zy - z * y / total);
    let mut chance_of_ends = 1f64;
    for p in [0.0, 1.0] {
        let extreme = sample.left_quantile(p)?;
        let (previous, next) = sample.neighbours(extreme);
        if let Some(inner) = previous.or(next)
            && sample.pmf(extreme)? * count > 1.5
        {
            let edge = 3.0 * zoom.difference(extreme, centre) - zoom.difference(inner, centre);
            let tails = normal::tails(z / total + slope * (edge - y / total));
            let expected = count * if p == 0.0 { tails.lower } else { tails.upper };
            chance_of_ends = chance_of_ends.min(exp(-expected) / SHARE_OF_ENDS);
        }
    }
    // Without ties the weights add up to 1. With them, the gaps show only that share of the plot.
    Ok(chance_of_misfit(count, (total * (1.0 - r * r)).max(f64::MIN_POSITIVE)).min(chance_of_ends))
}

/// How often `count` normal values have a greater 1 − r². Its logarithm is about normal, with a
/// median and a spread that were fitted to simulations of 5 to 100,000 values.
fn chance_of_misfit(count: f64, misfit: f64) -> f64 {
    let median = (log(log(count)) - 0.58 + 1.3 / count) / count;
    let spread = 0.285 + 1.02 / log(count);
    normal::tails(log(misfit / median) / spread).upper
}
