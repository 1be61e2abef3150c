//! Entry points: relations.
