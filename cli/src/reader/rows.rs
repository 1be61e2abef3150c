//! Splitting text into rows and cells.

use anyhow::{Result, ensure};
use csv_core::ReadRecordResult;
use memchr::{memchr2, memmem};

use super::cell::{bare, is_spreadsheet_error};
use super::options::{Delimiter, Options};
use super::text::{count_line_ends, first_line};

const MAX_COLUMNS: usize = 100_000;

#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub line: u64,
    /// Whether the line starts with `#`, and such lines may be comments.
    pub is_hashed: bool,
    /// Whether a quote opens a cell and does not close it. The row is then that line alone.
    pub has_open_quote: bool,
    /// The cells, end to end.
    text: &'a [u8],
    ends: &'a [usize],
}

impl<'a> Row<'a> {
    pub fn width(&self) -> usize {
        self.ends.len()
    }

    /// Past the last cell, this is empty.
    #[inline]
    pub fn cell(&self, index: usize) -> &'a [u8] {
        let Some(&end) = self.ends.get(index) else { return b"" };
        bare(&self.text[if index == 0 { 0 } else { self.ends[index - 1] }..end])
    }

    pub fn cells(self) -> impl Iterator<Item = &'a [u8]> {
        (0..self.width()).map(move |index| self.cell(index))
    }

    pub fn is_empty(&self) -> bool {
        self.cells().all(<[u8]>::is_empty)
    }
}

pub struct Splitter {
    delimiter: Delimiter,
    has_comments: bool,
    csv: Box<csv_core::Reader>,
    cells: Vec<u8>,
    ends: Vec<usize>,
}

/// How much text a row took, and how many cells it has.
struct Extent {
    bytes: usize,
    lines: u64,
    width: usize,
}

impl Splitter {
    pub fn new(delimiter: Delimiter, options: &Options) -> Self {
        // No UTF-8 text has the byte 0xff.
        let byte = if let Delimiter::Byte(byte) = delimiter { byte } else { 0xff };
        let csv = Box::new(csv_core::ReaderBuilder::new().delimiter(byte).build());
        let has_comments = options.comments != Some(false);
        Self { delimiter, has_comments, csv, cells: Vec::new(), ends: vec![0; 16] }
    }

    /// Visits the rows of `block`, which is whole lines from line `first`, for as long as `visit`
    /// returns true. Returns the bytes and lines taken. Unless the block `is_last`, a row whose
    /// quote is still open is left for the next.
    pub fn split(
        &mut self,
        block: &[u8],
        first: u64,
        is_last: bool,
        mut visit: impl FnMut(Row) -> Result<bool>,
    ) -> Result<(usize, u64)> {
        // Cells only shrink, so this is room enough.
        self.cells.resize(self.cells.len().max(block.len()), 0);
        let (mut used, mut line) = (0, first);
        while let Some((text, length)) = first_line(&block[used..]) {
            let is_hashed =
                self.has_comments && text.starts_with(b"#") && !is_spreadsheet_error(text);
            let is_csv = !(text.is_empty() || is_hashed || self.delimiter == Delimiter::Blanks);
            let quoted = if is_csv { self.unquote(&block[used..], length) } else { Ok(None) };
            let extent = match quoted {
                Ok(Some(ref extent)) => Extent { ..*extent },
                Err(Open::AtEnd) if !is_last => break,
                _ => Extent { bytes: length, lines: 1, width: self.cut(text) },
            };
            ensure!(extent.width <= MAX_COLUMNS, "line {line} has more than {MAX_COLUMNS} columns");
            let (text, ends) = (&self.cells[..], &self.ends[..extent.width]);
            let row = Row { line, is_hashed, has_open_quote: quoted.is_err(), text, ends };
            (used, line) = (used + extent.bytes, line + extent.lines);
            if !visit(row)? {
                break;
            }
        }
        Ok((used, line - first))
    }

    /// Cuts a line in which quotes mean nothing, and returns its width.
    fn cut(&mut self, line: &[u8]) -> usize {
        let delimiter = self.delimiter;
        let is_cut = |byte: &u8| match delimiter {
            Delimiter::Byte(own) => own == *byte,
            Delimiter::Blanks => byte.is_ascii_whitespace(),
            Delimiter::None => false,
        };
        let (mut end, mut width) = (0, 0);
        for cell in line.split(is_cut).filter(|c| delimiter != Delimiter::Blanks || !c.is_empty()) {
            self.cells[end..][..cell.len()].copy_from_slice(cell);
            self.ends.resize(self.ends.len().max(width + 1), 0);
            end += cell.len();
            self.ends[width] = end;
            width += 1;
        }
        width
    }

    /// Reads the first row of `text` by CSV's rules. Its first line has this `length`.
    #[inline]
    fn unquote(&mut self, text: &[u8], length: usize) -> Result<Option<Extent>, Open> {
        let (mut bytes, mut written, mut width) = (0, 0, 0);
        loop {
            let (cells, ends) = (&mut self.cells[written..], &mut self.ends[width..]);
            let (result, taken, given, ended) = self.csv.read_record(&text[bytes..], cells, ends);
            (bytes, written, width) = (bytes + taken, written + given, width + ended);
            match result {
                ReadRecordResult::Record => break,
                ReadRecordResult::OutputEndsFull => self.ends.resize(2 * width, 0),
                _ => {
                    self.csv.reset();
                    return Err(Open::AtEnd);
                }
            }
        }
        if bytes <= length {
            return Ok(Some(Extent { bytes: length, lines: 1, width }));
        }
        bytes += usize::from(text[bytes - 1..].starts_with(b"\r\n"));
        // A stray quote would otherwise swallow every row up to the next one.
        let starts = [0].into_iter().chain(self.ends.iter().copied());
        let cells = starts.zip(&self.ends[..width]).map(|(start, &end)| &self.cells[start..end]);
        let mut broken = cells.filter(|cell| memchr2(b'\n', b'\r', cell).is_some()).peekable();
        let mut rest = &text[..bytes];
        let is_closed = |cell: &[u8]| {
            let parts: Vec<_> = cell.trim_ascii_end().split(|&byte| byte == b'"').collect();
            let opened = [b"\"", &parts.join(&b"\"\""[..])[..]].concat();
            let at = memmem::find(rest, &opened);
            rest = at.map_or(&[], |at| &rest[at + opened.len()..]);
            rest.trim_ascii_start().starts_with(b"\"")
        };
        if broken.peek().is_none() || !broken.all(is_closed) {
            return Err(Open::Stray);
        }
        Ok(Some(Extent { bytes, lines: count_line_ends(&text[..bytes]), width }))
    }
}

/// Why a quoted cell has no proper end.
enum Open {
    AtEnd,
    Stray,
}
