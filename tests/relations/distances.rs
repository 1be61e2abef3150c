//! Quantile distances and minimum-distance fits.

use midq::comparison::{
    Criterion, DistanceFit, Levels, QuantileDistance, distance_between_models, distance_to_model,
    quantile_distance,
};
use midq::estimation::Unknown;
use midq::models::Family::*;
use midq::{
    Atom, Counted, CountedEntry, Distribution, Error, Point, Result, Sorted, Weighted, loss,
};
use rand::RngExt;

use crate::{F, G, assert_near, model, seeded, tied_sample};

const REGIONS: [&[[f64; 2]]; 3] =
    [&[[0.0, 1.0]], &[[0.0, 0.025], [0.975, 1.0]], &[[0.1, 0.3], [0.3, 0.35], [0.5, 0.9]]];

/// The greatest gap and its integral, from the definition, in the middles of equal cells.
fn on_a_grid(
    a: &impl Distribution,
    b: &impl Distribution,
    region: &[[f64; 2]],
    cells: u32,
) -> (f64, f64) {
    let levels = (0..cells).map(|cell| (f64::from(cell) + 0.5) / f64::from(cells));
    let gaps = levels.filter(|p| region.iter().any(|[start, end]| start < p && p < end)).map(|p| {
        let x = midq::Element::to_f64(a.left_quantile(p).unwrap());
        let y = midq::Element::to_f64(b.left_quantile(p).unwrap());
        loss(a, Point::real(x), Point::real(y)).unwrap()
            + loss(b, Point::real(x), Point::real(y)).unwrap()
    });
    gaps.fold((0.0, 0.0), |(sup, integral), gap| (gap.max(sup), integral + gap / f64::from(cells)))
}

#[test]
fn neighbouring_values_have_no_distance() -> Result<()> {
    let distance = quantile_distance(&Sorted::new(&G)?, &Sorted::new(&F)?, Levels::ALL)?;
    assert_eq!(distance, QuantileDistance { sup: 0.0, integral: 0.0, is_exact: true });
    Ok(())
}

#[test]
fn two_samples_follow_the_definition_and_so_do_their_weights() -> Result<()> {
    let random = &mut seeded(2);
    for _ in 0..200 {
        let (a, b) = (tied_sample(random), tied_sample(random));
        let mut atoms = [Atom::default(); 12];
        let weighted = Weighted::new(a.iter().map(|&value| (value, 0.1)), &mut atoms)?;
        let cells = (40 * a.len() * b.len()) as u32;
        let (a, b) = (Sorted::new(&a)?, Sorted::new(&b)?);
        for region in REGIONS {
            let (levels, (sup, integral)) =
                (Levels::new(region)?, on_a_grid(&a, &b, region, cells));
            for distance in
                [quantile_distance(&a, &b, levels)?, quantile_distance(&b, &weighted, levels)?]
            {
                assert_near(distance.sup, sup, 1e-14);
                assert_near(distance.integral, integral, 1e-12);
            }
        }
    }
    Ok(())
}

#[test]
fn steps_closer_than_rounding_are_kept_apart() -> Result<()> {
    // Only between (n − 1) / n and n / (n + 1) are the quantiles 9 and 0, which straddle the 1s.
    let n = 1u64 << 40;
    let (mut first, mut second) = ([CountedEntry::default(); 2], [CountedEntry::default(); 2]);
    let a = Counted::new([(1, n - 1), (9, 1)], &mut first)?;
    let b = Counted::new([(0, n), (5, 1)], &mut second)?;
    assert_near(quantile_distance(&a, &b, Levels::ALL)?.sup, 1.0, 1e-15);
    Ok(())
}

#[test]
fn data_and_a_model_follow_the_definition() -> Result<()> {
    let random = &mut seeded(3);
    // The uniform law leaves values outside its support, and the narrow normal's cdf saturates.
    for model in [model(Normal, 3.3, 2.0), model(Uniform, 2.2, 3.1), model(Normal, 0.4, 0.05)] {
        for _ in 0..15 {
            let values = tied_sample(random);
            let data = Sorted::new(&values)?;
            for region in REGIONS {
                let distance = distance_to_model(&data, &model, Levels::new(region)?)?;
                let (sup, integral) = on_a_grid(&data, &model, region, 400 * values.len() as u32);
                assert_near(distance.integral, integral, 2e-3);
                // A grid misses a step that is narrower than its cells, so it is only a lower bound.
                assert!(distance.sup >= sup - 1e-12);
                if model.scale() > 1.0 {
                    assert_near(distance.sup, sup, 2e-3);
                }
            }
        }
    }
    Ok(())
}

