//! The sets of probabilities that a quantile distance is taken over.

use crate::elements::{Error, Probability, Result};

/// A union of open intervals of probability.
///
/// ```
/// use midq::comparison::Levels;
///
/// let middle_half = Levels::new(&[[0.25, 0.75]])?;
/// assert_eq!(middle_half.length(), 0.5);
/// # Ok::<(), midq::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Levels<'a>(&'a [[f64; 2]]);

impl<'a> Levels<'a> {
    /// Every probability: (0, 1).
    pub const ALL: Levels<'static> = Levels(&[[0.0, 1.0]]);
    /// Both tails: (0, 0.025) and (0.975, 1).
    pub const TAILS: Levels<'static> = Levels(&[[0.0, 0.025], [0.975, 1.0]]);

    /// Takes at least one `[start, end]`, each of positive length, ascending and not overlapping.
    pub fn new(intervals: &'a [[f64; 2]]) -> Result<Self> {
        Error::Empty.unless(!intervals.is_empty())?;
        let mut reached = 0.0;
        for &[start, end] in intervals {
            start.check().and(end.check())?;
            Error::InvalidParameter.unless(reached <= start && start < end)?;
            reached = end;
        }
        Ok(Self(intervals))
    }

    /// The intervals, in ascending order.
    pub const fn intervals(self) -> &'a [[f64; 2]] {
        self.0
    }

    /// The total length. An integral distance divided by it is a mean.
    pub fn length(self) -> f64 {
        self.0.iter().map(|[start, end]| end - start).sum()
    }

    /// The level that has this share of the set's length below it.
    pub(super) fn level_at(self, share: f64) -> f64 {
        let (mut rest, mut level) = (share * self.length(), 0.0);
        for &[start, end] in self.0 {
            if rest > 0.0 {
                (level, rest) = (end.min(start + rest), rest - (end - start));
            }
        }
        level
    }

    /// The parts of the set between `low` and `high`. It forgets the intervals below `low`, so that
    /// a sweep upwards passes each of them once.
    #[inline]
    pub(crate) fn clip(&mut self, low: f64, high: f64) -> impl Iterator<Item = [f64; 2]> {
        while let [[_, end], rest @ ..] = self.0
            && *end <= low
        {
            self.0 = rest;
        }
        let touched = self.0.iter().take_while(move |[start, _]| *start < high);
        touched.map(move |&[start, end]| {
            [if start > low { start } else { low }, if end < high { end } else { high }]
        })
    }
}
