//! Flash and worst-case stack of typical jobs, read from the firmware archives.

use anyhow::Result;

use crate::footprint::{Analysis, Footprint};
use crate::target::Target;

const JOBS: [&[&str]; 11] = [
    &["f32_sort"],
    &["u16_sort"],
    &["f32_select"],
    &["u16_select"],
    &["u16_select_many"],
    &["f32_select_read_only"],
    &["f32_sort", "f32_quantile"],
    &["i16_sort", "i16_quantile"],
    &["u16_sort", "u16_quantile_fixed"],
    &["f32_quantiles"],
    &["u16_summary_init", "u16_summary_push", "u16_summary_quantile_ratio", "u16_summary_encode"],
];

pub fn run() -> Result<()> {
    let (m0, m4f) = (Analysis::of(Target::M0)?, Analysis::of(Target::M4F)?);
    println!("\n### Bytes on Cortex-M0 / Cortex-M4F\n\n| calls | flash | stack |\n|---|---|---|");
    for job in JOBS {
        let names: Vec<_> = job.iter().map(|name| format!("midq_{name}")).collect();
        let names: Vec<_> = names.iter().map(String::as_str).collect();
        let (Footprint { flash, stack }, larger) = (m0.footprint(&names)?, m4f.footprint(&names)?);
        println!(
            "| {} | {flash} / {} | {stack} / {} |",
            job.join(", "),
            larger.flash,
            larger.stack
        );
    }
    Ok(())
}
