//! Order statistics of plain arrays.

use super::Elem;
use crate::ffi::arguments::{answer, array, array_mut, disjoint, extent, status};
use crate::ffi::basics::{method_of, midq_method, midq_ratio, midq_status};
use crate::ffi::quartiles::midq_quartiles;
use crate::{QuartileSummary, Ratio, Result};

/// Sorts `data` in ascending order.
#[unsafe(export_name = symbol!("sort"))]
pub unsafe extern "C" fn sort(data: *mut Elem, len: usize) -> midq_status {
    // SAFETY: the module's contract.
    status(|| crate::sort(unsafe { array_mut(data, len)? }))
}

/// The value that would stand at `index`, from 0, if `data` were sorted. Reorders `data`.
#[unsafe(export_name = symbol!("select"))]
pub unsafe extern "C" fn select(
    data: *mut Elem,
    len: usize,
    index: usize,
    out: *mut Elem,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || crate::select(array_mut(data, len)?, index)) }
}

/// Borrows the data, requests and answers of a call that has `count` requests.
unsafe fn batch<'a, R, A>(
    (data, len): (*mut Elem, usize),
    (requests, count): (*const R, usize),
    out: *mut A,
) -> Result<(&'a mut [Elem], &'a [R], &'a mut [A])> {
    disjoint(extent(data, len), &[extent(requests, count), extent(out, count)])?;
    disjoint(extent(out, count), &[extent(requests, count)])?;
    // SAFETY: the module's contract.
    unsafe { Ok((array_mut(data, len)?, array(requests, count)?, array_mut(out, count)?)) }
}

/// Selects `count` indices, in any order, sharing the work. Reorders `data`.
#[unsafe(export_name = symbol!("select_many"))]
pub unsafe extern "C" fn select_many(
    data: *mut Elem,
    len: usize,
    indices: *const usize,
    count: usize,
    out: *mut Elem,
) -> midq_status {
    status(|| {
        // SAFETY: the module's contract.
        let (data, indices, out) = unsafe { batch((data, len), (indices, count), out)? };
        crate::select_many(data, indices, out)
    })
}

/// The middle value, or the mean of the middle two. Reorders `data`.
#[unsafe(export_name = symbol!("median"))]
pub unsafe extern "C" fn median(data: *mut Elem, len: usize, out: *mut f64) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || crate::median(array_mut(data, len)?)) }
}

/// The quantile at `p`. Reorders `data`.
#[unsafe(export_name = symbol!("quantile"))]
pub unsafe extern "C" fn quantile(
    data: *mut Elem,
    len: usize,
    p: f64,
    method: midq_method,
    out: *mut f64,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || crate::quantile(array_mut(data, len)?, p, method_of(method)?)) }
}

/// The quantile at an exact ratio. Reorders `data`.
#[unsafe(export_name = symbol!("quantile_ratio"))]
pub unsafe extern "C" fn quantile_ratio(
    data: *mut Elem,
    len: usize,
    p: midq_ratio,
    method: midq_method,
    out: *mut f64,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        answer(out, || crate::quantile(array_mut(data, len)?, Ratio::from(p), method_of(method)?))
    }
}

/// The quantile as one of the values, by the left, right, HF1 or HF3 method. Reorders `data`.
#[unsafe(export_name = symbol!("quantile_element"))]
pub unsafe extern "C" fn quantile_element(
    data: *mut Elem,
    len: usize,
    p: f64,
    method: midq_method,
    out: *mut Elem,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || crate::quantile_element(array_mut(data, len)?, p, method_of(method)?)) }
}

/// The quantiles at `count` probabilities, in any order, sharing the work. Reorders `data`.
#[unsafe(export_name = symbol!("quantiles"))]
pub unsafe extern "C" fn quantiles(
    data: *mut Elem,
    len: usize,
    p: *const f64,
    count: usize,
    method: midq_method,
    out: *mut f64,
) -> midq_status {
    status(|| {
        // SAFETY: the module's contract.
        let (data, p, out) = unsafe { batch((data, len), (p, count), out)? };
        crate::quantiles(data, p, method_of(method)?, out)
    })
}

