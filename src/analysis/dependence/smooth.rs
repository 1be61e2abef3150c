//! The distribution of y at each x, with no settings.
//!
//! The rows are counted in a grid that is even in the normal scores of both columns, so it is as
//! fine in the tails as in the middle. For each class of y, the chance of being in it or below it
//! is Φ of a smooth curve in the score of x. Straight lines are exact if the columns are increasing
//! maps of a bivariate normal pair, so a curve pays a penalty for bending. One stiffness serves all
//! the classes: the one whose gain in likelihood best repays the freedom that it gives.

use libm::log;

use super::spline::{Coefficients, Spline, TERMS, Weights, normal_score};
use crate::analysis::cholesky::Cholesky;
use crate::distributions::models::normal;
use crate::elements::{Error, Result};
use crate::order;

const CLASSES: usize = 64;
const BINS: usize = 96;
/// Where a class's tile ends, and its coefficients.
const RECORD: usize = 1 + TERMS;
pub(super) const STORAGE_LEN: usize = CLASSES * (RECORD + BINS);

/// The penalties tried on the integral of a curve's squared bend. The first leaves it straight.
const STIFFNESSES: [f64; 7] = [1e5, 1e2, 1e1, 1.0, 1e-1, 1e-2, 1e-3];
/// The penalty on its squared slope, which keeps it finite where x decides y.
const SLOPE_PENALTY: f64 = 1e-2;
/// What a degree of freedom must save in deviance. Independent columns do so 3% of the time.
const FREEDOM_PRICE: f64 = 3.0;
/// The classes that judge a stiffness are those at which y's cdf passes this many even steps.
const JUDGES: f64 = 12.0;

const MAX_STEPS: u32 = 60;
/// A Newton step that promises less than this in deviance is not worth taking.
const NEGLIGIBLE_GAIN: f64 = 1e-4;
/// Further out, the normal tail would underflow.
const MAX_HEIGHT: f64 = 35.0;

type Matrix = [Coefficients; TERMS];

/// Returns the spline, and the record of each class that has rows.
pub(super) fn fit<'a>(x: &[f64], y: &[f64], storage: &'a mut [f64]) -> Result<(Spline, &'a [f64])> {
    let storage = storage.get_mut(..STORAGE_LEN).ok_or(Error::BufferTooSmall)?;
    storage.fill(0.0);
    let (records, counts) = storage.split_at_mut_checked(CLASSES * RECORD).unwrap_or_default();
    let grid = Grid::count(x, y, counts.as_chunks_mut().0);
    let (stiffness, mut used) = (grid.best_stiffness(), 0);
    let records = records.as_chunks_mut::<RECORD>().0;
    for ([end, coefficients @ ..], (below, _, share)) in records.iter_mut().zip(grid.classes()) {
        // The last class has all the rows at or below it, and needs no curve.
        let mut curve = [if share < 1.0 { normal_score(share) } else { MAX_HEIGHT }; TERMS];
        if let Some(stiffness) = stiffness.filter(|_| share < 1.0) {
            grid.improve(below, stiffness, &mut curve);
        }
        (*end, *coefficients, used) = (share, curve, used + 1);
    }
    uncross(records.get_mut(..used - 1).unwrap_or_default())?;
    Ok((grid.spline, records.get(..used).unwrap_or_default().as_flattened()))
}

/// Makes each curve lie above the one before, as a cdf needs. No B-spline is negative, so it is
/// enough to sort each coefficient.
fn uncross(records: &mut [[f64; RECORD]]) -> Result<()> {
    let mut room = [0.0; CLASSES];
    let column = room.get_mut(..records.len()).unwrap_or_default();
    for term in 1..RECORD {
        column.iter_mut().zip(&*records).for_each(|(slot, record)| *slot = record[term]);
        order::sort(column)?;
        records.iter_mut().zip(&*column).for_each(|(record, value)| record[term] = *value);
    }
    Ok(())
}

struct Grid<'a> {
    spline: Spline,
    /// For each class of y and bin of x, the rows that are in that class or below it.
    below: &'a [[f64; BINS]],
    /// The rows in each bin, and their mean normal score.
    totals: [f64; BINS],
    scores: [f64; BINS],
}

/// A curve's deviance, and its first and second derivatives, halved and the first negated.
struct Survey {
    deviance: f64,
    pull: Coefficients,
    information: Matrix,
}

impl<'a> Grid<'a> {
    fn count(x: &[f64], y: &[f64], counts: &'a mut [[f64; BINS]]) -> Self {
        let (spline, y_span) = (Spline::spanning(x), Spline::spanning(y));
        let (mut totals, mut scores) = ([0.0; BINS], [0.0; BINS]);
        for (&x, &y) in x.iter().zip(y) {
            let score = normal_score(x);
            let (bin, class) =
                (spline.locate(score, BINS).0, y_span.locate(normal_score(y), CLASSES).0);
            if let Some((class, sum)) = counts.get_mut(class).zip(scores.get_mut(bin)) {
                class[bin] += 1.0;
                *sum += score;
            }
        }
        for class in counts.iter_mut() {
            totals.iter_mut().zip(&*class).for_each(|(total, count)| *total += count);
            *class = totals;
        }
        scores.iter_mut().zip(totals).for_each(|(score, total)| *score /= total.max(1.0));
        Self { spline, below: counts, totals, scores }
    }

