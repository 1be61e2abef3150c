//! Quantiles of data with some readings missing or bad.

use super::Bracket;
use crate::distributions::{Location, Method, Ranked};
use crate::elements::{Error, Probability, Result};

/// The left quantile's rank, from 1.
fn rank(count: u64, p: impl Probability) -> Result<u64> {
    Location::of_element(count, p, Method::Left).map(|index| index + 1)
}

/// The left quantile of `data`, with bounds on that of `data` together with `missing` more
/// readings of any values.
///
/// ```
/// let sample = midq::Sorted::new(&[9, 10, 11, 21, 26, 48, 56, 60, 60, 99])?;
/// let median = midq::coarsening::with_missing(&sample, 2, 0.5)?;
/// assert_eq!((median.lower, median.value, median.upper), (Some(21), 26, Some(48)));
/// # Ok::<(), midq::Error>(())
/// ```
pub fn with_missing<R: Ranked>(
    data: &R,
    missing: u64,
    p: impl Probability,
) -> Result<Bracket<R::Item>> {
    let (value, level) = (data.quantile_element(p, Method::Left)?, p.real()?);
    let whole = data.count().saturating_add(missing);
    let (rank, share) = (rank(whole, p)?, missing as f64 / whole as f64);
    let reach = [level * share, (1.0 - level) * share];
    Ok(Bracket::new(value, data, [rank.saturating_sub(missing), rank], level, reach))
}

/// The left quantile of `data`, with bounds on that of what is left once `bad` of its readings,
/// whichever they are, have been taken out. The estimate may itself be a bad reading.
pub fn with_contaminated<R: Ranked>(
    data: &R,
    bad: u64,
    p: impl Probability,
) -> Result<Bracket<R::Item>> {
    let (value, level) = (data.quantile_element(p, Method::Left)?, p.real()?);
    Error::TooFewValues.unless(bad < data.count())?;
    let clean = data.count() - bad;
    let (rank, share) = (rank(clean, p)?, bad as f64 / clean as f64);
    let reach = [(1.0 - level) * share, level * share];
    Ok(Bracket::new(value, data, [rank, rank + bad], level, reach))
}
