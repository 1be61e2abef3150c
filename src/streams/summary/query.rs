//! Answers with bounds that always hold.

use core::cmp::Ordering;

use super::table::{Bound, Cursor, Slot, Table};
use super::{Focus, SummaryIn};
use crate::elements::{Element, Error, Point, Probability, Result, Word};
use crate::streams::{Certified, Knot};

/// A quantile, with what is certain about it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Estimate<T> {
    /// The best estimate, between `lower` and `upper`. It never decreases as `p` grows.
    pub value: T,
    /// At most the true left quantile.
    pub lower: T,
    /// At least the true left quantile.
    pub upper: T,
    /// At least the [rank error](Self::rank_error) of `value`, as a number of values.
    pub ranks_off: u64,
    /// How many values the summary had counted.
    pub count: u64,
}

impl<T> Estimate<T> {
    /// At least the [rank error](crate::rank_error) of `value`: it is a true quantile for some
    /// probability this near to `p`. Zero if the answer is exact.
    pub fn rank_error(&self) -> f64 {
        share_at_least(self.ranks_off, self.count)
    }
}

/// `part / count`, plus a margin for its rounding and for that of `p` under the rank rule.
pub(super) fn share_at_least(part: u64, count: u64) -> f64 {
    if part == 0 { 0.0 } else { part as f64 / count as f64 + 2.0 * f64::EPSILON }
}

/// A share of the values: at least `least` and at most `most` out of `count`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Share {
    /// The fewest values that it can be.
    pub least: u64,
    /// The most values that it can be.
    pub most: u64,
    /// How many values the summary had counted.
    pub count: u64,
}

impl Share {
    /// The lower bound, as a probability.
    pub fn lower(&self) -> f64 {
        self.least as f64 / self.count as f64
    }

    /// The upper bound, as a probability.
    pub fn upper(&self) -> f64 {
        self.most as f64 / self.count as f64
    }

    /// The middle of the bounds, as a probability.
    pub fn estimate(&self) -> f64 {
        self.lower().midpoint(self.upper())
    }
}

impl<T: Element, S: AsRef<[Slot<T::Key>]> + ?Sized> SummaryIn<T, S> {
    /// The left quantile at `p`, with bounds. For integers and a [`Ratio`](crate::Ratio) it uses no
    /// floating point.
    pub fn quantile(&self, p: impl Probability) -> Result<Estimate<T>> {
        let rank = p.of(self.count())?;
        estimate(&self.table(), rank.floor, rank.ceil())
    }

    /// The share of values at or below a point.
    pub fn cdf_bounds(&self, at: impl Into<Point<T>>) -> Result<Share> {
        self.shares(at.into()).map(|[_, through]| through)
    }

    /// The share of values strictly below a point.
    pub fn share_below(&self, threshold: impl Into<Point<T>>) -> Result<Share> {
        self.shares(threshold.into()).map(|[below, _]| below)
    }

    /// The share of values strictly above a point.
    pub fn share_above(&self, threshold: impl Into<Point<T>>) -> Result<Share> {
        let Share { least, most, count } = self.cdf_bounds(threshold)?;
        Ok(Share { least: count - most, most: count - least, count })
    }

    /// The [probability loss](crate::loss): the share strictly between two points, in either order.
    pub fn loss_bounds(&self, a: impl Into<Point<T>>, b: impl Into<Point<T>>) -> Result<Share> {
        let (a, b) = (a.into(), b.into());
        let place = |point: Point<T>| point.nearest().map(|(value, side)| (value.key(), side));
        let order = place(a)?.cmp(&place(b)?);
        let (lower, upper) = if order.is_le() { (a, b) } else { (b, a) };
        let (start, end) = (self.cdf_bounds(lower)?, self.share_below(upper)?);
        let most = if order.is_eq() { 0 } else { end.most.saturating_sub(start.least) };
        Ok(Share { least: end.least.saturating_sub(start.most), most, count: end.count })
    }

    /// The shares below and through a point.
    fn shares(&self, at: Point<T>) -> Result<[Share; 2]> {
        let (value, side) = at.nearest()?;
        let (table, count) = (self.table(), self.count());
        Error::Empty.unless(count > 0)?;
        let mut cursor = Cursor::default();
        if let Some(before) = table.knots().iter().rfind(|slot| slot.key < value.key()) {
            cursor.seek(&table, before.key);
        }
        let Knot { below, through, .. } = knot_at::<T>(table, &mut cursor, value.key());
        let [below, through] = [below, through].map(|range| Share {
            least: *range.start(),
            most: *range.end(),
            count,
        });
        Ok(match side {
            Ordering::Less => [below, below],
            Ordering::Equal => [below, through],
            Ordering::Greater => [through, through],
        })
    }
}

impl<T: Element, S: AsRef<[Slot<T::Key>]> + ?Sized> Certified for SummaryIn<T, S> {
    type Observation = T;

