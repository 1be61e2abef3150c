//! Data that is sorted once, as every analysis takes it.

use std::marker::PhantomData;
use std::sync::Arc;

use midq::{
    Atom, Counted, CountedEntry, CountsOrWeights, Discrete, ElementType, Error, Ranked, Run,
    Sorted, Weighted,
};
use pyo3::prelude::*;
use self_cell::{MutBorrow, self_cell};

use crate::arrays::Array;
use crate::errors::{Fault, Outcome};
use crate::sample::Sample;
use crate::typed::{Form, Number, Scalar, Typed, Vectors, common_type};
use crate::work::at_once;

#[derive(Clone, Copy)]
pub enum Counts<'a, T> {
    Sorted(Sorted<'a, T>),
    Counted(Counted<'a, T>),
}

macro_rules! either {
    ($counts:expr, $inner:ident => $body:expr) => {
        match $counts {
            Counts::Sorted($inner) => $body,
            Counts::Counted($inner) => $body,
        }
    };
}

impl<T: Number> Ranked for Counts<'_, T> {
    type Item = T;

    fn count(&self) -> u64 {
        either!(self, inner => inner.count())
    }

    fn value_at(&self, index: u64) -> Option<T> {
        either!(self, inner => inner.value_at(index))
    }

    fn run_of(&self, value: T) -> Run<T> {
        either!(self, inner => inner.run_of(value))
    }

    #[inline]
    fn next_run(&self, cursor: &mut usize, start: u64) -> Option<Run<T>> {
        either!(self, inner => inner.next_run(cursor, start))
    }
}

pub type View<'a, T> = CountsOrWeights<'a, T, Counts<'a, T>>;

pub struct Views<'a>(PhantomData<&'a ()>);

impl<'a> Form for Views<'a> {
    type Of<T: Number> = View<'a, T>;
}

/// How often each value occurs.
pub enum Masses {
    Once,
    Counts(Vec<u64>),
    Weights(Vec<f64>),
}

/// What a [`View`] borrows: the values, or a table of them with their masses.
struct Storage<T> {
    values: Vec<T>,
    entries: Vec<CountedEntry<T>>,
    atoms: Vec<Atom<T>>,
}

struct Storages;

impl Form for Storages {
    type Of<T: Number> = Storage<T>;
}

impl<T: Number> Storage<T> {
    fn view(&mut self, masses: Masses) -> midq::Result<View<'_, T>> {
        fn pairs<T: Copy, M: Copy>(
            values: &[T],
            masses: &[M],
        ) -> midq::Result<impl Iterator<Item = (T, M)> + Clone> {
            let pairs = values.iter().copied().zip(masses.iter().copied());
            if values.len() == masses.len() { Ok(pairs) } else { Err(Error::LengthMismatch) }
        }
        Ok(match masses {
            Masses::Once => View::Counts(Counts::Sorted(Sorted::sort(&mut self.values)?)),
            Masses::Counts(counts) => {
                self.entries.resize(counts.len(), CountedEntry::default());
                let table = Counted::new(pairs(&self.values, &counts)?, &mut self.entries)?;
                View::Counts(Counts::Counted(table))
            }
            Masses::Weights(weights) => {
                self.atoms.resize(weights.len(), Atom::default());
                View::Weighted(Weighted::new(pairs(&self.values, &weights)?, &mut self.atoms)?)
            }
        })
    }
}

type AnyView<'a> = Typed<Views<'a>>;

self_cell!(
    struct Table {
        owner: MutBorrow<Typed<Storages>>,
        #[not_covariant]
        dependent: AnyView,
    }
);

/// A `Sample`, or an array that has been made into one.
#[derive(Clone)]
pub struct Data {
    table: Arc<Table>,
    pub kind: ElementType,
    /// How many values it was made from.
    pub len: usize,
}

