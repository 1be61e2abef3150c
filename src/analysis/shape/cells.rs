//! Data counted in a few cells, which keep nearly all that it says about a model.
//!
//! Each cut lies halfway between two neighbouring values, where rounding to the nearest step does
//! not change the cdf. The cuts are evenly spaced on a normal Q-Q plot, so that the tails count.

use super::slopes::Side;
use crate::analysis::QuartileSummary;
use crate::distributions::Distribution;
use crate::distributions::models::{Model, Tails, normal};
use crate::elements::{Element, Point, Result};

/// The most cuts between values.
const INNER_CUTS: usize = 25;
/// With one beyond each extreme. One more cell lies past the last.
pub(super) const MAX_CUTS: usize = INNER_CUTS + 2;
/// No cell is asked to hold a smaller share than this.
const LEAST_SHARE: f64 = 1e-9;
/// The share in each cell, and so in each tail, of data that is known only roughly.
const BULK_TAIL: f64 = 0.05;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(super) struct Cut {
    pub value: f64,
    /// The share of the data below it.
    pub below: f64,
}

/// One end of the data.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(super) struct End {
    /// The extreme value, or the outermost cut if that is infinite or has no mass.
    pub value: f64,
    /// The share in the outermost cell that holds any.
    pub share: f64,
    /// The share beyond Tukey's fence.
    outliers: f64,
    /// Whether the cell beyond the outermost cut is counted.
    pub is_counted: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(super) struct Cells {
    cuts: [Cut; MAX_CUTS],
    len: usize,
    pub low: End,
    pub high: End,
    /// A model should leave this share beyond each end: half an observation.
    pub margin: f64,
    pub count: Option<u64>,
    pub mid_quartile: f64,
    pub iqr2: f64,
}

/// The cut just above the left quantile at `level`.
#[inline(never)]
fn cut_above(data: &impl Distribution, level: f64) -> Result<Cut> {
    let value = data.left_quantile(level)?;
    let below = data.cdf(value)?;
    Ok(Cut { value: value.to_f64().midpoint(data.right_quantile(below)?.to_f64()), below })
}

/// Whether the outermost values on one side are each tied, and yet no even steps apart. They are then
/// not rounded readings but a summary's knots or uneven bins, with boundaries that nobody knows.
#[inline(never)]
fn ends_in_lumps(data: &impl Distribution, side: Side) -> Result<bool> {
    let mut value = data.left_quantile(if side == Side::Left { 0.0 } else { 1.0 })?;
    let mut last_gap = 0f64;
    for _ in 0..3 {
        let inner = match side {
            Side::Left => data.right_quantile(data.cdf(value)?)?,
            Side::Right => data.left_quantile(data.cdf_below(value)?)?,
        };
        let gap = inner.minus(value).abs();
        if !is_tied(data, data.pmf(value)?) || gap == 0.0 || (gap - last_gap).abs() < 0.01 * gap {
            return Ok(false);
        }
        (value, last_gap) = (inner, gap);
    }
    Ok(true)
}

fn is_tied(data: &impl Distribution, mass: f64) -> bool {
    data.known_count().is_some_and(|count| mass * count as f64 > 1.5)
}

impl Cells {
    pub fn of(data: &impl Distribution, summary: &QuartileSummary) -> Result<Self> {
        let end = |p: f64| {
            let value = data.left_quantile(p)?.to_f64();
            Ok(End { value, share: BULK_TAIL, outliers: 0.0, is_counted: true })
        };
        let mut cells = Self {
            cuts: [Cut::default(); MAX_CUTS],
            len: 0,
            low: end(0.0)?,
            high: end(1.0)?,
            margin: LEAST_SHARE,
            count: data.known_count(),
            mid_quartile: summary.mid_quartile,
            iqr2: summary.iqr2,
        };
        if !data.is_exact() || ends_in_lumps(data, Side::Left)? || ends_in_lumps(data, Side::Right)?
        {
            cells.cut_bulk(data)?;
        } else {
            cells.cut_between_values(data)?;
            cells.low.outliers = data.cdf_below(Point::real(summary.lower_fence))?;
            cells.high.outliers = data.survival(Point::real(summary.upper_fence))?;
        }
        let outermost = |cut: Option<&Cut>| cut.map_or(summary.mid_quartile, |cut| cut.value);
        if !cells.low.value.is_finite() {
            cells.low.value = outermost(cells.cuts().first());
        }
        if !cells.high.value.is_finite() {
            cells.high.value = outermost(cells.cuts().last());
        }
        Ok(cells)
    }

