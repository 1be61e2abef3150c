//! Every route to a quantile against the definitions, read literally in exact fractions.

use midq::{
    Counted, CountedEntry, Discrete, Distribution, Fixed, MAX_COUNT, MIN_SCRATCH, Method, Point,
    Probability, Ranked, Ratio, Sorted,
};
use num_rational::Ratio as Fraction;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::METHODS;

type Exact = Fraction<i128>;

fn real(value: Exact) -> f64 {
    *value.numer() as f64 / *value.denom() as f64
}

fn quantile(sorted: &[i64], p: Exact, method: Method) -> Exact {
    let (count, fraction) = (sorted.len() as i128, Exact::new);
    let at = |rank: Exact| {
        Exact::from(i128::from(sorted[rank.to_integer().clamp(1, count) as usize - 1]))
    };
    let (np, zero, one, half) = (p * count, fraction(0, 1), fraction(1, 1), fraction(1, 2));
    let (a, b) = match method {
        Method::Left | Method::Hf1 => return at(np.ceil()),
        Method::Right => return at(np.floor() + 1),
        Method::Hf2 => return (at(np.ceil()) + at(np.floor() + 1)) / 2,
        Method::Hf3 if np.fract() == half => return at((np / 2).round() * 2),
        Method::Hf3 => return at(np.round()),
        Method::Mid => return mid_quantile(sorted, p),
        Method::Hf4 => (zero, one),
        Method::Hf5 => (half, half),
        Method::Hf6 => (zero, zero),
        Method::Linear | Method::Hf7 => (one, one),
        Method::Hf8 => (fraction(1, 3), fraction(1, 3)),
        Method::Hf9 => (fraction(3, 8), fraction(3, 8)),
    };
    let rank = a + p * (one - a - b + count);
    at(rank.floor()) + rank.fract() * (at(rank.floor() + 1) - at(rank.floor()))
}

fn mid_quantile(sorted: &[i64], p: Exact) -> Exact {
    let knot = |&value: &i64| {
        let halves =
            sorted.iter().map(|&other| i128::from(other < value) + i128::from(other <= value));
        (Exact::new(halves.sum(), 2 * sorted.len() as i128), Exact::from(i128::from(value)))
    };
    let mut knots = sorted.iter().map(knot);
    match (knots.clone().rfind(|(u, _)| *u <= p), knots.find(|(u, _)| *u > p)) {
        (Some((u, y)), Some((v, z))) => y + (z - y) * (p - u) / (v - u),
        (lower, upper) => lower.or(upper).unwrap().1,
    }
}

pub fn check_every_route(data: &[i64], ratio: Ratio) {
    let mut sorted = data.to_vec();
    sorted.sort_unstable();
    let mut storage = vec![CountedEntry::default(); data.len()];
    let counted = Counted::new(data.iter().map(|&value| (value, 1)), &mut storage).unwrap();
    let (sample, scratch) = (Sorted::new(&sorted).unwrap(), &mut [0; MIN_SCRATCH]);
    let exact_p = Exact::new(ratio.numerator.into(), ratio.denominator.into());
    let (p, size) = (real(exact_p), sorted.iter().map(|value| value.unsigned_abs()).max().unwrap());
    for method in METHODS {
        let (exact, context) = (quantile(&sorted, exact_p, method), (data, ratio, method));
        let fraction = ((exact - exact.floor()) * (1 << 32)).to_integer() as u32;
        let fixed = Ok(Fixed { whole: exact.floor().to_integer() as i64, fraction });
        assert_eq!(sample.quantile_fixed(ratio, method), fixed, "{context:?}");
        assert_eq!(midq::quantile_fixed(&mut data.to_vec(), ratio, method), fixed, "{context:?}");
        assert_eq!(
            midq::quantile_fixed_read_only(data, ratio, method, scratch),
            fixed,
            "{context:?}"
        );

        let answer = sample.quantile(p, method).unwrap();
        for answer in [answer, sample.quantile(ratio, method).unwrap()] {
            assert!((answer - real(exact)).abs() <= 1e-14 * size as f64, "{answer}: {context:?}");
        }
        let mut several = [0.0; 3];
        midq::quantiles(&mut data.to_vec(), &[0.9, p, 0.1], method, &mut several).unwrap();
        let others = [
            midq::quantile(&mut data.to_vec(), p, method),
            midq::quantile_read_only(data, p, method, scratch),
            counted.quantile(p, method),
            Ok(several[1]),
        ];
        assert_eq!(others, [Ok(answer); 4], "{context:?}");
    }
}

