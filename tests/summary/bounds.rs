//! No bound is ever broken: for any order, ties, infinities, capacity, merge tree or budget.

use midq::summary::{Focus, Summary, SummaryView, inspect, max_encoded_len};
use midq::{
    Approximation, Certified, Distribution, Element, Error, MAX_COUNT, Method, Point,
    QuartileSummary, Ranked, Sorted, Word,
};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;

use crate::oracle::{Owned, Truth, decode, empty, encode, saved, summarise, summarise_counts};
use crate::streams::{every_shape, stream};

/// Any shape, at any scale, with a few values from the ends of the type or anywhere in it.
fn any_values<T: Element>(random: &mut Random, most: usize) -> Vec<T> {
    let len = random.random_range(0..=most) >> random.random_range(0..6);
    let (shape, scale) = (*every_shape().choose(random).unwrap(), random.random_range(-1..6));
    let stream = stream(shape, len, random.random());
    let mut values: Vec<T> = stream.iter().map(|x| T::from_f64(x * 10f64.powi(scale))).collect();
    for _ in 0..random.random_range(0..3) * len.min(4) {
        let anywhere = T::from_key(T::Key::truncate(random.random()));
        let value = *[T::LOWEST, T::HIGHEST, T::from_f64(-0.0), anywhere].choose(random).unwrap();
        if !value.is_nan() {
            values[random.random_range(0..len)] = value;
        }
    }
    values
}

fn any_summary<T: Element>(random: &mut Random) -> Owned<T> {
    let focus = if random.random() { Focus::Even } else { Focus::Tails };
    empty(*[8, 9, 13, 31, 64, 101, 129, 210, 300].choose(random).unwrap(), focus)
}

/// Runs a property for all eight element types.
macro_rules! for_every_type {
    ($property:ident, $cases:literal) => {
        for seed in 0..$cases {
            let random = &mut Random::seed_from_u64(seed);
            $property::<f32>(random);
            $property::<f64>(random);
            $property::<i16>(random);
            $property::<u16>(random);
            $property::<i32>(random);
            $property::<u32>(random);
            $property::<i64>(random);
            $property::<u64>(random);
        }
    };
}

#[test]
fn pushes_keep_the_bounds_and_equal_a_bulk_extend() {
    fn property<T: Element>(random: &mut Random) {
        let values = any_values::<T>(random, 20_000);
        let mut pushed = any_summary(random);
        values.iter().for_each(|&value| pushed.push(value).unwrap());
        let truth = Truth::of(&values);
        truth.check(&pushed);
        assert!(pushed.is_exact() || truth.distinct() > pushed.capacity());
        assert!(!pushed.is_exact() || truth.distinct() == pushed.knot_count());
        assert_eq!(saved(&summarise(&values, pushed.capacity(), pushed.focus())), saved(&pushed));
    }
    for_every_type!(property, 60);
}

#[test]
fn any_history_keeps_the_bounds() {
    fn property<T: Element>(random: &mut Random) {
        let heaviest = *[1, 1, 8, 26, 31, 45].choose(random).unwrap();
        let mut parts: Vec<_> = (0..6).map(|_| (any_summary::<T>(random), Vec::new())).collect();
        while !parts.is_empty() {
            let (mut summary, mut pairs) = parts.swap_remove(random.random_range(0..parts.len()));
            for value in any_values::<T>(random, 1000) {
                let weight = 1 << (random.random_range(0..heaviest) * random.random_range(0..2));
                summary.push_count(value, weight).unwrap();
                pairs.push((value, weight));
            }
            let truth = Truth::weighted(pairs.clone());
            truth.check(&summary);
            if random.random() {
                let bytes = encode(&summary, random.random_range(64..300));
                let needed = inspect(&bytes).unwrap().capacity;
                summary = decode(&bytes, needed + random.random_range(0..3));
                truth.check(&summary);
            }
            if let Some((other, its_pairs)) = parts.last_mut() {
                let mut from_bytes = other.clone();
                from_bytes.merge_payload(&saved(&summary)).unwrap();
                other.merge(&summary).unwrap();
                assert!(from_bytes.knots().eq(other.knots()));
                its_pairs.extend(pairs);
                Truth::weighted(its_pairs.clone()).check(other);
            }
        }
    }
    for_every_type!(property, 20);
}

