//! Reading a column of numbers, perhaps in groups.

use std::mem::{replace, take};

use anyhow::{Context, Error, Result, anyhow, ensure};
use foldhash::HashMap;

use super::layout::Layout;
use super::number::{self, Decimal, Parser};
use super::plain::{self, Picks, PlainRow};
use super::rows::{Delimiter, Row, bare};
use super::table::{Sink, Table};
use super::values::{Number, Values};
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

pub fn read(table: Table, drain: Option<Drain>) -> Result<Column> {
    let (layout, options) = (&table.layout, table.options);
    let group = options.by.as_deref().map(|wanted| layout.find(wanted)).transpose()?;
    let value = layout.number_column(options, group)?;
    let label = layout.used_columns().find(|&index| index != value);
    let is_comma_separated = layout.delimiter == Delimiter::Byte(b',');
    let mut collector = Collector {
        options,
        picks: Picks { value, group, label: label.filter(|_| options.totals != Some(true)) },
        parser: Parser::new(options, layout.suggests_decimal_comma(), is_comma_separated),
        groups: group.is_none().then(Group::default).into_iter().collect(),
        indices: HashMap::default(),
        first_line: layout.first_line,
        starts: vec![0; layout.width + 1],
        drain,
    };
    let name = layout.name(value);
    let empty_rows = table.pour(value, &mut collector)?;
    collector.parser.finish()?;
    Ok(Column { name, groups: collector.groups, empty_rows })
}

struct Collector<'a, 'b> {
    options: &'a Options,
    picks: Picks,
    parser: Parser,
    groups: Vec<Group>,
    indices: HashMap<Vec<u8>, usize>,
    first_line: u64,
    starts: Vec<usize>,
    drain: Option<Drain<'b>>,
}

impl Sink for Collector<'_, '_> {
    fn take(&mut self, row: Row) -> Result<()> {
        let (line, cell) = (row.line, row.cell(self.picks.value));
        if let Some(label) = self.picks.label.map(|label| row.cell(label))
            && is_total(label)
        {
            ensure!(
                self.options.totals.is_some(),
                "line {line} is labelled {}; say --totals no to leave such rows out, or \
                 --totals yes to count them",
                quoted(label)
            );
            return Ok(());
        }
        let index = self.picks.group.map_or(Ok(0), |by| self.index_of(row.cell(by), line))?;
        let group = &mut self.groups[index];
        if cell.is_empty() || is_missing(cell, self.options) {
            group.empty_cells += 1;
            if self.options.keeps_gaps {
                group.values.push(Number::Real(f64::NAN));
            }
            return Ok(());
        }
        let Some(number) = self.parser.parse(cell, line)? else {
            return Err(not_a_number(row, cell, self.first_line));
        };
        ensure!(
            group.values.push(number) || group.values.retype(number),
            "line {line}: no 64-bit type holds both {} and the numbers above it exactly; \
             --as-float rounds them",
            quoted(cell)
        );
        if let Some(drain) = &mut self.drain
            && group.values.len() >= BATCH
        {
            let batch = replace(&mut group.values, Values::F64(Vec::with_capacity(BATCH)));
            drain(index, batch).with_context(|| format!("by line {line}"))?;
        }
        Ok(())
    }

    fn take_plain(&mut self, text: &[u8], layout: &Layout) -> (usize, u64) {
        let Picks { value, label, group } = self.picks;
        let mut starts = take(&mut self.starts);
        // Each call compiles to a loop without the work that its constants rule out.
        let taken = match (layout.width, group) {
            (1, None) => self.take_picks(
                text,
                layout,
                &mut [0; 2],
                Picks { value: 0, label: None, group: None },
            ),
            (_, None) => {
                self.take_picks(text, layout, &mut starts, Picks { value, label, group: None })
            }
            (_, Some(_)) => self.take_picks(text, layout, &mut starts, self.picks),
        };
        self.starts = starts;
        taken
    }
}

impl Collector<'_, '_> {
    #[inline(always)]
    fn take_picks(
        &mut self,
        text: &[u8],
        layout: &Layout,
        starts: &mut [usize],
        picks: Picks,
    ) -> (usize, u64) {
        // The value that fills a batch goes the general way.
        let room = if self.drain.is_some() { BATCH - 1 } else { usize::MAX };
        plain::take_rows(
            text,
            layout.delimiter,
            starts,
            picks,
            #[inline(always)]
            |PlainRow { text, value, label, group }| {
                let index = match picks.group {
                    Some(_) => self.indices.get(bare(group)).copied(),
                    None => Some(0),
                };
                let Some(Group { values, .. }) = index.map(|index| &mut self.groups[index]) else {
                    return false;
                };
                values.len() < room
                    && !(may_be_total(label) && is_total(bare(label)))
                    && (self.options.missing.is_empty()
                        || !is_missing(bare(&text[value.clone()]), self.options))
                    && match self.parser.parse_short(text, value.clone()) {
                        Some(real) => values.push(Number::Real(real)),
                        None => self
                            .parser
                            .parse_long(bare(&text[value]))
                            .is_some_and(|n| values.push(n)),
                    }
            },
        )
    }

    fn index_of(&mut self, cell: &[u8], line: u64) -> Result<usize> {
        if let Some(&index) = self.indices.get(cell) {
            return Ok(index);
        }
        ensure!(self.groups.len() < MAX_GROUPS, "line {line}: there are over {MAX_GROUPS} groups");
        self.indices.insert(cell.to_vec(), self.groups.len());
        self.groups.push(Group { name: Some(group_name(cell, line)?), ..Group::default() });
        Ok(self.groups.len() - 1)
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

fn is_total(label: &[u8]) -> bool {
    const WORDS: [&[u8]; 7] =
        [b"total", b"totals", b"subtotal", b"grand total", b"sum", b"mean", b"average"];
    let word = label.strip_suffix(b":").unwrap_or(label);
    WORDS.iter().any(|known| known.eq_ignore_ascii_case(word))
}

/// Rules out times, numbers and most names at a glance.
#[inline(always)]
fn may_be_total(label: &[u8]) -> bool {
    label.last().is_some_and(|last| !last.is_ascii_digit())
}

fn not_a_number(row: Row, cell: &[u8], first_line: u64) -> Error {
    let line = row.line;
    let mut words = cell.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
    let hint = if row.width() == 1
        && words.clone().count() > 1
        && words.any(|w| number::is_number(w, Decimal::Point))
    {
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
