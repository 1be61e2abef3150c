//! `midq fit`

use anyhow::{Context, Result};
use clap::Args;
use midq::models::Family;
use midq::shape::{FAMILIES, Fit, Profile};
use midq_cli::Value;

use crate::data::{Data, Store};
use crate::input::Input;
use crate::report::{Cell, Format, Record, Style};
use crate::summaries::with_kind;

const FIELDS: &str = "\
Each model is the law of location + scale × X, and has the data's quartiles. Its gap is the root mean
square distance between its quantile/quartile curve and the data's, from 5% to 95%. A family with
shapes can mimic a simpler one, so prefer the simpler where gaps are close.";

/// The shapes are placeholders, to be fitted.
const NAMES: [(&str, Family); FAMILIES] = [
    ("uniform", Family::Uniform),
    ("normal", Family::Normal),
    ("logistic", Family::Logistic),
    ("laplace", Family::Laplace),
    ("exponential", Family::Exponential),
    ("cauchy", Family::Cauchy),
    ("weibull", Family::Weibull(1.0)),
    ("lognormal", Family::Lognormal(1.0)),
    ("gamma", Family::Gamma(1.0)),
    ("beta", Family::Beta(1.0, 1.0)),
];

#[derive(Args)]
#[command(after_help = FIELDS)]
pub struct Arguments {
    /// Fit this family alone
    #[arg(short, long, value_name = "FAMILY", value_parser = family_parser())]
    model: Option<Family>,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    input: Input,
}

pub fn family_parser() -> impl clap::builder::TypedValueParser<Value = Family> {
    use clap::builder::{PossibleValuesParser, TypedValueParser};
    PossibleValuesParser::new(NAMES.map(|(name, _)| name))
        .map(|chosen| NAMES.iter().find(|(name, _)| *name == chosen).expect("it is listed").1)
}

pub fn name(family: Family) -> &'static str {
    let is_same = |other: &Family| std::mem::discriminant(other) == std::mem::discriminant(&family);
    NAMES.iter().find(|(_, other)| is_same(other)).expect("all are listed").0
}

fn shapes(family: Family) -> [Option<f64>; 2] {
    match family {
        Family::Weibull(shape) | Family::Lognormal(shape) | Family::Gamma(shape) => {
            [Some(shape), None]
        }
        Family::Beta(a, b) => [Some(a), Some(b)],
        _ => [None; 2],
    }
}

/// The families that have no shape parameter.
pub fn plain_families() -> impl Iterator<Item = Family> {
    NAMES.into_iter().map(|(_, family)| family).filter(|&family| shapes(family)[0].is_none())
}

pub fn nearest_plain(profile: &Profile) -> Option<Family> {
    let fits = plain_families().filter_map(|family| profile.fit(family).ok());
    fits.min_by(|a, b| a.gap.total_cmp(&b.gap)).map(|fit| fit.model.family())
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let sets = self.input.load()?;
        let (mut records, is_alone) = (Vec::new(), sets.len() == 1);
        for set in sets {
            let name = set.name.clone();
            let fitted = with_kind!(set.kind(), T => self.fit(&Store::<T>::new(set)?.data()?));
            match fitted.context(name) {
                Err(error) if !is_alone => crate::note(format!("no fit for {error:#}")),
                fitted => records.extend(fitted?),
            }
        }
        anyhow::ensure!(!records.is_empty(), "no set could be fitted");
        self.format.print(&records, Style::Rows)
    }

    fn fit<T: Value>(&self, data: &Data<T>) -> Result<Vec<Record>> {
        let profile = Profile::of(data)?;
        let fits = match self.model {
            Some(family) => vec![profile.fit_shapes(family)?],
            None => profile.rank()?.to_vec(),
        };
        let (spread, rank_error) = (data.spread(), data.rank_error()?);
        Ok(fits.iter().map(|fit| record(data.name, fit, spread, rank_error)).collect())
    }
}

fn record(set: &str, Fit { model, gap, .. }: &Fit, spread: f64, rank_error: f64) -> Record {
    let own = |value: f64| Cell::measure(value, value);
    let [first, second] = shapes(model.family()).map(|shape| shape.map(own).into());
    vec![
        ("name", Cell::name(set)),
        ("model", Cell::name(name(model.family()))),
        ("gap", Cell::share(*gap)),
        ("location", Cell::measure(model.location(), spread)),
        ("scale", Cell::measure(model.scale(), spread.min(model.scale()))),
        ("shape", first),
        ("second_shape", second),
        ("rank_error", Cell::rank_error(rank_error)),
    ]
}
