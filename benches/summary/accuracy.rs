//! Rank errors in a given number of bytes.

use midq::summary::Focus;
use midq::{Element, Ratio};
use midq_benches::{random, recordings, report};
use rand::RngExt;

use crate::oracle::{Owned, Truth, decode, encode, merge_all, merge_as_tree, summarise};
use crate::peers::{self, BYTES, HISTOGRAM, KLL, SKETCHES};
use crate::streams::{AWKWARD, HOSTILE, SMOOTH, stream};
use crate::{MILLION, OURS, capacity, floats};

const CAPACITY: usize = capacity::<f32>(BYTES);
const DRIFTING: [&str; 5] = ["sorted", "random walk", "slow sine", "sawtooth", "spike, then drift"];
const KLL_BOUND: &str = "KLL, with 99% confidence";

/// The most for p = 0.001 to 0.999, in percent.
pub fn worst(error: impl Fn(u32) -> f64) -> f64 {
    100.0 * (1..1000).map(error).fold(0.0, f64::max)
}

/// The more for p = 0.99 and 0.999, in percent of the tail's mass.
fn worst_in_tail(error: impl Fn(u32) -> f64) -> f64 {
    (error(990) * 1e4).max(error(999) * 1e5)
}

pub fn certified<T: Element>(summary: &Owned<T>) -> impl Fn(u32) -> f64 {
    |per_mille| summary.quantile(Ratio::new(per_mille, 1000)).unwrap().rank_error()
}

pub fn observed(truth: &Truth<f32>, quantile: impl Fn(f64) -> f32) -> impl Fn(u32) -> f64 {
    move |per_mille| truth.rank_error(quantile(f64::from(per_mille) / 1000.0), per_mille)
}

pub fn values_of(summary: &Owned<f32>) -> impl Fn(f64) -> f32 {
    |p| summary.quantile(p).unwrap().value
}

pub fn run() {
    let seed = random().random();
    let shapes = [&SMOOTH[..], &AWKWARD, &DRIFTING, &HOSTILE, &["ADC counts"]].concat();
    let generated = shapes.into_iter().map(|name| (name.to_owned(), stream(name, MILLION, seed)));
    for (name, values) in generated.chain(recordings()) {
        let values = floats(values);
        let (input, truth) =
            (format!("f32, n = {}, {name}, {BYTES} B", values.len()), Truth::of(&values));
        one_stream(&input, &values, &truth);
        if values.len() == MILLION {
            merging(&input, &values, &truth);
        }
    }
    let shapes = ["uniform", "normal", "ADC counts", "random walk", "slow sine"];
    let hours = shapes.map(|name| (name.to_owned(), stream(name, 3600, seed)));
    for (name, readings) in hours.into_iter().chain(recordings()) {
        let readings = in_12_bits(&readings[..readings.len().min(3600)]);
        payload::<u16>(&name, &readings, 1024);
        payload::<f32>(&name, &readings, BYTES);
    }
}

fn kll_bound() -> f64 {
    100.0 * peers::kll(&[], KLL.usual_size).normalized_rank_error()
}

fn one_stream(input: &str, values: &[f32], truth: &Truth<f32>) {
    let [even, tails] = [Focus::Even, Focus::Tails].map(|focus| summarise(values, CAPACITY, focus));
    truth.check(&even);
    truth.check(&tails);
    let work = format!("summary's certified error, {input} (% of n)");
    report(&work, OURS, worst(certified(&even)));
    report(&work, KLL_BOUND, kll_bound());

    let anywhere = format!("summary's observed error, {input} (% of n)");
    let in_tail = format!("summary's error at p99 and p99.9, {input} (% of the tail)");
    let ours = worst(observed(truth, values_of(&even)));
    report(&anywhere, OURS, ours);
    report(&in_tail, &format!("{OURS}, certified"), worst_in_tail(certified(&tails)));
    for peer in SKETCHES {
        let error = observed(truth, peer.best_that_fits(values, BYTES));
        report(&anywhere, peer.name, worst(&error));
        report(&in_tail, &format!("{}, observed", peer.name), worst_in_tail(&error));
    }
    let work = format!("summary's observed error, range known, {input} (% of n)");
    report(&work, OURS, ours);
    report(&work, HISTOGRAM.name, worst(observed(truth, HISTOGRAM.best_that_fits(values, BYTES))));
}

fn merging(input: &str, values: &[f32], truth: &Truth<f32>) {
    let part = |values| summarise(values, CAPACITY, Focus::Even);
    let parts: Vec<_> = values.chunks(values.len() / 1000).map(part).collect();
    let into_newer = parts.iter().cloned().reduce(|total, part| merge_all([part, total])).unwrap();
    let errors = [merge_all(parts.clone()), into_newer, merge_as_tree(parts)].map(|merged| {
        truth.check(&merged);
        worst(certified(&merged))
    });
    let work = format!(
        "summary's certified error, 1,000 parts merged in the worst of three orders, {input} (% of n)"
    );
    report(&work, OURS, errors.into_iter().fold(0.0, f64::max));
    report(&work, KLL_BOUND, kll_bound());
}

/// Whole numbers stay as they are.
fn in_12_bits(readings: &[f64]) -> Vec<f64> {
    let (min, max) = peers::range(readings);
    let is_whole = readings.iter().all(|reading| reading.fract() == 0.0);
    let count = |&x: &f64| if is_whole { x } else { ((x - min) / (max - min) * 4095.0).round() };
    readings.iter().map(count).collect()
}

/// No peer's smallest form fits.
fn payload<T: Element>(name: &str, readings: &[f64], bytes: usize) {
    let values: Vec<T> = readings.iter().map(|&reading| T::from_f64(reading)).collect();
    let sent = encode(&summarise(&values, capacity::<T>(bytes), Focus::Even), 51);
    let received = decode::<T>(&sent, CAPACITY);
    Truth::of(&values).check(&received);
    let input = format!(
        "{}, n = {}, {name} in 12 bits, from {bytes} B",
        std::any::type_name::<T>(),
        values.len()
    );
    report(
        &format!("summary's certified error in 51 bytes, {input} (% of n)"),
        OURS,
        worst(certified(&received)),
    );
}
