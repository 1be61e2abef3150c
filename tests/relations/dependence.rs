//! Mid-ranks, scores, component correlations and the dependence density.

use midq::comparison::{Comparison, quantile_through};
use midq::dependence::{
    DependenceDensity, MAX_CLASSES, MAX_ORDER, Scores, component_correlations, mid_ranks,
    series_density,
};
use midq::{Element, Error, Result, Sorted};
use rand::RngExt;

use crate::{X, Y, assert_near, seeded};

pub fn scores<T: Element>(values: &[T], order: usize) -> Result<Scores<'static>> {
    Scores::new(values, order, &mut vec![0; values.len()], vec![0.0; values.len()].leak())
}

pub fn fit(x: &Scores, y: &Scores, classes: usize) -> Result<DependenceDensity<'static>> {
    let storage = vec![0.0; DependenceDensity::storage_len(classes, x.order())];
    DependenceDensity::fit(x, y, classes, storage.leak())
}

fn correlations(x: &Scores, y: &Scores) -> Result<Vec<f64>> {
    let mut matrix = vec![0.0; x.order() * y.order()];
    component_correlations(x, y, &mut matrix).map(|()| matrix)
}

#[test]
fn worked_values() -> Result<()> {
    let (x, y) = (scores(&X, 2)?, scores(&Y, 2)?);
    assert_near(correlations(&x, &y)?[0], 0.986269, 1e-6);
    let at_one = fit(&x, &y, 3)?.given(x.mid_ranks()[0])?;
    for (u, density) in [(0.1, 2.40225), (0.5, 0.10719), (0.9, 0.26735)] {
        assert_near(at_one.density(u)?, density, 1e-5);
    }
    assert_near(at_one.inverse(0.5)?, 0.208138, 1e-6);
    assert_eq!(quantile_through(&Sorted::new(&Y)?, &at_one, 0.5)?, 3);
    Ok(())
}

fn check_mid_ranks<T: Element>(values: &[T]) {
    let mut out = vec![0.0; values.len()];
    let distinct = mid_ranks(values, &mut vec![0; values.len()], &mut out).unwrap();
    for (value, rank) in values.iter().zip(out) {
        let twice: usize = values
            .iter()
            .map(|other| usize::from(other < value) + usize::from(other <= value))
            .sum();
        assert_eq!(rank, twice as f64 / (2 * values.len()) as f64);
    }
    assert_eq!(
        distinct,
        (0..values.len()).filter(|&row| !values[..row].contains(&values[row])).count()
    );
}

#[test]
fn mid_ranks_separate_values_that_differ_in_their_last_bits() {
    let random = &mut seeded(5);
    for len in [1, 2, 3, 16, 17, 300] {
        let mut near = |centres: [u64; 3]| -> Vec<u64> {
            (0..len)
                .map(|_| centres[random.random_range(0..3)] + random.random_range(0..600))
                .collect()
        };
        check_mid_ranks(&near([0, 1 << 63, u64::MAX - 599]));
        check_mid_ranks(
            &near([0, 7, 600]).iter().map(|&value| value as i16 - 500).collect::<Vec<_>>(),
        );
        let floats = near([1f64, -1.0, 1e300].map(f64::to_bits));
        check_mid_ranks(&floats.into_iter().map(f64::from_bits).collect::<Vec<_>>());
    }
    check_mid_ranks(&[0.0, f32::INFINITY, -0.0, f32::NEG_INFINITY]);
}

#[test]
fn all_the_components_give_chi_squared_and_the_table() -> Result<()> {
    let random = &mut seeded(6);
    let x: Vec<i32> = (0..600).map(|_| random.random_range(0..5)).collect();
    let y: Vec<i32> = x.iter().map(|x| (x * x + random.random_range(0..3)) % 4).collect();
    let (x_scores, y_scores) = (scores(&x, MAX_ORDER)?, scores(&y, MAX_ORDER)?);
    assert_eq!((x_scores.order(), y_scores.order()), (4, 3));
    let matrix = correlations(&x_scores, &y_scores)?;
    let share =
        |holds: &dyn Fn(usize) -> bool| (0..600).filter(|&row| holds(row)).count() as f64 / 600.0;
    let mut chi_squared = 0.0;
    for (a, b) in (0..5).flat_map(|a| (0..4).map(move |b| (a, b))) {
        let independent = share(&|row| x[row] == a) * share(&|row| y[row] == b);
        let joint = share(&|row| x[row] == a && y[row] == b);
        chi_squared += (joint - independent).powi(2) / independent;
        let x_rank = x_scores.mid_ranks()[x.iter().position(|&x| x == a).unwrap()];
        let y_rank = y_scores.mid_ranks()[y.iter().position(|&y| y == b).unwrap()];
        assert_near(
            series_density(&x_scores, &y_scores, &matrix, x_rank, y_rank)?,
            joint / independent,
            1e-12,
        );
    }
    assert_near(matrix.iter().map(|c| c * c).sum(), chi_squared, 1e-12);
    Ok(())
}

