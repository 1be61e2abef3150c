//! Hosseini's quantile distances, and the greatest shift of a quantile.
//!
//! The levels are cut into cells within which each side's left quantile stays between the same two
//! knots. Every measure is bounded cell by cell. For exact data the two knots are one.

use super::cursor::{Bounds, Cursor, Mark, Mass, Scale};
use super::{Direction, Interval};
use crate::analysis::comparison::Levels;
use crate::elements::{Element, Error, Result, Sum};
use crate::streams::{Certified, Knot};

/// Covers the rounding of an integral's terms and of its cells' ends.
const ROUNDING: f64 = 16.0 * f64::EPSILON;

/// How far the left quantiles have moved, over a set of levels.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct QuantileDrift<T> {
    /// Hosseini's SQD: see [`QuantileDistance`](crate::comparison::QuantileDistance).
    pub sup: Interval,
    /// Hosseini's IQD, not divided by the levels' length.
    pub integral: Interval,
    /// The greatest distance that a quantile has moved, in the readings' units.
    pub shift: Interval,
    /// A quantile that has certainly moved by the shift's lower bound, unless that is zero.
    pub largest: Option<Shift<T>>,
}

/// A quantile that has moved at least from one value to another.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Shift<T> {
    /// The quantile's probability.
    pub level: f64,
    /// The earlier quantile is this value, or further from `to`.
    pub from: T,
    /// The later quantile is this value, or further from `from`.
    pub to: T,
    /// `Up` if `to` is the greater.
    pub direction: Direction,
}

/// The quantile distances and the greatest shift over `levels`.
///
/// Over all levels the shift is often that of one outlier. Leave the tails out to see the bulk.
///
/// ```
/// use midq::Sorted;
/// use midq::comparison::Levels;
///
/// let (before, after) = (Sorted::new(&[1, 2, 3, 4])?, Sorted::new(&[3, 4, 5, 90])?);
/// let drift = midq::drift::quantile_drift(&before, &after, Levels::new(&[[0.25, 0.75]])?)?;
/// assert_eq!((drift.shift.lower, drift.shift.upper), (2.0, 2.0));
/// # Ok::<(), midq::Error>(())
/// ```
pub fn quantile_drift<T: Element>(
    before: &(impl Certified<Observation = T> + ?Sized),
    after: &(impl Certified<Observation = T> + ?Sized),
    mut levels: Levels<'_>,
) -> Result<QuantileDrift<T>> {
    let scale = Scale::new([before.observations(), after.observations()])?;
    let mut first = Side::new(before.knots(), scale);
    let mut second = Side::new(after.knots(), scale.swapped());
    let mut totals = Totals::new(scale);
    let (mut start, mut low) = (0, 0f64);
    while start < scale.whole() {
        let ((a, a_end), (b, b_end)) = (first.quantile(start)?, second.quantile(start)?);
        let cell = Bounds { least: start, most: a_end.min(b_end) };
        let (a, b) = (first.view(a, b), second.view(b, a));
        let high = scale.probability(cell.most);
        // Where counts pass 2^53, the last cells round to nothing and are still in the set.
        let inner_low = low.min(1f64.next_down());
        for [from, to] in levels.clip(inner_low, high) {
            totals.see_loss(a.loss_up_to(&b, cell).max(b.loss_up_to(&a, cell)), to - from.max(low));
            totals.see_shift(&a.own, &b.own, from.midpoint(to));
        }
        (start, low) = (cell.most, high);
    }
    Ok(totals.finish())
}

/// One side's walk up the levels.
struct Side<T, I> {
    scale: Scale,
    /// At the knots that bound this side's quantile.
    own: [Cursor<T, I>; 2],
    /// At the values that bound the other side's.
    other: [Cursor<T, I>; 2],
}

impl<T: Element, I: Iterator<Item = Knot<T>> + Clone> Side<T, I> {
    #[cfg_attr(not(midq_small_chip), inline(always))]
    fn new(knots: I, scale: Scale) -> Self {
        let cursor = Cursor::new(knots, scale.0[0]);
        Self { scale, own: [cursor.clone(), cursor.clone()], other: [cursor.clone(), cursor] }
    }

