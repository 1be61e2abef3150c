//! Drift against its definitions, evaluated on the original readings.

use midq::comparison::{Levels, quantile_distance};
use midq::drift::{self, Direction, Drift, Interval, Verdict};
use midq::summary::{Focus, Summary};
use midq::{Certified, Counted, CountedEntry, Element, Error, Knot, Ratio, Sorted};
use midq::{Distribution, MAX_COUNT};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;

const LEVELS: [&[[f64; 2]]; 4] =
    [&[[0.0, 1.0]], &[[0.0, 0.025], [0.975, 1.0]], &[[0.25, 0.75]], &[[0.1, 0.2], [0.2, 0.5]]];

fn below<T: Element>(sorted: &[T], value: T) -> usize {
    sorted.partition_point(|other| *other < value)
}

fn through<T: Element>(sorted: &[T], value: T) -> usize {
    sorted.partition_point(|other| *other <= value)
}

fn apart<T: Element>(a: T, b: T) -> f64 {
    if a == b { 0.0 } else { (a.to_f64() - b.to_f64()).abs() }
}

/// How much more of `x` than of `y` is at or below the value.
fn cdf_excess<T: Element>(x: &[T], y: &[T], value: T) -> f64 {
    let excess = (through(x, value) * y.len()) as f64 - (through(y, value) * x.len()) as f64;
    excess / (x.len() * y.len()) as f64
}

/// The Kolmogorov–Smirnov distance, SQD, IQD and greatest shift, from every cell of width 1 / nm.
fn by_definition<T: Element>(x: &[T], y: &[T], levels: &[[f64; 2]]) -> [f64; 4] {
    let (n, m) = (x.len(), y.len());
    let distance = x.iter().chain(y).map(|&at| cdf_excess(x, y, at).abs()).fold(0.0, f64::max);
    let (mut sup, mut integral, mut shift) = (0f64, 0.0, 0f64);
    for cell in 0..n * m {
        let (a, b, cells) = (x[cell / m], y[cell / n], (n * m) as f64);
        let (low, high) = if a < b { (a, b) } else { (b, a) };
        let between = |data| below(data, high).saturating_sub(through(data, low));
        let loss = (between(x) * m + between(y) * n) as f64 / cells;
        for [start, end] in levels {
            let length = end.min((cell + 1) as f64 / cells) - start.max(cell as f64 / cells);
            if length > 0.0 {
                (sup, shift) = (sup.max(loss), shift.max(apart(a, b)));
                integral += loss * length;
            }
        }
    }
    [distance, sup, integral, shift]
}

fn intervals<T>(Drift { cdf, quantiles }: &Drift<T>) -> [Interval; 4] {
    [cdf.distance, quantiles.sup, quantiles.integral, quantiles.shift]
}

fn check<T: Element>(drift: &Drift<T>, x: &[T], y: &[T], truth: [f64; 4]) {
    // Only the integral's oracle rounds more than once.
    for ((bounds, truth), slack) in intervals(drift).iter().zip(truth).zip([0.0, 0.0, 1e-12, 0.0]) {
        let holds = bounds.lower <= truth + slack && truth - slack <= bounds.upper;
        assert!(holds, "{truth} is outside {bounds:?} for {x:?} and {y:?}");
    }
    assert_eq!(drift.cdf.place.is_some(), drift.cdf.distance.lower > 0.0);
    if let Some(place) = drift.cdf.place {
        let sign = if place.direction == Direction::Up { 1.0 } else { -1.0 };
        assert!(sign * cdf_excess(x, y, place.value) >= drift.cdf.distance.lower);
    }
    assert_eq!(drift.quantiles.largest.is_some(), drift.quantiles.shift.lower > 0.0);
    if let Some(shift) = drift.quantiles.largest {
        let [a, b] = [x, y].map(|it| Sorted::new(it).unwrap().left_quantile(shift.level).unwrap());
        assert_eq!(apart(shift.from, shift.to), drift.quantiles.shift.lower);
        assert!(match shift.direction {
            Direction::Up => a <= shift.from && shift.from < shift.to && shift.to <= b,
            Direction::Down => a >= shift.from && shift.from > shift.to && shift.to >= b,
        });
    }
}

/// True but careless knots: some values left out, some that never occurred, and bounds widened.
struct Loosened<T> {
    count: u64,
    knots: Vec<Knot<T>>,
}

