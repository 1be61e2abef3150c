//! The numbers that steer. They decide how narrow the bounds are, and cannot break one.

use num_traits::PrimInt;

use super::Focus;
use super::table::Key;
use crate::elements::target::bit_length;

/// A power of two in which to count, so that 32 bits suffice. It is one value until the count reaches 2³⁰.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Unit(u32);

impl Unit {
    pub const ONE: Self = Self(0);

    #[inline(always)]
    pub fn for_count(count: u64) -> Self {
        Self(bit_length(count >> 30))
    }

    /// The whole units in a number, up to 2³¹.
    #[cfg_attr(midq_small_chip, inline(never))]
    pub fn floor(self, number: u64) -> u32 {
        (number >> self.0).min(1 << 31) as u32
    }
}

/// A number with six bits of exponent and ten of fraction. The code is nearly its logarithm, so
/// adding to the code multiplies the number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[repr(transparent)]
pub(super) struct Rough(pub u16);

impl Rough {
    const FRACTION_BITS: u32 = 10;
    /// Adding this to the code doubles the number. It is also the code of one.
    pub const OCTAVE: u16 = 1 << Self::FRACTION_BITS;
    pub const ZERO: Self = Self(0);

    /// A number below 2⁶³, rounded down.
    #[inline(never)]
    pub fn of(mut number: u64) -> Self {
        let mut code = (Self::FRACTION_BITS as u16) << Self::FRACTION_BITS;
        while number >= (2 * Self::OCTAVE).into() {
            (number, code) = (number >> 1, code.wrapping_add(Self::OCTAVE));
        }
        let mut leading = number as u16;
        while leading < Self::OCTAVE && code > 0 {
            (leading, code) = (leading << 1, code - Self::OCTAVE);
        }
        Self(code.wrapping_add(leading))
    }

    /// The number, rounded down.
    #[inline(never)]
    pub fn value(self) -> u64 {
        let leading = u64::from(Self::OCTAVE | (self.0 % Self::OCTAVE));
        leading << (63 - Self::FRACTION_BITS) >> 1 >> (63 - self.bits())
    }

    /// The bits in the number.
    #[inline(always)]
    pub fn bits(self) -> u32 {
        (self.0 / Self::OCTAVE).into()
    }

    /// About this divided by a number of knots.
    pub fn per(self, knots: usize) -> Self {
        self.lowered(Self::of(knots as u64).0.saturating_sub(Self::OCTAVE))
    }

    /// More by this many 1,024ths of an octave.
    pub fn raised(self, by: u16) -> Self {
        Self(self.0.saturating_add(by))
    }

    pub fn lowered(self, by: u16) -> Self {
        Self(self.0.saturating_sub(by))
    }
}

/// Looks for about the least limit at which something fits, such as knots or bytes.
pub(super) struct Search {
    /// The limit to try.
    pub limit: Rough,
    /// The greatest known to fail and the least known to fit, as codes.
    failing: u16,
    fitting: u16,
    /// This leaves only the extremes.
    highest: u16,
    /// The next limit is at least this far on, while there is a bound on one side only.
    stride: u16,
    guess: Rough,
}

impl Search {
    /// Limits are multiples of this, which is 4% apart.
    pub const GRAIN: u16 = Rough::OCTAVE / 16;

    /// A limit above this count.
    #[inline(always)]
    pub fn highest(count: Rough) -> u16 {
        (count.0 / Self::GRAIN + 2) * Self::GRAIN
    }

    #[inline(always)]
    pub fn new(guess: Rough, count: Rough, tries_zero_first: bool) -> Self {
        let highest = Self::highest(count);
        let guess = Rough(guess.0.max(Rough::OCTAVE).min(highest) / Self::GRAIN * Self::GRAIN);
        let limit = if tries_zero_first { Rough::ZERO } else { guess };
        Self { limit, failing: 0, fitting: u16::MAX, highest, stride: Self::GRAIN, guess }
    }

    /// What fitted may no longer.
    pub fn forget_fits(&mut self) {
        self.fitting = u16::MAX;
    }

