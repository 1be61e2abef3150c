//! All that differs by target, keyed on what the processor can do.

use core::cell::Cell;
use core::hint::select_unpredictable;
use core::sync::atomic::{Ordering, compiler_fence};

/// Whether this is a microcontroller: a processor with no vector unit and words of at most 32 bits,
/// whose pipeline is short and whose flash is scarce. `--cfg midq_small_chip` makes a host act as one.
pub(crate) const IS_SMALL_CHIP: bool = cfg!(midq_small_chip);

/// A CRC with one table of 512 bytes on a chip, and with sixteen elsewhere. An AVR has none, since
/// its constants take RAM.
pub(crate) type Crc16 = crc::Crc<u16, crc::Table<CRC_TABLES>>;
const CRC_TABLES: usize = match (cfg!(target_arch = "avr"), IS_SMALL_CHIP) {
    (true, _) => 0,
    (_, true) => 1,
    _ => 16,
};

/// A number as a `usize`, or the greatest `usize` if it does not fit. One may have only 16 bits, and
/// `as` would then turn a number that is too large into a plausible one.
#[inline(always)]
pub(crate) const fn clamped(number: u32) -> usize {
    if number as u64 > usize::MAX as u64 { usize::MAX } else { number as usize }
}

/// One of two values, where the condition is a coin toss. A long pipeline must not branch on that,
/// and a short one branches faster than it selects.
#[inline(always)]
pub(crate) fn choose<T>(condition: bool, if_true: T, if_false: T) -> T {
    if !IS_SMALL_CHIP {
        select_unpredictable(condition, if_true, if_false)
    } else if condition {
        // Keeps the compiler from making it a selection.
        compiler_fence(Ordering::SeqCst);
        if_true
    } else {
        if_false
    }
}

/// The `len` items from `start` if the condition holds, and otherwise from the first.
#[inline(always)]
pub(crate) fn window<T>(items: &[T], condition: bool, start: usize, len: usize) -> Option<&[T]> {
    if !IS_SMALL_CHIP {
        items.get(choose(condition, start, 0)..)?.get(..len)
    } else if condition {
        compiler_fence(Ordering::SeqCst);
        items.get(start..)?.get(..len)
    } else {
        items.get(..len)
    }
}

/// How many bits a number has, up to its leading one. The smallest cores have no instruction for it,
/// and their compiler's routine is slow for the small numbers that are usual.
#[cfg_attr(midq_small_chip, inline(never))]
#[cfg_attr(not(midq_small_chip), inline)]
pub(crate) fn bit_length(number: u64) -> u32 {
    if !IS_SMALL_CHIP {
        return u64::BITS - number.leading_zeros();
    }
    let high = (number >> u32::BITS) as u32;
    let (mut rest, mut length) = if high > 0 { (high, u32::BITS) } else { (number as u32, 0) };
    while rest >= 8 {
        (rest, length) = (rest >> 3, length + 3);
        compiler_fence(Ordering::SeqCst);
    }
    // The lengths of 0 to 7, in four bits each.
    length + (0x3333_2210 >> (4 * rest) & 3)
}

/// `copy_within`, doing nothing if a range is out of bounds. On a chip, `memmove` would take more
/// flash than all its callers, and be no faster for these few items.
#[cfg_attr(midq_small_chip, inline(never))]
#[cfg_attr(not(midq_small_chip), inline)]
pub(crate) fn move_within<T: Copy>(items: &mut [T], from: usize, to: usize, len: usize) {
    let (start, distance) = (from.min(to), from.abs_diff(to));
    let Some(items) =
        items.get_mut(start..).and_then(|rest| rest.get_mut(..distance.checked_add(len)?))
    else {
        return;
    };
    if !IS_SMALL_CHIP {
        if distance <= items.len() {
            let source = if from < to { 0..items.len() - distance } else { distance..items.len() };
            items.copy_within(source, if from < to { distance } else { 0 });
        }
        return;
    }
    let cells = Cell::from_mut(items).as_slice_of_cells();
    let Some(upper) = cells.get(distance..) else { return };
    let copy = |source: &Cell<T>, place: &Cell<T>| {
        place.set(source.get());
        // Keeps the compiler from calling `memmove` after all.
        compiler_fence(Ordering::SeqCst);
    };
    if from < to {
        // Making room for one more is the common move, so it goes four at a time.
        let Some(lower) = cells.get(..upper.len()) else { return };
        let ((sources, source_rest), (places, place_rest)) =
            (lower.as_chunks::<4>(), upper.as_chunks::<4>());
        source_rest.iter().zip(place_rest).rev().for_each(|(low, high)| copy(low, high));
        for ([a, b, c, d], [to_a, to_b, to_c, to_d]) in sources.iter().zip(places).rev() {
            copy(d, to_d);
            copy(c, to_c);
            copy(b, to_b);
            copy(a, to_a);
        }
    } else {
        cells.iter().zip(upper).for_each(|(low, high)| copy(high, low));
    }
}
