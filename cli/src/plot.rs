//! `midq plot`: what goes into each figure.

mod bands;
mod conditional;
mod figure;

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use clap::{Args, ValueEnum};
use midq::comparison::{Comparison, DistanceFit, Levels, Pooled, PpCurve};
use midq::models::{Family, Model};
use midq::shape::CurvePoint;
use midq::{Discrete, Distribution, QuartileSummary, Ranked};
use midq_cli::Value;

use crate::commands::{confidence, fit};
use crate::data::{Data, Store};
use crate::input::{Input, Set, common_kind};
use crate::output;
use crate::pairs::Pairs;
use crate::report::Cell;
use crate::summaries::with_kind;
use crate::timeline::Timeline;
use figure::{COLOURS, Figure, Ink, Mark, Point};

/// How many levels a curve is drawn at, however large the data.
const LEVELS: usize = 600;
const CERTAIN: &str = "certified bounds";

#[derive(Clone, Copy, ValueEnum)]
enum Kind {
    /// The quantile function, with a summary's certified band or a sample's confidence band
    Quantile,
    /// The quantile/quartile curve, over those of some models
    Shape,
    /// The quantiles against a model's, with a confidence band
    Qq,
    /// Each cdf against the first one, or a lone cdf against a model's
    Pp,
    /// The quantile function, beside a family's two closest: over all levels, and in the tails
    Closest,
    /// The quartiles of one column along the one that is --given
    Conditional,
    /// One device's p5, median and p95 over time, with the periods that `midq drift` flags
    Bands,
    /// The upper tail out to p99.99, as for latencies, with an equal step for each further nine
    Tail,
}

#[derive(Args)]
pub struct Arguments {
    kind: Kind,
    /// The SVG file to write [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The model to fit [default: normal]; a shape plot takes several [default: six]
    #[arg(short, long, value_name = "FAMILY", value_parser = fit::family_parser(), value_delimiter = ',')]
    model: Vec<Family>,
    /// In a pp plot of two sets, draw each against both together
    #[arg(long)]
    pooled: bool,
    /// The column along which a conditional plot runs
    #[arg(short, long, value_name = "NAME", required_if_eq("kind", "conditional"))]
    given: Option<String>,
    /// The confidence of a band, at each point alone
    #[arg(long, value_name = "LEVEL", value_parser = confidence, default_value = "0.95")]
    confidence: f64,
    /// Draw only these groups or devices; a plot holds eight
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    only: Vec<String>,
    /// The heading
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    #[command(flatten)]
    input: Input,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        ensure!(
            self.model.len() <= if matches!(self.kind, Kind::Shape) { COLOURS.len() } else { 1 },
            "a shape plot takes up to eight models, and any other plot one"
        );
        ensure!(!self.pooled || matches!(self.kind, Kind::Pp), "only a pp plot can be --pooled");
        output::keep_apart(self.output.as_deref(), &self.input.files)?;
        let mut figure = match (self.kind, &self.given) {
            (Kind::Conditional, Some(given)) => {
                conditional::figure(&Pairs::read(&self.input, given)?)?
            }
            (_, Some(_)) => bail!("only a conditional plot takes --given"),
            (Kind::Bands, None) => bands::figure(&Timeline::read(&self.input)?, &self.only)?,
            (_, None) => self.figure_of_sets()?,
        };
        figure.title = self.title.unwrap_or(figure.title);
        output::write(self.output.as_deref(), figure.to_svg()?.as_bytes())
    }

    fn figure_of_sets(&self) -> Result<Figure> {
        let mut sets = self.input.load()?;
        for name in &self.only {
            ensure!(
                sets.iter().any(|set| set.device.as_ref() == Some(name)),
                "no set is named {name:?}"
            );
        }
        let is_chosen = |set: &Set| set.device.as_ref().is_none_or(|name| self.only.contains(name));
        sets.retain(|set| self.only.is_empty() || is_chosen(set));
        let most = if matches!(self.kind, Kind::Qq | Kind::Closest) { 1 } else { COLOURS.len() };
        ensure!(
            sets.len() <= most,
            "there are {} sets, and this plot holds {most}; choose with --only, or use `midq merge`",
            sets.len()
        );
        with_kind!(common_kind(&sets), T => self.figure::<T>(sets))
    }

    fn figure<T: Value>(&self, sets: Vec<Set>) -> Result<Figure> {
        let mut stores = Store::<T>::all(sets)?;
        let data = Store::all_data(&mut stores)?;
        let family = self.model.first().copied().unwrap_or(Family::Normal);
        let mut figure = match self.kind {
            Kind::Quantile => quantile_figure(&data, self.confidence),
            Kind::Shape => shape_figure(&data, &self.model),
            Kind::Qq => qq_figure(&data[0], family, self.confidence),
            Kind::Pp if self.pooled => pooled_figure(&data),
            Kind::Pp => pp_figure(&data, family),
            Kind::Closest => closest_figure(&data[0], family),
            Kind::Tail => tail_figure(&data, self.confidence),
            Kind::Conditional | Kind::Bands => unreachable!("it has no sets"),
        }?;
        let errors = data.iter().map(Data::rank_error).collect::<Result<Vec<_>>>()?;
        let error = errors.into_iter().fold(0.0, f64::max);
        let count: u128 = data.iter().map(|set| u128::from(set.count())).sum();
        let mut source = format!("{count} values");
        if error > 0.0 {
            let percent = (error * 1e4).ceil() / 100.0;
            source += &format!(", from summaries with a rank error of at most {percent}%");
        }
        figure.subtitle.insert_str(0, &source);
        Ok(figure)
    }
}

