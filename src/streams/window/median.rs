//! A running median that answers nothing else.
#![allow(unsafe_code)]

use super::heaps::{Header, Heaps, MAX_MEDIAN_FILTER_WIDTH, SPARE_KEYS};
use crate::elements::{Element, Error, Result};

/// The median of the latest `WIDTH` readings, in O(log `WIDTH`) steps for each.
///
/// For readings that come one at a time, it is faster than a [`Window`](super::Window) and takes less
/// flash. It takes three elements for each reading, and has no other query.
///
/// ```
/// use midq::window::MedianFilter;
///
/// let mut filter = MedianFilter::<i16, 3>::new();
/// let medians = [20, 900, 22, 21].map(|reading| filter.push(reading));
/// assert_eq!(medians, [Ok(20), Ok(20), Ok(22), Ok(22)]);
/// ```
#[derive(Clone, Debug)]
#[repr(C)]
pub struct MedianFilter<T: Element, const WIDTH: usize> {
    header: Header,
    keys: [[T::Key; 3]; WIDTH],
    spare: [T::Key; SPARE_KEYS],
}

impl<T: Element, const WIDTH: usize> MedianFilter<T, WIDTH> {
    /// An empty filter. It is all zero bytes, so as a `static` it takes no flash.
    ///
    /// The width is from 1 to [`MAX_MEDIAN_FILTER_WIDTH`]:
    ///
    /// ```compile_fail
    /// let filter = midq::window::MedianFilter::<i16, 0>::new();
    /// ```
    pub const fn new() -> Self {
        const { assert!(1 <= WIDTH && WIDTH <= MAX_MEDIAN_FILTER_WIDTH, "the width is out of range") };
        let zero = bytemuck::zeroed();
        Self { header: Header::UNSET, keys: [[zero; 3]; WIDTH], spare: [zero; SPARE_KEYS] }
    }

    /// Adds a reading, which displaces the one that came `WIDTH` readings before it. Returns the
    /// middle reading, or the lower of the middle two. A NaN is an error, and changes nothing.
    #[inline]
    pub fn push(&mut self, value: T) -> Result<T> {
        Error::Nan.unless(!value.is_nan())?;
        let (is_set, header) = (self.header.tag != 0, (&raw mut *self).cast::<Header>());
        // SAFETY: `new` checked the width, the keys follow the header, and nothing else writes them.
        unsafe {
            if !is_set {
                Heaps::<T::Word>::start(header, 1, WIDTH);
            }
            Ok(Heaps::at(header).push(value))
        }
    }

    /// Forgets every reading.
    pub fn reset(&mut self) {
        self.header = Header::UNSET;
    }
}

impl<T: Element, const WIDTH: usize> Default for MedianFilter<T, WIDTH> {
    fn default() -> Self {
        Self::new()
    }
}
