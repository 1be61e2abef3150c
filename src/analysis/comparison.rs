//! Comparison of two distributions: PP plots, quantile distances and minimum-distance fits.
//!
//! | reference and other | [`Comparison`] | [`QuantileDistance`] |
//! |---|---|---|
//! | data and data | [`PpCurve`] | [`quantile_distance`] |
//! | a model and data | [`SampleCurve`] | [`distance_to_model`] |
//! | two models | [`ModelCurve`] | [`distance_between_models`] |

mod conditional;
mod continuous;
mod curve;
mod distance;
mod fit;
mod images;
mod levels;
pub(crate) mod merge;
mod model_distance;
mod pooled;
mod quadrature;
mod simplex;
mod sweep;
mod tile;
mod two_samples;

pub use conditional::{conditional_quantile, conditional_values};
pub use continuous::{ModelCurve, SampleCurve};
pub use curve::{Comparison, PpCurve, PpSummary, quantile_through};
pub use distance::{QuantileDistance, quantile_distance};
pub use fit::{Closest, Criterion, DistanceFit};
pub use levels::Levels;
pub use model_distance::{distance_between_models, distance_to_model};
pub use pooled::Pooled;
pub use tile::Tile;
pub use two_samples::{TwoSampleTest, two_sample_test};
