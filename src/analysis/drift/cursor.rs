//! Reading certified counts in one upward pass, on a scale that two sets of readings share.

use super::Interval;
use crate::elements::wide::wide_division;
use crate::elements::{Element, Error, MAX_COUNT, Result};
use crate::streams::Knot;

/// A probability times both counts, which is a whole number for a rank on either side.
pub(super) type Mass = u128;

/// The counts of both sides.
#[derive(Clone, Copy)]
pub(super) struct Scale(pub [u64; 2]);

impl Scale {
    pub(super) fn new(counts: [u64; 2]) -> Result<Self> {
        Error::Empty.unless(counts[0] > 0 && counts[1] > 0)?;
        Error::Overflow.unless(counts[0].max(counts[1]) <= MAX_COUNT).map(|()| Self(counts))
    }

    /// The same, as the second side sees it.
    pub(super) fn swapped(self) -> Self {
        Self([self.0[1], self.0[0]])
    }

    /// The mass of this many readings of the first side.
    #[inline(always)]
    pub(super) fn mass(self, readings: u64) -> Mass {
        Mass::from(readings) * Mass::from(self.0[1])
    }

    pub(super) fn whole(self) -> Mass {
        self.mass(self.0[0])
    }

    /// The nearest `f64`. So bounds on a mass become bounds on its probability, and a share that is
    /// exactly a level or a threshold compares as equal to it.
    #[inline]
    pub(super) fn probability(self, mass: Mass) -> f64 {
        let whole = self.whole();
        if (mass | whole) >> f64::MANTISSA_DIGITS == 0 {
            mass as i64 as f64 / whole as i64 as f64
        } else {
            self.wide_ratio(mass)
        }
    }

    /// Divides by each count in turn, to at least 62 bits.
    #[cold]
    fn wide_ratio(self, mass: Mass) -> f64 {
        let (Self([n, m]), whole) = (self, self.whole());
        if mass >= whole {
            return 1.0;
        }
        let shift = (mass.leading_zeros() - whole.leading_zeros()).saturating_sub(1);
        let raised = mass << shift;
        let (high, rest) = wide_division((raised >> u64::BITS) as u64, raised as u64, m);
        let (low, rest) = wide_division(rest, 0, m);
        let (bits, last_rest) = wide_division(high, low, n);
        // The last bit stands for all that remains, so the conversion rounds as it would the true ratio.
        let rounded = (bits >> 1 | u64::from(bits & 1 | rest | last_rest != 0)) as i64 as f64;
        rounded * f64::from_bits(u64::from(1023 - 63 - shift) << 52)
    }

    pub(super) fn interval(self, bounds: Bounds<Mass>) -> Interval {
        Interval { lower: self.probability(bounds.least), upper: self.probability(bounds.most) }
    }
}

/// The least and the most that something can be.
#[derive(Clone, Copy, Default)]
pub(super) struct Bounds<N> {
    pub least: N,
    pub most: N,
}

impl<N: Copy + Ord> Bounds<N> {
    /// Bounds on the greater of two things.
    pub(super) fn max(self, other: Self) -> Self {
        Self { least: self.least.max(other.least), most: self.most.max(other.most) }
    }
}

/// What is known of the counts at a value.
#[derive(Clone, Copy)]
pub(super) struct Mark<T> {
    pub value: T,
    pub below: Bounds<u64>,
    pub through: Bounds<u64>,
}

/// A place between two knots.
#[derive(Clone)]
pub(super) struct Cursor<T, I> {
    knots: I,
    count: u64,
    pub passed: Option<Mark<T>>,
    pub next: Option<Mark<T>>,
}

impl<T: Element, I: Iterator<Item = Knot<T>>> Cursor<T, I> {
    #[cfg_attr(not(midq_small_chip), inline(always))]
    pub(super) fn new(knots: I, count: u64) -> Self {
        let mut cursor = Self { knots, count, passed: None, next: None };
        cursor.step();
        cursor
    }

    #[cfg_attr(not(midq_small_chip), inline(always))]
    fn step(&mut self) {
        self.passed = self.next;
        self.next = self.knots.next().map(|Knot { value, below, through }| Mark {
            value,
            below: Bounds { least: *below.start(), most: *below.end() },
            through: Bounds { least: *through.start(), most: *through.end() },
        });
    }

    #[inline(always)]
    pub(super) fn pass_while(&mut self, is_behind: impl Fn(&Mark<T>) -> bool) {
        while self.next.as_ref().is_some_and(&is_behind) {
            self.step();
        }
    }

    /// The count at or below any point between the knot passed and the next.
    #[cfg_attr(not(midq_small_chip), inline(always))]
    pub(super) fn gap(&self) -> Bounds<u64> {
        match (&self.passed, &self.next) {
            (Some(passed), Some(next)) => {
                Bounds { least: passed.through.least, most: next.below.most }
            }
            (None, _) => Bounds::default(),
            (_, None) => Bounds { least: self.count, most: self.count },
        }
    }

    /// The counts at `value`, which is no higher than the next knot. If it is that knot, passes it.
    #[cfg_attr(not(midq_small_chip), inline(always))]
    pub(super) fn pass(&mut self, value: T) -> Mark<T> {
        match self.next {
            Some(mark) if mark.value.key() == value.key() => {
                self.step();
                mark
            }
            _ => Mark { value, below: self.gap(), through: self.gap() },
        }
    }

    /// The counts at `value`, which is no lower than the last one asked about.
    #[cfg_attr(not(midq_small_chip), inline(always))]
    pub(super) fn seek(&mut self, value: T) -> Mark<T> {
        self.pass_while(|mark| mark.value.key() < value.key());
        let own = self.next.filter(|mark| mark.value.key() == value.key());
        own.unwrap_or_else(|| Mark { value, below: self.gap(), through: self.gap() })
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::{Mass, Scale};

    #[test]
    fn a_wide_ratio_is_rounded_as_the_same_ratio_in_lower_terms() {
        let mut random = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(1);
        for _ in 0..100_000 {
            let mut of_any_length = |bits: u32| {
                let most = 1u64 << random.random_range(0..=bits);
                random.random_range(1..=most)
            };
            let ([a, b], m) = ([of_any_length(53), of_any_length(53)], of_any_length(60));
            let (part, whole, factor) = (a.min(b) - 1, a.max(b), of_any_length(7));
            let ratio = part as f64 / whole as f64;
            let mass = Mass::from(part * factor) * Mass::from(m);
            assert_eq!(Scale([whole * factor, m]).wide_ratio(mass), ratio);
            assert_eq!(
                Scale([1 << 60, whole]).wide_ratio(part.into()),
                ratio / (1u64 << 60) as f64
            );
        }
    }
}
