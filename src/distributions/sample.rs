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
}

/// Decides whether all of `values` may join a sample that has `room` left.
pub(crate) fn admit<T: Element>(values: &[T], room: usize) -> Result<()> {
    Error::Full.unless(values.len() <= room)?;
    order::check_no_nan(values)
}

impl<T: Element, const N: usize> Sample<T, N> {
    /// An empty sample.
    pub const fn new() -> Self {
        Self { values: Vec::new() }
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

    /// Removes every value.
    pub fn reset(&mut self) {
        self.values.clear();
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

#[cfg(feature = "defmt")]
impl<T: Element + defmt::Format, const N: usize> defmt::Format for Sample<T, N> {
    fn format(&self, formatter: defmt::Formatter<'_>) {
        self.as_slice().format(formatter);
    }
}
