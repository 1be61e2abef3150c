//! Exact conversions to `f64` in a third of the instructions that the soft-float routines take.

/// Whether `f64` arithmetic is likely to be done in software.
pub(super) const SOFT_DOUBLES: bool = cfg!(all(target_os = "none", target_pointer_width = "32"));

/// The bits of an `f64`'s upper word that hold its fraction.
const UPPER_FRACTION_BITS: u32 = 20;
const SIGN: u32 = 1 << 31;

/// For a value below 2¹⁶ in size, all of whose bits fit the upper word.
#[cfg_attr(all(target_arch = "arm", target_has_atomic = "32"), inline(always))]
#[cfg_attr(not(all(target_arch = "arm", target_has_atomic = "32")), inline(never))]
pub(super) fn short_to_f64(short: i32) -> f64 {
    if short == 0 {
        return 0.0;
    }
    let magnitude = short.unsigned_abs();
    let log = log2(magnitude);
    // The leading one lands on the exponent's last bit, where it adds one.
    let fraction = magnitude << (UPPER_FRACTION_BITS - log);
    let upper = short as u32 & SIGN | (((1022 + log) << UPPER_FRACTION_BITS) + fraction);
    f64::from_bits(u64::from(upper) << 32)
}

/// For a value from 1 to 2¹⁶ − 1. The smallest cores cannot count leading zeros.
#[inline(always)]
fn log2(value: u32) -> u32 {
    const OF_NIBBLE: [u8; 16] = [0, 0, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3, 3, 3, 3, 3];
    if cfg!(all(target_arch = "arm", target_has_atomic = "32")) {
        return (value | 1).ilog2();
    }
    let byte_shift = if value >> 8 == 0 { 0 } else { 8 };
    let shift = if value >> byte_shift < 16 { byte_shift } else { byte_shift + 4 };
    shift + u32::from(OF_NIBBLE[(value >> shift) as usize % 16])
}

#[inline(always)]
pub(super) fn single_to_f64(single: f32) -> f64 {
    let bits = single.to_bits();
    if !(1..255).contains(&(bits << 1 >> 24)) {
        return single.into();
    }
    let upper = bits & SIGN | ((bits << 1 >> 4) + ((1023 - 127) << UPPER_FRACTION_BITS));
    f64::from_bits(u64::from(upper) << 32 | u64::from(bits << 29))
}

#[cfg(test)]
mod tests {
    #[test]
    fn they_equal_the_casts() {
        for short in i32::from(i16::MIN)..=i32::from(u16::MAX) {
            assert_eq!(super::short_to_f64(short).to_bits(), f64::from(short).to_bits());
        }
        for single in (0..=u32::MAX).step_by(4099).map(f32::from_bits).filter(|it| !it.is_nan()) {
            assert_eq!(super::single_to_f64(single).to_bits(), f64::from(single).to_bits());
        }
    }
}
