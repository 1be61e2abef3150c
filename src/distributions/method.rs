//! The definitions of a sample quantile, as places among the order statistics.

use super::interpolate::{Blend, Weight};
use super::ranked::Run;
use crate::elements::wide::wide_quotient;
use crate::elements::{Element, Error, Probability, Result, check_count};

/// Which sample quantile to take. Below, `x(1) ≤ … ≤ x(n)` is the sorted data.
///
/// The numbers are the C API's codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Method {
    /// `x(⌈np⌉)`, the nearest rank.
    Left = 10,
    /// `x(⌊np⌋ + 1)`.
    Right = 11,
    /// Parzen's continuous quantile, which resolves tied data more finely than its step.
    Mid = 12,
    /// The default of NumPy, R and spreadsheets: `x(j)` lies at `(j − 1) / (n − 1)`.
    Linear = 13,
    /// Hyndman and Fan's type 1, the same as `Left`.
    Hf1 = 1,
    /// Type 2: the mean of `Left` and `Right`.
    Hf2 = 2,
    /// Type 3: `x(np)`, with `np` rounded half to even.
    Hf3 = 3,
    /// Type 4: `x(j)` lies at `j / n`.
    Hf4 = 4,
    /// Type 5, Hazen's: `x(j)` lies at `(j − ½) / n`.
    Hf5 = 5,
    /// Type 6, Weibull's: `x(j)` lies at `j / (n + 1)`.
    Hf6 = 6,
    /// Type 7, the same as `Linear`.
    Hf7 = 7,
    /// Type 8, about median-unbiased: `x(j)` lies at `(j − ⅓) / (n + ⅓)`.
    Hf8 = 8,
    /// Type 9, Blom's: `x(j)` lies at `(j − ⅜) / (n + ¼)`.
    Hf9 = 9,
}

impl Method {
    /// Every method, in the order of their codes, which begin at 1.
    pub const ALL: [Self; 13] = {
        use Method::*;
        [Hf1, Hf2, Hf3, Hf4, Hf5, Hf6, Hf7, Hf8, Hf9, Left, Right, Mid, Linear]
    };

    /// Whether every answer is one of the data's values: `Left`, `Right`, `Hf1` and `Hf3`.
    pub const fn picks_element(self) -> bool {
        matches!(self, Self::Left | Self::Right | Self::Hf1 | Self::Hf3)
    }
}

/// A method's rank is `(start + p × (span × count + extra)) / span`: all integers, as the rank rule
/// needs.
#[derive(Clone, Copy)]
struct Rule {
    start: u8,
    extra: i8,
    span: u8,
    rounding: Rounding,
}

/// How a rank becomes one order statistic or two.
#[derive(Clone, Copy)]
enum Rounding {
    /// It interpolates.
    None,
    Up,
    /// To the next whole rank that is greater.
    Past,
    /// The mean of those two.
    UpAndPast,
    /// With halves to the even side.
    Nearest,
}

impl Rule {
    const fn of(method: Method) -> Self {
        use Method::*;
        let (start, extra, span, rounding) = match method {
            Left | Hf1 | Mid => (0, 0, 2, Rounding::Up),
            Right => (0, 0, 2, Rounding::Past),
            Hf2 => (0, 0, 2, Rounding::UpAndPast),
            Hf3 => (0, 0, 2, Rounding::Nearest),
            Hf4 => (0, 0, 2, Rounding::None),
            Hf5 => (1, 0, 2, Rounding::None),
            Hf6 => (0, 2, 2, Rounding::None),
            Linear | Hf7 => (2, -2, 2, Rounding::None),
            Hf8 => (1, 1, 3, Rounding::None),
            Hf9 => (3, 2, 8, Rounding::None),
        };
        Self { start, extra, span, rounding }
    }
}

/// As a table, the rules take a third of the flash that they do as branches.
const RULES: [Rule; Method::ALL.len()] = {
    let (mut rules, mut index) = ([Rule::of(Method::Left); Method::ALL.len()], 0);
    while index < rules.len() {
        assert!(Method::ALL[index] as usize == index + 1);
        rules[index] = Rule::of(Method::ALL[index]);
        index += 1;
    }
    rules
};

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
    /// The rank times `span`, rounded down.
    steps: u64,
    remainder: u64,
    offset: u8,
    span: u8,
    needs_upper: bool,
    is_mid: bool,
}

impl Location {
    #[inline(always)]
    pub fn new(count: u64, p: impl Probability, method: Method) -> Result<Self> {
        check_count(count)?;
        if p.is_half() && matches!(method, Method::Linear | Method::Left) {
            // Medians are most of what is asked of short data, where the general rule would show.
            let needs_upper = method == Method::Linear && count.is_multiple_of(2);
            return Ok(Self {
                index: (count - 1) / 2,
                steps: count,
                remainder: 0,
                offset: 1,
                span: 2,
                needs_upper,
                is_mid: false,
            });
        }
        Self::by_rule(count, p, method)
    }

