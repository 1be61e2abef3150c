//! Bare payloads and frames.

use super::{Elem, Key, midq_T_summary, with_input};
use crate::Element;
use crate::ffi::arguments::status;
use crate::ffi::basics::midq_status;
use crate::ffi::tables::encode_frame;

/// As midq_T_summary_encode, with no checksum or element type, for links where each byte counts. An
/// hour of 12-bit readings fits in 11 bytes. Only an exact summary is written without loss.
#[unsafe(export_name = symbol!("summary_encode_bare"))]
pub unsafe extern "C" fn encode_bare(
    summary: *const midq_T_summary,
    out: *mut u8,
    budget: usize,
    written: *mut usize,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { frame_encode(&summary, 1, out, budget, written) }
}

/// As midq_T_summary_decode, for one bare payload. It cannot tell the element type, or damage that
/// leaves a payload of some other data.
#[unsafe(export_name = symbol!("summary_decode_bare"))]
pub unsafe extern "C" fn decode_bare(
    summary: *mut midq_T_summary,
    bytes: *const u8,
    len: usize,
) -> midq_status {
    // SAFETY: the module's contract.
    status(|| unsafe {
        let (summary, bytes) = with_input(summary, bytes, len)?;
        summary.decode_bare(bytes)
    })
}

/// Writes a bare payload for each of the `channels` into at most `budget` bytes in all. Each gets what
/// its count and extremes need, and an equal part of the rest. For channels of several types, write a
/// frame for each type, one after another.
#[unsafe(export_name = symbol!("frame_encode"))]
pub unsafe extern "C" fn frame_encode(
    summaries: *const *const midq_T_summary,
    channels: usize,
    out: *mut u8,
    budget: usize,
    written: *mut usize,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { encode_frame::<Key>(summaries.cast(), channels, out, budget, written, Elem::TYPE) }
}
