//! From bytes to a column of numbers or a list of payloads.

mod column;
mod layout;
mod number;
mod payload;
mod plain;
mod rows;
mod table;
mod values;

use std::io::Read;

use anyhow::{Result, bail, ensure};
use clap::Args;
use encoding_rs_io::DecodeReaderBytesBuilder;

pub use column::{Column, Drain, Group};
pub use number::Decimal;
pub use payload::{Payload, Payloads};
pub use rows::Delimiter;
pub use values::{Number, Value, Values};

use table::Table;

/// How to read a file. What is not given is worked out from the file, where that is safe.
#[derive(Args, Clone, Debug, Default)]
#[command(next_help_heading = "Reading", about = None, long_about = None)]
pub struct Options {
    /// The column of numbers or payloads, by name or by number from 1
    #[arg(short, long, value_name = "NAME")]
    pub column: Option<String>,
    /// A column of names, such as devices, that divides the rows into groups
    #[arg(short, long, value_name = "NAME")]
    pub by: Option<String>,
    /// What separates the columns: a character, tab, space or none [default: detected]
    #[arg(short, long, value_name = "CHAR")]
    pub delimiter: Option<Delimiter>,
    /// The decimal mark; the other mark may then group thousands [default: detected]
    #[arg(long, value_name = "MARK")]
    pub decimal: Option<Decimal>,
    /// Whether the first row names the columns [default: detected]
    #[arg(long, value_name = "yes|no", value_parser = yes_or_no)]
    pub header: Option<bool>,
    /// Whether lines that start with # are comments [default: yes, unless they look like rows]
    #[arg(long, value_name = "yes|no", value_parser = yes_or_no)]
    pub comments: Option<bool>,
    /// Whether rows labelled Total, Sum, Mean or Average are data [default: an error]
    #[arg(long, value_name = "yes|no", value_parser = yes_or_no)]
    pub totals: Option<bool>,
    /// Ignore the first N lines
    #[arg(long, value_name = "N", default_value_t, hide_default_value = true)]
    pub skip: u64,
    /// Cells to count as empty, such as NA,NaN
    #[arg(long, value_name = "TEXT", value_delimiter = ',', allow_hyphen_values = true)]
    pub missing: Vec<String>,
    /// Round integers beyond 2^53 to doubles, so that they can stand beside fractions
    #[arg(long)]
    pub as_float: bool,
    /// Count damaged payloads and go on without them
    #[arg(long)]
    pub skip_damaged: bool,
    /// Reads an empty cell as NaN, so that two columns stay in step. It needs `as_float`.
    #[arg(skip)]
    pub keeps_gaps: bool,
}

fn yes_or_no(text: &str) -> Result<bool, &'static str> {
    matches!(text, "yes" | "no").then_some(text == "yes").ok_or("expected yes or no")
}

/// What a file holds.
#[derive(Debug)]
pub enum Contents {
    /// Numbers.
    Column(Column),
    /// Encoded summaries.
    Payloads(Payloads),
}

/// What a file must hold.
pub enum Expect<'a> {
    /// Payloads if it begins with a valid one, and otherwise numbers.
    Anything,
    /// Payloads, with or without names.
    Payloads,
    /// Numbers, which are handed over in batches so that they need not fit in memory.
    Batches(Drain<'a>),
}

/// Reads a whole file. An error names the line and, if there is one, the option that settles it.
pub fn read(source: &mut dyn Read, options: &Options, expect: Expect) -> Result<Contents> {
    let mut first = Vec::new();
    source.take(1).read_to_end(&mut first)?;
    let source = first.as_slice().chain(source);
    let wants_numbers = matches!(expect, Expect::Batches(_));
    if first.first().is_some_and(|&byte| payload::begins_binary(byte)) {
        ensure!(!wants_numbers, "this is not text; `midq merge` takes binary summaries");
        return payload::read_binary(source, options).map(Contents::Payloads);
    }
    let mut text =
        DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source);
    let table = Table::open(&mut text, options)?;
    match (table.payload_column()?, expect) {
        (Some(_), Expect::Batches(_)) => bail!("these are summaries already; use `midq merge`"),
        (found, Expect::Payloads) => {
            payload::read_table(table, found, false).map(Contents::Payloads)
        }
        (found @ Some(_), _) => payload::read_table(table, found, true).map(Contents::Payloads),
        (None, Expect::Batches(drain)) => column::read(table, Some(drain)).map(Contents::Column),
        (None, Expect::Anything) => column::read(table, None).map(Contents::Column),
    }
}

/// Users' text for a message: short, and with nothing that a terminal would act on.
fn quoted(text: &[u8]) -> String {
    const LONGEST: usize = 60;
    let shown = String::from_utf8_lossy(&text[..text.len().min(LONGEST)]);
    format!("{shown:?}{}", if text.len() > LONGEST { "…" } else { "" })
}
