//! Answers with bounds that always hold.

use core::cmp::Ordering;

use super::table::{Bound, Cursor, Slot, Table};
use super::{Focus, SummaryIn};
use crate::elements::{Element, Error, Point, Probability, Product, Result, Word, scale};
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
        Error::Empty.unless(self.count() > 0)?;
        Ok(estimate(self.table(), rank))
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
    core::iter::from_fn(move || cursor.next_key(&table).map(|key| knot_at(table, &mut cursor, key)))
}

/// All four bounds at `key`, given a cursor just past the knots below it.
fn knot_at<T: Element>(table: Table<T::Key>, cursor: &mut Cursor, key: T::Key) -> Knot<T> {
    let least_below = cursor.through;
    let Bound { below, through, .. } = cursor.seek(&table, key);
    let next_width = table.width(cursor.index);
    Knot {
        value: T::from_key(key),
        below: least_below..=below,
        through: through..=through + next_width,
    }
}

/// The quantile at a rank, in a table that is not empty.
#[inline(always)]
fn estimate<T: Element>(table: Table<T::Key>, rank: Product) -> Estimate<T> {
    let search = Search { table, origin: rank.ceil().wrapping_neg(), is_whole: rank.is_whole };
    let [lower, upper, previous, next] = search.bracket();
    let (before, after) = (search.standing(previous), search.standing(next));
    // Interpolation may raise the certified error to 13/2048, and no further.
    let mut limit = table.state.count;
    scale(&mut limit, 13, 2048);

    // A value between the two could be off by the larger of these errors.
    let is_previous_nearer = before.too_low < after.too_high;
    let (mut key, worst) = (next, if is_previous_nearer { after.too_high } else { before.too_low });
    if table.state.focus() == Focus::Even && worst <= limit as i64 {
        let leading = |ranks: i64| (ranks >> (table.state.shift % 32)) as u32;
        if after.first >= 0 {
            key = interpolate::<T>(
                previous,
                next,
                leading(-before.last),
                leading(after.first - before.last),
            );
        }
    } else if is_previous_nearer {
        key = previous;
    }
    let Standing { too_low, too_high, .. } = search.standing(key);
    let ranks_off = too_low.max(too_high).max(0) as u64;
    let (value, lower, upper) = (T::from_key(key), T::from_key(lower), T::from_key(upper));
    Estimate { value, lower, upper, ranks_off, count: table.state.count }
}

/// Where a key stands against the rank sought.
struct Standing {
    /// By how many ranks it could be off in each direction. Negative if it cannot.
    too_low: i64,
    too_high: i64,
    /// The ranks that it likely spans, less the one sought: its certain ties, or else the middle of
    /// its doubt.
    first: i64,
    last: i64,
}

/// Counts ranks from the one sought, so that a bound's sign tells on which side of it the bound is.
struct Search<'a, K> {
    table: Table<'a, K>,
    /// Zero, counted in that way.
    origin: u64,
    /// Whether the rank needed no rounding up.
    is_whole: bool,
}

impl<K: Word> Search<'_, K> {
    /// The two knots that certainly enclose the quantile, then the two that are likely to. The
    /// minimum stands in for any that would be below it.
    #[inline(always)]
    fn bracket(&self) -> [K; 4] {
        let mut cursor = Cursor { index: 0, through: self.origin };
        let mut key = self.table.key(0).unwrap_or(K::LOWEST);
        let [mut lower, mut upper, mut previous, mut next] = [key; 4];
        loop {
            let (below, through) = self.pass(&mut cursor, key);
            if below < 0 {
                lower = key;
            }
            let Some(ahead) = cursor.next_key(&self.table) else { break };
            if through < 0 {
                upper = ahead;
                if below + through < 0 {
                    (previous, next) = (key, ahead);
                }
            }
            key = ahead;
        }
        [lower, upper, previous, next]
    }

    #[inline(never)]
    fn standing(&self, key: K) -> Standing {
        let (below, through) = self.pass(&mut Cursor { index: 0, through: self.origin }, key);
        let middle = (below + through) >> 1;
        let (first, last) = if through < below { (middle, middle) } else { (below, through) };
        Standing { too_low: -through, too_high: below + i64::from(!self.is_whole), first, last }
    }

    #[inline(always)]
    fn pass(&self, cursor: &mut Cursor, key: K) -> (i64, i64) {
        (cursor.pass(&self.table, key) as i64, cursor.through as i64)
    }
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
