//! Numbers at the edges of `f64` give an answer, or an error that the input has earned: never NaN,
//! never a stalled solver.

use std::fmt::Debug;

use midq::estimation::{self, Unknown};
use midq::intervals::{self, Confidence, MeanConfidence, QuantileConfidence};
use midq::models::{Family, Model, Student};
use midq::shape::{self, Profile, Side};
use midq::{Discrete, Distribution, Error, Sorted};
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::{FAMILIES, seeded};

const SIZES: [f64; 12] =
    [5e-324, 1e-300, 1e-160, 1e-6, 0.01, 1.0, 2.5, 150.0, 1e9, 1e16, 1e160, f64::MAX];
const LEVELS: [f64; 9] = [0.0, 5e-324, 1e-300, 1e-17, 0.01, 0.5, 0.8, 1.0 - 1e-16, 1.0];

/// An answer without NaN, or else an error whose condition holds.
#[track_caller]
fn answers(result: midq::Result<impl Debug>, excuses: &[(Error, bool)], context: impl Debug) {
    match result {
        Ok(answer) => assert!(!format!("{answer:?}").contains("NaN"), "{answer:?}: {context:?}"),
        Err(error) => assert!(excuses.contains(&(error, true)), "{error:?}: {context:?}"),
    }
}

fn is_end(u: f64) -> bool {
    u == 0.0 || u == 1.0
}

fn has_extreme_shape(family: Family) -> bool {
    let is_extreme = |shape: f64| !(0.4..=6.0).contains(&shape);
    match family {
        Family::Weibull(shape) | Family::Lognormal(shape) | Family::Gamma(shape) => {
            is_extreme(shape)
        }
        Family::Beta(a, b) => is_extreme(a) || is_extreme(b),
        _ => false,
    }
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
                let is_far = has_extreme_shape(family) || scale != 1.0 || u < 1e-100;
                let overflow = (Error::Overflow, is_far && !is_end(u));
                for quantile in [model.quantile(u), model.upper_quantile(u)] {
                    answers(quantile, &[overflow], (model, u));
                }
                for slope in [model.score(u), model.density_quantile(u), model.quantile_density(u)]
                {
                    answers(slope, &[overflow, (Error::InvalidProbability, is_end(u))], (model, u));
                }
            }
        }
    }
}

#[test]
fn counts() {
    for count in [1, 2, 3, 1000, 1 << 50, u64::MAX] {
        let student = Student::new(count.min(midq::MAX_COUNT)).unwrap();
        let too_many = (Error::Overflow, count > 1 << 50);
        for p in LEVELS {
            answers(
                student.quantile(p),
                &[(Error::Overflow, count < 3 && p == 5e-324)],
                (count, p),
            );
            for alpha in LEVELS {
                let bad_level =
                    (Error::InvalidProbability, is_end(p) || alpha < 1e-15 || alpha == 1.0);
                answers(
                    intervals::exact_ranks(count, p, alpha),
                    &[too_many, bad_level],
                    (count, p),
                );
            }
            answers(estimation::best_rank(count, p), &[too_many], (count, p));
            for rank in [1, count.div_ceil(3), count] {
                answers(estimation::expected_loss(count, rank, p), &[too_many], (count, p));
            }
        }
        SIZES.into_iter().for_each(|t| answers(student.cdf(t), &[], count));
    }
}

#[test]
fn spacings() {
    for family in families() {
        for unknown in [Unknown::Location, Unknown::Scale, Unknown::Both] {
            // The information about a parameter that moves an abrupt end of the support is infinite.
            let is_located = unknown == Unknown::Scale;
            let is_abrupt = match family {
                Family::Uniform => true,
                Family::Exponential => !is_located,
                Family::Weibull(shape) | Family::Gamma(shape) => !is_located && shape <= 2.0,
                Family::Beta(a, b) => b <= 2.0 || !is_located && a <= 2.0,
                _ => false,
            };
            let is_extreme = has_extreme_shape(family);
            let excuses =
                [(Error::Undefined, is_abrupt || is_extreme), (Error::Overflow, is_extreme)];
            answers(
                estimation::best_levels(family, unknown, &mut [0.0; 3]),
                &excuses,
                (family, unknown),
            );
        }
    }
}

