//! Read-only queries of a summary.

use core::ffi::c_void;
use core::mem::MaybeUninit;

use super::super::distribution::midq_T_distribution;
use super::{Elem, midq_T_summary, summary_extent, summary_of};
use crate::ffi::arguments::{Out, answer, array, array_mut, disjoint, extent, items_in, status};
use crate::ffi::basics::{method_of, midq_method, midq_ratio, midq_status};
use crate::ffi::quartiles::midq_quartiles;
use crate::ffi::summary::{focus_code, midq_mean, midq_share, midq_summary_info};
use crate::summary::{Estimate, Mean, SummaryView};
use crate::{
    Certified, Counted, Element, Error, Probability, QuartileSummary, Ranked, Ratio, Result,
};

/// lower <= the true left quantile <= upper, and value's rank error is at most rank_error: value is
/// a true quantile for some probability that near to p.
#[repr(C)]
pub struct midq_T_estimate {
    pub value: Elem,
    pub lower: Elem,
    pub upper: Elem,
    pub rank_error: f64,
}

/// As midq_T_estimate, with the rank error as the fraction ranks_off / count.
#[repr(C)]
pub struct midq_T_ratio_estimate {
    pub value: Elem,
    pub lower: Elem,
    pub upper: Elem,
    pub ranks_off: u64,
    pub count: u64,
}

impl From<Estimate<Elem>> for midq_T_estimate {
    fn from(estimate @ Estimate { value, lower, upper, .. }: Estimate<Elem>) -> Self {
        Self { value, lower, upper, rank_error: estimate.rank_error() }
    }
}

impl From<Estimate<Elem>> for midq_T_ratio_estimate {
    fn from(Estimate { value, lower, upper, ranks_off, count }: Estimate<Elem>) -> Self {
        Self { value, lower, upper, ranks_off, count }
    }
}

/// A value, with bounds on how many values are strictly below it and how many are at or below it.
#[repr(C)]
pub struct midq_T_knot {
    pub value: Elem,
    pub least_below: u64,
    pub most_below: u64,
    pub least_through: u64,
    pub most_through: u64,
}

/// The count, the number of refused NaNs, and whether the summary is still exact.
#[unsafe(export_name = symbol!("summary_info"))]
pub unsafe extern "C" fn info(
    summary: *const midq_T_summary,
    out: *mut midq_summary_info,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        answer(out, || {
            let summary = summary_of(summary)?;
            Ok(midq_summary_info {
                count: summary.count(),
                refused: summary.refused(),
                capacity: summary.capacity(),
                knots: summary.knot_count(),
                focus: focus_code(summary.focus()),
                is_exact: summary.is_exact(),
            })
        })
    }
}

/// The exact minimum and maximum.
#[unsafe(export_name = symbol!("summary_range"))]
pub unsafe extern "C" fn range(
    summary: *const midq_T_summary,
    min: *mut Elem,
    max: *mut Elem,
) -> midq_status {
    // SAFETY: the module's contract.
    status(|| unsafe {
        disjoint(extent(min, 1), &[extent(max, 1)])?;
        let (min, max, summary) = (Out::new(min)?, Out::new(max)?, summary_of(summary)?);
        let (least, greatest) = (summary.min()?, summary.max()?);
        min.write(least).and(max.write(greatest))
    })
}

/// The left quantile at `p`, with bounds.
#[unsafe(export_name = symbol!("summary_quantile"))]
pub unsafe extern "C" fn quantile(
    summary: *const midq_T_summary,
    p: f64,
    out: *mut midq_T_estimate,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || summary_of(summary)?.quantile(p).map(Into::into)) }
}

/// The left quantile at an exact ratio, with bounds. Integer types link no floating-point code.
#[unsafe(export_name = symbol!("summary_quantile_ratio"))]
pub unsafe extern "C" fn quantile_ratio(
    summary: *const midq_T_summary,
    p: midq_ratio,
    out: *mut midq_T_ratio_estimate,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || summary_of(summary)?.quantile(Ratio::from(p)).map(Into::into)) }
}

