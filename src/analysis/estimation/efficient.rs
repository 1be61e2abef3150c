//! Location and scale by generalised least squares on quantiles.

use libm::sqrt;

use super::information::{Matrix, Node, Unknown, check_levels, is_regular};
use crate::analysis::precision::{check_integers_resolved, check_spread_resolved, finite_range};
use crate::analysis::shape::knots;
use crate::distributions::models::{Family, Model, Tails, normal};
use crate::distributions::{Discrete, Distribution};
use crate::elements::{Element, Error, Result, finite};
use crate::order;

/// Efficient estimates of location and scale.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Estimate {
    /// The given model, with the estimates in place of its unknown parameters.
    pub model: Model,
    /// Divided by the sample size, this is the estimates' large-sample covariance. A known
    /// parameter's entries are 0. Only [`efficient_estimate`] can have none.
    pub unit_covariance: Option<Matrix>,
    /// The [`information`](super::information) in the quantiles that were used.
    pub information: Matrix,
}

/// The normal equations, built one quantile at a time.
struct Equations {
    model: Model,
    standard: Model,
    normal: normal::Walk,
    unknown: Unknown,
    /// Values are measured from here, so that a large offset does not cancel.
    centre: f64,
    count: usize,
    last: Node,
    last_response: f64,
    information: Matrix,
    right_side: (f64, f64),
    /// The total size of the terms in the scale's right side, which shows if they have cancelled.
    scale_terms: f64,
}

impl Equations {
    fn new(model: &Model, unknown: Unknown) -> Result<Self> {
        Ok(Self {
            model: *model,
            standard: model.placed(0.0, 1.0)?,
            normal: normal::Walk::START,
            unknown,
            centre: model.location(),
            count: 0,
            last: Node::START,
            last_response: 0.0,
            information: Matrix::default(),
            right_side: (0.0, 0.0),
            scale_terms: 0.0,
        })
    }

    fn push(&mut self, level: Tails, value: f64) -> Result<()> {
        Error::Infinite.unless(value.is_finite())?;
        // Weights too small to move the level tell nothing.
        if self.last.level < level.lower && level.lower < 1.0 {
            if self.count == 0 && self.unknown != Unknown::Scale {
                self.centre = value;
            }
            self.count += 1;
            let node = match self.standard.family() {
                Family::Normal => Node::new(level, self.normal.at(level)),
                _ => Node::at(&self.standard, level)?,
            };
            self.advance(node, node.by_location * (value - self.centre));
        }
        Ok(())
    }

    #[inline]
    fn advance(&mut self, node: Node, response: f64) {
        let rate = (response - self.last_response) / (node.level - self.last.level);
        self.right_side.0 += rate * (node.by_location - self.last.by_location);
        let term = rate * (node.by_scale - self.last.by_scale);
        self.right_side.1 += term;
        self.scale_terms += term.abs();
        self.information = self.information.plus(self.last.gap_to(&node));
        (self.last, self.last_response) = (node, response);
    }

    fn solve(mut self) -> Result<Estimate> {
        self.unknown.check_enough(self.count)?;
        self.advance(Node::END, 0.0);
        let (k, (first, second)) = (self.information.finite()?, self.right_side);
        let (determinant, none) = (k.positive_determinant(self.unknown)?, Matrix::default());
        let inverse = match self.unknown {
            Unknown::Location => Matrix { location: 1.0, ..none },
            Unknown::Scale => Matrix { scale: 1.0, ..none },
            Unknown::Both => Matrix { location: k.scale, cross: -k.cross, scale: k.location },
        }
        .times(1.0 / determinant);
        let (shift, scale) = match self.unknown {
            Unknown::Location => {
                (inverse.location * (first - k.cross * self.model.scale()), self.model.scale())
            }
            _ => (
                inverse.location * first + inverse.cross * second,
                finite(inverse.cross * first + inverse.scale * second)?,
            ),
        };
        Error::AllTied.unless(scale != 0.0)?;
        let is_rounding = self.unknown == Unknown::Scale && second <= 1e-12 * self.scale_terms;
        Error::Undefined.unless(scale > 0.0 && !is_rounding)?;
        Ok(Estimate {
            model: self.model.placed(finite(self.centre + shift)?, scale)?,
            unit_covariance: Some(inverse.times(scale).times(scale).finite()?),
            information: k,
        })
    }
}

/// Estimates from the `values` of a sample's quantiles at ascending `levels`, in O(k). The model
/// supplies the family and whichever parameter is known.
pub fn estimate_from_quantiles(
    model: &Model,
    unknown: Unknown,
    levels: &[f64],
    values: &[f64],
) -> Result<Estimate> {
    Error::LengthMismatch.unless(levels.len() == values.len())?;
    check_levels(levels)?;
    order::check_no_nan(values)?;
    Error::NotSorted.unless(values.iter().zip(values.iter().skip(1)).all(|(a, b)| a <= b))?;
    let mut equations = Equations::new(model, unknown)?;
    for (&level, &value) in levels.iter().zip(values) {
        equations.push(Tails::below(level), value)?;
    }
    equations.solve()
}

