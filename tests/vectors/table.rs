//! Reads the vector files.

use std::path::PathBuf;
use std::{env, fs};

use serde_json::Value;

/// The rows of one table, of which there is at least one.
pub fn rows(file: &str, table: &str) -> Vec<Value> {
    let committed = || PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/vectors/data");
    let folder = env::var_os("MIDQ_VECTORS").map_or_else(committed, PathBuf::from);
    let path = folder.join(format!("{file}.json"));
    let text = fs::read_to_string(&path).unwrap_or_else(|error| panic!("{path:?}: {error}"));
    let tables: Value = serde_json::from_str(&text).unwrap();
    let rows = list(&tables[table]).to_vec();
    assert!(!rows.is_empty(), "{file} has no {table}");
    rows
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap_or_else(|| panic!("{value} is not a list"))
}

/// A JSON number, or a string holding a fraction, a decimal or an infinity.
pub fn number(value: &Value) -> f64 {
    match value.as_str().map(|text| text.split_once('/').unwrap_or((text, "1"))) {
        Some((above, below)) => above.parse::<f64>().unwrap() / below.parse::<f64>().unwrap(),
        None => value.as_f64().unwrap_or_else(|| panic!("{value} is not a number")),
    }
}

pub fn numbers(value: &Value) -> Vec<f64> {
    list(value).iter().map(number).collect()
}

/// Asserts that `actual` is within `tolerance` of `expected`.
#[track_caller]
pub fn assert_near(actual: f64, expected: f64, tolerance: f64, context: impl std::fmt::Debug) {
    let is_near = actual == expected || (actual - expected).abs() <= tolerance;
    assert!(is_near, "{actual} is not {expected} ± {tolerance:e}: {context:?}");
}
