//! What each command prints for exact data.

use serde_json::{Value, json};

use crate::{Folder, lines, real, repository};

/// Parzen's sample.
const A: &str = "t,ms\na,60\nb,9\nc,10\nd,11\ne,21\nf,26\ng,48\nh,56\ni,60\nj,99\n";

fn vectors(file: &str, table: &str) -> Vec<Value> {
    let path = repository().join(format!("tests/vectors/data/{file}.json"));
    let tables: Value = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
    let rows = tables[table].as_array().unwrap().clone();
    assert!(!rows.is_empty());
    rows
}

fn reals(array: &Value) -> Vec<f64> {
    array.as_array().unwrap().iter().map(real).collect()
}

#[track_caller]
fn assert_close(found: &Value, expected: &Value, scale: f64) {
    let is_close = || (real(found) - real(expected)).abs() <= 1e-13 * scale;
    assert!(found == expected || is_close(), "{found} is not {expected}");
}

#[test]
fn quantiles_have_a_fixed_form() {
    let folder = Folder::with(&[("a.csv", A)]);
    let left = folder.run("quantile a.csv --column ms -p 0.5,0.99 --method left");
    assert_eq!(left, "0.5\t26\n0.99\t99\n");
    assert_eq!(folder.run("quantile a.csv -c ms -p 0.25"), "0.25\t13.5\n");
    assert_eq!(folder.run("quantile a.csv -c ms -p 0.25 -m hf6"), "0.25\t10.75\n");
    assert_eq!(folder.json("quantile a.csv -c ms -p 1"), [json!({"p": 1, "value": 99})]);
    let intervals = folder.run("quantile a.csv -c ms -p 0,0.5,0.99 -m left --confidence 0.95");
    assert_eq!(intervals, "0\t9\t-inf\t9\n0.5\t26\t10\t60\n0.99\t99\t60\tinf\n");
}

#[test]
fn samples_and_their_exact_summaries_match_the_vectors() {
    let folder = Folder::with(&[]);
    for row in vectors("samples", "samples") {
        let values = reals(&row["x"]);
        let scale = values.iter().fold(1.0, |most: f64, value| most.max(value.abs()));
        folder.write("x", lines(values));
        folder.run("summarise x -o summary");
        let p = lines(reals(&row["p"])).trim().replace('\n', ",");
        for file in ["x", "summary"] {
            for (method, key) in [("left", "left"), ("right", "right"), ("mid", "mid_quantile")] {
                let found = folder.json(&format!("quantile {file} -p {p} -m {method}"));
                let expected = row[key].as_array().unwrap();
                assert_eq!(found.len(), expected.len());
                found.iter().zip(expected).for_each(|(a, b)| assert_close(&a["value"], b, scale));
            }
            let (found, expected) = (&folder.json(&format!("describe {file}"))[0], &row["summary"]);
            for (ours, theirs) in [("q1", "q1"), ("q2", "q2"), ("q3", "q3"), ("mid_quartile", "mq")]
            {
                assert_close(&found[ours], &expected[theirs], scale);
            }
            assert_close(&found["iqr2"], &expected["iqr2"], scale);
            assert_close(&found["lower_fence"], &expected["fences"][0], scale);
            assert_close(&found["upper_fence"], &expected["fences"][1], scale);
            assert_close(&found["skewness"], &expected["skew"], scale);
            assert_close(&found["mean"], &row["mean"], scale);
            assert_eq!(found["left_tail"], expected["tails"][0]);
            assert_eq!(found["right_tail"], expected["tails"][1]);
        }
    }
}

#[test]
fn comparisons_match_the_vectors() {
    let folder = Folder::with(&[]);
    for row in vectors("two_samples", "pairs") {
        folder.write("g", lines(reals(&row["g"])));
        folder.write("f", lines(reals(&row["f"])));
        let found = &folder.json("compare f g --baseline g")[0];
        assert_close(&found["wasserstein"], &row["wasserstein"], real(&row["wasserstein"]));
        assert_close(&found["chance_above"], &json!(1.0 - real(&row["against_g"]["area"])), 1.0);
        assert_close(&found["quantile_gap_upper"], &row["distance"]["all"]["integral"], 1.0);
    }
    folder.write("both", "k,v\na,1\nb,12\na,2\nb,11\n");
    let found = &folder.json("compare both --by k")[0];
    assert_eq!([&found["shift_p50"], &found["distance_lower"]], [10, 1]);
}

