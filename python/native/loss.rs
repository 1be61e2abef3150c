//! Hosseini's probability loss, and the order statistics that have the least.

use midq::estimation;
use pyo3::prelude::*;

use crate::arguments::{Level, Points};
use crate::arrays::Array;
use crate::data::Data;
use crate::errors::{Fault, Outcome};
use crate::results::Object;
use crate::sample::Sample;
use crate::typed::{Number, Scalar, common_type};
use crate::work::in_steps;

/// The share of the data strictly between `a` and `b`, in either order.
#[pyfunction]
pub fn loss(data: &Object<'_>, a: Scalar, b: Scalar) -> Outcome<f64> {
    if !data.is_instance_of::<Sample>() {
        typed!(Array::read(data, false)?, values => {
            if let (values, Ok(a), Ok(b)) = (values.as_slice(), a.held(), b.held()) {
                return in_steps(data.py(), values.len(), |_| Ok(midq::loss_unsorted(values, a, b)?));
            }
        });
    }
    ask!(data.extract::<Data>()?, view => midq::loss(view, a.point(), b.point())?)
}

/// The element type for data of this `kind` together with points that it may not hold.
fn type_with(
    kind: midq::ElementType,
    values: impl FnOnce() -> Vec<Scalar>,
    points: &[Scalar],
) -> Outcome<midq::ElementType> {
    if typed!(kind as T => points.iter().all(|point| point.held::<T>().is_ok())) {
        return Ok(kind);
    }
    common_type([midq::ElementType::F64; 2], [&values(), points])
}

/// `loss`, plus `penalty` if the two values differ. It is a metric once that is at least the greatest tie's share.
#[pyfunction]
pub fn penalised_loss(
    py: Python<'_>,
    data: Data,
    a: Scalar,
    b: Scalar,
    penalty: f64,
) -> Outcome<f64> {
    let data = data.converted(py, type_with(data.kind, || data.scalars(), &[a, b])?)?;
    ask!(data, view => midq::penalised_loss(view, a.held()?, b.held()?, penalty)?)
}

/// The mean `penalised_loss` between two independent draws from the data. Without ties it nears 1/3 + `penalty`.
#[pyfunction]
#[pyo3(signature = (data, penalty=0.0))]
pub fn mean_loss(py: Python<'_>, data: Data, penalty: f64) -> Outcome<f64> {
    analyse!(py, data, view => midq::mean_loss(view, penalty)?)
}

/// The share of a table's rows that lie strictly between the corners `a` and `b` in every column.
#[pyfunction]
pub fn box_loss(py: Python<'_>, rows: Array<'_>, a: Points, b: Points) -> Outcome<f64> {
    if !matches!(rows.shape(), [_, columns] if a.shape == [*columns] && b.shape == a.shape) {
        let detail = "the table has two dimensions, and each corner a value for each column";
        return Err(Fault::Refused(midq::Error::LengthMismatch, detail.into()));
    }
    let corners = [a.values, b.values].concat();
    let kind = type_with(rows.kind(), || rows.scalars(), &corners)?;
    typed!(kind as T => {
        let corners = corners.iter().map(|it| it.held()).collect::<Outcome<Vec<T>>>()?;
        let (rows, (a, b)) = (rows.held(false)?, corners.split_at(corners.len() / 2));
        in_steps(py, rows.len(), |_| Ok(midq::box_loss(&rows, a, b)?))
    })
}

/// The loss between an estimate and the data's left quantile at `p`.
#[pyfunction]
pub fn quantile_loss(data: Data, estimate: Scalar, p: Level) -> Outcome<f64> {
    ask!(data, view => midq::quantile_loss(view, estimate.point(), p.0)?)
}

/// How far `p` is from the probabilities at which `estimate` is a quantile of the data.
#[pyfunction]
pub fn rank_error(data: Data, estimate: Scalar, p: Level) -> Outcome<f64> {
    ask!(data, view => midq::rank_error(view, estimate.point(), p.0)?)
}

/// The mean loss of the value at `rank`, from 1, among `count` draws from any continuous law, as its quantile at `p`.
#[pyfunction]
pub fn expected_loss(count: u64, rank: u64, p: Level) -> Outcome<f64> {
    Ok(estimation::expected_loss(count, rank, p.0)?)
}

/// The rank, from 1, with the least `expected_loss`.
#[pyfunction]
pub fn best_rank(count: u64, p: Level) -> Outcome<u64> {
    Ok(estimation::best_rank(count, p.0)?)
}

/// The data's value at the `best_rank`: the order statistic that best estimates the population's quantile at `p`.
#[pyfunction]
pub fn best_order_statistic(data: Data, p: Level) -> Outcome<Scalar> {
    ask!(data, view => estimation::best_order_statistic(view, p.0)?.scalar())
}

/// The probability at which to plot the value at `rank`, from 1, among `count`: (rank - a) / (count + 1 - 2a).
///
/// Without `a`, it is the probability whose quantile that value estimates with the least `expected_loss`.
#[pyfunction]
#[pyo3(signature = (count, rank, a=None))]
pub fn plotting_position(count: u64, rank: u64, a: Option<f64>) -> Outcome<f64> {
    Ok(match a {
        Some(a) => midq::plotting_position(count, rank.wrapping_sub(1), a)?,
        None => estimation::optimal_plotting_position(count, rank)?,
    })
}
