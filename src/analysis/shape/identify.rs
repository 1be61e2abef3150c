//! Choosing a model for data.

use libm::{log, sqrt};

use super::cells::Cells;
use super::curves::with_scale;
use super::likelihood::{Likeliest, likeliest, shapes_in};
use crate::analysis::QuartileSummary;
use crate::distributions::Distribution;
use crate::distributions::models::{Family, Model};
use crate::elements::{Error, Result, finite};

/// How many families [`Profile::identify`] compares.
pub const FAMILIES: usize = 10;

/// Of those that fit equally well, the earlier is preferred. The shapes are placeholders.
const CANDIDATES: [Family; FAMILIES] = [
    Family::Normal,
    Family::Exponential,
    Family::Uniform,
    Family::Logistic,
    Family::Laplace,
    Family::Cauchy,
    Family::Lognormal(1.0),
    Family::Gamma(1.0),
    Family::Weibull(1.0),
    Family::Beta(1.0, 1.0),
];

/// The data can tell two models apart if their deviances differ by this much: odds of 20 to 1.
const TELLING: f64 = 6.0;
/// The normal law is the usual one, so another must beat it by this much: odds of about 4 to 1.
const HEAD_START: f64 = 3.0;
/// What a parameter gains by chance, twice over. It is Akaike's price, and the least that is asked.
const LEAST_PRICE: f64 = 2.0;
/// A model that lacks this much for each observation could be told from the data by a few dozen.
const GROSS: f64 = 0.1;
/// Data is called normal but for outliers only if the normal law lacks less than this. It lacks three
/// times as much of a logistic law.
const SLIGHT: f64 = 0.01;
/// Deviances this close are equal, but for where each search happened to stop.
const NEGLIGIBLE: f64 = 0.01;

/// Values at the levels 0.05, 0.10, … 0.95.
type Curve = [f64; 19];

/// A model fitted to data.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Fit {
    /// The family, with its location, scale and shapes.
    pub model: Model,
    /// The root mean square gap between its Q/Q curve and the data's, at 0.05, 0.10, … 0.95.
    pub gap: f64,
    /// False if the data's quantiles are a summary's estimates.
    pub is_exact: bool,
}

/// Which families suit some data.
///
/// ```
/// use midq::models::{Family, Model};
///
/// let noise = Model::new(Family::Normal, 20.0, 2.0)?;
/// let mut readings = [95.0; 103];
/// for (step, reading) in (0..100).zip(&mut readings) {
///     *reading = noise.quantile((f64::from(step) + 0.5) / 100.0)?;
/// }
/// let found = midq::shape::Profile::of(&midq::Sorted::new(&readings[..100])?)?.identify()?;
/// assert_eq!((found.fits[0].model.family(), found.normal_with_outliers), (Family::Normal, None));
///
/// let found = midq::shape::Profile::of(&midq::Sorted::new(&readings)?)?.identify()?;
/// assert!((found.normal_with_outliers.unwrap().scale() - 2.0).abs() < 0.1);
/// # Ok::<(), midq::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Identification {
    /// Each family's likeliest model. The first is the simplest that the data cannot tell from the
    /// best.
    pub fits: [Fit; FAMILIES],
    /// How many of them, from the first on, suit the data as well as the first. It is 0 if even
    /// the first is plainly wrong, as every family is for two distant peaks.
    pub suitable: usize,
    /// The normal law of the values within the fences, if that law and some outliers describe the
    /// data better than any family does.
    pub normal_with_outliers: Option<Model>,
}

/// A few dozen quantiles of a distribution, which is all that identifying a model needs. Taking them
/// costs O(log n); what follows does not depend on n.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Profile {
    scores: Curve,
    cells: Cells,
    is_exact: bool,
}

