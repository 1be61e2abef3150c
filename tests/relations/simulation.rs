//! Samplers follow their laws, and runs end when they should.

use std::ops::ControlFlow;

use midq::comparison::{ModelCurve, PpCurve};
use midq::models::Family::*;
use midq::simulation::{GridPosterior, Progress, Simulation, discrete_posterior};
use midq::{Atom, Distribution, Element, Error, Method, Result, Sorted, Weighted};

use crate::dependence::{fit, scores};
use crate::{F, G, X, Y, assert_near, model, seeded};

const DRAWS: usize = 20_000;

/// By the Dvoretzky–Kiefer–Wolfowitz inequality, true draws fail once in 100,000 seeds.
#[track_caller]
fn assert_follows<T: Element>(draws: &mut [T], cdf: impl Fn(T) -> f64) {
    let (count, sample) = (draws.len() as f64, Sorted::sort(draws).unwrap());
    let gaps =
        sample.as_slice().iter().map(|&value| (sample.cdf(value).unwrap() - cdf(value)).abs());
    assert_near(gaps.fold(0.0, f64::max), 0.0, (2e5f64.ln() / (2.0 * count)).sqrt());
}

fn seven_in_ten(rate: f64) -> f64 {
    7.0 * rate.ln() + 3.0 * (1.0 - rate).ln()
}

/// The cdf of Beta(8, 4): the chance of at least 8 successes in 11.
fn posterior_cdf(rate: f64) -> f64 {
    let terms = [(8, 165.0), (9, 55.0), (10, 11.0), (11, 1.0)];
    terms.iter().map(|&(k, ways)| ways * rate.powi(k) * (1.0 - rate).powi(11 - k)).sum()
}

#[test]
fn draws_through_the_quantile_function() -> Result<()> {
    let (mut simulation, mut draws) = (Simulation::new(seeded(1)), vec![0.0; DRAWS]);
    let families = [Uniform, Exponential, Normal, Logistic, Laplace, Cauchy];
    for family in
        families.into_iter().chain([Weibull(0.7), Lognormal(1.0), Gamma(2.5), Beta(8.0, 4.0)])
    {
        let law = model(family, 3.0, 2.0);
        simulation.sample(&law, &mut draws)?;
        assert_follows(&mut draws, |value| law.cdf(value).unwrap());
    }
    let mut draws = vec![0; DRAWS];
    simulation.sample(&Sorted::new(&G)?, &mut draws)?;
    assert_follows(&mut draws, |value| [0.25, 0.75, 1.0][value as usize - 1]);
    Ok(())
}

#[test]
fn the_bootstrap_takes_data_in_any_order() -> Result<()> {
    let (mut simulation, mut draws) = (Simulation::new(seeded(10)), vec![0; DRAWS]);
    simulation.resample(&[3, 2, 1, 2], &mut draws)?;
    assert_eq!(simulation.progress().done, DRAWS as u64);
    assert_follows(&mut draws, |value| [0.25, 0.75, 1.0][value as usize - 1]);
    assert_eq!(simulation.resample(&[], &mut draws), Err(Error::Empty));
    assert_eq!(simulation.resample(&[1.0, f32::NAN], &mut [0.0]), Err(Error::Nan));
    Ok(())
}

#[test]
fn draws_do_not_depend_on_how_many_are_asked_for_at_once() -> Result<()> {
    let prior = model(Beta(2.0, 2.0), 0.0, 1.0);
    let draws = |at_once: usize| -> Result<Vec<f64>> {
        let (mut simulation, mut draws) = (Simulation::new(seeded(11)), vec![0.0; 1200]);
        let (plain, kept) = draws.split_at_mut(600);
        for part in kept.chunks_mut(at_once) {
            simulation.posterior(&prior, seven_in_ten, seven_in_ten(0.7), part)?;
        }
        plain.chunks_mut(at_once).try_for_each(|part| simulation.sample(&prior, part))?;
        Ok(draws)
    };
    assert_eq!(draws(1)?, draws(600)?);
    Ok(())
}

