//! Choosing a model by its Q/Q curve.

use core::array;

use libm::{exp, sqrt};

use super::curves::with_scale;
use crate::analysis::QuartileSummary;
use crate::distributions::Distribution;
use crate::distributions::models::{Family, Model, finite};
use crate::elements::{Error, Result};

/// How many families [`Profile::rank`] compares.
pub const FAMILIES: usize = 10;

/// Values at the levels 0.05, 0.10, … 0.95.
type Curve = [f64; 19];
/// The logarithms of up to two shapes.
type LnShapes = [f64; 2];

const MAX_TRIALS: u32 = 200;

/// A model fitted by its quartiles.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Fit {
    /// It has the data's lower and upper quartiles.
    pub model: Model,
    /// The root mean square gap between its Q/Q curve and the data's, at 0.05, 0.10, … 0.95.
    pub gap: f64,
    /// False if the data's quantiles are a summary's estimates.
    pub is_exact: bool,
}

/// A distribution's Q/Q curve at 19 levels, which is all that identifying a model needs. Taking it
/// costs O(log n); what follows does not depend on n.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Profile {
    scores: Curve,
    mid_quartile: f64,
    iqr2: f64,
    is_exact: bool,
}

impl Profile {
    /// For a distribution whose values differ and whose 5% and 95% quantiles are finite.
    pub fn of(distribution: &impl Distribution) -> Result<Self> {
        let mut values = Curve::default();
        for (value, step) in values.iter_mut().zip(1..20u8) {
            *value = distribution.mid_quantile(f64::from(step) / 20.0)?;
        }
        Self::from_quantiles(values, distribution.is_exact())
    }

    fn from_quantiles(mut scores: Curve, is_exact: bool) -> Result<Self> {
        let quartiles = [scores[4], scores[9], scores[14]];
        let summary = with_scale(QuartileSummary::from_quartiles(quartiles)?)?;
        for value in &mut scores {
            Error::Infinite.unless(value.is_finite())?;
            *value = summary.score(*value)?;
        }
        Ok(Self { scores, mid_quartile: summary.mid_quartile, iqr2: summary.iqr2, is_exact })
    }

    /// Fits location and scale, keeping the family's shapes.
    pub fn fit(&self, family: Family) -> Result<Fit> {
        let standard = Model::standard(family)?;
        let own = Self::of(&standard).map_err(|_| Error::Overflow)?;
        let misfit = difference(&self.scores, &own.scores);
        Ok(Fit {
            model: stretch(
                &standard,
                (own.mid_quartile, own.iqr2),
                (self.mid_quartile, self.iqr2),
            )?,
            gap: finite(sqrt(dot(&misfit, &misfit) / misfit.len() as f64))?,
            is_exact: self.is_exact,
        })
    }

    /// Fits the shapes too, ignoring those given. They stay within about 0.14 to 55 (Weibull), 0.007
    /// to 7.4 (lognormal), 0.05 to 22,000 (gamma) and 0.14 to 1,100 (beta).
    pub fn fit_shapes(&self, family: Family) -> Result<Fit> {
        let bounds = match family {
            Family::Weibull(_) => (-2.0, 4.0),
            Family::Lognormal(_) => (-5.0, 2.0),
            Family::Gamma(_) => (-3.0, 10.0),
            Family::Beta(..) => (-2.0, 7.0),
            _ => return self.fit(family),
        };
        self.fit(reshaped(family, self.best_shapes(family, bounds)?))
    }

    /// The best fit of every family, from the smallest gap to the largest. A family with shapes can
    /// mimic simpler ones, so prefer the simpler where gaps are close.
    pub fn rank(&self) -> Result<[Fit; FAMILIES]> {
        use Family::*;
        const OTHERS: [Family; FAMILIES - 1] = [
            Exponential,
            Normal,
            Logistic,
            Laplace,
            Cauchy,
            Weibull(1.0),
            Lognormal(1.0),
            Gamma(1.0),
            Beta(1.0, 1.0),
        ];
        let mut fits = [self.fit(Uniform)?; FAMILIES];
        for (ranked, &family) in (1..FAMILIES).zip(&OTHERS) {
            let mut fit = self.fit_shapes(family)?;
            let gap = fit.gap;
            for worse in fits.iter_mut().take(ranked).skip_while(|other| other.gap <= gap) {
                core::mem::swap(worse, &mut fit);
            }
            fits[ranked] = fit;
        }
        Ok(fits)
    }

