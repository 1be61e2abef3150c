//! Gathering entries into a column of numbers, perhaps in groups.

use std::mem::take;

use anyhow::{Context, Result, bail, ensure};
use foldhash::HashMap;

use super::cell::{group_name, quoted};
use super::entry::{Entries, Entry, Key, Timing};
use super::ledger::{Ledger, Reason};
use super::memory::make_room;
use super::number::{Parser, is_any_number};
use super::options::Options;
use super::time::Period;
use super::totals::{Sum, is_statistic};
use super::values::{Number, Values};

const MAX_NAMES: usize = 100_000;
const BATCH: usize = 1024;

/// Takes a group's key and a batch of its values. The last batch stays in the [`Group`].
pub type Drain<'a> = &'a mut dyn FnMut(&Key, Values) -> Result<()>;

/// A column of numbers.
#[derive(Debug)]
pub struct Column {
    /// Its name in the header.
    pub name: Option<String>,
    /// In order of appearance.
    pub groups: Vec<Group>,
}

/// The rows that share a key.
#[derive(Debug, Default)]
pub struct Group {
    /// Their name and period.
    pub key: Key,
    /// Their numbers.
    pub values: Values,
    /// With `keeps_rows`, the place of each in the file, which ascends.
    pub rows: Vec<u64>,
}

pub fn read(
    mut entries: Box<dyn Entries + '_>,
    options: &Options,
    drain: Option<Drain>,
    ledger: &mut Ledger,
) -> Result<Column> {
    let plan = entries.plan().clone();
    let mut collector = Collector {
        options,
        parser: Parser::new(
            options,
            plan.decimal,
            plan.suggests_decimal_comma,
            plan.is_comma_separated,
        ),
        timing: Timing::new(&plan, options),
        sentinels: options.missing.iter().filter_map(|text| text.parse().ok()).collect(),
        seeks_totals: plan.is_table && options.totals != Some(true),
        sums: Default::default(),
        are_all_labelled: true,
        has_header: plan.name.is_some(),
        entries: 0,
        last_total: None,
        groups: Vec::new(),
        names: HashMap::default(),
        indices: HashMap::default(),
        drain,
    };
    entries.pour(ledger, &mut |entry, ledger| collector.take(entry, ledger))?;
    if let Some((index, line)) = collector.last_total {
        collector.pass_total(line, "is the sum of the rows above", ledger)?;
        collector.groups[index].values.pop();
        collector.groups[index].rows.pop();
    }
    collector.parser.finish()?;
    Ok(Column { name: plan.name, groups: collector.groups })
}

struct Collector<'a, 'b> {
    options: &'a Options,
    parser: Parser,
    timing: Timing<'a>,
    /// The numbers that stand for no reading, however a cell spells them.
    sentinels: Vec<f64>,
    seeks_totals: bool,
    /// Of all the readings, and of those since the last total.
    sums: [Sum; 2],
    are_all_labelled: bool,
    has_header: bool,
    entries: u64,
    /// The group and line of the latest reading, if it is a total should no other follow.
    last_total: Option<(usize, u64)>,
    groups: Vec<Group>,
    names: HashMap<Vec<u8>, usize>,
    indices: HashMap<(usize, Option<Period>), usize>,
    drain: Option<Drain<'b>>,
}

impl Collector<'_, '_> {
    #[inline]
    fn take(&mut self, entry: &Entry, ledger: &mut Ledger) -> Result<()> {
        let &Entry { line, value: cell, label, .. } = entry;
        self.entries += 1;
        if let Some(label) = label.filter(|label| self.seeks_totals && is_statistic(label)) {
            return self.pass_total(line, &format!("is labelled {}", quoted(label)), ledger);
        }
        let number = match self.options.is_missing(cell) || self.is_sentinel(cell) {
            true => None,
            false => match self.parser.parse(cell, line)? {
                None => {
                    let fault = || not_a_number(entry, self.entries == 1, self.has_header);
                    return ledger.damage(Reason::DamagedRow, line, self.options, fault);
                }
                number => number,
            },
        };
        let Some(number) = number else {
            // A device that has only empty cells still has a name.
            if self.options.every.is_none() {
                self.index_of(entry, None)?;
            }
            ledger.pass(Reason::EmptyCell, line);
            return Ok(());
        };
        let (real, is_unlabelled) = (number.to_f64(), label.is_some_and(<[u8]>::is_empty));
        if self.seeks_totals
            && is_unlabelled
            && self.are_all_labelled
            && self.sums.iter().any(|sum| sum.is_summed_up_by(real, cell))
        {
            return self.pass_total(line, "has no label, and sums up the rows above", ledger);
        }
        let Some(period) = self.timing.period(entry, ledger)? else { return Ok(()) };
        let index = self.index_of(entry, period)?;
        if self.seeks_totals {
            let is_sum = label.is_none_or(<[u8]>::is_empty) && self.sums[0].is_plainly(real);
            self.last_total = is_sum.then_some((index, line));
            self.sums.iter_mut().for_each(|sum| sum.add(real));
            self.are_all_labelled &= !is_unlabelled;
        }
        self.push(index, number, entry)
    }

