//! The traits that analysis is written over.

use core::cmp::Ordering;

use crate::elements::{Element, Error, Point, Probability, Result};

/// How a distribution's mass lies about a point, in the units of `total`.
///
/// For counted data these are counts, so that a share is rounded only once.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Split {
    /// The mass strictly below the point.
    pub below: f64,
    /// The mass at or below the point.
    pub through: f64,
    /// All the mass.
    pub total: f64,
}

/// A probability distribution on the line: a sample, weighted values, a summary or a model.
///
/// ```
/// use midq::{Distribution, Sorted};
///
/// let sample = Sorted::new(&[1, 2, 3, 3, 4, 4, 4, 5, 6, 6, 7])?;
/// assert_eq!(sample.cdf(4)?, 7.0 / 11.0);
/// assert_eq!(sample.mid_cdf(4)?, 0.5);
/// assert_eq!(sample.left_quantile(0.75)?, 6);
/// # Ok::<(), midq::Error>(())
/// ```
pub trait Distribution {
    /// The type of the values.
    type Value: Element;

    /// The mass below and through a value that is not NaN. Callers use [`split`](Self::split).
    fn split_at_value(&self, value: Self::Value) -> Result<Split>;
    /// The least value whose cdf reaches `p`; at 0, the lower end of the support.
    fn left_quantile(&self, p: impl Probability) -> Result<Self::Value>;
    /// The least value whose cdf exceeds `p`; at 1, the upper end of the support.
    fn right_quantile(&self, p: impl Probability) -> Result<Self::Value>;
    /// Parzen's continuous quantile: the line through each value at its [`mid_cdf`](Self::mid_cdf).
    fn mid_quantile(&self, p: impl Probability) -> Result<f64>;

    /// Writes the [`left_quantile`](Self::left_quantile) at each of `p`, which a model does faster
    /// in bulk. After an error, some of `out` may have been written.
    fn left_quantiles(&self, p: &[f64], out: &mut [Self::Value]) -> Result<()> {
        Error::LengthMismatch.unless(p.len() == out.len())?;
        out.iter_mut().zip(p).try_for_each(|(slot, &p)| self.left_quantile(p).map(|q| *slot = q))
    }

    /// The least value that has a probability of at most `p` above it. That is the left quantile at
    /// `1 − p`, where the rounding of that difference costs a model no digits and skips no value.
    fn upper_quantile(&self, p: impl Probability) -> Result<Self::Value> {
        let p = p.real()?;
        // 1 − 0.18 rounds to more than 0.82, and must not skip a value with just 0.18 above it.
        let before = self.left_quantile((1.0 - p).next_down().max(0.0))?;
        let Split { below, through, total } = self.split_at_value(before)?;
        let is_enough = below < through && (total - through) / total <= p;
        if is_enough { Ok(before) } else { self.left_quantile(1.0 - p) }
    }

    /// The number of observations, if the distribution is that of a sample whose size it knows.
    fn known_count(&self) -> Option<u64> {
        None
    }

    /// False if the answers are estimates, as those of a summary that has dropped values are.
    fn is_exact(&self) -> bool {
        true
    }

    /// Fails if the answers are estimates and the caller has not accepted that through
    /// [`Approximation`]. An analysis whose result cannot say that it is approximate calls this.
    fn require_exact(&self) -> Result<()> {
        Error::Approximate.unless(self.is_exact())
    }

    /// The mass below and through a point.
    fn split(&self, at: impl Into<Point<Self::Value>>) -> Result<Split> {
        let (value, side) = at.into().nearest()?;
        let split = self.split_at_value(value)?;
        Ok(match side {
            Ordering::Less => Split { through: split.below, ..split },
            Ordering::Equal => split,
            Ordering::Greater => Split { below: split.through, ..split },
        })
    }

    /// The probability of a value at or below the point.
    fn cdf(&self, at: impl Into<Point<Self::Value>>) -> Result<f64> {
        self.split(at).map(|split| split.through / split.total)
    }

    /// The probability of a value strictly above the point.
    fn survival(&self, at: impl Into<Point<Self::Value>>) -> Result<f64> {
        self.split(at).map(|split| (split.total - split.through) / split.total)
    }

    /// The cdf's left limit: the probability of a value strictly below the point.
    fn cdf_below(&self, at: impl Into<Point<Self::Value>>) -> Result<f64> {
        self.split(at).map(|split| split.below / split.total)
    }

    /// The probability of exactly this value.
    fn pmf(&self, at: impl Into<Point<Self::Value>>) -> Result<f64> {
        self.split(at).map(|split| (split.through - split.below) / split.total)
    }

