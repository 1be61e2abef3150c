//! Each family's formulas at location 0 and scale 1, worked from the nearer tail.

use core::f64::consts::{FRAC_1_PI, LOG2_E, PI, SQRT_2};

use libm::{expm1, log, log1p};

use super::Family::{self, *};
use super::incomplete::{Incomplete, density_at_end};
use super::{MAX_SHAPE, MIN_SHAPE, Tails, beta, gamma, normal, polynomial};
use crate::elements::{Error, Result};

/// Beyond this, working through `1 − x` costs at most six bits, and spares `expm1` and `log1p`.
const NEAR_ZERO: f64 = 1.0 / 64.0;

/// A family whose shapes have been checked.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(super) struct Standard {
    pub family: Family,
    /// A gamma or beta law's normalising constant, which costs as much as a query.
    ln_peak: f64,
}

impl Standard {
    #[inline(always)]
    pub fn new(family: Family) -> Result<Self> {
        let is_in_range = |shape| (MIN_SHAPE..=MAX_SHAPE).contains(&shape);
        let ln_peak = match family {
            Uniform | Exponential | Normal | Logistic | Laplace | Cauchy => 0.0,
            Weibull(shape) | Lognormal(shape) if shape.is_normal() && shape > 0.0 => 0.0,
            Gamma(shape) if is_in_range(shape) => gamma::Gamma::new(shape).ln_peak,
            Beta(a, b) if is_in_range(a) && is_in_range(b) => beta::Beta::new(a, b).ln_peak,
            _ => return Err(Error::InvalidParameter),
        };
        Ok(Self { family, ln_peak })
    }

    #[inline(always)]
    fn gamma(&self, shape: f64) -> gamma::Gamma {
        gamma::Gamma { shape, ln_peak: self.ln_peak }
    }

    #[inline(always)]
    fn beta(&self, a: f64, b: f64) -> beta::Beta {
        beta::Beta { a, b, ln_peak: self.ln_peak }
    }

    /// The law of which this one is an increasing map; for most, itself.
    #[inline(always)]
    pub fn base(&self) -> Self {
        match self.family {
            Weibull(_) => Self { family: Exponential, ..*self },
            Lognormal(_) => Self { family: Normal, ..*self },
            _ => *self,
        }
    }

    #[inline(always)]
    pub fn lower_to_base(&self, x: f64) -> f64 {
        match self.family {
            Weibull(shape) => power(x.max(0.0), shape),
            Lognormal(shape) => log(x.max(0.0)) / shape,
            _ => x,
        }
    }

    #[inline(always)]
    pub fn raise_from_base(&self, x: f64) -> f64 {
        match self.family {
            Weibull(shape) => power(x, 1.0 / shape),
            Lognormal(shape) => exp(shape * x),
            _ => x,
        }
    }

    #[inline(always)]
    fn support(&self) -> (f64, f64) {
        match self.family {
            Uniform | Beta(..) => (0.0, 1.0),
            Exponential | Weibull(_) | Lognormal(_) | Gamma(_) => (0.0, f64::INFINITY),
            Normal | Logistic | Laplace | Cauchy => (f64::NEG_INFINITY, f64::INFINITY),
        }
    }

    #[inline(always)]
    pub fn tails(&self, x: f64) -> Result<Tails> {
        let (least, greatest) = self.support();
        // The other laws' formulas reach 0 and 1 by themselves.
        if matches!(self.family, Gamma(_) | Beta(..)) && (x <= least || x >= greatest) {
            return Ok(Tails::with(0.0, x >= greatest));
        }
        let symmetric = |beyond| Tails::with(beyond, x > 0.0);
        Ok(match self.family {
            Uniform => Tails::below(if x > 0.0 { x.min(1.0) } else { 0.0 }),
            Exponential => exponential_tails(x),
            Normal => normal::tails(x),
            Logistic => {
                let odds = exp(-x.abs());
                symmetric(odds / (1.0 + odds))
            }
            Laplace => symmetric(0.5 * exp(-x.abs())),
            Cauchy => symmetric(cauchy_tail(x.abs())),
            Weibull(_) => exponential_tails(self.lower_to_base(x)),
            Lognormal(_) => normal::tails(self.lower_to_base(x)),
            Gamma(shape) => self.gamma(shape).tail(x)?.both(),
            Beta(a, b) => self.beta(a, b).tails(Tails::below(x))?,
        })
    }

    #[inline(always)]
    pub fn quantile(&self, level: Tails) -> Result<f64> {
        let mass = level.smaller();
        if mass == 0.0 && self.family != Uniform {
            return Ok(if level.lower == 0.0 { self.support().0 } else { self.support().1 });
        }
        Ok(match self.family {
            Uniform => level.lower,
            Exponential => exponential_quantile(level),
            Normal => normal::quantile(level),
            Logistic if mass < 0.5 - NEAR_ZERO / 4.0 => level.signed(log(mass / (1.0 - mass))),
            Logistic => level.signed(log1p((1.0 - 2.0 * mass) / mass)),
            Laplace => level.signed(log(2.0 * mass)),
            Cauchy => level.signed(sin_pi(0.5 - mass) / sin_pi(mass)),
            Weibull(_) => self.raise_from_base(exponential_quantile(level)),
            Lognormal(_) => self.raise_from_base(normal::quantile(level)),
            Gamma(shape) => self.gamma(shape).quantile(level)?,
            Beta(a, b) => self.beta(a, b).quantile(level)?.lower,
        })
    }

