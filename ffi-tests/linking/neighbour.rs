//! An unrelated Rust library, with its own runtime and a path to a panic.
#![cfg_attr(target_os = "none", no_std)]

#[cfg(target_os = "none")]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    loop {}
}

#[unsafe(no_mangle)]
extern "C" fn neighbour_third(index: usize) -> f64 {
    core::hint::black_box([3.0, 6.0, 9.0])[index] / 3.0
}
