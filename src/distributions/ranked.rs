//! Counted data in order, and every quantile method over it.

use core::iter;

use super::distribution::{Atom, Discrete, Distribution, Split};
use super::interpolate::{Blend, Fixed, interpolate};
use super::method::{Location, Method, Ties, plotting_position};
use crate::elements::{Element, Error, Integer, Point, Probability, Ratio, Result};

/// The places that one value takes in sorted data.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Run<T> {
    /// The value.
    pub value: T,
    /// How many values are below it.
    pub start: u64,
    /// How many are at or below it.
    pub end: u64,
}

/// Counted observations whose order statistics are known. Each is a [`Discrete`] [`Distribution`].
///
/// ```
/// use midq::{Method, Ranked, Sorted};
///
/// let sample = Sorted::new(&[9, 10, 11, 21, 26, 48, 56, 60, 60, 99])?;
/// assert_eq!(sample.quantile(0.25, Method::Linear)?, 13.5);
/// assert_eq!(sample.median()?, 37.0);
/// # Ok::<(), midq::Error>(())
/// ```
pub trait Ranked {
    /// The type of the values.
    type Item: Element;

    /// How many values there are, ties included.
    fn count(&self) -> u64;
    /// The value at `index`, from 0, of the sorted data.
    fn value_at(&self, index: u64) -> Option<Self::Item>;
    /// The places of a value that is not NaN; none, with `start == end`, if it does not occur.
    fn run_of(&self, value: Self::Item) -> Run<Self::Item>;

    /// The run that covers `index`.
    fn run_at(&self, index: u64) -> Option<Run<Self::Item>> {
        self.value_at(index).map(|value| self.run_of(value))
    }

    /// The run that begins at `start`, where the last one ended. An implementation may keep its
    /// place in `cursor`, which is 0 at first. Callers use [`runs`](Self::runs).
    fn next_run(&self, cursor: &mut usize, start: u64) -> Option<Run<Self::Item>> {
        let _ = cursor;
        self.run_at(start).filter(|run| run.end > start)
    }

    /// The distinct values in ascending order.
    fn runs(&self) -> impl Iterator<Item = Run<Self::Item>> + Clone {
        let (mut cursor, mut end) = (0, 0);
        iter::from_fn(move || self.next_run(&mut cursor, end).inspect(|run| end = run.end))
    }

    /// The quantile at `p`.
    fn quantile(&self, p: impl Probability, method: Method) -> Result<f64> {
        blend(self, p, method)?.real(p)
    }

    /// The quantile as one of the values, by a method that [picks one](Method::picks_element).
    fn quantile_element(&self, p: impl Probability, method: Method) -> Result<Self::Item> {
        self.value_at(Location::of_element(self.count(), p, method)?).ok_or(Error::Empty)
    }

    /// The quantile of integers in fixed point, computed without floating point.
    fn quantile_fixed(&self, p: Ratio, method: Method) -> Result<Fixed<Self::Item>>
    where
        Self::Item: Integer,
    {
        Ok(blend(self, p, method)?.fixed(p))
    }

    /// The middle value, or the mean of the middle two.
    fn median(&self) -> Result<f64> {
        self.quantile(0.5, Method::Linear)
    }

    /// The quantile on the line through each value at its [`plotting_position`].
    fn quantile_by_position(&self, p: impl Probability, a: f64) -> Result<f64> {
        let (count, p) = (self.count(), p.real()?);
        let position = |index| plotting_position(count, index, a);
        position(0)?;
        let value = |index| self.value_at(index).ok_or(Error::Empty);
        // Deciding on the rounded positions, as the rank rule does, makes each one exact.
        let guess = a - 1.0 + p * ((count - 1) as f64 + 2.0 * (1.0 - a));
        let nearest = ((guess + 0.5) as u64).min(count - 1);
        let lower = if p < position(nearest)? { nearest.checked_sub(1) } else { Some(nearest) };
        match lower {
            Some(index) if index + 1 < count && p > position(index)? => {
                interpolate(value(index)?, value(index + 1)?, guess - index as f64)
            }
            _ => value(nearest).map(Element::to_f64),
        }
    }
}

/// `run_at`, for data that can only be walked from its least value.
pub(crate) fn scan_for_index<R: Ranked>(data: &R, index: u64) -> Option<Run<R::Item>> {
    data.runs().find(|run| run.end > index)
}

/// `run_of`, likewise.
pub(crate) fn scan_for_value<R: Ranked>(data: &R, value: R::Item) -> Run<R::Item> {
    run_before(data.runs().find(|run| run.value.key() >= value.key()), value, data.count())
}

