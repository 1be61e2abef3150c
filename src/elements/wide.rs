//! The 128-bit arithmetic of exact ranks, kept small for microcontrollers.

/// Whether the processor divides 64-bit integers itself.
const HAS_DIVISION: bool = cfg!(target_pointer_width = "64");
/// Whether it has an instruction for the 64-bit product of two 32-bit integers.
const HAS_LONG_PRODUCT: bool = !cfg!(all(target_arch = "arm", not(target_has_atomic = "32")));

/// The high and low halves of `a × b`.
#[cfg_attr(target_pointer_width = "64", inline)]
#[cfg_attr(not(target_pointer_width = "64"), inline(never))]
pub(crate) fn wide_product(a: u64, b: u64) -> (u64, u64) {
    if HAS_LONG_PRODUCT {
        let product = u128::from(a) * u128::from(b);
        return ((product >> 64) as u64, product as u64);
    }
    product_by_halves(a, b)
}

/// Takes a quarter of the instructions of the compiler's routine, which multiplies 64 bits by 64 for
/// each of the four parts.
#[inline(always)]
fn product_by_halves(a: u64, b: u64) -> (u64, u64) {
    let ((a_high, a_low), (b_high, b_low)) = (halves(a), halves(b));
    let (carry, first) = halves(multiply_add(a_low, b_low, 0));
    let (third, second) = halves(multiply_add(a_high, b_low, carry));
    let (carry, second) = halves(multiply_add(a_low, b_high, second));
    let high = multiply_add(a_high, b_high, carry) + u64::from(third);
    (high, u64::from(second) << 32 | u64::from(first))
}

#[inline(always)]
fn halves(number: u64) -> (u32, u32) {
    ((number >> 32) as u32, number as u32)
}

/// `a × b + addend`, from products that fit 32 bits.
#[inline(never)]
fn multiply_add(a: u32, b: u32, addend: u32) -> u64 {
    if a == 0 || b == 0 {
        return addend.into();
    }
    let (a_high, a_low, b_high, b_low) = (a >> 16, a & 0xffff, b >> 16, b & 0xffff);
    let outer = u64::from(a_high * b_high) << 32 | u64::from(a_low * b_low);
    outer
        + u64::from(addend)
        + (u64::from(a_high * b_low) << 16)
        + (u64::from(a_low * b_high) << 16)
}

/// `(high × 2⁶⁴ + low) / divisor`, where `high < divisor ≤ 2⁶³`.
#[inline]
pub(crate) fn wide_quotient(high: u64, low: u64, divisor: u64) -> u64 {
    if divisor == 2 {
        high << 63 | low >> 1
    } else if HAS_DIVISION {
        ((u128::from(high) << 64 | u128::from(low)) / u128::from(divisor.max(1))) as u64
    } else {
        wide_quotient_by_bits(high, low, divisor)
    }
}

/// [`wide_quotient`], and the remainder.
#[inline]
pub(crate) fn wide_division(high: u64, low: u64, divisor: u64) -> (u64, u64) {
    let quotient = wide_quotient(high, low, divisor);
    (quotient, low.wrapping_sub(quotient.wrapping_mul(divisor)))
}

/// Multiplies `number` by `factor / divisor`, rounding down, and returns the remainder. The divisor
/// is from 1 to 2⁶², and at least the factor. Unless that is 1, the divisor fits 32 bits.
#[inline(always)]
pub(crate) fn scale(number: &mut u64, factor: u32, divisor: u64) -> u64 {
    if !HAS_DIVISION {
        return scale_by_bits(number, factor, divisor);
    }
    let divide = |dividend: u64| (dividend / divisor.max(1), dividend % divisor.max(1));
    let (whole, rest) = divide(*number);
    let (part, rest) = if factor == 1 { (0, rest) } else { divide(rest * u64::from(factor)) };
    *number = whole * u64::from(factor) + part;
    rest
}

// Each caller has its own copy of the division, which is smaller and quicker for what it leaves out.
#[inline(never)]
fn scale_by_bits(number: &mut u64, factor: u32, divisor: u64) -> u64 {
    long_division::<true>(0, number, factor, divisor)
}

#[inline(never)]
fn wide_quotient_by_bits(high: u64, mut low: u64, divisor: u64) -> u64 {
    long_division::<false>(high, &mut low, 1, divisor);
    low
}

/// Replaces `number` by `(rest × 2⁶⁴ + number × factor) / divisor`, and returns the remainder.
///
/// The compiler's routines would take 2 KB more flash. The number's bits leave at the top as the
/// quotient, which is never the longer, grows at the bottom.
#[inline(always)]
fn long_division<const SKIPS_ZEROS: bool>(
    mut rest: u64,
    number: &mut u64,
    factor: u32,
    divisor: u64,
) -> u64 {
    let (mut bits, mut left) = (*number, u64::BITS);
    loop {
        if rest >= divisor {
            (rest, bits) = (rest - divisor, bits + 1);
        } else if left == 0 {
            break;
        } else if SKIPS_ZEROS && rest == 0 && bits >> 56 == 0 && left >= 8 {
            (bits, left) = (bits << 8, left - 8);
        } else {
            rest = 2 * rest + u64::from((bits >> 63) as u32 * factor);
            (bits, left) = (bits << 1, left - 1);
        }
    }
    *number = bits;
    rest
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};

    #[test]
    fn long_division_equals_the_operators() {
        let mut random = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(1);
        let mut any_length = || random.next_u64().checked_shr(random.next_u32() % 80).unwrap_or(0);
        for _ in 0..100_000 {
            let divisor = any_length().clamp(1, 1 << 63);
            let (high, low) = (any_length() % divisor, any_length());
            let (dividend, wide) = (u128::from(high) << 64 | u128::from(low), u128::from(divisor));
            let expected = (dividend / wide) as u64;
            assert_eq!(super::wide_quotient_by_bits(high, low, divisor), expected);
        }
    }

    #[test]
    fn the_product_by_halves_equals_the_operator() {
        let mut random = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(1);
        let mut any_run =
            || random.next_u64() >> (random.next_u32() % 64) << (random.next_u32() % 64);
        for _ in 0..100_000 {
            let (a, b) = (any_run(), any_run());
            for (a, b) in [(a, b), (!a, !b)] {
                let product = u128::from(a) * u128::from(b);
                assert_eq!(
                    super::product_by_halves(a, b),
                    ((product >> 64) as u64, product as u64)
                );
            }
        }
    }

    #[test]
    fn scaling_by_bits_equals_the_operators() {
        let mut random = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(1);
        let mut any_length = || random.next_u64().checked_shr(random.next_u32() % 80).unwrap_or(0);
        for _ in 0..100_000 {
            let (mut number, divisor) = (any_length(), any_length().clamp(1, 1 << 62));
            let factor = any_length().min(divisor).min(u32::MAX.into()) as u32;
            let (product, wide) = (u128::from(number) * u128::from(factor), u128::from(divisor));
            let rest = super::scale_by_bits(&mut number, factor, divisor);
            assert_eq!((number.into(), rest.into()), (product / wide, product % wide));
        }
    }
}
