//! The model of a family that is closest, in quantile distance, to data or to another model.

use super::distance::QuantileDistance;
use super::levels::Levels;
use super::model_distance::{between_models, to_model};
use super::simplex;
use crate::analysis::estimation::Unknown;
use crate::analysis::precision::check_integers_resolved;
use crate::analysis::shape::quartile_fit;
use crate::distributions::models::Model;
use crate::distributions::{Discrete, Distribution};
use crate::elements::{Error, Result};

/// Which part of a [`QuantileDistance`] a fit minimises.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Criterion {
    /// The gap's integral.
    Integral,
    /// The greatest gap.
    Sup,
}

/// A minimum-distance fit. It starts from the model that agrees with the target a quarter and three
/// quarters of the way through the levels, and finds a local minimum, in at most 2,000 distances
/// and typically 40 to 200.
///
/// ```
/// use midq::comparison::DistanceFit;
/// use midq::models::{Family, Model};
///
/// let (cauchy, normal) = (Model::standard(Family::Cauchy)?, Model::standard(Family::Normal)?);
/// let closest = DistanceFit::new(cauchy).to_model(&normal)?;
/// assert!((closest.model.scale() - 0.654461).abs() < 1e-5);
/// # Ok::<(), midq::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct DistanceFit<'a> {
    /// The family, with its shapes and whichever of location and scale is known.
    pub model: Model,
    /// What to fit.
    pub unknown: Unknown,
    /// Where the two should agree.
    pub levels: Levels<'a>,
    /// What to minimise.
    pub criterion: Criterion,
}

/// The outcome of a [`DistanceFit`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Closest {
    /// The fitted model.
    pub model: Model,
    /// Its distance from the target.
    pub distance: QuantileDistance,
}

impl DistanceFit<'_> {
    /// Fits location and scale, by the integral over all levels.
    pub const fn new(model: Model) -> Self {
        Self { model, unknown: Unknown::Both, levels: Levels::ALL, criterion: Criterion::Integral }
    }

    /// Fits the family to data that is not all tied. Each distance costs O(n).
    pub fn to_data(&self, data: &impl Discrete) -> Result<Closest> {
        check_integers_resolved(data)?;
        self.search(data, |model, finds_sup| to_model(data, model, self.levels, finds_sup))
    }

    /// Fits the family to another model.
    pub fn to_model(&self, target: &Model) -> Result<Closest> {
        self.search(target, |model, finds_sup| {
            between_models(target, model, self.levels, finds_sup)
        })
    }

    /// Where a model misses the target altogether, the distance is flat and gives no direction.
    fn start(&self, target: &impl Distribution) -> Result<Model> {
        let by_quartiles = quartile_fit(target, self.model.family())?;
        let (standard, origin) = (self.model.placed(0.0, 1.0)?, self.model.location());
        let pair = |share| {
            let level = self.levels.level_at(share);
            Ok((standard.left_quantile(level)?, target.mid_quantile(level)?))
        };
        let by_levels = || {
            let ((low_x, low_y), (high_x, high_y)) = (pair(0.25)?, pair(0.75)?);
            if self.unknown == Unknown::Scale {
                let reach = (low_y - origin).abs().max((high_y - origin).abs());
                return standard.placed(origin, reach / low_x.abs().max(high_x.abs()));
            }
            let scale = match self.unknown {
                Unknown::Location => self.model.scale(),
                _ => (high_y - low_y) / (high_x - low_x),
            };
            standard.placed(low_y.midpoint(high_y) - scale * low_x.midpoint(high_x), scale)
        };
        // The target may be tied or infinite at those levels.
        Ok(by_levels().unwrap_or(by_quartiles))
    }

    fn search(
        &self,
        target: &impl Distribution,
        distance: impl Fn(&Model, bool) -> Result<QuantileDistance>,
    ) -> Result<Closest> {
        let plane = Plane::around(&self.start(target)?, self)?;
        let by_sup = self.criterion == Criterion::Sup;
        let objective = |place| {
            let distance = distance(&plane.model(place)?, by_sup)?;
            Ok(if by_sup { distance.sup } else { distance.integral })
        };
        let place = if self.unknown == Unknown::Both {
            simplex::in_plane(objective)?
        } else {
            // The plane ignores the coordinate of the parameter that is known.
            [simplex::along_line(|step| objective([step; 2]))?; 2]
        };
        let model = plane.model(place)?;
        Ok(Closest { model, distance: distance(&model, true)? })
    }
}

/// Coordinates for a family's models: how many interquartile ranges the median has moved, and the
/// logarithm of the scale's growth. Unlike location and scale, they hardly interact in a skewed law.
struct Plane<'a> {
    fit: &'a DistanceFit<'a>,
    scale: f64,
    median: f64,
    spread: f64,
    standard_median: f64,
}

impl<'a> Plane<'a> {
    fn around(start: &Model, fit: &'a DistanceFit<'a>) -> Result<Self> {
        Ok(Self {
            fit,
            scale: start.scale(),
            median: start.left_quantile(0.5)?,
            spread: start.left_quantile(0.75)? - start.left_quantile(0.25)?,
            standard_median: start.placed(0.0, 1.0)?.left_quantile(0.5)?,
        })
    }

    fn model(&self, [shift, growth]: [f64; 2]) -> Result<Model> {
        let DistanceFit { model, unknown, .. } = self.fit;
        let scale = match unknown {
            Unknown::Location => model.scale(),
            _ => self.scale * libm::exp(growth),
        };
        let location = match unknown {
            Unknown::Scale => model.location(),
            _ => self.median + shift * self.spread - scale * self.standard_median,
        };
        // A search that leaves the range of an f64 is following a slope with no minimum.
        model.placed(location, scale).map_err(|_| Error::NoConvergence)
    }
}
