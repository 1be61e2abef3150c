//! Windows, drift and coarsening.

use super::Elem;

#[path = "streams/window.rs"]
pub(in crate::ffi) mod window;