#[test]
fn random_samples_by_every_method() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    for _ in 0..400 {
        let reach = i64::MAX >> random.random_range(0..63);
        let pool: Vec<i64> =
            (0..random.random_range(1..200)).map(|_| random.random_range(-reach..=reach)).collect();
        let data: Vec<_> = (0..random.random_range(1..200))
            .map(|_| pool[random.random_range(0..pool.len())])
            .collect();
        let most = if random.random() { 2000 } else { 200_000 };
        let denominator = random.random_range(1..most);
        check_every_route(&data, Ratio::new(random.random_range(0..=denominator), denominator));
    }
}

#[test]
fn plotting_positions_give_the_methods_that_are_defined_by_them() {
    let values = [-40i64, -7, -7, 0, 3, 19, 100];
    let families = [(Method::Hf6, 0), (Method::Hf9, 3), (Method::Hf5, 4), (Method::Hf7, 8)];
    for (method, eighths) in families {
        let a = Exact::new(eighths, 8);
        for count in 2..=values.len() as i128 {
            for index in 0..count {
                let position = midq::plotting_position(count as u64, index as u64, real(a));
                assert_eq!(position, Ok(real((-a + index + 1) / (-a * 2 + count + 1))));
            }
            let data = &values[..count as usize];
            for step in 0..=60 {
                let expected = real(quantile(data, Exact::new(step.into(), 60), method));
                let answer =
                    Sorted::new(data).unwrap().quantile_by_position(Ratio::new(step, 60), real(a));
                assert!((answer.unwrap() - expected).abs() < 1e-12, "{method:?}, {count}, {step}");
            }
        }
        assert_eq!(midq::plotting_position(1, 0, real(a)), Ok(0.5));
    }
}

#[test]
fn few_and_many_indices_are_selected() {
    let data: Vec<i64> = (0..1000).map(|at| at * 7919 % 1000).collect();
    for count in [0, 1, 5, 64, 65, 300] {
        let (indices, mut out): (Vec<_>, _) =
            ((0..count).map(|at| at * 613 % 997).collect(), vec![0; count]);
        midq::select_many(&mut data.clone(), &indices, &mut out).unwrap();
        assert!(out.iter().zip(&indices).all(|(&value, &index)| value == index as i64));
    }
}

#[test]
fn a_double_means_the_fraction_that_rounds_to_it() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(2);
    for _ in 0..200_000 {
        let most = 1u64 << random.random_range(1..50);
        let count = random.random_range(2..=most);
        let whole = (random.random_range(1..count) >> random.random_range(0..40)).max(1);
        let p = whole as f64 / count as f64;
        let ranks = [p.next_down(), p, p.next_up()]
            .map(|p| p.of(count).map(|product| (product.floor, product.ceil())));
        assert_eq!(
            ranks,
            [(whole - 1, whole), (whole, whole), (whole, whole + 1)].map(Ok),
            "{whole} / {count}"
        );
    }
}

#[test]
fn only_zero_and_one_give_whole_ranks_at_the_ends() {
    let ranks = |p: f64, count| p.of(count).map(|product| (product.floor, product.ceil()));
    for count in [0, 1, 7, MAX_COUNT] {
        assert_eq!([0.0, -0.0].map(|p| ranks(p, count)), [Ok((0, 0)); 2]);
        assert_eq!([5e-324, 1e-30].map(|p| ranks(p, count)), [Ok((0, count.min(1))); 2]);
        assert_eq!(ranks(1.0, count), Ok((count, count)));
    }
}