    #[inline]
    fn is_sentinel(&self, cell: &[u8]) -> bool {
        !self.sentinels.is_empty()
            && self.parser.peek(cell).is_some_and(|real| self.sentinels.contains(&real))
    }

    fn pass_total(&mut self, line: u64, sign: &str, ledger: &mut Ledger) -> Result<()> {
        ensure!(
            self.options.totals.is_some(),
            "line {line} {sign}; say --totals no to leave such rows out, or --totals yes to count them"
        );
        self.sums[1] = Sum::default();
        ledger.pass(Reason::Total, line);
        Ok(())
    }

    #[inline]
    fn push(&mut self, index: usize, number: Number, entry: &Entry) -> Result<()> {
        let (Group { key, values, rows }, line) = (&mut self.groups[index], entry.line);
        if let Some(drain) = &mut self.drain
            && values.len() >= BATCH
        {
            drain(key, take(values)).with_context(|| format!("by line {line}"))?;
        }
        if !values.reserve() || self.options.keeps_rows && rows.try_reserve(1).is_err() {
            bail!("line {line}: out of memory; `midq summarise` reads any amount");
        }
        ensure!(
            values.push(number) || values.retype(number),
            "line {line}: no 64-bit type holds both {} and the numbers above it exactly; \
             --as-float rounds them",
            quoted(entry.value)
        );
        rows.extend(self.options.keeps_rows.then_some(self.entries));
        Ok(())
    }

    #[inline]
    fn index_of(&mut self, entry: &Entry, period: Option<Period>) -> Result<usize> {
        if entry.name.is_none() && period.is_none() && !self.groups.is_empty() {
            return Ok(0);
        }
        let (cell, line) = (entry.name.unwrap_or_default(), entry.line);
        let name = self.names.get(cell).copied().unwrap_or(self.names.len());
        if name == self.names.len() {
            ensure!(name < MAX_NAMES, "line {line}: there are over {MAX_NAMES} groups");
            self.names.insert(cell.to_vec(), name);
        }
        if let Some(&index) = self.indices.get(&(name, period)) {
            return Ok(index);
        }
        make_room(self.groups.len())?;
        self.indices.insert((name, period), self.groups.len());
        let key = Key { name: entry.name.map(|name| group_name(name, line)).transpose()?, period };
        self.groups.push(Group { key, ..Group::default() });
        Ok(self.groups.len() - 1)
    }
}

fn not_a_number(entry: &Entry, is_first: bool, has_header: bool) -> String {
    let cell = entry.value;
    let words: Vec<_> = cell.split(u8::is_ascii_whitespace).filter(|w| !w.is_empty()).collect();
    let has_number = words.iter().any(|word| is_any_number(word));
    let hint = if is_first
        && !has_header
        && cell.first().is_some_and(u8::is_ascii_alphabetic)
        && has_number
    {
        "; say --header yes if it names the column, or --delimiter space if spaces separate columns"
    } else if is_first && entry.label.is_none() && words.len() > 1 && has_number {
        "; if spaces separate columns, say --delimiter space"
    } else if !cell.iter().any(u8::is_ascii_digit) || cell.starts_with(b"#") {
        "; name it in --missing to count it as empty"
    } else {
        ""
    };
    format!("{} is not a number{hint}", quoted(cell))
}
