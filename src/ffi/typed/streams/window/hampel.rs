//! The Hampel filter.

use super::filter::all_disjoint;
use super::{Elem, midq_T_window, window_extent, writer};
use crate::ffi::arguments::{answer, array_mut, extent};
use crate::ffi::basics::{midq_ratio, midq_status};
use crate::window::Filtered;

/// What a Hampel filter makes of one reading.
#[repr(C)]
pub struct midq_T_filtered {
    /// The reading, or the median in its place.
    pub value: Elem,
    /// Whether the value differs from the reading.
    pub is_replaced: bool,
}

/// One step of a Hampel filter. It pushes the reading, and gives the median in its place if the two
/// differ by more than threshold * 1.4826 * midq_T_window_mad, and by more than `least_deviation`.
/// The threshold is usually {3, 1}, and each of its terms is at most 65535.
///
/// A median of integers is rounded down, with no floating-point code. A NaN passes through. A
/// microcontroller allows widths up to 4096. `out` must lie outside the window: that is not checked.
#[unsafe(export_name = symbol!("window_push_hampel"))]
pub unsafe extern "C" fn push_hampel(
    window: *mut midq_T_window,
    value: Elem,
    threshold: midq_ratio,
    least_deviation: Elem,
    out: *mut midq_T_filtered,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        answer(out, || {
            let Filtered { value, is_replaced } =
                writer(window)?.push_hampel(value, threshold.into(), least_deviation)?;
            Ok(midq_T_filtered { value, is_replaced })
        })
    }
}

/// midq_T_window_push_hampel for each of `len` readings, in place. `replaced` is how many changed.
#[unsafe(export_name = symbol!("window_filter_hampel"))]
pub unsafe extern "C" fn filter_hampel(
    window: *mut midq_T_window,
    data: *mut Elem,
    len: usize,
    threshold: midq_ratio,
    least_deviation: Elem,
    replaced: *mut usize,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        answer(replaced, || {
            all_disjoint(&[window_extent(window)?, extent(data, len), extent(replaced, 1)])?;
            writer(window)?.filter_hampel(array_mut(data, len)?, threshold.into(), least_deviation)
        })
    }
}
