//! Credible and confidence intervals.
