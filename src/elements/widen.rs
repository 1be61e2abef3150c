//! Conversions to `f64`, and exact means, in less time or flash than the soft-float routines take.

use num_traits::ToPrimitive;

use super::soft::{COUNTS_ZEROS, UNIT_EXPONENT, pack};
use super::{Element, ElementType};

/// The bits of an `f64`'s upper word that hold its fraction.
const UPPER_FRACTION_BITS: u32 = 20;
const SIGN: u32 = 1 << 31;

/// `short / 2^halvings`, for a value below 2¹⁷ in size, all of whose bits fit the upper word.
#[cfg_attr(all(target_arch = "arm", target_has_atomic = "32"), inline(always))]
#[cfg_attr(not(all(target_arch = "arm", target_has_atomic = "32")), inline(never))]
pub(super) fn short_to_f64(short: i32, halvings: u32) -> f64 {
    if short == 0 {
        return 0.0;
    }
    let magnitude = short.unsigned_abs();
    let log = log2(magnitude);
    // The leading one lands on the exponent's last bit, where it adds one.
    let fraction = magnitude << (UPPER_FRACTION_BITS - log);
    let upper = short as u32 & SIGN | (((1022 + log - halvings) << UPPER_FRACTION_BITS) + fraction);
    f64::from_bits(u64::from(upper) << 32)
}

/// For a value from 1 to 2¹⁷ − 1.
#[inline(always)]
fn log2(value: u32) -> u32 {
    const OF_FIVE_BITS: [u8; 32] = {
        let (mut logs, mut value) = ([0; 32], 1usize);
        while value < logs.len() {
            logs[value] = value.ilog2() as u8;
            value += 1;
        }
        logs
    };
    if COUNTS_ZEROS {
        return (value | 1).ilog2();
    }
    let byte_shift = if value >> 8 == 0 { 0 } else { 8 };
    let shift = if value >> byte_shift < 16 { byte_shift } else { byte_shift + 4 };
    shift + u32::from(OF_FIVE_BITS[(value >> shift) as usize % 32])
}

/// Needs no code but what interpolation has linked already.
#[inline(always)]
pub(super) fn long_to_f64(magnitude: u64, is_negative: bool) -> f64 {
    pack(magnitude, UNIT_EXPONENT, if is_negative { SIGN } else { 0 })
}

/// What is added to an `f32`'s exponent to make it an `f64`'s.
const REBIAS: u32 = 1023 - 127;

#[inline(always)]
fn is_normal(bits: u32) -> bool {
    (1..255).contains(&(bits << 1 >> 24))
}

/// The bits of an `f64`, for those of a normal `f32`.
#[inline(always)]
fn widen_normal(bits: u32) -> u64 {
    let upper = bits & SIGN | ((bits << 1 >> 4) + (REBIAS << UPPER_FRACTION_BITS));
    u64::from(upper) << 32 | u64::from(bits << 29)
}

#[inline(never)]
pub(super) fn single_to_f64(bits: u32) -> f64 {
    if is_normal(bits) {
        f64::from_bits(widen_normal(bits))
    } else if bits << 1 >> 24 == 0 {
        pack(u64::from(bits << 8) << 32, 1 + REBIAS, bits)
    } else {
        f64::from_bits(widen_normal(bits) | f64::INFINITY.to_bits())
    }
}

/// The mean of two values, if it is plainly an `f64` and so needs no rounding.
#[inline(always)]
pub(crate) fn exact_mean<T: Element>(a: T, b: T) -> Option<f64> {
    let word = |value| bytemuck::must_cast::<T, T::Word>(value).to_i64().unwrap_or_default();
    match T::TYPE {
        ElementType::I16 | ElementType::U16 => Some(short_to_f64((word(a) + word(b)) as i32, 1)),
        ElementType::I32 | ElementType::U32 => {
            let sum = word(a) + word(b);
            Some(pack(sum.unsigned_abs() << 31, UNIT_EXPONENT - 32, (sum >> 32) as u32))
        }
        ElementType::F32 => mean_of_singles(word(a) as u32, word(b) as u32),
        _ => None,
    }
}

/// For normal values whose sizes are within a factor of about 2⁷, so that their sum fits 32 bits.
#[inline(always)]
fn mean_of_singles(a: u32, b: u32) -> Option<f64> {
    let (a, b) = if a << 1 < b << 1 { (b, a) } else { (a, b) };
    let (exponent, its_exponent) = (a << 1 >> 24, b << 1 >> 24);
    if exponent == 255 || its_exponent == 0 || exponent - its_exponent > 7 || a ^ b == SIGN {
        return None;
    }
    let mantissa = |bits: u32| (bits << 8 | SIGN) >> 1;
    let (larger, smaller) = (mantissa(a), mantissa(b) >> (exponent - its_exponent));
    let size = if (a ^ b) & SIGN == 0 { larger + smaller } else { larger - smaller };
    Some(pack(u64::from(size) << 32, exponent + REBIAS, a))
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};

    use crate::elements::{Element, Word};

    fn means_equal_the_processors<T: Element>() {
        let mut random = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(1);
        let (value, mut found) = (|bits| bytemuck::must_cast::<_, T>(T::Word::truncate(bits)), 0);
        for round in 0..100_000 {
            let bits = random.next_u64();
            let sign = (round % 2) << (8 * size_of::<T>() - 1);
            let (a, b) =
                (value(bits), value(bits ^ sign ^ random.next_u64() >> (32 + round / 2 % 32)));
            if let Some(mean) = super::exact_mean(a, b) {
                assert_eq!(
                    mean.to_bits(),
                    ((a.to_f64() + b.to_f64()) / 2.0).to_bits(),
                    "{a:?}, {b:?}"
                );
                found += 1;
            }
        }
        assert!(found > 50_000);
    }

    #[test]
    fn exact_means_equal_the_processors() {
        means_equal_the_processors::<i16>();
        means_equal_the_processors::<u16>();
        means_equal_the_processors::<i32>();
        means_equal_the_processors::<u32>();
        means_equal_the_processors::<f32>();
    }

    #[test]
    fn they_equal_the_casts() {
        for short in i32::from(i16::MIN)..=i32::from(u16::MAX) {
            assert_eq!(super::short_to_f64(short, 0).to_bits(), f64::from(short).to_bits());
        }
        for single in (0..=u32::MAX).step_by(4099).map(f32::from_bits).filter(|it| !it.is_nan()) {
            assert_eq!(
                super::single_to_f64(single.to_bits()).to_bits(),
                f64::from(single).to_bits()
            );
        }
    }
}