    fn observations(&self) -> u64 {
        self.count()
    }

    fn knots(&self) -> impl Iterator<Item = Knot<T>> + Clone {
        knots(self.table())
    }
}

pub(super) fn knots<T: Element>(table: Table<T::Key>) -> impl Iterator<Item = Knot<T>> + Clone {
    let mut cursor = Cursor::default();
    core::iter::from_fn(move || cursor.next_key(table).map(|key| knot_at(table, &mut cursor, key)))
}

/// All four bounds at `key`, given a cursor just past the knots below it.
fn knot_at<T: Element>(table: Table<T::Key>, cursor: &mut Cursor, key: T::Key) -> Knot<T> {
    let least_below = cursor.through;
    let Bound { below, through, .. } = cursor.seek(&table, key);
    let next_width = cursor.next_key(table).map_or(0, |_| table.counters(cursor.index).width);
    Knot {
        value: T::from_key(key),
        below: least_below..=below,
        through: through..=through + next_width,
    }
}

/// The quantile at a rank between `floor` and `ceil`.
#[inline(never)]
fn estimate<T: Element>(table: &Table<T::Key>, floor: u64, ceil: u64) -> Result<Estimate<T>> {
    let (count, rank) = (table.state.count, ceil.max(1));
    Error::Empty.unless(count > 0)?;
    let lower = key_at_reach(table, rank, Reach::Below, 1);
    let upper = key_at_reach(table, rank, Reach::Through, 0);
    let next = bound_at(table, key_at_reach(table, rank, Reach::Likely, 0));
    let previous = bound_at(table, key_at_reach(table, rank, Reach::Likely, 1));

    let mut key = next.key;
    // What a value between the two could be off by, in each direction.
    let (too_low, too_high) =
        (ceil.saturating_sub(previous.through), next.below.saturating_sub(floor));
    // Interpolation may raise the certified error to 13/2048, and no further.
    if table.state.focus() == Focus::Even && too_low.max(too_high) <= 13 * count / 2048 {
        let start = Reach::Likely.of(&previous);
        let end = next.below.min(Reach::Likely.of(&next));
        let leading = |ranks: u64| (ranks >> (table.state.shift % 32)) as u32;
        if start < rank && rank <= end {
            key = interpolate::<T>(
                previous.key,
                next.key,
                leading(rank - start),
                leading(end - start),
            );
        }
    } else if too_low < too_high {
        key = previous.key;
    }
    let Bound { below, through, .. } = bound_at(table, key);
    let ranks_off = below.saturating_sub(floor).max(ceil.saturating_sub(through));
    let (value, lower, upper) = (T::from_key(key), T::from_key(lower), T::from_key(upper));
    Ok(Estimate { value, lower, upper, ranks_off, count })
}

/// A rank that each knot reaches, and that never decreases from one knot to the next.
#[derive(Clone, Copy)]
enum Reach {
    Below,
    Through,
    /// The last of its certain ties, or else the middle of its doubt.
    Likely,
}

impl Reach {
    #[cfg_attr(target_os = "none", inline(never))]
    fn of<K>(self, bound: &Bound<K>) -> u64 {
        match self {
            Self::Below => bound.below,
            Self::Likely if bound.below > bound.through => (bound.below + bound.through) / 2,
            _ => bound.through,
        }
    }
}

/// The first knot that reaches `rank`, or the one `back` places before it, or else the minimum.
#[inline(never)]
fn key_at_reach<K: Word>(table: &Table<K>, rank: u64, reach: Reach, back: usize) -> K {
    let (mut cursor, mut index) = (Cursor::default(), 0usize);
    while let Some(key) = cursor.next_key(*table)
        && reach.of(&cursor.seek(table, key)) < rank
    {
        index += 1;
    }
    table.slots.get(index.saturating_sub(back)).map_or(K::LOWEST, |slot| slot.key)
}

#[inline(never)]
fn bound_at<K: Word>(table: &Table<K>, key: K) -> Bound<K> {
    Cursor::default().seek(table, key)
}

/// The key `offset / span` of the way from `low` to `high`. Bisecting both at once needs no
/// division, and is monotone whatever the rounding.
#[inline(always)]
fn interpolate<T: Element>(
    mut low: T::Key,
    mut high: T::Key,
    mut offset: u32,
    mut span: u32,
) -> T::Key {
    while span > 1 {
        let (a, b, half) = (T::from_key(low), T::from_key(high), span / 2);
        let middle = if T::IS_FLOAT && a.is_finite() && b.is_finite() {
            T::from_f64(a.to_f64().midpoint(b.to_f64())).key()
        } else {
            (low & high) + ((low ^ high) >> 1)
        };
        if offset <= half {
            (high, span) = (middle, half);
        } else {
            (low, offset, span) = (middle, offset - half, span - half);
        }
    }
    high
}
