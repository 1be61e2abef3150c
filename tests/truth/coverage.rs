//! How often 95% intervals hold the truth.

use midq::estimation::{self, Unknown};
use midq::intervals::{self, Confidence, Interval, MeanConfidence, QuantileConfidence};
use midq::models::Family;
use midq::shape::{self, Side};
use midq::{Distribution, Error, Sorted};

use crate::{Law, Report, Tally, seeded, trials};

const CASES: [(usize, f64); 9] = [
    (4, 0.5),
    (6, 0.5),
    (10, 0.5),
    (30, 0.5),
    (1000, 0.5),
    (10, 0.9),
    (100, 0.9),
    (100, 0.99),
    (1000, 0.99),
];

fn holds(Interval { lower, upper }: Interval, truth: f64) -> bool {
    lower <= truth && truth <= upper
}

#[test]
fn intervals_and_errors_of_a_quantile() {
    let mut report = Report::default();
    for (law, (count, p)) in Law::usual().into_iter().flat_map(|law| CASES.map(|case| (law, case)))
    {
        let (random, (left, mid)) = (&mut seeded(count), law.quantiles(p));
        let [mut exact, mut large, mut of_mid, mut by_error] = [Tally::default(); 4];
        for _ in 0..trials() {
            let values = law.sample(random, count);
            let sample = &Sorted::new(&values).unwrap();
            let limits = intervals::exact_interval(sample, p, 0.05).unwrap();
            exact.add(
                limits.lower.is_none_or(|y| y <= left) && limits.upper.is_none_or(|y| left <= y),
            );
            if !law.is_rounded {
                large.add(holds(
                    QuantileConfidence::new(sample, p).unwrap().interval(0.05).unwrap(),
                    mid,
                ));
            }
            let (interval, estimate) = (
                intervals::mid_interval(sample, p, 0.05).unwrap(),
                sample.mid_quantile(p).unwrap(),
            );
            assert!(holds(interval, estimate));
            of_mid.add(holds(interval, mid));
            match estimation::sample_standard_error(sample, p) {
                Ok(error) => by_error.add((estimate - mid).abs() <= 1.96 * error),
                Err(Error::AllTied) => assert!(law.is_rounded),
                Err(error) => assert_eq!(error, Error::TooFewValues),
            }
        }
        // Below these counts, even the extremes are too near to be limits.
        let has_limits = count
            >= if p == 0.5 {
                6
            } else if p == 0.9 {
                36
            } else {
                368
            };
        let is_large = count == 1000 && p == 0.5;
        let most = if is_large { 0.96 } else { 1.0 };
        let is_right = exact.could_be(0.95, 1.0)
            && (law.is_rounded || large.could_be(0.94, most))
            && of_mid.could_be(0.945, most)
            && (by_error.answered == 0 || by_error.could_be(0.93, most))
            && match (has_limits, law.is_rounded && !is_large) {
                (false, _) => by_error.answered == 0,
                (true, false) => by_error.answered == trials(),
                (true, true) => true,
            };
        let answered = 100 * by_error.answered / trials();
        report.row(is_right, format!(
            "{}, n = {count}, p = {p}: exact {exact}, large-sample {large}, mid {of_mid}, standard error {by_error} (given for {answered}%)",
            law.name
        ));
    }
    report.finish();
}

#[test]
fn sample_covariances_under_ties() {
    for (law, (u, v)) in
        Law::usual().into_iter().flat_map(|law| [(0.5, 0.5), (0.45, 0.6)].map(|it| (law, it)))
    {
        let (random, truths) = (&mut seeded(1), [u, v].map(|p| law.quantiles(p).1));
        let (mut stated, mut seen) = (0.0, 0.0);
        for _ in 0..1500 {
            let values = law.sample(random, 400);
            let sample = &Sorted::new(&values).unwrap();
            stated += estimation::sample_quantile_covariance(sample, u, v).unwrap();
            let [first, second] = [u, v].map(|p| sample.mid_quantile(p).unwrap());
            seen += (first - truths[0]) * (second - truths[1]);
        }
        assert!((0.85..1.2).contains(&(stated / seen)), "{} {u} {v}: {}", law.name, stated / seen);
    }
}

