//! The shape of a distribution.

use midq::shape::{self, BandPoint, Lines, Side};
use midq::{Discrete, Error, QuartileSummary};
use numpy::IntoPyArray;
use pyo3::prelude::*;

use crate::arguments::{Level, Named, Reals};
use crate::arrays::{Array, shaped};
use crate::callback::Callback;
use crate::data::Data;
use crate::errors::Outcome;
use crate::models::Law;
use crate::results::{self, Object, Vertices};
use crate::sample::Sample;
use crate::work::{at_once, each};

/// Parzen's quartile summary: location, scale, fences, skewness and the length of each tail.
#[pyfunction]
pub fn quartiles<'py>(data: &Object<'py>) -> Outcome<Object<'py>> {
    let found = match data.cast::<Sample>() {
        Ok(sample) => ask!(sample.get().0, view => QuartileSummary::of(view)?)?,
        Err(_) => {
            let values = Array::read(data, false)?;
            let mut copy = values.to_vector();
            at_once(data.py(), values.len(), move || {
                Ok(typed!(&mut copy, copy => QuartileSummary::of_unsorted(copy))?)
            })?
        }
    };
    results::quartiles(data.py(), found)
}

/// How many values lie strictly below the lower fence of `quartiles`, and above the upper. Weights give their sums.
#[pyfunction]
pub fn outliers(data: Data) -> Outcome<(f64, f64)> {
    let found = ask!(data, view => QuartileSummary::of(view)?.outliers(view)?)?;
    Ok((found.low, found.high))
}

/// Pickands' estimate, from quantiles near one end. Below 1 the tail is short, at 1 medium and above 1 long.
#[pyfunction]
#[pyo3(signature = (data, side, level=None))]
pub fn tail_exponent(data: Data, side: &str, level: Option<Level>) -> Outcome<f64> {
    ask!(data, view => {
        let usual = || shape::pickands_level(view.sample_size()?);
        shape::tail_exponent(view, Side::named(side)?, level.map_or_else(usual, |it| Ok(it.0))?)?
    })
}

/// The slope of the mid-quantile about each `p`, which estimates one over the density there.
///
/// It spans `bandwidth` on each side, which is Bofinger's unless given.
#[pyfunction]
#[pyo3(signature = (data, p, bandwidth=None))]
pub fn quantile_density<'py>(
    data: Data,
    p: &Object<'py>,
    bandwidth: Option<f64>,
) -> Outcome<Object<'py>> {
    let (py, p) = (p.py(), Reals::levels(p)?);
    let slopes = ask!(data, view => each(py, p.as_slice(), |p| {
        let usual = || shape::bofinger_bandwidth(view.sample_size()?, p);
        shape::quantile_density(view, p, bandwidth.map_or_else(usual, Ok)?)
    })?)?;
    shaped(py, p.shape(), slopes)
}

/// Parzen's log rho squared. It is negative, and nearer to zero for more normal data.
#[pyfunction]
pub fn normality(py: Python<'_>, data: Data) -> Outcome<f64> {
    analyse!(py, data, view => shape::normality(view)?)
}

/// The p-value of the hypothesis that independent readings, rounded or not, are normal.
#[pyfunction]
pub fn normality_test(py: Python<'_>, data: Data) -> Outcome<f64> {
    analyse!(py, data, view => shape::normality_test(view)?)
}

/// A quarter of the mean distance between two draws.
#[pyfunction]
pub fn linear_scale(py: Python<'_>, data: Data) -> Outcome<f64> {
    analyse!(py, data, view => shape::linear_scale(view)?)
}

/// The scale that estimates a normal population's standard deviation.
#[pyfunction]
pub fn normal_scale(py: Python<'_>, data: Data) -> Outcome<f64> {
    analyse!(py, data, view => shape::normal_scale(view)?)
}

/// The integral of a score times the quantile function, given the score's antiderivative, which is 0 at 0 and 1.
#[pyfunction]
pub fn score_scale(data: Data, antiderivative: Callback) -> Outcome<f64> {
    let found = ask!(data, view => shape::score_scale(view, |u| antiderivative.call(u))?);
    antiderivative.finish(found)
}

