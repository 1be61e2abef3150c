//! Entry points without floating point: streams.
