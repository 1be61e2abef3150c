//! Puts each of our figures beside the best peer's.

use std::fmt;

use anyhow::{Context, Result, ensure};

pub const HEADING: &str =
    "| work | through | on | midq | best peer | its figure | gain |\n|---|---|---|---|---|---|---|";

/// One line of a benchmark's output: `work|contender|figure`.
struct Entry<'a> {
    work: &'a str,
    contender: &'a str,
    figure: f64,
}

impl<'a> Entry<'a> {
    fn parse(line: &'a str) -> Option<Self> {
        let [work, contender, figure] = line.split('|').collect::<Vec<_>>().try_into().ok()?;
        let figure = figure.parse().ok().filter(|figure: &f64| figure.is_finite())?;
        Some(Self { work, contender, figure })
    }

    fn is_ours(&self) -> bool {
        self.contender.starts_with("midq")
    }
}

/// One job through one of our interfaces, with a figure for each machine that it ran on.
pub struct Row {
    /// The first three cells, which tell the row from every other.
    pub key: String,
    pub figures: Vec<f64>,
    peers: Vec<(String, f64)>,
}

impl Row {
    fn gains(&self) -> impl Iterator<Item = f64> {
        let gain = |(ours, (_, theirs)): (&f64, &(_, f64))| {
            if ours == theirs { 1.0 } else { theirs / ours }
        };
        self.figures.iter().zip(&self.peers).map(gain)
    }

    /// Infinite where there is no peer.
    pub fn least_gain(&self) -> f64 {
        self.gains().fold(f64::INFINITY, f64::min)
    }

    /// The key and our figures, if the line is a row as it is displayed.
    pub fn parse(line: &str) -> Option<(String, Vec<f64>)> {
        let cells: Vec<_> = line.split('|').map(str::trim).collect();
        let ["", work, through, machines, figures, _, _, _, ""] = cells[..] else { return None };
        let figures =
            figures.split(" / ").map(|figure| figure.parse().ok()).collect::<Option<_>>()?;
        Some(([work, through, machines].join(" | "), figures))
    }
}

impl fmt::Display for Row {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut names: Vec<_> = self.peers.iter().map(|peer| peer.0.clone()).collect();
        names.dedup();
        let cells = [
            self.figures.iter().copied().map(three_digits).collect(),
            names,
            self.peers.iter().map(|peer| three_digits(peer.1)).collect(),
            self.gains().map(times).collect(),
        ];
        write!(out, "| {} | {} |", self.key, cells.map(|cell| cell.join(" / ")).join(" | "))
    }
}

fn times(gain: f64) -> String {
    match gain {
        ..1.0 => format!("{gain:.2}×"),
        f64::INFINITY => "∞".into(),
        _ => format!("{gain:.1}×"),
    }
}

fn three_digits(figure: f64) -> String {
    let decimals = if figure > 0.0 { 2.0 - figure.log10().floor() } else { 0.0 };
    format!("{figure:.*}", decimals.clamp(0.0, 6.0) as usize)
}

/// The rows of one benchmark, from what it printed on each of the `machines`.
pub fn rows(machines: &str, outputs: &[String]) -> Result<Vec<Row>> {
    let parse = |line| Entry::parse(line).with_context(|| format!("unexpected line: {line}"));
    let runs = outputs.iter().map(|output| output.lines().map(parse).collect());
    let runs: Vec<Vec<Entry>> = runs.collect::<Result<_>>()?;
    let row = |&Entry { work, contender, .. }: &Entry| {
        let through = contender.trim_start_matches("midq").trim_start_matches([' ', '_']);
        let key =
            format!("{work} | {} | {machines}", if through.is_empty() { "midq" } else { through });
        let mut row = Row { key, figures: Vec::new(), peers: Vec::new() };
        for run in &runs {
            let rivals = run.iter().filter(|entry| entry.work == work);
            let ours: Vec<_> =
                rivals.clone().filter(|entry| entry.contender == contender).collect();
            ensure!(ours.len() == 1, "{work}: {contender} has {} figures in one run", ours.len());
            row.figures.push(ours[0].figure);
            let peers = rivals.filter(|entry| !entry.is_ours());
            let best = peers.min_by(|a, b| a.figure.total_cmp(&b.figure));
            row.peers.extend(best.map(|best| (best.contender.into(), best.figure)));
        }
        Ok(row)
    };
    runs.iter().take(1).flatten().filter(|entry| entry.is_ours()).map(row).collect()
}

/// A Markdown table with the least gain first.
pub fn sorted<'a>(rows: impl IntoIterator<Item = &'a Row>) -> String {
    let mut rows: Vec<_> = rows.into_iter().collect();
    rows.sort_by(|a, b| a.least_gain().total_cmp(&b.least_gain()));
    rows.iter().fold(format!("{HEADING}\n"), |table, row| format!("{table}{row}\n"))
}

#[test]
fn the_worst_ratio_against_the_best_peer_comes_first() {
    let outputs = [
        "sort|midq C|10\nsort|qsort|90\nsort|std|30\nalone|midq|0.5\npush|midq|8\npush|KLL|4",
        "sort|midq C|5\nsort|qsort|20\nsort|std|30\nalone|midq|1234.4\npush|midq|2\npush|KLL|4",
    ];
    let table = sorted(&rows("A / B", &outputs.map(String::from)).unwrap());
    let expected = [
        "| push | midq | A / B | 8.00 / 2.00 | KLL | 4.00 / 4.00 | 0.50× / 2.0× |",
        "| sort | C | A / B | 10.0 / 5.00 | std / qsort | 30.0 / 20.0 | 3.0× / 4.0× |",
        "| alone | midq | A / B | 0.500 / 1234 |  |  |  |",
    ];
    assert!(table.lines().skip(2).eq(expected), "{table}");
    assert_eq!(Row::parse(expected[1]), Some(("sort | C | A / B".into(), vec![10.0, 5.0])));
    assert!(rows("A", &["sort|midq|1\nsort|midq|2".into()]).is_err());
}
