//! Firmware with its own panic handler that depends on the crate, with no linker script.
#![no_std]
#![no_main]

use core::hint::{black_box, spin_loop};

#[unsafe(no_mangle)]
extern "C" fn _start() -> ! {
    loop {
        black_box(midq::median(&mut black_box([3_i16, 1, 2])).ok());
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    loop {
        spin_loop();
    }
}
