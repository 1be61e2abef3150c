//! The gamma law: the regularised incomplete gamma function and its inverse.

use libm::sqrt;

use super::elementary::{exp, log};
use super::incomplete::{
    Incomplete, TERMS, Tail, continued_fraction, deviance, is_near_normal, ln_peak,
    near_normal_ratio,
};
use super::{Tails, normal};
use crate::elements::{Error, Probability, Result, finite};

/// `η / s` by powers of η, where `η² / 2 = s − ln(1 + s)`.
#[rustfmt::skip]
const TEMME: [f64; TERMS] = [
    1.0, -1.0 / 3.0, 1.0 / 12.0, -2.0 / 135.0, 1.0 / 864.0, 1.0 / 2835.0, -139.0 / 777_600.0,
    3.919263178522438e-5, -2.185448510679992e-6, -1.85406221071516e-6, 8.296711340953087e-7,
    -1.7665952736826078e-7, 6.707853543401498e-9, 1.0261809784240309e-8, -4.382036018453353e-9,
    9.14769958223679e-10, -2.5514193994946248e-11, -5.830772132550426e-11,
];

#[derive(Clone, Copy)]
pub(super) struct Gamma {
    pub shape: f64,
    pub ln_peak: f64,
}

impl Gamma {
    #[inline]
    pub fn new(shape: f64) -> Self {
        Self { shape, ln_peak: ln_peak(shape) }
    }

    /// At a finite, positive value.
    pub fn density(&self, x: f64) -> f64 {
        exp(self.ln_peak - deviance(self.shape, x, self.shape - x) - log(x))
    }

    /// At a level where neither tail is 0.
    pub fn quantile(&self, level: Tails) -> Result<f64> {
        self.invert(level, self.guess(level))
    }

    fn guess(&self, level: Tails) -> f64 {
        let a = self.shape;
        let cube = cube_root_rule(a, level);
        if a >= 1.0 && cube > 0.3 * a {
            return cube;
        }
        // Where the lower tail would be if it were a power law, which is a lower bound.
        let bound = a * exp((log(level.lower) + log(a) - self.ln_peak) / a - 1.0);
        cube.max(bound * (1.0 + bound / (a + 1.0)))
    }
}

impl Incomplete for Gamma {
    fn tail(&self, x: f64) -> Result<Tail> {
        let (a, excess) = (self.shape, self.shape - x);
        let deviance = deviance(a, x, excess);
        let (is_upper, ratio) = if is_near_normal(a, deviance) {
            let spread = 1.0 / sqrt(a);
            let (step, mut power) = (spread.copysign(-excess), 1.0);
            let coefficients = |order: usize| {
                power *= step;
                TEMME.get(order).map_or(0.0, |coefficient| coefficient * power)
            };
            (excess < 0.0, spread * near_normal_ratio(deviance, coefficients))
        } else if excess < -2.0 {
            let term = |m: f64| (m * (a - m), 2.0 * m + 1.0 - excess);
            (true, continued_fraction(1.0 - excess, term)?)
        } else if a < 30.0 {
            (false, lower_series(a, x))
        } else {
            // The limit of the beta fraction as its second shape grows.
            let term = |m: f64| {
                let (before, after) = (x / (a + (2.0 * m - 1.0)), (a + m) / (a + 2.0 * m + 1.0));
                let above = m * (a + (m - 1.0)) * before * before;
                (above, m + m * before + after * (excess + 1.0 + 2.0 * m))
            };
            (false, continued_fraction(a * (excess + 1.0) / (a + 1.0), term)?)
        };
        Ok(Tail { is_upper, ln_kernel: self.ln_peak - deviance, ratio, slope: excess, bend: -x })
    }
}

/// The lower tail over the kernel. For `x ≤ a + 2 < 32` it takes under 60 terms.
fn lower_series(a: f64, x: f64) -> f64 {
    let (mut sum, mut term, mut divisor) = (1.0, 1.0, a);
    for _ in 0..32 {
        // Two terms share one division.
        let (next, after) = (divisor + 1.0, divisor + 2.0);
        let shared = x / (next * after);
        sum += term * (shared * (after + x));
        (term, divisor) = (term * (shared * x), after);
        if term <= f64::EPSILON * sum {
            break;
        }
    }
    sum / a
}

fn cube_root_rule(shape: f64, level: Tails) -> f64 {
    let root = 1.0 - 1.0 / (9.0 * shape) + normal::quantile(level) / (3.0 * sqrt(shape));
    if root > 0.0 { shape * root * root * root } else { 0.0 }
}

/// Wilson and Hilferty's approximation to the quantile of a gamma law, floored at 0.
///
/// It is poor for small shapes and far into the lower tail.
///
/// ```
/// assert!((midq::models::wilson_hilferty(2.5, 0.95)? - 5.521973).abs() < 1e-6);
/// # Ok::<(), midq::Error>(())
/// ```
pub fn wilson_hilferty(shape: f64, p: impl Probability) -> Result<f64> {
    Error::InvalidParameter.unless(shape.is_finite() && shape > 0.0)?;
    let p = p.real()?;
    if p == 1.0 { Ok(f64::INFINITY) } else { finite(cube_root_rule(shape, Tails::below(p))) }
}
