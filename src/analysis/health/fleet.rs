//! What devices have in common, which stands in for a history that is still short.

use super::period::Period;
use crate::distributions::median;
use crate::distributions::models::Student;
use crate::elements::{Error, Result};

/// How many earlier periods a period is compared with: of days, four whole weeks.
pub(super) const MEMORY: usize = 28;
/// The fleet counts for as much as this many of a device's own periods.
const MOST_WEIGHT: usize = 6;
/// A period with less than this share of the usual readings may cover only part of a daily cycle.
pub(super) const FULL: f64 = 0.8;

/// How much healthy devices vary, and how often they miss a period.
#[derive(Clone, Debug)]
pub struct Fleet {
    /// The standard deviation of each quantile from period to period, in units of the spread.
    pub(super) wander: [f64; 3],
    /// The degrees of freedom that `wander` is worth.
    pub(super) weight: usize,
    /// Student's quantile for each number of degrees of freedom, which is infinite for too few.
    pub(super) limits: [f64; MEMORY + MOST_WEIGHT],
    /// The last period in which every device was due.
    end: i64,
    /// Periods from each device's first to its last, and those of them without readings.
    due: f64,
    missed: f64,
}

impl Fleet {
    /// Learns from each device's periods, whose numbers ascend. A device may be a fleet by itself.
    /// `scratch` needs an element for every period.
    pub fn learn<H: AsRef<[Period]>>(devices: &[H], scratch: &mut [f64]) -> Result<Self> {
        /// The median distance between two standard normal values.
        const MEDIAN_STEP: f64 = 0.9539;
        let histories = || devices.iter().map(AsRef::as_ref);
        let pairs = || histories().flat_map(|history| history.iter().zip(history.iter().skip(1)));
        let count = histories().map(<[Period]>::len).sum::<usize>();
        Error::Empty.unless(count > 0)?;
        Error::BufferTooSmall.unless(scratch.len() >= count)?;
        Error::InvalidParameter.unless(pairs().all(|(a, b)| a.number < b.number))?;

        let (mut wander, mut steps) = ([0.0; 3], 0);
        for (level, wander) in wander.iter_mut().enumerate() {
            let step = |(a, b): (&Period, &Period)| {
                (b.quantiles[level] - a.quantiles[level]).abs() / a.spread()
            };
            let found = fill(scratch, pairs().map(step).filter(|step| step.is_finite()));
            steps = found.len();
            *wander = median(found).unwrap_or(0.0) / MEDIAN_STEP;
        }
        // The more devices there are, the more chances of a false alarm, so each gets fewer.
        let tail = (0.0025 / devices.len() as f64).max(1e-4);
        let mut limits = [f64::INFINITY; MEMORY + MOST_WEIGHT];
        for (degrees, limit) in (0..).zip(&mut limits).skip(3) {
            *limit = -Student::new(degrees)?.quantile(tail)?;
        }
        let missed: f64 =
            pairs().map(|(a, b)| counted((b.number.abs_diff(a.number) - 1) as f64)).sum();
        let (weight, end) = ((steps / 2).min(MOST_WEIGHT), last_due(devices, scratch)?);
        Ok(Self { wander, weight, limits, end, due: count as f64 + missed, missed })
    }

    /// How many periods of silence follow `history[index]`, or 0 for a gap that may be chance.
    pub(super) fn silence(&self, history: &[Period], index: usize) -> u64 {
        /// Devices that miss fewer periods than this are expected in every one.
        const RELIABLE: f64 = 0.01;
        const FALSE_ALARMS: f64 = 0.002;
        let Some(period) = history.get(index) else { return 0 };
        let next = history.get(index + 1).map(|next| next.number - 1);
        let gap = next.unwrap_or(self.end).saturating_sub(period.number).max(0) as f64;
        let own = if next.is_some() { counted(gap) } else { 0.0 };
        let span = history.first().map_or(0, |first| period.number.abs_diff(first.number)) as f64;
        // A device that sends less often than the rest is held to its own rate.
        let rate =
            ((self.missed - own) / (self.due - own)).max(1.0 - (index as f64 + 1.0) / (span + 1.0));
        let chances = history.len() as f64;
        if rate <= RELIABLE || libm::pow(rate, gap) * chances < FALSE_ALARMS {
            gap as u64
        } else {
            0
        }
    }
}

/// Long gaps are outages or wrong clocks, and say little of how often periods are missed by chance.
fn counted(gap: f64) -> f64 {
    gap.min(2.0)
}

/// The last period, unless the data stops before its end.
fn last_due<H: AsRef<[Period]>>(devices: &[H], scratch: &mut [f64]) -> Result<i64> {
    let histories = || devices.iter().map(AsRef::as_ref);
    // One device with a wrong clock must not make all the others silent.
    let lasts = fill(scratch, histories().filter_map(|h| h.last().map(|last| last.number as f64)));
    let wrong = if lasts.len() > 2 { lasts.len().div_ceil(100) } else { 0 };
    let last = crate::order::select(lasts, lasts.len() - 1 - wrong)? as i64;
    let [(before, read_before), (present, read)] = [last.saturating_sub(1), last].map(|number| {
        let periods = histories().flatten().filter(|period| period.number == number);
        periods
            .fold((0.0, 0.0), |(devices, read), period| (devices + 1.0, read + period.count as f64))
    });
    // Where many devices are absent, those that send once a period may be yet to do so.
    let is_many_absent = present < FULL * before && before - present > 10.0;
    let is_cut_short = read * before < FULL * read_before * present || is_many_absent;
    Ok(last.saturating_sub(is_cut_short.into()))
}

pub(super) fn fill(scratch: &mut [f64], values: impl Iterator<Item = f64>) -> &mut [f64] {
    let length = scratch.iter_mut().zip(values).map(|(slot, value)| *slot = value).count();
    &mut scratch[..length]
}
