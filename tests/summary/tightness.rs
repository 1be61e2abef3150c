//! Bounds that hold must also be as narrow as the knots allow, by the definitions in docs/summary.md.

use midq::summary::Focus;
use midq::{Certified, Element, Ratio};

use crate::bytes::lossless;
use crate::oracle::{Owned, decode, summarise};
use crate::streams::stream;

/// The most whole ranks by which `value` could miss the rank `count × per_mille / 1000`.
fn ranks_off(summary: &Owned<i64>, value: i64, per_mille: u32) -> u64 {
    let scaled = summary.count() * u64::from(per_mille);
    let too_high = summary.share_below(value).unwrap().most.saturating_sub(scaled / 1000);
    too_high.max(scaled.div_ceil(1000).saturating_sub(summary.cdf_bounds(value).unwrap().least))
}

#[test]
fn a_quantile_has_the_nearest_knots_and_its_own_error() {
    let values: Vec<_> = stream("uniform", 10_007, 5).iter().map(|x| (x * 1e9) as i64).collect();
    for (capacity, focus) in [(12, Focus::Even), (110, Focus::Even), (60, Focus::Tails)] {
        let summary = summarise(&values, capacity, focus);
        let (knots, count): (Vec<_>, _) = (summary.knots().collect(), summary.count());
        let mut between_knots = 0;
        for per_mille in (0..=1000).step_by(5) {
            let rank = (count * u64::from(per_mille)).div_ceil(1000);
            let estimate = summary.quantile(Ratio::new(per_mille, 1000)).unwrap();
            let lower = knots.iter().rfind(|knot| *knot.below.end() < rank).unwrap_or(&knots[0]);
            let upper = knots.iter().find(|knot| *knot.through.start() >= rank).unwrap();
            assert_eq!((estimate.lower, estimate.upper), (lower.value, upper.value));
            assert_eq!(estimate.ranks_off, ranks_off(&summary, estimate.value, per_mille));
            assert!(
                (estimate.rank_error() - estimate.ranks_off as f64 / count as f64).abs() < 1e-15
            );
            between_knots += usize::from(knots.iter().all(|knot| knot.value != estimate.value));
        }
        assert!(between_knots > 180, "{between_knots} with a capacity of {capacity}");
    }
}

#[test]
fn the_mean_and_its_bounds_average_those_of_the_quantiles() {
    fn check<T: Element>(capacity: usize) {
        const COUNT: u32 = 5003;
        let values: Vec<_> =
            stream("uniform", COUNT as usize, 3).iter().map(|x| T::from_f64(1e6 * x * x)).collect();
        let summary = summarise(&values, capacity, Focus::Even);
        let mut averages = [0.0; 3];
        for rank in 1..=COUNT {
            let found = summary.quantile(Ratio::new(rank, COUNT)).unwrap();
            for (average, part) in averages.iter_mut().zip([found.lower, found.value, found.upper])
            {
                *average += part.to_f64() / f64::from(COUNT);
            }
        }
        let (mean, [lower, value, upper]) = (summary.mean_bounds().unwrap(), averages);
        assert!((mean.lower / lower - 1.0).abs() < 1e-12, "{lower}: {mean:?}");
        assert!((mean.upper / upper - 1.0).abs() < 1e-12, "{upper}: {mean:?}");
        // The estimate takes two points in each gap, which is enough where no tail is long.
        assert!((mean.value - value).abs() < 0.01 * (upper - lower), "{value}: {mean:?}");
    }
    for capacity in [20, 80] {
        check::<i32>(capacity);
        check::<f64>(capacity);
    }
}

#[test]
fn interpolation_is_linear_in_the_values() {
    fn check<T: Element>(scale: f64, offset: f64) {
        let value = |rank: u32| T::from_f64(f64::from(rank) * scale + offset);
        let values: Vec<_> = (0..20_000).map(|step| value(step * 7919 % 20_000)).collect();
        let summary = summarise(&values, 250, Focus::Even);
        let errors = (1..200).map(|step| {
            let estimate = summary.quantile(Ratio::new(step, 200)).unwrap().value;
            (estimate.minus(value(100 * step - 1)) / scale).abs()
        });
        // Knots are 80 ranks apart, so the nearest one would be off by 20 on average.
        let mean = errors.sum::<f64>() / 199.0;
        assert!(mean < 6.0, "{mean}");
    }
    check::<i64>(1e6, -1e10);
    check::<f32>(1e-3, -10.0);
}

/// Checks the estimates among knots that are evenly spaced in value and in likely rank.
fn check_line<T: Element<Key = u64>>(
    element: &str,
    fold: fn(u64) -> u64,
    value: impl Fn(u32) -> T,
) {
    const SPACING: u64 = 100_000;
    // The knots' doubts differ, but each is centred on its true rank.
    let knots =
        [0, 30_000, 10_000, 0, 45_000, 45_000, 0].into_iter().zip(0..).map(|(doubt, step)| {
            let rank = u64::from(step) * SPACING;
            (value(step * SPACING as u32).key(), rank + doubt, rank + 1 - doubt)
        });
    let knots: Vec<_> = knots.collect();
    let summary = decode::<T>(&lossless(element, [knots[0].0, knots[6].0].map(fold), &knots), 8);
    let step = value(1).minus(value(0));
    for below in (0..6 * SPACING as u32).step_by(9973) {
        let estimate =
            summary.quantile(Ratio::new(below + 1, summary.count() as u32)).unwrap().value;
        assert!((estimate.minus(value(below)) / step).abs() < 30.0, "{estimate:?} above {below}");
    }
}

#[test]
fn an_estimate_is_on_the_line_through_the_likely_ranks_of_the_knots() {
    // Within one exponent, across many, across zero, and among subnormals.
    for (start, step) in [(4.0, 1e-6), (1e-9, 1e3), (-1.0, 3e-6), (-1e-310, 1e-315)] {
        check_line("111", u64::reverse_bits, |rank| start + step * f64::from(rank));
    }
    // Doubles are 1,024 apart here.
    check_line("101", |key| key, |rank| (1 << 62) + 1 + u64::from(rank));
}
