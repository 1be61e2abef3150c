//! Running a whole array through a window.

use num_traits::Bounded;

use super::row;
use super::slots::Writer;
use crate::distributions::{Blend, Location, Method, Ranked, blend_at};
use crate::elements::{Element, Error, Probability, Result};

/// One quantile asked again and again, whose ranks change only when the count does.
#[derive(Clone, Copy)]
pub(super) struct Query<P> {
    p: P,
    method: Method,
    count: usize,
    /// `None` if the count is zero.
    location: Option<Location>,
}

impl<P: Probability> Query<P> {
    fn new(p: P, method: Method) -> Result<Self> {
        p.check().map(|()| Self { p, method, count: 0, location: None })
    }

    /// Whether an answer needs the runs of ties beside the quantile.
    #[cfg(vector_kernels)]
    pub(super) fn counts_ties(&self) -> bool {
        self.method == Method::Mid
    }

    #[inline(always)]
    fn location(&mut self, count: usize) -> Option<Location> {
        if count != self.count {
            (self.count, self.location) = (count, locate(count, self.p, self.method));
        }
        self.location
    }

    /// The two places among this many readings that alone decide the answer, if any do.
    #[cfg(vector_kernels)]
    #[inline(always)]
    pub(super) fn places(&mut self, count: usize) -> Option<[usize; 2]> {
        self.location(count).filter(|it| !it.is_mid()).map(|it| it.indices())
    }

    /// Whether the answer among this many readings is always the middle one, or the lower of two.
    #[inline(always)]
    fn is_left_median(&mut self, count: usize) -> bool {
        let middle = count.saturating_sub(1) / 2;
        self.location(count).is_some_and(|it| !it.is_mid() && it.indices() == [middle; 2])
    }
}

// These two take copies, because a reference would keep the callers' state out of registers.
#[cold]
#[inline(never)]
fn locate(count: usize, p: impl Probability, method: Method) -> Option<Location> {
    Location::new(count as u64, p, method).ok()
}

#[inline(never)]
fn mid_quantile(latest: impl Ranked, location: Location, p: impl Probability) -> Option<f64> {
    blend_at(&latest, &location).ok()?.real(p).ok()
}

/// Where a filter's readings come from and its answers go.
pub(super) trait Stream<T> {
    fn readings(&self) -> &[T];
    /// The same stream at only these times.
    #[cfg(vector_kernels)]
    fn part(&mut self, times: core::ops::Range<usize>) -> impl Stream<T>;
    /// Writes an answer that is one of the readings.
    fn put(&mut self, time: usize, answer: T);
    /// Writes the quantile of the `latest` readings, or NaN. Returns whether it was NaN.
    fn answer(
        &mut self,
        time: usize,
        query: &mut Query<impl Probability>,
        latest: &(impl Ranked<Item = T> + Clone),
    ) -> bool;
}

struct ToReals<'a, T> {
    data: &'a [T],
    out: &'a mut [f64],
}

impl<T: Element> Stream<T> for ToReals<'_, T> {
    #[inline(always)]
    fn readings(&self) -> &[T] {
        self.data
    }

    #[cfg(vector_kernels)]
    #[inline(always)]
    fn part(&mut self, times: core::ops::Range<usize>) -> impl Stream<T> {
        ToReals { data: &self.data[times.clone()], out: &mut self.out[times] }
    }

    #[inline(always)]
    fn put(&mut self, time: usize, answer: T) {
        if let Some(out) = self.out.get_mut(time) {
            *out = answer.to_f64();
        }
    }

    #[inline(always)]
    fn answer(
        &mut self,
        time: usize,
        query: &mut Query<impl Probability>,
        latest: &(impl Ranked<Item = T> + Clone),
    ) -> bool {
        let answer = real_quantile(query, latest);
        if let Some(out) = self.out.get_mut(time) {
            *out = answer.unwrap_or(f64::NAN);
        }
        answer.is_none()
    }
}

#[inline(always)]
fn real_quantile(
    query: &mut Query<impl Probability>,
    latest: &(impl Ranked + Clone),
) -> Option<f64> {
    let location = query.location(latest.count() as usize)?;
    let lower = latest.value_at(location.index)?;
    if location.is_mid() {
        mid_quantile(latest.clone(), location, query.p)
    } else if location.upper_index() == location.index {
        Some(lower.to_f64())
    } else {
        let upper = latest.value_at(location.index + 1)?;
        Blend { lower, upper, weight: location.weight() }.real(query.p).ok()
    }
}

struct InPlace<'a, T>(&'a mut [T]);

