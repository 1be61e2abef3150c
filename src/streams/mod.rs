//! Statistics of streams that do not fit in memory.

mod certified;
pub mod coarsening;
pub mod summary;
pub mod window;

pub use certified::{Certified, Knot};
