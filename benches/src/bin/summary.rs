//! The streaming summary beside KLL, REQ, t-digest, DDSketch and a fixed-bin histogram.
//!
//! `summary accuracy` or `summary speed` runs one half.

#[allow(dead_code)]
#[path = "../../../tests/summary/oracle.rs"]
mod oracle;
#[path = "../../summary_peers.rs"]
mod peers;
#[path = "../../../tests/summary/streams.rs"]
mod streams;

use std::hint::black_box;

use midq::summary::{Focus, Summary};
use midq::{Element, Ratio};
use midq_benches::{SHAPES, figure, generate, heading, random, recordings, row, time};
use oracle::{Owned, Truth, decode, encode, merge_all, merge_as_tree, summarise};
use peers::{BYTES, PEERS};
use rand::RngExt;
use streams::{every_shape, stream};

const LEN: usize = 1_000_000;
/// What fits in [`BYTES`] after the header of a C summary.
const CAPACITY: usize = (BYTES - 32) / 12;
const TAILS: [u32; 2] = [990, 999];

fn main() {
    let wants = |half: &str| std::env::args().nth(1).is_none_or(|named| named == half);
    if wants("accuracy") {
        let seed = random().random();
        let generated =
            every_shape().into_iter().map(|name| (name.into(), stream(name, LEN, seed)));
        let inputs: Vec<_> = generated.chain(recordings()).map(Input::new).collect();
        even_focus(&inputs);
        tails_focus(&inputs);
        merging(&inputs);
        payloads(seed);
    }
    if wants("speed") {
        speed();
    }
}

struct Input {
    name: String,
    values: Vec<f32>,
    truth: Truth<f32>,
}

impl Input {
    fn new((name, values): (String, Vec<f64>)) -> Self {
        let values: Vec<_> = values.into_iter().map(|value| value as f32).collect();
        Self { name, truth: Truth::of(&values), values }
    }
}

fn percent(share: f64) -> String {
    if share == 0.0 { "0".into() } else { format!("{:.2}", 100.0 * share) }
}

fn worst(error: impl Fn(u32) -> f64) -> String {
    percent((1..1000).map(error).fold(0.0, f64::max))
}

fn worst_in_tail(error: impl Fn(u32) -> f64) -> String {
    let relative = TAILS.map(|per_mille| error(per_mille) * 1000.0 / f64::from(1000 - per_mille));
    format!("{:.1}", 100.0 * relative[0].max(relative[1]))
}

fn certified<T: Element>(summary: &Owned<T>, per_mille: u32) -> f64 {
    summary.quantile(Ratio::new(per_mille, 1000)).unwrap().rank_error()
}

/// A table of midq's certified and observed error, and each peer's observed error.
fn beside_peers(
    title: &str,
    inputs: &[Input],
    focus: Focus,
    reduce: fn(&dyn Fn(u32) -> f64) -> String,
) {
    let columns = ["input", "midq, certified", "midq"];
    heading(title, &[&columns[..], &PEERS.map(|peer| peer.name)].concat());
    for Input { name, values, truth } in inputs {
        let summary = summarise(values, CAPACITY, focus);
        truth.check(&summary);
        let observed = |quantile: &dyn Fn(f64) -> f32| {
            reduce(&|per_mille| {
                truth.rank_error(quantile(f64::from(per_mille) / 1000.0), per_mille)
            })
        };
        let ours = [
            name.clone(),
            reduce(&|per_mille| certified(&summary, per_mille)),
            observed(&|p| summary.quantile(p).unwrap().value),
        ];
        row(ours.into_iter().chain(PEERS.map(|peer| observed(&peer.best_that_fits(values)))));
    }
}

fn even_focus(inputs: &[Input]) {
    let title = "Worst rank error in 2,560 bytes, % of the count";
    beside_peers(title, inputs, Focus::Even, |error| worst(error));
}

fn tails_focus(inputs: &[Input]) {
    let title = "Tails focus: rank error at p99 and p99.9, % of the tail's mass";
    beside_peers(title, inputs, Focus::Tails, |error| worst_in_tail(error));
}

