//! Finds two neighbouring ranks without writing to the data. Each round takes a bracket from a
//! sample and copies what is inside it, which needs half the stores of a partition and leaves far
//! less to do.
#![allow(unsafe_code)]

use core::mem::MaybeUninit;
use core::slice;

use fearless_simd::SimdBase;

use super::lanes::{Level, separates_by_halves};
use super::sample::{Sampling, bracket};
use super::select::{check_no_nan, settle};
use super::sieve::{BLOCK, Bracket, HELD, Picker, sieve, with_lanes};
use super::sort::max_short;
use super::ties::among;
use super::unit::{Unit, dispatch};
use crate::elements::{Element, Result};

/// So many sampled values that are each one of two are no chance.
const MIN_TIED: usize = 6;

/// The values of two ranks. There are none if the first round does not fit the room, or
/// in the rare case that its sample misleads.
#[inline(never)]
pub(super) fn funnel<T: Element>(
    unit: Unit,
    data: &[T],
    mut ranks: [usize; 2],
    room: &mut [MaybeUninit<T>],
) -> Option<Result<[T; 2]>> {
    let (mut kept, mut room) = match round(unit, data, &mut ranks, room)? {
        Progress::Found(pair) => return Some(pair),
        Progress::Kept(kept, room) => (kept, room),
    };
    let mut former_len = data.len();
    // Ties may keep a round from gaining much.
    while kept.len() > max_short::<T>() && kept.len() < former_len / 4 * 3 {
        former_len = kept.len();
        match round(unit, kept, &mut ranks, room) {
            Some(Progress::Found(pair)) => return Some(pair),
            Some(Progress::Kept(fewer, rest)) => (kept, room) = (fewer, rest),
            None => break,
        }
    }
    Some(check_no_nan(unit, kept).map(|()| {
        settle(unit, kept, &[ranks[0].min(ranks[1]), ranks[0].max(ranks[1])][..]);
        ranks.map(|rank| kept[rank])
    }))
}

enum Progress<'a, T> {
    Found(Result<[T; 2]>),
    /// Copies of the values near the ranks, and the rest of the room.
    Kept(&'a mut [T], &'a mut [MaybeUninit<T>]),
}

/// If it keeps copies, the ranks become those among them.
#[inline(never)]
fn round<'a, T: Element>(
    unit: Unit,
    values: &[T],
    ranks: &mut [usize; 2],
    room: &'a mut [MaybeUninit<T>],
) -> Option<Progress<'a, T>> {
    let sampling = Sampling::for_brackets(values.len(), false, room.len());
    let slots = room.get_mut(..sampling.len())?;
    for (index, slot) in slots.iter_mut().enumerate() {
        // SAFETY: a sample's places are within its data.
        slot.write(unsafe { *values.get_unchecked(sampling.place(index)) });
    }
    // SAFETY: every slot has been written.
    let sample = unsafe { assume_written(slots) };
    let edges = sampling.ranks_around(ranks[0]);
    settle(unit, sample, &edges[..]);
    let (ends, inside) = (edges.map(|edge| sample[edge]), &sample[edges[0]..edges[1]]);
    if inside.len() >= MIN_TIED
        && inside.iter().all(|value| ends.contains(value))
        && let Some(pair) = among(unit, values, *ranks, ends)
    {
        return Some(Progress::Found(check_no_nan(unit, values).map(|()| pair)));
    }
    let mut bracket = bracket(sample, edges);
    let len = dispatch!(unit, simd => copy_inside(simd, values, &mut bracket, room))?;
    let within = ranks.map(|rank| rank.wrapping_sub(bracket.below));
    *ranks = (within[0] < len && within[1] < len).then_some(within)?;
    let (copies, rest) = room.split_at_mut(len);
    // SAFETY: that many have been copied.
    Some(Progress::Kept(unsafe { assume_written(copies) }, rest))
}

#[inline(always)]
unsafe fn assume_written<T>(slots: &mut [MaybeUninit<T>]) -> &mut [T] {
    // SAFETY: the caller vouches for the slots, which have the layout of `T`.
    unsafe { slice::from_raw_parts_mut(slots.as_mut_ptr().cast(), slots.len()) }
}

#[inline(always)]
fn copy_inside<S: Level, T: Element>(
    simd: S,
    values: &[T],
    bracket: &mut Bracket<T>,
    room: &mut [MaybeUninit<T>],
) -> Option<usize> {
    with_lanes!(S, T, copy_inside_with(simd, values, bracket, room))
}

/// Copies the values that are inside the bracket, which counts them all, and returns their number.
#[inline(always)]
pub(super) fn copy_inside_with<S: Level, T: Element, V: SimdBase<S, Element: Element>>(
    simd: S,
    mut values: &[T],
    bracket: &mut Bracket<T>,
    room: &mut [MaybeUninit<T>],
) -> Option<usize> {
    simd.vectorize(
        #[inline(always)]
        move || {
            let (first, mut counted) = (room.as_mut_ptr().cast::<T>(), *bracket);
            let (mut copier, mut len) = (Copier(first), 0);
            while !values.is_empty() {
                let fitting = (room.len() - len).min(BLOCK) & !(HELD * V::LEN - 1);
                let block = values
                    .split_off(..fitting.min(values.len()))
                    .filter(|block| !block.is_empty())?;
                if const { separates_by_halves::<S, V>() } {
                    sieve::<S, T, V::Block>(simd, block, (&mut counted, &mut []), &mut copier);
                } else {
                    sieve::<S, T, V>(simd, block, (&mut counted, &mut []), &mut copier);
                }
                // SAFETY: the copier moves forward within the room.
                len = unsafe { copier.0.offset_from_unsigned(first) };
            }
            *bracket = counted;
            Some(len)
        },
    )
}

/// Where the copies end. There is room beyond for every value that it is shown.
struct Copier<T>(*mut T);

impl<S: Level, T, V: SimdBase<S>> Picker<S, T, V> for Copier<T> {
    #[inline(always)]
    fn vectors(&mut self, simd: S, vectors: [V; HELD], passed: [u64; HELD]) {
        for index in 0..HELD {
            let picked = passed[index] ^ (u64::MAX >> (64 - V::LEN));
            // SAFETY: it is being shown this vector, whose lanes have the bits of values.
            unsafe {
                self.0.cast::<V::Array>().write(simd.pack(vectors[index], picked).to_array());
                self.0 = self.0.add(picked.count_ones() as usize);
            }
        }
    }

    #[inline(always)]
    fn value(&mut self, value: T, is_picked: bool) {
        // SAFETY: it is being shown this value.
        unsafe {
            self.0.write(value);
            self.0 = self.0.add(is_picked.into());
        }
    }
}
