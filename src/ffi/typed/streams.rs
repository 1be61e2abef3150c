//! Windows, drift and coarsening.

use super::{Elem, distribution, summary};

#[path = "streams/coarsening.rs"]
mod coarsening;
#[path = "streams/drift.rs"]
pub(in crate::ffi) mod drift;
#[path = "streams/median_filter.rs"]
mod median_filter;
#[path = "streams/window.rs"]
pub(in crate::ffi) mod window;
