use midq::models::{Family, Model};
use midq::shape::*;
use midq::{Distribution, Error, Sorted};
use rand::RngExt;

use crate::{FAMILIES, draw, near, near_share, parzen, seeded, share, standard};

fn collect<P>(points: midq::Result<impl Iterator<Item = midq::Result<P>>>) -> Vec<P> {
    points.unwrap().map(Result::unwrap).collect()
}

#[test]
fn worked_values() {
    let (sample, normal) = (parzen(), standard(Family::Normal));
    near(
        quantile_density(&sample, 0.5, bofinger_bandwidth(10, 0.5).unwrap()).unwrap(),
        96.4602,
        5e-5,
    );
    for (family, exponent) in
        [(Family::Uniform, 0.0), (Family::Normal, 0.847), (Family::Cauchy, 1.997)]
    {
        for side in [Side::Left, Side::Right] {
            near(tail_exponent(&standard(family), side, 0.01).unwrap(), exponent, 5e-4);
        }
    }
    assert_eq!([pickands_level(10), pickands_level(10_000)], [Ok(0.125), Ok(0.01)]);
    near(linear_scale(&sample).unwrap(), 7.66, 1e-13);
    near(score_scale(&sample, |u| u * (u - 1.0) / 2.0).unwrap(), 7.66, 1e-13);
    near(normal_scale(&sample).unwrap(), 25.966775, 5e-7);
    near(normality(&sample).unwrap(), -0.153321, 5e-7);
    let lines = line_in_band(&collect(confidence_band(&sample, &normal, 0.05))).unwrap().unwrap();
    near(lines.least_slope, 16.2714, 5e-5);
    near(lines.greatest_slope, 115.2525, 5e-5);
    // From SciPy's beta quantiles and linear programming.
    let lines = line_test(&sample, &normal, 0.05).unwrap().unwrap();
    near(lines.least_slope, 11.80995034, 1e-8);
    near(lines.intercept, 38.39600238, 1e-8);
    assert_eq!(lines.greatest_slope, f64::INFINITY);
    let profile = Profile::of(&sample).unwrap();
    for (index, gap) in [(0, 0.0905), (2, 0.1063), (1, 0.1072), (5, 0.3940)] {
        near(profile.fit(FAMILIES[index]).unwrap().gap, gap, 5e-5);
    }
}

#[test]
fn curves_have_a_point_for_each_distinct_value() {
    let (sample, normal) = (parzen(), standard(Family::Normal));
    let plain = collect(qq_curve(&sample, &normal));
    assert_eq!(
        plain.iter().map(|point| point.y as i32).collect::<Vec<_>>(),
        [9, 10, 11, 21, 26, 48, 56, 60, 99]
    );
    near(plain[0].x, -1.644854, 5e-7);
    near(plain[7].x, 0.841621, 5e-7);
    // The lower quartile, 11, is a knot.
    let quartile = collect(quartile_curve(&sample))[2];
    let aligned = collect(aligned_qq_curve(&sample, &normal.placed(5.0, 9.0).unwrap()))[2];
    for (actual, expected) in
        [(quartile.x, 0.25), (quartile.y, -0.25), (aligned.x, -0.25), (aligned.y, -0.25)]
    {
        near(actual, expected, 1e-15);
    }
}

#[test]
fn large_samples_match_the_definitions_term_by_term() {
    let normal = standard(Family::Normal);
    let values = draw(&mut seeded(10), &standard(Family::Gamma(4.0)), 100_000);
    let weight = |rank: usize| normal.density_quantile(rank as f64 / 1e5).unwrap();
    let scale: f64 = (1..100_000).map(|i| weight(i) * (values[i] - values[i - 1])).sum();
    let sample = Sorted::new(&values).unwrap();
    near(normal_scale(&sample).unwrap(), scale, 1e-13);
    near(
        normality(&sample).unwrap(),
        (scale * scale / midq::variance(&sample).unwrap()).ln(),
        1e-13,
    );
}

