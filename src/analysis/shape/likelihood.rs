//! The model of a family under which the data's [`Cells`] are likeliest.
//!
//! The search does not move the location and scale themselves. It pins the model to two of the
//! data's values, and moves the model's cdf at each. Where the family's support has an end, the pin
//! is the data's extreme, so every model that is tried covers every value. Elsewhere it is a quartile.

use core::f64::consts::E;

use libm::{exp, log, sqrt};

use super::cells::{Cells, End, MAX_CUTS};
use crate::analysis::cholesky::Cholesky;
use crate::distributions::models::{Family, Model, Tails};
use crate::elements::{Error, Result};

/// The log-odds of the cdf at each pin, and the logarithms of up to two shapes.
type Place = [f64; 4];
/// One for each cell, and one for each end. Their squares add up to the deviance.
type Residuals = [f64; MAX_CUTS + 3];

const MAX_TRIALS: u32 = 100;
/// The greatest size of a pin's log-odds, at which a double still tells its cdf from 1.
const MAX_LOG_ODDS: f64 = 30.0;
/// The furthest that one step goes along any coordinate.
const MAX_STEP: f64 = 2.0;
/// What a cell is expected to hold at least, so that the deviance is finite.
const LEAST_EXPECTED: f64 = 1e-300;

#[derive(Clone, Copy)]
pub(super) struct Likeliest {
    pub model: Model,
    /// For each observation, twice the log-likelihood that the model lacks of a perfect fit.
    pub deviance: f64,
}

pub(super) fn shapes_in(family: Family) -> usize {
    match family {
        Family::Weibull(_) | Family::Lognormal(_) | Family::Gamma(_) => 1,
        Family::Beta(..) => 2,
        _ => 0,
    }
}

/// Ignores the shapes given.
#[inline(never)]
pub(super) fn likeliest(cells: &Cells, family: Family) -> Result<Likeliest> {
    let search = Search::new(cells, family)?;
    let (place, deviance) = search.descend(search.start()?)?;
    Ok(Likeliest { model: search.model(place)?, deviance })
}

struct Search<'a> {
    cells: &'a Cells,
    family: Family,
    has_end: [bool; 2],
    pins: [f64; 2],
    /// The least and greatest logarithm of a shape.
    shapes: [f64; 2],
}

impl<'a> Search<'a> {
    fn new(cells: &'a Cells, family: Family) -> Result<Self> {
        let has_end: [bool; 2] = family.has_ends().into();
        let shapes = match family {
            Family::Weibull(_) => [-2.0, 4.0],
            Family::Lognormal(_) => [-5.0, 2.0],
            Family::Gamma(_) => [-3.0, 10.0],
            Family::Beta(..) => [-2.0, 7.0],
            _ => [0.0; 2],
        };
        let pins = [
            if has_end[0] { cells.low.value } else { cells.mid_quartile - 0.25 * cells.iqr2 },
            if has_end[1] { cells.high.value } else { cells.mid_quartile + 0.25 * cells.iqr2 },
        ];
        Error::Overflow.unless((pins[1] - pins[0]).is_finite())?;
        Error::Precision.unless(pins[0] < pins[1])?;
        Ok(Self { cells, family, has_end, pins, shapes })
    }

    /// The best of a few shapes, each with the data's own cdf at the pins.
    fn start(&self) -> Result<Place> {
        let log_odds = |has_end: bool, end: End| {
            let beyond = if has_end { end.share / E } else { 0.25 };
            log(beyond / (1.0 - beyond)).max(-MAX_LOG_ODDS)
        };
        let (low, high) =
            (log_odds(self.has_end[0], self.cells.low), log_odds(self.has_end[1], self.cells.high));
        let mut best = (None, f64::INFINITY);
        let steps = |shape: usize| if shape < shapes_in(self.family) { 1..5 } else { 0..1 };
        for (first, second) in steps(0).flat_map(|a| steps(1).map(move |b| (a, b))) {
            let [least, greatest] = self.shapes;
            let shape = |step: u8| least + (greatest - least) * f64::from(step) / 5.0;
            let place = [low, -high, shape(first), shape(second)];
            let deviance = self.residuals(place).map_or(f64::INFINITY, |all| dot(&all, &all));
            if deviance < best.1 {
                best = (Some(place), deviance);
            }
        }
        best.0.ok_or(Error::Overflow)
    }

