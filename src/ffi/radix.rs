//! Sorting with scratch, which only the 16-bit types have.

use super::arguments::{array_mut, disjoint, extent, status};
use super::basics::midq_status;
use crate::Integer;

unsafe fn sort<T: Integer<Key = u16>>(
    (data, len): (*mut T, usize),
    (scratch, scratch_len): (*mut T, usize),
) -> midq_status {
    status(|| {
        disjoint(extent(scratch, scratch_len), &[extent(data, len)])?;
        // SAFETY: the module's contract.
        unsafe {
            crate::sort_with_scratch(array_mut(data, len)?, array_mut(scratch, scratch_len)?)
        };
        Ok(())
    })
}

/// midq_T_sort, in about a quarter fewer instructions on a processor without vectors if
/// `scratch` holds MIDQ_SORT_SCRATCH_LEN(len) elements. With fewer, or outside 256 to 32,767 values,
/// it sorts in place.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_i16_sort_with_scratch(
    data: *mut i16,
    len: usize,
    scratch: *mut i16,
    scratch_len: usize,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { sort((data, len), (scratch, scratch_len)) }
}

/// As midq_i16_sort_with_scratch.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_u16_sort_with_scratch(
    data: *mut u16,
    len: usize,
    scratch: *mut u16,
    scratch_len: usize,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { sort((data, len), (scratch, scratch_len)) }
}

const _: () = assert!(crate::SORT_SCRATCH_EXTRA == 256, "radix.h states this");
