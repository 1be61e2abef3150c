//! Comparison distributions and conditional quantiles.

use midq::comparison::{
    Comparison, ModelCurve, Pooled, PpCurve, SampleCurve, conditional_quantile, quantile_through,
};
use midq::models::Family::{Cauchy, Exponential, Normal, Uniform};
use midq::{
    Atom, Counted, CountedEntry, Distribution, Error, Method, Ranked, Result, Sorted, Weighted,
};

use crate::{F, G, assert_near, model, seeded, tied_sample};

#[test]
fn worked_values_of_two_samples() -> Result<()> {
    let (g, f) = (Sorted::new(&G)?, Sorted::new(&F)?);
    let curve = PpCurve::new(&g, &f)?;
    assert!(curve.vertices().map(|v| (v.x, v.y)).eq([
        (0.0, 0.0),
        (0.25, 0.0),
        (0.75, 0.25),
        (1.0, 1.0)
    ]));
    assert_eq!([0.2, 0.5, 0.9].map(|u| curve.density(u).unwrap()), [0.0, 0.5, 3.0]);
    assert_eq!((curve.summary().area, curve.summary().max_density), (7.0 / 32.0, 3.0));

    let pooled = Pooled::new(&g, &f)?;
    let curve = PpCurve::new(&pooled, &f)?;
    assert!(curve.vertices().map(|v| (v.x, v.y)).eq([
        (0.0, 0.0),
        (0.125, 0.0),
        (0.5, 0.25),
        (1.0, 1.0)
    ]));
    assert_near(curve.inverse(0.5)?, 2.0 / 3.0, 1e-15);
    assert_eq!(quantile_through(&pooled, &curve, 0.5)?, 3);
    Ok(())
}

#[test]
fn quantiles_through_the_pool_are_the_groups_own() -> Result<()> {
    let random = &mut seeded(1);
    for _ in 0..500 {
        let (g, f) = (tied_sample(random), tied_sample(random));
        let mut all = [&g[..], &f[..]].concat();
        all.sort();
        let (first, second) = (Sorted::new(&g)?, Sorted::new(&f)?);
        let pooled = Pooled::new(&first, &second)?;
        assert!((0..).map_while(|index| pooled.value_at(index)).eq(all.iter().copied()));
        let curve = PpCurve::new(&pooled, &second)?;
        for step in 1..=60usize {
            let expected = f[(step * f.len()).div_ceil(60) - 1];
            assert_eq!(quantile_through(&pooled, &curve, step as f64 / 60.0)?, expected);
        }
        let wins = g.iter().flat_map(|g| f.iter().map(move |f| 1 + (g - f).signum())).sum::<i32>();
        let area = PpCurve::new(&first, &second)?.summary().area;
        assert_near(area, f64::from(wins) / (2 * g.len() * f.len()) as f64, 1e-15);
    }
    Ok(())
}

#[test]
fn the_pool_keeps_extreme_values_exact() -> Result<()> {
    let (a, b) = (Sorted::new(&[0, u64::MAX - 1])?, Sorted::new(&[u64::MAX - 2, u64::MAX])?);
    assert_eq!(Pooled::new(&a, &b)?.left_quantile(0.75)?, u64::MAX - 1);
    let (a, b) = (Sorted::new(&[f32::NEG_INFINITY, -0.0])?, Sorted::new(&[0.0, f32::INFINITY])?);
    let pooled = Pooled::new(&a, &b)?;
    let values = (0..).map_while(|index| pooled.value_at(index));
    assert!(values.eq([f32::NEG_INFINITY, 0.0, 0.0, f32::INFINITY]));
    assert_eq!(pooled.runs().count(), 3);
    Ok(())
}

#[test]
fn two_models() -> Result<()> {
    for location in [0.0, 1e15] {
        let curve =
            ModelCurve::new(&model(Normal, location, 1.0), &model(Normal, location + 1.0, 1.0))?;
        assert_near(curve.share(0.5)?, 0.158655, 1e-6);
        assert_near(curve.density(0.5)?, 0.606531, 1e-6);
        assert_near(curve.inverse(curve.share(0.3)?)?, 0.3, 1e-14);
        assert_eq!((curve.share(1.0)?, curve.unmatched()?), (1.0, 0.0));
    }
    let curve = ModelCurve::new(&model(Uniform, -1.0, 2.0), &model(Cauchy, 0.0, 1.0))?;
    assert_near(curve.unmatched()?, 0.5, 1e-15);
    assert_eq!((curve.share(0.0)?, curve.inverse(0.2)?, curve.inverse(0.8)?), (0.0, 0.0, 1.0));
    assert_near(curve.share(1.0)?, 0.75, 1e-15);
    Ok(())
}

