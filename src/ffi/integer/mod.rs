//! The entry points that only integer types have. None links floating-point code.

use super::{Elem, typed};

mod fixed;
mod robust;
mod streams;
mod summary;