    pub fn density(&self, x: f64) -> f64 {
        let (least, greatest) = self.support();
        if x < least || x > greatest || x.is_infinite() {
            return 0.0;
        }
        match self.family {
            Uniform => 1.0,
            Exponential => exp(-x),
            Normal => normal::density(x),
            Logistic => {
                let odds = exp(-x.abs());
                odds / ((1.0 + odds) * (1.0 + odds))
            }
            Laplace => 0.5 * exp(-x.abs()),
            Cauchy => FRAC_1_PI / (1.0 + x * x),
            Weibull(shape) | Gamma(shape) if x == 0.0 => density_at_end(shape, 1.0),
            Weibull(shape) => match power(x, shape) {
                f64::INFINITY => 0.0,
                hazard => shape * exp((shape - 1.0) * log(x) - hazard),
            },
            Lognormal(_) if x == 0.0 => 0.0,
            Lognormal(shape) => normal::density(log(x) / shape) / shape / x,
            Gamma(shape) => self.gamma(shape).density(x),
            Beta(a, b) => self.beta(a, b).density(Tails::below(x)),
        }
    }

    /// Q and fQ, where neither tail is 0.
    pub fn quantile_and_density(&self, level: Tails) -> Result<(f64, f64)> {
        if let Beta(a, b) = self.family {
            let place = self.beta(a, b).quantile(level)?;
            return Ok((place.lower, self.beta(a, b).density(place)));
        }
        let x = self.quantile(level)?;
        let density = match self.family {
            Exponential => level.upper,
            Logistic => level.lower * level.upper,
            Laplace => level.smaller(),
            Lognormal(shape) => normal::density(normal::quantile(level)) / shape / x,
            _ => self.density(x),
        };
        Ok((x, density))
    }

    /// J, where neither tail is 0.
    pub fn score(&self, level: Tails) -> Result<f64> {
        if let Beta(a, b) = self.family {
            let place = self.beta(a, b).quantile(level)?;
            return Ok((b - 1.0) / place.upper - (a - 1.0) / place.lower);
        }
        let x = self.quantile(level)?;
        Ok(match self.family {
            Uniform | Beta(..) => 0.0,
            Exponential => 1.0,
            Normal => x,
            Logistic => 2.0 * level.offset(),
            Laplace if x == 0.0 => 0.0,
            Laplace => level.signed(1.0),
            Cauchy => level.signed(2.0 * sin_pi(level.smaller()) * sin_pi(level.offset().abs())),
            Weibull(shape) => (shape * exponential_quantile(level) - (shape - 1.0)) / x,
            Lognormal(shape) => (1.0 + normal::quantile(level) / shape) / x,
            Gamma(shape) => 1.0 - (shape - 1.0) / x,
        })
    }
}

/// libm's `exp2` is three times as fast as its `exp`, for a 4 KB table and `|x|` units in the last
/// place.
#[inline]
fn exp(x: f64) -> f64 {
    libm::exp2(x * LOG2_E)
}

#[inline]
fn exponential_tails(x: f64) -> Tails {
    if x < NEAR_ZERO {
        Tails::below(if x > 0.0 { -expm1(-x) } else { 0.0 })
    } else {
        Tails::above(exp(-x))
    }
}

#[inline]
fn exponential_quantile(level: Tails) -> f64 {
    if level.lower < NEAR_ZERO { -log1p(-level.lower) } else { -log(level.upper) }
}

/// The mass above `x ≥ 0`. Measuring the angle from the nearest eighth of a turn keeps `atan` on
/// one path, which the processor can predict.
#[inline]
fn cauchy_tail(x: f64) -> f64 {
    let sector = usize::from(x > SQRT_2 - 1.0) + usize::from(x > SQRT_2 + 1.0);
    let (start, rise, run) = [(0.5, -x, 1.0), (0.25, 1.0 - x, 1.0 + x), (0.0, 1.0, x)][sector];
    start + libm::atan(rise / run) * FRAC_1_PI
}

/// `x` to a positive power, losing `|ln result|` units in the last place. It takes half the time of
/// `pow` and none of its flash.
#[inline]
fn power(x: f64, exponent: f64) -> f64 {
    exp(exponent * log(x))
}

/// `sin(πx)` for `0 ≤ x ≤ ½`. libm's `sin` would bring kilobytes of argument reduction.
#[inline]
fn sin_pi(x: f64) -> f64 {
    const TAYLOR: [f64; 11] = {
        let mut terms = [PI; 11];
        let mut index = 1;
        while index < terms.len() {
            terms[index] = -terms[index - 1] * PI * PI / (2 * index * (2 * index + 1)) as f64;
            index += 1;
        }
        terms
    };
    x * polynomial(x * x, &TAYLOR)
}