#[test]
fn scales_ignore_a_huge_offset() {
    let shifted: Vec<_> =
        parzen().as_slice().iter().map(|&y| i64::MAX - 99 + i64::from(y)).collect();
    near(normality(&Sorted::new(&shifted).unwrap()).unwrap(), -0.153321, 5e-7);
}

#[test]
fn five_percent_of_normal_samples_fall_below_the_critical_values() {
    let table =
        [(10, -0.21), (20, -0.117), (50, -0.051), (100, -0.028), (300, -0.010), (1000, -0.0032)];
    for (count, critical) in table {
        let rejected =
            share(&standard(Family::Normal), count, 2000, |s| normality(s).unwrap() < critical);
        near_share(rejected, 0.05, 2000);
    }
    assert!(
        share(&standard(Family::Exponential), 50, 200, |s| normality(s).unwrap() < -0.051) > 0.95
    );
}

#[test]
fn sample_slopes_near_the_population_values() {
    let model = standard(Family::Exponential);
    let values = draw(&mut seeded(4), &model, 200_000);
    let sample = Sorted::new(&values).unwrap();
    near(
        quantile_density(&sample, 0.5, bofinger_bandwidth(200_000, 0.5).unwrap()).unwrap(),
        2.0,
        0.06,
    );
    near(tail_exponent(&sample, Side::Left, 0.01).unwrap(), 0.0, 0.2);
    near(tail_exponent(&sample, Side::Right, 0.01).unwrap(), 1.0, 0.2);
}

/// The slopes that every pair of limits allows.
fn slopes_by_pairs(band: &[BandPoint]) -> (f64, f64) {
    let pairs = band
        .iter()
        .enumerate()
        .flat_map(|(j, right)| band[..j].iter().map(move |left| (left, right)));
    pairs.fold((0.0, f64::INFINITY), |(least, greatest): (f64, f64), (left, right)| {
        let run = right.x - left.x;
        (
            least.max((right.lower - left.upper) / run),
            greatest.min((right.upper - left.lower) / run),
        )
    })
}

#[test]
fn bands_and_lines_match_their_definitions() {
    let (mut random, mut verdicts) = (seeded(5), [0; 2]);
    for trial in 0..600 {
        let (count, steps) = (random.random_range(1..120), random.random_range(1.0..50.0));
        let values = draw(&mut random, &standard(FAMILIES[trial % 10]), count);
        let values: Vec<_> = values.iter().map(|y| (y * steps).round()).collect();
        let (sample, model) = (Sorted::new(&values).unwrap(), standard(FAMILIES[trial / 10 % 10]));
        let band = collect(confidence_band(&sample, &model, 0.1));
        for point in &band {
            let p = sample.mid_cdf(point.y).unwrap();
            let reach = 1.644_853_626_951_472_2 * (p * (1.0 - p) / count as f64).sqrt();
            near(point.lower, sample.mid_quantile(p - reach).unwrap_or(f64::NEG_INFINITY), 1e-7);
            near(point.upper, sample.mid_quantile(p + reach).unwrap_or(f64::INFINITY), 1e-7);
        }
        let (lines, (least, greatest)) = (line_in_band(&band).unwrap(), slopes_by_pairs(&band));
        assert_eq!(lines.is_some(), least <= greatest, "{values:?}");
        verdicts[usize::from(lines.is_some())] += 1;
        if let Some(Lines { least_slope, greatest_slope, intercept }) = lines {
            near(least_slope, least, 1e-9);
            near(greatest_slope, greatest, 1e-7);
            for point in &band {
                let height = intercept + least_slope * point.x;
                assert!(point.lower - 1e-9 <= height && height <= point.upper + 1e-9);
            }
        }
    }
    assert!(verdicts.iter().all(|&count| count > 100), "{verdicts:?}");
}

