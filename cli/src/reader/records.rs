//! Splitting JSON into records: values that follow each other, or the elements of arrays.

use anyhow::{Result, bail};
use serde::de::IgnoredAny;

use super::text::{count_line_ends, first_line};

/// Whether text is JSON, and not a table or a log that starts with a bracket.
pub fn is_json(text: &[u8]) -> bool {
    let text = text.trim_ascii_start();
    match (text.first(), text.get(1..).unwrap_or_default().trim_ascii_start().first()) {
        (Some(b'{'), Some(b'"' | b'}')) | (Some(b'['), Some(b'{')) => true,
        (Some(b'['), _) => {
            serde_json::from_slice::<IgnoredAny>(text).map_or_else(|e| e.is_eof(), |_| true)
        }
        _ => false,
    }
}

/// Fails if JSON starts after a few lines that are not, since a table would make nonsense of it.
pub fn refuse_late_json(mut text: &[u8], first: u64) -> Result<()> {
    for line in first..first + 5 {
        let Some((_, length)) = first_line(text) else { break };
        if matches!(text, [b'{' | b'[', ..]) && is_json(text) {
            bail!("line {line} starts JSON, but the lines above do not; say --skip {}", line - 1);
        }
        text = &text[length..];
    }
    Ok(())
}

pub enum Piece<'a> {
    /// Probably one record, and otherwise to be split with more care.
    Line(&'a str),
    Record(&'a [u8]),
    EmptyLine,
    /// A line that is not JSON, and why.
    Damaged(String),
}

#[derive(Default)]
pub struct Records {
    is_in_array: bool,
    is_within_line: bool,
}

impl Records {
    /// Visits the pieces of `block`, from line `first`, and returns the bytes and lines that they
    /// took. `visit` returns false for a [`Piece::Line`] that is not one record.
    pub fn split(
        &mut self,
        block: &[u8],
        first: u64,
        is_last: bool,
        mut visit: impl FnMut(Piece, u64) -> Result<bool>,
    ) -> Result<(usize, u64)> {
        let (mut used, mut line) = (0, first);
        while let rest @ [byte, ..] = &block[used..] {
            let is_at_start = !self.is_in_array && !self.is_within_line;
            if is_at_start
                && let Some((text, length)) = first_line(rest)
                && match text.trim_ascii() {
                    [] => visit(Piece::EmptyLine, line)?,
                    [b'{', .., b'}'] => match str::from_utf8(text) {
                        Ok(text) => visit(Piece::Line(text), line)?,
                        Err(_) => false,
                    },
                    _ => false,
                }
            {
                (used, line) = (used + length, line + 1);
                continue;
            }
            let length = match byte {
                b'\r' if rest.starts_with(b"\r\n") => 2,
                b' ' | b'\t' | b'\n' | b'\r' | b',' => 1,
                b'[' | b']' if self.is_in_array == (*byte == b']') => {
                    self.is_in_array = !self.is_in_array;
                    1
                }
                _ => match self.record(rest, line, is_last)? {
                    Some((piece, length)) => visit(piece, line).map(|_| length)?,
                    None => break,
                },
            };
            self.is_within_line = !matches!(rest[length - 1], b'\n' | b'\r');
            (used, line) = (used + length, line + count_line_ends(&rest[..length]));
        }
        if is_last && self.is_in_array {
            visit(Piece::Damaged("the file ends inside an array".into()), line - 1)?;
        }
        Ok((used, line - first))
    }

    /// The first record and its length, unless it may go on in the next block.
    fn record<'a>(
        &mut self,
        text: &'a [u8],
        line: u64,
        is_last: bool,
    ) -> Result<Option<(Piece<'a>, usize)>> {
        let mut values = serde_json::Deserializer::from_slice(text).into_iter::<IgnoredAny>();
        let Some(Err(error)) = values.next() else {
            let length = values.byte_offset();
            return Ok((length < text.len()).then(|| (Piece::Record(&text[..length]), length)));
        };
        let Some((own, length)) = first_line(text).filter(|_| is_last || !error.is_eof()) else {
            return Ok(None);
        };
        let fault = format!("this is not JSON: {}", cause(&error));
        if error.is_eof() && self.is_in_array {
            self.is_in_array = false;
            return Ok(Some((Piece::Damaged("the file ends inside a record".into()), text.len())));
        } else if self.is_in_array || own.trim_ascii() == b"{" {
            // Where records are not lines, nothing shows where the next one starts.
            bail!("line {}: {fault}", line + error.line().saturating_sub(1) as u64);
        }
        Ok(Some((Piece::Damaged(fault), length)))
    }
}

/// An error without its place, which is counted from the record's start.
pub fn cause(error: &serde_json::Error) -> String {
    let text = error.to_string();
    text.rsplit_once(" at line ").map_or(&*text, |(cause, _)| cause).escape_debug().to_string()
}
