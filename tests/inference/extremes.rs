//! Numbers at the edges of `f64` give an answer or a clear error: never NaN, never a stalled solver.

use std::fmt::Debug;

use midq::estimation::{self, Unknown};
use midq::intervals::{self, Confidence, MeanConfidence, QuantileConfidence};
use midq::models::{Family, Model, Student};
use midq::shape::{self, Profile, Side};
use midq::{Distribution, Sorted};
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::{FAMILIES, seeded};

const SIZES: [f64; 12] =
    [5e-324, 1e-300, 1e-160, 1e-6, 0.01, 1.0, 2.5, 150.0, 1e9, 1e16, 1e160, f64::MAX];
const LEVELS: [f64; 9] = [0.0, 5e-324, 1e-300, 1e-17, 0.01, 0.5, 0.8, 1.0 - 1e-16, 1.0];

#[track_caller]
fn is_sane(results: impl Debug, context: impl Debug) {
    let text = format!("{results:?}");
    assert!(!text.contains("NaN") && !text.contains("NoConvergence"), "{text}: {context:?}");
}

fn families() -> Vec<Family> {
    let shaped = SIZES.iter().flat_map(|&a| {
        [Family::Weibull(a), Family::Lognormal(a), Family::Gamma(a)]
            .into_iter()
            .chain(SIZES.map(|b| Family::Beta(a, b)))
    });
    shaped.chain(FAMILIES).filter(|&family| Model::standard(family).is_ok()).collect()
}

#[test]
fn models() {
    for family in families() {
        for scale in [1e-300, 1.0, 1e300] {
            let model = Model::new(family, 0.0, scale).unwrap();
            for x in
                SIZES.into_iter().chain([0.0, 1.0 - 1e-16, f64::INFINITY]).flat_map(|x| [x, -x])
            {
                let (cdf, survival) = (model.cdf(x).unwrap(), model.survival(x).unwrap());
                assert!(
                    cdf >= 0.0 && survival >= 0.0 && (cdf + survival - 1.0).abs() < 1e-15,
                    "{model:?} {x}"
                );
                assert!(model.density(x).unwrap() >= 0.0, "{model:?} {x}");
            }
            let quantiles: Vec<_> = LEVELS.iter().flat_map(|&u| model.quantile(u)).collect();
            assert!(quantiles.is_sorted(), "{model:?} {quantiles:?}");
            for u in LEVELS {
                is_sane((model.quantile(u), model.upper_quantile(u), model.score(u)), (model, u));
                is_sane((model.density_quantile(u), model.quantile_density(u)), (model, u));
            }
        }
    }
}

#[test]
fn counts() {
    for count in [1, 2, 3, 1000, 1 << 50, u64::MAX] {
        let student = Student::new(count.min(midq::MAX_COUNT)).unwrap();
        for p in LEVELS {
            is_sane(student.quantile(p), (count, p));
            is_sane(LEVELS.map(|alpha| intervals::exact_ranks(count, p, alpha)), (count, p));
            is_sane(estimation::best_rank(count, p), (count, p));
            is_sane(
                [1, count / 3, count].map(|rank| estimation::expected_loss(count, rank, p)),
                (count, p),
            );
        }
        is_sane(SIZES.map(|t| student.cdf(t)), count);
    }
}

#[test]
fn spacings() {
    for family in families() {
        for unknown in [Unknown::Location, Unknown::Scale, Unknown::Both] {
            is_sane(estimation::best_levels(family, unknown, &mut [0.0; 3]), (family, unknown));
        }
    }
}

#[test]
fn samples() {
    let (mut random, families) = (seeded(8), families());
    for _ in 0..1500 {
        let sizes: Vec<_> = SIZES.sample(&mut random, 2).copied().collect();
        let count = random.random_range(1..30);
        let value =
            |_| sizes.choose(&mut random).unwrap() * f64::from(random.random_range(-3..4)) / 3.0;
        let mut values: Vec<_> = (0..count).map(value).collect();
        let sample = &Sorted::sort(&mut values).unwrap();
        let model = &Model::standard(*families.choose(&mut random).unwrap()).unwrap();
        let (u, context) = (*LEVELS.choose(&mut random).unwrap(), (sample, model));
        is_sane(
            MeanConfidence::student(sample).map(|mean| (mean.quantile(u), mean.test(1.0))),
            context,
        );
        is_sane(
            QuantileConfidence::new(sample, u).map(|q| (q.interval(0.1), q.test(1.0))),
            context,
        );
        is_sane(
            (shape::normality(sample), shape::tail_exponent(sample, Side::Right, 0.1)),
            context,
        );
        is_sane(shape::aligned_qq_curve(sample, model).map(Vec::from_iter), context);
        is_sane(shape::line_test(sample, model, 0.3), context);
        is_sane(
            Profile::of(sample).map(|profile| (profile.fit(model.family()), profile.rank())),
            context,
        );
        is_sane(estimation::sample_standard_error(sample, u), context);
        is_sane(estimation::efficient_estimate(sample, model, Unknown::Both), context);
    }
}
