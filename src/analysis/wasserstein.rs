//! The Wasserstein distance.

use super::comparison::merge::merge;
use super::precision::{finite_range, weighted_gap};
use crate::distributions::Discrete;
use crate::elements::{Element, Result, Sum, finite};

/// The Wasserstein-1 distance, in the data's units: the area between the two cdfs.
///
/// ```
/// use midq::Sorted;
///
/// let (before, after) = (Sorted::new(&[1, 2, 2, 3])?, Sorted::new(&[2, 3, 3, 3])?);
/// assert_eq!(midq::wasserstein(&before, &after)?, 0.75);
/// # Ok::<(), midq::Error>(())
/// ```
pub fn wasserstein<T: Element>(
    first: &impl Discrete<Value = T>,
    second: &impl Discrete<Value = T>,
) -> Result<f64> {
    first.require_exact().and(second.require_exact())?;
    let mut previous = finite_range(first).and(finite_range(second))?.0;
    let totals = [first.total(), second.total()];
    let mut area = Sum::default();
    for [a, b] in merge(first, second) {
        // Up to the least value the height is zero, wherever `previous` starts.
        let height = (a.below / totals[0] - b.below / totals[1]).abs();
        area.add(weighted_gap(height, previous, a.value));
        previous = a.value;
    }
    finite(area.value())
}