    /// Whether the limit is the one to use, given the `size` that it led to. If it leaves more than `spare`
    /// of the `room`, or does not fit, the search goes on. It ends at the highest limit even if that fails.
    #[inline(never)]
    pub fn settles(&mut self, size: usize, room: usize, spare: usize) -> bool {
        let (limit, fits) = (self.limit.0, size <= room);
        *(if fits { &mut self.fitting } else { &mut self.failing }) = limit;
        let is_narrow = self.fitting.saturating_sub(self.failing) <= Self::GRAIN;
        if if fits {
            room - size <= spare || is_narrow || limit < Rough::OCTAVE
        } else {
            limit >= self.highest
        } {
            return true;
        }
        // A size is about in inverse proportion to the limit. Where it is not, bisect.
        let off = Rough::of(size as u64)
            .0
            .abs_diff(Rough::of((room - spare / 2) as u64).0)
            .max(self.stride);
        self.stride = self.stride.saturating_mul(2);
        let next = if is_narrow {
            self.fitting
        } else if limit == 0 {
            self.guess.0
        } else if self.failing > 0 && self.fitting < u16::MAX {
            self.failing.midpoint(self.fitting)
        } else if fits {
            limit.saturating_sub(off).max(Rough::OCTAVE - Self::GRAIN)
        } else {
            limit.saturating_add(off).min(self.highest)
        };
        self.limit = Rough(next & !(Self::GRAIN - 1));
        false
    }
}

/// How gaps narrow towards either end: the narrowest is the limit, halved this many times.
#[derive(Clone, Copy)]
pub(super) struct Taper(pub u32);

impl Taper {
    /// A deeper taper than this is also steeper.
    const GENTLE: u32 = 7;
    pub const DEEPEST: u32 = 15;

    /// With the even focus, each tail takes about a twelfth of the knots. With the other, a third.
    #[inline(never)]
    pub fn for_knots(knots: usize, focus: Focus) -> Self {
        let (knots, extra) = (knots as u32, focus as u32);
        let octaves = bit_length((knots * (3 + 5 * extra) / 4).into());
        Self(octaves.min(knots >> (3 - extra)).min(Self::DEEPEST))
    }

    /// As that, for no more knots than a limit is likely to need. So the tails give way as the limit rises,
    /// and a limit above the count leaves only the extremes.
    #[inline(never)]
    pub fn for_limit(knots: usize, focus: Focus, limit: Rough, count: u64) -> Self {
        let Some(gaps) = Rough::of(count).0.checked_sub(limit.0) else { return Self(0) };
        let likely = Rough(gaps).raised(9 * Rough::OCTAVE / 2).value();
        Self::for_knots(likely.min(knots as u64) as usize, focus)
    }

    /// The width allowed between `below` values and `above` more, where the middle is allowed `limit`.
    #[inline(always)]
    pub fn allowance<N: PrimInt>(self, limit: N, below: N, above: N) -> N {
        // The values above still include the gap's own.
        let mut tail = below.min(above - (above >> 2));
        if self.0 > Self::GENTLE {
            tail = tail >> (self.0 - Self::GENTLE) as usize;
        }
        if tail >= limit { limit } else { tail.max(limit >> self.0 as usize) }
    }
}

/// The key with the most trailing zeros from `low`, which is not zero, to `high`.
#[cfg_attr(midq_small_chip, inline(never))]
pub(super) fn roundest<K: Key>(low: K, high: K) -> K {
    let zeros = bit_length((((low - K::one()) ^ high) >> 1).into()) as usize;
    high >> zeros << zeros
}

#[cfg(test)]
mod tests {
    use super::Rough;

    #[test]
    fn a_number_is_rounded_down_by_at_most_a_thousandth() {
        let powers = (12..63).flat_map(|bits| [(1 << bits) - 1, 1 << bits, (1 << bits) + 1]);
        for number in (0..5000).chain(powers) {
            let rough = Rough::of(number).value();
            assert!(number - number / 1024 <= rough && rough <= number, "{number}: {rough}");
        }
    }
}
