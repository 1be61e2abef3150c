//! Comparison of two distributions.

mod conditional;
mod curve;
mod distance;
mod levels;
pub(crate) mod merge;
mod pooled;
mod tile;

pub use conditional::{conditional_quantile, conditional_values};
pub use curve::{Comparison, PpCurve, PpSummary, Vertex, quantile_through};
pub use distance::{QuantileDistance, quantile_distance};
pub use levels::Levels;
pub use pooled::Pooled;
pub use tile::Tile;
