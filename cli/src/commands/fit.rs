//! `midq fit`

use anyhow::{Context, Result};
use clap::Args;
use midq::models::{Family, Model};
use midq::shape::{FAMILIES, Fit};
use midq_cli::Value;

use crate::data::{Data, Store};
use crate::input::{Input, Source};
use crate::report::{Cell, Format, Record, Style};
use crate::summaries::{AnySummary, with_kind, with_summary};

const FIELDS: &str = "\
Each model is the law of location + scale × X: the family's likeliest, under which every value is
possible. The first is the simplest that the data cannot tell from the best.

Fields:
  suitable   Whether the family suits the data as well as the first of all ten does; none
             does if even that one is plainly wrong
  gap        The root mean square distance between its quantile/quartile curve and the data's,
             from 5% to 95%";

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

impl Arguments {
    pub fn run(self) -> Result<()> {
        let sets = self.input.load()?;
        let (mut records, is_alone) = (Vec::new(), sets.len() == 1);
        let has_estimates = sets.iter().any(|set| match &set.source {
            Source::Summary(any) => with_summary!(any, summary => !summary.is_exact()),
            Source::Values(_) => false,
        });
        for set in sets {
            let name = set.name.clone();
            let fitted = with_kind!(set.kind(), T => self.fit(&Store::<T>::new(set)?.data()?));
            match fitted.context(name) {
                Err(error) if !is_alone => crate::note(format!("no fit for {error:#}")),
                fitted => records.extend(fitted?),
            }
        }
        anyhow::ensure!(!records.is_empty(), "no set could be fitted");
        if has_estimates {
            crate::note("an approximate summary is fitted only from 5% to 95%".into());
        }
        self.format.print(&records, Style::Rows)
    }

    fn fit<T: Value>(&self, data: &Data<T>) -> Result<Vec<Record>> {
        let found = data.profile()?.identify()?;
        let (spread, rank_error) = (data.spread(), data.rank_error()?);
        if let Some(bulk) = found.normal_with_outliers {
            let [location, scale] =
                [bulk.location(), bulk.scale()].map(|it| Cell::measure(it, spread).text);
            crate::note(format!(
                "{} is more like a normal law with outliers, of location {location} and scale {scale}",
                data.name
            ));
        }
        let is_wanted =
            |fit: &Fit| self.model.is_none_or(|family| name(family) == name(fit.model.family()));
        let wanted = found.fits.iter().enumerate().filter(|(_, fit)| is_wanted(fit));
        Ok(wanted
            .map(|(place, fit)| record(data.name, fit, place < found.suitable, spread, rank_error))
            .collect())
    }
}

fn record(
    set: &str,
    Fit { model, gap, .. }: &Fit,
    suits: bool,
    spread: f64,
    rank_error: f64,
) -> Record {
    let own = |value: f64| Cell::measure(value, value);
    let [first, second] = shapes(model.family()).map(|shape| shape.map(own).into());
    let [location, scale] = placement(model, spread);
    vec![
        ("name", Cell::name(set)),
        ("model", Cell::name(name(model.family()))),
        ("suitable", Cell::literal(suits)),
        ("gap", Cell::share(*gap)),
        ("location", location),
        ("scale", scale),
        ("shape", first),
        ("second_shape", second),
        ("rank_error", Cell::rank_error(rank_error)),
    ]
}

/// The location and scale. The ends of a support are rounded outwards, so that it keeps every value.
fn placement(model: &Model, spread: f64) -> [Cell; 2] {
    let (location, scale) = (model.location(), model.scale());
    let [has_start, has_end] = [0.0, 1.0].map(|p| model.quantile(p).is_ok_and(f64::is_finite));
    let mut cells = [Cell::measure(location, spread), Cell::measure(scale, spread.min(scale))];
    if has_start {
        cells[0] = Cell::rounded(location, spread, f64::floor);
    }
    if has_end && let Ok(shown) = cells[0].text.parse::<f64>() {
        cells[1].text = Cell::rounded(scale + (location - shown), spread, f64::ceil).text;
    }
    cells
}
