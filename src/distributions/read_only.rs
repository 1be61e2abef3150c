//! Quantiles of unsorted data that must not be written.

use super::interpolate::{Blend, Fixed};
use super::method::{Location, Method};
use crate::elements::{Element, Integer, Probability, Ratio, Result};
use crate::order;

fn blend<T: Element>(
    data: &[T],
    p: impl Probability,
    method: Method,
    scratch: &mut [T],
) -> Result<Blend<T>> {
    let location = Location::new(data.len() as u64, p, method)?;
    let pair = order::select_pair_read_only(data, location.indices(), scratch)?;
    Ok(location.blend(pair, &data))
}

/// The quantile of `data` at `p`, leaving `data` as it is. See
/// [`select_read_only`](crate::select_read_only) for how much scratch to give.
///
/// ```
/// let dma_buffer: &[u16] = &[512, 900, 513, 512, 512];
/// let mut scratch = [0; midq::MIN_SCRATCH];
/// assert_eq!(midq::quantile_read_only(dma_buffer, 0.75, midq::Method::Left, &mut scratch)?, 513.0);
/// # Ok::<(), midq::Error>(())
/// ```
pub fn quantile_read_only<T: Element>(
    data: &[T],
    p: impl Probability,
    method: Method,
    scratch: &mut [T],
) -> Result<f64> {
    blend(data, p, method, scratch)?.real(p)
}

/// As [`quantile_read_only`], in fixed point and without floating point.
pub fn quantile_fixed_read_only<T: Integer>(
    data: &[T],
    p: Ratio,
    method: Method,
    scratch: &mut [T],
) -> Result<Fixed<T>> {
    Ok(blend(data, p, method, scratch)?.fixed(p))
}
