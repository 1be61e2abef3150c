//! NumPy's four quantile methods that round the linear method's index.

use crate::elements::{Error, Probability, Result};

/// What to take where the linear method would interpolate between two values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Rounding {
    /// The lower value.
    Lower,
    /// The higher value.
    Higher,
    /// The nearer value; halfway, the one whose index from 0 is even.
    Nearest,
    /// Their mean.
    Midpoint,
}

impl Rounding {
    /// The probability at which [`Hf2`](crate::Method::Hf2) gives this rounding's quantile at `p`
    /// of `count` values. But for a midpoint, [`Left`](crate::Method::Left) gives it there too.
    ///
    /// ```
    /// use midq::{Method, Rounding};
    ///
    /// let level = Rounding::Higher.level(4, 0.4)?;
    /// assert_eq!(midq::quantile_element(&mut [10, 20, 30, 40], level, Method::Left)?, 30);
    /// # Ok::<(), midq::Error>(())
    /// ```
    pub fn level(self, count: u64, p: impl Probability) -> Result<f64> {
        Error::Empty.unless(count > 0)?;
        // Beyond this, neighbouring half ranks could share a double.
        Error::Overflow.unless(count <= 1 << 51)?;
        let halves = p.of(2 * (count - 1))?;
        let (index, is_past_half) = (halves.floor / 2, halves.floor % 2 == 1);
        let is_between = is_past_half || !halves.is_whole;
        let further = match self {
            Self::Higher if is_between => 2,
            Self::Nearest if is_past_half && (!halves.is_whole || index % 2 == 1) => 2,
            Self::Midpoint if is_between => 1,
            _ => 0,
        };
        Ok((2 * index + 1 + further) as f64 / (2 * count) as f64)
    }
}
