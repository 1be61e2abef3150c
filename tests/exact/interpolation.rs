//! Points between two values, where rounding, subnormals and wide products could go wrong.

use midq::{Counted, CountedEntry, Fixed, Method, Ranked, Ratio, Sorted};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

fn between(pair: [f64; 2], p: f64) -> f64 {
    Sorted::new(&pair).unwrap().quantile(p, Method::Linear).unwrap()
}

#[test]
fn rounding_never_passes_the_upper_value() {
    // The gap rounds up to 1 + 2⁻⁵², and the share of it to the same.
    let pair = [-1.0, 0.75 * f64::EPSILON];
    assert!(between(pair, 1f64.next_down()) <= pair[1]);
    let mut storage = [CountedEntry::default(); 2];
    let counted = Counted::new([(pair[0], (1 << 59) - 1), (pair[1], 1)], &mut storage).unwrap();
    assert_eq!(counted.quantile(1.0, Method::Mid), Ok(pair[1]));
    let counted = Counted::new([(pair[0], (1 << 59) - 512), (pair[1], 127)], &mut storage).unwrap();
    assert!(counted.quantile(1f64.next_down(), Method::Mid).unwrap() <= pair[1]);
}

#[test]
fn a_mean_of_integers_that_round_to_one_double_is_that_double() {
    // Doubles are 256 apart below −2⁶⁰ and 128 above, so half this gap would reach the next one.
    let power = -(1i64 << 60);
    assert_eq!(midq::median(&mut [power - 128, power + 64]), Ok(power as f64));
}

#[test]
fn quarters_are_exact_at_every_size() {
    // From subnormals to gaps that overflow.
    for exponent in -1074..=1020 {
        let unit = libm::ldexp(1.0, exponent);
        for (pair, start, quarter) in [([0.0, 12.0], 0.0, 3.0), ([-9.0, 15.0], -9.0, 6.0)] {
            for step in [1.0, 2.0, 3.0] {
                let answer = between(pair.map(|end| end * unit), step / 4.0);
                assert_eq!(answer, (start + step * quarter) * unit, "2^{exponent}");
            }
        }
    }
}

#[test]
fn equal_infinities_have_nothing_between_them() {
    for end in [f64::NEG_INFINITY, f64::INFINITY] {
        assert_eq!(Sorted::new(&[end; 2]).unwrap().quantile_by_position(0.4, 0.5), Ok(end));
        assert_eq!([0.3, 0.5].map(|p| between([end; 2], p)), [end; 2]);
    }
}

#[test]
fn a_mid_quantile_on_a_knot_ignores_an_infinite_neighbour() {
    let sample = Sorted::new(&[f64::NEG_INFINITY, 3.0, 3.0, f64::INFINITY]).unwrap();
    assert_eq!(sample.quantile(0.5, Method::Mid), Ok(3.0));
}

#[test]
fn tied_zeros_keep_their_sign() {
    for zero in [0.0f64, -0.0] {
        assert_eq!([0.3, 0.5].map(|p| between([zero; 2], p).to_bits()), [zero.to_bits(); 2]);
    }
}

#[test]
fn fixed_point_is_exact_for_any_counts_and_ratio() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(4);
    for _ in 0..3000 {
        let [half, denominator] =
            [(); 2].map(|()| 2 + (random.random::<u32>() >> random.random_range(1..32)));
        let p =
            Ratio::new(random.random_range(denominator.div_ceil(4)..=denominator / 2), denominator);
        let (lower, gap) = (random.random_range(-99..99), random.random_range(1..1000));
        let mut storage = [CountedEntry::default(); 2];
        let pairs = [(lower, half.into()), (lower + gap, half.into())];
        // The two knots are at a quarter and three quarters.
        let [above, below] = [p.numerator, denominator].map(i128::from);
        let scaled =
            (i128::from(lower) << 32) + (i128::from(gap) << 32) * (4 * above - below) / (2 * below);
        let expected = Fixed { whole: (scaled >> 32) as i64, fraction: scaled as u32 };
        assert_eq!(
            Counted::new(pairs, &mut storage).unwrap().quantile_fixed(p, Method::Mid),
            Ok(expected)
        );
    }
    let ends =
        Sorted::new(&[i64::MAX - 3, i64::MAX]).unwrap().quantile_fixed(Ratio::HALF, Method::Linear);
    assert_eq!(ends, Ok(Fixed { whole: i64::MAX - 2, fraction: 1 << 31 }));
}

#[test]
fn an_answer_near_zero_keeps_its_digits() {
    let epsilon = f64::EPSILON;
    assert_eq!(midq::median(&mut [-1.0, 1.0 + epsilon]), Ok(epsilon / 2.0));
    assert_eq!(between([-1.0, 3.0 + 2.0 * epsilon], 0.25), epsilon / 2.0);
    let mut random = Xoshiro256PlusPlus::seed_from_u64(4);
    for _ in 0..10_000 {
        let pair = [-random.random::<f64>(), random.random::<f64>()];
        let around = [0.5f64.next_down(), 0.5, 0.5f64.next_up()].map(|p| between(pair, p));
        assert!(around.is_sorted() && around[1] == (pair[0] + pair[1]) / 2.0, "{pair:?}");
        assert_eq!(Sorted::new(&pair).unwrap().quantile_by_position(0.5, 1.0), Ok(around[1]));
    }
}

#[test]
fn lanes_of_zeros_keep_their_sign() {
    use midq::strided::{Axis, Lanes};
    for (len, zero) in [1, 2, 5, 200].into_iter().flat_map(|len| [(len, 0.0f32), (len, -0.0)]) {
        let (data, mut scratch, mut out) = (vec![zero; 32 * len], vec![0.0; 32 * len], [1.0; 32]);
        let (kept, reduced) = ([Axis { len: 32, stride: 1 }], [Axis { len, stride: 32 }]);
        let lanes = Lanes::new(&data, &kept, &reduced).unwrap();
        lanes.quantiles(&[0.5], Method::Linear, &mut scratch, &mut out).unwrap();
        let alone = midq::quantile(&mut vec![zero; len], 0.5, Method::Linear).unwrap();
        assert_eq!(out.map(f64::to_bits), [alone.to_bits(); 32], "{len}");
    }
}
