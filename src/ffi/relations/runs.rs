//! What simulations from models and from data share.

use core::ffi::c_void;
use core::ops::ControlFlow;

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::SeedableRng;

use crate::ffi::arguments::{Out, answer, array_mut, disjoint, extent, object};
use crate::ffi::basics::midq_status;
use crate::ffi::callbacks::{Statistic, statistic_of};
use crate::simulation::{DEFAULT_MAX_TRIES, Progress, SimulatedLoss, Simulation};
use crate::{Distribution, Point, Result};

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
/// How to run a simulation. Fill it in yourself, as in `{.seed = 1}`.
///
/// After a run fails, the first `progress.done` places of its output hold the draws made so far.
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

type Seeded<'a> = Simulation<'a, Xoshiro256PlusPlus>;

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

/// What a simulated loss is between.
pub(crate) enum Between<T> {
    /// An estimate, and the population's left quantile at a probability.
    Quantile(Statistic<T>, f64),
    /// Two statistics, called in turn.
    Statistics(Statistic<T>, Statistic<T>),
}

/// The whole of a call for a simulated loss. The `population` is known not to overlap the sample.
pub(crate) unsafe fn expected_loss<D: Distribution>(
    simulation: *mut midq_simulation,
    population: Result<D>,
    between: Between<D::Value>,
    repeats: u64,
    (sample, len): (*mut D::Value, usize),
    out: *mut midq_simulated_loss,
) -> midq_status {
    // SAFETY: the module's contract.
    let run = |seeded: &mut Seeded<'_>, population: D, context, sample: &mut _| unsafe {
        match between {
            Between::Quantile(estimator, p) => {
                let estimator = statistic_of(estimator, context)?;
                seeded.expected_loss(
                    &population,
                    p,
                    |sample| Ok(estimator(sample)),
                    repeats,
                    sample,
                )
            }
            Between::Statistics(first, second) => {
                let (first, second) =
                    (statistic_of(first, context)?, statistic_of(second, context)?);
                let both = |sample: &mut _| Ok([first(sample), second(sample)].map(Point::real));
                seeded.expected_loss_between(&population, both, repeats, sample)
            }
        }
    };
    // SAFETY: the module's contract.
    unsafe {
        answer(out, || {
            disjoint(extent(sample, len), &[extent(out, 1)])?;
            simulate(simulation, (sample, len), population, run).map(Into::into)
        })
    }
}
