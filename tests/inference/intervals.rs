use midq::intervals::*;
use midq::models::{Family, Model, Student};
use midq::{Atom, Counted, CountedEntry, Error, Sorted, Weighted};
use rand::RngExt;

use crate::{near, near_share, parzen, seeded, share, standard};

const TRIALS: usize = 10_000;

#[track_caller]
fn near_interval(interval: midq::Result<Interval>, lower: f64, upper: f64, tolerance: f64) {
    near(interval.unwrap().lower, lower, tolerance);
    near(interval.unwrap().upper, upper, tolerance);
}

fn covers(confidence: midq::Result<impl Confidence>, truth: f64) -> bool {
    let Interval { lower, upper } = confidence.unwrap().interval(0.05).unwrap();
    (lower..=upper).contains(&truth)
}

#[test]
fn worked_values() {
    let sample = parzen();
    near_interval(
        credible_interval(&standard(Family::Beta(8.0, 4.0)), 0.05),
        0.390257,
        0.890737,
        5e-7,
    );
    assert_eq!(credible_interval(&sample, 0.2), Ok(Interval { lower: 9, upper: 60 }));
    near_interval(MeanConfidence::student(&sample).unwrap().interval(0.05), 18.8596, 61.1404, 5e-5);
    let unsorted = MeanConfidence::student_unsorted(&[60, 9, 99, 10, 56, 11, 48, 21, 26, 60]);
    near_interval(unsorted.unwrap().interval(0.05), 18.8596, 61.1404, 5e-5);
    let median = QuantileConfidence::new(&sample, 0.5).unwrap();
    near_interval(median.interval(0.05), 10.4010, 62.5734, 5e-5);
    assert_eq!(median.estimate(), Ok(37.0));
    // From SciPy's incomplete beta function.
    near_interval(mid_interval(&sample, 0.5, 0.05), 10.474991, 60.650221, 5e-6);
    let ExactInterval { lower, upper, ranks } = exact_interval(&sample, 0.5, 0.05).unwrap();
    assert_eq!((lower, upper, ranks.lower, ranks.upper), (Some(10), Some(60), 2, 9));
    near(ranks.coverage, 501.0 / 512.0, 1e-15);
    // One value is below 10 and two are at or below it.
    let test = exact_test(&sample, 0.5, 10).unwrap();
    near(test.greater, 56.0 / 1024.0, 1e-15);
    near(test.less, 1023.0 / 1024.0, 1e-15);
}

#[test]
fn credible_intervals_follow_the_rank_rule_at_both_ends() {
    let values: Vec<u32> = (1..=200).collect();
    for percent in 1..100 {
        let interval =
            credible_interval(&Sorted::new(&values).unwrap(), f64::from(percent) / 100.0);
        assert_eq!(interval, Ok(Interval { lower: percent, upper: 200 - percent }));
    }
}

#[test]
fn tests_invert_confidence_quantiles() {
    fn check(confidence: impl Confidence) {
        for u in [0.01, 0.3, 0.5, 0.95] {
            let test = confidence.test(confidence.quantile(u).unwrap()).unwrap();
            near(test.greater, u, 1e-12);
            near(test.less, 1.0 - u, 1e-12);
            near(test.two_sided, 2.0 * u.min(1.0 - u), 1e-12);
        }
    }
    check(MeanConfidence::student(&parzen()).unwrap());
    check(MeanConfidence::normal(&parzen(), 30.0).unwrap());
    check(QuantileConfidence::new(&parzen(), 0.5).unwrap());
    check(Pivot::new(|mean| 400.0 / mean, &standard(Family::Gamma(10.0)), 1.0, 1e6).unwrap());
}

#[test]
fn a_pivot_in_either_direction_gives_the_t_interval() {
    let (law, error) = (Student::new(9).unwrap(), f64::sqrt(262.0 / 3.0));
    for sign in [1.0, -1.0] {
        let pivot = Pivot::new(|mean| sign * (mean - 40.0) / error, &law, f64::MIN, f64::MAX);
        near_interval(pivot.unwrap().interval(0.05), 18.8596, 61.1404, 5e-5);
    }
}

