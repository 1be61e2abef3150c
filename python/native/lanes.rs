//! Quantiles along axes, of an array that is read where it lies.

use midq::Probability;
use midq::strided::{Axis, Lanes};
use numpy::PyUntypedArray;
use numpy::prelude::*;
use pyo3::prelude::*;

use crate::arguments::{Reals, Rule};
use crate::arrays::{Array, filled};
use crate::errors::{Fault, Outcome};
use crate::results::Object;
use crate::typed::Number;
use crate::work::{STEP, in_steps};

/// The core reads this many lanes together.
const LEAST_LANES: usize = 16;

/// The axes of an array that has no negative strides.
pub struct Layout {
    kept: Vec<Axis>,
    reduced: Vec<Axis>,
}

impl Layout {
    pub fn whole(len: usize) -> Self {
        Self { kept: joined(Vec::new()), reduced: vec![Axis { len, stride: 1 }] }
    }

    fn of(array: &Bound<'_, PyUntypedArray>, axes: &[usize]) -> Self {
        let (mut kept, mut reduced, size) = (Vec::new(), Vec::new(), array.dtype().itemsize());
        for (axis, (&len, &stride)) in array.shape().iter().zip(array.strides()).enumerate() {
            // NumPy allows any stride where there is no step to take.
            if len != 1 {
                let side = if axes.contains(&axis) { &mut reduced } else { &mut kept };
                side.push(Axis { len, stride: stride.max(0) as usize / size });
            }
        }
        reduced.sort_by_key(|axis| std::cmp::Reverse(axis.stride));
        Self { kept: joined(kept), reduced: joined(reduced) }
    }

    /// A row of answers for each lane.
    pub fn answer<'py>(
        &self,
        py: Python<'py>,
        memory: &Array<'py>,
        p: &[f64],
        rule: Rule,
        skip_nan: bool,
    ) -> Outcome<Object<'py>> {
        let (levels, method) = (&rule.levels(places(&self.reduced), p)?[..], rule.method);
        typed!(memory, memory => match rule.picks_element() {
            true => self.fill(py, memory.as_slice(), p.len(), skip_nan, &|lanes, scratch, out| {
                lanes.quantile_elements(levels, method, scratch, out)
            }),
            false => self.fill(py, memory.as_slice(), p.len(), skip_nan, &|lanes, scratch, out| {
                lanes.quantiles(levels, method, scratch, out)
            }),
        })
    }

    fn fill<'py, T: Number, A: Number>(
        &self,
        py: Python<'py>,
        memory: &[T],
        each: usize,
        skip_nan: bool,
        answer: &LanesAnswer<'_, T, A>,
    ) -> Outcome<Object<'py>> {
        fn skipping<T: Number>(lanes: Lanes<'_, T>, skip_nan: bool) -> Lanes<'_, T> {
            if skip_nan { lanes.allowing_empty() } else { lanes }
        }
        let all = skipping(Lanes::new(memory, &self.kept, &self.reduced)?, skip_nan);
        let mut kept = self.kept.clone();
        let (first, inner, lane_len) = (kept[0], places(&kept[1..]), places(&self.reduced));
        // The steps divide the first axis that is kept.
        let step = (STEP / lane_len).max(1).next_multiple_of(LEAST_LANES).div_ceil(inner.max(1));
        let mut work = |out: &mut [A], scratch: &mut [T]| {
            in_steps(py, all.count() * lane_len, |signals| {
                for (index, out) in out.chunks_mut((step * inner * each).max(1)).enumerate() {
                    kept[0].len = step.min(first.len - index * step);
                    let part = &memory[index * step * first.stride..];
                    let lanes = skipping(Lanes::new(part, &kept, &self.reduced)?, skip_nan);
                    answer(lanes, scratch, out).map_err(Fault::skippable)?;
                    signals.after(lanes.count() * lane_len)?;
                }
                Ok(())
            })
        };
        filled(py, all.count().saturating_mul(each), |out| {
            filled(py, all.scratch_len(each), |scratch| work(out, scratch)).map(drop)
        })
    }
}

type LanesAnswer<'a, T, A> =
    dyn Fn(Lanes<'_, T>, &mut [T], &mut [A]) -> midq::Result<()> + Sync + 'a;

fn places(axes: &[Axis]) -> usize {
    axes.iter().map(|axis| axis.len).product()
}

/// The same places on at least one axis, each joined to the next where it carries on from its end.
fn joined(mut axes: Vec<Axis>) -> Vec<Axis> {
    axes.dedup_by(|next, before| {
        let carries_on = before.stride == next.len * next.stride;
        if carries_on {
            *before = Axis { len: before.len * next.len, stride: next.stride };
        }
        carries_on
    });
    if axes.is_empty() { vec![Axis { len: 1, stride: 1 }] } else { axes }
}

/// The answers for each lane of `array`, read where it lies in the plain array `memory`.
#[pyfunction]
pub fn strided_quantiles<'py>(
    array: &Bound<'py, PyUntypedArray>,
    memory: &Object<'py>,
    axes: Vec<usize>,
    p: Reals<'py>,
    method: Option<&Object<'py>>,
    skip_nan: bool,
) -> Outcome<Object<'py>> {
    let (memory, rule) = (Array::borrow(memory)?, Rule::or_default(method, false)?);
    p.as_slice().iter().try_for_each(|p| p.check())?;
    Layout::of(array, &axes).answer(array.py(), &memory, p.as_slice(), rule, skip_nan)
}
