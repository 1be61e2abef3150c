//! Ten families of continuous laws.
//!
//! ```
//! use midq::models::{Family, Model};
//!
//! let noise = Model::new(Family::Normal, 512.0, 3.0)?;
//! assert!((noise.quantile(0.975)? - 517.879892).abs() < 1e-6);
//! // A model is a distribution like any other.
//! assert!((midq::loss(&noise, 509.0, 515.0)? - 0.682689).abs() < 1e-6);
//! # Ok::<(), midq::Error>(())
//! ```

#[cfg(feature = "micromath")]
pub mod approx;
mod beta;
mod bulk;
pub(crate) mod elementary;
mod gamma;
mod incomplete;
pub(crate) mod normal;
mod standard;
mod student;
mod tails;

pub(crate) use beta::Beta;
pub use gamma::wilson_hilferty;
use standard::Standard;
pub use student::Student;
pub(crate) use tails::Tails;

use super::{Distribution, Split};
use crate::elements::{Error, Point, Probability, Result, finite};

/// The least shape of a gamma or beta law.
pub const MIN_SHAPE: f64 = 1e-6;
/// The greatest shape of a gamma or beta law.
pub const MAX_SHAPE: f64 = 1e16;
/// The greatest sample size for methods that name a rank, 2⁵⁰, so that an `f64` resolves each one.
pub const MAX_SAMPLE_SIZE: u64 = 1 << 50;

/// A law at location 0 and scale 1. Shapes are finite and positive; those of gamma and beta laws
/// run from [`MIN_SHAPE`] to [`MAX_SHAPE`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Family {
    /// Flat from 0 to 1.
    Uniform,
    /// With mean 1.
    Exponential,
    /// With mean 0 and standard deviation 1.
    Normal,
    /// With cdf `1 / (1 + exp(−x))`.
    Logistic,
    /// With density `exp(−|x|) / 2`.
    Laplace,
    /// With quartiles ±1.
    Cauchy,
    /// With cdf `1 − exp(−xᵏ)`, for this shape k.
    Weibull(f64),
    /// Its logarithm is normal, with mean 0 and this standard deviation.
    Lognormal(f64),
    /// With this shape, which is also its mean.
    Gamma(f64),
    /// From 0 to 1, with these shapes a and b and mean `a / (a + b)`.
    Beta(f64, f64),
}

impl Family {
    /// Whether the support starts at 0, and whether it ends at 1.
    pub(crate) const fn has_ends(self) -> (bool, bool) {
        let is_endless =
            matches!(self, Self::Normal | Self::Logistic | Self::Laplace | Self::Cauchy);
        (!is_endless, matches!(self, Self::Uniform | Self::Beta(..)))
    }
}

/// The powers in `fQ(u) ≈ u^left` and `fQ(1 − u) ≈ u^right` as u nears 0. Below 1 a tail is
/// short, at 1 medium and above 1 long.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct TailExponents {
    /// Of the lower tail.
    pub left: f64,
    /// Of the upper tail.
    pub right: f64,
}

/// The law of `location + scale × X`, where X follows a [`Family`]. Every query costs O(1).
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Model {
    standard: Standard,
    location: f64,
    scale: f64,
}

// The cdf and the quantile are inlined so that a program which names its family links no other.
impl Model {
    /// Checks that the location is finite, and the scale and shapes finite and positive.
    #[inline(always)]
    pub fn new(family: Family, location: f64, scale: f64) -> Result<Self> {
        Self { standard: Standard::new(family)?, location, scale }.placed(location, scale)
    }

    /// The family at location 0 and scale 1.
    #[inline(always)]
    pub fn standard(family: Family) -> Result<Self> {
        Self::new(family, 0.0, 1.0)
    }

    /// The same family with another location and scale.
    #[inline(always)]
    pub fn placed(&self, location: f64, scale: f64) -> Result<Self> {
        Error::InvalidParameter.unless(location.is_finite() && scale.is_finite() && scale > 0.0)?;
        Ok(Self { location, scale, ..*self })
    }

    /// The family, with its shapes.
    pub const fn family(&self) -> Family {
        self.standard.family
    }

    /// The location.
    pub const fn location(&self) -> f64 {
        self.location
    }

    /// The scale.
    pub const fn scale(&self) -> f64 {
        self.scale
    }

    /// The probability at or below `value`.
    #[inline(always)]
    pub fn cdf(&self, value: f64) -> Result<f64> {
        Ok(self.tails(value)?.lower)
    }

    /// The value whose cdf is `p`. At 0 and 1 it is an end of the support, perhaps infinite.
    #[inline(always)]
    pub fn quantile(&self, p: impl Probability) -> Result<f64> {
        self.inlined_quantile(Tails::below(p.real()?))
    }

    /// The value that has probability `p` above it, accurate even where `1 − p` would round to 1.
    #[inline(always)]
    pub fn upper_quantile(&self, p: impl Probability) -> Result<f64> {
        self.inlined_quantile(Tails::above(p.real()?))
    }

