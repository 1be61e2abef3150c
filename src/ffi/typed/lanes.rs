//! Quantiles of every row, column or channel of an array.

use super::Elem;
use crate::ffi::arguments::{answer, array, array_mut, disjoint, extent, status};
use crate::ffi::basics::{method_of, midq_method, midq_status};
use crate::ffi::lanes::{lanes_of, midq_lanes};
use crate::strided::Lanes;
use crate::{Error, Result};

/// The scratch, in elements, with which the quantiles at `count` probabilities are fastest. One
/// lane's length always suffices.
#[cfg(feature = "std")]
#[unsafe(export_name = symbol!("lanes_scratch_len"))]
pub unsafe extern "C" fn scratch_len(
    data: *const Elem,
    len: usize,
    lanes: *const midq_lanes,
    count: usize,
    out: *mut usize,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        answer(out, || {
            Error::Overflow.unless(count <= isize::MAX as usize / size_of::<f64>())?;
            Ok(lanes_of(array(data, len)?, lanes)?.0.scratch_len(count))
        })
    }
}

/// Borrows a call's arguments for `body`, once those that it writes are known to be apart.
unsafe fn with_lanes<A>(
    (data, len, layout): (*const Elem, usize, *const midq_lanes),
    (p, count): (*const f64, usize),
    (scratch, scratch_len): (*mut Elem, usize),
    out: *mut A,
    body: impl FnOnce(Lanes<'_, Elem>, &[f64], &mut [Elem], &mut [A]) -> Result<()>,
) -> midq_status {
    // SAFETY: the module's contract.
    status(|| unsafe {
        let (lanes, axes) = lanes_of(array(data, len)?, layout)?;
        let answers = lanes.count().saturating_mul(count);
        let inputs = [extent(data, len), extent(layout, 1), axes, extent(p, count)];
        disjoint(extent(scratch, scratch_len), &inputs)?;
        disjoint(extent(out, answers), &inputs)?;
        disjoint(extent(out, answers), &[extent(scratch, scratch_len)])?;
        body(lanes, array(p, count)?, array_mut(scratch, scratch_len)?, array_mut(out, answers)?)
    })
}

/// Writes the quantiles at `count` probabilities for one lane after another, and only reads `data`.
/// If a lane's values cause an error, the answers of other lanes may already have been written.
#[cfg(feature = "std")]
#[unsafe(export_name = symbol!("lanes_quantiles"))]
pub unsafe extern "C" fn quantiles(
    data: *const Elem,
    len: usize,
    lanes: *const midq_lanes,
    p: *const f64,
    count: usize,
    method: midq_method,
    scratch: *mut Elem,
    scratch_len: usize,
    out: *mut f64,
) -> midq_status {
    let body = |lanes: Lanes<'_, Elem>, p: &[f64], scratch: &mut [Elem], out: &mut [f64]| {
        lanes.quantiles(p, method_of(method)?, scratch, out)
    };
    // SAFETY: the module's contract.
    unsafe { with_lanes((data, len, lanes), (p, count), (scratch, scratch_len), out, body) }
}

/// As midq_T_lanes_quantiles, with each answer one of the values, by the left, right, HF1 or HF3
/// method.
#[cfg(feature = "std")]
#[unsafe(export_name = symbol!("lanes_quantile_elements"))]
pub unsafe extern "C" fn quantile_elements(
    data: *const Elem,
    len: usize,
    lanes: *const midq_lanes,
    p: *const f64,
    count: usize,
    method: midq_method,
    scratch: *mut Elem,
    scratch_len: usize,
    out: *mut Elem,
) -> midq_status {
    let body = |lanes: Lanes<'_, Elem>, p: &[f64], scratch: &mut [Elem], out: &mut [Elem]| {
        lanes.quantile_elements(p, method_of(method)?, scratch, out)
    };
    // SAFETY: the module's contract.
    unsafe { with_lanes((data, len, lanes), (p, count), (scratch, scratch_len), out, body) }
}
