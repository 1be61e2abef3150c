//! The time that drift takes, and how often small summaries are too coarse for a verdict.

use std::any::type_name;
use std::hint::black_box;

use midq::comparison::Levels;
use midq::drift::{self, Verdict};
use midq::summary::{Focus, Summary};
use midq::{Element, Sorted};
use midq_benches::{generate, random, recordings, report, time};

/// A day of readings taken every five minutes.
const PERIOD: usize = 288;
const THRESHOLD: f64 = 0.5;
const PAYLOAD_BYTES: usize = 51;

type Small = Summary<f32, 82>;

fn through_a_payload(summary: &Small) -> Small {
    let (mut payload, mut received) = ([0; PAYLOAD_BYTES], Small::new(Focus::Even));
    let written = summary.encode(&mut payload).unwrap();
    received.decode(&payload[..written]).map(|()| received).unwrap()
}

/// The Kolmogorov–Smirnov distance as one would write it: a merge of two sorted samples.
fn merged_distance<T: Element>(first: &[T], second: &[T]) -> f64 {
    let (mut i, mut j, mut greatest) = (0, 0, 0);
    while i < first.len() && j < second.len() {
        let value = if first[i] < second[j] { first[i] } else { second[j] };
        i += first[i..].iter().take_while(|it| **it == value).count();
        j += second[j..].iter().take_while(|it| **it == value).count();
        greatest = greatest.max((i * second.len()).abs_diff(j * first.len()));
    }
    greatest as f64 / (first.len() * second.len()) as f64
}

fn compare_speed<T: Element>(shape: &str, len: usize) {
    let random = &mut random();
    let [mut first, mut second] = [len, len + 1].map(|len| generate::<T>(shape, len, random));
    let [before, after] = [&mut first, &mut second].map(|data| Sorted::sort(data).unwrap());
    let ours = || drift::kolmogorov_smirnov(black_box(&before), &after).unwrap().distance.lower;
    let theirs = || merged_distance(black_box(before.as_slice()), after.as_slice());
    assert_eq!(ours(), theirs());
    let element = type_name::<T>();
    let input = format!("two sorted {element}, n = {len}, {shape} (ns a value)");
    let values = 2.0 * len as f64;
    report(&format!("Kolmogorov-Smirnov distance of {input}"), "midq Rust", time(ours) / values);
    report(&format!("Kolmogorov-Smirnov distance of {input}"), "a merge", time(theirs) / values);
    let all = time(|| drift::between(black_box(&before), &after, Levels::ALL));
    report(&format!("every measure of drift of {input}"), "midq Rust", all / values);
}

fn main() {
    for len in [PERIOD, 100_000] {
        compare_speed::<f64>("random", len);
        compare_speed::<i16>("random", len);
        compare_speed::<f32>("few distinct", len);
    }
    for (name, data) in recordings() {
        let mut data: Vec<f32> = data.iter().map(|&value| value as f32).collect();
        let (mut exact, mut summaries) = (Vec::new(), Vec::new());
        for period in data.chunks_exact_mut(PERIOD) {
            let mut summary = Small::new(Focus::Even);
            summary.extend(period).unwrap();
            summaries.push(summary);
            exact.push(Sorted::sort(period).unwrap());
        }
        let payloads: Vec<_> = summaries.iter().map(through_a_payload).collect();
        let between = |pair: &[Small]| drift::between(&pair[0], &pair[1], Levels::ALL).unwrap();
        let truths =
            exact.windows(2).map(|it| drift::between(&it[0], &it[1], Levels::ALL).unwrap());
        let truths: Vec<_> = truths.collect();
        for (source, drifts) in [
            ("1 KB summaries", summaries.windows(2).map(between).collect::<Vec<_>>()),
            ("51-byte payloads", payloads.windows(2).map(between).collect()),
        ] {
            for (drift, truth) in drifts.iter().zip(&truths) {
                assert!(drift.cdf.distance.contains(truth.cdf.distance.lower));
                assert!(drift.quantiles.sup.contains(truth.quantiles.sup.lower));
                assert!(drift.quantiles.integral.contains(truth.quantiles.integral.lower));
                assert!(drift.quantiles.shift.contains(truth.quantiles.shift.lower));
            }
            let distances = || drifts.iter().map(|drift| drift.cdf.distance);
            let undecided =
                distances().filter(|it| it.verdict(THRESHOLD) == Ok(Verdict::CannotTell));
            let width: f64 = distances().map(|it| it.upper - it.lower).sum();
            let work = format!("drift between periods of {PERIOD}, {name}, from {source}");
            let percent = 100.0 / drifts.len() as f64;
            report(
                &format!("{work} (% with no verdict)"),
                "midq Rust",
                undecided.count() as f64 * percent,
            );
            report(
                &format!("{work} (mean width of the distance, %)"),
                "midq Rust",
                width * percent,
            );
        }
    }
}