/// Borrows the data and scratch of a read-only call.
pub(in crate::ffi) unsafe fn with_scratch<'a>(
    (data, len): (*const Elem, usize),
    (scratch, scratch_len): (*mut Elem, usize),
) -> Result<(&'a [Elem], &'a mut [Elem])> {
    disjoint(extent(scratch, scratch_len), &[extent(data, len)])?;
    // SAFETY: the module's contract.
    unsafe { Ok((array(data, len)?, array_mut(scratch, scratch_len)?)) }
}

/// Selects without writing to `data`. `scratch` holds at least MIDQ_MIN_SCRATCH or `len` elements;
/// with 4 len^(2/3) of them, one pass nearly always does.
#[unsafe(export_name = symbol!("select_read_only"))]
pub unsafe extern "C" fn select_read_only(
    data: *const Elem,
    len: usize,
    index: usize,
    scratch: *mut Elem,
    scratch_len: usize,
    out: *mut Elem,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        answer(out, || {
            let (data, scratch) = with_scratch((data, len), (scratch, scratch_len))?;
            crate::select_read_only(data, index, scratch)
        })
    }
}

/// The quantile at `p`, without writing to `data`. `scratch` is as for midq_T_select_read_only.
#[unsafe(export_name = symbol!("quantile_read_only"))]
pub unsafe extern "C" fn quantile_read_only(
    data: *const Elem,
    len: usize,
    p: f64,
    method: midq_method,
    scratch: *mut Elem,
    scratch_len: usize,
    out: *mut f64,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        answer(out, || {
            let (data, scratch) = with_scratch((data, len), (scratch, scratch_len))?;
            crate::quantile_read_only(data, p, method_of(method)?, scratch)
        })
    }
}

/// The quantiles at `count` probabilities, in any order, without writing to `data`. `scratch` is
/// as for midq_T_select_read_only; with `len` elements of it, hosts share the work among them.
#[unsafe(export_name = symbol!("quantiles_read_only"))]
pub unsafe extern "C" fn quantiles_read_only(
    data: *const Elem,
    len: usize,
    p: *const f64,
    count: usize,
    method: midq_method,
    scratch: *mut Elem,
    scratch_len: usize,
    out: *mut f64,
) -> midq_status {
    status(|| {
        disjoint(extent(out, count), &[extent(data, len)])?;
        disjoint(extent(scratch, scratch_len), &[extent(data, len)])?;
        // SAFETY: the module's contract.
        let (data, (scratch, p, out)) =
            unsafe { (array(data, len)?, batch((scratch, scratch_len), (p, count), out)?) };
        crate::quantiles_read_only(data, p, method_of(method)?, scratch, out)
    })
}

/// The quartile summary. Reorders `data`.
#[unsafe(export_name = symbol!("quartiles"))]
pub unsafe extern "C" fn quartiles(
    data: *mut Elem,
    len: usize,
    out: *mut midq_quartiles,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || QuartileSummary::of_unsorted(array_mut(data, len)?).map(Into::into)) }
}

/// Probability loss: the share of `data` strictly between `a` and `b`, in either order.
#[unsafe(export_name = symbol!("loss"))]
pub unsafe extern "C" fn loss(
    data: *const Elem,
    len: usize,
    a: Elem,
    b: Elem,
    out: *mut f64,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || crate::loss_unsorted(array(data, len)?, a, b)) }
}

/// The share of rows strictly between corners `a` and `b` in every coordinate. `data` holds `len`
/// values, row after row; a row and a corner each have `columns` values.
#[unsafe(export_name = symbol!("box_loss"))]
pub unsafe extern "C" fn box_loss(
    data: *const Elem,
    len: usize,
    a: *const Elem,
    b: *const Elem,
    columns: usize,
    out: *mut f64,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        answer(out, || crate::box_loss(array(data, len)?, array(a, columns)?, array(b, columns)?))
    }
}
