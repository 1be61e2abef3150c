use midq::models::{Family, MAX_SHAPE, MIN_SHAPE, Model, Student, wilson_hilferty};
use midq::{
    Atom, Distribution, Error, Method, Monotone, QuartileSummary, Ratio, Sorted, Weighted,
    mapped_quantile, quantile_from_top,
};
use rand::RngExt;

use crate::{FAMILIES, near, parzen, seeded, standard};

#[test]
fn worked_values() {
    near(standard(Family::Normal).quantile(0.975).unwrap(), 1.959964, 5e-7);
    near(standard(Family::Gamma(2.5)).quantile(0.95).unwrap(), 5.535249, 5e-7);
    near(wilson_hilferty(2.5, 0.95).unwrap(), 5.521973, 5e-7);
    let shape = |family| QuartileSummary::of(&standard(family)).unwrap().shape.unwrap();
    for (family, score) in FAMILIES.into_iter().zip([0.45, 0.9825, 0.6097, 0.6700, 0.8305, 1.5784])
    {
        near(shape(family).right_score, score, 5e-5);
    }
    near(shape(Family::Exponential).left_score, -0.3576, 5e-5);
    near(shape(Family::Exponential).skewness, -0.0655, 5e-5);
}

#[test]
fn slopes_agree_with_differences_at_any_location_and_scale() {
    const STEP: f64 = 1e-6;
    for family in FAMILIES {
        let model = Model::new(family, -7.0, 2.5).unwrap();
        for u in [0.02, 0.3, 0.6, 0.97] {
            let slope = |f: &dyn Fn(f64) -> midq::Result<f64>, at: f64| {
                (f(at + STEP).unwrap() - f(at - STEP).unwrap()) / (2.0 * STEP)
            };
            let (x, q) = (model.quantile(u).unwrap(), model.quantile_density(u).unwrap());
            near(x, -7.0 + 2.5 * standard(family).quantile(u).unwrap(), 1e-12);
            near(model.upper_quantile(1.0 - u).unwrap(), x, 1e-11);
            near(slope(&|u| model.quantile(u), u), q, 1e-7 * q);
            near(slope(&|x| model.cdf(x), x), model.density(x).unwrap(), 1e-8);
            near(model.density(x).unwrap(), model.density_quantile(u).unwrap(), 1e-12);
            near(-slope(&|u| model.density_quantile(u), u), model.score(u).unwrap(), 1e-7);
        }
    }
}

#[test]
fn tail_exponents_are_the_powers_of_the_density_quantile() {
    for family in FAMILIES {
        let model = standard(family);
        let ln_density = |u: f64| model.density_quantile(u).unwrap().ln();
        let left = (ln_density(1e-100) - ln_density(1e-101)) / 10f64.ln();
        let right = (ln_density(1.0 - 1e-13) - ln_density(1.0 - 1e-14)) / 10f64.ln();
        // Slowly varying factors, which the exponents ignore, have not quite died away.
        near(model.tail_exponents().left, left, 0.03);
        near(model.tail_exponents().right, right, 0.06);
    }
}

#[test]
fn quantiles_invert_cdfs_for_every_shape() {
    let mut random = seeded(1);
    for _ in 0..20_000 {
        let mut shape = || MIN_SHAPE * (MAX_SHAPE / MIN_SHAPE).powf(random.random::<f64>().powi(2));
        let families = [Family::Gamma(shape()), Family::Beta(shape(), shape())];
        let p = 0.5 * 1e-300f64.powf(random.random::<f64>().powi(5));
        for model in families.map(standard) {
            // The level lies between the cdfs a little to each side of the answer.
            let beside = |x: f64| [(x * (1.0 - 1e-12) - 1e-300), x * (1.0 + 1e-12) + 1e-300];
            let [below, above] = beside(model.quantile(p).unwrap()).map(|x| model.cdf(x).unwrap());
            assert!(below <= p * (1.0 + 1e-7) && p <= above * (1.0 + 1e-7), "{model:?} {p}");
            let [above, below] =
                beside(model.upper_quantile(p).unwrap()).map(|x| model.survival(x).unwrap());
            assert!(below <= p * (1.0 + 1e-7) && p <= above * (1.0 + 1e-7), "{model:?} {p}");
        }
    }
}