#[test]
fn a_nan_ends_a_run_at_once_and_keeps_the_draws_before_it() {
    let (mut simulation, mut draws, mut calls) = (Simulation::new(seeded(12)), [0.0; 400], 0);
    let density = |_| {
        calls += 1;
        if calls <= 300 { 1.0 } else { f64::NAN }
    };
    let outcome = simulation.rejection(&model(Uniform, 1.0, 1.0), density, 1.0, &mut draws);
    assert_eq!((outcome, calls, simulation.progress().done), (Err(Error::Nan), 301, 300));
    assert!(draws[..300].iter().all(|&draw| draw > 1.0) && draws[300..] == [0.0; 100]);
}

#[test]
fn rejection_follows_the_other_distribution() -> Result<()> {
    let (mut simulation, mut draws) = (Simulation::new(seeded(2)), vec![0; DRAWS]);
    let (g, f) = (Sorted::new(&G)?, Sorted::new(&F)?);
    simulation.through_comparison(&g, &PpCurve::new(&g, &f)?, 3.0, &mut draws)?;
    assert_near(simulation.progress().tries as f64 / DRAWS as f64, 3.0, 0.08);
    assert_follows(&mut draws, |value| [0.25, 1.0][value as usize - 2]);

    let (cauchy, normal, mut draws) =
        (model(Cauchy, 0.0, 1.0), model(Normal, 0.0, 1.0), vec![0.0; DRAWS]);
    simulation.through_comparison(
        &cauchy,
        &ModelCurve::new(&cauchy, &normal)?,
        1.53,
        &mut draws,
    )?;
    assert_follows(&mut draws, |value| normal.cdf(value).unwrap());
    simulation.rejection(&model(Uniform, 0.0, 2.0), |u| 2.0 * u, 2.0, &mut draws)?;
    assert_follows(&mut draws, |value| value * value / 4.0);
    Ok(())
}

#[test]
fn conditional_draws_follow_the_fitted_density() -> Result<()> {
    let given = fit(&scores(&X, 2)?, &scores(&Y, 0)?, 3)?.given(0.5 / 11.0)?;
    let mut draws = vec![0; DRAWS];
    Simulation::new(seeded(3)).conditional(&Sorted::new(&Y)?, &given, &mut draws)?;
    let density = |y: i32| [2.40225, 0.10719, 0.26735][(y - 4).signum().wrapping_add(1) as usize];
    assert_follows(&mut draws, |value| {
        Y.iter().filter(|&&y| y <= value).map(|&y| density(y) / 11.0).sum()
    });
    Ok(())
}

#[test]
fn a_posterior_by_rejection_and_on_a_grid() -> Result<()> {
    let (prior, mut draws) = (model(Uniform, 0.0, 1.0), vec![0.0; DRAWS]);
    let mut simulation = Simulation::new(seeded(4));
    simulation.posterior(&prior, seven_in_ten, seven_in_ten(0.7), &mut draws)?;
    assert_near(DRAWS as f64 / simulation.progress().tries as f64, 0.340703, 0.008);
    assert_follows(&mut draws, posterior_cdf);

    let mut cells = [0.0; 1000];
    // A constant that would underflow every likelihood makes no difference.
    let posterior = GridPosterior::new(&prior, |rate| seven_in_ten(rate) - 1e4, &mut cells, None)?;
    assert_near(posterior.left_quantile(0.5)?, 0.6761955, 1e-7);
    for rate in [0.0, 0.39, 0.6543, 0.89, 1.0] {
        assert_near(posterior.cdf(rate)?, posterior_cdf(rate), 1e-5);
    }
    // One observation of 2 with unit noise turns N(0, 1) into N(1, ½).
    let mut cells = vec![0.0; 100_000];
    let log_likelihood = |mean: f64| -(mean - 2.0).powi(2) / 2.0;
    let posterior = GridPosterior::new(&model(Normal, 0.0, 1.0), log_likelihood, &mut cells, None)?;
    assert_near(posterior.left_quantile(0.975)?, 1.0 + 1.959964 * 0.5f64.sqrt(), 1e-3);
    Ok(())
}

