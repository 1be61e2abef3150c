//! Random draws and posteriors. The same seed gives the same draws; without one, each call takes a new seed.

use std::ops::ControlFlow;

use midq::simulation::{self, GridPosterior, Simulation, Watcher};
use midq::{Atom, Discrete, Distribution, Error};
use pyo3::prelude::*;
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::SeedableRng;

use crate::arguments::{Level, Reals};
use crate::arrays::{Array, filled, shaped};
use crate::callback::Callback;
use crate::data::{Data, Masses};
use crate::errors::{Outcome, vector};
use crate::models::{Law, Source};
use crate::results::Object;
use crate::sample::Sample;
use crate::typed::{Number, Vectors};
use crate::work::{Signals, each};

/// Work that a signal can end through its watcher.
fn watched<R: Send>(
    py: Python<'_>,
    work: impl FnOnce(Watcher<'_>) -> midq::Result<R> + Send,
) -> Outcome<R> {
    py.detach(|| {
        let (mut signals, mut heard) = (Signals::default(), Ok(()));
        let outcome = work(&mut |_| {
            heard = signals.look();
            if heard.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        heard.and(outcome.map_err(Into::into))
    })
}

pub fn simulate<R: Send>(
    py: Python<'_>,
    seed: Option<u64>,
    max_tries: u64,
    work: impl FnOnce(&mut Simulation<'_, Xoshiro256PlusPlus>) -> midq::Result<R> + Send,
) -> Outcome<R> {
    let seed = match seed {
        Some(seed) => seed,
        None => u64::from_le_bytes(imported!(py, "os", "urandom").call1((8,))?.extract()?),
    };
    let run = Xoshiro256PlusPlus::seed_from_u64(seed);
    watched(py, |watcher| {
        work(&mut Simulation::new(run).with_max_tries(max_tries).with_watcher(watcher))
    })
}

/// Independent draws from a model, or with replacement from data. The same `seed` gives the same draws.
#[pyfunction]
#[pyo3(signature = (source, count, *, seed=None))]
pub fn draw<'py>(source: &Object<'py>, count: usize, seed: Option<u64>) -> Outcome<Object<'py>> {
    let py = source.py();
    if !source.is_instance_of::<Sample>() && !Source::is_model(source)? {
        return typed!(Array::read(source, false)?, values => {
            let values = values.as_slice();
            filled(py, count, |out| simulate(py, seed, u64::MAX, |run| run.resample(values, out)))
        });
    }
    match source.extract()? {
        Source::Model(model) => {
            filled(py, count, |out| simulate(py, seed, u64::MAX, |run| run.sample(&model, out)))
        }
        Source::Data(data) => ask!(data, view => {
            filled(py, count, |out| simulate(py, seed, u64::MAX, |run| run.sample(view, out)))?
        }),
    }
}

/// Draws from the law whose comparison density against `reference` is proportional to `density`.
///
/// That is a function on (0, 1) which never exceeds `bound`.
#[pyfunction]
#[pyo3(signature = (reference, density, bound, count, *, seed=None, max_tries=100_000_000))]
pub fn draw_by_rejection(
    py: Python<'_>,
    reference: Source,
    density: Callback,
    bound: f64,
    count: usize,
    seed: Option<u64>,
    max_tries: u64,
) -> Outcome<Object<'_>> {
    let at = |u| density.call(u);
    let draws = match reference {
        Source::Model(model) => filled(py, count, |out| {
            simulate(py, seed, max_tries, |run| run.rejection(&model, at, bound, out))
        }),
        Source::Data(data) => ask!(data, view => filled(py, count, |out| {
            simulate(py, seed, max_tries, |run| run.rejection(view, at, bound, out))
        })?),
    };
    density.finish(draws)
}

/// Draws from a posterior, by keeping each draw from `prior` with probability exp(log_likelihood - log_bound).
///
/// The bound is best at the greatest log-likelihood. That function takes the parameter; for speed it may be compiled,
/// as a `ctypes.CFUNCTYPE(c_double, c_void_p, c_double)` that ignores its first argument.
#[pyfunction]
#[pyo3(signature = (prior, log_likelihood, log_bound, count, *, seed=None, max_tries=100_000_000))]
pub fn draw_posterior(
    py: Python<'_>,
    prior: Law,
    log_likelihood: Callback,
    log_bound: f64,
    count: usize,
    seed: Option<u64>,
    max_tries: u64,
) -> Outcome<Object<'_>> {
    let at = |parameter| log_likelihood.call(parameter);
    let draws = filled(py, count, |out| {
        simulate(py, seed, max_tries, |run| run.posterior(&prior.0, at, log_bound, out))
    });
    log_likelihood.finish(draws)
}

