//! Quantiles of unsorted data that must not be written.

use super::interpolate::{Blend, Fixed};
use super::method::{Location, Method};
use super::unsorted::{blend_at, check_levels, fill, may_be_undefined, quantiles};
use crate::elements::{Element, Integer, Probability, Ratio, Result};
use crate::order::{self, Plan, Source};

fn blend<T: Element>(
    data: &[T],
    p: impl Probability,
    method: Method,
    scratch: &mut [T],
) -> Result<Blend<T>> {
    let location = Location::new(data.len() as u64, p, method)?;
    order::check_scratch(data.len(), scratch.len())?;
    blend_at(Source::ReadOnly(data, scratch), &location)
}

/// The quantile of `data` at `p`, leaving `data` as it is. See
/// [`select_read_only`](crate::select_read_only) for how much scratch to give.
///
/// ```
/// let dma_buffer: &[u16] = &[512, 900, 513, 512, 512];
/// let mut scratch = [0; midq::MIN_SCRATCH];
/// assert_eq!(midq::quantile_read_only(dma_buffer, 0.75, midq::Method::Left, &mut scratch)?, 513.0);
/// # Ok::<(), midq::Error>(())
/// ```
pub fn quantile_read_only<T: Element>(
    data: &[T],
    p: impl Probability,
    method: Method,
    scratch: &mut [T],
) -> Result<f64> {
    blend(data, p, method, scratch)?.real(p)
}

/// The quantile at each of `levels`, which may be in any order, leaving `data` as it is. On an
/// error `out` is unchanged.
///
/// On a processor with vectors, many levels share the work if `scratch` is as long as the data.
/// Otherwise each level costs what [`quantile_read_only`] does.
///
/// ```
/// let (mut scratch, mut out) = ([0; 5], [0.0; 2]);
/// midq::quantiles_read_only(&[4, 1, 3, 2, 5], &[0.5, 0.25], midq::Method::Linear, &mut scratch, &mut out)?;
/// assert_eq!(out, [3.0, 2.0]);
/// # Ok::<(), midq::Error>(())
/// ```
pub fn quantiles_read_only<T: Element, P: Probability>(
    data: &[T],
    levels: &[P],
    method: Method,
    scratch: &mut [T],
    out: &mut [f64],
) -> Result<()> {
    check_levels(data, levels, out)?;
    order::check_scratch(data.len(), scratch.len())?;
    let plan = Plan::of(data, levels.len(), method == Method::Mid);
    if let Some(copy) = order::copy_to_share(data, scratch, plan) {
        return quantiles(copy, levels, method, out);
    }
    if levels.is_empty() {
        return order::check_no_nan(data);
    }
    fill(out, levels, may_be_undefined(data), |p| quantile_read_only(data, p, method, scratch))
}

/// As [`quantile_read_only`], in fixed point and without floating point.
pub fn quantile_fixed_read_only<T: Integer>(
    data: &[T],
    p: Ratio,
    method: Method,
    scratch: &mut [T],
) -> Result<Fixed<T>> {
    Ok(blend(data, p, method, scratch)?.fixed(p))
}
