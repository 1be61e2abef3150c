//! The parts of the summary entry points that have no element type.

use super::arguments::{answer, array, array_mut, disjoint, extent, status};
use super::basics::midq_status;
use crate::elements::target::clamped;
use crate::summary::{self, Focus, Share, Slot};
use crate::{ElementType, Error, Result};

/// Where a summary spends its knots: a `MIDQ_FOCUS_` constant.
pub type midq_focus = u32;
/// About the same rank error in the middle, and a finer one in both tails.
pub const MIDQ_FOCUS_EVEN: midq_focus = 0;
/// Tails that are four times as fine and go deeper, and a coarser middle.
pub const MIDQ_FOCUS_TAILS: midq_focus = 1;

/// The least capacity of a summary.
pub const MIDQ_SUMMARY_MIN_CAPACITY: usize = 8;
/// The greatest capacity of a summary, however large its storage.
pub const MIDQ_SUMMARY_MAX_CAPACITY: u32 = 65536;
const _: () = assert!(
    MIDQ_SUMMARY_MIN_CAPACITY == summary::MIN_CAPACITY
        && clamped(MIDQ_SUMMARY_MAX_CAPACITY) == summary::MAX_CAPACITY
);

/// The most periods in a rolling summary. Ending one takes time in proportion to their number.
pub const MIDQ_ROLLING_MAX_PERIODS: u32 = 65535;

/// An element type: a `MIDQ_TYPE_` constant.
pub type midq_type = u32;
pub const MIDQ_TYPE_I16: midq_type = 0;
pub const MIDQ_TYPE_U16: midq_type = 1;
pub const MIDQ_TYPE_I32: midq_type = 2;
pub const MIDQ_TYPE_U32: midq_type = 3;
pub const MIDQ_TYPE_I64: midq_type = 4;
pub const MIDQ_TYPE_U64: midq_type = 5;
pub const MIDQ_TYPE_F32: midq_type = 6;
pub const MIDQ_TYPE_F64: midq_type = 7;

/// Each element type's code and the size of its slots, in the order of both.
const TYPES: [(midq_type, ElementType, usize); 8] = {
    let [short, middle, long] =
        [size_of::<Slot<u16>>(), size_of::<Slot<u32>>(), size_of::<Slot<u64>>()];
    [
        (MIDQ_TYPE_I16, ElementType::I16, short),
        (MIDQ_TYPE_U16, ElementType::U16, short),
        (MIDQ_TYPE_I32, ElementType::I32, middle),
        (MIDQ_TYPE_U32, ElementType::U32, middle),
        (MIDQ_TYPE_I64, ElementType::I64, long),
        (MIDQ_TYPE_U64, ElementType::U64, long),
        (MIDQ_TYPE_F32, ElementType::F32, middle),
        (MIDQ_TYPE_F64, ElementType::F64, long),
    ]
};

/// The bytes of a C summary that come before its slots.
pub(super) const HEADER_BYTES: usize = 32;

pub(super) fn focus_of(code: midq_focus) -> Result<Focus> {
    match code {
        MIDQ_FOCUS_EVEN => Ok(Focus::Even),
        MIDQ_FOCUS_TAILS => Ok(Focus::Tails),
        _ => Err(Error::UnknownCode),
    }
}

pub(super) fn focus_code(focus: Focus) -> midq_focus {
    match focus {
        Focus::Even => MIDQ_FOCUS_EVEN,
        Focus::Tails => MIDQ_FOCUS_TAILS,
    }
}

/// A share of the values: at least `least` and at most `most` out of `count`.
#[repr(C)]
pub struct midq_share {
    pub least: u64,
    pub most: u64,
    pub count: u64,
}

impl From<Share> for midq_share {
    fn from(Share { least, most, count }: Share) -> Self {
        Self { least, most, count }
    }
}

/// lower <= the true mean <= upper, and value is the best estimate of it.
#[repr(C)]
pub struct midq_mean {
    pub value: f64,
    pub lower: f64,
    pub upper: f64,
}

/// The state of a summary.
#[repr(C)]
pub struct midq_summary_info {
    /// How many values have been added.
    pub count: u64,
    /// How many NaNs have been refused or skipped.
    pub refused: u64,
    /// How many distinct values the summary is sure to hold exactly. It halves at a count of 2^31.
    pub capacity: usize,
    /// How many knots it has now: up to twice its capacity.
    pub knots: usize,
    pub focus: midq_focus,
    /// Whether every answer is exact.
    pub is_exact: bool,
}

/// What a payload holds.
#[repr(C)]
pub struct midq_payload_info {
    /// How many values the summary had counted.
    pub count: u64,
    /// The least storage of a summary that can decode it.
    pub storage_bytes: usize,
    pub element_type: midq_type,
    pub focus: midq_focus,
    /// Whether nothing was given up to fit the budget.
    pub is_lossless: bool,
}

/// Checks a whole payload, and tells its element type and the storage that decoding needs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_summary_inspect(
    bytes: *const u8,
    len: usize,
    out: *mut midq_payload_info,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        answer(out, || {
            let info = summary::inspect(array(bytes, len)?)?;
            let (element_type, _, slot_bytes) = TYPES[info.element as usize];
            Ok(midq_payload_info {
                count: info.count,
                storage_bytes: super::sizes::total(HEADER_BYTES, info.capacity, slot_bytes),
                element_type,
                focus: focus_code(info.focus),
                is_lossless: info.is_lossless,
            })
        })
    }
}

/// Checks a whole frame, whose `channels` have these `types`, and tells the `lengths` of their bare
/// payloads, which lie one after another.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_frame_split(
    bytes: *const u8,
    len: usize,
    types: *const midq_type,
    channels: usize,
    lengths: *mut usize,
) -> midq_status {
    // SAFETY: the module's contract.
    status(|| unsafe {
        disjoint(extent(lengths, channels), &[extent(bytes, len), extent(types, channels)])?;
        let (bytes, types, lengths) =
            (array(bytes, len)?, array(types, channels)?, array_mut(lengths, channels)?);
        let element =
            |code: &midq_type| TYPES.iter().find(|known| known.0 == *code).map(|known| known.1);
        Error::UnknownCode.unless(types.iter().all(|code| element(code).is_some()))?;
        let payloads = summary::split_frame(types.iter().filter_map(element), bytes)?;
        lengths.iter_mut().zip(payloads).for_each(|(length, (payload, _))| *length = payload.len());
        Ok(())
    })
}
