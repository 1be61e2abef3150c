use midq::estimation::*;
use midq::models::{Family, Model};
use midq::{Distribution, Error, Sorted};

use crate::{FAMILIES, draw, near, parzen, seeded, standard};

/// The mean of `statistic` over 4,000 samples.
fn average(model: &Model, count: usize, statistic: impl Fn(&Sorted<f64>) -> f64) -> f64 {
    let mut random = seeded(7);
    let trial = |_| statistic(&Sorted::new(&draw(&mut random, model, count)).unwrap());
    (0..4000).map(trial).sum::<f64>() / 4000.0
}

#[test]
fn worked_values() {
    let normal = standard(Family::Normal);
    near(standard_error(&normal, 100, 0.5).unwrap(), 0.125331, 5e-7);
    // From the limits that SciPy's incomplete beta function gives.
    near(sample_standard_error(&parzen(), 0.5).unwrap(), 12.821031, 1e-5);
    let fit = efficient_estimate(&parzen(), &normal, Unknown::Both).unwrap().model;
    near(fit.location(), 39.910287, 5e-7);
    near(fit.scale(), 29.245599, 5e-7);
    assert_eq!((best_rank(10, 0.9), best_order_statistic(&parzen(), 0.9)), (Ok(10), Ok(99)));
    near(expected_loss(10, 10, 0.9).unwrap(), 0.066147, 5e-7);
    near(expected_loss(10, 9, 0.9).unwrap(), 0.102030, 5e-7);
    for (rank, position) in (1..).zip([0.129449, 0.313810, 0.5, 0.686190, 0.870551]) {
        near(optimal_plotting_position(5, rank).unwrap(), position, 5e-7);
    }
}

#[test]
fn ogawas_spacings() {
    let table: [(_, _, &[f64], _); 5] = [
        (Family::Normal, Unknown::Location, &[0.2703, 0.7297], 0.8098),
        (Family::Normal, Unknown::Location, &[0.1631, 0.5, 0.8369], 0.8825),
        (Family::Normal, Unknown::Scale, &[0.0692, 0.9308], 0.6522),
        (Family::Normal, Unknown::Both, &[0.1334, 0.8666], 0.4065),
        (Family::Exponential, Unknown::Scale, &[0.7968], 0.6476),
    ];
    for (family, unknown, expected, efficiency) in table {
        let mut levels = vec![0.0; expected.len()];
        near(best_levels(family, unknown, &mut levels).unwrap(), efficiency, 5e-5);
        levels.iter().zip(expected).for_each(|(&level, &expected)| near(level, expected, 5e-5));
    }
}

#[test]
fn the_best_levels_are_not_just_a_local_optimum() {
    // From dynamic programming over a grid of 600 levels.
    for (family, count, efficiency) in [
        (Family::Normal, 4, 0.8244),
        (Family::Normal, 7, 0.9116),
        (Family::Normal, 12, 0.9620),
        (Family::Laplace, 4, 0.8203),
        (Family::Logistic, 6, 0.9071),
    ] {
        near(best_levels(family, Unknown::Scale, &mut vec![0.0; count]).unwrap(), efficiency, 1e-3);
    }
}

#[test]
fn best_levels_are_right_or_refused_as_a_family_nears_the_normal() {
    for power in 6..=16 {
        let mut levels = [0.0; 2];
        match best_levels(Family::Gamma(10f64.powi(power)), Unknown::Both, &mut levels) {
            Ok(efficiency) => {
                near(efficiency, 0.4065, 1e-4);
                near(levels[0], 0.1334, 1e-3);
            }
            Err(error) => assert!(error == Error::Undefined && power > 9),
        }
    }
}