/// Levels inside (0, 1), closer together in the tails, where curves are steep.
fn levels() -> impl Iterator<Item = f64> + Clone {
    let angle = |step: usize| std::f64::consts::FRAC_PI_2 * (step as f64 + 0.5) / LEVELS as f64;
    (0..LEVELS).map(move |step| angle(step).sin().powi(2))
}

fn closed_levels() -> impl Iterator<Item = f64> + Clone {
    [0.0].into_iter().chain(levels()).chain([1.0])
}

fn curve(
    levels: impl Iterator<Item = f64>,
    height: impl Fn(f64) -> Result<f64>,
) -> Result<Vec<Point>> {
    levels.map(|p| Ok((p, height(p)?))).collect()
}

/// What is taken from values before they are drawn, so that large ones keep their differences.
struct Origin<T>(T);

impl<T: Value> Origin<T> {
    fn of(data: &[Data<T>]) -> Result<Self> {
        let least = data[0].left_quantile(0.0)?;
        let [low, high] = Self(least).span(data, 0.0)?;
        let width = high - low;
        let is_far = width > 0.0 && least.is_finite() && least.to_f64().abs() > 1e6 * width;
        Ok(Self(if is_far { least } else { T::default() }))
    }

    fn height(&self, value: T) -> f64 {
        value.minus(self.0)
    }

    /// The least quantile at `p` and the greatest at `1 - p`.
    fn span(&self, data: &[Data<T>], p: f64) -> Result<[f64; 2]> {
        data.iter().try_fold([f64::INFINITY, f64::NEG_INFINITY], |[low, high], set| {
            let (own_low, own_high) = (set.left_quantile(p)?, set.left_quantile(1.0 - p)?);
            Ok([low.min(self.height(own_low)), high.max(self.height(own_high))])
        })
    }

    fn label(&self) -> String {
        if self.0 == T::default() { "value".into() } else { format!("value less {}", self.0) }
    }

    /// A set's quantiles at each point's `x` and level, with a summary's bounds and any band.
    fn draw(
        &self,
        figure: &mut Figure,
        set: &Data<T>,
        ink: Ink,
        places: &[Point],
        confidence: Option<f64>,
    ) -> Result<()> {
        let side = |side: usize| -> Result<Vec<Point>> {
            places.iter().map(|&(x, p)| Ok((x, self.height(set.bounded(p)?[side])))).collect()
        };
        figure.add(Mark::Line(side(1)?), ink, set.name);
        if set.is_approximate() {
            figure.add(Mark::Bounds(side(0)?, side(2)?), ink, CERTAIN);
        }
        if let Some(confidence) = confidence {
            let inner: Vec<_> =
                places.iter().copied().filter(|&(_, p)| 0.0 < p && p < 1.0).collect();
            figure.add(self.band(set, &inner, confidence)?, ink, &confidence_label(confidence));
        }
        Ok(())
    }

    /// The lower and upper edges of a confidence band, at each point's `x` and level.
    fn band(&self, set: &Data<T>, places: &[Point], confidence: f64) -> Result<Mark> {
        let (mut lower, mut upper) = (Vec::new(), Vec::new());
        for &(x, p) in places {
            let [low, high] = set.confidence_limits(p, confidence)?;
            lower.push((x, low.map_or(f64::NEG_INFINITY, |low| self.height(low))));
            upper.push((x, high.map_or(f64::INFINITY, |high| self.height(high))));
        }
        Ok(Mark::Confidence(lower, upper))
    }
}

fn confidence_label(confidence: f64) -> String {
    format!("{}% confidence", (confidence * 1e8).round() / 1e6)
}