    /// For each class that has rows: those through it in each bin, and y's cdf before and after it.
    fn classes(&self) -> impl Iterator<Item = (&'a [f64; BINS], f64, f64)> + use<'a> {
        let (all, mut passed) = (self.totals.iter().sum::<f64>(), 0.0);
        self.below.iter().filter_map(move |below| {
            let share = below.iter().sum::<f64>() / all;
            let before = core::mem::replace(&mut passed, share);
            (share > before).then_some((below, before, share))
        })
    }

    /// None if flat curves do best, so that y does not depend on x.
    fn best_stiffness(&self) -> Option<f64> {
        if self.spline.spacing() <= 0.0 {
            return None;
        }
        let (mut costs, mut flat_cost) = ([0.0; STIFFNESSES.len()], 0.0);
        let step = |share: f64| (share * JUDGES + 0.5) as u32;
        for (below, before, share) in self.classes().filter(|class| class.2 < 1.0) {
            // The only curve of a two-valued y may pass no step, and must still be heard.
            let votes = f64::from(step(share) - step(before));
            if votes == 0.0 && (before > 0.0 || self.classes().nth(2).is_some()) {
                continue;
            }
            let (votes, mut curve) = (votes.max(1.0), [normal_score(share); TERMS]);
            flat_cost += votes * (self.survey(below, &curve).deviance + FREEDOM_PRICE);
            for (cost, stiffness) in costs.iter_mut().zip(STIFFNESSES) {
                *cost += votes * self.improve(below, stiffness, &mut curve);
            }
        }
        let mut best = (None, flat_cost);
        for (cost, stiffness) in costs.into_iter().zip(STIFFNESSES) {
            if cost < best.1 {
                best = (Some(stiffness), cost);
            }
        }
        best.0
    }

    /// Fits one class's curve by Newton's method. Returns its deviance plus the price of its freedom.
    #[inline(never)]
    fn improve(&self, below: &[f64; BINS], stiffness: f64, curve: &mut Coefficients) -> f64 {
        let (mut best, mut step, mut cost) = (f64::INFINITY, [0.0; TERMS], f64::INFINITY);
        for _ in 0..MAX_STEPS {
            let Survey { deviance, mut pull, information } = self.survey(below, curve);
            let (mut objective, mut curvature) = (deviance, information);
            for (difference, penalty) in self.penalties(stiffness) {
                let size = difference.height(curve);
                objective += penalty * size * size;
                difference.add_to(&mut pull, -penalty * size);
                difference.add_products_to(&mut curvature, penalty);
            }
            let Some(factor) = Cholesky::of(curvature).filter(|_| objective <= best) else {
                step = step.map(|step| step / 2.0);
                curve.iter_mut().zip(step).for_each(|(value, step)| *value -= step);
                continue;
            };
            (best, step) = (objective, factor.solve(pull));
            if step.iter().zip(pull).map(|(a, b)| a * b).sum::<f64>() < NEGLIGIBLE_GAIN {
                // The freedom is the trace of the information over the curvature.
                let diagonal = information
                    .iter()
                    .enumerate()
                    .filter_map(|(term, row)| factor.solve(*row).get(term).copied());
                cost = deviance + FREEDOM_PRICE * diagonal.sum::<f64>();
                break;
            }
            curve.iter_mut().zip(step).for_each(|(value, step)| *value += step);
        }
        cost
    }

    /// The differences of coefficients that are penalised, and the penalty on the square of each.
    fn penalties(&self, stiffness: f64) -> impl Iterator<Item = (Weights, f64)> {
        let spacing = self.spline.spacing();
        let along = |weights, count, penalty| {
            (0..count).map(move |first| (Weights { first, weights }, penalty))
        };
        let bends = along([1.0, -2.0, 1.0], TERMS - 2, stiffness / (spacing * spacing * spacing));
        bends.chain(along([-1.0, 1.0, 0.0], TERMS - 1, SLOPE_PENALTY / spacing))
    }

    #[inline(never)]
    fn survey(&self, below: &[f64; BINS], curve: &Coefficients) -> Survey {
        let mut survey =
            Survey { deviance: 0.0, pull: [0.0; TERMS], information: [[0.0; TERMS]; TERMS] };
        let bins = below.iter().zip(&self.totals).zip(&self.scores);
        for ((&below, &total), &score) in bins.filter(|((_, total), _)| **total > 0.0) {
            let weights = self.spline.at(score);
            let height = weights.height(curve).clamp(-MAX_HEIGHT, MAX_HEIGHT);
            let (tails, density) = (normal::tails(height), normal::density(height));
            let (mut pull, mut information) = (0.0, 0.0);
            for (rows, chance, sign) in
                [(below, tails.lower, 1.0), (total - below, tails.upper, -1.0)]
            {
                if rows > 0.0 {
                    let slope = sign * density / chance;
                    survey.deviance -= 2.0 * rows * log(chance);
                    pull += rows * slope;
                    information += rows * slope * (slope + height);
                }
            }
            weights.add_to(&mut survey.pull, pull);
            weights.add_products_to(&mut survey.information, information);
        }
        survey
    }
}
