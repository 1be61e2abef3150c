//! Working out what separates a table's cells.

use std::cmp::Reverse;

use anyhow::{Result, ensure};

use super::cell::{is_named, quoted};
use super::number::is_any_number;
use super::options::{Delimiter, Options};
use super::payload::{is_from_modem, is_payload};
use super::sample::{Sampled, sample, usual_width};
use super::text::Text;

/// In order of preference. A comma is last because it also occurs inside numbers.
const DELIMITERS: [u8; 4] = *b"\t;|,";
const COMMA: Delimiter = Delimiter::Byte(b',');

/// The delimiter, and the first rows as it divides them.
pub fn choose(text: &Text, options: &Options) -> Result<(Delimiter, Vec<Sampled>)> {
    let split = |delimiter| Ok((delimiter, sample(text, delimiter, options)?));
    if let Some(delimiter) = options.delimiter {
        return split(delimiter);
    }
    let names_column = |rows: &[Sampled]| {
        options.wanted_name().is_some_and(|wanted| rows.iter().any(|row| row.has_name(wanted)))
    };
    let present = DELIMITERS.into_iter().filter(|delimiter| text.lines().contains(delimiter));
    let tables = present.filter_map(|delimiter| split(Delimiter::Byte(delimiter)).ok());
    let best = tables.filter(|(_, rows)| usual_width(rows) > 1).min_by_key(|(_, rows)| {
        let width = usual_width(rows);
        Reverse((names_column(rows), rows.iter().filter(|row| row.cells.len() == width).count()))
    });
    // A frame has no checksum to show that the cell before it is no part of it.
    let is_list_of_bytes = |row: &Sampled| {
        let ends_with_byte = row.cells.last().is_some_and(|cell| cell.len() <= "0xFF".len());
        (options.bare.is_empty() || ends_with_byte) && is_payload(&row.joined(), options)
    };
    match best {
        Some((_, rows)) if rows.iter().any(|row| is_from_modem(row.cell(0))) => {}
        Some((COMMA, rows)) if rows.iter().take(100).any(is_list_of_bytes) => {}
        Some((COMMA, rows)) if commas_are_in_numbers(&rows, options)? => {}
        Some(table) => return Ok(table),
        None => {}
    }
    let (_, lines) = split(Delimiter::None)?;
    let is_whole = |row: &Sampled| is_any_number(row.cell(0)) || is_payload(row.cell(0), options);
    if options.column.is_some() && !names_column(&lines) && !lines.iter().any(is_whole) {
        // Spaces also stand inside values, so the first column is not taken on trust.
        let (blanks, rows) = split(Delimiter::Blanks)?;
        if usual_width(&rows) > 1 && options.column.as_deref() != Some("1") {
            return Ok((blanks, rows));
        }
    }
    Ok((Delimiter::None, lines))
}

/// Whether lines such as `1,5` are each one number.
fn commas_are_in_numbers(rows: &[Sampled], options: &Options) -> Result<bool> {
    let is_number = |row: &Sampled| is_any_number(&row.joined());
    let is_alone = |row: &Sampled, wanted| row.cells.len() == 1 && is_named(row.cell(0), wanted);
    if options.wanted_name().is_some_and(|wanted| rows.iter().any(|row| is_alone(row, wanted))) {
        return Ok(true);
    }
    let mut divided = rows.iter().filter(|row| row.filled_cells() > 1).peekable();
    let Some(&first) = divided.peek() else { return Ok(false) };
    let means_columns = options.by.is_some()
        || first.comments.iter().any(|names| names.cells.len() == first.cells.len())
            && options.wanted_name().is_some()
        || options.column.as_deref().and_then(|wanted| wanted.parse().ok()) > Some(1usize);
    if means_columns || !divided.all(is_number) {
        return Ok(false);
    }
    ensure!(
        options.decimal.is_some(),
        "line {}: {} may be one number or several; say --decimal comma if the comma is a decimal \
         mark, --decimal point if it groups thousands, or --delimiter , for columns",
        first.line,
        quoted(&first.joined())
    );
    Ok(true)
}
