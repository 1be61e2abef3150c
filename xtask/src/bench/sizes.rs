//! Flash and worst-case stack of typical jobs, read from the firmware archives.

use anyhow::{Result, ensure};

use crate::footprint::{Analysis, Footprint};
use crate::target::Target;

// What a job may take on a Cortex-M0. Some are within bytes of that, closer than the 5% by which a
// published figure may grow.
const ANY: Footprint = Footprint { flash: u64::MAX, stack: u64::MAX };
const ORDER: Footprint = Footprint { flash: 7168, stack: 768 };
const PUSH: Footprint = Footprint { stack: 256, ..ANY };

/// The calls of examples/firmware/node.c for one element type.
macro_rules! node {
    ($type:literal) => {
        concat!(
            $type,
            "_window_init, ",
            $type,
            "_window_push_hampel, ",
            $type,
            "_rolling_init, ",
            $type,
            "_rolling_current, ",
            $type,
            "_rolling_total, ",
            $type,
            "_rolling_end_period, ",
            $type,
            "_summary_push, ",
            $type,
            "_frame_encode, ",
            $type,
            "_summary_encode_bare, ",
            $type,
            "_summary_movement_since_bare"
        )
    };
}
const NODE: &str = concat!("the node: ", node!("u16"));
const NODE_WITH_FLOATS: &str =
    concat!("the node with an f32 channel: ", node!("u16"), ", ", node!("f32"));

/// The exports that each job calls, after any name for it, and its limits.
const JOBS: &[(&str, Footprint)] = &[
    ("f32_sort", ORDER),
    ("u16_sort", ORDER),
    ("u16_sort_with_scratch", ORDER),
    ("f32_select", ORDER),
    ("u16_select", ORDER),
    ("u16_select_many", ORDER),
    ("f32_select_read_only", ORDER),
    ("f32_median", ORDER),
    ("i16_median", ORDER),
    ("f32_sort, f32_quantile", ORDER),
    ("i16_sort, i16_quantile", ORDER),
    ("i32_sort, i32_quantile", ORDER),
    ("f64_sort, f64_quantile", ORDER),
    ("i64_sort, i64_quantile", ORDER),
    ("u16_sort, u16_quantile_fixed", ORDER),
    ("f32_quantiles", Footprint { stack: ORDER.stack, ..ANY }),
    ("u16_summary_init, u16_summary_push, u16_summary_quantile_ratio, u16_summary_encode", ANY),
    ("u16_summary_merge_payload", ANY),
    ("u16_summary_init, u16_summary_push, u16_summary_encode_bare", ANY),
    ("u16_rolling_end_period", ANY),
    ("u16_summary_movement", ANY),
    (NODE, ANY),
    (NODE_WITH_FLOATS, ANY),
    ("f32_summary_push", ANY),
    ("f64_summary_push", ANY),
    ("i16_window_push", PUSH),
    ("f32_window_push", PUSH),
    ("f64_window_push", PUSH),
    ("i16_window_init, i16_window_push_left_median", PUSH),
    ("i16_median_filter_init, i16_median_filter_push", PUSH),
    ("f32_median_filter_init, f32_median_filter_push", PUSH),
    ("i16_window_init, i16_window_filter_in_place", ANY),
    ("u16_window_init, u16_window_push_hampel", PUSH),
    ("u16_window_init, u16_window_push_hampel, i16_window_init, i16_window_push_hampel", PUSH),
    ("f32_window_init, f32_window_push_hampel", ANY),
    ("u16_window_mad_fixed", ANY),
    ("u16_window_trimmed_mean_fixed", ANY),
    ("u16_mad_fixed", ORDER),
    ("u16_trimmed_mean_fixed", ORDER),
    ("approx_normal_cdf", ANY),
    ("approx_normal_quantile", ANY),
    ("normal_cdf", ANY),
    ("normal_quantile", ANY),
    ("gamma_quantile", ANY),
    ("model_quantile", ANY),
    ("u16_distribution_exact_quantile_interval", ANY),
    ("u16_distribution_normality", ANY),
    ("u16_distribution_efficient_estimate", ANY),
    ("u16_distribution_rank_families", ANY),
];

/// The lines for each board. If `is_check`, a job that is past its limits is an error.
pub fn run(is_check: bool) -> Result<Vec<String>> {
    Ok(vec![measure(Target::M0, is_check)?, measure(Target::M4F, false)?])
}

fn measure(target: Target, has_limits: bool) -> Result<String> {
    let (analysis, mut lines, mut faults) = (Analysis::of(target)?, String::new(), String::new());
    for (job, limits) in JOBS {
        let (job, calls) = job.split_once(": ").unwrap_or((job, job));
        let names: Vec<_> = calls.split(", ").map(|name| format!("midq_{name}")).collect();
        let Footprint { flash, stack } =
            analysis.footprint(&names.iter().map(String::as_str).collect::<Vec<_>>())?;
        for (memory, bytes, most) in
            [("flash", flash, limits.flash), ("stack", stack, limits.stack)]
        {
            if has_limits && bytes > most {
                faults += &format!("\n{job}: {bytes} B of {memory}, where {most} B is the most");
            }
            lines += &format!("{job} (bytes of {memory})|midq C|{bytes}\n");
        }
    }
    ensure!(faults.is_empty(), "{} is past its limits:{faults}", target.name);
    Ok(lines)
}
