//! The one kernel source for AVX2, AVX-512 and NEON.
//!
//! Everything that touches a vector is `#[inline(always)]` and reached through `vectorize`, which
//! is what lets the compiler use the instructions that the token vouches for.

mod excerpt;
mod fences;
mod funnel;
mod kernel;
mod keys;
mod lanes;
mod leaf;
mod marks;
mod network;
mod partition;
mod prefixes;
mod room;
mod sample;
mod select;
mod selection;
mod sieve;
mod sift;
mod sort;
mod spot;
mod tall;
#[cfg(test)]
mod tests;
mod ties;
mod unit;

pub(super) use select::{select_pair, select_pair_read_only, settle};
pub(crate) use selection::Selection;
pub(super) use sift::sift;
pub(super) use sort::sort;
pub(crate) use ties::looks_tied;
pub(crate) use unit::Unit;
pub(super) use unit::units;
