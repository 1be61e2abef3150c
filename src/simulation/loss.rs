//! The expected probability loss of any estimator.

use rand_core::Rng;

use super::run::{Simulation, uniform};
use crate::distributions::Distribution;
use crate::elements::{Error, Point, Result};

/// The most draws of one simulated loss, which is its repeats times the sample's length: some
/// minutes' work.
pub const MAX_LOSS_DRAWS: u64 = 10_000_000_000;

/// An expected loss, as a simulation estimates it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct SimulatedLoss {
    /// The mean loss over the repeats.
    pub mean: f64,
    /// That mean's standard error.
    pub standard_error: f64,
}

impl<R: Rng> Simulation<'_, R> {
    /// The mean [`loss`](crate::loss) between an estimate and the population's left quantile at `p`.
    ///
    /// Each of at least two `repeats` fills `sample` afresh and hands it to `estimator`. They may
    /// take [`MAX_LOSS_DRAWS`] in all.
    ///
    /// ```
    /// use midq::models::{Family, Model};
    /// use midq::simulation::Simulation;
    /// use rand::SeedableRng;
    ///
    /// let mut simulation = Simulation::new(rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(1));
    /// let population = Model::standard(Family::Exponential)?;
    /// let greatest = |sample: &mut [f64]| midq::quantile(sample, 1.0, midq::Method::Left);
    /// let loss = simulation.expected_loss(&population, 0.9, greatest, 10_000, &mut [0.0; 10])?;
    /// assert!((loss.mean - 0.066147).abs() < 4.0 * loss.standard_error);
    /// # Ok::<(), midq::Error>(())
    /// ```
    pub fn expected_loss<D: Distribution>(
        &mut self,
        population: &D,
        p: f64,
        mut estimator: impl FnMut(&mut [D::Value]) -> Result<f64>,
        repeats: u64,
        sample: &mut [D::Value],
    ) -> Result<SimulatedLoss> {
        // So that a refused `p` does not leave the progress of an earlier run.
        self.meter.start(repeats);
        let truth = population.left_quantile(p)?.into();
        let statistics = |sample: &mut _| Ok([Point::real(estimator(sample)?), truth]);
        self.expected_loss_between(population, statistics, repeats, sample)
    }

    /// The mean [`loss`](crate::loss) between two statistics of the same sample, which is also the
    /// chance that a fresh draw falls strictly between them.
    pub fn expected_loss_between<D: Distribution, P: Into<Point<D::Value>>>(
        &mut self,
        population: &D,
        mut statistics: impl FnMut(&mut [D::Value]) -> Result<[P; 2]>,
        repeats: u64,
        sample: &mut [D::Value],
    ) -> Result<SimulatedLoss> {
        self.meter.start(repeats);
        population.require_exact()?;
        Error::Empty.unless(!sample.is_empty())?;
        Error::TooFewValues.unless(repeats >= 2)?;
        Error::InvalidParameter.unless(repeats <= MAX_LOSS_DRAWS / sample.len() as u64)?;
        // Welford's running mean and sum of squared deviations.
        let (mut mean, mut squares) = (0.0, 0.0);
        for done in 1..=repeats {
            for slot in &mut *sample {
                self.meter.allow(1)?;
                self.meter.progress.tries += 1;
                *slot = population.left_quantile(uniform(&mut self.rng))?;
            }
            let [first, second] = statistics(sample)?;
            let loss = crate::analysis::loss(population, first, second)?;
            let deviation = loss - mean;
            mean += deviation / done as f64;
            squares += deviation * (loss - mean);
            self.meter.progress.done = done;
        }
        let standard_error = libm::sqrt(squares / (repeats - 1) as f64 / repeats as f64);
        Ok(SimulatedLoss { mean, standard_error })
    }
}