#[test]
fn a_candidate_curve_must_stay_inside_everywhere() {
    let band = collect(confidence_band(&parzen(), &standard(Family::Normal), 0.05));
    let line = |slope: f64| band.iter().map(|point| 40.0 + slope * point.x).collect::<Vec<_>>();
    assert_eq!(
        [band_contains(&band, &line(30.0)), band_contains(&band, &line(5.0))],
        [Ok(true), Ok(false)]
    );
    assert_eq!(band_contains(&band, &[1.0]), Err(Error::LengthMismatch));
    assert_eq!(band_contains(&band, &line(f64::NAN)), Err(Error::Nan));
}

#[test]
fn the_line_test_keeps_the_true_scale_as_often_as_it_promises() {
    let cases = FAMILIES.map(|family| (family, 0.0, 300)).into_iter().chain([
        (Family::Uniform, 0.0, 5),
        (Family::Cauchy, 0.0, 5000),
        (Family::Exponential, 0.5, 5000),
        (Family::Normal, 3.0, 5000),
    ]);
    for (family, step, count) in cases {
        let misses = |sample: &Sorted<f64>| {
            let read = |&y: &f64| if step > 0.0 { (y / step).round() * step } else { y };
            let readings: Vec<_> = sample.as_slice().iter().map(read).collect();
            let lines = line_test(&Sorted::new(&readings).unwrap(), &standard(family), 0.2);
            lines.unwrap().is_none_or(|it| it.least_slope > 3.0 || it.greatest_slope < 3.0)
        };
        let missed = share(&Model::new(family, 20.0, 3.0).unwrap(), count, 60, misses);
        assert!(missed <= 0.2, "{family:?} {step} {count}: {missed}");
    }
}

#[test]
fn the_line_test_rejects_other_families() {
    let normal = standard(Family::Normal);
    let fails = |sample: &Sorted<f64>| line_test(sample, &normal, 0.05).unwrap().is_none();
    for (family, count) in [
        (Family::Exponential, 100),
        (Family::Cauchy, 100),
        (Family::Uniform, 400),
        (Family::Laplace, 1000),
    ] {
        assert!(share(&standard(family), count, 100, fails) > 0.9, "{family:?}");
    }
}

#[test]
fn the_line_tests_verdict_ignores_where_the_model_lies() {
    let remote = Model::new(Family::Normal, 1e18, 2.0).unwrap();
    let lines = line_test(&parzen(), &remote, 0.05).unwrap().unwrap();
    near(lines.least_slope, 11.80995034 / 2.0, 1e-8);
    near(lines.intercept / 1e18, -11.80995034 / 2.0, 1e-8);
}

#[test]
fn every_family_identifies_itself() {
    for family in FAMILIES {
        let model = Model::new(family, 20.0, 3.0).unwrap();
        let Identification { fits: [own, ..], normal_with_outliers, .. } =
            Profile::of(&model).unwrap().identify().unwrap();
        assert_eq!(std::mem::discriminant(&own.model.family()), std::mem::discriminant(&family));
        assert_eq!(normal_with_outliers, None);
        assert!(own.gap < 1e-5, "{own:?}");
        near(own.model.location(), 20.0, 1e-3);
        near(own.model.scale(), 3.0, 1e-3);
        near(quartile_fit(&model, family).unwrap().scale(), 3.0, 1e-12);
    }
}

/// The chance of the counts that lie between the midpoints of some values, as a logarithm.
fn likelihood_of_counts(model: &Model, first: i32, counts: &[u32]) -> f64 {
    let edge = |index: usize| model.cdf(f64::from(first) + index as f64 - 0.5).unwrap();
    let term = |(index, &count)| f64::from(count) * (edge(index + 1) - edge(index)).ln();
    counts.iter().enumerate().map(term).sum()
}

