//! The user's functions, as the core calls them.

use std::ffi::c_void;
use std::ptr;
use std::sync::OnceLock;

use pyo3::prelude::*;

use crate::errors::Outcome;

type Compiled = extern "C" fn(*mut c_void, f64) -> f64;

/// A function that gives a real number. Its exception becomes a NaN, which ends the core's work.
pub struct Callback {
    function: Py<PyAny>,
    compiled: Option<Compiled>,
    error: OnceLock<PyErr>,
}

impl<'py> FromPyObject<'_, 'py> for Callback {
    type Error = PyErr;

    fn extract(function: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let find = imported!(function.py(), "midq._inputs", "compiled_address");
        let address: Option<usize> = find.call1((function,))?.extract()?;
        let compiled = address.map(|address| {
            debug_assert_ne!(address, 0);
            // SAFETY: ctypes declares a function of this type there, which `function` keeps alive.
            #[allow(unsafe_code)]
            unsafe {
                std::mem::transmute::<*const (), Compiled>(ptr::with_exposed_provenance(address))
            }
        });
        Ok(Self { function: function.to_owned().unbind(), compiled, error: OnceLock::new() })
    }
}

impl Callback {
    #[inline]
    pub fn call(&self, point: f64) -> f64 {
        match self.compiled {
            Some(compiled) => compiled(ptr::null_mut(), point),
            None => self.call_with(point),
        }
    }

    pub fn call_with(&self, argument: impl for<'py> IntoPyObject<'py>) -> f64 {
        if self.error.get().is_some() {
            return f64::NAN;
        }
        let answer = Python::attach(|py| self.function.bind(py).call1((argument,))?.extract());
        answer.map_err(|error| self.error.set(error)).unwrap_or(f64::NAN)
    }

    /// The outcome of the work, unless the function raised an exception.
    pub fn finish<R>(self, outcome: Outcome<R>) -> Outcome<R> {
        self.error.into_inner().map_or(outcome, |error| Err(error.into()))
    }
}