#[test]
fn timestamps_keep_every_digit() {
    let stamps = ["1700000000000000001", "1700000000000000003", "1700000000000000008"];
    let folder = Folder::with(&[("ns", &lines(stamps)), ("top", &lines([u64::MAX, u64::MAX - 3]))]);
    folder.run("summarise ns -o summary");
    let expected =
        "0\t1700000000000000001\n0.5\t1700000000000000003\n0.75\t1700000000000000005.5\n";
    assert_eq!(folder.run("quantile ns -p 0,0.5,0.75"), expected);
    assert_eq!(folder.json("quantile summary -p 0.5")[0]["value"], 1700000000000000003u64);
    assert_eq!(folder.json("describe ns")[0]["max"], 1700000000000000008u64);
    assert_eq!(folder.run("quantile top -p 0.5"), "0.5\t18446744073709551613.5\n");
    folder.write("negative", lines(stamps.map(|stamp| format!("-{stamp}"))));
    assert_eq!(folder.run("quantile negative -p 0.25"), "0.25\t-1700000000000000005.5\n");
    folder.write("round", lines([1u64 << 60, 1 << 61]));
    assert_eq!(folder.run("quantile round -p 0"), "0\t1152921504606846976\n");
}

#[test]
fn a_fit_recovers_its_model() {
    let exponential = (0..2000).map(|i| 5.0 - 3.0 * (1.0 - (f64::from(i) + 0.5) / 2000.0).ln());
    let folder = Folder::with(&[("x", &lines(exponential)), ("tied", "4\n4\n")]);
    let fit = &folder.json("fit x --model exponential")[0];
    assert!(
        (real(&fit["location"]) - 5.0).abs() < 1e-3 && (real(&fit["scale"]) - 3.0).abs() < 1e-3
    );
    assert!((real(&folder.json("fit x --model weibull")[0]["shape"]) - 1.0).abs() < 1e-3);
    assert_eq!(folder.json("describe x")[0]["resembles"], "exponential");
    let fits = folder.json("fit x");
    assert_eq!((fits.len(), &fits[0]["model"]), (10, &json!("exponential")));
    let suitable = fits.iter().filter(|fit| fit["suitable"] == true).map(|fit| &fit["model"]);
    assert!(
        suitable.clone().any(|name| name == "weibull")
            && suitable.clone().all(|name| name != "normal")
    );
    folder.refuses("fit tied", 1, "values that differ");
}

#[test]
fn a_printed_support_holds_every_value() {
    let folder =
        Folder::with(&[("x", &lines((0..=20_000).map(|i| 5.0008 + f64::from(i) * 2.0005e-4)))]);
    let table = folder.run("fit x --model uniform");
    let cells: Vec<_> = table.lines().nth(1).unwrap().split_whitespace().collect();
    let [location, scale] = [4, 5].map(|index| cells[index].parse::<f64>().unwrap());
    assert!(location < 5.0008 && location + scale > 9.0018 && scale < 4.01, "{table}");
}

#[test]
fn a_mid_quantile_has_an_interval_of_its_own() {
    let counts = [(511, 55), (512, 601), (513, 336), (514, 8)];
    let readings = counts.into_iter().flat_map(|(value, count)| vec![value; count]);
    let folder = Folder::with(&[("x", &lines(readings))]);
    let found = &folder.json("quantile x -p 0.5 -m mid --confidence 0.95")[0];
    // By the delta method, the mid-median 512.3084 of these counts has a standard error of 0.0179.
    assert!((real(&found["lower"]) - 512.273).abs() < 0.003, "{found}");
    assert!((real(&found["upper"]) - 512.343).abs() < 0.003, "{found}");
    assert!(real(&folder.json("describe x")[0]["p_normal"]) > 0.05);
}

