//! Special functions, models, order statistics and inference.

use midq::estimation::{self, Unknown};
use midq::intervals::{Confidence, QuantileConfidence, exact_ranks};
use midq::models::{Family, Model, Student, wilson_hilferty};
use midq::{Distribution, QuartileSummary, Sorted, shape};
use serde_json::Value;

use crate::table::{assert_near, list, number, numbers, rows};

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

#[test]
fn error_function() {
    let (normal, squared) = (model("normal", &[]), model("gamma", &[0.5]));
    for row in rows("special", "erf") {
        let x = number(&row["x"]);
        check(normal.survival(x * std::f64::consts::SQRT_2).map(|tail| 2.0 * tail), &row, "erfc");
        if (x * x).is_normal() {
            check(squared.cdf(x * x).map(|mass| mass.copysign(x)), &row, "erf");
        }
    }
}

#[test]
fn log_gamma() {
    for row in rows("special", "ln_gamma") {
        let (x, expected) = (number(&row["x"]), number(&row["value"]));
        check(Ok(libm::lgamma(x)), &row, "value");
        // The gamma law has a normalising constant of its own, which its density gives away.
        if let Ok(law) = Model::standard(Family::Gamma(x)) {
            let implied = (x - 1.0) * x.ln() - x - law.density(x).unwrap().ln();
            assert_near(implied, expected, 1e-14 * expected.abs().max(1.0), &row);
        }
    }
}

#[test]
fn student_quantiles() {
    for row in rows("special", "student_quantile") {
        let (law, u) = (Student::new(whole(&row["df"])).unwrap(), number(&row["u"]));
        check(law.quantile(u), &row, "Q");
        check(law.cdf(number(&row["Q"])), &row, "u");
    }
}

fn whole(value: &Value) -> u64 {
    value.as_u64().unwrap()
}

#[test]
fn best_order_statistics() {
    for row in rows("order_statistics", "best_order_statistic") {
        let (count, p) = (whole(&row["n"]), number(&row["p"]));
        let best = estimation::best_rank(count, p).unwrap();
        assert_eq!(best, whole(&row["best"][0]), "{row}");
        check(estimation::expected_loss(count, best, p), &row, "loss");
        for (rank, loss) in (1..).zip(row.get("all_losses").map(numbers).unwrap_or_default()) {
            let actual = estimation::expected_loss(count, rank, p).unwrap();
            assert_near(actual, loss, 1e-12 * loss, (rank, &row));
        }
    }
}

#[test]
fn optimal_plotting_positions() {
    for row in rows("order_statistics", "beta_median") {
        check(estimation::optimal_plotting_position(whole(&row["n"]), whole(&row["i"])), &row, "p");
    }
}

#[test]
fn exact_intervals() {
    for row in rows("order_statistics", "exact_interval") {
        let ranks =
            exact_ranks(whole(&row["n"]), number(&row["p"]), number(&row["alpha"])).unwrap();
        let expected = (whole(&row["ranks"][0]), whole(&row["ranks"][1]));
        assert_eq!((ranks.lower, ranks.upper), expected, "{row}");
        check(Ok(ranks.coverage), &row, "coverage");
    }
}

#[track_caller]
fn check_eight_digits(actual: f64, expected: &Value, context: impl std::fmt::Debug) {
    let expected = number(expected);
    // The oracle's zeros carry its own rounding errors.
    let tolerance = if expected.is_finite() { (1e-8 * expected.abs()).max(1e-13) } else { 0.0 };
    assert_near(actual, expected, tolerance, context);
}

fn for_each_sample(check: impl Fn(&Sorted<f64>, &Value)) {
    for row in rows("inference", "samples") {
        check(&Sorted::sort(&mut numbers(&row["x"])).unwrap(), &row);
    }
}

#[test]
fn score_scales() {
    for_each_sample(|sample, row| {
        check_eight_digits(shape::normal_scale(sample).unwrap(), &row["normal_scale"], sample);
        check_eight_digits(shape::linear_scale(sample).unwrap(), &row["linear_scale"], sample);
        check_eight_digits(shape::normality(sample).unwrap(), &row["log_rho2"], sample);
    });
}

#[test]
fn confidence_quantiles() {
    for_each_sample(|sample, row| {
        for case in list(&row["confidence_quantile"]) {
            let confidence = QuantileConfidence::new(sample, number(&case[0])).unwrap();
            check_eight_digits(confidence.quantile(number(&case[1])).unwrap(), &case[2], case);
        }
    });
}

#[test]
fn lines_in_bands() {
    for_each_sample(|sample, row| {
        for (name, slopes) in row["line_slopes"].as_object().unwrap() {
            let model = model(name, &[]);
            let band = shape::confidence_band(sample, &model, 0.05).unwrap().map(Result::unwrap);
            let lines = shape::line_in_band(&Vec::from_iter(band)).unwrap();
            assert_eq!(lines.is_none(), slopes.is_null(), "{name} {sample:?}");
            if let Some(lines) = lines {
                check_eight_digits(lines.least_slope, &slopes[0], (name, sample));
                check_eight_digits(lines.greatest_slope, &slopes[1], (name, sample));
            }
        }
    });
}

#[test]
fn efficient_estimates() {
    for_each_sample(|sample, row| {
        for (name, cases) in row["l_estimate"].as_object().unwrap() {
            let model = model(name, &[]);
            let three =
                estimation::estimate_at_levels(sample, &model, Unknown::Both, &[0.1, 0.5, 0.8]);
            let knots = estimation::efficient_estimate(sample, &model, Unknown::Both);
            for (estimate, case) in [(three, &cases["three"]), (knots, &cases["knots"])] {
                let estimation::Estimate { model, information, .. } = estimate.unwrap();
                check_eight_digits(model.location(), &case["mu_sigma"][0], case);
                check_eight_digits(model.scale(), &case["mu_sigma"][1], case);
                check_eight_digits(information.location, &case["K"][0][0], case);
                check_eight_digits(information.cross, &case["K"][0][1], case);
                check_eight_digits(information.scale, &case["K"][1][1], case);
            }
        }
    });
}