#[test]
fn the_largest_counts_keep_exact_ranks() {
    let mut storage = [CountedEntry::default(); 3];
    let pairs = [(1i64, MAX_COUNT / 2 - 1), (2, 1), (3, MAX_COUNT / 2)];
    let counted = Counted::new(pairs, &mut storage).unwrap();
    for method in METHODS {
        let expected = match method {
            Method::Left | Method::Hf1 | Method::Hf3 | Method::Hf4 | Method::Mid => 2.0,
            Method::Right => 3.0,
            _ => 2.5,
        };
        assert_eq!(counted.quantile(0.5, method), Ok(expected), "{method:?}");
        assert_eq!(
            counted.quantile(Ratio::new(1 << 30, 1 << 31), method),
            Ok(expected),
            "{method:?}"
        );
    }
}

#[test]
fn probabilities_and_losses_are_counts() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(3);
    for _ in 0..500 {
        let data: Vec<i16> =
            (0..random.random_range(1..300)).map(|_| random.random_range(-20..20)).collect();
        let (mut copy, [a, b]) = (data.clone(), [(); 2].map(|()| random.random_range(-22..22)));
        let sample = Sorted::sort(&mut copy).unwrap();
        let share = |test: &dyn Fn(i16) -> bool| {
            data.iter().filter(|&&value| test(value)).count() as f64 / data.len() as f64
        };
        let (below, through) = (share(&|value| value < a), share(&|value| value <= a));
        assert_eq!((sample.cdf_below(a), sample.cdf(a)), (Ok(below), Ok(through)));
        assert_eq!(sample.cdf(Point::real(f64::from(a) - 0.25)), Ok(below));

        let loss = share(&|value| a.min(b) < value && value < a.max(b));
        assert_eq!(
            (midq::loss(&sample, a, b), midq::loss_unsorted(&data, a, b)),
            (Ok(loss), Ok(loss))
        );
        assert_eq!(midq::box_loss(&data, &[a], &[b]), Ok(loss));
        assert_eq!(
            midq::penalised_loss(&sample, a, b, 0.25),
            Ok(if a == b { 0.0 } else { loss + 0.25 })
        );

        let p = random.random_range(0.0..1.0);
        let error = midq::rank_error(&sample, a, p).unwrap();
        assert_eq!(error, (below - p).max(p - through).max(0.0));
        assert!(midq::quantile_loss(&sample, a, p).unwrap() <= error + 1e-15);

        let value = data[0];
        assert_eq!(sample.left_quantile(sample.cdf(value).unwrap()), Ok(value));
        assert_eq!(sample.mid_quantile(sample.mid_cdf(value).unwrap()), Ok(value.into()));
        let inner = f64::from(data[data.len() / 2]).midpoint(value.into());
        assert!(
            (sample.mid_quantile(sample.continuous_cdf(inner).unwrap()).unwrap() - inner).abs()
                < 1e-11
        );
    }
}

#[test]
fn the_penalty_is_paid_by_unequal_pairs() {
    let data = [1i16, 2, 3, 3, 4, 4, 4, 5, 6, 6, 7];
    let sample = Sorted::new(&data).unwrap();
    let pairs = data.iter().flat_map(|a| data.iter().map(move |b| (a.min(b), a.max(b))));
    let losses = pairs.map(|(a, b)| {
        data.iter().filter(|value| a < value && *value < b).count() + 3 * usize::from(a != b)
    });
    let expected = losses.sum::<usize>() as f64 / 11f64.powi(3);
    assert!((midq::mean_loss(&sample, 3.0 / 11.0).unwrap() - expected).abs() < 1e-15);
    let rows: Vec<_> = (1..).zip(data).flat_map(|(at, value)| [at, value]).collect();
    assert_eq!(midq::box_loss(&rows, &[9, 2], &[2, 6]), Ok(6.0 / 11.0));
}
