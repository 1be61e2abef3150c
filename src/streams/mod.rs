//! Statistics of streams that do not fit in memory.

mod certified;
pub mod coarsening;
mod second_pass;
pub mod summary;
pub(crate) mod verdict;
pub mod window;

pub use certified::{Certified, Knot};
pub use second_pass::SecondPass;