impl<T: Element> Loosened<T> {
    fn new(sorted: &[T], random: &mut Random) -> Self {
        let (min, max, count) = (sorted[0], sorted[sorted.len() - 1], sorted.len() as u64);
        let (keep, slack) = (random.random(), random.random_range(1..5));
        let near = sorted.iter().flat_map(|&it| [it, T::from_f64(it.to_f64() + 1.0)]);
        let mut values: Vec<T> = near.filter(|it| *it <= max && random.random_bool(keep)).collect();
        values.extend([min, max]);
        values.sort_by_key(|value| value.key());
        values.dedup();
        let counts = values.iter().flat_map(|&it| [below(sorted, it), through(sorted, it)]);
        let mut widen = |exact: u64| {
            let [down, up] = [(); 2].map(|()| random.random_range(0..slack));
            [exact.saturating_sub(down), count.min(exact + up)]
        };
        let mut bounds: Vec<[u64; 2]> = counts.map(|exact| widen(exact as u64)).collect();
        let last = bounds.len() - 1;
        (bounds[0], bounds[last]) = ([0; 2], [count; 2]);
        for step in 1..=last {
            bounds[step][0] = bounds[step][0].max(bounds[step - 1][0]);
            bounds[last - step][1] = bounds[last - step][1].min(bounds[last - step + 1][1]);
        }
        let knot = |(value, pair): (T, &[[u64; 2]])| Knot {
            value,
            below: pair[0][0]..=pair[0][1],
            through: pair[1][0]..=pair[1][1],
        };
        Self { count, knots: values.into_iter().zip(bounds.chunks(2)).map(knot).collect() }
    }
}

impl<T: Element> Certified for Loosened<T> {
    type Observation = T;

    fn observations(&self) -> u64 {
        self.count
    }

    fn knots(&self) -> impl Iterator<Item = Knot<T>> + Clone {
        self.knots.iter().cloned()
    }
}

fn sample<T: Element>(random: &mut Random) -> Vec<T> {
    let span = [2, 6, 30, 1000][random.random_range(0..4)];
    let (offset, has_extremes) = (random.random_range(-span..span) / 2, random.random_bool(0.2));
    let len = random.random_range(1..60);
    let value = |_| match random.random_range(0..10) {
        0 if has_extremes => T::LOWEST,
        1 if has_extremes => T::HIGHEST,
        _ => T::from_f64(f64::from(offset + random.random_range(0..span))),
    };
    (0..len).map(value).collect()
}

fn bounds_hold<T: Element>() {
    let mut random = Random::seed_from_u64(4);
    for round in 0..1500 {
        let [mut x, mut y] = [(); 2].map(|()| sample::<T>(&mut random));
        let [small_x, small_y] = [&x, &y].map(|data| {
            let mut summary = Summary::<T, 12>::new(Focus::Even);
            summary.extend(data).map(|()| summary).unwrap()
        });
        let (exact_x, exact_y) = (Sorted::sort(&mut x).unwrap(), Sorted::sort(&mut y).unwrap());
        let (x, y) = (exact_x.as_slice(), exact_y.as_slice());
        let (loose_x, loose_y) = (Loosened::new(x, &mut random), Loosened::new(y, &mut random));
        let levels = Levels::new(LEVELS[round % LEVELS.len()]).unwrap();

        let exact = drift::between(&exact_x, &exact_y, levels).unwrap();
        assert!(intervals(&exact).iter().all(|bounds| bounds.lower == bounds.upper), "{exact:?}");
        let distance = quantile_distance(&exact_x, &exact_y, levels).unwrap();
        assert!((exact.quantiles.integral.lower - distance.integral).abs() < 1e-14);
        if small_x.is_exact() && small_y.is_exact() {
            assert_eq!(drift::between(&small_x, &small_y, levels), Ok(exact));
        }
        let truth = by_definition(x, y, levels.intervals());
        for drift in [
            Ok(exact),
            drift::between(&loose_x, &loose_y, levels),
            drift::between(&exact_x, &loose_y, levels),
            drift::between(&small_x, &exact_y, levels),
            drift::between(&small_x, &small_y, levels),
        ] {
            let drift = drift.unwrap();
            check(&drift, x, y, truth);
            assert!(drift.quantiles.integral.contains(exact.quantiles.integral.lower));
        }
    }
}

#[test]
fn bounds_hold_for_integers() {
    bounds_hold::<i16>();
    bounds_hold::<u32>();
}

#[test]
fn bounds_hold_for_floats() {
    bounds_hold::<f32>();
}

#[test]
fn summary_error_is_not_drift() {
    let summarise = |value: fn(u32) -> u32| {
        let mut summary = Summary::<u32, 210>::new(Focus::Even);
        (0..100_000).try_for_each(|index| summary.push(value(index))).map(|()| summary).unwrap()
    };
    let shuffled = summarise(|index| 7919 * index % 100_000);
    let same = drift::between(&shuffled, &summarise(|index| index), Levels::ALL).unwrap();
    assert!(intervals(&same).iter().all(|bounds| bounds.lower == 0.0));
    assert_eq!((same.cdf.place, same.quantiles.largest), (None, None));
    assert_eq!(same.cdf.distance.verdict(0.05), Ok(Verdict::NotDrifted));
    assert_eq!(same.cdf.distance.verdict(0.0), Ok(Verdict::CannotTell));

    let raised = summarise(|index| 7919 * index % 100_000 + 10_000);
    let moved = drift::between(&shuffled, &raised, Levels::ALL).unwrap();
    assert!(moved.cdf.distance.contains(0.1) && moved.quantiles.shift.contains(10_000.0));
    assert_eq!(moved.cdf.distance.verdict(0.05), Ok(Verdict::Drifted));
    assert_eq!(moved.quantiles.largest.unwrap().direction, Direction::Up);
}

