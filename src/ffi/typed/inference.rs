//! Intervals, shape and estimation from a distribution.

use super::{Elem, distribution};

#[path = "inference/estimation.rs"]
mod estimation;
#[path = "inference/intervals.rs"]
mod intervals;
#[path = "inference/shape.rs"]
mod shape;
