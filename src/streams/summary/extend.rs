//! Filling a summary from an iterator.

use super::table::Slot;
use super::{RollingIn, Summary, SummaryIn};
use crate::elements::{Element, Error};

/// Pushes each value. A NaN, or a value past [`MAX_COUNT`](crate::MAX_COUNT), is counted as
/// [refused](SummaryIn::refused).
///
/// ```
/// use midq::summary::Summary;
///
/// let mut summary: Summary<f32, 64> = [1.0, f32::NAN].into_iter().collect();
/// // The method `extend` takes a slice and returns an error, so the trait must be named.
/// Extend::extend(&mut summary, (2..5u8).map(f32::from));
/// assert_eq!((summary.count(), summary.refused()), (4, 1));
/// ```
impl<T: Element, S: AsMut<[Slot<T::Key>]> + ?Sized> Extend<T> for SummaryIn<T, S> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, values: I) {
        for value in values {
            // A push has already counted a NaN.
            if self.push(value).is_err_and(|error| error != Error::Nan) {
                self.refuse(1);
            }
        }
    }
}

/// As with [`Extend`], from an empty summary with the default focus.
impl<T: Element, const N: usize> FromIterator<T> for Summary<T, N> {
    fn from_iter<I: IntoIterator<Item = T>>(values: I) -> Self {
        let mut summary = Self::default();
        Extend::extend(&mut summary, values);
        summary
    }
}

/// Extends the period in progress, which counts what it refuses.
impl<T: Element, S, P> Extend<T> for RollingIn<T, S, P>
where
    S: AsRef<[Slot<T::Key>]> + AsMut<[Slot<T::Key>]>,
{
    fn extend<I: IntoIterator<Item = T>>(&mut self, values: I) {
        Extend::extend(self.current_mut(), values);
    }
}
