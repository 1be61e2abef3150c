//! Probabilities and the rank rule, in integer arithmetic.

use super::{Error, Result};

/// The most values that one distribution or summary can count: 2⁶⁰.
pub const MAX_COUNT: u64 = 1 << 60;

mod sealed {
    pub trait Sealed {}
    impl Sealed for f64 {}
    impl Sealed for super::Ratio {}
}

/// A probability: an `f64` under the rank rule, or an exact [`Ratio`].
///
/// **The rank rule:** an `f64` that is the nearest one to `k / count` means exactly `k / count`.
/// So 0.28 of 25 is 7, although `0.28 * 25.0` is a little more.
///
/// ```
/// use midq::{Probability, Ratio};
///
/// assert_eq!(0.28.of(25)?.ceil(), 7);
/// assert_eq!(Ratio::new(29, 100).of(25)?.ceil(), 8);
/// # Ok::<(), midq::Error>(())
/// ```
pub trait Probability: sealed::Sealed + Copy {
    /// Fails unless this is in \[0, 1\].
    fn check(self) -> Result<()>;
    /// This share of `count`, computed without floating point.
    fn of(self, count: u64) -> Result<Product>;
    /// The nearest `f64`, if this is in \[0, 1\].
    fn real(self) -> Result<f64>;
    /// The fractional part of `self.of(count)`, given that it is not whole.
    #[doc(hidden)]
    fn excess(self, count: u64, floor: u64) -> f64;
    /// Whether this is plainly one half, which is far cheaper to ask than [`of`](Self::of).
    #[doc(hidden)]
    fn is_half(self) -> bool;
}

/// A probability times a count, as far as ranks need it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Product {
    /// The product rounded down.
    pub floor: u64,
    /// Whether nothing was lost in rounding.
    pub is_whole: bool,
}

impl Product {
    /// The product rounded up.
    #[inline]
    pub const fn ceil(self) -> u64 {
        self.floor + !self.is_whole as u64
    }
}

impl Probability for f64 {
    #[inline]
    fn check(self) -> Result<()> {
        let bits = self.to_bits();
        Error::InvalidProbability.unless(bits <= 1f64.to_bits() || bits << 1 == 0)
    }

    #[inline]
    fn of(self, count: u64) -> Result<Product> {
        self.check()?;
        const FRACTION_BITS: u32 = f64::MANTISSA_DIGITS - 1;
        let bits = self.abs().to_bits();
        // The value is mantissa / 2^shift.
        let shift = 1023 + FRACTION_BITS - (bits >> FRACTION_BITS) as u32;
        if shift >= u128::BITS {
            let is_whole = bits == 0 || count == 0;
            return Ok(Product { floor: 0, is_whole });
        }
        let mantissa = bits & ((1 << FRACTION_BITS) - 1) | 1 << FRACTION_BITS;
        // The reals that round to this f64 reach half a mantissa step each way, which is
        // count / 2 in the product. The product is whole if that interval holds a whole number.
        let (product, reach) = (u128::from(mantissa) * u128::from(count), count / 2);
        let unit = 1u128 << shift;
        let (floor, above) = ((product >> shift) as u64, product & (unit - 1));
        let below = unit - above;
        let is_whole = above.min(below) <= u128::from(reach);
        let floor = floor + u64::from(is_whole && below < above);
        Ok(Product { floor, is_whole })
    }

    #[inline]
    fn real(self) -> Result<f64> {
        self.check().map(|()| self.abs())
    }

    #[inline]
    fn excess(self, count: u64, floor: u64) -> f64 {
        self * count as f64 - floor as f64
    }

    #[inline]
    fn is_half(self) -> bool {
        self.to_bits() == 0.5f64.to_bits()
    }
}

/// An exact probability. With integer data it needs no floating-point code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Ratio {
    /// At most the denominator.
    pub numerator: u32,
    /// Not zero.
    pub denominator: u32,
}

impl Ratio {
    /// One half.
    pub const HALF: Self = Self::new(1, 2);

    /// `numerator / denominator`. Like an `f64`, it is checked where it is used.
    pub const fn new(numerator: u32, denominator: u32) -> Self {
        Self { numerator, denominator }
    }

    /// The quotient and remainder of `count × numerator / denominator`, for a checked ratio.
    pub(crate) fn divide(self, count: u64) -> (u64, u32) {
        let (numerator, denominator) = (self.numerator.into(), self.denominator.max(1));
        if let Some(product) = count.checked_mul(numerator) {
            if self == Self::HALF {
                return (count / 2, (count % 2) as u32);
            }
            if let Ok(narrow) = u32::try_from(product) {
                return ((narrow / denominator).into(), narrow % denominator);
            }
        }
        let denominator = u64::from(denominator);
        let rest = count % denominator * numerator;
        (count / denominator * numerator + rest / denominator, (rest % denominator) as u32)
    }
}

impl Probability for Ratio {
    #[inline]
    fn check(self) -> Result<()> {
        Error::InvalidProbability
            .unless(self.denominator != 0 && self.numerator <= self.denominator)
    }

    #[inline]
    fn of(self, count: u64) -> Result<Product> {
        self.check()?;
        let (floor, remainder) = self.divide(count);
        Ok(Product { floor, is_whole: remainder == 0 })
    }

    #[inline]
    fn real(self) -> Result<f64> {
        self.check().map(|()| f64::from(self.numerator) / f64::from(self.denominator))
    }

    #[inline]
    fn excess(self, count: u64, _floor: u64) -> f64 {
        f64::from(self.divide(count).1) / f64::from(self.denominator)
    }

    #[inline]
    fn is_half(self) -> bool {
        self == Self::HALF
    }
}
