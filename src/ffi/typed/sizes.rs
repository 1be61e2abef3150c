//! Each element type's size macros as functions, as `ffi/sizes.rs` explains.

use super::Elem;
use crate::Element;
use crate::ffi::sizes::{midq_window_bytes, total};
use crate::ffi::summary::HEADER_BYTES;
use crate::summary::Slot;

const SLOT_BYTES: usize = size_of::<Slot<<Elem as Element>::Key>>();

#[unsafe(export_name = symbol!("summary_bytes"))]
pub extern "C" fn summary_bytes(capacity: usize) -> usize {
    total(HEADER_BYTES, capacity, SLOT_BYTES)
}

#[unsafe(export_name = symbol!("summary_encoded_bytes"))]
pub extern "C" fn summary_encoded_bytes(storage_bytes: usize) -> usize {
    total(48, storage_bytes.saturating_sub(HEADER_BYTES) / SLOT_BYTES, size_of::<Elem>() + 14)
}

#[unsafe(export_name = symbol!("rolling_bytes"))]
pub extern "C" fn rolling_bytes(periods: usize, period_bytes: usize) -> usize {
    total(24, total(summary_bytes(8), periods, period_bytes), 2)
}

#[unsafe(export_name = symbol!("window_bytes"))]
pub extern "C" fn window_bytes(width: usize) -> usize {
    midq_window_bytes(width, size_of::<Elem>())
}

#[unsafe(export_name = symbol!("median_filter_bytes"))]
pub extern "C" fn median_filter_bytes(width: usize) -> usize {
    total(24, total(crate::window::SPARE_KEYS, width, 3), size_of::<Elem>())
}

#[unsafe(export_name = symbol!("sample_bytes"))]
pub extern "C" fn sample_bytes(capacity: usize) -> usize {
    total(24, capacity, size_of::<Elem>())
}

#[unsafe(export_name = symbol!("coarsening_bytes"))]
pub extern "C" fn coarsening_bytes(kept: usize) -> usize {
    total(48, kept, size_of::<Elem>())
}

#[unsafe(export_name = symbol!("counts_bytes"))]
pub extern "C" fn counts_bytes(pairs: usize) -> usize {
    pairs.saturating_mul(16)
}

#[unsafe(export_name = symbol!("weights_bytes"))]
pub extern "C" fn weights_bytes(pairs: usize) -> usize {
    pairs.saturating_mul(32)
}
