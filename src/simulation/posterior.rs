//! Posteriors without random numbers.

use super::run::{BATCH, Meter, Watcher};
use crate::analysis::comparison::{Comparison, Tile};
use crate::distributions::models::elementary::exp;
use crate::distributions::models::{Model, TailExponents};
use crate::distributions::{Atom, Discrete, Distribution, Split, Weighted};
use crate::elements::lanes::greater;
use crate::elements::{Error, Probability, Result, Sum};
use crate::order::Backend;

/// The posterior of a continuous prior, from the likelihood on equally likely cells of the prior.
///
/// It is a [`Distribution`], and a [`Comparison`] with the prior. A query costs O(log cells).
///
/// ```
/// use midq::Distribution;
/// use midq::models::{Family, Model};
/// use midq::simulation::GridPosterior;
///
/// let log_likelihood = |rate: f64| 7.0 * rate.ln() + 3.0 * (1.0 - rate).ln();
/// let (prior, mut cells) = (Model::standard(Family::Uniform)?, [0.0; 1000]);
/// let posterior = GridPosterior::new(&prior, log_likelihood, &mut cells, None)?;
/// assert!((posterior.left_quantile(0.5)? - 0.6761955).abs() < 1e-6);
/// # Ok::<(), midq::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct GridPosterior<'a> {
    prior: Model,
    /// The posterior probability through each cell.
    through: &'a [f64],
    largest_cell: f64,
}

impl<'a> GridPosterior<'a> {
    /// Evaluates the log-likelihood once in the middle of each of `cells`.
    ///
    /// It fails with [`Error::NoConvergence`] if the cells are too few to show the posterior: if one
    /// has over half the probability, or if the last one in a tail of the prior differs from its
    /// neighbour by over 1% of it.
    pub fn new(
        prior: &Model,
        mut log_likelihood: impl FnMut(f64) -> f64,
        cells: &'a mut [f64],
        watcher: Option<Watcher<'_>>,
    ) -> Result<Self> {
        let (count, mut middles) = (cells.len() as f64, [0.0; BATCH]);
        weigh(cells, watcher, |start, batch| {
            let (middles, first) = (&mut middles[..batch.len()], start as f64 + 0.5);
            for (middle, step) in middles.iter_mut().zip(0..BATCH as i32) {
                *middle = (first + f64::from(step)) / count;
            }
            prior.quantiles(middles, batch)?;
            batch
                .iter_mut()
                .try_for_each(|cell| usable(log_likelihood(*cell)).map(|log| *cell = log))
        })?;
        let step_in_tails = step_in_tails(prior, cells);
        let (mut sum, mut total) = (Sum::default(), 0.0);
        for cell in cells.iter_mut() {
            sum.add(*cell);
            total = greater(sum.value(), total);
            *cell = total;
        }
        // The likeliest cell has weight 1.
        Error::NoConvergence.unless(total >= 2.0 && step_in_tails <= 0.01 * total)?;
        cells.iter_mut().for_each(|cell| *cell /= total);
        Ok(Self { prior: *prior, through: cells, largest_cell: 1.0 / total })
    }

    /// The probability of the likeliest cell, which is how finely the grid resolves the posterior.
    pub const fn largest_cell(&self) -> f64 {
        self.largest_cell
    }

    /// A cell's tile, and the probability below it.
    fn tile(&self, cell: usize) -> (Tile, f64) {
        let (count, cell) = (self.through.len() as f64, cell.min(self.through.len() - 1));
        let below = if cell == 0 { 0.0 } else { self.through[cell - 1] };
        let (start, end) = (cell as f64 / count, (cell + 1) as f64 / count);
        (Tile { start, end, mass: self.through[cell] - below }, below)
    }

    fn tile_at(&self, u: f64) -> Result<(Tile, f64)> {
        Ok(self.tile(u.of(self.through.len() as u64)?.ceil().saturating_sub(1) as usize))
    }

    /// The quantile in the first cell whose cumulative probability is not before `p`.
    fn quantile(&self, p: f64, is_before: impl Fn(f64) -> bool) -> Result<f64> {
        self.prior.left_quantile(self.level(p, is_before))
    }

