//! `midq describe`

use anyhow::Result;
use clap::Args;
use midq::shape::{FAMILIES, Identification, normality_test};
use midq::{Error, QuartileSummary, Ranked};
use midq_cli::Value;

use super::fit;
use crate::data::{Data, Store};
use crate::input::Input;
use crate::note;
use crate::report::{Cell, Format, Record, Style};
use crate::summaries::with_kind;

const FIELDS: &str = "\
Fields:
  q1, q2, q3     Mid-quantiles, which resolve tied readings more finely than their step
  mid quartile   The location, (q1 + q3) / 2
  iqr2           The scale, 2 (q3 - q1)
  skewness       (q2 - location) / scale: negative when the right side is the longer
  tails          Short, medium or long, as for a uniform, a normal or a Cauchy law
  outliers       How many values are beyond the fences, location - scale and location + scale
  resembles      The simplest model that the data cannot tell from the best; or normal with outliers,
                 no family, or, for data that says too little, any family
  as good        The other families that suit the data as well; `midq fit` gives their parameters
  p normal       The p-value of the hypothesis that the readings are independent and normal
  rank error     For a summary, the most by which the estimated share below any value is off

An approximate summary gives no mean, standard deviation, count of outliers or p-value.
Above four sets, the table has a row for each and fewer fields.";

const BRIEF: [&str; 13] = [
    "name",
    "count",
    "min",
    "q1",
    "q2",
    "q3",
    "max",
    "skewness",
    "left_tail",
    "right_tail",
    "outliers",
    "resembles",
    "rank_error",
];

#[derive(Args)]
#[command(after_help = FIELDS)]
pub struct Arguments {
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    input: Input,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let sets = self.input.load()?;
        let records = sets
            .into_iter()
            .map(|set| with_kind!(set.kind(), T => describe(&Store::<T>::new(set)?.data()?)));
        self.format.print(&records.collect::<Result<Vec<_>>>()?, Style::Columns { brief: &BRIEF })
    }
}

fn describe<T: Value>(data: &Data<T>) -> Result<Record> {
    // One odd device must not hide the rest of a fleet.
    let quartiles = QuartileSummary::of(data)
        .inspect_err(|error| note(format!("{} has no quartile summary: {error}", data.name)))
        .ok();
    let shape = quartiles.and_then(|quartiles| quartiles.shape);
    // A summary's rank error can exceed the share of outliers, and does not limit a mean's error.
    let is_exact = !data.is_approximate();
    let outliers = quartiles.filter(|_| is_exact).map(|q| q.outliers(data)).transpose()?;
    let spread = data.spread();
    let measure = |value: Option<f64>| value.map(|value| Cell::measure(value, spread)).into();
    let moment = |moment: Result<f64, Error>| measure(moment.ok().filter(|_| is_exact));
    let count = |mass: Option<f64>| mass.map(|mass| Cell::literal(mass as u64)).into();
    let models = data.profile().and_then(|profile| profile.identify()).ok();
    let [resembles, as_good] = models.as_ref().map_or([Cell::none(), Cell::none()], conclusions);
    let p_normal = normality_test(data).ok().filter(|_| is_exact);
    Ok(vec![
        ("name", Cell::name(data.name)),
        ("count", Cell::literal(data.count())),
        ("min", Cell::exact(data.bounded(0.0)?[0])),
        ("q1", measure(quartiles.map(|q| q.q1))),
        ("q2", measure(quartiles.map(|q| q.q2))),
        ("q3", measure(quartiles.map(|q| q.q3))),
        ("max", Cell::exact(data.bounded(1.0)?[2])),
        ("mid_quartile", measure(quartiles.map(|q| q.mid_quartile))),
        ("iqr2", measure(quartiles.map(|q| q.iqr2))),
        ("mean", moment(midq::mean(data))),
        ("standard_deviation", moment(midq::adjusted_variance(data).map(f64::sqrt))),
        ("skewness", shape.map(|shape| Cell::share(shape.skewness)).into()),
        ("left_tail", shape.map(|shape| Cell::word(shape.left_tail)).into()),
        ("right_tail", shape.map(|shape| Cell::word(shape.right_tail)).into()),
        ("lower_fence", measure(quartiles.map(|q| q.lower_fence))),
        ("upper_fence", measure(quartiles.map(|q| q.upper_fence))),
        ("outliers", count(outliers.map(|outliers| outliers.low + outliers.high))),
        ("low_outliers", count(outliers.map(|outliers| outliers.low))),
        ("high_outliers", count(outliers.map(|outliers| outliers.high))),
        ("resembles", resembles),
        ("as_good", as_good),
        ("p_normal", p_normal.map(Cell::p_value).into()),
        ("rank_error", Cell::rank_error(data.rank_error()?)),
    ])
}

/// What the data resembles, and the families that suit it as well.
fn conclusions(found: &Identification) -> [Cell; 2] {
    if found.normal_with_outliers.is_some() {
        return [Cell::name("normal with outliers"), Cell::none()];
    }
    let names = found.fits.map(|fit| fit::name(fit.model.family()));
    let others = (found.suitable > 1).then(|| Cell::name(&names[1..found.suitable].join(", ")));
    let first = match found.suitable {
        0 => "no family",
        FAMILIES => return [Cell::name("any family"), Cell::none()],
        _ => names[0],
    };
    [Cell::name(first), others.into()]
}
