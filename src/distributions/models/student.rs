//! Student's t law.

use libm::sqrt;

use super::beta::{Beta, place_of};
use super::incomplete::Incomplete;
use super::{Family, Model, Tails, normal};
use crate::distributions::{Distribution, Split};
use crate::elements::{Error, MAX_COUNT, Point, Probability, Result, finite};

/// Student's t law: that of a normal sample's mean, in units of its estimated standard error.
///
/// ```
/// let law = midq::models::Student::new(9)?;
/// assert!((law.quantile(0.975)? - 2.262157).abs() < 1e-6);
/// # Ok::<(), midq::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Student {
    degrees: f64,
    /// The law of `degrees / (degrees + t²)`.
    beta: Beta,
}

impl Student {
    /// With from 1 to 2⁶⁰ degrees of freedom.
    pub fn new(degrees: u64) -> Result<Self> {
        Error::InvalidParameter.unless((1..=MAX_COUNT).contains(&degrees))?;
        let degrees = degrees as f64;
        Ok(Self { degrees, beta: Beta::new(degrees / 2.0, 0.5) })
    }

    /// The value whose cdf is `p`: infinite at 0 and 1.
    pub fn quantile(&self, p: impl Probability) -> Result<f64> {
        self.quantile_at(Tails::below(p.real()?))
    }

    /// With one degree of freedom, t² would overflow long before the tails vanish.
    fn is_cauchy(&self) -> bool {
        self.degrees == 1.0
    }

    pub(crate) fn tails(&self, t: f64) -> Result<Tails> {
        Error::Nan.unless(!t.is_nan())?;
        if self.is_cauchy() {
            return Model::standard(Family::Cauchy)?.tails(t);
        }
        let beyond = self.beta.tails(place_of(self.degrees / t / t))?.lower;
        Ok(Tails::with(0.5 * beyond, t > 0.0))
    }

    pub(crate) fn quantile_at(&self, level: Tails) -> Result<f64> {
        if self.is_cauchy() {
            return Model::standard(Family::Cauchy)?.inlined_quantile(level);
        }
        let z = normal::quantile(level);
        if z == 0.0 || z.is_infinite() {
            return Ok(z);
        }
        // Wallace's approximation: ln(1 + t² / ν) is close to z² / ν.
        let stretched = z * (8.0 * self.degrees + 3.0) / (8.0 * self.degrees + 1.0);
        let guess = 1.0 / libm::expm1(stretched * stretched / self.degrees);
        let odds = self.beta.invert(Tails::below(2.0 * level.smaller()), guess)?;
        finite(level.signed(sqrt(self.degrees) / sqrt(odds)))
    }
}

impl Distribution for Student {
    type Value = f64;

    fn split_at_value(&self, value: f64) -> Result<Split> {
        let below = self.tails(value)?.lower;
        Ok(Split { below, through: below, total: 1.0 })
    }

    fn left_quantile(&self, p: impl Probability) -> Result<f64> {
        self.quantile(p)
    }

    fn right_quantile(&self, p: impl Probability) -> Result<f64> {
        self.quantile(p)
    }

    fn mid_quantile(&self, p: impl Probability) -> Result<f64> {
        self.quantile(p)
    }

    fn upper_quantile(&self, p: impl Probability) -> Result<f64> {
        self.quantile_at(Tails::above(p.real()?))
    }

    fn survival(&self, at: impl Into<Point<f64>>) -> Result<f64> {
        Ok(self.tails(at.into().nearest()?.0)?.upper)
    }
}
