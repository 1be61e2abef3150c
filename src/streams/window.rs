//! Exact quantiles of the latest readings.
//!
//! A [`Window`] keeps its readings twice, in order of arrival and in order of value, so any
//! quantile is a look-up. A NaN takes a slot like any other reading but is no part of an answer.
//! A [`MedianFilter`] gives only the median, in fewer steps.

#[cfg(vector_kernels)]
mod bits;
#[cfg(vector_kernels)]
mod bulk;
mod filter;
mod hampel;
mod heaps;
mod hole;
mod inline;
mod median;
#[cfg(vector_kernels)]
mod ranks;
mod row;
mod slots;
#[cfg(vector_kernels)]
mod sweep;
mod tiers;
mod view;
#[cfg(vector_kernels)]
mod walk;

use core::marker::PhantomData;

pub use hampel::Filtered;
pub use heaps::MAX_MEDIAN_FILTER_WIDTH;
#[cfg(feature = "ffi")]
pub(crate) use heaps::{Header, Heaps, SPARE_KEYS};
pub use inline::{Inline, Width};
pub use median::MedianFilter;
pub use slots::{MAX_WIDTH, scratch_len, slots};
pub(crate) use slots::{State, Writer};
pub use view::WindowView;

use crate::distributions::{Fixed, Method, Ranked};
use crate::elements::{Element, Error, Integer, Probability, Ratio, Result};

/// The latest `width` readings of a stream, in [`slots(width)`](slots) elements of storage `S`.
/// [`WindowOf`] names one by its width alone.
///
/// It holds no pointers into itself, and windows of every width and storage share their code.
///
/// ```
/// use std::sync::Mutex;
/// use midq::Method;
/// use midq::window::WindowOf;
///
/// static LATEST: Mutex<WindowOf<i16, 3>> = Mutex::new(WindowOf::new());
///
/// let mut latest = LATEST.lock().unwrap();
/// for reading in [20, 900, 22, 21] {
///     latest.push(reading);
/// }
/// assert_eq!(latest.left_median()?, 22);
/// assert_eq!(latest.quantile(0.25, Method::Linear)?, 21.5);
/// assert_eq!(latest.position(1000)?, 1.0);
/// # Ok::<(), midq::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Window<T, S> {
    state: State,
    storage: S,
    element: PhantomData<T>,
}

/// A window of the latest `WIDTH` readings, from 1 to 4,096. A wider one is a
/// `Window<T, [T; slots(width)]>`.
///
/// ```compile_fail
/// let window = midq::window::WindowOf::<i16, 4097>::new();
/// ```
pub type WindowOf<T, const WIDTH: usize> = Window<T, Width<T, WIDTH>>;

impl<T: Element, S: Inline<T>> Window<T, S> {
    /// An empty window. It is all zero bytes, so as a `static` it takes no flash.
    ///
    /// An array's length must be [`slots`] of some width:
    ///
    /// ```compile_fail
    /// let window = midq::window::Window::<i16, [i16; 101]>::new();
    /// ```
    pub const fn new() -> Self {
        Self { state: State::EMPTY, storage: S::ZEROS, element: PhantomData }
    }
}

impl<T: Element, S: Inline<T>> Default for Window<T, S> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: Element, S: AsRef<[T]> + AsMut<[T]>> Window<T, S> {
    /// An empty window whose width is chosen at run time, from 1 to [`MAX_WIDTH`]. `storage` has
    /// exactly [`slots(width)`](slots) elements.
    ///
    /// ```
    /// use midq::window::{Window, slots};
    ///
    /// let window = Window::with_storage(10_000, vec![0.0f32; slots(10_000)])?;
    /// assert_eq!(window.width(), 10_000);
    /// # Ok::<(), midq::Error>(())
    /// ```
    pub fn with_storage(width: usize, storage: S) -> Result<Self> {
        let needed = checked_slots(width)?;
        Error::BufferTooSmall.unless(storage.as_ref().len() >= needed)?;
        Error::LengthMismatch.unless(storage.as_ref().len() == needed)?;
        let mut window = Self { state: State::EMPTY, storage, element: PhantomData };
        window.reset();
        Ok(window)
    }

