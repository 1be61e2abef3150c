//! Whether a rising line fits inside a band.
//!
//! At slope b, the intercept must be at least the greatest `lower − b x` and at most the least
//! `upper − b x`. The first less the second is a convex polyline in b. Newton's method finds each
//! end of the range where it is not positive, in a few passes over the band.

use super::band::BandPoint;
use super::curves::CurvePoint;
use super::limits::joint_limits;
use crate::distributions::Discrete;
use crate::distributions::models::Model;
use crate::elements::{Element, Error, Result, finite};

/// Each pass at least quarters the product of the polyline's height and slope.
const MAX_PASSES: u32 = 100;

/// The lines that lie inside a band. Their slopes are the scales that suit the model.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Lines {
    /// The least slope, which is at least 0.
    pub least_slope: f64,
    /// The greatest slope, which may be infinite.
    pub greatest_slope: f64,
    /// An intercept that suits the least slope.
    pub intercept: f64,
}

/// The lower and upper limits that rank highest and lowest by `key`, if any are finite.
fn tightest(band: &[BandPoint], key: impl Fn(CurvePoint) -> f64) -> [Option<(f64, CurvePoint)>; 2] {
    let (mut floor, mut ceiling) = (None, None);
    for &BandPoint { x, lower, upper, .. } in band {
        let (lower, upper) = (CurvePoint { x, y: lower }, CurvePoint { x, y: upper });
        if lower.y > f64::NEG_INFINITY && floor.is_none_or(|(best, _)| key(lower) > best) {
            floor = Some((key(lower), lower));
        }
        if upper.y < f64::INFINITY && ceiling.is_none_or(|(best, _)| key(upper) < best) {
            ceiling = Some((key(upper), upper));
        }
    }
    [floor, ceiling]
}

fn slope_between(a: CurvePoint, b: CurvePoint) -> Result<f64> {
    finite(finite(a.y - b.y)? / finite(a.x - b.x)?)
}

/// The first slope that fits, going from `slope` up (`direction` 1) or down (−1), and the range of
/// its intercepts.
fn first_fit(
    band: &[BandPoint],
    mut slope: f64,
    direction: f64,
) -> Result<Option<(f64, [f64; 2])>> {
    for _ in 0..MAX_PASSES {
        let [floor, ceiling] = tightest(band, |point| point.y - slope * point.x);
        let least = floor.map_or(f64::NEG_INFINITY, |(intercept, _)| intercept);
        let greatest = ceiling.map_or(f64::INFINITY, |(intercept, _)| intercept);
        let fit = Ok(Some((slope, [least, greatest])));
        let Some(((_, floor), (_, ceiling))) = floor.zip(ceiling) else { return fit };
        // Rounding must not lose a line that touches both limits.
        let rounding = |at: CurvePoint| f64::EPSILON * at.y.abs().max((slope * at.x).abs());
        if finite(least)? - finite(greatest)? <= 2.0 * (rounding(floor) + rounding(ceiling)) {
            return fit;
        }
        if direction * (floor.x - ceiling.x) <= 0.0 {
            return Ok(None);
        }
        let next = slope_between(floor, ceiling)?;
        if direction * (next - slope) <= 0.0 {
            // Only rounding keeps the limits apart.
            return fit;
        }
        slope = next;
    }
    Err(Error::NoConvergence)
}

/// The rising lines inside a band, or none.
///
/// A [`confidence_band`](super::confidence_band) holds at each point alone, so a large sample of the
/// right family often leaves no line in it. To test a model, use [`line_test`].
pub fn line_in_band(band: &[BandPoint]) -> Result<Option<Lines>> {
    band.iter().try_for_each(|point| point.checked().map(drop))?;
    let first = band.first().ok_or(Error::Empty)?;
    let Some((least_slope, [least, greatest])) = first_fit(band, 0.0, 1.0)? else {
        return Ok(None);
    };
    let intercept = finite((first.y - least_slope * first.x).max(least).min(greatest))?;
    // The steepest lines meet the leftmost lower limit and the rightmost upper one.
    let greatest_slope = match tightest(band, |point| -point.x) {
        [Some((_, floor)), Some((_, ceiling))] if floor.x < ceiling.x => {
            let steepest = first_fit(band, slope_between(floor, ceiling)?, -1.0)?;
            steepest.map(|(slope, _)| slope).filter(|&it| it > least_slope).unwrap_or(least_slope)
        }
        _ => f64::INFINITY,
    };
    Ok(Some(Lines { least_slope, greatest_slope, intercept }))
}

/// The lines that the sample's Q-Q plot could follow; none if no location and scale suit the model.
///
/// Samples of the model's family, rounded to the nearest step or not, fail with probability at most
/// `alpha`, and the slopes hold their true scale with confidence `1 − alpha`. It costs O(log n).
///
/// ```
/// use midq::models::{Family, Model};
///
/// let squares: Vec<i32> = (0..300).map(|root| root * root).collect();
/// let sample = midq::Sorted::new(&squares)?;
/// assert_eq!(midq::shape::line_test(&sample, &Model::standard(Family::Normal)?, 0.05)?, None);
/// # Ok::<(), midq::Error>(())
/// ```
pub fn line_test(sample: &impl Discrete, model: &Model, alpha: f64) -> Result<Option<Lines>> {
    let median = sample.left_quantile(0.5)?;
    // The model's own location could round its quantiles together.
    let limits = joint_limits(sample, median, &model.placed(0.0, 1.0)?, alpha)?;
    let Some(lines) = line_in_band(limits.as_flattened())? else { return Ok(None) };
    let least_slope = finite(lines.least_slope / model.scale())?;
    Ok(Some(Lines {
        least_slope,
        greatest_slope: lines.greatest_slope / model.scale(),
        intercept: finite(median.to_f64() + lines.intercept - least_slope * model.location())?,
    }))
}
