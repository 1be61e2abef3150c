//! The entries of a table, past its titles, comments and empty rows.

use anyhow::{Result, bail, ensure};

use super::cell::{looks_encoded, looks_like_data, quoted};
use super::delimiter;
use super::entry::{Entries, Entry, Plan, Visit, find_all, join};
use super::layout::Layout;
use super::ledger::{Ledger, Reason};
use super::options::{Delimiter, Options};
use super::payload::{is_payload, looks_bare};
use super::rows::{Row, Splitter};
use super::text::Text;
use super::time::{Clock, are_times, is_time_of_day};

pub struct Table<'a> {
    text: Text<'a>,
    options: &'a Options,
    layout: Layout,
    picks: Picks,
    plan: Plan,
}

/// The columns that make an entry.
struct Picks {
    value: usize,
    by: Vec<usize>,
    time: Vec<usize>,
}

impl<'a> Table<'a> {
    pub fn open(text: Text<'a>, options: &'a Options, only_payloads: bool) -> Result<Self> {
        let (delimiter, rows) = delimiter::choose(&text, options)?;
        let layout = Layout::detect(delimiter, rows, options)?;
        let payloads = payload_column(&layout, options)?;
        let holds_payloads = only_payloads || payloads.is_some();
        let time = match &options.time {
            Some(list) => find_all(list, |wanted| layout.find(wanted))?,
            None if holds_payloads || options.every.is_some() => time_columns(&layout, options)?,
            None => Vec::new(),
        };
        let picks = match holds_payloads {
            true => pick_payloads(&layout, options, payloads, time, only_payloads),
            false => pick_numbers(&layout, options, time),
        }?;
        let times = picks.time.first().into_iter().flat_map(|&index| layout.cells(index));
        let plan = Plan {
            holds_payloads,
            name: layout.name(picks.value),
            decimal: None,
            suggests_decimal_comma: layout.suggests_decimal_comma(),
            is_comma_separated: delimiter == Delimiter::Byte(b','),
            is_table: true,
            clock: Clock::new(options.dates, times),
        };
        Ok(Self { text, options, layout, picks, plan })
    }
}

impl Entries for Table<'_> {
    fn plan(&self) -> &Plan {
        &self.plan
    }

    fn pour(&mut self, ledger: &mut Ledger, visit: Visit) -> Result<()> {
        let Self { text, options, layout, picks, .. } = self;
        let mut splitter = Splitter::new(layout.delimiter, options);
        let (mut name, mut time) = (Vec::new(), Vec::new());
        loop {
            let (bytes, lines) =
                splitter.split(text.lines(), text.line, text.is_finished, |row| {
                    if is_data(row, picks.value, layout, options, ledger)? {
                        let others = (0..row.width()).filter(|&index| index != picks.value);
                        let label =
                            others.map(|index| row.cell(index)).find(|cell| !cell.is_empty());
                        let entry = Entry {
                            line: row.line,
                            value: row.cell(picks.value),
                            name: join(picks.by.iter().map(|&by| row.cell(by)), b'/', &mut name),
                            time: join(picks.time.iter().map(|&at| row.cell(at)), b' ', &mut time),
                            label: match row.cell(0) {
                                _ if layout.width == 1 => None,
                                // Other columns may have totals too.
                                [] if label.is_none_or(looks_like_data) => Some(b""),
                                _ => Some(label.unwrap_or_default()),
                            },
                            channel: None,
                        };
                        visit(&entry, ledger)?;
                    }
                    Ok(true)
                })?;
            text.consume(bytes, lines);
            if text.is_finished {
                return Ok(());
            }
            text.refill()?;
        }
    }
}

/// The column in which the first rows have a valid payload. Failing that it is the one that would be
/// read, if it looks like frames, so that the error can ask for their types.
fn payload_column(layout: &Layout, options: &Options) -> Result<Option<usize>> {
    let holds_payload = |&index: &usize| layout.cells(index).any(|cell| is_payload(cell, options));
    let is_by = |index: &usize| {
        let by = options.by.as_deref().map(|list| find_all(list, |wanted| layout.find(wanted)));
        by.is_some_and(|by| by.is_ok_and(|by| by.contains(index)))
    };
    let may_hold_frames = |&index: &usize| {
        2 * layout.cells(index).filter(|cell| looks_bare(cell)).count() > layout.rows.len()
    };
    // With a column of numbers in one file and payloads alone in another, the name is the former's.
    if let Some(wanted) = &options.column
        && let Ok(index) = layout.find(wanted)
    {
        return Ok(Some(index).filter(|index| holds_payload(index) || may_hold_frames(index)));
    }
    let mut found = (0..layout.width).filter(holds_payload);
    let first = found.next();
    ensure!(found.next().is_none(), "choose the payloads with --column; {}", layout.list());
    let last = || layout.used_columns().filter(|index| !is_by(index)).last();
    Ok(first.or_else(|| last().filter(may_hold_frames)))
}

