//! Answers with bounds that always hold.

use core::cmp::Ordering;

use super::estimate::Curve;
use super::line::{Floats, Integers, Line};
use super::scale::Unit;
use super::table::{Key, Slot, Table};
use super::{SummaryIn, element, key_of};
use crate::elements::{Element, Error, Point, Probability, Product, Result};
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
        self.quantile_from(&mut Cursor::default(), p)
    }

    /// The [`quantile`](Self::quantile) at each level. Ascending levels take one pass over the knots.
    pub fn quantiles<P: Probability>(
        &self,
        levels: impl IntoIterator<Item = P>,
    ) -> impl Iterator<Item = Result<Estimate<T>>> {
        let mut cursor = Cursor::default();
        levels.into_iter().map(move |p| self.quantile_from(&mut cursor, p))
    }

    /// The [`cdf_bounds`](Self::cdf_bounds) at each point. Ascending points take one pass over the knots.
    pub fn cdfs<P: Into<Point<T>>>(
        &self,
        points: impl IntoIterator<Item = P>,
    ) -> impl Iterator<Item = Result<Share>> {
        let mut cursor = Cursor::default();
        points.into_iter().map(move |at| Ok(self.shares(&mut cursor, at.into())?[1]))
    }

    /// The share of values at or below a point.
    pub fn cdf_bounds(&self, at: impl Into<Point<T>>) -> Result<Share> {
        self.shares(&mut Cursor::default(), at.into()).map(|[_, through]| through)
    }

    /// The share of values strictly below a point.
    pub fn share_below(&self, threshold: impl Into<Point<T>>) -> Result<Share> {
        self.shares(&mut Cursor::default(), threshold.into()).map(|[below, _]| below)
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

    fn quantile_from(&self, cursor: &mut Cursor, p: impl Probability) -> Result<Estimate<T>> {
        let (rank, count) = (p.of(self.count())?, self.count());
        Error::Empty.unless(count > 0)?;
        let (keys, ranks_off) = match T::IS_FLOAT {
            true => self.table().quantile(Floats::of::<T>(), cursor, &rank),
            false => self.table().quantile(Integers, cursor, &rank),
        };
        let (value, lower, upper) = (element(keys[0]), element(keys[1]), element(keys[2]));
        Ok(Estimate { value, lower, upper, ranks_off, count })
    }

    /// The shares below and through a point.
    fn shares(&self, cursor: &mut Cursor, at: Point<T>) -> Result<[Share; 2]> {
        let (value, side) = at.nearest()?;
        let count = self.count();
        Error::Empty.unless(count > 0)?;
        let Knot { below, through, .. } = self.table().bounds_at(cursor, key_of(value));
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
        knots(self.table().exact_bounds())
    }
}

/// A knot's key, the most values below it, and the fewest at or below it.
pub(super) trait ExactBounds: Iterator<Item = (u64, u64, u64)> + Clone {}
impl<I: Iterator<Item = (u64, u64, u64)> + Clone> ExactBounds for I {}

/// All four bounds at each knot.
pub(super) fn knots<T: Element>(bounds: impl ExactBounds) -> impl Iterator<Item = Knot<T>> + Clone {
    let (mut bounds, mut passed) = (bounds.peekable(), 0);
    core::iter::from_fn(move || {
        let (key, below, through) = bounds.next()?;
        let (least, most) = (passed, bounds.peek().map_or(through, |&(_, below, _)| below));
        passed = through;
        Some(Knot { value: element(key), below: least..=below, through: through..=most })
    })
}

/// A place in a table: the index of a knot, and the sum of the gains before it.
#[derive(Clone, Copy, Default)]
struct Cursor {
    index: usize,
    passed: u64,
}

impl<'a, K: Key> Table<'a, K> {
    pub(super) fn exact_bounds(self) -> impl ExactBounds + use<'a, K> {
        (0..self.state.len()).scan(0, move |through, index| {
            let knot = self.entry(index);
            let below = *through + knot.width;
            *through += knot.gain;
            Some((knot.key.into(), below, *through))
        })
    }

    #[cfg_attr(midq_small_chip, inline(never))]
    fn forward(&self, cursor: &mut Cursor) {
        cursor.passed += self.entry(cursor.index).gain;
        cursor.index += 1;
    }

    #[cfg_attr(midq_small_chip, inline(never))]
    fn back(&self, cursor: &mut Cursor) {
        cursor.index -= 1;
        cursor.passed -= self.entry(cursor.index).gain;
    }

    /// The most values below the cursor's knot.
    #[cfg_attr(midq_small_chip, inline(never))]
    fn most_below(&self, cursor: &Cursor) -> u64 {
        cursor.passed
            + if cursor.index < self.state.len() { self.entry(cursor.index).width } else { 0 }
    }

    #[inline(never)]
    fn bounds_at(&self, cursor: &mut Cursor, key: K) -> Knot<K> {
        while cursor.index > 0 && self.key(cursor.index - 1) >= key {
            self.back(cursor);
        }
        while cursor.index < self.state.len() && self.key(cursor.index) < key {
            self.forward(cursor);
        }
        let below = cursor.passed..=self.most_below(cursor);
        if cursor.index < self.state.len() && self.key(cursor.index) == key {
            self.forward(cursor);
        }
        Knot { value: key, below, through: cursor.passed..=self.most_below(cursor) }
    }

    /// The keys between which the value of a rank lies. The cursor ends at the lower.
    #[inline(never)]
    fn bracket(&self, cursor: &mut Cursor, rank: u64) -> (K, K) {
        if cursor.passed >= rank {
            *cursor = Cursor::default();
        }
        const BLOCK: usize = 16;
        while let Some(gain) = self.gains::<BLOCK>(cursor.index)
            && cursor.passed + gain < rank
        {
            *cursor = Cursor { index: cursor.index + BLOCK, passed: cursor.passed + gain };
        }
        // The upper bound is the first knot that surely reaches the rank.
        while cursor.passed < rank {
            self.forward(cursor);
        }
        let upper = self.key(cursor.index - 1);
        // The lower is the last that surely starts before it.
        self.back(cursor);
        while self.most_below(cursor) >= rank {
            self.back(cursor);
        }
        (self.key(cursor.index), upper)
    }

    /// The keys of the value and its two bounds, and how many ranks off the value can be.
    #[inline(never)]
    fn quantile(&self, line: impl Line, cursor: &mut Cursor, product: &Product) -> ([K; 3], u64) {
        let (rank, unit) = (product.ceil().max(1), Unit::for_count(self.state.count));
        let (lower, upper) = self.bracket(cursor, rank);
        let (curve, mut ahead) = (Curve { table: *self, unit }, *cursor);
        self.forward(&mut ahead);
        let anchor = curve.anchor(cursor.index, unit.floor(ahead.passed));
        let value =
            curve.key_near(line, anchor, 2 * unit.floor(rank - 1) + 1).max(lower).min(upper);

        let Knot { below, through, .. } = self.bounds_at(&mut ahead, value);
        let too_high = below.end().saturating_sub(product.floor);
        ([value, lower, upper], too_high.max(product.ceil().saturating_sub(*through.start())))
    }
}
