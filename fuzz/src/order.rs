//! Sorting, selection and quantiles on every kernel, against the standard library's sort.

use arbitrary::{Result, Unstructured};
use bytemuck::cast_slice_mut;
use midq::{Element, ElementType, Error, MIN_SCRATCH, QuartileSummary, Ranked, Sorted};

use crate::values::{method, probability, sorted, stretch};

pub fn check(bytes: &[u8]) {
    if let [element, rest @ ..] = bytes {
        let _ = crate::for_type!(element, check_as(&mut Unstructured::new(rest)));
    }
}

fn bits<T: Element>(values: &[T]) -> &[T::Word] {
    bytemuck::cast_slice(values)
}

/// Forgets the order of the values, and nothing else.
fn bag<T: Element>(values: &[T]) -> Vec<T::Word> {
    let mut words = bits(values).to_vec();
    words.sort_unstable();
    words
}

fn check_as<T: Element>(input: &mut Unstructured) -> Result<()> {
    let (call, method) = (input.int_in_range(0..=10)?, method(input)?);
    let (p, spare) =
        (probability(input)?, input.arbitrary::<u16>()? >> input.int_in_range(0..=15)?);
    let count = 1 + (input.arbitrary::<u8>()? >> input.int_in_range(1..=7)?);
    let levels: Vec<f64> = (0..count).map(|at| (p + 0.618 * f64::from(at)).fract()).collect();
    let most = if input.int_in_range(0..=u8::MAX)? == u8::MAX { 100_000 } else { 1500 };
    let mut data = stretch::<T>(input, most)?;
    while !input.is_empty() && data.len() < most as usize {
        data.extend(stretch::<T>(input, most)?);
    }
    let Some(last) = data.len().checked_sub(1) else { return Ok(()) };
    let index_at = |p: f64| (p * last as f64) as usize;
    let (index, indices) = (index_at(p), levels.iter().copied().map(index_at).collect::<Vec<_>>());

    let (in_order, contents) = (sorted(&data), bag(&data));
    let truth = if in_order.len() == data.len() { Ok(&in_order[..]) } else { Err(Error::Nan) };
    let sample = truth.and_then(Sorted::new);
    let pick =
        |indices: &[usize]| truth.map(|truth| indices.iter().map(|&at| bits(truth)[at]).collect());
    let alone = |value: T| bits(&[value]).to_vec();
    midq::for_each_kernel(|| {
        let (copy, kernel) = (&mut data.clone()[..], midq::kernel_name());
        let scratch = &mut vec![T::default(); MIN_SCRATCH + usize::from(spare)];
        let quantile_at = |p: f64| sample.and_then(|sample| sample.quantile(p, method));
        let agrees = match call {
            0 => midq::sort(copy).map(|()| bits(copy)) == truth.map(bits),
            1 => midq::select(copy, index).map(alone) == pick(&[index]),
            2 => midq::select_read_only(copy, index, scratch).map(alone) == pick(&[index]),
            3 => {
                let mut out = vec![T::default(); indices.len()];
                midq::select_many(copy, &indices, &mut out).map(|()| bits(&out).to_vec())
                    == pick(&indices)
            }
            4 => midq::quantile(copy, p, method) == quantile_at(p),
            5 => midq::quantile_read_only(copy, p, method, scratch) == quantile_at(p),
            6 | 7 => {
                let mut out = vec![0.0; levels.len()];
                let status = match call {
                    6 => midq::quantiles(copy, &levels, method, &mut out),
                    _ => midq::quantiles_read_only(copy, &levels, method, scratch, &mut out),
                };
                status.map(|()| out) == levels.iter().copied().map(quantile_at).collect()
            }
            8 => midq::median(copy) == sample.and_then(|sample| sample.median()),
            9 if size_of::<T>() == 2 => {
                let scratch = cast_slice_mut::<T, u16>(scratch);
                match T::TYPE {
                    ElementType::U16 => midq::sort_with_scratch(cast_slice_mut(copy), scratch),
                    _ => midq::sort_with_scratch::<i16>(
                        cast_slice_mut(copy),
                        cast_slice_mut(scratch),
                    ),
                }
                copy == in_order
            }
            _ => {
                let expected = sample.and_then(|sample| QuartileSummary::of(&sample));
                QuartileSummary::of_unsorted(copy) == expected
            }
        };
        assert!(agrees, "call {call} on {kernel}, {method:?} at {p}, of {data:?}");
        assert!(bag(copy) == contents, "call {call} on {kernel} lost a value of {data:?}");
    });
    Ok(())
}
