//! Simulation from models. It needs callbacks, which firmware archives cannot have.

use core::ffi::c_void;
use core::ops::{ControlFlow, Range};

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::SeedableRng;

use crate::comparison::ModelCurve;
use crate::ffi::arguments::{Out, answer, array, array_mut, disjoint, extent, object, status};
use crate::ffi::basics::midq_status;
use crate::ffi::models::{midq_model, model_at};
use crate::models::Model;
use crate::simulation::{DEFAULT_MAX_TRIES, GridPosterior, Progress, SimulatedLoss, Simulation};
use crate::{Distribution, Error, Point, Probability, Result};

/// How far a run has come.
#[cfg(feature = "std")]
#[repr(C)]
pub struct midq_progress {
    /// The draws, repeats or cells that are finished.
    pub done: u64,
    /// How many were asked for.
    pub wanted: u64,
    /// The quantiles evaluated so far, rejected ones included.
    pub tries: u64,
}

impl From<Progress> for midq_progress {
    fn from(Progress { done, wanted, tries }: Progress) -> Self {
        Self { done, wanted, tries }
    }
}

/// Sees progress about every 4,096 tries, and returns false to cancel the run. It may be null.
#[cfg(feature = "std")]
pub type midq_watcher =
    Option<unsafe extern "C" fn(context: *mut c_void, progress: *const midq_progress) -> bool>;
/// A density or a log-likelihood. To return NaN is to end the run with MIDQ_ERROR_NAN.
#[cfg(feature = "std")]
pub type midq_function = Option<unsafe extern "C" fn(context: *mut c_void, at: f64) -> f64>;
/// A statistic of a sample, which it may reorder. To return NaN is to end the run.
#[cfg(feature = "std")]
pub type midq_statistic =
    Option<unsafe extern "C" fn(context: *mut c_void, sample: *mut f64, len: usize) -> f64>;

/// How to run a simulation. Fill it in yourself, as in `{.seed = 1}`.
///
/// A run that fails is the one call that changes its outputs: the first `progress.done` places hold
/// the draws made so far.
#[cfg(feature = "std")]
#[repr(C)]
pub struct midq_simulation {
    /// Each call starts xoshiro256++ afresh from this, so the same seed gives the same draws.
    pub seed: u64,
    /// The most tries of a rejection run; 0 stands for 100 million.
    pub max_tries: u64,
    pub watcher: midq_watcher,
    /// Passed as it is to the watcher and to the call's other callbacks.
    pub context: *mut c_void,
    /// Written by each call: how far it came.
    pub progress: midq_progress,
}

pub(crate) type Seeded<'a> = Simulation<'a, Xoshiro256PlusPlus>;

pub(crate) unsafe fn watching(
    watcher: midq_watcher,
    context: *mut c_void,
) -> impl FnMut(Progress) -> ControlFlow<()> {
    move |progress| {
        // SAFETY: the caller vouches for its own function and context.
        let goes_on = watcher.is_none_or(|watcher| unsafe { watcher(context, &progress.into()) });
        if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }
}

/// A callback of one value as a closure.
pub(crate) unsafe fn bound_to<T>(
    function: Option<unsafe extern "C" fn(*mut c_void, T) -> f64>,
    context: *mut c_void,
) -> Result<impl Fn(T) -> f64> {
    let function = function.ok_or(Error::NullPointer)?;
    // SAFETY: the caller vouches for its own function and context.
    Ok(move |at| unsafe { function(context, at) })
}

/// A callback of a sample as a closure.
pub(crate) unsafe fn statistic_of<T>(
    function: Option<unsafe extern "C" fn(*mut c_void, *mut T, usize) -> f64>,
    context: *mut c_void,
) -> Result<impl Fn(&mut [T]) -> f64> {
    let function = function.ok_or(Error::NullPointer)?;
    // SAFETY: the caller vouches for its own function and context.
    Ok(move |sample: &mut [T]| unsafe { function(context, sample.as_mut_ptr(), sample.len()) })
}

/// The model behind a pointer, for a call that also writes to an array.
unsafe fn model_beside(model: *const midq_model, written: Range<usize>) -> Result<Model> {
    disjoint(written, &[extent(model, 1)])?;
    // SAFETY: the module's contract.
    unsafe { model_at(model) }
}

