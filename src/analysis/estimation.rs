//! Estimation of quantiles, location and scale.
