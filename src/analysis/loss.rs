//! Hosseini's probability loss: distance measured in probability, whatever the units.

use core::cmp::Ordering;

use num_traits::{CheckedAdd, CheckedSub, One};

use crate::distributions::{Discrete, Distribution};
use crate::elements::{Element, Error, Point, Probability, Result, Sum};
use crate::order;

/// The probability strictly between `a` and `b`, in either order.
///
/// It does not change under a strictly monotone map of the data and the two points.
///
/// ```
/// use midq::{Point, Sorted};
///
/// let sample = Sorted::new(&[1, 2, 3, 3, 4, 4, 4, 5, 6, 6, 7])?;
/// assert_eq!(midq::loss(&sample, 4, 7)?, 3.0 / 11.0);
/// assert_eq!(midq::loss(&sample, Point::real(2.5), Point::real(4.5))?, 5.0 / 11.0);
/// # Ok::<(), midq::Error>(())
/// ```
pub fn loss<D: Distribution>(
    distribution: &D,
    a: impl Into<Point<D::Value>>,
    b: impl Into<Point<D::Value>>,
) -> Result<f64> {
    distribution.require_exact()?;
    let (a, b) = (distribution.split(a)?, distribution.split(b)?);
    let between = (b.below - a.through).max(a.below - b.through);
    Ok(if between > 0.0 { between / a.total } else { 0.0 })
}

/// The share of unsorted `data` that lies strictly between `a` and `b`, in O(n).
pub fn loss_unsorted<T: Element>(data: &[T], a: T, b: T) -> Result<f64> {
    Error::Empty.unless(!data.is_empty())?;
    order::check_no_nan(&[a, b])?;
    order::check_no_nan(data)?;
    let (lower, upper) = (a.key().min(b.key()), a.key().max(b.key()));
    let between = match (lower.checked_add(&One::one()), upper.checked_sub(&One::one())) {
        (Some(first), Some(last)) if first <= last => order::count_within(data, first, last),
        _ => 0,
    };
    Ok(between as f64 / data.len() as f64)
}

/// [`loss`], plus `penalty` if the two values differ. It is a metric once the penalty is positive
/// and at least the greatest mass of any one value.
pub fn penalised_loss<D: Distribution>(
    distribution: &D,
    a: D::Value,
    b: D::Value,
    penalty: f64,
) -> Result<f64> {
    check_penalty(penalty)?;
    Ok(loss(distribution, a, b)? + if a.key() == b.key() { 0.0 } else { penalty })
}

/// The mean [`penalised_loss`] between two independent draws. Without ties it nears ⅓ + `penalty`.
pub fn mean_loss(distribution: &impl Discrete, penalty: f64) -> Result<f64> {
    check_penalty(penalty)?;
    distribution.require_exact()?;
    let total = distribution.total();
    Error::Empty.unless(total > 0.0)?;
    // A value lies between the draws when one falls on each side of it. No term is negative.
    Ok(Sum::of(distribution.atoms().map(|atom| {
        let (below, above) = (atom.below / total, (total - atom.through) / total);
        atom.weight / total * (2.0 * below * above + penalty * (below + above))
    })))
}

fn check_penalty(penalty: f64) -> Result<()> {
    Error::InvalidParameter.unless((0.0..f64::INFINITY).contains(&penalty))
}

/// The [`loss`] between an estimate and the left quantile at `p`.
///
/// It is zero for a neighbouring value too, so report it with the [`rank_error`], which bounds it.
pub fn quantile_loss<D: Distribution>(
    distribution: &D,
    estimate: impl Into<Point<D::Value>>,
    p: impl Probability,
) -> Result<f64> {
    loss(distribution, estimate, distribution.left_quantile(p)?)
}

/// How far `p` is from the probabilities at which `estimate` is a quantile.
///
/// ```
/// let sample = midq::Sorted::new(&[10, 20, 30, 40])?;
/// assert_eq!(midq::rank_error(&sample, 20, 0.5)?, 0.0);
/// assert_eq!(midq::rank_error(&sample, 40, 0.5)?, 0.25);
/// # Ok::<(), midq::Error>(())
/// ```
pub fn rank_error<D: Distribution>(
    distribution: &D,
    estimate: impl Into<Point<D::Value>>,
    p: impl Probability,
) -> Result<f64> {
    distribution.require_exact()?;
    let (p, split) = (p.real()?, distribution.split(estimate)?);
    Ok((split.below / split.total - p).max(p - split.through / split.total).max(0.0))
}

/// The share of rows that lie strictly between corners `a` and `b` in every coordinate.
///
/// `rows` holds the rows one after another, each as long as a corner.
///
/// ```
/// let rows = [1, 1, /**/ 2, 5, /**/ 3, 3, /**/ 4, 2];
/// assert_eq!(midq::box_loss(&rows, &[1, 4], &[5, 1])?, 0.5);
/// # Ok::<(), midq::Error>(())
/// ```
pub fn box_loss<T: Element>(rows: &[T], a: &[T], b: &[T]) -> Result<f64> {
    Error::Empty.unless(!rows.is_empty() && !a.is_empty())?;
    Error::LengthMismatch.unless(a.len() == b.len() && rows.len().is_multiple_of(a.len()))?;
    [rows, a, b].into_iter().try_for_each(order::check_no_nan)?;
    let is_between = |(value, (a, b)): (&T, (&T, &T))| {
        let side = value.key().cmp(&a.key());
        side != Ordering::Equal && side == b.key().cmp(&value.key())
    };
    let is_inside = |row: &&[T]| row.iter().zip(a.iter().zip(b)).all(is_between);
    let rows = rows.chunks_exact(a.len());
    Ok(rows.clone().filter(is_inside).count() as f64 / rows.len() as f64)
}
