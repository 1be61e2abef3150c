//! Answers with bounds that always hold.

use core::cmp::Ordering;

use super::push::search;
use super::table::{Slot, State, Table};
use super::{Focus, SummaryIn};
use crate::elements::{Element, Error, Point, Probability, Product, Result, Word};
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
        let index = search(table.knots, value.key());
        let passed = (0..index).map(|before| table.gain(before)).sum();
        let Knot { below, through, .. } = knot_at::<T>(table, index, passed, value.key());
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
    table.knots.iter().enumerate().scan(0, move |passed, (index, slot)| {
        let knot = knot_at::<T>(table, index, *passed, slot.key);
        *passed = *knot.through.start();
        Some(knot)
    })
}

/// All four bounds at `key`, given how many knots are below it and the sum of their gains.
fn knot_at<T: Element>(table: Table<T::Key>, index: usize, passed: u64, key: T::Key) -> Knot<T> {
    let is_knot = table.knots.get(index).is_some_and(|slot| slot.key == key);
    let through = passed + if is_knot { table.gain(index) } else { 0 };
    Knot {
        value: T::from_key(key),
        below: passed..=passed + table.width(index),
        through: through..=through + table.width(index + usize::from(is_knot)),
    }
}

/// The quantile at a rank, in a table that is not empty.
#[inline(always)]
fn estimate<T: Element>(table: Table<T::Key>, rank: Product) -> Estimate<T> {
    let Bracket { lower, upper, next, too_low } = bracket(&table, rank.ceil());
    let key_of = |index: usize| table.knots.get(index).map_or(T::Key::LOWEST, |slot| slot.key);
    let (state, mut key, mut off) = (table.state, key_of(0), 0);
    if let Some([below, above, ..]) = table.knots.get(next.wrapping_sub(1)..) {
        // A key between the two could be as far too low as the one, and too high as the other.
        let too_high = units(state, table.width(next) + u64::from(!rank.is_whole), too_low);
        let above_too_low = units(state, too_low, table.gain(next));
        let too_low = units(state, too_low, 0);
        (key, off) = if too_low < too_high { (below.key, too_high) } else { (above.key, too_low) };
        // Interpolation may raise the certified error to 13/2048, and no further.
        let count = state.leading(state.count);
        if state.focus() == Focus::Even && off <= count / 256 + count / 512 + count / 2048 {
            key = between::<T>(below, above, too_low);
        }
        if key == below.key {
            off = too_low;
        } else if key == above.key {
            off = too_high.max(above_too_low);
        }
    }
    let (value, lower, upper) =
        (T::from_key(key), T::from_key(key_of(lower)), T::from_key(key_of(upper)));
    Estimate { value, lower, upper, ranks_off: state.join(off, 0), count: state.count }
}

/// By how much one count exceeds another, rounded up to the units of a knot's own slot.
#[cfg_attr(target_os = "none", inline(never))]
fn units(state: &State, more: u64, less: u64) -> u32 {
    if more > less { state.leading(more - less - 1).saturating_add(1) } else { 0 }
}

/// The indexes of the knots about a quantile. The first stands in for any that would be below it.
struct Bracket {
    /// These two certainly enclose it.
    lower: usize,
    upper: usize,
    /// This one and the one before are likely to.
    next: usize,
    /// By how many ranks a key between those could be too low.
    too_low: u64,
}

#[inline(always)]
fn bracket<K: Word>(table: &Table<K>, rank: u64) -> Bracket {
    // Firmware saves the flash of this shortcut.
    let can_skip = cfg!(not(target_os = "none")) && table.state.shift() == 0;
    let (start, rest) = if can_skip { skip(table.knots, rank as u32) } else { (0, rank) };
    let mut found = Bracket { lower: start.max(1) - 1, upper: start, next: start, too_low: rest };
    // By how much each of a knot's bounds falls short of the rank.
    let mut through = rest as i64;
    for index in start..table.knots.len() {
        let below = through - table.width(index) as i64;
        through -= table.gain(index) as i64;
        if below > 0 {
            found.lower = index;
        } else if through <= 0 {
            break;
        }
        if through > 0 {
            found.upper = index + 1;
            if below + through > 0 {
                (found.next, found.too_low) = (index + 1, through as u64);
            }
        }
    }
    found
}

/// How many knots are certainly below a rank, and how far it is above them.
#[inline(always)]
fn skip<K>(knots: &[Slot<K>], mut rest: u32) -> (usize, u64) {
    let mut passed = 0;
    while let Some(slot) = knots.get(passed)
        && slot.gain < rest
        && slot.width < rest
    {
        (passed, rest) = (passed + 1, rest - slot.gain);
    }
    (passed, rest.into())
}

/// The key that is likely `offset` ranks above the fewest at or below a knot.
#[inline(always)]
fn between<T: Element>(below: &Slot<T::Key>, above: &Slot<T::Key>, offset: u32) -> T::Key {
    // A knot likely spans its certain ties, or else the middle of its doubt.
    let span = above.width.saturating_sub(below.doubt() / 2 + above.doubt() / 2);
    interpolate::<T>(below.key, above.key, offset.saturating_sub(below.doubt() / 2), span)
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
        // Floats of one sign and exponent are spaced as their keys are.
        let digits = if size_of::<T>() == 8 { f64::MANTISSA_DIGITS } else { f32::MANTISSA_DIGITS };
        let is_curved = T::IS_FLOAT && (low ^ high) >> (digits as usize - 1) > T::Key::LOWEST;
        let middle = if is_curved && a.is_finite() && b.is_finite() {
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
