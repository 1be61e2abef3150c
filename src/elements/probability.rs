//! Probabilities and the rank rule, in integer arithmetic.

use super::wide::{scale, wide_product, wide_quotient};
use super::{Error, Result};

/// The most values that one distribution or summary can count: 2⁶⁰.
pub const MAX_COUNT: u64 = 1 << 60;

/// Most counts above the limit are negative numbers that were made unsigned.
#[inline(always)]
pub(crate) fn check_count(count: u64) -> Result<()> {
    Error::Empty.unless(count > 0)?;
    Error::Overflow.unless(count <= MAX_COUNT)
}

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
    /// The remainder of a product of this probability, in units of 2⁻⁶⁴.
    #[doc(hidden)]
    fn excess(self, remainder: u64) -> u64;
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
    /// What was lost: in units of 2⁻⁶⁴ for an `f64`, and over the denominator for a ratio.
    /// It is zero only if the product is whole.
    pub(crate) remainder: u64,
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
        Error::InvalidProbability.unless(bits <= 1f64.to_bits() || bits == (-0f64).to_bits())
    }

    #[inline]
    fn of(self, count: u64) -> Result<Product> {
        self.check()?;
        let bits = self.abs().to_bits();
        // The value is mantissa / 2^(64 + shift), unless it is 1 or too small to matter.
        let (mantissa, shift) = (bits << 11 | 1 << 63, 1022u32.wrapping_sub((bits >> 52) as u32));
        if shift >= u64::BITS {
            let floor = if shift == u32::MAX { count } else { 0 };
            let is_whole = shift == u32::MAX || bits.min(count) == 0;
            return Ok(Product { floor, is_whole, remainder: u64::from(!is_whole) });
        }
        // The reals that round to this f64 reach half a mantissa step each way. The product is whole
        // if that interval holds a whole number: if its upper end has only just passed one.
        let reach = count.min((1 << 53) - 1) << 10;
        let (high, low) = wide_product(mantissa, count);
        let (upper_end, carry) = low.overflowing_add(reach);
        let floor = (high + u64::from(carry)) >> shift;
        let is_whole = floor << shift == high + u64::from(carry) && upper_end <= 2 * reach;
        let remainder =
            if is_whole { 0 } else { (high << 1 << (63 - shift) | low >> shift).max(1) };
        Ok(Product { floor, is_whole, remainder })
    }

    #[inline]
    fn real(self) -> Result<f64> {
        self.check().map(|()| self.abs())
    }

    #[inline]
    fn excess(self, remainder: u64) -> u64 {
        remainder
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
        if self == Self::HALF {
            return (count / 2, (count % 2) as u32);
        }
        let mut quotient = count;
        let rest = scale(&mut quotient, self.numerator, self.denominator.into());
        (quotient, rest as u32)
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
        Ok(Product { floor, is_whole: remainder == 0, remainder: remainder.into() })
    }

    #[inline]
    fn real(self) -> Result<f64> {
        self.check().map(|()| f64::from(self.numerator) / f64::from(self.denominator))
    }

    #[inline]
    fn excess(self, remainder: u64) -> u64 {
        wide_quotient(remainder, 0, self.denominator.into())
    }

    #[inline]
    fn is_half(self) -> bool {
        self == Self::HALF
    }
}