    #[inline(never)]
    fn misfit(&self, family: Family, shapes: LnShapes) -> Result<Curve> {
        let model = Model::standard(reshaped(family, shapes))?;
        Ok(difference(&Self::of(&model)?.scores, &self.scores))
    }

    /// Least squares by Levenberg and Marquardt's method, with each shape kept within bounds.
    fn best_shapes(&self, family: Family, (least, greatest): (f64, f64)) -> Result<LnShapes> {
        const NUDGE: f64 = 1e-6;
        let count = if matches!(family, Family::Beta(..)) { 2 } else { 1 };
        let (mut shapes, mut damping) = ([0.5; 2], 1e-3);
        let mut misfit = self.misfit(family, shapes)?;
        let mut slopes = [Curve::default(); 2];
        let mut has_moved = true;
        for _ in 0..MAX_TRIALS {
            for (index, slope) in
                slopes.iter_mut().enumerate().take(if has_moved { count } else { 0 })
            {
                let nudged = array::from_fn(|i| shapes[i] + if i == index { NUDGE } else { 0.0 });
                *slope = difference(&self.misfit(family, nudged)?, &misfit);
                let (shape, uphill) = (shapes[index], dot(slope, &misfit));
                if (shape <= least && uphill > 0.0) || (shape >= greatest && uphill < 0.0) {
                    *slope = Curve::default();
                }
            }
            let step = damped_step(&slopes, &misfit, damping).map(|nudges| nudges * NUDGE);
            let length = finite(step[0].abs() + step[1].abs())?;
            if length < 1e-5 {
                return Ok(shapes);
            }
            let shortened = |i: usize| step[i] * (2.0 / length).min(1.0);
            let trial = array::from_fn(|i| (shapes[i] + shortened(i)).max(least).min(greatest));
            let trial_misfit = self.misfit(family, trial)?;
            let (before, after) =
                (finite(dot(&misfit, &misfit))?, dot(&trial_misfit, &trial_misfit));
            has_moved = after < before;
            if !has_moved {
                damping *= 8.0;
            } else if before - after < 1e-7 * before {
                return Ok(trial);
            } else {
                (shapes, misfit, damping) = (trial, trial_misfit, damping / 4.0);
            }
        }
        Err(Error::NoConvergence)
    }
}

/// Solves the damped normal equations. A shape whose slopes are all zero stays where it is.
fn damped_step([first, second]: &[Curve; 2], misfit: &Curve, damping: f64) -> [f64; 2] {
    let diagonal = |slope| match dot(slope, slope) {
        0.0 => 1.0,
        square => square * (1.0 + damping + 1e-12),
    };
    let (a, b, cross) = (diagonal(first), diagonal(second), dot(first, second));
    let (pull_a, pull_b) = (-dot(first, misfit), -dot(second, misfit));
    [b * pull_a - cross * pull_b, a * pull_b - cross * pull_a].map(|x| x / (a * b - cross * cross))
}

fn reshaped(family: Family, [first, second]: LnShapes) -> Family {
    match family {
        Family::Weibull(_) => Family::Weibull(exp(first)),
        Family::Lognormal(_) => Family::Lognormal(exp(first)),
        Family::Gamma(_) => Family::Gamma(exp(first)),
        Family::Beta(..) => Family::Beta(exp(first), exp(second)),
        _ => family,
    }
}

#[inline(never)]
fn dot(a: &Curve, b: &Curve) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

#[inline(never)]
fn difference(a: &Curve, b: &Curve) -> Curve {
    let mut result = *a;
    result.iter_mut().zip(b).for_each(|(a, b)| *a -= b);
    result
}

/// Moves a standard model from one (mid-quartile, IQR2) to another.
fn stretch(standard: &Model, from: (f64, f64), to: (f64, f64)) -> Result<Model> {
    let scale = to.1 / from.1;
    standard.placed(to.0 - scale * from.0, scale).map_err(|_| Error::Overflow)
}

/// The model of this family that has the distribution's lower and upper quartiles. O(log n).
pub fn quartile_fit(distribution: &impl Distribution, family: Family) -> Result<Model> {
    distribution.require_exact()?;
    let (data, standard) =
        (with_scale(QuartileSummary::of(distribution)?)?, Model::standard(family)?);
    let own = QuartileSummary::of(&standard)?;
    stretch(&standard, (own.mid_quartile, own.iqr2), (data.mid_quartile, data.iqr2))
}
