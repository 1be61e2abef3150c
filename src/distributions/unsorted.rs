//! Quantiles of unsorted data, by selection in place.

use super::interpolate::{Blend, Fixed};
use super::method::{Location, Method, Ties};
use super::ranked::{Ranked, Run};
use super::sorted::Sorted;
use crate::elements::{Element, Error, Integer, Probability, Ratio, Result};
use crate::order::{self, MAX_SELECTED, Neighbours, Plan, Selected, Source};

impl<T: Element> Ties<T> for Neighbours<T> {
    #[inline(always)]
    fn runs(&self, _: T, look_above: impl Fn(&Run<T>) -> bool) -> [Run<T>; 2] {
        let Self { previous, value, next, bounds: [first, start, end, last] } = *self;
        let run = |(value, start, end)| Run { value, start: start as u64, end: end as u64 };
        let own = (value, start, end);
        let other =
            if look_above(&run(own)) { (next, end, last) } else { (previous, first, start) };
        [run(own), run(if other.1 == other.2 { own } else { other })]
    }
}

impl<T: Element> Ties<T> for &[T] {
    #[inline(always)]
    fn runs(&self, value: T, look_above: impl Fn(&Run<T>) -> bool) -> [Run<T>; 2] {
        order::neighbours(self, value).runs(value, look_above)
    }
}

/// Selects what a quantile at this location needs.
#[inline(always)]
pub(super) fn blend_at<T: Element>(mut source: Source<T>, location: &Location) -> Result<Blend<T>> {
    let indices = location.indices();
    if location.is_mid() {
        let ties = order::select_with_ties(&mut source, indices[0])?;
        return Ok(location.blend([ties.value; 2], &ties));
    }
    let [lower, upper] = order::select_pair(&mut source, indices)?;
    Ok(Blend { lower, upper, weight: location.weight() })
}

#[inline(always)]
fn blend<T: Element>(data: &mut [T], p: impl Probability, method: Method) -> Result<Blend<T>> {
    Error::Empty.unless(!data.is_empty())?;
    let location = Location::by_rule(data.len() as u64, p, method)?;
    blend_at(Source::InPlace(data), &location)
}

/// The quantile of `data` at `p`, in O(n). The data is reordered.
///
/// ```
/// use midq::Method;
///
/// let mut latencies = [12.0, 15.0, 11.0, 90.0, 13.0];
/// assert_eq!(midq::quantile(&mut latencies, 0.75, Method::Linear)?, 15.0);
/// # Ok::<(), midq::Error>(())
/// ```
#[inline(always)]
pub fn quantile<T: Element>(data: &mut [T], p: impl Probability, method: Method) -> Result<f64> {
    if is_median(p, method) { median(data) } else { any_quantile(data, p, method) }
}

/// Medians are most of what is asked of short data, where the general rule would show.
#[inline(always)]
fn is_median(p: impl Probability, method: Method) -> bool {
    method == Method::Linear && p.is_half()
}

#[inline(never)]
fn any_quantile<T: Element>(data: &mut [T], p: impl Probability, method: Method) -> Result<f64> {
    blend(data, p, method)?.real(p)
}

/// The middle value of `data`, or the mean of the middle two. The data is reordered.
///
/// ```
/// assert_eq!(midq::median(&mut [30_000i16, 32_000])?, 31_000.0);
/// # Ok::<(), midq::Error>(())
/// ```
#[inline(always)]
pub fn median<T: Element>(data: &mut [T]) -> Result<f64> {
    if data.len() % 2 == 1 {
        return order::select_middle(data).map(|[middle, _]| middle.to_f64());
    }
    let [lower, upper] = order::select_middle(data)?;
    Blend::halfway(lower, upper)
}

/// The quantile as one of the values, by a method that [picks one](Method::picks_element), so that
/// 64-bit integers stay exact. The data is reordered.
///
/// ```
/// let mut stamps = [u64::MAX - 2, u64::MAX, u64::MAX - 1];
/// assert_eq!(midq::quantile_element(&mut stamps, 0.5, midq::Method::Left)?, u64::MAX - 1);
/// # Ok::<(), midq::Error>(())
/// ```
pub fn quantile_element<T: Element>(
    data: &mut [T],
    p: impl Probability,
    method: Method,
) -> Result<T> {
    let index = Location::of_element(data.len() as u64, p, method)?;
    order::select(data, index as usize)
}

