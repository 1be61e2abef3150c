//! Hosseini's summaries against the data that they stand for.

use midq::coarsening::{Bracket, Coarsening, best_points, with_contaminated, with_missing};
use midq::models::{Family, Model};
use midq::summary::{Focus, Summary};
use midq::{Distribution, Error, MAX_COUNT, Method, Ratio, Sorted};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;

const WORKED: [i32; 10] = [9, 10, 11, 21, 26, 48, 56, 60, 60, 99];
const STEPS: usize = 24;

/// With or without ties, and at an offset, so that one draw may lie wholly beyond another.
fn draw(len: usize, random: &mut Random) -> Vec<i32> {
    let span = [3, 20, 100_000][random.random_range(0..3)];
    let offset = span * random.random_range(-1..=1);
    (0..len).map(|_| offset + random.random_range(0..span)).collect()
}

fn sorted(mut data: Vec<i32>) -> Vec<i32> {
    data.sort();
    data
}

fn ratio(step: usize) -> Ratio {
    Ratio::new(step as u32, STEPS as u32)
}

fn left(sorted: &[i32], step: usize) -> i32 {
    sorted[(sorted.len() * step).div_ceil(STEPS).max(1) - 1]
}

fn share(data: &[i32], is_counted: impl Fn(i32) -> bool) -> f64 {
    data.iter().filter(|&&value| is_counted(value)).count() as f64 / data.len() as f64
}

fn loss(data: &[i32], a: i32, b: i32) -> f64 {
    share(data, |value| a.min(b) < value && value < a.max(b))
}

fn check(bracket: Bracket<i32>, whole: &[i32], step: usize, truth: i32) {
    let Bracket { value, lower, upper, levels, rank_error } = bracket;
    let context = format!("{bracket:?} at {step}/{STEPS} of {whole:?}");
    assert!(lower.is_none_or(|it| it <= truth) && upper.is_none_or(|it| truth <= it), "{context}");
    let (below, through) = (share(whole, |it| it < value), share(whole, |it| it <= value));
    assert!(below <= levels[1] && levels[0] <= through, "{context}");
    let p = step as f64 / STEPS as f64;
    assert!((below - p).max(p - through).max(loss(whole, value, truth)) <= rank_error, "{context}");
}

#[test]
fn best_points_lose_at_most_half_a_cell() {
    let mut random = Random::seed_from_u64(5);
    for _ in 0..2000 {
        let data = sorted(draw(random.random_range(1..80), &mut random));
        let mut points = vec![0; random.random_range(1..20)];
        let limit = 0.5 / points.len() as f64;
        let summary = best_points(&Sorted::new(&data).unwrap(), &mut points).unwrap();
        for step in 0..=STEPS {
            let estimate = summary.left_quantile(ratio(step)).unwrap();
            assert!(loss(&data, estimate, left(&data, step)) <= limit);
        }
    }
}

#[test]
fn best_points_refuse_what_they_cannot_vouch_for() {
    let mut summary = Summary::<i32, 8>::new(Focus::Even);
    (0..100).try_for_each(|value| summary.push(value)).unwrap();
    assert_eq!(best_points(&summary, &mut [0; 3]), Err(Error::Approximate));
    assert_eq!(best_points(&Sorted::new(&WORKED).unwrap(), &mut []), Err(Error::BufferTooSmall));
    // Only the last point, at ln 6 times the scale, is beyond the greatest `f64`.
    let (vast, mut points) = (Model::new(Family::Exponential, 0.0, 1.5e308).unwrap(), [7.0; 3]);
    assert_eq!(best_points(&vast, &mut points), Err(Error::Overflow));
    assert_eq!(points, [7.0; 3]);
}

#[test]
fn brackets_hold_whatever_is_missing_or_bad() {
    let mut random = Random::seed_from_u64(6);
    for _ in 0..3000 {
        let part = sorted(draw(random.random_range(1..30), &mut random));
        let extra = draw(random.random_range(0..12), &mut random);
        let whole = sorted([&part[..], &extra].concat());
        let [of_part, of_whole] = [&part, &whole].map(|data| Sorted::new(data).unwrap());
        for step in 0..=STEPS {
            let (count, p) = (extra.len() as u64, ratio(step));
            check(with_missing(&of_part, count, p).unwrap(), &whole, step, left(&whole, step));
            check(with_contaminated(&of_whole, count, p).unwrap(), &part, step, left(&part, step));
        }
    }
}

