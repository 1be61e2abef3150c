//! Comparison, dependence and simulation: their C types, and the calls that need no element type.

pub(crate) mod comparison;
pub(crate) mod dependence;
#[cfg(feature = "std")]
pub(crate) mod runs;
#[cfg(feature = "std")]
mod simulation;
