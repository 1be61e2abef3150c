//! Checking a summary whose memory was kept by someone else.

use super::SummaryIn;
use super::table::{Key, MAX_CAPACITY, MIN_CAPACITY, Slot, State, Table};
use crate::elements::{Element, Error, MAX_COUNT, Result};

impl<T: Element, S: AsRef<[Slot<T::Key>]> + ?Sized> SummaryIn<T, S> {
    /// Checks the invariant and the checksum in one pass. One flipped bit in a gain changes the
    /// gains' sum, and one in a key or a width changes the checksum.
    pub(crate) fn check(&self) -> Result<()> {
        let is_sound = (MIN_CAPACITY..=MAX_CAPACITY).contains(&self.slots.as_ref().len())
            && is_sound(&self.table(), T::LOWEST.key().into(), T::HIGHEST.key().into());
        Error::Uninitialized.unless(is_sound)
    }
}

fn is_sound<K: Key>(table: &Table<K>, lowest: u64, highest: u64) -> bool {
    let (state, len) = (table.state, table.state.len());
    let is_empty_but_for_gaps = state.count == 0 && state.gaps > 0;
    if state.count > MAX_COUNT
        || is_empty_but_for_gaps
        || !state.form().is_at_rest(state.count)
        || !table.holds(len, state.form())
    {
        return false;
    }
    let (mut previous, mut below, mut through) = (None, 0, 0);
    let mut sum = State::new(state.focus());
    for index in 0..len {
        let (key, gain, width) = (table.key(index).into(), table.gain(index), table.width(index));
        let most_below = if index == 0 { 0 } else { state.count - 1 };
        let least_gain = u64::from(index == 0 || index == len - 1);
        if previous >= Some(key)
            || !(lowest..=highest).contains(&key)
            || !(below..=most_below).contains(&(through + width))
            || !(least_gain..=state.count - through).contains(&gain)
        {
            return false;
        }
        (previous, below, through) = (Some(key), through + width, through + gain);
        [key, gain, !width].into_iter().for_each(|number| sum.check_in(number));
    }
    (through, sum.checksum) == (state.count, state.checksum)
}
