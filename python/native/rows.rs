//! Quantiles of rows that have gaps or weights, or are times.

use midq::{Atom, CountsOrWeights, Error, Probability, Ranked, Sorted, Weighted};
use numpy::PyReadonlyArray2;
use pyo3::prelude::*;

use crate::arguments::{Reals, Rule, ratio_near};
use crate::arrays::{Array, Values, filled};
use crate::data::View;
use crate::errors::{Fault, Outcome};
use crate::quantiles::{elements, reals};
use crate::results::Object;
use crate::typed::Number;
use crate::work::in_steps;

/// Rows whose missing values differ in number, or that have weights.
struct Rows<'a> {
    count: usize,
    len: usize,
    missing: Option<&'a [bool]>,
    weights: Option<&'a [f64]>,
    levels: &'a [f64],
    skip_nan: bool,
}

/// Writes a row's answers, given its values and their weights if any.
type RowAnswer<'a, T, A> = dyn Fn(&mut [T], &[f64], &mut [A]) -> midq::Result<()> + Sync + 'a;

impl Rows<'_> {
    fn answer<'py, T: Number>(
        &self,
        py: Python<'py>,
        values: &[T],
        rule: Rule,
    ) -> Outcome<(Object<'py>, Vec<usize>)> {
        fn weighted<T: Number, A>(
            row: &[T],
            weights: &[f64],
            answer: impl FnOnce(View<'_, T>) -> midq::Result<A>,
        ) -> midq::Result<A> {
            let pairs = row.iter().copied().zip(weights.iter().copied());
            let storage = &mut vec![Atom::default(); row.len()];
            answer(CountsOrWeights::Weighted(Weighted::new(pairs, storage)?))
        }
        let (p, method) = (self.levels, rule.method);
        match (self.weights, rule.picks_element()) {
            (None, true) => self.fill(py, values, &|row, _, out| elements(row, p, rule, out)),
            (None, false) => self.fill(py, values, &|row, _, out| reals(row, p, rule, out)),
            _ if rule.rounding.is_some() => Err(Error::NeedsCounts.into()),
            (_, true) => self.fill(py, values, &|row, weights, out| {
                weighted(row, weights, |law| write(out, p, |p| law.quantile_element(p, method)))
            }),
            (_, false) => self.fill(py, values, &|row, weights, out| {
                weighted(row, weights, |law| write(out, p, |p| law.quantile(p, method)))
            }),
        }
    }

    fn fill<'py, T: Number, A: Number>(
        &self,
        py: Python<'py>,
        values: &[T],
        answer: &RowAnswer<'_, T, A>,
    ) -> Outcome<(Object<'py>, Vec<usize>)> {
        let (each, mut empty) = (self.levels.len(), Vec::new());
        let (mut row, mut weights) = (Vec::new(), Vec::new());
        let is_present = |&place: &usize| {
            let is_missing = self.missing.is_some_and(|missing| missing[place]);
            !(is_missing || (self.skip_nan && values[place].is_nan()))
        };
        let answers = filled(py, self.count * each, |out| {
            in_steps(py, values.len(), |signals| {
                for (index, out) in out.chunks_mut(each.max(1)).enumerate() {
                    let present = (index * self.len..(index + 1) * self.len).filter(is_present);
                    row.clear();
                    row.extend(present.clone().map(|place| values[place]));
                    if let Some(all) = self.weights {
                        weights.clear();
                        weights.extend(present.map(|place| all[place]));
                    }
                    match answer(&mut row, &weights, out) {
                        Err(Error::Empty) if self.skip_nan => {
                            out.fill(A::default());
                            empty.push(index);
                        }
                        outcome => outcome.map_err(Fault::skippable)?,
                    }
                    signals.after(self.len)?;
                }
                Ok(())
            })
        })?;
        Ok((answers, empty))
    }
}

/// The answers for each row of a table, and which rows had no values.
#[pyfunction]
pub fn row_quantiles<'py>(
    table: &Object<'py>,
    missing: Option<PyReadonlyArray2<'py, bool>>,
    weights: Option<Reals<'py>>,
    p: Reals<'py>,
    method: Option<&Object<'py>>,
    skip_nan: bool,
    are_times: bool,
) -> Outcome<(Object<'py>, Vec<usize>)> {
    let (py, rule) = (table.py(), Rule::or_default(method, weights.is_some())?);
    let (values, levels) = (Array::borrow(table)?, p.as_slice());
    levels.iter().try_for_each(|p| p.check())?;
    let &[count, len] = values.shape() else { return Err(Error::LengthMismatch.into()) };
    let missing = missing.as_ref().map(|it| it.as_slice()).transpose().map_err(PyErr::from)?;
    let weights = weights.as_ref().map(Reals::as_slice);
    let rows = Rows { count, len, missing, weights, levels, skip_nan };
    match (are_times && !rule.picks_element(), weights) {
        (false, _) => typed!(&values, values => rows.answer(py, values.as_slice(), rule)),
        (true, Some(_)) => Err(Fault::parameter("weighted times need a method that picks one")),
        (true, None) => rows
            .fill(py, Values::of(table)?.as_slice(), &|row, _, out| ticks(row, levels, rule, out)),
    }
}

/// Doubles cannot interpolate between times, which count nanoseconds since 1970.
fn ticks(row: &mut [i64], p: &[f64], rule: Rule, out: &mut [i64]) -> midq::Result<()> {
    const HALF: u32 = 1 << 31;
    let sorted = Sorted::sort(row)?;
    write(out, p, |p| {
        let level = ratio_near(rule.level(sorted.count(), p)?, u32::MAX);
        let midq::Fixed { whole, fraction } = sorted.quantile_fixed(level, rule.method)?;
        Ok(whole + i64::from(fraction > HALF || (fraction == HALF && whole % 2 != 0)))
    })
}

fn write<A>(out: &mut [A], p: &[f64], answer: impl Fn(f64) -> midq::Result<A>) -> midq::Result<()> {
    out.iter_mut().zip(p).try_for_each(|(slot, &p)| answer(p).map(|found| *slot = found))
}
