//! `midq quantile`

use anyhow::{Context, Result, ensure};
use clap::Args;
use midq::intervals::mid_interval;
use midq::{Fixed, Method, Ranked, Ratio, Run, Word};
use midq_cli::{Value, Values};

use super::{confidence, named, probability};
use crate::data::{Data, Store};
use crate::input::{Input, Set, Source};
use crate::report::{Cell, Format, Record, Style};
use crate::summaries::with_kind;

/// Below this a double has three decimals to spare.
const PLAIN_LIMIT: f64 = 1e12;

const LINES: &str = "\
Each line has p and the value, with a tab between. Before them comes a name, if there are several
files, groups or devices. After them come a lower and an upper limit: with --confidence for the
population's quantile (by --method mid, its mid-quantile), and otherwise, for summaries, certain
bounds on the readings' own.";

#[derive(Args)]
#[command(after_help = LINES)]
pub struct Arguments {
    /// Probabilities from 0 to 1
    #[arg(short, long = "probabilities", value_name = "P,P,...", value_delimiter = ',')]
    #[arg(value_parser = probability, default_value = "0,0.25,0.5,0.75,1")]
    p: Vec<f64>,
    /// linear, left, right, mid, or hf1 to hf9 [default: linear; left for an approximate summary]
    #[arg(short, long, value_parser = method)]
    method: Option<Method>,
    /// Add a distribution-free interval with this confidence, such as 0.95
    #[arg(long, value_name = "LEVEL", value_parser = confidence)]
    confidence: Option<f64>,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    input: Input,
}

fn method(name: &str) -> Result<Method, &'static str> {
    named(&Method::ALL, name).ok_or("expected linear, left, right, mid, or hf1 to hf9")
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let mut sets = self.input.load()?;
        let has_names = sets.len() > 1 || sets[0].device.is_some();
        let names: Vec<_> = sets.iter().map(|set| set.name.clone()).collect();
        let answers = match sets.iter_mut().map(|set| self.by_selection(set)).collect() {
            Some(answers) => answers,
            None => self.by_sorting_all(sets)?,
        };
        let mut records = Vec::new();
        for (name, answers) in names.iter().zip(answers) {
            for (&p, answer) in self.p.iter().zip(answers) {
                let name = has_names.then(|| ("name", Cell::name(name)));
                records
                    .push(name.into_iter().chain([("p", Cell::exact(p))]).chain(answer).collect());
            }
        }
        self.format.print(&records, Style::Bare)
    }

    /// The quicker way, if a double shows every answer in full.
    fn by_selection(&self, set: &mut Set) -> Option<Vec<Record>> {
        let (Source::Values(Values::F64(values)), None) = (&mut set.source, self.confidence) else {
            return None;
        };
        let mut answers = vec![0.0; self.p.len()];
        midq::quantiles(values, &self.p, self.method.unwrap_or(Method::Linear), &mut answers)
            .ok()?;
        let record =
            |value: f64| (value.abs() < PLAIN_LIMIT).then(|| vec![("value", Cell::exact(value))]);
        answers.into_iter().map(record).collect()
    }

    fn by_sorting_all(&self, sets: Vec<Set>) -> Result<Vec<Vec<Record>>> {
        let has_limits = self.confidence.is_some()
            || sets.iter().any(|set| matches!(set.source, Source::Summary(_)));
        let answer = |set: Set| {
            let name = set.name.clone();
            with_kind!(set.kind(), T => self.by_sorting::<T>(set, has_limits)).context(name)
        };
        sets.into_iter().map(answer).collect()
    }

    fn by_sorting<T: Value>(&self, set: Set, has_limits: bool) -> Result<Vec<Record>> {
        let mut store = Store::<T>::new(set)?;
        let data = store.data()?;
        let answer = |&p: &f64| {
            let [lower, value, upper] = match data.is_approximate() {
                true => {
                    ensure!(
                        matches!(self.method, None | Some(Method::Left | Method::Hf1)),
                        "the summary is approximate, and bounds only --method left"
                    );
                    data.bounded(p)?.map(Cell::exact)
                }
                false => {
                    let value = exact_quantile(&data, p, self.method.unwrap_or(Method::Linear))?;
                    [value.clone(), value.clone(), value]
                }
            };
            let [lower, upper] = match self.confidence {
                Some(confidence) if self.method == Some(Method::Mid) && 0.0 < p && p < 1.0 => {
                    let interval = mid_interval(&data, p, 1.0 - confidence)?;
                    [interval.lower, interval.upper].map(Cell::computed::<T>)
                }
                Some(confidence) => limits(&data, p, confidence)?,
                None => [lower, upper],
            };
            let mut record = vec![("value", value), ("lower", lower), ("upper", upper)];
            record.truncate(if has_limits { 3 } else { 1 });
            Ok(record)
        };
        self.p.iter().map(answer).collect()
    }
}

