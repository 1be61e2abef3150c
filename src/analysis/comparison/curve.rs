//! What every comparison distribution answers, and the case of two discrete distributions.

use core::iter;

use super::distance::is_near;
use super::merge::merge;
use crate::analysis::shape::CurvePoint;
use crate::distributions::{Discrete, Distribution, Split};
use crate::elements::{Element, Error, Probability, Result, Sum, finite};

pub(super) const ORIGIN: CurvePoint = CurvePoint { x: 0.0, y: 0.0 };

/// Parzen's comparison distribution D: where one distribution F lies among the quantiles of a
/// reference G. If the two are equal, D(u) = u and the density is 1.
///
/// Mass of F where G has none is [unmatched](Self::unmatched). It makes D jump, and there D takes
/// the lower value.
pub trait Comparison {
    /// D(u): the probability under F of the lowest share `u` of the reference.
    fn share(&self, u: f64) -> Result<f64>;
    /// The slope of D: how much likelier the reference's quantile at `u` is under F than under G.
    fn density(&self, u: f64) -> Result<f64>;
    /// The least `u` at which D reaches `p`.
    fn inverse(&self, p: f64) -> Result<f64>;
    /// The probability under F of the values that the reference cannot take.
    fn unmatched(&self) -> Result<f64>;
}

/// The left quantile of F at `p` > 0, from the reference and a comparison with it, known or fitted.
///
/// ```
/// use midq::Sorted;
/// use midq::comparison::{Pooled, PpCurve, quantile_through};
///
/// let (control, treated) = (Sorted::new(&[1, 2, 2, 3])?, Sorted::new(&[2, 3, 3, 3])?);
/// let everyone = Pooled::new(&control, &treated)?;
/// assert_eq!(quantile_through(&everyone, &PpCurve::new(&everyone, &treated)?, 0.5)?, 3);
/// # Ok::<(), midq::Error>(())
/// ```
pub fn quantile_through<D: Distribution>(
    reference: &D,
    comparison: &impl Comparison,
    p: f64,
) -> Result<D::Value> {
    reference.require_exact()?;
    Error::InvalidProbability.unless(p > 0.0)?;
    Error::SupportMismatch.unless(comparison.unmatched()? == 0.0)?;
    reference.left_quantile(comparison.inverse(p)?)
}

/// A whole PP plot in a few numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct PpSummary {
    /// The area beneath the curve: the chance that a draw from the other distribution is below one
    /// from the reference, counting half of a tie. It is Mann and Whitney's U over n·m.
    pub area: f64,
    /// The probability, under the other distribution, of the values that the reference lacks.
    pub unmatched: f64,
    /// The greatest density, which is the least bound for rejection sampling.
    pub max_density: f64,
    /// False if either distribution is a summary's estimate.
    pub is_exact: bool,
}

/// The comparison of two discrete distributions: the line through their two cdfs at each value.
///
/// Its cdf, density and inverse each cost O(log n). Two samples seldom have the same values, so the
/// usual reference is the [`Pooled`](super::Pooled) sample.
///
/// ```
/// use midq::Sorted;
/// use midq::comparison::{Comparison, PpCurve};
///
/// let (reference, other) = (Sorted::new(&[1, 2, 2, 3])?, Sorted::new(&[2, 3, 3, 3])?);
/// let curve = PpCurve::new(&reference, &other)?;
/// assert_eq!((curve.share(0.75)?, curve.density(0.9)?), (0.25, 3.0));
/// assert_eq!(curve.summary().area, 7.0 / 32.0);
/// # Ok::<(), midq::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct PpCurve<'a, G, F> {
    reference: &'a G,
    other: &'a F,
}

impl<'a, T: Element, G: Discrete<Value = T>, F: Discrete<Value = T>> PpCurve<'a, G, F> {
    /// Compares `other` with `reference`.
    pub fn new(reference: &'a G, other: &'a F) -> Result<Self> {
        reference.require_exact().and(other.require_exact())?;
        Error::Empty.unless(reference.total() > 0.0 && other.total() > 0.0)?;
        Ok(Self { reference, other })
    }

    /// The origin, then one vertex for each value of either distribution, in O(n + m). `x` is the
    /// reference's cdf and `y` the other's.
    pub fn vertices(&self) -> impl Iterator<Item = CurvePoint> + Clone {
        let totals = [self.reference.total(), self.other.total()];
        let corners = merge(self.reference, self.other)
            .map(move |[g, f]| CurvePoint { x: g.through / totals[0], y: f.through / totals[1] });
        iter::once(ORIGIN).chain(corners)
    }

    /// The area, the unmatched mass and the greatest density, in O(n + m).
    pub fn summary(&self) -> PpSummary {
        let totals = [self.reference.total(), self.other.total()];
        let (mut area, mut unmatched, mut max_density) = (Sum::default(), Sum::default(), 0.0);
        for [g, f] in merge(self.reference, self.other) {
            if g.weight == 0.0 {
                unmatched.add(f.weight);
                continue;
            }
            area.add(g.weight * (f.middle() / totals[1]));
            if f.weight > 0.0 {
                let density = (f.weight / totals[1]) / (g.weight / totals[0]);
                max_density = density.max(max_density);
            }
        }
        PpSummary {
            area: area.value() / totals[0],
            unmatched: unmatched.value() / totals[1],
            max_density,
            is_exact: self.reference.is_exact() && self.other.is_exact(),
        }
    }
}

impl<T: Element, G: Discrete<Value = T>, F: Discrete<Value = T>> Comparison for PpCurve<'_, G, F> {
    fn share(&self, u: f64) -> Result<f64> {
        let value = self.reference.left_quantile(u)?;
        Ok(carry(u, self.reference.split_at_value(value)?, self.other.split_at_value(value)?))
    }

    fn density(&self, u: f64) -> Result<f64> {
        let value = self.reference.left_quantile(u)?;
        finite(self.other.pmf(value)? / self.reference.pmf(value)?)
    }

    fn inverse(&self, p: f64) -> Result<f64> {
        let value = self.other.left_quantile(p.real()?)?;
        Ok(carry(p, self.other.split_at_value(value)?, self.reference.split_at_value(value)?))
    }

    fn unmatched(&self) -> Result<f64> {
        Ok(self.summary().unmatched)
    }
}

/// The probability that is as far through one value's mass in `to` as `level` is in `from`.
fn carry(level: f64, from: Split, to: Split) -> f64 {
    if level == 0.0 {
        return 0.0;
    }
    // A vertex must map to a vertex, or a quantile taken there could land on the next value.
    if is_near(level, from.through / from.total) {
        return to.through / to.total;
    }
    let share = (level * from.total - from.below) / (from.through - from.below);
    (to.below + share.max(0.0) * (to.through - to.below)).min(to.through) / to.total
}
