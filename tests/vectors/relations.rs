//! Comparison, quantile distances and dependence.

use midq::Sorted;
use midq::comparison::{Levels, QuantileDistance, quantile_distance};
use serde_json::Value;

use crate::table::{assert_near, number, numbers, rows};

fn regions() -> [(&'static str, Levels<'static>); 3] {
    let middle = Levels::new(&[[0.25, 0.75]]).unwrap();
    [("all", Levels::ALL), ("tails", Levels::TAILS), ("middle", middle)]
}

#[track_caller]
fn assert_distance(actual: QuantileDistance, expected: &Value, tolerance: f64) {
    assert_near(actual.sup, number(&expected["sup"]), tolerance, expected);
    assert_near(actual.integral, number(&expected["integral"]), tolerance, expected);
}

#[test]
fn distances_between_two_samples() {
    for row in rows("two_samples", "pairs") {
        let (mut g, mut f) = (numbers(&row["g"]), numbers(&row["f"]));
        let (g, f) = (Sorted::sort(&mut g).unwrap(), Sorted::sort(&mut f).unwrap());
        for (name, levels) in regions() {
            let distance = quantile_distance(&g, &f, levels).unwrap();
            assert_distance(distance, &row["distance"][name], 1e-14);
            assert_eq!(quantile_distance(&f, &g, levels), Ok(distance));
        }
        let expected = number(&row["wasserstein"]);
        assert_near(midq::wasserstein(&g, &f).unwrap(), expected, 1e-14 * expected.max(1.0), &row);
    }
}
