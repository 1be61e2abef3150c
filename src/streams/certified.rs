//! What is known for certain about counted data.

use core::ops::RangeInclusive;

use crate::distributions::{Ranked, Run};
use crate::elements::Element;

/// A value, with bounds on how many observations are below it and at or below it.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Knot<T> {
    /// The value, which need not have been observed.
    pub value: T,
    /// Contains the number of observations strictly below the value.
    pub below: RangeInclusive<u64>,
    /// Contains the number of observations at or below the value.
    pub through: RangeInclusive<u64>,
}

/// Counted data whose cdf is known within bounds that always hold: a summary, or exact data.
pub trait Certified {
    /// The type of the values.
    type Observation: Element;

    /// The exact number of observations.
    fn observations(&self) -> u64;

    /// Knots with strictly ascending values and bounds that never decrease, from the exact minimum
    /// to the exact maximum. Between two knots, the count at or below a point is at least the
    /// first's least `through` and at most the second's greatest `below`.
    fn knots(&self) -> impl Iterator<Item = Knot<Self::Observation>> + Clone;
}

impl<R: Ranked> Certified for R {
    type Observation = R::Item;

    fn observations(&self) -> u64 {
        self.count()
    }

    fn knots(&self) -> impl Iterator<Item = Knot<R::Item>> + Clone {
        self.runs().map(|Run { value, start, end }| Knot {
            value,
            below: start..=start,
            through: end..=end,
        })
    }
}
