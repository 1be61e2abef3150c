//! Comparison of two distributions.
