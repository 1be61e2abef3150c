//! Turns a few bytes into long arrays of any shape, and into the arguments of queries.

use arbitrary::{Result, Unstructured};
use midq::{Element, Method, Word};

/// A small number, an end of the type, or any bits at all, which may be a NaN.
pub fn value<T: Element>(input: &mut Unstructured) -> Result<T> {
    Ok(match input.arbitrary::<u8>()? {
        255 => T::LOWEST,
        254 => T::HIGHEST,
        253 => T::from_f64(-0.0),
        252 => T::from_f64(f64::NAN),
        200.. => bytemuck::cast(T::Word::truncate(input.arbitrary()?)),
        small => T::from_f64(f64::from(small) - 50.0),
    })
}

/// One stretch of up to `most` values, which steps through the keys from some value.
pub fn stretch<T: Element>(input: &mut Unstructured, most: u32) -> Result<Vec<T>> {
    let (start, shape) = (value::<T>(input)?, input.int_in_range(0..=7)?);
    if shape == 0 || start.is_nan() {
        return Ok(vec![start]);
    }
    let len = u64::from(input.int_in_range(0..=most)? >> input.int_in_range(0..=7)?);
    let (period, stride) = (input.int_in_range(1..=u8::MAX)?, input.int_in_range(0..=63)?);
    let noise = |index: u64| {
        (index + u64::from(period)).wrapping_pow(3).wrapping_mul(0x9E37_79B9_7F4A_7C15)
    };
    let steps = |index: u64| match shape {
        1 => index,
        2 => index.wrapping_neg(),
        3 => index % u64::from(period),
        4 => index.min(len - index),
        5 if index.is_multiple_of(2) => len - index,
        5 => index.wrapping_sub(len),
        6 => (noise(index) >> 40) % u64::from(period),
        _ => noise(index) >> (period % 64),
    };
    let key = |index| T::Key::truncate((steps(index) << stride).wrapping_add(start.key().into()));
    Ok((0..len).map(key).map(T::from_key).filter(|value| !value.is_nan()).collect())
}

pub fn probability(input: &mut Unstructured) -> Result<f64> {
    Ok(match input.arbitrary::<u8>()? {
        ..128 => 0.5,
        128..192 => f64::from(input.int_in_range(0..=1000)?) / 1000.0,
        _ => f64::from_bits(input.int_in_range(0..=1f64.to_bits())?),
    })
}

pub fn method(input: &mut Unstructured) -> Result<Method> {
    use Method::*;
    input.choose(&[Linear, Left, Right, Mid, Hf1, Hf2, Hf3, Hf4, Hf5, Hf6, Hf7, Hf8, Hf9]).copied()
}

/// The values that are not NaN, by the standard library's sort, with −0 before +0.
pub fn sorted<T: Element>(values: &[T]) -> Vec<T> {
    let mut sorted: Vec<T> = values.iter().copied().filter(|value| !value.is_nan()).collect();
    let by_sign = |a: &T, b: &T| a.to_f64().total_cmp(&b.to_f64());
    sorted.sort_unstable_by(|a, b| a.partial_cmp(b).unwrap().then_with(|| by_sign(a, b)));
    sorted
}