    /// For estimates, whose error can exceed the share in a tail: at mid-quantiles, short of the tails.
    fn cut_bulk(&mut self, data: &impl Distribution) -> Result<()> {
        for step in 1..20u8 {
            let below = BULK_TAIL * f64::from(step);
            self.push(Cut { value: data.mid_quantile(below)?, below });
        }
        Ok(())
    }

    fn cut_between_values(&mut self, data: &impl Distribution) -> Result<()> {
        let greatest = data.left_quantile(1.0)?;
        let (low_mass, high_mass) = (data.pmf(data.left_quantile(0.0)?)?, data.pmf(greatest)?);
        let [low, high] = [0.5 * low_mass, high_mass].map(|share| share.max(LEAST_SHARE));
        let first = cut_above(data, low)?;
        let last = cut_above(data, data.cdf_below(greatest)?.min(1.0 - LEAST_SHARE))?;
        (self.low.share, self.high.share) = (first.below, 1.0 - last.below);
        self.margin = self.count.map_or(low.min(0.5 * high), |count| 0.5 / count as f64);
        if low_mass == 0.0 {
            (self.low.value, self.high.value) = (first.value, last.value);
        }

        // Ties at an extreme stand for its own step, not for the whole tail of a model.
        if is_tied(data, low_mass) {
            self.push(Cut { value: self.low.value - (first.value - self.low.value), below: 0.0 });
        }
        let from = normal::quantile(Tails::below(low));
        let to = normal::quantile(Tails::above(high)).max(from);
        for step in 0..INNER_CUTS - 1 {
            let z = from + (to - from) * step as f64 / (INNER_CUTS - 1) as f64;
            let cut = cut_above(data, normal::tails(z).lower)?;
            if cut.below < last.below {
                self.push(cut);
            }
        }
        self.push(last);
        if is_tied(data, high_mass) {
            self.push(Cut { value: self.high.value + (self.high.value - last.value), below: 1.0 });
        }
        Ok(())
    }

    /// Adds a cut, unless it is infinite or the last one again.
    fn push(&mut self, cut: Cut) {
        let is_new = self.cuts().last().is_none_or(|last| last.below < cut.below);
        if let Some(slot) = self.cuts.get_mut(self.len).filter(|_| is_new && cut.value.is_finite())
        {
            (*slot, self.len) = (cut, self.len + 1);
        }
    }

    pub fn cuts(&self) -> &[Cut] {
        self.cuts.get(..self.len).unwrap_or_default()
    }

    /// The cells that hold no outlier on the chosen sides, and how many others there are. None if a
    /// chosen side has no outliers, or too few cells are left to show a shape.
    pub fn without_outliers(&self, [trims_low, trims_high]: [bool; 2]) -> Option<(Self, usize)> {
        const FEWEST_CUTS: usize = 4;
        let low = if trims_low { self.low.outliers } else { 0.0 };
        let high = if trims_high { self.high.outliers } else { 0.0 };
        if (trims_low, trims_high) != (low > 0.0, high > 0.0) {
            return None;
        }
        let mut kept = Self { len: 0, ..*self };
        (kept.low.is_counted, kept.high.is_counted) = (!trims_low, !trims_high);
        let is_inner = |cut: &&Cut| low <= cut.below && cut.below + high <= 1.0 + f64::EPSILON;
        self.cuts().iter().filter(is_inner).for_each(|&cut| kept.push(cut));
        let set_aside = self.len - kept.len + usize::from(trims_low) + usize::from(trims_high);
        (kept.len >= FEWEST_CUTS).then_some((kept, set_aside))
    }

    /// Whether, on each chosen side, some cut near or past the fence has over twice as much of the data
    /// beyond it as of the model. A tail that is merely too short has no outliers.
    pub fn outreach(&self, model: &Model, [low, high]: [bool; 2]) -> bool {
        let (mut has_low, mut has_high) = (!low, !high);
        for cut in self.cuts() {
            let Ok(Tails { lower, upper }) = model.tails_at(cut.value) else { continue };
            has_low |= cut.below <= 2.0 * self.low.outliers && cut.below > 2.0 * lower;
            has_high |=
                1.0 - cut.below <= 2.0 * self.high.outliers && 1.0 - cut.below > 2.0 * upper;
        }
        has_low && has_high
    }
}