#[test]
fn samples() {
    let (mut random, families) = (seeded(8), families());
    for trial in 0..1500 {
        // Every other sample is ordinary, and leaves no excuse in the range of a double.
        let (sizes, families) = if trial % 2 == 0 {
            (&SIZES[..], &families[..])
        } else {
            (&SIZES[4..8], &FAMILIES[..])
        };
        let sizes: Vec<_> = sizes.sample(&mut random, 2).copied().collect();
        let count = random.random_range(1..30);
        let value =
            |_| sizes.choose(&mut random).unwrap() * (f64::from(random.random_range(-3..4)) / 3.0);
        let mut values: Vec<_> = (0..count).map(value).collect();
        let sample = &Sorted::sort(&mut values).unwrap();
        let model = &Model::standard(*families.choose(&mut random).unwrap()).unwrap();
        let u = *LEVELS.choose(&mut random).unwrap();
        let context = (sample, model, u);

        let distinct = sample.atoms().count();
        let is_far = sizes.iter().any(|size| !(1e-6..=1e9).contains(size));
        let is_odd = is_far || has_extreme_shape(model.family());
        let tied = (Error::AllTied, distinct == 1);
        let bad_level = (Error::InvalidProbability, is_end(u));
        let [overflow, precision] =
            [Error::Overflow, Error::Precision].map(|error| (error, is_far));
        let in_tail = u.min(1.0 - u) * f64::from(count);

        let mean = MeanConfidence::student(sample);
        let excuses = [tied, overflow, precision, (Error::TooFewValues, count == 1)];
        answers(mean.and_then(|mean| mean.test(1.0)), &excuses, context);
        if let Ok(mean) = mean {
            answers(
                mean.quantile(u),
                &[bad_level, (Error::Overflow, is_far || u < 1e-100)],
                context,
            );
        }
        answers(
            QuantileConfidence::new(sample, u).and_then(|q| Ok((q.interval(0.1)?, q.test(1.0)?))),
            &[bad_level, (Error::TooFewValues, in_tail < 0.5)],
            context,
        );
        answers(intervals::mid_interval(sample, u, 0.1), &[bad_level], context);
        let few = (Error::TooFewValues, in_tail < 3.7);
        let has_ties = (Error::AllTied, distinct < count as usize || count == 1);
        let excuses = [bad_level, few, has_ties, overflow, precision];
        answers(estimation::sample_standard_error(sample, u), &excuses, context);

        answers(shape::normality(sample), &[tied], context);
        let few = (Error::TooFewValues, distinct < 4 || count < 5);
        answers(shape::normality_test(sample), &[tied, few], context);
        let top_is_heavy =
            (Error::Undefined, sample.pmf(sample.left_quantile(1.0).unwrap()).unwrap() > 0.2);
        answers(
            shape::tail_exponent(sample, Side::Right, 0.1),
            &[tied, top_is_heavy, overflow, precision],
            context,
        );
        answers(
            Profile::of(sample).and_then(|it| it.identify()),
            &[tied, overflow, precision],
            context,
        );

        // An extreme shape can pack a model's quartiles into one double.
        let [overflow, precision, packed, undefined] =
            [Error::Overflow, Error::Precision, Error::AllTied, Error::Undefined]
                .map(|error| (error, is_odd));
        let curve = shape::aligned_qq_curve(sample, model).and_then(Result::<Vec<_>, _>::from_iter);
        answers(curve, &[tied, overflow, precision, packed], context);
        answers(shape::line_test(sample, model, 0.3), &[overflow], context);
        answers(
            Profile::of(sample).and_then(|it| it.fit(model.family())),
            &[tied, overflow, precision],
            context,
        );
        let few = (Error::TooFewValues, distinct < 3);
        let estimate = estimation::efficient_estimate(sample, model, Unknown::Both);
        answers(estimate, &[tied, few, overflow, packed, undefined], context);
    }
}