fn limits<T: Value>(data: &Data<T>, p: f64, confidence: f64) -> Result<[Cell; 2]> {
    let endless = [f64::NEG_INFINITY, f64::INFINITY].map(Cell::exact);
    // The population's extremes are at least as far out as the sample's.
    let limits = match p {
        0.0 => [None, Some(data.bounded(p)?[2])],
        1.0 => [Some(data.bounded(p)?[0]), None],
        _ => data.confidence_limits(p, confidence)?,
    };
    Ok([0, 1].map(|side| limits[side].map_or(endless[side].clone(), Cell::exact)))
}

/// A quantile of exact data, with every digit of a large integer.
pub fn exact_quantile<T: Value>(data: &Data<T>, p: f64, method: Method) -> Result<Cell> {
    if method.picks_element() {
        return Ok(Cell::exact(data.quantile_element(p, method)?));
    }
    let value = data.quantile(p, method)?;
    if T::IS_FLOAT || value.abs() < PLAIN_LIMIT {
        return Ok(Cell::computed::<T>(value));
    }
    let Some(ratio) = as_ratio(p, data.count()) else {
        return Ok(Cell::literal(format!("{value:e}")));
    };
    let Fixed { whole, fraction } = Keys(data).quantile_fixed(ratio, method)?;
    let whole = i128::from(whole) - i128::from(T::default().key().into());
    let millionths = whole * 1_000_000 + ((i128::from(fraction) * 1_000_000 + (1 << 31)) >> 32);
    let (sign, size) = (if millionths < 0 { "-" } else { "" }, millionths.abs());
    let text = format!("{sign}{}.{:06}", size / 1_000_000, size % 1_000_000);
    Ok(Cell::literal(text.trim_end_matches('0').trim_end_matches('.')))
}

/// The ratio that `p` stands for, if it has nine decimals or names a rank.
fn as_ratio(p: f64, count: u64) -> Option<Ratio> {
    [1_000_000_000, count - 1, 2 * count, count + 1].into_iter().find_map(|denominator| {
        let denominator = u32::try_from(denominator).ok()?;
        let numerator = (p * f64::from(denominator)).round();
        (numerator / f64::from(denominator) == p).then(|| Ratio::new(numerator as u32, denominator))
    })
}

/// Integers as their keys, which differ from them by a constant and are one type for both signs.
struct Keys<'a, T: Value>(&'a Data<'a, T>);

impl<T: Value> Ranked for Keys<'_, T> {
    type Item = u64;

    fn count(&self) -> u64 {
        self.0.count()
    }

    fn value_at(&self, index: u64) -> Option<u64> {
        self.0.value_at(index).map(|value| value.key().into())
    }

    fn run_of(&self, key: u64) -> Run<u64> {
        let Run { start, end, .. } = self.0.run_of(T::from_key(T::Key::truncate(key)));
        Run { value: key, start, end }
    }
}

/// The linear quantile or a summary's estimate, rounded for a table.
pub fn usual_quantile<T: Value>(data: &Data<T>, p: f64) -> Result<Cell> {
    let value = data.typical(p)?;
    match data.is_approximate() {
        _ if T::IS_FLOAT && data.spread() > 0.0 => Ok(Cell::measure(value, data.spread())),
        true => Ok(Cell::exact(data.bounded(p)?[1])),
        false => exact_quantile(data, p, Method::Linear),
    }
}
