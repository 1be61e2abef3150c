//! A light check for drift: two measures, in integer arithmetic and one pass.

use num_traits::Zero;

use super::format::{Bare, Whole};
use super::merge::Source;
use super::scale::Unit;
use super::table::{Entry, Key, Slot, Table};
use super::{Register, SummaryIn, element, key_of};
use crate::elements::{Element, Error, Probability, Ratio, Result};
use crate::streams::verdict::{Direction, Verdict};

const MILLION: u32 = 1_000_000;

/// What to measure, and how much of it counts as drift.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Limits<T> {
    /// For the Kolmogorov–Smirnov distance, in parts per million.
    pub distance: u32,
    /// The level of the left quantile whose shift is measured.
    pub level: Ratio,
    /// For the size of that shift, in the readings' units. It is not negative.
    pub shift: T,
}

/// The least and the most that a measure can be, and whether it is above its limit.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Bounds<T> {
    /// At most the true value.
    pub lower: T,
    /// At least the true value.
    pub upper: T,
    /// How it compares with its limit.
    pub verdict: Verdict,
}

/// How later readings differ from earlier ones.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Movement<T> {
    /// The greatest change in the share above any one value, in parts per million.
    pub distance: Bounds<u32>,
    /// How far the quantile has moved. A float is rounded, and a signed type's greatest value stands for
    /// that or more.
    pub shift: Bounds<T>,
    /// Which way, if that is certain.
    pub direction: Option<Direction>,
}

impl<T: Element, S: AsRef<[Slot<T::Key>]> + ?Sized> SummaryIn<T, S> {
    /// How this summary's readings have moved since those of `before`. With an integer type it uses no
    /// floating point. [`drift::between`](crate::drift::between) measures more, in far more code.
    ///
    /// ```
    /// use midq::Ratio;
    /// use midq::drift::{Direction, Verdict};
    /// use midq::summary::{Focus, Limits, Summary};
    ///
    /// let [mut monday, mut tuesday] = [const { Summary::<u16, 40>::new(Focus::Even) }; 2];
    /// (0..1000).try_for_each(|step| monday.push(500 + step).and(tuesday.push(300 + step)))?;
    /// let limits = Limits { distance: 100_000, level: Ratio::new(5, 100), shift: 100 };
    /// let moved = tuesday.movement(&monday, limits)?;
    /// assert!(moved.shift.lower <= 200 && 200 <= moved.shift.upper);
    /// assert_eq!((moved.shift.verdict, moved.direction), (Verdict::Drifted, Some(Direction::Down)));
    /// # Ok::<(), midq::Error>(())
    /// ```
    pub fn movement<O>(&self, before: &SummaryIn<T, O>, limits: Limits<T>) -> Result<Movement<T>>
    where
        O: AsRef<[Slot<T::Key>]> + ?Sized,
    {
        judge(limits, |level| self.table().compare(&mut before.table(), level))
    }

    /// As [`movement`](Self::movement), since the readings of a payload.
    pub fn movement_since_payload(&self, before: &[u8], limits: Limits<T>) -> Result<Movement<T>> {
        let mut before = Whole::new(before);
        before.open_as::<T>()?;
        judge(limits, |level| self.table().compare(&mut before, level))
    }

    /// As [`movement`](Self::movement), since the readings of a [bare](Self::encode_bare) payload.
    pub fn movement_since_bare(&self, before: &[u8], limits: Limits<T>) -> Result<Movement<T>> {
        judge(limits, |level| self.table().compare_with_bare(before, level))
    }
}

/// What is measured without regard to the element type.
struct Measures<K> {
    /// The bounds on the distance.
    distance: [u32; 2],
    /// The bounds on the earlier quantile, and on the later.
    quantiles: [[K; 2]; 2],
}

#[inline(always)]
fn judge<T: Element>(
    limits: Limits<T>,
    measure: impl FnOnce(Ratio) -> Result<Measures<Register<T>>>,
) -> Result<Movement<T>> {
    Error::Nan.unless(!limits.shift.is_nan())?;
    Error::InvalidParameter
        .unless(limits.shift.key() >= T::default().key() && limits.distance <= MILLION)?;
    let Measures { distance: [lower, upper], quantiles: [from, to] } = measure(limits.level)?;
    let distance =
        Bounds { lower, upper, verdict: verdict(lower > limits.distance, upper > limits.distance) };
    let direction = match (to[0] > from[1], to[1] < from[0]) {
        (true, _) => Some(Direction::Up),
        (_, true) => Some(Direction::Down),
        _ => None,
    };
    let lower = rise::<T>(from[1].min(to[1]), from[0].max(to[0]));
    let upper = rise::<T>(from[0], to[1]).max(rise::<T>(to[0], from[1]));
    let (zero, highest) = (key_of(T::default()), key_of(T::HIGHEST));
    let (limit, size) =
        (key_of(limits.shift) - zero, |keys: Register<T>| element(zero + keys.min(highest - zero)));
    let shift = Bounds {
        lower: size(lower),
        upper: size(upper),
        verdict: verdict(lower > limit, upper > limit),
    };
    Ok(Movement { distance, shift, direction })
}

fn verdict(is_surely_above: bool, may_be_above: bool) -> Verdict {
    match (is_surely_above, may_be_above) {
        (true, _) => Verdict::Drifted,
        (_, true) => Verdict::CannotTell,
        _ => Verdict::NotDrifted,
    }
}

/// How far one key's value is above another's, if at all, as a number of keys above that of zero.
fn rise<T: Element>(from: Register<T>, to: Register<T>) -> Register<T> {
    match (to > from, T::IS_FLOAT) {
        (true, true) => {
            key_of(T::from_f64(element::<T>(to).minus(element(from)))) - key_of(T::default())
        }
        (true, false) => to - from,
        (false, _) => Zero::zero(),
    }
}