#[test]
fn a_merge_is_exact_while_the_distinct_values_fit() {
    fn property<T: Element>(random: &mut Random) {
        let [first, second] = [(); 2].map(|()| any_values::<T>(random, 300));
        let truth = Truth::of(&[&first[..], &second].concat());
        let mut merged = summarise(&first, truth.distinct().max(8), Focus::Even);
        merged.merge(&summarise(&second, 300, Focus::Tails)).unwrap();
        assert!(merged.is_exact());
        truth.check(&merged);
    }
    for_every_type!(property, 20);
}

#[test]
fn exactness_lasts_to_the_capacity_under_any_counts() {
    fn property<T: Element>(random: &mut Random) {
        let mut summary = any_summary::<T>(random);
        let (slots, heaviest) =
            (summary.capacity(), *[10, 16, 22, 30, 40, 50].choose(random).unwrap());
        let distinct = if heaviest < 30 { slots } else { slots / 2 };
        let mut pairs: Vec<_> = (0..distinct).map(|value| (T::from_f64(value as f64), 1)).collect();
        pairs.extend(
            (0..200)
                .map(|_| {
                    (random.random_range(0..distinct) as f64, random.random_range(1..1 << heaviest))
                })
                .map(|(value, count)| (T::from_f64(value), count)),
        );
        let mut other = summary.clone();
        for &(value, count) in &pairs {
            if random.random() { &mut summary } else { &mut other }
                .push_count(value, count)
                .unwrap();
        }
        summary.merge_payload(&saved(&other)).unwrap();
        assert!(summary.is_exact() && summary.capacity() >= distinct);
        Truth::weighted(pairs).check(&summary);
    }
    for_every_type!(property, 20);
}

#[test]
fn a_restored_summary_goes_on_as_if_never_stopped() {
    fn property<T: Element>(random: &mut Random) {
        let mut original = any_summary::<T>(random);
        let slots = original.capacity();
        let start = *[0, 0, (1 << 31) - 500, (1 << 32) - 500, 1 << 50].choose(random).unwrap();
        original.push_count(T::default(), start).unwrap();
        let values = any_values::<T>(random, 3000);
        let (before, after) = values.split_at(random.random_range(0..=values.len()));
        original.extend(before).unwrap();
        assert!(original.encoded_len() <= max_encoded_len::<T>(slots));
        let mut restored = decode::<T>(&saved(&original), slots);
        original.extend(after).unwrap();
        restored.extend(after).unwrap();
        assert_eq!(saved(&restored), saved(&original));
    }
    for_every_type!(property, 40);
}

#[test]
fn every_budget_gives_true_bounds_or_an_untouched_buffer() {
    let values: Vec<f32> = stream("point masses", 5000, 1).iter().map(|&x| x as f32).collect();
    let truth = Truth::of(&values);
    for focus in [Focus::Even, Focus::Tails] {
        let summary = summarise(&values, 24, focus);
        for budget in 0..summary.encoded_len() + 2 {
            let mut bytes = vec![0xA5; budget];
            let Ok(written) = summary.encode(&mut bytes) else {
                assert!(budget < 24 && bytes.iter().all(|&byte| byte == 0xA5));
                continue;
            };
            let info = inspect(&bytes[..written]).unwrap();
            assert_eq!(info.is_lossless, budget >= summary.encoded_len());
            truth.check(&decode(&bytes[..written], info.capacity));
        }
    }
}

#[test]
fn payloads_have_true_bounds_where_counts_fill_their_leading_bits() {
    let values: Vec<i32> = stream("normal", 300, 6).iter().map(|x| (x * 1e4) as i32).collect();
    for total in [(1 << 32) - 1, 1 << 32, (1 << 33) - 1, (1 << 45) - 1, MAX_COUNT - 1, MAX_COUNT] {
        // Nearly all the weight at one inner value, or most of it spread out.
        for each in [1, total / 301] {
            let mut pairs: Vec<_> = values.iter().map(|&value| (value, each)).collect();
            pairs.push((7, total - 300 * each));
            for focus in [Focus::Even, Focus::Tails] {
                let summary = summarise_counts(&pairs, 64, focus);
                let truth = Truth::weighted(pairs.clone());
                truth.check(&summary);
                for budget in (24..summary.encoded_len()).step_by(3) {
                    let mut bytes = vec![0; budget];
                    match summary.encode(&mut bytes) {
                        Ok(len) => truth.check(&decode(&bytes[..len], 64)),
                        Err(error) => assert!(error == Error::BufferTooSmall && budget < 40),
                    }
                }
            }
        }
    }
}

