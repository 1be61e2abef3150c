//! Checks against reference values from R, mpmath, SciPy and exact fractions.
//!
//! `MIDQ_VECTORS` names a folder of regenerated vectors to use in place of the committed ones.

mod inference;
mod relations;
mod samples;
mod table;
