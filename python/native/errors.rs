//! Why a call failed, and the exception that it becomes.

use midq::{ElementType, Error};
use pyo3::exceptions::{PyMemoryError, PyTypeError, PyValueError};
use pyo3::prelude::*;

use crate::typed::{Scalar, type_name};

mod python {
    pyo3::import_exception!(midq._errors, Error);
}

pub type Outcome<T> = Result<T, Fault>;

pub enum Fault {
    /// A `midq.Error`, with a detail for its message that may be empty.
    Refused(Error, String),
    /// A value that an element type would change.
    Unheld(Scalar, ElementType),
    Python(PyErr),
}

impl Fault {
    pub fn parameter(detail: impl Into<String>) -> Self {
        Self::Refused(Error::InvalidParameter, detail.into())
    }

    pub fn mixed_summaries() -> Self {
        PyTypeError::new_err("the summaries must have one dtype").into()
    }

    /// For a call that the user can make again with `skip_nan`.
    pub fn skippable(error: Error) -> Self {
        const ADVICE: &str =
            "NaN, NaT, null and masked values are left out only with skip_nan=True";
        Self::Refused(error, if error == Error::Nan { ADVICE } else { "" }.into())
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self::Refused(error, String::new())
    }
}

impl From<PyErr> for Fault {
    fn from(error: PyErr) -> Self {
        Self::Python(error)
    }
}

impl From<Fault> for PyErr {
    fn from(fault: Fault) -> Self {
        match fault {
            Fault::Refused(error, detail) => python::Error::new_err((error as i32, detail)),
            Fault::Unheld(value, kind) => PyValueError::new_err(format!(
                "{value} is not exactly a value of {}; convert the data with astype, if it may change",
                type_name(kind)
            )),
            Fault::Python(error) => error,
        }
    }
}

/// Room of a length that the user chose, which must not abort the interpreter.
pub fn vector<T: Clone + Default>(len: usize) -> Outcome<Vec<T>> {
    let mut vector = Vec::new();
    vector.try_reserve_exact(len).map_err(|error| PyMemoryError::new_err(error.to_string()))?;
    vector.resize(len, T::default());
    Ok(vector)
}

#[pyfunction]
pub fn status_message(status: i32) -> &'static str {
    Error::from_status(status).map_or("unknown status", Error::message)
}

#[pyfunction]
pub fn refuse_missing() -> Outcome<()> {
    Err(Fault::skippable(Error::Nan))
}
