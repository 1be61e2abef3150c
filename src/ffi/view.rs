//! One type for every distribution that a C handle can stand for, so that each analysis is
//! compiled once per element type.

use core::ops::Range;

use super::arguments::extent;
use crate::{Bins, Counted, CountsOrWeights, Element, Ranked, Run, Sorted};

/// How finely a call that asks many questions of a histogram indexes it, on its stack.
pub(crate) const MARKS: usize = if cfg!(feature = "std") { 1024 } else { 16 };

#[derive(Clone, Copy)]
pub(crate) enum Counts<'a, T> {
    Sorted(Sorted<'a, T>),
    Counted(Counted<'a, T>),
    Histogram(Bins<'a, T>),
}

pub(crate) type View<'a, T> = CountsOrWeights<'a, T, Counts<'a, T>>;

macro_rules! each_counts {
    ($counts:expr, $inner:ident => $body:expr) => {
        match $counts {
            Counts::Sorted($inner) => $body,
            Counts::Counted($inner) => $body,
            Counts::Histogram($inner) => $body,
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
    /// The same distribution, prepared for many queries.
    pub(crate) fn indexed(self, marks: &'a mut [u64]) -> Self {
        match self {
            Self::Counts(Counts::Histogram(histogram)) => {
                Self::Counts(Counts::Histogram(histogram.indexed(marks)))
            }
            _ => self,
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
