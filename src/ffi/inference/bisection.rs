//! Inverting the caller's pivot step by step.

use crate::ffi::arguments::{answer, object_mut, status};
use crate::ffi::basics::midq_status;
use crate::intervals::Bisection;
use crate::{Error, Result};

/// A search for where your function crosses a target, with no callback. While `is_done` is 0,
/// evaluate the function at `point` and pass the result to midq_bisection_report. That takes at
/// most 66 rounds. The other fields are private.
#[repr(C)]
pub struct midq_bisection {
    /// Where to evaluate the function next; the solution once the search is done.
    pub point: f64,
    target: f64,
    lower: f64,
    upper: f64,
    tag: u32,
    ends_seen: u8,
    rises: u8,
    /// 1 once `point` is the solution, else 0.
    pub is_done: u8,
}

const BISECTION: u32 = u32::from_be_bytes(*b"mqbi");

impl From<Bisection> for midq_bisection {
    fn from(search: Bisection) -> Self {
        let Bisection { target, lower, upper, ends_seen, rises } = search;
        let (point, is_done) = (search.point(), search.is_done().into());
        Self {
            point,
            target,
            lower,
            upper,
            tag: BISECTION,
            ends_seen,
            rises: rises.into(),
            is_done,
        }
    }
}

impl midq_bisection {
    fn search(&self) -> Result<Bisection> {
        let Self { target, lower, upper, tag, ends_seen, rises, .. } = *self;
        Error::Uninitialized.unless(tag == BISECTION)?;
        Ok(Bisection { target, lower, upper, ends_seen, rises: rises != 0 })
    }
}

/// Starts a search from `lower` to `upper`. For the confidence quantile at u, the target is the
/// quantile of the pivot's law at u if the pivot increases, and at 1 - u if it decreases.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_bisection_init(
    target: f64,
    lower: f64,
    upper: f64,
    out: *mut midq_bisection,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || Bisection::new(target, lower, upper).map(Into::into)) }
}

/// Takes the function's value at `point`, and moves on. It fails with MIDQ_ERROR_NO_ROOT if both
/// ends of the bracket are on the same side of the target.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_bisection_report(
    bisection: *mut midq_bisection,
    value: f64,
) -> midq_status {
    // SAFETY: the module's contract.
    status(|| unsafe {
        let bisection = object_mut(bisection)?;
        let mut search = bisection.search()?;
        search.report(value)?;
        *bisection = search.into();
        Ok(())
    })
}
