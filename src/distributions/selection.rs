//! Quantiles from the order statistics that a vector kernel has found.

use super::interpolate::Blend;
use super::method::{Location, Method, Ties};
use super::ranked::{Ranked, Run};
use super::sorted::Sorted;
use super::unsorted::{fill, may_be_undefined};
use crate::elements::{Element, Probability, Result};
use crate::order::{Selection, Unit, looks_tied};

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
    if is_dearer_than_sorting(data, levels.len(), method) {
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
    if is_dearer_than_sorting(data, levels.len(), method)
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

fn is_dearer_than_sorting<T: Element>(data: &[T], levels: usize, method: Method) -> bool {
    // A mid-quantile's surroundings are short only if there are few levels, and many distinct values.
    let are_ties_dear = || levels > 8 || (levels > 2 && looks_tied(data, 8));
    data.len() / 256 < levels || (method == Method::Mid && are_ties_dear())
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

#[cfg(test)]
mod tests {
    use std::vec::Vec;
    use std::{format, vec};

    use rand::{RngExt, SeedableRng};
    use rand_xoshiro::Xoshiro256PlusPlus;

    use crate::distributions::{Method, Ranked, Sorted, quantile, quantiles, quantiles_read_only};
    use crate::elements::{Element, Error};

    /// Bell-shaped about zero, with a negative zero for half the zeros of a float.
    fn counts<T: Element>(len: usize, spread: f64, random: &mut Xoshiro256PlusPlus) -> Vec<T> {
        let mut unit = || random.random_range(-1.0..1.0);
        (0..len).map(|_| T::from_f64(f64::round(spread * (unit() + unit())))).collect()
    }

    fn agree_with_sorted_data<T: Element>() {
        let random = &mut Xoshiro256PlusPlus::seed_from_u64(T::TYPE as u64);
        for (len, spread) in [300, 3000, 70_000]
            .into_iter()
            .flat_map(|len| [0.4, 3.0, 20.0, 200.0, 1e4].map(|spread| (len, spread)))
        {
            let data = counts::<T>(len, spread, random);
            let mut ascending = data.clone();
            ascending.sort_by(|a, b| a.to_f64().total_cmp(&b.to_f64()));
            let sorted = Sorted::new(&ascending).unwrap();
            for (count, method) in [1, 2, 5, 8, 9, 99]
                .into_iter()
                .flat_map(|count| [(count, Method::Mid), (count, Method::Hf8)])
            {
                let level = |_| {
                    [0.0, 0.5, 1.0, random.random(), random.random()][random.random_range(0..5)]
                };
                let levels: Vec<f64> = (0..count).map(level).collect();
                let expected: Vec<_> =
                    levels.iter().map(|&p| sorted.quantile(p, method).unwrap()).collect();
                let (context, mut out) =
                    (format!("{method:?} {levels:?} of {len} within {spread}"), levels.clone());
                assert_eq!(
                    quantile(&mut data.clone(), levels[0], method),
                    Ok(expected[0]),
                    "{context}"
                );
                quantiles(&mut data.clone(), &levels, method, &mut out).unwrap();
                assert_eq!(out, expected, "{context}");
                for scratch_len in [len, len / 6] {
                    let (mut scratch, mut out) = (vec![T::default(); scratch_len], levels.clone());
                    quantiles_read_only(&data, &levels, method, &mut scratch, &mut out).unwrap();
                    assert_eq!(out, expected, "{context}");
                }
            }
        }
    }

    #[test]
    fn quantiles_of_long_data_agree_with_those_of_the_same_data_sorted() {
        agree_with_sorted_data::<i16>();
        agree_with_sorted_data::<f64>();
    }

    #[test]
    fn errors_leave_the_answers_unwritten() {
        let mut with_nan = counts::<f64>(70_000, 1e4, &mut Xoshiro256PlusPlus::seed_from_u64(1));
        with_nan[12_345] = f64::NAN;
        let infinities = [f64::INFINITY, f64::NEG_INFINITY].repeat(35_000);
        for (data, error) in [(with_nan, Error::Nan), (infinities, Error::Undefined)] {
            for (count, scratch_len) in [(2, 32), (2, 70_000), (40, 70_000), (400, 70_000)] {
                let (mut levels, mut out) = (vec![0.1; count], vec![7.0; count]);
                levels[count - 1] = 0.5;
                let scratch = &mut vec![0.0; scratch_len];
                assert_eq!(
                    quantiles_read_only(&data, &levels, Method::Linear, scratch, &mut out),
                    Err(error)
                );
                assert_eq!(
                    quantiles(&mut data.clone(), &levels, Method::Linear, &mut out),
                    Err(error)
                );
                assert_eq!(out, vec![7.0; count]);
            }
        }
    }
}
