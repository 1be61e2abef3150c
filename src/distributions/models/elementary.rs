//! The exponential and the logarithm, in a form that a compiler can vectorise.
//!
//! libm's versions branch on their argument and cannot be inlined. These need no branch, and never
//! fuse a multiplication with an addition, so every target and vector width gives the same bits.

use core::f64::consts::{FRAC_1_SQRT_2, LOG2_E};

use super::{Tails, polynomial};
use crate::elements::lanes::{greater, lesser};

/// ln 2 in two parts. The first is short enough for its multiples to be exact.
const LN_2: [f64; 2] = [0.6931471803691238, 1.9082149292705877e-10];
/// From here to its double, the lowest bits of an `f64` count whole numbers.
const WHOLE: f64 = (1u64 << 52) as f64;

/// 2 to the powers 0, 1/32, … 31/32.
#[rustfmt::skip]
const ROOTS: [f64; 32] = [
    1.0, 1.0218971486541166, 1.0442737824274138, 1.0671404006768237,
    1.0905077326652577, 1.1143867425958924, 1.1387886347566916, 1.1637248587775775,
    1.189207115002721, 1.215247359980469, 1.241857812073484, 1.2690509571917332,
    1.2968395546510096, 1.3252366431597413, 1.3542555469368927, 1.383909881963832,
    core::f64::consts::SQRT_2, 1.4451808069770467, 1.4768261459394993, 1.5091644275934228,
    1.5422108254079407, 1.5759808451078865, 1.6104903319492543, 1.645755478153965,
    1.681792830507429, 1.718619298122478, 1.7562521603732995, 1.7947090750031072,
    1.8340080864093424, 1.8741676341103, 1.9152065613971474, 1.9571441241754002,
];

/// `eˣ` as `(coarse + fine) × scale`. The scale is a power of two that carries half of the
/// exponent, so that only the last product can overflow or underflow.
#[cfg_attr(vector_kernels, inline(always))]
fn exp_parts(x: f64) -> (f64, f64, f64) {
    const TAYLOR: [f64; 5] = [0.5, 1.0 / 6.0, 1.0 / 24.0, 1.0 / 120.0, 1.0 / 720.0];
    // Rounds to a multiple of 1/32, and adds twice the bias of an exponent.
    const SHIFT: f64 = WHOLE / 32.0 + 2046.0;
    let x = lesser(710.0, greater(-746.0, x));
    let shifted = x * LOG2_E + SHIFT;
    let (octaves, bits) = (shifted - SHIFT, shifted.to_bits());
    let rest = x - octaves * LN_2[0] - octaves * LN_2[1];
    let (exponent, half) = (bits >> 5, bits >> 6);
    let root = ROOTS[(bits % 32) as usize].to_bits() & (u64::MAX >> 12);
    let coarse = f64::from_bits(root | (half << 52));
    let fine = coarse * (rest + rest * rest * polynomial(rest, &TAYLOR));
    (coarse, fine, f64::from_bits((exponent - half) << 52))
}

/// `eˣ`, within one unit in the last place.
#[cfg_attr(vector_kernels, inline(always))]
pub(crate) fn exp(x: f64) -> f64 {
    let (coarse, fine, scale) = exp_parts(x);
    (coarse + fine) * scale
}

/// `1 − e⁻ˣ` and `e⁻ˣ` for `x ≥ 0`. The first loses at most six bits, however small it is.
#[inline(always)]
pub(super) fn decay(x: f64) -> Tails {
    let (coarse, fine, scale) = exp_parts(-x);
    Tails { lower: (1.0 - coarse * scale) - fine * scale, upper: (coarse + fine) * scale }
}

/// `ln x`, within one unit in the last place.
#[inline]
pub(crate) fn log(x: f64) -> f64 {
    #[cold]
    #[inline(never)]
    fn rare(x: f64) -> f64 {
        branchless_log(x)
    }
    let is_ordinary = (f64::MIN_POSITIVE.to_bits()..f64::INFINITY.to_bits()).contains(&x.to_bits());
    if is_ordinary { scaled_log(x, 0.0) } else { rare(x) }
}

/// The same bits as [`log`]: faster in a vector, and slower where the next step waits for it.
#[cfg_attr(vector_kernels, inline(always))]
pub(super) fn branchless_log(x: f64) -> f64 {
    let (normal, lift) = if x < f64::MIN_POSITIVE { (x * WHOLE, 52.0) } else { (x, 0.0) };
    let result = scaled_log(normal, lift);
    let beyond = if x == 0.0 { f64::NEG_INFINITY } else { f64::NAN };
    let result = if x < f64::INFINITY { result } else { x };
    if x > 0.0 { result } else { beyond }
}

/// `ln(x / 2^lift)`, where x is positive, finite and not subnormal.
#[cfg_attr(vector_kernels, inline(always))]
fn scaled_log(x: f64, lift: f64) -> f64 {
    /// `(2 atanh s − 2s) / s³` by powers of s², interpolated at Chebyshev points to s = 3 − √8.
    /// The even and odd powers are summed side by side, which halves the wait.
    const EVEN: [f64; 4] =
        [0.666666666666667, 0.28571428625975487, 0.18182889125261723, 0.14616449685043406];
    const ODD: [f64; 3] = [0.39999999999899505, 0.2222221113479508, 0.15331721600556042];
    const LEAST: u64 = FRAC_1_SQRT_2.to_bits();
    // Splits x into 2^octaves × (1 + excess), with the second factor from √½ to √2.
    let bits = x.to_bits().wrapping_add(1f64.to_bits() - LEAST);
    let octaves = f64::from_bits(WHOLE.to_bits() | (bits >> 52)) - (WHOLE + 1023.0 + lift);
    let excess = f64::from_bits((bits & (u64::MAX >> 12)) + LEAST) - 1.0;
    let s = excess / (2.0 + excess);
    let (square, fourth) = (s * s, (s * s) * (s * s));
    let series = square * polynomial(fourth, &EVEN) + fourth * polynomial(fourth, &ODD);
    let shortfall = s * (excess - series);
    octaves * LN_2[0] + (excess - (shortfall - octaves * LN_2[1]))
}

/// The inverse of [`decay`]. What rounding took from the upper tail is restored from the lower.
#[inline(always)]
pub(super) fn decay_time(level: Tails) -> f64 {
    (level.lower - (1.0 - level.upper)) - branchless_log(level.upper)
}
