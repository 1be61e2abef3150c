//! Drift between two summaries or samples.
