//! Two samples seen as one.

use super::merge::merge;
use crate::distributions::{Discrete, Ranked, Run};
use crate::elements::{Element, Error, Result, Word};

/// Masses are `f64`s, which count exactly up to here.
const MOST_POOLED: u64 = 1 << f64::MANTISSA_DIGITS;

/// The values of two samples together, with nothing copied. As a reference it leaves no mass
/// unmatched. A quantile costs one search of each sample for each bit of the element type.
///
/// ```
/// use midq::comparison::Pooled;
/// use midq::{Ranked, Sorted};
///
/// let (first, second) = (Sorted::new(&[1, 5, 9])?, Sorted::new(&[2, 3])?);
/// assert_eq!(Pooled::new(&first, &second)?.median()?, 3.0);
/// # Ok::<(), midq::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Pooled<'a, A, B> {
    first: &'a A,
    second: &'a B,
    count: u64,
}

impl<'a, T: Element, A: Discrete<Value = T>, B: Discrete<Value = T>> Pooled<'a, A, B> {
    /// Both must be exact and counted, with at most 2⁵³ values in all.
    pub fn new(first: &'a A, second: &'a B) -> Result<Self> {
        Error::Approximate.unless(first.is_exact() && second.is_exact())?;
        let sizes = [first.sample_size()?, second.sample_size()?];
        Error::Empty.unless(!sizes.contains(&0))?;
        let count = sizes[0].saturating_add(sizes[1]);
        Error::Overflow.unless(count <= MOST_POOLED).map(|()| Self { first, second, count })
    }
}

impl<T: Element, A: Discrete<Value = T>, B: Discrete<Value = T>> Ranked for Pooled<'_, A, B> {
    type Item = T;

    fn count(&self) -> u64 {
        self.count
    }

    fn value_at(&self, index: u64) -> Option<T> {
        let value = |key: u64| T::from_key(Word::truncate(key));
        let (mut low, mut high): (u64, u64) = (T::LOWEST.key().into(), T::HIGHEST.key().into());
        while low < high {
            let middle = low.midpoint(high);
            if self.run_of(value(middle)).end > index {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        (index < self.count).then(|| value(low))
    }

    fn run_of(&self, value: T) -> Run<T> {
        match (self.first.split_at_value(value), self.second.split_at_value(value)) {
            (Ok(a), Ok(b)) => run(value, a.below + b.below, a.through + b.through),
            _ => run(value, 0.0, 0.0),
        }
    }

    fn runs(&self) -> impl Iterator<Item = Run<T>> + Clone {
        merge(self.first, self.second)
            .map(|[a, b]| run(a.value, a.below + b.below, a.through + b.through))
    }
}

#[inline]
fn run<T>(value: T, below: f64, through: f64) -> Run<T> {
    Run { value, start: below as i64 as u64, end: through as i64 as u64 }
}
