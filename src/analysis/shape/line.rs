//! Whether a rising line fits inside a band.
//!
//! At slope b, the intercept must be at least the greatest `lower − b x` and at most the least
//! `upper − b x`. The first less the second is a convex polyline in b. Newton's method finds each
//! end of the range where it is not positive, in a few passes over the band.

use super::band::{BandPoint, confidence_band};
use super::curves::CurvePoint;
use crate::distributions::Discrete;
use crate::distributions::models::Model;
use crate::elements::{Error, Result, finite};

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
fn tightest(
    band: impl Iterator<Item = Result<BandPoint>>,
    key: impl Fn(CurvePoint) -> f64,
) -> Result<[Option<(f64, CurvePoint)>; 2]> {
    let (mut floor, mut ceiling) = (None, None);
    for point in band {
        let BandPoint { x, lower, upper, .. } = point?;
        let (lower, upper) = (CurvePoint { x, y: lower }, CurvePoint { x, y: upper });
        if lower.y > f64::NEG_INFINITY && floor.is_none_or(|(best, _)| key(lower) > best) {
            floor = Some((key(lower), lower));
        }
        if upper.y < f64::INFINITY && ceiling.is_none_or(|(best, _)| key(upper) < best) {
            ceiling = Some((key(upper), upper));
        }
    }
    Ok([floor, ceiling])
}

fn slope_between(a: CurvePoint, b: CurvePoint) -> Result<f64> {
    finite(finite(a.y - b.y)? / finite(a.x - b.x)?)
}

/// The first slope that fits, going from `slope` up (`direction` 1) or down (−1), and the range of
/// its intercepts.
fn first_fit(
    band: impl Iterator<Item = Result<BandPoint>> + Clone,
    mut slope: f64,
    direction: f64,
) -> Result<Option<(f64, [f64; 2])>> {
    for _ in 0..MAX_PASSES {
        let [floor, ceiling] = tightest(band.clone(), |point| point.y - slope * point.x)?;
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

fn line_through(band: impl Iterator<Item = Result<BandPoint>> + Clone) -> Result<Option<Lines>> {
    let first = band.clone().next().ok_or(Error::Empty)??;
    let Some((least_slope, [least, greatest])) = first_fit(band.clone(), 0.0, 1.0)? else {
        return Ok(None);
    };
    let intercept = finite((first.y - least_slope * first.x).max(least).min(greatest))?;
    // The steepest lines meet the leftmost lower limit and the rightmost upper one.
    let greatest_slope = match tightest(band.clone(), |point| -point.x)? {
        [Some((_, floor)), Some((_, ceiling))] if floor.x < ceiling.x => {
            let steepest = first_fit(band, slope_between(floor, ceiling)?, -1.0)?;
            steepest.map(|(slope, _)| slope).filter(|&it| it > least_slope).unwrap_or(least_slope)
        }
        _ => f64::INFINITY,
    };
    Ok(Some(Lines { least_slope, greatest_slope, intercept }))
}

/// The rising lines inside a stored band, or none.
pub fn line_in_band(band: &[BandPoint]) -> Result<Option<Lines>> {
    band.iter().try_for_each(|point| point.checked().map(drop))?;
    line_through(band.iter().copied().map(Ok))
}

/// The rising lines inside the [`confidence_band`]; none if no location and scale suit the model.
///
/// The band is pointwise, so `alpha` is not this test's level: at 0.05 about 1% of normal samples
/// fail at n = 100, and 10% at n = 1000. It needs no storage, and so computes the band anew in each
/// of a dozen or two O(n) passes; [`line_in_band`] is faster.
pub fn line_test(sample: &impl Discrete, model: &Model, alpha: f64) -> Result<Option<Lines>> {
    line_through(confidence_band(sample, model, alpha)?)
}
