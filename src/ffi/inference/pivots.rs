//! Inverting the caller's pivot through a callback, which firmware archives cannot have.

use core::ffi::c_void;

use super::intervals::{midq_interval, midq_p_values};
use crate::Result;
use crate::ffi::arguments::{answer, object};
use crate::ffi::basics::midq_status;
use crate::ffi::callbacks::{bound_to, midq_function};
use crate::ffi::models::midq_model;
use crate::intervals::{Confidence, Pivot};

/// A monotone function of a parameter, computed from your data, whose law at the true value is
/// known.
#[cfg(feature = "std")]
#[repr(C)]
pub struct midq_pivot {
    /// The pivot at a value of the parameter.
    pub function: midq_function,
    /// Passed to `function` as it is.
    pub context: *mut c_void,
    /// The pivot's law at the true value.
    pub law: midq_model,
    /// The least value of the parameter to consider.
    pub lower: f64,
    /// The greatest.
    pub upper: f64,
}

/// Puts a question to the pivot behind a pointer.
unsafe fn ask<A>(
    pivot: *const midq_pivot,
    question: impl FnOnce(&dyn Confidence) -> Result<A>,
) -> Result<A> {
    // SAFETY: the module's contract.
    unsafe {
        let &midq_pivot { function, context, law, lower, upper } = object(pivot)?;
        let law = law.model()?;
        question(&Pivot::new(bound_to(function, context)?, &law, lower, upper)?)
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
    unsafe { answer(out, || ask(pivot, |pivot| pivot.quantile(u))) }
}

/// The interval for the parameter with confidence 1 - alpha.
#[cfg(feature = "std")]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_pivot_interval(
    pivot: *const midq_pivot,
    alpha: f64,
    out: *mut midq_interval,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || ask(pivot, |pivot| pivot.interval(alpha).map(Into::into))) }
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
    unsafe { answer(out, || ask(pivot, |pivot| pivot.test(hypothesis).map(Into::into))) }
}