/// A posterior's quantiles without random numbers, from the log-likelihood in equally likely cells of the prior.
#[pyfunction]
#[pyo3(signature = (prior, log_likelihood, p, *, cells=10_000))]
pub fn posterior_quantile<'py>(
    py: Python<'py>,
    prior: Law,
    log_likelihood: Callback,
    p: Reals<'py>,
    cells: usize,
) -> Outcome<Object<'py>> {
    let (mut grid, at) = (vector(cells)?, |parameter| log_likelihood.call(parameter));
    let grid = &mut grid[..];
    let posterior =
        watched(py, move |watcher| GridPosterior::new(&prior.0, at, grid, Some(watcher)));
    let posterior = log_likelihood.finish(posterior)?;
    shaped(py, p.shape(), each(py, p.as_slice(), |p| posterior.left_quantile(p))?)
}

/// The exact posterior of a prior that is data, with counts or weights or without, as a weighted `Sample`.
#[pyfunction]
pub fn discrete_posterior(
    py: Python<'_>,
    prior: Data,
    log_likelihood: Callback,
) -> Outcome<Sample> {
    let (function, len) = (&log_likelihood, prior.len);
    let columns = ask!(prior, view: T => watched(py, |watcher| {
        let (scratch, atoms) = (&mut vec![0.0; len], &mut vec![Atom::default(); len]);
        let at = |value: T| function.call_with(value.scalar());
        let posterior = simulation::discrete_posterior(view, at, scratch, atoms, Some(watcher))?;
        let (values, weights) = posterior.atoms().map(|atom| (atom.value, atom.weight)).unzip();
        Ok((T::wrap::<Vectors>(values), weights))
    })?);
    let (values, weights) = log_likelihood.finish(columns)?;
    Data::new(py, values, Masses::Weights(weights)).map(Sample)
}

fn statistic(function: &Callback, sample: &[f64]) -> midq::Result<f64> {
    let value = function.call_with(f64::wrap::<Vectors>(sample.to_vec()));
    if value.is_nan() { Err(Error::Nan) } else { Ok(value) }
}

/// The mean probability loss of an estimator of the quantile at `p`, over samples of this size.
#[pyfunction]
#[pyo3(signature = (population, p, estimator, size, *, repeats=1000, seed=None))]
pub fn simulate_loss(
    py: Python<'_>,
    population: Law,
    p: Level,
    estimator: Callback,
    size: usize,
    repeats: u64,
    seed: Option<u64>,
) -> Outcome<Object<'_>> {
    let (mut sample, estimate) =
        (vector(size)?, |sample: &mut [f64]| statistic(&estimator, sample));
    let found = simulate(py, seed, u64::MAX, |run| {
        run.expected_loss(&population.0, p.0, estimate, repeats, &mut sample)
    });
    let found = estimator.finish(found)?;
    record!(py, SimulatedLoss(found.mean, found.standard_error))
}

/// The mean loss between two statistics of one sample: the chance that a fresh draw falls strictly between them.
#[pyfunction]
#[pyo3(signature = (population, first, second, size, *, repeats=1000, seed=None))]
pub fn simulate_loss_between(
    py: Python<'_>,
    population: Law,
    first: Callback,
    second: Callback,
    size: usize,
    repeats: u64,
    seed: Option<u64>,
) -> Outcome<Object<'_>> {
    let mut sample = vector(size)?;
    let both = |sample: &mut [f64]| Ok([statistic(&first, sample)?, statistic(&second, sample)?]);
    let found = simulate(py, seed, u64::MAX, |run| {
        run.expected_loss_between(&population.0, both, repeats, &mut sample)
    });
    let found = first.finish(second.finish(found))?;
    record!(py, SimulatedLoss(found.mean, found.standard_error))
}