fn merging(inputs: &[Input]) {
    let columns = ["input", "chain", "chain, into the new part", "tree", "tails focus, tree"];
    heading("Certified error after merging 1,000 parts, %", &columns);
    for Input { name, values, truth } in inputs.iter().filter(|input| input.values.len() == LEN) {
        let parts =
            |focus| values.chunks(LEN / 1000).map(move |part| summarise(part, CAPACITY, focus));
        let into_newer = parts(Focus::Even).reduce(|total, part| merge_all([part, total])).unwrap();
        let tree = |focus| merge_as_tree(parts(focus).collect());
        let errors = [merge_all(parts(Focus::Even)), into_newer, tree(Focus::Even)].map(|merged| {
            truth.check(&merged);
            worst(|per_mille| certified(&merged, per_mille))
        });
        let tails = tree(Focus::Tails);
        let tails = worst_in_tail(|per_mille| certified(&tails, per_mille));
        row([name.clone()].into_iter().chain(errors).chain([tails]));
    }
}

fn payloads(seed: u64) {
    fn sent<T: Element>(readings: &[f64], capacity: usize) -> String {
        let values: Vec<T> = readings.iter().map(|&reading| T::from_f64(reading)).collect();
        let payload = encode(&summarise(&values, capacity, Focus::Even), 51);
        let received = decode::<T>(&payload, CAPACITY);
        Truth::of(&values).check(&received);
        worst(|per_mille| certified(&received, per_mille))
    }
    let columns = ["input", "u16, from 1 KB", "u16, from 2,560 B", "f32, from 2,560 B"];
    heading("Certified error of 3,600 12-bit readings in 51 bytes, %", &columns);
    let generated = ["uniform", "normal", "ADC counts", "random walk", "slow sine"];
    let generated = generated.map(|name| (name.to_owned(), stream(name, 3600, seed)));
    for (name, mut readings) in generated.into_iter().chain(recordings()) {
        readings.truncate(3600);
        if readings.iter().any(|reading| reading.fract() != 0.0) {
            let (min, max) = peers::range(&readings);
            readings.iter_mut().for_each(|x| *x = ((*x - min) / (max - min) * 4095.0).round());
        }
        let from_1_kb = sent::<u16>(&readings, (1024 - 32) / 12);
        row([name, from_1_kb, sent::<u16>(&readings, CAPACITY), sent::<f32>(&readings, CAPACITY)]);
    }
}

fn speed() {
    let columns = ["input", "midq push", "midq extend"];
    let columns = [&columns[..], &PEERS.map(|peer| peer.name)].concat();
    heading("Nanoseconds per f32 value, from empty", &columns);
    let shapes = SHAPES.map(|shape| (shape.to_owned(), generate::<f32>(shape, LEN, &mut random())));
    let short = ("random, 15,000 values".to_owned(), generate("random", 15_000, &mut random()));
    let walk = ("random walk".to_owned(), stream("random walk", LEN, random().random()));
    let others = [walk].into_iter().chain(recordings()).map(Input::new);
    for (name, values) in
        shapes.into_iter().chain([short]).chain(others.map(|x| (x.name, x.values)))
    {
        let mut summary = Summary::<f32, CAPACITY>::new(Focus::Even);
        let pushing = time(|| {
            summary.reset();
            values.iter().try_for_each(|&value| black_box(&mut summary).push(value))
        });
        let extending = time(|| {
            summary.reset();
            summary.extend(&values)
        });
        let peers = PEERS.map(|peer| time(|| (peer.build)(&values, peer.usual_size)));
        let times = [pushing, extending].into_iter().chain(peers);
        row([name].into_iter().chain(times.map(|total| figure(total / values.len() as f64))));
    }

    heading("Microseconds per call, 2,560 bytes", &["call", "midq"]);
    let [one, another] = [(); 2]
        .map(|()| summarise(&generate::<f32>("random", LEN, &mut random()), CAPACITY, Focus::Even));
    let (mut buffer, saved) = ([0; BYTES], oracle::saved(&one));
    for (call, nanoseconds) in [
        ("quantile", time(|| one.quantile(black_box(0.9)))),
        ("merge", time(|| one.clone().merge(&another))),
        ("encode without loss", time(|| one.encode(&mut buffer))),
        ("encode in 51 bytes", time(|| one.encode(&mut buffer[..51]))),
        ("decode", time(|| decode::<f32>(&saved, CAPACITY))),
    ] {
        row([call.into(), figure(nanoseconds / 1000.0)]);
    }
}
