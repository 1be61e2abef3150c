//! `midq decode`

use anyhow::Result;
use clap::Args;
use midq::Certified;
use midq_cli::{Payload, Value};

use crate::batch::Batch;
use crate::input::{Input, files_of, label};
use crate::report::{Cell, Format, Record};
use crate::summaries::{AnySummary, Summary, with_summary};

const FIELDS: &str = "\
The quantiles are left quantiles, each an estimate with certain bounds on the readings' own.
Refused counts the NaNs that the device was given.";

#[derive(Args)]
#[command(after_help = FIELDS)]
#[command(mut_arg("files", files_of("summaries")))]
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
        let mut printer = self.format.printer();
        self.input.each_payload(|path, payload| {
            let mut origin = vec![
                ("name", Cell::name(payload.key.name.as_ref().unwrap_or(&label(path)))),
                ("line", payload.line.map(Cell::literal).into()),
            ];
            origin.extend(payload.time.as_deref().map(|time| ("time", Cell::name(time))));
            let rows = with_summary!(&AnySummary::decode(&Batch::of(&payload))?, summary => {
                if self.knots { knots(summary) } else { vec![overview(summary, &payload)] }
            });
            rows.into_iter().try_for_each(|row| printer.push([origin.clone(), row].concat()))
        })?;
        printer.finish()
    }
}

/// An empty summary has no quantiles.
fn overview<T: Value>(summary: &Summary<T>, payload: &Payload) -> Record {
    let mut record = vec![
        ("type", Cell::word(payload.info.element)),
        ("focus", Cell::word(payload.info.focus)),
        ("bytes", Cell::literal(payload.bytes.len())),
        ("count", Cell::literal(summary.count())),
        ("refused", Cell::literal(summary.refused())),
        ("min", summary.min().ok().map(Cell::exact).into()),
    ];
    for (p, names) in [
        (0.05, ["p5", "p5_lower", "p5_upper"]),
        (0.5, ["p50", "p50_lower", "p50_upper"]),
        (0.95, ["p95", "p95_lower", "p95_upper"]),
    ] {
        let found = summary.quantile(p).ok().map(|q| [q.value, q.lower, q.upper]);
        record.extend((0..3).map(|i| (names[i], found.map(|q| Cell::exact(q[i])).into())));
    }
    record.push(("max", summary.max().ok().map(Cell::exact).into()));
    record.push(("rank_error", summary.cdf_error().ok().map(Cell::rank_error).into()));
    record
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
