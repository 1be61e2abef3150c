//! Quantile statistics for places with no heap: exact where the data fits, certified where it does
//! not.
//!
//! Nothing here allocates. Every call works in the slices that it is given, and every container
//! has a fixed capacity and can live in a `static`. A [`Sample`] that is full refuses a push; a
//! [`Summary`](summary::Summary) never fills up, and says how far each answer can be off.
//!
//! ```
//! use midq::{Distribution, Method, Sorted};
//!
//! let mut readings = [512u16, 513, 512, 512, 900, 513, 512, 512, 513, 512];
//! assert_eq!(midq::quantile(&mut readings, 0.75, Method::Left)?, 513.0);
//!
//! // Sort once for many questions. Ties place the mid-median between two codes.
//! let sample = Sorted::sort(&mut readings)?;
//! assert_eq!(sample.mid_quantile(0.5)?, 4612.0 / 9.0);
//! assert_eq!(midq::loss(&sample, 512, 900)?, 0.3);
//! # Ok::<(), midq::Error>(())
//! ```
//!
//! | to | use |
//! |---|---|
//! | take a few quantiles of an array | [`median`], [`quantile`], [`quantiles`], [`quantile_read_only`] |
//! | ask much of one sample | [`Sorted`], with [`Ranked`], [`Distribution`] and [`QuartileSummary`] |
//! | use counts or weights | [`Histogram`], [`Counted`], [`Weighted`] |
//! | summarise an endless stream, and send it | [`summary`] |
//! | filter with a running median, or remove spikes | [`window`] |
//! | resist outliers | [`mad`], [`trimmed_mean`], [`winsorised_mean`] |
//! | tell whether a sensor has moved | [`drift`] |
//! | fit and judge a model | [`models`], [`shape`], [`estimation`], [`intervals`] |
//! | compare or relate two samples | [`comparison`], [`dependence`] |
//!
//! NaN is always an [`Error`]; [`drop_nan`] removes NaNs on request. A probability is an `f64` under
//! the [rank rule](Probability), or a [`Ratio`], with which integer data needs no floating point.
//!
//! # Features
//!
//! None is on by default, and none changes a result.
//!
//! | feature | adds |
//! |---|---|
//! | `std` | the `simulation` module |
//! | `defmt` | `defmt::Format` for results and errors |
//! | `micromath` | separately named, approximate `f32` models for small chips |
//! | `ffi` | the `midq_*` C entry points |
//! | `each-kernel` | `for_each_kernel`, with which a benchmark or a fuzzer runs every vector kernel |
//! | `header` | generation of the C headers by the build script |
#![no_std]

#[cfg(any(feature = "std", test))]
extern crate std;

mod analysis;
mod distributions;
mod elements;
#[cfg(feature = "ffi")]
mod ffi;
mod order;
#[cfg(feature = "std")]
pub mod simulation;
mod streams;

pub use analysis::*;
pub use distributions::*;
pub use elements::*;
pub use order::*;
pub use streams::*;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
