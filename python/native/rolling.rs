//! The class `Rolling`.

use std::sync::{Mutex, MutexGuard, PoisonError};

use midq::summary::{self, Focus, RollingIn, Slot};
use midq::{Element, ElementType, Error};
use pyo3::prelude::*;
use pyo3::sync::MutexExt;
use pyo3::types::{PyBytes, PyTuple, PyType};

use crate::arguments::Named;
use crate::arrays::{Array, kind_of};
use crate::counting::{Counting, SummaryOf, checked_capacity, extend};
use crate::errors::{Fault, Outcome, vector};
use crate::results::Object;
use crate::summary::Summary;
use crate::typed::{Form, Number, Scalar, Typed};

struct Rollings;

impl Form for Rollings {
    type Of<T: Number> = RollingIn<T, Vec<Slot<<T as Element>::Key>>, Vec<u8>>;
}

/// A summary of the last `periods` periods of a stream, such as 24 hours. The dtype is float64 unless given.
///
/// Each period that has ended is kept in `period_bytes`, which unless given is room for all its knots. Threads may
/// share it.
#[pyclass(frozen, weakref, module = "midq")]
pub struct Rolling {
    inner: Mutex<Typed<Rollings>>,
    slots: usize,
}

impl Rolling {
    fn lock(&self, py: Python<'_>) -> MutexGuard<'_, Typed<Rollings>> {
        self.inner.lock_py_attached(py).unwrap_or_else(PoisonError::into_inner)
    }

    fn copy<T: Number>(&self, summary: &SummaryOf<T>) -> Summary {
        Counting { summary: T::wrap(summary.clone()), is_fixed: true, slots: self.slots }.into()
    }
}

#[pymethods]
impl Rolling {
    #[new]
    #[pyo3(signature = (periods, *, dtype=None, capacity=512, focus="even", period_bytes=None))]
    fn new(
        periods: usize,
        dtype: Option<&Object<'_>>,
        capacity: i64,
        focus: &str,
        period_bytes: Option<usize>,
    ) -> Outcome<Self> {
        let (slots, focus) = (checked_capacity(capacity)?, Focus::named(focus)?);
        let kind = dtype.map_or(Ok(ElementType::F64), kind_of)?;
        let inner = typed!(kind as T => {
            let least = summary::min_period_bytes::<T>();
            let each = period_bytes.unwrap_or(summary::max_encoded_len::<T>(slots));
            if each < least {
                return Err(Fault::parameter(format!("period_bytes is at least {least}")));
            }
            let (both, bytes) = ([(); 2].map(|()| vec![Slot::EMPTY; slots]), vector(periods.saturating_mul(each))?);
            T::wrap::<Rollings>(RollingIn::with_storage::<u8>(both, bytes, periods, focus)?)
        });
        Ok(Self { inner: Mutex::new(inner), slots })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let parts = typed!(&*self.lock(py), rolling => {
            let (periods, each) = rolling.periods();
            (self.copy(rolling.current()), self.copy(rolling.total()), PyBytes::new(py, periods), each)
        });
        (py.get_type::<Self>().getattr("_from_parts")?, parts).into_pyobject(py)
    }

    // Pickles call this by name.
    #[classmethod]
    fn _from_parts(
        class: &Bound<'_, PyType>,
        current: &Summary,
        total: &Summary,
        periods: &[u8],
        period_bytes: usize,
    ) -> Outcome<Self> {
        let [current, total] = [current, total].map(|summary| summary.snapshot(class.py()));
        let inner = typed!(current.summary, own: T => {
            let both = [own, T::unwrap(&total.summary).ok_or(Error::WrongType)?.clone()];
            T::wrap::<Rollings>(RollingIn::from_parts(both, periods.to_vec(), period_bytes)?)
        });
        Ok(Self { inner: Mutex::new(inner), slots: current.slots })
    }

    /// Adds a value to the period in progress.
    fn push(&self, py: Python<'_>, value: Scalar) -> Outcome<()> {
        typed!(&mut *self.lock(py), rolling => rolling.push(value.held()?))
            .map_err(Fault::skippable)
    }

    /// Adds all the values to the period in progress, or on an error none.
    #[pyo3(signature = (data, *, skip_nan=false))]
    fn extend(&self, py: Python<'_>, data: &Object<'_>, skip_nan: bool) -> Outcome<()> {
        let values = Array::read(data, skip_nan)?;
        typed!(&mut *self.lock(py), rolling => {
            extend(py, rolling.current_mut(), &values.held(skip_nan)?, skip_nan)
        })
    }

    /// Ends the period in progress, which may be empty. It joins the `total`, and the oldest leaves.
    fn end_period(&self, py: Python<'_>) -> Outcome<()> {
        Ok(typed!(&mut *self.lock(py), rolling => py.detach(|| rolling.end_period::<u8>()))?)
    }

    /// A new `Summary` of the periods that have ended and not yet left.
    fn total(&self, py: Python<'_>) -> Summary {
        typed!(&*self.lock(py), rolling => self.copy(rolling.total()))
    }

    /// A new `Summary` of the period in progress.
    fn current(&self, py: Python<'_>) -> Summary {
        typed!(&*self.lock(py), rolling => self.copy(rolling.current()))
    }
}
