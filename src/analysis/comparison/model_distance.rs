//! Hosseini's quantile distances from a continuous model.

use super::continuous::ModelCurve;
use super::distance::{QuantileDistance, is_near};
use super::images::Images;
use super::levels::Levels;
use super::quadrature::integrate;
use super::sweep::{BATCH, Masses, Sweep, take_batch};
use crate::analysis::precision::check_integers_resolved;
use crate::distributions::models::Model;
use crate::distributions::{Atom, Discrete};
use crate::elements::lanes::{greater, lesser, sum};
use crate::elements::{Element, Error, Result, Sum};
use crate::order::Backend;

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
    check_integers_resolved(data)?;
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
    let (mut atoms, mut atoms_ahead) = (data.atoms(), data.atoms());
    let (mut cdf, mut cdf_ahead) = (Images::under(model), Images::under(model));
    // Probabilities order as their bits do.
    let mut sweep = Sweep::new(|keys: &mut [u64], masses: &mut Masses| {
        take_images(&mut atoms_ahead, &mut cdf_ahead, bytemuck::must_cast_slice_mut(keys), masses)
    });
    let (mut images, mut masses) = ([0.0; BATCH], [0.0; BATCH + 1]);
    let (mut integral_levels, mut sup_levels) = (levels, levels);
    let (mut integral, mut sup) = (Sum::default(), 0.0);
    while let len @ 1.. = take_images(&mut atoms, &mut cdf, &mut images, &mut masses)? {
        integral.add(integrate_batch(&images, &masses, total, &mut integral_levels));
        if !finds_sup {
            continue;
        }
        let mut low = masses[0] / total;
        for ((&image, below), through) in images.iter().zip(&masses).zip(&masses[1..]).take(len) {
            let high = through / total;
            for [start, end] in sup_levels.clip(low, high) {
                if !is_counted && is_near(start, end) {
                    continue;
                }
                // The gap grows as p moves away from the image, so it is greatest at an end.
                if start < image {
                    let between = below - sweep.mass_below(start.to_bits() + 1)?;
                    sup = greater(image - start + greater(between, 0.0) / total, sup);
                }
                if end > image {
                    let between = sweep.mass_below(end.to_bits())? - through;
                    sup = greater(end - image + greater(between, 0.0) / total, sup);
                }
            }
            low = high;
        }
    }
    Ok(QuantileDistance { sup, integral: integral.value(), is_exact: data.is_exact() })
}

/// Takes a batch of atoms, and writes their images: the model's cdf at each value.
#[inline(never)]
fn take_images<T: Element>(
    atoms: &mut (impl Iterator<Item = Atom<T>> + Clone),
    cdf: &mut Images<'_>,
    images: &mut [f64],
    masses: &mut Masses,
) -> Result<usize> {
    let mut values = [0.0; BATCH];
    // A local copy of the walk stays in registers.
    let mut walk = atoms.clone();
    let len = take_batch(&mut walk, T::to_f64, &mut values, masses);
    *atoms = walk;
    cdf.write(values.get(..len).unwrap_or_default(), images.get_mut(..len).unwrap_or_default())?;
    Ok(len)
}

/// One batch's part of the gap's integral. Spare places have no mass, so they add nothing.
#[inline(never)]
fn integrate_batch(
    images: &[f64; BATCH],
    masses: &Masses,
    total: f64,
    levels: &mut Levels<'_>,
) -> f64 {
    Backend::best().vectorize(
        #[inline(always)]
        || {
            let (mut shares, mut terms) = (*masses, [0.0; BATCH]);
            shares.iter_mut().for_each(|share| *share /= total);
            for [start, end] in levels.clip(lesser(images[0], shares[0]), 1.0) {
                let within = |p: f64| lesser(greater(p, start), end);
                let steps = shares.iter().zip(&shares[1..]);
                for ((term, &image), (&low, &high)) in terms.iter_mut().zip(images).zip(steps) {
                    // Where the value is the data's quantile, the model's loss is |p − image|.
                    let (from, to) = (within(low) - image, within(high) - image);
                    // Where it lies between the two quantiles, its mass is in the data's loss.
                    let beyond = greater(within(low) - within(image), within(image) - within(high));
                    *term += (to * to.abs() - from * from.abs()) / 2.0
                        + (high - low) * greater(beyond, 0.0);
                }
                if end == 1.0 || shares.iter().chain(images).all(|&p| p <= end) {
                    break;
                }
            }
            sum(terms)
        },
    )
}
