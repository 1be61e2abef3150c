//! The entry points that every element type has.

use super::Elem;

mod analysis;
pub(super) mod array;
pub(super) mod distribution;
mod inference;
#[cfg(feature = "std")]
mod lanes;
#[cfg(feature = "std")]
mod payloads;
mod queries;
mod relations;
mod robust;
mod sample;
#[cfg(feature = "std")]
mod second_pass;
pub(super) mod streams;
pub(super) mod summary;
