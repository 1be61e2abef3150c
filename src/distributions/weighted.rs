//! Values with real weights.

use super::counted::tabulate;
use super::distribution::{Atom, Discrete, Distribution, Split};
use super::interpolate::interpolate;
use crate::elements::{Element, Error, Point, Probability, Result, Sum};
use crate::order;

/// How many units in the last place a cumulative share may be from `p` and count as equal to it.
pub(crate) const ULPS_EQUAL: u64 = 4;

/// A top share below this has lost over three digits in the running total, so it is summed anew.
const THIN_TAIL: f64 = 1.0 / 1024.0;

order::record_by_value!(Atom);

/// (value, weight) pairs with real weights, in O(log r) a query.
///
/// A cumulative share within four units in the last place of `p` counts as equal to it, so weights
/// of 0.1 and 0.2 reach 0.3. For whole-number weights, [`Counted`](crate::Counted) is exact.
///
/// ```
/// use midq::{Atom, Distribution, Weighted};
///
/// let mut storage = [Atom::default(); 3];
/// let law = Weighted::new([(1, 0.1), (2, 0.2), (3, 0.7)], &mut storage)?;
/// assert_eq!((law.left_quantile(0.3)?, law.right_quantile(0.3)?), (2, 3));
/// # Ok::<(), midq::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Weighted<'a, T>(pub(crate) &'a [Atom<T>]);

impl<'a, T: Element> Weighted<'a, T> {
    /// Takes pairs in any order, drops zero weights and merges equal values. `storage` needs an
    /// atom for each pair whose weight is not zero.
    ///
    /// If every weight is subnormal, all are multiplied by 2¹⁰²², so that halving one is exact.
    pub fn new(
        pairs: impl IntoIterator<Item = (T, f64), IntoIter: Clone>,
        storage: &'a mut [Atom<T>],
    ) -> Result<Self> {
        let mut total = 0.0;
        let atoms = pairs.into_iter().map(move |(value, weight)| {
            Error::Nan.unless(!value.is_nan())?;
            Error::InvalidWeight.unless((0.0..f64::INFINITY).contains(&weight))?;
            total += weight;
            Error::Overflow.unless(total <= f64::MAX / 2.0)?;
            Ok((weight > 0.0).then_some(Atom { value, weight, ..Atom::default() }))
        });
        let atoms = tabulate(atoms, storage, |key, ties| Atom {
            weight: Sum::of(ties.iter().map(|tie| tie.weight)),
            value: T::from_key(key),
            ..Atom::default()
        })?;
        let lift = if atoms.iter().any(|atom| atom.weight.is_normal()) {
            1.0
        } else {
            1.0 / f64::MIN_POSITIVE
        };
        let (mut sum, mut through) = (Sum::default(), 0.0);
        for atom in atoms.iter_mut() {
            atom.weight *= lift;
            sum.add(atom.weight);
            atom.below = through;
            through = sum.value().max(through);
            atom.through = through;
        }
        Ok(Self(atoms))
    }

    /// How far `mass`, as a share of the total, is above `p`; zero within the tolerance.
    fn lead(&self, mass: f64, p: f64) -> f64 {
        let share = mass / self.total();
        if share.to_bits().abs_diff(p.to_bits()) <= ULPS_EQUAL { 0.0 } else { share - p }
    }

    /// The first atom of which `is_before` is false, or else the last.
    fn first_not(&self, is_before: impl Fn(&Atom<T>) -> bool) -> Result<T> {
        let found = self.0.get(self.0.partition_point(is_before)).or(self.0.last());
        found.map(|atom| atom.value).ok_or(Error::Empty)
    }

    /// The atoms below `value`, and those at or above it.
    fn around(&self, value: T) -> (&[Atom<T>], &[Atom<T>]) {
        let below = self.0.partition_point(|atom| atom.value.key() < value.key());
        self.0.split_at_checked(below).unwrap_or_default()
    }
}