/// Writes an answer for each of `count` questions, once `check` has passed them all.
#[inline(always)]
unsafe fn answer_each<'a, Q: Copy + 'a, A: Into<O>, O, I: Iterator<Item = Result<A>>>(
    summary: *const midq_T_summary,
    (questions, count): (*const Q, usize),
    out: *mut O,
    check: impl Fn(Q) -> Result<()>,
    ask: impl FnOnce(&'a SummaryView<Elem>, &'a [Q]) -> I,
) -> midq_status {
    // SAFETY: the module's contract; `array` has checked `out`, which each index is within.
    status(|| unsafe {
        disjoint(extent(out, count), &[summary_extent(summary)?, extent(questions, count)])?;
        let (summary, questions) = (summary_of(summary)?, array(questions, count)?);
        array(out.cast::<MaybeUninit<O>>(), count)?;
        questions.iter().try_for_each(|&question| check(question))?;
        Error::Empty.unless(summary.count() > 0)?;
        for (index, found) in (0..count).zip(ask(summary, questions)) {
            out.add(index).write(found?.into());
        }
        Ok(())
    })
}

/// The left quantile at each of `count` levels. Ascending levels take one pass over the knots.
#[unsafe(export_name = symbol!("summary_quantiles"))]
pub unsafe extern "C" fn quantiles(
    summary: *const midq_T_summary,
    p: *const f64,
    count: usize,
    out: *mut midq_T_estimate,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        answer_each(summary, (p, count), out, f64::check, |it, p| it.quantiles(p.iter().copied()))
    }
}

/// The same at exact ratios. Integer types link no floating-point code.
#[unsafe(export_name = symbol!("summary_quantiles_ratio"))]
pub unsafe extern "C" fn quantiles_ratio(
    summary: *const midq_T_summary,
    p: *const midq_ratio,
    count: usize,
    out: *mut midq_T_ratio_estimate,
) -> midq_status {
    let check = |p| Ratio::from(p).check();
    // SAFETY: the module's contract.
    unsafe {
        answer_each(summary, (p, count), out, check, |it, p| {
            it.quantiles(p.iter().map(|&p| Ratio::from(p)))
        })
    }
}

/// Bounds on the share at or below each of `count` values. Ascending ones take one pass over the knots.
#[unsafe(export_name = symbol!("summary_cdfs"))]
pub unsafe extern "C" fn cdfs(
    summary: *const midq_T_summary,
    values: *const Elem,
    count: usize,
    out: *mut midq_share,
) -> midq_status {
    let check = |value| Error::Nan.unless(!Element::is_nan(value));
    // SAFETY: the module's contract.
    unsafe {
        answer_each(summary, (values, count), out, check, |it, at| it.cdfs(at.iter().copied()))
    }
}

/// The mean, with bounds. It fails if a value is infinite.
#[unsafe(export_name = symbol!("summary_mean"))]
pub unsafe extern "C" fn mean(summary: *const midq_T_summary, out: *mut midq_mean) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        answer(out, || {
            let Mean { value, lower, upper } = summary_of(summary)?.mean_bounds()?;
            Ok(midq_mean { value, lower, upper })
        })
    }
}

/// The quantile by any method, or MIDQ_ERROR_APPROXIMATE if the summary is no longer exact.
#[unsafe(export_name = symbol!("summary_exact_quantile"))]
pub unsafe extern "C" fn exact_quantile(
    summary: *const midq_T_summary,
    p: f64,
    method: midq_method,
    out: *mut f64,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || summary_of(summary)?.exact()?.quantile(p, method_of(method)?)) }
}

/// Bounds on the share of values at or below `value`.
#[unsafe(export_name = symbol!("summary_cdf"))]
pub unsafe extern "C" fn cdf(
    summary: *const midq_T_summary,
    value: Elem,
    out: *mut midq_share,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || summary_of(summary)?.cdf_bounds(value).map(Into::into)) }
}