fn quantile_figure<T: Value>(data: &[Data<T>], confidence: f64) -> Result<Figure> {
    let origin = Origin::of(data)?;
    let mut figure = Figure::new("Quantile function", "probability", &origin.label());
    figure.x_range = Some(0.0..1.0);
    // A few far values would flatten every curve, so the chart stops short of them, and says so.
    let ([least, most], [low, high]) = (origin.span(data, 0.0)?, origin.span(data, 0.01)?);
    let reach = (high - low) / 2.0;
    if (1e-300..1e300).contains(&reach) && most - least > 6.0 * reach {
        figure.y_range =
            Some((least - reach / 8.0).max(low - reach)..(most + reach / 8.0).min(high + reach));
        let [least, most] = [least, most].map(|end| Cell::measure(end, reach).text);
        figure.subtitle = format!("; the whole range is {least} to {most}");
    }
    let places: Vec<_> = closed_levels().map(|p| (p, p)).collect();
    for (index, set) in data.iter().enumerate() {
        let confidence = (!set.is_approximate()).then_some(confidence);
        origin.draw(&mut figure, set, Ink::Data(index), &places, confidence)?;
    }
    Ok(figure)
}

fn tail_figure<T: Value>(data: &[Data<T>], confidence: f64) -> Result<Figure> {
    const NAMES: [&str; 5] = ["p0", "p90", "p99", "p99.9", "p99.99"];
    const NINES: f64 = (NAMES.len() - 1) as f64;
    let origin = Origin::of(data)?;
    let mut figure = Figure::new("Upper tail", "percentile", &origin.label());
    figure.x_range = Some(0.0..NINES);
    figure.x_names = Some(Box::new(|x| NAMES.get(x as usize).copied().unwrap_or_default().into()));
    for (index, set) in data.iter().enumerate() {
        // Beyond its greatest value, a sample says nothing of the tail.
        let reach = (set.count() as f64).log10().min(NINES);
        let nines = (0..=LEVELS).map(|step| reach * step as f64 / LEVELS as f64);
        let places: Vec<_> = nines.map(|x| (x, 1.0 - 10f64.powf(-x))).collect();
        origin.draw(&mut figure, set, Ink::Data(index), &places, Some(confidence))?;
    }
    Ok(figure)
}

fn shape_figure<T: Value>(data: &[Data<T>], chosen: &[Family]) -> Result<Figure> {
    fn scores(law: &impl Distribution) -> Result<Vec<Point>> {
        let quartiles = QuartileSummary::of(law)?;
        curve(levels(), |p| Ok(quartiles.score(law.mid_quantile(p)?)?))
    }
    let mut figure = Figure::new("Shape", "probability", "quantile/quartile score (fences at ±1)");
    (figure.x_range, figure.y_range) = (Some(0.0..1.0), Some(-1.5..1.5));
    for (index, set) in data.iter().enumerate() {
        figure.add(
            Mark::Line(scores(set).context(set.name.to_owned())?),
            Ink::Data(index),
            set.name,
        );
    }
    let chosen = chosen.iter().map(|&family| Ok(fitted(&data[0], family)?.family()));
    let mut families = chosen.collect::<Result<Vec<_>>>()?;
    if families.is_empty() {
        families.extend(fit::plain_families());
    }
    for (index, family) in families.into_iter().enumerate() {
        figure.add(
            Mark::Line(scores(&Model::standard(family)?)?),
            Ink::Model(index),
            fit::name(family),
        );
    }
    Ok(figure)
}

/// With the likeliest shapes, and through the data's quartiles, so that outliers stand off from it.
fn fitted<T: Value>(set: &Data<T>, family: Family) -> Result<Model> {
    let fit =
        set.profile().and_then(|profile| profile.fit(profile.fit_shapes(family)?.model.family()));
    Ok(fit.context(set.name.to_owned())?.model)
}

/// The mid-distribution of each distinct value, or of a selection if there are many.
fn knots<T: Value>(set: &Data<T>) -> Result<Vec<(f64, T)>> {
    let mut values: Vec<T> = set.runs().take(LEVELS + 1).map(|run| run.value).collect();
    if values.len() > LEVELS {
        // Even in the odds' logarithm, so that the points reach the extremes without a gap.
        let reach = (2.0 * set.total()).ln();
        let level =
            |step: usize| 1.0 / (1.0 + (reach * (1.0 - 2.0 * step as f64 / LEVELS as f64)).exp());
        values =
            (0..=LEVELS).map(|step| set.left_quantile(level(step))).collect::<Result<_, _>>()?;
        values.dedup();
    }
    values.into_iter().map(|value| Ok((set.mid_cdf(value)?, value))).collect()
}

