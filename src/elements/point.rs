//! Places on the number line, including those between two values of an element type.

use core::cmp::Ordering;

use super::{Element, Error, Result};

/// Where to evaluate a cdf or a loss: a value of the data's type, or any [real](Self::real) number.
///
/// ```
/// use midq::{Distribution, Point, Sorted};
///
/// let counts = Sorted::new(&[1u16, 2, 2, 3])?;
/// assert_eq!(counts.mid_cdf(2)?, 0.5);
/// assert_eq!(counts.mid_cdf(Point::real(2.5))?, 0.75);
/// # Ok::<(), midq::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Point<T> {
    value: T,
    /// −1, 0 or 1: just below, at or just above `value`.
    side: i8,
}

impl<T: Element> Point<T> {
    /// The place of a real number among the values of `T`. A query refuses it if it is NaN.
    pub fn real(real: f64) -> Self {
        let value = T::from_f64(real);
        // The greatest 64-bit integers round up to a power of two, which is above them.
        let rounds_up = !T::IS_FLOAT && size_of::<T>() == 8 && value == T::HIGHEST;
        let side = match real.partial_cmp(&value.to_f64()) {
            Some(Ordering::Equal) => i8::from(rounds_up),
            Some(side) => side as i8,
            None => Self::NAN_SIDE,
        };
        Self { value, side }
    }

    /// A place that compares so with `value`, with no other value of `T` between them.
    pub fn beside(value: T, side: Ordering) -> Self {
        Self { value, side: side as i8 }
    }

    const NAN_SIDE: i8 = i8::MAX;

    /// The value that the point is at or next to, and how the point compares with it.
    #[inline]
    pub fn nearest(self) -> Result<(T, Ordering)> {
        Error::Nan.unless(self.side != Self::NAN_SIDE && !self.value.is_nan())?;
        Ok((self.value, self.side.cmp(&0)))
    }
}

impl<T: Element> From<T> for Point<T> {
    #[inline]
    fn from(value: T) -> Self {
        Self { value, side: 0 }
    }
}