/// Enough values for many batches, with ties, and sizes on both sides of a batch's end.
#[test]
fn long_samples_follow_the_definition() -> Result<()> {
    let random = &mut seeded(5);
    for (distinct, shift) in [(31, 0), (32, 3), (33, -40), (64, 20), (100, 0), (128, 500)] {
        let mut sample = |distinct: i32, shift: i32| -> Vec<i32> {
            let mut value = shift;
            let runs = (0..distinct).flat_map(|_| {
                value += random.random_range(1..4);
                vec![value; random.random_range(1..3)]
            });
            runs.collect()
        };
        let (a, b) = (sample(distinct, shift), sample(40, 0));
        let (cells, fine_cells) = ((40 * a.len() * b.len()) as u32, 400 * a.len() as u32);
        let (a, b, law) = (Sorted::new(&a)?, Sorted::new(&b)?, model(Logistic, 60.3, 90.0));
        for region in REGIONS {
            let (sup, integral) = on_a_grid(&a, &b, region, cells);
            let distance = quantile_distance(&a, &b, Levels::new(region)?)?;
            assert_near(distance.sup, sup, 1e-14);
            assert_near(distance.integral, integral, 1e-10);

            let (sup, integral) = on_a_grid(&a, &law, region, fine_cells);
            let distance = distance_to_model(&a, &law, Levels::new(region)?)?;
            assert_near(distance.sup, sup, 1e-4);
            assert_near(distance.integral, integral, 2e-5);
        }
    }
    Ok(())
}

#[test]
fn the_greatest_key_is_an_ordinary_value() -> Result<()> {
    let (a, b) = (Sorted::new(&[0, 1, u64::MAX])?, Sorted::new(&[u64::MAX; 3])?);
    for distance in
        [quantile_distance(&a, &b, Levels::ALL)?, quantile_distance(&b, &a, Levels::ALL)?]
    {
        assert_near(distance.sup, 1.0 / 3.0, 1e-15);
        assert_near(distance.integral, 1.0 / 9.0, 1e-15);
    }
    Ok(())
}

#[test]
fn two_models_follow_the_definition() -> Result<()> {
    let models = [
        model(Normal, 0.3, 1.0),
        model(Uniform, -1.0, 3.0),
        model(Laplace, 0.0, 0.5),
        model(Cauchy, 0.1, 0.2),
        model(Gamma(2.5), -1.0, 0.7),
        model(Lognormal(1.0), -1.0, 1.0),
    ];
    for (index, a) in models.iter().enumerate() {
        for b in &models[..=index] {
            for region in REGIONS {
                let distance = distance_between_models(a, b, Levels::new(region)?)?;
                let (sup, integral) = on_a_grid(a, b, region, 20_000);
                assert_near(distance.integral, integral, 1e-5);
                assert!(
                    (sup - 1e-12..sup + 0.05).contains(&distance.sup),
                    "{a:?} {b:?} {distance:?} {sup}"
                );
            }
        }
    }
    // A shift of d between normal laws: the integral is 2 Φ(d / √2) − 1, which is erf(d / 2).
    for location in [0.0, 1e12] {
        let (a, b) = (model(Normal, location, 1.0), model(Normal, location + 1.0, 1.0));
        let distance = distance_between_models(&a, &b, Levels::ALL)?;
        assert_near(distance.integral, 0.520_499_877_813_046_5, 1e-10);
        // The gap Φ(z + 1) − Φ(z − 1) is greatest at the median.
        assert_near(distance.sup, 0.682_689_492_137_085_9, 1e-12);
    }
    Ok(())
}

#[test]
fn a_fit_recovers_a_model_of_its_own_family() -> Result<()> {
    let random = &mut seeded(4);
    for family in [Normal, Cauchy, Exponential, Weibull(1.5)] {
        let truth = model(family, 40.0, 7.0);
        let mut values: Vec<f64> =
            (0..4000).map(|_| truth.quantile(random.random::<f64>()).unwrap()).collect();
        let data = Sorted::sort(&mut values)?;
        for criterion in [Criterion::Integral, Criterion::Sup] {
            for unknown in [Unknown::Both, Unknown::Location, Unknown::Scale] {
                let known = match unknown {
                    Unknown::Both => model(family, 0.0, 1.0),
                    Unknown::Location => model(family, 0.0, 7.0),
                    Unknown::Scale => model(family, 40.0, 1.0),
                };
                let fit = DistanceFit { criterion, unknown, ..DistanceFit::new(known) };
                let closest = fit.to_data(&data)?;
                assert_near(closest.model.location(), 40.0, 0.7);
                assert_near(closest.model.scale(), 7.0, 0.7);
                let measure = |distance: QuantileDistance| match criterion {
                    Criterion::Integral => distance.integral,
                    Criterion::Sup => distance.sup,
                };
                assert!(
                    measure(closest.distance)
                        < measure(distance_to_model(&data, &truth, Levels::ALL)?)
                );
                let exact = fit.to_model(&truth)?.model;
                assert_near(exact.location(), 40.0, 1e-5);
                assert_near(exact.scale(), 7.0, 1e-5);
            }
        }
    }
    Ok(())
}

