//! One walk over the values of two discrete distributions.

use core::iter;

use crate::distributions::{Atom, Discrete};
use crate::elements::Element;

/// Each value of either distribution, ascending, as an atom of both. Where a distribution lacks
/// the value, its atom has no weight.
#[inline]
pub(crate) fn merge<T: Element>(
    first: &impl Discrete<Value = T>,
    second: &impl Discrete<Value = T>,
) -> impl Iterator<Item = [Atom<T>; 2]> + Clone {
    let (mut first, mut second) = (Side::new(first.atoms()), Side::new(second.atoms()));
    iter::from_fn(
        #[inline(always)]
        move || {
            let value = match (first.next, second.next) {
                (Some(a), Some(b)) if b.value.key() < a.value.key() => b.value,
                (Some(atom), _) | (None, Some(atom)) => atom.value,
                (None, None) => return None,
            };
            Some([first.take(value), second.take(value)])
        },
    )
}

#[derive(Clone)]
struct Side<T, I> {
    next: Option<Atom<T>>,
    rest: I,
    passed: f64,
}

impl<T: Element, I: Iterator<Item = Atom<T>>> Side<T, I> {
    #[inline]
    fn new(mut atoms: I) -> Self {
        Self { next: atoms.next(), rest: atoms, passed: 0.0 }
    }

    #[inline(always)]
    fn take(&mut self, value: T) -> Atom<T> {
        match self.next {
            Some(atom) if atom.value.key() == value.key() => {
                (self.next, self.passed) = (self.rest.next(), atom.through);
                atom
            }
            _ => Atom { value, weight: 0.0, below: self.passed, through: self.passed },
        }
    }
}