/// The one column of times, with the times of day that may stand beside a date.
fn time_columns(layout: &Layout, options: &Options) -> Result<Vec<usize>> {
    let holds_times =
        |&index: &usize| are_times(&layout.name(index).unwrap_or_default(), layout.cells(index));
    let found: Vec<_> = (0..layout.width).filter(holds_times).collect();
    let first = |index| layout.cells(index).next().unwrap_or_default();
    match found[..] {
        [date] if !first(date).contains(&b':') && is_time_of_day(first(date + 1)) => {
            Ok(vec![date, date + 1])
        }
        [only] => Ok(vec![only]),
        _ if options.every.is_none() => Ok(Vec::new()),
        [] => bail!("no column of times was found; choose one with --time; {}", layout.list()),
        _ => bail!("choose one column of times with --time; {}", layout.list()),
    }
}

fn pick_numbers(layout: &Layout, options: &Options, time: Vec<usize>) -> Result<Picks> {
    let by = options.by.as_deref().map(|list| find_all(list, |wanted| layout.find(wanted)));
    let by = by.transpose()?.unwrap_or_default();
    let free = layout.used_columns().filter(|index| !by.contains(index) && !time.contains(index));
    let value = match (&options.column, &free.collect::<Vec<_>>()[..]) {
        (Some(wanted), _) => layout.find(wanted)?,
        (None, &[only]) => only,
        _ if !by.is_empty() => bail!("choose a column with --column; {}", layout.list()),
        _ => bail!("choose a column with --column, and any names with --by; {}", layout.list()),
    };
    Ok(Picks { value, by, time })
}

fn pick_payloads(
    layout: &Layout,
    options: &Options,
    found: Option<usize>,
    time: Vec<usize>,
    may_lack_names: bool,
) -> Result<Picks> {
    let value = match (found, &options.column) {
        (Some(column), _) => column,
        (None, Some(wanted)) => layout.find(wanted)?,
        (None, None) => layout.used_columns().last().unwrap_or_default(),
    };
    let others: Vec<_> =
        layout.used_columns().filter(|index| *index != value && !time.contains(index)).collect();
    let find = |list| find_all(list, |wanted| layout.find(wanted));
    let by = match (&options.by, others.len()) {
        // The option may be meant for another file.
        (Some(list), 0 | 1) => find(list).ok().filter(|by| by != &[value]).unwrap_or(others),
        (Some(list), _) => find(list)?,
        (None, 0 | 1) => others,
        (None, _) if may_lack_names => Vec::new(),
        (None, _) => bail!(
            "choose the devices' names with --by, or take all together through `midq merge`; {}",
            layout.list()
        ),
    };
    Ok(Picks { value, by, time })
}

/// Accounts for a row that is not data. `column` is the one that will be read.
#[inline]
fn is_data(
    row: Row,
    column: usize,
    layout: &Layout,
    options: &Options,
    ledger: &mut Ledger,
) -> Result<bool> {
    let (line, header) = (row.line, layout.header.as_ref());
    let fits = row.width() >= layout.least_width
        && (layout.width..row.width()).all(|index| row.cell(index).is_empty());
    let reason = if row.is_empty() {
        Reason::EmptyRow
    } else if header.is_some_and(|header| header.line == line) {
        ledger.has_header = true;
        return Ok(false);
    } else if row.is_hashed {
        // "#7,21.5" may be device number 7, or a row that someone has struck out.
        let (first, cell) = (row.cell(0), row.cell(column));
        let is_prose = matches!(first, [b'#', b' ' | b'#', ..] | [b'#']);
        let could_be_row =
            fits && if column > 0 { looks_like_data(cell) } else { looks_encoded(cell) };
        ensure!(
            options.comments.is_some() || is_prose || !could_be_row,
            "line {line}: {} may start a comment or a row; say --comments yes or --comments no",
            quoted(first)
        );
        Reason::Comment
    } else if line < layout.first_line {
        if header.is_some_and(|header| header.line < line) { Reason::Units } else { Reason::Title }
    } else if row.has_open_quote || !fits {
        ledger.damage(Reason::DamagedRow, line, options, || misfit(row, layout))?;
        return Ok(false);
    } else if header.is_some_and(|header| {
        header.cell(column) == row.cell(column)
            && !looks_like_data(row.cell(column))
            && row.cells().enumerate().all(|(index, cell)| cell == header.cell(index))
    }) {
        Reason::RepeatedHeader
    } else {
        return Ok(true);
    };
    ledger.pass(reason, line);
    Ok(false)
}

fn misfit(row: Row, layout: &Layout) -> String {
    if row.has_open_quote {
        return "a quote opens a cell and is not closed at its end".into();
    }
    let is_usual = layout.rows.iter().all(|other| other.cells.len() == row.width());
    let hint = match (&layout.header, layout.delimiter) {
        (_, Delimiter::Byte(b',')) if row.width() > layout.width => {
            "; a cell with a comma in it needs quotes".into()
        }
        (Some(header), _) if is_usual => {
            format!("; if the header is wrong, choose by number and say --skip {}", header.line)
        }
        _ => String::new(),
    };
    let (start, width) = (quoted(row.cell(0)), row.width());
    format!("the row that starts {start} has a cell count of {width}, not {}{hint}", layout.width)
}
