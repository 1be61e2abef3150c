//! Parametric families.
