//! Conditional quantiles with no settings.

use midq::comparison::quantile_through;
use midq::dependence::{DependenceDensity, Scores};
use midq::models::{Family, Model};
use midq::{Distribution, Sorted};
use rand::RngExt;

use crate::{Random, Report, Tally, seeded, trials};

const LEVELS: [f64; 3] = [0.05, 0.5, 0.95];

fn z(p: f64) -> f64 {
    Model::standard(Family::Normal).unwrap().quantile(p).unwrap()
}

/// The quantile function of x, and that of y at each x.
#[derive(Clone, Copy)]
struct Pairs {
    name: &'static str,
    x: fn(f64) -> f64,
    y: fn(f64, f64) -> f64,
}

const GALTON: Pairs =
    Pairs { name: "normal, ρ = 0.9", x: z, y: |x, p| 0.9 * x + 0.19f64.sqrt() * z(p) };

fn poisson(mean: f64, p: f64) -> f64 {
    let (mut count, mut mass, mut passed) = (0.0, (-mean).exp(), 0.0);
    while passed + mass < p {
        (count, passed) = (count + 1.0, passed + mass);
        mass *= mean / count;
    }
    count
}

impl Pairs {
    /// The fitted quantiles at [`LEVELS`], for each of `places`.
    fn fit(&self, random: &mut Random, count: usize, places: &[f64]) -> Vec<[f64; 3]> {
        let mut x: Vec<_> = (0..count).map(|_| (self.x)(random.random())).collect();
        let mut y: Vec<_> = x.iter().map(|&x| (self.y)(x, random.random())).collect();
        let scores = |column: &[f64]| {
            Scores::new(column, 0, &mut vec![0; count], vec![0.0; count].leak()).unwrap()
        };
        let storage = &mut vec![0.0; DependenceDensity::SMOOTH_STORAGE_LEN];
        let fit = DependenceDensity::fit_smooth(&scores(&x), &scores(&y), storage).unwrap();
        let (x, y) = (Sorted::sort(&mut x).unwrap(), Sorted::sort(&mut y).unwrap());
        let at = |&place: &f64| {
            let given = fit.given(x.mid_cdf(place).unwrap()).unwrap();
            LEVELS.map(|p| quantile_through(&y, &given, p).unwrap())
        };
        places.iter().map(at).collect()
    }
}

#[test]
fn galtons_example() {
    for seed in 0..3 {
        let found = GALTON.fit(&mut seeded(seed), 100_000, &[2.0])[0];
        println!("at x = 2: {found:.3?}");
        for (found, truth) in found.into_iter().zip([1.083, 1.8, 2.517]) {
            assert!((found - truth).abs() < 0.05, "{found} is not {truth}");
        }
    }
}

#[test]
fn quantiles_near_the_truth() {
    let laws = [
        GALTON,
        Pairs { name: "normal, ρ = −0.99", x: z, y: |x, p| -0.99 * x + 0.0199f64.sqrt() * z(p) },
        Pairs { name: "U-shaped", x: z, y: |x, p| x * x + 0.5 * z(p) },
        Pairs { name: "U-shaped, flat x", x: |u| 4.0 * u - 2.0, y: |x, p| x * x + 0.3 * z(p) },
        Pairs { name: "a wave", x: |u| 6.0 * u, y: |x, p| x.sin() + 0.3 * z(p) },
        Pairs { name: "growing spread", x: |u| 0.2 + 2.0 * u, y: |x, p| x * z(p) },
        Pairs { name: "counts", x: |u| (10.0 * u).floor(), y: |x, p| poisson(1.0 + x, p) },
        Pairs { name: "independent", x: z, y: |_, p| z(p) },
    ];
    let mut report = Report::default();
    for pairs in laws {
        for (count, most, least_held) in [(30, 1.8, 0.6), (300, 0.45, 0.84), (20_000, 0.12, 0.89)] {
            let (random, places) =
                (&mut seeded(count), [0.05, 0.25, 0.45, 0.75, 0.95].map(pairs.x));
            // Each error is in units of the true spread at its x.
            let (mut errors, mut held) = (Vec::new(), Tally::default());
            for _ in 0..(trials() / 100).max(1) {
                for (x, found) in places.into_iter().zip(pairs.fit(random, count, &places)) {
                    let truths = LEVELS.map(|p| (pairs.y)(x, p));
                    let sigma = (truths[2] - truths[0]) / 3.29;
                    errors.extend(found.iter().zip(truths).map(|(a, b)| (a - b).abs() / sigma));
                    for step in 0..200 {
                        let y = (pairs.y)(x, (f64::from(step) + 0.5) / 200.0);
                        held.add(found[0] <= y && y <= found[2]);
                    }
                }
            }
            let mean = errors.iter().sum::<f64>() / errors.len() as f64;
            report.row(
                mean < most && held.share() > least_held,
                format!(
                    "{}, n = {count}: mean error {mean:.3} σ, 5% to 95% holds {held}",
                    pairs.name
                ),
            );
        }
    }
    report.finish();
}

#[test]
fn independent_columns_mostly_give_the_same_answer_at_every_x() {
    let pairs = Pairs { name: "independent", x: z, y: |_, p| z(p) };
    let (random, mut flat) = (&mut seeded(2), Tally::default());
    for _ in 0..trials() / 4 {
        let found = pairs.fit(random, 30, &[-1.5, 1.5]);
        flat.add(found[0] == found[1]);
    }
    println!("flat: {flat}");
    assert!(flat.could_be(0.93, 1.0), "{flat}");
}
