//! Credible and confidence intervals.

pub use crate::elements::solve::Bisection;
