//! One type for counted and for weighted data.

use either::{Either, for_both};

use super::distribution::{Atom, Discrete, Distribution, Split};
use super::method::Method;
use super::ranked::Ranked;
use super::weighted::Weighted;
use crate::elements::{Element, Error, Point, Probability, Result};

/// Data that turns out at run time to be counted or weighted, so that an analysis of it is
/// compiled only once.
#[derive(Clone, Copy, Debug)]
pub enum CountsOrWeights<'a, T, R> {
    /// Data with a sample size.
    Counts(R),
    /// Data with real weights.
    Weighted(Weighted<'a, T>),
}

impl<'a, T: Element, R: Ranked<Item = T>> CountsOrWeights<'a, T, R> {
    #[inline(always)]
    fn either(&self) -> Either<&R, &Weighted<'a, T>> {
        match self {
            Self::Counts(counts) => Either::Left(counts),
            Self::Weighted(weighted) => Either::Right(weighted),
        }
    }

    /// The counted data, or [`Error::NeedsCounts`].
    pub fn counts(self) -> Result<R> {
        match self {
            Self::Counts(counts) => Ok(counts),
            Self::Weighted(_) => Err(Error::NeedsCounts),
        }
    }

    /// The quantile at `p`. Real weights allow the left, right and mid-quantile.
    pub fn quantile(&self, p: impl Probability, method: Method) -> Result<f64> {
        match (self, method) {
            (Self::Counts(counts), _) => counts.quantile(p, method),
            (Self::Weighted(weighted), Method::Mid) => weighted.mid_quantile(p),
            (_, Method::Left | Method::Hf1 | Method::Right) => {
                self.quantile_element(p, method).map(T::to_f64)
            }
            _ => Err(Error::NeedsCounts),
        }
    }

    /// The quantile as one of the values, by a method that [picks one](Method::picks_element).
    pub fn quantile_element(&self, p: impl Probability, method: Method) -> Result<T> {
        match (self, method) {
            (_, Method::Left | Method::Hf1) => self.left_quantile(p),
            (_, Method::Right) => self.right_quantile(p),
            (Self::Counts(counts), _) => counts.quantile_element(p, method),
            _ => Err(Error::NeedsCounts),
        }
    }
}

impl<T: Element, R: Ranked<Item = T>> Distribution for CountsOrWeights<'_, T, R> {
    type Value = T;

    fn split_at_value(&self, value: T) -> Result<Split> {
        for_both!(self.either(), inner => inner.split_at_value(value))
    }

    fn left_quantile(&self, p: impl Probability) -> Result<T> {
        for_both!(self.either(), inner => inner.left_quantile(p))
    }

    fn right_quantile(&self, p: impl Probability) -> Result<T> {
        for_both!(self.either(), inner => inner.right_quantile(p))
    }

    fn mid_quantile(&self, p: impl Probability) -> Result<f64> {
        for_both!(self.either(), inner => inner.mid_quantile(p))
    }

    fn known_count(&self) -> Option<u64> {
        for_both!(self.either(), inner => inner.known_count())
    }

    fn upper_quantile(&self, p: impl Probability) -> Result<T> {
        for_both!(self.either(), inner => inner.upper_quantile(p))
    }

    fn survival(&self, at: impl Into<Point<T>>) -> Result<f64> {
        for_both!(self.either(), inner => inner.survival(at))
    }

    fn pmf(&self, at: impl Into<Point<T>>) -> Result<f64> {
        for_both!(self.either(), inner => inner.pmf(at))
    }
}

impl<T: Element, R: Ranked<Item = T>> Discrete for CountsOrWeights<'_, T, R> {
    fn atoms(&self) -> impl Iterator<Item = Atom<T>> + Clone {
        self.either().map_either(Discrete::atoms, Discrete::atoms)
    }

    fn total(&self) -> f64 {
        for_both!(self.either(), inner => inner.total())
    }

    fn sample_size(&self) -> Result<u64> {
        for_both!(self.either(), inner => inner.sample_size())
    }

    fn neighbours(&self, value: T) -> (Option<T>, Option<T>) {
        for_both!(self.either(), inner => inner.neighbours(value))
    }
}
