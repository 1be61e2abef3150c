//! Dependence between two variables.
