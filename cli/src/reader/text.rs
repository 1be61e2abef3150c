//! From bytes to text, a block at a time.

use std::io::{Cursor, Read};

use anyhow::{Result, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;
use memchr::{memchr2, memchr2_iter, memrchr2};
use midq::summary::{self, FORMAT_VERSION, MAX_CAPACITY};

use super::ledger::{Ledger, Reason};
use super::options::Options;
use super::payload::{starts_bare, unpack};

/// How many rows are examined to work out a file's layout, besides comments and empty ones.
pub const SAMPLE_ROWS: usize = 1000;
const MAX_PAYLOAD_BYTES: usize = summary::max_encoded_len::<u64>(MAX_CAPACITY);
/// Room for the largest summary in spaced hexadecimal.
const MAX_ROW_BYTES: usize = 8 << 20;
/// Small enough to stay in a core's cache.
const BLOCK_BYTES: usize = 128 << 10;

pub enum Opened<'a> {
    /// One payload or frame, which may be damaged.
    Binary(Vec<u8>),
    /// With the rows to examine in its buffer.
    Text(Text<'a>),
}

pub fn open<'a>(
    source: &'a mut dyn Read,
    options: &Options,
    ledger: &mut Ledger,
) -> Result<Opened<'a>> {
    let mut start = Vec::new();
    source.take(1).read_to_end(&mut start)?;
    // A payload starts with its version, but text may start with the same byte.
    let starts_whole =
        start.first().is_some_and(|first| (1..=FORMAT_VERSION).contains(&(first >> 4)));
    if starts_whole || starts_bare(&start) {
        source.take(MAX_PAYLOAD_BYTES as u64).read_to_end(&mut start)?;
        if summary::inspect(&start).is_ok() || unpack(&start, &options.bare).is_ok() {
            return Ok(Opened::Binary(start));
        }
        ensure!(
            !start.starts_with(&[0x1f, 0x8b]),
            "this is compressed; pipe it through `gzip -dc`"
        );
        if options.charset.is_none() && !is_text(&start) {
            ensure!(
                start.len() <= MAX_PAYLOAD_BYTES,
                "this is not text, and no summary is longer than {MAX_PAYLOAD_BYTES} bytes"
            );
            return Ok(Opened::Binary(start));
        }
    }
    let decoded = DecodeReaderBytesBuilder::new()
        .encoding(options.charset)
        .bom_override(true)
        .utf8_passthru(true)
        .strip_bom(true)
        .build(Cursor::new(start).chain(source));
    let source = Box::new(decoded);
    let mut text = Text { source, buffer: Vec::new(), used: 0, line: 1, is_finished: false };
    text.refill()?;
    text.skip(options.skip, ledger)?;
    while !text.is_finished && text.rest().len() < MAX_ROW_BYTES && !has_sample(text.lines()) {
        text.refill()?;
    }
    ensure!(
        !text.rest().iter().take(64).any(|&byte| byte == 0),
        "this is neither a summary nor text; save it as CSV, or name its encoding, as in \
         --charset utf-16le"
    );
    Ok(Opened::Text(text))
}

/// A console's colours start with an escape, but text has no other control characters.
fn is_text(start: &[u8]) -> bool {
    start.iter().take(64).all(|&byte| byte >= b' ' || byte.is_ascii_whitespace() || byte == 0x1b)
}

fn has_sample(head: &[u8]) -> bool {
    let lines = head.split(|byte| matches!(byte, b'\n' | b'\r'));
    lines.filter(|line| line.first().is_some_and(|&first| first != b'#')).nth(SAMPLE_ROWS).is_some()
}

pub struct Text<'a> {
    source: Box<dyn Read + 'a>,
    buffer: Vec<u8>,
    used: usize,
    /// The number of the line on which the rest begins.
    pub line: u64,
    /// Whether the rest is all that is left. It then ends with a line end.
    pub is_finished: bool,
}

impl Text<'_> {
    /// What has been read and not yet used. A final CR may be half of a CRLF, so it waits.
    pub fn rest(&self) -> &[u8] {
        let rest = &self.buffer[self.used..];
        rest.strip_suffix(b"\r").unwrap_or(rest)
    }

    /// The whole lines of the rest.
    pub fn lines(&self) -> &[u8] {
        let rest = self.rest();
        &rest[..memrchr2(b'\n', b'\r', rest).map_or(0, |last| last + 1)]
    }

    pub fn consume(&mut self, bytes: usize, lines: u64) {
        (self.used, self.line) = (self.used + bytes, self.line + lines);
    }

    pub fn refill(&mut self) -> Result<()> {
        self.buffer.drain(..std::mem::take(&mut self.used));
        let kept = self.buffer.len();
        ensure!(
            kept < MAX_ROW_BYTES,
            "line {}: a row is longer than {} MiB, or a quote is not closed",
            self.line,
            MAX_ROW_BYTES >> 20
        );
        // Doubling keeps the work on a long row linear.
        let wanted = BLOCK_BYTES.max(kept).min(MAX_ROW_BYTES - kept);
        self.buffer.try_reserve(wanted + 1)?;
        let read = self.source.by_ref().take(wanted as u64).read_to_end(&mut self.buffer)?;
        self.is_finished = read < wanted;
        if self.is_finished && self.buffer.last().is_some_and(|&last| last != b'\n') {
            self.buffer.push(b'\n');
        }
        Ok(())
    }

    fn skip(&mut self, last: u64, ledger: &mut Ledger) -> Result<()> {
        while self.line <= last {
            match first_line(self.rest()) {
                Some((_, length)) => {
                    ledger.pass(Reason::Skipped, self.line);
                    self.consume(length, 1);
                }
                None if self.is_finished => break,
                None => self.refill()?,
            }
        }
        Ok(())
    }
}

/// The first line if it is whole, and its length with its end.
#[inline]
pub fn first_line(text: &[u8]) -> Option<(&[u8], usize)> {
    let end = memchr2(b'\n', b'\r', text)?;
    Some((&text[..end], end + if text[end..].starts_with(b"\r\n") { 2 } else { 1 }))
}

pub fn count_line_ends(text: &[u8]) -> u64 {
    memchr2_iter(b'\n', b'\r', text).filter(|&at| !text[at..].starts_with(b"\r\n")).count() as u64
}