impl<K: Key> Table<'_, K> {
    #[inline(never)]
    fn compare(&self, before: &mut impl Source<K>, level: Ratio) -> Result<Measures<K>> {
        let mut walk = Walk::new(self);
        walk.start(before.state().count, level)?;
        before.for_each(|knot| walk.go_through(knot));
        Ok(walk.finish())
    }

    /// Reads the payload once, and checks it on the way.
    #[inline(never)]
    fn compare_with_bare(&self, before: &[u8], level: Ratio) -> Result<Measures<K>> {
        let (mut before, mut walk) = (Bare::new(before), Walk::new(self));
        before.peek(self.element)?;
        walk.start(before.state().count, level)?;
        while let Some(knot) = before.next() {
            walk.go_through(&knot);
        }
        Error::Corrupt.unless(before.end()?.is_empty()).map(|()| walk.finish())
    }
}

/// One side's progress through its knots.
#[derive(Default)]
struct Side<K> {
    /// The sum of the gains passed, and the most values in the gap after them.
    passed: u64,
    width: u64,
    /// The rank of the quantile, and the keys between which it lies as far as is yet known.
    rank: u64,
    quantile: [K; 2],
    unit: Unit,
    /// The count in units.
    units: u32,
}

/// A walk over the gaps between the knots of both sides.
struct Walk<'a, K> {
    earlier: Side<K>,
    later: Side<K>,
    /// Bounds on the distance, as multiples of one over the product of the sides' units.
    distance: [u64; 2],
    /// The later side's knots, and the index of its next.
    index: usize,
    table: &'a Table<'a, K>,
}

impl<'a, K: Key> Walk<'a, K> {
    #[inline(always)]
    fn new(table: &'a Table<'a, K>) -> Self {
        Self { earlier: Side::default(), later: Side::default(), distance: [0; 2], index: 0, table }
    }

    #[inline(always)]
    fn start(&mut self, earlier_count: u64, level: Ratio) -> Result<()> {
        self.earlier.start(earlier_count, level)?;
        self.later.start(self.table.state.count, level)
    }

    /// Goes through the earlier side's next knot.
    #[inline(never)]
    fn go_through(&mut self, knot: &Entry<K>) {
        let Self { earlier, later, distance, index, table } = self;
        earlier.width = knot.width;
        while *index < table.state.len() {
            let next = table.entry(*index);
            later.width = next.width;
            take_gap(distance, earlier, later);
            if next.key <= knot.key {
                later.pass(&next);
                *index += 1;
            }
            if next.key >= knot.key {
                return earlier.pass(knot);
            }
        }
        take_gap(distance, earlier, later);
        earlier.pass(knot);
    }

    #[inline(always)]
    fn finish(&mut self) -> Measures<K> {
        self.go_through(&Entry::END);
        let Self { earlier, later, distance: [lower, upper], .. } = self;
        let whole = u64::from(earlier.units) * u64::from(later.units);
        // Units of more than one value are off by far less than one part.
        let margin = u32::from(earlier.unit != Unit::ONE || later.unit != Unit::ONE);
        let lower = millionths(*lower, whole).saturating_sub(margin);
        // The upper bound is rounded up, by rounding down what it leaves.
        let upper = MILLION - millionths(whole - *upper, whole).saturating_sub(margin);
        Measures { distance: [lower, upper], quantiles: [earlier.quantile, later.quantile] }
    }
}

#[inline(always)]
fn take_gap<K: Key>(distance: &mut [u64; 2], earlier: &Side<K>, later: &Side<K>) {
    earlier.lead(later, distance);
    later.lead(earlier, distance);
}

/// A share in parts per million, rounded down. The whole is at most 2⁶⁰.
#[inline(never)]
fn millionths(mut part: u64, whole: u64) -> u32 {
    let (mut parts, mut place) = (0, 1);
    loop {
        if part >= whole {
            (part, parts) = (part - whole, parts + 1);
        } else if place == MILLION {
            return parts;
        } else {
            (part, parts, place) = (10 * part, 10 * parts, 10 * place);
        }
    }
}

impl<K: Key> Side<K> {
    #[inline(never)]
    fn start(&mut self, count: u64, level: Ratio) -> Result<()> {
        (self.rank, self.unit) = (level.of(count)?.ceil().max(1), Unit::for_count(count));
        self.units = self.unit.floor(count);
        Error::Empty.unless(count > 0)
    }

    /// Raises the bounds on the distance to the least and the most by which this side is ahead.
    #[cfg_attr(midq_small_chip, inline(never))]
    fn lead(&self, other: &Self, distance: &mut [u64; 2]) {
        for (bound, is_most) in distance.iter_mut().zip([false, true]) {
            *bound = self
                .scaled(is_most, other)
                .saturating_sub(other.scaled(!is_most, self))
                .max(*bound);
        }
    }

    /// The least or the most that has been counted within the gap, in the terms of the distance.
    #[cfg_attr(midq_small_chip, inline(never))]
    fn scaled(&self, is_most: bool, other: &Self) -> u64 {
        let count = if is_most { self.passed + self.width } else { self.passed };
        u64::from(self.unit.floor(count)) * u64::from(other.units)
    }

    #[inline(never)]
    fn pass(&mut self, knot: &Entry<K>) {
        if self.passed < self.rank {
            self.quantile[1] = knot.key;
            if self.passed + self.width < self.rank {
                self.quantile[0] = knot.key;
            }
        }
        (self.passed, self.width) = (self.passed + knot.gain, 0);
    }
}
