//! Comparison, dependence and simulation of distributions and columns.

use super::{Elem, distribution};

#[path = "relations/comparison.rs"]
mod comparison;
#[path = "relations/dependence.rs"]
mod dependence;
#[cfg(feature = "std")]
#[path = "relations/simulation.rs"]
mod simulation;
