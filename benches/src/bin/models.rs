//! Models beside statrs, and how the cost of each inference method grows with the sample.

use std::hint::black_box;
use std::time::Instant;

use midq::Sorted;
use midq::estimation::{self, Unknown};
use midq::intervals::{self, Confidence, MeanConfidence, QuantileConfidence};
use midq::models::{Family, Model, Student};
use midq::shape::{self, Profile, Side};
use midq_benches::{generate, random, report, time};
use rand::RngExt;
use statrs::distribution::{self as peer, ContinuousCDF};

const SIZES: [usize; 2] = [100, 1_000_000];

/// Nanoseconds for each input. A million slow calls are timed once.
fn each(inputs: &[f64], mut work: impl FnMut(&[f64], &mut [f64])) -> f64 {
    let mut out = vec![1.0; inputs.len()];
    let mut pass = || work(black_box(inputs), black_box(&mut out));
    let start = Instant::now();
    pass();
    let once = start.elapsed().as_nanos() as f64;
    (if once > 3e7 { once } else { time(pass) }) / inputs.len() as f64
}

fn map(function: impl Fn(f64) -> f64) -> impl Fn(&[f64], &mut [f64]) {
    move |inputs, out| out.iter_mut().zip(inputs).for_each(|(slot, &input)| *slot = function(input))
}

fn compare(
    name: &str,
    cdfs: impl Fn(&[f64], &mut [f64]),
    quantiles: impl Fn(&[f64], &mut [f64]),
    peer: impl ContinuousCDF<f64, f64>,
) {
    let (mut random, peer) = (random(), black_box(peer));
    for len in SIZES {
        let levels: Vec<f64> = (0..len).map(|_| random.random_range(1e-9..1.0)).collect();
        let mut values = vec![0.0; len];
        quantiles(&levels, &mut values);
        assert!((peer.cdf(values[0]) - levels[0]).abs() < 1e-6, "{name} is not the peer's law");
        // The peer's quantiles can take microseconds, so they see only some of the levels.
        let some = &levels[..len.min(50_000)];
        let work = format!("{name} cdf, n = {len} (ns a value)");
        report(&work, "midq Rust", each(&values, &cdfs));
        report(&work, "statrs", each(&values, map(|x| peer.cdf(x))));
        let work = format!("{name} quantile, n = {len} (ns a value)");
        report(&work, "midq Rust", each(&levels, &quantiles));
        report(&work, "statrs", each(some, map(|p| peer.inverse_cdf(p))));
    }
}

fn compare_family(family: Family, peer: impl ContinuousCDF<f64, f64>) {
    let model = black_box(Model::standard(family).unwrap());
    let cdfs = |values: &[f64], out: &mut [f64]| model.cdfs(values, out).unwrap();
    let quantiles = |p: &[f64], out: &mut [f64]| model.quantiles(p, out).unwrap();
    compare(&format!("{family:?}"), cdfs, quantiles, peer);
}

fn models() {
    compare_family(Family::Uniform, peer::Uniform::new(0.0, 1.0).unwrap());
    compare_family(Family::Exponential, peer::Exp::new(1.0).unwrap());
    compare_family(Family::Normal, peer::Normal::new(0.0, 1.0).unwrap());
    compare_family(Family::Laplace, peer::Laplace::new(0.0, 1.0).unwrap());
    compare_family(Family::Cauchy, peer::Cauchy::new(0.0, 1.0).unwrap());
    compare_family(Family::Weibull(1.5), peer::Weibull::new(1.5, 1.0).unwrap());
    compare_family(Family::Lognormal(0.5), peer::LogNormal::new(0.0, 0.5).unwrap());
    for shape in [2.5, 1000.0] {
        compare_family(Family::Gamma(shape), peer::Gamma::new(shape, 1.0).unwrap());
    }
    for (a, b) in [(2.5, 5.5), (200.0, 300.0)] {
        compare_family(Family::Beta(a, b), peer::Beta::new(a, b).unwrap());
    }
    let law = black_box(Student::new(9).unwrap());
    let cdfs = map(|t| midq::Distribution::cdf(&law, t).unwrap());
    let quantiles = map(|p| law.quantile(p).unwrap());
    compare("Student(9)", cdfs, quantiles, peer::StudentsT::new(0.0, 1.0, 9.0).unwrap());
}

fn growth() {
    let mut arrays = [100, 10_000, 1_000_000].map(|len| generate("random", len, &mut random()));
    let samples = arrays.each_mut().map(|values| Sorted::sort(values).unwrap());
    let normal = &Model::standard(Family::Normal).unwrap();
    let size = |sample: &Sorted<f64>| sample.as_slice().len() as u64;
    macro_rules! measure {
        ($name:literal, |$sample:ident| $work:expr) => {
            let work = |$sample: &Sorted<f64>| -> midq::Result<_> { $work };
            for sample in &samples {
                let name = format!("{} of a sorted sample, n = {} (µs)", $name, size(sample));
                report(&name, "midq Rust", time(|| work(black_box(sample)).unwrap()) / 1e3);
            }
        };
    }
    measure!("expected loss", |s| estimation::expected_loss(size(s), size(s) / 3, 0.333));
    measure!("best rank", |s| estimation::best_rank(size(s), 0.333));
    measure!("plotting position", |s| estimation::optimal_plotting_position(size(s), size(s) / 3));
    measure!("credible interval", |s| intervals::credible_interval(s, 0.05));
    measure!("quantile interval", |s| QuantileConfidence::new(s, 0.5)?.interval(0.05));
    measure!("exact interval", |s| intervals::exact_interval(s, 0.5, 0.05));
    measure!("standard error", |s| estimation::sample_standard_error(s, 0.5));
    measure!("tail exponent", |s| shape::tail_exponent(s, Side::Right, 0.1));
    measure!("fit one family", |s| Profile::of(s)?.fit(Family::Normal));
    measure!("rank all families", |s| Profile::of(s)?.rank());
    measure!("Student interval", |s| MeanConfidence::student(s)?.interval(0.05));
    measure!("linear scale", |s| shape::linear_scale(s));
    measure!("normality", |s| shape::normality(s));
    measure!("Q-Q curve", |s| Ok(shape::qq_curve(s, normal)?.map(black_box).count()));
    measure!("band", |s| Ok(shape::confidence_band(s, normal, 0.05)?.map(black_box).count()));
    measure!("line test", |s| shape::line_test(s, normal, 0.001));
    measure!("efficient estimate", |s| estimation::efficient_estimate(s, normal, Unknown::Both));

    for count in [4, 16, 64] {
        let mut levels = vec![0.0; count];
        let ns = time(|| estimation::best_levels(Family::Normal, Unknown::Location, &mut levels));
        report(&format!("best {count} levels for a normal location (µs)"), "midq Rust", ns / 1e3);
    }
}

fn main() {
    models();
    growth();
}
