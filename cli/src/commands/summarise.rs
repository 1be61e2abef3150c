//! `midq summarise`

use std::collections::hash_map::{Entry, HashMap};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use clap::Args;
use midq::ElementType;
use midq::summary::Focus;
use midq_cli::{Contents, Expect};

use super::encoding::Output;
use super::named;
use crate::input::{self, Input, Named, label, merge_by_name};
use crate::summaries::{AnySummary, Kind};

#[derive(Args)]
#[command(after_help = "All the files go into one summary, or with --by into one for each name.")]
pub struct Arguments {
    /// Where to be most precise: even, or tails, as for latencies
    #[arg(long, value_parser = focus, default_value = "even")]
    focus: Focus,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    input: Input,
}

fn focus(name: &str) -> Result<Focus, &'static str> {
    named(&[Focus::Even, Focus::Tails], name).ok_or("expected even or tails")
}

impl Arguments {
    pub fn run(mut self) -> Result<()> {
        self.input.options.as_float |= self.kind() != Kind::I64;
        let mut summaries = Vec::new();
        for path in &self.input.files {
            summaries.extend(self.summarise(path)?);
            summaries = merge_by_name(summaries, self.output.capacity)?;
        }
        self.output.write(&summaries, None)
    }

    /// Integers last until a value is not one, unless a float type has been chosen.
    fn kind(&self) -> Kind {
        match self.output.element {
            Some(ElementType::F32) => Kind::F32,
            Some(ElementType::F64) => Kind::F64,
            _ => Kind::I64,
        }
    }

    fn summarise(&self, path: &Path) -> Result<Vec<Named<AnySummary>>> {
        let new = |knots| AnySummary::new(knots, self.focus)?.to_kind(self.kind());
        let mut started = HashMap::new();
        let mut drain = |group: usize, values| match started.entry(group) {
            Entry::Occupied(entry) => AnySummary::extend(entry.into_mut(), values),
            Entry::Vacant(entry) => entry.insert(new(self.output.capacity)?).extend(values),
        };
        let contents = input::read(path, &self.input.options, Expect::Batches(&mut drain))?;
        let Contents::Column(column) = contents else { unreachable!("numbers were asked for") };
        let mut summaries = Vec::new();
        for (index, group) in column.groups.into_iter().enumerate() {
            // Many small groups would otherwise each take a whole summary's room.
            let small = || new(self.output.capacity.min(group.values.len()));
            let mut summary = started.remove(&index).map_or_else(small, Ok)?;
            summary.extend(group.values).with_context(|| label(path))?;
            summaries.push((group.name, summary));
        }
        let has_values = summaries.iter().any(|(_, any)| !any.is_empty());
        ensure!(has_values, "{}: there are no values", label(path));
        Ok(summaries)
    }
}