#[test]
fn many_best_levels_keep_nearly_all_the_information() {
    for family in &FAMILIES[2..] {
        for unknown in [Unknown::Location, Unknown::Scale, Unknown::Both] {
            let mut levels = [0.0; 24];
            let efficiency = best_levels(*family, unknown, &mut levels).unwrap();
            assert!(efficiency > 0.8 && levels.is_sorted(), "{family:?} {unknown:?} {efficiency}");
            // Dense levels, crowded towards both ends, stand in for Fisher's information.
            let dense: Vec<_> =
                (-4000..1500).map(|step| 1.0 / (1.0 + (-f64::from(step) / 50.0).exp())).collect();
            let [some, all] =
                [&levels[..], &dense].map(|levels| information(*family, levels).unwrap());
            let measure = |k: Matrix| match unknown {
                Unknown::Location => k.location,
                Unknown::Scale => k.scale,
                Unknown::Both => k.location * k.scale - k.cross * k.cross,
            };
            near(efficiency, measure(some) / measure(all), 1e-3);
        }
    }
    for unknown in [Unknown::Location, Unknown::Scale] {
        assert!(best_levels(Family::Normal, unknown, &mut [0.0; MAX_LEVELS]).unwrap() > 0.998);
    }
}

#[test]
fn exact_quantiles_give_the_parameters_back() {
    for family in FAMILIES {
        let truth = Model::new(family, 1e6, 3.0).unwrap();
        for (unknown, location, scale) in
            [(Unknown::Both, 0.0, 1.0), (Unknown::Location, 0.0, 3.0), (Unknown::Scale, 1e6, 1.0)]
        {
            let given = truth.placed(location, scale).unwrap();
            let found =
                estimate_at_levels(&truth, &given, unknown, &[0.1, 0.4, 0.8]).unwrap().model;
            near(found.location(), 1e6, 1e-8);
            near(found.scale(), 3.0, 1e-8);
        }
    }
}

#[test]
fn a_large_sample_of_normal_scores_gives_the_parameters_back() {
    let truth = Model::new(Family::Normal, 5.0, 3.0).unwrap();
    let values: Vec<_> =
        (0..100_000).map(|i| truth.quantile((f64::from(i) + 0.5) / 1e5).unwrap()).collect();
    let found = efficient_estimate(&Sorted::new(&values).unwrap(), &truth, Unknown::Both).unwrap();
    near(found.model.location(), 5.0, 1e-11);
    near(found.model.scale(), 3.0, 1e-11);
}

#[test]
fn covariances_match_simulation() {
    let model = Model::new(Family::Logistic, 0.0, 2.0).unwrap();
    let miss =
        |sample: &Sorted<f64>, u| sample.mid_quantile(u).unwrap() - model.quantile(u).unwrap();
    let predicted = quantile_covariance(&model, 200, 0.3, 0.6).unwrap();
    near(average(&model, 200, |s| miss(s, 0.3) * miss(s, 0.6)) / predicted, 1.0, 0.12);
    near(
        average(&model, 200, |s| sample_quantile_covariance(s, 0.3, 0.6).unwrap()) / predicted,
        1.0,
        0.2,
    );

    let estimate =
        |sample: &Sorted<f64>| efficient_estimate(sample, &model, Unknown::Both).unwrap();
    let location_error = average(&model, 200, |s| estimate(s).model.location().powi(2));
    let scale_error = average(&model, 200, |s| (estimate(s).model.scale() - 2.0).powi(2));
    near(
        average(&model, 200, |s| estimate(s).unit_covariance.unwrap().location / 200.0)
            / location_error,
        1.0,
        0.1,
    );
    near(
        average(&model, 200, |s| estimate(s).unit_covariance.unwrap().scale / 200.0) / scale_error,
        1.0,
        0.1,
    );
}

#[test]
fn expected_loss_is_the_same_for_every_continuous_law() {
    for model in [Family::Cauchy, Family::Weibull(0.5)].map(standard) {
        let loss =
            |sample: &Sorted<f64>| midq::quantile_loss(&model, sample.as_slice()[8], 0.9).unwrap();
        near(average(&model, 10, loss), expected_loss(10, 9, 0.9).unwrap(), 0.006);
    }
}

#[test]
fn the_best_rank_beats_its_neighbours() {
    for count in [7, 100, 999, 1_000_000] {
        for p in (0..=97).map(|step| f64::from(step) / 97.0) {
            let (best, loss) = (best_rank(count, p).unwrap(), |rank| expected_loss(count, rank, p));
            for other in [best - 1, best + 1].into_iter().flat_map(loss) {
                assert!(loss(best).unwrap() < other, "{count} {p}");
            }
        }
    }
    for count in [2, 1000, 1 << 50] {
        let first = -f64::exp_m1(-2f64.ln() / count as f64);
        near(optimal_plotting_position(count, 1).unwrap() / first, 1.0, 1e-13);
        assert_eq!(best_rank(count, 0.5), Ok(count / 2));
    }
}