    #[inline]
    fn writer(&mut self) -> Writer<'_, T> {
        Writer::new(&mut self.state, self.storage.as_mut())
    }

    /// The readings in order of value, for any query or analysis of a [`Ranked`] sample.
    #[inline]
    pub fn view(&self) -> WindowView<'_, T> {
        WindowView::new(&self.state, self.storage.as_ref())
    }

    /// Adds a reading, which displaces the one that came `width` readings before it.
    #[inline]
    pub fn push(&mut self, value: T) {
        self.writer().push(value);
    }

    /// A [`push`](Self::push) and then the [`left_median`](Self::left_median): one step of a median
    /// filter. The reading is taken even if that leaves only NaNs, and so no median.
    #[inline]
    pub fn push_left_median(&mut self, value: T) -> Result<T> {
        self.writer().push(value).map_or_else(|| self.left_median(), Ok)
    }

    /// One step of a Hampel filter. It pushes the reading, and gives the median in its place if the
    /// two differ by more than `threshold` × 1.4826 × the [median absolute deviation](crate::mad),
    /// and by more than `least_deviation`. The window keeps the reading itself.
    ///
    /// The threshold is usually 3, and each of its terms is at most 65,535. A median of integers is
    /// rounded down, and a NaN passes through. A microcontroller allows widths up to 4,096.
    ///
    /// ```
    /// use midq::Ratio;
    /// use midq::window::{Filtered, WindowOf};
    ///
    /// let mut window = WindowOf::<u16, 5>::new();
    /// let mut step = |reading| window.push_hampel(reading, Ratio::new(3, 1), 2);
    /// for reading in [20, 20, 20, 21] {
    ///     assert_eq!(step(reading)?, Filtered { value: reading, is_replaced: false });
    /// }
    /// assert_eq!(step(900)?, Filtered { value: 20, is_replaced: true });
    /// # Ok::<(), midq::Error>(())
    /// ```
    #[inline]
    pub fn push_hampel(
        &mut self,
        value: T,
        threshold: Ratio,
        least_deviation: T,
    ) -> Result<Filtered<T>> {
        self.writer().push_hampel(value, threshold, least_deviation)
    }

    /// [`push_hampel`](Self::push_hampel) for each reading, in place. Returns how many it replaced.
    #[inline]
    pub fn filter_hampel(
        &mut self,
        data: &mut [T],
        threshold: Ratio,
        least_deviation: T,
    ) -> Result<usize> {
        self.writer().filter_hampel(data, threshold, least_deviation)
    }

    /// Forgets every reading.
    #[inline]
    pub fn reset(&mut self) {
        self.writer().reset();
    }

    /// How many readings the window spans.
    #[inline]
    pub fn width(&self) -> usize {
        self.view().width()
    }

    /// How many readings the answers rest on: fewer than the width at first, and after a NaN.
    #[inline]
    pub fn count(&self) -> usize {
        self.view().count() as usize
    }

    /// The quantile at `p`.
    #[inline]
    pub fn quantile(&self, p: impl Probability, method: Method) -> Result<f64> {
        self.view().quantile(p, method)
    }

    /// The quantile of integers in fixed point, computed without floating point.
    #[inline]
    pub fn quantile_fixed(&self, p: Ratio, method: Method) -> Result<Fixed<T>>
    where
        T: Integer,
    {
        self.view().quantile_fixed(p, method)
    }

    /// The middle reading, or the mean of the middle two.
    #[inline]
    pub fn median(&self) -> Result<f64> {
        self.view().median()
    }

    /// The middle reading, or the lower of the middle two. This is the cheapest query.
    #[inline]
    pub fn left_median(&self) -> Result<T> {
        self.view().left_median()
    }

    /// The share of the readings that are below `value`, counting half of those equal to it.
    /// Asked before `value` is pushed, a position near 0 or 1 marks a spike.
    #[inline]
    pub fn position(&self, value: T) -> Result<f64> {
        self.position_ratio(value)?.real()
    }

    /// The [`position`](Self::position) as a ratio over twice the count, without floating point.
    #[inline]
    pub fn position_ratio(&self, value: T) -> Result<Ratio> {
        self.view().position(value)
    }

    /// Pushes each reading and writes the quantile after it to `out`, which is as long as `data`.
    ///
    /// Returns how many places have no quantile and hold NaN: those where the window has only
    /// NaNs, or where the quantile is between −∞ and +∞. A later call carries on the same stream.
    ///
    /// ```
    /// use midq::Method;
    /// use midq::window::WindowOf;
    ///
    /// let mut window = WindowOf::<u16, 3>::new();
    /// let mut medians = [0.0; 5];
    /// window.filter(&[20, 21, 900, 22, 23], 0.5, Method::Linear, &mut medians)?;
    /// assert_eq!(medians, [20.0, 20.5, 21.0, 22.0, 23.0]);
    /// # Ok::<(), midq::Error>(())
    /// ```
    #[inline]
    pub fn filter(
        &mut self,
        data: &[T],
        p: impl Probability,
        method: Method,
        out: &mut [f64],
    ) -> Result<usize> {
        self.filter_with_scratch(data, p, method, &mut [], out)
    }

    /// As [`filter`](Self::filter). On a host, [`scratch_len`] of scratch make a window wider than
    /// 512 faster: several times from 1,600. Any length is allowed, and the answers are the same.
    ///
    /// ```
    /// use midq::Method;
    /// use midq::window::{Window, scratch_len, slots};
    ///
    /// let mut window = Window::with_storage(5001, vec![0; slots(5001)])?;
    /// let (ramp, mut medians) = (Vec::from_iter(0..10_000), vec![0.0; 10_000]);
    /// let scratch = &mut vec![0; scratch_len(5001)];
    /// window.filter_with_scratch(&ramp, 0.5, Method::Linear, scratch, &mut medians)?;
    /// assert_eq!(medians[9999], 7499.0);
    /// # Ok::<(), midq::Error>(())
    /// ```
    #[inline]
    pub fn filter_with_scratch(
        &mut self,
        data: &[T],
        p: impl Probability,
        method: Method,
        scratch: &mut [u64],
        out: &mut [f64],
    ) -> Result<usize> {
        self.writer().filter(data, p, method, out, scratch)
    }

    /// As [`filter`](Self::filter), but each quantile replaces its reading, so the method must
    /// [pick an element](Method::picks_element). It uses no floating point.
    #[inline]
    pub fn filter_in_place(
        &mut self,
        data: &mut [T],
        p: impl Probability,
        method: Method,
    ) -> Result<usize> {
        self.filter_in_place_with_scratch(data, p, method, &mut [])
    }

    /// As [`filter_in_place`](Self::filter_in_place), with the scratch of
    /// [`filter_with_scratch`](Self::filter_with_scratch).
    #[inline]
    pub fn filter_in_place_with_scratch(
        &mut self,
        data: &mut [T],
        p: impl Probability,
        method: Method,
        scratch: &mut [u64],
    ) -> Result<usize> {
        self.writer().filter_in_place(data, p, method, scratch)
    }
}

/// Pushes each reading. A NaN takes a slot, and lowers the [`count`](Window::count).
impl<T: Element, S: AsRef<[T]> + AsMut<[T]>> Extend<T> for Window<T, S> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, readings: I) {
        readings.into_iter().for_each(|reading| self.push(reading));
    }
}

/// [`slots`], for a width that is allowed.
pub(crate) fn checked_slots(width: usize) -> Result<usize> {
    Error::InvalidParameter.unless((1..=MAX_WIDTH).contains(&width)).map(|()| slots(width))
}
