//! Comparison, dependence and simulation, against worked values and brute-force definitions.

mod comparison;
mod dependence;
mod distances;
#[cfg(feature = "std")]
mod simulation;

use midq::models::{Family, Model};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

const G: [i32; 4] = [1, 2, 2, 3];
const F: [i32; 4] = [2, 3, 3, 3];
const X: [i32; 11] = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11];
const Y: [i32; 11] = [1, 2, 3, 3, 4, 4, 4, 5, 6, 6, 7];

fn seeded(seed: u64) -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(seed)
}

/// One to twelve values from 0 to 7, in order.
fn tied_sample(random: &mut Xoshiro256PlusPlus) -> Vec<i32> {
    let mut values: Vec<_> =
        (0..random.random_range(1..=12)).map(|_| random.random_range(0..8)).collect();
    values.sort();
    values
}

fn model(family: Family, location: f64, scale: f64) -> Model {
    Model::new(family, location, scale).unwrap()
}

#[track_caller]
fn assert_near(actual: f64, expected: f64, tolerance: f64) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not {expected} ± {tolerance:e}");
}
