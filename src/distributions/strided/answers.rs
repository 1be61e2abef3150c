//! The two forms of a lane's answers.

use crate::distributions::method::{Location, Method};
use crate::distributions::{
    Ranked, Sorted, quantile, quantile_read_only, quantiles, quantiles_read_only,
};
use crate::elements::{Element, Probability, Result};
use crate::order;

/// How to find answers of one form, by each of the ways in which lanes are read.
pub(super) trait Answers<T> {
    type Answer: Element;

    fn in_place<P: Probability>(
        lane: &mut [T],
        levels: &[P],
        method: Method,
        out: &mut [Self::Answer],
    ) -> Result<()>;

    fn read_only<P: Probability>(
        lane: &[T],
        levels: &[P],
        method: Method,
        scratch: &mut [T],
        out: &mut [Self::Answer],
    ) -> Result<()>;

    /// From the two order statistics of a location that is not a mid-quantile's.
    fn between(pair: [T; 2], location: &Location, p: impl Probability) -> Result<Self::Answer>;
}

pub(super) struct Reals;

impl<T: Element> Answers<T> for Reals {
    type Answer = f64;

    fn in_place<P: Probability>(
        lane: &mut [T],
        levels: &[P],
        method: Method,
        out: &mut [f64],
    ) -> Result<()> {
        match (levels, &mut *out) {
            (&[p], [slot]) => quantile(lane, p, method).map(|answer| *slot = answer),
            _ => quantiles(lane, levels, method, out),
        }
    }

    fn read_only<P: Probability>(
        lane: &[T],
        levels: &[P],
        method: Method,
        scratch: &mut [T],
        out: &mut [f64],
    ) -> Result<()> {
        match (levels, &mut *out) {
            (&[p], [slot]) => {
                quantile_read_only(lane, p, method, scratch).map(|answer| *slot = answer)
            }
            _ => quantiles_read_only(lane, levels, method, scratch, out),
        }
    }

    #[inline(always)]
    fn between(pair: [T; 2], location: &Location, p: impl Probability) -> Result<f64> {
        location.blend(pair, &pair.as_slice()).real(p)
    }
}

/// The most levels of a lane that are selected. For more, it is sorted.
const MAX_INDICES: usize = 16;

pub(super) struct Elements;

impl<T: Element> Answers<T> for Elements {
    type Answer = T;

    fn in_place<P: Probability>(
        lane: &mut [T],
        levels: &[P],
        method: Method,
        out: &mut [T],
    ) -> Result<()> {
        if let Some(indices) = [0; MAX_INDICES].get_mut(..levels.len()) {
            for (index, &p) in indices.iter_mut().zip(levels) {
                *index = Location::of_element(lane.len() as u64, p, method)? as usize;
            }
            return order::select_many(lane, indices, out);
        }
        let sorted = Sorted::sort(lane)?;
        for (slot, &p) in out.iter_mut().zip(levels) {
            *slot = sorted.quantile_element(p, method)?;
        }
        Ok(())
    }

    fn read_only<P: Probability>(
        lane: &[T],
        levels: &[P],
        method: Method,
        scratch: &mut [T],
        out: &mut [T],
    ) -> Result<()> {
        if let Some(copy) = scratch.get_mut(..lane.len()).filter(|_| levels.len() > 2) {
            copy.copy_from_slice(lane);
            return Self::in_place(copy, levels, method, out);
        }
        for (slot, &p) in out.iter_mut().zip(levels) {
            let index = Location::of_element(lane.len() as u64, p, method)?;
            *slot = order::select_read_only(lane, index as usize, scratch)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn between([lower, _]: [T; 2], _: &Location, _: impl Probability) -> Result<T> {
        Ok(lower)
    }
}
