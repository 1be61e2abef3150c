//! What a cell looks like.

use anyhow::{Result, anyhow};

pub const NAME_THE_CHARSET: &str = "name its encoding, as in --charset windows-1252";

/// A cell without its quotes and padding.
#[inline(always)]
pub fn bare(cell: &[u8]) -> &[u8] {
    match cell.trim_ascii() {
        [b'"', inner @ .., b'"'] => inner.trim_ascii(),
        trimmed => trimmed,
    }
}

/// Users' text for a message: short, and with nothing that a terminal would act on.
pub fn quoted(text: &[u8]) -> String {
    const LONGEST: usize = 60;
    let shown = String::from_utf8_lossy(&text[..text.len().min(LONGEST)]);
    format!("{shown:?}{}", if text.len() > LONGEST { "…" } else { "" })
}

/// Replacing bad bytes would make one group of two names, so they are refused.
pub fn group_name(cell: &[u8], line: u64) -> Result<String> {
    let name = str::from_utf8(cell)
        .map_err(|_| anyhow!("line {line}: {} is not UTF-8; {NAME_THE_CHARSET}", quoted(cell)))?;
    // An apostrophe keeps a spreadsheet from running a name as a formula.
    let bare = name.strip_prefix('\'').filter(|rest| rest.starts_with(['=', '+', '-', '@']));
    Ok(bare.unwrap_or(name).into())
}

/// Whether text that starts with `#` starts with a spreadsheet's error, and so is no comment.
pub fn is_spreadsheet_error(text: &[u8]) -> bool {
    const ERRORS: [&str; 8] =
        ["#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#ERROR!"];
    ERRORS.iter().any(|error| text.starts_with(error.as_bytes()))
}

/// Whether a cell is a number, a time, a placeholder for one, or a payload, even a damaged one.
pub fn is_value(cell: &[u8]) -> bool {
    const PLACEHOLDERS: [&str; 11] =
        ["na", "n/a", "nan", "null", "none", "nil", "inf", "infinity", "-", "--", "?"];
    let unsigned = cell.strip_prefix(b"-").or(cell.strip_prefix(b"+")).unwrap_or(cell);
    let is_figure = |byte: &u8| !byte.is_ascii_alphabetic() || b"eETZ".contains(byte);
    starts_with_digit(cell) && cell.iter().all(is_figure)
        || [cell, unsigned].iter().any(|text| {
            PLACEHOLDERS.iter().any(|known| known.as_bytes().eq_ignore_ascii_case(text))
        })
        || is_spreadsheet_error(cell)
        || looks_encoded(cell)
}

/// Whether a cell is more like a value, even one such as `12 V`, than like a column's name.
pub fn looks_like_data(cell: &[u8]) -> bool {
    starts_with_digit(cell) || is_value(cell)
}

/// Whether a cell is what a logger writes for a failed reading. It could still name a column.
pub fn is_failure(cell: &[u8]) -> bool {
    const WORDS: &str = "bad disconnected err error fail failed failure fault invalid missing nodata \
        offline ol overflow overrange ovf timedout timeout unavailable unknown";
    // Without punctuation, a code or a reason, as in "<no data>", "ERR-3" or "error: no reply".
    let start = cell.iter().take_while(|&&byte| byte != b':');
    let word = start.filter(|byte| byte.is_ascii_alphabetic()).map(u8::to_ascii_lowercase);
    let is_code = matches!(cell, [b'E', b'0'..=b'9', .., b'0'..=b'9']);
    let is_filler = cell.len() > 1 && cell.iter().all(|byte| b"?*#-.".contains(byte));
    is_code || is_filler || WORDS.split(' ').any(|known| word.clone().eq(known.bytes()))
}

/// Whether two names are of one series, as `pump1` is with `pump12`, and `a` with the `b` after it.
pub fn is_sibling(name: &[u8], later: &[u8]) -> bool {
    let stem = |name: &[u8]| {
        name.iter().copied().filter(|byte| !byte.is_ascii_digit()).collect::<Vec<_>>()
    };
    match (name, later) {
        ([letter], [next]) => letter.is_ascii_alphabetic() && letter + 1 == *next,
        _ => name.iter().any(u8::is_ascii_digit) && stem(name) == stem(later),
    }
}

fn starts_with_digit(cell: &[u8]) -> bool {
    String::from_utf8_lossy(cell)
        .chars()
        .find(|c| c.is_alphanumeric())
        .is_some_and(char::is_numeric)
}

/// Whether a cell ends with what is more like a payload than like a name.
pub fn looks_encoded(cell: &[u8]) -> bool {
    let words = || cell.rsplit(|byte| b" \t:,\"".contains(byte)).filter(|word| !word.is_empty());
    let is_hex = |word: &[u8]| word.iter().all(u8::is_ascii_hexdigit);
    let is_byte = |word: &&[u8]| word.starts_with(b"0x") || word.len() == 2 && is_hex(word);
    let last = words().next().unwrap_or_default();
    let last = last.strip_prefix(b"\\x").unwrap_or(last);
    last.len() >= 12 && is_hex(last)
        || words().take_while(is_byte).count() >= 6
        || last.len() >= 16
            && last.iter().all(|byte| byte.is_ascii_alphanumeric() || b"+/=".contains(byte))
            && last.iter().filter(|byte| !byte.is_ascii_lowercase()).count() > last.len() / 3
            && !last.iter().all(u8::is_ascii_uppercase)
}

pub fn is_named(cell: &[u8], wanted: &str) -> bool {
    let plain = |name: &str| name.trim().to_lowercase().replace('_', " ");
    plain(&String::from_utf8_lossy(cell)) == plain(wanted)
}
