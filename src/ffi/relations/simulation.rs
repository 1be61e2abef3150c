//! Simulation from models. It needs callbacks, which firmware archives cannot have.

use core::ffi::c_void;

use super::runs::{
    Between, expected_loss, midq_simulated_loss, midq_simulation, midq_watcher, simulate, watching,
};
use crate::comparison::ModelCurve;
use crate::ffi::arguments::{array, array_mut, disjoint, extent, status};
use crate::ffi::basics::midq_status;
use crate::ffi::callbacks::{bound_to, midq_function, midq_statistic};
use crate::ffi::models::{midq_model, model_at, model_beside};
use crate::simulation::GridPosterior;
use crate::{Distribution, Probability};

/// Fills `out` with independent draws: the model's quantiles at uniform probabilities.
#[cfg(feature = "std")]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_simulate(
    simulation: *mut midq_simulation,
    model: *const midq_model,
    out: *mut f64,
    count: usize,
) -> midq_status {
    // SAFETY: the module's contract.
    status(|| unsafe {
        let model = model_beside(model, extent(out, count));
        simulate(simulation, (out, count), model, |seeded, model, _, out| {
            seeded.sample(&model, out)
        })
    })
}

/// Draws from the law whose comparison density against `reference` is proportional to `density`, a
/// function on (0, 1) that never exceeds `bound`.
#[cfg(feature = "std")]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_simulate_rejection(
    simulation: *mut midq_simulation,
    reference: *const midq_model,
    density: midq_function,
    bound: f64,
    out: *mut f64,
    count: usize,
) -> midq_status {
    // SAFETY: the module's contract.
    status(|| unsafe {
        let reference = model_beside(reference, extent(out, count));
        simulate(simulation, (out, count), reference, |seeded, reference, context, out| {
            seeded.rejection(&reference, bound_to(density, context)?, bound, out)
        })
    })
}

/// Draws from `other` by rejection from `reference`. No comparison density may exceed `bound`.
#[cfg(feature = "std")]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_simulate_comparison(
    simulation: *mut midq_simulation,
    reference: *const midq_model,
    other: *const midq_model,
    bound: f64,
    out: *mut f64,
    count: usize,
) -> midq_status {
    // SAFETY: the module's contract.
    status(|| unsafe {
        let both = model_beside(reference, extent(out, count))
            .and_then(|reference| Ok((reference, model_beside(other, extent(out, count))?)));
        simulate(simulation, (out, count), both, |seeded, (reference, other), _, out| {
            seeded.through_comparison(&reference, &ModelCurve::new(&reference, &other)?, bound, out)
        })
    })
}

/// Draws from a posterior, by keeping each draw from `prior` with probability
/// exp(log_likelihood - log_bound). The bound is best at the greatest log-likelihood.
#[cfg(feature = "std")]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_simulate_posterior(
    simulation: *mut midq_simulation,
    prior: *const midq_model,
    log_likelihood: midq_function,
    log_bound: f64,
    out: *mut f64,
    count: usize,
) -> midq_status {
    // SAFETY: the module's contract.
    status(|| unsafe {
        let prior = model_beside(prior, extent(out, count));
        simulate(simulation, (out, count), prior, |seeded, prior, context, out| {
            seeded.posterior(&prior, bound_to(log_likelihood, context)?, log_bound, out)
        })
    })
}

/// The mean loss between an estimate and the population's quantile at `p`. Each of at least two
/// `repeats` fills `sample` afresh, with at most 10^10 draws in all.
#[cfg(feature = "std")]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_simulate_loss(
    simulation: *mut midq_simulation,
    population: *const midq_model,
    p: f64,
    estimator: midq_statistic,
    repeats: u64,
    sample: *mut f64,
    len: usize,
    out: *mut midq_simulated_loss,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        let population = model_beside(population, extent(sample, len));
        let between = Between::Quantile(estimator, p);
        expected_loss(simulation, population, between, repeats, (sample, len), out)
    }
}

/// The mean loss between two statistics of the same sample, called in turn.
#[cfg(feature = "std")]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_simulate_loss_between(
    simulation: *mut midq_simulation,
    population: *const midq_model,
    first: midq_statistic,
    second: midq_statistic,
    repeats: u64,
    sample: *mut f64,
    len: usize,
    out: *mut midq_simulated_loss,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        let population = model_beside(population, extent(sample, len));
        let between = Between::Statistics(first, second);
        expected_loss(simulation, population, between, repeats, (sample, len), out)
    }
}

/// Writes a posterior's quantile at each of `count` probabilities, without random numbers. The
/// log-likelihood is evaluated in the middle of each of `len` equally likely cells of the prior, with
/// `cells` as scratch. If they are too few to show the posterior, that is MIDQ_ERROR_NO_CONVERGENCE.
#[cfg(feature = "std")]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_model_posterior_quantiles(
    prior: *const midq_model,
    log_likelihood: midq_function,
    watcher: midq_watcher,
    context: *mut c_void,
    p: *const f64,
    count: usize,
    cells: *mut f64,
    len: usize,
    out: *mut f64,
) -> midq_status {
    // SAFETY: the module's contract.
    status(|| unsafe {
        disjoint(extent(cells, len), &[extent(prior, 1), extent(p, count), extent(out, count)])?;
        disjoint(extent(out, count), &[extent(prior, 1), extent(p, count)])?;
        let (levels, out) = (array(p, count)?, array_mut(out, count)?);
        levels.iter().try_for_each(|p| p.check())?;
        let (log_likelihood, mut watcher) =
            (bound_to(log_likelihood, context)?, watching(watcher, context));
        let posterior = GridPosterior::new(
            &model_at(prior)?,
            log_likelihood,
            array_mut(cells, len)?,
            Some(&mut watcher),
        )?;
        levels.iter().try_for_each(|&p| posterior.left_quantile(p).map(drop))?;
        out.iter_mut()
            .zip(levels)
            .try_for_each(|(slot, &p)| posterior.left_quantile(p).map(|quantile| *slot = quantile))
    })
}
