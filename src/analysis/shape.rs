//! What shape data has, and which model suits it.
//!
//! ```
//! use midq::models::{Family, Model};
//! use midq::shape::{Profile, line_test};
//!
//! let sample = midq::Sorted::new(&[9, 10, 11, 21, 26, 48, 56, 60, 60, 99])?;
//! let profile = Profile::of(&sample)?;
//! assert!(profile.fit(Family::Uniform)?.gap < profile.fit(Family::Cauchy)?.gap);
//! // Ten values are too few to rule out a normal population.
//! assert!(line_test(&sample, &Model::standard(Family::Normal)?, 0.05)?.is_some());
//! # Ok::<(), midq::Error>(())
//! ```

mod band;
mod cells;
mod curves;
mod identify;
mod likelihood;
mod limits;
mod line;
mod normality;
mod scales;
mod slopes;

pub use band::{BandPoint, band_contains, confidence_band};
pub(crate) use curves::knots;
pub use curves::{CurvePoint, aligned_qq_curve, qq_curve, quartile_curve};
pub use identify::{FAMILIES, Fit, Identification, Profile, quartile_fit};
pub use line::{Lines, line_in_band, line_test};
pub use normality::normality_test;
pub use scales::{linear_scale, normal_scale, normality, score_scale};
pub use slopes::{Side, bofinger_bandwidth, pickands_level, quantile_density, tail_exponent};
