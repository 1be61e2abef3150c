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
    location: Location,
}

impl<P: Probability> Query<P> {
    fn new(p: P, method: Method) -> Result<Self> {
        Ok(Self { p, method, count: 1, location: Location::new(1, p, method)? })
    }

    #[inline(always)]
    fn locate(&mut self, count: u64) -> Result<&Location> {
        if count != self.count {
            (self.location, self.count) = (Location::new(count, self.p, self.method)?, count);
        }
        Ok(&self.location)
    }

    #[inline(always)]
    fn real(&mut self, readings: &impl Ranked) -> Result<f64> {
        let p = self.p;
        blend_at(readings, self.locate(readings.count())?)?.real(p)
    }

    #[inline(always)]
    fn element<R: Ranked>(&mut self, readings: &R) -> Result<R::Item> {
        readings.value_at(self.locate(readings.count())?.index).ok_or(Error::Empty)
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
        let (mut query, mut gaps) = (Query::new(p, method)?, 0);
        for (&value, out) in data.iter().zip(out) {
            self.push(value);
            *out = query.real(&self.view()).inspect_err(|_| gaps += 1).unwrap_or(f64::NAN);
        }
        Ok(gaps)
    }

    pub(crate) fn filter_in_place(
        &mut self,
        data: &mut [T],
        p: impl Probability,
        method: Method,
    ) -> Result<usize> {
        Error::NeedsInterpolation.unless(method.picks_element())?;
        let (mut query, mut gaps) = (Query::new(p, method)?, 0);
        // Only a window of floats can be empty after a push, and their greatest key is a NaN's.
        let nan = T::from_key(Bounded::max_value());
        for value in data {
            self.push(*value);
            *value = query.element(&self.view()).inspect_err(|_| gaps += 1).unwrap_or(nan);
        }
        Ok(gaps)
    }
}
