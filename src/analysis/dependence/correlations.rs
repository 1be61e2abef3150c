//! Correlations between the scores of two columns.

use super::scores::{MAX_ORDER, Scores};
use crate::elements::{Error, Result};

/// Writes the correlation of each score of `y` (a row of `out`) with each score of `x` (a column),
/// in O(n · order²). `out` has exactly `y.order() * x.order()` places.
///
/// The first is Spearman's correlation. Under independence each, times √n, is about standard
/// normal. With all the scores that exist, their squares add up to Pearson's χ² over n.
///
/// ```
/// use midq::dependence::{Scores, component_correlations};
///
/// let x = [-3, -2, -1, 0, 1, 2, 3];
/// let (mut scratch, mut x_ranks, mut y_ranks) = ([0; 7], [0.0; 7], [0.0; 7]);
/// let y = Scores::new(&x.map(|x| x * x), 1, &mut scratch, &mut y_ranks)?;
/// let x = Scores::new(&x, 2, &mut scratch, &mut x_ranks)?;
/// let mut out = [0.0; 2];
/// component_correlations(&x, &y, &mut out)?;
/// // Spearman's correlation misses the parabola; the second score of x finds it.
/// assert!(out[0].abs() < 1e-15 && out[1] > 0.97);
/// # Ok::<(), midq::Error>(())
/// ```
pub fn component_correlations(x: &Scores<'_>, y: &Scores<'_>, out: &mut [f64]) -> Result<()> {
    check_shapes(x, y, out)?;
    out.fill(0.0);
    let mut x_scores = [0.0; MAX_ORDER];
    let x_scores = x_scores.get_mut(..x.order()).ok_or(Error::InvalidParameter)?;
    for (&x_rank, &y_rank) in x.ranks.iter().zip(y.ranks) {
        x_scores.iter_mut().zip(x.polynomials.at(x_rank)).for_each(|(slot, score)| *slot = score);
        let mut rows = &mut *out;
        for y_score in y.polynomials.at(y_rank) {
            let row = rows.split_off_mut(..x_scores.len()).unwrap_or_default();
            row.iter_mut().zip(&*x_scores).for_each(|(sum, x_score)| *sum += y_score * x_score);
        }
    }
    for sum in out {
        *sum = (*sum / x.ranks.len() as f64).clamp(-1.0, 1.0);
    }
    Ok(())
}

/// The dependence (copula) density at two mid-ranks, as the series in the
/// [`component_correlations`]. Cut short, the series can be negative;
/// [`DependenceDensity`](super::DependenceDensity) never is.
pub fn series_density(
    x: &Scores<'_>,
    y: &Scores<'_>,
    correlations: &[f64],
    x_mid_rank: f64,
    y_mid_rank: f64,
) -> Result<f64> {
    check_shapes(x, y, correlations)?;
    Error::InvalidParameter.unless(correlations.iter().all(|c| c.abs() <= 1.0))?;
    let (x_scores, mut correlations) = (x.at(x_mid_rank)?, correlations.iter());
    let mut density = 1.0;
    for y_score in y.at(y_mid_rank)? {
        let row = x_scores.clone().zip(correlations.by_ref());
        density += y_score * row.map(|(x_score, c)| c * x_score).sum::<f64>();
    }
    Ok(density)
}

fn check_shapes(x: &Scores<'_>, y: &Scores<'_>, correlations: &[f64]) -> Result<()> {
    Error::LengthMismatch.unless(x.ranks.len() == y.ranks.len())?;
    for scores in [x, y] {
        if scores.order() == 0 {
            let is_tied = scores.ranks.iter().all(|&rank| rank == 0.5);
            return Err(if is_tied { Error::AllTied } else { Error::InvalidParameter });
        }
    }
    Error::LengthMismatch.unless(correlations.len() == x.order() * y.order())
}
