//! The size macros as functions, for languages that cannot see macros.
//!
//! The header shows each under the macro of the same name, whose comment serves for both. They
//! saturate, so that a size which is too large cannot come out small.

use core::num::Saturating;

use super::relations::dependence::MIDQ_SMOOTH_DEPENDENCE_BYTES;

/// The size of a header and `count` items.
#[inline(always)]
pub(super) fn total(header: usize, count: usize, each: usize) -> usize {
    count.saturating_mul(each).saturating_add(header)
}

#[unsafe(no_mangle)]
pub extern "C" fn midq_sort_scratch_len(len: usize) -> usize {
    len.saturating_add(crate::SORT_SCRATCH_EXTRA)
}

#[unsafe(no_mangle)]
pub extern "C" fn midq_window_bytes(width: usize, size: usize) -> usize {
    total(16, total(if width > 4096 { 256 } else { 0 }, width, 2), size)
}

#[unsafe(no_mangle)]
pub extern "C" fn midq_window_scratch_len(width: usize) -> usize {
    if width > 512 { width.saturating_mul(9) } else { 0 }
}

#[unsafe(no_mangle)]
pub extern "C" fn midq_scores_bytes(len: usize) -> usize {
    len.saturating_mul(size_of::<f64>())
}

#[unsafe(no_mangle)]
pub extern "C" fn midq_dependence_bytes(classes: usize, order: usize) -> usize {
    let order_plus = |more| Saturating(order) + Saturating(more);
    let doubles = Saturating(classes) * order_plus(2) + order_plus(1) * order_plus(3);
    doubles.0.saturating_mul(size_of::<f64>())
}

#[unsafe(no_mangle)]
pub extern "C" fn midq_smooth_dependence_bytes() -> usize {
    MIDQ_SMOOTH_DEPENDENCE_BYTES
}
