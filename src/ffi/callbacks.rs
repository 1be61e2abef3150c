//! The caller's functions as closures. Firmware archives have none.

use core::ffi::c_void;

use crate::{Error, Result};

/// A function of yours, such as a density. To return NaN is to end the call with MIDQ_ERROR_NAN.
#[cfg(feature = "std")]
pub type midq_function = Option<unsafe extern "C" fn(context: *mut c_void, at: f64) -> f64>;
/// A statistic of a sample, which it may reorder. To return NaN is to end the run.
#[cfg(feature = "std")]
pub type midq_statistic =
    Option<unsafe extern "C" fn(context: *mut c_void, sample: *mut f64, len: usize) -> f64>;

pub(crate) type Function<T> = Option<unsafe extern "C" fn(*mut c_void, T) -> f64>;
pub(crate) type Statistic<T> = Option<unsafe extern "C" fn(*mut c_void, *mut T, usize) -> f64>;

/// A callback of one value.
pub(crate) unsafe fn bound_to<T>(
    function: Function<T>,
    context: *mut c_void,
) -> Result<impl Fn(T) -> f64> {
    let function = function.ok_or(Error::NullPointer)?;
    // SAFETY: the caller vouches for its own function and context.
    Ok(move |at| unsafe { function(context, at) })
}

/// A callback of a sample.
pub(crate) unsafe fn statistic_of<T>(
    function: Statistic<T>,
    context: *mut c_void,
) -> Result<impl Fn(&mut [T]) -> f64> {
    let function = function.ok_or(Error::NullPointer)?;
    // SAFETY: the caller vouches for its own function and context.
    Ok(move |sample: &mut [T]| unsafe { function(context, sample.as_mut_ptr(), sample.len()) })
}
