//! Comparison of two distributions.

mod distance;
mod levels;
pub(crate) mod merge;

pub use distance::{QuantileDistance, quantile_distance};
pub use levels::Levels;