#[test]
fn large_shapes_match_sums_of_binomial_and_poisson_terms() {
    // Terms are built from their ratios and scaled to add up to 1, so no special function enters.
    let upper_tails = |count: usize, mode: usize, ratio: &dyn Fn(f64) -> f64| {
        let mut terms = vec![1.0; count + 1];
        (mode..count).for_each(|k| terms[k + 1] = terms[k] * ratio(k as f64));
        (0..mode).rev().for_each(|k| terms[k] = terms[k + 1] / ratio(k as f64));
        (0..count).rev().for_each(|k| terms[k] += terms[k + 1]);
        terms.iter().map(|tail| tail / terms[0]).collect::<Vec<_>>()
    };
    for mean in [96, 128, 1024, 65_536] {
        let count = 4 * mean;
        let binomial = upper_tails(count, mean, &|k| (count as f64 - k) / (k + 1.0) / 3.0);
        let poisson = upper_tails(count, mean, &|k| mean as f64 / (k + 1.0));
        for step in -24..=24 {
            let k = (mean as f64 + f64::from(step) * (mean as f64).sqrt() / 4.0).round();
            let beta = standard(Family::Beta(k, count as f64 + 1.0 - k));
            near(beta.cdf(0.25).unwrap() / binomial[k as usize], 1.0, 1e-12);
            let gamma = standard(Family::Gamma(k));
            near(gamma.cdf(mean as f64).unwrap() / poisson[k as usize], 1.0, 1e-12);
        }
    }
}

#[test]
fn student_runs_from_cauchy_to_normal() {
    for u in [1e-300, 1e-9, 0.2, 0.5 - 1e-12, 0.5, 0.9] {
        let two = (2.0 * u - 1.0) / f64::sqrt(2.0 * u * (1.0 - u));
        let [cauchy, normal] =
            [Family::Cauchy, Family::Normal].map(|f| standard(f).quantile(u).unwrap());
        for (degrees, expected) in [(1, cauchy), (2, two), (1 << 60, normal)] {
            let law = Student::new(degrees).unwrap();
            near(law.quantile(u).unwrap(), expected, 1e-12 * expected.abs());
            near(law.cdf(expected).unwrap(), u, 1e-12 * u);
        }
    }
}

#[test]
fn arrays_match_single_queries_and_are_kept_on_failure() {
    let mut random = seeded(9);
    let inputs: Vec<f64> =
        (0..1100).map(|_| random.random::<f64>().powi(3)).chain([0.0, 1.0]).collect();
    for family in FAMILIES {
        let (model, mut out) = (Model::new(family, 0.1, 0.2).unwrap(), vec![0.0; inputs.len()]);
        model.cdfs(&inputs, &mut out).unwrap();
        assert!(inputs.iter().zip(&out).all(|(&x, &cdf)| model.cdf(x) == Ok(cdf)));
        model.quantiles(&inputs, &mut out).unwrap();
        assert!(inputs.iter().zip(&out).all(|(&p, &x)| model.quantile(p) == Ok(x)));
    }
    let (wide, mut out) = (standard(Family::Lognormal(1000.0)), [7.0; 3]);
    assert_eq!(wide.cdfs(&[1.0, 2.0, f64::NAN], &mut out), Err(Error::Nan));
    assert_eq!(wide.cdfs(&[1.0], &mut out), Err(Error::LengthMismatch));
    assert_eq!(wide.quantiles(&[0.5, 0.1, -0.1], &mut out), Err(Error::InvalidProbability));
    assert_eq!(wide.quantiles(&[0.5, 1.0, 0.9], &mut out), Err(Error::Overflow));
    assert_eq!(out, [7.0; 3]);
}

