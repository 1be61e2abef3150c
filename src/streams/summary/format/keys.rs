//! How a payload writes its extremes.

use crate::elements::ElementType;

/// The bits in an element type's keys.
#[inline(always)]
pub(super) const fn key_bits(element: ElementType) -> u32 {
    // Two bits for each type, in their order. A `match` could become a table of jumps.
    16 << (0b10_01_10_10_01_01_00_00 >> (2 * element as u32) & 3)
}

#[inline(always)]
fn is_float(element: ElementType) -> bool {
    matches!(element, ElementType::F32 | ElementType::F64)
}

#[inline(always)]
fn is_signed(element: ElementType) -> bool {
    matches!(element, ElementType::I16 | ElementType::I32 | ElementType::I64)
}

/// The low `bits` of a number in the opposite order.
#[inline(never)]
fn reversed(mut number: u64, bits: u32) -> u64 {
    (0..bits).fold(0, |reversed, _| {
        let bit = number % 2;
        number /= 2;
        2 * reversed + bit
    })
}

/// The key of a signed integer's or a float's zero.
#[inline(never)]
fn zero(element: ElementType) -> u64 {
    1 << (key_bits(element) - 1)
}

/// Maps a key to a number that is short for the values that sensors give: integers near zero, and
/// floats with few significant bits.
#[inline(always)]
pub(super) fn fold(element: ElementType, key: u64) -> u64 {
    if is_float(element) {
        reversed(key, key_bits(element))
    } else if is_signed(element) {
        let value = key.wrapping_sub(zero(element));
        value << 1 ^ (value as i64 >> 63) as u64
    } else {
        key
    }
}

/// The key that [`fold`] maps to `number`, if there is one and it is not a NaN's.
#[inline(always)]
pub(super) fn unfold(element: ElementType, number: u64) -> Option<u64> {
    let zero = zero(element);
    (number / 2 < zero).then_some(())?;
    if is_float(element) {
        let key = reversed(number, key_bits(element));
        let infinity = match element {
            ElementType::F32 => f32::INFINITY.to_bits().into(),
            _ => f64::INFINITY.to_bits(),
        };
        (key.wrapping_sub(zero).wrapping_add(infinity) <= 2 * infinity).then_some(key)
    } else if is_signed(element) {
        Some(zero.wrapping_add((number / 2) ^ (number % 2).wrapping_neg()))
    } else {
        Some(number)
    }
}
