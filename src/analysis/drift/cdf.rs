//! The Kolmogorov–Smirnov distance.

use num_traits::{Bounded, One, WrappingSub};

use super::cursor::{Bounds, Cursor, Mass, Scale};
use super::{Direction, Interval};
use crate::analysis::intervals::each_tail;
use crate::elements::target::IS_SMALL_CHIP;
use crate::elements::{Element, Result};
use crate::streams::{Certified, Knot};

/// The greatest difference between two cdfs.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct CdfDrift<T> {
    /// The Kolmogorov–Smirnov distance.
    pub distance: Interval,
    /// Where the cdfs certainly differ by the distance's lower bound, unless that is zero.
    pub place: Option<Place<T>>,
}

/// A value across which a share of the readings has moved.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Place<T> {
    /// The value, in the readings' units.
    pub value: T,
    /// `Up` if the share above the value has grown.
    pub direction: Direction,
}

/// The greatest change, at any value, in the share of readings above that value.
///
/// ```
/// use midq::Sorted;
/// use midq::drift::{Direction, Interval, Place, kolmogorov_smirnov};
///
/// let drift = kolmogorov_smirnov(&Sorted::new(&[1, 2, 2, 3])?, &Sorted::new(&[2, 3, 3, 3])?)?;
/// assert_eq!(drift.distance, Interval { lower: 0.5, upper: 0.5 });
/// assert_eq!(drift.place, Some(Place { value: 2, direction: Direction::Up }));
/// # Ok::<(), midq::Error>(())
/// ```
pub fn kolmogorov_smirnov<T: Element>(
    before: &(impl Certified<Observation = T> + ?Sized),
    after: &(impl Certified<Observation = T> + ?Sized),
) -> Result<CdfDrift<T>> {
    let scale = Scale::new([before.observations(), after.observations()])?;
    if !IS_SMALL_CHIP && let Some(drift) = exact_distance(scale, before.knots(), after.knots()) {
        return Ok(drift);
    }
    let mut first = Cursor::new(before.knots(), scale.0[0]);
    let mut second = Cursor::new(after.knots(), scale.0[1]);
    let mut greatest = Greatest { scale, gap: Bounds::default(), place: None };
    let mut last = T::Key::max_value();
    // Both cdfs' bounds are constant between the knots of either, so those are all there is to see.
    loop {
        let key = match (first.next, second.next) {
            (Some(a), Some(b)) => a.value.key().min(b.value.key()),
            (Some(mark), None) | (None, Some(mark)) => mark.value.key(),
            (None, None) => break,
        };
        let gaps = [first.gap(), second.gap()];
        let (a, b) = (first.pass(T::from_key(key)), second.pass(T::from_key(key)));
        let previous = key.wrapping_sub(&One::one());
        // Counts that are exact between two knots were seen at the first of them.
        if (gaps[0].least < gaps[0].most || gaps[1].least < gaps[1].most) && last < previous {
            greatest.see(T::from_key(previous), gaps[0], gaps[1]);
            greatest.see(T::from_key(previous), a.below, b.below);
        }
        greatest.see(T::from_key(key), a.through, b.through);
        last = key;
    }
    Ok(CdfDrift { distance: scale.interval(greatest.gap), place: greatest.place })
}

/// The same by a plain merge. It gives up at the first count that is not exact, or if a mass may
/// not fit an `i64`.
#[inline]
fn exact_distance<T: Element>(
    scale: Scale,
    mut before: impl Iterator<Item = Knot<T>>,
    mut after: impl Iterator<Item = Knot<T>>,
) -> Option<CdfDrift<T>> {
    i64::try_from(scale.whole()).ok()?;
    // A knot's key and the count through it, given the count through the knot before.
    let exact = |Knot { value, below, through }: Knot<T>, passed: u64| {
        let is_exact = *below.end() == passed && through.start() == through.end();
        is_exact.then(|| (value.key(), *through.end()))
    };
    let (mut a, mut b) = (exact(before.next()?, 0)?, exact(after.next()?, 0)?);
    let (Scale([n, m]), mut passed) = (scale, [0; 2]);
    let (mut greatest, mut place) = (0, None);
    // Once either side has ended, the difference can only shrink.
    while passed[0] < n && passed[1] < m {
        let key = a.0.min(b.0);
        if a.0 == key {
            passed[0] = a.1;
            a = before.next().map_or((a.1 == n).then_some(a), |knot| exact(knot, a.1))?;
        }
        if b.0 == key {
            passed[1] = b.1;
            b = after.next().map_or((b.1 == m).then_some(b), |knot| exact(knot, b.1))?;
        }
        let gap = (passed[0].wrapping_mul(m) as i64).wrapping_sub(passed[1].wrapping_mul(n) as i64);
        if gap.unsigned_abs() > greatest {
            let direction = if gap > 0 { Direction::Up } else { Direction::Down };
            (greatest, place) =
                (gap.unsigned_abs(), Some(Place { value: T::from_key(key), direction }));
        }
    }
    let gap = Bounds { least: greatest.into(), most: greatest.into() };
    Some(CdfDrift { distance: scale.interval(gap), place })
}

/// The distance that independent samples of these sizes from one population exceed with probability
/// at most about `alpha`. A threshold below it would raise alarms on a steady sensor.
///
/// ```
/// assert!((midq::drift::chance_distance(20, 20, 0.05)? - 0.4295).abs() < 1e-4);
/// # Ok::<(), midq::Error>(())
/// ```
pub fn chance_distance(before: u64, after: u64, alpha: f64) -> Result<f64> {
    let Scale([before, after]) = Scale::new([before, after])?;
    Ok(libm::sqrt(-0.5 * libm::log(each_tail(alpha)?) * (1.0 / before as f64 + 1.0 / after as f64)))
}

/// The greatest difference so far.
struct Greatest<T> {
    scale: Scale,
    gap: Bounds<Mass>,
    place: Option<Place<T>>,
}

impl<T: Copy> Greatest<T> {
    /// Takes in the two counts at or below `value`.
    #[cfg_attr(not(midq_small_chip), inline(always))]
    fn see(&mut self, value: T, before: Bounds<u64>, after: Bounds<u64>) {
        let excess = |scale: Scale, more: Bounds<u64>, fewer: Bounds<u64>| Bounds {
            least: scale.mass(more.least).saturating_sub(scale.swapped().mass(fewer.most)),
            most: scale.mass(more.most).saturating_sub(scale.swapped().mass(fewer.least)),
        };
        let up = (Direction::Up, excess(self.scale, before, after));
        let down = (Direction::Down, excess(self.scale.swapped(), after, before));
        for (direction, gap) in [up, down] {
            if gap.least > self.gap.least {
                self.place = Some(Place { value, direction });
            }
            self.gap = self.gap.max(gap);
        }
    }
}