impl Profile {
    /// For a distribution whose values differ and whose 5% and 95% quantiles are finite.
    pub fn of(distribution: &impl Distribution) -> Result<Self> {
        let (scores, summary) = quartile_scores(distribution)?;
        let cells = Cells::of(distribution, &summary)?;
        Ok(Self { scores, cells, is_exact: distribution.is_exact() })
    }

    /// The model with the family's shapes and the data's lower and upper quartiles. Outliers do not
    /// move it, so they may lie beyond its support.
    pub fn fit(&self, family: Family) -> Result<Fit> {
        let (gap, own) = self.gap(family)?;
        let (from, to) = ((own.mid_quartile, own.iqr2), (self.cells.mid_quartile, self.cells.iqr2));
        let model = stretch(&Model::standard(family)?, from, to)?;
        Ok(Fit { model, gap, is_exact: self.is_exact })
    }

    /// The family's likeliest model, under which every finite value is possible. The shapes given
    /// are ignored. Those found stay within about 0.14 to 55 (Weibull), 0.007 to 7.4 (lognormal),
    /// 0.05 to 22,000 (gamma) and 0.14 to 1,100 (beta).
    pub fn fit_shapes(&self, family: Family) -> Result<Fit> {
        self.rated(likeliest(&self.cells, family)?.model)
    }

    /// The fits of [`identify`](Self::identify).
    pub fn rank(&self) -> Result<[Fit; FAMILIES]> {
        Ok(self.identify()?.fits)
    }

    /// Fits every family, and weighs each by Schwarz's criterion: a further parameter must lower the
    /// deviance by ln n.
    pub fn identify(&self) -> Result<Identification> {
        let mut found = [likeliest(&self.cells, Family::Normal)?; FAMILIES];
        for (slot, &family) in found.iter_mut().zip(&CANDIDATES).skip(1) {
            *slot = likeliest(&self.cells, family)?;
        }
        let trimmed = [[true, false], [false, true], [true, true]].map(|sides| {
            let (cells, set_aside) = self.cells.without_outliers(sides)?;
            let bulk = likeliest(&cells, Family::Normal).ok()?;
            self.cells.outreach(&bulk.model, sides).then_some((bulk, set_aside))
        });
        let trimmed = trimmed.iter().flatten().copied();

        let with_shapes = |fit: &Likeliest| (*fit, shapes_in(fit.model.family()));
        let count = self.telling_count(found.iter().map(with_shapes).chain(trimmed.clone()));
        let price = log(count).max(LEAST_PRICE);
        let cost = |fit: &Likeliest| match fit.model.family() {
            Family::Normal => count * fit.deviance - HEAD_START,
            family => count * fit.deviance + price * shapes_in(family) as f64,
        };
        let normal_cost = cost(&found[0]);
        sort_by_cost(&mut found, cost);
        let first = found[0];
        let suits = |fit: &Likeliest| count * (fit.deviance - first.deviance) < TELLING;
        sort_by_cost(&mut found, |fit| f64::from(u8::from(!suits(fit))));

        // Each cell that is set aside is a parameter. It must earn the full price from the plain
        // normal law, but once there are outliers, the simplest account of them need only fit as well.
        let mut best = (None, cost(&first));
        for (fit, cells) in trimmed.filter(|(fit, _)| !self.misses_by(fit, SLIGHT)) {
            let cost_at = |price: f64| count * fit.deviance + price * cells as f64;
            if cost_at(price) < normal_cost && cost_at(LEAST_PRICE) < best.1 {
                best = (Some(fit.model), cost_at(LEAST_PRICE));
            }
        }
        let mut fits = [self.rated(first.model)?; FAMILIES];
        for (slot, fit) in fits.iter_mut().zip(&found).skip(1) {
            *slot = self.rated(fit.model)?;
        }
        let suitable = if self.misses_by(&first, GROSS) {
            0
        } else {
            found.iter().filter(|fit| suits(fit)).count()
        };
        Ok(Identification { fits, suitable, normal_with_outliers: best.0 })
    }

