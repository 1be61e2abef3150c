//! What a set of quantiles says about location and scale.

use core::f64::consts::PI;

use libm::{exp, lgamma};

use crate::distributions::models::{Family, Model, Tails};
use crate::elements::{Error, Result, finite};

/// Which of a model's parameters to estimate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Unknown {
    /// The location; the scale is known.
    Location,
    /// The scale; the location is known.
    Scale,
    /// Location and scale.
    Both,
}

impl Unknown {
    /// Fails unless so many quantiles can determine the parameters.
    pub(super) fn check_enough(self, quantiles: usize) -> Result<()> {
        Error::Empty.unless(quantiles > 0)?;
        Error::TooFewValues.unless(quantiles > 1 || self != Self::Both)
    }
}

/// A symmetric matrix over (location, scale).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Matrix {
    /// The location's diagonal entry.
    pub location: f64,
    /// The entry off the diagonal.
    pub cross: f64,
    /// The scale's diagonal entry.
    pub scale: f64,
}

impl Matrix {
    /// The determinant of the part that concerns the unknown parameters.
    pub(super) fn determinant(&self, unknown: Unknown) -> f64 {
        match unknown {
            Unknown::Location => self.location,
            Unknown::Scale => self.scale,
            Unknown::Both => self.location * self.scale - self.cross * self.cross,
        }
    }

    /// The determinant, unless it is zero or has cancelled down to rounding.
    pub(super) fn positive_determinant(&self, unknown: Unknown) -> Result<f64> {
        let rounding = if unknown == Unknown::Both { 1e-10 * self.cross * self.cross } else { 0.0 };
        let determinant = self.determinant(unknown);
        Error::Undefined.unless(determinant > rounding).map(|()| determinant)
    }

    pub(super) fn plus(self, other: Self) -> Self {
        Self {
            location: self.location + other.location,
            cross: self.cross + other.cross,
            scale: self.scale + other.scale,
        }
    }

    pub(super) fn minus(self, other: Self) -> Self {
        self.plus(other.times(-1.0))
    }

    pub(super) fn times(self, factor: f64) -> Self {
        let Self { location, cross, scale } = self;
        Self { location: location * factor, cross: cross * factor, scale: scale * factor }
    }

    pub(super) fn finite(self) -> Result<Self> {
        finite(self.location + self.cross + self.scale).map(|_| self)
    }
}

/// A level, with how the standard model's cdf there responds to each parameter.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub level: f64,
    /// fQ.
    pub by_location: f64,
    /// fQ times Q.
    pub by_scale: f64,
}

impl Node {
    pub const START: Self = Self { level: 0.0, by_location: 0.0, by_scale: 0.0 };
    pub const END: Self = Self { level: 1.0, ..Self::START };

    #[inline]
    pub fn at(standard: &Model, level: Tails) -> Result<Self> {
        Ok(Self::new(level, standard.quantile_and_density(level)?))
    }

    #[inline]
    pub fn new(level: Tails, (quantile, density): (f64, f64)) -> Self {
        Self { level: level.lower, by_location: density, by_scale: density * quantile }
    }

    /// The information in the gap from here up to the next node.
    #[inline]
    pub fn gap_to(&self, next: &Self) -> Matrix {
        let (e, g) = (next.by_location - self.by_location, next.by_scale - self.by_scale);
        Matrix { location: e * e, cross: e * g, scale: g * g }
            .times(1.0 / (next.level - self.level))
    }
}

/// Checks that levels ascend strictly between 0 and 1.
pub(super) fn check_levels(levels: &[f64]) -> Result<()> {
    Error::Empty.unless(!levels.is_empty())?;
    levels.iter().try_for_each(|&level| Tails::inside(level).map(drop))?;
    Error::NotSorted.unless(levels.iter().zip(levels.iter().skip(1)).all(|(a, b)| a < b))
}

/// The information about location and scale in one draw's share of the quantiles at `levels`, for
/// scale 1. Its inverse, times scale² / n, is the covariance of the efficient estimates. O(k).
pub fn information(family: Family, levels: &[f64]) -> Result<Matrix> {
    check_levels(levels)?;
    let standard = Model::standard(family)?;
    let (mut sum, mut last) = (Matrix::default(), Node::START);
    for &level in levels {
        let node = Node::at(&standard, Tails::below(level))?;
        (sum, last) = (sum.plus(last.gap_to(&node)), node);
    }
    sum.plus(last.gap_to(&Node::END)).finite()
}

/// Whether Fisher's information about the parameters is finite. It is not where they move an end of
/// the support at which the density does not vanish fast enough.
pub(super) fn is_regular(family: Family, unknown: Unknown) -> bool {
    let is_located = unknown == Unknown::Scale;
    match family {
        Family::Uniform => false,
        Family::Exponential => is_located,
        Family::Weibull(shape) | Family::Gamma(shape) => is_located || shape > 2.0,
        Family::Beta(a, b) => b > 2.0 && (is_located || a > 2.0),
        _ => true,
    }
}

/// Fisher's information, which all the quantiles together reach. Only the entries for which the
/// family [is regular](is_regular) have a meaning.
pub(super) fn full_information(family: Family) -> Matrix {
    let past_two = |shape: f64| 1.0 / (shape - 2.0);
    let (location, cross, scale) = match family {
        Family::Uniform | Family::Exponential => (f64::INFINITY, 1.0, 1.0),
        Family::Normal => (1.0, 0.0, 2.0),
        Family::Logistic => (1.0 / 3.0, 0.0, (3.0 + PI * PI) / 9.0),
        Family::Laplace => (1.0, 0.0, 1.0),
        Family::Cauchy => (0.5, 0.0, 0.5),
        Family::Weibull(k) => {
            let location = (k - 1.0) * (k - 1.0) * exp(lgamma(1.0 - 2.0 / k));
            (location, k * k * exp(lgamma(2.0 - 1.0 / k)), k * k)
        }
        Family::Lognormal(s) => {
            let variance = s * s;
            let location = exp(2.0 * variance) * (1.0 + 1.0 / variance);
            (location, exp(variance / 2.0) / variance, 1.0 / variance)
        }
        Family::Gamma(shape) => (past_two(shape), 1.0, shape),
        Family::Beta(a, b) => {
            let both = (a + b - 1.0) * (a + b - 2.0);
            (
                both * (past_two(a) + past_two(b)),
                both * past_two(b),
                a * (a + b - 1.0) * past_two(b),
            )
        }
    };
    Matrix { location, cross, scale }
}
