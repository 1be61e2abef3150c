//! `midq drift` over time: each device against its own earlier periods.

use anyhow::{Result, ensure};
use midq::health::{Condition, Period, Pile};
use midq_cli::Every;

use crate::input::Input;
use crate::note;
use crate::report::{Cell, Format, Record, Style};
use crate::timeline::{Device, Stretch, Timeline};

pub fn report(input: &Input, lists_periods: bool, format: &Format) -> Result<()> {
    let timeline = Timeline::read(input)?;
    let devices = &timeline.devices;
    let first = devices[0].periods[0].number;
    ensure!(
        devices.iter().flat_map(|device| &device.periods).any(|period| period.number != first),
        "all the readings are in one period, {}; {}",
        timeline.label(first),
        if timeline.every == Every::Hour { "give two files" } else { "say --every hour" }
    );
    if lists_periods || devices.iter().all(|device| device.name.is_none()) {
        let mut printer = format.printer();
        for device in devices {
            for stretch in device.stretches() {
                printer.push(period_record(&timeline, device, stretch))?;
            }
        }
        return printer.finish();
    }
    let mut ranked: Vec<_> = devices.iter().map(|device| (device, Case::of(device))).collect();
    ranked.sort_by(|(_, a), (_, b)| {
        let rank = |case: &Case| (case.is_sick(), case.is_ongoing, case.latest.condition);
        rank(b).cmp(&rank(a)).then(b.size.total_cmp(&a.size))
    });
    let records = ranked.iter().map(|(device, case)| device_record(&timeline, device, case));
    format.print(&records.collect::<Vec<_>>(), Style::Rows)?;
    let sick = ranked.iter().filter(|(_, case)| case.is_sick()).count();
    note(format!("flagged {sick} of {} devices", devices.len()));
    Ok(())
}

/// A device's latest fault or, if it has none, its latest period.
struct Case<'a> {
    latest: Stretch<'a>,
    /// The first period with that fault.
    since: i64,
    is_ongoing: bool,
    flagged: i64,
    /// What ranks it among its kind: the length of a silence, the share of a pile, or the score.
    size: f64,
}

impl<'a> Case<'a> {
    fn of(device: &'a Device) -> Self {
        let sick = device.stretches().filter(|stretch| stretch.condition.is_sick());
        let end = device.stretches().last().expect("a device has a period");
        let latest = sick.clone().last().unwrap_or(end);
        let alike = sick.clone().find(|stretch| stretch.condition == latest.condition);
        let length = |stretch: Stretch| stretch.last - stretch.first + 1;
        let size = latest.readings.map_or(length(latest) as f64, |(_, finding)| {
            finding.pile.map_or(finding.score, |pile| pile.share)
        });
        let (since, flagged) = (alike.unwrap_or(latest).first, sick.map(length).sum());
        Self { latest, since, is_ongoing: latest.last == end.last, flagged, size }
    }

    fn is_sick(&self) -> bool {
        self.latest.condition.is_sick()
    }
}

fn device_record(timeline: &Timeline, device: &Device, case: &Case) -> Record {
    let time = |number| case.is_sick().then(|| Cell::name(&timeline.label(number))).into();
    let readings = case.latest.readings;
    let usual = readings.and_then(|(period, finding)| Some(value(period, finding.usual_median?)));
    let mut record = vec![
        ("name", device.name.as_deref().map(Cell::name).into()),
        ("verdict", Cell::word(case.latest.condition)),
        ("since", time(case.since)),
        ("until", time(case.latest.last)),
        ("flagged", Cell::literal(case.flagged)),
        ("score", score(case.latest)),
        ("median_before", usual.into()),
        ("median_after", readings.map(|(period, _)| value(period, period.quantiles[1])).into()),
    ];
    record.extend(pile_fields(readings.and_then(|(_, finding)| finding.pile)));
    record
}

fn period_record(timeline: &Timeline, device: &Device, stretch: Stretch) -> Record {
    let period = stretch.readings.map(|(period, _)| period);
    let quantile = |level: usize| period.map(|own| value(own, own.quantiles[level])).into();
    let mut record: Record = device.name.iter().map(|name| ("name", Cell::name(name))).collect();
    // Files may differ in whether they have names.
    if record.is_empty() && timeline.devices.len() > 1 {
        record.push(("name", Cell::none()));
    }
    record.extend([
        ("time", Cell::name(&timeline.label(stretch.first))),
        ("verdict", Cell::word(stretch.condition)),
        ("score", score(stretch)),
        ("count", Cell::literal(period.map_or(0, |period| period.count))),
        ("p5", quantile(0)),
        ("p50", quantile(1)),
        ("p95", quantile(2)),
    ]);
    record.extend(pile_fields(stretch.readings.and_then(|(_, finding)| finding.pile)));
    record
}

fn score(stretch: Stretch) -> Cell {
    let judged = stretch.readings.filter(|_| stretch.condition != Condition::Unsure);
    judged.map(|(_, finding)| Cell::measure(finding.score, 10.0)).into()
}

fn value(period: &Period, value: f64) -> Cell {
    let spread = period.quantiles[2] - period.quantiles[0];
    Cell::measure(value, if spread > 0.0 { spread } else { value })
}

pub fn pile_fields(pile: Option<Pile>) -> [(&'static str, Cell); 2] {
    // A device's `f32` readings keep their short digits.
    let value = |value: f64| match f64::from(value as f32) == value && value.fract() != 0.0 {
        true => Cell::exact(value as f32),
        false => Cell::exact(value),
    };
    [
        ("pile_at", pile.map(|pile| value(pile.value)).into()),
        ("pile_share", pile.map(|pile| Cell::rounded(pile.share, 0.1, f64::floor)).into()),
    ]
}
