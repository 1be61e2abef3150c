//! Where rounding to `f64` would decide the answer, it is either worked around or refused.

use midq::estimation::{self, Unknown};
use midq::intervals::{self, Confidence, MeanConfidence, Pivot, QuantileConfidence};
use midq::models::{Family, Student};
use midq::shape::{self, BandPoint, Profile, Side};
use midq::{
    Atom, Counted, CountedEntry, Discrete, Distribution, Element, Error, Outliers, QuartileSummary,
    Result, Sorted, Weighted,
};

use crate::{near, parzen, standard};

fn stretched(offset: u64, factor: u64) -> Vec<u64> {
    parzen().as_slice().iter().map(|&value| offset + factor * value as u64).collect()
}

/// Measures of spread, none of which depends on the data's offset. The first seven take differences
/// between the values, or places between them.
fn spreads<T: Element>(values: &[T]) -> [Result<f64>; 11] {
    let (sample, normal) = (&Sorted::new(values).unwrap(), &standard(Family::Normal));
    let width = |of: &dyn Confidence| of.interval(0.05).map(|it| it.upper - it.lower);
    let scale = |estimate: estimation::Estimate| estimate.model.scale();
    [
        QuartileSummary::of(sample).map(|summary| summary.iqr2),
        QuartileSummary::of_unsorted(&mut values.to_vec()).map(|summary| summary.iqr2),
        Profile::of(sample).and_then(|it| it.fit(Family::Normal)).map(|fit| fit.model.scale()),
        estimation::sample_standard_error(sample, 0.5),
        MeanConfidence::student(sample).and_then(|it| width(&it)),
        MeanConfidence::student_unsorted(values).and_then(|it| width(&it)),
        estimation::estimate_at_levels(sample, normal, Unknown::Both, &[0.2, 0.8]).map(scale),
        QuantileConfidence::new(sample, 0.5).and_then(|it| width(&it)),
        estimation::efficient_estimate(sample, normal, Unknown::Both).map(scale),
        shape::line_test(sample, normal, 0.05).map(|lines| lines.unwrap().least_slope),
        shape::qq_curve(sample, normal).map(|curve| {
            let heights: Vec<_> = curve.map(|point| point.unwrap().y).collect();
            heights[heights.len() - 1] - heights[0]
        }),
    ]
}

#[test]
fn large_integers_give_the_same_spreads_as_small_ones_or_are_refused() {
    for (bits, factor) in [40, 52, 53, 60, 63]
        .into_iter()
        .flat_map(|bits| (0..13).map(move |power| (bits, 3u64.pow(power))))
    {
        let expected = spreads(&stretched(0, factor)).map(Result::unwrap);
        let must_answer = factor << 40 >= 1 << bits;
        for (found, expected) in spreads(&stretched(1 << bits, factor)).into_iter().zip(expected) {
            match found {
                Ok(found) => near(found, expected, 0.01 * expected),
                Err(error) => assert!(error == Error::Precision && !must_answer, "{bits} {factor}"),
            }
        }
    }
    assert_eq!(spreads(&stretched(1 << 60, 1)), [Err(Error::Precision); 11]);
}

#[test]
fn doubles_that_differ_only_by_rounding_have_no_shape() {
    let values = [[0.3; 5], [0.1 + 0.2; 5]];
    assert_eq!(spreads(values.as_flattened())[..7], [Err(Error::Precision); 7]);
    let minute: Vec<_> = parzen().as_slice().iter().map(|&y| f64::from(y) * 5e-324).collect();
    assert_eq!(spreads(&minute)[4..6], [Err(Error::Precision); 2]);
}

#[test]
fn a_slope_needs_a_rise_that_rounding_does_not_swamp() {
    assert_eq!(shape::quantile_density(&parzen(), 0.5, 1e-16), Err(Error::Precision));
    near(shape::quantile_density(&parzen(), 0.5, 1e-6).unwrap(), 220.0, 1e-6);
    let cauchy = standard(Family::Cauchy);
    near(shape::tail_exponent(&cauchy, Side::Left, 3e-16).unwrap(), 2.0, 1e-9);
    assert_eq!(shape::tail_exponent(&cauchy, Side::Right, 3e-16), Err(Error::Precision));
}

#[test]
fn tied_integers_that_no_double_equals_are_not_outliers() {
    for value in [(1 << 60) + 1, (1 << 60) - 1, i64::MAX, i64::MIN + 1] {
        let values = [value; 10];
        let sample = Sorted::new(&values).unwrap();
        let outliers = QuartileSummary::of(&sample).unwrap().outliers(&sample);
        assert_eq!(outliers, Ok(Outliers { low: 0.0, high: 0.0 }));
    }
}

#[test]
fn a_score_survives_a_distance_that_overflows() {
    let summary = QuartileSummary::of(&Sorted::new(&[-6e307, -4e307]).unwrap()).unwrap();
    near(summary.score(1.5e308).unwrap(), 5.0, 1e-12);
}

#[test]
fn the_aligned_curve_ignores_where_the_model_lies() {
    let (sample, normal) = (parzen(), standard(Family::Normal));
    let curve = |model| Vec::from_iter(shape::aligned_qq_curve(&sample, model).unwrap());
    let remote = normal.placed(1e18, 1.0).unwrap();
    assert_eq!(curve(&remote), curve(&normal));
}

#[test]
fn terms_that_cancel_are_no_scale() {
    let normal = standard(Family::Normal);
    for (percent, value) in (1..50).flat_map(|percent| [(percent, 5.0), (percent, -5.0)]) {
        let levels = [percent, 100 - percent].map(|percent| f64::from(percent) / 100.0);
        let estimate =
            estimation::estimate_from_quantiles(&normal, Unknown::Scale, &levels, &[value; 2]);
        assert!(matches!(estimate, Err(Error::AllTied | Error::Undefined)), "{estimate:?}");
    }
}