#[test]
fn scores_are_orthonormal_or_refused() -> Result<()> {
    // The more rows sit at zero, the sooner rounding destroys the scores.
    for (zeros, least_order) in [(0, MAX_ORDER), (100, MAX_ORDER), (900, 6), (20_000, 4)] {
        let values: Vec<i32> = (-zeros..100).map(|value| value.max(0)).collect();
        for order in 1..=MAX_ORDER {
            match scores(&values, order) {
                Ok(scores) => {
                    for (index, c) in correlations(&scores, &scores)?.into_iter().enumerate() {
                        assert_near(c, f64::from(index % (order + 1) == 0), 1e-6);
                    }
                }
                Err(error) => {
                    assert!(error == Error::NoConvergence && order > least_order, "{zeros} {order}")
                }
            }
        }
    }
    Ok(())
}

#[test]
fn a_fit_is_finite_when_x_decides_y() -> Result<()> {
    let values: Vec<i32> = (0..20_000).collect();
    let (x, y) = (scores(&values, 4)?, Sorted::new(&values)?);
    let fit = fit(&x, &x, 8)?;
    for class in 0..8 {
        let given = fit.given((f64::from(class) + 0.5) / 8.0)?;
        assert!((7.0..=8.0).contains(&given.max_density()), "{}", given.max_density());
        assert_eq!(quantile_through(&y, &given, 0.5)? / 2500, class);
        assert_eq!((given.inverse(0.0)?, given.inverse(1.0)?, given.share(1.0)?), (0.0, 1.0, 1.0));
    }
    Ok(())
}

#[test]
fn a_constant_column_has_a_flat_density_and_no_correlations() -> Result<()> {
    let (constant, varied) = (scores(&[4; 11], 2)?, scores(&Y, 2)?);
    assert_eq!(correlations(&constant, &varied), Err(Error::AllTied));
    for (x, y, classes) in [(&constant, &varied, 3), (&varied, &constant, 3), (&varied, &varied, 1)]
    {
        assert_near(fit(x, y, classes)?.given(0.5)?.max_density(), 1.0, 1e-14);
    }
    Ok(())
}

#[test]
fn a_smooth_fit_takes_any_columns() -> Result<()> {
    let rising: Vec<i32> = (0..2000).collect();
    let rare: Vec<i32> = rising.iter().map(|&row| i32::from(row >= 1990)).collect();
    let storage = &mut vec![0.0; DependenceDensity::SMOOTH_STORAGE_LEN];
    let mut median = |x: &[i32], y: &[i32], rank| {
        let given =
            DependenceDensity::fit_smooth(&scores(x, 0)?, &scores(y, 0)?, storage)?.given(rank)?;
        assert_near(given.tiles().map(|tile| tile.mass).sum(), 1.0, 1e-12);
        quantile_through(&Sorted::new(y)?, &given, 0.5)
    };
    assert_eq!(median(&[1], &[5], 0.5), Ok(5));
    assert_eq!(median(&[4; 11], &Y, 0.0), Ok(4));
    assert_eq!(median(&X, &[4; 11], 1.0), Ok(4));
    // A class is 61 rows wide there.
    assert!(median(&rising, &rising, 0.8)?.abs_diff(1600) < 61);
    assert_eq!([0.9, 0.999].map(|rank| median(&rising, &rare, rank)), [Ok(0), Ok(1)]);
    assert!(median(&rare, &rising, 0.9975)? > 1980);
    assert_eq!(median(&X, &Y[1..], 0.5), Err(Error::LengthMismatch));
    let (x, short) = (scores(&X, 0)?, &mut storage[1..]);
    assert_eq!(DependenceDensity::fit_smooth(&x, &x, short).err(), Some(Error::BufferTooSmall));
    Ok(())
}

#[test]
fn bad_input() -> Result<()> {
    assert_eq!(scores::<i32>(&[], 1).err(), Some(Error::Empty));
    assert_eq!(scores(&[1.0, f32::NAN], 1).err(), Some(Error::Nan));
    assert_eq!(scores(&X, MAX_ORDER + 1).err(), Some(Error::InvalidParameter));
    assert_eq!(Scores::new(&X, 1, &mut [0; 10], &mut [0.0; 11]).err(), Some(Error::BufferTooSmall));
    assert_eq!(Scores::new(&X, 1, &mut [0; 11], &mut [0.0; 10]).err(), Some(Error::BufferTooSmall));
    let (x, short) = (scores(&X, 2)?, scores(&X[1..], 2)?);
    assert_eq!(correlations(&x, &short), Err(Error::LengthMismatch));
    assert_eq!(correlations(&x, &scores(&X, 0)?), Err(Error::InvalidParameter));
    assert_eq!(component_correlations(&x, &x, &mut [0.0; 5]), Err(Error::LengthMismatch));
    assert_eq!(series_density(&x, &x, &[f64::NAN; 4], 0.5, 0.5), Err(Error::InvalidParameter));
    assert_eq!(fit(&x, &short, 3).err(), Some(Error::LengthMismatch));
    for classes in [0, MAX_CLASSES + 1] {
        assert_eq!(fit(&x, &x, classes).err(), Some(Error::InvalidParameter));
    }
    assert_eq!(
        DependenceDensity::fit(&x, &x, 3, &mut [0.0; 26]).err(),
        Some(Error::BufferTooSmall)
    );
    assert_eq!(fit(&x, &x, 3)?.given(1.5).err(), Some(Error::InvalidProbability));
    Ok(())
}
