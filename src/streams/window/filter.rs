//! Running a whole array through a window.

use num_traits::Bounded;

use super::slots::Writer;
use crate::distributions::{Location, Method, Ranked, blend_at};
use crate::elements::{Element, Error, Probability, Result};

/// One quantile asked again and again, whose ranks change only when the count does.
struct Query<P> {
    p: P,
    method: Method,
    count: u64,
    /// `None` if the count is zero.
    location: Option<Location>,
    /// Of the reading that is the answer, or one out of range if there is no such reading.
    index: u64,
    /// How many times there was no answer.
    gaps: usize,
}

impl<P: Probability> Query<P> {
    fn new(p: P, method: Method) -> Result<Self> {
        p.check().map(|()| Self { p, method, count: 0, location: None, index: u64::MAX, gaps: 0 })
    }

    #[cold]
    fn locate(&mut self, count: u64) {
        (self.count, self.location) = (count, Location::new(count, self.p, self.method).ok());
        let is_one = |it: &Location| it.index == it.upper_index() && self.method != Method::Mid;
        self.index = self.location.filter(is_one).map_or(u64::MAX, |location| location.index);
    }

    /// The answer, if it is one of the readings.
    #[inline(always)]
    fn element<R: Ranked>(&mut self, latest: &R) -> Option<R::Item> {
        if latest.count() != self.count {
            self.locate(latest.count());
        }
        latest.value_at(self.index)
    }

    /// The answer, where `element` has just found none.
    #[inline(never)]
    fn blended(&mut self, latest: &impl Ranked) -> f64 {
        let real = |location| blend_at(latest, location).and_then(|it| it.real(self.p)).ok();
        let answer = self.location.as_ref().and_then(real);
        self.gaps += usize::from(answer.is_none());
        answer.unwrap_or(f64::NAN)
    }
}

/// Where a filter's readings come from and its answers go.
pub(super) trait Stream<T> {
    fn reading(&self, time: usize) -> Option<T>;
    fn answer(&mut self, time: usize, latest: &impl Ranked<Item = T>);
}

struct ToReals<'a, T, P> {
    query: Query<P>,
    data: &'a [T],
    out: &'a mut [f64],
}

impl<T: Element, P: Probability> Stream<T> for ToReals<'_, T, P> {
    #[inline(always)]
    fn reading(&self, time: usize) -> Option<T> {
        self.data.get(time).copied()
    }

    #[inline(always)]
    fn answer(&mut self, time: usize, latest: &impl Ranked<Item = T>) {
        let Some(out) = self.out.get_mut(time) else { return };
        *out = self.query.element(latest).map_or_else(|| self.query.blended(latest), T::to_f64);
    }
}

struct InPlace<'a, T, P> {
    query: Query<P>,
    data: &'a mut [T],
}

impl<T: Element, P: Probability> Stream<T> for InPlace<'_, T, P> {
    #[inline(always)]
    fn reading(&self, time: usize) -> Option<T> {
        self.data.get(time).copied()
    }

    #[inline(always)]
    fn answer(&mut self, time: usize, latest: &impl Ranked<Item = T>) {
        let Some(out) = self.data.get_mut(time) else { return };
        *out = self.query.element(latest).unwrap_or_else(|| {
            self.query.gaps += 1;
            // Only a window of floats can be empty after a push, and their greatest key is a NaN's.
            T::from_key(Bounded::max_value())
        });
    }
}

impl<T: Element> Writer<'_, T> {
    pub(crate) fn filter(
        &mut self,
        data: &[T],
        p: impl Probability,
        method: Method,
        out: &mut [f64],
    ) -> Result<usize> {
        Error::LengthMismatch.unless(data.len() == out.len())?;
        let mut stream = ToReals { query: Query::new(p, method)?, data, out };
        self.run(&mut stream);
        Ok(stream.query.gaps)
    }

    pub(crate) fn filter_in_place(
        &mut self,
        data: &mut [T],
        p: impl Probability,
        method: Method,
    ) -> Result<usize> {
        Error::NeedsInterpolation.unless(method.picks_element())?;
        let mut stream = InPlace { query: Query::new(p, method)?, data };
        self.run(&mut stream);
        Ok(stream.query.gaps)
    }

    #[inline(always)]
    fn run(&mut self, stream: &mut impl Stream<T>) {
        #[cfg(vector_kernels)]
        if super::sweep::run_if_faster(self, stream) {
            return;
        }
        let mut time = 0;
        while let Some(value) = stream.reading(time) {
            self.push(value);
            stream.answer(time, &self.view());
            time += 1;
        }
    }
}