#[test]
fn the_smallest_alpha_keeps_its_digits() {
    // With one degree of freedom the limit is cot(π alpha / 2).
    let interval = MeanConfidence::from_moments(0.0, 1.0, 1, Some(1)).unwrap().interval(1e-15);
    let (interval, limit) = (interval.unwrap(), 2e15 / std::f64::consts::PI);
    near(interval.lower, -limit, 1e3);
    near(interval.upper, limit, 1e3);
    let (cauchy, student) = (standard(Family::Cauchy), Student::new(1).unwrap());
    near(intervals::credible_interval(&cauchy, 1e-15).unwrap().upper, limit, 1e3);
    near(intervals::credible_interval(&student, 1e-15).unwrap().upper, limit, 1e3);
    for sign in [1.0, -1.0] {
        let pivot = Pivot::new(|x| sign * x, &cauchy, -1e30, 1e30).unwrap();
        near(pivot.interval(1e-15).unwrap().lower, -limit, 1e3);
        near(pivot.interval(1e-15).unwrap().upper, limit, 1e3);
        near(pivot.quantile(5e-26).unwrap() / 1e10, -limit, 1e3);
        near(pivot.test(1e10 * limit).unwrap().less, 5e-26, 1e-38);
        near(pivot.test(-1e10 * limit).unwrap().greater, 5e-26, 1e-38);
    }
    near(student.survival(1e10 * limit).unwrap(), 5e-26, 1e-38);
}

#[test]
fn a_line_that_only_just_fits_is_found() {
    let point = |x, lower, upper| BandPoint { x, y: 0.0, lower, upper };
    let band = [point(-2.0, 0.0, 0.0), point(1.0, 5.0, 7.0), point(1.0, f64::NEG_INFINITY, 5.0)];
    let lines = shape::line_in_band(&band).unwrap().unwrap();
    near(lines.least_slope, 5.0 / 3.0, 1e-15);
    near(lines.greatest_slope, 5.0 / 3.0, 1e-15);
}

#[test]
fn results_scale_with_the_data_at_every_magnitude() {
    for unit in [1e-310, 1e-170, 1e-101, 1e99, 1e160, 3e306] {
        let values: Vec<_> =
            parzen().as_slice().iter().map(|&y| f64::from(y - 50) * unit).collect();
        let sample = Sorted::new(&values).unwrap();
        near(midq::mean(&sample).unwrap() / unit, -10.0, 1e-12);
        near(shape::normality(&sample).unwrap(), -0.153321, 5e-7);
        near(shape::normal_scale(&sample).unwrap() / unit, 25.966775, 5e-7);
        for mean in [MeanConfidence::student(&sample), MeanConfidence::student_unsorted(&values)] {
            near(mean.unwrap().interval(0.05).unwrap().upper / unit, 11.1404, 5e-5);
            // From SciPy, for a difference that overflows in the largest unit.
            near(mean.unwrap().test(59.0 * unit).unwrap().less, 2.08804982508e-5, 1e-15);
        }
    }
}

#[test]
fn a_result_within_range_survives_terms_that_are_not() {
    let least = 5e-324;
    let values: Vec<_> = (0..=1000).map(|step| f64::from(step / 3 * 2) * least).collect();
    assert_eq!(midq::mean(&Sorted::new(&values).unwrap()), Ok(333.0 * least));
    let mut values = [0.0; 1000];
    values[999] = 1e155;
    near(midq::variance(&Sorted::new(&values).unwrap()).unwrap(), 9.99e306, 1e293);
    assert_eq!(shape::linear_scale(&Sorted::new(&[-1e308, 1e308]).unwrap()), Ok(2.5e307));
}

#[test]
fn a_mass_too_small_to_move_the_total_still_counts() {
    fn check(law: impl Discrete<Value = i32>, mass: f64) {
        near(law.pmf(2).unwrap(), mass, 1e-15 * mass);
        assert_eq!((law.pmf(3), law.pmf(midq::Point::real(2.5))), (Ok(0.0), Ok(0.0)));
        assert_eq!(law.continuous_cdf(2.0), Ok(0.5));
        let other = Sorted::new(&[2]).unwrap();
        let density = midq::comparison::PpCurve::new(&law, &other).unwrap().summary().max_density;
        near(density * mass, 1.0, 1e-15);
    }
    let (mut atoms, mut entries) = ([Atom::default(); 3], [CountedEntry::default(); 3]);
    check(Weighted::new([(1, 1.0), (2, 1e-20), (10, 1.0)], &mut atoms).unwrap(), 5e-21);
    let counts = [(1, 1 << 58), (2, 1), (10, 1 << 58)];
    check(Counted::new(counts, &mut entries).unwrap(), 0.5f64.powi(59));
    let mut summary = midq::summary::Summary::<i32, 8>::default();
    for (value, count) in [(1, 1 << 58), (2, 1), (4, 1 << 58)] {
        summary.push_count(value, count).unwrap();
    }
    check(summary, 2f64.powi(-59));
}

#[test]
fn subnormal_weights_act_as_any_others() {
    let mut atoms = [Atom::default(); 3];
    let law = Weighted::new([1, 2, 3].map(|value| (value, 5e-324)), &mut atoms).unwrap();
    assert_eq!((law.mid_quantile(0.5), law.mid_cdf(2)), (Ok(2.0), Ok(0.5)));
}
