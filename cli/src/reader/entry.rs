//! What tables and JSON have in common: entries, each with a value and perhaps a name and a time.

use anyhow::Result;

use super::cell::quoted;
use super::ledger::{Ledger, Reason};
use super::options::{Decimal, Options};
use super::time::{Clock, Period};

/// What tells one group of values from the others.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key {
    /// The device, or what the rows have in the columns `by`.
    pub name: Option<String>,
    /// With `every`, the period of their times.
    pub period: Option<Period>,
}

/// The chosen cells of one row or record.
pub struct Entry<'a> {
    pub line: u64,
    pub value: &'a [u8],
    pub name: Option<&'a [u8]>,
    pub time: Option<&'a [u8]>,
    /// In a table of several columns, the first other cell that is filled, where "Total" would be.
    pub label: Option<&'a [u8]>,
    /// An uplink's device and port, unless the user has said what to do with ports.
    pub channel: Option<(&'a [u8], u8)>,
}

/// What is known of the entries before they are read.
#[derive(Clone, Default)]
pub struct Plan {
    pub holds_payloads: bool,
    /// The name of the values' column.
    pub name: Option<String>,
    /// The decimal mark, if the format fixes it.
    pub decimal: Option<Decimal>,
    pub suggests_decimal_comma: bool,
    pub is_comma_separated: bool,
    /// Whether rows of totals may stand among the data.
    pub is_table: bool,
    /// Set by the first times, if they show the order of their dates.
    pub clock: Clock,
}

pub type Visit<'a> = &'a mut dyn FnMut(&Entry, &mut Ledger) -> Result<()>;

pub trait Entries {
    fn plan(&self) -> &Plan;

    /// Visits every entry, and accounts for every other line.
    fn pour(&mut self, ledger: &mut Ledger, visit: Visit) -> Result<()>;
}

/// The columns that a list names. One column's name may have a comma in it.
pub fn find_all<T>(list: &str, find: impl Fn(&str) -> Result<T>) -> Result<Vec<T>> {
    find(list).map(|one| vec![one]).or_else(|_| list.split(',').map(find).collect())
}

/// Several cells as one, if there are any. A name that holds the `joint` is quoted, so that two
/// lists never give one name.
#[inline]
pub fn join<'a>(
    mut cells: impl ExactSizeIterator<Item = &'a [u8]>,
    joint: u8,
    joined: &'a mut Vec<u8>,
) -> Option<&'a [u8]> {
    if cells.len() <= 1 {
        return cells.next();
    }
    joined.clear();
    for cell in cells {
        let quote: &[u8] = if joint != b' ' && cell.contains(&joint) { b"\"" } else { b"" };
        joined.extend([quote, cell, quote, &[joint]].into_iter().flatten());
    }
    Some(&joined[..joined.len() - 1])
}

/// Puts entries in their periods.
pub struct Timing<'a> {
    clock: Clock,
    options: &'a Options,
}

impl<'a> Timing<'a> {
    pub fn new(plan: &Plan, options: &'a Options) -> Self {
        Self { clock: plan.clock.clone(), options }
    }

    /// The entry's period, if periods are wanted. The outer option is empty for an entry that was
    /// passed over because it has no time.
    #[inline]
    pub fn period(&mut self, entry: &Entry, ledger: &mut Ledger) -> Result<Option<Option<Period>>> {
        let Some(every) = self.options.every else { return Ok(Some(None)) };
        let cell = entry.time.unwrap_or_default();
        let second = self.clock.read(cell, entry.line)?;
        if second.is_none() {
            let fault = || format!("{} is not a time, as 2024-01-31 12:00 is", quoted(cell));
            ledger.damage(Reason::DamagedRow, entry.line, self.options, fault)?;
        }
        Ok(second.map(|second| Some(every.period_of(second))))
    }
}
