//! Entry points without floating point: summary.
