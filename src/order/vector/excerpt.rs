//! Cuts long data down to the few values near the wanted ranks, in one pass.
//!
//! A sample gives each rank a bracket of values. The excerpt is every value inside a bracket, and
//! a count of those left out below each turns a rank in the data into a rank in the excerpt.
#![allow(unsafe_code)]

use heapless::Vec;

use super::sample::{Sampling, bracket};
use super::select::{check_no_nan, settle};
use super::sieve::{BLOCK, Bracket, MAX_BRACKETS};
use super::spot::{Places, spot};
use super::unit::Unit;
use crate::elements::Element;

/// Shorter data is faster to partition.
const MIN_LEN: usize = 8192;

/// The data, and where its values may be put.
pub(super) enum Store<'a, T> {
    /// At its own front, by exchange.
    InPlace(&'a mut [T]),
    /// In scratch, by copying.
    Beside(&'a [T], &'a mut [T]),
}

impl<'a, T: Element> Store<'a, T> {
    pub(super) fn data(&self) -> &[T] {
        match self {
            Self::InPlace(data) => data,
            Self::Beside(data, _) => data,
        }
    }

    pub(super) fn room(&mut self) -> &mut [T] {
        match self {
            Self::InPlace(room) | Self::Beside(_, room) => room,
        }
    }

    /// Puts the values at `places` in the room, from `start` on, if they fit. Returns their end.
    ///
    /// # Safety
    ///
    /// The places are within the data.
    #[inline(never)]
    unsafe fn gather(
        &mut self,
        start: usize,
        places: impl ExactSizeIterator<Item = usize>,
    ) -> Option<usize> {
        let end = start + places.len();
        self.room().get(start..end)?;
        let slots = (start..end).zip(places);
        // SAFETY: the caller vouches for the places, and the slots are within the room.
        unsafe {
            match self {
                Self::InPlace(data) => {
                    let data = data.as_mut_ptr();
                    slots.for_each(|(slot, place)| data.add(slot).swap(data.add(place)));
                }
                Self::Beside(data, scratch) => {
                    let (data, scratch) = (data.as_ptr(), scratch.as_mut_ptr());
                    slots.for_each(|(slot, place)| *scratch.add(slot) = *data.add(place));
                }
            }
        }
        Some(end)
    }
}

/// The values of one bracket, which have the ranks `start..end` in the data.
#[derive(Clone, Copy)]
struct Stretch<T> {
    low: T,
    high: T,
    start: usize,
    end: usize,
    /// How many lesser values are not in the excerpt.
    omitted: usize,
}

/// Describes the values at the front of a store's room. It has all the data's NaNs.
pub(super) struct Excerpt<T> {
    pub len: usize,
    stretches: Vec<Stretch<T>, MAX_BRACKETS>,
}

impl<T: Element> Excerpt<T> {
    /// An excerpt that has the ascending `ranks`. There is none if it would not pay or fit, or in
    /// the rare case that the sample misleads. If `for_ties`, it is likely to surround their values.
    #[inline(always)]
    pub(super) fn take(
        unit: Unit,
        store: &mut Store<'_, T>,
        ranks: &[usize],
        for_ties: bool,
    ) -> Option<Self> {
        (store.data().len() >= MIN_LEN)
            .then(|| Self::take_from_long(unit, store, ranks, for_ties))?
    }

    #[inline(never)]
    fn take_from_long(
        unit: Unit,
        store: &mut Store<'_, T>,
        ranks: &[usize],
        for_ties: bool,
    ) -> Option<Self> {
        let (len, spots) = (store.data().len(), &mut Places::new());
        let mut brackets = choose_brackets(unit, store, ranks, for_ties, spots)?;
        let (mut in_excerpt, mut taken) = (brackets.clone(), 0);
        for start in (0..len).step_by(BLOCK) {
            let found =
                spot(unit, &store.data()[start..len.min(start + BLOCK)], &mut brackets, spots);
            // SAFETY: what is spotted is within the block.
            taken = unsafe {
                store.gather(taken, found.iter().map(move |&place| start + usize::from(place)))?
            };
        }
        if let [_, later @ ..] = &mut in_excerpt[..]
            && !later.is_empty()
        {
            count_inside(unit, &store.room()[..taken], later, spots);
        }
        let ends = in_excerpt.iter().skip(1).map(|next| next.below).chain([taken]);
        let stretches = brackets.iter().zip(&in_excerpt).zip(ends).map(
            |((&Bracket { low, high, below }, own), end)| {
                let omitted = below - own.below;
                Stretch { low, high, start: below, end: omitted + end, omitted }
            },
        );
        let excerpt = Self { len: taken, stretches: stretches.collect() };
        ranks.iter().all(|&rank| excerpt.stretch_at(rank).is_some()).then_some(excerpt)
    }

    fn stretch_at(&self, rank: usize) -> Option<&Stretch<T>> {
        self.stretches.iter().find(|stretch| (stretch.start..stretch.end).contains(&rank))
    }

    /// The rank in the excerpt of one of the ranks that it was taken for.
    pub(super) fn place(&self, rank: usize) -> usize {
        rank - self.stretch_at(rank).map_or(0, |stretch| stretch.omitted)
    }

    /// Whether it has the distinct values on both sides of `value`.
    pub(super) fn surrounds(&self, value: T) -> bool {
        self.stretches.iter().any(|stretch| stretch.low < value && value < stretch.high)
    }
}

fn count_inside<T: Element>(
    unit: Unit,
    values: &[T],
    brackets: &mut [Bracket<T>],
    spots: &mut Places,
) -> usize {
    values.chunks(BLOCK).map(|block| spot(unit, block, brackets, spots).len()).sum()
}

/// Ascending brackets that are apart, and very likely have the ranks inside them.
fn choose_brackets<T: Element>(
    unit: Unit,
    store: &mut Store<'_, T>,
    ranks: &[usize],
    for_ties: bool,
    spots: &mut Places,
) -> Option<Vec<Bracket<T>, MAX_BRACKETS>> {
    let (len, room_len) = (store.data().len(), store.room().len());
    let sampling = Sampling::for_brackets(len, ranks.len() > 2, room_len);
    let sample_len = sampling.len();
    let mut edges = Vec::<[usize; 2], MAX_BRACKETS>::new();
    for [low, high] in ranks.iter().map(|&rank| sampling.ranks_around(rank)) {
        match edges.last_mut() {
            Some([_, last]) if low <= *last => *last = high.max(*last),
            _ => edges.push([low, high]).ok()?,
        }
    }
    // Gathering more than this costs as much as partitioning.
    let most = (sample_len / 6).min(sampling.rank(room_len));
    let untied = edges.iter().map(|[low, high]| high + 1 - low).sum::<usize>();
    if untied == 0 || untied > most {
        return None;
    }
    // SAFETY: a sample's places are within its data.
    unsafe { store.gather(0, (0..sample_len).map(move |index| sampling.place(index)))? };
    let sample = &mut store.room()[..sample_len];
    check_no_nan(unit, sample).ok()?;
    settle(unit, sample, edges.as_flattened());
    let mut brackets = Vec::<Bracket<T>, MAX_BRACKETS>::new();
    for next in edges.iter().map(|&edges| bracket(sample, edges)) {
        match brackets.last_mut() {
            Some(last) if next.low <= last.high => last.high = next.high,
            _ => brackets.push(next).ok()?,
        }
    }
    // Ties can widen a bracket far beyond its ranks, and then one run may fill half of it.
    let most = if for_ties { most.min(untied + untied / 3) } else { most };
    (count_inside(unit, sample, &mut brackets.clone(), spots) <= most).then_some(brackets)
}