    /// The probability above `value`, accurate even where the cdf rounds to 1.
    #[inline(always)]
    pub fn survival(&self, value: f64) -> Result<f64> {
        Ok(self.tails(value)?.upper)
    }

    /// The density: 0 off the support, and infinite at a pole.
    pub fn density(&self, value: f64) -> Result<f64> {
        Ok(self.standard.density(self.standardise(value)?) / self.scale)
    }

    /// Parzen's fQ: the density at the quantile `u`, for `0 < u < 1`.
    pub fn density_quantile(&self, u: f64) -> Result<f64> {
        finite(self.quantile_and_density(Tails::inside(u)?)?.1)
    }

    /// The slope q of the quantile function, which is `1 / fQ`, for `0 < u < 1`.
    pub fn quantile_density(&self, u: f64) -> Result<f64> {
        finite(1.0 / self.quantile_and_density(Tails::inside(u)?)?.1)
    }

    /// The score J, which is minus the slope of fQ, for `0 < u < 1`.
    pub fn score(&self, u: f64) -> Result<f64> {
        finite(self.standard.score(Tails::inside(u)?)? / self.scale)
    }

    /// How fast fQ vanishes at each end.
    pub fn tail_exponents(&self) -> TailExponents {
        let (left, right) = match self.family() {
            Family::Uniform => (0.0, 0.0),
            Family::Exponential => (0.0, 1.0),
            Family::Normal | Family::Logistic | Family::Laplace | Family::Lognormal(_) => {
                (1.0, 1.0)
            }
            Family::Cauchy => (2.0, 2.0),
            Family::Weibull(shape) | Family::Gamma(shape) => (1.0 - 1.0 / shape, 1.0),
            Family::Beta(a, b) => (1.0 - 1.0 / a, 1.0 - 1.0 / b),
        };
        TailExponents { left, right }
    }

    /// Q and fQ for the price of one. Either may have overflowed.
    pub(crate) fn quantile_and_density(&self, level: Tails) -> Result<(f64, f64)> {
        let (quantile, density) = self.standard.quantile_and_density(level)?;
        Ok((self.place(quantile), density / self.scale))
    }

    #[inline(always)]
    pub(crate) fn tails(&self, value: f64) -> Result<Tails> {
        self.standard.tails(self.standardise(value)?)
    }

    /// The one copy of the tails that every analysis shares.
    #[inline(never)]
    pub(crate) fn tails_at(&self, value: f64) -> Result<Tails> {
        self.tails(value)
    }

    /// The one copy of the quantile that every analysis shares.
    #[inline(never)]
    pub(crate) fn quantile_at(&self, level: Tails) -> Result<f64> {
        self.inlined_quantile(level)
    }

    #[inline(always)]
    fn inlined_quantile(&self, level: Tails) -> Result<f64> {
        let value = self.place(self.standard.quantile(level)?);
        Error::Overflow.unless(value.is_finite() || level.smaller() == 0.0).map(|()| value)
    }

    #[inline(always)]
    fn place(&self, standard: f64) -> f64 {
        self.location + self.scale * standard
    }

    #[inline(always)]
    fn standardise(&self, value: f64) -> Result<f64> {
        Error::Nan.unless(!value.is_nan()).map(|()| self.standardise_number(value))
    }

    #[inline(always)]
    fn standardise_number(&self, value: f64) -> f64 {
        // Only a huge location can make the difference overflow, and halving that is exact.
        if self.location.abs() < 1e290 {
            (value - self.location) / self.scale
        } else {
            (value / 2.0 - self.location / 2.0) / self.scale * 2.0
        }
    }
}

impl Distribution for Model {
    type Value = f64;

    #[inline]
    fn split_at_value(&self, value: f64) -> Result<Split> {
        let below = self.tails_at(value)?.lower;
        Ok(Split { below, through: below, total: 1.0 })
    }

    #[inline]
    fn left_quantile(&self, p: impl Probability) -> Result<f64> {
        self.quantile_at(Tails::below(p.real()?))
    }

    fn left_quantiles(&self, p: &[f64], out: &mut [f64]) -> Result<()> {
        self.quantiles(p, out)
    }

    #[inline]
    fn right_quantile(&self, p: impl Probability) -> Result<f64> {
        self.left_quantile(p)
    }

    #[inline]
    fn mid_quantile(&self, p: impl Probability) -> Result<f64> {
        self.left_quantile(p)
    }

    #[inline]
    fn upper_quantile(&self, p: impl Probability) -> Result<f64> {
        self.quantile_at(Tails::above(p.real()?))
    }

    fn survival(&self, at: impl Into<Point<f64>>) -> Result<f64> {
        Model::survival(self, at.into().nearest()?.0)
    }
}

/// Horner's rule, with the constant term first.
#[inline(always)]
pub(crate) fn polynomial<T: num_traits::Num + Copy>(x: T, coefficients: &[T]) -> T {
    let from_highest = coefficients.iter().rev().copied();
    from_highest.reduce(|sum, coefficient| sum * x + coefficient).unwrap_or(T::zero())
}