#[test]
fn intervals_for_a_mean() {
    let mut report = Report::default();
    let [normal, skewed, _, fine, coarse] = Law::usual();
    // The mean of the coarse counts is the sum over their masses.
    for (law, mean) in [(normal, 20.0), (skewed, 23.0), (fine, 512.3), (coarse, 512.2978)] {
        for count in [4, 30, 1000] {
            let (random, mut tally) = (&mut seeded(count), Tally::default());
            for _ in 0..trials() {
                match MeanConfidence::student_unsorted(&law.sample(random, count)) {
                    Ok(confidence) => tally.add(holds(confidence.interval(0.05).unwrap(), mean)),
                    Err(error) => assert!(error == Error::AllTied && law.is_rounded && count == 4),
                }
            }
            // Student's interval is for a normal population, and only a large sample excuses skew.
            let least = if law.name == skewed.name && count < 1000 { 0.87 } else { 0.945 };
            report.row(
                tally.could_be(least, 1.0),
                format!("{}, n = {count}: mean {tally}", law.name),
            );
        }
    }
    report.finish();
}

#[test]
fn efficient_estimates() {
    let mut report = Report::default();
    let [normal, skewed, cauchy, fine, coarse] = Law::usual();
    let others = [
        Law::new("uniform", Family::Uniform),
        Law::new("lognormal", Family::Lognormal(1.0)),
        Law::new("gamma", Family::Gamma(3.0)),
    ];
    for law in [normal, skewed, cauchy, fine, coarse].into_iter().chain(others) {
        for count in [10, 30, 1000] {
            let (random, [mut location, mut scale]) = (&mut seeded(count), [Tally::default(); 2]);
            let mut ratios = Vec::new();
            for _ in 0..trials() {
                let values = law.sample(random, count);
                let found = match estimation::efficient_estimate(
                    &Sorted::new(&values).unwrap(),
                    &law.model,
                    Unknown::Both,
                ) {
                    Err(Error::TooFewValues | Error::AllTied) if law.is_rounded && count < 1000 => {
                        continue;
                    }
                    found => found.unwrap(),
                };
                let model = found.model;
                ratios.push(model.scale() / law.model.scale());
                assert!(
                    model.cdf(values[0]).unwrap() > 0.0
                        && model.survival(values[count - 1]).unwrap() > 0.0
                );
                if let Some(unit) = found.unit_covariance {
                    let reach = |variance: f64| 1.96 * (variance / count as f64).sqrt();
                    location.add(
                        (model.location() - law.model.location()).abs() <= reach(unit.location),
                    );
                    scale.add((model.scale() - law.model.scale()).abs() <= reach(unit.scale));
                }
            }
            let ratio = midq::median(&mut ratios).unwrap();
            // The covariance is a large-sample one.
            let (least, most, bias) =
                if count == 1000 { (0.94, 0.96, 0.01) } else { (0.86, 1.0, 0.35) };
            let covers = |tally: Tally| tally.answered == 0 || tally.could_be(least, most);
            let is_right = covers(location) && covers(scale) && (ratio - 1.0).abs() < bias;
            report.row(is_right, format!("{}, n = {count}: location {location}, scale {scale}, median scale {ratio:.3} of the truth", law.name));
        }
    }
    report.finish();
}

#[test]
fn tail_exponents_at_the_usual_level() {
    let mut report = Report::default();
    let [normal, exponential, cauchy, ..] = Law::usual();
    for (law, count) in
        [normal, exponential, cauchy].into_iter().flat_map(|law| [(law, 100), (law, 3000)])
    {
        let (random, level) = (&mut seeded(count), shape::pickands_level(count as u64).unwrap());
        let truth = shape::tail_exponent(&law.model, Side::Right, level).unwrap();
        let estimate = |_| {
            shape::tail_exponent(
                &Sorted::new(&law.sample(random, count)).unwrap(),
                Side::Right,
                level,
            )
            .unwrap()
        };
        let misses: Vec<_> = (0..trials()).map(estimate).map(|found| found - truth).collect();
        let error =
            (misses.iter().map(|miss| miss * miss).sum::<f64>() / misses.len() as f64).sqrt();
        let stated = 1.8 / (count as f64 * level).sqrt();
        report.row(
            (0.85..1.5).contains(&(error / stated)),
            format!("{}, n = {count}: tail exponent {truth:.2} ± {error:.2}", law.name),
        );
    }
    report.finish();
}
