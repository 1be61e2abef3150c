//! A sample that owns its fixed storage.

use heapless::Vec;

use super::sorted::Sorted;
use crate::elements::{Element, Error, Result};
use crate::order;

/// Up to `N` values, with no heap. A push that does not fit is refused and nothing is overwritten.
///
/// ```
/// use std::sync::Mutex;
/// use midq::{Error, Ranked, Sample};
///
/// static READINGS: Mutex<Sample<i16, 3>> = Mutex::new(Sample::new());
///
/// let mut readings = READINGS.lock().unwrap();
/// readings.extend(&[30, 10, 20])?;
/// assert_eq!(readings.push(40), Err(Error::Full));
/// assert_eq!(readings.sorted()?.median()?, 20.0);
/// # Ok::<(), midq::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Sample<T, const N: usize> {
    values: Vec<T, N>,
    refused: usize,
}

/// Decides whether all of `values` may join a sample that has `room` left.
pub(crate) fn admit<T: Element>(values: &[T], room: usize) -> Result<()> {
    Error::Full.unless(values.len() <= room)?;
    order::check_no_nan(values)
}

impl<T: Element, const N: usize> Sample<T, N> {
    /// An empty sample.
    pub const fn new() -> Self {
        Self { values: Vec::new(), refused: 0 }
    }

    /// Adds a value, unless it is NaN or the sample is full.
    pub fn push(&mut self, value: T) -> Result<()> {
        self.extend(&[value])
    }

    /// Adds all the values or, on an error, none.
    pub fn extend(&mut self, values: &[T]) -> Result<()> {
        admit(values, N - self.values.len())?;
        self.values.extend_from_slice(values).map_err(|_| Error::Full)
    }

    /// Removes every value, and forgets those refused.
    pub fn reset(&mut self) {
        self.values.clear();
        self.refused = 0;
    }

    /// How many values [`Extend`] or `collect` has left out, as NaN or for lack of room. The other
    /// calls return an error instead.
    pub fn refused(&self) -> usize {
        self.refused
    }

    /// The values, in the order of their arrival unless they have been rearranged.
    pub fn as_slice(&self) -> &[T] {
        &self.values
    }

    /// The values, for calls such as [`quantile`](crate::quantile) that select in place.
    pub fn as_mut_slice(&mut self) -> &mut [T] {
        &mut self.values
    }

    /// Sorts the values, for any number of queries.
    pub fn sorted(&mut self) -> Result<Sorted<'_, T>> {
        Sorted::sort(&mut self.values)
    }
}

/// Pushes each value. A NaN, or a value that does not fit, is counted as [refused](Sample::refused).
///
/// ```
/// let mut sample: midq::Sample<u16, 4> = (1..=3).collect();
/// // The method `extend` takes a slice and returns an error, so the trait must be named.
/// Extend::extend(&mut sample, 4..=6);
/// assert_eq!((sample.as_slice(), sample.refused()), (&[1, 2, 3, 4][..], 2));
/// ```
impl<T: Element, const N: usize> Extend<T> for Sample<T, N> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, values: I) {
        for value in values {
            let is_refused = self.push(value).is_err();
            self.refused = self.refused.saturating_add(is_refused.into());
        }
    }
}

/// As with [`Extend`], from an empty sample.
impl<T: Element, const N: usize> FromIterator<T> for Sample<T, N> {
    fn from_iter<I: IntoIterator<Item = T>>(values: I) -> Self {
        let mut sample = Self::new();
        Extend::extend(&mut sample, values);
        sample
    }
}

#[cfg(feature = "defmt")]
impl<T: Element + defmt::Format, const N: usize> defmt::Format for Sample<T, N> {
    fn format(&self, formatter: defmt::Formatter<'_>) {
        self.as_slice().format(formatter);
    }
}
