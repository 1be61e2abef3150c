//! Parzen's analysis of two samples: do they differ in location, in scale or in shape?
//!
//!     cargo run --example two_samples -- BEFORE AFTER
//!
//! Each file has a number on each line, or is CSV with the number in its last column. A heading,
//! blank lines and `#` comments are skipped. With no files it makes up two samples.

use std::error::Error;
use std::process::ExitCode;
use std::{env, fs};

use midq::comparison::{Comparison, Levels, Pooled, PpCurve, quantile_distance};
use midq::models::{Family, Model};
use midq::shape::{CurvePoint, quartile_curve};
use midq::{Discrete, Distribution, QuartileSummary, Sorted};
use rand::{RngExt, SeedableRng};

type Fallible<T> = Result<T, Box<dyn Error>>;
type Sample<'a> = Sorted<'a, f64>;

const WIDTH: usize = 61;
const HEIGHT: usize = 17;

fn main() -> ExitCode {
    run()
        .inspect_err(|error| eprintln!("{error}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn run() -> Fallible<()> {
    let [mut first, mut second] = match &env::args().skip(1).collect::<Vec<_>>()[..] {
        [] => invent()?,
        [first, second] => [read(first)?, read(second)?],
        _ => return Err("give two files, or none".into()),
    };
    let samples = [Sorted::sort(&mut first)?, Sorted::sort(&mut second)?];
    summarise(&samples)?;
    compare_shapes(&samples)?;
    compare_with_pool(&samples)
}

/// Step 1. The quartiles give location and scale, and outliers cannot move them far.
fn summarise(samples: &[Sample; 2]) -> Fallible<()> {
    println!("{:22}{:>14}{:>14}", "1. Summary", "first", "second");
    for ((name, first), (_, second)) in column(&samples[0])?.iter().zip(column(&samples[1])?) {
        println!("{name:22}{first:>14}{second:>14}");
    }
    Ok(())
}

fn column(sample: &Sample) -> Fallible<Vec<(&'static str, String)>> {
    let quartiles = QuartileSummary::of(sample)?;
    let (outliers, shape) = (quartiles.outliers(sample)?, quartiles.shape);
    let real = |value: f64| match value.abs() {
        0.0 | 0.01..1e7 => format!("{value:.3}"),
        _ => format!("{value:.3e}"),
    };
    // One value has no deviation, and tied values have no shape.
    let or_dash = |cell: Option<String>| cell.unwrap_or("-".into());
    let deviation = midq::adjusted_variance(sample).ok().map(f64::sqrt);
    Ok(vec![
        ("values", sample.total().to_string()),
        ("mean", real(midq::mean(sample)?)),
        ("standard deviation", or_dash(deviation.map(real))),
        ("lower quartile", real(quartiles.q1)),
        ("median", real(quartiles.q2)),
        ("upper quartile", real(quartiles.q3)),
        ("location (MQ)", real(quartiles.mid_quartile)),
        ("scale (IQR2)", real(quartiles.iqr2)),
        ("skewness", or_dash(shape.map(|shape| format!("{:.3}", shape.skewness)))),
        ("left tail", or_dash(shape.map(|shape| format!("{:?}", shape.left_tail)))),
        ("right tail", or_dash(shape.map(|shape| format!("{:?}", shape.right_tail)))),
        ("outliers low, high", format!("{}, {}", outliers.low, outliers.high)),
    ])
}

/// Step 2. The Q/Q curve takes location and scale away, so what is left is shape.
fn compare_shapes(samples: &[Sample; 2]) -> Fallible<()> {
    println!("\n2. Q/Q curves of the first (1) and second (2). Beyond ±1 lie the outliers.");
    let mut plot = Plot::new(-1.0, 1.0);
    for (sample, mark) in samples.iter().zip(['1', '2']) {
        match quartile_curve(sample) {
            Ok(curve) => plot.draw(&curve.collect::<Result<Vec<_>, _>>()?, mark),
            Err(error) => println!("Sample {mark} has no curve: {error}."),
        }
    }
    plot.print();
    Ok(())
}

/// Step 3. The PP plot shows where the second sample lies among all the values.
fn compare_with_pool([first, second]: &[Sample; 2]) -> Fallible<()> {
    let pooled = Pooled::new(first, second)?;
    let curve = PpCurve::new(&pooled, second)?;
    println!("\n3. PP plot of the second against both pooled. Equal laws follow the diagonal.");
    let mut plot = Plot::new(0.0, 1.0);
    plot.draw(&curve.vertices().collect::<Vec<_>>(), '2');
    plot.print();

    println!();
    for u in [0.1, 0.5, 0.9] {
        let (value, share) = (pooled.left_quantile(u)?, 100.0 * curve.share(u)?);
        println!(
            "The lowest {}% of all values, up to {value:.5}, hold {share:.1}% of the second sample.",
            100.0 * u
        );
    }
    let lower = PpCurve::new(first, second)?.summary().area;
    println!("A value of the second is below one of the first with probability {lower:.3}.");
    let distance = quantile_distance(first, second, Levels::ALL)?;
    println!(
        "Their quantiles are {:.3} apart on average and at most {:.3}, on a scale of 0 to 2.",
        distance.integral, distance.sup
    );
    Ok(())
}

fn read(path: &str) -> Fallible<Vec<f64>> {
    let text = fs::read_to_string(path).map_err(|error| format!("{path}: {error}"))?;
    let lines = text.trim_start_matches('\u{feff}').lines().zip(1..);
    let lines = lines.filter(|(line, _)| !line.trim().is_empty() && !line.starts_with('#'));
    let mut values = Vec::new();
    for (row, (line, number)) in lines.enumerate() {
        let cell = line.rsplit(',').next().unwrap_or(line).trim();
        match cell.parse::<f64>() {
            Ok(value) if value.is_finite() => values.push(value),
            Err(_) if row == 0 => {}
            _ => return Err(format!("{path}:{number}: {cell:?} is not a finite number").into()),
        }
    }
    if values.is_empty() { Err(format!("{path} has no numbers").into()) } else { Ok(values) }
}

/// Temperatures of a healthy machine, and of one with a long tail of hot readings.
fn invent() -> Fallible<[Vec<f64>; 2]> {
    let mut random = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(1);
    let mut draw = |model: Model| -> midq::Result<Vec<f64>> {
        (0..500).map(|_| model.quantile(random.random::<f64>())).collect()
    };
    Ok([
        draw(Model::new(Family::Normal, 70.0, 3.0)?)?,
        draw(Model::new(Family::Lognormal(0.9), 67.0, 4.0)?)?,
    ])
}

/// A plot in characters, with probability along the bottom.
struct Plot {
    cells: [[char; WIDTH]; HEIGHT],
    bottom: f64,
    top: f64,
}

impl Plot {
    fn new(bottom: f64, top: f64) -> Self {
        Self { cells: [[' '; WIDTH]; HEIGHT], bottom, top }
    }

    /// Joins the points by lines. Where two curves meet the mark is `*`.
    fn draw(&mut self, curve: &[CurvePoint], mark: char) {
        for column in 0..WIDTH {
            let x = column as f64 / (WIDTH - 1) as f64;
            let next = curve.partition_point(|point| point.x < x).max(1);
            let Some([from, to]) = curve.get(next - 1..=next) else { continue };
            let y = from.y + (to.y - from.y) * (x - from.x) / (to.x - from.x);
            if x >= from.x && (self.bottom..=self.top).contains(&y) {
                let row = (self.top - y) / (self.top - self.bottom) * (HEIGHT - 1) as f64;
                let cell = &mut self.cells[row.round() as usize][column];
                *cell = if *cell == ' ' { mark } else { '*' };
            }
        }
    }

    fn print(&self) {
        for (row, cells) in self.cells.iter().enumerate() {
            let y = self.top - (self.top - self.bottom) * row as f64 / (HEIGHT - 1) as f64;
            let label = if row % 4 == 0 { format!("{y:.2}") } else { String::new() };
            println!("{label:>6} |{}", String::from_iter(cells).trim_end());
        }
        println!("{:7}+{}\n{:8}0{:^inner$}1", "", "-".repeat(WIDTH), "", "0.5", inner = WIDTH - 2);
    }
}
