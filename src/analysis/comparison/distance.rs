//! Hosseini's quantile distances between two discrete distributions.

use core::cmp::Ordering;

use super::levels::Levels;
use super::sweep::{Masses, Sweep, take_batch};
use crate::distributions::{Discrete, ULPS_EQUAL};
use crate::elements::{Element, Error, Result, Sum};

/// How far apart two distributions' quantiles are, in probability.
///
/// The gap at a level is the [`loss`](crate::loss) between the two left quantiles under one
/// distribution plus that under the other. It is symmetric, and no common increasing map of the
/// values changes it. It is not a metric: neighbouring values have no loss between them.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct QuantileDistance {
    /// The greatest gap over the levels: Hosseini's SQD.
    pub sup: f64,
    /// The gap's integral over the levels, not divided by their length: Hosseini's IQD.
    pub integral: f64,
    /// False if either distribution is a summary's estimate.
    pub is_exact: bool,
}

/// The quantile distance between two samples or other discrete distributions, in O(n + m).
///
/// ```
/// use midq::Sorted;
/// use midq::comparison::{Levels, quantile_distance};
///
/// let (before, after) = (Sorted::new(&[1, 2, 3, 4])?, Sorted::new(&[3, 4, 5, 6])?);
/// let distance = quantile_distance(&before, &after, Levels::ALL)?;
/// assert_eq!((distance.sup, distance.integral), (0.5, 0.375));
/// # Ok::<(), midq::Error>(())
/// ```
pub fn quantile_distance<T: Element>(
    first: &impl Discrete<Value = T>,
    second: &impl Discrete<Value = T>,
    mut levels: Levels<'_>,
) -> Result<QuantileDistance> {
    let scale = Scale {
        totals: [first.total(), second.total()],
        is_counted: first.sample_size().is_ok() && second.sample_size().is_ok(),
    };
    let (mut firsts, mut seconds) = (first.atoms(), second.atoms());
    let (mut in_first, mut in_second) = (Sweep::new(keys_of(first)), Sweep::new(keys_of(second)));
    let (mut a, mut b) = firsts.next().zip(seconds.next()).ok_or(Error::Empty)?;
    let (mut low, mut sup, mut integral) = (0.0, 0.0, Sum::default());
    loop {
        let (high, order) = scale.first_step([a.through, b.through]);
        // The masses strictly between the two quantiles.
        let (a_key, b_key): (u64, u64) = (a.value.key().into(), b.value.key().into());
        let between = match a_key.cmp(&b_key) {
            Ordering::Less => [
                in_first.mass_below(b_key)? - a.through,
                b.below - in_second.mass_below(a_key + 1)?,
            ],
            Ordering::Equal => [0.0; 2],
            Ordering::Greater => [
                a.below - in_first.mass_below(b_key + 1)?,
                in_second.mass_below(a_key)? - b.through,
            ],
        };
        let gap = between[0] / scale.totals[0] + between[1] / scale.totals[1];
        for [start, end] in levels.clip(low, high) {
            integral.add(gap * (end - start));
            if gap > sup && (scale.is_counted || !is_near(start, end)) {
                sup = gap;
            }
        }
        low = high;
        let next_a = if order.is_le() { firsts.next() } else { Some(a) };
        let next_b = if order.is_ge() { seconds.next() } else { Some(b) };
        let Some(next) = next_a.zip(next_b) else { break };
        (a, b) = next;
    }
    let is_exact = first.is_exact() && second.is_exact();
    Ok(QuantileDistance { sup, integral: integral.value(), is_exact })
}

fn keys_of(data: &impl Discrete) -> impl FnMut(&mut [u64], &mut Masses) -> Result<usize> {
    let mut atoms = data.atoms();
    move |keys, masses| Ok(take_batch(&mut atoms, |value| value.key().into(), keys, masses))
}

/// Turns the masses of two distributions into probabilities.
struct Scale {
    totals: [f64; 2],
    is_counted: bool,
}

impl Scale {
    /// The lower of two cumulative probabilities, and how the first compares with the second.
    #[inline]
    fn first_step(&self, masses: [f64; 2]) -> (f64, Ordering) {
        let (first, second) = (masses[0] / self.totals[0], masses[1] / self.totals[1]);
        if masses[0] == masses[1] && self.totals[0] == self.totals[1] {
            return (first, Ordering::Equal);
        }
        let order = if !is_near(first, second) {
            first.to_bits().cmp(&second.to_bits())
        } else if self.is_counted {
            let product = |a: f64, b: f64| u128::from(a as u64) * u128::from(b as u64);
            product(masses[0], self.totals[1]).cmp(&product(masses[1], self.totals[0]))
        } else {
            Ordering::Equal
        };
        (if order.is_le() { first } else { second }, order)
    }
}

/// Whether two probabilities may differ only by the rounding of real weights.
#[inline]
pub(super) fn is_near(a: f64, b: f64) -> bool {
    a.to_bits().abs_diff(b.to_bits()) <= ULPS_EQUAL
}
