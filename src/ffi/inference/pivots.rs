//! Inverting the caller's pivot through a callback, which firmware archives cannot have.

use core::ffi::c_void;

use super::intervals::{midq_limits, midq_p_values};
use crate::ffi::arguments::{answer, object};
use crate::ffi::basics::midq_status;
use crate::ffi::models::midq_model;
use crate::intervals::{Confidence, Pivot};
use crate::models::Model;
use crate::{Error, Result};

/// A monotone function of a parameter, computed from your data, whose law at the true value is
/// known.
#[cfg(feature = "std")]
#[repr(C)]
pub struct midq_pivot {
    /// The pivot at a value of the parameter.
    pub function: Option<unsafe extern "C" fn(context: *mut c_void, parameter: f64) -> f64>,
    /// Passed to `function` as it is.
    pub context: *mut c_void,
    /// The pivot's law at the true value.
    pub law: midq_model,
    /// The least value of the parameter to consider.
    pub lower: f64,
    /// The greatest.
    pub upper: f64,
}

impl midq_pivot {
    fn with_law<'a>(&self, law: &'a Model) -> Result<impl Confidence + use<'a>> {
        let (function, context) = (self.function.ok_or(Error::NullPointer)?, self.context);
        // SAFETY: the caller vouches for its own function and context.
        let pivot = move |parameter| unsafe { function(context, parameter) };
        Pivot::new(pivot, law, self.lower, self.upper)
    }
}

/// The value that the parameter is below with confidence `u`, for 0 < u < 1.
#[cfg(feature = "std")]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_pivot_quantile(
    pivot: *const midq_pivot,
    u: f64,
    out: *mut f64,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        answer(out, || {
            let pivot = object(pivot)?;
            pivot.with_law(&pivot.law.model()?)?.quantile(u)
        })
    }
}

/// The interval for the parameter with confidence 1 - alpha.
#[cfg(feature = "std")]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_pivot_interval(
    pivot: *const midq_pivot,
    alpha: f64,
    out: *mut midq_limits,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        answer(out, || {
            let pivot = object(pivot)?;
            pivot.with_law(&pivot.law.model()?)?.interval(alpha).map(Into::into)
        })
    }
}

/// Tests whether the parameter could be `hypothesis`.
#[cfg(feature = "std")]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_pivot_test(
    pivot: *const midq_pivot,
    hypothesis: f64,
    out: *mut midq_p_values,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        answer(out, || {
            let pivot = object(pivot)?;
            pivot.with_law(&pivot.law.model()?)?.test(hypothesis).map(Into::into)
        })
    }
}
