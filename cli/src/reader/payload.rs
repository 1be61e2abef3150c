//! Reading encoded summaries: one in binary, or many as radio consoles print them.

use std::io::Read;

use anyhow::{Result, anyhow, bail, ensure};
use base64::Engine;
use base64::engine::general_purpose::{STANDARD_NO_PAD, URL_SAFE_NO_PAD};
use midq::summary::{self, FORMAT_VERSION, MAX_CAPACITY, PayloadInfo};

use super::column::{group_name, is_missing};
use super::number::{self, Decimal};
use super::rows::Row;
use super::table::Table;
use super::{Options, quoted};

const MAX_PAYLOAD_BYTES: usize = summary::max_encoded_len::<u64>(MAX_CAPACITY);

/// An encoded summary that has passed every check.
#[derive(Debug)]
pub struct Payload {
    /// The name beside it.
    pub device: Option<String>,
    /// Where it stands in a text file.
    pub line: Option<u64>,
    /// Its bytes.
    pub bytes: Vec<u8>,
    /// What their header says.
    pub info: PayloadInfo,
}

/// The payloads of a file.
#[derive(Debug, Default)]
pub struct Payloads {
    /// In the file's order.
    pub list: Vec<Payload>,
    /// How many rows had no payload.
    pub empty_cells: u64,
    /// The lines that `skip_damaged` passed over.
    pub damaged_lines: Vec<u64>,
}

/// A payload starts with its version, which makes its first byte a control character.
pub fn begins_binary(first: u8) -> bool {
    first >> 4 == FORMAT_VERSION
}

pub fn read_binary(source: impl Read, options: &Options) -> Result<Payloads> {
    let mut bytes = Vec::new();
    source.take(MAX_PAYLOAD_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    ensure!(!bytes.starts_with(&[0x1f, 0x8b]) || summary::inspect(&bytes).is_ok(), COMPRESSED);
    ensure!(
        bytes.len() <= MAX_PAYLOAD_BYTES,
        "this is not text, and no summary is longer than {MAX_PAYLOAD_BYTES} bytes"
    );
    let mut payloads = Payloads::default();
    match summary::inspect(&bytes) {
        Ok(info) => payloads.list.push(Payload { device: None, line: None, bytes, info }),
        Err(_) if options.skip_damaged => payloads.damaged_lines.push(1),
        Err(error) => bail!("this is not text, and as a summary, {error}"),
    }
    Ok(payloads)
}

const COMPRESSED: &str = "this is compressed; pipe it through `gzip -dc`";

/// Reads the payloads in `column`, if detection has found one.
pub fn read_table(table: Table, column: Option<usize>, needs_names: bool) -> Result<Payloads> {
    let (layout, options) = (&table.layout, table.options);
    let used: Vec<_> = layout.used_columns().collect();
    let column = match (column, &options.column) {
        (Some(column), _) => column,
        (None, Some(wanted)) => layout.find(wanted)?,
        (None, None) => used.last().copied().unwrap_or_default(),
    };
    let others: Vec<_> = used.into_iter().filter(|&index| index != column).collect();
    let by = match (&options.by, others.as_slice()) {
        (_, []) => None,
        (Some(wanted), &[only]) => Some(layout.find(wanted).unwrap_or(only)),
        (Some(wanted), _) => Some(layout.find(wanted)?),
        (None, &[only]) => Some(only),
        (None, _) if needs_names => bail!(
            "choose the devices' names with --by, or take all together through `midq merge`; {}",
            layout.list()
        ),
        (None, _) => None,
    };
    let mut payloads = Payloads::default();
    table.pour(column, &mut |row: Row| {
        let (cell, line) = (row.cell(column), row.line);
        if cell.is_empty() || is_missing(cell, options) {
            payloads.empty_cells += 1;
            return Ok(());
        }
        match parse_labelled(cell) {
            Ok((label, bytes, info)) => {
                let device = by.map(|by| row.cell(by)).or(label);
                let device = device.map(|name| group_name(name, line)).transpose()?;
                payloads.list.push(Payload { device, line: Some(line), bytes, info });
            }
            Err(_) if options.skip_damaged => payloads.damaged_lines.push(line),
            Err(_) if is_short_number(cell) => bail!(
                "line {line}: {} is a number, not a payload; `midq summarise` makes summaries of \
                 numbers, and --skip-damaged goes on without it",
                quoted(cell)
            ),
            Err(error) => {
                bail!("line {line}: {}: {error}; --skip-damaged goes on without it", quoted(cell))
            }
        }
        Ok(())
    })?;
    Ok(payloads)
}

/// The checksum and the format's rules leave other text no real chance of passing.
pub fn is_payload(cell: &[u8]) -> bool {
    cell.len() >= 6 && !is_short_number(cell) && parse_labelled(cell).is_ok()
}

fn is_short_number(cell: &[u8]) -> bool {
    cell.len() <= 20 && number::is_number(cell, Decimal::Point)
}

/// Whether a cell is more like a damaged payload than like a name.
pub fn looks_encoded(cell: &[u8]) -> bool {
    cell.len() >= 16
        && cell.iter().all(|byte| byte.is_ascii_alphanumeric() || b"+/=".contains(byte))
        && cell.iter().filter(|byte| !byte.is_ascii_lowercase()).count() > cell.len() / 3
        && !cell.iter().all(u8::is_ascii_uppercase)
}

type Labelled<'a> = (Option<&'a [u8]>, Vec<u8>, PayloadInfo);

/// A payload, perhaps after a label such as `pump 7:`.
fn parse_labelled(cell: &[u8]) -> Result<Labelled<'_>> {
    const MAX_LABEL_WORDS: usize = 8;
    let mut error = match parse(cell) {
        Ok((bytes, info)) => return Ok((None, bytes, info)),
        Err(error) => error,
    };
    let is_gap = |at: &usize| b" \t:=".contains(&cell[*at]) && !b" \t".contains(&cell[at + 1]);
    for gap in (1..cell.len().saturating_sub(1)).filter(is_gap).take(MAX_LABEL_WORDS) {
        match parse(&cell[gap + 1..]) {
            Ok((bytes, info)) => {
                let label = cell[..gap].trim_ascii_end();
                return Ok((Some(label.strip_suffix(b":").unwrap_or(label)), bytes, info));
            }
            Err(later) if error.is_none() => error = later,
            Err(_) => {}
        }
    }
    Err(error.map_or_else(|| anyhow!("this is neither hexadecimal nor base64"), Into::into))
}

/// The error is none if the text is in neither encoding.
fn parse(text: &[u8]) -> Result<(Vec<u8>, PayloadInfo), Option<midq::Error>> {
    let unpadded = &text[..text.len() - text.iter().rev().take_while(|&&b| b == b'=').count()];
    let bytes = from_hex(text)
        .or_else(|| STANDARD_NO_PAD.decode(unpadded).ok())
        .or_else(|| URL_SAFE_NO_PAD.decode(unpadded).ok())
        .ok_or(None)?;
    let info = summary::inspect(&bytes).map_err(Some)?;
    Ok((bytes, info))
}

/// Takes `1208A8`, `12 08 a8`, `12:08:A8` and `0x12, 0x8, 0xA8`.
fn from_hex(text: &[u8]) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    for word in text.split(|byte| b" \t:,-".contains(byte)) {
        match word {
            [b'0', b'x' | b'X', digit] | [digit] => bytes.extend(hex::decode([b'0', *digit]).ok()?),
            [b'0', b'x' | b'X', digits @ ..] | digits => bytes.extend(hex::decode(digits).ok()?),
        }
    }
    Some(bytes)
}
