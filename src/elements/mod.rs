//! The element types, probabilities and errors that every other layer is written in.

mod element;
mod error;
mod error_list;
pub(crate) mod lanes;
mod point;
mod probability;
pub(crate) mod soft;
pub(crate) mod solve;
mod sum;
pub(crate) mod target;
pub(crate) mod wide;
pub(crate) mod widen;

#[cfg(vector_kernels)]
pub(crate) use element::Lane;
pub use element::{Element, ElementType, Integer, Word};
pub(crate) use error::finite;
pub use error::{Error, Result};
pub use point::Point;
pub(crate) use probability::check_count;
pub use probability::{MAX_COUNT, Probability, Product, Ratio};
pub(crate) use sum::Sum;
