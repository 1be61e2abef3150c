//! What the incomplete gamma and beta functions share.
//!
//! Both laws are read through a positive variable: the value itself for gamma, its odds for beta.
//! The *kernel* is the density of that variable's logarithm. It is log-concave, so the logarithm
//! of either tail is concave too, which makes Newton's method safe.

use core::f64::consts::TAU;

use libm::{log1p, sqrt};

use super::elementary::{exp, log};
use super::{Tails, normal, polynomial};
use crate::elements::{Error, Result};

/// Well above the 110 or so terms that the slowest fractions take.
const MAX_TERMS: u32 = 400;
const MAX_STEPS: u32 = 100;
/// Beyond these values of the variable, the outer tail is a power law.
const LEAST: f64 = 1e-290;
const GREATEST: f64 = 1e290;

/// The smaller tail, or nearly so, as `ratio` times the kernel. In this form it cannot underflow.
#[derive(Clone, Copy)]
pub(super) struct Tail {
    pub is_upper: bool,
    pub ln_kernel: f64,
    pub ratio: f64,
    /// The first and second derivatives of `ln_kernel` by the logarithm of the variable.
    pub slope: f64,
    pub bend: f64,
}

impl Tail {
    #[inline]
    pub fn both(&self) -> Tails {
        Tails::with((exp(self.ln_kernel) * self.ratio).min(1.0), self.is_upper)
    }

    /// The logarithm of one tail, and its derivative by the logarithm of the variable.
    fn logarithm(&self, is_upper: bool) -> (f64, f64) {
        let (ln_mass, rate) = if is_upper == self.is_upper {
            (self.ln_kernel + log(self.ratio), 1.0 / self.ratio)
        } else {
            let kernel = exp(self.ln_kernel);
            let mass = 1.0 - kernel * self.ratio;
            (log(mass), kernel / mass)
        };
        (ln_mass, if is_upper { -rate } else { rate })
    }
}

pub(super) trait Incomplete {
    /// The tail at a finite, positive value of the variable.
    fn tail(&self, variable: f64) -> Result<Tail>;

    /// The variable at a level where neither tail is 0, by bracketed fourth-order Newton steps.
    #[inline(never)]
    fn invert(&self, level: Tails, guess: f64) -> Result<f64> {
        let limited = |variable: f64| if variable > LEAST { variable.min(GREATEST) } else { LEAST };
        let (is_upper, target) = (level.is_upper_smaller(), log(level.smaller()));
        let (mut lower, mut upper) = (0.0, f64::INFINITY);
        let mut variable = limited(guess);
        for _ in 0..MAX_STEPS {
            let tail = self.tail(variable)?;
            let (ln_mass, rate) = tail.logarithm(is_upper);
            let newton = (target - ln_mass) / rate;
            if variable == if newton > 0.0 { GREATEST } else { LEAST } {
                let (ln_outer, power) = tail.logarithm(newton > 0.0);
                let outer = if newton > 0.0 { level.upper } else { level.lower };
                return Ok(variable * exp((log(outer) - ln_outer) / power));
            }
            let curve = tail.slope - rate;
            let reach = newton.abs() * (1.0 + rate.abs() + tail.slope.abs());
            let step = if reach < 1.0 {
                let cubic = (2.0 * curve * curve - tail.bend + rate * curve) / 6.0;
                newton * (1.0 + newton * (newton * cubic - 0.5 * curve))
            } else if curve * newton > 0.01 {
                // Exact if the rate grows exponentially, as it does in gamma's upper tail.
                log1p(curve * newton) / curve
            } else {
                newton
            };
            let next = variable * exp(step);
            if reach < 2e-4 || next == variable {
                return Error::NoConvergence.unless(!next.is_nan()).map(|()| next);
            }
            *(if newton > 0.0 { &mut lower } else { &mut upper }) = variable;
            variable = limited(next);
            if !(lower < variable && variable < upper) {
                variable = sqrt(limited(lower)) * sqrt(limited(upper));
            }
        }
        Err(Error::NoConvergence)
    }
}

