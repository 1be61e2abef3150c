//! A probability beside its complement.

use crate::distributions::Atom;
use crate::elements::{Error, Result};

/// The probabilities below and above a point. The smaller one has full relative precision.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Tails {
    pub lower: f64,
    pub upper: f64,
}

impl Tails {
    #[inline]
    pub fn below(lower: f64) -> Self {
        Self { lower, upper: 1.0 - lower }
    }

    #[inline]
    pub fn above(upper: f64) -> Self {
        Self { lower: 1.0 - upper, upper }
    }

    /// The tails where one of them, the upper or not, is `mass`.
    #[inline]
    pub fn with(mass: f64, is_upper: bool) -> Self {
        // Either side is as likely as the other, so this must not branch.
        let flip = (mass.to_bits() ^ (1.0 - mass).to_bits()) & u64::from(is_upper).wrapping_neg();
        let side = |share: f64| f64::from_bits(share.to_bits() ^ flip);
        Self { lower: side(mass), upper: side(1.0 - mass) }
    }

    /// Checks that `0 < u < 1`.
    #[inline]
    pub fn inside(u: f64) -> Result<Self> {
        Error::InvalidProbability.unless(0.0 < u && u < 1.0).map(|()| Self::below(u))
    }

    /// The tails about an atom's knot, which is its mid-distribution. Neither is 0.
    #[inline]
    pub fn of_knot<T>(atom: &Atom<T>, total: f64) -> Self {
        let share = |beyond: f64| ((beyond + 0.5 * atom.weight) / total).max(f64::MIN_POSITIVE);
        Self { lower: share(atom.below), upper: share(total - atom.through) }
    }

    #[inline]
    pub fn mirrored(self) -> Self {
        Self { lower: self.upper, upper: self.lower }
    }

    #[inline]
    pub fn is_upper_smaller(self) -> bool {
        self.upper < self.lower
    }

    #[inline]
    pub fn smaller(self) -> f64 {
        if self.is_upper_smaller() { self.upper } else { self.lower }
    }

    /// The probability from this point up to a later one, from the tails that keep its digits.
    #[inline]
    pub fn up_to(self, later: Self) -> f64 {
        if self.is_upper_smaller() { self.upper - later.upper } else { later.lower - self.lower }
    }

    /// The signed distance from the median, `lower − ½`.
    #[inline]
    pub fn offset(self) -> f64 {
        self.signed(0.5 - self.smaller())
    }

    /// The quantile of a law that is symmetric about 0, given its size.
    #[inline]
    pub fn signed(self, size: f64) -> f64 {
        size.copysign(self.lower - self.upper)
    }
}
