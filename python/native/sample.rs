//! The class `Sample`.

use midq::intervals::credible_interval;
use midq::{Discrete, Distribution, Ranked};
use numpy::{IntoPyArray, PyArrayDescr};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arguments::{Named, Points, Reals, Rule};
use crate::arrays::{Array, dtype_of, shaped};
use crate::data::{Data, Masses, View};
use crate::errors::Outcome;
use crate::results::Object;
use crate::typed::{Number, type_name};
use crate::work::each;

/// A sorted copy of all the values in `data`, which any analysis takes in place of an array. It never changes.
///
/// `counts` says how often each value occurs. `weights` are real, and methods that need a sample size refuse them.
#[pyclass(frozen, weakref, module = "midq")]
pub struct Sample(pub Data);

/// `at_each!(py, data, shape, questions, |view, question| answer)` has the questions' shape.
macro_rules! at_each {
    ($py:expr, $data:expr, $shape:expr, $all:expr, |$view:ident, $one:ident| $answer:expr) => {
        ask!($data, $view => shaped($py, $shape, each($py, $all, |$one| $answer)?)?)
    };
}

#[pymethods]
impl Sample {
    #[new]
    #[pyo3(signature = (data, *, counts=None, weights=None, skip_nan=false))]
    fn new(
        data: &Object<'_>,
        counts: Option<Array<'_>>,
        weights: Option<Reals<'_>>,
        skip_nan: bool,
    ) -> Outcome<Self> {
        let masses = match (counts, weights, skip_nan) {
            (None, None, _) => Masses::Once,
            (Some(counts), None, false) => Masses::Counts(counts.held(false)?.into()),
            (None, Some(weights), false) => Masses::Weights(weights.as_slice().into()),
            _ => Err(PyTypeError::new_err("give at most one of counts, weights and skip_nan"))?,
        };
        let mut values = Array::read(data, skip_nan)?.to_vector();
        if skip_nan {
            typed!(&mut values, values => values.retain(|&value| !midq::Element::is_nan(value)));
        }
        Data::new(data.py(), values, masses).map(Self)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Object<'py>, (Object<'py>,))> {
        let ((values, masses), options) = (self.0.columns(), PyDict::new(py));
        match masses {
            Masses::Once => {}
            Masses::Counts(counts) => options.set_item("counts", counts.into_pyarray(py))?,
            Masses::Weights(weights) => options.set_item("weights", weights.into_pyarray(py))?,
        }
        let partial = imported!(py, "functools", "partial");
        Ok((partial.call((py.get_type::<Self>(),), Some(&options))?, (values.into_pyobject(py)?,)))
    }

    fn __repr__(&self) -> String {
        format!("<midq.Sample of {} {} values>", self.0.len, type_name(self.0.kind))
    }

    /// The element type in which the values are held.
    #[getter]
    fn dtype<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArrayDescr>> {
        dtype_of(py, self.0.kind)
    }

    /// The number of observations. Real weights have none.
    #[getter]
    fn count(&self) -> Outcome<u64> {
        ask!(self.0, view => view.sample_size()?)
    }

    /// As `midq.quantile`. The method is "linear" unless given, or "left" for real weights.
    #[pyo3(signature = (p, method=None))]
    pub fn quantile<'py>(
        &self,
        p: &Object<'py>,
        method: Option<&Object<'py>>,
    ) -> Outcome<Object<'py>> {
        fn of<'py, T: Number>(
            py: Python<'py>,
            view: &View<'_, T>,
            p: &Reals<'py>,
            method: Option<&Object<'py>>,
        ) -> Outcome<Object<'py>> {
            let rule = Rule::or_default(method, view.counts().is_err())?;
            let count = if rule.rounding.is_some() { view.sample_size()? } else { 0 };
            let (shape, levels, method) = (p.shape(), p.as_slice(), rule.method);
            if rule.picks_element() {
                let pick = |p| view.quantile_element(rule.level(count, p)?, method);
                return shaped(py, shape, each(py, levels, pick)?);
            }
            shaped(py, shape, each(py, levels, |p| view.quantile(rule.level(count, p)?, method))?)
        }
        let levels = Reals::levels(p)?;
        ask!(self.0, view => of(p.py(), view, &levels, method)?)
    }

    /// The least value that has at most the share `p` above it. Unlike a quantile at 1 - p, it keeps a tiny `p`.
    fn upper_quantile<'py>(&self, p: &Object<'py>) -> Outcome<Object<'py>> {
        let (py, p) = (p.py(), Reals::levels(p)?);
        at_each!(py, self.0, p.shape(), p.as_slice(), |view, p| view.upper_quantile(p))
    }

    /// The "left" or "right" quantile in descending order. Any decreasing map takes it to the mapped data's quantile.
    #[pyo3(signature = (p, method="left"))]
    fn quantile_from_top<'py>(&self, p: &Object<'py>, method: &str) -> Outcome<Object<'py>> {
        let (py, p, method) = (p.py(), Reals::levels(p)?, Rule::named(method)?.unrounded()?);
        at_each!(py, self.0, p.shape(), p.as_slice(), |view, p| {
            midq::quantile_from_top(view, p, method)
        })
    }

    /// The quantile on the line through each value at its `plotting_position` for this `a`.
    fn quantile_by_position<'py>(&self, p: &Object<'py>, a: f64) -> Outcome<Object<'py>> {
        let (py, p) = (p.py(), Reals::levels(p)?);
        at_each!(py, self.0, p.shape(), p.as_slice(), |view, p| {
            view.counts()?.quantile_by_position(p, a)
        })
    }

    /// The share at or below each value.
    fn cdf<'py>(&self, py: Python<'py>, values: Points) -> Outcome<Object<'py>> {
        at_each!(py, self.0, &values.shape, &values.values, |view, at| view.cdf(at.point()))
    }

    /// The share above each value, accurate even where the cdf rounds to 1.
    fn survival<'py>(&self, py: Python<'py>, values: Points) -> Outcome<Object<'py>> {
        at_each!(py, self.0, &values.shape, &values.values, |view, at| view.survival(at.point()))
    }

    /// The share equal to each value.
    fn pmf<'py>(&self, py: Python<'py>, values: Points) -> Outcome<Object<'py>> {
        at_each!(py, self.0, &values.shape, &values.values, |view, at| view.pmf(at.point()))
    }

    /// The share below each value, counting half of those equal to it.
    fn mid_cdf<'py>(&self, py: Python<'py>, values: Points) -> Outcome<Object<'py>> {
        at_each!(py, self.0, &values.shape, &values.values, |view, at| view.mid_cdf(at.point()))
    }

    /// The inverse of the mid-quantile: a line through each distinct value's `mid_cdf`.
    fn continuous_cdf<'py>(&self, py: Python<'py>, values: Reals<'py>) -> Outcome<Object<'py>> {
        at_each!(py, self.0, values.shape(), values.as_slice(), |view, at| view.continuous_cdf(at))
    }

    /// The two values between which lies at least 1 - alpha of the data, as a posterior's credible interval does.
    #[pyo3(signature = (alpha=0.05))]
    fn interval<'py>(&self, py: Python<'py>, alpha: f64) -> Outcome<Object<'py>> {
        let (lower, upper) = ask!(self.0, view => {
            credible_interval(view, alpha).map(|it| (it.lower.scalar(), it.upper.scalar()))?
        })?;
        record!(py, Interval(lower, upper))
    }

    /// The mean.
    fn mean(&self, py: Python<'_>) -> Outcome<f64> {
        let data = self.0.clone();
        analyse!(py, data, view => midq::mean(view)?)
    }

    /// The variance, with divisor n, or n - 1 if `adjusted`.
    #[pyo3(signature = (*, adjusted=false))]
    fn variance(&self, py: Python<'_>, adjusted: bool) -> Outcome<f64> {
        let data = self.0.clone();
        analyse!(py, data, view => match adjusted {
            true => midq::adjusted_variance(view)?,
            false => midq::variance(view)?,
        })
    }

    /// The variance of the values' own `mid_cdf`, which ties lower from 1/12.
    fn mid_cdf_variance(&self, py: Python<'_>) -> Outcome<f64> {
        let data = self.0.clone();
        analyse!(py, data, view => midq::mid_transform_variance(view)?)
    }
}
