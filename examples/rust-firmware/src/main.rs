//! midq on an emulated Cortex-M4F, logging through defmt: `cargo run --release` in this folder.
//!
//! It needs QEMU, Rust's thumbv7em-none-eabihf target and `cargo install defmt-print`.
#![no_std]
#![no_main]

use core::cell::RefCell;

use cortex_m::interrupt::{self, Mutex};
use defmt_semihosting as _;
use midq::{Method, QuartileSummary, Ranked, Ratio, Sample};
use semihosting::process::exit;

/// Shared with the ADC's interrupt handler, on a real board.
static READINGS: Mutex<RefCell<Sample<u16, 10>>> = Mutex::new(RefCell::new(Sample::new()));

fn on_conversion(code: u16) {
    if let Err(error) = interrupt::free(|cs| READINGS.borrow(cs).borrow_mut().push(code)) {
        defmt::warn!("{} was refused: {}", code, error);
    }
}

fn report() -> midq::Result<()> {
    // Take the readings, so that interrupts stay on during the statistics.
    let mut readings = interrupt::free(|cs| READINGS.borrow(cs).take());
    let sorted = readings.sorted()?;
    defmt::info!("75%: {}", sorted.quantile_element(Ratio::new(3, 4), Method::Left)?);
    defmt::info!("mid-median: {}", sorted.quantile_fixed(Ratio::new(1, 2), Method::Mid)?);
    defmt::info!("{}", QuartileSummary::of(&sorted)?);
    Ok(())
}

#[cortex_m_rt::entry]
fn main() -> ! {
    // One more than fits.
    [512, 513, 512, 512, 900, 513, 512, 512, 513, 512, 514].into_iter().for_each(on_conversion);
    defmt::unwrap!(report());
    exit(0)
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    exit(1)
}