#[test]
fn a_fit_starts_where_the_distance_has_a_slope() -> Result<()> {
    // With the location held at 0, a law as narrow as the data misses it altogether.
    let values: Vec<i32> = (0..200).map(|step| 100_000 + step).collect();
    let fit =
        DistanceFit { unknown: Unknown::Scale, ..DistanceFit::new(model(Exponential, 0.0, 1.0)) };
    let median = fit.to_data(&Sorted::new(&values)?)?.model.quantile(0.5)?;
    assert_near(median, 100_100.0, 200.0);

    // The top tenth is flat, and far beyond the flat law that has the same quartiles.
    let values: Vec<i32> = (0..900).chain((0..100).map(|step| 50_000 + 100 * step)).collect();
    let levels = Levels::new(&[[0.9, 1.0]])?;
    let fit = DistanceFit {
        levels,
        criterion: Criterion::Sup,
        ..DistanceFit::new(model(Uniform, 0.0, 1.0))
    };
    assert!(fit.to_data(&Sorted::new(&values)?)?.distance.sup < 0.002);
    Ok(())
}

#[test]
fn a_model_is_at_no_distance_from_itself_or_is_refused() -> Result<()> {
    for family in [Beta(0.3, 0.3), Gamma(0.02), Weibull(1e6)] {
        let law = model(family, 0.0, 1.0);
        assert_near(distance_between_models(&law, &law, Levels::ALL)?.sup, 0.0, 1e-9);
    }
    for family in [Beta(1.0, 0.1), Gamma(0.001), Lognormal(1e-17)] {
        let law = model(family, 0.0, 1.0);
        assert_eq!(distance_between_models(&law, &law, Levels::ALL), Err(Error::Precision));
        assert!(distance_between_models(&law, &model(Normal, 0.0, 1.0), Levels::ALL)?.sup > 0.4);
    }
    Ok(())
}

#[test]
fn integers_that_a_double_cannot_tell_apart_are_refused() -> Result<()> {
    let values = [10, 20, 30, 30, 40, 50, 60, 70].map(|step| (1u64 << 60) + step);
    let (data, law) = (Sorted::new(&values)?, model(Normal, (1u64 << 60) as f64, 300.0));
    assert_eq!(distance_to_model(&data, &law, Levels::ALL), Err(Error::Precision));
    assert_eq!(DistanceFit::new(law).to_data(&data), Err(Error::Precision));
    assert_eq!(midq::comparison::SampleCurve::new(&law, &data).err(), Some(Error::Precision));
    Ok(())
}

#[test]
fn bad_input() -> Result<()> {
    assert_eq!(Levels::new(&[]), Err(Error::Empty));
    for interval in [[-0.1, 0.5], [0.5, 1.1], [f64::NAN, 1.0]] {
        assert_eq!(Levels::new(&[interval]), Err(Error::InvalidProbability));
    }
    for intervals in [[[0.1, 0.1], [0.2, 0.3]], [[0.1, 0.5], [0.4, 0.6]], [[0.5, 0.6], [0.1, 0.2]]]
    {
        assert_eq!(Levels::new(&intervals), Err(Error::InvalidParameter));
    }
    let fit = DistanceFit::new(model(Normal, 0.0, 1.0));
    assert_eq!(fit.to_data(&Sorted::new(&[5, 5, 5])?), Err(Error::AllTied));
    assert_eq!(fit.to_data(&Sorted::new(&[0.0, f64::INFINITY])?), Err(Error::Infinite));
    let (tiny, huge) = (model(Normal, 0.0, 1e-300), model(Normal, 0.0, 1e300));
    assert_eq!(distance_between_models(&tiny, &huge, Levels::ALL), Err(Error::Overflow));
    Ok(())
}
