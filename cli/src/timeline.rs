//! Each device's periods, and the library's findings on them.

use anyhow::{Context, Result, ensure};
use midq::health::{Condition, Finding, Fleet, Period};
use midq::summary::Focus;
use midq_cli::{Every, Options, Sinks};

use crate::input::{self, Input};
use crate::merged::Merged;
use crate::summaries::{AnySummary, Kind, with_summary};

/// Knots for one device in one period. They give ranks to about 1%, which is finer than a payload.
const KNOTS: usize = 128;

pub struct Timeline {
    pub every: Every,
    /// The name of the readings' column.
    pub column: Option<String>,
    pub devices: Vec<Device>,
}

pub struct Device {
    pub name: Option<String>,
    pub periods: Vec<Period>,
    pub findings: Vec<Finding>,
    /// The summary of each period.
    pub summaries: Vec<AnySummary>,
}

/// A period with readings, or a run of silent ones.
#[derive(Clone, Copy)]
pub struct Stretch<'a> {
    pub first: i64,
    pub last: i64,
    pub condition: Condition,
    pub readings: Option<(&'a Period, &'a Finding)>,
}

impl Timeline {
    /// Reads all the files as one.
    pub fn read(input: &Input) -> Result<Self> {
        let every = input.options.every.unwrap_or(Every::Day);
        let options = Options { every: Some(every), as_float: true, ..input.options.clone() };
        let merged = std::cell::RefCell::new(Merged::new(KNOTS));
        let (mut deliveries, mut column) = Default::default();
        for path in &input.files {
            let add =
                |key, values| merged.borrow_mut().add_values(key, values, Kind::I64, Focus::Even);
            let sinks = Sinks {
                batches: Some(&mut |key, values| add(key.clone(), values)),
                payloads: Some(&mut |payload| merged.borrow_mut().add_payload(payload)),
                deliveries: Some(&mut deliveries),
                only_payloads: false,
            };
            if let Some(read) = input::read(path, &options, sinks)? {
                read.groups.into_iter().try_for_each(|group| add(group.key, group.values))?;
                column = read.name;
            }
        }
        let mut devices: Vec<Device> = Vec::new();
        for (key, summary) in merged.into_inner().finish()? {
            if summary.is_empty() {
                continue;
            }
            let number = key.period.context("a row has no time")?.number;
            let period = with_summary!(&summary, summary => Period::of(number, summary))?;
            if devices.last().is_none_or(|device| device.name != key.name) {
                let (periods, findings, summaries) = Default::default();
                devices.push(Device { name: key.name, periods, findings, summaries });
            }
            let device = devices.last_mut().expect("one was added");
            device.periods.push(period);
            device.findings.push(Finding::default());
            device.summaries.push(summary);
        }
        ensure!(!devices.is_empty(), "there are no values");
        let histories: Vec<_> = devices.iter().map(|device| &device.periods).collect();
        let mut scratch = vec![0.0; histories.iter().map(|periods| periods.len()).sum()];
        let fleet = Fleet::learn(&histories, &mut scratch)?;
        for Device { periods, findings, .. } in &mut devices {
            fleet.judge(periods, findings)?;
        }
        Ok(Self { every, column, devices })
    }

    pub fn label(&self, number: i64) -> String {
        midq_cli::Period { every: self.every, number }.to_string()
    }
}

impl Device {
    /// In order of time.
    pub fn stretches(&self) -> impl Iterator<Item = Stretch<'_>> + Clone {
        self.periods.iter().zip(&self.findings).flat_map(|readings @ (period, finding)| {
            let (first, condition) = (period.number, finding.condition);
            let own = Stretch { first, last: first, condition, readings: Some(readings) };
            let last = first + finding.silence as i64;
            let silence =
                Stretch { first: first + 1, last, condition: Condition::Silent, readings: None };
            [Some(own), (last > first).then_some(silence)].into_iter().flatten()
        })
    }
}
