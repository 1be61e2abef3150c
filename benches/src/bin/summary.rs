//! The streaming summary beside KLL, REQ, t-digest, DDSketch, HdrHistogram and a fixed-bin histogram.
//!
//! `summary jobs`, `accuracy` or `speed` runs one part, and `summary chart` redraws docs/summary.svg.

#[path = "../../summary/accuracy.rs"]
mod accuracy;
#[path = "../../summary/chart.rs"]
mod chart;
#[path = "../../summary/jobs.rs"]
mod jobs;
#[allow(dead_code)]
#[path = "../../../tests/summary/oracle.rs"]
mod oracle;
#[path = "../../summary/peers.rs"]
mod peers;
#[path = "../../summary/speed.rs"]
mod speed;
#[allow(dead_code)]
#[path = "../../../tests/summary/streams.rs"]
mod streams;

const OURS: &str = "midq Rust";
const MILLION: usize = 1_000_000;

/// The capacity of this many bytes, after the header of a C summary.
const fn capacity<T>(bytes: usize) -> usize {
    (bytes - 32) / if size_of::<T>() == 8 { 16 } else { 12 }
}

fn floats(values: Vec<f64>) -> Vec<f32> {
    values.into_iter().map(|value| value as f32).collect()
}

fn main() {
    match std::env::args().nth(1).as_deref() {
        Some("accuracy") => accuracy::run(),
        Some("jobs") => jobs::run(),
        Some("speed") => speed::run(),
        Some("chart") => {
            chart::draw(concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/summary.svg")).unwrap()
        }
        Some(other) => panic!("no part is called {other}"),
        None => [jobs::run, accuracy::run, speed::run].iter().for_each(|run| run()),
    }
}
