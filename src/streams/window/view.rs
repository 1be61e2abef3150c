//! Queries of a window.

use super::slots::{State, is_row, width_of};
use super::tiers::Tiers;
use crate::distributions::{Blend, Fixed, Location, Method, Ranked, Run, blend_at};
use crate::elements::{Element, Error, Integer, Probability, Ratio, Result};

/// A window's readings in order of value, without its NaNs. A −0 is read back as +0.
#[derive(Clone, Copy, Debug)]
pub struct WindowView<'a, T: Element> {
    keys: &'a [T::Key],
    present: usize,
}

impl<'a, T: Element> WindowView<'a, T> {
    #[inline(always)]
    pub(crate) fn new(state: &State, storage: &'a [T]) -> Self {
        Self { keys: bytemuck::must_cast_slice(storage), present: state.present as usize }
    }

    #[inline(always)]
    pub(crate) fn width(&self) -> usize {
        width_of(self.keys.len())
    }

    #[inline(always)]
    fn tiers(keys: &'a [T::Key]) -> Tiers<'a, T::Key> {
        let width = width_of(keys.len());
        let sorted = keys.get(width..2 * width).unwrap_or_default();
        Tiers::new(sorted, keys.get(2 * width..).unwrap_or_default())
    }

    /// The key at a place among all the slots, the empty ones being first.
    #[inline(always)]
    pub(super) fn key_at(&self, place: usize) -> Option<T::Key> {
        self.key_from_top(self.width().wrapping_sub(place))
    }

    /// The greatest key is at 1.
    #[inline(always)]
    fn key_from_top(&self, depth: usize) -> Option<T::Key> {
        if is_row(self.keys.len()) {
            self.keys.get(self.keys.len().wrapping_sub(depth)).copied()
        } else {
            Self::wide_key_from_top(self.keys, depth)
        }
    }

    #[cold]
    #[inline(never)]
    fn wide_key_from_top(keys: &'a [T::Key], depth: usize) -> Option<T::Key> {
        Self::tiers(keys).get(width_of(keys.len()).checked_sub(depth)?)
    }

    #[inline(always)]
    pub(crate) fn left_median(&self) -> Result<T> {
        Error::Empty.unless(self.present > 0)?;
        self.key_from_top(self.present / 2 + 1).map(T::from_key).ok_or(Error::Empty)
    }

    pub(crate) fn position(&self, value: T) -> Result<Ratio> {
        Error::Nan.unless(!value.is_nan())?;
        Error::Empty.unless(self.present > 0)?;
        let Run { start, end, .. } = self.run_of(value);
        Ok(Ratio::new((start + end) as u32, (2 * self.present) as u32))
    }

    /// The middle reading, if that is plainly the quantile. It spares a median filter the rank
    /// arithmetic, which on a small core costs more than the push.
    #[inline(always)]
    pub(crate) fn middle(&self, p: impl Probability, method: Method) -> Option<T> {
        let is_middle = p.is_half()
            && self.present % 2 == 1
            && !matches!(method, Method::Mid | Method::Hf3 | Method::Hf4);
        if is_middle && is_row(self.keys.len()) { self.left_median().ok() } else { None }
    }

    #[inline(never)]
    fn any_quantile(self, p: impl Probability, method: Method) -> Result<f64> {
        blend_at(&self, &Location::new(self.count(), p, method)?)?.real(p)
    }
}

impl<T: Element> Ranked for WindowView<'_, T> {
    type Item = T;

    #[inline(always)]
    fn count(&self) -> u64 {
        self.present as u64
    }

    #[inline(always)]
    fn value_at(&self, index: u64) -> Option<T> {
        let depth = (index < self.count()).then(|| self.present - index as usize)?;
        self.key_from_top(depth).map(T::from_key)
    }

    fn run_of(&self, value: T) -> Run<T> {
        let (key, width) = (value.key(), self.width());
        let places = match self.keys.get(width..).filter(|_| is_row(self.keys.len())) {
            Some(row) => row.partition_point(|it| *it < key)..row.partition_point(|it| *it <= key),
            None => Self::tiers(self.keys).places_of(key),
        };
        let absent = width.saturating_sub(self.present);
        let index = |place: usize| place.saturating_sub(absent) as u64;
        Run { value, start: index(places.start), end: index(places.end) }
    }

    #[inline(always)]
    fn quantile(&self, p: impl Probability, method: Method) -> Result<f64> {
        self.middle(p, method).map_or_else(|| self.any_quantile(p, method), |it| Ok(it.to_f64()))
    }

    #[inline]
    fn quantile_element(&self, p: impl Probability, method: Method) -> Result<T> {
        if let Some(middle) = self.middle(p, method).filter(|_| method.picks_element()) {
            return Ok(middle);
        }
        self.value_at(Location::of_element(self.count(), p, method)?).ok_or(Error::Empty)
    }

    #[inline]
    fn quantile_fixed(&self, p: Ratio, method: Method) -> Result<Fixed<T>>
    where
        T: Integer,
    {
        match self.middle(p, method) {
            Some(whole) => Ok(Fixed { whole, fraction: 0 }),
            None => Ok(blend_at(self, &Location::new(self.count(), p, method)?)?.fixed(p)),
        }
    }

    #[inline]
    fn median(&self) -> Result<f64> {
        let lower = self.left_median()?;
        let upper = self.value_at(self.count() / 2).ok_or(Error::Empty)?;
        Blend::halfway(lower, upper)
    }
}
