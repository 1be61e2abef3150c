//! Arithmetic that compiles to vector instructions, and gives the same bits without them.

/// `f64::max` without its care for NaN.
#[inline(always)]
pub(crate) fn greater(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

/// `f64::min` without its care for NaN.
#[inline(always)]
pub(crate) fn lesser(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

/// Adds up a multiple of four terms, in four interleaved sums.
#[inline(always)]
pub(crate) fn sum<const N: usize>(terms: [f64; N]) -> f64 {
    const { assert!(N % 4 == 0) };
    let mut sums = [-0.0; 4];
    for four in terms.as_chunks::<4>().0 {
        sums.iter_mut().zip(four).for_each(|(sum, term)| *sum += term);
    }
    (sums[0] + sums[2]) + (sums[1] + sums[3])
}

/// `exp(−x)` for `x ≥ 0`, within two units in the last place. libm's branches, so no loop over it
/// becomes vector code.
#[inline(always)]
pub(crate) fn decay(x: f64) -> f64 {
    /// Adding this rounds to a whole number, which is left in the low bits.
    const ROUNDER: f64 = (3u64 << 51) as f64;
    /// ln 2 in two parts, the first so short that its multiples are exact.
    const LN_2: [f64; 2] = [0.693_147_180_369_123_8, 1.908_214_929_270_587_7e-10];
    const TAYLOR: [f64; 14] = {
        let (mut terms, mut index) = ([1.0; 14], 1);
        while index < terms.len() {
            terms[index] = terms[index - 1] / index as f64;
            index += 1;
        }
        terms
    };
    // From here on the result is zero.
    let x = lesser(x, 746.0);
    let rounded = x * core::f64::consts::LOG2_E + ROUNDER;
    let halvings = rounded - ROUNDER;
    let rest = (halvings * LN_2[0] - x) + halvings * LN_2[1];
    let series = TAYLOR.iter().rev().fold(0.0, |sum, term| sum * rest + term);
    // The power of two is applied in two steps, as it may be subnormal.
    let raised = f64::from_bits((1023 + 64u64).wrapping_sub(rounded.to_bits()) << 52);
    series * raised * (1.0 / (1u128 << 64) as f64)
}

#[cfg(test)]
mod tests {
    #[test]
    fn decay_is_the_exponential() {
        for x in (0..200_000).map(|step| f64::from(step) * 0.003_777).chain([1e300, f64::INFINITY])
        {
            assert!(super::decay(x).to_bits().abs_diff(libm::exp(-x).to_bits()) <= 2, "{x}");
        }
        assert_eq!((super::decay(0.0), super::decay(f64::INFINITY)), (1.0, 0.0));
    }
}
