//! Exact quantiles of the latest readings.
