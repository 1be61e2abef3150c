//! Measures of location and spread that a few wild values cannot move far.

use super::mean;
use crate::distributions::deviation::Deviations;
use crate::distributions::{Fixed, Ranked, Run};
use crate::elements::wide::{wide_product, wide_quotient};
use crate::elements::{Element, Error, Integer, Probability, Ratio, Result, Word};

/// The median absolute deviation: the median of the distances from the median. It reads O(log n) of
/// the values. For normal data, 1.4826 times this estimates the standard deviation.
///
/// It is undefined if the median is infinite.
///
/// ```
/// let mut readings = [21, 20, 900, 23, 22];
/// assert_eq!(midq::mad(&midq::Sorted::sort(&mut readings)?)?, 1.0);
/// # Ok::<(), midq::Error>(())
/// ```
pub fn mad<R: Ranked>(data: &R) -> Result<f64> {
    let ([lower, upper], [near, far]) = about_middle(data, |from, to| to.minus(from))?;
    let twice = near + far + upper.minus(lower);
    Ok(if twice.is_finite() {
        twice / 2.0
    } else {
        near.midpoint(far) + upper.to_f64().midpoint(-lower.to_f64())
    })
}

/// The exact [`mad`] of integers, computed without floating point.
pub fn mad_fixed<R: Ranked<Item: Integer>>(data: &R) -> Result<Fixed<R::Item>> {
    let distance = |from: R::Item, to: R::Item| to.key().into().saturating_sub(from.key().into());
    let ([lower, upper], [near, far]) = about_middle(data, distance)?;
    // This is at most the range of the data.
    let twice = near.wrapping_add(far).wrapping_add(distance(lower, upper));
    Ok(Fixed { whole: raised(R::Item::default(), twice / 2), fraction: (twice as u32) << 31 })
}

/// The middle two values, and the middle two of all the distances from the nearer of those. The
/// median itself is never needed, so large integers lose nothing to its rounding.
fn about_middle<R: Ranked, D: PartialOrd + Copy>(
    data: &R,
    distance: impl Fn(R::Item, R::Item) -> D,
) -> Result<([R::Item; 2], [D; 2])> {
    let (count, at) = (data.count(), |index| data.value_at(index).unwrap_or_default());
    Error::Empty.unless(count > 0)?;
    let (lower, upper) = (at((count - 1) / 2), at(count / 2));
    Error::Undefined.unless(lower.is_finite() && upper.is_finite())?;
    let (below, above) = (|index| distance(at(index), lower), |index| distance(upper, at(index)));
    Ok(([lower, upper], Deviations::new(count, below, above).middle()))
}

/// The mean without the ⌊`p` × n⌋ least values and as many of the greatest. `p` is from 0, which
/// gives the mean, to ½, which gives the median.
///
/// An infinity that remains is the answer. If both remain, it is undefined.
///
/// ```
/// let sample = midq::Sorted::new(&[1, 20, 21, 25, 900])?;
/// assert_eq!(midq::trimmed_mean(&sample, 0.2)?, 22.0);
/// assert_eq!(midq::winsorised_mean(&sample, 0.2)?, 22.2);
/// # Ok::<(), midq::Error>(())
/// ```
pub fn trimmed_mean(data: &impl Ranked, p: impl Probability) -> Result<f64> {
    Clipped::new(data, p, Tails::Dropped)?.mean()
}

/// As [`trimmed_mean`], but each value that it would drop counts as the nearest one that it keeps.
pub fn winsorised_mean(data: &impl Ranked, p: impl Probability) -> Result<f64> {
    Clipped::new(data, p, Tails::PulledIn)?.mean()
}

/// The [`trimmed_mean`] of integers in fixed point, computed without floating point.
pub fn trimmed_mean_fixed<R: Ranked<Item: Integer>>(data: &R, p: Ratio) -> Result<Fixed<R::Item>> {
    Ok(Clipped::new(data, p, Tails::Dropped)?.fixed_mean())
}

