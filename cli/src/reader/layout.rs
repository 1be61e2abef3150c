//! Working out a table's header and columns from its first rows.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use anyhow::{Result, bail, ensure};

use super::cell::{
    NAME_THE_CHARSET, is_failure, is_named, is_sibling, is_value, looks_encoded, looks_like_data,
    quoted,
};
use super::number::{is_any_number, is_number};
use super::options::{Decimal, Delimiter, Options};
use super::payload::is_payload;
use super::sample::{Sampled, usual_width};
use super::text::SAMPLE_ROWS;

pub struct Layout {
    pub delimiter: Delimiter,
    pub header: Option<Sampled>,
    /// Where the data starts. Rows between the header and this line hold units.
    pub first_line: u64,
    pub width: usize,
    /// The width without the last columns that have no name.
    pub least_width: usize,
    /// The first rows of data.
    pub rows: Vec<Sampled>,
    /// Whether the sample is full and yet shows no data.
    is_all_titles: bool,
}

impl Layout {
    pub fn detect(delimiter: Delimiter, mut rows: Vec<Sampled>, options: &Options) -> Result<Self> {
        const KEPT_ROWS: usize = 100;
        ensure!(!rows.is_empty(), "there is no data");
        let shape = Shape::of(&rows, usual_width(&rows), options);
        let is_all_titles = rows.len() == SAMPLE_ROWS && shape.valued.is_empty();
        let (start, has_header) = match find_named_header(&rows, &shape, options)? {
            Some(header) => (header, true),
            None => find_start(&rows, &shape, options)?,
        };
        rows.drain(..start);
        let (width, mut first_line) = (rows[0].cells.len(), rows[0].line);
        let header = if has_header {
            let header = rows.remove(0);
            let shape = Shape::of(&rows, width, options);
            let units = rows.iter().take_while(|row| shape.is_units(row)).count();
            first_line = rows.drain(..units).next_back().map_or(header.line, |row| row.line) + 1;
            Some(header)
        } else {
            commented_header(&mut rows[0], options)
        };
        rows.truncate(KEPT_ROWS);
        let least_width = header.as_ref().map(Sampled::filled_width).filter(|&named| named > 0);
        let least_width = least_width.unwrap_or(width);
        Ok(Self { delimiter, header, first_line, width, least_width, rows, is_all_titles })
    }

    fn names(&self) -> &[Vec<u8>] {
        self.header.as_ref().map_or(&[], |header| &header.cells)
    }

    /// The column that an option means. A name goes before a number.
    pub fn find(&self, wanted: &str) -> Result<usize> {
        let names = self.names();
        let named = |is_match: fn(&[u8], &str) -> bool| -> Vec<usize> {
            (0..names.len()).filter(|&index| is_match(&names[index], wanted)).collect()
        };
        let mut found = named(|name, wanted| name == wanted.as_bytes());
        if found.is_empty() {
            found = named(is_named);
        }
        match (found.as_slice(), wanted.parse::<usize>()) {
            (&[index], _) => Ok(index),
            ([], Ok(number)) if (1..=self.width).contains(&number) => Ok(number - 1),
            ([], _) => bail!("there is no column {wanted:?}; {}", self.list()),
            ([first, second, ..], _) => bail!(
                "columns {} and {} are both named {wanted:?}; choose one by number",
                first + 1,
                second + 1
            ),
        }
    }

    /// The first cells of a column.
    pub fn cells(&self, index: usize) -> impl Iterator<Item = &[u8]> {
        self.rows.iter().map(move |row| row.cell(index))
    }

    /// The columns that have a name or a value.
    pub fn used_columns(&self) -> impl Iterator<Item = usize> {
        (0..self.width).filter(|&index| {
            self.name(index).is_some() || self.cells(index).any(|cell| !cell.is_empty())
        })
    }

    pub fn name(&self, index: usize) -> Option<String> {
        let name = self.names().get(index).filter(|name| !name.is_empty())?;
        Some(String::from_utf8_lossy(name).into())
    }

    /// Whether the file seems to come from a place where a point groups thousands.
    pub fn suggests_decimal_comma(&self) -> bool {
        let mut cells = self.rows.iter().flat_map(|row| &row.cells);
        self.delimiter == Delimiter::Byte(b';')
            || cells.any(|cell| cell.contains(&b',') && is_number(cell, Decimal::Comma))
    }

