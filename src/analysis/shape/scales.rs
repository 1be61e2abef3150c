//! Measures of scale that weigh the quantile function by a score.

use core::cell::Cell;

use crate::analysis::precision::{Zoom, finite_range, weighted_gap};
use crate::distributions::Discrete;
use crate::distributions::models::{Tails, elementary, normal, polynomial};
use crate::elements::{Error, Result, Sum, finite};

#[inline]
fn share(below: f64, total: f64) -> Tails {
    Tails { lower: below / total, upper: (total - below) / total }
}

/// Summation by parts: each gap between values, times a weight that depends on the cdf across it.
/// Unlike a sum over the values, it does not cancel when they are far from zero.
fn sum_by_parts<D: Discrete>(distribution: &D, weight: impl Fn(Tails) -> f64) -> Result<f64> {
    distribution.require_exact()?;
    let (mut previous, total) = (finite_range(distribution)?.0, distribution.total());
    let mut sum = Sum::default();
    for atom in distribution.atoms().skip(1) {
        let weight = weight(share(atom.below, total));
        Error::Nan.unless(!weight.is_nan())?;
        sum.add(weighted_gap(weight, previous, atom.value));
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
    let gave_nan = Cell::new(false);
    let at = |u| {
        let value = antiderivative(u);
        gave_nan.set(gave_nan.get() || value.is_nan());
        value
    };
    let scale = Error::InvalidParameter
        .unless(at(0.0).abs() <= 1e-9 && at(1.0).abs() <= 1e-9)
        .and_then(|()| sum_by_parts(distribution, |cdf| -at(cdf.lower)));
    Error::Nan.unless(!gave_nan.get()).and(scale)
}

/// The scale for the score `u − ½`: a quarter of the mean distance between two draws. O(n).
pub fn linear_scale(distribution: &impl Discrete) -> Result<f64> {
    sum_by_parts(distribution, |cdf| 0.5 * cdf.lower * cdf.upper)
}

/// The scale for the normal score, which estimates a normal population's standard deviation. O(n).
pub fn normal_scale(distribution: &impl Discrete) -> Result<f64> {
    let ([scale, ..], Zoom(zoom)) = normal_sums(distribution)?;
    finite(scale / zoom)
}

/// Parzen's log ρ²: the logarithm of the squared [`normal_scale`] over the variance. O(n).
///
/// It is negative, and nearer to zero for more normal data. For a p-value, see
/// [`normality_test`](super::normality_test).
///
/// ```
/// let sample = midq::Sorted::new(&[9, 10, 11, 21, 26, 48, 56, 60, 60, 99])?;
/// assert!((midq::shape::normality(&sample)? + 0.153321).abs() < 1e-6);
/// # Ok::<(), midq::Error>(())
/// ```
pub fn normality(distribution: &impl Discrete) -> Result<f64> {
    let ([scale, first, second], _) = normal_sums(distribution)?;
    let variance = finite(second - first * first)?;
    Error::AllTied.unless(scale > 0.0)?;
    // Otherwise all values but one have next to no weight.
    Error::Undefined.unless(variance.is_normal())?;
    finite(2.0 * elementary::log(scale / libm::sqrt(variance)))
}

/// Of the zoomed values: the normal scale, by parts, and the first two moments about the median.
/// That is within a standard deviation of the mean, so the moments cancel by at most half.
fn normal_sums(distribution: &impl Discrete) -> Result<([f64; 3], Zoom)> {
    distribution.require_exact()?;
    let (range, centre) = (finite_range(distribution)?, distribution.left_quantile(0.5)?);
    let (mut previous, zoom) = (range.0, Zoom::for_range(range));
    let (mut atoms, total) = (distribution.atoms(), distribution.total());
    // Dividing would slow the loop.
    let per_weight = 1.0 / total;
    let (mut stretch, mut gaps, mut sums) = (Stretch::default(), 0.0, [Sum::default(); 3]);
    loop {
        // Terms are added plainly within a stretch, and the stretches with compensation. The inner
        // loop calls nothing, so its sums stay in registers.
        let (mut first, mut second, mut beyond) = (0.0, 0.0, None);
        for atom in atoms.by_ref() {
            let (gap, deviation) =
                (zoom.difference(atom.value, previous), zoom.difference(atom.value, centre));
            let (step, moment) = (atom.below - stretch.start, atom.weight * per_weight * deviation);
            (first, second, previous) = (first + moment, second + moment * deviation, atom.value);
            if step >= stretch.length {
                beyond = Some((atom.below, gap));
                break;
            }
            gaps += gap * polynomial(step * stretch.rate, &stretch.series);
        }
        let terms = [stretch.density * gaps, first, second];
        sums.iter_mut().zip(terms).for_each(|(sum, term)| sum.add(term));
        let Some((start, gap)) = beyond else { return Ok((sums.map(Sum::value), zoom)) };
        (stretch, gaps) = (Stretch::new(start, total), gap);
    }
}

/// Cumulative weights over which one short series gives the normal density-quantile.
#[derive(Default)]
struct Stretch {
    start: f64,
    length: f64,
    density: f64,
    /// What a unit of weight adds to the argument of the series.
    rate: f64,
    series: [f64; 5],
}

impl Stretch {
    #[inline(never)]
    fn new(start: f64, total: f64) -> Self {
        let walk = normal::Walk::new(share(start, total));
        let (density, series) = (walk.density(), walk.density_series());
        let rate = 1.0 / (density * total);
        let length = if rate.is_finite() { walk.reach() * total } else { 0.0 };
        Self { start, length, density, rate, series }
    }
}
