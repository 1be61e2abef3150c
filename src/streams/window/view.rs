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

    /// Whether the window is narrow and full of numbers. A wide one has more slots than this.
    #[inline(always)]
    pub(super) fn is_steady(&self) -> bool {
        self.keys.len() == self.present.wrapping_mul(2)
    }

    /// The left median of a steady window.
    #[inline(always)]
    pub(crate) fn steady_median(&self) -> Option<T> {
        let place = self.keys.len().wrapping_add(self.present).wrapping_sub(1) / 2;
        self.keys.get(place).filter(|_| self.is_steady()).copied().map(T::from_key)
    }

    /// The keys of a narrow window's readings, in ascending order.
    #[inline(always)]
    pub(super) fn row(&self) -> &'a [T::Key] {
        self.keys.get(self.keys.len().wrapping_sub(self.present)..).unwrap_or_default()
    }

    #[inline(always)]
    fn tiers(keys: &'a [T::Key]) -> Option<Tiers<'a, T::Key>> {
        Tiers::new(keys.get(width_of(keys.len())..)?)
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
        Self::tiers(keys)?.get(width_of(keys.len()).checked_sub(depth)?)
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
        if is_middle { self.steady_median() } else { None }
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
            None => Self::tiers(self.keys).map_or(0..0, |tiers| tiers.places_of(key)),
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
        if let Some(middle) = self.middle(0.5, Method::Linear) {
            return Ok(middle.to_f64());
        }
        let lower = self.left_median()?;
        let upper = self.value_at(self.count() / 2).ok_or(Error::Empty)?;
        Blend::halfway(lower, upper)
    }
}
