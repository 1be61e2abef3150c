//! The account of a file's lines: each is data, the header, or passed over for a reason.

use std::collections::BTreeMap;

use anyhow::{Result, bail};

use super::options::Options;

/// Why a line is not data.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs)]
pub enum Reason {
    Skipped,
    Title,
    Units,
    RepeatedHeader,
    Comment,
    EmptyRow,
    EmptyCell,
    Total,
    DamagedRow,
    DamagedPayload,
    OtherEvent,
    OtherPort,
    Duplicate,
}

impl Reason {
    /// A noun, and what follows it.
    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Skipped => ("skipped line", ""),
            Self::Title => ("title row", ""),
            Self::Units => ("row", " of units"),
            Self::RepeatedHeader => ("repeated header", ""),
            Self::Comment => ("comment", ""),
            Self::EmptyRow => ("empty row", ""),
            Self::EmptyCell => ("empty cell", ""),
            Self::Total => ("row", " of totals"),
            Self::DamagedRow => ("damaged row", ""),
            Self::DamagedPayload => ("damaged payload", ""),
            Self::OtherEvent => ("event", " with no reading"),
            Self::OtherPort => ("uplink", " on other ports"),
            Self::Duplicate => ("repeated uplink", ""),
        }
    }
}

/// What became of a file's rows. A row with a quoted line break, or a JSON record, counts once.
#[derive(Debug, Default)]
pub struct Ledger {
    /// Whether a row gave the columns' names.
    pub has_header: bool,
    /// For each reason, how many rows were passed over and the line of the first.
    pub passed: BTreeMap<Reason, (u64, u64)>,
}

impl Ledger {
    pub(super) fn pass(&mut self, reason: Reason, line: u64) {
        self.pass_many(reason, 1, line);
    }

    pub(super) fn pass_many(&mut self, reason: Reason, count: u64, line: u64) {
        let (total, first) = self.passed.entry(reason).or_insert((0, line));
        (*total, *first) = (*total + count, line.min(*first));
    }

    /// Counts a damaged line if the user allows that, and otherwise fails with its `fault`.
    pub(super) fn damage(
        &mut self,
        reason: Reason,
        line: u64,
        options: &Options,
        fault: impl FnOnce() -> String,
    ) -> Result<()> {
        if !options.skip_damaged {
            bail!("line {line}: {}; --skip-damaged goes on without it", fault());
        }
        self.pass(reason, line);
        Ok(())
    }

    /// A sentence for each reason.
    pub fn notes(&self) -> impl Iterator<Item = String> {
        self.passed.iter().map(|(reason, &(count, line))| {
            let ((noun, rest), plural) = (reason.words(), if count == 1 { "" } else { "s" });
            format!("left out {count} {noun}{plural}{rest}, from line {line}")
        })
    }
}
