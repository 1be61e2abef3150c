//! The README's two jobs, with the default focus, beside each peer in turn.

use std::hint::black_box;

use midq::summary::Focus;
use midq_benches::{random, report, time};
use rand::RngExt;

use crate::accuracy::{certified, observed, values_of, worst};
use crate::oracle::{Truth, empty, summarise};
use crate::peers::{BYTES, DD_SKETCH, HDR, KLL, Peer, T_DIGEST};
use crate::streams::stream;
use crate::{MILLION, OURS, capacity};

const PEERS: [Peer; 4] = [KLL, T_DIGEST, DD_SKETCH, HDR];
const HOUR: usize = 3600;
const SMALL: usize = 1024;
/// An error is the median over this many streams, since a single one can be out by a factor of two.
const STREAMS: usize = 51;

fn typical(mut error: impl FnMut(u64) -> f64) -> f64 {
    let first: u64 = random().random::<u32>().into();
    midq::median(&mut std::array::from_fn::<_, STREAMS, _>(|index| error(first + index as u64)))
        .unwrap()
}

pub fn run() {
    hour("noise", |seed| stream("normal", HOUR, seed).iter().map(|x| 2000.0 + 300.0 * x).collect());
    hour("a walk", |seed| {
        stream("random walk", HOUR, seed).iter().map(|x| 2000.0 + 8.0 * x).collect()
    });
    latencies();
}

fn hour(name: &str, readings: impl Fn(u64) -> Vec<f64>) {
    let counts = |seed| readings(seed).iter().map(|&x| x as u16).collect::<Vec<_>>();
    let floats = |seed| counts(seed).into_iter().map(f32::from).collect::<Vec<_>>();
    let summary = |seed| summarise(&counts(seed), capacity::<u16>(SMALL), Focus::Even);
    let ours = typical(|seed| {
        let summary = summary(seed);
        worst(observed(&Truth::of(&floats(seed)), |p| summary.quantile(p).unwrap().value.into()))
    });
    let job = format!("an hour of {name}, u16, {SMALL} B");
    report(
        &format!("{job}: certified error (% of n)"),
        OURS,
        typical(|seed| worst(certified(&summary(seed)))),
    );

    let (values, mut target) = (counts(0), empty(capacity::<u16>(SMALL), Focus::Even));
    let our_time = time(|| {
        target.reset();
        values.iter().for_each(|&value| black_box(&mut target).push(value).unwrap());
    });
    for peer in PEERS {
        // KLL is given floats here, and would keep `u16` items in half the bytes.
        let bytes = if peer.name == KLL.name { 2 * SMALL } else { SMALL };
        let error = typical(|seed| {
            let (values, quantile) = (floats(seed), peer.best_that_fits(&floats(seed), bytes));
            worst(observed(&Truth::of(&values), |p| quantile(p).round()))
        });
        let work = format!("{job}: observed error beside {} (% of n)", peer.name);
        report(&work, OURS, ours);
        report(&work, peer.name, error);

        let values = floats(0);
        let (work, size) =
            (format!("{job}: push beside {} (ns)", peer.name), peer.largest_size(&values, bytes));
        report(&work, OURS, our_time / HOUR as f64);
        report(&work, peer.name, time(|| (peer.build)(&values, size)) / HOUR as f64);
    }
}

/// Whole microseconds, lognormal about 20 ms, with one timeout of 30 s.
fn latencies() {
    let values = |seed| {
        let latency = |x: &f64| (1000.0 * (3.0 + 0.5 * x).exp()).round() as f32;
        let mut values: Vec<_> = stream("normal", MILLION, seed).iter().map(latency).collect();
        values[seed as usize % MILLION] = 3e7;
        values
    };
    let error = |mut values: Vec<f32>, quantile: &dyn Fn(f64) -> f32| {
        let mut miss = |p| {
            let truth = midq::quantile(&mut values, p, midq::Method::Left).unwrap();
            100.0 * (f64::from(quantile(p)) / truth - 1.0).abs()
        };
        miss(0.99).max(miss(0.999)).max(miss(0.9999))
    };
    let summary = |seed| summarise(&values(seed), capacity::<f32>(BYTES), Focus::Even);
    let ours = typical(|seed| error(values(seed), &values_of(&summary(seed))));
    for peer in PEERS {
        let work = format!(
            "a million latencies, {BYTES} B: p99 to p99.99 beside {} (% of the value)",
            peer.name
        );
        report(&work, OURS, ours);
        report(
            &work,
            peer.name,
            typical(|seed| error(values(seed), &peer.best_that_fits(&values(seed), BYTES))),
        );
    }
}
