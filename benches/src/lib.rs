//! Inputs, timing and output that the benchmarks share.

use std::hint::black_box;
use std::path::Path;
use std::time::{Duration, Instant};
use std::{env, fs};

use midq::Element;
use rand::{RngExt, SeedableRng};
use rand_distr::{Cauchy, StandardNormal};
use rand_xoshiro::Xoshiro256PlusPlus;

/// A generator with the seed in `MIDQ_SEED`, or a fresh one, so that nothing is tuned to its input.
pub fn random() -> Xoshiro256PlusPlus {
    let seed = env::var("MIDQ_SEED").map_or_else(|_| rand::random(), |seed| seed.parse().unwrap());
    Xoshiro256PlusPlus::seed_from_u64(seed)
}

/// The names that [`generate`] knows, besides "lognormal".
pub const SHAPES: [&str; 8] = [
    "random",
    "sorted",
    "reversed",
    "constant",
    "few distinct",
    "organ pipe",
    "sawtooth",
    "heavy tail",
];

/// `len` values. Random ones are bell-shaped: of both signs for floats, over the range for integers.
pub fn generate<T: Element>(shape: &str, len: usize, random: &mut Xoshiro256PlusPlus) -> Vec<T> {
    let (centre, scale) = match (T::LOWEST.to_f64(), T::HIGHEST.to_f64()) {
        _ if T::IS_FLOAT => (0.0, 1.0),
        (lowest, highest) => (lowest.midpoint(highest), (highest - lowest) / 12.0),
    };
    let ramp = |step: usize, steps: usize| 8.0 * step as f64 / steps as f64 - 4.0;
    let standard = |index: usize| match shape {
        "random" => random.sample(StandardNormal),
        "lognormal" => random.sample::<f64, _>(StandardNormal).exp() / 8.0,
        "sorted" => ramp(index, len),
        "reversed" => -ramp(index, len),
        "constant" => 1.0,
        "few distinct" => ramp(random.random_range(0..8), 8),
        "organ pipe" => ramp(2 * index.min(len - index), len),
        "sawtooth" => ramp(index % 100, 100),
        "heavy tail" => random.sample(Cauchy::new(0.0, 0.01).unwrap()),
        _ => panic!("no shape is called {shape}"),
    };
    (0..len).map(standard).map(|value| T::from_f64(centre + scale * value)).collect()
}

/// Each `.txt` and `.csv` file in the folder `MIDQ_RECORDINGS`: its name and its last column.
pub fn recordings() -> Vec<(String, Vec<f64>)> {
    let Some(folder) = env::var_os("MIDQ_RECORDINGS") else { return Vec::new() };
    let mut paths: Vec<_> =
        fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|kind| kind == "txt" || kind == "csv"));
    paths.sort();
    paths
        .iter()
        .map(|path| (path.file_stem().unwrap().to_string_lossy().into(), last_column(path)))
        .collect()
}

fn last_column(path: &Path) -> Vec<f64> {
    let text = fs::read_to_string(path).unwrap();
    let cells = text.lines().map(|line| line.rsplit(',').next().unwrap().trim().parse());
    cells.skip_while(Result::is_err).map(Result::unwrap).collect()
}

/// The median of what `measure` returns in at least five calls and 40 ms.
fn median_nanoseconds(mut measure: impl FnMut() -> Duration) -> f64 {
    let (start, mut times) = (Instant::now(), Vec::new());
    while times.len() < 5 || start.elapsed() < Duration::from_millis(40) {
        times.push(measure());
    }
    times.sort();
    times[times.len() / 2].as_secs_f64() * 1e9
}

/// Nanoseconds for one call of `work`.
pub fn time<R>(mut work: impl FnMut() -> R) -> f64 {
    let mut run = |calls: u32| {
        let start = Instant::now();
        (0..calls).for_each(|_| drop(black_box(work())));
        start.elapsed()
    };
    let calls =
        (0..).map(|doublings| 1 << doublings).find(|&calls| run(calls).as_micros() >= 50).unwrap();
    median_nanoseconds(|| run(calls)) / f64::from(calls)
}

/// Nanoseconds per element for `work` on fresh copies of the arrays of `len` values in `pool`.
/// A pool of many arrays keeps the branch predictor from learning them. Copying is not timed.
pub fn time_in_place<T: Copy, R>(
    pool: &[T],
    len: usize,
    mut work: impl FnMut(&mut [T]) -> R,
) -> f64 {
    let batch_len = ((1 << 14) / len).clamp(1, pool.len() / len) * len;
    let (mut batches, mut batch) =
        (pool.chunks_exact(batch_len).cycle(), pool[..batch_len].to_vec());
    let nanoseconds = median_nanoseconds(|| {
        batch.copy_from_slice(batches.next().unwrap());
        let start = Instant::now();
        batch.chunks_exact_mut(len).for_each(|array| drop(black_box(work(black_box(array)))));
        start.elapsed()
    });
    nanoseconds / batch_len as f64
}

/// Prints one measurement for `cargo xtask bench`. Less is better, and our contenders' names begin
/// with "midq".
pub fn report(work: &str, contender: &str, figure: f64) {
    println!("{work}|{contender}|{figure}");
}
