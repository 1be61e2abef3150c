//! Statuses, methods and ratios.

use core::ffi::c_char;

use super::arguments::answer;
use crate::elements::target::clamped;
use crate::order::Backend;
use crate::{Error, Method, Ratio, Result};

/// `MIDQ_OK` or one of the `MIDQ_ERROR_` constants.
pub type midq_status = i32;
/// Success.
pub const MIDQ_OK: midq_status = 0;

/// Which sample quantile to take: a `MIDQ_METHOD_` constant. Below, x(1) to x(n) is the sorted data.
pub type midq_method = u32;
/// Hyndman and Fan's type 1, the same as left.
pub const MIDQ_METHOD_HF1: midq_method = 1;
/// Type 2: the mean of left and right.
pub const MIDQ_METHOD_HF2: midq_method = 2;
/// Type 3: x(np), with np rounded half to even.
pub const MIDQ_METHOD_HF3: midq_method = 3;
/// Type 4: x(j) lies at j / n.
pub const MIDQ_METHOD_HF4: midq_method = 4;
/// Type 5: x(j) lies at (j - 1/2) / n.
pub const MIDQ_METHOD_HF5: midq_method = 5;
/// Type 6: x(j) lies at j / (n + 1).
pub const MIDQ_METHOD_HF6: midq_method = 6;
/// Type 7, the same as linear.
pub const MIDQ_METHOD_HF7: midq_method = 7;
/// Type 8: x(j) lies at (j - 1/3) / (n + 1/3).
pub const MIDQ_METHOD_HF8: midq_method = 8;
/// Type 9: x(j) lies at (j - 3/8) / (n + 1/4).
pub const MIDQ_METHOD_HF9: midq_method = 9;
/// x(ceil(np)), the nearest rank.
pub const MIDQ_METHOD_LEFT: midq_method = 10;
/// x(floor(np) + 1).
pub const MIDQ_METHOD_RIGHT: midq_method = 11;
/// Parzen's continuous quantile, which resolves tied data more finely than its step.
pub const MIDQ_METHOD_MID: midq_method = 12;
/// The default of NumPy, R and spreadsheets: x(j) lies at (j - 1) / (n - 1).
pub const MIDQ_METHOD_LINEAR: midq_method = 13;

/// The least scratch, in elements, that a read-only call accepts for data longer than this.
pub const MIDQ_MIN_SCRATCH: usize = 32;
const _: () = assert!(MIDQ_MIN_SCRATCH == crate::MIN_SCRATCH);

#[inline(always)]
pub(crate) fn method_of(code: midq_method) -> Result<Method> {
    Method::ALL.get(clamped(code.wrapping_sub(1))).copied().ok_or(Error::UnknownCode)
}

const _: () = {
    use Method::*;
    assert!(MIDQ_METHOD_HF1 == Hf1 as u32 && MIDQ_METHOD_HF2 == Hf2 as u32);
    assert!(MIDQ_METHOD_HF3 == Hf3 as u32 && MIDQ_METHOD_HF4 == Hf4 as u32);
    assert!(MIDQ_METHOD_HF5 == Hf5 as u32 && MIDQ_METHOD_HF6 == Hf6 as u32);
    assert!(MIDQ_METHOD_HF7 == Hf7 as u32 && MIDQ_METHOD_HF8 == Hf8 as u32);
    assert!(MIDQ_METHOD_HF9 == Hf9 as u32 && MIDQ_METHOD_LEFT == Left as u32);
    assert!(MIDQ_METHOD_RIGHT == Right as u32 && MIDQ_METHOD_MID == Mid as u32);
    assert!(MIDQ_METHOD_LINEAR == Linear as u32);
};

/// An exact probability, such as {99, 100}. The denominator is not zero.
#[cfg(not(target_arch = "avr"))]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct midq_ratio {
    pub numerator: u32,
    pub denominator: u32,
}

/// On an AVR, Rust passes a struct by address, but GCC passes it as an integer of the same size.
/// cbindgen:ignore
#[cfg(target_arch = "avr")]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub struct midq_ratio(u64);

impl From<midq_ratio> for Ratio {
    fn from(ratio: midq_ratio) -> Self {
        let [numerator, denominator] = bytemuck::must_cast(ratio);
        Self::new(numerator, denominator)
    }
}

/// A short explanation of any status, in static storage.
#[unsafe(no_mangle)]
pub extern "C" fn midq_status_message(status: midq_status) -> *const c_char {
    let otherwise = if status == MIDQ_OK { "success\0" } else { "unknown status\0" };
    Error::c_message(status).unwrap_or(otherwise).as_ptr().cast()
}

/// The version of the library that is linked, such as "0.2.0", in static storage. The
/// `MIDQ_VERSION_` constants give that of the headers.
#[unsafe(no_mangle)]
pub extern "C" fn midq_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// The kernel that this processor runs: "avx512", "avx2", "neon" or "scalar".
#[unsafe(no_mangle)]
pub extern "C" fn midq_kernel_name() -> *const c_char {
    Backend::best().c_name().as_ptr().cast()
}

/// Where the plotting-position family with `a` in [0, 1] puts the value at `index` (from 0) among
/// `count`: (index + 1 - a) / (count + 1 - 2a).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_plotting_position(
    count: u64,
    index: u64,
    a: f64,
    out: *mut f64,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || crate::plotting_position(count, index, a)) }
}
