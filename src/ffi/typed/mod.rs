//! The entry points that every element type has.

use super::Elem;

mod analysis;
pub(super) mod array;
pub(in crate::ffi) mod distribution;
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
mod sizes;
pub(in crate::ffi) mod streams;
pub(in crate::ffi) mod summary;
