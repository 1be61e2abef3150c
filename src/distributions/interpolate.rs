//! Values between two elements, in floating and in fixed point.

use num_traits::PrimInt;

use crate::elements::soft::{SOFT_DOUBLES, UNIT_EXPONENT, add, pack, unpack};
use crate::elements::wide::{wide_product, wide_quotient};
use crate::elements::widen::exact_mean;
use crate::elements::{Element, ElementType, Error, Integer, Probability, Ratio, Result, Word};

/// The point `share` of the way from `lower` up to `upper`, where `share` is above 0 but for
/// rounding. It never decreases as `share` grows and never leaves the interval.
pub(crate) fn interpolate<T: Element>(lower: T, upper: T, share: f64) -> Result<f64> {
    let share = share.clamp(0.0, 1.0);
    advance(lower, upper, |size| share * size, |size| (1.0 - share) * size)
}

/// `lower`, plus a part of the gap up to `upper`. `part_of` takes that part of a size, and `rest_of`
/// what it leaves.
#[inline(always)]
fn advance<T: Element>(
    lower: T,
    upper: T,
    part_of: impl Fn(f64) -> f64,
    rest_of: impl Fn(f64) -> f64,
) -> Result<f64> {
    let (start, end) = (lower.to_f64(), upper.to_f64());
    match (lower.is_finite(), upper.is_finite()) {
        (true, true) => {}
        (false, false) if lower.key() != upper.key() => return Err(Error::Undefined),
        (false, _) => return Ok(start),
        (true, false) => return Ok(end),
    }
    let (base, size) = if straddles_zero(lower, upper) {
        (-rest_of(-start), end)
    } else {
        (start, if T::IS_FLOAT { add(end, -start) } else { upper.minus(lower) })
    };
    let value = add(base, part_of(size));
    // Comparing keys keeps soft-float comparisons out of firmware.
    let is_past = if SOFT_DOUBLES { value.key() > end.key() } else { value > end };
    Ok(if is_past { end } else { value })
}

/// Whether these are doubles on either side of zero. Their gap could overflow, or round away all the
/// digits of an answer near zero, so each is weighed on its own.
#[inline(always)]
fn straddles_zero<T: Element>(lower: T, upper: T) -> bool {
    // Either zero counts as an upper end, so that tied values give one answer.
    let is_not_negative = upper.to_f64().to_bits() <= (-0f64).to_bits();
    T::TYPE == ElementType::F64 && lower.to_f64().is_sign_negative() && is_not_negative
}

/// `size × share / 2⁶⁴` for a finite `size` that is not negative. In integers it is as accurate as
/// in floating point, whose multiplication and division would add 2 KB to a Cortex-M0 image.
#[inline(always)]
fn scale<T: Element>(size: f64, share: u64) -> f64 {
    let (mantissa, exponent) = unpack(size);
    let (product, _) = wide_product(mantissa, share);
    if SOFT_DOUBLES && T::TYPE != ElementType::F64 {
        // Only the gaps between doubles have parts that are subnormal.
        return pack(product, exponent, 0);
    }
    let rounded =
        if SOFT_DOUBLES { pack(product, UNIT_EXPONENT, 0) } else { product as f64 }.to_bits();
    f64::from_bits(if product != 0 && (rounded >> 52) as u32 + exponent > UNIT_EXPONENT {
        rounded.wrapping_add(u64::from(exponent).wrapping_sub(UNIT_EXPONENT.into()) << 52)
    } else {
        product.wrapping_shl(exponent.saturating_sub(12)) >> 12u32.saturating_sub(exponent)
    })
}

/// A quantile of integer data in fixed point: `whole + fraction / 2³²`, rounded down.
///
/// −0.5 is `whole: -1, fraction: 1 << 31`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Fixed<T> {
    /// The greatest integer that is not above the quantile.
    pub whole: T,
    /// What remains, in units of 2⁻³².
    pub fraction: u32,
}

impl<T: Integer> Fixed<T> {
    /// The mean of two values in order.
    #[inline(always)]
    pub(super) fn halfway(lower: T, upper: T) -> Self {
        let gap = upper.key() - lower.key();
        Self { whole: T::from_key(lower.key() + (gap >> 1)), fraction: (gap.into() as u32) << 31 }
    }
}

/// The exact place of a quantile between two elements: `(offset + excess) / span` of the way, where
/// the excess is the `remainder` of a product of the probability.
#[derive(Clone, Copy)]
pub(crate) struct Weight {
    pub offset: u64,
    pub span: u64,
    pub remainder: u64,
}

impl Weight {
    #[inline(always)]
    fn is_zero(&self) -> bool {
        self.offset == 0 && self.remainder == 0
    }

