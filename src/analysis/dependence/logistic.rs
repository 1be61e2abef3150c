//! Logistic regression on scores, with a unit ridge penalty on the slopes.

use core::array;

use super::scores::{BLOCK, MAX_ORDER, Scores};
use crate::distributions::models::elementary::exp;
use crate::elements::lanes::{greater, sum};
use crate::elements::{Error, Result};
use crate::order::Backend;

/// Passes over the rows allowed for one fit. Perfectly separated classes take a few dozen.
const MAX_PASSES: usize = 200;
/// A Newton step that promises less than this gain in log-likelihood is the last.
const NEGLIGIBLE_GAIN: f64 = 1e-12;
/// How much of the objective may be rounding.
const NOISE: f64 = 1e-12;

/// Rows go through each step this many at a time, as vectors. More would cost firmware much stack.
const LANES: usize = 8;
type Lanes = [f64; LANES];

/// The work space of a fit with this many coefficients.
pub(super) const fn work_len(terms: usize) -> usize {
    terms * (terms + 2)
}

pub(super) fn probability(log_odds: f64) -> f64 {
    let odds = exp(-log_odds.abs());
    (if log_odds < 0.0 { odds } else { 1.0 }) / (1.0 + odds)
}

pub(super) fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// Which rows are in a class: those whose mid-rank of y is above `low` and at most `high`.
#[derive(Clone, Copy)]
pub(super) struct Class<'a> {
    pub(super) ranks: &'a [f64],
    pub(super) low: f64,
    pub(super) high: f64,
}

impl Class<'_> {
    #[inline(always)]
    pub(super) fn holds(&self, rank: f64) -> bool {
        (self.low < rank) & (rank <= self.high)
    }
}

/// Improves `coefficients` (the intercept, then a slope for each score) by damped Newton steps.
pub(super) fn fit(
    x: &Scores<'_>,
    class: Class<'_>,
    coefficients: &mut [f64],
    mut work: &mut [f64],
) -> Result<()> {
    let terms = coefficients.len();
    let mut take = |len: usize| work.split_off_mut(..len).ok_or(Error::BufferTooSmall);
    let (gradient, step, curvature) = (take(terms)?, take(terms)?, take(terms * terms)?);
    let mut best = f64::NEG_INFINITY;
    step.fill(0.0);
    for _ in 0..MAX_PASSES {
        let objective = Backend::best().vectorize(
            #[inline(always)]
            || survey(x, class, coefficients, gradient, curvature),
        );
        if objective < best + NOISE * best {
            step.iter_mut().for_each(|step| *step /= 2.0);
            coefficients.iter_mut().zip(&*step).for_each(|(value, step)| *value -= step);
            continue;
        }
        best = objective;
        step.iter_mut().zip(&*gradient).for_each(|(step, slope)| *step = *slope);
        solve(curvature, step).ok_or(Error::NoConvergence)?;
        coefficients.iter_mut().zip(&*step).for_each(|(value, step)| *value += step);
        if dot(gradient, step) <= NEGLIGIBLE_GAIN {
            return Ok(());
        }
    }
    Err(Error::NoConvergence)
}