/// The [`winsorised_mean`] of integers in fixed point, computed without floating point.
pub fn winsorised_mean_fixed<R>(data: &R, p: Ratio) -> Result<Fixed<R::Item>>
where
    R: Ranked<Item: Integer>,
{
    Ok(Clipped::new(data, p, Tails::PulledIn)?.fixed_mean())
}

fn raised<T: Element>(value: T, steps: u64) -> T {
    T::from_key(Word::truncate(value.key().into().wrapping_add(steps)))
}

#[derive(Clone, Copy, PartialEq)]
enum Tails {
    Dropped,
    PulledIn,
}

/// Data whose `cut` least and `cut` greatest values are dropped or pulled in.
struct Clipped<'a, R> {
    data: &'a R,
    cut: u64,
    /// Where the upper tail starts.
    end: u64,
    tails: Tails,
}

impl<'a, R: Ranked> Clipped<'a, R> {
    fn new(data: &'a R, p: impl Probability, tails: Tails) -> Result<Self> {
        Error::InvalidProbability.unless(p.of(2)?.ceil() <= 1)?;
        let count = data.count();
        Error::Empty.unless(count > 0)?;
        let cut = p.of(count)?.floor.min((count - 1) / 2);
        Ok(Self { data, cut, end: count - cut, tails })
    }

    /// How many values are missing at each end.
    fn dropped(&self) -> u64 {
        if self.tails == Tails::Dropped { self.cut } else { 0 }
    }

    /// The places that a run of the data has here. It has none if it lies within a tail.
    fn clip(&self, run: Run<R::Item>) -> Run<R::Item> {
        let place = |in_data: u64| match in_data {
            _ if in_data <= self.cut => 0,
            _ if in_data >= self.end => self.count(),
            _ => in_data - self.dropped(),
        };
        Run { value: run.value, start: place(run.start), end: place(run.end) }
    }

    fn mean(&self) -> Result<f64> {
        let infinity_at = |index| self.value_at(index).filter(|value| !value.is_finite());
        match (infinity_at(0), infinity_at(self.count() - 1)) {
            (Some(least), Some(greatest)) if least.key() != greatest.key() => Err(Error::Undefined),
            (Some(infinity), _) | (_, Some(infinity)) => Ok(infinity.to_f64()),
            (None, None) => mean(self),
        }
    }

    /// Keys differ from integers by a constant, and their sum fits 124 bits.
    fn fixed_mean(&self) -> Fixed<R::Item> {
        let (count, mut high, mut low) = (self.count(), 0u64, 0u64);
        for Run { value, start, end } in self.runs() {
            let (upper, lower) = wide_product(value.key().into(), end - start);
            let (sum, carry) = low.overflowing_add(lower);
            (high, low) = (high + upper + u64::from(carry), sum);
        }
        let key = wide_quotient(high, low, count);
        let rest = low.wrapping_sub(wide_product(key, count).1);
        let fraction = (wide_quotient(rest, 0, count) >> u32::BITS) as u32;
        Fixed { whole: raised(R::Item::LOWEST, key), fraction }
    }
}

impl<R: Ranked> Ranked for Clipped<'_, R> {
    type Item = R::Item;

    fn count(&self) -> u64 {
        self.end + self.cut - 2 * self.dropped()
    }

    fn value_at(&self, index: u64) -> Option<R::Item> {
        let in_data = (index < self.count()).then(|| index + self.dropped())?;
        self.data.value_at(in_data.max(self.cut).min(self.end - 1))
    }

    fn run_of(&self, value: R::Item) -> Run<R::Item> {
        self.clip(self.data.run_of(value))
    }

    fn next_run(&self, cursor: &mut usize, start: u64) -> Option<Run<R::Item>> {
        // The first call walks through the lower tail, since the data's cursor starts there.
        let mut in_data = if start == 0 { 0 } else { start + self.dropped() };
        while in_data < self.end {
            let run = self.data.next_run(cursor, in_data)?;
            if run.end > self.cut {
                return Some(self.clip(run));
            }
            in_data = run.end;
        }
        None
    }
}
