//! Splitting text into rows and cells.
//!
//! A row is cut in place at its delimiters, unless it needs CSV's quoting rules and goes through
//! `csv_core`.

use std::str::FromStr;

use anyhow::{Result, bail, ensure};
use csv_core::ReadFieldResult;

const MAX_COLUMNS: usize = 100_000;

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

impl Delimiter {
    /// The byte to cut at, besides line ends.
    pub(super) fn byte(self) -> u8 {
        if let Self::Byte(byte) = self { byte } else { b'\n' }
    }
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

/// A row's cells lie in `text` from `start`, each one byte after the end of the last.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub line: u64,
    /// Whether the line starts with `#`.
    pub is_hashed: bool,
    text: &'a [u8],
    start: usize,
    ends: &'a [usize],
}

impl<'a> Row<'a> {
    pub fn width(&self) -> usize {
        self.ends.len()
    }

    /// Past the last cell, this is empty.
    pub fn cell(&self, index: usize) -> &'a [u8] {
        let Some(&end) = self.ends.get(index) else { return b"" };
        let start = if index == 0 { self.start } else { self.ends[index - 1] + 1 };
        bare(&self.text[start..end])
    }

    pub fn cells(self) -> impl Iterator<Item = &'a [u8]> {
        (0..self.width()).map(move |index| self.cell(index))
    }

    pub fn is_empty(&self) -> bool {
        self.cells().all(<[u8]>::is_empty)
    }
}

/// A cell without its quotes and padding.
#[inline(always)]
pub fn bare(cell: &[u8]) -> &[u8] {
    match cell.trim_ascii() {
        [b'"', inner @ .., b'"'] => inner.trim_ascii(),
        trimmed => trimmed,
    }
}

pub struct Splitter {
    delimiter: Delimiter,
    has_comments: bool,
    /// The number of the next line.
    pub line: u64,
    ends: Vec<usize>,
    /// The cells of a row that could not be cut in place.
    copy: Vec<u8>,
    csv: Option<Box<csv_core::Reader>>,
}

impl Splitter {
    pub fn new(delimiter: Delimiter, has_comments: bool, line: u64) -> Self {
        Self { delimiter, has_comments, line, ends: Vec::new(), copy: Vec::new(), csv: None }
    }

    /// Visits the rows of `block`, which ends with a line end, for as long as `visit` returns true.
    /// Returns how many bytes they took: not all, if the last has a quote that is still open.
    pub fn split(
        &mut self,
        block: &[u8],
        mut visit: impl FnMut(Row) -> Result<bool>,
    ) -> Result<usize> {
        let separator = self.delimiter.byte();
        let mut marks = Marks::new(block, separator, 0);
        let mut start = 0;
        while let Some(&first) = block.get(start) {
            let is_hashed = self.has_comments && first == b'#';
            let (mut end, mut cell_start, mut needs_csv) = (start, start, false);
            self.ends.clear();
            for mark in &mut marks {
                needs_csv |=
                    block[cell_start] == b'"' && !is_simply_quoted(&block[cell_start..mark]);
                self.ends.push(mark);
                (end, cell_start) = (mark, mark + 1);
                if matches!(block[mark], b'\n' | b'\r') {
                    break;
                }
                ensure!(self.ends.len() < MAX_COLUMNS, too_wide(self.line));
            }
            let line = self.line;
            let (mut text, mut from) = (block, start);
            if self.delimiter == Delimiter::Blanks {
                self.copy_words(&block[start..end])?;
                (text, from) = (&self.copy, 0);
            } else if needs_csv && !is_hashed {
                let Some(length) = self.copy_quoted(&block[start..])? else { break };
                end = start + length;
                marks = Marks::new(block, separator, end + 1);
                (text, from) = (&self.copy, 0);
            }
            if block[end] == b'\r' && block.get(end + 1) == Some(&b'\n') {
                end += 1;
                marks.next();
            }
            (start, self.line) = (end + 1, self.line + 1);
            if !visit(Row { line, is_hashed, text, start: from, ends: &self.ends })? {
                break;
            }
        }
        Ok(start)
    }

