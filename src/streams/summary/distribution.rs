//! A summary as a distribution, for analysis that is written over the traits.

use super::SummaryIn;
use super::query::{knots, share_at_least};
use super::table::{Slot, Table};
use crate::distributions::{
    Atom, Discrete, Distribution, Ranked, Run, Split, scan_for_index, scan_for_value,
};
use crate::elements::{Element, Error, Point, Probability, Result};

/// The sample that a summary stands for: each gap's values are shared between its two knots. Its
/// cdf is nowhere more than half a gap's width from the true one.
struct Steps<'a, T: Element>(Table<'a, T::Key>);

impl<T: Element> Steps<'_, T> {
    fn into_runs(self) -> impl Iterator<Item = Run<T>> + Clone {
        let runs = knots(self.0).map(|knot| Run {
            value: knot.value,
            start: knot.below.start().midpoint(*knot.below.end()),
            end: knot.through.start().midpoint(*knot.through.end()),
        });
        runs.filter(|run| run.end > run.start)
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
        Self(self.0).into_runs()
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
        self.steps().into_runs().map(|run| (run.value, run.end - run.start))
    }

    /// The most by which the cdf of [`counts`](Self::counts) can differ from the true one. No
    /// [`quantile`](Self::quantile) has a larger rank error, unless interpolation adds to it, or rounding
    /// past a count of 2³².
    pub fn cdf_error(&self) -> Result<f64> {
        Error::Empty.unless(self.count() > 0)?;
        let table = self.table();
        let widest = (0..table.knots.len()).fold(0, |widest, index| table.width(index).max(widest));
        Ok(share_at_least(widest.div_ceil(2), self.count()))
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

    fn is_exact(&self) -> bool {
        self.table().is_exact()
    }
}

impl<T: Element, S: AsRef<[Slot<T::Key>]> + ?Sized> Discrete for SummaryIn<T, S> {
    fn atoms(&self) -> impl Iterator<Item = Atom<T>> + Clone {
        self.steps().into_runs().map(Atom::from)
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
