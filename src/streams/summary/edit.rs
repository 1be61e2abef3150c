//! The edits that add a value, each of which keeps the table's invariant.

use super::rough::Rough;
use super::table::{Key, TableMut};
use crate::elements::{Error, MAX_COUNT, Result};

impl<K: Key> TableMut<'_, K> {
    /// Adds a value `amount` times over.
    pub fn add_anywhere(&mut self, key: K, amount: u64) -> Result<()> {
        if amount > 0 { self.add(key, self.index_of(key), amount) } else { Ok(()) }
    }

    /// The index of the first knot at or above `key`.
    #[inline(never)]
    fn index_of(&self, key: K) -> usize {
        let (mut index, mut end) = (0, self.state.len());
        while index < end {
            let middle = index.midpoint(end);
            if self.read().key(middle) < key { index = middle + 1 } else { end = middle }
        }
        index
    }

    /// Adds a value, more than no times over. The first knot at or above it is at `index`.
    #[inline(never)]
    pub fn add(&mut self, key: K, mut index: usize, amount: u64) -> Result<()> {
        Error::Overflow.unless(amount <= MAX_COUNT - self.state.count)?;
        let (mut is_tie, is_exact) = loop {
            let (table, len, form) = (self.read(), self.state.len(), self.state.form());
            let (gain, width) =
                if index < len { (table.gain(index), table.width(index)) } else { (0, 0) };
            let is_tie = index < len && table.key(index) == key;
            // Until a knot has been dropped, every value in an empty gap gets one.
            let is_exact = width == 0 && self.state.limit == Rough::ZERO;
            let is_alone = !is_tie && (is_exact || index == 0);
            let is_held = form.has_heat()
                && form.holds(if is_alone { amount } else { gain.max(width) + amount });
            if is_held && (is_tie || table.holds(len + 1, form)) {
                break (is_tie, is_exact);
            }
            self.make_room(is_held);
            index = self.index_of(key);
        };
        if !is_tie {
            let is_extreme = index == 0 || index == self.state.len();
            let mut split = key;
            if is_exact || is_extreme || self.examine(index, &mut split, amount) {
                self.insert(index, split);
                (index, is_tie) = (index + usize::from(key > split), key == split);
            }
            if is_extreme && !is_exact {
                index = self.follow_trend(index, amount);
            }
        }
        if is_tie {
            self.state.check_in(amount);
        }
        self.raise(index, amount, if is_tie { 0 } else { amount });
        self.state.count += amount;
        Ok(())
    }

    /// Puts a knot with no gain before the one at `index`.
    #[inline(never)]
    fn insert(&mut self, index: usize, key: K) {
        let len = self.state.len();
        let width = if index < len { self.read().width(index) } else { 0 };
        // The new gap is as hot as that which it splits, or which it follows at an end.
        let heat = if len > 1 { self.read().heat(index.clamp(1, len - 1)) } else { 0 };
        self.shift(index, index + 1, len - index);
        self.state.gaps = len as u16;
        self.set_key(index, key);
        self.set_counters(index, 0, width);
        self.check_knot(index, 0);
        if heat > 0 {
            self.set_heat(index.max(1), heat);
        }
    }

    /// Gives an inner knot's values to the next, if they fit, so that the knot can be dropped.
    #[inline(never)]
    pub fn pass_on(&mut self, index: usize) -> bool {
        let (table, form, next) = (self.read(), self.state.form(), index + 1);
        let (gain, heat) = (table.gain(index), table.heat(index) + table.heat(next));
        let is_held = form.holds(gain + table.gain(next).max(table.width(next)));
        if is_held {
            self.check_knot(index, -1);
            self.raise(next, gain, gain);
            if form.has_heat() {
                self.set_heat(next, heat);
            }
        }
        is_held
    }
}