#[test]
fn data_against_a_model() -> Result<()> {
    let (normal, data) = (model(Normal, 0.0, 1.0), Sorted::new(&[0, 0, 1])?);
    let curve = SampleCurve::new(&normal, &data)?;
    assert_eq!((curve.share(0.5)?, curve.share(0.49)?, curve.inverse(0.5)?), (2.0 / 3.0, 0.0, 0.5));
    let phi_of_one = 0.841_344_746_068_542_9;
    let slopes = [2.0 / 3.0, 0.5 / (phi_of_one - 0.5), 1.0 / 6.0 / (1.0 - phi_of_one)];
    for (u, segment) in [(0.0, 0), (0.4, 0), (0.5, 0), (0.51, 1), (0.84, 1), (0.85, 2), (1.0, 2)] {
        assert_near(curve.density(u)?, slopes[segment], 1e-14);
    }
    let heights: Result<Vec<_>> = curve.vertices().map(|vertex| Ok(vertex?.y)).collect();
    assert_eq!(heights?, [0.0, 1.0 / 3.0, 5.0 / 6.0, 1.0]);

    let (positive, data) = (model(Exponential, 0.0, 1.0), Sorted::new(&[-1.0, 0.0, 1.0, 2.0])?);
    let curve = SampleCurve::new(&positive, &data)?;
    assert_eq!(curve.unmatched()?, 0.25);
    assert_near(curve.density(0.0)?, 0.25 / (1.0 - (-1f64).exp()), 1e-15);
    Ok(())
}

#[test]
fn conditional_quantiles_of_rows() {
    let (x, y) = ([1.0, 2.0, 1.0, 2.0, 2.0, 1.0], [5, 30, 7, 10, 20, 6]);
    let median = |x: &[f64], given, room| {
        conditional_quantile(x, &y, given, 0.5, Method::Left, &mut vec![0; room])
    };
    assert_eq!((median(&x, 1.0, 3), median(&x, 2.0, 3)), (Ok(6.0), Ok(20.0)));
    assert_eq!(median(&x, 3.0, 6), Err(Error::Undefined));
    assert_eq!(median(&x, 1.0, 2), Err(Error::BufferTooSmall));
    assert_eq!(median(&x[1..], 1.0, 6), Err(Error::LengthMismatch));
    assert_eq!(median(&x, f64::NAN, 6), Err(Error::Nan));
    assert_eq!(median(&[f64::NAN; 6], 1.0, 6), Err(Error::Nan));
}

#[test]
fn bad_input() -> Result<()> {
    fn refuses_bad_levels(comparison: &impl Comparison) {
        for u in [-0.1, 1.1, f64::NAN] {
            let answers = [comparison.share(u), comparison.density(u), comparison.inverse(u)];
            assert_eq!(answers, [Err(Error::InvalidProbability); 3]);
        }
    }
    let (g, f, normal) = (Sorted::new(&G)?, Sorted::new(&[2, 9])?, model(Normal, 0.0, 1.0));
    refuses_bad_levels(&PpCurve::new(&g, &f)?);
    refuses_bad_levels(&SampleCurve::new(&normal, &f)?);
    refuses_bad_levels(&ModelCurve::new(&normal, &normal)?);
    assert_eq!(quantile_through(&g, &PpCurve::new(&g, &f)?, 0.5), Err(Error::SupportMismatch));
    assert_eq!(quantile_through(&g, &PpCurve::new(&g, &g)?, 0.0), Err(Error::InvalidProbability));

    let (mut atoms, mut entries) = ([Atom::default(); 1], [CountedEntry::default(); 1]);
    assert_eq!(
        Pooled::new(&g, &Weighted::new([(1, 0.5)], &mut atoms)?).err(),
        Some(Error::NeedsCounts)
    );
    assert_eq!(
        Pooled::new(&g, &Counted::new([(1, 1 << 53)], &mut entries)?).err(),
        Some(Error::Overflow)
    );
    Ok(())
}

#[test]
fn two_sample_tests_match_scipy() -> midq::Result<()> {
    let (first, second) = (
        midq::Sorted::new(&[1, 2, 2, 3, 4, 4, 5, 7])?,
        midq::Sorted::new(&[4, 6, 6, 7, 8, 9, 9, 12])?,
    );
    let test = midq::comparison::two_sample_test(&first, &second)?;
    // `mannwhitneyu` by its asymptotic method, and `kstwobign`.
    assert_near(test.shift.greater, 0.0030094375, 1e-9);
    assert_near(test.shift.less, 0.9978304469, 1e-9);
    assert_near(test.any_difference, 0.0222179626, 1e-9);
    let near = midq::comparison::two_sample_test(&midq::Sorted::new(&G)?, &midq::Sorted::new(&F)?)?;
    assert_near(near.any_difference, 0.6993741991, 1e-9);
    let tied = midq::Sorted::new(&[3, 3])?;
    let same = midq::comparison::two_sample_test(&tied, &tied)?;
    assert_eq!((same.shift.two_sided, same.any_difference), (1.0, 1.0));
    Ok(())
}