#[test]
fn bisection_ends_within_66_rounds() {
    for root in [0.0, -3e-310, 0.1, 7e300] {
        let mut rounds = 0;
        let search = Bisection::new(0.0, f64::NEG_INFINITY, f64::INFINITY).unwrap();
        let step = |x| {
            rounds += 1;
            Ok(if x < root { -1.0 } else { 1.0 })
        };
        assert_eq!(search.solve(step), Ok(root));
        assert!(rounds <= 66);
    }
}

#[test]
fn intervals_for_a_mean_cover_as_promised() {
    let model = Model::new(Family::Normal, 3.0, 2.0).unwrap();
    near_share(share(&model, 4, TRIALS, |s| covers(MeanConfidence::student(s), 3.0)), 0.95, TRIALS);
    near_share(
        share(&model, 4, TRIALS, |s| covers(MeanConfidence::normal(s, 2.0), 3.0)),
        0.95,
        TRIALS,
    );
    let law = standard(Family::Gamma(5.0));
    let by_pivot = |sample: &Sorted<f64>| {
        let sum: f64 = sample.as_slice().iter().sum();
        covers(Pivot::new(|mean| sum / mean, &law, 1e-9, 1e9), 1.0)
    };
    near_share(share(&standard(Family::Exponential), 5, TRIALS, by_pivot), 0.95, TRIALS);
}

#[test]
fn intervals_for_a_quantile_cover_as_promised() {
    for (family, count, p) in [(Family::Cauchy, 100, 0.5), (Family::Exponential, 200, 0.8)] {
        let model = standard(family);
        let truth = model.quantile(p).unwrap();
        let large_sample = |s: &Sorted<f64>| covers(QuantileConfidence::new(s, p), truth);
        near_share(share(&model, count, TRIALS, large_sample), 0.95, TRIALS);
    }
    for (count, p) in [(6, 0.5), (20, 0.95), (50, 0.25)] {
        let model = standard(Family::Lognormal(1.0));
        let truth = model.quantile(p).unwrap();
        let exact = |sample: &Sorted<f64>| {
            let ExactInterval { lower, upper, .. } = exact_interval(sample, p, 0.05).unwrap();
            let is_inside = lower.is_none_or(|y| y <= truth) && upper.is_none_or(|y| truth <= y);
            assert_eq!(is_inside, exact_test(sample, p, truth).unwrap().two_sided > 0.05);
            is_inside
        };
        let promised = exact_ranks(count as u64, p, 0.05).unwrap().coverage;
        assert!(promised >= 0.95);
        near_share(share(&model, count, TRIALS, exact), promised, TRIALS);
    }
}

#[test]
fn an_infinite_end_keeps_the_coverage_of_a_high_quantile() {
    let uniform = standard(Family::Uniform);
    let covered = share(&uniform, 20, TRIALS, |s| covers(QuantileConfidence::new(s, 0.95), 0.95));
    near(covered, 0.97, 0.01);
}

#[test]
fn no_limit_or_test_claims_more_than_the_extremes_can() {
    // All of four values are above the median one time in 16.
    let four = Sorted::new(&[1, 2, 3, 4]).unwrap();
    let median = QuantileConfidence::new(&four, 0.5).unwrap();
    let endless = Ok(Interval { lower: f64::NEG_INFINITY, upper: f64::INFINITY });
    assert_eq!([median.interval(0.05), mid_interval(&four, 0.5, 0.05)], [endless; 2]);
    near(median.test(-100.0).unwrap().greater, 1.0 / 16.0, 1e-15);
    assert_eq!(QuantileConfidence::new(&four, 0.1).err(), Some(Error::TooFewValues));
}

#[test]
fn ties_only_raise_the_exact_coverage() {
    let mut random = seeded(3);
    let trial = |_: &usize| {
        let mut dice: Vec<u16> = (0..30).map(|_| random.random_range(1..=6)).collect();
        let median = exact_interval(&Sorted::sort(&mut dice).unwrap(), 0.5, 0.1).unwrap();
        (median.lower.unwrap()..=median.upper.unwrap()).contains(&3)
    };
    let covered = (0..TRIALS).filter(trial).count() as f64 / TRIALS as f64;
    assert!(covered > exact_ranks(30, 0.5, 0.1).unwrap().coverage);
}

