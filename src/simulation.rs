//! Sampling and Bayesian rejection.
