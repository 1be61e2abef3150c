//! Histograms, and quantiles in fixed point.

use super::Elem;
use super::typed::array::with_scratch;
use super::typed::distribution::{midq_T_distribution, view};
use crate::ffi::arguments::{answer, array, array_mut, disjoint, extent};
use crate::ffi::basics::{method_of, midq_method, midq_ratio, midq_status};
use crate::{Bins, Fixed, Ranked};

/// whole + fraction / 2^32, rounded down. So -0.5 is {-1, 0x80000000}.
#[repr(C)]
pub struct midq_T_fixed {
    pub whole: Elem,
    pub fraction: u32,
}

impl From<Fixed<Elem>> for midq_T_fixed {
    fn from(Fixed { whole, fraction }: Fixed<Elem>) -> Self {
        Self { whole, fraction }
    }
}

/// The quantile in fixed point, with no floating-point code. Reorders `data`.
#[unsafe(export_name = symbol!("quantile_fixed"))]
pub unsafe extern "C" fn quantile_fixed(
    data: *mut Elem,
    len: usize,
    p: midq_ratio,
    method: midq_method,
    out: *mut midq_T_fixed,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        answer(out, || {
            crate::quantile_fixed(array_mut(data, len)?, p.into(), method_of(method)?)
                .map(Into::into)
        })
    }
}

/// The quantile in fixed point, without writing to `data`. `scratch` is as for
/// midq_T_select_read_only.
#[unsafe(export_name = symbol!("quantile_fixed_read_only"))]
pub unsafe extern "C" fn quantile_fixed_read_only(
    data: *const Elem,
    len: usize,
    p: midq_ratio,
    method: midq_method,
    scratch: *mut Elem,
    scratch_len: usize,
    out: *mut midq_T_fixed,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        answer(out, || {
            let (data, scratch) = with_scratch((data, len), (scratch, scratch_len))?;
            crate::quantile_fixed_read_only(data, p.into(), method_of(method)?, scratch)
                .map(Into::into)
        })
    }
}

/// The quantile of counted data in fixed point, with no floating-point code.
#[unsafe(export_name = symbol!("distribution_quantile_fixed"))]
pub unsafe extern "C" fn distribution_quantile_fixed(
    distribution: *const midq_T_distribution,
    p: midq_ratio,
    method: midq_method,
    out: *mut midq_T_fixed,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        answer(out, || {
            view(distribution)?
                .counts()?
                .quantile_fixed(p.into(), method_of(method)?)
                .map(Into::into)
        })
    }
}

/// Views an ADC histogram in place: bins[i] counts the value first + i. A query scans the bins.
#[unsafe(export_name = symbol!("distribution_from_histogram"))]
pub unsafe extern "C" fn from_histogram(
    first: Elem,
    bins: *const u32,
    len: usize,
    out: *mut midq_T_distribution,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        answer(out, || {
            disjoint(extent(out, 1), &[extent(bins, len)])?;
            Bins::new(first, array(bins, len)?).map(midq_T_distribution::of_histogram)
        })
    }
}
