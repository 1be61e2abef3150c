//! Sorting, selection and quantiles on every kernel, against the standard library's sort.

use arbitrary::{Result, Unstructured};
use bytemuck::cast_slice_mut;
use midq::{Element, ElementType, Error, Method, QuartileSummary, Ranked, Sorted};
use midq::{MIN_SCRATCH, SORT_SCRATCH_EXTRA};

use crate::values::{method, probability, sorted, stretch};

pub fn check(bytes: &[u8]) {
    if let [element, rest @ ..] = bytes {
        let _ = crate::for_type!(element, check_as(&mut Unstructured::new(rest)));
    }
}

fn bits<T: Element>(values: &[T]) -> &[T::Word] {
    bytemuck::cast_slice(values)
}

fn mix(number: u64) -> u64 {
    let round = |number: u64| number.wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(29);
    round(round(number) ^ number)
}

/// A hash that forgets the order of the values.
fn contents<T: Element>(values: &[T]) -> u64 {
    let keys: &[T::Key] = bytemuck::cast_slice(values);
    keys.iter().fold(0, |sum, &key| sum.wrapping_add(mix(key.into())))
}

/// Stretches of several shapes, one after another or mingled. Long data is slow, and so rare.
fn data<T: Element>(input: &mut Unstructured) -> Result<Vec<T>> {
    let most = match input.arbitrary::<u8>()? {
        255 => 300_000,
        248.. => 20_000,
        _ => 1500,
    };
    let is_mingled = input.arbitrary()?;
    let mut data = stretch::<T>(input, most)?;
    while !input.is_empty() && data.len() < most as usize {
        data.extend(stretch::<T>(input, most)?);
    }
    if is_mingled {
        (1..data.len()).for_each(|place| data.swap(place, mix(place as u64) as usize % place));
    }
    Ok(data)
}

fn check_as<T: Element>(input: &mut Unstructured) -> Result<()> {
    let (call, p) = (input.int_in_range(0..=11)?, probability(input)?);
    // A mid-quantile has paths of its own.
    let method = if input.arbitrary()? { Method::Mid } else { method(input)? };
    let count = 1 + (input.arbitrary::<u8>()? >> input.int_in_range(1..=7)?);
    let spacing = 0.618 / f64::from(1 << input.int_in_range(0..=15)?);
    let (spare, scarcity) = (input.arbitrary::<u8>()?, input.int_in_range(0..=19)?);
    let data = data::<T>(input)?;
    let Some(last) = data.len().checked_sub(1) else { return Ok(()) };
    let scratch_len = match spare % 2 {
        0 => data.len() + SORT_SCRATCH_EXTRA,
        _ => MIN_SCRATCH + usize::from(spare / 2) + (data.len() >> scarcity),
    };
    // Where the sign changes, two neighbouring ranks lie in different parts.
    let negatives = data.iter().filter(|value| value.to_f64().is_sign_negative()).count();
    let p = if spare % 8 < 2 { negatives as f64 / data.len() as f64 } else { p };
    let levels: Vec<f64> = (0..count).map(|at| (p + spacing * f64::from(at)).fract()).collect();
    let index_at = |p: f64| (p * last as f64) as usize;
    let (index, indices) = (index_at(p), levels.iter().copied().map(index_at).collect::<Vec<_>>());

    let (in_order, before) = (sorted(&data), contents(&data));
    let truth = if in_order.len() == data.len() { Ok(&in_order[..]) } else { Err(Error::Nan) };
    let sample = truth.and_then(Sorted::new);
    let pick =
        |indices: &[usize]| truth.map(|truth| indices.iter().map(|&at| bits(truth)[at]).collect());
    let alone = |value: T| bits(&[value]).to_vec();
    let quantile_at = |p: f64| sample.and_then(|sample| sample.quantile(p, method));
    let mut first_reals = None;
    midq::for_each_kernel(|| {
        let (copy, kernel) = (&mut data.clone()[..], midq::kernel_name());
        let scratch = &mut vec![T::default(); scratch_len];
        let mut reals = vec![0.0; levels.len()];
        let mut noted = |answer: midq::Result<f64>| answer.inspect(|&real| reals[0] = real);
        let agrees = match call {
            0 => midq::sort(copy).map(|()| bits(copy)) == truth.map(bits),
            1 => midq::select(copy, index).map(alone) == pick(&[index]),
            2 => midq::select_read_only(copy, index, scratch).map(alone) == pick(&[index]),
            3 => {
                let mut out = vec![T::default(); indices.len()];
                midq::select_many(copy, &indices, &mut out).map(|()| bits(&out).to_vec())
                    == pick(&indices)
            }
            4 => noted(midq::quantile(copy, p, method)) == quantile_at(p),
            5 => noted(midq::quantile_read_only(copy, p, method, scratch)) == quantile_at(p),
            6 | 7 => {
                let status = match call {
                    6 => midq::quantiles(copy, &levels, method, &mut reals),
                    _ => midq::quantiles_read_only(copy, &levels, method, scratch, &mut reals),
                };
                status.map(|()| reals.clone()) == levels.iter().copied().map(quantile_at).collect()
            }
            8 => noted(midq::median(copy)) == sample.and_then(|sample| sample.median()),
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
            10 if T::IS_FLOAT => {
                let numbers: Vec<T> = data.iter().copied().filter(|it| !it.is_nan()).collect();
                let (kept, dropped) = midq::drop_nan(copy);
                (bits(kept), dropped) == (bits(&numbers), data.len() - numbers.len())
            }
            _ => {
                let expected = sample.and_then(|sample| QuartileSummary::of(&sample));
                QuartileSummary::of_unsorted(copy) == expected
            }
        };
        assert!(agrees, "call {call} on {kernel}, {method:?} at {p}, of {data:?}");
        assert!(contents(copy) == before, "call {call} on {kernel} lost a value of {data:?}");
        let first = first_reals.get_or_insert_with(|| reals.clone());
        assert!(bits(first) == bits(&reals), "call {call} on {kernel} has a zero's other sign");
    });
    Ok(())
}
