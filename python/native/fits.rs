//! Fitting models.

use midq::comparison::{Criterion, DistanceFit};
use midq::estimation::{self, Estimate, Matrix, Unknown};
use midq::models::Family;
use midq::shape::{self, Fit, Profile};
use pyo3::prelude::*;

use crate::arguments::{Named, Reals, Stretches};
use crate::arrays::shaped;
use crate::data::Data;
use crate::errors::{Outcome, vector};
use crate::models::{Law, Source};
use crate::results::Object;
use crate::work::at_once;

/// A search takes about as long as this many passes over its data.
const SEARCH_COST: usize = 64;

fn matrix(py: Python<'_>, Matrix { location, cross, scale }: Matrix) -> Outcome<Object<'_>> {
    shaped(py, &[2, 2], vec![location, cross, cross, scale])
}

fn estimate(py: Python<'_>, found: Estimate) -> Outcome<Object<'_>> {
    let covariance = found.unit_covariance.map(|it| matrix(py, it)).transpose()?;
    record!(py, Fit(Law(found.model), covariance))
}

/// Efficient estimates of a model's location, scale or both. Its shapes stay as given.
///
/// It uses every value, or only the quantiles at the ascending `levels`, such as the `best_levels`.
#[pyfunction]
#[pyo3(signature = (data, model, unknown="both", *, levels=None))]
pub fn fit<'py>(
    py: Python<'py>,
    data: Data,
    model: Law,
    unknown: &str,
    levels: Option<Reals<'py>>,
) -> Outcome<Object<'py>> {
    let (model, unknown) = (model.0, Unknown::named(unknown)?);
    let found = match levels.as_ref().map(Reals::as_slice) {
        Some(at) => ask!(data, view => estimation::estimate_at_levels(view, &model, unknown, at)?),
        None => analyse!(py, data, view => estimation::efficient_estimate(view, &model, unknown)?),
    };
    estimate(py, found?)
}

/// As `fit`, from nothing but the `values` of a sample's quantiles at ascending `levels`.
#[pyfunction]
#[pyo3(signature = (levels, values, model, unknown="both"))]
pub fn fit_quantiles<'py>(
    py: Python<'py>,
    levels: Reals<'py>,
    values: Reals<'py>,
    model: Law,
    unknown: &str,
) -> Outcome<Object<'py>> {
    let (levels, values, unknown) =
        (levels.as_slice(), values.as_slice(), Unknown::named(unknown)?);
    estimate(py, estimation::estimate_from_quantiles(&model.0, unknown, levels, values)?)
}

/// The `count` levels whose quantiles best estimate a model's location, scale or both.
#[pyfunction]
#[pyo3(signature = (model, count, unknown="both"))]
pub fn best_levels<'py>(
    py: Python<'py>,
    model: Law,
    count: usize,
    unknown: &str,
) -> Outcome<Object<'py>> {
    // One too many is enough for the core to refuse.
    let mut levels = vector(count.min(estimation::MAX_LEVELS + 1))?;
    let (family, unknown) = (model.0.family(), Unknown::named(unknown)?);
    let efficiency = py.detach(|| estimation::best_levels(family, unknown, &mut levels))?;
    record!(py, BestLevels(shaped(py, &[count], levels)?, efficiency))
}

/// The information about location and scale in the quantiles at `levels`, for one draw from the family at scale 1.
#[pyfunction]
pub fn information<'py>(py: Python<'py>, model: Law, levels: Reals<'py>) -> Outcome<Object<'py>> {
    matrix(py, estimation::information(model.0.family(), levels.as_slice())?)
}

/// The model with this family and shapes that has the data's quartiles. Outliers do not move it.
#[pyfunction]
pub fn quartile_fit(data: Data, model: Law) -> Outcome<Law> {
    ask!(data, view => Law(shape::quartile_fit(view, model.0.family())?))
}

fn shape_fits<'py>(py: Python<'py>, fits: &[Fit]) -> Outcome<Vec<Object<'py>>> {
    fits.iter().map(|fit| record!(py, ShapeFit(Law(fit.model), fit.gap))).collect()
}

fn profile(data: &Data) -> Outcome<Profile> {
    ask!(data, view => Profile::of(view)?)
}

/// A family's likeliest location, scale and shapes. Every value is possible under that model.
#[pyfunction]
pub fn fit_shapes<'py>(py: Python<'py>, data: Data, family: &str) -> Outcome<Object<'py>> {
    let (profile, family) = (profile(&data)?, Family::named(family)?);
    Ok(shape_fits(py, &[py.detach(|| profile.fit_shapes(family))?])?.remove(0))
}

/// The `fit_shapes` of every family, and which of them suit the data.
#[pyfunction]
pub fn identify(py: Python<'_>, data: Data) -> Outcome<Object<'_>> {
    let profile = profile(&data)?;
    let found = py.detach(|| profile.identify())?;
    let (suitable, unsuitable) = found.fits.split_at(found.suitable);
    let (suitable, unsuitable) = (shape_fits(py, suitable)?, shape_fits(py, unsuitable)?);
    record!(py, Identification(suitable, unsuitable, found.normal_with_outliers.map(Law)))
}

/// All the fits of `identify`, in its order.
#[pyfunction]
pub fn rank_families(py: Python<'_>, data: Data) -> Outcome<Vec<Object<'_>>> {
    let profile = profile(&data)?;
    shape_fits(py, &py.detach(|| profile.rank())?)
}

/// The location, scale or both at which a model has the least `distance` from `target`. The minimum is local.
#[pyfunction]
#[pyo3(signature = (target, model, unknown="both", *, criterion="integral", levels=None))]
pub fn closest<'py>(
    py: Python<'py>,
    target: Source,
    model: Law,
    unknown: &str,
    criterion: &str,
    levels: Option<Stretches>,
) -> Outcome<Object<'py>> {
    let (unknown, criterion) = (Unknown::named(unknown)?, Criterion::named(criterion)?);
    let len = match &target {
        Source::Data(data) => data.len.saturating_mul(SEARCH_COST),
        Source::Model(_) => usize::MAX,
    };
    let found = at_once(py, len, move || {
        let levels = Stretches::levels(&levels)?;
        let fit = DistanceFit { model: model.0, unknown, levels, criterion };
        match target {
            Source::Data(data) => ask!(data, view => fit.to_data(view)?),
            Source::Model(target) => Ok(fit.to_model(&target)?),
        }
    })?;
    let distance = record!(py, Distance(found.distance.sup, found.distance.integral))?;
    record!(py, Closest(Law(found.model), distance))
}
