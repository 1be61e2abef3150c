//! Sorting and selection in place, with no recursion and no quadratic case.
//!
//! [`sort`] and [`select`] choose between two back ends, `scalar` and `vector`. Both supply the steps
//! of `quicksort`, and the pass of `bracket`, which cuts data down to the values near one rank.

mod backend;
mod bracket;
mod codegen;
mod floats;
mod quicksort;
mod scalar;
mod scan;
mod select;
mod sort;
mod store;
#[cfg(test)]
mod tests;
mod ties;
#[cfg(vector_kernels)]
mod vector;

pub(crate) use backend::Backend;
#[cfg(any(test, feature = "each-kernel"))]
pub use backend::for_each_kernel;
pub use backend::kernel_name;
pub(crate) use codegen::pinned;
pub(crate) use quicksort::{Record, record_by_value};
pub use scalar::SORT_SCRATCH_EXTRA;
pub use scan::drop_nan;
pub(crate) use scan::{check_no_nan, check_sorted, count_within};
pub(crate) use select::{
    MAX_SELECTED, Plan, Selected, Source, check_scratch, copy_to_share, select_middle, select_pair,
    select_with_ties,
};
pub use select::{MIN_SCRATCH, select, select_many, select_read_only};
pub use sort::{sort, sort_with_scratch};
pub(crate) use sort::{sort_in_less_stack, sort_records};
pub(crate) use ties::{Neighbours, neighbours};
