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

#[cfg(test)]
mod tests {
    use super::super::table::{Entry, Form};
    use super::super::{Focus, Rolling, Summary};
    use super::*;

    /// Each knot's key, gain and width.
    type Knots<'a> = &'a [(u32, u64, u64)];

    /// The key of 1.0.
    const ONE: u32 = 0xBF80_0000;
    const SOUND: Knots = &[(ONE, 1, 0), (ONE + 1, 6, 4), (ONE + 2, 3, 2)];

    /// A summary with the right checksum, so that only the invariant can refuse it.
    fn built(form: Form, count: u64, knots: Knots) -> Summary<f32, 8> {
        let mut summary = Summary::new(Focus::Even);
        let mut table = summary.table_mut();
        table.state.set_form(form);
        (table.state.count, table.state.gaps) = (count, knots.len().saturating_sub(1) as u16);
        for (index, &(key, gain, width)) in knots.iter().enumerate() {
            let entry = Entry { key, marks: 0, gain, width };
            table.set(index, &entry);
            table.state.check_in(entry.digest());
        }
        summary
    }

    #[test]
    fn a_broken_invariant_is_refused_despite_its_checksum() {
        assert_eq!(built(Form::NARROWEST, 10, SOUND).check(), Ok(()));
        for (index, knot, why) in [
            (0, (ONE, 1, 1), "values below the minimum"),
            (0, (f32::LOWEST.key() - 1, 1, 0), "a NaN for the minimum"),
            (2, (f32::HIGHEST.key() + 1, 3, 2), "a NaN for the maximum"),
            (1, (ONE, 6, 4), "a repeated key"),
            (1, (ONE + 1, 6, 9), "an upper bound that reaches the count"),
            (2, (ONE + 2, 3, 3), "every value below the maximum"),
            (2, (ONE + 2, 2, 2), "gains that fall short of the count"),
            (2, (ONE + 2, 4, 2), "gains that pass the count"),
        ] {
            let mut knots = [SOUND[0], SOUND[1], SOUND[2]];
            knots[index] = knot;
            assert_eq!(
                built(Form::NARROWEST, 10, &knots).check(),
                Err(Error::Uninitialized),
                "{why}"
            );
        }
        for (count, knots, why) in [
            (10, [(ONE, 0, 0), (ONE + 1, 7, 4), SOUND[2]], "no value at the minimum"),
            (10, [SOUND[0], (ONE + 1, 6, 8), (ONE + 2, 3, 1)], "an upper bound that falls"),
            (0, [(0, 0, 0); 3], "knots without values"),
        ] {
            assert_eq!(
                built(Form::NARROWEST, count, &knots).check(),
                Err(Error::Uninitialized),
                "{why}"
            );
        }
    }

    #[test]
    fn each_limit_of_the_state_is_exact() {
        let is_sound = |form, count| built(form, count, &[(ONE, count, 0)]).check().is_ok();
        assert!(is_sound(Form::WIDEST, MAX_COUNT) && !is_sound(Form::WIDEST, MAX_COUNT + 1));
        assert!(is_sound(Form::FULL_WORDS, 1) && !is_sound(Form(3), 1));
        assert_eq!(built(Form::NARROWEST, 0, &[]).check(), Ok(()));
        // An inner knot may have no gain, and its upper bound may be that of the next.
        let level = [(ONE, 1, 0), (ONE + 1, 0, 8), (ONE + 2, 9, 8)];
        assert_eq!(built(Form::NARROWEST, 10, &level).check(), Ok(()));
    }

    #[test]
    fn a_rolling_total_passes_after_every_period() {
        let mut rolling = Rolling::<u16, 12, 10, 24>::new(Focus::Even);
        for period in 0..30 {
            (0..200).try_for_each(|step| rolling.push(step * 77 % 200 + 9 * period)).unwrap();
            rolling.end_period().unwrap();
            assert_eq!(rolling.total().check(), Ok(()));
        }
    }

    #[test]
    fn a_wrong_checksum_is_refused() {
        for error in 1..255 {
            let mut summary = built(Form::NARROWEST, 10, SOUND);
            summary.state.check_in(error);
            assert_eq!(summary.check(), Err(Error::Uninitialized));
        }
    }
}
