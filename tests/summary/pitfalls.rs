//! Faults that users have met in other summaries.

use midq::summary::{Focus, MAX_CAPACITY, Slot};
use midq::{Distribution, Error, MAX_COUNT, Ratio};

use crate::oracle::*;

/// A permutation of 0 to 99,999.
pub fn permutation() -> Vec<u32> {
    (0..100_000).map(|index| 7919 * index % 100_000).collect()
}

#[test]
fn an_empty_summary_has_no_answers_and_one_value_is_every_quantile() {
    let mut summary = summarise(&[1.0f32, 2.0], 8, Focus::Tails);
    summary.reset();
    assert_eq!((summary.count(), summary.focus()), (0, Focus::Tails));
    assert_eq!(summary.quantile(0.5), Err(Error::Empty));
    assert_eq!(summary.cdf_bounds(1.0), Err(Error::Empty));
    assert_eq!(summary.mid_quantile(0.5), Err(Error::Empty));
    assert_eq!((summary.min(), summary.cdf_error()), (Err(Error::Empty), Err(Error::Empty)));
    summary.push(42.0).unwrap();
    Truth::of(&[42.0]).check(&summary);
    for p in [-0.1, 1.1, f64::NAN] {
        assert_eq!(summary.quantile(p), Err(Error::InvalidProbability));
    }
}

#[test]
fn nans_are_refused_and_counted() {
    let mut summary = empty::<f32>(8, Focus::Even);
    let values = [7.0, f32::NAN, 1.0, -f32::NAN, 4.0];
    assert_eq!(summary.push(f32::NAN), Err(Error::Nan));
    assert_eq!(summary.extend(&values), Err(Error::Nan));
    assert_eq!((summary.count(), summary.refused()), (0, 3));
    assert_eq!(summary.extend_skipping_nans(&values), Ok(2));
    assert_eq!(summary.quantile(0.5).unwrap().value, 4.0);
    summary.merge(&decode(&saved(&summary), 8)).unwrap();
    assert_eq!((summary.count(), summary.refused()), (6, 10));
}

#[test]
fn storage_outside_the_limits_is_refused() {
    let error = |slots| Owned::<u16>::with_storage(vec![Slot::EMPTY; slots], Focus::Even).err();
    assert_eq!(error(7), Some(Error::BufferTooSmall));
    assert_eq!(error(MAX_CAPACITY + 1), Some(Error::InvalidParameter));
}

#[test]
fn the_largest_summary_holds_every_16_bit_value() {
    let values: Vec<u16> = (0..=u16::MAX).collect();
    let summary = decode::<u16>(&saved(&summarise(&values, MAX_CAPACITY, Focus::Even)), 1 << 16);
    assert!(summary.is_exact());
    assert_eq!(summary.quantile(0.5).unwrap().value, 32767);
}

#[test]
fn ties_give_values_that_occurred() {
    let block = [512u16, 512, 512, 512, 512, 512, 513, 513, 513, 900];
    let summary = summarise(&block.repeat(10_000), 8, Focus::Even);
    assert_eq!([0.5, 0.75, 0.95].map(|p| summary.quantile(p).unwrap().value), [512, 513, 900]);
    for (p, expected) in [(0.25, 512.0), (0.5, 512.0 + 4.0 / 9.0), (0.85, 706.5)] {
        assert!((summary.mid_quantile(p).unwrap() - expected).abs() < 1e-9);
    }
}

#[test]
fn a_probability_is_not_rounded_over_a_boundary() {
    let summary = summarise(&(1..=25).collect::<Vec<i32>>(), 25, Focus::Even);
    assert_eq!([0.28, 0.56].map(|p| summary.quantile(p).unwrap().value), [7, 14]);
    assert_eq!(summary.quantile(Ratio::new(28, 100)).unwrap().value, 7);
}

#[test]
fn merging_keeps_the_bound_in_any_order() {
    let values = permutation();
    let part = |values: &[u32]| summarise(values, 100, Focus::Even);
    let parts: Vec<_> = values.chunks(1000).map(part).collect();
    let uneven = [part(&[]), part(&values[..1]), part(&values[1..])];
    for merged in [
        merge_all(parts.clone()),
        merge_all(parts.iter().rev().cloned()),
        merge_as_tree(parts),
        merge_all(uneven.clone()),
        merge_all(uneven.into_iter().rev()),
    ] {
        assert_eq!(merged.count(), 100_000);
        for (p, truth) in [(0.5, 49_999), (0.99, 98_999)] {
            let estimate = merged.quantile(p).unwrap();
            assert!(u64::from(estimate.value.abs_diff(truth)) <= estimate.ranks_off + 1);
            assert!(estimate.lower <= truth && truth <= estimate.upper);
        }
        assert!(merged.cdf_error().unwrap() < 0.02);
    }
}

#[test]
fn the_count_never_wraps() {
    let mut summary = summarise(&[1, 2, 3], 8, Focus::Even);
    for doublings in 1..=64 {
        let before = summary.clone();
        let result = summary.merge(&before);
        if doublings <= 58 {
            assert_eq!((result, summary.count()), (Ok(()), 3 << doublings));
        } else {
            assert_eq!((result, saved(&summary)), (Err(Error::Overflow), saved(&before)));
        }
        assert!(summary.is_exact() && summary.quantile(0.5).unwrap().value == 2);
    }
    summary.push_count(2, MAX_COUNT - summary.count() - 1).unwrap();
    assert_eq!(summary.extend(&[1, 2]), Err(Error::Overflow));
    assert_eq!(summary.push_count(1, u64::MAX), Err(Error::Overflow));
    assert_eq!((summary.push(2), summary.push(2)), (Ok(()), Err(Error::Overflow)));
    assert_eq!(summary.count(), MAX_COUNT);
}

#[test]
fn value_bounds_show_what_a_small_rank_error_hides() {
    let latency = |rank: u32| if rank < 99_200 { 10 + rank % 10 } else { 5000 };
    let values: Vec<_> = permutation().into_iter().map(latency).collect();
    for capacity in [8, 16] {
        let summary = summarise(&values, capacity, Focus::Even);
        for (p, truth) in [(0.99, 19), (0.995, 5000)] {
            let estimate = summary.quantile(p).unwrap();
            assert!(estimate.lower <= truth && truth <= estimate.upper);
            assert!(capacity == 8 || estimate.lower == estimate.upper);
        }
    }
}

#[test]
fn a_new_extreme_does_not_blur_a_heavily_tied_one() {
    let mut values: Vec<u32> = permutation().iter().map(|&x| x.clamp(30_000, 70_000)).collect();
    values.extend([70_001, 29_999, 70_002, 29_998]);
    let summary = summarise(&values, 100, Focus::Even);
    Truth::of(&values).check(&summary);
    assert!(summary.cdf_error().unwrap() < 0.01);
}
