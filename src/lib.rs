//! Quantile statistics for places with no heap.
#![no_std]

#[cfg(any(feature = "std", test))]
extern crate std;

mod analysis;
mod distributions;
mod elements;
#[cfg(feature = "ffi")]
mod ffi;
mod order;
#[cfg(feature = "std")]
pub mod simulation;
mod streams;

pub use analysis::*;
pub use distributions::*;
pub use elements::*;
pub use order::*;
pub use streams::*;
