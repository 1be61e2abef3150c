//! Simulation from a distribution. It needs callbacks, which firmware archives cannot have.

use core::ffi::c_void;
use core::ops::Range;

use super::Elem;
use super::distribution::{midq_T_distribution, view_beside};
use crate::Result;
use crate::comparison::PpCurve;
use crate::ffi::arguments::{answer, array, array_mut, disjoint, extent, items_in, status};
use crate::ffi::basics::midq_status;
use crate::ffi::callbacks::{bound_to, midq_function};
use crate::ffi::relations::dependence::{conditional_at, midq_dependence};
use crate::ffi::relations::runs::{
    Between, expected_loss, midq_simulated_loss, midq_simulation, midq_watcher, simulate, watching,
};
use crate::ffi::view::{MARKS, View};

/// The log-likelihood of a value of a discrete parameter. To return NaN is to end the run.
#[cfg(feature = "std")]
pub type midq_T_likelihood = Option<unsafe extern "C" fn(context: *mut c_void, value: Elem) -> f64>;
/// A statistic of a sample, which it may reorder. To return NaN is to end the run.
#[cfg(feature = "std")]
pub type midq_T_statistic =
    Option<unsafe extern "C" fn(context: *mut c_void, sample: *mut Elem, len: usize) -> f64>;

/// The distribution to draw from, for a call that writes its draws there.
unsafe fn law_beside(
    handle: *const midq_T_distribution,
    written: Range<usize>,
    marks: &mut [u64],
) -> Result<View<'_, Elem>> {
    // SAFETY: the module's contract.
    unsafe { view_beside(handle, written) }.map(|view| view.indexed(marks))
}

/// Fills `out` with independent draws.
#[cfg(feature = "std")]
#[unsafe(export_name = symbol!("simulate"))]
pub unsafe extern "C" fn simulate_draws(
    simulation: *mut midq_simulation,
    distribution: *const midq_T_distribution,
    out: *mut Elem,
    count: usize,
) -> midq_status {
    // SAFETY: the module's contract.
    status(|| unsafe {
        let marks = &mut [0; MARKS];
        let law = law_beside(distribution, extent(out, count), marks);
        simulate(simulation, (out, count), law, |seeded, law, _, out| seeded.sample(&law, out))
    })
}

/// The bootstrap: fills `out` with draws, with replacement, from `len` values in any order.
#[cfg(feature = "std")]
#[unsafe(export_name = symbol!("resample"))]
pub unsafe extern "C" fn resample(
    simulation: *mut midq_simulation,
    data: *const Elem,
    len: usize,
    out: *mut Elem,
    count: usize,
) -> midq_status {
    // SAFETY: the module's contract.
    status(|| unsafe {
        let data =
            disjoint(extent(out, count), &[extent(data, len)]).and_then(|()| array(data, len));
        simulate(simulation, (out, count), data, |seeded, data, _, out| seeded.resample(data, out))
    })
}

/// Draws from the law whose comparison density against `reference` is proportional to `density`, a
/// function on (0, 1) that never exceeds `bound`.
#[cfg(feature = "std")]
#[unsafe(export_name = symbol!("simulate_rejection"))]
pub unsafe extern "C" fn simulate_rejection(
    simulation: *mut midq_simulation,
    reference: *const midq_T_distribution,
    density: midq_function,
    bound: f64,
    out: *mut Elem,
    count: usize,
) -> midq_status {
    // SAFETY: the module's contract.
    status(|| unsafe {
        let marks = &mut [0; MARKS];
        let reference = law_beside(reference, extent(out, count), marks);
        simulate(simulation, (out, count), reference, |seeded, reference, context, out| {
            seeded.rejection(&reference, bound_to(density, context)?, bound, out)
        })
    })
}

/// Draws from `other` by rejection from `reference`, which must have all of its values.
#[cfg(feature = "std")]
#[unsafe(export_name = symbol!("simulate_comparison"))]
pub unsafe extern "C" fn simulate_comparison(
    simulation: *mut midq_simulation,
    reference: *const midq_T_distribution,
    other: *const midq_T_distribution,
    out: *mut Elem,
    count: usize,
) -> midq_status {
    // SAFETY: the module's contract.
    status(|| unsafe {
        let [marks, more] = &mut [[0; MARKS]; 2];
        let both = law_beside(reference, extent(out, count), marks)
            .and_then(|reference| Ok((reference, law_beside(other, extent(out, count), more)?)));
        simulate(simulation, (out, count), both, |seeded, (reference, other), _, out| {
            let curve = PpCurve::new(&reference, &other)?;
            seeded.through_comparison(&reference, &curve, curve.summary().max_density, out)
        })
    })
}

