//! How one column depends on another.

use midq::comparison::{Comparison, quantile_through};
use midq::dependence::{self, Conditional, DependenceDensity, MAX_CLASSES, MAX_ORDER, Scores};
use midq::{Distribution, Error};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyDict;
use self_cell::{MutBorrow, self_cell};

use crate::arguments::{Reals, Rule};
use crate::arrays::{Array, filled, shaped};
use crate::data::{Data, Masses};
use crate::errors::{Fault, Outcome};
use crate::results::Object;
use crate::sample::Sample;
use crate::simulation::simulate;
use crate::typed::{Number, Scalar, Typed, Vectors};
use crate::work::{at_once, each};

/// A copy of an array of one dimension.
pub struct Column(Typed<Vectors>);

impl<'py> FromPyObject<'_, 'py> for Column {
    type Error = PyErr;

    fn extract(column: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let values = Array::read(&column, false)?;
        match values.shape().len() {
            1 => Ok(Self(values.to_vector())),
            other => Err(PyValueError::new_err(format!("a column has one dimension, not {other}"))),
        }
    }
}

impl Column {
    fn len(&self) -> usize {
        typed!(&self.0, values => values.len())
    }

    fn copy(&self) -> Typed<Vectors> {
        typed!(&self.0, values: T => T::wrap(values.clone()))
    }
}

/// Runs `work` on both columns' mid-ranks, and the polynomials in them up to these orders.
fn with_scores<R>(
    columns: &[Column; 2],
    orders: [usize; 2],
    work: impl FnOnce(&Scores<'_>, &Scores<'_>) -> midq::Result<R>,
) -> Outcome<R> {
    let [mut x_ranks, mut y_ranks] = columns.each_ref().map(|column| vec![0.0; column.len()]);
    let scratch = &mut vec![0; x_ranks.len().max(y_ranks.len())];
    let x = typed!(&columns[0].0, x => Scores::new(x, orders[0], scratch, &mut x_ranks))?;
    let y = typed!(&columns[1].0, y => Scores::new(y, orders[1], scratch, &mut y_ranks))?;
    Ok(work(&x, &y)?)
}

fn correlations_of(x: &Scores<'_>, y: &Scores<'_>) -> midq::Result<Vec<f64>> {
    let mut out = vec![0.0; x.order() * y.order()];
    dependence::component_correlations(x, y, &mut out).map(|()| out)
}

/// The correlation of each score of y (a row) with each score of x (a column). The first is Spearman's.
///
/// The scores are polynomials in the mid-rank: the first rises, and the second is high at both ends. A column with r
/// distinct values has at most r - 1 of them. Under independence, each correlation times √n is about standard normal.
#[pyfunction]
#[pyo3(signature = (x, y, order=4))]
pub fn correlations(py: Python<'_>, x: Column, y: Column, order: usize) -> Outcome<Object<'_>> {
    let (shape, out) = at_once(py, x.len(), move || {
        with_scores(&[x, y], [order; 2], |x, y| {
            Ok(([y.order(), x.order()], correlations_of(x, y)?))
        })
    })?;
    shaped(py, &shape, out)
}

/// The copula density at each pair of mid-ranks (`u` of x, `v` of y), as a series in the `correlations`.
///
/// Cut short at `order`, the series can be negative; that of `Dependence` never is.
#[pyfunction]
#[pyo3(signature = (x, y, u, v, order=4))]
pub fn series_density<'py>(
    py: Python<'py>,
    x: Column,
    y: Column,
    u: Reals<'py>,
    v: Reals<'py>,
    order: usize,
) -> Outcome<Object<'py>> {
    if u.shape() != v.shape() {
        return Err(Error::LengthMismatch.into());
    }
    let pairs = Vec::from_iter(u.as_slice().iter().copied().zip(v.as_slice().iter().copied()));
    let densities = at_once(py, x.len() + pairs.len(), move || {
        with_scores(&[x, y], [order; 2], |x, y| {
            let terms = correlations_of(x, y)?;
            pairs.iter().map(|&(u, v)| dependence::series_density(x, y, &terms, u, v)).collect()
        })
    })?;
    shaped(py, u.shape(), densities)
}

/// (average rank - 1/2) / n of each value.
#[pyfunction]
pub fn mid_ranks(py: Python<'_>, values: Column) -> Outcome<Object<'_>> {
    let len = values.len();
    let ranks = at_once(py, len, move || {
        let (scratch, mut out) = (&mut vec![0; len], vec![0.0; len]);
        typed!(&values.0, values => dependence::mid_ranks(values, scratch, &mut out))?;
        Ok(out)
    })?;
    shaped(py, &[len], ranks)
}

/// The quantiles of y among the rows where x equals `given`. The method is "linear" unless given.
#[pyfunction]
#[pyo3(signature = (x, y, given, p, method=None))]
pub fn conditional_quantile<'py>(
    x: Column,
    y: Column,
    given: Scalar,
    p: &Object<'py>,
    method: Option<&Object<'py>>,
) -> Outcome<Object<'py>> {
    Rule::or_default(method, false)?;
    let mut storage = y.copy();
    let rows = typed!(&mut storage, storage: Y => {
        let y = Y::unwrap(&y.0).ok_or(Error::WrongType)?;
        let rows = typed!(&x.0, x => {
            midq::comparison::conditional_values(x, y, given.held()?, storage)?
        });
        Y::wrap::<Vectors>(rows.to_vec())
    });
    Sample(Data::new(p.py(), rows, Masses::Once)?).quantile(p, method)
}

