//! Links midq's C entry points into a library.
#![cfg_attr(target_os = "none", no_std)]

use midq as _;

/// Calls a symbol that nothing defines, so that a panic path fails the check and cannot be linked.
#[cfg(target_os = "none")]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    unsafe extern "C" {
        safe fn a_panic_is_reachable() -> !;
    }
    a_panic_is_reachable()
}

/// Refers to libgcc's start-up code, which copies constants to RAM and is linked only on request.
/// LLVM's own request has no relocation, so sealing would drop it.
#[cfg(target_arch = "avr")]
#[unsafe(no_mangle)]
static START_UP: unsafe extern "C" fn() = {
    unsafe extern "C" {
        fn __do_copy_data();
    }
    __do_copy_data
};
