//! Reading a column of numbers, perhaps in groups.

use std::collections::HashMap;

use anyhow::{Context, Error, Result, anyhow, bail, ensure};

use super::number::{self, Decimal, Parser};
use super::rows::{Delimiter, Row};
use super::table::Table;
use super::values::Values;
use super::{Options, quoted};

const MAX_GROUPS: usize = 100_000;
const BATCH: usize = 1024;

/// Takes a group's index and a batch of its values. The last batch stays in the [`Group`].
pub type Drain<'a> = &'a mut dyn FnMut(usize, Values) -> Result<()>;

/// A column of numbers.
#[derive(Debug)]
pub struct Column {
    /// Its name in the header.
    pub name: Option<String>,
    /// In order of appearance. Without `by` there is one, with no name.
    pub groups: Vec<Group>,
    /// How many rows between the first and the last had nothing in any cell.
    pub empty_rows: u64,
}

/// The rows that share a name.
#[derive(Debug, Default)]
pub struct Group {
    /// What they have in the column `by`.
    pub name: Option<String>,
    /// Their numbers.
    pub values: Values,
    /// How many of them have no number.
    pub empty_cells: u64,
}

pub fn read(table: Table, mut drain: Option<Drain>) -> Result<Column> {
    let (layout, options) = (&table.layout, table.options);
    let by = options.by.as_deref().map(|wanted| layout.find(wanted)).transpose()?;
    let column = layout.number_column(options, by)?;
    let name = layout.name(column);
    let label = layout.used_columns().find(|&index| index != column);
    let label = label.filter(|_| options.totals != Some(true));
    let is_comma_separated = layout.delimiter == Delimiter::Byte(b',');
    let mut parser = Parser::new(options, layout.suggests_decimal_comma(), is_comma_separated);
    let mut groups = Groups::default();
    if by.is_none() {
        groups.list.push(Group::default());
    }
    let (has_placeholders, first_line) = (!options.missing.is_empty(), layout.first_line);

    let empty_rows = table.for_each_row(
        column,
        #[inline(always)]
        |row| {
            if label.is_some_and(|label| is_total(row.cell(label))) {
                return pass_total(row, label.unwrap_or_default(), options);
            }
            let index = match by {
                Some(by) => groups.index_of(row.cell(by), row.line)?,
                None => 0,
            };
            let (group, cell) = (&mut groups.list[index], row.cell(column));
            if cell.is_empty() || has_placeholders && is_missing(cell, options) {
                group.empty_cells += 1;
                return Ok(());
            }
            let Some(number) = parser.parse(cell, row.line)? else {
                return Err(not_a_number(cell, row.line, first_line));
            };
            ensure!(
                group.values.push(number),
                "line {}: no 64-bit type holds both {} and the numbers above it exactly; \
                 --as-float rounds them",
                row.line,
                quoted(cell)
            );
            if let Some(drain) = &mut drain
                && group.values.len() == BATCH
            {
                let batch =
                    std::mem::replace(&mut group.values, Values::F64(Vec::with_capacity(BATCH)));
                drain(index, batch).with_context(|| format!("by line {}", row.line))?;
            }
            Ok(())
        },
    )?;
    parser.finish()?;
    Ok(Column { name, groups: groups.list, empty_rows })
}

#[derive(Default)]
struct Groups {
    list: Vec<Group>,
    indices: HashMap<Vec<u8>, usize>,
}

impl Groups {
    fn index_of(&mut self, cell: &[u8], line: u64) -> Result<usize> {
        if let Some(&index) = self.indices.get(cell) {
            return Ok(index);
        }
        ensure!(self.list.len() < MAX_GROUPS, "line {line}: there are over {MAX_GROUPS} groups");
        self.indices.insert(cell.to_vec(), self.list.len());
        self.list.push(Group { name: Some(group_name(cell, line)?), ..Group::default() });
        Ok(self.list.len() - 1)
    }
}

/// Replacing bad bytes would make one group of two names, so they are refused.
pub fn group_name(cell: &[u8], line: u64) -> Result<String> {
    let name = str::from_utf8(cell).map_err(|_| {
        anyhow!("line {line}: {} is not UTF-8; save the file as that", quoted(cell))
    })?;
    // An apostrophe keeps a spreadsheet from running a name as a formula.
    let bare = name.strip_prefix('\'').filter(|rest| rest.starts_with(['=', '+', '-', '@']));
    Ok(bare.unwrap_or(name).into())
}

pub fn is_missing(cell: &[u8], options: &Options) -> bool {
    options.missing.iter().any(|text| text.as_bytes().eq_ignore_ascii_case(cell))
}

#[inline(always)]
fn is_total(label: &[u8]) -> bool {
    const WORDS: [&[u8]; 7] =
        [b"total", b"totals", b"subtotal", b"grand total", b"sum", b"mean", b"average"];
    let is_word = || {
        let word = label.strip_suffix(b":").unwrap_or(label);
        WORDS.iter().any(|known| known.eq_ignore_ascii_case(word))
    };
    matches!(label.first().map(u8::to_ascii_lowercase), Some(b't' | b's' | b'g' | b'm' | b'a'))
        && is_word()
}

fn pass_total(row: Row, label: usize, options: &Options) -> Result<()> {
    if options.totals.is_none() {
        bail!(
            "line {} is labelled {}; say --totals no to leave such rows out, or --totals yes to \
             count them",
            row.line,
            quoted(row.cell(label))
        );
    }
    Ok(())
}

fn not_a_number(cell: &[u8], line: u64, first_line: u64) -> Error {
    let mut words = cell.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
    let hint = if words.clone().count() > 1 && words.any(|w| number::is_number(w, Decimal::Point)) {
        "; if spaces separate columns, say --delimiter space".into()
    } else if cell.iter().any(u8::is_ascii_digit) && !cell.starts_with(b"#") {
        String::new()
    } else if line <= first_line + 2 {
        format!("; name it in --missing to count it as empty, or start below it with --skip {line}")
    } else {
        "; name it in --missing to count it as empty".into()
    };
    anyhow!("line {line}: {} is not a number{hint}", quoted(cell))
}
