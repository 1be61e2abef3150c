//! Rust's own sort and selection, as peers for `order.cpp`.
#![no_std]

use core::slice;

macro_rules! peers {
    ($($element:ident by $compare:ident),*) => {$(
        const _: () = {
            #[unsafe(export_name = concat!("rust_", stringify!($element), "_sort"))]
            unsafe extern "C" fn sort(data: *mut $element, len: usize) {
                // SAFETY: the benchmark passes a whole array.
                let data = unsafe { slice::from_raw_parts_mut(data, len) };
                data.sort_unstable_by($element::$compare);
            }

            #[unsafe(export_name = concat!("rust_", stringify!($element), "_select"))]
            unsafe extern "C" fn select(data: *mut $element, len: usize, index: usize) {
                // SAFETY: the benchmark passes a whole array.
                let data = unsafe { slice::from_raw_parts_mut(data, len) };
                data.select_nth_unstable_by(index, $element::$compare);
            }
        };
    )*};
}

peers!(f32 by total_cmp, f64 by total_cmp);
peers!(i16 by cmp, u16 by cmp, i32 by cmp, u32 by cmp, i64 by cmp, u64 by cmp);

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    unsafe extern "C" {
        safe fn abort() -> !;
    }
    abort()
}
