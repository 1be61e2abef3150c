//! Hosseini's summaries of data that is too large or incomplete.

mod blocks;
mod imperfect;

#[cfg(feature = "ffi")]
pub(crate) use blocks::Tally;
pub use blocks::{Blocks, Coarse, Coarsening};
pub use imperfect::{with_contaminated, with_missing};

use crate::distributions::{Distribution, Ranked, Sorted};
use crate::elements::{Error, Ratio, Result};

/// An estimate of a quantile, with what is certain about it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Bracket<T> {
    /// The estimate.
    pub value: T,
    /// At most the true quantile. `None` if the data sets no such limit.
    pub lower: Option<T>,
    /// At least the true quantile. `None` if the data sets no such limit.
    pub upper: Option<T>,
    /// The estimate is a true quantile for some probability in this range.
    pub levels: [f64; 2],
    /// At least the estimate's [rank error](crate::rank_error), and so its [loss](crate::loss).
    pub rank_error: f64,
}

impl<T> Bracket<T> {
    /// `ranks` bound the true quantile among `data`, from 1. The estimate's level is no further
    /// below and above `p` than `reach` says.
    fn new(
        value: T,
        data: &impl Ranked<Item = T>,
        ranks: [u64; 2],
        p: f64,
        reach: [f64; 2],
    ) -> Self {
        let [lower, upper] = ranks.map(|rank| data.value_at(rank.checked_sub(1)?));
        // The bounds can be attained, so they need a margin for their own rounding and that of `p`.
        let margin = if reach == [0.0; 2] { 0.0 } else { 4.0 * f64::EPSILON };
        let [down, up] = reach.map(|reach| reach + margin);
        let levels = [(p - down).max(0.0), (p + up).min(1.0)];
        Self { value, lower, upper, levels, rank_error: down.max(up).min(1.0) }
    }
}

/// Fills `points` with the best summary of that many values: the left quantiles at the centres of
/// as many equal cells of probability.
///
/// With `m` points, the result's left quantile has a [loss](crate::loss) of at most `1 / 2m`, and
/// of `1 / 4m` on average over `p`. No other levels have a better worst case.
///
/// ```
/// use midq::{Distribution, Sorted};
///
/// let sample = Sorted::new(&[9, 10, 11, 21, 26, 48, 56, 60, 60, 99])?;
/// let mut points = [0; 5];
/// let summary = midq::coarsening::best_points(&sample, &mut points)?;
/// assert_eq!(summary.as_slice(), [9, 11, 26, 56, 60]);
/// assert_eq!(summary.left_quantile(0.5)?, 26);
/// # Ok::<(), midq::Error>(())
/// ```
pub fn best_points<'a, D: Distribution>(
    distribution: &D,
    points: &'a mut [D::Value],
) -> Result<Sorted<'a, D::Value>> {
    distribution.require_exact()?;
    Error::BufferTooSmall.unless(!points.is_empty())?;
    let cells = i32::try_from(points.len()).map_err(|_| Error::Overflow)?.unsigned_abs();
    let centre = |cell: u32| distribution.left_quantile(Ratio::new(2 * cell + 1, 2 * cells));
    // A model's quantiles overflow first at the ends, and a failure must leave `points` alone.
    centre(cells - 1)?;
    for (cell, point) in (0..cells).zip(&mut *points) {
        *point = centre(cell)?;
    }
    Sorted::new(points)
}
