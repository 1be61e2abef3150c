//! Smooth curves in the normal score of a mid-rank.

use super::scores::MAX_ORDER;
use crate::distributions::models::{Tails, normal};

/// How many coefficients a curve has.
pub(super) const TERMS: usize = MAX_ORDER + 1;
const PIECES: usize = TERMS - 2;

pub(super) type Coefficients = [f64; TERMS];

pub(super) fn normal_score(mid_rank: f64) -> f64 {
    normal::quantile(Tails::below(mid_rank))
}

/// Quadratic B-splines in equal pieces from one normal score to another. Beyond them a curve is flat.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spline {
    pub(crate) low: f64,
    pub(crate) high: f64,
}

/// The weights of the three coefficients, from `first` on, that make a curve's height at one place.
#[derive(Clone, Copy)]
pub(super) struct Weights {
    pub first: usize,
    pub weights: [f64; 3],
}

impl Spline {
    /// From the least of these mid-ranks to the greatest.
    pub(super) fn spanning(ranks: &[f64]) -> Self {
        let (least, greatest) = ranks
            .iter()
            .fold((0.5f64, 0.5f64), |(low, high), &rank| (low.min(rank), high.max(rank)));
        Self { low: normal_score(least), high: normal_score(greatest) }
    }

    /// Which of some equal `parts` of the span a normal score is in, and how far through it.
    pub(super) fn locate(&self, score: f64, parts: usize) -> (usize, f64) {
        // A constant column has no span, and `max` takes the NaN to 0.
        #[allow(clippy::manual_clamp)]
        let place = ((score - self.low) / (self.high - self.low)).max(0.0).min(1.0) * parts as f64;
        let part = (place as usize).min(parts - 1);
        (part, place - part as f64)
    }

    pub(super) fn at(&self, score: f64) -> Weights {
        let (first, way) = self.locate(score, PIECES);
        let (behind, ahead) = ((1.0 - way) * (1.0 - way) / 2.0, way * way / 2.0);
        Weights { first, weights: [behind, 1.0 - behind - ahead, ahead] }
    }

    pub(super) fn at_rank(&self, mid_rank: f64) -> Weights {
        self.at(normal_score(mid_rank))
    }

    /// How far apart the coefficients lie, in normal scores.
    pub(super) fn spacing(&self) -> f64 {
        (self.high - self.low) / PIECES as f64
    }
}

impl Weights {
    /// Each of the three, beside its item in a list that has one for every coefficient.
    pub fn beside<I: IntoIterator>(self, items: I) -> impl Iterator<Item = (I::Item, f64)> {
        items.into_iter().skip(self.first).zip(self.weights)
    }

    pub fn height(self, coefficients: &Coefficients) -> f64 {
        self.beside(coefficients).map(|(coefficient, weight)| coefficient * weight).sum()
    }

    /// Adds the weights, each times `factor`, to their places in `sums`.
    pub fn add_to(self, sums: &mut Coefficients, factor: f64) {
        self.beside(sums).for_each(|(sum, weight)| *sum += factor * weight);
    }

    /// Adds the product of each two weights, times `factor`, to their place in `matrix`.
    pub fn add_products_to(self, matrix: &mut [Coefficients; TERMS], factor: f64) {
        self.beside(matrix).for_each(|(row, weight)| self.add_to(row, factor * weight));
    }

    pub fn to_array(self) -> Coefficients {
        let mut all = [0.0; TERMS];
        self.add_to(&mut all, 1.0);
        all
    }
}
