//! A fixed-capacity sample in the caller's storage.

use core::ffi::c_void;
use core::ops::Range;

use super::Elem;
use super::distribution::midq_T_distribution;
use crate::distributions::admit;
use crate::ffi::arguments::{Out, answer, array, array_mut, disjoint, extent, object, status, tag};
use crate::ffi::basics::midq_status;
use crate::{Error, Result, Sorted};

/// Collects values up to a fixed capacity. It holds no pointers, so its storage can be copied.
#[cfg_attr(true, repr(C))]
pub struct midq_T_sample {
    tag: u64,
    capacity: u64,
    len: u64,
}

const SAMPLE: u64 = tag::<Elem>(b'a') as u64;

/// The values, which follow the header, and the room after them.
unsafe fn parts(sample: *const midq_T_sample) -> Result<(*mut Elem, usize, usize)> {
    // SAFETY: the module's contract; `init` put the values after the header.
    unsafe {
        let &midq_T_sample { tag, capacity, len } = object(sample)?;
        Error::Uninitialized.unless(tag == SAMPLE && len <= capacity)?;
        Ok((sample.add(1).cast_mut().cast(), len as usize, (capacity - len) as usize))
    }
}

/// The addresses that a sample covers.
unsafe fn sample_extent(sample: *const midq_T_sample) -> Result<Range<usize>> {
    // SAFETY: the module's contract.
    let (values, len, room) = unsafe { parts(sample)? };
    Ok(sample.addr()..extent(values, len + room).end)
}

/// Makes an empty sample in `storage`, of MIDQ_T_SAMPLE_BYTES(capacity).
#[unsafe(export_name = symbol!("sample_init"))]
pub unsafe extern "C" fn init(
    storage: *mut c_void,
    bytes: usize,
    out: *mut *mut midq_T_sample,
) -> midq_status {
    const { assert!(size_of::<midq_T_sample>() == 24) };
    // SAFETY: the module's contract, and the header fits.
    unsafe {
        answer(out, || {
            let header = Out::new(storage.cast())?;
            disjoint(extent(storage.cast::<u8>(), bytes), &[extent(out, 1)])?;
            Error::Overflow.unless(bytes <= isize::MAX as usize)?;
            let capacity = bytes.saturating_sub(size_of::<midq_T_sample>()) / size_of::<Elem>();
            Error::BufferTooSmall.unless(capacity > 0)?;
            header.write(midq_T_sample { tag: SAMPLE, capacity: capacity as u64, len: 0 })?;
            Ok(storage.cast())
        })
    }
}

/// Adds a value, unless it is NaN or the sample is full.
#[unsafe(export_name = symbol!("sample_push"))]
pub unsafe extern "C" fn push(sample: *mut midq_T_sample, value: Elem) -> midq_status {
    // SAFETY: the module's contract.
    status(|| unsafe { append(sample, &[value]) })
}

/// Adds all the values or, on an error, none.
#[unsafe(export_name = symbol!("sample_extend"))]
pub unsafe extern "C" fn extend(
    sample: *mut midq_T_sample,
    data: *const Elem,
    len: usize,
) -> midq_status {
    // SAFETY: the module's contract.
    status(|| unsafe {
        let (values, held, room) = parts(sample)?;
        disjoint(extent(data, len), &[extent(sample, 1), extent(values.add(held), room)])?;
        append(sample, array(data, len)?)
    })
}

#[inline(always)]
unsafe fn append(sample: *mut midq_T_sample, new: &[Elem]) -> Result<()> {
    // SAFETY: the module's contract, and `admit` has seen that the values fit.
    unsafe {
        let (values, len, room) = parts(sample)?;
        admit(new, room)?;
        values.add(len).copy_from_nonoverlapping(new.as_ptr(), new.len());
        (*sample).len += new.len() as u64;
    }
    Ok(())
}

/// Removes every value.
#[unsafe(export_name = symbol!("sample_reset"))]
pub unsafe extern "C" fn reset(sample: *mut midq_T_sample) -> midq_status {
    // SAFETY: the module's contract.
    status(|| unsafe { parts(sample).map(|_| (*sample).len = 0) })
}

/// The values, for any call that takes an array.
#[unsafe(export_name = symbol!("sample_values"))]
pub unsafe extern "C" fn values(
    sample: *mut midq_T_sample,
    data: *mut *mut Elem,
    len: *mut usize,
) -> midq_status {
    // SAFETY: the module's contract.
    status(|| unsafe {
        disjoint(extent(data, 1), &[extent(len, 1)])?;
        disjoint(sample_extent(sample)?, &[extent(data, 1), extent(len, 1)])?;
        let (data, len, (values, held, _)) = (Out::new(data)?, Out::new(len)?, parts(sample)?);
        data.write(values).and(len.write(held))
    })
}

/// Sorts the values and views them. The view lasts until the sample is reset or reordered.
#[unsafe(export_name = symbol!("distribution_from_sample"))]
pub unsafe extern "C" fn from_sample(
    sample: *mut midq_T_sample,
    out: *mut midq_T_distribution,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        answer(out, || {
            disjoint(sample_extent(sample)?, &[extent(out, 1)])?;
            let (values, len, _) = parts(sample)?;
            Sorted::sort(array_mut(values, len)?).map(midq_T_distribution::of_sorted)
        })
    }
}