/// Draws y where x has this mid-rank. `y` is all of the column.
#[cfg(feature = "std")]
#[unsafe(export_name = symbol!("simulate_conditional"))]
pub unsafe extern "C" fn simulate_conditional(
    simulation: *mut midq_simulation,
    dependence: *const midq_dependence,
    y: *const midq_T_distribution,
    x_mid_rank: f64,
    out: *mut Elem,
    count: usize,
) -> midq_status {
    // SAFETY: the module's contract.
    status(|| unsafe {
        let marks = &mut [0; MARKS];
        let both = law_beside(y, extent(out, count), marks)
            .and_then(|y| Ok((y, conditional_at(dependence, x_mid_rank, extent(out, count))?)));
        simulate(simulation, (out, count), both, |seeded, (y, conditional), _, out| {
            seeded.conditional(&y, &conditional, out)
        })
    })
}

/// Draws from a posterior, by keeping each draw from `prior` with probability
/// exp(log_likelihood - log_bound). The bound is best at the greatest log-likelihood.
#[cfg(feature = "std")]
#[unsafe(export_name = symbol!("simulate_posterior"))]
pub unsafe extern "C" fn simulate_posterior(
    simulation: *mut midq_simulation,
    prior: *const midq_T_distribution,
    log_likelihood: midq_T_likelihood,
    log_bound: f64,
    out: *mut Elem,
    count: usize,
) -> midq_status {
    // SAFETY: the module's contract.
    status(|| unsafe {
        let marks = &mut [0; MARKS];
        let prior = law_beside(prior, extent(out, count), marks);
        simulate(simulation, (out, count), prior, |seeded, prior, context, out| {
            seeded.posterior(&prior, bound_to(log_likelihood, context)?, log_bound, out)
        })
    })
}

/// The mean loss between an estimate and the population's left quantile at `p`. Each of at least
/// two `repeats` fills `sample` afresh, with at most 10^10 draws in all.
#[cfg(feature = "std")]
#[unsafe(export_name = symbol!("simulate_loss"))]
pub unsafe extern "C" fn simulate_loss(
    simulation: *mut midq_simulation,
    population: *const midq_T_distribution,
    p: f64,
    estimator: midq_T_statistic,
    repeats: u64,
    sample: *mut Elem,
    len: usize,
    out: *mut midq_simulated_loss,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        let marks = &mut [0; MARKS];
        let population = law_beside(population, extent(sample, len), marks);
        let between = Between::Quantile(estimator, p);
        expected_loss(simulation, population, between, repeats, (sample, len), out)
    }
}

/// The mean loss between two statistics of the same sample, called in turn.
#[cfg(feature = "std")]
#[unsafe(export_name = symbol!("simulate_loss_between"))]
pub unsafe extern "C" fn simulate_loss_between(
    simulation: *mut midq_simulation,
    population: *const midq_T_distribution,
    first: midq_T_statistic,
    second: midq_T_statistic,
    repeats: u64,
    sample: *mut Elem,
    len: usize,
    out: *mut midq_simulated_loss,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        let marks = &mut [0; MARKS];
        let population = law_beside(population, extent(sample, len), marks);
        let between = Between::Statistics(first, second);
        expected_loss(simulation, population, between, repeats, (sample, len), out)
    }
}

/// The exact posterior of a discrete prior, as a distribution with real weights. For a prior with n
/// distinct values, `scratch` needs n places and `storage` MIDQ_T_WEIGHTS_BYTES(n).
#[cfg(feature = "std")]
#[unsafe(export_name = symbol!("distribution_posterior"))]
pub unsafe extern "C" fn posterior(
    prior: *const midq_T_distribution,
    log_likelihood: midq_T_likelihood,
    watcher: midq_watcher,
    context: *mut c_void,
    scratch: *mut f64,
    scratch_len: usize,
    storage: *mut c_void,
    bytes: usize,
    out: *mut midq_T_distribution,
) -> midq_status {
    // SAFETY: the module's contract; any bytes make valid atoms.
    unsafe {
        answer(out, || {
            let stored = extent(storage.cast::<u8>(), bytes);
            disjoint(extent(scratch, scratch_len), &[stored.clone(), extent(out, 1)])?;
            disjoint(stored.clone(), &[extent(out, 1)])?;
            let prior =
                view_beside(prior, stored).and(view_beside(prior, extent(scratch, scratch_len)))?;
            let atoms = items_in(storage, bytes)?;
            let (log_likelihood, mut watcher) =
                (bound_to(log_likelihood, context)?, watching(watcher, context));
            crate::simulation::discrete_posterior(
                &prior,
                log_likelihood,
                array_mut(scratch, scratch_len)?,
                atoms,
                Some(&mut watcher),
            )
            .map(midq_T_distribution::of_weighted)
        })
    }
}