/// Bounds on the share of values strictly below `threshold`.
#[unsafe(export_name = symbol!("summary_share_below"))]
pub unsafe extern "C" fn share_below(
    summary: *const midq_T_summary,
    threshold: Elem,
    out: *mut midq_share,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || summary_of(summary)?.share_below(threshold).map(Into::into)) }
}

/// Bounds on the share of values strictly above `threshold`.
#[unsafe(export_name = symbol!("summary_share_above"))]
pub unsafe extern "C" fn share_above(
    summary: *const midq_T_summary,
    threshold: Elem,
    out: *mut midq_share,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || summary_of(summary)?.share_above(threshold).map(Into::into)) }
}

/// Bounds on the probability loss: the share strictly between `a` and `b`, in either order.
#[unsafe(export_name = symbol!("summary_loss"))]
pub unsafe extern "C" fn loss(
    summary: *const midq_T_summary,
    a: Elem,
    b: Elem,
    out: *mut midq_share,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || summary_of(summary)?.loss_bounds(a, b).map(Into::into)) }
}

/// The quartile summary. Its `is_exact` tells whether it is an estimate.
#[unsafe(export_name = symbol!("summary_quartiles"))]
pub unsafe extern "C" fn quartiles(
    summary: *const midq_T_summary,
    out: *mut midq_quartiles,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || QuartileSummary::of(&summary_of(summary)?.borrowed()).map(Into::into)) }
}

/// Copies out the knots in ascending order. midq_T_summary_info tells how many there are.
/// With room for fewer, but for the summary's capacity, it gives fewer, with wider bounds.
#[unsafe(export_name = symbol!("summary_knots"))]
pub unsafe extern "C" fn knots(
    summary: *const midq_T_summary,
    out: *mut midq_T_knot,
    capacity: usize,
    written: *mut usize,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        answer(written, || {
            disjoint(extent(out, capacity), &[summary_extent(summary)?, extent(written, 1)])?;
            let (summary, out) = (summary_of(summary)?, array_mut(out, capacity)?);
            let mut written = 0;
            for (place, knot) in out.iter_mut().zip(summary.outline(capacity)?.knots()) {
                written += 1;
                let (least_below, most_below) = knot.below.into_inner();
                let (least_through, most_through) = knot.through.into_inner();
                let value = knot.value;
                *place =
                    midq_T_knot { value, least_below, most_below, least_through, most_through };
            }
            Ok(written)
        })
    }
}

/// Tabulates the sample that a summary stands for, into `storage` of MIDQ_T_COUNTS_BYTES(knots), so
/// that any analysis can take it. Its cdf is everywhere within `cdf_error` of the true one, which
/// is zero if the table is exact. The analyses do not carry that error into their results.
/// Storage for the summary's capacity is enough too, for a coarser table.
#[unsafe(export_name = symbol!("distribution_from_summary"))]
pub unsafe extern "C" fn from_summary(
    summary: *const midq_T_summary,
    storage: *mut c_void,
    bytes: usize,
    out: *mut midq_T_distribution,
    cdf_error: *mut f64,
) -> midq_status {
    // SAFETY: the module's contract; any bytes make valid table entries.
    unsafe {
        answer(out, || {
            disjoint(extent(out, 1), &[extent(cdf_error, 1)])?;
            let others = [summary_extent(summary)?, extent(out, 1), extent(cdf_error, 1)];
            disjoint(extent(storage.cast::<u8>(), bytes), &others)?;
            let (cdf_error, summary) = (Out::new(cdf_error)?, summary_of(summary)?);
            let room = items_in(storage, bytes)?;
            let outline = summary.outline(room.len())?;
            let counted = Counted::new(outline.counts(), room)?;
            cdf_error.write(outline.cdf_error()?)?;
            Ok(midq_T_distribution::of_counted(counted))
        })
    }
}
