//! The figures in the docs. A row stands on the front page if it has a place there, and otherwise on
//! its benchmark's own page.

use std::collections::BTreeMap;
use std::fs;

use anyhow::{Result, ensure};

use super::table::{self, Row};
use crate::shell::{files, root};

const FRONT_PAGE: &str = "docs/performance.md";
const PAGES: &str = "docs/performance";
const TOLERANCE: f64 = 1.05;

/// Replaces the figures of the benchmark that has this name.
pub fn rewrite(name: &str, rows: &[Row]) -> Result<()> {
    let mut rest: Vec<_> = rows.iter().collect();
    let mut refresh = |line: &str| {
        let place =
            Row::parse(line).and_then(|(key, _)| rest.iter().position(|row| row.key == key));
        place.map_or(line.into(), |place| rest.remove(place).to_string()) + "\n"
    };
    let front = root().join(FRONT_PAGE);
    fs::write(&front, fs::read_to_string(&front)?.lines().map(&mut refresh).collect::<String>())?;
    let page = format!(
        "# Benchmark: {name}\n\nWritten by `cargo xtask bench --publish {name}`. \
         [Performance](../performance.md) has the method and the main rows.\n\n{}",
        table::sorted(rest)
    );
    fs::create_dir_all(root().join(PAGES))?;
    Ok(fs::write(root().join(PAGES).join(name.replace(' ', "-") + ".md"), page)?)
}

/// Fails unless these are the published rows for the `machines`, none more than 5% worse and none
/// too good to be true.
pub fn check(machines: &str, rows: &[Row]) -> Result<()> {
    let pages = files(PAGES, &["md"])?.into_iter().chain([root().join(FRONT_PAGE)]);
    let text = pages.map(fs::read_to_string).collect::<Result<String, _>>()?;
    let faults = faults(&text, machines, rows);
    ensure!(
        faults.is_empty(),
        "{}\nIf that is intended, run `cargo xtask bench --publish boards`.",
        faults.join("\n")
    );
    Ok(())
}

fn faults(text: &str, machines: &str, rows: &[Row]) -> Vec<String> {
    let published = text.lines().filter_map(Row::parse);
    let mut published: BTreeMap<_, _> = published.filter(|row| row.0.ends_with(machines)).collect();
    let judge = |Row { key, figures, .. }: &Row| match published.remove(key) {
        None => Some(format!("{key}: not published")),
        Some(was) if figures.iter().zip(&was).any(|(now, was)| *now > was * TOLERANCE) => {
            Some(format!("{key}: {figures:?}, more than 5% above the published {was:?}"))
        }
        // The timed loops do not look at statuses, and a call that fails costs next to nothing.
        Some(was) if figures.iter().zip(&was).any(|(now, was)| *now < was / 2.0) => {
            Some(format!("{key}: {figures:?}, under half the published {was:?}; does it fail?"))
        }
        Some(_) => None,
    };
    let faults: Vec<_> = rows.iter().filter_map(judge).collect();
    [faults, published.keys().map(|key| format!("{key}: no longer measured")).collect()].concat()
}

#[test]
fn a_worse_implausible_missing_or_unpublished_figure_is_a_fault() {
    let text = "| a | C | X / Y | 100 / 100 | | | |\n| b | C | X / Y | 100 / 100 | | | |\n\
                | c | C | X / Y | 1 / 1 | | | |\n| e | C | host | 1 | | | |\n\
                | f | C | X / Y | 100 / 100 | | | |";
    let outputs = [
        "a|midq C|104\nb|midq C|50\nd|midq C|1\nf|midq C|100",
        "a|midq C|90\nb|midq C|106\nd|midq C|1\nf|midq C|49",
    ];
    let rows = table::rows("X / Y", &outputs.map(String::from)).unwrap();
    let expected = [
        "b | C | X / Y: [50.0, 106.0], more than 5% above the published [100.0, 100.0]",
        "d | C | X / Y: not published",
        "f | C | X / Y: [100.0, 49.0], under half the published [100.0, 100.0]; does it fail?",
        "c | C | X / Y: no longer measured",
    ];
    assert_eq!(faults(text, "X / Y", &rows), expected);
}
