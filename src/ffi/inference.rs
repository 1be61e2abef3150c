//! Intervals, shape and estimation: their C types, and the calls that need no element type.

mod bisection;
pub(crate) mod estimation;
pub(crate) mod intervals;
#[cfg(feature = "std")]
mod pivots;
pub(crate) mod shape;
