//! Faults that users have met in other quantile libraries.

use std::thread;

use midq::Method::{Left, Linear, Mid};
use midq::{
    Distribution, Error, Fixed, Point, QuartileSummary, Ranked, Ratio, Sample, Sorted, Tail,
};

use crate::METHODS;

#[test]
fn nan_has_one_outcome_in_every_order() {
    let orders = (0..256).map(|code| [0, 2, 4, 6].map(|shift| code >> shift & 3));
    let orders: Vec<_> = orders.filter(|order| (0..4).all(|at| order.contains(&at))).collect();
    assert_eq!(orders.len(), 24);
    for nan in [f64::NAN, -f64::NAN] {
        for order in &orders {
            let mut data = order.map(|at| [7.0, nan, 1.0, 4.0][at]);
            assert_eq!(midq::median(&mut data), Err(Error::Nan));
            let (kept, dropped) = midq::drop_nan(&mut data);
            assert_eq!((midq::median(kept), dropped), (Ok(4.0), 1));
        }
    }
}

#[test]
fn infinity_beside_the_answer() {
    const INFINITY: f64 = f64::INFINITY;
    let mut out = [0.0; 4];
    midq::quantiles(&mut [8.0, INFINITY, 2.0], &[0.25, 0.5, 0.75, 1.0], Linear, &mut out).unwrap();
    assert_eq!(out, [5.0, 8.0, INFINITY, INFINITY]);
    // The double 0.1 is a little above a tenth, and must not reach towards the infinity.
    let mut data = [INFINITY; 11];
    data[..2].copy_from_slice(&[1.0, 2.0]);
    assert_eq!(midq::quantile(&mut data, 0.1, Linear), Ok(2.0));
    assert_eq!(midq::quantile(&mut [0.0, INFINITY], 5e-324, Linear), Ok(INFINITY));
}

#[test]
fn interpolation_does_not_overflow() {
    assert_eq!(midq::median(&mut [30_000i16, 32_000]), Ok(31_000.0));
    let mut ends = [i16::MIN, i16::MAX];
    assert_eq!(midq::quantile(&mut ends, 0.5, Linear), Ok(-0.5));
    assert_eq!(midq::quantile(&mut ends, 0.75, Linear), Ok(16_383.25));
    let half = 1 << 31;
    assert_eq!(
        midq::quantile_fixed(&mut ends, Ratio::HALF, Linear),
        Ok(Fixed { whole: -1, fraction: half })
    );
    let narrow = Sorted::new(&[4_294_967_293u32, 4_294_967_295]).unwrap();
    assert_eq!(narrow.median(), Ok(4_294_967_294.0));
    let wide = Sorted::new(&[0, u64::MAX]).unwrap().quantile_fixed(Ratio::HALF, Linear);
    assert_eq!(wide, Ok(Fixed { whole: u64::MAX / 2, fraction: half }));
    let huge = Sorted::new(&[-f64::MAX, f64::MAX]).unwrap();
    assert_eq!(huge.median(), Ok(0.0));
    assert!((huge.quantile(0.75, Linear).unwrap() / f64::MAX - 0.5).abs() < 1e-15);
    assert_eq!(midq::mean(&Sorted::new(&[f64::MAX / 2.0, f64::MAX]).unwrap()), Ok(f64::MAX * 0.75));
    assert_eq!(midq::median(&mut [0.0, 2e-323]), Ok(1e-323));
    assert_eq!(midq::quantile(&mut [0.0, 2e-323], 0.75, Linear), Ok(1.5e-323));
}

#[test]
fn large_integers_keep_their_small_differences() {
    let stamps = [0, 1, 2, 3].map(|nanoseconds| 1_700_000_000_000_000_000u64 + nanoseconds);
    let sample = Sorted::new(&stamps).unwrap();
    assert_eq!(sample.left_quantile(0.75), Ok(stamps[2]));
    assert_eq!(midq::variance(&sample), Ok(1.25));
    assert_eq!(midq::loss(&sample, stamps[0], stamps[3]), Ok(0.5));
    let top = Sorted::new(&[u64::MAX]).unwrap();
    assert_eq!(top.cdf_below(Point::real(2f64.powi(64))), Ok(1.0));
    // No double lies between these values, so a summary in doubles would call them all tied.
    assert_eq!(QuartileSummary::of(&sample), Err(Error::Precision));
}

#[test]
fn quantiles_are_never_out_of_order() {
    let samples = [&[1.7; 3][..], &[0.1, 1.7, 1.7, 2.3], &[-1e300, 1e-300, 3.0, 1e300]];
    for (method, data) in METHODS.into_iter().flat_map(|method| samples.map(|data| (method, data)))
    {
        let sample = Sorted::new(data).unwrap();
        let near = |p: f64| [p.next_down().max(0.0), p, p.next_up().min(1.0)];
        let levels = (0..=1000).flat_map(|step| near(f64::from(step) / 1000.0));
        let curve: Vec<_> = levels.map(|p| sample.quantile(p, method).unwrap()).collect();
        assert!(curve.is_sorted(), "{method:?} of {data:?}");
        assert_eq!([curve[0], curve[curve.len() - 1]], [data[0], data[data.len() - 1]]);
    }
}

#[test]
fn a_rounded_product_does_not_cross_a_rank() {
    let mut data: Vec<i16> = (1..=25).collect();
    for (percent, expected) in [(28, 7), (56, 14)] {
        assert_eq!(
            midq::quantile_element(&mut data, f64::from(percent) / 100.0, Left),
            Ok(expected)
        );
        assert_eq!(midq::quantile_element(&mut data, Ratio::new(percent, 100), Left), Ok(expected));
    }
}