#[test]
fn a_grid_is_right_or_refused_as_the_data_leave_the_prior() -> Result<()> {
    let (prior, mut cells) = (model(Normal, 0.0, 1.0), [0.0; 1000]);
    // This likelihood shifts the prior.
    for shift in (-16..=16).map(|step| f64::from(step) / 4.0) {
        match GridPosterior::new(&prior, |mean| shift * mean, &mut cells, None) {
            Ok(posterior) => assert_near(posterior.cdf(shift)?, 0.5, 0.005),
            Err(error) => assert!(error == Error::NoConvergence && shift.abs() > 1.0),
        }
    }
    // A flat prior's last cell is no wider than the others, so a steep likelihood may end there.
    let steep =
        GridPosterior::new(&model(Uniform, 0.0, 1.0), |rate| 199.0 * rate.ln(), &mut cells, None)?;
    assert_near(steep.left_quantile(0.5)?, 0.5f64.powf(1.0 / 200.0), 5e-5);
    Ok(())
}

#[test]
fn a_grid_skips_the_cells_that_the_data_rule_out() -> Result<()> {
    let allowed = |x: f64| f64::from((0.2..0.4).contains(&x) || (0.7..0.9).contains(&x)).ln();
    let mut cells = [0.0; 10];
    let posterior = GridPosterior::new(&model(Uniform, 0.0, 1.0), allowed, &mut cells, None)?;
    for (p, left, right) in [(0.0, 0.2, 0.2), (0.5, 0.4, 0.7), (1.0, 0.9, 0.9)] {
        assert_near(posterior.left_quantile(p)?, left, 1e-15);
        assert_near(posterior.right_quantile(p)?, right, 1e-15);
    }
    Ok(())
}

#[test]
fn a_discrete_prior() -> Result<()> {
    let (mut atoms, mut storage) = ([Atom::default(); 3], [Atom::default(); 3]);
    let prior = Weighted::new([(0, 0.5), (1, 0.3), (2, 0.2)], &mut atoms)?;
    let log_likelihood = |value: i32| f64::from(value).ln();
    let posterior = discrete_posterior(&prior, log_likelihood, &mut [0.0; 3], &mut storage, None)?;
    assert_eq!(posterior.left_quantile(0.0)?, 1);
    assert_near(posterior.pmf(1)?, 3.0 / 7.0, 1e-15);
    let mut draws = vec![0; DRAWS];
    Simulation::new(seeded(5)).posterior(&prior, log_likelihood, 2f64.ln(), &mut draws)?;
    assert_follows(&mut draws, |value| [3.0 / 7.0, 1.0][value as usize - 1]);
    Ok(())
}

#[test]
fn expected_loss_matches_the_exact_one_in_any_continuous_law() -> Result<()> {
    let (mut simulation, sample) = (Simulation::new(seeded(6)), &mut [0.0; 10]);
    for population in [model(Normal, 0.0, 1.0), model(Cauchy, 5.0, 3.0)] {
        for (level, exact) in [(1.0, 0.066147), (0.9, 0.102030)] {
            let estimator = |sample: &mut [f64]| midq::quantile(sample, level, Method::Left);
            let loss = simulation.expected_loss(&population, 0.9, estimator, 20_000, sample)?;
            assert_near(loss.mean, exact, 4.0 * loss.standard_error);
        }
        // The loss between two draws has mean 1/3 and variance 1/18.
        let loss =
            simulation.expected_loss_between(&population, |s| Ok([s[0], s[1]]), 20_000, sample)?;
        assert_near(loss.standard_error, (1.0f64 / 18.0 / 20_000.0).sqrt(), 5e-5);
        assert_near(loss.mean, 1.0 / 3.0, 4.0 * loss.standard_error);
    }
    Ok(())
}

