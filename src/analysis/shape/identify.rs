//! Choosing a model by its Q/Q curve.

use libm::{exp, sqrt};

use super::curves::with_scale;
use crate::analysis::QuartileSummary;
use crate::distributions::Distribution;
use crate::distributions::models::{Family, Model};
use crate::elements::{Error, Result, finite};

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
        let summary = QuartileSummary::from_quartiles([values[4], values[9], values[14]])?;
        summary.check_resolves(distribution)?;
        Self::from_quantiles(values, with_scale(summary)?, distribution.is_exact())
    }

    fn from_quantiles(mut scores: Curve, summary: QuartileSummary, is_exact: bool) -> Result<Self> {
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

    /// Least squares by Levenberg's method, with each shape kept within bounds.
    fn best_shapes(&self, family: Family, bounds: (f64, f64)) -> Result<LnShapes> {
        let (mut shapes, mut damping) = ([0.5; 2], 1e-3);
        let mut misfit = self.misfit(family, shapes)?;
        let mut bowl = self.bowl(family, shapes, &misfit)?;
        for _ in 0..MAX_TRIALS {
            let trial = bowl.lowest(shapes, bounds, damping);
            let step = [trial[0] - shapes[0], trial[1] - shapes[1]];
            if finite(step[0].abs() + step[1].abs())? < 1e-6 {
                return Ok(shapes);
            }
            let trial_misfit = self.misfit(family, trial)?;
            let before = finite(dot(&misfit, &misfit))?;
            let gain = before - dot(&trial_misfit, &trial_misfit);
            // Damping grows where the bowl promised much more than it gave.
            let is_faithful = gain > 0.25 * bowl.promise(step).max(0.0);
            damping = if is_faithful { (damping / 4.0).max(1e-10) } else { damping * 8.0 };
            if gain > 1e-7 * before {
                (shapes, misfit) = (trial, trial_misfit);
                bowl = self.bowl(family, shapes, &misfit)?;
            } else if gain > 0.0 {
                return Ok(trial);
            }
        }
        Err(Error::NoConvergence)
    }

    fn bowl(&self, family: Family, [a, b]: LnShapes, misfit: &Curve) -> Result<Bowl> {
        const NUDGE: f64 = 1e-6;
        let change = |nudged| self.misfit(family, nudged).map(|other| difference(&other, misfit));
        let first = change([a + NUDGE, b])?;
        let has_second = matches!(family, Family::Beta(..));
        let second = if has_second { change([a, b + NUDGE])? } else { Curve::default() };
        Ok(Bowl {
            pull: [-dot(&first, misfit) / NUDGE, -dot(&second, misfit) / NUDGE],
            stiffness: [dot(&first, &first), dot(&second, &second)].map(|x| x / (NUDGE * NUDGE)),
            coupling: dot(&first, &second) / (NUDGE * NUDGE),
        })
    }
}

/// What the sum of squares would be about some shapes, if the misfit were linear in them.
struct Bowl {
    pull: [f64; 2],
    stiffness: [f64; 2],
    coupling: f64,
}

impl Bowl {
    /// The fall in the sum of squares after a step.
    fn promise(&self, [x, y]: [f64; 2]) -> f64 {
        x * (2.0 * self.pull[0] - x * self.stiffness[0] - 2.0 * y * self.coupling)
            + y * (2.0 * self.pull[1] - y * self.stiffness[1])
    }

    /// The shapes at the damped bowl's lowest point, within the bounds and a factor of e² of `from`.
    fn lowest(&self, from: LnShapes, (least, greatest): (f64, f64), damping: f64) -> LnShapes {
        let extra = damping * (self.stiffness[0] + self.stiffness[1]) + 1e-30;
        let ([a, b], [p, q], c) = (self.stiffness.map(|own| own + extra), self.pull, self.coupling);
        let limited = |from: f64, step: f64| {
            step.max((least - from).max(-2.0)).min((greatest - from).min(2.0))
        };
        // Where a limit stops one shape, the other makes up for it.
        let x = limited(from[0], (b * p - c * q) / (a * b - c * c));
        let y = limited(from[1], (q - c * x) / b);
        [from[0] + limited(from[0], (p - c * y) / a), from[1] + y]
    }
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