    fn level(&self, p: f64, is_before: impl Fn(f64) -> bool) -> f64 {
        let (tile, below) = self.tile(self.through.partition_point(|&through| is_before(through)));
        tile.inverse(below, p)
    }
}

impl Comparison for GridPosterior<'_> {
    fn share(&self, u: f64) -> Result<f64> {
        self.tile_at(u).map(|(tile, below)| tile.cdf(below, u))
    }

    fn density(&self, u: f64) -> Result<f64> {
        self.tile_at(u).map(|(tile, _)| tile.density())
    }

    fn inverse(&self, p: f64) -> Result<f64> {
        p.check().map(|()| self.level(p, |through| through < p))
    }

    fn unmatched(&self) -> Result<f64> {
        Ok(0.0)
    }
}

impl Distribution for GridPosterior<'_> {
    type Value = f64;

    fn split_at_value(&self, value: f64) -> Result<Split> {
        let below = self.share(self.prior.split_at_value(value)?.below)?;
        Ok(Split { below, through: below, total: 1.0 })
    }

    fn left_quantile(&self, p: impl Probability) -> Result<f64> {
        let p = p.real()?;
        self.quantile(p, |through| through < p || through == 0.0)
    }

    fn right_quantile(&self, p: impl Probability) -> Result<f64> {
        let p = p.real()?;
        self.quantile(p, |through| through <= p && through < 1.0)
    }

    fn mid_quantile(&self, p: impl Probability) -> Result<f64> {
        self.left_quantile(p)
    }
}

/// How much the weight changes into an outermost cell where the prior's density vanishes. That cell
/// is so wide that its middle stands for it only if the likelihood has levelled off.
fn step_in_tails(prior: &Model, weights: &[f64]) -> f64 {
    let TailExponents { left, right } = prior.tail_exponents();
    let step = |exponent: f64, pair: Option<&[f64; 2]>| {
        pair.filter(|_| exponent > 0.0).map_or(0.0, |[a, b]| (a - b).abs())
    };
    step(left, weights.first_chunk()).max(step(right, weights.last_chunk()))
}

/// The exact posterior of a discrete prior. `scratch` and `storage` each need a place for every
/// distinct value of the prior.
pub fn discrete_posterior<'a, D: Discrete>(
    prior: &D,
    mut log_likelihood: impl FnMut(D::Value) -> f64,
    scratch: &mut [f64],
    storage: &'a mut [Atom<D::Value>],
    watcher: Option<Watcher<'_>>,
) -> Result<Weighted<'a, D::Value>> {
    prior.require_exact()?;
    let count = prior.atoms().count();
    Error::BufferTooSmall.unless(scratch.len() >= count && storage.len() >= count)?;
    let weights = &mut scratch[..count];
    let mut logs = prior.atoms().map(|atom| libm::log(atom.weight) + log_likelihood(atom.value));
    weigh(weights, watcher, |_, batch| {
        batch
            .iter_mut()
            .zip(&mut logs)
            .try_for_each(|(slot, log)| usable(log).map(|log| *slot = log))
    })?;
    Weighted::new(prior.atoms().map(|atom| atom.value).zip(weights.iter().copied()), storage)
}

#[inline]
fn usable(log: f64) -> Result<f64> {
    if log < f64::INFINITY {
        Ok(log)
    } else {
        Err(if log.is_nan() { Error::Nan } else { Error::Infinite })
    }
}

/// Has logarithms written batch by batch, and turns them into weights of which the greatest is 1.
fn weigh(
    weights: &mut [f64],
    watcher: Option<Watcher<'_>>,
    mut write_logs: impl FnMut(usize, &mut [f64]) -> Result<()>,
) -> Result<()> {
    Error::Empty.unless(!weights.is_empty())?;
    let (mut meter, mut greatest) = (Meter::new(watcher), f64::NEG_INFINITY);
    meter.start(weights.len() as u64);
    meter.fill(weights, |start, batch| {
        write_logs(start, batch)?;
        greatest = batch.iter().fold(greatest, |greatest, &log| greater(log, greatest));
        Ok(())
    })?;
    Error::Undefined.unless(greatest > f64::NEG_INFINITY)?;
    Backend::best().vectorize(
        #[inline(always)]
        || {
            for weight in weights {
                *weight = exp(*weight - greatest);
            }
        },
    );
    Ok(())
}