/// The quantile of integers in fixed point, computed without floating point. The data is reordered.
///
/// ```
/// use midq::{Fixed, Method, Ratio};
///
/// let upper = midq::quantile_fixed(&mut [i16::MIN, i16::MAX], Ratio::new(3, 4), Method::Linear)?;
/// assert_eq!(upper, Fixed { whole: 16383, fraction: 1 << 30 });
/// # Ok::<(), midq::Error>(())
/// ```
#[inline(always)]
pub fn quantile_fixed<T: Integer>(data: &mut [T], p: Ratio, method: Method) -> Result<Fixed<T>> {
    if is_median(p, method) {
        return order::select_middle(data).map(|[lower, upper]| Fixed::halfway(lower, upper));
    }
    any_quantile_fixed(data, p, method)
}

#[inline(never)]
fn any_quantile_fixed<T: Integer>(data: &mut [T], p: Ratio, method: Method) -> Result<Fixed<T>> {
    Ok(blend(data, p, method)?.fixed(p))
}

/// The quantile at each of `levels`, which may be in any order, for the cost of one
/// multi-selection. The data is reordered. On an error `out` is unchanged.
///
/// ```
/// let mut out = [0.0; 3];
/// midq::quantiles(&mut [4, 1, 3, 2, 5], &[0.5, 0.25, 1.0], midq::Method::Linear, &mut out)?;
/// assert_eq!(out, [3.0, 2.0, 5.0]);
/// # Ok::<(), midq::Error>(())
/// ```
#[cfg_attr(not(vector_kernels), inline(always))]
pub fn quantiles<T: Element, P: Probability>(
    data: &mut [T],
    levels: &[P],
    method: Method,
    out: &mut [f64],
) -> Result<()> {
    check_levels(data, levels, out)?;
    match Plan::of(data, levels.len(), method == Method::Mid) {
        Plan::OneByOne => fill(out, levels, may_be_undefined(data), |p| quantile(data, p, method)),
        Plan::Together => {
            fill_from_selected(&select_levels(data, levels, method)?, levels, method, out)
        }
        Plan::Sort => {
            order::sort_in_less_stack(data)?;
            fill_from_sorted(Sorted::trusted(data), levels, method, out)
        }
    }
}

#[inline(always)]
pub(super) fn check_levels<T>(data: &[T], levels: &[impl Probability], out: &[f64]) -> Result<()> {
    Error::LengthMismatch.unless(levels.len() == out.len())?;
    Error::Empty.unless(!data.is_empty())?;
    levels.iter().try_for_each(|p| p.check())
}

// These three are kept out of line, so that their frames are never on the stack together.
#[inline(never)]
fn fill_from_sorted<T: Element, P: Probability>(
    sorted: Sorted<'_, T>,
    levels: &[P],
    method: Method,
    out: &mut [f64],
) -> Result<()> {
    let may_fail = !sorted.as_slice().first().is_some_and(|least| least.is_finite());
    fill(out, levels, may_fail, |p| sorted.quantile(p, method))
}

#[inline(never)]
fn select_levels<'a, T: Element, P: Probability>(
    data: &'a mut [T],
    levels: &[P],
    method: Method,
) -> Result<Selected<'a, T>> {
    #[inline(never)]
    fn locate(len: usize, p: &impl Probability, method: Method) -> Result<[usize; 2]> {
        Ok(Location::by_rule(len as u64, *p, method)?.indices())
    }
    let mut indices = [[0; 2]; MAX_SELECTED / 2];
    for (pair, p) in indices.iter_mut().zip(levels) {
        *pair = locate(data.len(), p, method)?;
    }
    let indices = indices.get_mut(..levels.len()).ok_or(Error::BufferTooSmall)?;
    Selected::new(data, indices.as_flattened_mut())
}

#[inline(never)]
fn fill_from_selected<T: Element, P: Probability>(
    selected: &Selected<'_, T>,
    levels: &[P],
    method: Method,
    out: &mut [f64],
) -> Result<()> {
    let data = selected.data();
    fill(out, levels, may_be_undefined(data), |p| {
        let location = Location::by_rule(data.len() as u64, p, method)?;
        let [lower, upper] = location.indices();
        location.blend([selected.get(lower)?, selected.get(upper)?], &data).real(p)
    })
}

/// Only data of nothing but infinities has a gap from −∞ to +∞.
#[inline(always)]
pub(super) fn may_be_undefined<T: Element>(data: &[T]) -> bool {
    !data.iter().any(|value| value.is_finite())
}

/// Writes an answer for each level, after a dry run if one of them may fail.
pub(super) fn fill<P: Copy>(
    out: &mut [f64],
    levels: &[P],
    may_fail: bool,
    mut answer: impl FnMut(P) -> Result<f64>,
) -> Result<()> {
    for is_dry_run in [true, false].into_iter().skip(usize::from(!may_fail)) {
        for (slot, &p) in out.iter_mut().zip(levels) {
            let value = answer(p)?;
            if !is_dry_run {
                *slot = value;
            }
        }
    }
    Ok(())
}