    /// Parzen's mid-distribution: the cdf, counting half the mass at the point itself.
    fn mid_cdf(&self, at: impl Into<Point<Self::Value>>) -> Result<f64> {
        self.split(at).map(|split| split.below.midpoint(split.through) / split.total)
    }
}

/// One distinct value of a [`Discrete`] distribution, with masses in the units of its total.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Atom<T> {
    /// The value.
    pub value: T,
    /// Its own mass, which is positive.
    pub weight: f64,
    /// The mass of the values below it.
    pub below: f64,
    /// The mass of the values at or below it.
    pub through: f64,
}

impl<T> Atom<T> {
    /// The mass below the value plus half its own: its mid-distribution times the total.
    #[inline]
    pub fn middle(&self) -> f64 {
        self.below.midpoint(self.through)
    }
}

/// A [`Distribution`] with finitely many values.
pub trait Discrete: Distribution {
    /// The distinct values in ascending order.
    fn atoms(&self) -> impl Iterator<Item = Atom<Self::Value>> + Clone;
    /// The sum of the atoms' weights.
    fn total(&self) -> f64;
    /// The number of observations. Real weights have none.
    fn sample_size(&self) -> Result<u64>;
    /// The greatest value strictly below `value` and the least one strictly above it.
    fn neighbours(&self, value: Self::Value) -> (Option<Self::Value>, Option<Self::Value>);

    /// Parzen's continuous cdf, the inverse of [`mid_quantile`](Distribution::mid_quantile): 0
    /// below the least value, 1 above the greatest, and a line between mid-distribution values.
    fn continuous_cdf(&self, at: f64) -> Result<f64> {
        let (value, side) = Point::<Self::Value>::real(at).nearest()?;
        let (mut lower, mut upper) = self.neighbours(value);
        if self.pmf(value)? > 0.0 {
            match side {
                Ordering::Less => upper = Some(value),
                Ordering::Equal => return self.mid_cdf(value),
                Ordering::Greater => lower = Some(value),
            }
        }
        let (Some(lower), Some(upper)) = (lower, upper) else {
            return Ok(if lower.is_some() { 1.0 } else { 0.0 });
        };
        let (start, end) = (self.mid_cdf(lower)?, self.mid_cdf(upper)?);
        let share = match (lower.is_finite(), upper.is_finite()) {
            (false, false) => return Err(Error::Undefined),
            (false, true) => 1.0,
            (true, false) => 0.0,
            (true, true) => {
                let part = at - value.to_f64() + value.minus(lower);
                let whole = upper.minus(lower);
                let half = |of: Self::Value| of.to_f64() / 2.0;
                if whole.is_finite() {
                    part / whole
                } else {
                    (at / 2.0 - half(lower)) / (half(upper) - half(lower))
                }
            }
        };
        Ok((start + share * (end - start)).min(end))
    }
}

/// Accepts estimates from an approximate distribution where an analysis would otherwise refuse it.
#[derive(Clone, Copy, Debug)]
pub struct Approximation<'a, D>(pub &'a D);

impl<D: Distribution> Distribution for Approximation<'_, D> {
    type Value = D::Value;

    fn split_at_value(&self, value: D::Value) -> Result<Split> {
        self.0.split_at_value(value)
    }
    fn left_quantile(&self, p: impl Probability) -> Result<D::Value> {
        self.0.left_quantile(p)
    }
    fn right_quantile(&self, p: impl Probability) -> Result<D::Value> {
        self.0.right_quantile(p)
    }
    fn mid_quantile(&self, p: impl Probability) -> Result<f64> {
        self.0.mid_quantile(p)
    }
    fn upper_quantile(&self, p: impl Probability) -> Result<D::Value> {
        self.0.upper_quantile(p)
    }
    fn survival(&self, at: impl Into<Point<D::Value>>) -> Result<f64> {
        self.0.survival(at)
    }
    fn pmf(&self, at: impl Into<Point<D::Value>>) -> Result<f64> {
        self.0.pmf(at)
    }
    fn known_count(&self) -> Option<u64> {
        self.0.known_count()
    }
    fn is_exact(&self) -> bool {
        self.0.is_exact()
    }
    fn require_exact(&self) -> Result<()> {
        Ok(())
    }
}

impl<D: Discrete> Discrete for Approximation<'_, D> {
    fn atoms(&self) -> impl Iterator<Item = Atom<D::Value>> + Clone {
        self.0.atoms()
    }
    fn total(&self) -> f64 {
        self.0.total()
    }
    fn sample_size(&self) -> Result<u64> {
        self.0.sample_size()
    }
    fn neighbours(&self, value: D::Value) -> (Option<D::Value>, Option<D::Value>) {
        self.0.neighbours(value)
    }
}
