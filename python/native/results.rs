//! Answers as Python objects. The named tuples are declared in `midq._results`.

use midq::intervals::{Interval, PValues};
use midq::shape::CurvePoint;
use midq::{QuartileSummary, Tail};
use numpy::IntoPyArray;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyTuple;

use crate::errors::Outcome;
use crate::typed::Scalar;

pub type Object<'py> = Bound<'py, PyAny>;

/// `record!(py, Interval(lower, upper))` is that named tuple of the package.
macro_rules! record {
    ($py:expr, $name:ident($($field:expr),* $(,)?)) => {
        $crate::results::named_tuple(
            imported!($py, "midq", stringify!($name)),
            &[$(pyo3::IntoPyObjectExt::into_bound_py_any($field, $py)?),*],
        )
    };
}

/// As a named tuple's `_make`, which being Python would take longer than a summary's quantile.
#[inline]
pub fn named_tuple<'py>(class: &Object<'py>, fields: &[Object<'py>]) -> Outcome<Object<'py>> {
    static NEW: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let py = class.py();
    let lookup = || py.get_type::<PyTuple>().getattr("__new__").map(Bound::unbind);
    Ok(NEW.get_or_try_init(py, lookup)?.bind(py).call1((class, PyTuple::new(py, fields)?))?)
}

impl<'py> IntoPyObject<'py> for Scalar {
    type Target = PyAny;
    type Output = Object<'py>;
    type Error = PyErr;

    #[inline]
    fn into_pyobject(self, py: Python<'py>) -> PyResult<Object<'py>> {
        Ok(match self {
            Self::Real(real) => real.into_pyobject(py)?.into_any(),
            Self::Integer(integer) => match i64::try_from(integer) {
                Ok(short) => short.into_pyobject(py)?.into_any(),
                Err(_) => integer.into_pyobject(py)?.into_any(),
            },
        })
    }
}

pub fn interval(py: Python<'_>, Interval { lower, upper }: Interval) -> Outcome<Object<'_>> {
    record!(py, Interval(lower, upper))
}

pub fn p_values(py: Python<'_>, found: PValues) -> Outcome<Object<'_>> {
    record!(py, PValues(found.greater, found.less, found.two_sided))
}

pub fn quartiles(py: Python<'_>, found: QuartileSummary) -> Outcome<Object<'_>> {
    let QuartileSummary { q1, q2, q3, mid_quartile, iqr2, shape, .. } = found;
    let name = |tail| match tail {
        Tail::Short => "short",
        Tail::Medium => "medium",
        Tail::Long => "long",
    };
    let scores = shape.map_or([0.0; 3], |it| [it.skewness, it.left_score, it.right_score]);
    let tails = shape.map_or(["undefined"; 2], |it| [it.left_tail, it.right_tail].map(name));
    record!(
        py,
        Quartiles(
            q1,
            q2,
            q3,
            mid_quartile,
            iqr2,
            found.lower_fence,
            found.upper_fence,
            scores[0],
            scores[1],
            scores[2],
            tails[0],
            tails[1],
            shape.is_some(),
            found.is_exact,
        )
    )
}

/// The coordinates of a curve's vertices.
pub struct Vertices(Vec<f64>, Vec<f64>);

impl Vertices {
    pub fn of(points: impl Iterator<Item = midq::Result<CurvePoint>>) -> midq::Result<Self> {
        let columns = points.map(|point| point.map(|CurvePoint { x, y }| (x, y)));
        columns.collect::<midq::Result<_>>().map(|(x, y)| Self(x, y))
    }

    pub fn curve(self, py: Python<'_>) -> Outcome<Object<'_>> {
        record!(py, Curve(self.0.into_pyarray(py), self.1.into_pyarray(py)))
    }
}