    /// What a user needs in order to choose a column.
    pub fn list(&self) -> String {
        const LISTED: usize = 20;
        let names = self.names();
        if self.is_all_titles {
            return format!(
                "a table must start within {SAMPLE_ROWS} rows, so pass the lines above it with --skip"
            );
        } else if names.is_empty() {
            return format!(
                "the table has {} and no header (if line {} is one, say --header yes)",
                if self.width == 1 { "1 column".into() } else { format!("{} columns", self.width) },
                self.first_line
            );
        }
        let listed = (1..=LISTED).zip(names).map(|(n, name)| format!("{n} {}", quoted(name)));
        let more = if names.len() > LISTED { ", …" } else { "" };
        let list = format!("the columns are {}{more}", listed.collect::<Vec<_>>().join(", "));
        match names.iter().all(|name| str::from_utf8(name).is_ok()) {
            true => list,
            false => format!("{list}; the text is not UTF-8, so {NAME_THE_CHARSET}"),
        }
    }
}

/// What the rows of data have in common.
struct Shape {
    width: usize,
    /// Without the last columns that are always empty.
    filled_width: usize,
    /// The columns that hold values.
    valued: Vec<usize>,
    /// The words in each column of the rows with numbers, such as devices' names.
    names: BTreeSet<(usize, Vec<u8>)>,
    /// The column of the first valid payload, and how that starts.
    payload: Option<(usize, Vec<u8>)>,
}

impl Shape {
    fn of(rows: &[Sampled], width: usize, options: &Options) -> Self {
        let body = || rows.iter().filter(|row| row.cells.len() >= width);
        let is_valued = |&index: &usize| body().any(|row| is_value(row.cell(index)));
        let valued: Vec<_> = (0..width).filter(is_valued).collect();
        let filled = body().filter(|row| row.cells.len() == width).map(Sampled::filled_width);
        let mut cells = body().take(10).flat_map(|row| row.cells.iter().enumerate());
        let payload =
            cells.find(|(_, cell)| is_payload(cell, options)).map(|(i, c)| (i, c[..3].to_vec()));
        let data = body().filter(|row| valued.iter().any(|&index| is_any_number(row.cell(index))));
        let names = data.take(100).flat_map(|row| row.cells.iter().cloned().enumerate());
        let is_name = |(_, cell): &(_, Vec<_>)| !cell.is_empty() && !looks_like_data(cell);
        let names = names.filter(is_name).collect();
        Self { width, filled_width: filled.max().unwrap_or(width), valued, names, payload }
    }

    fn fits(&self, row: &Sampled) -> bool {
        row.cells.len() >= self.filled_width && row.filled_width() <= self.width
    }

    /// Such a row is never taken for a title, and not for a header without the user's word.
    fn could_be_data(&self, row: &Sampled) -> bool {
        let cells = || self.valued.iter().map(|&index| row.cell(index));
        let is_like = |cell: &[u8]| cell.is_empty() || looks_like_data(cell) || is_failure(cell);
        // A title that a spreadsheet has padded to the table's width.
        let is_lone = row.filled_cells() == 1 && !row.cell(0).is_empty() && !row.has_data();
        let has_name = || {
            let is_like = |own: &[u8], name: &[u8]| own == name || is_sibling(own, name);
            self.names.iter().any(|(index, name)| is_like(row.cell(*index), name))
        };
        self.is_like_payload(row)
            || self.fits(row)
                && match self.width {
                    1 => row.has_data() || cells().any(is_failure),
                    _ => {
                        cells().any(is_value)
                            || has_name() && !is_lone
                            || cells().all(is_like) && !is_lone && cells().len() > 0
                    }
                }
    }

    fn is_like_payload(&self, row: &Sampled) -> bool {
        self.payload.as_ref().is_some_and(|(index, start)| {
            let cell = row.cell(*index);
            looks_encoded(cell) || cell.len() > 4 && cell.starts_with(start)
        })
    }

    /// One word among values may be a failed reading, but not a word in every column, or a unit.
    fn is_units(&self, row: &Sampled) -> bool {
        let is_unit = |cell: &[u8]| {
            matches!(cell, [b'[', .., b']'] | [b'(', .., b')'] | [b'%'] | [0xc2, 0xb0, ..])
        };
        self.fits(row)
            && !self.could_be_data(row)
            && match self.valued[..] {
                [] => false,
                [only] => is_unit(row.cell(only)),
                // A name beside them, as in "pump,ERR,ERR", would make it a row.
                _ => {
                    let words = || self.valued.iter().map(|&index| row.cell(index));
                    self.valued.len() == row.cells.len().min(self.filled_width)
                        || words().any(|word| is_unit(word) || word != row.cell(self.valued[0]))
                }
            }
    }
}

