//! The standard normal law.

use core::f64::consts::FRAC_1_SQRT_2;

use super::{Tails, polynomial};

const PEAK: f64 = 0.398_942_280_401_432_7;

#[inline]
pub(crate) fn density(z: f64) -> f64 {
    PEAK * libm::exp(-0.5 * z * z)
}

#[inline]
pub(crate) fn tails(z: f64) -> Tails {
    Tails::with(0.5 * libm::erfc(z.abs() * FRAC_1_SQRT_2), z > 0.0)
}

/// The numerator and denominator of one piece of Wichura's approximation (Applied Statistics
/// algorithm 241, 1988), which is good to about one part in 10¹⁶.
type Rational = [[f64; 8]; 2];

#[rustfmt::skip]
const CENTRE: Rational = [
    [3.3871328727963665, 133.14166789178438, 1971.5909503065513, 13731.69376550946,
     45921.95393154987, 67265.7709270087, 33430.57558358813, 2509.0809287301227],
    [1.0, 42.31333070160091, 687.1870074920579, 5394.196021424751,
     21213.794301586597, 39307.89580009271, 28729.085735721943, 5226.495278852854],
];
#[rustfmt::skip]
const NEAR_TAIL: Rational = [
    [1.4234371107496835, 4.630337846156546, 5.769497221460691, 3.6478483247632045,
     1.2704582524523684, 0.2417807251774506, 0.022723844989269184, 7.745450142783414e-4],
    [1.0, 2.053191626637759, 1.6763848301838038, 0.6897673349851,
     0.14810397642748008, 0.015198666563616457, 5.475938084995345e-4, 1.0507500716444169e-9],
];
#[rustfmt::skip]
const FAR_TAIL: Rational = [
    [6.657904643501103, 5.463784911164114, 1.7848265399172913, 0.29656057182850487,
     0.026532189526576124, 0.0012426609473880784, 2.7115555687434876e-5, 2.0103343992922881e-7],
    [1.0, 0.599832206555888, 0.1369298809227358, 0.014875361290850615,
     7.868691311456133e-4, 1.8463183175100548e-5, 1.421511758316446e-7, 2.0442631033899397e-15],
];

#[inline]
pub(crate) fn quantile(level: Tails) -> f64 {
    let mass = level.smaller();
    let (factor, x, [above, below]) = if mass >= 0.075 {
        let offset = 0.5 - mass;
        (offset, 0.180625 - offset * offset, &CENTRE)
    } else if mass > 0.0 {
        let depth = libm::sqrt(-libm::log(mass));
        if depth <= 5.0 { (1.0, depth - 1.6, &NEAR_TAIL) } else { (1.0, depth - 5.0, &FAR_TAIL) }
    } else {
        return level.signed(f64::INFINITY);
    };
    level.signed(factor * polynomial(x, above) / polynomial(x, below))
}

/// The quantile and its density at one level after another. A level close to an earlier one, as in
/// a large sample, takes a few terms of Taylor's series and is as accurate.
#[derive(Clone, Copy)]
pub(crate) struct Walk {
    anchor: Tails,
    z: f64,
    density: f64,
}

impl Walk {
    pub const START: Self =
        Self { anchor: Tails { lower: 0.5, upper: 0.5 }, z: 0.0, density: PEAK };

    #[inline]
    pub fn at(&mut self, level: Tails) -> (f64, f64) {
        let Self { anchor, z, density } = *self;
        let step = if z > 0.0 { anchor.upper - level.upper } else { level.lower - anchor.lower };
        if step.abs() * (1.0 + z.abs()) >= 1e-3 * density {
            return self.anchor_at(level);
        }
        let t = step / density;
        let (third, fourth) = (1.0 + 2.0 * z * z, z * (7.0 + 6.0 * z * z));
        let rise = [z, 1.0, 0.5 * z, third * (1.0 / 6.0), fourth * (1.0 / 24.0)];
        let fall = [z, 0.5, z * (1.0 / 6.0), third * (1.0 / 24.0)];
        (polynomial(t, &rise), density - step * polynomial(t, &fall))
    }

    #[inline(never)]
    fn anchor_at(&mut self, level: Tails) -> (f64, f64) {
        let z = quantile(level);
        *self = Self { anchor: level, z, density: density(z) };
        (z, self.density)
    }
}
