//! Quantiles from the order statistics that a vector kernel has found.

use super::interpolate::Blend;
use super::method::{Location, Method, Ties};
use super::ranked::{Ranked, Run};
use super::sorted::Sorted;
use super::unsorted::{fill, may_be_undefined};
use crate::elements::{Element, Probability, Result};
use crate::order::{Selection, Unit};

/// Counts the ties of one selected value, and of its neighbour, among the values near it.
struct Near<'a, T>(&'a Selection<'a, T>, usize);

impl<T: Element> Ties<T> for Near<'_, T> {
    fn runs(&self, value: T, look_above: impl Fn(&Run<T>) -> bool) -> [Run<T>; 2] {
        let (values, omitted) = self.0.surroundings(self.1);
        let omitted = omitted as u64;
        let restore =
            |run: Run<T>| Run { start: run.start + omitted, end: run.end + omitted, ..run };
        values.runs(value, |&run| look_above(&restore(run))).map(restore)
    }
}

fn blend<T: Element>(selection: &Selection<'_, T>, location: &Location) -> Blend<T> {
    let indices = location.indices();
    location.blend(indices.map(|index| selection.get(index)), &Near(selection, indices[0]))
}

#[inline(never)]
pub(super) fn mid_quantile<T: Element>(
    unit: Unit,
    data: &mut [T],
    location: &Location,
) -> Result<Blend<T>> {
    Ok(blend(&Selection::in_place(unit, data, location.indices().into_iter(), true)?, location))
}

/// `quantiles`, for checked arguments.
pub(super) fn quantiles<T: Element>(
    unit: Unit,
    data: &mut [T],
    levels: &[impl Probability],
    method: Method,
    out: &mut [f64],
) -> Result<()> {
    if is_dearer_than_sorting(data.len(), levels.len(), method) {
        let sorted = Sorted::sort(data)?;
        return fill(out, levels, may_be_undefined(sorted.as_slice()), |p| {
            sorted.quantile(p, method)
        });
    }
    let indices = indices(data.len(), levels, method);
    answer(&Selection::in_place(unit, data, indices, method == Method::Mid)?, levels, method, out)
}

/// `quantiles_read_only`, for checked arguments. It is `BufferTooSmall` if the levels cannot share
/// the work in this scratch.
pub(super) fn quantiles_read_only<T: Element>(
    unit: Unit,
    (data, scratch): (&[T], &mut [T]),
    levels: &[impl Probability],
    method: Method,
    out: &mut [f64],
) -> Result<()> {
    if is_dearer_than_sorting(data.len(), levels.len(), method)
        && let Some(copy) = scratch.get_mut(..data.len())
    {
        copy.copy_from_slice(data);
        return quantiles(unit, copy, levels, method, out);
    }
    let indices = indices(data.len(), levels, method);
    answer(
        &Selection::read_only(unit, (data, scratch), indices, method == Method::Mid)?,
        levels,
        method,
        out,
    )
}

fn is_dearer_than_sorting(len: usize, levels: usize, method: Method) -> bool {
    // Only a few mid-quantiles get short surroundings.
    len < 256 * levels || (method == Method::Mid && levels > 8)
}

fn indices(
    len: usize,
    levels: &[impl Probability],
    method: Method,
) -> impl Iterator<Item = usize> + Clone {
    let locations = levels.iter().filter_map(move |&p| Location::new(len as u64, p, method).ok());
    locations.flat_map(|location| location.indices())
}

fn answer<T: Element>(
    selection: &Selection<'_, T>,
    levels: &[impl Probability],
    method: Method,
    out: &mut [f64],
) -> Result<()> {
    let data = selection.data();
    fill(out, levels, may_be_undefined(data), |p| {
        blend(selection, &Location::new(data.len() as u64, p, method)?).real(p)
    })
}
