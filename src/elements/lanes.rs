//! Arithmetic that compiles to vector instructions, and gives the same bits without them.

/// `f64::max` in one instruction. If either is NaN, it gives `b`.
#[inline(always)]
pub(crate) fn greater(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

/// `f64::min`, likewise.
#[inline(always)]
pub(crate) fn lesser(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

/// Adds up a multiple of four terms, in four interleaved sums.
#[inline(always)]
pub(crate) fn sum<const N: usize>(terms: [f64; N]) -> f64 {
    const { assert!(N.is_multiple_of(4)) };
    let mut sums = [-0.0; 4];
    for four in terms.as_chunks::<4>().0 {
        sums.iter_mut().zip(four).for_each(|(sum, term)| *sum += term);
    }
    (sums[0] + sums[2]) + (sums[1] + sums[3])
}
