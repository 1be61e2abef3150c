//! Confidence in a mean.

use libm::sqrt;

use super::{Confidence, Interval, PValues, each_tail};
use crate::analysis::moments::{adjust, mean, zoomed_variance};
use crate::analysis::precision::{Zoom, check_resolved};
use crate::distributions::Discrete;
use crate::distributions::models::{Student, Tails, normal};
use crate::elements::{Element, Error, Result, Sum, finite};
use crate::order;

/// Confidence in the mean of a normal population.
///
/// ```
/// use midq::intervals::{Confidence, MeanConfidence};
///
/// let sample = midq::Sorted::new(&[9, 10, 11, 21, 26, 48, 56, 60, 60, 99])?;
/// let interval = MeanConfidence::student(&sample)?.interval(0.05)?;
/// assert!((interval.lower - 18.8596).abs() < 1e-4 && (interval.upper - 61.1404).abs() < 1e-4);
/// # Ok::<(), midq::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct MeanConfidence {
    pub(crate) mean: f64,
    pub(crate) standard_error: f64,
    /// None if the standard deviation is known, so that the pivot is normal.
    student: Option<Student>,
}

impl MeanConfidence {
    /// When the population's standard deviation is known to be `sigma`.
    pub fn normal(sample: &impl Discrete, sigma: f64) -> Result<Self> {
        Self::from_moments(mean(sample)?, sigma, sample.sample_size()?, None)
    }

    /// When the standard deviation is estimated from the sample, whose values must differ.
    pub fn student(sample: &impl Discrete) -> Result<Self> {
        let ((variance, zoom), count) = (zoomed_variance(sample)?, sample.sample_size()?);
        Self::estimated(mean(sample)?, adjust(variance, count)?, zoom, count)
    }

    /// [`student`](Self::student) for data in any order, which is read twice and not sorted.
    pub fn student_unsorted<T: Element>(data: &[T]) -> Result<Self> {
        let &centre = data.first().ok_or(Error::Empty)?;
        order::check_no_nan(data)?;
        Error::TooFewValues.unless(data.len() > 1)?;
        let mut zoom = Zoom::NONE;
        let (mut mean, mut variance) = moments_about(centre, data, zoom);
        if !(1e-200..1e200).contains(&variance) {
            let size = data.iter().map(|value| value.to_f64().abs()).fold(0.0, f64::max);
            Error::Infinite.unless(size.is_finite())?;
            zoom = Zoom::for_range((centre, T::from_f64(size)));
            (mean, variance) = moments_about(centre, data, zoom);
        }
        Self::estimated(mean, variance, zoom, data.len() as u64)
    }

    /// From the adjusted variance of the zoomed values.
    fn estimated(mean: f64, variance: f64, Zoom(zoom): Zoom, count: u64) -> Result<Self> {
        Error::AllTied.unless(variance > 0.0)?;
        let sigma = finite(sqrt(variance) / zoom)?;
        Error::Precision.unless(sigma > 0.0)?;
        Self::from_moments(mean, sigma, count, Some(count.saturating_sub(1)))
    }

    /// From the mean of `count` values and a standard deviation, which is either known or estimated
    /// with some `degrees` of freedom.
    #[inline]
    pub fn from_moments(mean: f64, sigma: f64, count: u64, degrees: Option<u64>) -> Result<Self> {
        Error::Empty.unless(count > 0)?;
        let standard_error = sigma / sqrt(count as f64);
        Error::InvalidParameter.unless(mean.is_finite() && sigma.is_finite() && sigma > 0.0)?;
        check_resolved(standard_error, mean)?;
        Ok(Self { mean, standard_error, student: degrees.map(Student::new).transpose()? })
    }

    fn pivot_at(&self, level: Tails) -> Result<f64> {
        self.student.map_or_else(|| Ok(normal::quantile(level)), |law| law.quantile_at(level))
    }
}

/// The mean, and the adjusted variance of the zoomed values, from their differences to one of them.
fn moments_about<T: Element>(centre: T, data: &[T], zoom: Zoom) -> (f64, f64) {
    let count = data.len() as f64;
    let shift = sum_by_blocks(data, |value| zoom.difference(value, centre)) / count;
    let squares = sum_by_blocks(data, |value| {
        let deviation = zoom.difference(value, centre) - shift;
        deviation * deviation
    });
    ((centre.to_f64() * zoom.0 + shift) / zoom.0, squares / (count - 1.0))
}

/// Compensating once for each short block keeps nearly all the accuracy, at a fraction of the cost.
fn sum_by_blocks<T: Element>(data: &[T], term: impl Fn(T) -> f64) -> f64 {
    Sum::of(data.chunks(16).map(|block| block.iter().map(|&value| term(value)).sum()))
}

impl Confidence for MeanConfidence {
    fn quantile(&self, u: f64) -> Result<f64> {
        finite(self.mean + self.standard_error * self.pivot_at(Tails::inside(u)?)?)
    }

    // By symmetry, because 1 − alpha / 2 would round away the digits of a small alpha.
    fn interval(&self, alpha: f64) -> Result<Interval> {
        let reach = self.standard_error * self.pivot_at(Tails::above(each_tail(alpha)?))?;
        Ok(Interval { lower: finite(self.mean - reach)?, upper: finite(self.mean + reach)? })
    }

    fn test(&self, hypothesis: f64) -> Result<PValues> {
        Error::Nan.unless(!hypothesis.is_nan())?;
        // Halving keeps the difference finite.
        let pivot = (hypothesis / 2.0 - self.mean / 2.0) / self.standard_error * 2.0;
        let tails = self.student.map_or_else(|| Ok(normal::tails(pivot)), |law| law.tails(pivot));
        tails.map(PValues::of_increasing_pivot)
    }
}
