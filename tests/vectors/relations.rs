//! Comparison, quantile distances and dependence.

use midq::comparison::{
    Comparison, DistanceFit, Levels, Pooled, PpCurve, QuantileDistance, distance_between_models,
    distance_to_model, quantile_distance,
};
use midq::dependence::{DependenceDensity, Scores, component_correlations};
use midq::estimation::Unknown;
use midq::models::{Family, Model};
use midq::{Discrete, Distribution, Sorted};
use serde_json::Value;

use crate::table::{assert_near, list, number, numbers, rows};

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
    }
}

#[track_caller]
fn assert_all(actual: impl Iterator<Item = f64>, expected: &Value, tolerance: f64) {
    let (actual, expected): (Vec<f64>, _) = (actual.collect(), numbers(expected));
    assert_eq!(actual.len(), expected.len());
    for (&actual, &wanted) in actual.iter().zip(&expected) {
        assert_near(actual, wanted, tolerance * wanted.abs().max(1.0), &expected);
    }
}

fn check_curve(g: &impl Discrete<Value = f64>, f: &Sorted<f64>, levels: &[f64], expected: &Value) {
    let curve = PpCurve::new(g, f).unwrap();
    let vertices: Vec<_> = curve.vertices().map(|vertex| vec![vertex.x, vertex.y]).collect();
    assert_eq!(vertices, list(&expected["vertices"]).iter().map(numbers).collect::<Vec<_>>());
    assert_all(levels.iter().map(|&u| curve.share(u).unwrap()), &expected["D"], 1e-14);
    assert_all(levels.iter().map(|&u| curve.inverse(u).unwrap()), &expected["D_inverse"], 1e-14);
    assert_all(levels.iter().map(|&u| curve.density(u).unwrap()), &expected["d"], 1e-14);
    assert_near(curve.unmatched().unwrap(), number(&expected["unmatched_mass"]), 1e-14, expected);
    assert_near(curve.summary().area, number(&expected["area"]), 1e-14, expected);
}

#[test]
fn comparison_distributions() {
    for row in rows("two_samples", "pairs") {
        let (mut g, mut f, levels) = (numbers(&row["g"]), numbers(&row["f"]), numbers(&row["u"]));
        let (g, f) = (Sorted::sort(&mut g).unwrap(), Sorted::sort(&mut f).unwrap());
        check_curve(&g, &f, &levels, &row["against_g"]);
        check_curve(&Pooled::new(&g, &f).unwrap(), &f, &levels, &row["against_pooled"]);
    }
}

#[test]
fn distances_to_a_model() {
    for row in rows("inference", "samples") {
        let (mut x, expected) = (numbers(&row["x"]), &row["distance_to_normal"]);
        let sample = Sorted::sort(&mut x).unwrap();
        let (location, scale) = (number(&expected["mu"]), number(&expected["sigma"]));
        let model = Model::new(Family::Normal, location, scale).unwrap();
        for (name, levels) in regions() {
            let distance = distance_to_model(&sample, &model, levels).unwrap();
            assert_distance(distance, &expected[name], 1e-8 * distance.integral);
        }
    }
}

#[test]
fn closest_cauchy() {
    let [cauchy, normal] = [Family::Cauchy, Family::Normal].map(|f| Model::standard(f).unwrap());
    for row in rows("inference", "closest_cauchy") {
        let (_, levels) = regions().into_iter().find(|(name, _)| row["region"] == *name).unwrap();
        let (least, at_one) = (number(&row["integral"]), number(&row["integral_at_scale_1"]));
        let distance = distance_between_models(&normal, &cauchy, levels).unwrap();
        assert_near(distance.integral, at_one, 1e-8 * at_one, &row);
        for unknown in [Unknown::Scale, Unknown::Both] {
            let fit = DistanceFit { levels, unknown, ..DistanceFit::new(cauchy) };
            let (closest, scale) = (fit.to_model(&normal).unwrap(), number(&row["scale"]));
            assert_near(closest.model.scale(), scale, 1e-5 * scale, fit);
            assert_near(closest.model.location(), 0.0, 1e-5, fit);
            assert_near(closest.distance.integral, least, 1e-8 * least, fit);
        }
    }
}

fn scores<'a>(values: &[f64], order: usize, storage: &'a mut Vec<f64>) -> Scores<'a> {
    storage.resize(values.len(), 0.0);
    Scores::new(values, order, &mut vec![0; values.len()], storage).unwrap()
}

#[test]
fn correlations() {
    for row in rows("dependence", "pairs") {
        let (mut x_ranks, mut y_ranks) = (Vec::new(), Vec::new());
        let x = scores(&numbers(&row["x"]), 4, &mut x_ranks);
        let y = scores(&numbers(&row["y"]), 4, &mut y_ranks);
        let mut matrix = vec![0.0; x.order() * y.order()];
        component_correlations(&x, &y, &mut matrix).unwrap();
        assert_eq!(y.order(), list(&row["C"]).len());
        for (actual, expected) in matrix.chunks(x.order()).zip(list(&row["C"])) {
            assert_all(actual.iter().copied(), expected, 1e-12);
        }
    }
}

#[test]
fn dependence_density() {
    for row in rows("dependence", "pairs") {
        let (expected, mut values) = (&row["logistic"], numbers(&row["x"]));
        let [classes, order] = ["classes", "order"].map(|name| number(&expected[name]) as usize);
        let (mut x_ranks, mut y_ranks) = (Vec::new(), Vec::new());
        let (x, y) =
            (scores(&values, order, &mut x_ranks), scores(&numbers(&row["y"]), 0, &mut y_ranks));
        let mut storage = vec![0.0; DependenceDensity::storage_len(classes, order)];
        let fit = DependenceDensity::fit(&x, &y, classes, &mut storage).unwrap();
        let sample = Sorted::sort(&mut values).unwrap();
        for at in list(&expected["at"]) {
            let given = fit.given(sample.mid_cdf(number(&at["x"])).unwrap()).unwrap();
            assert_all(given.tiles().map(|tile| tile.end - tile.start), &expected["widths"], 1e-14);
            assert_all(given.tiles().map(|tile| given.density(tile.end).unwrap()), &at["d"], 1e-8);
            let levels = [0.1, 0.5, 0.9].map(|p| given.inverse(p).unwrap());
            assert_all(levels.into_iter(), &at["s_10_50_90"], 1e-8);
            for (level, p) in levels.into_iter().zip([0.1, 0.5, 0.9]) {
                assert_near(given.share(level).unwrap(), p, 1e-14, at);
            }
        }
    }
}
