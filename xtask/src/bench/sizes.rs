//! Flash and worst-case stack of typical jobs, read from the firmware archives.

use anyhow::Result;

use crate::footprint::{Analysis, Footprint};
use crate::target::Target;

const JOBS: &[&[&str]] = &[
    &["f32_sort"],
    &["u16_sort"],
    &["u16_sort_with_scratch"],
    &["f32_select"],
    &["u16_select"],
    &["u16_select_many"],
    &["f32_select_read_only"],
    &["f32_median"],
    &["i16_median"],
    &["f32_sort", "f32_quantile"],
    &["i16_sort", "i16_quantile"],
    &["i32_sort", "i32_quantile"],
    &["f64_sort", "f64_quantile"],
    &["i64_sort", "i64_quantile"],
    &["u16_sort", "u16_quantile_fixed"],
    &["f32_quantiles"],
    &["u16_summary_init", "u16_summary_push", "u16_summary_quantile_ratio", "u16_summary_encode"],
    &["f32_summary_push"],
    &["f64_summary_push"],
    &["i16_window_push"],
    &["f32_window_push"],
    &["f64_window_push"],
    &["i16_window_init", "i16_window_push_left_median"],
    &["approx_normal_cdf"],
    &["approx_normal_quantile"],
    &["normal_cdf"],
    &["normal_quantile"],
    &["gamma_quantile"],
    &["model_quantile"],
    &["u16_distribution_exact_quantile_interval"],
    &["u16_distribution_normality"],
    &["u16_distribution_efficient_estimate"],
    &["u16_distribution_rank_families"],
];

/// The lines for each board.
pub fn run() -> Result<Vec<String>> {
    let measure = |target| {
        let analysis = Analysis::of(target)?;
        let lines = JOBS.iter().map(|job| {
            let names: Vec<_> = job.iter().map(|name| format!("midq_{name}")).collect();
            let names: Vec<_> = names.iter().map(String::as_str).collect();
            let (Footprint { flash, stack }, job) = (analysis.footprint(&names)?, job.join(", "));
            Ok(format!(
                "{job} (bytes of flash)|midq C|{flash}\n{job} (bytes of stack)|midq C|{stack}\n"
            ))
        });
        lines.collect::<Result<String>>()
    };
    [Target::M0, Target::M4F].map(measure).into_iter().collect()
}