/// A value's run, given the first run that is not below it.
pub(super) fn run_before<T: Element>(next: Option<Run<T>>, value: T, count: u64) -> Run<T> {
    let start = next.map_or(count, |run| run.start);
    let found = next.filter(|run| run.value.key() == value.key());
    Run { value, start, end: found.map_or(start, |run| run.end) }
}

struct RankedTies<'a, R: ?Sized>(&'a R);

impl<R: Ranked + ?Sized> Ties<R::Item> for RankedTies<'_, R> {
    fn runs(
        &self,
        value: R::Item,
        look_above: impl Fn(&Run<R::Item>) -> bool,
    ) -> [Run<R::Item>; 2] {
        let own = self.0.run_of(value);
        let beside = if look_above(&own) { own.end } else { own.start.wrapping_sub(1) };
        [own, self.0.run_at(beside).unwrap_or(own)]
    }
}

fn blend<R>(data: &R, p: impl Probability, method: Method) -> Result<Blend<R::Item>>
where
    R: Ranked + ?Sized,
{
    blend_at(data, &Location::new(data.count(), p, method)?)
}

#[inline(always)]
pub(crate) fn blend_at<R: Ranked + ?Sized>(
    data: &R,
    location: &Location,
) -> Result<Blend<R::Item>> {
    let value = |index| data.value_at(index).ok_or(Error::Empty);
    let lower = value(location.index)?;
    let needs_upper = location.upper_index() > location.index;
    let upper = if needs_upper { value(location.upper_index())? } else { lower };
    Ok(location.blend([lower, upper], &RankedTies(data)))
}

impl<R: Ranked> Distribution for R {
    type Value = R::Item;

    fn split_at_value(&self, value: R::Item) -> Result<Split> {
        Error::Empty.unless(self.count() > 0)?;
        let Run { start, end, .. } = self.run_of(value);
        Ok(Split { below: start as f64, through: end as f64, total: self.total() })
    }

    fn left_quantile(&self, p: impl Probability) -> Result<R::Item> {
        self.quantile_element(p, Method::Left)
    }

    fn right_quantile(&self, p: impl Probability) -> Result<R::Item> {
        self.quantile_element(p, Method::Right)
    }

    fn mid_quantile(&self, p: impl Probability) -> Result<f64> {
        self.quantile(p, Method::Mid)
    }

    fn known_count(&self) -> Option<u64> {
        Some(self.count())
    }

    fn upper_quantile(&self, p: impl Probability) -> Result<R::Item> {
        let from_top = Location::of_element(self.count(), p, Method::Right)?;
        self.value_at(self.count() - 1 - from_top).ok_or(Error::Empty)
    }

    fn survival(&self, at: impl Into<Point<R::Item>>) -> Result<f64> {
        let (value, side) = at.into().nearest()?;
        Error::Empty.unless(self.count() > 0)?;
        let Run { start, end, .. } = self.run_of(value);
        let through = if side.is_lt() { start } else { end };
        Ok(self.count().saturating_sub(through) as f64 / self.total())
    }

    // Past 2⁵³ the counts of a split are rounded, and their difference could lose a value.
    fn pmf(&self, at: impl Into<Point<R::Item>>) -> Result<f64> {
        let (value, side) = at.into().nearest()?;
        Error::Empty.unless(self.count() > 0)?;
        let Run { start, end, .. } = self.run_of(value);
        Ok(if side.is_eq() { end.saturating_sub(start) as f64 / self.total() } else { 0.0 })
    }
}

impl<T> From<Run<T>> for Atom<T> {
    #[inline]
    fn from(Run { value, start, end }: Run<T>) -> Self {
        // Counts fit an i64, which converts in one instruction where a u64 takes several.
        let real = |count: u64| count as i64 as f64;
        Self { value, weight: real(end - start), below: real(start), through: real(end) }
    }
}

impl<R: Ranked> Discrete for R {
    fn atoms(&self) -> impl Iterator<Item = Atom<R::Item>> + Clone {
        self.runs().map(Atom::from)
    }

    fn total(&self) -> f64 {
        self.count() as f64
    }

    fn sample_size(&self) -> Result<u64> {
        Ok(self.count())
    }

    fn neighbours(&self, value: R::Item) -> (Option<R::Item>, Option<R::Item>) {
        let run = self.run_of(value);
        (self.value_at(run.start.wrapping_sub(1)), self.value_at(run.end))
    }
}
