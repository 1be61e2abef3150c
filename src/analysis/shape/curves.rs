//! Curves to plot, with one point for each distinct value.

use crate::analysis::QuartileSummary;
use crate::analysis::precision::check_integers_resolved;
use crate::distributions::Discrete;
use crate::distributions::models::{Model, Tails};
use crate::elements::{Element, Error, Result};

/// A vertex of a curve.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct CurvePoint {
    /// The abscissa.
    pub x: f64,
    /// The ordinate.
    pub y: f64,
}

/// Each distinct value, after the tails about its knot.
pub(crate) fn knots(distribution: &impl Discrete) -> impl Iterator<Item = (Tails, f64)> + Clone {
    let total = distribution.total();
    distribution.atoms().map(move |atom| (Tails::of_knot(&atom, total), atom.value.to_f64()))
}

/// Refuses a curve before its first point if rounding would blur the values, or if the model's
/// quantiles would overflow at its ends.
pub(super) fn check_ends(distribution: &impl Discrete, model: &Model) -> Result<()> {
    distribution.require_exact()?;
    check_integers_resolved(distribution)?;
    for is_upper in [false, true] {
        let end = distribution.left_quantile(if is_upper { 1.0 } else { 0.0 })?;
        let beyond = (0.5 * distribution.pmf(end)?).max(f64::MIN_POSITIVE);
        model.quantile_at(Tails::with(beyond, is_upper))?;
    }
    Ok(())
}

/// The quartile summary, if it has a scale.
pub(super) fn with_scale(summary: QuartileSummary) -> Result<QuartileSummary> {
    Error::AllTied.unless(summary.iqr2 > 0.0).map(|()| summary)
}

/// The Q-Q plot: each value against the model's quantile at its mid-distribution. O(n).
///
/// ```
/// use midq::models::{Family, Model};
///
/// let sample = midq::Sorted::new(&[9, 10, 11, 21, 26, 48, 56, 60, 60, 99])?;
/// let normal = Model::standard(Family::Normal)?;
/// let first = midq::shape::qq_curve(&sample, &normal)?.next().unwrap()?;
/// assert!((first.x + 1.644854).abs() < 1e-6 && first.y == 9.0);
/// # Ok::<(), midq::Error>(())
/// ```
pub fn qq_curve(
    distribution: &impl Discrete,
    model: &Model,
) -> Result<impl Iterator<Item = Result<CurvePoint>> + Clone> {
    check_ends(distribution, model)?;
    Ok(knots(distribution).map(|(knot, y)| Ok(CurvePoint { x: model.quantile_at(knot)?, y })))
}

/// The Q/Q curve: each value's [quantile/quartile score](QuartileSummary::score) against its
/// mid-distribution. O(n).
pub fn quartile_curve(
    distribution: &impl Discrete,
) -> Result<impl Iterator<Item = Result<CurvePoint>> + Clone> {
    distribution.require_exact()?;
    let summary = with_scale(QuartileSummary::of(distribution)?)?;
    Ok(knots(distribution)
        .map(move |(knot, value)| Ok(CurvePoint { x: knot.lower, y: summary.score(value)? })))
}

/// The [`qq_curve`] with both axes as quantile/quartile scores, so that data of the model's shape
/// lies on the diagonal whatever its location and scale. O(n).
pub fn aligned_qq_curve(
    distribution: &impl Discrete,
    model: &Model,
) -> Result<impl Iterator<Item = Result<CurvePoint>> + Clone> {
    // The model's location and scale do not change its scores, and could only cost digits.
    let model = model.placed(0.0, 1.0)?;
    check_ends(distribution, &model)?;
    let own = with_scale(QuartileSummary::of(distribution)?)?;
    let reference = with_scale(QuartileSummary::of(&model)?)?;
    Ok(knots(distribution).map(move |(knot, y)| {
        Ok(CurvePoint { x: reference.score(model.quantile_at(knot)?)?, y: own.score(y)? })
    }))
}
