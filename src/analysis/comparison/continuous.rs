//! Comparisons whose reference is a continuous model.

use core::iter;

use super::curve::{Comparison, ORIGIN};
use crate::analysis::precision::check_integers_resolved;
use crate::analysis::shape::CurvePoint;
use crate::distributions::models::{Model, Tails};
use crate::distributions::{Discrete, Distribution};
use crate::elements::{Element, Error, Point, Probability, Result, finite};

/// The model's cdf by the copy that analyses share, where its own method would inline every family.
#[inline]
pub(super) fn share_below(model: &Model, value: impl Element) -> Result<f64> {
    Ok(model.split_at_value(value.to_f64())?.below)
}

/// The mass of `other` beyond the ends of the reference's support.
fn beyond_support(reference: &Model, other: &impl Distribution) -> Result<f64> {
    let at = |p: f64| other.split(Point::real(reference.left_quantile(p)?));
    let (low, high) = (at(0.0)?, at(1.0)?);
    Ok((low.below + (high.total - high.through)) / low.total)
}

/// The comparison of two models. Each query costs O(1); the density needs `0 < u < 1`.
///
/// ```
/// use midq::comparison::{Comparison, ModelCurve};
/// use midq::models::{Family, Model};
///
/// let standard = Model::standard(Family::Normal)?;
/// let curve = ModelCurve::new(&standard, &standard.placed(1.0, 1.0)?)?;
/// assert!((curve.share(0.5)? - 0.158655).abs() < 1e-6);
/// # Ok::<(), midq::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct ModelCurve {
    reference: Model,
    other: Model,
}

impl ModelCurve {
    /// Compares `other` with `reference`. It fails with [`Error::Precision`] if extreme shapes pack
    /// over 10⁻⁵ of both laws between the same two doubles.
    pub fn new(reference: &Model, other: &Model) -> Result<Self> {
        // In the reference's own units, a location far from zero costs no digits.
        let location = (other.location() - reference.location()) / reference.scale();
        let other = other.placed(location, other.scale() / reference.scale());
        let (reference, other) = (reference.placed(0.0, 1.0)?, other.map_err(|_| Error::Overflow)?);
        // A law is densest at one of its ends, or else about as dense at its median as anywhere.
        for p in [0.0, 0.5, 1.0] {
            let at = reference.left_quantile(p)?;
            let is_packed = |model| {
                Ok(share_below(model, at.next_up())? - share_below(model, at.next_down())? > 1e-5)
            };
            Error::Precision
                .unless(!(at.is_finite() && is_packed(&reference)? && is_packed(&other)?))?;
        }
        Ok(Self { reference, other })
    }

    /// The loss between the two quantiles at `p` under one model plus that under the other.
    pub(super) fn gap(&self, p: f64) -> Result<f64> {
        let loss =
            |under: &Model, of: &Model| Ok((p - share_below(under, of.left_quantile(p)?)?).abs());
        Ok(loss(&self.reference, &self.other)? + loss(&self.other, &self.reference)?)
    }
}

impl Comparison for ModelCurve {
    fn share(&self, u: f64) -> Result<f64> {
        if u == 0.0 { Ok(0.0) } else { share_below(&self.other, self.reference.left_quantile(u)?) }
    }

    fn density(&self, u: f64) -> Result<f64> {
        let (value, density) = self.reference.quantile_and_density(Tails::inside(u)?)?;
        finite(self.other.density(finite(value)?)? / density)
    }

    fn inverse(&self, p: f64) -> Result<f64> {
        if p == 0.0 { Ok(0.0) } else { share_below(&self.reference, self.other.left_quantile(p)?) }
    }

    fn unmatched(&self) -> Result<f64> {
        beyond_support(&self.reference, &self.other)
    }
}

/// The comparison of data with a model. Each query costs O(log n).
///
/// D is a step function. The density is the slope of the line through its
/// [`vertices`](Self::vertices), which passes through the middle of each step.
///
/// ```
/// use midq::Sorted;
/// use midq::comparison::{Comparison, SampleCurve};
/// use midq::models::{Family, Model};
///
/// let (model, data) = (Model::standard(Family::Normal)?, Sorted::new(&[0, 0, 1])?);
/// assert_eq!(SampleCurve::new(&model, &data)?.share(0.5)?, 2.0 / 3.0);
/// # Ok::<(), midq::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct SampleCurve<'a, F> {
    reference: &'a Model,
    data: &'a F,
}

const FAR_CORNER: CurvePoint = CurvePoint { x: 1.0, y: 1.0 };

impl<'a, F: Discrete> SampleCurve<'a, F> {
    /// Compares `data` with `reference`.
    pub fn new(reference: &'a Model, data: &'a F) -> Result<Self> {
        data.require_exact().and(check_integers_resolved(data))?;
        Error::Empty.unless(data.total() > 0.0).map(|()| Self { reference, data })
    }

    /// The PP plot, in O(n): (0, 0), each value's mid-distribution against the model's cdf, (1, 1).
    pub fn vertices(&self) -> impl Iterator<Item = Result<CurvePoint>> + Clone {
        let (model, total) = (self.reference, self.data.total());
        let middles = self.data.atoms().map(move |atom| {
            Ok(CurvePoint { x: share_below(model, atom.value)?, y: atom.middle() / total })
        });
        iter::once(Ok(ORIGIN)).chain(middles).chain([Ok(FAR_CORNER)])
    }

    fn vertex(&self, value: Option<F::Value>, missing: CurvePoint) -> Result<CurvePoint> {
        let Some(value) = value else { return Ok(missing) };
        let reference = share_below(self.reference, value)?;
        Ok(CurvePoint { x: reference, y: self.data.mid_cdf(value)? })
    }
}

impl<F: Discrete> Comparison for SampleCurve<'_, F> {
    fn share(&self, u: f64) -> Result<f64> {
        let value = self.reference.left_quantile(u)?;
        if u == 0.0 { Ok(0.0) } else { self.data.cdf(Point::real(value)) }
    }

    fn density(&self, u: f64) -> Result<f64> {
        let (value, side) = Point::real(self.reference.left_quantile(u)?).nearest()?;
        let (mut lower, mut upper) = self.data.neighbours(value);
        if self.data.pmf(value)? > 0.0 {
            // At a vertex the slope is the one on its left, where there is a left.
            let is_passed = side.is_gt() || (side.is_eq() && u == 0.0);
            *(if is_passed { &mut lower } else { &mut upper }) = Some(value);
        }
        let (from, to) = (self.vertex(lower, ORIGIN)?, self.vertex(upper, FAR_CORNER)?);
        finite((to.y - from.y) / (to.x - from.x).max(0.0))
    }

    fn inverse(&self, p: f64) -> Result<f64> {
        let value = self.data.left_quantile(p.real()?)?;
        if p == 0.0 { Ok(0.0) } else { share_below(self.reference, value) }
    }

    fn unmatched(&self) -> Result<f64> {
        beyond_support(self.reference, self.data)
    }
}
