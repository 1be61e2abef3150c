//! Checking a summary whose memory was kept by someone else.

use super::fineness::Fineness;
use super::table::{MAX_CAPACITY, MIN_CAPACITY, Slot};
use super::{SummaryIn, bit_length};
use crate::elements::{Element, Error, MAX_COUNT, Result};

impl<T: Element, S: AsRef<[Slot<T::Key>]> + ?Sized> SummaryIn<T, S> {
    /// Checks, in one pass, that the state and knots have the form that the table's invariant
    /// demands. Damage that leaves another well-formed table passes.
    pub(crate) fn check(&self) -> Result<()> {
        let (state, slots) = (&self.state, self.slots.as_ref());
        let (len, half, shift) = (state.len as usize, slots.len() / 2, state.shift());
        Error::Uninitialized.unless(
            (MIN_CAPACITY..=MAX_CAPACITY).contains(&slots.len())
                && state.count <= MAX_COUNT
                && state.tolerance.0 <= Fineness::FINEST.0
                && shift == bit_length(state.count >> u32::BITS)
                && len <= if shift > 0 { half } else { slots.len() },
        )?;
        // A twin holds only the bits that were shifted out of its knot.
        let mut twins = slots.iter().skip(half).take(if shift > 0 { len } else { 0 });
        Error::Uninitialized.unless(twins.all(|twin| (twin.gain | twin.width) >> shift == 0))?;

        let table = self.table();
        let (mut previous, mut below, mut through) = (None, 0, 0);
        for (index, &Slot { key, .. }) in table.knots.iter().enumerate() {
            let (gain, next_below) = (table.gain(index), through + table.width(index));
            let most_below = if index == 0 { 0 } else { state.count - 1 };
            Error::Uninitialized.unless(
                previous < Some(key)
                    && (T::LOWEST.key()..=T::HIGHEST.key()).contains(&key)
                    && (below..=most_below).contains(&next_below)
                    && (1..=state.count - through).contains(&gain),
            )?;
            (previous, below, through) = (Some(key), next_below, through + gain);
        }
        Error::Uninitialized.unless(through == state.count)
    }
}
