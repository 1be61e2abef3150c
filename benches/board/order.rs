//! Rust's own sort and selection, as peers for `order.cpp`.
#![no_std]

use core::slice;

macro_rules! peers {
    ($element:ident, $compare:ident, $sort:ident, $select:ident) => {
        #[unsafe(no_mangle)]
        unsafe extern "C" fn $sort(data: *mut $element, len: usize) {
            // SAFETY: the benchmark passes a whole array.
            unsafe { slice::from_raw_parts_mut(data, len) }.sort_unstable_by($element::$compare);
        }

        #[unsafe(no_mangle)]
        unsafe extern "C" fn $select(data: *mut $element, len: usize, index: usize) {
            // SAFETY: the benchmark passes a whole array.
            let data = unsafe { slice::from_raw_parts_mut(data, len) };
            data.select_nth_unstable_by(index, $element::$compare);
        }
    };
}

peers!(f32, total_cmp, rust_f32_sort, rust_f32_select);
peers!(i16, cmp, rust_i16_sort, rust_i16_select);

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    unsafe extern "C" {
        safe fn abort() -> !;
    }
    abort()
}
