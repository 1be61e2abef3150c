//! Adding many values, with the same result as a push for each.

use super::push::{UNKNOWN, push, push_with_care, stretch, tally};
use super::table::{SHRINK_FROM, Slot, TableMut};
use crate::elements::{Element, Result, Word};

/// The levels of a [`Guide`].
const LEVELS: usize = 8;
const LEAVES: usize = 1 << LEVELS;
/// How many values are searched for before any of them is counted.
const BATCH: usize = 32;
/// After this many wrong guesses a guide is rebuilt, which costs about as much as they did.
const PATIENCE: u32 = 16;

impl<K: Word> TableMut<'_, K> {
    /// Adds values that are not NaN and cannot overflow the count.
    pub fn extend<T: Element<Key = K>>(&mut self, mut values: &[T]) -> Result<()> {
        if cfg!(not(target_os = "none"))
            && values.len() >= LEAVES
            && self.state.count + values.len() as u64 <= SHRINK_FROM
        {
            let mut guide = Guide::new(self.read().knots());
            while let Some((batch, rest)) = values.split_first_chunk::<BATCH>() {
                values = if self.is_outside(batch[0].key()) {
                    self.add_extremes(values)?
                } else {
                    self.add_batch(&mut guide, batch).map(|()| rest)?
                };
            }
        }
        values.iter().try_for_each(|value| push(self.state, self.slots, value.key()))
    }

    fn is_outside(&self, key: K) -> bool {
        !matches!(self.read().knots(), [first, .., last] | [first @ last] if first.key <= key && key <= last.key)
    }

    /// Adds a run of new extremes and one value more, and returns the rest.
    fn add_extremes<'a, T: Element<Key = K>>(&mut self, values: &'a [T]) -> Result<&'a [T]> {
        let knots = self.slots.get_mut(..self.state.len as usize).unwrap_or_default();
        let stretched = values.iter().take_while(|value| stretch(knots, value.key())).count();
        self.state.count += stretched as u64;
        let Some([value, rest @ ..]) = values.get(stretched..) else { return Ok(&[]) };
        push_with_care(self.state, self.slots, value.key(), UNKNOWN).map(|()| rest)
    }

    #[inline(never)]
    fn add_batch<T: Element<Key = K>>(
        &mut self,
        guide: &mut Guide<K>,
        batch: &[T; BATCH],
    ) -> Result<()> {
        let mut knots = self.slots.get_mut(..self.state.len as usize).unwrap_or_default();
        let (keys, mut count) = (&batch.map(Element::key), self.state.count);
        if guide.misses >= PATIENCE {
            *guide = Guide::new(knots);
        }
        for (&key, &index) in keys.iter().zip(&guide.guess(knots, keys)) {
            let mut index = index as usize;
            // A new minimum fails this, and so gets its chance to stretch.
            let is_above_previous = match knots.get(index.wrapping_sub(1)) {
                Some(previous) => previous.key < key,
                None => knots.first().is_some_and(|first| first.key == key),
            };
            match knots.get_mut(index).filter(|slot| is_above_previous && key <= slot.key) {
                Some(slot) => {
                    if tally(slot, key) {
                        count += 1;
                        continue;
                    }
                }
                None => (index, guide.misses) = (UNKNOWN, guide.misses + 1),
            }
            self.state.count = count;
            push_with_care(self.state, self.slots, key, index)?;
            count += 1;
            knots = self.slots.get_mut(..self.state.len as usize).unwrap_or_default();
        }
        self.state.count = count;
        Ok(())
    }
}

/// A copy of the keys in breadth-first order, where a step of a search is a comparison and an
/// addition with carry. It may be out of date, so each guess is checked against the table.
struct Guide<K> {
    tree: [K; LEAVES],
    /// In a large table, a leaf stands for two to this power of knots.
    spread: u32,
    misses: u32,
}

impl<K: Word> Guide<K> {
    fn new(knots: &[Slot<K>]) -> Self {
        let spread = usize::BITS - (knots.len().saturating_sub(1) >> LEVELS).leading_zeros();
        let mut tree = [K::HIGHEST; LEAVES];
        let pivots = knots.iter().skip((1 << spread) - 1).step_by(1 << spread);
        for (place, slot) in (LEAVES + 1..2 * LEAVES).zip(pivots) {
            tree[(place >> (place.trailing_zeros() + 1)) % LEAVES] = slot.key;
        }
        Self { tree, spread, misses: 0 }
    }

    /// Searches for four keys at a time in step, so that their loads overlap.
    #[inline(always)]
    fn guess(&self, knots: &[Slot<K>], keys: &[K; BATCH]) -> [u32; BATCH] {
        let mut indexes = [0; BATCH];
        for (indexes, keys) in
            indexes.as_chunks_mut::<4>().0.iter_mut().zip(keys.as_chunks::<4>().0)
        {
            let mut nodes = [1; 4];
            for _ in 0..LEVELS {
                for (node, &key) in nodes.iter_mut().zip(keys) {
                    *node = 2 * *node + usize::from(self.tree[*node % LEAVES] < key);
                }
            }
            *indexes = nodes.map(|node| (node - LEAVES) as u32);
        }
        for level in (0..self.spread).rev() {
            for (index, &key) in indexes.iter_mut().zip(keys) {
                let middle = knots.get(((2 * *index as usize + 1) << level) - 1);
                *index = 2 * *index + u32::from(middle.is_some_and(|slot| slot.key < key));
            }
        }
        indexes
    }
}
