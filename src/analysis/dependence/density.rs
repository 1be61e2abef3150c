//! The dependence density, fitted by logistic regression.

use core::iter;

use super::logistic::{self, Class};
use super::scores::{MAX_ORDER, Polynomials, Scores};
use crate::analysis::comparison::{Comparison, Tile};
use crate::elements::{Error, Probability, Result};

/// The most classes that y can be cut into.
pub const MAX_CLASSES: usize = 1024;

/// How the distribution of y changes with x, as a density over the quantiles of y.
///
/// The rows are cut into classes by the mid-rank of y, and membership of each class is regressed
/// on the scores of x.
///
/// ```
/// use midq::comparison::quantile_through;
/// use midq::dependence::{DependenceDensity, Scores};
/// use midq::{Distribution, Sorted};
///
/// let (x, y) = ([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11], [1, 2, 3, 3, 4, 4, 4, 5, 6, 6, 7]);
/// let (mut scratch, mut x_ranks, mut y_ranks) = ([0; 11], [0.0; 11], [0.0; 11]);
/// let x_scores = Scores::new(&x, 2, &mut scratch, &mut x_ranks)?;
/// let y_scores = Scores::new(&y, 0, &mut scratch, &mut y_ranks)?;
/// let mut storage = [0.0; DependenceDensity::storage_len(3, 2)];
/// let fit = DependenceDensity::fit(&x_scores, &y_scores, 3, &mut storage)?;
///
/// let at_one = fit.given(Sorted::new(&x)?.mid_cdf(1)?)?;
/// assert_eq!(quantile_through(&Sorted::new(&y)?, &at_one, 0.5)?, 3);
/// # Ok::<(), midq::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct DependenceDensity<'a> {
    pub(crate) polynomials: Polynomials,
    /// For each class: where its tile ends, its intercept and its slopes.
    pub(crate) classes: &'a [f64],
}

impl<'a> DependenceDensity<'a> {
    /// How long [`fit`](Self::fit)'s storage must be, for scores of x up to `order`.
    pub const fn storage_len(classes: usize, order: usize) -> usize {
        classes * (order + 2) + logistic::work_len(order + 1)
    }

    /// Fits from 1 to [`MAX_CLASSES`] classes, dropping the empty ones. Of `y` it uses only the
    /// mid-ranks. Each class takes a few Newton steps of O(n · order²).
    pub fn fit(
        x: &Scores<'_>,
        y: &Scores<'_>,
        classes: usize,
        storage: &'a mut [f64],
    ) -> Result<Self> {
        Error::InvalidParameter.unless((1..=MAX_CLASSES).contains(&classes))?;
        Error::LengthMismatch.unless(x.ranks.len() == y.ranks.len())?;
        Error::BufferTooSmall.unless(storage.len() >= Self::storage_len(classes, x.order()))?;
        let stride = x.order() + 2;
        let (table, work) =
            storage.split_at_mut_checked(classes * stride).ok_or(Error::BufferTooSmall)?;
        let (count, mut covered, mut used) = (y.ranks.len(), 0, 0);
        // Mid-ranks and edges are both correctly rounded fractions, so they compare exactly.
        let edge = |class: usize| class as f64 / classes as f64;
        for index in 0..classes {
            let class = Class { ranks: y.ranks, low: edge(index), high: edge(index + 1) };
            let members = y.ranks.iter().filter(|&&rank| class.holds(rank)).count();
            if members == 0 {
                continue;
            }
            let Some([end, coefficients @ ..]) = table.get_mut(used..used + stride) else { break };
            (covered, used) = (covered + members, used + stride);
            *end = covered as f64 / count as f64;
            coefficients.fill(0.0);
            if let Some(intercept) = coefficients.first_mut()
                && members < count
            {
                *intercept = libm::log(members as f64 / (count - members) as f64);
                logistic::fit(x, class, coefficients, work)?;
            }
        }
        Ok(Self { polynomials: x.polynomials, classes: table.get(..used).unwrap_or_default() })
    }

    /// The distribution of y where x has this mid-rank, as a [`Comparison`] with all of y.
    pub fn given(&self, x_mid_rank: f64) -> Result<Conditional<'a>> {
        let mut design = [1.0; MAX_ORDER + 1];
        let scores = self.polynomials.at(x_mid_rank.real()?);
        design.iter_mut().skip(1).zip(scores).for_each(|(slot, score)| *slot = score);
        let stride = self.polynomials.order + 2;
        let mut conditional = Conditional { classes: self.classes, stride, design, total: 1.0 };
        conditional.total = conditional.tiles().map(|tile| tile.mass).sum();
        Error::Undefined.unless(conditional.total > 0.0).map(|()| conditional)
    }
}

/// A [`DependenceDensity`] at one value of x. Its density is constant on each class of y. A query
/// costs O(classes · order).
#[derive(Clone, Copy, Debug)]
pub struct Conditional<'a> {
    classes: &'a [f64],
    stride: usize,
    design: [f64; MAX_ORDER + 1],
    total: f64,
}

impl Conditional<'_> {
    /// The classes in order, with their probabilities at this x.
    pub fn tiles(&self) -> impl Iterator<Item = Tile> + Clone {
        self.records().map(|record| self.tile(record))
    }

    /// The greatest density, which is the least bound for rejection sampling.
    pub fn max_density(&self) -> f64 {
        self.tiles().map(|tile| tile.density()).fold(0.0, f64::max)
    }

    /// The ends and coefficients of each class.
    fn records(&self) -> impl Iterator<Item = ([f64; 2], &[f64])> + Clone {
        let (mut rest, mut start) = (self.classes, 0.0);
        iter::from_fn(move || {
            let (&end, coefficients) = rest.split_off(..self.stride)?.split_first()?;
            Some(([core::mem::replace(&mut start, end), end], coefficients))
        })
    }

    fn tile(&self, ([start, end], coefficients): ([f64; 2], &[f64])) -> Tile {
        let fitted = logistic::probability(logistic::dot(coefficients, &self.design));
        Tile { start, end, mass: fitted / self.total }
    }
}

impl Comparison for Conditional<'_> {
    fn share(&self, u: f64) -> Result<f64> {
        u.check()?;
        let mut below = 0.0;
        for tile in self.tiles() {
            if u < tile.end {
                return Ok(tile.cdf(below, u));
            }
            below += tile.mass;
        }
        Ok(1.0)
    }

    fn density(&self, u: f64) -> Result<f64> {
        u.check()?;
        let record = self.records().find(|([_, end], _)| u <= *end).ok_or(Error::Empty)?;
        Ok(self.tile(record).density())
    }

    fn inverse(&self, p: f64) -> Result<f64> {
        p.check()?;
        let mut below = 0.0;
        for tile in self.tiles() {
            // Every class has some probability, even if it is too small to change the sum.
            if p < 1.0 && p <= below + tile.mass {
                return Ok(tile.inverse(below, p));
            }
            below += tile.mass;
        }
        Ok(1.0)
    }

    fn unmatched(&self) -> Result<f64> {
        Ok(0.0)
    }
}