#[test]
fn bad_input_is_refused() {
    let normal = standard(Family::Normal);
    let estimate = |unknown, levels: &[f64], values: &[f64]| {
        estimate_from_quantiles(&normal, unknown, levels, values).err()
    };
    assert_eq!(estimate(Unknown::Both, &[], &[]), Some(Error::Empty));
    assert_eq!(estimate(Unknown::Both, &[0.5], &[1.0]), Some(Error::TooFewValues));
    assert_eq!(estimate(Unknown::Both, &[0.2, 0.8], &[1.0]), Some(Error::LengthMismatch));
    assert_eq!(estimate(Unknown::Both, &[0.2, 0.2], &[1.0, 2.0]), Some(Error::NotSorted));
    assert_eq!(estimate(Unknown::Both, &[0.2, 0.8], &[2.0, 1.0]), Some(Error::NotSorted));
    assert_eq!(estimate(Unknown::Both, &[0.0, 0.8], &[1.0, 2.0]), Some(Error::InvalidProbability));
    assert_eq!(estimate(Unknown::Both, &[0.2, 0.8], &[1.0, f64::NAN]), Some(Error::Nan));
    assert_eq!(estimate(Unknown::Both, &[0.2, 0.8], &[1.0, f64::INFINITY]), Some(Error::Infinite));
    assert_eq!(estimate(Unknown::Both, &[0.2, 0.8], &[1.0, 1.0]), Some(Error::AllTied));
    // The median says nothing about scale, and an upper quantile below the location contradicts it.
    assert_eq!(estimate(Unknown::Scale, &[0.5], &[1.0]), Some(Error::Undefined));
    assert_eq!(estimate(Unknown::Scale, &[0.9], &[-1.0]), Some(Error::Undefined));
    let tied = Sorted::new(&[7, 7, 7]).unwrap();
    assert_eq!(efficient_estimate(&tied, &normal, Unknown::Both), Err(Error::AllTied));
    assert_eq!(sample_standard_error(&tied, 0.5), Err(Error::AllTied));
    let mut levels = [-1.0; MAX_LEVELS + 1];
    assert_eq!(
        best_levels(Family::Normal, Unknown::Both, &mut levels),
        Err(Error::InvalidParameter)
    );
    assert_eq!(
        best_levels(Family::Exponential, Unknown::Location, &mut levels[..2]),
        Err(Error::Undefined)
    );
    assert_eq!(levels, [-1.0; MAX_LEVELS + 1]);
    assert_eq!(standard_error(&normal, 0, 0.5), Err(Error::Empty));
    assert_eq!(
        [expected_loss(5, 0, 0.5), optimal_plotting_position(5, 6)],
        [Err(Error::IndexOutOfRange); 2]
    );
}

#[test]
fn an_estimates_support_holds_rounded_readings() {
    let flat = midq::Histogram::new(0, &[30u32, 400, 400, 400, 30]).unwrap();
    for family in [Family::Uniform, Family::Exponential, Family::Gamma(2.0)] {
        let model = efficient_estimate(&flat, &standard(family), Unknown::Both).unwrap().model;
        assert!(model.cdf(0.0).unwrap() > 0.0 && model.survival(4.0).unwrap() > 0.0, "{model:?}");
    }
}

#[test]
fn an_estimate_that_rests_on_the_extremes_claims_no_covariance() {
    let sample = Sorted::new(&[9, 10, 11, 21, 26, 48, 56, 60, 60, 99]).unwrap();
    for (family, unknown, is_regular) in [
        (Family::Uniform, Unknown::Scale, false),
        (Family::Exponential, Unknown::Location, false),
        (Family::Exponential, Unknown::Both, false),
        (Family::Exponential, Unknown::Scale, true),
        (Family::Gamma(2.0), Unknown::Both, false),
        (Family::Gamma(3.0), Unknown::Both, true),
    ] {
        let estimate = efficient_estimate(&sample, &Model::standard(family).unwrap(), unknown);
        assert_eq!(estimate.unwrap().unit_covariance.is_some(), is_regular, "{family:?}");
    }
}
