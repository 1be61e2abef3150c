//! Comparison, quantile distances and dependence.
