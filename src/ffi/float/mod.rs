//! The entry points that only floating-point types have.

use super::Elem;
use crate::ffi::arguments::{Out, array_mut, status};
use crate::ffi::basics::midq_status;

/// Moves the NaNs to the end of `data`, keeping the rest in order, and reports how many there are.
/// Other calls can then take the first `len - dropped` values.
#[unsafe(export_name = symbol!("drop_nan"))]
pub unsafe extern "C" fn drop_nan(data: *mut Elem, len: usize, dropped: *mut usize) -> midq_status {
    // SAFETY: the module's contract.
    status(|| unsafe { Out::new(dropped)?.write(crate::drop_nan(array_mut(data, len)?).1) })
}