#[test]
fn the_largest_header_fits_64_bytes() {
    for focus in [Focus::Even, Focus::Tails] {
        let mut summary = empty::<f64>(64, focus);
        assert_eq!(summary.push_count(f64::NAN, u64::MAX), Err(Error::Nan));
        let mut pairs = vec![(f64::MIN, MAX_COUNT / 2), (f64::MAX, 1)];
        pairs.extend((1..17).map(|x| (f64::from(x).sqrt(), MAX_COUNT / 33)));
        pairs.iter().for_each(|&(value, count)| summary.push_count(value, count).unwrap());
        Truth::weighted(pairs).check(&decode(&encode(&summary, 64), 64));
    }
}

#[test]
fn single_pushes_pass_the_counts_at_which_counters_widen() {
    let values: Vec<i32> = stream("normal", 4000, 2).iter().map(|x| (x * 1e6) as i32).collect();
    let (first, rest) = values.split_at(400);
    for boundary in [1u64 << 31, 1 << 32, 1 << 33, 1 << 59] {
        let mut pairs: Vec<_> = first.iter().map(|&x| (x, (boundary - 1000) / 400)).collect();
        pairs.extend(rest.iter().map(|&x| (x, 1)));
        let summary = summarise_counts(&pairs, 101, Focus::Even);
        assert_eq!(summary.capacity(), 50);
        Truth::weighted(pairs).check(&summary);
        assert!(summary.cdf_error().unwrap() < 0.04, "{:?}", summary.cdf_error());
    }
}

#[test]
fn an_exact_summary_answers_as_the_sorted_sample_does() {
    let mut values: Vec<u16> = stream("ADC counts", 3000, 3).iter().map(|&x| x as u16).collect();
    let summary = summarise(&values, 128, Focus::Even);
    values.sort_unstable();
    let (exact, sample) = (summary.exact().unwrap(), Sorted::new(&values).unwrap());
    for p in (0..=200).map(|step| f64::from(step) / 200.0) {
        for method in [Method::Left, Method::Right, Method::Mid, Method::Linear, Method::Hf8] {
            assert_eq!(exact.quantile(p, method), sample.quantile(p, method));
        }
        assert_eq!(summary.mid_quantile(p), sample.mid_quantile(p));
    }
    assert_eq!(QuartileSummary::of(&summary), QuartileSummary::of(&sample));
    assert_eq!(midq::mean(&summary), midq::mean(&sample));
}

#[test]
fn an_approximate_summary_says_so() {
    let summary = summarise(&stream("uniform", 50_000, 4), 100, Focus::Even);
    assert_eq!(summary.exact().err(), Some(Error::Approximate));
    assert_eq!(midq::mean(&summary), Err(Error::Approximate));
    assert!((midq::mean(&Approximation(&summary)).unwrap() - 0.5).abs() < 0.01);
    let quartiles = QuartileSummary::of(&summary).unwrap();
    assert!(!quartiles.is_exact && (quartiles.q3 - 0.75).abs() < 0.01);
}

#[test]
fn shares_accept_points_between_integers() {
    let summary = summarise(&[1u16, 2, 2, 3, 9], 8, Focus::Even);
    assert_eq!(summary.share_above(Point::real(1.5)).unwrap().estimate(), 0.8);
    assert_eq!(summary.share_below(Point::real(2.5)).unwrap().most, 3);
    assert_eq!(summary.cdf_bounds(Point::real(-4.0)).unwrap().upper(), 0.0);
    assert_eq!(summary.loss_bounds(Point::real(3.5), Point::real(1.5)).unwrap().lower(), 0.6);
    assert_eq!(summary.cdf_bounds(Point::real(f64::NAN)), Err(Error::Nan));
}

#[test]
fn a_static_summary_is_used_through_a_view() {
    static SHARED: std::sync::Mutex<Summary<i16, 16>> =
        std::sync::Mutex::new(Summary::new(Focus::Tails));
    let view: &mut SummaryView<i16> = &mut *SHARED.lock().unwrap();
    view.extend(&[3, -1, 2]).unwrap();
    assert_eq!(view.quantile(0.5).unwrap().value, 2);
    assert_eq!(midq::mean(&view.borrowed()), Ok(4.0 / 3.0));
}
