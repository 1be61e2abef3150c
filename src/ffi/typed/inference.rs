//! Entry points: inference.
