//! Orthonormal polynomials of a sample's mid-ranks.

use core::array;

use super::ranks::mid_ranks;
use crate::elements::{Element, Error, Probability, Result, Sum};

/// The highest order of a score.
pub const MAX_ORDER: usize = 16;

/// A score's mean is zero. One that is further off than this has been lost to rounding.
const MOST_DRIFT: f64 = 1e-7;

/// The three-term recurrence that makes each of a sample's scores from the two before it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Polynomials {
    /// For each score: the centre of the ranks, the weight of the score before last, and a scale.
    pub(crate) steps: [[f64; 3]; MAX_ORDER],
    pub(crate) order: usize,
}

impl Polynomials {
    /// Stieltjes' procedure: each pass over the ranks scales one score and centres the next.
    fn fit(ranks: &[f64], order: usize) -> Result<Self> {
        let count = ranks.len() as f64;
        let mut fitted = Self::default();
        let (mut centre, mut coupling) = (0.5, 0.0);
        for degree in 0..order {
            *fitted.steps.get_mut(degree).ok_or(Error::InvalidParameter)? = [centre, coupling, 1.0];
            fitted.order = degree + 1;
            let [mut sum, mut squares, mut moment] = [Sum::default(); 3];
            for block in ranks.chunks(BLOCK) {
                let mut sums = [0.0; 3];
                for &rank in block {
                    let score = fitted.at(rank).last().unwrap_or_default();
                    sums[0] += score;
                    sums[1] += score * score;
                    sums[2] += score * score * (rank - 0.5);
                }
                sum.add(sums[0]);
                squares.add(sums[1]);
                moment.add(sums[2]);
            }
            let norm = libm::sqrt(squares.value() / count);
            Error::NoConvergence.unless((sum.value() / count).abs() < MOST_DRIFT * norm)?;
            *fitted.steps.get_mut(degree).ok_or(Error::InvalidParameter)? =
                [centre, coupling, 1.0 / norm];
            (centre, coupling) = (0.5 + moment.value() / squares.value(), norm);
        }
        Ok(fitted)
    }

    /// Scores 1, 2, … at a mid-rank.
    #[inline(always)]
    pub(super) fn at(&self, rank: f64) -> impl Iterator<Item = f64> + Clone {
        let (mut before, mut last) = (0.0, 1.0);
        self.steps.get(..self.order).unwrap_or_default().iter().map(move |step| {
            (before, last) = (last, next_score(step, rank, before, last));
            last
        })
    }

    /// Writes `constants`, and then that many times each score, at several mid-ranks at once.
    #[inline(always)]
    pub(super) fn at_each<const N: usize>(
        &self,
        ranks: &[f64; N],
        constants: [f64; N],
        out: &mut [[f64; N]],
    ) {
        let Some((first, scores)) = out.split_first_mut() else { return };
        *first = constants;
        let (mut before, mut last) = (&[0.0; N], &*first);
        for (score, step) in scores.iter_mut().zip(&self.steps) {
            *score = array::from_fn(|row| next_score(step, ranks[row], before[row], last[row]));
            (before, last) = (last, score);
        }
    }
}

#[inline(always)]
fn next_score([centre, coupling, scale]: &[f64; 3], rank: f64, before: f64, last: f64) -> f64 {
    ((rank - centre) * last - coupling * before) * scale
}

/// Rows are added up this many at a time, so that rounding does not grow with their number.
pub(super) const BLOCK: usize = 64;

/// One column's mid-ranks, and the polynomials in them that are orthonormal under the sample.
///
/// The first score is the standardised mid-rank, the second is high at both ends, and so on. No
/// increasing map of the values changes them.
///
/// ```
/// use midq::dependence::Scores;
///
/// let mut ranks = [0.0; 4];
/// let scores = Scores::new(&[0, 1, 0, 1], 4, &mut [0; 4], &mut ranks)?;
/// assert_eq!(scores.order(), 1); // Two values have one score.
/// assert!(scores.at(scores.mid_ranks()[0])?.eq([-1.0]));
/// # Ok::<(), midq::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Scores<'a> {
    pub(crate) ranks: &'a [f64],
    pub(crate) polynomials: Polynomials,
}

impl<'a> Scores<'a> {
    /// Ranks `values` into `storage` and builds the scores up to `order`, or as far as they exist:
    /// r distinct values have r − 1. `scratch` and `storage` are at least as long as `values`.
    /// It costs one sort and O(n · order²).
    ///
    /// If nearly all rows share a few values, rounding destroys the higher scores. That is reported
    /// as [`Error::NoConvergence`], and a lower order will succeed.
    pub fn new<T: Element>(
        values: &[T],
        order: usize,
        scratch: &mut [u64],
        storage: &'a mut [f64],
    ) -> Result<Self> {
        Error::InvalidParameter.unless(order <= MAX_ORDER)?;
        let ranks = storage.get_mut(..values.len()).ok_or(Error::BufferTooSmall)?;
        let distinct = mid_ranks(values, scratch, ranks)?;
        Ok(Self { ranks, polynomials: Polynomials::fit(ranks, order.min(distinct - 1))? })
    }

    /// How many scores there are.
    pub const fn order(&self) -> usize {
        self.polynomials.order
    }

    /// Each row's mid-rank, which is the [`mid_cdf`](crate::Distribution::mid_cdf) of its value.
    pub const fn mid_ranks(&self) -> &'a [f64] {
        self.ranks
    }

    /// Scores 1 to [`order`](Self::order) at a mid-rank.
    pub fn at(&self, mid_rank: f64) -> Result<impl Iterator<Item = f64> + Clone> {
        Ok(self.polynomials.at(mid_rank.real()?))
    }
}
