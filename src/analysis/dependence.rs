//! Dependence between two variables, from their ranks alone.
//!
//! [`Scores`] turns a column of any element type into polynomials of its mid-ranks.
//! [`component_correlations`] then shows in which way two columns depend on each other, and
//! [`DependenceDensity`] gives the distribution of one at a value of the other.

mod correlations;
mod density;
mod logistic;
mod ranks;
mod scores;
mod smooth;
mod spline;

pub use correlations::{component_correlations, series_density};
pub use density::{Conditional, DependenceDensity, MAX_CLASSES};
pub use ranks::mid_ranks;
pub use scores::{MAX_ORDER, Scores};
#[cfg(feature = "ffi")]
pub(crate) use {density::Basis, scores::Polynomials, spline::Spline};
