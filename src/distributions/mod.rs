//! Distributions and their quantiles.

mod counted;
mod counts_or_weights;
pub(crate) mod deviation;
mod distribution;
mod histogram;
mod interpolate;
mod method;
pub mod models;
mod monotone;
mod ranked;
mod read_only;
mod rounding;
mod sample;
mod sorted;
pub mod strided;
mod unsorted;
mod weighted;

pub use counted::{Counted, CountedEntry};
pub use counts_or_weights::CountsOrWeights;
pub use distribution::{Approximation, Atom, Discrete, Distribution, Split};
#[cfg(feature = "ffi")]
pub(crate) use histogram::Bins;
pub use histogram::Histogram;
pub use interpolate::Fixed;
pub(crate) use interpolate::interpolate;
pub use method::{Method, plotting_position};
pub(crate) use monotone::order_statistic;
pub use monotone::{Monotone, mapped_quantile, quantile_from_top};
pub use ranked::{Ranked, Run};
pub(crate) use ranked::{scan_for_index, scan_for_value};
pub use read_only::{quantile_fixed_read_only, quantile_read_only, quantiles_read_only};
pub use rounding::Rounding;
pub use sample::Sample;
#[cfg(feature = "ffi")]
pub(crate) use sample::admit;
pub use sorted::Sorted;
pub use unsorted::{median, quantile, quantile_element, quantile_fixed, quantiles};
pub(crate) use weighted::ULPS_EQUAL;
pub use weighted::Weighted;

pub(crate) use {interpolate::Blend, method::Location, ranked::blend_at};
