//! `midq merge`

use anyhow::{Result, ensure};
use clap::Args;

use super::encoding::Output;
use crate::input::{Input, merge_by_device};

#[derive(Args)]
#[command(
    after_help = "Summaries of different types merge. If all have one type, so has the result."
)]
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
        let mut payloads = Vec::new();
        for path in &self.input.files {
            payloads.extend(self.input.payloads(path)?);
        }
        if self.each || self.input.options.by.is_some() {
            let has_names = payloads.iter().any(|payload| payload.device.is_some());
            ensure!(has_names, "the payloads have no names; a table's are chosen with --by");
        } else {
            payloads.iter_mut().for_each(|payload| payload.device = None);
        }
        let first = payloads[0].info.element;
        let shared = payloads.iter().all(|payload| payload.info.element == first).then_some(first);
        self.output.write(&merge_by_device(&payloads, self.output.capacity)?, shared)
    }
}
