//! Bounds that hold must also be as narrow as the knots allow, by the definitions in docs/summary.md.

use midq::summary::Focus;
use midq::{Certified, Ratio};

use crate::oracle::{Owned, summarise};
use crate::streams::stream;

/// The most whole ranks by which `value` could miss the rank `count × per_mille / 1000`.
fn ranks_off(summary: &Owned<i64>, value: i64, per_mille: u32) -> u64 {
    let scaled = summary.count() * u64::from(per_mille);
    let too_high = summary.share_below(value).unwrap().most.saturating_sub(scaled / 1000);
    too_high.max(scaled.div_ceil(1000).saturating_sub(summary.cdf_bounds(value).unwrap().least))
}

fn check_quantile(summary: &Owned<i64>, per_mille: u32) -> bool {
    let (knots, count): (Vec<_>, _) = (summary.knots().collect(), summary.observations());
    let rank = (count * u64::from(per_mille)).div_ceil(1000);
    let estimate = summary.quantile(Ratio::new(per_mille, 1000)).unwrap();
    let lower = knots.iter().rfind(|knot| *knot.below.end() < rank).unwrap_or(&knots[0]);
    let upper = knots.iter().find(|knot| *knot.through.start() >= rank).unwrap();
    assert_eq!((estimate.lower, estimate.upper), (lower.value, upper.value));
    assert_eq!(estimate.ranks_off, ranks_off(summary, estimate.value, per_mille));
    assert!((estimate.rank_error() - estimate.ranks_off as f64 / count as f64).abs() < 1e-15);

    let is_knot = knots.iter().any(|knot| knot.value == estimate.value);
    let errors = knots.iter().map(|knot| ranks_off(summary, knot.value, per_mille));
    let allowed = if summary.focus() == Focus::Even { count * 13 / 2048 } else { 0 };
    assert!(estimate.ranks_off <= allowed.max(errors.min().unwrap() + 1), "{estimate:?}");
    assert!(is_knot || estimate.ranks_off <= allowed, "{estimate:?}");
    is_knot
}

#[test]
fn a_quantile_has_the_nearest_knots_and_the_least_error() {
    let values: Vec<_> = stream("uniform", 10_007, 5).iter().map(|x| (x * 1e9) as i64).collect();
    for (capacity, focus, interpolates) in
        [(12, Focus::Even, false), (110, Focus::Even, true), (60, Focus::Tails, false)]
    {
        let summary = summarise(&values, capacity, focus);
        let levels = (0..=1000).step_by(5);
        let between_knots =
            levels.filter(|&per_mille| !check_quantile(&summary, per_mille)).count();
        assert_eq!(between_knots > 3, interpolates, "{between_knots} with {capacity} knots");
    }
}

#[test]
fn interpolation_is_linear_in_the_values() {
    fn check<T: midq::Element>(scale: f64, offset: f64) {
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