/// The Q/Q curve: each distinct value's quartile score against its mid-distribution.
#[pyfunction]
pub fn quartile_curve(py: Python<'_>, data: Data) -> Outcome<Object<'_>> {
    analyse!(py, data, view => Vertices::of(shape::quartile_curve(view)?)?)?.curve(py)
}

/// The Q-Q plot: each distinct value, as y, against the model's quantile at its mid-distribution.
#[pyfunction]
#[pyo3(signature = (data, model=None), text_signature = "(data, model='normal')")]
pub fn qq_curve(py: Python<'_>, data: Data, model: Option<Law>) -> Outcome<Object<'_>> {
    let model = Law::or_normal(model)?;
    analyse!(py, data, view => Vertices::of(shape::qq_curve(view, &model)?)?)?.curve(py)
}

/// The Q-Q plot in quartile scores, so that data of the model's shape lies on the diagonal at any location and scale.
#[pyfunction]
#[pyo3(signature = (data, model=None), text_signature = "(data, model='normal')")]
pub fn aligned_qq_curve(py: Python<'_>, data: Data, model: Option<Law>) -> Outcome<Object<'_>> {
    let model = Law::or_normal(model)?;
    analyse!(py, data, view => Vertices::of(shape::aligned_qq_curve(view, &model)?)?)?.curve(py)
}

/// The Q-Q plot, with an interval of confidence 1 - alpha at each vertex.
#[pyfunction]
#[pyo3(signature = (data, model=None, alpha=0.05), text_signature = "(data, model='normal', alpha=0.05)")]
pub fn confidence_band(
    py: Python<'_>,
    data: Data,
    model: Option<Law>,
    alpha: f64,
) -> Outcome<Object<'_>> {
    let model = Law::or_normal(model)?;
    let columns: (Vec<_>, Vec<_>, Vec<_>, Vec<_>) = analyse!(py, data, view => {
        let points = shape::confidence_band(view, &model, alpha)?;
        points.map(|it| it.map(|it| (it.x, it.y, it.lower, it.upper))).collect::<midq::Result<_>>()?
    })?;
    let [x, y, lower, upper] = <[_; 4]>::from(columns).map(|column| column.into_pyarray(py));
    record!(py, Band(x, y, lower, upper))
}

fn lines(py: Python<'_>, found: Option<Lines>) -> Outcome<Option<Object<'_>>> {
    found.map(|it| record!(py, Lines(it.least_slope, it.greatest_slope, it.intercept))).transpose()
}

/// The lines that the Q-Q plot could follow, or None if no location and scale suit the model.
///
/// A sample of the model's family gives None with probability at most `alpha`.
#[pyfunction]
#[pyo3(signature = (data, model=None, alpha=0.05), text_signature = "(data, model='normal', alpha=0.05)")]
pub fn line_test(
    py: Python<'_>,
    data: Data,
    model: Option<Law>,
    alpha: f64,
) -> Outcome<Option<Object<'_>>> {
    let model = Law::or_normal(model)?;
    lines(py, ask!(data, view => shape::line_test(view, &model, alpha)?)?)
}

fn points_of(band: &[Reals<'_>; 4]) -> Outcome<Vec<BandPoint>> {
    let [x, y, lower, upper] = band.each_ref().map(Reals::as_slice);
    if [y, lower, upper].iter().any(|column| column.len() != x.len()) {
        return Err(Error::LengthMismatch.into());
    }
    let point = |at: usize| BandPoint { x: x[at], y: y[at], lower: lower[at], upper: upper[at] };
    Ok((0..x.len()).map(point).collect())
}

/// The rising lines inside a `confidence_band`, or None. Its limits hold one at a time, so test with `line_test`.
#[pyfunction]
pub fn line_in_band<'py>(py: Python<'py>, band: [Reals<'py>; 4]) -> Outcome<Option<Object<'py>>> {
    lines(py, shape::line_in_band(&points_of(&band)?)?)
}

/// Whether a curve stays inside a `confidence_band`, given its height at each of the band's x.
#[pyfunction]
pub fn band_contains(band: [Reals<'_>; 4], heights: Reals<'_>) -> Outcome<bool> {
    Ok(shape::band_contains(&points_of(&band)?, heights.as_slice())?)
}
