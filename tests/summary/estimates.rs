//! With no options, an estimate is near the true value, and not only within its bounds.

use midq::Ratio;
use midq::summary::Focus;

use crate::oracle::*;
use crate::streams::stream;

/// Lognormal with parameters 3 and 0.5.
fn latencies(len: usize, seed: u64) -> Vec<f32> {
    stream("normal", len, seed).iter().map(|x| (3.0 + 0.5 * x).exp() as f32).collect()
}

/// How far the estimate at `parts` in 10,000 is from the true value, as a share of that.
fn miss(summary: &Owned<f32>, sorted: &[f32], parts: u32) -> f32 {
    let truth = sorted[(sorted.len() * parts as usize).div_ceil(10_000) - 1];
    (summary.quantile(Ratio::new(parts, 10_000)).unwrap().value / truth - 1.0).abs()
}

#[test]
fn a_lone_outlier_moves_neither_the_tail_nor_the_mean() {
    let outliers = [30_000.0, 1e30, f32::INFINITY];
    for (seed, place) in [0, 10, 5000, 60_000, 99_999].into_iter().enumerate() {
        for outlier in outliers {
            let mut values = latencies(100_000, seed as u64);
            values[place] = outlier;
            let whole = summarise(&values, 210, Focus::Even);
            let merged =
                merge_all(values.chunks(1000).map(|part| summarise(part, 210, Focus::Even)));
            let sent = decode::<f32>(&encode(&whole, 51), 210);
            values.sort_by(f32::total_cmp);
            for parts in [1, 10, 9900, 9990, 9999] {
                let misses = [&whole, &merged].map(|summary| miss(summary, &values, parts));
                assert!(
                    misses[0] < 0.04 && misses[1] < 0.08,
                    "{outlier} at {place}, {parts}: {misses:?}"
                );
            }
            for parts in [500, 5000, 9500, 9900] {
                assert!(miss(&sent, &values, parts) < 0.15, "{outlier} at {place}, sent, {parts}");
            }
            if outlier.is_finite() {
                let (truth, mean) = (Truth::of(&values).mean().0, whole.mean_bounds().unwrap());
                assert!((mean.value / truth - 1.0).abs() < 0.01, "{truth}: {mean:?}");
            }
        }
    }
}

#[test]
fn bursts_in_a_thousand_merged_parts_keep_their_tail() {
    for seed in 0..8 {
        let [chances, sizes] = [("uniform", 100), ("normal", 200)]
            .map(|(shape, more)| stream(shape, 500, seed + more));
        let burst =
            |stretch: usize| if chances[stretch] < 0.1 { 3.0 + sizes[stretch] } else { 0.0 };
        let noise = stream("normal", 1_000_000, seed).into_iter().enumerate();
        let mut values: Vec<_> =
            noise.map(|(time, x)| (0.3 * x + burst(time / 2000)).exp() as f32).collect();
        let merged = merge_all(values.chunks(1000).map(|part| summarise(part, 210, Focus::Even)));
        values.sort_by(f32::total_cmp);
        let misses = [9900, 9990, 9999].map(|parts| miss(&merged, &values, parts));
        assert!(misses.iter().all(|&miss| miss < 0.08), "{seed}: {misses:?}");
    }
}

#[test]
fn merged_estimates_do_not_snap_to_round_numbers() {
    let values = latencies(200_000, 9);
    let merged =
        merge_as_tree(values.chunks(2000).map(|part| summarise(part, 210, Focus::Even)).collect());
    let estimates = merged.quantiles((1..1000).map(|level| Ratio::new(level, 1000)));
    let mut estimates: Vec<_> = estimates.map(|estimate| estimate.unwrap().value).collect();
    let round = estimates.iter().filter(|value| value.to_bits().trailing_zeros() >= 10).count();
    estimates.dedup();
    assert!(round < 20 && estimates.len() == 999, "{round} of {}", estimates.len());
}

/// An hour of a 12-bit converter.
fn hour(seed: u64) -> Vec<u16> {
    stream("normal", 3600, seed).iter().map(|x| (2000.0 + 300.0 * x) as u16).collect()
}

#[test]
fn a_running_total_kept_in_51_bytes_reaches_a_steady_error() {
    let (mut total, mut all, mut errors) = (Vec::new(), Vec::new(), Vec::new());
    for seed in 0..600 {
        let mut summary =
            if seed == 0 { empty(82, Focus::Even) } else { decode::<u16>(&total, 82) };
        summary.merge_payload(&encode(&summarise(&hour(seed), 82, Focus::Even), 51)).unwrap();
        all.extend(hour(seed));
        total = encode(&summary, 51);
        errors.push(decode::<u16>(&total, 82).cdf_error().unwrap());
    }
    let (summary, truth) = (decode::<u16>(&total, 82), Truth::of(&all));
    truth.check(&summary);
    assert!(
        errors[599] < 0.14 && errors[599] < 1.5 * errors[99],
        "{} then {}",
        errors[99],
        errors[599]
    );
    for level in [50, 500, 950] {
        let value = summary.quantile(Ratio::new(level, 1000)).unwrap().value;
        assert!(truth.rank_error(value, level) < 0.05, "{value} at {level}");
    }
}

#[test]
fn saving_in_128_bytes_at_each_reading_stays_accurate() {
    let (readings, mut summary) = (hour(1), empty::<u16>(82, Focus::Even));
    for &reading in &readings {
        summary.push(reading).unwrap();
        summary = decode(&encode(&summary, 128), 82);
    }
    Truth::of(&readings).check(&summary);
    assert!(summary.cdf_error().unwrap() < 0.03, "{:?}", summary.cdf_error());
}

#[test]
fn saving_again_with_nothing_new_settles_at_once() {
    let again = |bytes: &[u8]| encode(&decode::<u16>(bytes, 82), 51);
    let mut bytes = encode(&summarise(&hour(2), 82, Focus::Even), 51);
    let error = |bytes: &[u8]| decode::<u16>(bytes, 82).cdf_error().unwrap();
    bytes = again(&bytes);
    let second = error(&bytes);
    (0..100).for_each(|_| bytes = again(&bytes));
    assert!(second < 0.08 && error(&bytes) <= 1.2 * second, "{second} then {}", error(&bytes));
}
