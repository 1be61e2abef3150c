//! How far one set of readings has moved from another, with bounds that always hold.
//!
//! Either side may be a summary or any exact sample. Each measure is an [`Interval`] that contains
//! the value for the original readings, and is a single value if both sides are exact. These are
//! effect sizes: they assume nothing about independence, which sensor readings seldom have.
//!
//! ```
//! use midq::comparison::Levels;
//! use midq::drift::{self, Direction, Verdict};
//! use midq::summary::{Focus, Summary};
//!
//! let [mut monday, mut tuesday] = [const { Summary::<u16, 64>::new(Focus::Even) }; 2];
//! for second in 0..10_000u32 {
//!     monday.push((second * 7919 % 1000) as u16)?;
//!     tuesday.push((second * 7919 % 1000 + 200) as u16)?;
//! }
//! let drift = drift::between(&monday, &tuesday, Levels::ALL)?;
//! assert!(drift.cdf.distance.contains(0.2) && drift.quantiles.shift.contains(200.0));
//! assert_eq!(drift.cdf.distance.verdict(0.1)?, Verdict::Drifted);
//! assert_eq!(drift.cdf.place.map(|place| place.direction), Some(Direction::Up));
//! # Ok::<(), midq::Error>(())
//! ```

mod cdf;
mod cursor;
mod quantiles;
mod singles;

pub use super::intervals::Interval;
pub use cdf::{CdfDrift, Place, chance_distance, kolmogorov_smirnov};
pub use quantiles::{QuantileDrift, Shift, quantile_drift};
pub use singles::Singles;

use super::comparison::Levels;
use crate::elements::{Element, Error, Result};
use crate::streams::Certified;
pub use crate::streams::verdict::{Direction, Verdict};

impl Interval {
    /// Whether `value` is within the bounds.
    pub fn contains(self, value: f64) -> bool {
        self.lower <= value && value <= self.upper
    }

    /// Whether the true value is above `threshold`, which is not negative.
    pub fn verdict(self, threshold: f64) -> Result<Verdict> {
        Error::Nan.unless(![self.lower, self.upper, threshold].iter().any(|real| real.is_nan()))?;
        Error::InvalidParameter.unless(threshold >= 0.0 && self.lower <= self.upper)?;
        Ok(if self.lower > threshold {
            Verdict::Drifted
        } else if self.upper <= threshold {
            Verdict::NotDrifted
        } else {
            Verdict::CannotTell
        })
    }
}

/// Every measure of drift.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Drift<T> {
    /// From [`kolmogorov_smirnov`], which always spans all levels.
    pub cdf: CdfDrift<T>,
    /// From [`quantile_drift`].
    pub quantiles: QuantileDrift<T>,
}

/// Every measure of how `after` differs from `before`, in time linear in their knots.
pub fn between<T: Element>(
    before: &(impl Certified<Observation = T> + ?Sized),
    after: &(impl Certified<Observation = T> + ?Sized),
    levels: Levels<'_>,
) -> Result<Drift<T>> {
    let cdf = kolmogorov_smirnov(before, after)?;
    Ok(Drift { cdf, quantiles: quantile_drift(before, after, levels)? })
}