/// Returns the penalised log-likelihood, and writes its gradient and the upper triangle of its
/// negated Hessian.
#[inline(always)]
fn survey(
    x: &Scores<'_>,
    class: Class<'_>,
    coefficients: &[f64],
    gradient: &mut [f64],
    curvature: &mut [f64],
) -> f64 {
    let mut objective = 0.0;
    gradient.fill(0.0);
    curvature.fill(0.0);
    let diagonal = curvature.iter_mut().step_by(coefficients.len().saturating_add(1));
    for ((slope, bend), value) in gradient.iter_mut().zip(diagonal).zip(coefficients).skip(1) {
        (*slope, *bend) = (-value, 1.0);
        objective -= value * value / 2.0;
    }
    let mut design = [[0.0; LANES]; MAX_ORDER + 1];
    let design = design.get_mut(..coefficients.len()).unwrap_or_default();
    for (x_ranks, y_ranks) in x.ranks.chunks(BLOCK).zip(class.ranks.chunks(BLOCK)) {
        // A row's log-likelihood is −ln(1 + odds) less its miss. A block shares one logarithm.
        let (mut products, mut misses) = ([1.0; LANES], [0.0; LANES]);
        for (x_ranks, y_ranks) in x_ranks.chunks(LANES).zip(y_ranks.chunks(LANES)) {
            // Spare lanes have a design of zeros, so they add only a constant to the objective.
            let (ranks, y_ranks) = (padded(x_ranks), padded(y_ranks));
            x.polynomials.at_each(&ranks, lanes(|row| f64::from(ranks[row] > 0.0)), design);
            let signs = lanes(|row| if class.holds(y_ranks[row]) { 1.0 } else { -1.0 });
            let mut margins = [0.0; LANES];
            for (terms, coefficient) in design.iter().zip(coefficients) {
                margins = lanes(|row| margins[row] + coefficient * terms[row]);
            }
            margins = lanes(|row| margins[row] * signs[row]);
            let odds = lanes(|row| exp(-margins[row].abs()));
            let likelier = lanes(|row| 1.0 / (1.0 + odds[row]));
            products = lanes(|row| products[row] * (1.0 + odds[row]));
            misses = lanes(|row| misses[row] + greater(-margins[row], 0.0));
            let missed = lanes(|row| if margins[row] < 0.0 { 1.0 } else { odds[row] });
            let residuals = lanes(|row| signs[row] * likelier[row] * missed[row]);
            let variances = lanes(|row| odds[row] * likelier[row] * likelier[row]);
            let mut bends = &mut *curvature;
            for (index, (slope, terms)) in gradient.iter_mut().zip(&*design).enumerate() {
                *slope += sum(lanes(|row| residuals[row] * terms[row]));
                let weighted = lanes(|row| variances[row] * terms[row]);
                let line = bends.split_off_mut(..design.len()).unwrap_or_default();
                for (bend, others) in line.iter_mut().zip(&*design).skip(index) {
                    *bend += sum(lanes(|row| weighted[row] * others[row]));
                }
            }
        }
        objective -= libm::log(products.iter().product()) + sum(misses);
    }
    objective
}

#[inline(always)]
fn lanes(each: impl FnMut(usize) -> f64) -> Lanes {
    array::from_fn(each)
}

/// Fills up with zeros, which no mid-rank is.
#[inline(always)]
fn padded(ranks: &[f64]) -> Lanes {
    match ranks.first_chunk() {
        Some(whole) => *whole,
        None => lanes(|row| ranks.get(row).copied().unwrap_or_default()),
    }
}

/// Solves `matrix · x = vector` in place by Gauss–Jordan elimination, which needs no pivoting as
/// the matrix is positive definite. None if rounding has made it otherwise. Only the upper triangle
/// need be given.
fn solve(matrix: &mut [f64], vector: &mut [f64]) -> Option<()> {
    let size = vector.len();
    for row in 0..size {
        for column in 0..row {
            *matrix.get_mut(row * size + column)? = *matrix.get(column * size + row)?;
        }
    }
    for pivot in 0..size {
        let diagonal = matrix.get(pivot * size + pivot).copied().filter(|&value| value > 0.0)?;
        for row in (0..size).filter(|&row| row != pivot) {
            let factor = matrix.get(row * size + pivot)? / diagonal;
            for column in pivot..size {
                *matrix.get_mut(row * size + column)? -=
                    factor * matrix.get(pivot * size + column)?;
            }
            *vector.get_mut(row)? -= factor * vector.get(pivot)?;
        }
    }
    for (row, value) in vector.iter_mut().enumerate() {
        *value /= matrix.get(row * size + row)?;
    }
    Some(())
}
