//! Parzen's mid-distribution transform.

use crate::distributions::{Discrete, Distribution};
use crate::elements::{Error, Result, Sum};
use crate::order;

/// Writes the mid-distribution of each of `values`. Under their own distribution, that is
/// (average rank − ½) / n.
///
/// ```
/// let values = [7, 3, 7, 9];
/// let mut copy = values;
/// let mut out = [0.0; 4];
/// midq::mid_transform(&midq::Sorted::sort(&mut copy)?, &values, &mut out)?;
/// assert_eq!(out, [0.5, 0.125, 0.5, 0.875]);
/// # Ok::<(), midq::Error>(())
/// ```
pub fn mid_transform<D: Distribution>(
    distribution: &D,
    values: &[D::Value],
    out: &mut [f64],
) -> Result<()> {
    distribution.require_exact()?;
    Error::LengthMismatch.unless(values.len() == out.len())?;
    order::check_no_nan(values)?;
    for (slot, &value) in out.iter_mut().zip(values) {
        *slot = distribution.mid_cdf(value)?;
    }
    Ok(())
}

/// The variance of the mid-distribution transform, (1 − Σp³) / 12. Its mean is always ½.
pub fn mid_transform_variance(distribution: &impl Discrete) -> Result<f64> {
    distribution.require_exact()?;
    let total = distribution.total();
    Error::Empty.unless(total > 0.0)?;
    Ok(Sum::of(distribution.atoms().map(|atom| {
        let deviation = atom.middle() / total - 0.5;
        atom.weight / total * deviation * deviation
    })))
}