impl<T: Element> Stream<T> for InPlace<'_, T> {
    #[inline(always)]
    fn readings(&self) -> &[T] {
        self.0
    }

    #[cfg(vector_kernels)]
    #[inline(always)]
    fn part(&mut self, times: core::ops::Range<usize>) -> impl Stream<T> {
        InPlace(&mut self.0[times])
    }

    #[inline(always)]
    fn put(&mut self, time: usize, answer: T) {
        if let Some(out) = self.0.get_mut(time) {
            *out = answer;
        }
    }

    #[inline(always)]
    fn answer(
        &mut self,
        time: usize,
        query: &mut Query<impl Probability>,
        latest: &(impl Ranked<Item = T> + Clone),
    ) -> bool {
        let index = query.location(latest.count() as usize).map_or(0, |location| location.index);
        let answer = latest.value_at(index);
        // Only a window of floats can be empty after a push, and their greatest key is a NaN's.
        self.put(time, answer.unwrap_or(T::from_key(Bounded::max_value())));
        answer.is_none()
    }
}

impl<T: Element> Writer<'_, T> {
    pub(crate) fn filter(
        self,
        data: &[T],
        p: impl Probability,
        method: Method,
        out: &mut [f64],
        scratch: &mut [u64],
    ) -> Result<usize> {
        Error::LengthMismatch.unless(data.len() == out.len())?;
        Ok(self.run(ToReals { data, out }, Query::new(p, method)?, scratch))
    }

    pub(crate) fn filter_in_place(
        self,
        data: &mut [T],
        p: impl Probability,
        method: Method,
        scratch: &mut [u64],
    ) -> Result<usize> {
        Error::NeedsInterpolation.unless(method.picks_element())?;
        Ok(self.run(InPlace(data), Query::new(p, method)?, scratch))
    }

    /// Returns how many answers are NaN. It tries to walk between stretches of the usual methods,
    /// which double while that fails.
    #[cfg(vector_kernels)]
    #[inline(always)]
    fn run(
        self,
        mut stream: impl Stream<T>,
        query: Query<impl Probability>,
        scratch: &mut [u64],
    ) -> usize {
        // Each stretch sorts the window again, and sets up its method.
        let (len, shortest) = (stream.readings().len(), (7 * self.view().width()).max(256));
        let (mut start, mut stretch, mut gaps) = (0, shortest, 0);
        loop {
            let end = if len - start < 2 * stretch { len } else { start + stretch };
            let window = Writer::<T> { state: self.state, keys: self.keys };
            gaps += window.run_stretch(stream.part(start..end), query, scratch);
            if end == len {
                return gaps;
            }
            let window = Writer::<T> { state: self.state, keys: self.keys };
            let (walked, more_gaps) = super::walk::run(window, stream.part(end..len), query);
            stretch = if walked > shortest { shortest } else { 2 * stretch };
            (start, gaps) = (end + walked, gaps + more_gaps);
        }
    }

    #[cfg(not(vector_kernels))]
    #[inline(always)]
    fn run(
        self,
        stream: impl Stream<T>,
        query: Query<impl Probability>,
        scratch: &mut [u64],
    ) -> usize {
        self.run_stretch(stream, query, scratch)
    }

    #[inline(always)]
    #[cfg_attr(not(vector_kernels), allow(unused_variables))]
    fn run_stretch(
        mut self,
        mut stream: impl Stream<T>,
        mut query: Query<impl Probability>,
        scratch: &mut [u64],
    ) -> usize {
        #[cfg(vector_kernels)]
        if let Some(bulk) = super::bulk::Bulk::choose::<T>(
            self.view().width(),
            stream.readings().len(),
            scratch.len(),
        ) {
            return bulk.run(self, stream, query, scratch);
        }
        let is_left_median = query.is_left_median(self.view().width());
        let (mut time, mut gaps) = (0, 0);
        while let Some(&value) = stream.readings().get(time) {
            if is_left_median && self.view().is_steady() && !value.is_nan() {
                time = self.run_steadily(&mut stream, time);
            } else {
                self.push_any(value);
                gaps += usize::from(stream.answer(time, &mut query, &self.view()));
                time += 1;
            }
        }
        gaps
    }

    /// The running left median of a steady window, from `time` until a NaN comes. Returns the time
    /// to go on from, which for a damaged window is past the end.
    ///
    /// It has its own copy of the push, so that the calls and checks around that are made only once.
    #[inline(always)]
    fn run_steadily(&mut self, stream: &mut impl Stream<T>, mut time: usize) -> usize {
        let (mut state, width) = (*self.state, self.keys.len() / 2);
        let (ring, rest) = self.keys.split_at_mut(width);
        let Some(sorted) = rest.get_mut(..width).filter(|row| !row.is_empty()) else {
            return usize::MAX;
        };
        while let Some(&value) = stream.readings().get(time).filter(|value| !value.is_nan()) {
            let Some(old) = state.turn(ring, value.key()) else { return usize::MAX };
            stream.put(time, T::from_key(row::replace(sorted, old, value.key())));
            time += 1;
        }
        *self.state = state;
        time
    }
}