    /// [`new`](Self::new) without its short cut, for a count that has been checked.
    #[cfg_attr(vector_kernels, inline(always))]
    pub fn by_rule(count: u64, p: impl Probability, method: Method) -> Result<Self> {
        #[inline(never)]
        fn by_any_rule(count: u64, p: impl Probability, method: Method) -> Result<Location> {
            Location::apply_rule(count, p, method)
        }
        // A host has room for copies in which the usual rules are constants.
        match method {
            _ if !cfg!(vector_kernels) => Self::apply_rule(count, p, method),
            Method::Linear => Self::apply_rule(count, p, Method::Linear),
            Method::Left => Self::apply_rule(count, p, Method::Left),
            _ => by_any_rule(count, p, method),
        }
    }

    #[inline(always)]
    fn apply_rule(count: u64, p: impl Probability, method: Method) -> Result<Self> {
        let Rule { start, extra, span, rounding } = RULES[method as usize - 1];
        // Shifting and adding keeps a routine for multiplication out of firmware.
        let spans =
            if span == 8 { count << 3 } else { 2 * count + if span == 3 { count } else { 0 } };
        let product = p.of(spans.wrapping_add_signed(extra.into()))?;
        let steps = product.floor + u64::from(start);
        let floor = wide_quotient(0, steps, span.into());
        let mut offset = (steps as u8).wrapping_sub((floor as u8).wrapping_mul(span));
        let is_between = offset > 0 || !product.is_whole;
        let (rounds_up, mut needs_upper) = match rounding {
            Rounding::None => (false, is_between),
            Rounding::Up => (is_between, false),
            Rounding::Past => (true, false),
            Rounding::UpAndPast => {
                offset = 1;
                (is_between, !is_between)
            }
            Rounding::Nearest => (offset > 0 && (!product.is_whole || floor % 2 == 1), false),
        };
        let mut index = floor.wrapping_sub(u64::from(!rounds_up));
        if index >= count - 1 {
            // There is only one value to take below the first rank, and from the last on.
            (index, needs_upper) = (if (index as i64) < 0 { 0 } else { count - 1 }, false);
        }
        let (remainder, is_mid) = (product.remainder, method == Method::Mid);
        Ok(Self { index, steps, remainder, offset, span, needs_upper, is_mid })
    }

    /// Of the upper order statistic: the next one if it is needed, else the same.
    #[inline(always)]
    pub fn upper_index(&self) -> u64 {
        self.index + u64::from(self.needs_upper)
    }

    /// Both indices, for data in memory.
    #[inline(always)]
    pub fn indices(&self) -> [usize; 2] {
        [self.index as usize, self.upper_index() as usize]
    }

    /// Whether the answer depends on ties too.
    #[inline(always)]
    pub fn is_mid(&self) -> bool {
        self.is_mid
    }

    /// The answer's place between the two order statistics, for any method but the mid-quantile.
    #[inline(always)]
    pub fn weight(&self) -> Weight {
        Weight { offset: self.offset.into(), span: self.span.into(), remainder: self.remainder }
    }

    /// The index of the answer, for a method that picks an element.
    #[inline]
    pub fn of_element(count: u64, p: impl Probability, method: Method) -> Result<u64> {
        Error::NeedsInterpolation.unless(method.picks_element())?;
        Ok(Self::new(count, p, method)?.index)
    }

    /// The quantile, given the order statistics at `index` and `upper_index`.
    #[inline(always)]
    pub fn blend<T: Element>(&self, [lower, upper]: [T; 2], ties: &impl Ties<T>) -> Blend<T> {
        let Self { steps, remainder, .. } = *self;
        if !self.is_mid {
            return Blend { lower, upper, weight: self.weight() };
        }
        // `steps` is 2np, and in those units a run's knot is at start + end.
        let is_above = |run: &Run<T>| steps >= run.start + run.end;
        let [own, other] = ties.runs(lower, is_above);
        let (lower, upper, low, high) = if is_above(&own) {
            (lower, other.value, own, other)
        } else {
            (other.value, lower, other, own)
        };
        let offset = steps.wrapping_sub(low.start + low.end);
        Blend { lower, upper, weight: Weight { offset, span: high.end - low.start, remainder } }
    }
}

/// Where the plotting-position family with parameter `a` in \[0, 1\] puts the value at `index`
/// (from 0) among `count`: `(index + 1 − a) / (count + 1 − 2a)`, or ½ for a lone value.
///
/// ```
/// assert_eq!(midq::plotting_position(10, 0, 0.5)?, 0.05);
/// # Ok::<(), midq::Error>(())
/// ```
pub fn plotting_position(count: u64, index: u64, a: f64) -> Result<f64> {
    check_count(count)?;
    Error::IndexOutOfRange.unless(index < count)?;
    Error::InvalidParameter.unless((0.0..=1.0).contains(&a))?;
    if count == 1 {
        return Ok(0.5);
    }
    Ok((index as f64 + (1.0 - a)) / ((count - 1) as f64 + 2.0 * (1.0 - a)))
}
