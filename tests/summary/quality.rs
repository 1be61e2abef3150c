//! The bounds are narrow as well as true, in 2,560 bytes.

use midq::summary::Focus;
use midq::{Certified, Ratio};

use crate::oracle::*;
use crate::streams::*;

const CAPACITY: usize = 210;
const LEN: usize = 200_000;

fn floats(shape: &str) -> Vec<f32> {
    stream(shape, LEN, 7).into_iter().map(|value| value as f32).collect()
}

/// Half the widest gap: the certified error of the best knot at the worst level.
fn certified(summary: &Owned<impl midq::Element>) -> f64 {
    summary.cdf_error().unwrap()
}

fn worst(error: impl Fn(u32) -> f64) -> f64 {
    (1..1000).map(error).fold(0.0, f64::max)
}

/// The same at p = 0.001, 0.01, 0.99 and 0.999, as a share of the tail's mass.
fn tail_error(summary: &Owned<f32>) -> f64 {
    let error = |per_mille: u32| {
        let estimate = summary.quantile(Ratio::new(per_mille, 1000)).unwrap();
        let at_knot = |value| {
            let (below, through) =
                (summary.share_below(value).unwrap(), summary.cdf_bounds(value).unwrap());
            let p = f64::from(per_mille) / 1000.0;
            (below.upper() - p).max(p - through.lower())
        };
        let near =
            summary.knots().filter(|knot| (estimate.lower..=estimate.upper).contains(&knot.value));
        let best = near.map(|knot| at_knot(knot.value)).fold(f64::INFINITY, f64::min);
        1000.0 * best / f64::from(per_mille.min(1000 - per_mille))
    };
    [1, 10, 990, 999].map(error).into_iter().fold(0.0, f64::max)
}

/// Summaries with each focus of 20,000 values, each `weight` times over.
fn weighted(shape: &str, weight: u64) -> [Owned<f32>; 2] {
    let values = stream(shape, 20_000, 7);
    [Focus::Even, Focus::Tails].map(|focus| {
        let mut summary = empty(CAPACITY, focus);
        values.iter().for_each(|&value| summary.push_count(value as f32, weight).unwrap());
        summary
    })
}

#[test]
fn the_certified_error_is_small_in_every_order() {
    let groups: [(&[&str], f64); 5] = [
        (&SMOOTH, 0.0035),
        (&AWKWARD, 0.0035),
        (&CORRELATED, 0.009),
        (&HOSTILE, 0.015),
        (&TIED, 0.0),
    ];
    for (shapes, most) in groups {
        for shape in shapes {
            let summary = summarise(&floats(shape), CAPACITY, Focus::Even);
            let error = certified(&summary);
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
            let error = certified(&merged);
            assert!(error <= 0.013, "{shape}: {error}");
        }
    }
}

#[test]
fn the_tails_focus_resolves_both_tails_even_after_merging() {
    let values = floats("lognormal");
    let whole = |values| summarise(values, CAPACITY, Focus::Tails);
    let parts: Vec<_> = values.chunks(2000).map(whole).collect();
    let into_default =
        merge_all([empty(CAPACITY, Focus::default())].into_iter().chain(parts.clone()));
    for summary in [whole(&values), merge_as_tree(parts), into_default] {
        println!("T {}", tail_error(&summary));assert!(tail_error(&summary) <= 0.1);
    }
}

#[test]
fn a_merge_changes_only_an_empty_summarys_focus_and_only_to_the_tails() {
    for (values, own, other, merged) in [
        (&[][..], Focus::Even, Focus::Tails, Focus::Tails),
        (&[], Focus::Tails, Focus::Even, Focus::Tails),
        (&[], Focus::Even, Focus::Even, Focus::Even),
        (&[1], Focus::Even, Focus::Tails, Focus::Even),
    ] {
        let parts = [summarise(values, 8, own), summarise(&[2], 8, other)];
        assert_eq!(merge_all(parts).focus(), merged);
    }
}

/// Powers of two and Fibonacci numbers are the weights that could stall the search for a spare knot.
#[test]
fn weights_cost_no_accuracy() {
    for shape in ["normal", "sorted", "fast sine", "organ pipe", "damped sine"] {
        for weight in [1 << 10, 46_368, 1 << 16] {
            let [even, tails] = weighted(shape, weight);
            let errors = (certified(&even), tail_error(&tails));
            assert!(errors.0 <= 0.015 && errors.1 <= 0.2, "{shape} × {weight}: {errors:?}");
        }
    }
}

#[test]
fn wider_counters_at_most_double_the_error() {
    for shape in SMOOTH {
        let [even, tails] = weighted(shape, (1 << 31) / 20_001).map(|mut summary| {
            let values = floats(shape);
            summary.push_count(values[0], (1 << 31) - 1 - summary.count()).unwrap();
            summary.extend(&values[..1000]).unwrap();
            assert!((CAPACITY / 2..=CAPACITY).contains(&summary.knot_count()));
            summary
        });
        let errors = (certified(&even), tail_error(&tails));
        assert!(errors.0 <= 2.0 * 0.0065 && errors.1 <= 2.0 * 0.1, "{shape}: {errors:?}");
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
        assert!(certified(&small) <= 0.03);
        assert!(certified(&large) <= 0.02);
    }
}
