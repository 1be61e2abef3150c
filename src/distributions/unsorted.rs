//! Quantiles of unsorted data, by selection in place.

use super::interpolate::{Blend, Fixed};
use super::method::{Location, Method, Ties};
use super::ranked::{Ranked, Run};
use super::sorted::Sorted;
use crate::elements::{Element, Error, Integer, Probability, Ratio, Result};
use crate::order::{self, MAX_SELECTED};

impl<T: Element> Ties<T> for &[T] {
    #[inline(always)]
    fn runs(&self, value: T, look_above: impl Fn(&Run<T>) -> bool) -> [Run<T>; 2] {
        let order::Neighbours { values: [previous, _, next], bounds: [first, start, end, last] } = order::neighbours(self, value);
        let run = |(value, start, end)| Run { value, start: start as u64, end: end as u64 };
        let own = (value, start, end);
        let other = if look_above(&run(own)) { (next, end, last) } else { (previous, first, start) };
        [run(own), run(if other.1 == other.2 { own } else { other })]
    }
}

#[inline(always)]
fn blend<T: Element>(data: &mut [T], p: impl Probability, method: Method) -> Result<Blend<T>> {
    Error::Empty.unless(!data.is_empty())?;
    let location = Location::by_rule(data.len() as u64, p, method)?;
    let pair = order::select_pair(data, location.indices())?;
    Ok(location.blend(pair, &&*data))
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
        return order::select(data, data.len() / 2).map(T::to_f64);
    }
    let [lower, upper] = middle_pair(data)?;
    Blend::halfway(lower, upper)
}

#[inline(always)]
fn middle_pair<T: Element>(data: &mut [T]) -> Result<[T; 2]> {
    let last = data.len().checked_sub(1).ok_or(Error::Empty)?;
    order::select_pair(data, [last / 2, last / 2 + last % 2])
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
        return middle_pair(data).map(|[lower, upper]| Fixed::halfway(lower, upper));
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
pub fn quantiles<T: Element, P: Probability>(
    data: &mut [T],
    levels: &[P],
    method: Method,
    out: &mut [f64],
) -> Result<()> {
    Error::LengthMismatch.unless(levels.len() == out.len())?;
    Error::Empty.unless(!data.is_empty())?;
    levels.iter().try_for_each(|p| p.check())?;
    // Each mid-quantile of unsorted data costs two more passes, so sorting wins sooner.
    let most = if method == Method::Mid { order::MAX_TALLIED } else { MAX_SELECTED / 2 };
    if levels.len() > most {
        fill_from_sorted(Sorted::sort(data)?, levels, method, out)
    } else {
        fill_by_selection(data, levels, method, out)
    }
}

// These two are kept out of line, so that their frames are not on the stack during a sort.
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
fn fill_by_selection<T: Element, P: Probability>(
    data: &mut [T],
    levels: &[P],
    method: Method,
    out: &mut [f64],
) -> Result<()> {
    let locate = |count: usize, p: P| Location::new(count as u64, p, method);
    let mut indices = [[0; 2]; MAX_SELECTED / 2];
    for (pair, &p) in indices.iter_mut().zip(levels) {
        *pair = locate(data.len(), p)?.indices();
    }
    let wanted = indices.get_mut(..levels.len()).unwrap_or_default();
    let selected = order::Selected::new(data, wanted.as_flattened_mut())?;
    let data = selected.data();
    // Only data of nothing but infinities has a gap from −∞ to +∞.
    let may_fail = !data.iter().any(|value| value.is_finite());
    fill(out, levels, may_fail, |p| {
        let location = locate(data.len(), p)?;
        location.blend(location.indices().map(|index| selected.get(index)), &data).real(p)
    })
}

/// Writes an answer for each level, after a dry run if one of them may fail.
fn fill<P: Copy>(
    out: &mut [f64],
    levels: &[P],
    may_fail: bool,
    answer: impl Fn(P) -> Result<f64>,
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
