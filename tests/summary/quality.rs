//! The bounds are narrow as well as true, in 2,560 bytes.

use midq::Ratio;
use midq::summary::Focus;

use crate::oracle::*;
use crate::streams::*;

const CAPACITY: usize = 210;
const LEN: usize = 200_000;

fn floats(shape: &str) -> Vec<f32> {
    stream(shape, LEN, 7).into_iter().map(|value| value as f32).collect()
}

fn certified(summary: &Owned<impl midq::Element>, per_mille: u32) -> f64 {
    summary.quantile(Ratio::new(per_mille, 1000)).unwrap().rank_error()
}

fn worst(error: impl Fn(u32) -> f64) -> f64 {
    (1..1000).map(error).fold(0.0, f64::max)
}

#[test]
fn the_certified_error_is_small_in_every_order() {
    let groups: [(&[&str], f64); 5] = [
        (&SMOOTH, 0.0065),
        (&AWKWARD, 0.0065),
        (&CORRELATED, 0.013),
        (&HOSTILE, 0.015),
        (&TIED, 0.0),
    ];
    for (shapes, most) in groups {
        for shape in shapes {
            let summary = summarise(&floats(shape), CAPACITY, Focus::Even);
            let error = worst(|per_mille| certified(&summary, per_mille));
            assert!(error <= most, "{shape}: {error}");
        }
    }
}

#[test]
fn the_observed_error_is_smaller_still() {
    for shape in SMOOTH.iter().chain(&AWKWARD) {
        let values = floats(shape);
        let (summary, truth) = (summarise(&values, CAPACITY, Focus::Even), Truth::of(&values));
        let value = |per_mille| summary.quantile(Ratio::new(per_mille, 1000)).unwrap().value;
        let error = worst(|per_mille| truth.rank_error(value(per_mille), per_mille));
        assert!(error <= 0.003, "{shape}: {error}");
    }
}

#[test]
fn merging_loses_little() {
    for shape in ["normal", "sorted", "random walk", "alternating inwards"] {
        let part = |values| summarise(values, CAPACITY, Focus::Even);
        let values = floats(shape);
        let parts: Vec<_> = values.chunks(2000).map(part).collect();
        let into_newer = parts.iter().cloned().reduce(|total, part| merge_all([part, total]));
        for merged in [merge_all(parts.clone()), into_newer.unwrap(), merge_as_tree(parts)] {
            let error = worst(|per_mille| certified(&merged, per_mille));
            assert!(error <= 0.013, "{shape}: {error}");
        }
    }
}

#[test]
fn the_tails_focus_resolves_both_tails_even_after_merging() {
    let values = floats("lognormal");
    let whole = |values| summarise(values, CAPACITY, Focus::Tails);
    for summary in [whole(&values), merge_as_tree(values.chunks(2000).map(whole).collect())] {
        for (per_mille, mass) in [(1, 0.001), (10, 0.01), (990, 0.01), (999, 0.001)] {
            assert!(certified(&summary, per_mille) <= 0.1 * mass, "at {per_mille}");
        }
    }
}

#[test]
fn an_hour_of_12_bit_readings_fits_51_bytes() {
    for (shape, centre, scale) in
        [("uniform", 0.0, 4095.0), ("normal", 2048.0, 300.0), ("random walk", 2048.0, 10.0)]
    {
        let counts = stream(shape, 3600, 8).into_iter().map(|x| (centre + scale * x) as u16);
        let counts: Vec<_> = counts.collect();
        let floats: Vec<_> = counts.iter().map(|&count| f32::from(count)).collect();
        let small = decode::<u16>(&encode(&summarise(&counts, 82, Focus::Even), 51), CAPACITY);
        let large =
            decode::<f32>(&encode(&summarise(&floats, CAPACITY, Focus::Even), 51), CAPACITY);
        Truth::of(&counts).check(&small);
        Truth::of(&floats).check(&large);
        assert!(worst(|per_mille| certified(&small, per_mille)) <= 0.03);
        assert!(worst(|per_mille| certified(&large, per_mille)) <= 0.02);
    }
}
