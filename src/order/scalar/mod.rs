//! The back end for processors without vectors, written for the fewest instructions.
//!
//! It sees only integers. A float's bits, read as a signed integer, order as the float does except
//! that the negative values come out reversed, which `floats` undoes.

mod buckets;
mod distribution;
mod insertion;
mod kernel;
mod monotone;
mod partition;
mod radix;
mod registers;
mod select;
mod sort;

pub(super) use kernel::{Scalar, sort as sort_records};
pub use radix::SORT_SCRATCH_EXTRA;
pub(super) use radix::{select as select_by_bytes, sort as sort_by_bytes};
pub(super) use registers::Held;
pub(super) use select::{median_of_five, select_one, select_several, select_two};
pub(super) use sort::sort;
