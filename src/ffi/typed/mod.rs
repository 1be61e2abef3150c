//! The entry points that every element type has.

use super::Elem;

mod analysis;
pub(super) mod array;
pub(super) mod distribution;
mod inference;
mod queries;
mod relations;
mod sample;
pub(super) mod streams;
pub(super) mod summary;
