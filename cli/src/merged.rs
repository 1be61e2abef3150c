//! Summaries that grow as numbers and payloads arrive, one for each key.

use std::collections::hash_map::Entry;

use anyhow::Result;
use foldhash::HashMap;
use midq::summary::Focus;
use midq_cli::{Key, Payload, Values, make_room};

use crate::summaries::{AnySummary, Kind};

pub type Named<T> = (Key, T);

pub struct Merged {
    /// The room that a summary may grow to, unless one that is merged in has more.
    knots: usize,
    indices: HashMap<Key, usize>,
    summaries: Vec<Named<AnySummary>>,
}

impl Merged {
    pub fn new(knots: usize) -> Self {
        Self { knots, indices: HashMap::default(), summaries: Vec::new() }
    }

    pub fn add_payload(&mut self, mut payload: Payload) -> Result<()> {
        let (key, knots) = (std::mem::take(&mut payload.key), self.knots);
        let start = || AnySummary::decode(&payload);
        self.update(key, start, |summary| summary.merge_payload(&payload, knots))
    }

    /// A summary that these values start has this `focus`, and is of at least this `kind`.
    pub fn add_values(&mut self, key: Key, values: Values, kind: Kind, focus: Focus) -> Result<()> {
        let (knots, start) = (self.knots, || AnySummary::new(0, focus)?.to_kind(kind));
        self.update(key.clone(), start, |_| Ok(()))?;
        self.summaries[self.indices[&key]].1.extend(values, knots)
    }

    fn update(
        &mut self,
        key: Key,
        start: impl FnOnce() -> Result<AnySummary>,
        change: impl FnOnce(&mut AnySummary) -> Result<()>,
    ) -> Result<()> {
        match self.indices.entry(key) {
            Entry::Occupied(entry) => change(&mut self.summaries[*entry.get()].1),
            Entry::Vacant(entry) => {
                make_room(self.summaries.len())?;
                self.summaries.push((entry.key().clone(), start()?));
                entry.insert(self.summaries.len() - 1);
                Ok(())
            }
        }
    }

    pub fn finish(mut self) -> Vec<Named<AnySummary>> {
        put_in_order(&mut self.summaries);
        self.summaries
    }
}

/// Groups stay in order of appearance, unless they have periods.
pub fn put_in_order<T>(groups: &mut [Named<T>]) {
    if groups.first().is_some_and(|(key, _)| key.period.is_some()) {
        groups.sort_unstable_by(|(a, _), (b, _)| a.cmp(b));
    }
}