/// Runs `body` with the generator, the inputs, the callbacks' context and the array to fill, which
/// the `inputs` are known not to overlap. Then it records the progress, whatever the outcome.
pub(crate) unsafe fn simulate<I, T, A>(
    simulation: *mut midq_simulation,
    (out, len): (*mut T, usize),
    inputs: Result<I>,
    body: impl FnOnce(&mut Seeded<'_>, I, *mut c_void, &mut [T]) -> Result<A>,
) -> Result<A> {
    disjoint(extent(out, len), &[extent(simulation, 1)])?;
    // SAFETY: the module's contract.
    unsafe {
        let &midq_simulation { seed, max_tries, watcher, context, .. } = object(simulation)?;
        let mut watcher = watching(watcher, context);
        let mut seeded = Simulation::new(Xoshiro256PlusPlus::seed_from_u64(seed))
            .with_max_tries(if max_tries == 0 { DEFAULT_MAX_TRIES } else { max_tries })
            .with_watcher(&mut watcher);
        let outcome =
            inputs.and_then(|inputs| body(&mut seeded, inputs, context, array_mut(out, len)?));
        Out::new(&raw mut (*simulation).progress)?.write(seeded.progress().into()).and(outcome)
    }
}

/// An expected loss, as a simulation estimates it.
#[cfg(feature = "std")]
#[repr(C)]
pub struct midq_simulated_loss {
    pub mean: f64,
    pub standard_error: f64,
}

impl From<SimulatedLoss> for midq_simulated_loss {
    fn from(SimulatedLoss { mean, standard_error }: SimulatedLoss) -> Self {
        Self { mean, standard_error }
    }
}

/// Fills `out` with independent draws: the model's quantiles at uniform probabilities.
#[cfg(feature = "std")]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_simulate_model(
    simulation: *mut midq_simulation,
    model: *const midq_model,
    out: *mut f64,
    len: usize,
) -> midq_status {
    // SAFETY: the module's contract.
    status(|| unsafe {
        let model = model_beside(model, extent(out, len));
        simulate(simulation, (out, len), model, |seeded, model, _, out| seeded.sample(&model, out))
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
    len: usize,
) -> midq_status {
    // SAFETY: the module's contract.
    status(|| unsafe {
        let reference = model_beside(reference, extent(out, len));
        simulate(simulation, (out, len), reference, |seeded, reference, context, out| {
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
    len: usize,
) -> midq_status {
    // SAFETY: the module's contract.
    status(|| unsafe {
        let both = model_beside(reference, extent(out, len))
            .and_then(|reference| Ok((reference, model_beside(other, extent(out, len))?)));
        simulate(simulation, (out, len), both, |seeded, (reference, other), _, out| {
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
    len: usize,
) -> midq_status {
    // SAFETY: the module's contract.
    status(|| unsafe {
        let prior = model_beside(prior, extent(out, len));
        simulate(simulation, (out, len), prior, |seeded, prior, context, out| {
            seeded.posterior(&prior, bound_to(log_likelihood, context)?, log_bound, out)
        })
    })
}

/// The mean loss between an estimate and the population's quantile at `p`. Each of at least two
/// `repeats` fills `sample` afresh.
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
        answer(out, || {
            disjoint(extent(sample, len), &[extent(out, 1)])?;
            let population = model_beside(population, extent(sample, len));
            simulate(
                simulation,
                (sample, len),
                population,
                |seeded, population, context, sample| {
                    let estimator = statistic_of(estimator, context)?;
                    seeded
                        .expected_loss(
                            &population,
                            p,
                            |sample| Ok(estimator(sample)),
                            repeats,
                            sample,
                        )
                        .map(Into::into)
                },
            )
        })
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
        answer(out, || {
            disjoint(extent(sample, len), &[extent(out, 1)])?;
            let population = model_beside(population, extent(sample, len));
            simulate(
                simulation,
                (sample, len),
                population,
                |seeded, population, context, sample| {
                    let both =
                        in_turn(statistic_of(first, context)?, statistic_of(second, context)?);
                    seeded.expected_loss_between(&population, both, repeats, sample).map(Into::into)
                },
            )
        })
    }
}

pub(crate) fn in_turn<T: crate::Element>(
    first: impl Fn(&mut [T]) -> f64,
    second: impl Fn(&mut [T]) -> f64,
) -> impl FnMut(&mut [T]) -> Result<[Point<T>; 2]> {
    move |sample| Ok([first(sample), second(sample)].map(Point::real))
}

/// Writes a posterior's quantile at each of `count` probabilities, without random numbers. The
/// log-likelihood is evaluated in the middle of each of `len` equally likely cells of the prior, with
/// `cells` as scratch. If one cell has over half the probability, that is MIDQ_ERROR_NO_CONVERGENCE.
#[cfg(feature = "std")]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_model_posterior_quantiles(
    prior: *const midq_model,
    log_likelihood: midq_function,
    watcher: midq_watcher,
    context: *mut c_void,
    cells: *mut f64,
    len: usize,
    p: *const f64,
    count: usize,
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