    #[inline(always)]
    fn is_half(&self) -> bool {
        self.offset == 1 && self.span == 2 && self.remainder == 0
    }
}

/// A quantile before it is rounded to a number.
#[derive(Clone, Copy)]
pub(crate) struct Blend<T> {
    pub lower: T,
    pub upper: T,
    pub weight: Weight,
}

impl<T: Element> Blend<T> {
    #[inline(always)]
    fn is_element(&self) -> bool {
        self.weight.is_zero() || self.lower.key() == self.upper.key()
    }

    /// The mean of two neighbouring order statistics.
    #[inline(always)]
    pub fn halfway(lower: T, upper: T) -> Result<f64> {
        let quick = if SOFT_DOUBLES { exact_mean(lower, upper) } else { plain_mean(lower, upper) };
        match quick {
            Some(mean) => Ok(mean),
            None if lower.key() == upper.key() => Ok(lower.to_f64()),
            None => between(lower, upper, 1 << 63),
        }
    }

    #[inline(always)]
    pub fn real(&self, p: impl Probability) -> Result<f64> {
        let Self { lower, upper, weight: Weight { offset, span, remainder } } = *self;
        if !SOFT_DOUBLES && self.weight.is_half() && lower.key() != upper.key() {
            Self::halfway(lower, upper)
        } else if self.is_element() {
            Ok(lower.to_f64())
        } else {
            let excess = if remainder == 0 { 0 } else { p.excess(remainder) };
            between(lower, upper, wide_quotient(offset, excess, span))
        }
    }
}

/// What [`between`] gives halfway, if the halves that it takes are plainly exact.
#[inline(always)]
fn plain_mean<T: Element>(lower: T, upper: T) -> Option<f64> {
    let (start, end) = (lower.to_f64(), upper.to_f64());
    let is_plain = |half: f64| (2.0 * f64::MIN_POSITIVE..f64::INFINITY).contains(&half);
    if straddles_zero(lower, upper) {
        let (below, above) = (-0.5 * start, 0.5 * end);
        return (is_plain(below) && is_plain(above)).then_some(above - below);
    }
    let half = 0.5 * upper.minus(lower);
    is_plain(half).then_some(if start + half > end { end } else { start + half })
}

/// The point `share / 2⁶⁴` of the way from `lower` up to `upper`.
#[cfg_attr(vector_kernels, inline)]
#[cfg_attr(not(vector_kernels), inline(never))]
fn between<T: Element>(lower: T, upper: T, share: u64) -> Result<f64> {
    let rest = share.max(1).wrapping_neg();
    advance(lower, upper, |size| scale::<T>(size, share), |size| scale::<T>(size, rest))
}

impl<T: Integer> Blend<T> {
    pub fn fixed(&self, p: Ratio) -> Fixed<T> {
        if self.is_element() {
            return Fixed { whole: self.lower, fraction: 0 };
        }
        if self.weight.is_half() {
            return Fixed::halfway(self.lower, self.upper);
        }
        let (start, end): (u64, u64) = (self.lower.key().into(), self.upper.key().into());
        let (whole, fraction) = fixed_share(end - start, &self.weight, p);
        Fixed { whole: T::from_key(T::Key::truncate(start + whole)), fraction }
    }
}

/// `gap × weight` with 32 fractional bits.
fn fixed_share(gap: u64, &Weight { offset, span, remainder }: &Weight, p: Ratio) -> (u64, u32) {
    if span < 1 << 14 && p.denominator < 1 << 16 {
        let numerator = offset as u32 * p.denominator + remainder as u32;
        long_multiplication(gap, numerator, span as u32 * p.denominator)
    } else {
        let widened = |steps: u64| u128::from(steps) * u128::from(p.denominator);
        long_multiplication(gap, widened(offset) + u128::from(remainder), widened(span))
    }
}

/// `gap × numerator / denominator` with 32 fractional bits, where three denominators fit `U`.
/// Reducing at each bit needs no 160-bit product, and on a chip is quicker than dividing one.
fn long_multiplication<U: PrimInt>(gap: u64, numerator: U, denominator: U) -> (u64, u32) {
    let (mut whole, mut fraction, mut rest) = (0u64, 0u32, U::zero());
    let mut double_and_add = |addend: U| {
        let mut quotient = 0;
        rest = rest + rest + addend;
        while rest >= denominator && quotient < 2 {
            (rest, quotient) = (rest - denominator, quotient + 1);
        }
        quotient
    };
    for bit in (0..u64::BITS - gap.leading_zeros()).rev() {
        whole = 2 * whole
            + u64::from(double_and_add(if gap >> bit & 1 == 1 { numerator } else { U::zero() }));
    }
    for _ in 0..u32::BITS {
        fraction = 2 * fraction + double_and_add(U::zero());
    }
    (whole, fraction)
}
