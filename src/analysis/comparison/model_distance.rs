//! Hosseini's quantile distances from a continuous model.

use super::continuous::{ModelCurve, share_below};
use super::distance::{QuantileDistance, is_near};
use super::levels::Levels;
use super::quadrature::integrate;
use crate::distributions::{Atom, Discrete};
use crate::elements::{Element, Error, Result, Sum};
use crate::models::Model;

/// The quantile distance between data and a model, in O(n).
///
/// ```
/// use midq::comparison::{Levels, distance_to_model};
/// use midq::models::{Family, Model};
///
/// let (data, flat) = (midq::Sorted::new(&[0.25, 0.75])?, Model::standard(Family::Uniform)?);
/// let distance = distance_to_model(&data, &flat, Levels::ALL)?;
/// assert_eq!((distance.sup, distance.integral), (0.25, 0.125));
/// # Ok::<(), midq::Error>(())
/// ```
pub fn distance_to_model(
    data: &impl Discrete,
    model: &Model,
    levels: Levels<'_>,
) -> Result<QuantileDistance> {
    to_model(data, model, levels, true)
}

/// The quantile distance between two models, by adaptive quadrature to about 10⁻¹⁰.
pub fn distance_between_models(
    first: &Model,
    second: &Model,
    levels: Levels<'_>,
) -> Result<QuantileDistance> {
    between_models(first, second, levels, true)
}

/// The sup is left at zero unless it is asked for.
pub(super) fn between_models(
    first: &Model,
    second: &Model,
    levels: Levels<'_>,
    finds_sup: bool,
) -> Result<QuantileDistance> {
    let curve = ModelCurve::new(first, second)?;
    let mut distance = QuantileDistance { sup: 0.0, integral: 0.0, is_exact: true };
    for &interval in levels.intervals() {
        let (integral, sup) = integrate(interval, finds_sup, |p| curve.gap(p))?;
        distance.integral += integral;
        distance.sup = distance.sup.max(sup);
    }
    Ok(distance)
}

/// The sup is left at zero unless it is asked for.
pub(super) fn to_model(
    data: &impl Discrete,
    model: &Model,
    levels: Levels<'_>,
    finds_sup: bool,
) -> Result<QuantileDistance> {
    let (total, is_counted) = (data.total(), data.sample_size().is_ok());
    Error::Empty.unless(total > 0.0)?;
    let (mut own_levels, mut straddling_levels) = (levels, levels);
    let mut sweep =
        Sweep { model, atoms: data.atoms(), next_image: -1.0, pending: 0.0, passed: 0.0 };
    let (mut integral, mut sup, mut low) = (Sum::default(), 0.0, 0.0);
    for atom in data.atoms() {
        let (image, high) = (share_below(model, atom.value)?, atom.through / total);
        let mut term = 0.0;
        // Where the value is the data's quantile, the model's loss is |p − image|.
        for [start, end] in own_levels.clip(low, high) {
            let (from, to) = (start - image, end - image);
            term += (to * to.abs() - from * from.abs()) / 2.0;
            if !finds_sup || (!is_counted && is_near(start, end)) {
                continue;
            }
            // The gap grows as p moves away from the image, so it is greatest at an end.
            let mut reach = |distance: f64, between: f64| {
                let gap = distance + if between > 0.0 { between / total } else { 0.0 };
                sup = if gap > sup { gap } else { sup };
            };
            if start < image {
                reach(-from, atom.below - sweep.mass_while(|image| image <= start)?);
            }
            if end > image {
                reach(to, sweep.mass_while(|image| image < end)? - atom.through);
            }
        }
        // Where it lies between the two quantiles, its mass is in the data's loss.
        let (from, to) = if image < low { (image, low) } else { (high, image) };
        if from < to {
            let length: f64 =
                straddling_levels.clip(from, to).map(|[start, end]| end - start).sum();
            term += (high - low) * length;
        }
        integral.add(term);
        low = high;
    }
    Ok(QuantileDistance { sup, integral: integral.value(), is_exact: data.is_exact() })
}

/// Finds the data's mass below ever higher quantiles of the model, in one walk.
struct Sweep<'a, I> {
    model: &'a Model,
    atoms: I,
    /// The model's cdf at the first value not yet passed, and the mass through that value.
    next_image: f64,
    pending: f64,
    passed: f64,
}

impl<T: Element, I: Iterator<Item = Atom<T>>> Sweep<'_, I> {
    #[inline]
    fn mass_while(&mut self, is_passed: impl Fn(f64) -> bool) -> Result<f64> {
        while is_passed(self.next_image) {
            self.passed = self.pending;
            (self.next_image, self.pending) = match self.atoms.next() {
                Some(atom) => (share_below(self.model, atom.value)?, atom.through),
                None => (f64::INFINITY, self.passed),
            };
        }
        Ok(self.passed)
    }
}
