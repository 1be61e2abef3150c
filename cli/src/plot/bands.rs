//! One device's quantiles over time, with its flagged periods.

use anyhow::{Result, bail};
use midq::Element;
use midq::health::{Condition, LEVELS};

use super::CERTAIN;
use super::figure::{Figure, Ink, Mark, Point};
use crate::summaries::{AnySummary, with_summary};
use crate::timeline::{Device, Timeline};

pub fn figure(timeline: &Timeline, only: &[String]) -> Result<Figure> {
    let is_chosen = |device: &&Device| {
        only.is_empty() || device.name.as_ref().is_some_and(|name| only.contains(name))
    };
    let device = match timeline.devices.iter().filter(is_chosen).collect::<Vec<_>>()[..] {
        [device] => device,
        [] => bail!("no set is named {:?}", only.join(",")),
        ref many => {
            bail!("there are {} devices, and this plot holds 1; choose with --only", many.len())
        }
    };
    let (first, every) = (device.periods[0].number, timeline.every);
    let last = device.stretches().last().map_or(first, |stretch| stretch.last);
    let place = |number: i64| (number - first) as f64;
    let y_label = timeline.column.as_deref().unwrap_or("value");
    let title = device.name.as_deref().unwrap_or("Quantiles over time");
    let mut figure = Figure::new(title, &format!("{every:?}").to_lowercase(), y_label);
    let count: u128 = device.periods.iter().map(|period| u128::from(period.count)).sum();
    figure.subtitle = format!("{count} values in {} periods", device.periods.len());
    figure.x_range = Some(-0.5..place(last) + 0.5);
    let label = move |x: f64| midq_cli::Period { every, number: first + x as i64 }.to_string();
    figure.x_names = Some(Box::new(label));

    // Each period is a step, and a gap in time is a gap in the curves.
    let mut rest = &device.summaries[..];
    for run in device.periods.chunk_by(|a, b| a.number + 1 == b.number) {
        let summaries = rest.split_off(..run.len()).expect("each period has a summary");
        for (level, name) in [(2, "p95"), (1, "median"), (0, "p5")] {
            let mut sides: [Vec<Point>; 3] = Default::default();
            for (period, summary) in run.iter().zip(summaries) {
                for (side, y) in sides.iter_mut().zip(bounded(summary, LEVELS[level])?) {
                    side.extend([-0.5, 0.5].map(|edge| (place(period.number) + edge, y)));
                }
            }
            let ([lower, line, upper], ink) = (sides, Ink::Data([5, 0, 2][level]));
            figure.add(Mark::Line(line), ink, name);
            if lower != upper {
                figure.add(Mark::Bounds(lower, upper), ink, CERTAIN);
            }
        }
    }
    for stretch in device.stretches() {
        let colour = match stretch.condition {
            Condition::Unsure | Condition::Steady => continue,
            Condition::Drifted => 1,
            Condition::Creeping => 4,
            Condition::Railed => 3,
            Condition::Stuck => 6,
            Condition::Silent => 7,
        };
        let span = Mark::Span(place(stretch.first) - 0.5..place(stretch.last) + 0.5);
        figure.add(span, Ink::Data(colour), &format!("{:?}", stretch.condition).to_lowercase());
    }
    Ok(figure)
}

fn bounded(summary: &AnySummary, p: f64) -> Result<[f64; 3]> {
    with_summary!(summary, summary => {
        Ok(summary.quantile(p).map(|q| [q.lower, q.value, q.upper].map(Element::to_f64))?)
    })
}
