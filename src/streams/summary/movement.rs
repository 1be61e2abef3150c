//! A light check for drift: two measures, in integer arithmetic and one pass.

use num_traits::Zero;

use super::format::{bare_source_in, source_in};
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
        measure(&before.table(), &self.table(), limits)
    }

    /// As [`movement`](Self::movement), since the readings of a payload.
    pub fn movement_since_payload(&self, before: &[u8], limits: Limits<T>) -> Result<Movement<T>> {
        measure(&source_in::<T>(before)?, &self.table(), limits)
    }

    /// As [`movement`](Self::movement), since the readings of a [bare](Self::encode_bare) payload.
    pub fn movement_since_bare(&self, mut before: &[u8], limits: Limits<T>) -> Result<Movement<T>> {
        let source = bare_source_in::<T>(&mut before)?;
        Error::Corrupt.unless(before.is_empty())?;
        measure(&source, &self.table(), limits)
    }
}

#[inline(always)]
fn measure<T: Element>(
    before: &impl Source<Register<T>>,
    after: &Table<Register<T>>,
    limits: Limits<T>,
) -> Result<Movement<T>> {
    Error::Nan.unless(!limits.shift.is_nan())?;
    Error::InvalidParameter
        .unless(limits.shift.key() >= T::default().key() && limits.distance <= MILLION)?;
    let mut walk = Walk::new([before.state().count, after.state.count], limits.level)?;
    before.for_each(|knot| walk.go_through(after, Some(knot)));
    walk.go_through(after, None);

    let [lower, upper] = walk.distance();
    let distance =
        Bounds { lower, upper, verdict: verdict(lower > limits.distance, upper > limits.distance) };
    let [from, to] = &walk.sides;
    let direction = match (to.lower > from.upper, to.upper < from.lower) {
        (true, _) => Some(Direction::Up),
        (_, true) => Some(Direction::Down),
        _ => None,
    };
    let lower = rise::<T>(from.upper, to.lower).max(rise::<T>(to.upper, from.lower));
    let upper = rise::<T>(from.lower, to.upper).max(rise::<T>(to.lower, from.upper));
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
#[inline(always)]
fn rise<T: Element>(from: Register<T>, to: Register<T>) -> Register<T> {
    match (to > from, T::IS_FLOAT) {
        (true, true) => {
            key_of(T::from_f64(element::<T>(to).minus(element(from)))) - key_of(T::default())
        }
        (true, false) => to - from,
        (false, _) => Zero::zero(),
    }
}

/// One side's progress through its knots.
struct Side<K> {
    /// The sum of the gains passed.
    passed: u64,
    /// The rank of the quantile, and the keys between which it lies as far as is yet known.
    rank: u64,
    lower: K,
    upper: K,
    unit: Unit,
    /// The count in units.
    units: u32,
}

/// A walk over the gaps between the knots of both sides.
struct Walk<K> {
    sides: [Side<K>; 2],
    /// Of the later side's next knot.
    index: usize,
    /// Bounds on the distance, as multiples of one over the product of the sides' units.
    distance: [u64; 2],
}

impl<K: Key> Walk<K> {
    #[inline(never)]
    fn new(counts: [u64; 2], level: Ratio) -> Result<Self> {
        let side = |count| {
            let (rank, unit) = (level.of(count)?.ceil().max(1), Unit::for_count(count));
            Error::Empty.unless(count > 0)?;
            Ok(Side {
                passed: 0,
                rank,
                lower: K::zero(),
                upper: K::zero(),
                unit,
                units: unit.floor(count),
            })
        };
        Ok(Self { sides: [side(counts[0])?, side(counts[1])?], index: 0, distance: [0; 2] })
    }

    /// Goes through the earlier side's next knot, or after its last to the end.
    #[inline(never)]
    fn go_through(&mut self, after: &Table<K>, earlier: Option<&Entry<K>>) {
        loop {
            let later = after.entry(self.index);
            let later = (self.index < after.state.len()).then_some(&later);
            let width = |knot: Option<&Entry<K>>| knot.map_or(0, |knot| knot.width);
            self.compare([width(earlier), width(later)]);
            let Some(key) = earlier.into_iter().chain(later).map(|knot| knot.key).min() else {
                return;
            };
            for (side, knot) in self.sides.iter_mut().zip([earlier, later]) {
                if let Some(knot) = knot.filter(|knot| knot.key == key) {
                    side.pass(knot);
                }
            }
            self.index += usize::from(later.is_some_and(|knot| knot.key == key));
            if earlier.is_some_and(|knot| knot.key == key) {
                return;
            }
        }
    }

    /// Takes in a gap in which each side's count is from what it has passed to that plus its width.
    #[inline(never)]
    fn compare(&mut self, widths: [u64; 2]) {
        let [earlier, later] = &self.sides;
        let scaled = |side: &Side<K>, width: u64, by: &Side<K>| {
            [side.passed, side.passed + width]
                .map(|count| u64::from(side.unit.floor(count)) * u64::from(by.units))
        };
        let ([a, most_a], [b, most_b]) =
            (scaled(earlier, widths[0], later), scaled(later, widths[1], earlier));
        let [lower, upper] = &mut self.distance;
        *lower = (*lower).max(a.max(b).saturating_sub(most_a.min(most_b)));
        *upper = (*upper).max(most_a.saturating_sub(b)).max(most_b.saturating_sub(a));
    }

    /// The bounds on the distance in parts per million.
    #[inline(never)]
    fn distance(&self) -> [u32; 2] {
        let [earlier, later] = &self.sides;
        let whole = u64::from(earlier.units) * u64::from(later.units);
        let parts = |mut rest: u64| {
            let mut parts = 0;
            for _ in 0..=MILLION.ilog10() {
                parts *= 10;
                while rest >= whole {
                    (rest, parts) = (rest - whole, parts + 1);
                }
                rest *= 10;
            }
            (parts, u32::from(rest > 0))
        };
        // Units of more than one value are off by far less than one part.
        let margin = u32::from(earlier.unit != Unit::ONE || later.unit != Unit::ONE);
        let ((lower, _), (upper, excess)): ((u32, _), _) =
            (parts(self.distance[0]), parts(self.distance[1]));
        [lower.saturating_sub(margin), (upper + excess + margin).min(MILLION)]
    }
}

impl<K: Key> Side<K> {
    #[inline(never)]
    fn pass(&mut self, knot: &Entry<K>) {
        if self.passed < self.rank {
            self.upper = knot.key;
            if self.passed + knot.width < self.rank {
                self.lower = knot.key;
            }
        }
        self.passed += knot.gain;
    }
}
