//! What a user can say about a file.

use std::str::FromStr;

use clap::{Args, ValueEnum};
use encoding_rs::Encoding;
use midq::ElementType::{self, *};

/// From the narrowest.
pub const TYPES: [ElementType; 8] = [U16, I16, U32, I32, U64, I64, F32, F64];

/// How to read a file. What is not given is worked out from the file, where that is safe.
#[derive(Args, Clone, Debug, Default)]
#[command(next_help_heading = "Reading", about = None, long_about = None)]
pub struct Options {
    /// The column of numbers or payloads: a name, a number from 1, or a JSON path such as a.b
    #[arg(short, long, value_name = "NAME")]
    pub column: Option<String>,
    /// Columns of names, such as devices, that divide the rows into groups
    #[arg(short, long, value_name = "NAME,...")]
    pub by: Option<String>,
    /// Divide the rows by their times too
    #[arg(long, value_name = "PERIOD")]
    pub every: Option<Every>,
    /// The column of times, or those of dates and of times of day [default: detected]
    #[arg(long, value_name = "NAME,...")]
    pub time: Option<String>,
    /// How to read a date such as 01/02/2024 [default: detected]
    #[arg(long, value_name = "ORDER")]
    pub dates: Option<DateOrder>,
    /// Read only the uplinks on this LoRaWAN port [default: those that carry summaries]
    #[arg(long, value_name = "N")]
    pub port: Option<u8>,
    /// Read bare payloads, or frames whose channels have these types, such as u16,u16,f32
    #[arg(long, value_name = "TYPE,...", value_delimiter = ',', value_parser = element_type)]
    pub bare: Vec<ElementType>,
    /// The text's encoding, such as windows-1252 [default: UTF-8, or by a byte-order mark]
    #[arg(long, value_name = "NAME", value_parser = charset)]
    pub charset: Option<&'static Encoding>,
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
    /// Whether rows of totals, means, counts and the like are data [default: an error]
    #[arg(long, value_name = "yes|no", value_parser = yes_or_no)]
    pub totals: Option<bool>,
    /// Ignore the first N lines
    #[arg(long, value_name = "N", default_value_t, hide_default_value = true)]
    pub skip: u64,
    /// Words or numbers to count as empty, such as NA,-999
    #[arg(long, value_name = "TEXT", value_delimiter = ',', allow_hyphen_values = true)]
    pub missing: Vec<String>,
    /// Round integers beyond 2^53 to doubles, so that they can stand beside fractions
    #[arg(long)]
    pub as_float: bool,
    /// Count damaged rows and payloads, and go on without them
    #[arg(long)]
    pub skip_damaged: bool,
    /// Keeps the place of each number, so that two columns can be paired.
    #[arg(skip)]
    pub keeps_rows: bool,
}

impl Options {
    /// Whether a cell is empty, or one of the words that stand for that.
    pub(super) fn is_missing(&self, cell: &[u8]) -> bool {
        cell.is_empty() || self.missing.iter().any(|m| m.as_bytes().eq_ignore_ascii_case(cell))
    }

    /// The column's name, if it was chosen by one.
    pub(super) fn wanted_name(&self) -> Option<&str> {
        let is_name = |wanted: &&str| wanted.parse::<usize>().is_err();
        self.column.as_deref().filter(is_name).filter(|_| self.header != Some(false))
    }
}

/// The type that a user has named.
pub fn element_type(name: &str) -> Result<ElementType, &'static str> {
    let is_named = |element: &ElementType| format!("{element:?}").eq_ignore_ascii_case(name);
    TYPES.into_iter().find(is_named).ok_or("expected i16, u16, i32, u32, i64, u64, f32 or f64")
}

fn yes_or_no(text: &str) -> Result<bool, &'static str> {
    matches!(text, "yes" | "no").then_some(text == "yes").ok_or("expected yes or no")
}

fn charset(name: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(name.as_bytes())
        .ok_or("expected a name such as windows-1252, shift_jis or utf-16le")
}

/// A decimal mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
#[allow(missing_docs)]
pub enum Decimal {
    Point,
    Comma,
}

/// The length of a period.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, ValueEnum)]
#[allow(missing_docs)]
pub enum Every {
    Hour,
    Day,
    Week,
}

/// What comes first in a date that ends with its year.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
#[allow(missing_docs)]
pub enum DateOrder {
    DayFirst,
    MonthFirst,
}

/// What separates the cells of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Delimiter {
    /// One character.
    Byte(u8),
    /// Any run of spaces and tabs.
    Blanks,
    /// Nothing: each line is one cell.
    None,
}

impl FromStr for Delimiter {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.as_bytes() {
            b"tab" | b"\t" | b"\\t" => Ok(Self::Byte(b'\t')),
            b"space" | b" " => Ok(Self::Blanks),
            b"none" => Ok(Self::None),
            &[byte] if byte.is_ascii_punctuation() && byte != b'"' => Ok(Self::Byte(byte)),
            _ => Err("expected a punctuation mark, tab, space or none"),
        }
    }
}
