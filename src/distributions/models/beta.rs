//! The beta law: the regularised incomplete beta function and its inverse.
//!
//! A place x is kept as [`Tails`], beside 1 − x, so that both ends of the support are resolved.

use libm::{log1p, sqrt};

use super::elementary::{exp, log};
use super::incomplete::{
    Incomplete, TERMS, Tail, continued_fraction, density_at_end, deviance, is_near_normal, ln_peak,
    near_normal_ratio,
};
use super::{Tails, normal};
use crate::elements::Result;

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(crate) struct Beta {
    pub a: f64,
    pub b: f64,
    pub ln_peak: f64,
}

impl Beta {
    pub fn new(a: f64, b: f64) -> Self {
        Self { a, b, ln_peak: ln_peak(a) + ln_peak(b) - ln_peak(a + b) }
    }

    pub fn tails(&self, place: Tails) -> Result<Tails> {
        if place.smaller() == 0.0 { Ok(place) } else { Ok(self.tail_at(place)?.both()) }
    }

    /// At a level where neither tail is 0.
    pub fn quantile(&self, level: Tails) -> Result<Tails> {
        self.invert(level, self.guess(level)).map(place_of)
    }

    pub fn density(&self, place: Tails) -> f64 {
        if place.lower == 0.0 {
            density_at_end(self.a, self.b)
        } else if place.upper == 0.0 {
            density_at_end(self.b, self.a)
        } else {
            exp(self.ln_peak - self.deviance(place).0 - log(place.lower * place.upper))
        }
    }

    /// The deviance, and the slope of the kernel's logarithm.
    fn deviance(&self, Tails { lower: x, upper: y }: Tails) -> (f64, f64) {
        let (a, b) = (self.a, self.b);
        let slope = a * y - b * x;
        (deviance(a, (a + b) * x, slope) + deviance(b, (a + b) * y, -slope), slope)
    }

    fn tail_at(&self, place: Tails) -> Result<Tail> {
        let (deviance, slope) = self.deviance(place);
        let near_normal = is_near_normal(self.a.min(self.b), deviance);
        let is_upper = slope < if near_normal { 0.0 } else { place.lower - place.upper };
        // The upper tail is the lower tail of the mirrored law.
        let (a, b, x, excess) = match is_upper {
            false => (self.a, self.b, place.lower, slope),
            true => (self.b, self.a, place.upper, -slope),
        };
        let ratio = if near_normal {
            let spread = 1.0 / sqrt(a * b * (a + b));
            (a + b) * spread * near_normal_ratio(deviance, expansion(a * spread, b * spread))
        } else {
            // DiDonato and Morris's form, whose terms do not cancel when the shapes are large.
            let term = |m: f64| {
                let (before, after) = (x / (a + (2.0 * m - 1.0)), (a + m) / (a + 2.0 * m + 1.0));
                let shared = m * (b - m) * before;
                let above = shared * before * (a + (m - 1.0)) * (a + b + (m - 1.0));
                (above, m + shared + after * (excess + 1.0 + m * (2.0 - x)))
            };
            continued_fraction(a * (excess + 1.0) / (a + 1.0), term)?
        };
        let bend = -(a + b) * place.lower * place.upper;
        Ok(Tail { is_upper, ln_kernel: self.ln_peak - deviance, ratio, slope, bend })
    }

    /// Roughly the odds at the quantile.
    fn guess(&self, level: Tails) -> f64 {
        let (a, b) = (self.a, self.b);
        if a.min(b) >= 1.0 && level.smaller() > 1e-4 || a.min(b) >= 100.0 {
            // The Cornish-Fisher expansion of Fisher's z.
            let (z, over_a, over_b) = (normal::quantile(level), 0.5 / (a - 0.5), 0.5 / (b - 0.5));
            let (spread, shift) = (over_a.midpoint(over_b), (z * z - 3.0) / 6.0);
            let skew = (over_b - over_a) * (shift + 5.0 / 6.0 - 2.0 / 3.0 * spread);
            return a / b * exp(2.0 * (z * sqrt(spread * (1.0 + spread * shift)) + skew));
        }
        // Where each tail would be if it were a power law, which bounds the odds on that side.
        let ln_beta = -a * log1p(b / a) - b * log1p(a / b) - self.ln_peak;
        let least = exp((log(level.lower) + log(a) + ln_beta) / a);
        let greatest = exp(-(log(level.upper) + log(b) + ln_beta) / b);
        let is_low = level.lower * a < level.upper * b;
        if is_low { least } else { greatest }
    }
}

impl Incomplete for Beta {
    fn tail(&self, odds: f64) -> Result<Tail> {
        self.tail_at(place_of(odds))
    }
}

pub(super) fn place_of(odds: f64) -> Tails {
    let share = 1.0 / (1.0 + odds);
    if odds < 1.0 { Tails::below(odds * share) } else { Tails::above(share) }
}

/// The coefficients for [`near_normal_ratio`], where `s s′ = z (1 + own s) (1 − other s)`.
#[inline(always)]
fn expansion(own: f64, other: f64) -> impl FnMut(usize) -> f64 {
    // The coefficients of s / z, the last two of them, and the last two of (s / z)².
    let mut direct = [1.0; TERMS];
    let (mut latest, mut squares) = ((0.0, 1.0), (0.0, 1.0));
    let (skew, bend) = (own - other, own * other);
    move |order| {
        let degree = order as f64;
        squares = (squares.1, (skew * latest.1 - bend * squares.0) * (2.0 / (degree + 2.0)));
        // The square's products come in equal pairs, but for the middle one.
        let earlier = direct.get(1..order).unwrap_or_default();
        let mut products = earlier.iter().zip(earlier.iter().rev()).map(|(a, b)| a * b);
        let pairs: f64 = products.by_ref().take(earlier.len() / 2).sum();
        let middle = products.next().filter(|_| earlier.len() % 2 == 1).unwrap_or(0.0);
        let next = 0.5 * (squares.1 - middle) - pairs;
        if let Some(slot) = direct.get_mut(order) {
            *slot = next;
        }
        // Dividing the equation by s gives z / s = s′ − skew z + bend z s.
        let rest = if order == 1 { -skew } else { bend * latest.0 };
        latest = (latest.1, next);
        (degree + 1.0) * next + rest
    }
}
