//! `midq drift`

mod history;

use std::collections::{HashMap, HashSet};

use anyhow::{Context, Result, ensure};
use clap::Args;
use midq::Ranked;
use midq::comparison::Levels;
use midq::drift::{Drift, Interval, Verdict, chance_distance};
use midq::health::Period;
use midq_cli::Value;

use super::probability;
use super::quantile::usual_quantile;
use crate::data::{Bounded, Data, Store};
use crate::input::{Input, Set, common_kind};
use crate::report::{Cell, Format, Record, Style};
use crate::summaries::with_kind;

const THRESHOLD: f64 = 0.2;

const FIELDS: &str = "\
One file with times is divided into days, or as --every says, and each period of a device is judged
against its earlier ones. With --every, several files are read as one. The sick come first: those
still sick, then the gravest. Without names, or with --periods, there is a row for each period.

  verdict    silent: no readings; stuck: they keep to one value; railed: they are piled at their
             least or greatest; drifted: p5, p50 or p95 has moved beyond the learnt threshold;
             creeping: the median has, in small steps; steady; or unsure, for want of history
  since      The first period with that verdict, and until is the last
  flagged    How many periods had any fault
  score      The move, in units of the threshold
  pile       The value of a stuck or railed period, and the least share of readings that have it

Otherwise the first of several files is the earlier one. Devices are paired by name; if the first
file has no names, every device is compared with all of it.

  verdict    silent, stuck or railed, as above; new; drifted or steady by the distance; or unsure if
             the summaries are too coarse to tell or, with no --threshold, if so few readings often
             differ as much by chance
  distance   Bounds on the greatest change in the share of readings above any one value
  shift      Bounds on the furthest that a quantile from 5% to 95% has moved, in the readings' units;
             the one at the shift's level has certainly moved in its direction by the lower bound

Two files cannot show how much healthy periods differ, so take --threshold from periods that you know
to be normal. For independent readings, `midq compare` gives p-values.";

#[derive(Args)]
#[command(after_help = FIELDS)]
pub struct Arguments {
    /// Between files, the distance above which a device has drifted [default: 0.2, and beyond chance]
    #[arg(short, long, value_parser = probability)]
    threshold: Option<f64>,
    /// Over time, list every period of every device
    #[arg(long, conflicts_with = "threshold")]
    periods: bool,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    input: Input,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        if self.input.files.len() == 1 || self.input.options.every.is_some() || self.periods {
            ensure!(
                self.threshold.is_none(),
                "over time the threshold is learnt; --threshold is for comparing two files"
            );
            return history::report(&self.input, self.periods, &self.format);
        }
        let sets = self.input.load()?;
        let mut records = with_kind!(common_kind(&sets), T => self.pair::<T>(sets))?;
        records.sort_by(|(a, _), (b, _)| b.total_cmp(a));
        let records: Vec<_> = records.into_iter().map(|(_, record)| record).collect();
        self.format.print(&records, Style::Rows)
    }

    /// A record for each device, with the number to sort it by.
    fn pair<T: Value>(&self, sets: Vec<Set>) -> Result<Vec<(f64, Record)>> {
        let (is_common, others) = (sets[0].device.is_none() && sets[1].file > 0, sets.len() - 1);
        let mut stores = Store::<T>::all(sets)?;
        if is_common {
            stores[0].share_among(others)?;
        }
        let data = Store::all_data(&mut stores)?;
        let (before, after) = data.split_at(data.partition_point(|set| set.file == 0));
        let earlier: HashMap<_, _> = before.iter().map(|set| (set.device, set)).collect();
        let later: HashSet<_> = after.iter().map(|set| set.device).collect();
        let common = earlier.get(&None).filter(|_| is_common);
        ensure!(
            common.is_some() || later.iter().any(|device| earlier.contains_key(device)),
            "no device of {} is named in the later files",
            crate::input::label(&self.input.files[0])
        );
        let mut records = Vec::new();
        for set in after {
            let baseline = common.or(earlier.get(&set.device)).copied();
            records.push(self.judge(baseline, Some(set)).context(set.name.to_owned())?);
        }
        for set in before.iter().filter(|set| common.is_none() && !later.contains(&set.device)) {
            records.push(self.judge(Some(set), None)?);
        }
        Ok(records)
    }

    fn verdict(&self, distance: Interval, before: u64, after: u64) -> midq::Result<Verdict> {
        let is_chance =
            self.threshold.is_none() && distance.lower <= chance_distance(before, after, 0.05)?;
        Ok(match distance.verdict(self.threshold.unwrap_or(THRESHOLD))? {
            Verdict::Drifted if is_chance => Verdict::CannotTell,
            verdict => verdict,
        })
    }

    fn judge<T: Value>(
        &self,
        before: Option<&Data<T>>,
        after: Option<&Data<T>>,
    ) -> Result<(f64, Record)> {
        let bulk = Levels::new(&[[0.05, 0.95]])?;
        let measure =
            |(before, after)| midq::drift::between(&Bounded(before), &Bounded(after), bulk);
        let drift: Option<Drift<T>> = before.zip(after).map(measure).transpose()?;
        let distance = drift.as_ref().map(|drift| drift.cdf.distance);
        let sides = before.zip(after).zip(distance);
        let verdict = sides.map(|((before, after), distance)| {
            self.verdict(distance, before.count(), after.count())
        });
        let period =
            |set: Option<&Data<T>>| set.map(|set| Period::of(0, &Bounded(set))).transpose();
        let earlier = period(before)?;
        let fault = period(after)?.and_then(|later| later.fault(earlier.iter()));
        let verdict = match verdict.transpose()? {
            Some(Verdict::Drifted) => "drifted",
            Some(Verdict::NotDrifted) => "steady",
            Some(Verdict::CannotTell) => "unsure",
            None if before.is_none() => "new",
            None => "silent",
        };
        let set = after.or(before).expect("one side is there");
        let bounds = |interval: Option<Interval>, scale| match interval {
            Some(interval) => Cell::bounds(interval.lower, interval.upper, scale),
            None => [Cell::none(), Cell::none()],
        };
        let [distance_lower, distance_upper] = bounds(distance, 0.1);
        let moved = drift.as_ref().map(|drift| &drift.quantiles);
        let [shift_lower, shift_upper] = bounds(moved.map(|moved| moved.shift), set.spread());
        let largest = moved.and_then(|moved| moved.largest);
        let median = |set: Option<&Data<T>>| set.map(|set| usual_quantile(set, 0.5)).transpose();
        let name = set.device.filter(|_| self.input.files.len() == 2).unwrap_or(set.name);
        let mut record = vec![
            ("name", Cell::name(name)),
            ("verdict", fault.map_or(Cell::name(verdict), |(condition, _)| Cell::word(condition))),
            ("distance_lower", distance_lower),
            ("distance_upper", distance_upper),
            ("shift_lower", shift_lower),
            ("shift_upper", shift_upper),
            ("shift_direction", largest.map(|shift| Cell::word(shift.direction)).into()),
            ("shift_level", largest.map(|shift| Cell::measure(shift.level, 10.0)).into()),
            ("median_before", median(before)?.into()),
            ("median_after", median(after)?.into()),
        ];
        record.extend(history::pile_fields(fault.map(|(_, pile)| pile)));
        // A distance is at most 1, so plain faults come before every drift.
        let rank = match (after, fault) {
            (None, _) => 4.0,
            (_, Some((_, pile))) => 2.0 + pile.share,
            _ => distance.map_or(-1.0, |distance| distance.lower),
        };
        Ok((rank, record))
    }
}