#[test]
fn worked_brackets() {
    let sample = Sorted::new(&WORKED).unwrap();
    let both =
        [(with_missing(&sample, 2, 0.5), 1.0 / 12.0), (with_contaminated(&sample, 2, 0.5), 0.125)];
    for (bracket, rank_error) in both {
        let bracket = bracket.unwrap();
        assert_eq!((bracket.lower, bracket.value, bracket.upper), (Some(21), 26, Some(48)));
        assert!((bracket.rank_error - rank_error).abs() < 1e-14);
    }
    let top = with_missing(&sample, 2, 0.95).unwrap();
    assert_eq!((top.lower, top.upper), (Some(99), None));
    assert_eq!(with_missing(&sample, 0, 0.5).unwrap().rank_error, 0.0);
    assert_eq!(with_missing(&sample, MAX_COUNT, 0.5), Err(Error::Overflow));
    assert_eq!(with_contaminated(&sample, 10, 0.5), Err(Error::TooFewValues));
}

#[test]
fn block_bounds_hold() {
    let mut random = Random::seed_from_u64(7);
    for _ in 0..3000 {
        let (stride, is_even) = (random.random_range(1..6), random.random());
        let mut halves = [(); 2].map(|()| Coarsening::new(stride, [0; 200]).unwrap());
        let mut whole = Vec::new();
        for _ in 0..random.random_range(1..7) {
            let rest = if is_even { 0 } else { random.random_range(0..stride) };
            let mut block = draw(stride * random.random_range(0..12) + rest, &mut random);
            whole.extend(&block);
            let half = &mut halves[random.random_range(0..2)];
            half.add_block(&mut block).unwrap();
            // A query between blocks must not leave later ones unsorted.
            half.sorted().ok();
        }
        let ([mut merged, other], whole) = (halves, sorted(whole));
        merged.merge(&other).unwrap();
        assert_eq!(merged.count(), whole.len() as u64);
        let Ok(coarse) = merged.sorted() else {
            assert!(whole.len() <= 6 * stride);
            continue;
        };
        for step in 0..=STEPS {
            let right = whole[(whole.len() * step / STEPS).min(whole.len() - 1)];
            for (method, truth) in [(Method::Left, left(&whole, step)), (Method::Right, right)] {
                check(coarse.quantile(ratio(step), method).unwrap(), &whole, step, truth);
            }
        }
    }
}

#[test]
fn a_refused_block_changes_nothing() {
    assert_eq!(Coarsening::new(0, [0.0; 2]).err(), Some(Error::InvalidParameter));
    let mut coarsening = Coarsening::new(2, [0.0; 2]).unwrap();
    assert_eq!(coarsening.sorted().err(), Some(Error::Empty));
    coarsening.add_block(&mut [7.0, 8.0]).unwrap();
    assert_eq!(coarsening.sorted().err(), Some(Error::TooFewValues));
    coarsening.add_block(&mut [4.0, 3.0, 2.0, 1.0]).unwrap();
    assert_eq!(coarsening.add_block(&mut [1.0, f64::NAN, 3.0]), Err(Error::Nan));
    assert_eq!(coarsening.add_block(&mut [0.0; 5]), Err(Error::Full));
    let other_stride = Coarsening::new(3, [0.0; 2]).unwrap();
    assert_eq!(coarsening.merge(&other_stride), Err(Error::InvalidParameter));
    assert_eq!(coarsening.count(), 6);
    let coarse = coarsening.sorted().unwrap();
    assert_eq!(coarse.kept(), [2.0]);
    assert_eq!(coarse.quantile(0.5, Method::Linear), Err(Error::InvalidParameter));
}

#[test]
fn only_parts_that_agree_make_a_coarsening() {
    use midq::coarsening::Blocks;
    let mut first = Coarsening::new(3, [0; 8]).unwrap();
    first.add_block(&mut [7, 6, 5, 4, 3, 2, 1]).unwrap();
    let read = Blocks { stride: 3, blocks: 1, values: 7, is_uneven: true };
    assert_eq!(first.parts(), (read, &[3, 6][..]));
    assert_eq!(Coarsening::from_parts(read, [3, 6]).unwrap().parts(), first.parts());
    for wrong in [
        Blocks { stride: 0, ..read },
        Blocks { blocks: 2, ..read },
        Blocks { values: 6, ..read },
        Blocks { values: 10, ..read },
        Blocks { is_uneven: false, ..read },
    ] {
        assert_eq!(
            Coarsening::from_parts(wrong, [3, 6]).err(),
            Some(midq::Error::InvalidParameter)
        );
    }
    assert_eq!(Coarsening::from_parts(read, [3.0, f64::NAN]).err(), Some(midq::Error::Nan));
}
