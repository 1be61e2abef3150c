//! The steps of `midq.SecondPass`, whose counts are plain numbers so that they pickle.

use midq::SecondPass;
use pyo3::prelude::*;

use crate::arguments::{Level, Named, Rule};
use crate::arrays::{Array, kind_of};
use crate::errors::{Fault, Outcome};
use crate::results::Object;
use crate::summary::Summary;
use crate::typed::{Number, Scalar, Typed, Vectors};
use crate::work::{STEP, in_steps};

/// A dictionary with these keys.
#[derive(FromPyObject, IntoPyObject)]
#[pyo3(from_item_all)]
pub struct Counts {
    count: u64,
    room: u64,
    seen: u64,
    below: u64,
    gathered: u64,
    ties: [u64; 4],
    marks: [Scalar; 4],
}

impl Counts {
    fn of<T: Number>(pass: &SecondPass<T>) -> Self {
        let ([count, room, seen, below, gathered], ties, marks) = pass.to_parts();
        Self { count, room, seen, below, gathered, ties, marks: marks.map(T::scalar) }
    }

    fn pass<T: Number>(&self) -> Outcome<SecondPass<T>> {
        let counts = [self.count, self.room, self.seen, self.below, self.gathered];
        let [a, b, c, d] = self.marks.map(Scalar::held);
        Ok(SecondPass::from_parts(counts, self.ties, [a?, b?, c?, d?])?)
    }
}

/// The counts of a pass that has seen nothing, and the level to pass with its method.
#[pyfunction]
pub fn plan_pass(
    py: Python<'_>,
    summary: &Summary,
    p: Level,
    method: &str,
) -> Outcome<(Counts, f64)> {
    let (summary, rule) = (summary.snapshot(py).summary, Rule::named(method)?);
    let level = rule.level(summary.count(), p.0)?;
    Ok((typed!(&summary, it => Counts::of(&SecondPass::plan(it, level, rule.method)?)), level))
}

/// The counts after one more partition, and its values between the bounds.
#[pyfunction]
pub fn scan_pass(
    counts: Counts,
    dtype: &Object<'_>,
    data: &Object<'_>,
    skip_nan: bool,
) -> Outcome<(Counts, Typed<Vectors>)> {
    fn scan<T: Number>(
        py: Python<'_>,
        mut pass: SecondPass<T>,
        values: &[T],
        skip_nan: bool,
    ) -> Outcome<(Counts, Typed<Vectors>)> {
        let (mut between, mut present) = (Vec::new(), Vec::new());
        let mut found = vec![T::default(); values.len().min(STEP)];
        in_steps(py, values.len(), |signals| {
            for mut step in values.chunks(STEP) {
                if skip_nan {
                    present.clear();
                    present.extend(step.iter().filter(|value| !value.is_nan()));
                    step = &present;
                }
                let len = pass.scan(step, &mut found).map_err(Fault::skippable)?;
                between.extend_from_slice(&found[..len]);
                signals.after(STEP)?;
            }
            Ok((Counts::of(&pass), T::wrap(between)))
        })
    }
    let (kind, values) = (kind_of(dtype)?, Array::read(data, skip_nan)?);
    typed!(kind as T => scan::<T>(data.py(), counts.pass()?, &values.held(skip_nan)?, skip_nan))
}

#[pyfunction]
pub fn merge_passes(first: Counts, second: Counts, dtype: &Object<'_>) -> Outcome<Counts> {
    let kind = kind_of(dtype)?;
    typed!(kind as T => {
        let mut total = first.pass::<T>()?;
        total.merge(&second.pass()?)?;
        Ok(Counts::of(&total))
    })
}

#[pyfunction]
pub fn finish_pass(
    py: Python<'_>,
    counts: Counts,
    between: Array<'_>,
    level: f64,
    method: &str,
) -> Outcome<Scalar> {
    let (method, len) = (Rule::named(method)?.method, between.len());
    typed!(between.to_vector(), between => {
        let (pass, mut between) = (counts.pass()?, between);
        in_steps(py, len, |_| Ok(match method.picks_element() {
            true => pass.quantile_element(&mut between, level, method)?.scalar(),
            false => Scalar::Real(pass.quantile(&mut between, level, method)?),
        }))
    })
}