/// [`estimate_from_quantiles`] for a distribution's mid-quantiles, in O(k log n).
pub fn estimate_at_levels(
    distribution: &impl Distribution,
    model: &Model,
    unknown: Unknown,
    levels: &[f64],
) -> Result<Estimate> {
    distribution.require_exact()?;
    check_levels(levels)?;
    check_spread_resolved(distribution)?;
    let mut equations = Equations::new(model, unknown)?;
    for &level in levels {
        equations.push(Tails::below(level), distribution.mid_quantile(level)?)?;
    }
    equations.solve()
}

/// Estimates from every distinct value, in O(n). The model's support holds them all, if the unknown
/// parameters allow it.
///
/// Heavily tied data is taken to be rounded to the nearest step, and the model is that of the values
/// before rounding. Two distinct values are then too few for both parameters.
///
/// Where the model's information is infinite, as for a uniform law, the extreme values decide the
/// estimate. Large-sample theory then does not hold, and there is no covariance.
///
/// ```
/// use midq::estimation::{Unknown, efficient_estimate};
/// use midq::models::{Family, Model};
///
/// let sample = midq::Sorted::new(&[9, 10, 11, 21, 26, 48, 56, 60, 60, 99])?;
/// let fit = efficient_estimate(&sample, &Model::standard(Family::Normal)?, Unknown::Both)?.model;
/// assert!((fit.location() - 39.910287).abs() < 1e-6 && (fit.scale() - 29.245599).abs() < 1e-6);
/// # Ok::<(), midq::Error>(())
/// ```
pub fn efficient_estimate(
    distribution: &impl Discrete,
    model: &Model,
    unknown: Unknown,
) -> Result<Estimate> {
    distribution.require_exact()?;
    check_integers_resolved(distribution)?;
    let mut equations = Equations::new(model, unknown)?;
    let (least, greatest) = finite_range(distribution)?;
    let (count, total) = (distribution.sample_size().unwrap_or(0), distribution.total());
    Error::AllTied.unless(least != greatest || count <= 1 || unknown != Unknown::Both)?;
    if least != greatest && is_coarse(distribution, count)? {
        // Halfway between two readings, rounding does not change the cdf.
        for (low, high) in distribution.atoms().zip(distribution.atoms().skip(1)) {
            let level = Tails { lower: low.through / total, upper: (total - low.through) / total };
            equations.push(level, low.value.to_f64().midpoint(high.value.to_f64()))?;
        }
    } else {
        knots(distribution).try_for_each(|(knot, value)| equations.push(knot, value))?;
    }
    let margin = Tails::below(0.5 / count.max(equations.count as u64) as f64);
    let estimate = equations.solve()?;
    Ok(Estimate {
        model: covering(estimate.model, unknown, [least.to_f64(), greatest.to_f64()], margin)?,
        unit_covariance: estimate.unit_covariance.filter(|_| is_regular(model.family(), unknown)),
        ..estimate
    })
}

/// Whether reading each value at its knot would bias a scale by over half its standard error. If two
/// readings tie with chance t, that bias is about 1.6 t², and the error about 0.7 / √n.
fn is_coarse(sample: &impl Discrete, count: u64) -> Result<bool> {
    const PROBES: u8 = 32;
    if count < 2 {
        return Ok(false);
    }
    let (count, mut ties) = (count as f64, 0.0);
    for probe in 0..PROBES {
        let value = sample.left_quantile((f64::from(probe) + 0.5) / f64::from(PROBES))?;
        ties += (sample.pmf(value)? * count - 1.0) / (count - 1.0) / f64::from(PROBES);
    }
    Ok(1.6 * ties * ties > 0.35 / sqrt(count))
}

/// Moves any end of the support that leaves an extreme out, until `margin` lies beyond the extreme.
fn covering(
    mut model: Model,
    unknown: Unknown,
    [least, greatest]: [f64; 2],
    margin: Tails,
) -> Result<Model> {
    let standard = model.placed(0.0, 1.0)?;
    let (has_start, has_end) = model.family().has_ends();
    if has_start && unknown != Unknown::Scale && least <= model.location() {
        let location = least - model.scale() * standard.quantile_and_density(margin)?.0;
        model = model.placed(finite(location.min(least.next_down()))?, model.scale())?;
    }
    if has_end && unknown != Unknown::Location && model.location() + model.scale() <= greatest {
        let scale =
            (greatest - model.location()) / standard.quantile_and_density(margin.mirrored())?.0;
        model = model.placed(model.location(), finite(scale.next_up())?)?;
    }
    Ok(model)
}