#[test]
fn exact_ranks_of_huge_samples_near_the_normal_limit() {
    for count in [1u64 << 20, 1 << 40, 1 << 50] {
        let ranks = exact_ranks(count, 0.5, 0.05).unwrap();
        let reach = 1.959_963_984_540_054 * (count as f64).sqrt() / 2.0;
        assert_eq!(ranks.lower, count / 2 - (reach - 0.5).ceil() as u64);
        assert_eq!(ranks.upper, count + 1 - ranks.lower);
    }
    // A probability that equals α / 2 exactly is allowed.
    assert_eq!(exact_ranks(1, 0.9, 0.2).unwrap().lower, 1);
    assert_eq!(exact_ranks(2, 0.1, 0.02).unwrap().upper, 2);
}

#[test]
fn counted_data_keeps_large_integers() {
    let mut storage = [CountedEntry::default(); 2];
    let counted =
        Counted::new([(u64::MAX - 1, 1 << 40), (u64::MAX, 1 << 40)], &mut storage).unwrap();
    let median = exact_interval(&counted, 0.5, 0.05).unwrap();
    assert_eq!((median.lower, median.upper), (Some(u64::MAX - 1), Some(u64::MAX)));
}

#[test]
fn bad_input_is_refused() {
    let (sample, normal) = (parzen(), standard(Family::Normal));
    for bad in [0.0, 1.0, -0.1, f64::NAN] {
        let refusals = [
            credible_interval(&normal, bad).err(),
            QuantileConfidence::new(&sample, bad).err(),
            MeanConfidence::student(&sample).unwrap().interval(bad).err(),
            MeanConfidence::student(&sample).unwrap().quantile(bad).err(),
            mid_interval(&sample, bad, 0.05).err(),
            mid_interval(&sample, 0.5, bad).err(),
            exact_ranks(10, bad, 0.05).err(),
            exact_ranks(10, 0.5, bad).err(),
        ];
        assert_eq!(refusals, [Some(Error::InvalidProbability); 8]);
    }
    assert_eq!(MeanConfidence::student(&Sorted::new(&[4]).unwrap()), Err(Error::TooFewValues));
    assert_eq!(MeanConfidence::student(&Sorted::new(&[4, 4]).unwrap()), Err(Error::AllTied));
    assert_eq!(MeanConfidence::normal(&sample, 0.0), Err(Error::InvalidParameter));
    let unsorted: [(&[f64], _); 6] = [
        (&[], Error::Empty),
        (&[1.0], Error::TooFewValues),
        (&[0.1; 40], Error::AllTied),
        (&[1.0, f64::NAN], Error::Nan),
        (&[1.0, f64::INFINITY], Error::Infinite),
        (&[f64::MAX, f64::MIN], Error::Overflow),
    ];
    for (data, error) in unsorted {
        assert_eq!(MeanConfidence::student_unsorted(data), Err(error));
    }
    assert_eq!(exact_ranks(0, 0.5, 0.05), Err(Error::Empty));
    assert_eq!(exact_ranks(u64::MAX, 0.5, 0.05), Err(Error::Overflow));
    let mut storage = [Atom::default(); 2];
    let weighted = Weighted::new([(1, 0.5), (2, 0.5)], &mut storage).unwrap();
    assert_eq!(exact_interval(&weighted, 0.5, 0.05), Err(Error::NeedsCounts));
    let narrow = Pivot::new(|x| x, &normal, -1.0, 1.0).unwrap();
    assert_eq!(narrow.interval(0.05), Err(Error::NoRoot));
    assert_eq!(narrow.test(2.0), Err(Error::InvalidParameter));
    assert_eq!(Pivot::new(|x| x, &normal, 1.0, -1.0).err(), Some(Error::InvalidParameter));
    assert_eq!(Pivot::new(f64::ln, &normal, -1.0, 1.0).err(), Some(Error::Nan));
}

#[test]
fn an_interval_with_next_to_no_confidence_is_still_one() {
    let alpha = 1f64.next_down();
    let two_spikes = Model::new(Family::Beta(1e-6, 1e-6), 0.0, 30.0).unwrap();
    let interval = credible_interval(&two_spikes, alpha).unwrap();
    assert!(interval.lower <= interval.upper);
    for count in 1..50 {
        assert!(exact_ranks(count, 0.5, alpha).unwrap().coverage >= 0.0);
    }
}
