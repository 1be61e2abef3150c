//! One method serves every kind of distribution, and never passes an estimate off as exact.

use midq::estimation::{self, Unknown};
use midq::intervals::{self, MeanConfidence, QuantileConfidence};
use midq::models::Family;
use midq::shape::{self, Profile, Side};
use midq::{
    Approximation, Atom, Discrete, Distribution, Error, Histogram, Method, Probability, Ranked,
    Result, Run, Sorted, Split, Weighted, quantile_from_top,
};
use rand::RngExt;

use crate::{near, parzen, seeded, standard};

/// A sample that says it is approximate, as a full summary does.
struct Rough(Sorted<'static, i32>);

impl Distribution for Rough {
    type Value = i32;

    fn split_at_value(&self, value: i32) -> Result<Split> {
        self.0.split_at_value(value)
    }
    fn left_quantile(&self, p: impl Probability) -> Result<i32> {
        self.0.left_quantile(p)
    }
    fn right_quantile(&self, p: impl Probability) -> Result<i32> {
        self.0.right_quantile(p)
    }
    fn mid_quantile(&self, p: impl Probability) -> Result<f64> {
        self.0.mid_quantile(p)
    }
    fn is_exact(&self) -> bool {
        false
    }
}

impl Discrete for Rough {
    fn atoms(&self) -> impl Iterator<Item = Atom<i32>> + Clone {
        self.0.atoms()
    }
    fn total(&self) -> f64 {
        self.0.total()
    }
    fn sample_size(&self) -> Result<u64> {
        self.0.sample_size()
    }
    fn neighbours(&self, value: i32) -> (Option<i32>, Option<i32>) {
        self.0.neighbours(value)
    }
}

fn errors(data: &impl Discrete<Value = i32>) -> Vec<Option<Error>> {
    let normal = &standard(Family::Normal);
    vec![
        quantile_from_top(data, 0.5, Method::Left).err(),
        intervals::credible_interval(data, 0.1).err(),
        intervals::exact_interval(data, 0.5, 0.1).err(),
        intervals::exact_test(data, 0.5, 30).err(),
        MeanConfidence::student(data).err(),
        MeanConfidence::normal(data, 1.0).err(),
        QuantileConfidence::new(data, 0.5).err(),
        shape::tail_exponent(data, Side::Left, 0.1).err(),
        intervals::mid_interval(data, 0.5, 0.1).err(),
        midq::comparison::two_sample_test(data, data).err(),
        shape::normality_test(data).err(),
        shape::linear_scale(data).err(),
        shape::normality(data).err(),
        shape::qq_curve(data, normal).err(),
        shape::quartile_curve(data).err(),
        shape::aligned_qq_curve(data, normal).err(),
        shape::line_test(data, normal, 0.1).err(),
        shape::quartile_fit(data, Family::Normal).err(),
        estimation::sample_standard_error(data, 0.5).err(),
        estimation::efficient_estimate(data, normal, Unknown::Both).err(),
        estimation::estimate_at_levels(data, normal, Unknown::Both, &[0.2, 0.8]).err(),
        estimation::best_order_statistic(data, 0.5).err(),
    ]
}

#[test]
fn approximate_data_is_refused_or_marked_unless_the_caller_accepts_it() {
    let rough = Rough(parzen());
    assert_eq!(errors(&rough), [Some(Error::Approximate); 22]);
    assert_eq!(errors(&Approximation(&rough)), [None; 22]);
    assert!(!Profile::of(&rough).unwrap().fit(Family::Normal).unwrap().is_exact);
}

#[test]
fn real_weights_give_the_samples_worked_values() {
    let (mut storage, normal) = ([Atom::default(); 10], standard(Family::Normal));
    let weighted =
        Weighted::new(parzen().as_slice().iter().map(|&y| (y, 0.7)), &mut storage).unwrap();
    near(shape::normality(&weighted).unwrap(), -0.153321, 5e-7);
    near(Profile::of(&weighted).unwrap().fit(Family::Normal).unwrap().gap, 0.1063, 5e-5);
    let estimate = estimation::efficient_estimate(&weighted, &normal, Unknown::Both).unwrap();
    near(estimate.model.scale(), 29.245599, 5e-7);
    assert_eq!(shape::line_test(&weighted, &normal, 0.05), Err(Error::NeedsCounts));
}

#[test]
fn a_histogram_agrees_with_its_expanded_sample() -> Result<()> {
    let mut random = seeded(7);
    for len in [0, 1, 2, 19, 126, 127, 128, 254, 255, 256, 1000] {
        let mut bins: Vec<u32> = (0..len).map(|_| random.random_range(0..4u32) / 2 * 3).collect();
        bins.insert(random.random_range(0..=bins.len()), 1);
        let repeated = |(value, &count)| std::iter::repeat_n(value, count as usize);
        let values: Vec<i16> = (-5..).zip(&bins).flat_map(repeated).collect();
        let histogram = Histogram::new(-5i16, &bins)?;
        for index in 0..values.len() + 2 {
            assert_eq!(histogram.value_at(index as u64), values.get(index).copied());
        }
        for value in (-8..len).chain([i16::MIN, i16::MAX]) {
            let start = values.iter().filter(|&&other| other < value).count() as u64;
            let end = values.iter().filter(|&&other| other <= value).count() as u64;
            assert_eq!(histogram.run_of(value), Run { value, start, end });
        }
    }
    Ok(())
}
