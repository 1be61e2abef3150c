//! The light check for drift, against its definition on sorted copies.

use midq::drift::{Direction, Verdict};
use midq::summary::{Focus, Limits, Movement};
use midq::{Element, Error, Ratio};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::frames::bare;
use crate::oracle::*;
use crate::streams::stream;

/// Asserts that a movement holds the truth, which it must equal if `is_exact`.
fn check<T: Element>(
    found: Movement<T>,
    limits: Limits<T>,
    sides: &[Vec<(T, u64)>; 2],
    is_exact: bool,
) {
    let [before, after] = sides.clone().map(Truth::weighted);
    let cross =
        |a: &Truth<T>, b: &Truth<T>, value| u128::from(a.through(value)) * u128::from(b.count());
    let gaps = sides
        .iter()
        .flatten()
        .map(|&(at, _)| cross(&before, &after, at).abs_diff(cross(&after, &before, at)));
    let (scaled, whole) =
        (gaps.max().unwrap() * 1_000_000, u128::from(before.count()) * u128::from(after.count()));
    let (floor, ceil) = ((scaled / whole) as u32, scaled.div_ceil(whole) as u32);
    assert!(found.distance.lower <= floor && ceil <= found.distance.upper, "{floor}: {found:?}");

    let [from, to] = [before, after].map(|truth| truth.quantile(limits.level.numerator));
    let shift = T::from_f64(to.minus(from).abs());
    assert!(found.shift.lower <= shift && shift <= found.shift.upper, "{shift:?}: {found:?}");
    let direction = (from != to).then_some(if to > from { Direction::Up } else { Direction::Down });
    assert!(found.direction == direction || found.direction.is_none() && !is_exact);

    let verdicts = [
        (found.distance.verdict, ceil > limits.distance),
        (found.shift.verdict, shift > limits.shift),
    ];
    for (verdict, is_above) in verdicts {
        let right = if is_above { Verdict::Drifted } else { Verdict::NotDrifted };
        assert!(verdict == right || verdict == Verdict::CannotTell && !is_exact, "{found:?}");
    }
    assert!(
        !is_exact
            || found.distance.upper - found.distance.lower <= 3
                && found.shift.lower == found.shift.upper
    );
}

#[test]
fn the_bounds_hold_and_are_exact_for_exact_summaries() {
    fn trial<T: Element>(seed: u64) {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let sides = [(); 2].map(|()| {
            let (len, weight) = (
                [1, 12, 700][random.random_range(0..3)],
                [1, 1, 1 << 35][random.random_range(0..3)],
            );
            let (centre, scale) =
                (random.random_range(900.0..1100.0), [1.0, 60.0][random.random_range(0..2)]);
            stream("normal", len, random.random())
                .iter()
                .map(|x| (T::from_f64(centre + scale * x), weight))
                .collect::<Vec<_>>()
        });
        let [before, after] =
            sides.each_ref().map(|pairs| summarise_counts(pairs, 30, Focus::Even));
        let level = Ratio::new([0, 50, 500, 1000][random.random_range(0..4)], 1000);
        let limits = Limits { distance: 412_345, level, shift: T::from_f64(50.0) };
        check(
            after.movement(&before, limits).unwrap(),
            limits,
            &sides,
            before.is_exact() && after.is_exact(),
        );
        assert_eq!(
            after.movement_since_payload(&saved(&before), limits),
            after.movement(&before, limits)
        );
        check(
            after.movement_since_bare(&bare(&before, 40).unwrap(), limits).unwrap(),
            limits,
            &sides,
            false,
        );
    }
    for seed in 0..300 {
        trial::<u16>(seed);
        trial::<i64>(seed);
        trial::<f32>(seed);
    }
}

#[test]
fn a_measure_at_its_limit_is_not_drift() {
    let [before, after] =
        [[1u16, 2, 3, 4], [2, 3, 4, 5]].map(|values| summarise(&values, 8, Focus::Even));
    let verdicts = |distance, shift| {
        let found =
            after.movement(&before, Limits { distance, level: Ratio::HALF, shift }).unwrap();
        [found.distance.verdict, found.shift.verdict]
    };
    assert_eq!(verdicts(250_000, 1), [Verdict::NotDrifted; 2]);
    assert_eq!(verdicts(249_999, 0), [Verdict::Drifted; 2]);
    let still =
        before.movement(&before, Limits { distance: 0, level: Ratio::HALF, shift: 0 }).unwrap();
    assert_eq!((still.distance.upper, still.shift.upper, still.direction), (0, 0, None));
}

#[test]
fn one_value_among_very_many_still_moves_the_upper_bound() {
    let sides = [vec![(1u16, 1), (2, 1)], vec![(1, (1 << 40) + 1), (2, 1 << 40)]];
    let [few, many] = sides.each_ref().map(|pairs| summarise_counts(pairs, 30, Focus::Even));
    let limits = Limits { distance: 0, level: Ratio::new(0, 1000), shift: 0 };
    check(many.movement(&few, limits).unwrap(), limits, &sides, false);
    check(few.movement(&many, limits).unwrap(), limits, &sides, false);
}

#[test]
fn a_shift_too_large_for_its_type_is_still_drift() {
    let [low, high] = [-30_000i16, 30_000].map(|value| summarise(&[value], 8, Focus::Even));
    let found = low
        .movement(&high, Limits { distance: 999_999, level: Ratio::HALF, shift: i16::MAX })
        .unwrap();
    assert_eq!((found.shift.lower, found.shift.verdict), (i16::MAX, Verdict::Drifted));
    assert_eq!((found.distance.lower, found.direction), (1_000_000, Some(Direction::Down)));

    let [finite, infinite] = [1.0, f32::INFINITY].map(|value| summarise(&[value], 8, Focus::Even));
    let limits = Limits { distance: 0, level: Ratio::HALF, shift: 0.0 };
    assert_eq!(infinite.movement(&finite, limits).unwrap().shift.lower, f32::INFINITY);
    assert_eq!(infinite.movement(&infinite, limits).unwrap().shift.verdict, Verdict::NotDrifted);
}

#[test]
fn bad_limits_and_empty_sides_are_refused() {
    let (some, none) = (summarise(&[1.0f32], 8, Focus::Even), empty(8, Focus::Even));
    let good = Limits { distance: 1_000_000, level: Ratio::HALF, shift: 0.0 };
    assert_eq!([some.movement(&none, good), none.movement(&some, good)], [Err(Error::Empty); 2]);
    for (limits, error) in [
        (Limits { distance: 1_000_001, ..good }, Error::InvalidParameter),
        (Limits { shift: -1.0, ..good }, Error::InvalidParameter),
        (Limits { shift: f32::NAN, ..good }, Error::Nan),
        (Limits { level: Ratio::new(3, 2), ..good }, Error::InvalidProbability),
    ] {
        assert_eq!(some.movement(&some, limits), Err(error));
    }
    let other_type = saved(&summarise(&[1u16], 8, Focus::Even));
    assert_eq!(some.movement_since_payload(&other_type, good), Err(Error::WrongType));
}
