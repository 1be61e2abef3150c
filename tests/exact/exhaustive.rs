//! Spaces that are small enough to try in full. The quick tests take a slice of each.

use midq::{Fixed, Method, Ranked, Ratio, Sorted};

use crate::definitions::check_every_route;

/// Every sample of one to seven values from four, in every order.
fn small_samples() -> impl Iterator<Item = Vec<i64>> {
    let sample =
        |len, code: usize| (0..len).map(|at| [-3, 0, 1, 7][code >> (2 * at) & 3]).collect();
    (1..=7).flat_map(move |len| (0..1 << (2 * len)).map(move |code| sample(len, code)))
}

/// With these steps, every count but five has levels on its ranks and half ranks, and between them.
const STEPS: u32 = 84;

fn levels() -> impl Iterator<Item = Ratio> + Clone {
    (0..=STEPS).map(|step| Ratio::new(step, STEPS)).chain((1..10).map(|step| Ratio::new(step, 10)))
}

#[test]
fn every_small_sample_at_one_level_and_every_sorted_one_at_all() {
    for (data, level) in small_samples().zip(levels().cycle()) {
        match data.is_sorted() {
            true => levels().for_each(|level| check_every_route(&data, level)),
            false => check_every_route(&data, level),
        }
    }
}

#[test]
#[ignore = "takes a minute"]
fn every_small_sample_at_every_level() {
    small_samples().for_each(|data| levels().for_each(|level| check_every_route(&data, level)));
}

/// Checks the linear quantile at `p` of two values, in fixed point.
fn check_fixed(lower: i16, upper: i16, p: Ratio) {
    let gap = i128::from(upper) - i128::from(lower);
    let scaled = (i128::from(lower) << 32)
        + (gap << 32) * i128::from(p.numerator) / i128::from(p.denominator);
    let expected = Fixed { whole: (scaled >> 32) as i16, fraction: scaled as u32 };
    assert_eq!(
        Sorted::new(&[lower, upper]).unwrap().quantile_fixed(p, Method::Linear),
        Ok(expected)
    );
}

/// At these levels, doubles hold the answers exactly.
fn check_pairs_from(lower: i16) {
    for upper in lower..=i16::MAX {
        let (pair, a, b) = ([lower, upper], f64::from(lower), f64::from(upper));
        let sample = Sorted::new(&pair).unwrap();
        assert_eq!(sample.median(), Ok((a + b) / 2.0));
        assert_eq!(sample.quantile(0.75, Method::Linear), Ok((a + 3.0 * b) / 4.0));
        check_fixed(lower, upper, Ratio::HALF);
    }
}

#[test]
fn every_gap_between_i16_values_is_interpolated_exactly() {
    [i16::MIN, -1, 0, 30_000].into_iter().for_each(check_pairs_from);
    for upper in i16::MIN..=i16::MAX {
        check_fixed(i16::MIN, upper, Ratio::new(1, 3));
        check_fixed(i16::MIN, upper, Ratio::new(u32::MAX - 1, u32::MAX));
    }
}

#[test]
#[ignore = "takes two minutes"]
fn every_pair_of_i16_values_is_interpolated_exactly() {
    (i16::MIN..=i16::MAX).for_each(check_pairs_from);
}
