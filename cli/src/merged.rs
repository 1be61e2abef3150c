//! Summaries that grow as numbers and payloads arrive, one for each key.

use std::collections::hash_map::Entry;

use anyhow::Result;
use foldhash::HashMap;
use midq::summary::Focus;
use midq_cli::{Key, Payload, Values, make_room};

use crate::batch::Batch;
use crate::summaries::{AnySummary, Kind};

pub type Named<T> = (Key, T);

pub struct Merged {
    /// The room that a summary may grow to, unless one that is merged in has more.
    knots: usize,
    indices: HashMap<Key, usize>,
    totals: Vec<Named<Total>>,
}

#[derive(Default)]
struct Total {
    summary: Option<AnySummary>,
    waiting: Option<Batch>,
}

impl Merged {
    pub fn new(knots: usize) -> Self {
        Self { knots, indices: HashMap::default(), totals: Vec::new() }
    }

    pub fn add_payload(&mut self, mut payload: Payload) -> Result<()> {
        let knots = self.knots;
        let total = self.total(std::mem::take(&mut payload.key))?;
        match &mut total.waiting {
            Some(batch) if batch.can_take(&payload) => batch.push(&payload),
            waiting => {
                let is_one_type = match waiting {
                    Some(batch) => batch.element == payload.info.element,
                    None => total.summary.is_none(),
                };
                total.settle(knots)?;
                total.waiting = Some(Batch::of(&payload));
                // Types can clash, and the message must name this payload's place and not a later one.
                if !is_one_type {
                    total.settle(knots)?;
                }
            }
        }
        Ok(())
    }

    /// A summary that these values start has this `focus`, and is of at least this `kind`.
    pub fn add_values(&mut self, key: Key, values: Values, kind: Kind, focus: Focus) -> Result<()> {
        let knots = self.knots;
        let total = self.total(key)?;
        total.settle(knots)?;
        let summary = match &mut total.summary {
            Some(summary) => summary,
            none => none.insert(AnySummary::new(0, focus)?.to_kind(kind)?),
        };
        summary.extend(values, knots)
    }

    fn total(&mut self, key: Key) -> Result<&mut Total> {
        let index = match self.indices.entry(key) {
            Entry::Occupied(entry) => *entry.get(),
            Entry::Vacant(entry) => {
                make_room(self.totals.len())?;
                self.totals.push((entry.key().clone(), Total::default()));
                *entry.insert(self.totals.len() - 1)
            }
        };
        Ok(&mut self.totals[index].1)
    }

    pub fn finish(mut self) -> Result<Vec<Named<AnySummary>>> {
        put_in_order(&mut self.totals);
        let mut summaries = Vec::with_capacity(self.totals.len());
        for (key, mut total) in self.totals {
            total.settle(self.knots)?;
            summaries.extend(total.summary.map(|summary| (key, summary)));
        }
        Ok(summaries)
    }
}

impl Total {
    /// Merges the payloads that wait.
    fn settle(&mut self, knots: usize) -> Result<()> {
        let Some(batch) = self.waiting.take() else { return Ok(()) };
        match &mut self.summary {
            Some(summary) => summary.merge(&batch, knots),
            none if batch.is_single() => AnySummary::decode(&batch).map(|own| *none = Some(own)),
            none => none.insert(AnySummary::new(0, Focus::Even)?).merge(&batch, knots),
        }
    }
}

/// Groups stay in order of appearance, unless they have periods.
pub fn put_in_order<T>(groups: &mut [Named<T>]) {
    if groups.first().is_some_and(|(key, _)| key.period.is_some()) {
        groups.sort_unstable_by(|(a, _), (b, _)| a.cmp(b));
    }
}
