//! Approximate `f32` cdfs, quantiles and loss, to score readings on chips without fast doubles.
//!
//! | model | error of the cdf | of the loss | of the quantile |
//! |---|---|---|---|
//! | normal | 4e-7 | 8e-7 | 4e-5 |
//! | logistic, exponential | 2e-7 | 4e-7 | 5e-7 |
//!
//! The errors of probabilities are absolute. A quantile's is in units of the scale, times its
//! distance from the location in scales if that is above 1, before it is rounded to `f32`.
//! Neighbouring inputs may give results out of order, within those errors.
//!
//! ```
//! use midq::models::approx::Normal;
//!
//! let noise = Normal::new(512.0, 3.0)?;
//! assert!((noise.cdf(515.0)? - 0.841345).abs() < 1e-6);
//! # Ok::<(), midq::Error>(())
//! ```

use core::f32::consts::LN_2;

use micromath::F32;

use super::polynomial;
use crate::elements::{Element, Error, Result};

// The checks compare bits, because each float comparison is a call on a chip without an FPU.
const ONE: u32 = 1f32.to_bits();
const INFINITY: u32 = f32::INFINITY.to_bits();

#[inline(never)]
fn exp(x: f32) -> f32 {
    F32(x).exp().0
}

/// micromath's `ln` is a thousand times less accurate than this.
#[inline(never)]
fn log2(x: f32) -> f32 {
    F32(x).log2().0
}

/// Abramowitz and Stegun's formula 26.2.17, with the density's constant folded in.
fn normal_cdf(z: f32) -> f32 {
    const SERIES: [f32; 5] = [0.127_414_8, -0.142_248_37, 0.710_706_9, -0.726_576, 0.530_702_7];
    let t = 1.0 / (1.0 + 0.231_641_9 * z.abs());
    let beyond = exp(-0.5 * z * z) * t * polynomial(t, &SERIES);
    if z.is_sign_negative() { beyond } else { 1.0 - beyond }
}

/// A minimax rational function of `−log₂ 4p(1 − p)`, which spares micromath's rough square root.
fn normal_quantile(p: f32) -> f32 {
    const ABOVE: [f32; 5] =
        [1.253_349_7, 0.320_339_65, 0.045_233_63, 4.016_912_5e-3, 2.574_651_4e-5];
    const BELOW: [f32; 5] = [1.0, 0.074_038_56, 0.016_692_206, 3.846_338_7e-4, 4.995_079_6e-7];
    let depth = -log2(4.0 * p * (1.0 - p));
    (2.0 * p - 1.0) * polynomial(depth, &ABOVE) / polynomial(depth, &BELOW)
}

fn logistic_cdf(x: f32) -> f32 {
    1.0 / (1.0 + exp(-x))
}

fn logistic_quantile(p: f32) -> f32 {
    LN_2 * log2(p / (1.0 - p))
}

fn exponential_cdf(x: f32) -> f32 {
    if x.is_sign_negative() { 0.0 } else { 1.0 - exp(-x) }
}

fn exponential_quantile(p: f32) -> f32 {
    -LN_2 * log2(1.0 - p)
}

macro_rules! approximate_model {
    ($(#[$doc:meta])* $name:ident, $cdf:ident, $quantile:ident, $least:expr) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[cfg_attr(feature = "defmt", derive(defmt::Format))]
        pub struct $name {
            location: f32,
            scale: f32,
        }

        impl $name {
            /// Checks that the location is finite and the scale finite and positive.
            #[inline]
            pub fn new(location: f32, scale: f32) -> Result<Self> {
                let is_valid = Element::is_finite(location) && (1..INFINITY).contains(&scale.to_bits());
                Error::InvalidParameter.unless(is_valid).map(|()| Self { location, scale })
            }

            /// The probability at or below `value`.
            pub fn cdf(&self, value: f32) -> Result<f32> {
                Error::Nan.unless(!Element::is_nan(value))?;
                let offset = value - self.location;
                Error::Overflow.unless(Element::is_finite(offset) || !Element::is_finite(value))?;
                Ok($cdf(offset / self.scale))
            }

            /// The value whose cdf is `p`. At 0 and 1 it is an end of the support.
            pub fn quantile(&self, p: f32) -> Result<f32> {
                match p.to_bits() {
                    1..ONE => {
                        let value = self.location + self.scale * $quantile(p);
                        Error::Overflow.unless(Element::is_finite(value)).map(|()| value)
                    }
                    ONE => Ok(f32::INFINITY),
                    bits if bits << 1 == 0 => Ok(self.location + $least),
                    _ => Err(Error::InvalidProbability),
                }
            }

            /// The probability between `a` and `b`, in either order.
            pub fn loss(&self, a: f32, b: f32) -> Result<f32> {
                Ok((self.cdf(a)? - self.cdf(b)?).abs())
            }
        }
    };
}

approximate_model! {
    /// A normal law, whose location is its mean and whose scale is its standard deviation.
    Normal, normal_cdf, normal_quantile, f32::NEG_INFINITY
}
approximate_model! {
    /// A logistic law.
    Logistic, logistic_cdf, logistic_quantile, f32::NEG_INFINITY
}
approximate_model! {
    /// An exponential law, which starts at its location.
    Exponential, exponential_cdf, exponential_quantile, 0.0
}
