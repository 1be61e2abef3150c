//! Simulation through the quantile function, rejection sampling and posteriors.
//!
//! A [`Simulation`] holds the caller's generator, a limit on tries and an optional watcher, which
//! sees progress and can cancel. [`GridPosterior`] and [`discrete_posterior`] need no generator.
//! Nothing here allocates.
//!
//! ```
//! use midq::models::{Family, Model};
//! use midq::simulation::Simulation;
//! use rand::SeedableRng;
//!
//! // Seven successes in ten, with a flat prior on the rate.
//! let log_likelihood = |rate: f64| 7.0 * rate.ln() + 3.0 * (1.0 - rate).ln();
//! let prior = Model::standard(Family::Uniform)?;
//! let mut draws = [0.0; 4000];
//! let mut simulation = Simulation::new(rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(1));
//! simulation.posterior(&prior, log_likelihood, log_likelihood(0.7), &mut draws)?;
//! assert!((midq::median(&mut draws)? - 0.676).abs() < 0.01);
//! # Ok::<(), midq::Error>(())
//! ```

mod loss;
mod posterior;
mod run;
mod sampling;

pub use loss::{MAX_LOSS_DRAWS, SimulatedLoss};
pub use posterior::{GridPosterior, discrete_posterior};
pub use run::{DEFAULT_MAX_TRIES, Progress, Simulation, Watcher};
