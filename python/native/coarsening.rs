//! Hosseini's summaries of data that is too large or incomplete.

use midq::Error;
use midq::coarsening::{self, Blocks, Bracket};
use pyo3::prelude::*;
use pyo3::types::{PyTuple, PyType};

use crate::arguments::{Level, Named, Rule};
use crate::arrays::{Array, filled};
use crate::data::Data;
use crate::errors::{Fault, Outcome, vector};
use crate::models::Source;
use crate::results::Object;
use crate::typed::{Form, Number, Scalar, Typed, Vectors};
use crate::work::in_steps;

fn bracket<T: Number>(py: Python<'_>, found: Bracket<T>) -> Outcome<Object<'_>> {
    let Bracket { value, lower, upper, levels: [least, most], rank_error } = found;
    let (lower, upper) = (Scalar::limit(lower, -1.0), Scalar::limit(upper, 1.0));
    let levels = record!(py, Interval(least, most))?;
    record!(py, Bracket(value.scalar(), lower, upper, levels, rank_error))
}

/// The best summary of data or a model in `count` values. Its left quantile has a loss of at most 1 / (2 count).
#[pyfunction]
pub fn best_points(py: Python<'_>, source: Source, count: usize) -> Outcome<Object<'_>> {
    fn of<'py, D>(py: Python<'py>, law: &D, count: usize) -> Outcome<Object<'py>>
    where
        D: midq::Distribution<Value: Number> + Sync,
    {
        filled(py, count, |out| {
            in_steps(py, count, |_| Ok(coarsening::best_points(law, out).map(drop)?))
        })
    }
    match source {
        Source::Model(model) => of(py, &model, count),
        Source::Data(data) => ask!(data, view => of(py, view, count)?),
    }
}

/// The data's left quantile, with bounds on what it would be with `missing` more readings of any values.
#[pyfunction]
pub fn with_missing(py: Python<'_>, data: Data, missing: u64, p: Level) -> Outcome<Object<'_>> {
    ask!(data, view => bracket(py, coarsening::with_missing(&view.counts()?, missing, p.0)?)?)
}

/// The data's left quantile, with bounds on what it would be without `bad` of its readings, whichever they are.
#[pyfunction]
pub fn with_contaminated(py: Python<'_>, data: Data, bad: u64, p: Level) -> Outcome<Object<'_>> {
    ask!(data, view => bracket(py, coarsening::with_contaminated(&view.counts()?, bad, p.0)?)?)
}

type CoarseningOf<T> = coarsening::Coarsening<T, Vec<T>>;

struct Coarsenings;

impl Form for Coarsenings {
    type Of<T: Number> = CoarseningOf<T>;
}

/// Reads an iterable of arrays one at a time, and keeps one value in every `stride` of each, in order of size.
///
/// With n values in m blocks, the rank error is at most m × stride / n. The dtype is that of the first block.
#[pyclass(module = "midq")]
pub struct Coarsening(Typed<Coarsenings>);

fn add_block<T: Number>(all: &mut CoarseningOf<T>, stride: usize, block: &mut [T]) -> Outcome<()> {
    let outcome = all.add_block(block);
    if outcome != Err(Error::Full) {
        return outcome.map_err(Fault::skippable);
    }
    let most_kept = (all.count() as usize + block.len()) / stride;
    let mut larger = CoarseningOf::new(stride, vector(2 * most_kept)?)?;
    larger.merge(all)?;
    *all = larger;
    all.add_block(block).map_err(Fault::skippable)
}

#[pymethods]
impl Coarsening {
    #[new]
    fn new(blocks: &Object<'_>, stride: usize) -> Outcome<Self> {
        let (py, mut all) = (blocks.py(), None::<Typed<Coarsenings>>);
        for block in blocks.try_iter()? {
            let block = Array::read(&block?, false)?;
            let kind = block.kind();
            let new = typed!(kind as T => T::wrap(CoarseningOf::new(stride, Vec::new())?));
            typed!(all.get_or_insert(new), all => {
                let mut values = block.held(false)?.into_owned();
                in_steps(py, values.len(), |_| add_block(all, stride, &mut values))?;
            });
            py.check_signals()?;
        }
        Ok(all.map(Self).ok_or(Error::Empty)?)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let (read, kept): (_, Typed<Vectors>) = typed!(&self.0, all: T => {
            let (read, kept) = all.parts();
            (read, T::wrap(kept.to_vec()))
        });
        let Blocks { stride, blocks, values, is_uneven } = read;
        let maker = py.get_type::<Self>().getattr("_from_parts")?;
        (maker, (kept, stride, blocks, values, is_uneven)).into_pyobject(py)
    }

    // Pickles call this by name.
    #[classmethod]
    fn _from_parts(
        _class: &Bound<'_, PyType>,
        kept: &Object<'_>,
        stride: usize,
        blocks: u64,
        values: u64,
        is_uneven: bool,
    ) -> Outcome<Self> {
        let (read, kept) =
            (Blocks { stride, blocks, values, is_uneven }, Array::read(kept, false)?);
        let kind = kept.kind();
        Ok(Self(typed!(kind as T => {
            T::wrap(CoarseningOf::from_parts(read, kept.held(false)?.into_owned())?)
        })))
    }

    /// How many values have been read.
    #[getter]
    fn count(&self) -> u64 {
        typed!(&self.0, all => all.count())
    }

    /// The values kept, in ascending order.
    fn kept(&mut self) -> Outcome<Typed<Vectors>> {
        Ok(typed!(&mut self.0, all: T => T::wrap(all.sorted()?.kept().to_vec())))
    }

    /// The "left" or "right" quantile of the values kept, with bounds on that of all the data.
    #[pyo3(signature = (p, method="left"))]
    fn quantile<'py>(&mut self, py: Python<'py>, p: Level, method: &str) -> Outcome<Object<'py>> {
        let method = Rule::named(method)?.unrounded()?;
        typed!(&mut self.0, all => bracket(py, all.sorted()?.quantile(p.0, method)?))
    }
}
