//! The short way through rows that need no judgement, which are nearly all of a large file.
//!
//! Nothing here fails or changes what was read. It stops at the first row that it is unsure of, and
//! leaves that to the general way.

use std::ops::Range;

use super::rows::{Delimiter, Marks, is_simply_quoted};

const EACH_BYTE: u128 = u128::MAX / 0xff;
const ZEROS: u128 = EACH_BYTE * b'0' as u128;
/// Masks of the last 1 to 16 bytes.
const LAST_BYTES: [u128; 16] = {
    let (mut masks, mut index) = ([0; 16], 0);
    while index < 16 {
        masks[index] = u128::MAX << (8 * (15 - index));
        index += 1;
    }
    masks
};

/// Which cells of a row are wanted.
#[derive(Clone, Copy)]
pub struct Picks {
    pub value: usize,
    /// Where a row of totals says so.
    pub label: Option<usize>,
    pub group: Option<usize>,
}

/// The wanted cells, as they stand in `text`, with any quotes and padding.
pub struct PlainRow<'a> {
    pub text: &'a [u8],
    pub value: Range<usize>,
    pub label: &'a [u8],
    pub group: &'a [u8],
}

/// Offers rows until one is declined or has the wrong width. Returns the bytes and rows taken.
/// `starts` is scratch, with a place for each cell and one more.
#[inline(always)]
pub fn take_rows(
    text: &[u8],
    delimiter: Delimiter,
    starts: &mut [usize],
    picks: Picks,
    mut take: impl FnMut(PlainRow) -> bool,
) -> (usize, u64) {
    let (mut start, mut rows) = (0, 0);
    let mut marks = Marks::new(text, delimiter.byte(), 0);
    while delimiter != Delimiter::Blanks
        && let Some(next) = cut_row(text, start, &mut marks, starts)
    {
        let cell = |index: usize| starts[index]..starts[index + 1] - 1;
        let label = picks.label.map_or(&[][..], |index| &text[cell(index)]);
        let group = picks.group.map_or(&[][..], |index| &text[cell(index)]);
        if !take(PlainRow { text, value: cell(picks.value), label, group }) {
            break;
        }
        (start, rows) = (next, rows + 1);
    }
    (start, rows)
}

/// Finds where each cell starts, and returns where the next row does.
#[inline(always)]
fn cut_row(text: &[u8], start: usize, marks: &mut Marks, starts: &mut [usize]) -> Option<usize> {
    let [first, inner @ .., last] = starts else { return None };
    if *text.get(start)? == b'#' {
        return None;
    }
    *first = start;
    let mut from = start;
    for next in inner {
        let end = cell_end(text, from, marks).filter(|&end| text[end] == marks.separator)?;
        (*next, from) = (end + 1, end + 1);
    }
    let end = cell_end(text, from, marks)?;
    *last = end + 1;
    match text[end] {
        b'\n' => Some(end + 1),
        b'\r' if text.get(end + 1) == Some(&b'\n') => Some(marks.next()? + 1),
        _ => None,
    }
}

#[inline(always)]
fn cell_end(text: &[u8], start: usize, marks: &mut Marks) -> Option<usize> {
    let end = marks.next()?;
    (text[start] != b'"' || is_simply_quoted(&text[start..end])).then_some(end)
}

/// A number such as `-12.5`, in at most 16 bytes after its sign.
pub struct Short {
    pub value: f64,
    pub has_mark: bool,
}

/// Reads the digits eight at a time, from the bytes of `text` that end with the cell.
#[inline(always)]
pub fn short_number(text: &[u8], cell: Range<usize>, mark: u8) -> Option<Short> {
    const POWERS: [f64; 16] =
        [1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15];
    let is_negative = text[cell.start] == b'-';
    let length = cell.len().wrapping_sub(usize::from(is_negative));
    let window = u128::from_le_bytes(*text[..cell.end].last_chunk()?);
    let digits = (window ^ ZEROS) & LAST_BYTES.get(length.wrapping_sub(1))?;
    let others = non_digits(digits);
    let sign = u64::from(is_negative) << 63;
    if others == 0 {
        let value = f64::from_bits(sixteen_digits(digits)?.to_bits() | sign);
        return Some(Short { value, has_mark: false });
    }
    let decimals = others.leading_zeros() as usize / 8;
    let (through_mark, fraction) = (others ^ (others - 1), LAST_BYTES[decimals] << 8);
    if through_mark != !fraction || text[cell.end - 1 - decimals] != mark || length == 1 {
        return None;
    }
    // The digits before the mark move up into its place.
    let whole = sixteen_digits((digits & fraction) | ((digits << 8) & through_mark))?;
    // Both operands are exact, so the quotient is the nearest double.
    let value = f64::from_bits((whole / POWERS[decimals]).to_bits() | sign);
    Some(Short { value, has_mark: true })
}

/// None if a double may not hold it.
#[inline(always)]
fn sixteen_digits(digits: u128) -> Option<f64> {
    let (high, low) = (digits as u64, (digits >> 64) as u64);
    let whole = 100_000_000 * eight_digits(high) + eight_digits(low);
    (whole < 1 << f64::MANTISSA_DIGITS).then_some(whole as i64 as f64)
}

/// An integer of up to 19 digits, which cannot overflow.
#[inline(always)]
pub fn integer(cell: &[u8]) -> Option<i128> {
    let digits = cell.strip_prefix(b"-").unwrap_or(cell);
    if !(1..=19).contains(&digits.len()) {
        return None;
    }
    let (eights, rest) = digits.as_chunks();
    let mut size = 0u64;
    for &eight in eights {
        let digits = u64::from_le_bytes(eight) ^ ZEROS as u64;
        size =
            (non_digits(digits.into()) == 0).then(|| 100_000_000 * size + eight_digits(digits))?;
    }
    for digit in rest.iter().map(|byte| byte.wrapping_sub(b'0')) {
        size = (digit < 10).then(|| 10 * size + u64::from(digit))?;
    }
    Some(if digits.len() < cell.len() { -i128::from(size) } else { size.into() })
}

/// The top bit of each byte that is above 9, and perhaps of the byte after it.
#[inline(always)]
fn non_digits(digits: u128) -> u128 {
    (digits.wrapping_add(EACH_BYTE * 0x76) | digits) & (EACH_BYTE * 0x80)
}

/// The number whose digits are these bytes, from the lowest. Each step joins neighbouring groups.
#[inline(always)]
fn eight_digits(digits: u64) -> u64 {
    let pairs = (digits.wrapping_mul(1 + (10 << 8)) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul(1 + (100 << 16)) >> 16) & 0x0000_ffff_0000_ffff;
    fours.wrapping_mul(1 + (10_000 << 32)) >> 32
}
