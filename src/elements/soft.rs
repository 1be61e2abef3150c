//! The sum and rounding of `f64`s in integers, for processors that have no unit for them.
//!
//! The results are IEEE 754's. The compiler's routines take three times the flash.

/// Whether `f64` arithmetic is likely to be done in software.
pub(crate) const SOFT_DOUBLES: bool = super::target::IS_SMALL_CHIP;
/// The smallest cores cannot count leading zeros.
pub(super) const COUNTS_ZEROS: bool = cfg!(all(target_arch = "arm", target_has_atomic = "32"));

const SIGN: u64 = 1 << 63;
/// The exponent at which a mantissa stands for itself.
pub(crate) const UNIT_EXPONENT: u32 = 1086;

/// The size of a finite value as `mantissa × 2^(exponent − UNIT_EXPONENT)`, with an exponent from 1.
#[inline(always)]
pub(crate) fn unpack(value: f64) -> (u64, u32) {
    let (fraction, exponent) = (value.to_bits() << 11, (value.to_bits() >> 52) as u32 & 0x7ff);
    if exponent == 0 { (fraction, 1) } else { (fraction | SIGN, exponent) }
}

/// The `f64` nearest to a size as [`unpack`] gives it, negated if the top bit of `sign` is set.
#[inline(never)]
pub(crate) fn pack(mut mantissa: u64, mut exponent: u32, sign: u32) -> f64 {
    if mantissa == 0 {
        exponent = 1;
    }
    // The exponent less one, to which the leading bit adds one unless the value is subnormal.
    let mut field = exponent.wrapping_sub(1);
    if COUNTS_ZEROS {
        let shift = mantissa.leading_zeros().min(field);
        (mantissa, field) = (mantissa.wrapping_shl(shift), field - shift);
    } else {
        while mantissa >> 59 == 0 && field >= 5 {
            (mantissa, field) = (mantissa << 5, field - 5);
        }
        while mantissa >> 63 == 0 && field >= 1 {
            (mantissa, field) = (mantissa << 1, field - 1);
        }
    }
    // Adding the last bit that is kept sends a tie to the even side.
    let low = mantissa as u32;
    let carry = ((low & 0x7ff) + (low >> 11 & 1) + 0x3ff) >> 11;
    let size = (u64::from(field) << 52) + (mantissa >> 11) + u64::from(carry);
    let size = if size >> 52 >= 0x7ff { f64::INFINITY.to_bits() } else { size };
    f64::from_bits(size | u64::from(sign) << 32 & SIGN)
}

/// `a + b`, for finite values.
#[inline(always)]
pub(crate) fn add(a: f64, b: f64) -> f64 {
    if SOFT_DOUBLES { add_in_integers(a.to_bits(), b.to_bits()) } else { a + b }
}

#[inline(never)]
fn add_in_integers(a: u64, b: u64) -> f64 {
    let (a, b) = if a & !SIGN < b & !SIGN { (b, a) } else { (a, b) };
    let (mut sign, is_difference) = ((a >> 32) as u32, (a ^ b) & SIGN != 0);
    let ((larger, exponent), (smaller, its_exponent)) =
        (unpack(f64::from_bits(a)), unpack(f64::from_bits(b)));
    // Halving both leaves room for a carry. A set last bit stands for any that are shifted out.
    let shift = (exponent - its_exponent + 1).min(63);
    let aligned = smaller >> shift | u64::from(smaller >> shift << shift != smaller);
    let size = if is_difference { (larger >> 1) - aligned } else { (larger >> 1) + aligned };
    if is_difference && size == 0 {
        sign = 0;
    }
    pack(size, exponent + 1, sign)
}

#[cfg(test)]
mod tests {
    use rand::{Rng, RngExt, SeedableRng};
    use rand_xoshiro::Xoshiro256PlusPlus;

    use super::*;

    /// Has runs of equal bits, as ties and carries need.
    fn streaky(random: &mut impl Rng) -> u64 {
        let run = |random: &mut dyn Rng| u64::MAX >> random.random_range(0..64);
        let noise = if random.random() { random.next_u64() } else { 0 };
        (noise | run(random)) ^ run(random) ^ run(random) ^ run(random)
    }

    #[test]
    fn sums_equal_the_processors() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        for _ in 0..1_000_000 {
            let near = [0i64, 1023, 2046, random.random_range(0..2047)][random.random_range(0..4)];
            let [a, b] = [2, 70].map(|reach| {
                let exponent = (near + random.random_range(-reach..=reach)).clamp(0, 2046) as u64;
                random.next_u64() & SIGN | exponent << 52 | streaky(&mut random) >> 12
            });
            for (a, b) in [(a, b), (b, a), (a, a), (a, a ^ SIGN), (a, a ^ SIGN ^ b >> 58)] {
                let expected = f64::from_bits(a) + f64::from_bits(b);
                assert_eq!(add_in_integers(a, b).to_bits(), expected.to_bits(), "{a:x} + {b:x}");
            }
        }
    }

    #[test]
    fn packing_an_integer_equals_the_cast() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(2);
        for _ in 0..200_000 {
            let integer = streaky(&mut random) >> random.random_range(0..64);
            assert_eq!(pack(integer, UNIT_EXPONENT, 0).to_bits(), (integer as f64).to_bits());
        }
    }
}
