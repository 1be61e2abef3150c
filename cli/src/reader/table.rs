//! Streaming the data rows of a table, past its titles, comments and empty rows.

use std::io::Read;
use std::mem::take;

use anyhow::{Result, bail, ensure};

use super::layout::{self, Layout};
use super::rows::{Delimiter, Row, Splitter, open_quote};
use super::{Options, quoted};

/// Room for the largest summary in spaced hexadecimal.
const MAX_ROW_BYTES: usize = 8 << 20;
/// Small enough to stay in a core's cache.
const BLOCK_BYTES: usize = 128 << 10;

/// Text, a block of whole lines at a time.
struct Blocks<'a> {
    source: &'a mut dyn Read,
    buffer: Vec<u8>,
    is_finished: bool,
}

impl Blocks<'_> {
    /// Drops `used` bytes and reads on. What is left begins at `line`.
    fn advance(&mut self, used: usize, line: u64) -> Result<()> {
        self.buffer.drain(..used);
        let kept = self.buffer.len();
        ensure!(
            kept < MAX_ROW_BYTES,
            "line {line}: a row is longer than {} MiB, or a quote is not closed",
            MAX_ROW_BYTES >> 20
        );
        // Doubling keeps the work on a long row linear.
        let wanted = BLOCK_BYTES.max(kept).min(MAX_ROW_BYTES - kept);
        self.buffer.reserve(wanted);
        self.is_finished = self.source.take(wanted as u64).read_to_end(&mut self.buffer)? < wanted;
        if self.is_finished && self.buffer.last().is_some_and(|&last| last != b'\n') {
            self.buffer.push(b'\n');
        }
        Ok(())
    }

    /// The whole lines. A final CR may be half of a CRLF, so it waits.
    fn lines(&self) -> &[u8] {
        let text = self.buffer.strip_suffix(b"\r").unwrap_or(&self.buffer);
        let last = text.iter().rposition(|byte| matches!(byte, b'\n' | b'\r'));
        &text[..last.map_or(0, |last| last + 1)]
    }
}

pub struct Table<'a> {
    blocks: Blocks<'a>,
    /// The number of the first line in `blocks`.
    line: u64,
    pub layout: Layout,
    pub options: &'a Options,
}

impl<'a> Table<'a> {
    pub fn open(source: &'a mut dyn Read, options: &'a Options) -> Result<Self> {
        let mut blocks = Blocks { source, buffer: Vec::new(), is_finished: false };
        let mut line = 1;
        blocks.advance(0, line)?;
        while line <= options.skip && !blocks.buffer.is_empty() {
            let used = skip_lines(blocks.lines(), &mut line, options.skip);
            blocks.advance(used, line)?;
        }
        while !blocks.is_finished && !layout::is_enough(blocks.lines()) {
            if blocks.buffer.len() >= MAX_ROW_BYTES && !blocks.lines().is_empty() {
                break;
            }
            blocks.advance(0, line)?;
        }
        ensure!(
            !blocks.lines().iter().take(64).any(|&byte| byte == 0),
            "this is neither a summary nor text; save it as CSV, in UTF-8"
        );
        let layout = Layout::detect(blocks.lines(), line, options)?;
        Ok(Self { blocks, line, layout, options })
    }

    /// The column in which the first rows have a valid payload.
    pub fn payload_column(&self) -> Result<Option<usize>> {
        self.layout.payload_column(self.options)
    }

    /// Gives each data row to `sink`, and returns the number of empty rows between them. `column`
    /// is the one that will be read.
    pub fn pour(mut self, column: usize, sink: &mut impl Sink) -> Result<u64> {
        let (layout, options) = (&self.layout, self.options);
        let has_comments = options.comments != Some(false);
        let mut splitter = Splitter::new(layout.delimiter, has_comments, self.line);
        let (mut empty_rows, mut trailing_empty_rows) = (0, 0);
        loop {
            let (block, mut used) = (self.blocks.lines(), 0);
            loop {
                if splitter.line >= layout.first_line {
                    let (bytes, rows) = sink.take_plain(&block[used..], layout);
                    (used, splitter.line) = (used + bytes, splitter.line + rows);
                    empty_rows += if rows > 0 { take(&mut trailing_empty_rows) } else { 0 };
                }
                let bytes = splitter.split(&block[used..], |row| {
                    if row.line < layout.first_line {
                        return Ok(false);
                    } else if row.is_empty() {
                        trailing_empty_rows += 1;
                    } else if is_data(row, column, layout, options)? {
                        empty_rows += take(&mut trailing_empty_rows);
                        sink.take(row)?;
                    }
                    Ok(false)
                })?;
                if bytes == 0 {
                    break;
                }
                used += bytes;
            }
            if self.blocks.is_finished {
                ensure!(used == self.blocks.buffer.len(), open_quote(splitter.line));
                return Ok(empty_rows);
            }
            self.blocks.advance(used, splitter.line)?;
        }
    }
}

/// Where a table's data rows go.
pub trait Sink {
    fn take(&mut self, row: Row) -> Result<()>;

    /// May take rows from the start of `text` in a quicker way. Returns the bytes and rows taken.
    fn take_plain(&mut self, _text: &[u8], _layout: &Layout) -> (usize, u64) {
        (0, 0)
    }
}

impl<F: FnMut(Row) -> Result<()>> Sink for F {
    fn take(&mut self, row: Row) -> Result<()> {
        self(row)
    }
}

/// Passes the lines up to `last`, and returns how many bytes they took.
fn skip_lines(text: &[u8], line: &mut u64, last: u64) -> usize {
    let mut used = 0;
    while *line <= last
        && let Some(end) = text[used..].iter().position(|byte| matches!(byte, b'\n' | b'\r'))
    {
        used += end + if text[used + end..].starts_with(b"\r\n") { 2 } else { 1 };
        *line += 1;
    }
    used
}

/// False for a comment, and an error for a row that does not fit the table.
fn is_data(row: Row, column: usize, layout: &Layout, options: &Options) -> Result<bool> {
    let line = row.line;
    let filled = (0..row.width()).rfind(|&index| !row.cell(index).is_empty()).map_or(0, |i| i + 1);
    let fits = filled <= layout.width && row.width() >= layout.least_width;
    if row.is_hashed && layout::is_comment(row.cell(0)) {
        // "#7,21.5" may be device number 7, or a row that someone has struck out.
        let is_prose = matches!(row.cell(0), [b'#', b' ' | b'#', ..]);
        let could_be_row = fits && column > 0 && layout::looks_like_data(row.cell(column));
        ensure!(
            options.comments.is_some() || is_prose || !could_be_row,
            "line {line}: {} may start a comment or a row; say --comments yes or --comments no",
            quoted(row.cell(0))
        );
        return Ok(false);
    }
    if !fits {
        let hint = match layout.delimiter {
            Delimiter::Byte(b',') if row.width() > layout.width => {
                "; a cell with a comma in it needs quotes"
            }
            _ => "",
        };
        bail!(
            "line {line}, which starts {}, has a cell count of {}, not {}{hint}",
            quoted(row.cell(0)),
            row.width(),
            layout.width
        );
    }
    Ok(true)
}
