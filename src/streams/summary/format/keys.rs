//! How a payload writes its extremes.

use crate::elements::{ElementType, Error, Result};

/// The bits in an element type's keys.
pub(super) const fn key_bits(element: ElementType) -> u32 {
    match element {
        ElementType::I16 | ElementType::U16 => 16,
        ElementType::I32 | ElementType::U32 | ElementType::F32 => 32,
        ElementType::I64 | ElementType::U64 | ElementType::F64 => 64,
    }
}

/// Maps a key to a number that is short for the values that sensors give: integers near zero, and
/// floats with few significant bits.
#[inline(always)]
pub(super) fn fold(element: ElementType, key: u64) -> u64 {
    let zero = 1 << (key_bits(element) - 1);
    match element {
        ElementType::U16 | ElementType::U32 | ElementType::U64 => key,
        ElementType::F32 | ElementType::F64 => key.reverse_bits() >> (64 - key_bits(element)),
        _ if key >= zero => 2 * (key - zero),
        _ => 2 * (zero - 1 - key) + 1,
    }
}

/// The key that [`fold`] maps to `number`, if there is one and it is not a NaN's.
#[inline(always)]
pub(super) fn unfold(element: ElementType, number: u64) -> Result<u64> {
    let spare_bits = 64 - key_bits(element);
    Error::Corrupt.unless(number <= u64::MAX >> spare_bits)?;
    let zero = 1 << (key_bits(element) - 1);
    if matches!(element, ElementType::F32 | ElementType::F64) {
        let key = number.reverse_bits() >> spare_bits;
        let infinity =
            if spare_bits == 0 { f64::INFINITY.to_bits() } else { f32::INFINITY.to_bits().into() };
        return Error::Corrupt.unless(key.abs_diff(zero) <= infinity).map(|()| key);
    }
    Ok(match matches!(element, ElementType::I16 | ElementType::I32 | ElementType::I64) {
        false => number,
        true if number.is_multiple_of(2) => zero + number / 2,
        true => zero - 1 - number / 2,
    })
}
