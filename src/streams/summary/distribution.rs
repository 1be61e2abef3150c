//! A summary as a distribution, for analysis that is written over the traits.

use super::query::{ExactBounds, knots, share_at_least};
use super::scale::{Rough, Search, Taper};
use super::table::{Entry, Slot, Table};
use super::thin::{Pace, Taste, Thinner};
use super::{Register, SummaryIn};
use crate::distributions::{
    Atom, Discrete, Distribution, Ranked, Run, Split, scan_for_index, scan_for_value,
};
use crate::elements::{Element, Error, Point, Probability, Result};
use crate::streams::{Certified, Knot};

/// The sample that a summary stands for: each gap's values are shared between its two knots. Its
/// cdf is nowhere more than half a gap's width from the true one.
struct Steps<'a, T: Element>(Table<'a, Register<T>>);

fn runs<T: Element>(bounds: impl ExactBounds) -> impl Iterator<Item = Run<T>> + Clone {
    let runs = knots(bounds).map(|knot| Run {
        value: knot.value,
        start: knot.below.start().midpoint(*knot.below.end()),
        end: knot.through.start().midpoint(*knot.through.end()),
    });
    runs.filter(|run| run.end > run.start)
}

fn counts<T: Element>(bounds: impl ExactBounds) -> impl Iterator<Item = (T, u64)> + Clone {
    runs(bounds).map(|run| (run.value, run.end - run.start))
}

fn cdf_error(bounds: impl ExactBounds, count: u64) -> Result<f64> {
    Error::Empty.unless(count > 0)?;
    let widen = |(widest, passed), (_, below, through): (u64, u64, u64)| {
        (u64::max(widest, below - passed), through)
    };
    Ok(share_at_least(bounds.fold((0, 0), widen).0.div_ceil(2), count))
}

/// A summary's knots, thinned if need be to fit a number of them.
#[derive(Clone, Copy)]
pub struct Outline<'a, T: Element> {
    table: Table<'a, Register<T>>,
    pace: Pace,
}

impl<T: Element> Outline<'_, T> {
    fn bounds(&self) -> impl ExactBounds {
        let (table, mut index) = (self.table, 0);
        let mut thinner = Thinner::new(self.pace, Taste { price: 2, enough: 1 });
        core::iter::from_fn(move || {
            let rank = thinner.pace.rank;
            (rank < table.state.count).then_some(())?;
            let Entry { key, gain, width, .. } = if thinner.pace.limit == 0 {
                index += 1;
                table.entry(index - 1)
            } else {
                thinner.choose_from(&table, &mut index);
                thinner.best
            };
            match thinner.pace.limit {
                0 => thinner.pace.advance(gain),
                _ => thinner.keep(gain, u64::MAX),
            }
            Some((key.into(), rank + width, rank + gain))
        })
    }

    /// As [`SummaryIn::counts`].
    pub fn counts(&self) -> impl Iterator<Item = (T, u64)> + Clone {
        counts(self.bounds())
    }

    /// As [`SummaryIn::cdf_error`].
    pub fn cdf_error(&self) -> Result<f64> {
        cdf_error(self.bounds(), self.table.state.count)
    }
}

impl<T: Element> Certified for Outline<'_, T> {
    type Observation = T;

    fn observations(&self) -> u64 {
        self.table.state.count
    }

    fn knots(&self) -> impl Iterator<Item = Knot<T>> + Clone {
        knots(self.bounds())
    }
}

impl<T: Element> Ranked for Steps<'_, T> {
    type Item = T;

    fn count(&self) -> u64 {
        self.0.state.count
    }

    fn value_at(&self, index: u64) -> Option<T> {
        self.run_at(index).map(|run| run.value)
    }

    fn run_at(&self, index: u64) -> Option<Run<T>> {
        scan_for_index(self, index)
    }

    fn run_of(&self, value: T) -> Run<T> {
        scan_for_value(self, value)
    }

    fn runs(&self) -> impl Iterator<Item = Run<T>> + Clone {
        runs(self.0.exact_bounds())
    }
}

