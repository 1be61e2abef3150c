//! The dependence density, and the distribution of y at one x.

use core::iter;
use core::mem::replace;

use super::logistic::{self, Class};
use super::scores::{MAX_ORDER, Polynomials, Scores};
use super::smooth;
use super::spline::Spline;
use crate::analysis::comparison::{Comparison, Tile};
use crate::distributions::models::normal;
use crate::elements::{Error, Probability, Result};

/// The most classes that y can be cut into.
pub const MAX_CLASSES: usize = 1024;

/// How the distribution of y changes with x, as a density over the quantiles of y.
///
/// The rows are cut into classes by the mid-rank of y, and each class's share is regressed on x.
/// [`fit_smooth`](Self::fit_smooth) chooses the classes and the regression from the data;
/// [`fit`](Self::fit) is Parzen's method, with those that you give it.
///
/// ```
/// use midq::comparison::quantile_through;
/// use midq::dependence::{DependenceDensity, Scores};
/// use midq::{Distribution, Sorted};
///
/// // y is within 10 of x.
/// let x: [i32; 500] = core::array::from_fn(|row| row as i32);
/// let mut y = x.map(|x| x + x * 8 % 21 - 10);
/// let (mut scratch, mut x_ranks, mut y_ranks) = ([0; 500], [0.0; 500], [0.0; 500]);
/// let x_scores = Scores::new(&x, 0, &mut scratch, &mut x_ranks)?;
/// let y_scores = Scores::new(&y, 0, &mut scratch, &mut y_ranks)?;
/// let mut storage = [0.0; DependenceDensity::SMOOTH_STORAGE_LEN];
/// let fit = DependenceDensity::fit_smooth(&x_scores, &y_scores, &mut storage)?;
///
/// let at_400 = fit.given(Sorted::new(&x)?.mid_cdf(400)?)?;
/// assert!(quantile_through(&Sorted::sort(&mut y)?, &at_400, 0.5)?.abs_diff(400) <= 5);
/// # Ok::<(), midq::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct DependenceDensity<'a> {
    pub(crate) basis: Basis,
    /// For each class: where its tile ends, and its coefficients.
    pub(crate) classes: &'a [f64],
}

/// The functions of x that the coefficients weigh, and what their sum means.
#[derive(Clone, Copy, Debug)]
#[allow(clippy::large_enum_variant, reason = "there is no heap to box the scores in")]
pub(crate) enum Basis {
    /// 1 and the scores. The sum is the log-odds of being in the class.
    Scores(Polynomials),
    /// The sum is the normal quantile of the chance of being in the class or below it.
    Spline(Spline),
}

impl<'a> DependenceDensity<'a> {
    /// How long [`fit_smooth`](Self::fit_smooth)'s storage must be.
    pub const SMOOTH_STORAGE_LEN: usize = smooth::STORAGE_LEN;

    /// Fits with no settings: the data decides how far the fit bends, and whether y depends on x at
    /// all. It uses only the mid-ranks of each column, and reads each row once.
    pub fn fit_smooth(x: &Scores<'_>, y: &Scores<'_>, storage: &'a mut [f64]) -> Result<Self> {
        Error::LengthMismatch.unless(x.ranks.len() == y.ranks.len())?;
        let (spline, classes) = smooth::fit(x.ranks, y.ranks, storage)?;
        Ok(Self { basis: Basis::Spline(spline), classes })
    }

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
        Ok(Self {
            basis: Basis::Scores(x.polynomials),
            classes: table.get(..used).unwrap_or_default(),
        })
    }

    /// The distribution of y where x has this mid-rank, as a [`Comparison`] with all of y.
    pub fn given(&self, x_mid_rank: f64) -> Result<Conditional<'a>> {
        let mut design = [1.0; MAX_ORDER + 1];
        let (stride, is_cumulative) = match &self.basis {
            Basis::Scores(polynomials) => {
                let scores = polynomials.at(x_mid_rank.real()?);
                design.iter_mut().skip(1).zip(scores).for_each(|(slot, score)| *slot = score);
                (polynomials.order + 2, false)
            }
            Basis::Spline(spline) => {
                design = spline.at_rank(x_mid_rank.real()?).to_array();
                (design.len() + 1, true)
            }
        };
        let mut conditional =
            Conditional { classes: self.classes, stride, design, is_cumulative, total: 1.0 };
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
    is_cumulative: bool,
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

    /// The ends of each class, and the coefficients of the class before it and of its own.
    fn records(&self) -> impl Iterator<Item = ([f64; 2], [&[f64]; 2])> + Clone {
        let (mut rest, mut start, mut before) = (self.classes, 0.0, &[][..]);
        iter::from_fn(move || {
            let (&end, own) = rest.split_off(..self.stride)?.split_first()?;
            Some(([replace(&mut start, end), end], [replace(&mut before, own), own]))
        })
    }

    fn tile(&self, ([start, end], [before, own]): ([f64; 2], [&[f64]; 2])) -> Tile {
        let sum = |coefficients| logistic::dot(coefficients, &self.design);
        let fitted = if self.is_cumulative {
            let from =
                normal::tails(if before.is_empty() { f64::NEG_INFINITY } else { sum(before) });
            let to = normal::tails(if end == 1.0 { f64::INFINITY } else { sum(own) });
            from.up_to(to).max(0.0)
        } else {
            logistic::probability(sum(own))
        };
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
