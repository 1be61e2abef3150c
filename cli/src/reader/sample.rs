//! The first rows of a table, from which its layout is worked out.

use std::collections::BTreeMap;
use std::mem::take;

use anyhow::Result;

use super::cell::{is_named, is_value, looks_like_data};
use super::options::{Delimiter, Options};
use super::rows::Splitter;
use super::text::{SAMPLE_ROWS, Text};

#[derive(Default)]
pub struct Sampled {
    pub line: u64,
    pub cells: Vec<Vec<u8>>,
    pub follows_empty_row: bool,
    /// The comments just above it, without their `#`, which is where NumPy writes a header.
    pub comments: Vec<Sampled>,
}

impl Sampled {
    pub fn cell(&self, index: usize) -> &[u8] {
        self.cells.get(index).map_or(b"", Vec::as_slice)
    }

    pub fn has_data(&self) -> bool {
        // A lone cell has no neighbours to judge by, so "about 12" counts too.
        let words = |cell: &[u8]| cell.split(u8::is_ascii_whitespace).any(looks_like_data);
        match self.cells.as_slice() {
            [only] => words(only) || is_value(only),
            cells => cells.iter().any(|cell| looks_like_data(cell)),
        }
    }

    pub fn has_name(&self, wanted: &str) -> bool {
        self.cells.iter().any(|cell| is_named(cell, wanted))
    }

    pub fn filled_cells(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.is_empty()).count()
    }

    /// The width without the last cells that are empty.
    pub fn filled_width(&self) -> usize {
        self.cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)
    }

    pub fn joined(&self) -> Vec<u8> {
        self.cells.join(&b',')
    }
}

/// The first rows that are neither empty nor comments.
pub fn sample(text: &Text, delimiter: Delimiter, options: &Options) -> Result<Vec<Sampled>> {
    let (mut rows, mut next) = (Vec::new(), Sampled::default());
    let mut splitter = Splitter::new(delimiter, options);
    let outcome = splitter.split(text.lines(), text.line, text.is_finished, |row| {
        if row.is_empty() {
            next.follows_empty_row = true;
            return Ok(true);
        }
        let (line, mut cells) = (row.line, row.cells().map(<[u8]>::to_vec).collect::<Vec<_>>());
        if row.is_hashed {
            cells[0] = cells[0].get(1..).unwrap_or_default().trim_ascii().to_vec();
            if delimiter == Delimiter::Blanks && cells[0].is_empty() {
                cells.remove(0);
            }
            next.comments.push(Sampled { line, cells, ..Sampled::default() });
        } else {
            rows.push(Sampled { line, cells, ..take(&mut next) });
        }
        Ok(rows.len() < SAMPLE_ROWS)
    });
    // A broken row is reported when the data reaches it.
    if rows.is_empty() { outcome.map(|_| rows) } else { Ok(rows) }
}

/// The commonest width of the rows with values. Of equals it is the later, as titles come first.
pub fn usual_width(rows: &[Sampled]) -> usize {
    let mut widths = BTreeMap::new();
    for row in rows {
        let (with_values, all, last) = widths.entry(row.cells.len()).or_insert((0, 0, 0));
        *with_values += usize::from(row.cells.iter().any(|cell| is_value(cell)));
        (*all, *last) = (*all + 1, row.line);
    }
    let rank =
        |&(with_values, all, last): &_| (with_values, if with_values > 0 { 0 } else { all }, last);
    widths.into_iter().max_by_key(|(_, counts)| rank(counts)).map_or(0, |(width, _)| width)
}
