//! Special functions, models, order statistics and inference.

use midq::models::{Family, Model, wilson_hilferty};
use midq::{Distribution, QuartileSummary};
use serde_json::Value;

use crate::table::{assert_near, number, numbers, rows};

fn model(name: &str, shapes: &[f64]) -> Model {
    let family = match (name, shapes) {
        ("uniform", []) => Family::Uniform,
        ("exponential", []) => Family::Exponential,
        ("normal", []) => Family::Normal,
        ("logistic", []) => Family::Logistic,
        ("laplace", []) => Family::Laplace,
        ("cauchy", []) => Family::Cauchy,
        ("weibull", &[shape]) => Family::Weibull(shape),
        ("lognormal", &[shape]) => Family::Lognormal(shape),
        ("gamma", &[shape]) => Family::Gamma(shape),
        ("beta", &[a, b]) => Family::Beta(a, b),
        _ => panic!("unknown model {name} {shapes:?}"),
    };
    Model::standard(family).unwrap()
}

fn model_of(row: &Value) -> Model {
    model(row["model"].as_str().unwrap(), &numbers(&row["shape"]))
}

/// Checks a field to twelve digits. Null stands for a size beyond 1e±305.
#[track_caller]
fn check(actual: midq::Result<f64>, row: &Value, field: &str) {
    if row[field].is_null() {
        let is_extreme = actual.map(|value| !(1e-305..1e305).contains(&value.abs()));
        assert!(matches!(is_extreme, Ok(true) | Err(midq::Error::Overflow)), "{field} of {row}");
    } else {
        let expected = number(&row[field]);
        let actual = actual.unwrap_or_else(|error| panic!("{error}: {field} of {row}"));
        assert_near(actual, expected, 1e-12 * expected.abs(), (field, row));
    }
}

#[test]
fn incomplete_gamma_and_beta() {
    for row in rows("special", "incomplete_gamma") {
        let (gamma, x) = (model("gamma", &[number(&row["a"])]), number(&row["x"]));
        check(gamma.cdf(x), &row, "P");
        check(gamma.survival(x), &row, "Q");
    }
    for row in rows("special", "incomplete_beta") {
        let (beta, x) = (model("beta", &[number(&row["a"]), number(&row["b"])]), number(&row["x"]));
        check(beta.cdf(x), &row, "I");
        check(beta.survival(x), &row, "complement");
    }
}

#[test]
fn model_quantiles_densities_and_scores() {
    for row in rows("models", "quantile") {
        let (model, u) = (model_of(&row), number(&row["u"]));
        check(model.quantile(u), &row, "Q");
        check(model.density_quantile(u), &row, "fQ");
        match row["J"].is_null() || number(&row["J"]).abs() > 1.0 {
            true => check(model.score(u), &row, "J"),
            false => assert_near(model.score(u).unwrap(), number(&row["J"]), 1e-12, &row),
        }
    }
}

#[test]
fn model_cdfs() {
    for row in rows("models", "cdf") {
        let (model, x) = (model_of(&row), number(&row["x"]));
        check(model.cdf(x), &row, "cdf");
        check(model.survival(x), &row, "sf");
    }
}

#[test]
fn model_shapes() {
    for row in rows("models", "qq") {
        let shape = QuartileSummary::of(&model_of(&row)).unwrap().shape.unwrap();
        let scores = [shape.left_score, shape.skewness, shape.right_score];
        for (actual, expected) in scores.into_iter().zip(numbers(&row["qq_05_50_95"])) {
            assert_near(actual, expected, 1e-12 * expected.abs().max(0.1), &row);
        }
    }
}

#[test]
fn wilson_hilferty_approximation() {
    for row in rows("models", "wilson_hilferty") {
        check(wilson_hilferty(number(&row["shape"]), number(&row["u"])), &row, "Q");
    }
}
