//! `midq compare`

use anyhow::{Context, Result, ensure};
use clap::Args;
use midq::Ranked;
use midq::comparison::{Levels, PpCurve, two_sample_test};
use midq_cli::Value;

use crate::data::{Bounded, Data, Store};
use crate::input::{Input, Set, common_kind};
use crate::report::{Cell, Format, Record, Style};
use crate::summaries::with_kind;

const FIELDS: &str = "\
Fields:
  shift p5 ...     How far the left quantile at that percentage is above the baseline's
  chance above     That a value is above one of the baseline's, counting half of a tie
  distance         Kolmogorov and Smirnov's: the greatest difference between the two cdfs
  quantile gap     Hosseini's mean distance between quantiles, in probability, from 0 to 2
  wasserstein      The mean distance between quantiles, in the data's units
  p shift          Mann and Whitney's two-sided p-value: small if one set tends to be the greater
  p any            Kolmogorov and Smirnov's p-value: small if they differ in any way
  rank error       For summaries, the most by which their estimated cdfs are off, together

Fields with a lower and an upper bound are certain. For summaries, the others are estimates.
The p-values need exact data, and independent readings; for a sensor's, use `midq drift`.";

const SHIFTS: [(&str, f64); 5] = [
    ("shift_p5", 0.05),
    ("shift_p25", 0.25),
    ("shift_p50", 0.5),
    ("shift_p75", 0.75),
    ("shift_p95", 0.95),
];
const BRIEF: [&str; 10] = [
    "name",
    "count",
    "shift_p5",
    "shift_p50",
    "shift_p95",
    "chance_above",
    "distance_lower",
    "distance_upper",
    "p_shift",
    "rank_error",
];

#[derive(Args)]
#[command(after_help = FIELDS)]
pub struct Arguments {
    /// The file, group or device to compare the others with [default: the first]
    #[arg(long, value_name = "NAME")]
    baseline: Option<String>,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    input: Input,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let mut sets = self.input.load()?;
        ensure!(sets.len() > 1, "there is nothing to compare with; give two files, or --by");
        if let Some(name) = &self.baseline {
            let is_named = |set: &Set| set.name == *name || set.device.as_ref() == Some(name);
            let index = sets
                .iter()
                .position(is_named)
                .with_context(|| format!("no set is named {name:?}"))?;
            sets[..=index].rotate_right(1);
        }
        let records = with_kind!(common_kind(&sets), T => compare_all::<T>(sets))?;
        self.format.print(&records, Style::Columns { brief: &BRIEF })
    }
}

fn compare_all<T: Value>(sets: Vec<Set>) -> Result<Vec<Record>> {
    let others = sets.len() - 1;
    let mut stores = Store::<T>::all(sets)?;
    stores[0].share_among(others)?;
    let data = Store::all_data(&mut stores)?;
    data[1..].iter().map(|other| compare(&data[0], other).context(other.name.to_owned())).collect()
}

fn compare<T: Value>(baseline: &Data<T>, other: &Data<T>) -> Result<Record> {
    let spread = baseline.spread().max(other.spread());
    let mut record = vec![
        ("name", Cell::name(other.name)),
        ("baseline", Cell::name(baseline.name)),
        ("count", Cell::literal(other.count())),
        ("baseline_count", Cell::literal(baseline.count())),
    ];
    for (key, p) in SHIFTS {
        let (from, to) = (baseline.bounded(p)?[1], other.bounded(p)?[1]);
        record.push((key, Cell::measure(if from == to { 0.0 } else { to.minus(from) }, spread)));
    }
    let drift = midq::drift::between(&Bounded(baseline), &Bounded(other), Levels::ALL)?;
    let (distance, gap) = (drift.cdf.distance, drift.quantiles.integral);
    let [distance_lower, distance_upper] = Cell::bounds(distance.lower, distance.upper, 0.1);
    let [gap_lower, gap_upper] = Cell::bounds(gap.lower, gap.upper, 0.1);
    // Infinite values leave no such distance.
    let wasserstein = midq::wasserstein(baseline, other).ok();
    let is_exact = !baseline.is_approximate() && !other.is_approximate();
    let test = is_exact.then(|| two_sample_test(baseline, other)).transpose()?;
    record.extend([
        ("chance_above", Cell::share(1.0 - PpCurve::new(baseline, other)?.summary().area)),
        ("distance_lower", distance_lower),
        ("distance_upper", distance_upper),
        ("quantile_gap_lower", gap_lower),
        ("quantile_gap_upper", gap_upper),
        ("wasserstein", wasserstein.map(|distance| Cell::measure(distance, spread)).into()),
        ("p_shift", test.map(|test| Cell::p_value(test.shift.two_sided)).into()),
        ("p_any", test.map(|test| Cell::p_value(test.any_difference)).into()),
        ("rank_error", Cell::rank_error(baseline.rank_error()? + other.rank_error()?)),
    ]);
    Ok(record)
}