impl<T: Element, S: AsRef<[Slot<T::Key>]> + ?Sized> SummaryIn<T, S> {
    /// The data itself, for a quantile by any method, if the summary [is exact](Self::is_exact).
    ///
    /// ```
    /// use midq::summary::{Focus, Summary};
    /// use midq::{Method, Ranked};
    ///
    /// let mut summary = Summary::<u16, 16>::new(Focus::Even);
    /// summary.extend(&[2, 8, 4, 4])?;
    /// assert_eq!(summary.exact()?.quantile(0.75, Method::Linear)?, 5.0);
    /// # Ok::<(), midq::Error>(())
    /// ```
    pub fn exact(&self) -> Result<impl Ranked<Item = T>> {
        Error::Approximate.unless(self.is_exact())?;
        Ok(self.steps())
    }

    /// The sample that stands for the data in [`Distribution`], as ascending (value, count) pairs.
    /// Each gap's values are shared between its two knots.
    pub fn counts(&self) -> impl Iterator<Item = (T, u64)> + Clone {
        counts(self.table().exact_bounds())
    }

    /// The most by which the cdf of [`counts`](Self::counts) can differ from the true one: half the
    /// widest gap. A [`quantile`](Self::quantile)'s certified rank error is at most twice this.
    pub fn cdf_error(&self) -> Result<f64> {
        cdf_error(self.table().exact_bounds(), self.count())
    }

    /// At most `most` knots, for an array of that length: all of them if they fit, and otherwise fewer
    /// with wider bounds. `most` must be at least the [capacity](Self::capacity) or their number.
    pub fn outline(&self, most: usize) -> Result<Outline<'_, T>> {
        let (table, len, count) = (self.table(), self.knot_count(), self.count());
        Error::BufferTooSmall.unless(most >= len.min(self.capacity()))?;
        let guess = Rough::of(count).per(most / 2);
        let mut search = Search::new(guess, Rough::of(count), len <= most);
        loop {
            let taper = Taper::for_limit(most, self.focus(), search.limit, count);
            let outline = Outline { table, pace: Pace::new(count, search.limit.value(), taper) };
            if len <= most || search.settles(outline.bounds().count(), most, most / 16) {
                return Ok(outline);
            }
        }
    }

    fn steps(&self) -> Steps<'_, T> {
        Steps(self.table())
    }
}

/// Exact while the summary is. After that, each gap's values count as shared between its two knots,
/// and the answers are estimates without bounds.
impl<T: Element, S: AsRef<[Slot<T::Key>]> + ?Sized> Distribution for SummaryIn<T, S> {
    type Value = T;

    fn split_at_value(&self, value: T) -> Result<Split> {
        self.steps().split_at_value(value)
    }

    fn left_quantile(&self, p: impl Probability) -> Result<T> {
        self.steps().left_quantile(p)
    }

    fn right_quantile(&self, p: impl Probability) -> Result<T> {
        self.steps().right_quantile(p)
    }

    fn mid_quantile(&self, p: impl Probability) -> Result<f64> {
        self.steps().mid_quantile(p)
    }

    fn pmf(&self, at: impl Into<Point<T>>) -> Result<f64> {
        self.steps().pmf(at)
    }

    fn survival(&self, at: impl Into<Point<T>>) -> Result<f64> {
        self.steps().survival(at)
    }

    fn upper_quantile(&self, p: impl Probability) -> Result<T> {
        self.steps().upper_quantile(p)
    }

    fn known_count(&self) -> Option<u64> {
        Some(self.count())
    }

    fn is_exact(&self) -> bool {
        self.table().is_exact()
    }
}

impl<T: Element, S: AsRef<[Slot<T::Key>]> + ?Sized> Discrete for SummaryIn<T, S> {
    fn atoms(&self) -> impl Iterator<Item = Atom<T>> + Clone {
        runs(self.table().exact_bounds()).map(Atom::from)
    }

    fn total(&self) -> f64 {
        self.count() as f64
    }

    fn sample_size(&self) -> Result<u64> {
        Ok(self.count())
    }

    fn neighbours(&self, value: T) -> (Option<T>, Option<T>) {
        self.steps().neighbours(value)
    }
}
