//! Scores of a column, and conditional quantiles.

use core::ffi::c_void;

use super::Elem;
use super::distribution::{midq_T_distribution, view};
use crate::comparison;
use crate::dependence::Scores;
use crate::ffi::arguments::{answer, array, array_mut, disjoint, extent, items_in};
use crate::ffi::basics::{method_of, midq_method, midq_status};
use crate::ffi::relations::dependence::{conditional_at, midq_dependence, midq_scores};

/// Ranks `data` into `storage` of MIDQ_SCORES_BYTES(len), and builds its scores up to `order`, or as
/// far as they exist. `scratch` needs `len` places. If nearly all rows share a few values, rounding
/// destroys the higher scores: that is MIDQ_ERROR_NO_CONVERGENCE, and a lower order will succeed.
#[unsafe(export_name = symbol!("scores"))]
pub unsafe extern "C" fn scores(
    data: *const Elem,
    len: usize,
    order: usize,
    scratch: *mut u64,
    scratch_len: usize,
    storage: *mut c_void,
    bytes: usize,
    out: *mut midq_scores,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        answer(out, || {
            let stored = extent(storage.cast::<u8>(), bytes);
            let others = [extent(data, len), extent(out, 1)];
            disjoint(stored.clone(), &others)?;
            disjoint(extent(scratch, scratch_len), &others)?;
            disjoint(extent(scratch, scratch_len), &[stored])?;
            let (data, scratch) = (array(data, len)?, array_mut(scratch, scratch_len)?);
            Scores::new(data, order, scratch, items_in(storage, bytes)?).map(Into::into)
        })
    }
}

/// The quantile of `y` among the rows where `x` equals `given`. `scratch` needs room for those rows.
#[unsafe(export_name = symbol!("conditional_quantile"))]
pub unsafe extern "C" fn conditional_quantile(
    x: *const Elem,
    y: *const Elem,
    len: usize,
    given: Elem,
    p: f64,
    method: midq_method,
    scratch: *mut Elem,
    scratch_len: usize,
    out: *mut f64,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        answer(out, || {
            disjoint(
                extent(scratch, scratch_len),
                &[extent(x, len), extent(y, len), extent(out, 1)],
            )?;
            let (x, y, scratch) =
                (array(x, len)?, array(y, len)?, array_mut(scratch, scratch_len)?);
            comparison::conditional_quantile(x, y, given, p, method_of(method)?, scratch)
        })
    }
}

/// The left quantile at `p` > 0 of y where x has this mid-rank. `y` is all of the column.
#[unsafe(export_name = symbol!("dependence_quantile"))]
pub unsafe extern "C" fn dependence_quantile(
    dependence: *const midq_dependence,
    y: *const midq_T_distribution,
    x_mid_rank: f64,
    p: f64,
    out: *mut Elem,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        answer(out, || {
            comparison::quantile_through(
                &view(y)?,
                &conditional_at(dependence, x_mid_rank, 0..0)?,
                p,
            )
        })
    }
}
