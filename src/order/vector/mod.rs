//! The one kernel source for AVX2, AVX-512 and NEON.
//!
//! Everything that touches a vector is `#[inline(always)]` and reached through `vectorize`, which
//! is what lets the compiler use the instructions that the token vouches for.

mod extremes;
mod gather;
mod kernel;
mod keys;
mod lanes;
mod merge;
mod network;
mod partition;
mod room;
mod select;
mod short_sort;
mod sort;
mod tags;
#[cfg(test)]
mod tests;
mod unit;

pub(super) use gather::gather;
pub(super) use lanes::MAX_LANES;
pub(super) use select::{max_short, pick, plan, select_pair, select_several, select_with_ties};
pub(super) use sort::sort;
pub(super) use unit::{Unit, units};
