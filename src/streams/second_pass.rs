//! The exact quantile of data that does not fit in memory, from its summary and one more reading.

use core::cmp::Ordering;

use super::certified::Certified;
use crate::distributions::{Location, Method, Ranked, Run, Sorted};
use crate::elements::{Element, Error, MAX_COUNT, Probability, Result};
use crate::order;

// The values whose ties are counted. The outer two are the nearest seen beyond the bounds, which a
// mid-quantile may lean towards.
const PREVIOUS: usize = 0;
const LOWER: usize = 1;
const UPPER: usize = 2;
const NEXT: usize = 3;

/// The counts of a second pass over a summary's data, which finds one quantile exactly.
///
/// The summary gives two values that enclose the quantile. The pass counts what lies below them or
/// ties with them, and gathers only the values strictly between, which the caller keeps in any
/// order. Each partition can [`scan`](Self::scan) its own copy of the plan.
///
/// ```
/// use midq::summary::{Focus, Summary};
/// use midq::{Method, SecondPass};
///
/// let data: Vec<u32> = (0..100_000).map(|step| step * 7919 % 100_000).collect();
/// let mut summary = Summary::<u32, 210>::new(Focus::Even);
/// summary.extend(&data)?;
///
/// let mut pass = SecondPass::plan(&summary, 0.5, Method::Linear)?;
/// let (mut between, mut len) = (vec![0; pass.room() as usize], 0);
/// for partition in data.chunks(1000) {
///     len += pass.scan(partition, &mut between[len..])?;
/// }
/// assert_eq!(pass.quantile(&mut between[..len], 0.5, Method::Linear)?, 49_999.5);
/// assert!(between.len() < 3000);
/// # Ok::<(), midq::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct SecondPass<T> {
    count: u64,
    room: u64,
    seen: u64,
    below: u64,
    gathered: u64,
    ties: [u64; 4],
    marks: [T; 4],
}

impl<T: Element> SecondPass<T> {
    /// A pass that has seen nothing yet, for the quantile at `p` of the data behind `summary`.
    pub fn plan(
        summary: &impl Certified<Observation = T>,
        p: impl Probability,
        method: Method,
    ) -> Result<Self> {
        let count = summary.observations();
        let location = Location::new(count, p, method)?;
        let lower = summary.knots().take_while(|knot| *knot.below.end() <= location.index).last();
        let upper = summary.knots().find(|knot| *knot.through.start() > location.upper_index());
        let (lower, upper) = lower.zip(upper).ok_or(Error::Empty)?;
        Ok(Self {
            count,
            room: upper.below.end().saturating_sub(*lower.through.start()),
            seen: 0,
            below: 0,
            gathered: 0,
            ties: [0; 4],
            marks: [T::LOWEST, lower.value, upper.value, T::HIGHEST],
        })
    }

    /// The pass as plain numbers, to send to another machine: the summary's count, the
    /// [room](Self::room), and how many values were seen, were below the bounds and were gathered;
    /// then the ties with each of four marks, and those marks.
    pub fn to_parts(&self) -> ([u64; 5], [u64; 4], [T; 4]) {
        ([self.count, self.room, self.seen, self.below, self.gathered], self.ties, self.marks)
    }

    /// The inverse of [`to_parts`](Self::to_parts). Numbers that no pass has are an error.
    pub fn from_parts(counts: [u64; 5], ties: [u64; 4], marks: [T; 4]) -> Result<Self> {
        let is_sound = counts.into_iter().chain(ties).max() <= Some(MAX_COUNT) && marks.is_sorted();
        Error::Uninitialized.unless(is_sound)?;
        let [count, room, seen, below, gathered] = counts;
        Ok(Self { count, room, seen, below, gathered, ties, marks })
    }

    /// The most values that all partitions together gather. Ties with the bounds take no room.
    pub fn room(&self) -> u64 {
        self.room
    }

    /// Counts a partition, writes its values that are strictly between the bounds to the start of
    /// `between`, and returns how many they are. Room for the partition's length or for
    /// [`room`](Self::room) values is enough. On an error the counts are unchanged.
    pub fn scan(&mut self, values: &[T], between: &mut [T]) -> Result<usize> {
        order::check_no_nan(values)?;
        let mut part = Self { seen: values.len() as u64, ties: [0; 4], ..*self };
        let (lower, upper) = (self.marks[LOWER].key(), self.marks[UPPER].key());
        let (mut first, mut last) = (self.marks[PREVIOUS].key(), self.marks[NEXT].key());
        let (mut below, mut gathered) = (0, 0);
        for &value in values {
            let key = value.key();
            below += u64::from(key < lower);
            // One comparison, which nearly always fails, where two would each be a coin toss.
            if key.into().wrapping_sub(first.into()) > last.into().wrapping_sub(first.into()) {
                continue;
            }
            match (key.cmp(&lower), key.cmp(&upper)) {
                (Ordering::Less, _) => first = part.approach(PREVIOUS, value, 1),
                (Ordering::Equal, _) => part.ties[LOWER] += 1,
                (_, Ordering::Equal) => part.ties[UPPER] += 1,
                (_, Ordering::Greater) => last = part.approach(NEXT, value, 1),
                _ => {
                    if let Some(slot) = between.get_mut(gathered) {
                        *slot = value;
                    }
                    gathered += 1;
                }
            }
        }
        let mut whole = *self;
        whole.merge(&Self { below, gathered: gathered as u64, ..part })?;
        Error::BufferTooSmall.unless(gathered <= between.len())?;
        *self = whole;
        Ok(gathered)
    }