self_cell!(
    struct Fitted {
        owner: MutBorrow<Vec<f64>>,
        #[covariant]
        dependent: DependenceDensity,
    }
);

/// How the distribution of y changes with x. The data decides how far the fit bends, and whether it does at all.
///
/// Given `classes` or `order`, it is Parzen's logistic regression of that many classes of y's ranks (else 10) on that
/// many scores of x (else 2).
#[pyclass(frozen, weakref, module = "midq")]
pub struct Dependence {
    columns: [Column; 2],
    sorted: [PyOnceLock<Data>; 2],
    settings: [Option<i64>; 2],
    fitted: Fitted,
}

impl Dependence {
    fn sorted(&self, py: Python<'_>, column: usize) -> Outcome<&Data> {
        let sort = || Data::new(py, self.columns[column].copy(), Masses::Once);
        self.sorted[column].get_or_try_init(py, sort)
    }

    fn given(&self, py: Python<'_>, x: Scalar) -> Outcome<Conditional<'_>> {
        let mid_rank = ask!(self.sorted(py, 0)?, view => view.mid_cdf(x.point())?)?;
        Ok(self.fitted.borrow_dependent().given(mid_rank)?)
    }
}

#[pymethods]
impl Dependence {
    #[new]
    #[pyo3(signature = (x, y, *, classes=None, order=None))]
    fn new(
        py: Python<'_>,
        x: Column,
        y: Column,
        classes: Option<i64>,
        order: Option<i64>,
    ) -> Outcome<Self> {
        let (settings, is_smooth) = ([classes, order], classes.is_none() && order.is_none());
        let checked = |given: i64, most: usize, name: &str| {
            let checked = usize::try_from(given).ok().filter(|&given| given <= most);
            checked.ok_or_else(|| Fault::parameter(format!("there are at most {most} {name}")))
        };
        let classes = checked(classes.unwrap_or(10), MAX_CLASSES, "classes")?;
        let order = if is_smooth { 0 } else { checked(order.unwrap_or(2), MAX_ORDER, "scores")? };
        let (columns, fitted) = at_once(py, x.len().saturating_mul(classes), move || {
            let len = match is_smooth {
                true => DependenceDensity::SMOOTH_STORAGE_LEN,
                false => DependenceDensity::storage_len(classes, order),
            };
            let columns = [x, y];
            let fitted = with_scores(&columns, [order, 0], |x, y| {
                Fitted::try_new(MutBorrow::new(vec![0.0; len]), |storage| match is_smooth {
                    true => DependenceDensity::fit_smooth(x, y, storage.borrow_mut()),
                    false => DependenceDensity::fit(x, y, classes, storage.borrow_mut()),
                })
            })?;
            Ok((columns, fitted))
        })?;
        Ok(Self { columns, sorted: [PyOnceLock::new(), PyOnceLock::new()], settings, fitted })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Object<'py>, Object<'py>)> {
        let settings = PyDict::new(py);
        settings.set_item("classes", self.settings[0])?;
        settings.set_item("order", self.settings[1])?;
        let partial = imported!(py, "functools", "partial");
        let columns = (self.columns[0].copy(), self.columns[1].copy()).into_pyobject(py)?;
        Ok((partial.call((py.get_type::<Self>(),), Some(&settings))?, columns.into_any()))
    }

    /// The left quantiles of y at one x, for probabilities above 0. Beyond the data, x counts as its nearer end.
    fn quantile<'py>(&self, x: Scalar, p: &Object<'py>) -> Outcome<Object<'py>> {
        let (py, p) = (p.py(), Reals::levels(p)?);
        let given = self.given(py, x)?;
        ask!(self.sorted(py, 1)?, y => {
            shaped(py, p.shape(), each(py, p.as_slice(), |p| quantile_through(y, &given, p))?)?
        })
    }

    /// How many times as common the values of y at its own quantile `u` are at one x as they are overall.
    fn density<'py>(&self, py: Python<'py>, x: Scalar, u: Reals<'py>) -> Outcome<Object<'py>> {
        let given = self.given(py, x)?;
        shaped(py, u.shape(), each(py, u.as_slice(), |u| given.density(u))?)
    }

    /// Independent draws of y at one x.
    #[pyo3(signature = (x, count, *, seed=None))]
    fn draw<'py>(
        &self,
        py: Python<'py>,
        x: Scalar,
        count: usize,
        seed: Option<u64>,
    ) -> Outcome<Object<'py>> {
        let given = self.given(py, x)?;
        ask!(self.sorted(py, 1)?, y => filled(py, count, |out| {
            simulate(py, seed, u64::MAX, |run| run.conditional(y, &given, out))
        })?)
    }
}
