//! The second pass, which turns a summary's bounds into the exact quantile.

use super::Elem;
use super::summary::{midq_T_summary, summary_of};
use crate::ffi::arguments::{Out, answer, array, array_mut, disjoint, extent, object, status, tag};
use crate::ffi::basics::{method_of, midq_method, midq_status};
use crate::{Error, Result, SecondPass};

/// The counts of a second pass over a summary's data. Copy a plan to each partition, or send its
/// fields there; only midq changes them.
#[cfg(feature = "std")]
#[repr(C)]
pub struct midq_T_second_pass {
    /// How many values the summary counted.
    pub count: u64,
    /// The most values that all partitions together gather.
    pub room: u64,
    /// How many values have been scanned.
    pub seen: u64,
    /// How many of them were strictly below the lower bound.
    pub below: u64,
    /// How many were strictly between the bounds.
    pub gathered: u64,
    /// How many were equal to each mark.
    pub ties: [u64; 4],
    /// The nearest value seen below the bounds, the two bounds, and the nearest seen above them.
    pub marks: [Elem; 4],
    /// Tells a pass of this element type from other memory.
    pub tag: u32,
}

const SECOND_PASS: u32 = tag::<Elem>(b'2');

impl From<SecondPass<Elem>> for midq_T_second_pass {
    fn from(pass: SecondPass<Elem>) -> Self {
        let ([count, room, seen, below, gathered], ties, marks) = pass.to_parts();
        Self { count, room, seen, below, gathered, ties, marks, tag: SECOND_PASS }
    }
}

/// The pass behind a pointer. Its fields may have come over a network, so they are checked.
unsafe fn pass_at(pass: *const midq_T_second_pass) -> Result<SecondPass<Elem>> {
    // SAFETY: the module's contract.
    let &midq_T_second_pass { count, room, seen, below, gathered, ties, marks, tag } =
        unsafe { object(pass)? };
    Error::Uninitialized.unless(tag == SECOND_PASS)?;
    SecondPass::from_parts([count, room, seen, below, gathered], ties, marks)
}

/// Plans a second pass over the data behind `summary`, for its exact quantile at `p`.
#[cfg(feature = "std")]
#[unsafe(export_name = symbol!("second_pass_plan"))]
pub unsafe extern "C" fn plan(
    summary: *const midq_T_summary,
    p: f64,
    method: midq_method,
    out: *mut midq_T_second_pass,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        answer(out, || {
            SecondPass::plan(&summary_of(summary)?.borrowed(), p, method_of(method)?)
                .map(Into::into)
        })
    }
}

/// Counts a partition, and writes its values that are strictly between the bounds to `out`, to be
/// kept in any order. A `capacity` of `len` or of `pass->room` is enough. A failure may have written
/// to `out` too.
#[cfg(feature = "std")]
#[unsafe(export_name = symbol!("second_pass_scan"))]
pub unsafe extern "C" fn scan(
    pass: *mut midq_T_second_pass,
    data: *const Elem,
    len: usize,
    out: *mut Elem,
    capacity: usize,
    written: *mut usize,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        answer(written, || {
            let others = [extent(data, len), extent(written, 1)];
            disjoint(extent(pass, 1), &others)?;
            disjoint(extent(out, capacity), &others)?;
            disjoint(extent(out, capacity), &[extent(pass, 1)])?;
            let mut later = pass_at(pass)?;
            let gathered = later.scan(array(data, len)?, array_mut(out, capacity)?)?;
            Out::new(pass)?.write(later.into()).and(Ok(gathered))
        })
    }
}

/// Adds the counts of other partitions, scanned under the same plan.
#[cfg(feature = "std")]
#[unsafe(export_name = symbol!("second_pass_merge"))]
pub unsafe extern "C" fn merge(
    pass: *mut midq_T_second_pass,
    other: *const midq_T_second_pass,
) -> midq_status {
    // SAFETY: the module's contract.
    status(|| unsafe {
        disjoint(extent(pass, 1), &[extent(other, 1)])?;
        let mut merged = pass_at(pass)?;
        merged.merge(&pass_at(other)?)?;
        Out::new(pass)?.write(merged.into())
    })
}

/// Borrows the values that a pass has gathered.
unsafe fn gathered<'a>(
    pass: *const midq_T_second_pass,
    between: *mut Elem,
    len: usize,
) -> Result<&'a mut [Elem]> {
    disjoint(extent(between, len), &[extent(pass, 1)])?;
    // SAFETY: the module's contract.
    unsafe { array_mut(between, len) }
}

/// The exact quantile that was planned. `between` holds all the values gathered, and is sorted.
/// It is MIDQ_ERROR_DIFFERENT_DATA if the pass has seen more or fewer values than the summary did,
/// or values whose quantile is outside the bounds.
#[cfg(feature = "std")]
#[unsafe(export_name = symbol!("second_pass_quantile"))]
pub unsafe extern "C" fn quantile(
    pass: *const midq_T_second_pass,
    between: *mut Elem,
    len: usize,
    p: f64,
    method: midq_method,
    out: *mut f64,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        answer(out, || {
            pass_at(pass)?.quantile(gathered(pass, between, len)?, p, method_of(method)?)
        })
    }
}

/// As midq_T_second_pass_quantile, as one of the values, by the left, right, HF1 or HF3 method.
#[cfg(feature = "std")]
#[unsafe(export_name = symbol!("second_pass_quantile_element"))]
pub unsafe extern "C" fn quantile_element(
    pass: *const midq_T_second_pass,
    between: *mut Elem,
    len: usize,
    p: f64,
    method: midq_method,
    out: *mut Elem,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        answer(out, || {
            pass_at(pass)?.quantile_element(gathered(pass, between, len)?, p, method_of(method)?)
        })
    }
}
