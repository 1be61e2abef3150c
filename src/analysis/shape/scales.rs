//! Measures of scale that weigh the quantile function by a score.

use crate::analysis::moments::finite_range;
use crate::distributions::models::{Tails, finite, normal};
use crate::distributions::{Atom, Discrete};
use crate::elements::{Element, Error, Result, Sum};

/// Summation by parts: each gap between values, times a weight that depends on the cdf across it.
/// Unlike a sum over the values, it does not cancel when they are far from zero.
fn weighted_gaps<D: Discrete>(
    distribution: &D,
    mut weight: impl FnMut(Tails, &Atom<D::Value>) -> f64,
) -> Result<f64> {
    distribution.require_exact()?;
    let (mut previous, total) = (finite_range(distribution)?.0, distribution.total());
    let mut sum = Sum::default();
    for atom in distribution.atoms().skip(1) {
        let cdf = Tails { lower: atom.below / total, upper: (total - atom.below) / total };
        let weight = weight(cdf, &atom);
        Error::Nan.unless(!weight.is_nan())?;
        sum.add(weight * atom.value.minus(previous));
        previous = atom.value;
    }
    finite(sum.value())
}

/// The scale `∫ J(u) Q(u) du` for a score J whose integral is zero, given an antiderivative of J.
/// That is called once for each gap between distinct values, at a `u` from 0 to 1.
///
/// Of all the antiderivatives, pass the one that is zero at 0 and 1.
pub fn score_scale(
    distribution: &impl Discrete,
    antiderivative: impl Fn(f64) -> f64,
) -> Result<f64> {
    let vanishes = |u| antiderivative(u).abs() <= 1e-9;
    Error::InvalidParameter.unless(vanishes(0.0) && vanishes(1.0))?;
    weighted_gaps(distribution, |cdf, _| -antiderivative(cdf.lower))
}

/// The scale for the score `u − ½`: a quarter of the mean distance between two draws. O(n).
pub fn linear_scale(distribution: &impl Discrete) -> Result<f64> {
    weighted_gaps(distribution, |cdf, _| 0.5 * cdf.lower * cdf.upper)
}

/// The scale for the normal score, which estimates a normal population's standard deviation. O(n).
pub fn normal_scale(distribution: &impl Discrete) -> Result<f64> {
    let mut walk = normal::Walk::START;
    weighted_gaps(distribution, |cdf, _| walk.at(cdf).1)
}

/// Parzen's log ρ²: the logarithm of the squared [`normal_scale`] over the variance. O(n).
///
/// It is negative, and nearer to zero for more normal data. 5% of normal samples fall below −0.21
/// at n = 10, −0.028 at n = 100 and −0.0032 at n = 1000.
///
/// ```
/// let sample = midq::Sorted::new(&[9, 10, 11, 21, 26, 48, 56, 60, 60, 99])?;
/// assert!((midq::shape::normality(&sample)? + 0.153321).abs() < 1e-6);
/// # Ok::<(), midq::Error>(())
/// ```
pub fn normality(distribution: &impl Discrete) -> Result<f64> {
    distribution.require_exact()?;
    // The moments are gathered in the same pass. About the median, which is within a standard
    // deviation of the mean, they cancel by at most half.
    let (least, centre) = (finite_range(distribution)?.0, distribution.left_quantile(0.5)?);
    let (mut walk, mut moments) = (normal::Walk::START, [Sum::default(); 2]);
    let mut gather = |share: f64, deviation: f64| {
        moments[0].add(share * deviation);
        moments[1].add(share * deviation * deviation);
    };
    let total = distribution.total();
    gather(distribution.pmf(least)?, least.minus(centre));
    let scale = weighted_gaps(distribution, |cdf, atom| {
        gather(atom.weight / total, atom.value.minus(centre));
        walk.at(cdf).1
    })?;
    let [first, second] = moments.map(Sum::value);
    let variance = finite(second - first * first)?;
    Error::AllTied.unless(scale > 0.0)?;
    // Otherwise the squares have underflowed.
    Error::Undefined.unless(variance.is_normal())?;
    finite(2.0 * libm::log(scale / libm::sqrt(variance)))
}
