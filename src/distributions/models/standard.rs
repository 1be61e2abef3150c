//! Each family's formulas at location 0 and scale 1, worked from the nearer tail.

use core::f64::consts::{FRAC_1_PI, PI, SQRT_2};
use core::hint::select_unpredictable;

use super::Family::{self, *};
use super::elementary::{branchless_log, decay, decay_time, exp, log};
use super::incomplete::{Incomplete, density_at_end};
use super::{MAX_SHAPE, MIN_SHAPE, Tails, beta, gamma, normal, polynomial};
use crate::elements::lanes::{greater, lesser};
use crate::elements::{Error, Result};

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
            Weibull(shape) => power(greater(0.0, x), shape),
            Lognormal(shape) => branchless_log(greater(0.0, x)) / shape,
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
            Uniform => Tails::below(if x > 0.0 { lesser(1.0, x) } else { 0.0 }),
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
        if matches!(self.family, Gamma(_) | Beta(..)) && mass == 0.0 {
            return Ok(if level.lower == 0.0 { self.support().0 } else { self.support().1 });
        }
        Ok(match self.family {
            Uniform => level.lower,
            Exponential => decay_time(level),
            Normal => normal::quantile(level),
            Logistic => {
                // The odds and their complement, each to full precision.
                let per = 1.0 / (1.0 - mass);
                level.signed(decay_time(Tails {
                    lower: (1.0 - 2.0 * mass) * per,
                    upper: mass * per,
                }))
            }
            Laplace => level.signed(branchless_log(2.0 * mass)),
            Cauchy => level.signed(sin_pi(0.5 - mass) / sin_pi(mass)),
            Weibull(_) => self.raise_from_base(decay_time(level)),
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
            Weibull(shape) => (shape * decay_time(level) - (shape - 1.0)) / x,
            Lognormal(shape) => (1.0 + normal::quantile(level) / shape) / x,
            Gamma(shape) => 1.0 - (shape - 1.0) / x,
        })
    }
}

#[inline(always)]
fn exponential_tails(x: f64) -> Tails {
    decay(greater(0.0, x))
}

/// The mass above `x ≥ 0`, from an angle that is measured from the nearest eighth of a turn.
#[cfg_attr(vector_kernels, inline(always))]
fn cauchy_tail(x: f64) -> f64 {
    /// `atan(t) / πt` by powers of t², interpolated at Chebyshev points to t = √2 − 1.
    #[rustfmt::skip]
    const ATAN: [f64; 11] = [
        FRAC_1_PI, -0.10610329539458131, 0.06366197723311384, -0.04547284055000784,
        0.03536774943676945, -0.02893682942764935, 0.02447788222168079, -0.0211365210662873,
        0.0181065779495923, -0.01384028005905886, 0.006727598224277281,
    ];
    let pick = |near: f64, middle: f64, far: f64| {
        // Each sector is as likely as the next, so this must not branch.
        let inner = select_unpredictable(x > SQRT_2 - 1.0, middle.to_bits(), near.to_bits());
        f64::from_bits(select_unpredictable(x > SQRT_2 + 1.0, far.to_bits(), inner))
    };
    let (start, rise, run) = (pick(0.5, 0.25, 0.0), pick(-x, 1.0 - x, 1.0), pick(1.0, 1.0 + x, x));
    let tangent = rise / run;
    start + tangent * polynomial(tangent * tangent, &ATAN)
}

/// `x` to a positive power, losing `|ln result|` units in the last place. It takes half the time of
/// `pow` and none of its flash.
#[inline(always)]
fn power(x: f64, exponent: f64) -> f64 {
    exp(exponent * branchless_log(x))
}

/// `sin(πx)` for `0 ≤ x ≤ ½`. libm's `sin` would bring kilobytes of argument reduction.
#[cfg_attr(vector_kernels, inline(always))]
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
