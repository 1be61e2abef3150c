//! Remembers where the driver splits the data. A vector kernel never parts equal values, so the
//! ties of a value and of its neighbours lie between nearby splits.

use core::ops::Range;

use heapless::Vec;

use crate::elements::Element;
use crate::order::driver::Wanted;

/// Splits in any order. Those that do not fit are forgotten, which only widens an answer.
#[derive(Default)]
pub(super) struct Fences(Vec<usize, 96>);

impl Fences {
    /// The places from the second fence before `index` to the second after it. They have the whole
    /// part that `index` is in, and both parts beside it.
    pub(super) fn around<T: Element>(&self, arranged: &[T], index: usize) -> Range<usize> {
        let is_negative = |place: usize| arranged[place].to_f64().is_sign_negative();
        // The two zeros are equal values that a split may part.
        let is_sound =
            |&&fence: &&usize| !T::IS_FLOAT || is_negative(fence - 1) == is_negative(fence);
        let (mut before, mut after) = ([0; 2], [arranged.len(); 2]);
        for &fence in self.0.iter().filter(is_sound) {
            if fence <= index {
                before = [before[0].max(fence), before[1].max(before[0].min(fence))];
            } else {
                after = [after[0].min(fence), after[1].min(after[0].max(fence))];
            }
        }
        before[1]..after[1]
    }
}

/// Ascending indices, and the fences that settling them makes.
impl Wanted for (&[usize], &mut Fences) {
    #[inline(always)]
    fn first_from(&mut self, start: usize) -> Option<usize> {
        self.0.first_from(start)
    }

    #[inline(always)]
    fn is_crowded_before(&self, end: usize) -> bool {
        self.0.is_crowded_before(end)
    }

    #[inline(always)]
    fn note_split(&mut self, middle: usize) {
        _ = self.1.0.push(middle);
    }
}
