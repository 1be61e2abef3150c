//! Quantiles of one column among the rows where another has a given value.

use crate::distributions::{Method, quantile};
use crate::elements::{Element, Error, Probability, Result};
use crate::order;

/// Copies to `storage` the values of `y` in the rows where `x` equals `given`, in O(n).
/// It is [undefined](Error::Undefined) if there are none.
pub fn conditional_values<'a, X: Element, Y: Element>(
    x: &[X],
    y: &[Y],
    given: X,
    storage: &'a mut [Y],
) -> Result<&'a mut [Y]> {
    Error::LengthMismatch.unless(x.len() == y.len())?;
    Error::Empty.unless(!x.is_empty())?;
    order::check_no_nan(&[given]).and(order::check_no_nan(x)).and(order::check_no_nan(y))?;
    let count = order::count_within(x, given.key(), given.key());
    Error::Undefined.unless(count > 0)?;
    let values = storage.get_mut(..count).ok_or(Error::BufferTooSmall)?;
    // Every row is written and only a match moves on, so there is no branch to mispredict.
    let mut kept = 0;
    for (x, &y) in x.iter().zip(y) {
        let Some(slot) = values.get_mut(kept) else { break };
        *slot = y;
        kept += usize::from(x.key() == given.key());
    }
    Ok(values)
}

/// The quantile of `y` among the rows where `x` equals `given`, in O(n). `scratch` needs room for
/// those rows.
///
/// ```
/// use midq::{Method, comparison::conditional_quantile};
///
/// let (gear, speed) = ([1u16, 2, 1, 2, 2], [11.0, 24.0, 9.0, 31.0, 27.0]);
/// assert_eq!(conditional_quantile(&gear, &speed, 2, 0.5, Method::Left, &mut [0.0; 5])?, 27.0);
/// # Ok::<(), midq::Error>(())
/// ```
pub fn conditional_quantile<X: Element, Y: Element>(
    x: &[X],
    y: &[Y],
    given: X,
    p: impl Probability,
    method: Method,
    scratch: &mut [Y],
) -> Result<f64> {
    quantile(conditional_values(x, y, given, scratch)?, p, method)
}
