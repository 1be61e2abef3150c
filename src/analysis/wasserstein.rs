//! The Wasserstein distance.

use super::moments::finite_range;
use crate::distributions::Discrete;
use crate::elements::{Element, Error, Result, Sum};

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
    let (mut first_atoms, mut second_atoms) = (first.atoms().peekable(), second.atoms().peekable());
    let (mut first_cdf, mut second_cdf) = (0.0f64, 0.0f64);
    let mut area = Sum::default();
    loop {
        let value = match (first_atoms.peek(), second_atoms.peek()) {
            (Some(a), Some(b)) if b.value.key() < a.value.key() => b.value,
            (Some(atom), _) | (None, Some(atom)) => atom.value,
            (None, None) => break,
        };
        let (height, gap) = ((first_cdf - second_cdf).abs(), value.minus(previous));
        area.add(if gap.is_finite() {
            height * gap
        } else {
            height * value.to_f64() - height * previous.to_f64()
        });
        if let Some(atom) = first_atoms.next_if(|atom| atom.value.key() == value.key()) {
            first_cdf = atom.through / first.total();
        }
        if let Some(atom) = second_atoms.next_if(|atom| atom.value.key() == value.key()) {
            second_cdf = atom.through / second.total();
        }
        previous = value;
    }
    Error::Overflow.unless(area.value().is_finite()).map(|()| area.value())
}
