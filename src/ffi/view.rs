//! One type for every distribution that a C handle can stand for, so that each analysis is
//! compiled once per element type.

use core::iter;
use core::ops::Range;

use super::arguments::extent;
use crate::{
    Atom, Bins, Counted, Discrete, Distribution, Element, Error, Method, Point, Probability,
    Ranked, Result, Run, Sorted, Split, Weighted,
};

/// How finely a call that asks many questions of a histogram indexes it, on its stack.
pub(crate) const MARKS: usize = if cfg!(feature = "std") { 1024 } else { 16 };

#[derive(Clone, Copy)]
pub(crate) enum Counts<'a, T> {
    Sorted(Sorted<'a, T>),
    Counted(Counted<'a, T>),
    Histogram(Bins<'a, T>),
}

#[derive(Clone, Copy)]
pub(crate) enum View<'a, T> {
    Counts(Counts<'a, T>),
    Weighted(Weighted<'a, T>),
}

macro_rules! each_counts {
    ($counts:expr, $inner:ident => $body:expr) => {
        match $counts {
            Counts::Sorted($inner) => $body,
            Counts::Counted($inner) => $body,
            Counts::Histogram($inner) => $body,
        }
    };
}

macro_rules! each_view {
    ($view:expr, $inner:ident => $body:expr) => {
        match $view {
            View::Counts($inner) => $body,
            View::Weighted($inner) => $body,
        }
    };
}

impl<T: Element> Ranked for Counts<'_, T> {
    type Item = T;

    fn count(&self) -> u64 {
        each_counts!(self, inner => inner.count())
    }

    fn value_at(&self, index: u64) -> Option<T> {
        each_counts!(self, inner => inner.value_at(index))
    }

    fn run_of(&self, value: T) -> Run<T> {
        each_counts!(self, inner => inner.run_of(value))
    }

    fn next_run(&self, cursor: &mut usize, start: u64) -> Option<Run<T>> {
        each_counts!(self, inner => inner.next_run(cursor, start))
    }
}

impl<'a, T: Element> View<'a, T> {
    /// The counted data, for methods that need ranks or a sample size.
    pub(crate) fn counts(self) -> Result<Counts<'a, T>> {
        match self {
            Self::Counts(counts) => Ok(counts),
            Self::Weighted(_) => Err(Error::NeedsCounts),
        }
    }

    /// The same distribution, prepared for many queries.
    pub(crate) fn indexed(self, marks: &'a mut [u64]) -> Self {
        match self {
            Self::Counts(Counts::Histogram(histogram)) => {
                Self::Counts(Counts::Histogram(histogram.indexed(marks)))
            }
            _ => self,
        }
    }

    pub(crate) fn quantile(&self, p: impl Probability, method: Method) -> Result<f64> {
        match (self, method) {
            (Self::Counts(counts), _) => counts.quantile(p, method),
            (Self::Weighted(weighted), Method::Mid) => weighted.mid_quantile(p),
            (_, Method::Left | Method::Hf1 | Method::Right) => {
                self.quantile_element(p, method).map(T::to_f64)
            }
            _ => Err(Error::NeedsCounts),
        }
    }

    pub(crate) fn quantile_element(&self, p: impl Probability, method: Method) -> Result<T> {
        match method {
            Method::Left | Method::Hf1 => self.left_quantile(p),
            Method::Right => self.right_quantile(p),
            _ => self.counts()?.quantile_element(p, method),
        }
    }

    /// The memory that the view reads.
    pub(crate) fn extent(&self) -> Range<usize> {
        fn of<V>(values: &[V]) -> Range<usize> {
            extent(values.as_ptr(), values.len())
        }
        match self {
            Self::Counts(Counts::Sorted(sorted)) => of(sorted.as_slice()),
            Self::Counts(Counts::Counted(counted)) => of(counted.0),
            Self::Counts(Counts::Histogram(histogram)) => of(histogram.bins),
            Self::Weighted(weighted) => of(weighted.0),
        }
    }
}

impl<T: Element> Distribution for View<'_, T> {
    type Value = T;

    fn split_at_value(&self, value: T) -> Result<Split> {
        each_view!(self, inner => inner.split_at_value(value))
    }

    fn left_quantile(&self, p: impl Probability) -> Result<T> {
        each_view!(self, inner => inner.left_quantile(p))
    }

    fn right_quantile(&self, p: impl Probability) -> Result<T> {
        each_view!(self, inner => inner.right_quantile(p))
    }

    fn mid_quantile(&self, p: impl Probability) -> Result<f64> {
        each_view!(self, inner => inner.mid_quantile(p))
    }

    fn known_count(&self) -> Option<u64> {
        each_view!(self, inner => inner.known_count())
    }

    fn upper_quantile(&self, p: impl Probability) -> Result<T> {
        each_view!(self, inner => inner.upper_quantile(p))
    }

    fn survival(&self, at: impl Into<Point<T>>) -> Result<f64> {
        each_view!(self, inner => inner.survival(at))
    }

    fn pmf(&self, at: impl Into<Point<T>>) -> Result<f64> {
        each_view!(self, inner => inner.pmf(at))
    }
}

impl<T: Element> Discrete for View<'_, T> {
    fn atoms(&self) -> impl Iterator<Item = Atom<T>> + Clone {
        let (mut cursor, mut end) = (0, 0);
        iter::from_fn(move || match self {
            Self::Counts(counts) => {
                counts.next_run(&mut cursor, end).inspect(|run| end = run.end).map(Atom::from)
            }
            Self::Weighted(weighted) => {
                cursor += 1;
                weighted.0.get(cursor - 1).copied()
            }
        })
    }

    fn total(&self) -> f64 {
        each_view!(self, inner => inner.total())
    }

    fn sample_size(&self) -> Result<u64> {
        each_view!(self, inner => inner.sample_size())
    }

    fn neighbours(&self, value: T) -> (Option<T>, Option<T>) {
        each_view!(self, inner => inner.neighbours(value))
    }
}
