//! `midq decode`

use anyhow::Result;
use clap::Args;
use midq::Certified;
use midq_cli::{Payload, Value};

use crate::input::{Input, label};
use crate::report::{Cell, Format, Record, Style};
use crate::summaries::{AnySummary, Summary, with_summary};

const FIELDS: &str = "\
The quantiles are left quantiles, and estimates unless the rank error is 0; `midq quantile` gives
their bounds. Refused counts the NaNs that the device was given.";

#[derive(Args)]
#[command(after_help = FIELDS)]
pub struct Arguments {
    /// List the knots: values, with bounds on how many readings are at or below them
    #[arg(long)]
    knots: bool,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    input: Input,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let mut records = Vec::new();
        for path in &self.input.files {
            for payload in self.input.payloads(path)? {
                let origin = [
                    ("name", Cell::name(payload.device.as_ref().unwrap_or(&label(path)))),
                    ("line", payload.line.map(Cell::literal).into()),
                ];
                let rows = with_summary!(&AnySummary::decode(&payload)?, summary => {
                    if self.knots { knots(summary) } else { vec![overview(summary, &payload)] }
                });
                records.extend(rows.into_iter().map(|row| [origin.to_vec(), row].concat()));
            }
        }
        self.format.print(&records, Style::Rows)
    }
}

/// An empty summary has no quantiles.
fn overview<T: Value>(summary: &Summary<T>, payload: &Payload) -> Record {
    let quantile = |p: f64| summary.quantile(p).ok().map(|q| Cell::exact(q.value)).into();
    vec![
        ("type", Cell::word(payload.info.element)),
        ("focus", Cell::word(payload.info.focus)),
        ("bytes", Cell::literal(payload.bytes.len())),
        ("count", Cell::literal(summary.count())),
        ("refused", Cell::literal(summary.refused())),
        ("min", summary.min().ok().map(Cell::exact).into()),
        ("p5", quantile(0.05)),
        ("p50", quantile(0.5)),
        ("p95", quantile(0.95)),
        ("max", summary.max().ok().map(Cell::exact).into()),
        ("rank_error", summary.cdf_error().ok().map(Cell::rank_error).into()),
    ]
}

fn knots<T: Value>(summary: &Summary<T>) -> Vec<Record> {
    let record = |knot: midq::Knot<T>| {
        vec![
            ("value", Cell::exact(knot.value)),
            ("at_least", Cell::literal(knot.through.start())),
            ("at_most", Cell::literal(knot.through.end())),
        ]
    };
    summary.knots().map(record).collect()
}