impl<T: Element> Distribution for Weighted<'_, T> {
    type Value = T;

    fn split_at_value(&self, value: T) -> Result<Split> {
        let (lower, rest) = self.around(value);
        let below = lower.last().map_or(0.0, |atom| atom.through);
        let own = rest.first().filter(|atom| atom.value.key() == value.key());
        Ok(Split { below, through: own.map_or(below, |atom| atom.through), total: self.total() })
    }

    // A small weight may not show in the running total.
    fn pmf(&self, at: impl Into<Point<T>>) -> Result<f64> {
        let (value, side) = at.into().nearest()?;
        let own = self.around(value).1.first().filter(|atom| atom.value.key() == value.key());
        Ok(own.filter(|_| side.is_eq()).map_or(0.0, |atom| atom.weight / self.total()))
    }

    fn survival(&self, at: impl Into<Point<T>>) -> Result<f64> {
        let ((value, side), total) = (at.into().nearest()?, self.total());
        let above = match self.around(value).1 {
            [own, rest @ ..] if own.value.key() == value.key() && side.is_ge() => rest,
            rest => rest,
        };
        let share = above.first().map_or(0.0, |next| (total - next.below) / total);
        let summed = || Sum::of(above.iter().map(|atom| atom.weight)) / total;
        Ok(if share < THIN_TAIL { summed() } else { share })
    }

    fn upper_quantile(&self, p: impl Probability) -> Result<T> {
        let p = p.real()?;
        if p >= THIN_TAIL {
            // 1 − 0.82 is many of its own last places from 0.18, and must not skip a value there.
            return self.left_quantile((1.0 - p - f64::EPSILON).max(0.0));
        }
        let mut above = Sum::default();
        let found = self.0.iter().rev().find(|atom| {
            above.add(atom.weight);
            p == 0.0 || self.lead(above.value(), p) > 0.0
        });
        found.map(|atom| atom.value).ok_or(Error::Empty)
    }

    fn left_quantile(&self, p: impl Probability) -> Result<T> {
        // However little weight the greatest values have, p = 1 reaches them.
        let p = p.real()?;
        self.first_not(|atom| p == 1.0 || self.lead(atom.through, p) < 0.0)
    }

    fn right_quantile(&self, p: impl Probability) -> Result<T> {
        let p = p.real()?;
        self.first_not(|atom| p > 0.0 && self.lead(atom.through, p) <= 0.0)
    }

    fn mid_quantile(&self, p: impl Probability) -> Result<f64> {
        let p = p.real()?;
        if p == 0.0 || p == 1.0 {
            return self.left_quantile(p).map(Element::to_f64);
        }
        let lead = |atom: &Atom<T>| self.lead(atom.middle(), p);
        let above = self.0.partition_point(|atom| lead(atom) < 0.0);
        match (self.0.get(above.wrapping_sub(1)), self.0.get(above)) {
            (Some(lower), Some(upper)) if lead(upper) > 0.0 => {
                let start = lower.middle() / self.total();
                let end = upper.middle() / self.total();
                interpolate(lower.value, upper.value, (p - start) / (end - start))
            }
            (lower, upper) => upper.or(lower).map(|atom| atom.value.to_f64()).ok_or(Error::Empty),
        }
    }
}

impl<T: Element> Discrete for Weighted<'_, T> {
    fn atoms(&self) -> impl Iterator<Item = Atom<T>> + Clone {
        self.0.iter().copied()
    }

    fn total(&self) -> f64 {
        self.0.last().map_or(0.0, |atom| atom.through)
    }

    fn sample_size(&self) -> Result<u64> {
        Err(Error::NeedsCounts)
    }

    fn neighbours(&self, value: T) -> (Option<T>, Option<T>) {
        let (lower, rest) = self.around(value);
        let upper = rest.iter().find(|atom| atom.value.key() > value.key());
        (lower.last().map(|atom| atom.value), upper.map(|atom| atom.value))
    }
}