#[test]
fn one_reading_in_the_greatest_count_is_seen() {
    let mut storage = [[CountedEntry::default(); 2]; 2];
    let [first, second] = &mut storage;
    let before = Counted::new([(0u64, MAX_COUNT)], first).unwrap();
    let after = Counted::new([(0, MAX_COUNT - 1), (9, 1)], second).unwrap();
    let drift = drift::between(&before, &after, Levels::ALL).unwrap();
    let (share, shift) = (1.0 / MAX_COUNT as f64, 9.0);
    assert_eq!(drift.cdf.distance, Interval { lower: share, upper: share });
    assert_eq!(drift.quantiles.shift, Interval { lower: shift, upper: shift });
    let level = drift.quantiles.largest.unwrap().level;
    assert_eq!(after.left_quantile(level), after.left_quantile(Ratio::new(1, 1)));
}

#[test]
fn a_share_that_equals_a_level_or_threshold_does_not_cross_it_at_any_count() {
    let mut random = Random::seed_from_u64(9);
    let bulk = Levels::new(&[[0.05, 0.95]]).unwrap();
    for bits in (0..55).flat_map(|bits| [bits; 40]) {
        let [a, b] = [(); 2].map(|()| random.random_range(1..=1u64 << bits));
        let [first, second] = &mut [[CountedEntry::default(); 2]; 2];
        let before = Counted::new([(0u64, 20 * a)], first).unwrap();
        let after = Counted::new([(0, 19 * b), (1000, b)], second).unwrap();
        let drift = drift::between(&before, &after, bulk).unwrap();
        assert_eq!(drift.cdf.distance, Interval { lower: 0.05, upper: 0.05 }, "{a} {b}");
        assert_eq!(drift.quantiles.shift, Interval { lower: 0.0, upper: 0.0 }, "{a} {b}");
    }
}

#[test]
fn a_verdict_needs_the_whole_interval() {
    let bounds = Interval { lower: 0.1, upper: 0.2 };
    let verdicts = [0.09, 0.1, 0.19, 0.2].map(|threshold| bounds.verdict(threshold).unwrap());
    use Verdict::*;
    assert_eq!(verdicts, [Drifted, CannotTell, CannotTell, NotDrifted]);
    assert_eq!(bounds.verdict(f64::NAN), Err(Error::Nan));
    assert_eq!(bounds.verdict(-0.1), Err(Error::InvalidParameter));
}

#[test]
fn no_readings_is_an_error() {
    let (empty, one) = (Summary::<u16, 8>::new(Focus::Even), Sorted::new(&[1]).unwrap());
    assert_eq!(drift::between(&empty, &one, Levels::ALL), Err(Error::Empty));
    assert_eq!(drift::quantile_drift(&one, &empty, Levels::ALL), Err(Error::Empty));
}

#[test]
fn doubles_read_as_singles_keep_their_bounds() -> midq::Result<()> {
    let mut random = Random::seed_from_u64(9);
    // From readings that all round apart, to those of which dozens round together.
    for (distinct, step) in [(2, 0.1), (500, 0.1), (500, 3e-8), (500, 1e-9)] {
        let mut draw = || 1.1 + step * f64::from(random.random_range(0..distinct));
        let (mut doubles, mut other): (Vec<_>, Vec<_>) =
            (0..300).map(|_| (draw(), draw() as f32)).unzip();
        let mut summary = Summary::<f64, 32>::new(Focus::Even);
        summary.extend(&doubles)?;
        let (doubles, other) = (Sorted::sort(&mut doubles)?, Sorted::sort(&mut other)?);
        let rounded: Vec<_> = doubles.as_slice().iter().map(|&value| value as f32).collect();
        for singles in [Sorted::new(&rounded)?, other] {
            let exact = drift::between(&singles, &drift::Singles(&doubles), Levels::ALL)?;
            assert_eq!(exact, drift::between(&singles, &Sorted::new(&rounded)?, Levels::ALL)?);
            let bounded = drift::between(&singles, &drift::Singles(&summary), Levels::ALL)?;
            check(
                &bounded,
                singles.as_slice(),
                &rounded,
                by_definition(singles.as_slice(), &rounded, LEVELS[0]),
            );
        }
    }
    Ok(())
}
