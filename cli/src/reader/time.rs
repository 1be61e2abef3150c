//! Reading times, and naming the periods that they fall in.

use std::fmt;

use anyhow::{Result, bail};
use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::fmt::strtime;
use jiff::tz::Offset;

use super::cell::quoted;
use super::options::{DateOrder, Every};

const HOUR: i64 = 3600;
pub const DAY: i64 = 24 * HOUR;

/// An hour, a day, or a week from Monday.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Period {
    /// Its length.
    pub every: Every,
    /// How many such periods have passed since the first of 1970.
    pub number: i64,
}

impl Every {
    /// The length in seconds, and the second at which period 0 starts.
    fn grid(self) -> (i64, i64) {
        match self {
            Self::Hour => (HOUR, 0),
            Self::Day => (DAY, 0),
            Self::Week => (7 * DAY, 4 * DAY),
        }
    }

    pub(super) fn period_of(self, second: i64) -> Period {
        let (length, origin) = self.grid();
        Period { every: self, number: (second - origin).div_euclid(length) }
    }
}

impl fmt::Display for Period {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let (length, origin) = self.every.grid();
        let start = Timestamp::from_second(self.number * length + origin).unwrap_or(Timestamp::MAX);
        let start = Offset::UTC.to_datetime(start);
        match self.every {
            Every::Hour => write!(formatter, "{}T{:02}:00", start.date(), start.hour()),
            _ => write!(formatter, "{}", start.date()),
        }
    }
}

/// Dates that mean one thing. With points, the day is first everywhere.
const CLEAR_DATES: [&str; 10] = [
    "%Y-%m-%d",
    "%Y/%m/%d",
    "%Y.%m.%d",
    "%d.%m.%Y",
    "%d %b %Y",
    "%d %B %Y",
    "%d-%b-%Y",
    "%d-%b-%y",
    "%b %d, %Y",
    "%B %d, %Y",
];
const DAY_FIRST: [&str; 5] = ["%d/%m/%Y", "%d-%m-%Y", "%d/%m/%y", "%d-%m-%y", "%d.%m.%y"];
const MONTH_FIRST: [&str; 5] = ["%m/%d/%Y", "%m-%d-%Y", "%m/%d/%y", "%m-%d-%y", "%m.%d.%y"];
const TIMES: [&str; 8] = [
    "%H:%M:%S%.f",
    "%H:%M",
    "%I:%M:%S%.f %p",
    "%I:%M %p",
    "%H:%M:%S%.f %z",
    "%H:%M:%S%.f %:z",
    "%H:%M:%S%.f UTC",
    "%H:%M:%S%.fZ",
];

/// Reads one column of times as seconds since 1970: in UTC if they have an offset, and otherwise
/// as written. Unless the order of dates is given, the first that shows it fixes it.
#[derive(Clone, Default)]
pub struct Clock {
    order: Option<DateOrder>,
}

impl Clock {
    pub fn new<'a>(given: Option<DateOrder>, first: impl Iterator<Item = &'a [u8]>) -> Self {
        let mut clock = Self { order: given };
        first.for_each(|cell| _ = clock.read(cell, 0));
        clock
    }

    /// None if the cell is not a time.
    pub fn read(&mut self, cell: &[u8], line: u64) -> Result<Option<i64>> {
        let Ok(text) = str::from_utf8(cell) else { return Ok(None) };
        if let Some(second) = clear_time(text) {
            return Ok(Some(second));
        }
        let [day_first, month_first] = [DAY_FIRST, MONTH_FIRST].map(|dates| spelt(text, &dates));
        // In 24/01/02, the year may be first too.
        let has_year = || text.split(|c: char| !c.is_ascii_digit()).take(3).any(|n| n.len() == 4);
        match (self.order, day_first, month_first) {
            (Some(DateOrder::DayFirst), second @ Some(_), _)
            | (Some(DateOrder::MonthFirst), _, second @ Some(_))
            | (_, second @ None, None) => return Ok(second),
            (None, Some(one), Some(other)) if one == other && has_year() => return Ok(day_first),
            (None, Some(_), None) if has_year() => self.order = Some(DateOrder::DayFirst),
            (None, None, Some(_)) if has_year() => self.order = Some(DateOrder::MonthFirst),
            (None, ..) => bail!(
                "line {line}: the date {} may be read in more than one order; say --dates \
                 day-first or --dates month-first",
                quoted(cell)
            ),
            (Some(_), ..) => {
                bail!("line {line}: {} has its day and month in the other order", quoted(cell))
            }
        }
        Ok(day_first.or(month_first))
    }
}

/// Whether a column's cells are times. Numbers are so only under a name that says it.
pub fn are_times<'a>(name: &str, cells: impl Iterator<Item = &'a [u8]>) -> bool {
    let name = name.to_lowercase();
    let says_time =
        name == "ts" || ["time", "date", "epoch"].iter().any(|word| name.contains(word));
    let is_time = |cell: &[u8]| {
        (says_time || fast_float2::parse::<f64, _>(cell).is_err())
            && !matches!(Clock::default().read(cell, 0), Ok(None))
    };
    // One may be damaged.
    let found: Vec<_> = cells.filter(|cell| !cell.is_empty()).take(5).map(is_time).collect();
    found.iter().filter(|&&is_time| is_time).count() * 2 > found.len()
}

pub fn is_time_of_day(cell: &[u8]) -> bool {
    TIMES.iter().any(|format| strtime::parse(format, cell).is_ok())
}

/// A time that has one meaning.
pub fn clear_time(text: &str) -> Option<i64> {
    if let Ok(number) = text.parse::<f64>() {
        return numeric(text, number);
    }
    let local = || at(text.parse().ok()?, Offset::UTC);
    let instant = text.parse().ok().map(Timestamp::as_second);
    instant.or_else(local).or_else(|| spelt(text, &CLEAR_DATES))
}

/// 20240131 or 20240131120000; or Unix time from 2001 to 2096, in seconds or down to nanoseconds.
fn numeric(text: &str, number: f64) -> Option<i64> {
    let mut seconds = [1.0, 1e3, 1e6, 1e9].into_iter().map(|unit| number / unit);
    let unix = seconds.find(|second| (1e9..4e9).contains(second)).map(|second| second as i64);
    unix.or_else(|| {
        let format =
            [(8, "%Y%m%d"), (14, "%Y%m%d%H%M%S")].into_iter().find(|f| f.0 == text.len())?;
        let time = DateTime::strptime(format.1, text).ok().filter(|time| time.year() >= 1900)?;
        at(time, Offset::UTC)
    })
}

/// One of the `dates`, perhaps followed by a time of day.
fn spelt(text: &str, dates: &[&str]) -> Option<i64> {
    dates.iter().find_map(|format| {
        let (date, length) = strtime::BrokenDownTime::parse_prefix(format, text).ok()?;
        let date = date.to_date().ok().filter(|date| date.year() >= 1000)?;
        let rest = text.get(length..)?;
        if rest.is_empty() {
            return at(date.into(), Offset::UTC);
        }
        let rest = rest.strip_prefix([' ', ',', 'T'])?.trim_start();
        let time = TIMES.iter().find_map(|format| strtime::parse(format, rest).ok())?;
        at(DateTime::from_parts(date, time.to_time().ok()?), time.offset().unwrap_or(Offset::UTC))
    })
}

fn at(time: DateTime, offset: Offset) -> Option<i64> {
    offset.to_timestamp(time).ok().map(Timestamp::as_second)
}
