//! A payload as consoles, modems and databases print it.

use anyhow::{Result, anyhow};
use base64::Engine;
use base64::engine::general_purpose::{STANDARD_NO_PAD, URL_SAFE_NO_PAD};
use midq::summary::{self, PayloadInfo};

use super::cell::bare;
use super::number;
use super::options::Decimal;

/// The checksum and the format's rules leave other text no real chance of passing.
pub fn is_payload(cell: &[u8]) -> bool {
    cell.len() >= 6 && !is_short_number(cell) && parse_labelled(cell).is_ok()
}

pub fn is_short_number(cell: &[u8]) -> bool {
    cell.len() <= 20 && number::is_number(cell, Decimal::Point)
}

/// Whether a line starts as a modem's replies do, with the likes of `+MSG:`.
pub fn is_from_modem(line: &[u8]) -> bool {
    let Some(rest) = line.strip_prefix(b"+") else { return false };
    let length = rest.iter().take_while(|byte| byte.is_ascii_uppercase()).count();
    length > 1 && matches!(rest.get(length), Some(b':' | b'='))
}

type Labelled<'a> = (Option<&'a [u8]>, Vec<u8>, PayloadInfo);

/// A payload, perhaps after a label such as `pump 7:`.
pub fn parse_labelled(cell: &[u8]) -> Result<Labelled<'_>> {
    const MAX_LABEL_WORDS: usize = 12;
    let mut error = match parse(cell) {
        Ok((bytes, info)) => return Ok((None, bytes, info)),
        Err(error) => error,
    };
    // What a modem prints before a payload names no device.
    let is_named = !is_from_modem(cell);
    let gaps: &[u8] = if is_named { b" \t:=" } else { b" \t:=," };
    let is_gap = |at: &usize| gaps.contains(&cell[*at]) && !b" \t".contains(&cell[at + 1]);
    for gap in (1..cell.len().saturating_sub(1)).filter(is_gap).take(MAX_LABEL_WORDS) {
        match parse(bare(&cell[gap + 1..])) {
            Ok((bytes, info)) => {
                let label = cell[..gap].trim_ascii_end();
                let label = label.strip_suffix(b":").unwrap_or(label);
                return Ok((is_named.then_some(label), bytes, info));
            }
            Err(later) if error.is_none() => error = later,
            Err(_) => {}
        }
    }
    Err(error.map_or_else(|| anyhow!("this is neither hexadecimal nor base64"), Into::into))
}

/// The error is none if the text is in neither encoding.
fn parse(text: &[u8]) -> Result<(Vec<u8>, PayloadInfo), Option<midq::Error>> {
    let unpadded = &text[..text.len() - text.iter().rev().take_while(|&&b| b == b'=').count()];
    let bytes = from_hex(text)
        .or_else(|| STANDARD_NO_PAD.decode(unpadded).ok())
        .or_else(|| URL_SAFE_NO_PAD.decode(unpadded).ok())
        .ok_or(None)?;
    let info = summary::inspect(&bytes).map_err(Some)?;
    Ok((bytes, info))
}

/// Takes `1208A8`, `12 08 a8`, `12:08:A8`, `\x1208a8` and `0x12, 0x8, 0xA8`.
fn from_hex(text: &[u8]) -> Option<Vec<u8>> {
    if text.iter().any(|byte| matches!(byte, b'g'..=b'w' | b'G'..=b'W')) {
        return None;
    }
    let mut bytes = Vec::new();
    for word in text.split(|byte| b" \t:,-\\".contains(byte)) {
        match word {
            [b'0', b'x' | b'X', digit] | [digit] => bytes.extend(hex::decode([b'0', *digit]).ok()?),
            [b'0', b'x' | b'X', digits @ ..] | [b'x', digits @ ..] | digits => {
                bytes.extend(hex::decode(digits).ok()?)
            }
        }
    }
    Some(bytes)
}