impl Data {
    pub fn new(py: Python<'_>, values: Typed<Vectors>, masses: Masses) -> Outcome<Self> {
        let (kind, len) = (values.kind(), typed!(&values, values => values.len()));
        let storage = typed!(values, values: T => {
            T::wrap::<Storages>(Storage { values, entries: Vec::new(), atoms: Vec::new() })
        });
        let table = at_once(py, len, move || {
            let table = Table::try_new(
                MutBorrow::new(storage),
                |storage| typed!(storage.borrow_mut(), storage: T => storage.view(masses).map(T::wrap)),
            );
            table.map(Arc::new).map_err(Fault::skippable)
        })?;
        Ok(Self { table, kind, len })
    }

    pub fn with<R>(&self, query: impl FnOnce(&AnyView<'_>) -> Outcome<R>) -> Outcome<R> {
        self.table.with_dependent(|_, view| query(view))
    }

    /// Ascending values and their masses, from which it can be made again.
    pub fn columns(&self) -> (Typed<Vectors>, Masses) {
        fn of<T: Number>(view: &View<'_, T>) -> (Typed<Vectors>, Masses) {
            let (values, masses) = match view {
                View::Counts(Counts::Sorted(sorted)) => (sorted.as_slice().into(), Masses::Once),
                View::Counts(counts) => {
                    let pairs = counts.runs().map(|run| (run.value, run.end - run.start));
                    let (values, counts) = pairs.unzip();
                    (values, Masses::Counts(counts))
                }
                View::Weighted(_) => {
                    let (values, weights) = view.atoms().map(|it| (it.value, it.weight)).unzip();
                    (values, Masses::Weights(weights))
                }
            };
            (T::wrap::<Vectors>(values), masses)
        }
        self.table.with_dependent(|_, view| typed!(view, view => of(view)))
    }

    pub fn scalars(&self) -> Vec<Scalar> {
        typed!(self.columns().0, values => values.into_iter().map(Number::scalar).collect())
    }

    /// The same data in an element type that holds it.
    pub fn converted(&self, py: Python<'_>, kind: ElementType) -> Outcome<Self> {
        if kind == self.kind {
            return Ok(self.clone());
        }
        let values = self.scalars().into_iter();
        let values = typed!(kind as T => {
            T::wrap::<Vectors>(values.map(Scalar::held).collect::<Outcome<_>>()?)
        });
        Self::new(py, values, self.columns().1)
    }

    /// Two samples in one element type.
    pub fn alike(self, py: Python<'_>, other: Self) -> Outcome<[Self; 2]> {
        if self.kind == other.kind {
            return Ok([self, other]);
        }
        let kind = common_type([self.kind, other.kind], [&self.scalars(), &other.scalars()])?;
        Ok([self.converted(py, kind)?, other.converted(py, kind)?])
    }
}

impl<'py> FromPyObject<'_, 'py> for Data {
    type Error = PyErr;

    fn extract(data: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        match data.cast::<Sample>() {
            Ok(sample) => Ok(sample.get().0.clone()),
            _ => Ok(Self::new(data.py(), Array::read(&data, false)?.to_vector(), Masses::Once)?),
        }
    }
}

/// `ask!(data, view => query)` answers a question that takes a few searches.
macro_rules! ask {
    ($data:expr, $view:ident $(: $type:ident)? => $query:expr) => {
        $data.with(|view| Ok(typed!(view, $view $(: $type)? => $query)))
    };
}

/// `analyse!(py, data, view => work)` does work that reads every value.
macro_rules! analyse {
    ($py:expr, $data:ident, $view:ident $(: $type:ident)? => $work:expr) => {
        $crate::work::at_once($py, $data.len, move || ask!($data, $view $(: $type)? => $work))
    };
}

/// As `analyse!`, for two samples of any element types.
macro_rules! analyse_pair {
    ($py:expr, $first:ident, $second:ident => $work:expr) => {{
        let [first, second] = $first.alike($py, $second)?;
        $crate::work::at_once($py, first.len + second.len, move || {
            second.with(|other| {
                ask!(first, $first: T => {
                    let other = <T as $crate::typed::Number>::unwrap(other);
                    let $second = other.ok_or(midq::Error::WrongType)?;
                    $work
                })
            })
        })
    }};
}
