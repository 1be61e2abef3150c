//! Models, intervals, shape and estimation: worked values, properties, simulations and bad input.

#[cfg(feature = "micromath")]
mod approx;
mod estimation;
mod extremes;
mod intervals;
mod models;
mod rounding;
mod shape;
mod sources;

use midq::Sorted;
use midq::models::{Family, Model};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;

const FAMILIES: [Family; 10] = [
    Family::Uniform,
    Family::Exponential,
    Family::Normal,
    Family::Logistic,
    Family::Laplace,
    Family::Cauchy,
    Family::Weibull(2.5),
    Family::Lognormal(0.5),
    Family::Gamma(4.0),
    Family::Beta(3.0, 6.0),
];

/// The sample of Parzen's section 12.
fn parzen() -> Sorted<'static, i32> {
    Sorted::new(&[9, 10, 11, 21, 26, 48, 56, 60, 60, 99]).unwrap()
}

fn standard(family: Family) -> Model {
    Model::standard(family).unwrap()
}

fn seeded(seed: u64) -> Random {
    Random::seed_from_u64(seed)
}

/// Sorted draws from a model.
fn draw(random: &mut Random, model: &Model, count: usize) -> Vec<f64> {
    let mut values: Vec<_> =
        (0..count).map(|_| model.quantile(random.random::<f64>()).unwrap()).collect();
    values.sort_by(f64::total_cmp);
    values
}

/// The share of `trials` sorted samples of which `holds` is true.
fn share(model: &Model, count: usize, trials: usize, holds: impl Fn(&Sorted<f64>) -> bool) -> f64 {
    let mut random = seeded(count as u64);
    let trial = |_: &usize| holds(&Sorted::new(&draw(&mut random, model, count)).unwrap());
    (0..trials).filter(trial).count() as f64 / trials as f64
}

#[track_caller]
fn near(actual: f64, expected: f64, tolerance: f64) {
    let is_near = actual == expected || (actual - expected).abs() <= tolerance;
    assert!(is_near, "{actual} is not {expected} ± {tolerance:e}");
}

/// Asserts that a simulated share is within four standard errors of a probability.
#[track_caller]
fn near_share(actual: f64, expected: f64, trials: usize) {
    near(actual, expected, 4.0 * (expected * (1.0 - expected) / trials as f64).sqrt());
}
