//! Results as text or JSON.

use std::io::Write;

use anyhow::Result;
use clap::Args;
use midq_cli::{Number, Value};
use tabwriter::TabWriter;

use crate::output;

/// One value of a result. Text is rounded for reading, but JSON is not.
#[derive(Clone)]
pub struct Cell {
    pub text: String,
    json: String,
}

impl Cell {
    pub fn none() -> Self {
        Self { text: "-".into(), json: "null".into() }
    }

    pub fn literal(text: impl ToString) -> Self {
        Self { text: text.to_string(), json: text.to_string() }
    }

    /// Users' text, which neither a terminal nor a spreadsheet may act on.
    pub fn name(name: &str) -> Self {
        Self { text: inert(&printable(name)), json: serde_json::Value::from(name).to_string() }
    }

    /// One of a few fixed words.
    pub fn word(word: impl std::fmt::Debug) -> Self {
        Self::name(&format!("{word:?}").to_lowercase())
    }

    /// The shortest digits that read back as the same value.
    pub fn exact<T: Value>(value: T) -> Self {
        let size = value.to_f64().abs();
        if !value.is_finite() {
            Self { text: value.to_string(), json: format!("\"{value}\"") }
        } else if size == 0.0 {
            Self::literal(0)
        } else if T::IS_FLOAT && !(1e-5..1e16).contains(&size) {
            Self::literal(format!("{value:e}"))
        } else {
            Self::literal(value)
        }
    }

    /// With the decimals that show `scale` to four digits.
    pub fn measure(value: f64, scale: f64) -> Self {
        Self::rounded(value, scale, f64::round)
    }

    pub fn share(value: f64) -> Self {
        Self::measure(value, 0.1)
    }

    pub fn p_value(p: f64) -> Self {
        Self::measure(p, 10.0 * p)
    }

    /// Rounded outwards, so that they still hold.
    pub fn bounds(lower: f64, upper: f64, scale: f64) -> [Self; 2] {
        if lower == upper {
            return [Self::measure(lower, scale), Self::measure(upper, scale)];
        }
        [Self::rounded(lower, scale, f64::floor), Self::rounded(upper, scale, f64::ceil)]
    }

    pub fn rank_error(error: f64) -> Self {
        Self::rounded(error, 0.1, f64::ceil)
    }

    pub fn rounded(value: f64, scale: f64, round: fn(f64) -> f64) -> Self {
        let full = Self::exact(value);
        let exponent = scale.abs().log10().floor() - 3.0;
        // Whole digits are kept, unless the number is to have an exponent.
        let exponent = if value.abs() < 1e16 { exponent.min(0.0) } else { exponent };
        let steps = value * 10f64.powf(-exponent);
        let steps = round(if (steps - steps.round()).abs() < 1e-9 { steps.round() } else { steps });
        match format!("{steps}e{exponent}").parse::<f64>() {
            Ok(rounded) if scale.is_finite() => Self { text: Self::exact(rounded).text, ..full },
            _ => full,
        }
    }

    /// A result that is computed as a double. It shows no more digits than `T` has.
    pub fn computed<T: Value>(value: f64) -> Self {
        match T::from_number(Number::Real(value)) {
            Some(single) if T::IS_FLOAT => Self::exact(single),
            _ => Self::exact(value),
        }
    }
}

impl From<Option<Cell>> for Cell {
    fn from(cell: Option<Cell>) -> Self {
        cell.unwrap_or_else(Self::none)
    }
}

/// Escapes control characters, and those that reorder text or that XML forbids.
pub fn printable(text: &str) -> String {
    let is_unsafe = |c: char| {
        c.is_control()
            || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
    };
    let escape = |c: char| if is_unsafe(c) { c.escape_default().to_string() } else { c.into() };
    text.chars().map(escape).collect()
}

/// Keeps a spreadsheet from taking a name for a formula. The reader undoes it.
pub fn inert(name: &str) -> String {
    let is_formula = name.starts_with(['=', '+', '-', '@']) && name.parse::<f64>().is_err();
    format!("{}{name}", if is_formula { "'" } else { "" })
}