#[test]
fn a_comparison_of_exact_data_has_p_values() {
    let folder = Folder::with(&[
        ("a", &lines([1, 2, 2, 3, 4, 4, 5, 7])),
        ("b", &lines([4, 6, 6, 7, 8, 9, 9, 12])),
    ]);
    // From SciPy's `mannwhitneyu` and `kstwobign`.
    let found = &folder.json("compare a b")[0];
    assert!(
        (real(&found["p_shift"]) - 0.006019).abs() < 1e-6
            && (real(&found["p_any"]) - 0.022218).abs() < 1e-6
    );
    folder.write("many", lines(0..5000));
    folder.run("summarise many --bytes 51 -o payload");
    assert_eq!(folder.json("compare a payload")[0]["p_shift"], Value::Null);
}

#[test]
fn the_same_readings_as_singles_and_doubles_have_not_drifted() {
    let (few, many) =
        (["0.1", "0.3"].repeat(50), (0..5000).map(|i| format!("{}.1", i % 3000 / 1000 * i)));
    let folder = Folder::with(&[("few", &lines(few)), ("many", &lines(many))]);
    // Two in five of the many are at their minimum.
    for (file, verdict) in [("few", "steady"), ("many", "railed")] {
        folder.run(&format!("summarise {file} --type f32 --capacity 200 -o singles"));
        folder.run(&format!("summarise {file} --type f64 --capacity 200 -o doubles"));
        for files in ["singles doubles", "doubles singles"] {
            let found = &folder.json(&format!("drift {files}"))[0];
            assert_eq!((&found["verdict"], real(&found["distance_lower"])), (&json!(verdict), 0.0));
        }
    }
}

#[test]
fn a_few_readings_drift_by_default_only_beyond_chance() {
    let folder =
        Folder::with(&[("a", &lines(0..20)), ("near", &lines(6..26)), ("far", &lines(10..30))]);
    for (arguments, verdict) in [("near", "unsure"), ("far", "drifted"), ("near -t 0.2", "drifted")]
    {
        assert_eq!(folder.json(&format!("drift a {arguments}"))[0]["verdict"], verdict);
    }
}

#[test]
fn conditional_quantiles_pair_each_rows_cells() {
    // y is within 10 of x, but every seventh row lacks one of them.
    let row = |x: i32| match x % 14 {
        0 => format!(",{}", -x),
        7 => format!("{x},"),
        _ => format!("{x},{}", x + x * 8 % 23 - 11),
    };
    let folder = Folder::with(&[("pairs", &format!("x,y\n{}", lines((1..1000).map(row))))]);
    let found = folder.json("conditional pairs -c y --given x --at 200,800 -p 0.5");
    assert_eq!(found.len(), 2);
    assert!(
        found.iter().all(|row| (real(&row["value"]) - real(&row["at"])).abs() < 10.0),
        "{found:?}"
    );
    assert_eq!(folder.run("conditional pairs -c y -g x").lines().count(), 9);
    folder.refuses("conditional pairs -c y -g x --at -5", 1, "from 1 to 999");
    folder.refuses("conditional pairs -c y -g z", 1, "no column");
    folder.refuses("conditional pairs -c y -g x -p 0", 2, "between 0 and 1");
}

#[test]
fn names_stay_text() {
    let folder = Folder::with(&[("x", "k,v\n\"a\tb\n\x1b[2J\",1\n=1+1,2\n")]);
    let expected = "a\\tb\\n\\u{1b}[2J\t1\t1\n'=1+1\t1\t2\n";
    assert_eq!(folder.run("quantile x --by k -p 1"), expected);
    assert!(folder.run("summarise x --by k").contains("\"'=1+1\","));
    folder.run("summarise x --by k -o summaries");
    let decoded = folder.json("decode summaries");
    assert_eq!([&decoded[0]["name"], &decoded[1]["name"]], ["a\tb\n\x1b[2J", "=1+1"]);
}
