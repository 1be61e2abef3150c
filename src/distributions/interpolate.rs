//! Values between two elements, in floating and in fixed point.

use crate::elements::{Element, Error, Integer, Probability, Ratio, Result, Word};

/// The point `share` of the way from `lower` up to `upper`, where `share` is above 0 but for
/// rounding. It never decreases as `share` grows and never leaves the interval.
pub(crate) fn interpolate<T: Element>(lower: T, upper: T, share: f64) -> Result<f64> {
    let (start, end) = (lower.to_f64(), upper.to_f64());
    match (lower.is_finite(), upper.is_finite()) {
        (true, true) => {}
        (false, false) if lower.key() != upper.key() => return Err(Error::Undefined),
        (false, _) => return Ok(start),
        (true, false) => return Ok(end),
    }
    let gap = upper.minus(lower);
    let value = if size_of::<T>() < 8 || Element::is_finite(gap) {
        start + share * gap
    } else {
        2.0 * (start / 2.0 + share * (end / 2.0 - start / 2.0))
    };
    // Comparing keys keeps soft-float comparisons out of firmware.
    Ok(if value.key() > end.key() {
        end
    } else if value.key() < start.key() {
        start
    } else {
        value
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

/// The exact place of a quantile between two elements: `(offset + excess) / span` of the way.
#[derive(Clone, Copy)]
pub(crate) struct Weight {
    pub offset: u64,
    pub span: u64,
    /// `(count, floor)` if there is an excess: the fractional part of `p × count`.
    pub excess: Option<(u64, u64)>,
}

impl Weight {
    pub const ZERO: Self = Self { offset: 0, span: 1, excess: None };

    #[inline]
    pub fn is_zero(&self) -> bool {
        self.offset == 0 && self.excess.is_none()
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
    #[inline]
    fn is_element(&self) -> bool {
        self.weight.is_zero() || self.lower.key() == self.upper.key()
    }

    /// The mean of two neighbouring order statistics.
    #[inline]
    pub fn halfway(lower: T, upper: T) -> Result<f64> {
        if lower.key() == upper.key() { Ok(lower.to_f64()) } else { interpolate(lower, upper, 0.5) }
    }

    pub fn real(&self, p: impl Probability) -> Result<f64> {
        if self.is_element() {
            return Ok(self.lower.to_f64());
        }
        let Weight { offset, span, excess } = self.weight;
        let share = match excess {
            // Every median of an even count: spared the soft-float conversions and division.
            None if span == 2 => 0.5,
            None => offset as f64 / span as f64,
            Some((count, floor)) => (offset as f64 + p.excess(count, floor)) / span as f64,
        };
        interpolate(self.lower, self.upper, share)
    }
}

impl<T: Integer> Blend<T> {
    pub fn fixed(&self, p: Ratio) -> Fixed<T> {
        if self.is_element() {
            return Fixed { whole: self.lower, fraction: 0 };
        }
        let (start, end): (u64, u64) = (self.lower.key().into(), self.upper.key().into());
        let (whole, fraction) = fixed_share(end - start, &self.weight, p);
        Fixed { whole: T::from_key(T::Key::truncate(start + whole)), fraction }
    }
}

/// `gap × weight` with 32 fractional bits. Long multiplication, reduced at each bit, needs neither
/// a 160-bit product nor a division routine.
fn fixed_share(gap: u64, weight: &Weight, p: Ratio) -> (u64, u32) {
    if weight.span == 2 && weight.excess.is_none() {
        return (gap / 2, (gap as u32) << 31);
    }
    let remainder = weight.excess.map_or(0, |(count, _)| p.divide(count).1);
    let numerator = u128::from(weight.offset) * u128::from(p.denominator) + u128::from(remainder);
    let denominator = u128::from(weight.span) * u128::from(p.denominator);
    let (mut quotient, mut rest) = (0u128, 0u128);
    let mut bits = gap << (gap.leading_zeros() % u64::BITS);
    for _ in gap.leading_zeros()..u64::BITS + u32::BITS {
        quotient *= 2;
        rest = 2 * rest + if bits >> 63 == 1 { numerator } else { 0 };
        bits <<= 1;
        for _ in 0..2 {
            if rest >= denominator {
                rest -= denominator;
                quotient += 1;
            }
        }
    }
    ((quotient >> u32::BITS) as u64, quotient as u32)
}
