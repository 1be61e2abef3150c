//! Seeded streams in the orders that trouble summaries. The benchmarks use them too.

use std::f64::consts::TAU;

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

/// Independent draws from smooth laws.
pub const SMOOTH: [&str; 3] = ["uniform", "normal", "lognormal"];
/// Independent draws that defeat summaries which average or bin values.
pub const AWKWARD: [&str; 2] = ["point masses", "60 decades"];
/// Values that depend on the ones before.
pub const CORRELATED: [&str; 8] = [
    "sorted",
    "reversed",
    "random walk",
    "slow sine",
    "fast sine",
    "sawtooth",
    "organ pipe",
    "spike, then drift",
];
/// Values that close in on a point from both sides.
pub const HOSTILE: [&str; 3] = ["alternating inwards", "damped sine", "settling"];
/// Few enough distinct values to be held exactly.
pub const TIED: [&str; 3] = ["ADC counts", "few distinct", "constant"];

pub fn every_shape() -> Vec<&'static str> {
    [&SMOOTH[..], &AWKWARD, &CORRELATED, &HOSTILE, &TIED].concat()
}

pub fn stream(shape: &str, len: usize, seed: u64) -> Vec<f64> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let (end, mut walk) = (len as f64, 0.0);
    let value = |index: usize| {
        let (time, [uniform, other]) = (index as f64, random.random::<[f64; 2]>());
        let normal = || (-2.0 * (1.0 - uniform).ln()).sqrt() * (TAU * other).cos();
        match shape {
            "uniform" => uniform,
            "normal" => normal(),
            "lognormal" => (2.0 * normal()).exp(),
            "point masses" if random.random() => (5.0 * uniform).floor(),
            "point masses" => 2.0 * normal(),
            "60 decades" => 10f64.powf(60.0 * uniform - 30.0),
            "sorted" => time,
            "reversed" => end - time,
            "random walk" => {
                walk += normal();
                walk
            }
            "slow sine" => (20.0 * time / end).sin(),
            "fast sine" => (time / 1000.0).sin(),
            "sawtooth" => time % (end / 10.0 + 0.37),
            "organ pipe" => time.min(end - time + 0.5),
            "spike, then drift" if index == 5 => 10_000.0,
            "spike, then drift" => 100.0 + 100.0 * time / end + normal(),
            "alternating inwards" if index.is_multiple_of(2) => time / 2.0,
            "alternating inwards" => end - time / 2.0,
            "damped sine" => 5.0 + (time / 10.0).sin() * (-8.0 * time / end).exp(),
            "settling" => {
                let steps = 7.0 * time / end;
                (1.7 * steps.floor()).cos() + normal() * (-12.0 * steps.fract()).exp()
            }
            "ADC counts" => (2048.0 + 15.0 * normal()).round(),
            "few distinct" => (8.0 * uniform).floor(),
            "constant" => 2048.0,
            _ => panic!("no shape is called {shape}"),
        }
    };
    (0..len).map(value).collect()
}
