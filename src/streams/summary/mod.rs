//! The certified streaming summary.
