//! A posterior by rejection: seven of ten packets got through, so how good is the link?
//!
//! Draw a delivery rate from the prior, and keep it with a chance proportional to its likelihood.
//! The rates that are kept follow the posterior. All that the prior needs is a quantile function.
//!
//! Run it with `cargo run --example posterior --features std`.

use midq::models::{Family, Model};
use midq::simulation::{GridPosterior, Simulation};
use midq::{Distribution, Sorted};
use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

fn main() -> midq::Result<()> {
    let prior = Model::standard(Family::Uniform)?;
    let log_likelihood = |rate: f64| 7.0 * rate.ln() + 3.0 * (1.0 - rate).ln();

    // The likelihood is greatest at 7 / 10. A bound that is too low is an error, and one that is
    // too high wastes tries; the limit on them ends a hopeless run.
    let mut simulation =
        Simulation::new(Xoshiro256PlusPlus::seed_from_u64(1)).with_max_tries(1_000_000);
    let mut draws = vec![0.0; 20_000];
    simulation.posterior(&prior, log_likelihood, log_likelihood(0.7), &mut draws)?;
    let progress = simulation.progress();
    println!("Kept {} of {} draws from the prior.\n", progress.done, progress.tries);

    println!("{:12}{:>9}{:>9}{:>9}{:>14}", "", "2.5%", "median", "97.5%", "P(rate > ½)");
    describe("rejection", &Sorted::sort(&mut draws)?)?;

    // Without random numbers: weigh 1,000 equally likely cells of the prior by their likelihood.
    describe("grid", &GridPosterior::new(&prior, log_likelihood, &mut [0.0; 1000], None)?)?;

    // This prior and likelihood happen to have a posterior in closed form, which checks both.
    describe("Beta(8, 4)", &Model::standard(Family::Beta(8.0, 4.0))?)
}

/// Draws, a grid and a model are all distributions, and answer the same questions.
fn describe(name: &str, posterior: &impl Distribution<Value = f64>) -> midq::Result<()> {
    print!("{name:12}");
    for p in [0.025, 0.5, 0.975] {
        print!("{:9.4}", posterior.left_quantile(p)?);
    }
    println!("{:14.4}", 1.0 - posterior.cdf(0.5)?);
    Ok(())
}
