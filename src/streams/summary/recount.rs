//! Counting a rolling summary's periods anew.
//!
//! A merge gives each key that it takes on a gap of doubt for good. Here the keys are chosen first, by
//! pushing the periods' knots as if they were values. The bounds at each key are then just the sums of the
//! periods' bounds, whatever the table had before.

use super::format::Bare;
use super::table::{Entry, Key, TableMut};
use crate::elements::{Error, MAX_COUNT, Result};

/// With more periods than this, a new one changes the total so little that only its knots are pushed.
const FEW_PERIODS: usize = 8;

/// What is done with each period, in the order of the passes over them.
#[derive(Clone, Copy, PartialEq)]
enum Pass {
    /// Adds up the headers.
    Survey,
    /// Pushes the knots.
    Place,
    /// Adds the bounds.
    Count,
}

/// A pass, and what the periods' headers add up to.
struct Recount<K> {
    pass: Pass,
    is_exact: bool,
    min: K,
    max: K,
    count: u64,
    refused: u64,
}

/// How far one period's knots have been counted.
struct Progress {
    /// Of the table's first knot that has not been passed.
    index: usize,
    /// The period's gains in that knot's gap.
    pending: u64,
}

impl<K: Key> TableMut<'_, K> {
    /// Makes this the sum of the periods. It was that of the periods before the newest came.
    #[inline(never)]
    pub(super) fn sum_periods(&mut self, periods: &[u8], period_bytes: usize) -> Result<()> {
        let (min, max) = (K::HIGHEST, K::zero());
        let mut recount =
            Recount { pass: Pass::Survey, is_exact: true, min, max, count: 0, refused: 0 };
        self.take_periods(&mut recount, periods, period_bytes)?;

        let mut placed = periods;
        if recount.is_exact || periods.len() <= FEW_PERIODS.saturating_mul(period_bytes) {
            self.state.reset();
        } else {
            placed = periods.get(periods.len() - period_bytes..).unwrap_or_default();
            self.forget_doubt();
        }
        self.state.refused = recount.refused;
        if recount.count > 0 {
            recount.pass = Pass::Place;
            self.take_periods(&mut recount, placed, period_bytes)?;
            self.keep_keys(&recount);
            recount.pass = Pass::Count;
            self.take_periods(&mut recount, periods, period_bytes)?;
        }
        self.renew_checksum();
        Ok(())
    }

    #[inline(never)]
    fn take_periods(
        &mut self,
        recount: &mut Recount<K>,
        mut periods: &[u8],
        period_bytes: usize,
    ) -> Result<()> {
        while let Some(bytes @ [first, ..]) = periods.split_off(..period_bytes) {
            if *first == 0 {
                continue;
            }
            let mut period = Bare::new(bytes);
            period.peek(self.element)?;
            if recount.pass == Pass::Survey {
                recount.survey(&period)?;
                continue;
            }
            let mut progress = Progress { index: 0, pending: 0 };
            while let Some(knot) = period.next() {
                if recount.pass == Pass::Count {
                    self.count_through(&mut progress, &knot);
                } else if knot.gain > 0 {
                    self.add(knot.key, usize::MAX, knot.gain)?;
                }
            }
            if recount.pass == Pass::Count {
                self.count_through(&mut progress, &Entry::END);
            }
            period.end()?;
        }
        Ok(())
    }

    /// No choice of keys lessens the periods' own doubt, so it must not steer.
    #[inline(never)]
    fn forget_doubt(&mut self) {
        for index in 1..self.state.len() {
            let mut knot = self.entry(index);
            knot.width = knot.gain;
            self.set(index, &knot);
        }
    }

    #[inline(never)]
    fn renew_checksum(&mut self) {
        self.state.checksum = 0;
        for index in 0..self.state.len() {
            self.state.check_in(self.entry(index).digest());
        }
    }

    /// Keeps only the keys between the extremes, with counters that are zero and can hold the count.
    #[inline(never)]
    fn keep_keys(&mut self, &Recount { min, max, count, .. }: &Recount<K>) {
        while !self.state.form().has_marks() || !self.state.form().holds(count) {
            self.widen();
        }
        let (mut knot, mut kept) = (Entry { key: min, ..Entry::END }, 0);
        self.set(0, &knot);
        let last = usize::from(self.state.gaps).max(1);
        for index in 1..=last {
            knot.key = if index == last { max } else { self.key(index) };
            if min < knot.key && (knot.key < max || index == last) {
                kept += 1;
                self.set(kept, &knot);
            }
        }
        (self.state.count, self.state.gaps) = (count, kept as u16);
    }

    /// Adds a period's bounds to the knots up to its `next`.
    #[inline(never)]
    fn count_through(&mut self, progress: &mut Progress, next: &Entry<K>) {
        while progress.index < self.state.len() && self.key(progress.index) <= next.key {
            let mut knot = self.entry(progress.index);
            let (gain, is_same) = (core::mem::take(&mut progress.pending), knot.key == next.key);
            knot.gain += if is_same { gain + next.gain } else { gain };
            knot.width += gain + next.width;
            self.set(progress.index, &knot);
            progress.index += 1;
            if is_same {
                return;
            }
        }
        progress.pending += next.gain;
    }
}

impl<K: Key> Recount<K> {
    #[inline(never)]
    fn survey(&mut self, period: &Bare) -> Result<()> {
        let (state, [min, max]) = (period.state(), period.extremes());
        self.count += state.count;
        self.refused = self.refused.saturating_add(state.refused);
        if state.count > 0 {
            (self.min, self.max) = (self.min.min(K::truncate(min)), self.max.max(K::truncate(max)));
            self.is_exact &= period.is_lossless();
        }
        Error::Corrupt.unless(self.count <= MAX_COUNT)
    }
}
