//! Bounded searches in one variable.

use super::{Element, Error, Result};

/// The most evaluations that [`minimise`] makes: enough to shrink a bracket by 2⁻⁵³.
const GOLDEN_STEPS: usize = 80;

/// A bisection whose caller evaluates the function, so that it needs no callback.
///
/// It halves the number of `f64` values in the bracket rather than its width. So it ends on
/// neighbouring values after at most 66 evaluations, however wide the bracket is.
///
/// ```
/// let mut search = midq::intervals::Bisection::new(2.0, 0.0, 10.0)?;
/// while !search.is_done() {
///     search.report(search.point().powi(2))?;
/// }
/// assert_eq!(search.point(), 2f64.sqrt());
/// # Ok::<(), midq::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Bisection {
    pub(crate) target: f64,
    pub(crate) lower: f64,
    pub(crate) upper: f64,
    /// How many of the two ends have been evaluated.
    pub(crate) ends_seen: u8,
    /// Whether the function is below the target at the lower end.
    pub(crate) rises: bool,
}

impl Bisection {
    /// Looks for where a function crosses `target`, from `lower` to `upper`.
    pub fn new(target: f64, lower: f64, upper: f64) -> Result<Self> {
        Error::Nan.unless(!target.is_nan() && !lower.is_nan() && !upper.is_nan())?;
        Error::InvalidParameter.unless(lower < upper && target.is_finite())?;
        Ok(Self { target, lower, upper, ends_seen: 0, rises: false })
    }

    /// Whether [`point`](Self::point) is the solution.
    pub fn is_done(&self) -> bool {
        self.ends_seen >= 2 && self.upper.key().abs_diff(self.lower.key()) <= 1
    }

    /// Where to evaluate the function next; the solution once the search is done.
    pub fn point(&self) -> f64 {
        if self.ends_seen == 0 {
            self.lower
        } else if self.ends_seen == 1 || self.is_done() {
            self.upper
        } else {
            f64::from_key(self.lower.key().midpoint(self.upper.key()))
        }
    }

    /// Takes the function's value at [`point`](Self::point). It fails with [`Error::NoRoot`] if
    /// both ends are on the same side of the target.
    pub fn report(&mut self, value: f64) -> Result<()> {
        Error::Nan.unless(!value.is_nan())?;
        let (point, is_below) = (self.point(), value < self.target);
        match self.ends_seen {
            _ if self.is_done() => {}
            _ if value == self.target => {
                (self.lower, self.upper, self.ends_seen) = (point, point, 2)
            }
            0 => (self.rises, self.ends_seen) = (is_below, 1),
            1 if is_below == self.rises => return Err(Error::NoRoot),
            1 => self.ends_seen = 2,
            _ if is_below == self.rises => self.lower = point,
            _ => self.upper = point,
        }
        Ok(())
    }

    /// Runs the search to its end.
    pub fn solve(mut self, mut function: impl FnMut(f64) -> Result<f64>) -> Result<f64> {
        while !self.is_done() {
            self.report(function(self.point())?)?;
        }
        Ok(self.point())
    }
}

/// A local minimum strictly inside a finite bracket, by golden section, as (place, value). The
/// search ends when the bracket is no wider than `tolerance`.
pub(crate) fn minimise(
    (mut near, mut far): (f64, f64),
    tolerance: f64,
    mut function: impl FnMut(f64) -> Result<f64>,
) -> Result<(f64, f64)> {
    const SHORT: f64 = 0.381_966_011_250_105_1;
    let mut best = (near + SHORT * (far - near), f64::INFINITY);
    let mut trial = best.0;
    for step in 0..GOLDEN_STEPS {
        let value = function(trial)?;
        Error::Undefined.unless(!value.is_nan())?;
        if step == 0 {
            best.1 = value;
        } else if value < best.1 {
            (near, best) = (best.0, (trial, value));
        } else {
            (near, far) = (trial, near);
        }
        if (far - near).abs() <= tolerance {
            break;
        }
        trial = best.0 + SHORT * (far - best.0);
    }
    Ok(best)
}
