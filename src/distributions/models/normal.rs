//! The standard normal law.

use super::elementary::{exp, log};
use super::{Tails, polynomial};
use crate::elements::lanes::lesser;

const PEAK: f64 = 0.398_942_280_401_432_7;

#[inline]
pub(crate) fn density(z: f64) -> f64 {
    PEAK * exp(-0.5 * z * z)
}

/// The mass above `z`, over `exp(−z² / 2)`. From 0 to 39, beyond which the mass underflows, this
/// weighted least-squares fit is good to one part in 10¹⁶ before rounding.
#[cfg_attr(vector_kernels, inline(always))]
fn scaled_tail(z: f64) -> f64 {
    #[rustfmt::skip]
    const ABOVE: [f64; 10] = [
        0.5, 0.7744968656956186, 0.5934912319611246, 0.2889304664510364, 0.09751618768355116,
        0.02356558379120865, 0.004077028745965368, 4.886049495992691e-4, 3.7085554171747935e-5,
        1.377952801700412e-6,
    ];
    #[rustfmt::skip]
    const BELOW: [f64; 11] = [
        1.0, 2.346878292194096, 2.5595204193475674, 1.7125851327263426, 0.7808967206544707,
        0.25447049752977297, 0.06028800202233479, 0.01031255521840491, 0.0012282049974470801,
        9.295969866508523e-5, 3.454015453859787e-6,
    ];
    polynomial(z, &ABOVE) / polynomial(z, &BELOW)
}

/// The mass above `z` over the density there, from 0 to 39.
#[inline]
pub(super) fn mills_ratio(z: f64) -> f64 {
    scaled_tail(z) * (1.0 / PEAK)
}

#[cfg_attr(vector_kernels, inline(always))]
pub(crate) fn tails(z: f64) -> Tails {
    let size = lesser(39.0, z.abs());
    Tails::with(exp(-0.5 * size * size) * scaled_tail(size), z > 0.0)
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

/// The least tail that [`CENTRE`] serves.
const CENTRAL: f64 = 0.075;

#[cfg_attr(vector_kernels, inline(always))]
fn rational(factor: f64, x: f64, [above, below]: &Rational) -> f64 {
    factor * polynomial(x, above) / polynomial(x, below)
}

#[inline(always)]
fn central_quantile(level: Tails) -> f64 {
    let offset = 0.5 - level.smaller();
    level.signed(rational(offset, 0.180625 - offset * offset, &CENTRE))
}

#[inline]
fn outer_quantile(level: Tails) -> f64 {
    let depth = libm::sqrt(-log(level.smaller()));
    let (x, piece) = match depth {
        ..=5.0 => (depth - 1.6, &NEAR_TAIL),
        f64::INFINITY => return level.signed(depth),
        _ => (depth - 5.0, &FAR_TAIL),
    };
    level.signed(rational(1.0, x, piece))
}

#[inline]
pub(crate) fn quantile(level: Tails) -> f64 {
    if level.smaller() >= CENTRAL { central_quantile(level) } else { outer_quantile(level) }
}

/// The [`quantile`] at each probability. All are taken as central, and the few others then redone,
/// which spares a branch that no processor can predict.
#[inline(always)]
pub(super) fn quantiles(p: &[f64], out: &mut [f64]) {
    for (out, p) in out.chunks_mut(64).zip(p.chunks(64)) {
        let mut outer = 0u64;
        for (index, (slot, &p)) in out.iter_mut().zip(p).enumerate() {
            *slot = central_quantile(Tails::below(p));
            outer |= u64::from(Tails::below(p).smaller() < CENTRAL) << index;
        }
        redo_outer(outer, p, out);
    }
}

/// Out of line, because libm's square root is an SSE instruction that stalls among AVX ones.
#[inline(never)]
fn redo_outer(mut places: u64, p: &[f64], out: &mut [f64]) {
    while places != 0 {
        let index = places.trailing_zeros() as usize;
        if let (Some(slot), Some(&p)) = (out.get_mut(index), p.get(index)) {
            *slot = outer_quantile(Tails::below(p));
        }
        places &= places - 1;
    }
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

    /// Starts at this level.
    #[inline(never)]
    pub fn new(anchor: Tails) -> Self {
        let z = quantile(anchor);
        Self { anchor, z, density: density(z) }
    }

    /// The density at the anchor.
    #[inline]
    pub fn density(&self) -> f64 {
        self.density
    }

    /// The series hold for steps of less than this from the anchor's level.
    #[inline]
    pub fn reach(&self) -> f64 {
        1e-3 * self.density / (1.0 + self.z.abs())
    }

    /// The density over the anchor's, by powers of the step over the anchor's density.
    #[inline]
    pub fn density_series(&self) -> [f64; 5] {
        let z = self.z;
        [1.0, -z, -0.5, z * (-1.0 / 6.0), (1.0 + 2.0 * z * z) * (-1.0 / 24.0)]
    }

    #[inline]
    pub fn at(&mut self, level: Tails) -> (f64, f64) {
        let Self { anchor, z, density } = *self;
        let step = if z > 0.0 { anchor.upper - level.upper } else { level.lower - anchor.lower };
        if step.abs() >= self.reach() {
            *self = Self::new(level);
            return (self.z, self.density);
        }
        let t = step / density;
        let (third, fourth) = (1.0 + 2.0 * z * z, z * (7.0 + 6.0 * z * z));
        let rise = [z, 1.0, 0.5 * z, third * (1.0 / 6.0), fourth * (1.0 / 24.0)];
        (polynomial(t, &rise), density * polynomial(t, &self.density_series()))
    }
}
