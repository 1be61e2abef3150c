//! Entry points: summary.
