//! Any number of order statistics at once, in place or read-only.

use heapless::Vec;

use super::excerpt::{Excerpt, Store};
use super::fences::Fences;
use super::marks::Marks;
use super::select::{check_no_nan, settle};
use super::sieve::MAX_BRACKETS;
use super::unit::Unit;
use crate::elements::{Element, Error, Result};
use crate::order::sort_records;

/// The most indices that are listed rather than marked: two for each quantile.
const MAX_LISTED: usize = 2 * MAX_BRACKETS;

/// Data in which some order statistics have been found.
pub(crate) struct Selection<'a, T> {
    data: &'a [T],
    /// The data or its excerpt, with those order statistics in their places.
    arranged: &'a [T],
    excerpt: Option<Excerpt<T>>,
    fences: Fences,
}

impl<'a, T: Element> Selection<'a, T> {
    /// Finds the order statistics at `indices`, which are in range, by reordering the data. A caller
    /// that will ask for `surroundings` says so, and gets them short.
    #[inline]
    pub(crate) fn in_place(
        unit: Unit,
        data: &'a mut [T],
        indices: impl Iterator<Item = usize> + Clone,
        for_ties: bool,
    ) -> Result<Self> {
        Self::new(unit, Store::InPlace(data), indices, for_ties)
    }

    /// The same without writing to the data. It is `BufferTooSmall` if the scratch will not do.
    #[inline]
    pub(crate) fn read_only(
        unit: Unit,
        (data, scratch): (&'a [T], &'a mut [T]),
        indices: impl Iterator<Item = usize> + Clone,
        for_ties: bool,
    ) -> Result<Self> {
        Self::new(unit, Store::Beside(data, scratch), indices, for_ties)
    }

    fn new(
        unit: Unit,
        store: Store<'a, T>,
        indices: impl Iterator<Item = usize> + Clone,
        for_ties: bool,
    ) -> Result<Self> {
        let mut listed = Vec::<usize, MAX_LISTED>::new();
        if indices.clone().all(|index| listed.push(index).is_ok()) {
            Self::of_listed(unit, store, &mut listed, for_ties)
        } else {
            let marks = Marks::new(store.data().len(), indices);
            Self::arrange(unit, store, None, |values, _| settle(unit, values, marks.wanted()))
        }
    }

    #[inline(never)]
    fn of_listed(
        unit: Unit,
        mut store: Store<'a, T>,
        indices: &mut [usize],
        for_ties: bool,
    ) -> Result<Self> {
        sort_records(indices);
        let excerpt = Excerpt::take(unit, &mut store, indices, for_ties);
        if let Some(excerpt) = &excerpt {
            indices.iter_mut().for_each(|index| *index = excerpt.place(*index));
        }
        Self::arrange(unit, store, excerpt, |values, fences| {
            settle(unit, values, (&*indices, fences))
        })
    }

    #[inline(always)]
    fn arrange(
        unit: Unit,
        mut store: Store<'a, T>,
        excerpt: Option<Excerpt<T>>,
        settle: impl FnOnce(&mut [T], &mut Fences),
    ) -> Result<Self> {
        if let (None, Store::Beside(data, scratch)) = (&excerpt, &mut store) {
            scratch.get_mut(..data.len()).ok_or(Error::BufferTooSmall)?.copy_from_slice(data);
        }
        let (len, mut fences) =
            (excerpt.as_ref().map_or(store.data().len(), |excerpt| excerpt.len), Fences::default());
        check_no_nan(unit, &store.room()[..len])?;
        settle(&mut store.room()[..len], &mut fences);
        let (data, room): (&[T], &[T]) = match store {
            Store::InPlace(data) => (data, data),
            Store::Beside(data, scratch) => (data, scratch),
        };
        Ok(Self { data, arranged: &room[..len], excerpt, fences })
    }

    fn place(&self, index: usize) -> usize {
        self.excerpt.as_ref().map_or(index, |excerpt| excerpt.place(index))
    }

    /// The order statistic at one of the indices that were asked for.
    pub(crate) fn get(&self, index: usize) -> T {
        self.arranged[self.place(index)]
    }

    pub(crate) fn data(&self) -> &'a [T] {
        self.data
    }

    /// Values among which are all the ties of that order statistic and of the distinct values beside
    /// it, and the number of lesser values that they omit.
    pub(crate) fn surroundings(&self, index: usize) -> (&'a [T], usize) {
        let place = self.place(index);
        if self.excerpt.as_ref().is_some_and(|excerpt| !excerpt.surrounds(self.arranged[place])) {
            return (self.data, 0);
        }
        let near = self.fences.around(self.arranged, place);
        (&self.arranged[near.clone()], index - place + near.start)
    }
}