#[test]
fn empty_is_an_error_and_one_value_is_every_quantile() {
    let mut sample = Sample::<i16, 4>::new();
    assert_eq!(midq::median(sample.as_mut_slice()), Err(Error::Empty));
    assert_eq!(sample.sorted(), Err(Error::Empty));
    sample.push(42).unwrap();
    for (method, step) in
        METHODS.into_iter().flat_map(|method| (0..=20).map(move |step| (method, step)))
    {
        assert_eq!(midq::quantile(sample.as_mut_slice(), f64::from(step) / 20.0, method), Ok(42.0));
    }
    sample.reset();
    assert_eq!(sample.sorted(), Err(Error::Empty));
}

#[test]
fn ties_are_resolved_by_the_mid_quantile() {
    let (mut data, mut out) = ([513i16, 512, 900, 512, 512, 513, 512, 512, 513, 512], [0.0; 3]);
    midq::quantiles(&mut data, &[0.5, 0.75, 0.95], Left, &mut out).unwrap();
    assert_eq!(out, [512.0, 513.0, 900.0]);
    midq::quantiles(&mut data, &[0.25, 0.5, 0.85], Mid, &mut out).unwrap();
    assert_eq!(out, [512.0, 4612.0 / 9.0, 706.5]);
}

/// Sorting leaves tied pairs in an order that differs between processors.
#[test]
fn a_table_reads_either_zero_back_as_positive() {
    for zeros in [[0.0, -0.0], [-0.0, 0.0f64]] {
        let (entries, atoms) = (&mut [Default::default(); 2], &mut [Default::default(); 2]);
        let counted = midq::Counted::new(zeros.map(|zero| (zero, 1)), entries).unwrap();
        let weighted = midq::Weighted::new(zeros.map(|zero| (zero, 0.5)), atoms).unwrap();
        assert_eq!(counted.left_quantile(0.5).map(f64::to_bits), Ok(0));
        assert_eq!(weighted.left_quantile(0.5).map(f64::to_bits), Ok(0));
    }
}

#[test]
fn the_zeros_are_tied() {
    let mut data = [0.0, 1.0, -0.0, -1.0, -0.0];
    assert_eq!(midq::quantile(&mut data, 0.7, Mid), Ok(0.5));
    assert_eq!(midq::loss_unsorted(&data, -0.0, 1.0), Ok(0.0));
    assert_eq!(Sorted::new(&[0.0, -0.0, 1.0, 2.0]).unwrap().pmf(0.0), Ok(0.5));
}

#[test]
fn a_value_on_a_fence_is_no_outlier() {
    // The quartiles are 2 and 4, so the fences are −1 and 7.
    let sample = Sorted::new(&[-2i16, 2, 2, 2, 3, 3, 4, 4, 4, 7]).unwrap();
    let summary = QuartileSummary::of(&sample).unwrap();
    assert_eq!((summary.lower_fence, summary.upper_fence), (-1.0, 7.0));
    let (outliers, shape) = (summary.outliers(&sample).unwrap(), summary.shape.unwrap());
    assert_eq!((outliers.low, outliers.high), (1.0, 0.0));
    assert_eq!((shape.left_tail, shape.right_tail), (Tail::Long, Tail::Medium));
}

#[test]
fn hostile_orders_need_little_stack() {
    const LEN: usize = 100_000;
    let orders: [fn(usize) -> usize; 5] =
        [|_| 2048, |at| at, |at| LEN - at, |at| at.min(LEN - at), |at| at % 2 * 4095];
    let check = move || {
        for order in orders {
            let data: Vec<f64> = (0..LEN).map(|at| order(at) as f64).collect();
            let (mut expected, mut sorted) = (data.clone(), data.clone());
            expected.sort_by(f64::total_cmp);
            midq::sort(&mut sorted).unwrap();
            assert!(sorted == expected);
            for index in [0, LEN / 2, LEN - 1] {
                assert_eq!(midq::select(&mut data.clone(), index), Ok(expected[index]));
            }
        }
    };
    thread::Builder::new().stack_size(64 << 10).spawn(check).unwrap().join().unwrap();
}

#[test]
fn a_tiny_top_mass_is_not_lost() -> midq::Result<()> {
    let (atoms, entries) =
        (&mut [midq::Atom::default(); 3], &mut [midq::CountedEntry::default(); 2]);
    let weighted = midq::Weighted::new([(1, 1.0), (2, 1e-20), (3, 1e-40)], atoms)?;
    assert_eq!([1, 2, 3].map(|value| weighted.survival(value)), [Ok(1e-20), Ok(1e-40), Ok(0.0)]);
    assert_eq!(weighted.survival(midq::Point::real(2.5)), Ok(1e-40));
    let tops = [1e-10, 1e-20, 1e-30, 1e-50, 0.0].map(|p| weighted.upper_quantile(p));
    assert_eq!(tops, [1, 1, 2, 3, 3].map(Ok));
    let counted = midq::Counted::new([(1, (1 << 59) - 1), (2, 1)], entries)?;
    assert_eq!(counted.survival(1), Ok(0.5f64.powi(59)));
    assert_eq!([1e-17, 1e-18].map(|p| counted.upper_quantile(p)), [Ok(1), Ok(2)]);
    Ok(())
}
