//! Checking a summary whose memory was kept by someone else.

use super::SummaryIn;
use super::table::{Key, MAX_CAPACITY, MIN_CAPACITY, Slot, Table};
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
    let mut sum = *state;
    for (index, knot) in table.entries().enumerate() {
        let most_below = if index == 0 { 0 } else { state.count - 1 };
        let least_gain = u64::from(index == 0 || index == len - 1);
        if previous >= Some(knot.key)
            || !(lowest..=highest).contains(&knot.key.into())
            || !(below..=most_below).contains(&(through + knot.width))
            || !(least_gain..=state.count - through).contains(&knot.gain)
        {
            return false;
        }
        (previous, below, through) = (Some(knot.key), through + knot.width, through + knot.gain);
        sum.check_in(!knot.digest());
    }
    through == state.count && sum.checksum % 255 == 0
}
