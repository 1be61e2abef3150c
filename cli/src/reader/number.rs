//! Reading numbers without guessing what a point or a comma means.

use anyhow::{Result, bail};

use super::cell::quoted;
use super::options::{Decimal, Options};
use super::values::{EXACT_LIMIT, Number};

impl Decimal {
    /// This mark, and the one that groups thousands beside it.
    fn bytes(self) -> (u8, u8) {
        if self == Self::Point { (b'.', b',') } else { (b',', b'.') }
    }
}

const SETTLE: &str = "say --decimal point or --decimal comma";

/// Reads one column. Unless the mark is given, the first cell that has one fixes it.
pub struct Parser {
    mark: Option<Decimal>,
    is_given: bool,
    /// The first cell with a mark, for as long as every mark might be grouping thousands.
    doubt: Option<(u64, Vec<u8>)>,
    /// Points that always have three decimals are usual, so they are doubted only with a reason.
    doubts_points: bool,
    /// Whether numbers without a mark are a reason, as in 987 beside 1.234.
    bare_numbers_raise_doubt: bool,
    as_float: bool,
    scratch: Vec<u8>,
}

impl Parser {
    /// `fixed` is the mark that the file's format prescribes.
    pub fn new(
        options: &Options,
        fixed: Option<Decimal>,
        suggests_comma: bool,
        is_comma_separated: bool,
    ) -> Self {
        Self {
            mark: options.decimal.or(fixed),
            is_given: options.decimal.is_some(),
            doubt: None,
            doubts_points: suggests_comma,
            bare_numbers_raise_doubt: !is_comma_separated,
            as_float: options.as_float,
            scratch: Vec::new(),
        }
    }

    /// A cell's number, from which nothing is learnt about the mark.
    pub fn peek(&self, cell: &[u8]) -> Option<f64> {
        let number = parse_with(cell, self.mark_for(cell), self.is_given, &mut Vec::new());
        number.map(Number::to_f64)
    }

    fn mark_for(&self, cell: &[u8]) -> Decimal {
        self.mark.or_else(|| last_mark(cell)).unwrap_or(Decimal::Point)
    }

    /// Takes note of a number without a mark.
    #[inline(always)]
    fn see_bare(&mut self, value: f64) {
        if self.bare_numbers_raise_doubt && value.abs() >= 10.0 {
            (self.doubts_points, self.bare_numbers_raise_doubt) = (true, false);
        }
    }

    /// None if the cell is not a number.
    #[inline]
    pub fn parse(&mut self, cell: &[u8], line: u64) -> Result<Option<Number>> {
        let (own, mark) = (last_mark(cell), self.mark_for(cell));
        let Some(number) = parse_with(cell, mark, self.is_given, &mut self.scratch) else {
            if !self.is_given && is_any_number(cell) {
                bail!(
                    "line {line}: {} groups its digits, or has another decimal mark than the \
                     numbers above; {SETTLE}",
                    quoted(cell)
                );
            }
            return Ok(None);
        };
        if own.is_none() {
            self.see_bare(number.to_f64());
        } else if !self.is_given {
            if !could_be_thousands(cell) {
                self.doubt = None;
            } else if self.mark.is_none() {
                self.doubt = Some((line, cell.to_vec()));
            }
            self.mark = Some(mark);
        }
        Ok(Some(if self.as_float { Number::Real(number.to_f64()) } else { number }))
    }

    /// Fails if the whole column has left a mark in doubt.
    pub fn finish(&self) -> Result<()> {
        match &self.doubt {
            Some((line, cell)) if self.mark == Some(Decimal::Comma) || self.doubts_points => {
                bail!("line {line}: {} may have decimals or thousands; {SETTLE}", quoted(cell))
            }
            _ => Ok(()),
        }
    }
}

/// Whether a cell is a number with this decimal mark, and perhaps with its thousands grouped.
pub fn is_number(cell: &[u8], mark: Decimal) -> bool {
    parse_with(cell, mark, true, &mut Vec::new()).is_some()
}

pub fn is_any_number(cell: &[u8]) -> bool {
    is_number(cell, Decimal::Point) || is_number(cell, Decimal::Comma)
}

fn last_mark(cell: &[u8]) -> Option<Decimal> {
    let mark = cell.iter().rfind(|byte| matches!(byte, b'.' | b','))?;
    Some(if *mark == b'.' { Decimal::Point } else { Decimal::Comma })
}

fn split_sign(text: &[u8]) -> (bool, &[u8]) {
    match text {
        [b'-', rest @ ..] | [0xe2, 0x88, 0x92, rest @ ..] => (true, rest),
        [b'+', rest @ ..] | rest => (false, rest),
    }
}

/// Whether a number with one mark is like 1,234 or -12.345.
fn could_be_thousands(cell: &[u8]) -> bool {
    let (_, text) = split_sign(cell);
    matches!(text, [b'1'..=b'9', .., b'.' | b',', b'0'..=b'9', b'0'..=b'9', b'0'..=b'9'])
        && text.len() <= 7
}

/// Rewrites a number as a program would write it, and parses that.
fn parse_with(cell: &[u8], mark: Decimal, may_group: bool, plain: &mut Vec<u8>) -> Option<Number> {
    if mark == Decimal::Point
        && let Ok(real) = fast_float2::parse::<f64, _>(cell)
        && real.abs() < EXACT_LIMIT
    {
        return Some(Number::Real(real));
    }
    let (point, grouper) = mark.bytes();
    let (is_negative, mut rest) = split_sign(cell);
    plain.clear();
    plain.push(if is_negative { b'-' } else { b'+' });
    let digits = |text: &[u8]| text.iter().take_while(|byte| byte.is_ascii_digit()).count();
    if may_group && (1..=3).contains(&digits(rest)) && rest[0] != b'0' {
        let groupers: [&[u8]; 6] =
            [&[grouper], b" ", b"'", "\u{a0}".as_bytes(), "\u{202f}".as_bytes(), "’".as_bytes()];
        while let (group, after) = rest.split_at(digits(rest))
            && let Some(next) = groupers.iter().find_map(|grouper| after.strip_prefix(*grouper))
            && digits(next) == 3
        {
            plain.extend(group);
            rest = next;
        }
    }
    let swap = |&byte: &u8| match byte {
        _ if byte == point => b'.',
        _ if byte == grouper => b',',
        _ => byte,
    };
    plain.extend(rest.iter().map(swap));
    let real = fast_float2::parse::<f64, _>(&plain).ok()?;
    if real.abs() < EXACT_LIMIT {
        return Some(Number::Real(real));
    }
    let (whole, fraction) = plain.split_at(1 + digits(&plain[1..]));
    if fraction.strip_prefix(b".").unwrap_or(fraction).iter().all(|&byte| byte == b'0')
        && let Ok(integer) = str::from_utf8(whole).ok()?.parse::<i128>()
        && (i64::MIN.into()..=u64::MAX.into()).contains(&integer)
    {
        return Some(Number::from_integer(integer));
    }
    // An infinity must be spelt out, and not be a number that has overflowed.
    (real.is_finite() || real.is_infinite() && plain[1].eq_ignore_ascii_case(&b'i'))
        .then_some(Number::Real(real))
}
