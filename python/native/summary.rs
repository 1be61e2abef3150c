//! The class `Summary`.

use std::sync::{Mutex, MutexGuard, PoisonError};

use midq::summary::{self, Estimate, Focus, Share};
use midq::{Certified, ElementType, QuartileSummary};
use numpy::{IntoPyArray, PyArrayDescr};
use pyo3::prelude::*;
use pyo3::sync::MutexExt;
use pyo3::types::{PyBytes, PyTuple, PyType};

use crate::arguments::{Level, Named, Points, Reals};
use crate::arrays::{Array, dtype_of, kind_of, plain, shaped};
use crate::counting::{AnySummary, Counting, checked_capacity};
use crate::data::{Data, Masses};
use crate::drift::movement;
use crate::errors::{Fault, Outcome};
use crate::payloads::{Payload, decode_frame};
use crate::results::{self, Object};
use crate::sample::Sample;
use crate::typed::{Number, Scalar, Vectors, type_name};

/// Summarises any number of values in fixed memory. It is exact while at most `capacity` of them are distinct.
///
/// After that, each answer has bounds that always hold. The focus "even" serves the middle and both tails, and "tails"
/// goes deeper into those. A `dtype` that is given stays. Otherwise it starts as that of `data`, or float64, and widens
/// when a value needs that. Doubles are rounded to float32, but no other value is ever changed.
///
/// Threads may share a summary: its calls take turns.
#[pyclass(frozen, weakref, module = "midq")]
pub struct Summary(Mutex<Counting>);

impl From<Counting> for Summary {
    fn from(counting: Counting) -> Self {
        Self(Mutex::new(counting))
    }
}

/// `query!(self, py, summary => answer)` holds the lock only while it works out the answer.
macro_rules! query {
    ($self:ident, $py:ident, $summary:ident $(: $type:ident)? => $answer:expr) => {{
        let counting = $self.lock($py);
        typed!(&counting.summary, $summary $(: $type)? => $answer)
    }};
}

impl Summary {
    #[inline]
    pub fn lock(&self, py: Python<'_>) -> MutexGuard<'_, Counting> {
        self.0.lock_py_attached(py).unwrap_or_else(PoisonError::into_inner)
    }

    /// With a copy, no thread ever holds two locks, and a summary can be merged into itself.
    pub fn snapshot(&self, py: Python<'_>) -> Counting {
        self.lock(py).clone()
    }
}

/// The summary of a Dask collection, by its scheduler. None for any other data.
fn of_spread(
    data: &Object<'_>,
    dtype: Option<ElementType>,
    (capacity, focus): (usize, &str),
    skip_nan: bool,
) -> Outcome<Option<Counting>> {
    if plain(data).is_some() {
        return Ok(None);
    }
    let summarise = imported!(data.py(), "midq._dask", "summary_if_spread");
    let found = summarise.call1((data, dtype.map(type_name), capacity, focus, skip_nan))?;
    Ok(found.cast::<Summary>().ok().map(|summary| summary.get().snapshot(data.py())))
}

fn focus_name(focus: Focus) -> &'static str {
    Focus::NAMES.iter().find(|&&(_, it)| it == focus).map_or("", |(name, _)| name)
}

fn share(py: Python<'_>, share: Share) -> Outcome<Object<'_>> {
    record!(py, Interval(share.lower(), share.upper()))
}

/// The fields of estimates, each as an array of this shape.
pub fn estimate_columns<'py, T: Number>(
    py: Python<'py>,
    shape: &[usize],
    all: &[Estimate<T>],
) -> Outcome<[Object<'py>; 4]> {
    let column = |field: fn(&Estimate<T>) -> T| shaped(py, shape, all.iter().map(field).collect());
    let errors = shaped(py, shape, all.iter().map(Estimate::rank_error).collect())?;
    Ok([column(|it| it.value)?, column(|it| it.lower)?, column(|it| it.upper)?, errors])
}

#[pymethods]
impl Summary {
    #[new]
    #[pyo3(signature = (data=None, *, dtype=None, capacity=512, focus="even", skip_nan=false))]
    fn new(
        py: Python<'_>,
        data: Option<&Object<'_>>,
        dtype: Option<&Object<'_>>,
        capacity: i64,
        focus: &str,
        skip_nan: bool,
    ) -> Outcome<Self> {
        let (slots, asked) = (checked_capacity(capacity)?, dtype.map(kind_of).transpose()?);
        let chosen = Focus::named(focus)?;
        if let Some(data) = data
            && let Some(counting) = of_spread(data, asked, (slots, focus), skip_nan)?
        {
            return Ok(counting.into());
        }
        let values = data.map(|data| Array::read(data, skip_nan)).transpose()?;
        let kind = asked.or(values.as_ref().map(Array::kind)).unwrap_or(ElementType::F64);
        let summary = AnySummary::empty(kind, slots, chosen)?;
        let mut counting = Counting { summary, is_fixed: asked.is_some(), slots };
        if let Some(values) = values {
            counting.extend(py, &values, skip_nan)?;
        }
        Ok(counting.into())
    }

