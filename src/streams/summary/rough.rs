//! Counts that only steer, and so need not be exact.
//!
//! All choices are made in 32-bit *units*. A unit is one value until the count reaches 2³⁰, and then
//! the least power of two that keeps the count below that many units.

pub(super) use crate::elements::target::bit_length;

/// The size of a unit, as a power of two.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Unit(pub u32);

impl Unit {
    pub const ONE: Self = Self(0);
    /// Every count is fewer units than this.
    pub const MOST: u32 = 1 << 30;

    #[inline]
    pub fn for_count(count: u64) -> Self {
        if count < Self::MOST.into() { Self::ONE } else { Self(bit_length(count) - 30) }
    }

    /// The whole units in a number up to the count.
    #[inline(always)]
    pub fn floor(self, number: u64) -> u32 {
        if self == Self::ONE { number as u32 } else { self.shifted(number) }
    }

    #[inline(always)]
    pub fn ceil(self, number: u64) -> u32 {
        if self == Self::ONE || number == 0 { number as u32 } else { self.shifted(number - 1) + 1 }
    }

    #[cfg_attr(midq_small_chip, inline(never))]
    fn shifted(self, number: u64) -> u32 {
        (number >> self.0) as u32
    }

    #[inline]
    pub fn values(self, units: u32) -> u64 {
        if self == Self::ONE { units.into() } else { u64::from(units) << self.0 }
    }
}

/// A number with six bits of exponent and ten of fraction. The code is nearly its logarithm, so
/// adding to the code multiplies the number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[repr(transparent)]
pub(super) struct Rough(pub u16);

impl Rough {
    const FRACTION_BITS: u32 = 10;
    /// Adding this to the code doubles the number. It is also the code of one.
    pub const OCTAVE: u16 = 1 << Self::FRACTION_BITS;
    pub const ZERO: Self = Self(0);

    /// This many units, rounded down.
    #[inline(never)]
    pub fn of(units: u32, unit: Unit) -> Self {
        let Some(exponent) = bit_length(units.into()).checked_sub(1) else { return Self::ZERO };
        let leading = units << (31 - exponent) >> (31 - Self::FRACTION_BITS);
        Self((((exponent + unit.0) << Self::FRACTION_BITS) + leading) as u16)
    }

    /// The whole units in the number, or [`Unit::MOST`] if that is less.
    #[inline(never)]
    pub fn units(self, unit: Unit) -> u32 {
        let leading =
            u32::from(Self::OCTAVE | (self.0 % Self::OCTAVE)) << (29 - Self::FRACTION_BITS);
        match u32::from(self.0 / Self::OCTAVE).saturating_sub(unit.0) {
            length @ ..=30 => leading >> (30 - length),
            _ => Unit::MOST,
        }
    }

    /// About this times `numerator / denominator`.
    pub fn scaled(self, numerator: Self, denominator: Self) -> Self {
        let code =
            (u32::from(self.0) + u32::from(numerator.0)).saturating_sub(denominator.0.into());
        Self(code.min(u16::MAX.into()) as u16)
    }

    /// About this divided by a number of knots.
    pub fn per(self, knots: usize) -> Self {
        self.scaled(Self(Self::OCTAVE), Self::of(knots as u32, Unit::ONE))
    }

    /// More by this many 1,024ths of an octave.
    pub fn raised(self, by: u16) -> Self {
        Self(self.0.saturating_add(by))
    }

    pub fn lowered(self, by: u16) -> Self {
        Self(self.0.saturating_sub(by))
    }
}

#[cfg(test)]
mod tests {
    use super::{Rough, Unit};

    #[test]
    fn a_number_is_rounded_down_by_at_most_a_thousandth() {
        let powers = (12..30).flat_map(|bits| [(1 << bits) - 1, 1 << bits, (1 << bits) + 1]);
        for number in (0..5000).chain(powers) {
            for unit in [Unit::ONE, Unit(31)] {
                let rough = Rough::of(number, unit).units(unit);
                assert!(number - number / 1024 <= rough && rough <= number, "{number}: {rough}");
            }
        }
    }
}