#[test]
fn a_hopeless_run_ends() {
    let mut simulation = Simulation::new(seeded(7)).with_max_tries(1000);
    let outcome = simulation.posterior(&model(Normal, 0.0, 1.0), |_| -1e3, 0.0, &mut [0.0; 5]);
    assert_eq!(outcome, Err(Error::TriesExhausted));
    assert_eq!(simulation.progress(), Progress { done: 0, wanted: 5, tries: 1000 });
}

#[test]
fn a_cancelled_run_keeps_its_draws() -> Result<()> {
    let (law, mut seen) = (model(Uniform, 1.0, 1.0), Vec::new());
    let mut watcher = |progress: Progress| {
        seen.push(progress.done);
        if progress.done < 8000 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let (mut cut, mut whole) = (vec![0.0; DRAWS], vec![0.0; DRAWS]);
    let mut simulation = Simulation::new(seeded(8)).with_watcher(&mut watcher);
    assert_eq!(simulation.sample(&law, &mut cut), Err(Error::Cancelled));
    assert_eq!(simulation.progress().done, 8192);
    assert_eq!(seen, [0, 4096, 8192]);
    Simulation::new(seeded(8)).sample(&law, &mut whole)?;
    whole[8192..].fill(0.0);
    assert_eq!(cut, whole);
    let grid = GridPosterior::new(&law, |_| 0.0, &mut cut, Some(&mut |_| ControlFlow::Break(())));
    assert_eq!(grid.err(), Some(Error::Cancelled));
    Ok(())
}

#[test]
fn bad_input() -> Result<()> {
    let (mut simulation, out, flat) =
        (Simulation::new(seeded(9)), &mut [0.0; 100], model(Uniform, 0.0, 1.0));
    for bound in [0.0, -1.0, f64::INFINITY, f64::NAN] {
        assert_eq!(simulation.rejection(&flat, |_| 1.0, bound, out), Err(Error::InvalidParameter));
    }
    for (density, error) in
        [(1.1, Error::BoundExceeded), (-0.1, Error::InvalidWeight), (f64::NAN, Error::Nan)]
    {
        assert_eq!(simulation.rejection(&flat, |_| density, 1.0, out), Err(error));
    }
    assert_eq!(
        simulation.posterior(&flat, seven_in_ten, seven_in_ten(0.5), out),
        Err(Error::BoundExceeded)
    );
    let wider = ModelCurve::new(&flat, &model(Uniform, 0.0, 2.0))?;
    assert_eq!(simulation.through_comparison(&flat, &wider, 9.0, out), Err(Error::SupportMismatch));
    assert_eq!(simulation.expected_loss(&flat, 0.5, |_| Ok(f64::NAN), 9, out), Err(Error::Nan));
    assert_eq!(simulation.expected_loss(&flat, 0.5, |_| Ok(0.5), 1, out), Err(Error::TooFewValues));
    assert_eq!(simulation.expected_loss(&flat, 0.5, |_| Ok(0.5), 9, &mut []), Err(Error::Empty));
    assert_eq!(
        simulation.expected_loss(&flat, 2.0, |_| Ok(0.5), 9, out),
        Err(Error::InvalidProbability)
    );

    let infinity = f64::INFINITY;
    for (log, error) in
        [(-infinity, Error::Undefined), (infinity, Error::Infinite), (f64::NAN, Error::Nan)]
    {
        assert_eq!(GridPosterior::new(&flat, |_| log, out, None).err(), Some(error));
    }
    assert_eq!(GridPosterior::new(&flat, |_| 0.0, &mut [], None).err(), Some(Error::Empty));
    let spike = |x: f64| -1e6 * (x - 0.123).powi(2);
    assert_eq!(GridPosterior::new(&flat, spike, out, None).err(), Some(Error::NoConvergence));
    Ok(())
}