/// A comment above the first row that names its columns.
fn commented_header(first: &mut Sampled, options: &Options) -> Option<Sampled> {
    let (width, wanted) = (first.cells.len(), options.wanted_name());
    // Above a lone column, any comment would pass for a name.
    let is_header = |row: &Sampled| {
        row.cells.len() == width
            && wanted.map_or(width > 1 && !row.has_data(), |wanted| row.has_name(wanted))
    };
    std::mem::take(&mut first.comments).into_iter().rfind(is_header)
}

/// The first row that has the column's name.
fn find_named_header(rows: &[Sampled], shape: &Shape, options: &Options) -> Result<Option<usize>> {
    let Some(wanted) = options.wanted_name() else { return Ok(None) };
    // A title may be the name too.
    let header = rows.iter().position(|row| row.has_name(wanted) && shape.fits(row));
    let Some(header) = header.or_else(|| rows.iter().position(|row| row.has_name(wanted))) else {
        return Ok(None);
    };
    let shape = Shape::of(&rows[header + 1..], rows[header].cells.len(), options);
    let is_row = |row: &&Sampled| {
        let is_like = |&index: &usize| looks_like_data(row.cell(index));
        shape.could_be_data(row) && shape.valued.iter().all(is_like) && !row.cell(0).ends_with(b":")
    };
    if let Some(row) = rows[..header].iter().find(is_row) {
        bail!(
            "line {} looks like data, but the header is on line {}; to start there, say --skip {}",
            row.line,
            rows[header].line,
            rows[header].line - 1
        );
    }
    Ok(Some(header))
}

/// The first row after any titles, and whether it is a header.
fn find_start(rows: &[Sampled], shape: &Shape, options: &Options) -> Result<(usize, bool)> {
    let Some(data) = rows.iter().position(|row| shape.could_be_data(row)) else {
        let start = rows.iter().position(|row| shape.fits(row)).unwrap_or(0);
        return Ok((start, options.header.unwrap_or(true)));
    };
    let above = &rows[..data];
    let paragraph = above.iter().rposition(|row| row.follows_empty_row).unwrap_or(0);
    let fitting = (paragraph..data).filter(|&index| shape.fits(&rows[index]));
    let fullest = fitting.min_by_key(|&index| Reverse(rows[index].filled_cells()));
    let fullest = fullest.filter(|&index| {
        shape.width == 1 || rows[index].filled_cells() > 1 || rows[index].cell(0).is_empty()
    });
    // Names that do not match the rows are still the header, so that the mismatch is reported.
    let is_names = |row: &Sampled| row.filled_cells() > 1 && !row.cells.iter().any(|c| is_value(c));
    let header = fullest.or(above.len().checked_sub(1).filter(|&last| is_names(&above[last])));
    if let Some(header) = header.filter(|_| options.header != Some(false)) {
        return Ok((header, true));
    }
    if is_header(&rows[data..], shape, options)? {
        return Ok((data, true));
    }
    // With no header to end them, rows that may be data are not passed over.
    let is_row = |row: &Sampled| row.has_data() || row.cells.len() > 1 || shape.fits(row);
    Ok((above.iter().position(is_row).unwrap_or(data), false))
}

/// For a row that could be data.
fn is_header(rows: &[Sampled], shape: &Shape, options: &Options) -> Result<bool> {
    let (first, below) = (&rows[0], &rows[1..]);
    if let Some(answer) = options.header {
        return Ok(answer);
    }
    let is_name = |index: &usize| {
        let cell = first.cell(*index);
        let is_text = if cell.is_empty() { *index == 0 } else { !looks_like_data(cell) };
        let are_numbers = below.iter().take(5).all(|row| is_any_number(row.cell(*index)));
        is_text && !below.is_empty() && are_numbers
    };
    let is_row = shape.is_like_payload(first) || shape.width == 1 && first.has_data();
    if let Some(index) = (0..first.cells.len()).find(is_name).filter(|_| !is_row) {
        bail!(
            "line {}, with {}, may be a header or data; say --header yes or --header no",
            first.line,
            quoted(first.cell(index))
        );
    }
    Ok(false)
}