/// The platform's mathematics is the reference, with room for its own last place.
#[test]
fn elementary_laws_match_the_platform_over_every_magnitude() {
    let close = |found: midq::Result<f64>, expected: f64, places: f64| {
        near(found.unwrap(), expected, places * f64::EPSILON * expected.abs() + 5e-324);
    };
    let [exponential, logistic, laplace, cauchy] =
        [Family::Exponential, Family::Logistic, Family::Laplace, Family::Cauchy].map(standard);
    let mut random = seeded(10);
    for _ in 0..200_000 {
        let x = 750.0 * 1e-300f64.powf(random.random::<f64>().powi(4));
        close(exponential.survival(x), (-x).exp(), 1.0);
        close(exponential.cdf(x), -(-x).exp_m1(), 64.0);
        close(laplace.cdf(-x), 0.5 * (-x).exp(), 1.0);
        close(cauchy.survival(x), 1f64.atan2(x) * std::f64::consts::FRAC_1_PI, 4.0);
        let p = 5e-324f64.powf(random.random::<f64>().powi(8));
        close(exponential.upper_quantile(p), -p.ln(), 1.0);
        close(exponential.quantile(p), -(-p).ln_1p(), 2.0);
        let offset = 0.25 * p;
        let level = 0.5 - offset;
        close(logistic.quantile(level), -((1.0 - 2.0 * level) / level).ln_1p(), 4.0);
    }
}

#[test]
fn the_normal_tail_matches_libm_until_it_underflows() {
    let (normal, mut random) = (standard(Family::Normal), seeded(11));
    assert_eq!(normal.cdf(0.0), Ok(0.5));
    for _ in 0..200_000 {
        let z = 40.0 * random.random::<f64>().powi(3);
        let expected = 0.5 * libm::erfc(z * std::f64::consts::FRAC_1_SQRT_2);
        // Rounding the argument costs either side up to z² units in the last place.
        let tolerance = (6.0 + 2.0 * z * z) * f64::EPSILON * expected + 1e-323;
        near(normal.survival(z).unwrap(), expected, tolerance);
    }
}

#[test]
fn arrays_have_the_bits_of_single_queries_at_extremes() {
    let sizes = [0.0, 5e-324, 1e-310, 1e-17, 0.075, 0.5, 1.0, 38.0, 720.0, 1e300, f64::INFINITY];
    // Long enough for every value to pass through every vector lane.
    let values: Vec<f64> = sizes.iter().flat_map(|&x| [x, -x]).chain([0.9]).collect();
    let values = values.repeat(16);
    let levels: Vec<f64> = values.iter().copied().filter(|p| (0.0..=1.0).contains(p)).collect();
    for model in FAMILIES.map(standard) {
        let mut out = vec![0.0; values.len()];
        model.cdfs(&values, &mut out).unwrap();
        for (&x, cdf) in values.iter().zip(&out) {
            assert!((0.0..=1.0).contains(cdf) && cdf.is_sign_positive(), "{model:?} {x}");
            assert_eq!(model.cdf(x).map(f64::to_bits), Ok(cdf.to_bits()), "{model:?} {x}");
        }
        let levels: Vec<f64> = match model.family() {
            Family::Cauchy => levels.iter().copied().filter(|p| !p.is_subnormal()).collect(),
            _ => levels.clone(),
        };
        model.quantiles(&levels, &mut out[..levels.len()]).unwrap();
        for (&p, x) in levels.iter().zip(&out) {
            assert_eq!(model.quantile(p).map(f64::to_bits), Ok(x.to_bits()), "{model:?} {p}");
        }
    }
    let huge = Model::new(Family::Laplace, 0.0, 1e306).unwrap();
    assert_eq!(huge.quantiles(&[0.5, 1e-300], &mut [0.0; 2]), Err(Error::Overflow));
}

#[test]
fn normality_is_the_same_for_weights_of_any_size() {
    let mut random = seeded(12);
    let mut values: Vec<f64> = (0..50_000).map(|_| random.random::<f64>().powi(2)).collect();
    let sample = Sorted::sort(&mut values).unwrap();
    let (values, normal) = (sample.as_slice(), standard(Family::Normal));
    let count = values.len() as f64;
    let height = |rank: usize| normal.density_quantile(rank as f64 / count).unwrap();
    let scale: f64 = (1..values.len()).map(|i| height(i) * (values[i] - values[i - 1])).sum();
    let expected = (scale * scale / midq::variance(&sample).unwrap()).ln();
    near(midq::shape::normality(&sample).unwrap(), expected, 1e-12);
    let mut storage = vec![Atom::default(); values.len()];
    for weight in [5e-324, 0.1, 1e300] {
        let weighted = Weighted::new(values.iter().map(|&y| (y, weight)), &mut storage).unwrap();
        near(midq::shape::normality(&weighted).unwrap(), expected, 1e-10);
    }
}

