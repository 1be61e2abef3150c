//! Functions that `cargo xtask check-firmware` must reject, and a few that it must accept.
#![no_std]

use core::fmt::{self, Write};
use core::hint::black_box;
use core::mem::MaybeUninit;

unsafe extern "C" {
    safe fn a_panic_is_reachable() -> !;
    safe fn malloc(bytes: usize) -> *mut u8;
    safe fn application_hook() -> u32;
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    a_panic_is_reachable()
}

#[unsafe(no_mangle)]
extern "C" fn midq_indexes(values: &[u32; 4], index: usize) -> u32 {
    values[index]
}

#[unsafe(no_mangle)]
extern "C" fn midq_divides(dividend: u32, divisor: u32) -> u32 {
    dividend / divisor
}

#[unsafe(no_mangle)]
extern "C" fn midq_allocates(bytes: usize) -> *mut u8 {
    malloc(bytes)
}

#[unsafe(no_mangle)]
extern "C" fn midq_formats(value: f64) -> bool {
    struct Sink;
    impl Write for Sink {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            black_box(text);
            Ok(())
        }
    }
    write!(Sink, "{value}").is_ok()
}

#[unsafe(no_mangle)]
extern "C" fn midq_needs_the_application() -> u32 {
    application_hook()
}

#[unsafe(no_mangle)]
unsafe extern "C" fn midq_counts_calls() -> u32 {
    static mut CALLS: u32 = 0;
    // SAFETY: this is only ever inspected, never run.
    unsafe {
        CALLS += 1;
        CALLS
    }
}

/// The assembler resolves a private function's calls to itself, so they leave no relocation.
#[inline(never)]
fn fibonacci(n: u32) -> u32 {
    if n < 2 { n } else { black_box(fibonacci(n - 1)) + black_box(fibonacci(n - 2)) }
}

#[unsafe(no_mangle)]
extern "C" fn midq_calls_itself(n: u32) -> u32 {
    fibonacci(n)
}

#[inline(never)]
fn there(n: u32) -> u32 {
    if n == 0 { 0 } else { black_box(back(n - 1)) + 1 }
}

#[inline(never)]
fn back(n: u32) -> u32 {
    black_box(there(n / 2)) ^ n
}

#[unsafe(no_mangle)]
extern "C" fn midq_calls_in_a_circle(n: u32) -> u32 {
    there(n)
}

#[unsafe(no_mangle)]
extern "C" fn midq_sorts_with_core(values: &mut [u32; 1000]) {
    values.sort_unstable();
}

#[unsafe(no_mangle)]
extern "C" fn midq_calls_a_pointer(function: extern "C" fn() -> u32) -> u32 {
    function() + 1
}

/// A tail call, which looks much like a switch.
#[unsafe(no_mangle)]
extern "C" fn midq_jumps_to_a_pointer(functions: &[extern "C" fn(); 8], index: usize) {
    functions[index % 8]();
}

#[unsafe(no_mangle)]
#[unsafe(naked)]
unsafe extern "C" fn midq_moves_the_stack(bytes: isize) {
    #[cfg(target_arch = "arm")]
    core::arch::naked_asm!("add sp, r0", "bx lr");
    #[cfg(target_arch = "riscv32")]
    core::arch::naked_asm!("add sp, sp, a0", "ret");
}

#[unsafe(no_mangle)]
extern "C" fn midq_switches(case: u32, a: u32, b: u32) -> u32 {
    match case {
        0 => a + b,
        1 => a - b,
        2 => a * b,
        3 => a ^ b,
        4 => a | b,
        5 => a & b,
        6 => a << (b & 7),
        _ => 0,
    }
}

#[unsafe(no_mangle)]
extern "C" fn midq_takes_600_bytes() {
    black_box(&mut MaybeUninit::<[u8; 600]>::uninit());
}

#[unsafe(no_mangle)]
extern "C" fn midq_takes_6000_bytes() {
    black_box(&mut MaybeUninit::<[u8; 6000]>::uninit());
}
