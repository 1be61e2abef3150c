//! Quantiles of transformed data, without transforming the data.

use super::models::MAX_SAMPLE_SIZE;
use super::{Discrete, Method};
use crate::elements::{Element, Error, Probability, Result};

/// Which way a map runs. It may have flat stretches and jumps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Monotone {
    /// It never decreases.
    Increasing,
    /// It never increases.
    Decreasing,
}

/// The left or right quantile that the data would have after `map`, which is called once.
///
/// The other methods are refused, because they do not commute with such maps. For a model, map its
/// [`quantile`](crate::models::Model::quantile) or
/// [`upper_quantile`](crate::models::Model::upper_quantile).
///
/// ```
/// use midq::{Method, Monotone, Sorted, mapped_quantile};
///
/// let periods = Sorted::new(&[2u16, 4, 5, 8, 10])?;
/// let rate = |period| 1000.0 / f64::from(period);
/// assert_eq!(mapped_quantile(&periods, 0.2, Method::Left, Monotone::Decreasing, rate)?, 100.0);
/// # Ok::<(), midq::Error>(())
/// ```
pub fn mapped_quantile<D: Discrete, T: Element>(
    distribution: &D,
    p: impl Probability,
    method: Method,
    direction: Monotone,
    map: impl FnOnce(D::Value) -> T,
) -> Result<T> {
    distribution.require_exact()?;
    let image = map(match direction {
        Monotone::Decreasing => quantile_from_top(distribution, p, method)?,
        Monotone::Increasing if is_left(method)? => distribution.left_quantile(p)?,
        Monotone::Increasing => distribution.right_quantile(p)?,
    });
    Error::Nan.unless(!image.is_nan()).map(|()| image)
}

/// The left or right quantile with the data in descending order: the value that any decreasing map
/// takes to the quantile of the mapped data. Unlike a query at `1 − p`, it suffers no rounding.
pub fn quantile_from_top<D: Discrete>(
    distribution: &D,
    p: impl Probability,
    method: Method,
) -> Result<D::Value> {
    distribution.require_exact()?;
    let (is_left, share) = (is_left(method)?, p.real()?);
    if share == 0.0 || share == 1.0 {
        return distribution.left_quantile(1.0 - share);
    }
    let Ok(count) = distribution.sample_size() else {
        // Real weights resolve a few units in the last place of 1, and 1 − p is as good as that.
        const SLACK: f64 = 2.0 * f64::EPSILON;
        return match is_left {
            true => distribution.right_quantile((1.0 - share + SLACK).min(1.0)),
            false => distribution.left_quantile((1.0 - share - SLACK).max(0.0)),
        };
    };
    let product = p.of(count)?;
    let from_top = if is_left { product.ceil() } else { product.floor + 1 };
    order_statistic(distribution, count.saturating_sub(from_top) + 1)
}

/// The value at `rank`, from 1, of counted data.
pub(crate) fn order_statistic<D: Discrete>(distribution: &D, rank: u64) -> Result<D::Value> {
    let count = distribution.sample_size()?;
    Error::Overflow.unless(count <= MAX_SAMPLE_SIZE)?;
    distribution.left_quantile((rank as f64 - 0.5) / count as f64)
}

fn is_left(method: Method) -> Result<bool> {
    match method {
        Method::Left | Method::Hf1 => Ok(true),
        Method::Right => Ok(false),
        Method::Hf3 => Err(Error::InvalidParameter),
        _ => Err(Error::NeedsInterpolation),
    }
}
