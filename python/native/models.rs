//! The methods of `midq.Model`, which is a named tuple.

use midq::intervals::credible_interval;
use midq::models::{Family, Model};
use midq::{QuartileSummary, estimation};
use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};

use crate::arguments::{Named, Reals};
use crate::arrays::{filled, reshaped, shaped};
use crate::data::Data;
use crate::errors::Outcome;
use crate::results::{self, Object};
use crate::work::{STEP, each, in_steps};

impl Named for Family {
    const GROUP: &str = "family";
    const NAMES: &[(&str, Self)] = &[
        ("beta", Self::Beta(1.0, 1.0)),
        ("cauchy", Self::Cauchy),
        ("exponential", Self::Exponential),
        ("gamma", Self::Gamma(1.0)),
        ("laplace", Self::Laplace),
        ("logistic", Self::Logistic),
        ("lognormal", Self::Lognormal(1.0)),
        ("normal", Self::Normal),
        ("uniform", Self::Uniform),
        ("weibull", Self::Weibull(1.0)),
    ];
}

/// A `Model`, or a family's name for its standard law.
#[derive(Clone, Copy)]
pub struct Law(pub Model);

impl Law {
    fn of(family: &str, location: f64, scale: f64, [first, second]: [f64; 2]) -> Outcome<Self> {
        let family = match Family::named(family)? {
            Family::Weibull(_) => Family::Weibull(first),
            Family::Lognormal(_) => Family::Lognormal(first),
            Family::Gamma(_) => Family::Gamma(first),
            Family::Beta(..) => Family::Beta(first, second),
            shapeless => shapeless,
        };
        Ok(Self(Model::new(family, location, scale)?))
    }

    pub fn or_normal(given: Option<Self>) -> Outcome<Model> {
        given.map_or_else(|| Ok(Model::standard(Family::Normal)?), |law| Ok(law.0))
    }
}

impl<'py> FromPyObject<'_, 'py> for Law {
    type Error = PyErr;

    fn extract(model: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        if let Ok(family) = model.cast::<PyString>() {
            return Ok(Self::of(family.to_str()?, 0.0, 1.0, [0.0; 2])?);
        }
        let (family, location, scale, first, second): (Bound<'py, PyString>, _, _, _, _) =
            model.extract()?;
        Ok(Self::of(family.to_str()?, location, scale, [first, second])?)
    }
}

impl<'py> IntoPyObject<'py> for Law {
    type Target = PyAny;
    type Output = Object<'py>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Object<'py>> {
        let (model, family) = (self.0, self.0.family());
        let is_own = |known| std::mem::discriminant(known) == std::mem::discriminant(&family);
        let name = Family::NAMES.iter().find(|(_, known)| is_own(known)).map(|&(name, _)| name);
        let (first, second) = match family {
            Family::Weibull(shape) | Family::Lognormal(shape) | Family::Gamma(shape) => {
                (shape, 0.0)
            }
            Family::Beta(first, second) => (first, second),
            _ => (0.0, 0.0),
        };
        Ok(record!(py, Model(name, model.location(), model.scale(), first, second))?)
    }
}

/// An argument that may be data or a model.
pub enum Source {
    Data(Data),
    Model(Model),
}

impl Source {
    pub fn is_model(source: &Object<'_>) -> PyResult<bool> {
        Ok(source.is_instance_of::<PyTuple>()
            && source.is_instance(imported!(source.py(), "midq", "Model"))?)
    }
}

impl<'py> FromPyObject<'_, 'py> for Source {
    type Error = PyErr;

    fn extract(source: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        match Self::is_model(&source)? {
            true => source.extract().map(|Law(model)| Self::Model(model)),
            false => source.extract().map(Self::Data),
        }
    }
}

type BulkAnswer<'a> = dyn Fn(&[f64], &mut [f64]) -> midq::Result<()> + Sync + 'a;

fn in_bulk<'py>(
    py: Python<'py>,
    points: &Reals<'py>,
    answer: &BulkAnswer<'_>,
) -> Outcome<Object<'py>> {
    if let Reals::One(point) = points {
        let mut out = vec![0.0];
        return answer(point, &mut out).map_err(Into::into).and_then(|()| shaped(py, &[], out));
    }
    let given = points.as_slice();
    let answers = filled(py, given.len(), |out| {
        in_steps(py, given.len(), |signals| {
            given.chunks(STEP).zip(out.chunks_mut(STEP)).try_for_each(|(given, out)| {
                answer(given, out)?;
                signals.after(given.len())
            })
        })
    })?;
    reshaped(answers, points.shape())
}

#[pyfunction]
pub fn model_cdf<'py>(py: Python<'py>, model: Law, values: Reals<'py>) -> Outcome<Object<'py>> {
    in_bulk(py, &values, &|values, out| model.0.cdfs(values, out))
}

#[pyfunction]
pub fn model_quantile<'py>(py: Python<'py>, model: Law, p: Reals<'py>) -> Outcome<Object<'py>> {
    in_bulk(py, &p, &|p, out| model.0.quantiles(p, out))
}

macro_rules! in_turn {
    ($($name:ident = $method:path;)*) => {$(
        #[pyfunction]
        pub fn $name<'py>(py: Python<'py>, model: Law, points: Reals<'py>) -> Outcome<Object<'py>> {
            shaped(py, points.shape(), each(py, points.as_slice(), |it| $method(&model.0, it))?)
        }
    )*};
}

in_turn! {
    model_survival = Model::survival;
    model_upper_quantile = Model::upper_quantile;
    model_density = Model::density;
    model_density_quantile = Model::density_quantile;
    model_quantile_density = Model::quantile_density;
    model_score = Model::score;
}

#[pyfunction]
pub fn model_loss(model: Law, a: f64, b: f64) -> Outcome<f64> {
    Ok(midq::loss(&model.0, a, b)?)
}

#[pyfunction]
pub fn model_interval(py: Python<'_>, model: Law, alpha: f64) -> Outcome<Object<'_>> {
    results::interval(py, credible_interval(&model.0, alpha)?)
}

#[pyfunction]
pub fn model_quartiles(py: Python<'_>, model: Law) -> Outcome<Object<'_>> {
    results::quartiles(py, QuartileSummary::of(&model.0)?)
}

#[pyfunction]
pub fn model_tail_exponents(model: Law) -> (f64, f64) {
    let exponents = model.0.tail_exponents();
    (exponents.left, exponents.right)
}

#[pyfunction]
pub fn model_standard_error(model: Law, count: u64, p: f64) -> Outcome<f64> {
    Ok(estimation::standard_error(&model.0, count, p)?)
}

#[pyfunction]
pub fn model_quantile_covariance(model: Law, count: u64, p: f64, q: f64) -> Outcome<f64> {
    Ok(estimation::quantile_covariance(&model.0, count, p, q)?)
}

/// Wilson and Hilferty's approximation to a gamma law's quantile. It is poor for small shapes and in the lower tail.
#[pyfunction]
pub fn wilson_hilferty(shape: f64, p: f64) -> Outcome<f64> {
    Ok(midq::models::wilson_hilferty(shape, p)?)
}