#[test]
fn no_nearby_model_makes_rounded_readings_likelier() {
    let counts = [60, 310, 280, 170, 100, 50, 30];
    let profile = Profile::of(&midq::Histogram::new(5, &counts).unwrap()).unwrap();
    for family in [Family::Normal, Family::Cauchy, Family::Lognormal(1.0), Family::Gamma(1.0)] {
        let found = profile.fit_shapes(family).unwrap().model;
        let (best, mut random) = (likelihood_of_counts(&found, 5, &counts), seeded(6));
        for _ in 0..500 {
            let mut nudge = || random.random_range(-0.03..0.03);
            let family = match found.family() {
                Family::Lognormal(shape) => Family::Lognormal(shape * (1.0 + nudge())),
                Family::Gamma(shape) => Family::Gamma(shape * (1.0 + nudge())),
                plain => plain,
            };
            let other =
                Model::new(family, found.location() + nudge(), found.scale() * (1.0 + nudge()))
                    .unwrap();
            assert!(likelihood_of_counts(&other, 5, &counts) < best + 0.01, "{found:?} {other:?}");
        }
    }
}

#[test]
fn what_no_family_describes_is_called_that() {
    let noise = draw(&mut seeded(2), &standard(Family::Normal), 2000);
    let two_peaks = noise.iter().enumerate().map(|(row, y)| y + 8.0 * (row % 2) as f64).collect();
    let saturated = noise.iter().map(|y| y.max(0.0)).collect();
    for mut values in [two_peaks, saturated] as [Vec<f64>; 2] {
        let sample = Sorted::sort(&mut values).unwrap();
        let found = Profile::of(&sample).unwrap().identify().unwrap();
        assert_eq!((found.suitable, found.normal_with_outliers), (0, None));
        assert!(normality_test(&sample).unwrap() < 1e-6);
    }
    assert!(normality_test(&midq::Histogram::new(1, &[300u32; 6]).unwrap()).unwrap() < 1e-6);
}

#[test]
fn the_normality_test_needs_enough_values_that_differ() {
    let test = |values: &[i32]| normality_test(&Sorted::new(values).unwrap());
    assert_eq!(test(&[7; 9]), Err(Error::AllTied));
    assert_eq!([test(&[1, 2, 3, 4]), test(&[1, 1, 2, 2, 3, 3])], [Err(Error::TooFewValues); 2]);
    assert!(test(&[1, 2, 3, 4, 5]).unwrap() > 0.5);
}

#[test]
fn bad_input_is_refused() {
    let (tied, normal) = (Sorted::new(&[7, 7, 7]).unwrap(), standard(Family::Normal));
    let refusals = [
        normality(&tied).err(),
        quartile_curve(&tied).err(),
        aligned_qq_curve(&tied, &normal).err(),
        Profile::of(&tied).err(),
        quartile_fit(&tied, Family::Normal).err(),
        quantile_density(&tied, 0.5, 0.1).err(),
        tail_exponent(&tied, Side::Left, 0.1).err(),
    ];
    assert_eq!(refusals, [Some(Error::AllTied); 7]);
    assert!(line_test(&tied, &normal, 0.05).unwrap().is_some());
    let endless = Sorted::new(&[1.0, 2.0, 3.0, 4.0, 5.0, f64::INFINITY]).unwrap();
    let refusals = [
        normal_scale(&endless).err(),
        line_test(&endless, &normal, 0.05).err(),
        Profile::of(&endless).err(),
    ];
    assert_eq!(refusals, [Some(Error::Infinite); 3]);
    assert_eq!(tail_exponent(&parzen(), Side::Left, 0.01), Err(Error::Undefined));
    assert_eq!(quantile_density(&parzen(), 0.01, 0.01), Err(Error::Undefined));
    assert_eq!(quantile_density(&parzen(), 0.5, 0.0), Err(Error::InvalidParameter));
    assert_eq!(score_scale(&parzen(), |u| u), Err(Error::InvalidParameter));
    assert_eq!(score_scale(&parzen(), |u| (u * (u - 1.0)).sqrt()), Err(Error::Nan));
    assert_eq!(line_in_band(&[]), Err(Error::Empty));
    let upside_down = BandPoint { x: 0.0, y: 0.0, lower: 1.0, upper: -1.0 };
    assert_eq!(line_in_band(&[upside_down]), Err(Error::InvalidParameter));
}
