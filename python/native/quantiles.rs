//! Quantiles of arrays. A whole plain array is answered here; `midq._quantiles` lays out the rest
//! as lanes.

use midq::ElementType;
use midq::strided::{Axis, Lanes};
use numpy::PyUntypedArray;
use numpy::prelude::*;
use pyo3::prelude::*;

use crate::arguments::{Reals, Rule};
use crate::arrays::{Array, copy_of, plain, reshaped, shaped};
use crate::errors::{Fault, Outcome};
use crate::lanes::Layout;
use crate::results::Object;
use crate::typed::{Number, Scalar};
use crate::work::in_steps;

/// From about this length, reading an array in place repays the sampling that it takes.
const MAX_COPIED: usize = 1 << 15;

/// The quantiles of `array` at the probabilities `p`, shaped as by `numpy.quantile`. The array is only read.
///
/// `method` is any of NumPy's, "left", "right", or "mid", which resolves tied data more finely than its step. It is
/// "linear" unless given, or "left" with `weights`, which also allow "right" and "mid". Methods that pick one of the
/// values keep its dtype; the others give float64. One answer alone is a Python number.
///
/// NaN, NaT, null and masked values are an error, unless `skip_nan` leaves them out. A lane with nothing else then gives
/// NaN. `weights` have the shape of the array, or of the axes that are reduced.
#[pyfunction]
#[pyo3(signature = (array, p, method=None, *, axis=None, keepdims=false, skip_nan=false, weights=None))]
pub fn quantile<'py>(
    array: &Object<'py>,
    p: &Object<'py>,
    method: Option<&Object<'py>>,
    axis: Option<&Object<'py>>,
    keepdims: bool,
    skip_nan: bool,
    weights: Option<&Object<'py>>,
) -> Outcome<Object<'py>> {
    if let (None, false, None, Some(whole)) = (axis, keepdims, weights, plain(array))
        && let (levels, rule) = (Reals::levels(p)?, Rule::or_default(method, false)?)
        && let Some(answer) = of_whole(whole, &levels, rule, skip_nan)?
    {
        return Ok(answer);
    }
    let general = imported!(array.py(), "midq._quantiles", "quantile");
    Ok(general.call1((array, p, method, axis, keepdims, skip_nan, weights))?)
}

/// The middle value, or the mean of the middle two. The arguments are as for `quantile`.
#[pyfunction]
#[pyo3(signature = (array, axis=None, *, keepdims=false, skip_nan=false))]
pub fn median<'py>(
    array: &Object<'py>,
    axis: Option<&Object<'py>>,
    keepdims: bool,
    skip_nan: bool,
) -> Outcome<Object<'py>> {
    if let (None, false, Some(whole)) = (axis, keepdims, plain(array))
        && let Some(answer) = of_whole(whole, &Reals::One([0.5]), Rule::LINEAR, skip_nan)?
    {
        return Ok(answer);
    }
    let general = imported!(array.py(), "midq._quantiles", "quantile");
    Ok(general.call1((array, 0.5, "linear", axis, keepdims, skip_nan, array.py().None()))?)
}

/// None if it needs the general route, which knows what to do with gaps.
#[inline]
fn of_whole<'py>(
    (array, kind): (&Bound<'py, PyUntypedArray>, ElementType),
    p: &Reals<'py>,
    rule: Rule,
    skip_nan: bool,
) -> Outcome<Option<Object<'py>>> {
    let (py, len) = (array.py(), array.len());
    if len == 0 || (len > MAX_COPIED && skip_nan && rule.rounding.is_some()) {
        return Ok(None);
    }
    if len > MAX_COPIED {
        let layout = Layout::whole(len);
        let answers = layout.answer(py, &Array::borrow(array)?, p.as_slice(), rule, skip_nan)?;
        return reshaped(answers, p.shape()).map(Some);
    }
    typed!(kind as T => of_copy(py, &mut copy_of::<T>(array)?, p, rule, skip_nan))
}

#[inline]
fn of_copy<'py, T: Number>(
    py: Python<'py>,
    copy: &mut [T],
    p: &Reals<'py>,
    rule: Rule,
    skip_nan: bool,
) -> Outcome<Option<Object<'py>>> {
    let row = if skip_nan { midq::drop_nan(copy).0 } else { copy };
    if row.is_empty() {
        return Ok(None);
    }
    if let &Reals::One([p]) = p {
        let answer = in_steps(py, row.len(), |_| one(row, p, rule).map_err(Fault::skippable))?;
        return Ok(Some(answer.into_pyobject(py)?));
    }
    fn many<'py, T: Number, A: Number>(
        py: Python<'py>,
        row: &mut [T],
        p: &Reals<'py>,
        answer: impl FnOnce(&mut [T], &[f64], &mut [A]) -> midq::Result<()> + Send,
    ) -> Outcome<Object<'py>> {
        let (levels, len) = (p.as_slice(), row.len());
        let mut out = vec![A::default(); levels.len()];
        in_steps(py, len, |_| answer(row, levels, &mut out).map_err(Fault::skippable))?;
        shaped(py, p.shape(), out)
    }
    Ok(Some(match rule.picks_element() {
        true => many(py, row, p, |row, p, out| elements(row, p, rule, out))?,
        false => many(py, row, p, |row, p, out| reals(row, p, rule, out))?,
    }))
}

#[inline]
fn one<T: Number>(row: &mut [T], p: f64, rule: Rule) -> midq::Result<Scalar> {
    let p = rule.level(row.len() as u64, p)?;
    match rule.picks_element() {
        true => midq::quantile_element(row, p, rule.method).map(T::scalar),
        false => midq::quantile(row, p, rule.method).map(Scalar::Real),
    }
}

pub fn reals<T: Number>(row: &mut [T], p: &[f64], rule: Rule, out: &mut [f64]) -> midq::Result<()> {
    match rule.rounding {
        None => midq::quantiles(row, p, rule.method, out),
        Some(_) => midq::quantiles(row, &rule.levels(row.len(), p)?, rule.method, out),
    }
}

pub fn elements<T: Number>(
    row: &mut [T],
    p: &[f64],
    rule: Rule,
    out: &mut [T],
) -> midq::Result<()> {
    let (reduced, levels) = ([Axis { len: row.len(), stride: 1 }], rule.levels(row.len(), p)?);
    let scratch = &mut vec![T::default(); row.len()];
    Lanes::new(row, &[], &reduced)?.quantile_elements(&levels, rule.method, scratch, out)
}

/// Whether a method picks one of the values, and whether its level depends on their count.
#[pyfunction]
pub fn method_traits(method: Option<&Object<'_>>, is_weighted: bool) -> Outcome<(bool, bool)> {
    Rule::or_default(method, is_weighted)
        .map(|rule| (rule.picks_element(), rule.rounding.is_some()))
}