    /// The knots that bound the quantile just above `level`, and the level up to which they do.
    #[cfg_attr(not(midq_small_chip), inline(always))]
    fn quantile(&mut self, level: Mass) -> Result<(Bounds<Mark<T>>, Mass)> {
        let (scale, [lower, upper]) = (self.scale, &mut self.own);
        lower.pass_while(|mark| scale.mass(mark.below.most) <= level);
        upper.pass_while(|mark| scale.mass(mark.through.least) <= level);
        let least = lower.passed.or(lower.next).ok_or(Error::Empty)?;
        let most = upper.next.or(upper.passed).ok_or(Error::Empty)?;
        let ends =
            [lower.next.map(|mark| mark.below.most), upper.next.map(|mark| mark.through.least)];
        Ok((
            Bounds { least, most },
            scale.mass(ends.into_iter().flatten().fold(scale.0[0], u64::min)),
        ))
    }

    #[cfg_attr(not(midq_small_chip), inline(always))]
    fn view(&mut self, own: Bounds<Mark<T>>, other: Bounds<Mark<T>>) -> CellView<T> {
        let [lower, upper] = &mut self.other;
        let other =
            Bounds { least: lower.seek(other.least.value), most: upper.seek(other.most.value) };
        CellView { scale: self.scale, own, other }
    }
}

/// One side's counts at the bounds on both quantiles, within a cell.
struct CellView<T> {
    scale: Scale,
    own: Bounds<Mark<T>>,
    other: Bounds<Mark<T>>,
}

impl<T: Element> CellView<T> {
    /// The mass of both sides that is above this side's quantile and below the other's.
    #[cfg_attr(not(midq_small_chip), inline(always))]
    fn loss_up_to(&self, upper: &Self, cell: Bounds<Mass>) -> Bounds<Mass> {
        let (ours, theirs) = (|count| self.scale.mass(count), |count| upper.scale.mass(count));
        let mut loss = Bounds::default();
        if self.own.most.value.key() < upper.own.least.value.key() {
            loss.least =
                ours(self.other.least.below.least.saturating_sub(self.own.most.through.most))
                    + theirs(
                        upper.own.least.below.least.saturating_sub(upper.other.most.through.most),
                    );
        }
        if self.own.least.value.key() < upper.own.most.value.key() {
            // A side's own quantile has at least the level through it, and less below it.
            let through_ours = ours(self.own.least.through.least).max(cell.least);
            let below_theirs = theirs(upper.own.most.below.most).min(cell.most);
            loss.most = ours(self.other.most.below.most).saturating_sub(through_ours)
                + below_theirs.saturating_sub(theirs(upper.other.least.through.least));
        }
        loss
    }
}

/// The measures over the cells so far.
struct Totals<T> {
    scale: Scale,
    sup: Bounds<Mass>,
    integral: Bounds<Sum>,
    is_exact: bool,
    shift: Interval,
    largest: Option<Shift<T>>,
}

impl<T: Element> Totals<T> {
    fn new(scale: Scale) -> Self {
        let (sup, integral) = Default::default();
        let shift = Interval { lower: 0.0, upper: 0.0 };
        Self { scale, sup, integral, is_exact: true, shift, largest: None }
    }

    #[cfg_attr(not(midq_small_chip), inline(always))]
    fn see_loss(&mut self, loss: Bounds<Mass>, length: f64) {
        let Interval { lower, upper } = self.scale.interval(loss);
        self.sup = self.sup.max(loss);
        self.integral.least.add(lower * length);
        self.integral.most.add(upper * length);
        self.is_exact &= loss.least == loss.most;
    }

    #[cfg_attr(not(midq_small_chip), inline(always))]
    fn see_shift(&mut self, before: &Bounds<Mark<T>>, after: &Bounds<Mark<T>>, level: f64) {
        let rise = |from: T, to: T| if from.key() < to.key() { to.minus(from) } else { 0.0 };
        let mut see = |from: T, to: T, size: f64, direction| {
            if size > self.shift.lower {
                (self.shift.lower, self.largest) =
                    (size, Some(Shift { level, from, to, direction }));
            }
        };
        let [a_least, a_most, b_least, b_most] =
            [before.least.value, before.most.value, after.least.value, after.most.value];
        see(a_most, b_least, rise(a_most, b_least), Direction::Up);
        see(a_least, b_most, rise(b_most, a_least), Direction::Down);
        self.shift.upper = self.shift.upper.max(rise(a_least, b_most)).max(rise(b_least, a_most));
    }

    fn finish(self) -> QuantileDrift<T> {
        let margin = if self.is_exact { 0.0 } else { ROUNDING };
        let integral = Interval {
            lower: (self.integral.least.value() - margin).max(0.0),
            upper: self.integral.most.value() + margin,
        };
        let sup = self.scale.interval(self.sup);
        QuantileDrift { sup, integral, shift: self.shift, largest: self.largest }
    }
}