    /// How many independent values the data is worth. It is fewer than there are if even the best
    /// model misses by more than chance, as it does a summary or a million real readings. Otherwise
    /// any shape parameter would seem to earn its place.
    fn telling_count(&self, fits: impl Iterator<Item = (Likeliest, usize)>) -> f64 {
        /// Stands for the sample size of a model or of real weights.
        const COUNTLESS: f64 = 1e9;
        let count = self.cells.count.map_or(COUNTLESS, |count| count as f64);
        let worth = |(fit, extras): (Likeliest, usize)| {
            let freedom = self.cells.cuts().len().saturating_sub(2 + extras);
            if freedom == 0 { 0.0 } else { freedom as f64 / fit.deviance }
        };
        match fits.map(worth).fold(0.0, f64::max) {
            0.0 => count,
            worth => worth.min(count),
        }
    }

    /// Whether a model lacks over this much for each observation, and far more than chance would
    /// explain, which is about 1 for each cut.
    fn misses_by(&self, fit: &Likeliest, deviance: f64) -> bool {
        let by_chance = self
            .cells
            .count
            .map_or(0.0, |count| (3.0 * self.cells.cuts().len() as f64 + TELLING) / count as f64);
        fit.deviance > deviance.max(by_chance)
    }

    fn rated(&self, model: Model) -> Result<Fit> {
        Ok(Fit { model, gap: self.gap(model.family())?.0, is_exact: self.is_exact })
    }

    /// The gap to a family's Q/Q curve, and the quartiles of its standard model.
    #[inline(never)]
    fn gap(&self, family: Family) -> Result<(f64, QuartileSummary)> {
        let (own, summary) =
            quartile_scores(&Model::standard(family)?).map_err(|_| Error::Overflow)?;
        let squares: f64 = own.iter().zip(&self.scores).map(|(a, b)| (a - b) * (a - b)).sum();
        Ok((finite(sqrt(squares / own.len() as f64))?, summary))
    }
}

/// The Q/Q curve, and the quartiles that scale it.
fn quartile_scores(distribution: &impl Distribution) -> Result<(Curve, QuartileSummary)> {
    let mut curve = Curve::default();
    for (value, step) in curve.iter_mut().zip(1..20u8) {
        *value = distribution.mid_quantile(f64::from(step) / 20.0)?;
    }
    let summary = QuartileSummary::from_quartiles([curve[4], curve[9], curve[14]])?;
    summary.check_resolves(distribution)?;
    let summary = with_scale(summary)?;
    for value in &mut curve {
        Error::Infinite.unless(value.is_finite())?;
        *value = summary.score(*value)?;
    }
    Ok((curve, summary))
}

/// A stable insertion sort, since the one in `core` recurses.
fn sort_by_cost(fits: &mut [Likeliest], cost: impl Fn(&Likeliest) -> f64) {
    for next in 1..fits.len() {
        for place in (0..next).rev() {
            match fits.get_mut(place..) {
                Some([earlier, later, ..]) if cost(later) < cost(earlier) - NEGLIGIBLE => {
                    core::mem::swap(earlier, later);
                }
                _ => break,
            }
        }
    }
}

/// Moves a standard model from one (mid-quartile, IQR2) to another.
fn stretch(standard: &Model, from: (f64, f64), to: (f64, f64)) -> Result<Model> {
    let scale = to.1 / from.1;
    standard.placed(to.0 - scale * from.0, scale).map_err(|_| Error::Overflow)
}

/// The model of this family that has the distribution's lower and upper quartiles. O(log n).
pub fn quartile_fit(distribution: &impl Distribution, family: Family) -> Result<Model> {
    distribution.require_exact()?;
    let (data, standard) =
        (with_scale(QuartileSummary::of(distribution)?)?, Model::standard(family)?);
    let own = QuartileSummary::of(&standard)?;
    stretch(&standard, (own.mid_quartile, own.iqr2), (data.mid_quartile, data.iqr2))
}