/// `a ln a − a − ln Γ(a)`: the logarithm of the gamma kernel at its peak.
pub(super) fn ln_peak(a: f64) -> f64 {
    const STIRLING: [f64; 7] = [
        1.0 / 12.0,
        -1.0 / 360.0,
        1.0 / 1260.0,
        -1.0 / 1680.0,
        1.0 / 1188.0,
        -691.0 / 360_360.0,
        1.0 / 156.0,
    ];
    // Γ(a + 1) = a Γ(a) carries a small shape to where Stirling's series holds.
    let (mut large, mut product) = (a, 1.0);
    while large < 10.0 && large > 0.0 {
        product *= large;
        large += 1.0;
    }
    let inverse = 1.0 / large;
    let peak = 0.5 * log(large / TAU) - inverse * polynomial(inverse * inverse, &STIRLING);
    if a >= 10.0 {
        return peak;
    }
    let steps = large - a;
    peak + a * log(a * inverse) + log(product) - steps * (log(large) - 1.0)
}

/// `shape ln(shape / mean) − excess`, where `excess` is `shape − mean`: how far the logarithm of a
/// kernel is below its peak. Near the peak, Loader's series avoids the cancellation.
#[inline]
pub(super) fn deviance(shape: f64, mean: f64, excess: f64) -> f64 {
    const ODD: [f64; 8] =
        [1.0 / 3.0, 0.2, 1.0 / 7.0, 1.0 / 9.0, 1.0 / 11.0, 1.0 / 13.0, 1.0 / 15.0, 1.0 / 17.0];
    if excess.abs() < 0.1 * (shape + mean) {
        let v = excess / (shape + mean);
        v * (excess + 2.0 * shape * v * v * polynomial(v * v, &ODD))
    } else {
        let ratio = mean / shape;
        -shape * (if ratio.is_normal() { log(ratio) } else { log(mean) - log(shape) }) - excess
    }
}

/// The limit at 0 of a density that behaves there as `factor × x^(shape − 1)`.
pub(super) fn density_at_end(shape: f64, factor: f64) -> f64 {
    if shape < 1.0 {
        f64::INFINITY
    } else if shape > 1.0 {
        0.0
    } else {
        factor
    }
}

/// `1 / (first + a₁ / (b₁ + a₂ / (b₂ + …)))` by Steed's method, where `term(m)` is `(aₘ, bₘ)`.
#[inline]
pub(super) fn continued_fraction(first: f64, term: impl Fn(f64) -> (f64, f64)) -> Result<f64> {
    let (above, below) = term(1.0);
    let mut ratio = 1.0 / below;
    let mut change = above * ratio;
    let mut sum = first + change;
    for index in 2..MAX_TERMS {
        if change.abs() <= 2.0 * f64::EPSILON * sum.abs() {
            return Ok(1.0 / sum);
        }
        let (above, below) = term(f64::from(index));
        let carried = above * ratio;
        ratio = 1.0 / (below + carried);
        change *= -carried * ratio;
        sum += change;
    }
    Err(Error::NoConvergence)
}

/// Whether to use [`near_normal_ratio`]. Fractions slow down near the peak as shapes grow.
#[inline]
pub(super) fn is_near_normal(least_shape: f64, deviance: f64) -> bool {
    least_shape >= 100.0 && deviance <= 4.5
}

/// The most coefficients that [`near_normal_ratio`] needs.
pub(super) const TERMS: usize = 18;

/// The tail over the kernel, but for a factor, by Temme's change of variable to z = √(2 deviance).
///
/// It is the integral of `z / s` against a normal density, where s is the standardised value.
/// The coefficients of `z / s` by powers of z are asked for in order, from the first power.
#[inline(always)]
pub(super) fn near_normal_ratio(deviance: f64, mut coefficient: impl FnMut(usize) -> f64) -> f64 {
    let z = sqrt(2.0 * deviance);
    // The last two moments of the normal tail, over its density.
    let mut moments = (normal::mills_ratio(z), 1.0);
    let (mut sum, mut last_term, mut z_power) = (moments.0, 1.0, 1.0);
    for order in 1..TERMS {
        let term = coefficient(order) * moments.1;
        sum += term;
        if term.abs() + last_term <= 4.0 * f64::EPSILON * sum {
            break;
        }
        (last_term, z_power) = (term.abs(), z_power * z);
        moments = (moments.1, z_power + order as f64 * moments.0);
    }
    sum
}