/// Named cells. All the records of a report have the same names.
pub type Record = Vec<(&'static str, Cell)>;

pub enum Style<'a> {
    /// Tab-separated, with no heading.
    Bare,
    /// A row for each record.
    Rows,
    /// A column for each record if there are few. Otherwise rows, of these fields alone.
    Columns { brief: &'a [&'a str] },
}

#[derive(Args)]
pub struct Format {
    /// Print JSON: an array of objects, with every field and nothing rounded
    #[arg(long)]
    json: bool,
}

impl Format {
    pub fn print(&self, records: &[Record], style: Style) -> Result<()> {
        const MOST_COLUMNS: usize = 4;
        if self.json {
            let mut printer = self.printer();
            records.iter().try_for_each(|record| printer.push(record.clone()))?;
            return printer.finish();
        }
        let mut rows = cells(records);
        match style {
            Style::Bare => return output::write(None, lines(&rows[1..]).as_bytes()),
            Style::Rows => {}
            Style::Columns { .. } if records.len() <= MOST_COLUMNS => {
                let field =
                    |index| rows.iter().map(|row: &Vec<_>| String::clone(&row[index])).collect();
                rows = (0..rows[0].len()).map(field).collect();
            }
            Style::Columns { brief } => {
                for row in &mut rows {
                    let mut keys = records[0].iter();
                    row.retain(|_| keys.next().is_some_and(|(key, _)| brief.contains(key)));
                }
            }
        }
        output::write(None, &aligned(&rows)?)
    }

    pub fn printer(&self) -> Printer {
        Printer { is_json: self.json, waiting: Vec::new(), printed: None }
    }
}

/// Prints rows as they come, so that they need not fit in memory.
pub struct Printer {
    is_json: bool,
    waiting: Vec<Record>,
    /// The heading of the rows printed last.
    printed: Option<Vec<String>>,
}

impl Printer {
    pub fn push(&mut self, record: Record) -> Result<()> {
        /// Columns are aligned within this many rows.
        const BATCH: usize = 256;
        let has_other_fields = self.waiting.last().is_some_and(|last| last.len() != record.len());
        if self.waiting.len() == BATCH || has_other_fields {
            self.flush()?;
        }
        self.waiting.push(record);
        Ok(())
    }

    pub fn finish(mut self) -> Result<()> {
        self.flush()?;
        output::write(None, if self.is_json { b"\n]\n" } else { b"" })
    }

    fn flush(&mut self) -> Result<()> {
        let records = std::mem::take(&mut self.waiting);
        if self.is_json {
            let start = if self.printed.replace(Vec::new()).is_some() { "," } else { "[" };
            let objects: Vec<_> = records.iter().map(object).collect();
            return output::write(None, format!("{start}{}", objects.join(",")).as_bytes());
        }
        let rows = cells(&records);
        let is_headed = self.printed.replace(rows[0].clone()).as_ref() == Some(&rows[0]);
        let table = aligned(&rows)?;
        let lines = table.splitn(1 + usize::from(is_headed), |&byte| byte == b'\n');
        output::write(None, lines.last().unwrap_or_default())
    }
}

/// The heading, then a row for each record.
fn cells(records: &[Record]) -> Vec<Vec<String>> {
    let heading = records.first().into_iter().flatten().map(|(key, _)| key.replace('_', " "));
    let texts = |record: &Record| record.iter().map(|(_, cell)| cell.text.clone()).collect();
    [heading.collect()].into_iter().chain(records.iter().map(texts)).collect()
}

fn lines(rows: &[Vec<String>]) -> String {
    rows.iter().map(|row| row.join("\t") + "\n").collect()
}

fn aligned(rows: &[Vec<String>]) -> Result<Vec<u8>> {
    let mut table = TabWriter::new(Vec::new());
    table.write_all(lines(rows).as_bytes())?;
    Ok(table.into_inner()?)
}

fn object(record: &Record) -> String {
    let fields: Vec<_> =
        record.iter().map(|(key, cell)| format!("\"{key}\": {}", cell.json)).collect();
    format!("\n  {{{}}}", fields.join(", "))
}
