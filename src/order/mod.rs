//! Sorting and selection in place, with no recursion and no quadratic case.
//!
//! The scalar kernel sees only integers. A float's bits, read as a signed integer, order as the
//! float does except that the negative values come out reversed, which `floats` undoes.

mod backend;
mod buckets;
#[cfg(feature = "each-kernel")]
mod choice;
mod codegen;
mod driver;
mod floats;
mod held;
mod insertion;
mod monotone;
mod partition;
mod radix;
mod read_only;
mod scalar;
mod scan;
mod select;
mod single;
mod sort;
mod spread;
#[cfg(test)]
mod tests;
mod ties;
#[cfg(vector_kernels)]
mod vector;

pub(crate) use backend::Backend;
pub use backend::kernel_name;
#[cfg(feature = "each-kernel")]
pub use choice::for_each_kernel;
pub(crate) use codegen::pinned;
pub(crate) use driver::Record;
pub use radix::{SORT_SCRATCH_EXTRA, sort_with_scratch};
pub use read_only::{MIN_SCRATCH, select_read_only};
pub(crate) use read_only::{check_scratch, select_pair_read_only};
pub use scan::drop_nan;
#[cfg(vector_kernels)]
pub(crate) use scan::tally;
pub(crate) use scan::{check_no_nan, check_sorted, count_within};
pub(crate) use select::{MAX_SELECTED, Selected, is_worth_selecting, select_pair};
pub use select::{select, select_many};
pub use sort::sort;
pub(crate) use sort::{sort_in_less_stack, sort_records};
pub(crate) use ties::{Neighbours, neighbours};
#[cfg(vector_kernels)]
pub(crate) use vector::{Selection, Unit, looks_tied};
