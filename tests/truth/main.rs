//! Every interval, test and estimator under its defaults, simulated against a known truth.
//!
//! `MIDQ_TRIALS=4000 cargo test --test truth -- --nocapture` prints the figures of
//! docs/methods/accuracy.md.

mod conditional;
mod coverage;
mod identification;
mod tests;

use midq::models::{Family, Model};
use midq::{Atom, Distribution, Weighted};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;

/// A population: a model, perhaps read to the nearest whole number.
#[derive(Clone, Copy)]
struct Law {
    name: &'static str,
    model: Model,
    is_rounded: bool,
}

impl Law {
    fn new(name: &'static str, family: Family) -> Self {
        Self { name, model: Model::new(family, 20.0, 3.0).unwrap(), is_rounded: false }
    }

    fn normal() -> Self {
        Self::new("normal", Family::Normal)
    }

    /// ADC counts of normal noise.
    fn rounded(name: &'static str, sigma: f64) -> Self {
        Self { name, model: Model::new(Family::Normal, 512.3, sigma).unwrap(), is_rounded: true }
    }

    fn usual() -> [Self; 5] {
        [
            Self::normal(),
            Self::new("exponential", Family::Exponential),
            Self::new("Cauchy", Family::Cauchy),
            Self::rounded("counts, σ = 3", 3.0),
            Self::rounded("counts, σ = 0.5", 0.5),
        ]
    }

    fn draw(&self, random: &mut Random) -> f64 {
        let value = self.model.quantile(random.random::<f64>()).unwrap();
        if self.is_rounded { value.round() } else { value }
    }

    fn sample(&self, random: &mut Random, count: usize) -> Vec<f64> {
        let mut values: Vec<_> = (0..count).map(|_| self.draw(random)).collect();
        midq::sort(&mut values).unwrap();
        values
    }

    /// The population's left quantile and mid-quantile.
    fn quantiles(&self, p: f64) -> (f64, f64) {
        let quantile = self.model.quantile(p).unwrap();
        if !self.is_rounded {
            return (quantile, quantile);
        }
        let cdf = |value: f64| self.model.cdf(value).unwrap();
        let masses = (480..550).map(f64::from).map(|k| (k, cdf(k + 0.5) - cdf(k - 0.5)));
        let storage = &mut [Atom::default(); 70];
        (quantile.round(), Weighted::new(masses, storage).unwrap().mid_quantile(p).unwrap())
    }
}

fn seeded(seed: usize) -> Random {
    Random::seed_from_u64(seed as u64)
}

fn trials() -> usize {
    std::env::var("MIDQ_TRIALS").map_or(400, |text| text.parse().unwrap())
}

/// How often something held, among the trials that had an answer.
#[derive(Clone, Copy, Default)]
struct Tally {
    held: usize,
    answered: usize,
}

impl Tally {
    fn add(&mut self, holds: bool) {
        (self.held, self.answered) = (self.held + usize::from(holds), self.answered + 1);
    }

    fn share(self) -> f64 {
        self.held as f64 / self.answered as f64
    }

    /// Whether the true share could be from `least` to `most`, within four standard errors.
    fn could_be(self, least: f64, most: f64) -> bool {
        let noise = |share: f64| 4.0 * (share * (1.0 - share) / self.answered as f64).sqrt();
        (least - noise(least)..=most + noise(most)).contains(&self.share())
    }
}

impl std::fmt::Display for Tally {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.answered {
            0 => write!(formatter, "-"),
            _ => write!(formatter, "{:.1}", 100.0 * self.share()),
        }
    }
}

/// Rows of figures. All are printed before any that is wrong fails the test.
#[derive(Default)]
struct Report {
    wrong: Vec<String>,
}

impl Report {
    fn row(&mut self, is_right: bool, text: String) {
        println!("{text}{}", if is_right { "" } else { "  WRONG" });
        self.wrong.extend((!is_right).then_some(text));
    }

    #[track_caller]
    fn finish(self) {
        assert!(self.wrong.is_empty(), "{:#?}", self.wrong);
    }
}
