//! Entry points: streams.
