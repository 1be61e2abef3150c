//! The 128-bit arithmetic of exact ranks, kept small for microcontrollers.

/// The high and low halves of `a × b`.
#[cfg_attr(target_pointer_width = "64", inline)]
#[cfg_attr(not(target_pointer_width = "64"), inline(never))]
pub(crate) fn wide_product(a: u64, b: u64) -> (u64, u64) {
    let product = u128::from(a) * u128::from(b);
    ((product >> 64) as u64, product as u64)
}

/// `(high × 2⁶⁴ + low) / divisor`, where `high < divisor ≤ 2⁶³`.
#[inline]
pub(crate) fn wide_quotient(high: u64, low: u64, divisor: u64) -> u64 {
    if divisor == 2 {
        high << 63 | low >> 1
    } else if cfg!(target_pointer_width = "64") {
        ((u128::from(high) << 64 | u128::from(low)) / u128::from(divisor.max(1))) as u64
    } else {
        long_division(high, low, divisor)
    }
}

/// Far smaller than the compiler's 128-bit division.
#[inline(never)]
fn long_division(mut rest: u64, mut bits: u64, divisor: u64) -> u64 {
    for _ in 0..u64::BITS {
        (rest, bits) = (rest << 1 | bits >> 63, bits << 1);
        if rest >= divisor {
            (rest, bits) = (rest - divisor, bits + 1);
        }
    }
    bits
}
