//! Sorting and selection in place, with no recursion and no quadratic case.
//!
//! The kernels see only integers. A float's bits, read as a signed integer, order as the float
//! does except that the negative values come out reversed, which `floats` undoes.

mod backend;
#[cfg(feature = "each-kernel")]
mod choice;
mod codegen;
mod driver;
mod floats;
mod insertion;
mod read_only;
mod scalar;
mod scan;
mod select;
mod sort;
mod spread;
#[cfg(test)]
mod tests;
#[cfg(vector_kernels)]
mod vector;

pub(crate) use backend::Backend;
pub use backend::kernel_name;
#[cfg(feature = "each-kernel")]
pub use choice::for_each_kernel;
pub(crate) use driver::Record;
pub(crate) use read_only::select_pair_read_only;
pub use read_only::{MIN_SCRATCH, select_read_only};
pub use scan::drop_nan;
pub(crate) use scan::{check_no_nan, check_sorted, count_within, tally};
pub(crate) use select::{MAX_SELECTED, MAX_TALLIED, Selected, select_pair};
pub use select::{select, select_many};
pub use sort::sort;
pub(crate) use sort::sort_records;