fn qq_figure<T: Value>(set: &Data<T>, family: Family, confidence: f64) -> Result<Figure> {
    let (origin, model) = (Origin::of(std::slice::from_ref(set))?, fitted(set, family)?);
    let (standard, name) = (model.placed(0.0, 1.0)?, fit::name(family));
    let (mut places, mut dots, mut line) = (Vec::new(), Vec::new(), Vec::new());
    for (p, value) in knots(set)? {
        let x = standard.quantile(p)?;
        places.push((x, p));
        dots.push((x, origin.height(value)));
        line.push((x, model.location() - origin.0.to_f64() + model.scale() * x));
    }
    let mut figure = Figure::new("Q-Q plot", &format!("standard {name} quantile"), &origin.label());
    figure.add(Mark::Dots(dots), Ink::Data(0), set.name);
    figure.add(origin.band(set, &places, confidence)?, Ink::Data(0), &confidence_label(confidence));
    figure.add(Mark::Line(line), Ink::Guide, &format!("{name}, by quartiles"));
    Ok(figure)
}

fn closest_figure<T: Value>(set: &Data<T>, family: Family) -> Result<Figure> {
    let (origin, name) = (Origin::of(std::slice::from_ref(set))?, fit::name(family));
    let mut figure =
        Figure::new(&format!("The closest {name} laws"), "probability", &origin.label());
    figure.x_range = Some(0.0..1.0);
    let own = curve(levels(), |p| Ok(origin.height(set.left_quantile(p)?)))?;
    figure.add(Mark::Line(own), Ink::Data(0), set.name);
    let start = DistanceFit::new(fitted(set, family)?);
    for (index, levels_fitted, place) in
        [(6, Levels::ALL, "overall"), (5, Levels::TAILS, "in the tails")]
    {
        let closest = DistanceFit { levels: levels_fitted, ..start }.to_data(set);
        let model = closest.context(set.name.to_owned())?.model;
        let line = curve(levels(), |p| Ok(model.quantile(p)? - origin.0.to_f64()))?;
        figure.add(Mark::Line(line), Ink::Model(index), &format!("closest {place}"));
        let scale = Cell::measure(model.scale(), 10.0 * model.scale()).text;
        figure.subtitle += &format!("; scale {scale} {place}");
    }
    Ok(figure)
}

fn empty_pp_figure(x_label: &str) -> Figure {
    let mut figure = Figure::new("PP plot", x_label, "share of the values");
    (figure.x_range, figure.y_range) = (Some(0.0..1.0), Some(0.0..1.0));
    figure
}

fn with_diagonal(mut figure: Figure) -> Figure {
    figure.add(Mark::Line(vec![(0.0, 0.0), (1.0, 1.0)]), Ink::Guide, "no difference");
    figure
}

fn pooled_figure<T: Value>(data: &[Data<T>]) -> Result<Figure> {
    let [first, second] = data else { bail!("--pooled takes two sets; choose them with --only") };
    let (both, mut figure) =
        (Pooled::new(first, second)?, empty_pp_figure("share of both sets together"));
    for (index, set) in data.iter().enumerate() {
        figure.add(
            Mark::Line(thin(PpCurve::new(&both, set)?.vertices())),
            Ink::Data(index),
            set.name,
        );
    }
    Ok(with_diagonal(figure))
}

fn pp_figure<T: Value>(data: &[Data<T>], family: Family) -> Result<Figure> {
    let mut figure = empty_pp_figure("");
    if let [set] = data {
        let model = fitted(set, family)?;
        let reference = midq::comparison::SampleCurve::new(&model, set)?;
        figure.x_label = format!("share of the fitted {} model", fit::name(family));
        figure.add(
            Mark::Line(curve(closed_levels(), |u| Ok(reference.share(u)?))?),
            Ink::Data(0),
            set.name,
        );
    } else {
        figure.x_label = format!("share of {}", data[0].name);
        for (index, set) in data.iter().enumerate().skip(1) {
            let points = thin(PpCurve::new(&data[0], set)?.vertices());
            figure.add(Mark::Line(points), Ink::Data(index), set.name);
        }
    }
    Ok(with_diagonal(figure))
}

/// Drops the vertices of a rising curve in the unit square that are too close to see.
fn thin(vertices: impl Iterator<Item = CurvePoint>) -> Vec<Point> {
    let mut kept = vec![(0.0, 0.0)];
    let mut reached = 0.0;
    for CurvePoint { x, y } in vertices {
        if x + y - reached >= 1.0 / LEVELS as f64 {
            kept.push((x, y));
            reached = x + y;
        }
    }
    kept.push((1.0, 1.0));
    kept
}