    fn copy_words(&mut self, line: &[u8]) -> Result<()> {
        self.ends.clear();
        self.copy.clear();
        for word in line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()) {
            ensure!(self.ends.len() < MAX_COLUMNS, too_wide(self.line));
            self.copy.extend(word);
            self.ends.push(self.copy.len());
            self.copy.push(b' ');
        }
        Ok(())
    }

    /// Unquotes the first row of `text`, and returns the place of its line end if it has one.
    fn copy_quoted(&mut self, text: &[u8]) -> Result<Option<usize>> {
        let delimiter = if let Delimiter::Byte(byte) = self.delimiter { byte } else { 0xff };
        let build = || Box::new(csv_core::ReaderBuilder::new().delimiter(delimiter).build());
        let csv = self.csv.get_or_insert_with(build);
        csv.reset();
        self.ends.clear();
        // Cells only shrink, so this is room enough.
        self.copy.resize(self.copy.len().max(text.len() + 1), 0);
        let (mut read, mut written, mut breaks) = (0, 0, 0);
        while read < text.len() {
            ensure!(self.ends.len() < MAX_COLUMNS, too_wide(self.line));
            let (result, taken, given) = csv.read_field(&text[read..], &mut self.copy[written..]);
            let ReadFieldResult::Field { record_end } = result else { break };
            let cell = &text[read..read + taken - 1];
            let inner_breaks = count_line_ends(cell);
            // A stray quote would otherwise swallow every row up to the next one.
            let quotes = || cell.iter().filter(|&&byte| byte == b'"').count();
            if inner_breaks > 0 && !(cell.trim_ascii_end().ends_with(b"\"") && quotes() % 2 == 0) {
                bail!(open_quote(self.line + breaks));
            }
            self.ends.push(written + given);
            (read, written, breaks) = (read + taken, written + given + 1, breaks + inner_breaks);
            if record_end {
                self.line += breaks;
                return Ok(Some(read - 1));
            }
        }
        Ok(None)
    }
}

/// Whether a cell that starts with a quote has only one more, at its end.
#[inline(always)]
pub fn is_simply_quoted(cell: &[u8]) -> bool {
    matches!(cell, [_, inner @ .., b'"'] if inner.iter().all(|&byte| byte != b'"'))
}

fn count_line_ends(text: &[u8]) -> u64 {
    let ends_line = |at: &usize| match text[*at] {
        b'\r' => text.get(at + 1) != Some(&b'\n'),
        byte => byte == b'\n',
    };
    (0..text.len()).filter(ends_line).count() as u64
}

fn too_wide(line: u64) -> String {
    format!("line {line} has more than {MAX_COLUMNS} columns")
}

pub fn open_quote(line: u64) -> String {
    format!("line {line}: a quote opens a cell and is not closed at its end")
}

/// The places of separators and line ends, found 64 bytes at a time. Cells are too short to repay
/// a search for each.
pub struct Marks<'a> {
    text: &'a [u8],
    pub separator: u8,
    base: usize,
    /// A bit for each mark from `base` on that has not been passed.
    bits: u64,
}

impl<'a> Marks<'a> {
    #[inline(always)]
    pub fn new(text: &'a [u8], separator: u8, base: usize) -> Self {
        Self { text, separator, base, bits: find_marks(&text[base..], separator) }
    }
}

impl Iterator for Marks<'_> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        while self.bits == 0 {
            self.base += 64;
            self.bits = find_marks(self.text.get(self.base..)?, self.separator);
        }
        let place = self.base + self.bits.trailing_zeros() as usize;
        self.bits &= self.bits - 1;
        Some(place)
    }
}

/// Written so that the compiler makes vector comparisons of it on any target.
fn find_marks(text: &[u8], separator: u8) -> u64 {
    let mut padded = [0; 64];
    let chunk = text.first_chunk().unwrap_or_else(|| {
        padded[..text.len()].copy_from_slice(text);
        &padded
    });
    let mut flags = [0; 64];
    for (flag, &byte) in flags.iter_mut().zip(chunk) {
        *flag = u8::from((byte == separator) | (byte == b'\n') | (byte == b'\r'));
    }
    // The product gathers the low bits of eight bytes in its top byte.
    let gather = |flags: &[u8; 8]| u64::from_le_bytes(*flags).wrapping_mul(0x0102_0408_1020_4080);
    flags.as_chunks().0.iter().fold(0, |bits, flags| bits >> 8 | gather(flags) & 0xff << 56)
}