    fn bounds(&self, coordinate: usize) -> [f64; 2] {
        if coordinate < 2 { [-MAX_LOG_ODDS, MAX_LOG_ODDS] } else { self.shapes }
    }

    /// Least squares by Levenberg and Marquardt's method. Returns the best place and its deviance.
    fn descend(&self, mut place: Place) -> Result<(Place, f64)> {
        let (mut residuals, mut damping) = (self.residuals(place)?, 1e-3);
        let mut bowl = self.bowl(place, &residuals);
        for _ in 0..MAX_TRIALS {
            let before = dot(&residuals, &residuals);
            let Some(step) = bowl.step(damping) else { break };
            let mut trial = place;
            for (coordinate, (value, step)) in trial.iter_mut().zip(step).enumerate() {
                let [least, greatest] = self.bounds(coordinate);
                *value = (*value + step).max(least).min(greatest);
            }
            match self.residuals(trial) {
                Ok(found) if dot(&found, &found) < before => {
                    (place, residuals) = (trial, found);
                    if dot(&found, &found) > before * (1.0 - 1e-5) && damping < 1.0 {
                        break;
                    }
                    (bowl, damping) = (self.bowl(place, &residuals), damping / 5.0);
                }
                _ if damping > 1e6 => break,
                _ => damping = (damping * 8.0).max(1e-6),
            }
        }
        Ok((place, dot(&residuals, &residuals)))
    }

    #[inline(never)]
    fn bowl(&self, place: Place, residuals: &Residuals) -> Bowl {
        const NUDGE: f64 = 1e-5;
        let mut slopes = [Residuals::default(); 4];
        for (coordinate, slope) in slopes.iter_mut().enumerate().take(2 + shapes_in(self.family)) {
            let mut nudged = place;
            nudged.iter_mut().skip(coordinate).take(1).for_each(|value| *value += NUDGE);
            let moved = self.residuals(nudged).unwrap_or(*residuals);
            for ((slope, moved), residual) in slope.iter_mut().zip(moved).zip(residuals) {
                *slope = (moved - residual) / NUDGE;
            }
            // A coordinate that presses against its bound stays there.
            let ([least, greatest], pull) = (self.bounds(coordinate), -dot(slope, residuals));
            if place.get(coordinate) == Some(if pull < 0.0 { &least } else { &greatest }) {
                slope.fill(0.0);
            }
        }
        Bowl {
            pull: slopes.each_ref().map(|slope| -dot(slope, residuals)),
            stiffness: slopes.each_ref().map(|a| slopes.each_ref().map(|b| dot(a, b))),
        }
    }

    /// The standard model at a place, its value at the lower pin, and the scale that takes it to the data.
    fn standard(&self, [low, high, first, second]: Place) -> Result<(Model, f64, f64)> {
        let standard = Model::standard(match self.family {
            Family::Weibull(_) => Family::Weibull(exp(first)),
            Family::Lognormal(_) => Family::Lognormal(exp(first)),
            Family::Gamma(_) => Family::Gamma(exp(first)),
            Family::Beta(..) => Family::Beta(exp(first), exp(second)),
            plain => plain,
        })?;
        let at = |log_odds: f64| {
            standard.quantile_at(Tails::with(1.0 / (1.0 + exp(log_odds.abs())), log_odds > 0.0))
        };
        let start = at(low)?;
        let scale = (self.pins[1] - self.pins[0]) / (at(high)? - start);
        Error::Overflow.unless(scale > 0.0 && scale.is_finite())?;
        Ok((standard, start, scale))
    }

