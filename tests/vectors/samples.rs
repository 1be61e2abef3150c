//! Quantiles, cdfs, moments, shape and loss of samples and weighted values.

use midq::{
    Atom, Counted, CountedEntry, Discrete, Element, Histogram, Method, Point, QuartileSummary,
    Ranked, Ratio, Sorted, Weighted,
};
use serde_json::Value;

use crate::table::{assert_near, list, number, numbers, rows};

const TYPES: [Method; 9] = {
    use Method::*;
    [Hf1, Hf2, Hf3, Hf4, Hf5, Hf6, Hf7, Hf8, Hf9]
};

macro_rules! for_each_type {
    ($check:ident) => {
        for_each_type!($check: i16, u16, i32, u32, i64, u64, f32, f64)
    };
    ($check:ident: $($element:ty),*) => {$(
        assert!($check::<$element>() > 0, "no vector fits {}", stringify!($element));
    )*};
}

/// The values as `T`, if `T` can hold them exactly.
fn elements<T: Element>(values: &Value) -> Option<Vec<T>> {
    let exact = |real: f64| Some(T::from_f64(real)).filter(|value| value.to_f64() == real);
    numbers(values).into_iter().map(exact).collect()
}

fn tolerance(values: &Value) -> f64 {
    1e-14 * numbers(values).iter().fold(0.0f64, |largest, value| largest.max(value.abs()))
}

fn thousandths(p: f64) -> Ratio {
    Ratio::new((p * 1000.0).round() as u32, 1000)
}

fn check_hyndman_fan<T: Element>() -> usize {
    let mut checked = 0;
    for row in rows("hyndman_fan", "samples") {
        let Some(data) = elements::<T>(&row["x"]) else { continue };
        let (levels, mut copy) = (numbers(&row["p"]), data.clone());
        let sorted = Sorted::sort(&mut copy).unwrap();
        for (kind, method) in TYPES.into_iter().enumerate() {
            let mut together = vec![0.0; levels.len()];
            midq::quantiles(&mut data.clone(), &levels, method, &mut together).unwrap();
            for (column, &p) in levels.iter().enumerate() {
                let applies = |item: &&Value| item["type"] == kind + 1 && number(&item["p"]) == p;
                let overridden = list(&row["overrides"]).iter().find(applies);
                let expected =
                    number(overridden.map_or(&row["r"][kind][column], |item| &item["expected"]));
                let mut answers = vec![
                    Ok(together[column]),
                    sorted.quantile(p, method),
                    sorted.quantile(thousandths(p), method),
                    midq::quantile(&mut data.clone(), p, method),
                    midq::quantile_read_only(
                        &data,
                        p,
                        method,
                        &mut [T::default(); midq::MIN_SCRATCH],
                    ),
                ];
                let family = [(5, 0.5), (6, 0.0), (7, 1.0), (8, 1.0 / 3.0), (9, 0.375)];
                let member = family.iter().find(|(number, _)| *number == kind + 1);
                answers.extend(member.map(|&(_, a)| sorted.quantile_by_position(p, a)));
                for answer in answers {
                    assert_near(
                        answer.unwrap(),
                        expected,
                        tolerance(&row["x"]),
                        (&data, p, method),
                    );
                }
            }
        }
        checked += 1;
    }
    checked
}

#[test]
fn hyndman_fan_types_match_r() {
    for_each_type!(check_hyndman_fan);
}

#[test]
fn ranks_follow_the_decimal_as_written() {
    for row in rows("hyndman_fan", "rank_rule") {
        let data: Vec<i32> = (1..=number(&row["n"]) as i32).collect();
        let (sorted, p) = (Sorted::new(&data).unwrap(), number(&row["p"]));
        let quantile = |method| sorted.quantile(p, method).unwrap();
        assert_eq!(quantile(Method::Left), number(&row["left"]), "{row}");
        assert_eq!(quantile(Method::Right), number(&row["right"]), "{row}");
        assert_eq!(
            TYPES[..3].iter().map(|&method| quantile(method)).collect::<Vec<_>>(),
            numbers(&row["types_1_2_3"]),
            "{row}"
        );
    }
}

