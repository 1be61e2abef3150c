//! From bytes to a column of numbers or a stream of payloads.
//!
//! Data flows one way. `text` makes blocks of text; `table` (through `rows` and `layout`) or `json`
//! (through `records` and `paths`) makes entries of them; `column` or `payloads` takes the entries.
//! Each stage puts the lines that it passes over in the [`Ledger`].

mod cell;
mod column;
mod delimiter;
mod entry;
mod fields;
mod json;
mod layout;
mod ledger;
mod memory;
mod number;
mod options;
mod paths;
mod payload;
mod payloads;
mod records;
mod rows;
mod sample;
mod table;
mod text;
mod time;
mod totals;
mod uplinks;
mod values;

use std::io::Read;

use anyhow::{Result, bail};

pub use column::{Column, Drain, Group};
pub use entry::Key;
pub use ledger::{Ledger, Reason};
pub use memory::{ensure_memory, make_room};
pub use options::{DateOrder, Decimal, Delimiter, Every, Options, TYPES, element_type};
pub use payloads::{Payload, Take};
pub use time::Period;
pub use uplinks::Deliveries;
pub use values::{Number, Value, Values};

use entry::Entries;
use text::Opened;

/// Where a file's contents go.
#[derive(Default)]
pub struct Sinks<'a> {
    /// Takes numbers in batches, so that they need not fit in memory.
    pub batches: Option<Drain<'a>>,
    /// Takes each payload. Without it, a file of payloads is refused.
    pub payloads: Option<Take<'a>>,
    /// Whether the file must hold payloads, and may hold them without names.
    pub only_payloads: bool,
    /// The uplinks of earlier files, which are not to count again.
    pub deliveries: Option<&'a mut Deliveries>,
}

/// What is left when a file has been read.
#[derive(Debug)]
pub struct Reading {
    /// The numbers, unless the file held payloads.
    pub column: Option<Column>,
    /// What became of each line.
    pub ledger: Ledger,
}

/// Reads a whole file. An error names the line and, if there is one, the option that settles it.
pub fn read(source: &mut dyn Read, options: &Options, sinks: Sinks) -> Result<Reading> {
    const NOT_NUMBERS: &str = "these are summaries already; use `midq merge`";
    let Sinks { batches, payloads, only_payloads, deliveries } = sinks;
    let (mut ledger, mut own_deliveries) = (Ledger::default(), Deliveries::default());
    let entries: Box<dyn Entries> = match text::open(source, options, &mut ledger)? {
        Opened::Binary(bytes) => {
            let Some(take) = payloads else { bail!(NOT_NUMBERS) };
            payloads::read_binary(bytes, options, take, &mut ledger)?;
            return Ok(Reading { column: None, ledger });
        }
        Opened::Text(text) if options.delimiter.is_none() && records::is_json(text.rest()) => {
            let deliveries = deliveries.unwrap_or(&mut own_deliveries);
            Box::new(json::Json::open(text, options, only_payloads, deliveries)?)
        }
        Opened::Text(text) => {
            if options.delimiter.is_none() {
                records::refuse_late_json(text.rest(), text.line)?;
            }
            Box::new(table::Table::open(text, options, only_payloads)?)
        }
    };
    let column = match (entries.plan().holds_payloads, payloads) {
        (true, None) => bail!(NOT_NUMBERS),
        (true, Some(take)) => payloads::read(entries, options, take, &mut ledger).map(|()| None),
        (false, _) => column::read(entries, options, batches, &mut ledger).map(Some),
    }?;
    Ok(Reading { column, ledger })
}