#[test]
fn ends_of_the_support() {
    const INF: f64 = f64::INFINITY;
    let ends = [(0.0, 1.0), (0.0, INF), (-INF, INF), (-INF, INF), (-INF, INF), (-INF, INF)];
    let ends = ends.into_iter().chain([(0.0, INF); 3]).chain([(0.0, 1.0)]);
    for (family, (least, greatest)) in FAMILIES.into_iter().zip(ends) {
        let model = standard(family);
        assert_eq!((model.quantile(0.0), model.quantile(1.0)), (Ok(least), Ok(greatest)));
        assert_eq!((model.cdf(least - 1.0), model.cdf(greatest + 1.0)), (Ok(0.0), Ok(1.0)));
        assert_eq!((model.density(least - 1.0), model.density(greatest + 1.0)), (Ok(0.0), Ok(0.0)));
    }
    assert_eq!(standard(Family::Gamma(0.5)).density(0.0), Ok(INF));
    assert_eq!(standard(Family::Weibull(1.0)).density(0.0), Ok(1.0));
    assert_eq!(standard(Family::Beta(3.0, 1.0)).density(1.0), Ok(3.0));
}

#[test]
fn mapped_quantiles_match_mapping_the_data() {
    assert_eq!(
        mapped_quantile(&parzen(), 0.1, Method::Left, Monotone::Decreasing, |y| -y),
        Ok(-99)
    );
    let mut random = seeded(2);
    for count in [1, 2, 10, 25, 100] {
        let mut values: Vec<i32> = (0..count).map(|_| random.random_range(0..200)).collect();
        let sample = Sorted::sort(&mut values).unwrap();
        let mut storage = vec![Atom::default(); count];
        let weighted =
            Weighted::new(sample.as_slice().iter().map(|&y| (y, 0.1)), &mut storage).unwrap();
        for (direction, sign) in [(Monotone::Increasing, 1), (Monotone::Decreasing, -1)] {
            let map = |y: i32| sign * (y / 2).pow(2);
            let mut images: Vec<_> = sample.as_slice().iter().copied().map(map).collect();
            let images = Sorted::sort(&mut images).unwrap();
            for percent in 0..=100 {
                let (p, exact) = (f64::from(percent) / 100.0, Ratio::new(percent, 100));
                for (method, expected) in [
                    (Method::Left, images.left_quantile(exact)),
                    (Method::Right, images.right_quantile(exact)),
                ] {
                    assert_eq!(mapped_quantile(&sample, p, method, direction, map), expected);
                    assert_eq!(mapped_quantile(&weighted, p, method, direction, map), expected);
                }
            }
        }
    }
}

#[test]
fn bad_input_is_refused() {
    for bad in [0.0, -1.0, f64::NAN, f64::INFINITY] {
        use Family::*;
        for family in [Weibull(bad), Lognormal(bad), Gamma(bad), Beta(bad, 1.0), Beta(1.0, bad)] {
            assert_eq!(Model::standard(family), Err(Error::InvalidParameter));
        }
        assert_eq!(Model::new(Normal, 0.0, bad), Err(Error::InvalidParameter));
        assert_eq!(wilson_hilferty(bad, 0.5), Err(Error::InvalidParameter));
    }
    assert_eq!(Model::new(Family::Normal, f64::NAN, 1.0), Err(Error::InvalidParameter));
    assert_eq!(Model::standard(Family::Gamma(2.0 * MAX_SHAPE)), Err(Error::InvalidParameter));
    assert_eq!(Student::new(0), Err(Error::InvalidParameter));
    for model in FAMILIES.map(standard) {
        assert_eq!([model.cdf(f64::NAN), model.density(f64::NAN)], [Err(Error::Nan); 2]);
        let refusals = [
            model.quantile(1.1),
            model.quantile(f64::NAN),
            model.density_quantile(0.0),
            model.score(1.0),
        ];
        assert_eq!(refusals, [Err(Error::InvalidProbability); 4]);
    }
    assert_eq!(standard(Family::Lognormal(1000.0)).quantile(0.9), Err(Error::Overflow));
    assert_eq!(quantile_from_top(&parzen(), 0.5, Method::Mid), Err(Error::NeedsInterpolation));
    let undefined =
        mapped_quantile(&parzen(), 0.5, Method::Left, Monotone::Increasing, |_| f64::NAN);
    assert_eq!(undefined, Err(Error::Nan));
}
