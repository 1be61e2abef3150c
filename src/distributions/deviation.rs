//! Deviations from the median of values in order.

use core::marker::PhantomData;

use num_traits::PrimInt;

/// The deviations of `count` ascending values, of which there is at least one.
///
/// `below` gives how far the value at a place is below the centre, and `above` how far it is above.
/// On the other side they give nothing positive. The centre is the median, or for exact integers
/// the whole interval between the middle two: that takes half their gap off every deviation.
pub(crate) struct Deviations<I, D, B, A> {
    count: I,
    below: B,
    above: A,
    deviation: PhantomData<D>,
}

impl<I: PrimInt, D: PartialOrd + Copy, B: Fn(I) -> D, A: Fn(I) -> D> Deviations<I, D, B, A> {
    #[inline(always)]
    pub fn new(count: I, below: B, above: A) -> Self {
        Self { count, below, above, deviation: PhantomData }
    }

    /// The middle two deviations, which are one and the same if the count is odd. O(log count).
    #[inline(always)]
    pub fn middle(&self) -> [D; 2] {
        let Self { count, ref below, ref above, .. } = *self;
        let (one, half) = (I::one(), count >> 1);
        // The `half + 1` values nearest to the centre are neighbours. Bisection finds the first.
        let (mut first, mut limit) = (I::zero(), count - one - half);
        while first < limit {
            let trial = (first + limit) >> 1;
            if below(trial) > above(trial + half + one) {
                first = trial + one;
            } else {
                limit = trial;
            }
        }
        let (left, right) = (below(first), above(first + half));
        if count & one == one {
            [greater(left, right); 2]
        } else if left > right {
            [greater(below(first + one), right), left]
        } else {
            [greater(above(first + half - one), left), right]
        }
    }

    /// The deviation of the nearer quartile. Neither of the [`middle`](Self::middle) two is less,
    /// since fewer than half of the values lie strictly between the quartiles.
    #[inline(always)]
    pub fn floor(&self) -> D {
        let quarter = self.count >> 2;
        let (left, right) = ((self.below)(quarter), (self.above)(self.count - I::one() - quarter));
        if left < right { left } else { right }
    }
}

#[inline(always)]
fn greater<D: PartialOrd>(a: D, b: D) -> D {
    if a > b { a } else { b }
}
