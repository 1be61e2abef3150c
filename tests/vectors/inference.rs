//! Models, special functions, intervals, shape and estimation.
