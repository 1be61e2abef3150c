//! Confidence intervals and tests.

use midq::estimation;
use midq::intervals::{self, Confidence, MeanConfidence, Pivot, QuantileConfidence};
use pyo3::prelude::*;

use crate::arguments::Level;
use crate::arrays::Array;
use crate::callback::Callback;
use crate::data::Data;
use crate::errors::Outcome;
use crate::models::Law;
use crate::results::{Object, interval, p_values};
use crate::sample::Sample;
use crate::typed::Scalar;
use crate::work::in_steps;

/// An interval for the population's quantile at `p`, with confidence at least 1 - alpha whatever the population.
#[pyfunction]
#[pyo3(signature = (data, p, alpha=0.05))]
pub fn quantile_interval(py: Python<'_>, data: Data, p: Level, alpha: f64) -> Outcome<Object<'_>> {
    let (lower, upper, coverage) = ask!(data, view => {
        let found = intervals::exact_interval(view, p.0, alpha)?;
        (Scalar::limit(found.lower, -1.0), Scalar::limit(found.upper, 1.0), found.ranks.coverage)
    })?;
    record!(py, QuantileInterval(lower, upper, coverage))
}

/// The ranks, from 1, that `quantile_interval` takes among `count` values. 0 and count + 1 stand for no limit.
#[pyfunction]
#[pyo3(signature = (count, p, alpha=0.05))]
pub fn exact_ranks(py: Python<'_>, count: u64, p: Level, alpha: f64) -> Outcome<Object<'_>> {
    let ranks = intervals::exact_ranks(count, p.0, alpha)?;
    record!(py, QuantileInterval(ranks.lower, ranks.upper, ranks.coverage))
}

/// The sign test of whether the population's quantile at `p` could be `hypothesis`.
#[pyfunction]
pub fn quantile_test(
    py: Python<'_>,
    data: Data,
    p: Level,
    hypothesis: Scalar,
) -> Outcome<Object<'_>> {
    p_values(py, ask!(data, view => intervals::exact_test(view, p.0, hypothesis.point())?)?)
}

/// An interval for the population's mid-quantile, with confidence about 1 - alpha. It allows for ties.
#[pyfunction]
#[pyo3(signature = (data, p, alpha=0.05))]
pub fn mid_interval(py: Python<'_>, data: Data, p: Level, alpha: f64) -> Outcome<Object<'_>> {
    interval(py, ask!(data, view => intervals::mid_interval(view, p.0, alpha)?)?)
}

/// Parzen's interval for a continuous population's quantile at `p`, with confidence near 1 - alpha in large samples.
#[pyfunction]
#[pyo3(signature = (data, p, alpha=0.05))]
pub fn large_sample_interval(
    py: Python<'_>,
    data: Data,
    p: Level,
    alpha: f64,
) -> Outcome<Object<'_>> {
    interval(py, ask!(data, view => QuantileConfidence::new(view, p.0)?.interval(alpha)?)?)
}

/// The test of `hypothesis` that goes with `large_sample_interval`.
#[pyfunction]
pub fn large_sample_test(
    py: Python<'_>,
    data: Data,
    p: Level,
    hypothesis: f64,
) -> Outcome<Object<'_>> {
    p_values(py, ask!(data, view => QuantileConfidence::new(view, p.0)?.test(hypothesis)?)?)
}

/// The standard error of the sample's mid-quantile at `p`, with no model. Without ties, any method has about that.
///
/// It is an error if the data cannot bound that quantile on both sides, as 100 values cannot at 0.99.
#[pyfunction]
pub fn standard_error(data: Data, p: Level) -> Outcome<f64> {
    ask!(data, view => estimation::sample_standard_error(view, p.0)?)
}

/// The covariance of the sample's quantiles at `p` and `q`, where each has a `standard_error`.
#[pyfunction]
pub fn quantile_covariance(data: Data, p: Level, q: Level) -> Outcome<f64> {
    ask!(data, view => estimation::sample_quantile_covariance(view, p.0, q.0)?)
}

fn mean_confidence(data: &Object<'_>, sigma: Option<f64>) -> Outcome<MeanConfidence> {
    let py = data.py();
    if sigma.is_none() && !data.is_instance_of::<Sample>() {
        return typed!(Array::read(data, false)?, values => {
            let values = values.as_slice();
            in_steps(py, values.len(), |_| Ok(MeanConfidence::student_unsorted(values)?))
        });
    }
    let data: Data = data.extract()?;
    analyse!(py, data, view => match sigma {
        Some(sigma) => MeanConfidence::normal(view, sigma)?,
        None => MeanConfidence::student(view)?,
    })
}

/// An interval for the mean of a normal population, with confidence 1 - alpha: Student's, unless `sigma` is known.
#[pyfunction]
#[pyo3(signature = (data, alpha=0.05, *, sigma=None))]
pub fn mean_interval<'py>(
    data: &Object<'py>,
    alpha: f64,
    sigma: Option<f64>,
) -> Outcome<Object<'py>> {
    interval(data.py(), mean_confidence(data, sigma)?.interval(alpha)?)
}

/// The test of `hypothesis` that goes with `mean_interval`.
#[pyfunction]
#[pyo3(signature = (data, hypothesis, *, sigma=None))]
pub fn mean_test<'py>(
    data: &Object<'py>,
    hypothesis: f64,
    sigma: Option<f64>,
) -> Outcome<Object<'py>> {
    p_values(data.py(), mean_confidence(data, sigma)?.test(hypothesis)?)
}

/// An interval for any parameter from `lower` to `upper`, given a monotone function of it that at the truth has `law`.
#[pyfunction]
#[pyo3(signature = (pivot, law, lower, upper, alpha=0.05))]
pub fn pivot_interval(
    py: Python<'_>,
    pivot: Callback,
    law: Law,
    lower: f64,
    upper: f64,
    alpha: f64,
) -> Outcome<Object<'_>> {
    let found =
        Pivot::new(|at| pivot.call(at), &law.0, lower, upper).and_then(|it| it.interval(alpha));
    interval(py, pivot.finish(found.map_err(Into::into))?)
}