    /// The summary that `to_bytes` or a device encoded, with this capacity or as much more as it needs.
    #[classmethod]
    #[pyo3(signature = (payload, capacity=512))]
    fn from_bytes(_class: &Bound<'_, PyType>, payload: Payload, capacity: i64) -> Outcome<Self> {
        let info = summary::inspect(payload.bytes()?)?;
        let slots = checked_capacity(capacity)?.max(info.capacity);
        let mut summary = AnySummary::empty(info.element, slots, info.focus)?;
        typed!(&mut summary, summary => summary.decode(payload.bytes()?))?;
        Ok(Counting { summary, is_fixed: true, slots }.into())
    }

    /// As `from_bytes`, for a bare payload. That cannot show its own dtype, or all damage.
    #[classmethod]
    #[pyo3(signature = (payload, dtype, capacity=512))]
    fn from_bare(
        _class: &Bound<'_, PyType>,
        payload: Payload,
        dtype: Object<'_>,
        capacity: i64,
    ) -> Outcome<Self> {
        Ok(decode_frame(payload, vec![dtype], capacity)?.remove(0))
    }

    /// The summary in a format that every later release reads. Within a `budget`, its bounds may be wider.
    ///
    /// A `bare` payload leaves out the dtype and the checksum, for links where each byte counts.
    #[pyo3(signature = (budget=None, *, bare=false))]
    fn to_bytes<'py>(
        &self,
        py: Python<'py>,
        budget: Option<i64>,
        bare: bool,
    ) -> Outcome<Bound<'py, PyBytes>> {
        let Counting { summary, slots, .. } = self.snapshot(py);
        let budget = budget.map_or(usize::MAX, |budget| usize::try_from(budget).unwrap_or(0));
        typed!(summary, summary: T => {
            let mut out = vec![0; budget.min(summary::max_encoded_len::<T>(slots))];
            let len = if bare { summary.encode_bare(&mut out) } else { summary.encode(&mut out) }?;
            Ok(PyBytes::new(py, &out[..len]))
        })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Outcome<Bound<'py, PyTuple>> {
        let counting = self.snapshot(py);
        let (slots, is_fixed) = (counting.slots, counting.is_fixed);
        let maker = py.get_type::<Self>().getattr("from_bytes")?;
        let arguments = (Self::from(counting).to_bytes(py, None, false)?, slots);
        Ok(match is_fixed {
            true => (maker, arguments).into_pyobject(py)?,
            false => (maker, arguments, true).into_pyobject(py)?,
        })
    }

    fn __setstate__(&self, py: Python<'_>, may_widen: bool) {
        self.lock(py).is_fixed = !may_widen;
    }

    /// An independent summary of the same values.
    fn copy(&self, py: Python<'_>) -> Self {
        self.snapshot(py).into()
    }

    fn __copy__(&self, py: Python<'_>) -> Self {
        self.copy(py)
    }

    fn __repr__(&self, py: Python<'_>) -> String {
        query!(self, py, summary: T => {
            let (count, name) = (summary.count(), type_name(<T as midq::Element>::TYPE));
            let state = if summary.is_exact() { "exact" } else { "approximate" };
            format!("<midq.Summary of {count} {name} values, {state}>")
        })
    }

    /// Adds one value, `count` times over.
    #[pyo3(signature = (value, count=1))]
    fn push(&self, py: Python<'_>, value: Scalar, count: u64) -> Outcome<()> {
        let mut counting = self.lock(py);
        let outcome = counting.summary.push(value, count);
        outcome.or_else(|refusal| counting.widen(refusal, &|wider| wider.push(value, count)))
    }

    /// Adds all the values, or on an error none.
    #[pyo3(signature = (data, *, skip_nan=false))]
    fn extend(&self, py: Python<'_>, data: &Object<'_>, skip_nan: bool) -> Outcome<()> {
        let (kind, slots, is_fixed) = {
            let counting = self.lock(py);
            (counting.summary.kind(), counting.slots, counting.is_fixed)
        };
        let dtype = (is_fixed || kind == ElementType::F32).then_some(kind);
        if let Some(other) = of_spread(data, dtype, (slots, self.focus(py)), skip_nan)? {
            return self.lock(py).merge(&other);
        }
        let values = Array::read(data, skip_nan)?;
        self.lock(py).extend(py, &values, skip_nan)
    }

    /// Adds all that another summary has counted. `a + b` and `sum` make a new summary instead.
    ///
    /// This one keeps its focus, except that an empty summary takes on "tails".
    fn merge(&self, py: Python<'_>, other: &Self) -> Outcome<()> {
        let other = other.snapshot(py);
        self.lock(py).merge(&other)
    }

    /// Adds all that an encoded summary of the same dtype has counted.
    fn merge_payload(&self, py: Python<'_>, payload: Payload) -> Outcome<()> {
        Ok(typed!(&mut self.lock(py).summary, summary => summary.merge_payload(payload.bytes()?))?)
    }

    fn __add__(&self, py: Python<'_>, other: &Self) -> Outcome<Self> {
        let mut total = self.snapshot(py);
        total.merge(&other.snapshot(py)).map(|()| total.into())
    }

    /// `sum` starts from 0.
    fn __radd__<'py>(&self, py: Python<'py>, other: i64) -> PyResult<Object<'py>> {
        match other {
            0 => Ok(Bound::new(py, self.copy(py))?.into_any()),
            _ => Ok(py.NotImplemented().into_bound(py)),
        }
    }

    /// Forgets every value.
    fn reset(&self, py: Python<'_>) {
        typed!(&mut self.lock(py).summary, summary => summary.reset());
    }

    /// The element type.
    #[getter]
    fn dtype<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArrayDescr>> {
        let kind = self.lock(py).summary.kind();
        dtype_of(py, kind)
    }

    /// How many distinct values it is sure to hold exactly; half as many from a count of 2**31.
    #[getter]
    fn capacity(&self, py: Python<'_>) -> usize {
        self.lock(py).slots
    }

    /// Where it spends its knots: "even" or "tails".
    #[getter]
    fn focus(&self, py: Python<'_>) -> &'static str {
        focus_name(query!(self, py, summary => summary.focus()))
    }

    /// How many values have been added.
    #[getter]
    fn count(&self, py: Python<'_>) -> u64 {
        self.lock(py).summary.count()
    }

    /// How many NaNs a summary of floats has refused or skipped.
    #[getter]
    fn refused(&self, py: Python<'_>) -> u64 {
        query!(self, py, summary => summary.refused())
    }

    /// Whether every answer is exact.
    #[getter]
    fn is_exact(&self, py: Python<'_>) -> bool {
        query!(self, py, summary => summary.is_exact())
    }

    /// The exact minimum and maximum.
    fn range<'py>(&self, py: Python<'py>) -> Outcome<Object<'py>> {
        let ends = query!(self, py, summary => (summary.min()?.scalar(), summary.max()?.scalar()));
        record!(py, Interval(ends.0, ends.1))
    }

    /// The left quantile, with bounds. For an array of probabilities, each field is an array.
    fn quantile<'py>(&self, p: &Object<'py>) -> Outcome<Object<'py>> {
        let (py, levels) = (p.py(), Reals::levels(p)?);
        if let Reals::One([p]) = levels {
            let ([value, lower, upper], error) = query!(self, py, summary => {
                let found = summary.quantile(p)?;
                ([found.value.scalar(), found.lower.scalar(), found.upper.scalar()], found.rank_error())
            });
            return record!(py, Estimate(value, lower, upper, error));
        }
        let [value, lower, upper, error] = typed!(self.snapshot(py).summary, summary => {
            let all = summary.quantiles(levels.as_slice().iter().copied());
            estimate_columns(py, levels.shape(), &all.collect::<midq::Result<Vec<_>>>()?)?
        });
        record!(py, Estimate(value, lower, upper, error))
    }

    /// The mean, with bounds.
    fn mean<'py>(&self, py: Python<'py>) -> Outcome<Object<'py>> {
        let found = query!(self, py, summary => summary.mean_bounds())?;
        record!(py, Mean(found.value, found.lower, found.upper))
    }

    /// The quantile by any method, which is "linear" unless given. It is an error once the summary is approximate.
    #[pyo3(signature = (p, method=None))]
    fn exact_quantile<'py>(
        &self,
        p: &Object<'py>,
        method: Option<&Object<'py>>,
    ) -> Outcome<Object<'py>> {
        let (py, snapshot) = (p.py(), self.copy(p.py()));
        query!(snapshot, py, summary => summary.exact().map(drop))?;
        snapshot.approximation(py)?.quantile(p, method)
    }

    /// Bounds on the share of the values at or below `value`.
    fn cdf<'py>(&self, py: Python<'py>, value: Scalar) -> Outcome<Object<'py>> {
        share(py, query!(self, py, summary => summary.cdf_bounds(value.point()))?)
    }

    /// `cdf` at each of an array of values. Each field is an array.
    fn cdfs<'py>(&self, py: Python<'py>, values: Points) -> Outcome<Object<'py>> {
        let (lower, upper): (Vec<_>, Vec<_>) = query!(self, py, summary => {
            let shares = summary.cdfs(values.values.iter().map(|value| value.point()));
            shares.map(|it| it.map(|it| (it.lower(), it.upper()))).collect::<midq::Result<_>>()?
        });
        record!(py, Interval(shaped(py, &values.shape, lower)?, shaped(py, &values.shape, upper)?))
    }

    /// Bounds on the share of the values strictly below `threshold`.
    fn share_below<'py>(&self, py: Python<'py>, threshold: Scalar) -> Outcome<Object<'py>> {
        share(py, query!(self, py, summary => summary.share_below(threshold.point()))?)
    }

    /// Bounds on the share of the values strictly above `threshold`.
    fn share_above<'py>(&self, py: Python<'py>, threshold: Scalar) -> Outcome<Object<'py>> {
        share(py, query!(self, py, summary => summary.share_above(threshold.point()))?)
    }

    /// Bounds on the share strictly between two values, in either order.
    fn loss<'py>(&self, py: Python<'py>, a: Scalar, b: Scalar) -> Outcome<Object<'py>> {
        share(py, query!(self, py, summary => summary.loss_bounds(a.point(), b.point()))?)
    }

    /// A device's light check for drift since a summary of the same dtype. `drift` measures more.
    ///
    /// It compares the Kolmogorov-Smirnov distance with `distance`, and the move of the quantile at `p` with `shift`.
    #[pyo3(signature = (before, distance, shift, p=Level(0.5)), text_signature = "($self, before, distance, shift, p=0.5)")]
    fn movement<'py>(
        &self,
        py: Python<'py>,
        before: &Self,
        distance: f64,
        shift: Scalar,
        p: Level,
    ) -> Outcome<Object<'py>> {
        let before = before.snapshot(py).summary;
        typed!(&self.snapshot(py).summary, after: T => {
            movement(py, T::unwrap(&before).ok_or_else(Fault::mixed_summaries)?, after, distance, shift, p.0)
        })
    }

    /// The quartile summary. Its `is_exact` tells whether it is an estimate.
    fn quartiles<'py>(&self, py: Python<'py>) -> Outcome<Object<'py>> {
        results::quartiles(py, query!(self, py, summary => QuartileSummary::of(summary))?)
    }

    /// The sample that it stands for, which any analysis takes. Their results do not include `cdf_error`.
    fn approximation(&self, py: Python<'_>) -> Outcome<Sample> {
        let (values, counts) = query!(self, py, summary: T => {
            let (values, counts) = summary.counts().unzip();
            (T::wrap::<Vectors>(values), counts)
        });
        Data::new(py, values, Masses::Counts(counts)).map(Sample)
    }

    /// The most by which the cdf of `approximation` differs from the true one: 0 while the summary is exact.
    #[getter]
    fn cdf_error(&self, py: Python<'_>) -> Outcome<f64> {
        Ok(query!(self, py, summary => summary.cdf_error())?)
    }

    /// All that the summary knows, from the minimum to the maximum.
    fn knots<'py>(&self, py: Python<'py>) -> Outcome<Object<'py>> {
        let (values, bounds): (_, Vec<_>) = query!(self, py, summary: T => {
            let (values, bounds) = summary.knots().map(|it| (it.value, [it.below, it.through])).unzip();
            (T::wrap::<Vectors>(values), bounds)
        });
        let [[least_below, most_below], [least_through, most_through]] = [0, 1].map(|side| {
            let ends = bounds.iter().map(|knot| knot[side].clone().into_inner());
            <[Vec<u64>; 2]>::from(ends.unzip()).map(|column| column.into_pyarray(py))
        });
        record!(py, Knots(values, least_below, most_below, least_through, most_through))
    }
}
