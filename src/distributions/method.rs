//! The definitions of a sample quantile, as places among the order statistics.

use super::interpolate::{Blend, Weight};
use super::ranked::Run;
use crate::elements::{Element, Error, MAX_COUNT, Probability, Product, Result};

/// Which sample quantile to take. Below, `x(1) ≤ … ≤ x(n)` is the sorted data.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Method {
    /// `x(⌈np⌉)`, the nearest rank.
    Left,
    /// `x(⌊np⌋ + 1)`.
    Right,
    /// Parzen's continuous quantile, which resolves tied data more finely than its step.
    Mid,
    /// The default of NumPy, R and spreadsheets: `x(j)` lies at `(j − 1) / (n − 1)`.
    Linear,
    /// Hyndman and Fan's type 1, the same as `Left`.
    Hf1,
    /// Type 2: the mean of `Left` and `Right`.
    Hf2,
    /// Type 3: `x(np)`, with `np` rounded half to even.
    Hf3,
    /// Type 4: `x(j)` lies at `j / n`.
    Hf4,
    /// Type 5, Hazen's: `x(j)` lies at `(j − ½) / n`.
    Hf5,
    /// Type 6, Weibull's: `x(j)` lies at `j / (n + 1)`.
    Hf6,
    /// Type 7, the same as `Linear`.
    Hf7,
    /// Type 8, about median-unbiased: `x(j)` lies at `(j − ⅓) / (n + ⅓)`.
    Hf8,
    /// Type 9, Blom's: `x(j)` lies at `(j − ⅜) / (n + ¼)`.
    Hf9,
}

impl Method {
    /// Whether every answer is one of the data's values: `Left`, `Right`, `Hf1` and `Hf3`.
    pub const fn picks_element(self) -> bool {
        matches!(self, Self::Left | Self::Right | Self::Hf1 | Self::Hf3)
    }
}

/// Finds runs of ties, which only the mid-quantile looks at.
pub(crate) trait Ties<T> {
    /// The run of `value` and the run next to it on the side that
    /// `look_above` picks. Where there is none, that is the same run again.
    fn runs(&self, value: T, look_above: impl Fn(&Run<T>) -> bool) -> [Run<T>; 2];
}

/// The order statistics that a quantile needs, and how to combine them.
#[derive(Clone, Copy)]
pub(crate) struct Location {
    /// Of the lower order statistic, from 0.
    pub index: u64,
    weight: Weight,
    /// For the mid-quantile, `2np` and `2n`.
    mid: Option<(Product, u64)>,
}

impl Location {
    pub fn new(count: u64, p: impl Probability, method: Method) -> Result<Self> {
        use Method::*;
        Error::Empty.unless(count > 0)?;
        Error::Overflow.unless(count <= MAX_COUNT)?;
        // The rank is (start + p × scale) / span, all in integers, so the rank rule can apply.
        let (start, scale, span) = match method {
            Left | Right | Mid | Hf1 | Hf2 | Hf3 | Hf4 => (0, 2 * count, 2),
            Hf5 => (1, 2 * count, 2),
            Hf6 => (0, 2 * count + 2, 2),
            Linear | Hf7 => (2, 2 * count - 2, 2),
            Hf8 => (1, 3 * count + 1, 3),
            Hf9 => (3, 8 * count + 2, 8),
        };
        let product = p.of(scale)?;
        let steps = start + product.floor;
        let floor = match span {
            2 => steps / 2,
            8 => steps / 8,
            _ => third(steps),
        };
        let excess = (!product.is_whole).then_some((scale, product.floor));
        let between = Weight { offset: steps - floor * span, span, excess };
        let (rank, weight) = match method {
            Left | Hf1 | Mid => (floor + u64::from(!between.is_zero()), Weight::ZERO),
            Hf2 if between.is_zero() => (floor, Weight { offset: 1, ..between }),
            Right | Hf2 => (floor + 1, Weight::ZERO),
            Hf3 if product.is_whole => (floor + (between.offset & floor), Weight::ZERO),
            Hf3 => (floor + between.offset, Weight::ZERO),
            _ => (floor, between),
        };
        Ok(Self {
            index: rank.min(count).saturating_sub(1),
            weight: if (1..count).contains(&rank) { weight } else { Weight::ZERO },
            mid: (method == Mid).then_some((product, scale)),
        })
    }

    /// Of the upper order statistic: the next one if it is needed, else the same.
    #[inline]
    pub fn upper_index(&self) -> u64 {
        self.index + u64::from(!self.weight.is_zero())
    }

    /// Both indices, for data in memory.
    #[inline]
    pub fn indices(&self) -> [usize; 2] {
        [self.index as usize, self.upper_index() as usize]
    }

    /// The index of the answer, for a method that picks an element.
    #[inline]
    pub fn of_element(count: u64, p: impl Probability, method: Method) -> Result<u64> {
        Error::NeedsInterpolation.unless(method.picks_element())?;
        Ok(Self::new(count, p, method)?.index)
    }

    /// The quantile, given the order statistics at `index` and `upper_index`.
    #[inline]
    pub fn blend<T: Element>(&self, [lower, upper]: [T; 2], ties: &impl Ties<T>) -> Blend<T> {
        let Some((product, scale)) = self.mid else {
            return Blend { lower, upper, weight: self.weight };
        };
        // In units of 1 / 2n, a run's knot is at start + end.
        let knot = |run: &Run<T>| run.start + run.end;
        let is_above = |run: &Run<T>| product.floor >= knot(run);
        let [own, other] = ties.runs(lower, is_above);
        let (lower, upper) = if is_above(&own) { (own, other) } else { (other, own) };
        let weight = Weight {
            offset: product.floor.saturating_sub(knot(&lower)),
            span: knot(&upper) - knot(&lower),
            excess: (!product.is_whole).then_some((scale, product.floor)),
        };
        Blend { lower: lower.value, upper: upper.value, weight }
    }
}

/// `steps / 3` by the series ¼ + ¹⁄₁₆ + …, which keeps 64-bit division out of firmware.
fn third(mut steps: u64) -> u64 {
    let mut quotient = 0;
    while steps > 3 {
        quotient += steps / 4;
        steps = steps / 4 + steps % 4;
    }
    quotient + u64::from(steps == 3)
}

/// Where the plotting-position family with parameter `a` in \[0, 1\] puts the value at `index`
/// (from 0) among `count`: `(index + 1 − a) / (count + 1 − 2a)`, or ½ for a lone value.
///
/// ```
/// assert_eq!(midq::plotting_position(0, 10, 0.5)?, 0.05);
/// # Ok::<(), midq::Error>(())
/// ```
pub fn plotting_position(index: u64, count: u64, a: f64) -> Result<f64> {
    Error::Empty.unless(count > 0)?;
    Error::IndexOutOfRange.unless(index < count)?;
    Error::InvalidParameter.unless((0.0..=1.0).contains(&a))?;
    if count == 1 {
        return Ok(0.5);
    }
    Ok((index as f64 + (1.0 - a)) / ((count - 1) as f64 + 2.0 * (1.0 - a)))
}