    /// Adds the counts of other partitions, scanned under the same plan.
    pub fn merge(&mut self, other: &Self) -> Result<()> {
        let plan = |pass: &Self| (pass.count, pass.marks[LOWER], pass.marks[UPPER]);
        let seen = self.seen.saturating_add(other.seen);
        let gathered = self.gathered.saturating_add(other.gathered);
        let fits = plan(self) == plan(other) && seen <= self.count && gathered <= self.room;
        Error::DifferentData.unless(fits)?;
        (self.seen, self.gathered) = (seen, gathered);
        self.below = self.below.saturating_add(other.below);
        for bound in [LOWER, UPPER] {
            self.ties[bound] = self.ties[bound].saturating_add(other.ties[bound]);
        }
        for side in [PREVIOUS, NEXT] {
            self.approach(side, other.marks[side], other.ties[side]);
        }
        Ok(())
    }

    /// Keeps whichever of an outer mark and `value` is nearer to the bounds, and returns its key.
    #[inline(always)]
    fn approach(&mut self, side: usize, value: T, ties: u64) -> T::Key {
        let nearer = if side == PREVIOUS { Ordering::Greater } else { Ordering::Less };
        let order = value.key().cmp(&self.marks[side].key());
        if order == nearer {
            (self.marks[side], self.ties[side]) = (value, ties);
        } else if order.is_eq() {
            self.ties[side] = self.ties[side].saturating_add(ties);
        }
        self.marks[side].key()
    }

    /// The exact quantile that was planned, given all the values gathered, which it sorts. It is
    /// [`Error::DifferentData`] if the pass has seen more or fewer values than the summary did, or
    /// values whose quantile is outside the bounds, or if a value given is not between the bounds.
    pub fn quantile(&self, between: &mut [T], p: impl Probability, method: Method) -> Result<f64> {
        self.known(between, p, method)?.quantile(p, method)
    }

    /// As [`quantile`](Self::quantile), by a method that [picks an element](Method::picks_element).
    pub fn quantile_element(
        &self,
        between: &mut [T],
        p: impl Probability,
        method: Method,
    ) -> Result<T> {
        self.known(between, p, method)?.quantile_element(p, method)
    }

    fn known<'a>(
        &self,
        between: &'a mut [T],
        p: impl Probability,
        method: Method,
    ) -> Result<Known<'a, T>> {
        let location = Location::new(self.count, p, method)?;
        Error::LengthMismatch.unless(between.len() as u64 == self.gathered)?;
        let run = |mark: usize, start: u64| Run {
            value: self.marks[mark],
            start,
            end: start.saturating_add(self.ties[mark]),
        };
        let lower = run(LOWER, self.below);
        let upper = run(UPPER, lower.end.saturating_add(self.gathered));
        let previous = run(PREVIOUS, self.below.saturating_sub(self.ties[PREVIOUS]));
        let next = run(NEXT, upper.end);
        let is_enclosed = lower.start <= location.index && location.upper_index() < upper.end;
        Error::DifferentData.unless(is_enclosed && self.seen == self.count)?;
        Error::DifferentData.unless(previous.end == lower.start && next.end <= self.count)?;
        order::sort(between)?;
        let is_between =
            |value: &T| lower.value.key() < value.key() && value.key() < upper.value.key();
        let ends = [between.first(), between.last()];
        Error::DifferentData.unless(ends.into_iter().flatten().all(is_between))?;
        let runs = [previous, lower, upper, next];
        Ok(Known { count: self.count, runs, between: Sorted::trusted(between) })
    }
}

/// The order statistics from one run below the bounds to one run above them.
struct Known<'a, T> {
    count: u64,
    runs: [Run<T>; 4],
    between: Sorted<'a, T>,
}

impl<T: Element> Ranked for Known<'_, T> {
    type Item = T;

    fn count(&self) -> u64 {
        self.count
    }

    fn value_at(&self, index: u64) -> Option<T> {
        match self.runs.iter().find(|run| (run.start..run.end).contains(&index)) {
            Some(run) => Some(run.value),
            None => self.between.value_at(index.checked_sub(self.runs[LOWER].end)?),
        }
    }

    fn run_of(&self, value: T) -> Run<T> {
        let counted = self.runs.iter().find(|run| run.value == value && run.start < run.end);
        counted.copied().unwrap_or_else(|| {
            let (Run { start, end, .. }, before) =
                (self.between.run_of(value), self.runs[LOWER].end);
            Run { value, start: before + start, end: before + end }
        })
    }
}
