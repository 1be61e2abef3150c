//! Judging a device's periods against its earlier ones.

use super::fleet::{FULL, Fleet, MEMORY, fill};
use super::period::Period;
use super::{Condition, Finding};
use crate::distributions::median;
use crate::elements::{Error, Result};

/// However alike a device's periods are, a move of less than this share of its spread is no drift.
const LEAST_MOVE: f64 = 0.1;

impl Fleet {
    /// Writes a finding for each period of one device's `history`, whose numbers ascend.
    pub fn judge(&self, history: &[Period], findings: &mut [Finding]) -> Result<()> {
        Error::BufferTooSmall.unless(findings.len() >= history.len())?;
        Error::InvalidParameter.unless(history.is_sorted_by(|a, b| a.number < b.number))?;
        let mut counts = [0.0; MEMORY];
        let spaced = history.iter().step_by(history.len().div_ceil(MEMORY).max(1));
        let usual_count = median(fill(&mut counts, spaced.map(|period| period.count as f64)))?;
        let is_full = |period: &Period| period.count as f64 >= FULL * usual_count;

        for (index, period) in history.iter().enumerate() {
            let start = index.saturating_sub(MEMORY);
            let recent = history[start..index].iter().zip(&findings[start..index]);
            let recent = recent.filter(|(earlier, _)| is_full(earlier));
            // A change that has lasted through the whole memory is the device's new level.
            let has_healthy = recent.clone().any(|(_, finding)| !finding.condition.is_sick());
            let usual = recent.filter(move |(_, finding)| match finding.condition {
                Condition::Drifted => !has_healthy,
                condition => !condition.is_sick(),
            });
            let usual = usual.map(|(earlier, _)| earlier);
            let mut finding = self.compare(period, is_full(period), usual.clone());
            let stuck = || period.repeats(&history[..index]).map(|pile| (Condition::Stuck, pile));
            if let Some((condition, pile)) = period.fault(usual).or_else(stuck) {
                (finding.condition, finding.pile) = (condition, Some(pile));
            }
            findings[index] = Finding { silence: self.silence(history, index), ..finding };
        }

        let sound = history.iter().zip(&*findings).rev();
        let sound = sound.filter(|(period, finding)| is_full(period) && finding.pile.is_none());
        if let Some((since, score)) = self.creep(sound.map(|(period, _)| period)) {
            let crept = history.iter().zip(findings).filter(|(period, _)| period.number > since);
            for (_, finding) in crept.filter(|(_, finding)| finding.pile.is_none()) {
                (finding.condition, finding.score) = (Condition::Creeping, score);
            }
        }
        Ok(())
    }

    /// The furthest that a quantile may stray by chance, from a device's own sum of `squares`.
    fn threshold(&self, level: usize, spread: f64, squares: f64, degrees: usize) -> f64 {
        let (shared, total) = (self.wander[level] * spread, degrees + self.weight);
        let variance = (squares + self.weight as f64 * shared * shared) / total.max(1) as f64;
        match self.limits[total.min(self.limits.len() - 1)] {
            f64::INFINITY => f64::INFINITY,
            limit => (limit * libm::sqrt(variance)).max(LEAST_MOVE * spread),
        }
    }

    /// Holds each quantile against Student's prediction interval from the `usual` periods.
    fn compare<'a>(
        &self,
        period: &Period,
        is_full: bool,
        usual: impl Iterator<Item = &'a Period> + Clone,
    ) -> Finding {
        let count = usual.clone().count();
        if count == 0 {
            return Finding::default();
        }
        let means = [0, 1, 2].map(|level| mean(usual.clone().map(|p| p.quantiles[level])));
        let spread = mean(usual.clone().map(Period::spread));
        let thresholds = [0, 1, 2].map(|level| {
            let squares = usual.clone().map(|p| square(p.quantiles[level] - means[level])).sum();
            self.threshold(level, spread, squares, count - 1) * libm::sqrt(1.0 + 1.0 / count as f64)
        });
        let median = period.quantiles[1];
        let moves = match is_full {
            true => [0, 1, 2].map(|level| (period.quantiles[level] - means[level]).abs()),
            // Part of a period may lie anywhere within a whole one.
            false => [means[0] - median, 0.0, median - means[2]],
        };
        let score = (0..3).map(|level| moves[level] / thresholds[level]).fold(0.0, f64::max);
        let condition = match score > 1.0 {
            true => Condition::Drifted,
            false if thresholds[1].is_finite() => Condition::Steady,
            false => Condition::Unsure,
        };
        // Periods that were all one value give no scale to judge a move by.
        let is_scaled = thresholds.iter().any(|&threshold| threshold > 0.0) || score == 0.0;
        let (condition, score) =
            if is_scaled { (condition, score) } else { (Condition::Unsure, 0.0) };
        Finding { condition, score, usual_median: Some(means[1]), ..Finding::default() }
    }

    /// The start and score of the stretch, up to the latest period, over which a line through the
    /// medians rises or falls furthest beyond the threshold. `periods` go from the latest back.
    fn creep<'a>(&self, periods: impl Iterator<Item = &'a Period> + Clone) -> Option<(i64, f64)> {
        const SHORTEST: usize = 5;
        /// If two steps make more of the change than this, it was a jump.
        const MOST_SUDDEN: f64 = 0.75;
        let all = periods.clone().count();
        let longer = |&length: &usize| (length < all).then(|| (length + length / 4).min(all));
        let lengths = core::iter::successors((all >= SHORTEST).then_some(SHORTEST), longer);
        let stretch = |length: usize| {
            let stretch = periods.clone().take(length);
            let (last, first) = (stretch.clone().next()?, stretch.clone().last()?);
            let points =
                stretch.clone().map(|p| (p.number.abs_diff(first.number) as f64, p.quantiles[1]));
            let (mid_x, mid_y) =
                (mean(points.clone().map(|p| p.0)), mean(points.clone().map(|p| p.1)));
            let centred = points.clone().map(|(x, y)| (x - mid_x, y - mid_y));
            let slope = mean(centred.clone().map(|(x, y)| x * y))
                / mean(centred.clone().map(|(x, _)| x * x));
            let squares = centred.map(|(x, y)| square(y - slope * x)).sum();
            let steps =
                points.clone().zip(points.skip(1)).map(|(a, b)| (a.1 - b.1) * slope.signum());
            let [largest, second] =
                steps.fold([0.0f64; 2], |[a, b], step| [a.max(step), b.max(a.min(step))]);
            let net = (last.quantiles[1] - first.quantiles[1]) * slope.signum();
            let threshold =
                self.threshold(1, mean(stretch.map(Period::spread)), squares, length - 2);
            let score = slope.abs() * last.number.abs_diff(first.number) as f64 / threshold;
            (score > 1.0 && largest + second <= MOST_SUDDEN * net).then_some((first.number, score))
        };
        lengths.filter_map(stretch).max_by(|a, b| a.1.total_cmp(&b.1))
    }
}

fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}

fn square(value: f64) -> f64 {
    value * value
}
