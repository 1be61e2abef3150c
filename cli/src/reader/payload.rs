//! A payload as consoles, modems and databases print it.

use anyhow::{Result, anyhow, bail};
use base64::Engine;
use base64::engine::general_purpose::{STANDARD_NO_PAD, URL_SAFE_NO_PAD};
use midq::ElementType;
use midq::summary::{self, FORMAT_VERSION, PayloadInfo};

use super::cell::{bare, looks_encoded};
use super::number;
use super::options::{Decimal, Options};

pub const GIVE_THE_TYPES: &str =
    "for bare payloads or frames, give the channels' types, as in --bare u16,u16";

/// One summary's bytes, which have passed every check.
pub struct Part {
    pub bytes: Vec<u8>,
    pub info: PayloadInfo,
    pub is_bare: bool,
}

/// A whole payload, or each channel of a frame if `types` are given. Whole payloads can stand beside
/// bare ones, but belong to no channel of a frame.
pub fn unpack(bytes: &[u8], types: &[ElementType]) -> Result<Vec<Part>> {
    let whole = summary::inspect(bytes);
    match (whole, types.len()) {
        (Ok(info), 0 | 1) => Ok(vec![Part { bytes: bytes.into(), info, is_bare: false }]),
        (Ok(_), _) => bail!("this is a whole payload and no frame, so it needs no --bare"),
        (Err(error), 0) if starts_bare(bytes) => bail!("{error}; {GIVE_THE_TYPES}"),
        (Err(error), 0) => bail!(error),
        (Err(_), _) => match summary::split_frame(types.iter().copied(), bytes) {
            Ok(channels) => {
                let part =
                    |(bytes, info): (&[u8], _)| Part { bytes: bytes.into(), info, is_bare: true };
                Ok(channels.map(part).collect())
            }
            Err(error) => bail!("{error}, or --bare does not give its channels' types"),
        },
    }
}

/// Whether the first two bits are the version, as those of no whole payload and no UTF-8 are.
pub fn starts_bare(bytes: &[u8]) -> bool {
    bytes.first().is_some_and(|first| first >> 6 == FORMAT_VERSION)
}

/// The format's rules, and a whole payload's checksum, leave other text little chance of passing.
pub fn is_payload(cell: &[u8], options: &Options) -> bool {
    cell.len() >= 6 && !is_short_number(cell) && parse_labelled(cell, &options.bare).is_ok()
}

/// Whether a cell may be a frame whose types were not given, or given wrongly.
pub fn looks_bare(cell: &[u8]) -> bool {
    let mut endings = [cell].into_iter().chain(gaps(cell).map(|gap| bare(&cell[gap + 1..])));
    looks_encoded(cell)
        && !is_short_number(cell)
        && endings.any(|text| decode(text).is_some_and(|bytes| starts_bare(&bytes)))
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

/// A payload or a frame, perhaps after a label such as `pump 7:`.
pub fn parse_labelled<'a>(
    cell: &'a [u8],
    types: &[ElementType],
) -> Result<(Option<&'a [u8]>, Vec<Part>)> {
    let parse = |text| decode(text).map(|bytes| unpack(&bytes, types));
    let mut error = match parse(cell) {
        Some(Ok(parts)) => return Ok((None, parts)),
        outcome => outcome.and_then(Result::err),
    };
    for gap in gaps(cell) {
        let (label, text) = (cell[..gap].trim_ascii_end(), bare(&cell[gap + 1..]));
        match parse(text) {
            // With no checksum, the end of a damaged frame could pass, and its start be the label.
            Some(Ok(parts)) if parts[0].is_bare && is_among_bytes(label, text) => {}
            Some(Ok(parts)) => {
                let label = label.strip_suffix(b":").unwrap_or(label);
                // What a modem prints before a payload names no device.
                return Ok((Some(label).filter(|_| !is_from_modem(cell)), parts));
            }
            Some(Err(later)) if error.is_none() || label.ends_with(b":") => error = Some(later),
            _ => {}
        }
    }
    Err(error.unwrap_or_else(|| anyhow!("this is neither hexadecimal nor base64")))
}

/// Where a label may end.
fn gaps(cell: &[u8]) -> impl Iterator<Item = usize> {
    const MAX_LABEL_WORDS: usize = 12;
    let gaps: &[u8] = if is_from_modem(cell) { b" \t:=," } else { b" \t:=" };
    let is_gap = move |at: &usize| gaps.contains(&cell[*at]) && !b" \t".contains(&cell[at + 1]);
    (1..cell.len().saturating_sub(1)).filter(is_gap).take(MAX_LABEL_WORDS)
}

/// Whether the bytes of `text` are written one by one, and `label` ends with another.
fn is_among_bytes(label: &[u8], text: &[u8]) -> bool {
    let is_gap = |byte: &u8| b" \t:".contains(byte);
    let last = label.rsplit(is_gap).next().and_then(from_hex);
    text.iter().any(is_gap) && last.is_some_and(|bytes| bytes.len() == 1)
}

/// From hexadecimal or base64.
fn decode(text: &[u8]) -> Option<Vec<u8>> {
    let unpadded = &text[..text.len() - text.iter().rev().take_while(|&&b| b == b'=').count()];
    from_hex(text)
        .or_else(|| STANDARD_NO_PAD.decode(unpadded).ok())
        .or_else(|| URL_SAFE_NO_PAD.decode(unpadded).ok())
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
