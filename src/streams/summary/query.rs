//! Answers with bounds that always hold.

use core::cmp::Ordering;

use super::table::{Bound, Cursor, Slot, Table};
use super::{Focus, SummaryIn};
use crate::elements::{Element, Error, Point, Probability, Result};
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
    let first = table.knots().first().ok_or(Error::Empty)?.key;
    let (mut lower, mut upper, mut key) = (first, first, first);
    let mut previous = Bound { key: first, below: 0, through: 0 };
    for bound in table.bounds() {
        if bound.below < rank {
            lower = bound.key;
        }
        if previous.through < rank {
            upper = bound.key;
        }
        if likely_ranks(&previous).1 < rank {
            key = bound.key;
            let (start, end) = likely_ranks(&bound);
            if rank <= end {
                // What a value in this gap could be off by, in each direction.
                let too_low = ceil - previous.through;
                let too_high = bound.below.saturating_sub(floor);
                // Interpolation may raise the certified error to 13/2048, and no further.
                let allowed = (count >> 8) + (count >> 9) + (count >> 11);
                if table.state.focus() == Focus::Even && too_low.max(too_high) <= allowed {
                    let low = (likely_ranks(&previous).1, previous.key);
                    key = interpolate::<T>(low, (start, key), rank);
                } else if too_low < too_high {
                    key = previous.key;
                }
            }
        }
        previous = bound;
    }
    let Bound { below, through, .. } = Cursor::default().seek(table, key);
    let ranks_off = below.saturating_sub(floor).max(ceil.saturating_sub(through));
    let (value, lower, upper) = (T::from_key(key), T::from_key(lower), T::from_key(upper));
    Ok(Estimate { value, lower, upper, ranks_off, count })
}

/// A knot is taken to cover its certain ties, or else to sit in the middle of its doubt.
#[cfg_attr(target_os = "none", inline(never))]
fn likely_ranks<K>(bound: &Bound<K>) -> (u64, u64) {
    let middle = (bound.below + bound.through) / 2;
    if bound.below < bound.through { (bound.below, bound.through) } else { (middle, middle) }
}

/// The key at `rank` on the line between two (rank, key) pairs, or the upper key beyond them.
/// Bisecting both at once needs no division, and is monotone whatever the rounding.
fn interpolate<T: Element>(mut low: (u64, T::Key), mut high: (u64, T::Key), rank: u64) -> T::Key {
    while rank <= high.0 && high.0 - low.0 > 1 {
        let (a, b) = (T::from_key(low.1), T::from_key(high.1));
        let key = if T::IS_FLOAT && a.is_finite() && b.is_finite() {
            T::from_f64(a.to_f64().midpoint(b.to_f64())).key()
        } else {
            (low.1 & high.1) + ((low.1 ^ high.1) >> 1)
        };
        let middle = ((low.0 + high.0) / 2, key);
        if rank <= middle.0 { high = middle } else { low = middle }
    }
    high.1
}