    fn model(&self, place: Place) -> Result<Model> {
        let (standard, start, mut scale) = self.standard(place)?;
        let mut location = self.pins[0] - scale * start;
        // Rounding must not put an end of the support on an extreme, or inside it.
        if self.has_end[0] {
            location = location.min(self.pins[0].next_down());
        }
        if self.has_end[1] {
            scale = scale.max((self.pins[1] - location) * (1.0 + 2.0 * f64::EPSILON));
        }
        standard.placed(location, scale).map_err(|_| Error::Overflow)
    }

    #[inline(never)]
    fn residuals(&self, place: Place) -> Result<Residuals> {
        let ((standard, start, scale), cells) = (self.standard(place)?, self.cells);
        let tails = |value: f64| standard.tails_at(start + (value - self.pins[0]) / scale);
        let (counts_low, counts_high) = (cells.low.is_counted, cells.high.is_counted);

        // The shares that each cell holds and should hold.
        let mut shares = [[0.0; 2]; MAX_CUTS + 1];
        let (mut passed, mut before) = (0.0, Tails::below(0.0));
        for (index, slot) in shares.iter_mut().enumerate().take(cells.cuts().len() + 1) {
            let (below, after, is_counted) = match cells.cuts().get(index) {
                Some(cut) => (cut.below, tails(cut.value)?, index > 0 || counts_low),
                None => (1.0, Tails::above(0.0), counts_high),
            };
            if is_counted {
                *slot = [below - passed, before.up_to(after).max(LEAST_EXPECTED)];
            }
            (passed, before) = (below, after);
        }
        // The model is cut off where cells are not counted.
        let kept =
            shares.iter().map(|it| it[0]).sum::<f64>() / shares.iter().map(|it| it[1]).sum::<f64>();

        let mut residuals = Residuals::default();
        let [low_end, high_end, inner @ ..] = &mut residuals;
        for (slot, [held, expected]) in inner.iter_mut().zip(shares).filter(|(_, it)| it[1] > 0.0) {
            *slot = residual(held, kept * expected);
        }
        // An extreme must be plausible, but ties there may leave any share beyond it.
        let at_end = |beyond: f64| residual(cells.margin, beyond.max(LEAST_EXPECTED)).max(0.0);
        if counts_low {
            *low_end = at_end(tails(cells.low.value)?.lower);
        }
        if counts_high {
            *high_end = at_end(tails(cells.high.value)?.upper);
        }
        Ok(residuals)
    }
}

/// The signed root of one cell's part of the deviance.
fn residual(held: f64, expected: f64) -> f64 {
    if held == 0.0 {
        return -sqrt(2.0 * expected);
    }
    let excess = (held - expected) / expected;
    // Near a perfect fit the two terms of the deviance would cancel.
    if excess.abs() < 1e-4 {
        return excess * sqrt(expected) * (1.0 - excess / 6.0);
    }
    sqrt(2.0 * (held * log(held / expected) - (held - expected))).copysign(excess)
}

#[inline(never)]
fn dot(a: &Residuals, b: &Residuals) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// What the deviance would be about a place, if the residuals were linear there.
struct Bowl {
    pull: Place,
    stiffness: [Place; 4],
}

impl Bowl {
    /// Towards the lowest point, and shorter with more damping.
    fn step(&self, damping: f64) -> Option<Place> {
        let mut stiffness = self.stiffness;
        for (coordinate, row) in stiffness.iter_mut().enumerate() {
            if let Some(own) = row.get_mut(coordinate) {
                *own = *own * (1.0 + damping.max(1e-12)) + f64::MIN_POSITIVE;
            }
        }
        let step = Cholesky::of(stiffness)?.solve(self.pull);
        let longest = step.iter().fold(MAX_STEP, |longest, step| longest.max(step.abs()));
        Some(step.map(|step| step * MAX_STEP / longest))
    }
}
