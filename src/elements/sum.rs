//! Compensated summation.

/// A running sum that keeps each addition's rounding error, found by Knuth's two-sum.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sum {
    rounded: f64,
    lost: f64,
}

impl Sum {
    #[inline]
    pub(crate) fn add(&mut self, term: f64) {
        let rounded = self.rounded + term;
        let term_kept = rounded - self.rounded;
        self.lost += (self.rounded - (rounded - term_kept)) + (term - term_kept);
        self.rounded = rounded;
    }

    /// The sum, which is NaN if a term or a partial sum was infinite.
    #[inline]
    pub(crate) fn value(self) -> f64 {
        self.rounded + self.lost
    }

    #[inline]
    pub(crate) fn of(terms: impl IntoIterator<Item = f64>) -> f64 {
        let mut sum = Self::default();
        terms.into_iter().for_each(|term| sum.add(term));
        sum.value()
    }
}
