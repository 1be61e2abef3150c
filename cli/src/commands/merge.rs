//! `midq merge`

use anyhow::{Result, ensure};
use clap::Args;

use super::encoding::Output;
use crate::input::{Input, files_of};
use crate::merged::Merged;

#[derive(Args)]
#[command(
    after_help = "Summaries of different types merge. If all have one type, so has the result.\nThe channels of frames stay apart."
)]
#[command(mut_arg("files", files_of("summaries")))]
pub struct Arguments {
    /// Keep one summary for each device, as --by does, and not one for all
    #[arg(long)]
    each: bool,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    input: Input,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        self.output.keep_apart_from(&self.input)?;
        let keeps_names = self.each || self.input.options.by.is_some();
        let (mut merged, mut elements) = (Merged::new(self.output.capacity), Vec::new());
        let mut has_names = false;
        self.input.each_payload(|_, mut payload| {
            has_names |= payload.key.name != payload.channel;
            if !keeps_names {
                payload.key.name = payload.channel.take();
            }
            if !elements.contains(&payload.info.element) {
                elements.push(payload.info.element);
            }
            merged.add_payload(payload)
        })?;
        let summaries = merged.finish()?;
        ensure!(
            has_names || !keeps_names,
            "the payloads have no names; a table's are chosen with --by"
        );
        self.output.write(&summaries, elements.pop().filter(|_| elements.is_empty()))
    }
}
