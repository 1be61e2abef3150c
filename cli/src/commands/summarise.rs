//! `midq summarise`

use anyhow::{Context, Result, ensure};
use clap::Args;
use midq::ElementType;
use midq::summary::Focus;
use midq_cli::{Deliveries, Sinks};

use super::encoding::Output;
use super::named;
use crate::input::{self, Input, files_of, label};
use crate::merged::Merged;
use crate::summaries::Kind;

#[derive(Args)]
#[command(
    after_help = "All the files go into one summary, or with --by and --every into one for each\nname and period."
)]
#[command(mut_arg("files", files_of("numbers")))]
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
        self.output.keep_apart_from(&self.input)?;
        let (mut merged, mut deliveries) =
            (Merged::new(self.output.capacity), Deliveries::default());
        for path in &self.input.files {
            let mut add = |key, values| merged.add_values(key, values, self.kind(), self.focus);
            let sinks = Sinks {
                batches: Some(&mut |key, values| add(key.clone(), values)),
                deliveries: Some(&mut deliveries),
                ..Sinks::default()
            };
            let column = input::read(path, &self.input.options, sinks)?;
            for group in column.into_iter().flat_map(|column| column.groups) {
                add(group.key, group.values).with_context(|| label(path))?;
            }
        }
        let summaries = merged.finish()?;
        ensure!(summaries.iter().any(|(_, any)| !any.is_empty()), "there are no values");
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
}
