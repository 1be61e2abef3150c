//! Turns C's pointers into references, refusing all that can be seen to be wrong.

use core::ffi::c_void;
use core::ops::Range;
use core::ptr::NonNull;

use super::basics::{MIDQ_OK, midq_status};
use crate::{Error, Result};

/// Runs an entry point's body.
#[inline(always)]
pub(crate) fn status(body: impl FnOnce() -> Result<()>) -> midq_status {
    match body() {
        Ok(()) => MIDQ_OK,
        Err(error) => error as midq_status,
    }
}

/// Runs the body of an entry point that has one output, which is checked first and written last.
#[inline(always)]
pub(crate) unsafe fn answer<T>(out: *mut T, body: impl FnOnce() -> Result<T>) -> midq_status {
    // SAFETY: the caller's pointer is under the module's contract.
    status(|| unsafe { Out::new(out)?.write(body()?) })
}

/// A checked place for an output, which may be uninitialised.
pub(crate) struct Out<T>(NonNull<T>);

impl<T> Out<T> {
    #[inline(always)]
    pub(crate) fn new(pointer: *mut T) -> Result<Self> {
        checked(pointer).map(Self)
    }

    /// Always succeeds; the result lets it end an entry point's body.
    #[inline(always)]
    pub(crate) unsafe fn write(self, value: T) -> Result<()> {
        // SAFETY: the pointer is aligned and not null, and under the module's contract.
        unsafe { self.0.write(value) };
        Ok(())
    }
}

#[inline(always)]
fn checked<T>(pointer: *const T) -> Result<NonNull<T>> {
    match NonNull::new(pointer.cast_mut()) {
        Some(pointer) if pointer.is_aligned() => Ok(pointer),
        Some(_) => Err(unlikely(Error::Misaligned)),
        None => Err(unlikely(Error::NullPointer)),
    }
}

/// Moves the making of an error off the path that succeeds.
#[cold]
fn unlikely(error: Error) -> Error {
    error
}

#[inline(always)]
fn checked_array<T>(pointer: *const T, len: usize) -> Result<NonNull<[T]>> {
    let start = if len == 0 { NonNull::dangling() } else { checked(pointer)? };
    // No array is this long: most often it is a negative number that was made unsigned.
    Error::Overflow.unless(len <= isize::MAX as usize / size_of::<T>())?;
    Ok(NonNull::slice_from_raw_parts(start, len))
}

#[inline(always)]
pub(crate) unsafe fn object<'a, T>(pointer: *const T) -> Result<&'a T> {
    // SAFETY: the pointer is aligned and not null, and under the module's contract.
    Ok(unsafe { checked(pointer)?.as_ref() })
}

#[inline(always)]
pub(crate) unsafe fn object_mut<'a, T>(pointer: *mut T) -> Result<&'a mut T> {
    // SAFETY: as for `object`.
    Ok(unsafe { checked(pointer)?.as_mut() })
}

#[inline(always)]
pub(crate) unsafe fn array<'a, T>(pointer: *const T, len: usize) -> Result<&'a [T]> {
    // SAFETY: as for `object`, and the length is one that a slice can have.
    Ok(unsafe { checked_array(pointer, len)?.as_ref() })
}

/// An array that may be written, and which C need not have initialised. Any bytes must be a valid
/// `T`. Call [`disjoint`] first for each other array or object that is in use at the same time.
#[inline(always)]
pub(crate) unsafe fn array_mut<'a, T>(pointer: *mut T, len: usize) -> Result<&'a mut [T]> {
    let mut array = checked_array(pointer, len)?;
    freeze(array.cast());
    // SAFETY: as for `array`, and every byte now has a value.
    Ok(unsafe { array.as_mut() })
}

/// Makes an array's bytes initialised, with whatever values they have. Clearing them instead would
/// cost a pass, and a call that fails must leave its outputs unchanged.
///
/// The compiler must take this assembly to have written the array. Where Rust has no stable assembly,
/// that rests on the call from C alone, which it cannot see through without link-time optimisation.
#[inline(always)]
#[allow(unused_variables)]
fn freeze(array: NonNull<u8>) {
    #[cfg(any(
        target_arch = "aarch64",
        target_arch = "arm",
        target_arch = "riscv32",
        target_arch = "riscv64",
        target_arch = "x86",
        target_arch = "x86_64"
    ))]
    // SAFETY: there is no instruction.
    unsafe {
        core::arch::asm!("/* {0} */", in(reg) array.as_ptr(), options(nostack, preserves_flags));
    }
}

/// As [`array_mut`], for the whole items that fit in storage.
#[inline(always)]
pub(crate) unsafe fn items_in<'a, T>(storage: *mut c_void, bytes: usize) -> Result<&'a mut [T]> {
    Error::Overflow.unless(bytes <= isize::MAX as usize)?;
    // SAFETY: as for `array`.
    unsafe { array_mut(storage.cast(), bytes / size_of::<T>()) }
}

/// The addresses that an array covers; none if it is null or too long, which is reported elsewhere.
#[inline(always)]
pub(crate) fn extent<T>(pointer: *const T, len: usize) -> Range<usize> {
    let is_array = !pointer.is_null() && len <= isize::MAX as usize / size_of::<T>();
    let bytes = if is_array { len * size_of::<T>() } else { 0 };
    pointer.addr()..pointer.addr().saturating_add(bytes)
}

/// Fails if the memory to be `written` shares a byte with any of the `others`.
pub(crate) fn disjoint(written: Range<usize>, others: &[Range<usize>]) -> Result<()> {
    let is_apart =
        |other: &Range<usize>| written.end.min(other.end) <= written.start.max(other.start);
    Error::Overlap.unless(others.iter().all(is_apart))
}

/// A word that marks an initialised object of one kind and element type.
pub(crate) const fn tag<T: crate::Element>(kind: u8) -> u32 {
    tag_of(kind, T::TYPE)
}

#[inline(always)]
pub(crate) const fn tag_of(kind: u8, element: crate::ElementType) -> u32 {
    u32::from_be_bytes([b'm', b'q', kind, element as u8])
}