fn check_law(law: &impl Discrete, row: &Value) {
    let (close, x) = (tolerance(&row["x"]), &row["x"]);
    for (column, p) in numbers(&row["p"]).into_iter().enumerate() {
        assert_eq!(law.left_quantile(p).unwrap().to_f64(), number(&row["left"][column]), "{x} {p}");
        assert_eq!(
            law.right_quantile(p).unwrap().to_f64(),
            number(&row["right"][column]),
            "{x} {p}"
        );
        assert_near(
            law.mid_quantile(p).unwrap(),
            number(&row["mid_quantile"][column]),
            close,
            (x, p),
        );
    }
    for (column, y) in numbers(&row["y"]).into_iter().enumerate() {
        let at = Point::real(y);
        let answers = [law.cdf(at), law.pmf(at), law.mid_cdf(at), law.continuous_cdf(y)];
        for (answer, name) in answers.into_iter().zip(["cdf", "pmf", "mid_cdf", "continuous_cdf"]) {
            assert_near(answer.unwrap(), number(&row[name][column]), 1e-14, (name, x, y));
        }
    }
    for case in list(&row["loss"]).iter().map(numbers) {
        let loss = midq::loss(law, Point::real(case[0]), Point::real(case[1])).unwrap();
        assert_near(loss, case[2], 1e-14, (x, &case));
    }
    let variance = number(&row["variance"]);
    assert_near(midq::mean(law).unwrap(), number(&row["mean"]), close, x);
    assert_near(midq::variance(law).unwrap(), variance, 1e-14 * variance, x);
    assert_near(midq::mid_transform_variance(law).unwrap(), number(&row["mid_variance"]), 1e-14, x);
    assert_near(midq::mean_loss(law, 0.0).unwrap(), number(&row["disparity"]), 1e-14, x);

    let summary = QuartileSummary::of(law).unwrap();
    check_summary(&summary, row);
    let is_outlier = |atom: &Atom<_>| summary.is_outlier(Element::to_f64(atom.value)).unwrap();
    let outliers: Vec<_> = law.atoms().filter(is_outlier).collect();
    let values: Vec<_> = outliers.iter().map(|atom| atom.value.to_f64()).collect();
    assert_eq!(values, numbers(&row["summary"]["outlier_values"]), "{x}");
    let beyond = summary.outliers(law).unwrap();
    assert_near(beyond.low + beyond.high, outliers.iter().map(|atom| atom.weight).sum(), 1e-14, x);
}

fn check_summary(summary: &QuartileSummary, row: &Value) {
    let (expected, close, x) = (&row["summary"], tolerance(&row["x"]), &row["x"]);
    let actual = [summary.q1, summary.q2, summary.q3, summary.mid_quartile, summary.iqr2];
    for (value, name) in actual.into_iter().zip(["q1", "q2", "q3", "mq", "iqr2"]) {
        assert_near(value, number(&expected[name]), close, (name, x));
    }
    assert_near(summary.lower_fence, number(&expected["fences"][0]), close, x);
    assert_near(summary.upper_fence, number(&expected["fences"][1]), close, x);
    assert_eq!(summary.shape.is_none(), expected["tails"].is_null(), "{x}");
    if let Some(shape) = summary.shape {
        let scores = [shape.skewness, shape.left_score, shape.right_score];
        for (score, name) in scores.into_iter().zip(["skew", "qq05", "qq95"]) {
            let close = close / summary.iqr2 * score.abs().max(1.0);
            assert_near(score, number(&expected[name]), close, (name, x));
        }
        for (side, tail) in [shape.left_tail, shape.right_tail].into_iter().enumerate() {
            assert_eq!(format!("{tail:?}").to_lowercase(), expected["tails"][side], "{x}");
        }
    }
}

fn check_samples<T: Element>() -> usize {
    let mut checked = 0;
    for row in rows("samples", "samples") {
        let Some(mut data) = elements::<T>(&row["x"]) else { continue };
        for (column, p) in numbers(&row["p"]).into_iter().enumerate() {
            let mid = midq::quantile(&mut data.clone(), p, Method::Mid).unwrap();
            assert_near(
                mid,
                number(&row["mid_quantile"][column]),
                tolerance(&row["x"]),
                (&data, p),
            );
        }
        check_summary(&QuartileSummary::of_unsorted(&mut data.clone()).unwrap(), &row);
        check_law(&Sorted::sort(&mut data).unwrap(), &row);
        checked += 1;
    }
    checked
}

#[test]
fn samples_match_exact_fractions() {
    for_each_type!(check_samples);
}

fn check_weighted<T: Element>() -> usize {
    let mut checked = 0;
    for row in rows("samples", "weighted") {
        let Some(values) = elements::<T>(&row["x"]) else { continue };
        let pairs = values.iter().copied().zip(numbers(&row["weights"]));
        let counts = pairs.clone().map(|(value, weight)| (value, weight as u64));
        check_law(
            &Counted::new(counts, &mut vec![CountedEntry::default(); values.len()]).unwrap(),
            &row,
        );
        for scale in [1.0, 0.1] {
            let scaled = pairs.clone().map(|(value, weight)| (value, weight * scale));
            check_law(
                &Weighted::new(scaled, &mut vec![Atom::default(); values.len()]).unwrap(),
                &row,
            );
        }
        checked += 1;
    }
    checked
}

#[test]
fn weighted_values_match_exact_fractions() {
    for_each_type!(check_weighted);
}

#[test]
fn histograms_match_exact_fractions() {
    for row in rows("samples", "weighted") {
        let values = elements::<i32>(&row["x"]).unwrap();
        let first = values.iter().min().unwrap() - 2;
        let mut bins = vec![0u16; (values.iter().max().unwrap() - first + 3) as usize];
        for (value, weight) in values.iter().zip(numbers(&row["weights"])) {
            bins[(value - first) as usize] += weight as u16;
        }
        check_law(&Histogram::new(first, &bins).unwrap(), &row);
    }
}

#[test]
fn wasserstein_matches_exact_fractions() {
    for row in rows("two_samples", "pairs") {
        let (mut g, mut f) = (numbers(&row["g"]), numbers(&row["f"]));
        let distance =
            midq::wasserstein(&Sorted::sort(&mut g).unwrap(), &Sorted::sort(&mut f).unwrap());
        let expected = number(&row["wasserstein"]);
        assert_near(distance.unwrap(), expected, 1e-14 * expected.max(1.0), (&g, &f));
    }
}
