//! Decoding a fleet's payloads in one call.

use midq::summary::{self, Focus, MAX_CAPACITY};
use midq::{ElementType, Error, Probability};
use numpy::IntoPyArray;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyBytes;

use crate::arguments::{Named, Reals};
use crate::arrays::kind_of;
use crate::counting::{AnySummary, Counting, checked_capacity, empty};
use crate::errors::{Fault, Outcome};
use crate::results::Object;
use crate::summary::{Summary, estimate_columns};
use crate::typed::Number;
use crate::work::in_steps;

/// The bytes of a summary, or a database's null in their place.
pub struct Payload(Option<PyBackedBytes>);

impl Payload {
    pub fn bytes(&self) -> midq::Result<&[u8]> {
        self.0.as_deref().ok_or(Error::Empty)
    }
}

impl<'py> FromPyObject<'_, 'py> for Payload {
    type Error = PyErr;

    fn extract(payload: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        if let Ok(bytes) = payload.cast::<PyBytes>() {
            return Ok(Self(Some(bytes.to_owned().into())));
        }
        let bytes = imported!(payload.py(), "midq._inputs", "payload").call1((payload,))?;
        Ok(Self(bytes.extract()?))
    }
}

struct Batch<'a, 'py> {
    py: Python<'py>,
    payloads: Vec<Payload>,
    kind: ElementType,
    on_error: Option<&'a Object<'py>>,
}

impl<'a, 'py> Batch<'a, 'py> {
    fn new(
        given: &Object<'py>,
        dtype: Option<&Object<'py>>,
        on_error: Option<&'a Object<'py>>,
    ) -> Outcome<Self> {
        let payloads: Vec<Payload> =
            given.try_iter()?.map(|payload| payload?.extract()).collect::<PyResult<_>>()?;
        let first = || payloads.iter().find_map(|it| it.bytes().and_then(summary::inspect).ok());
        let kind = match dtype {
            Some(dtype) => kind_of(dtype)?,
            None => first().map_or(ElementType::F64, |info| info.element),
        };
        Ok(Self { py: given.py(), payloads, kind, on_error })
    }

    /// Gives `read` each payload with its position, and then reports those that it refused.
    fn read(&self, read: &mut (dyn FnMut(usize, &[u8]) -> midq::Result<()> + Send)) -> Outcome<()> {
        /// A payload takes about as long as this many values.
        const COST: usize = 1 << 10;
        let (payloads, mut refused) = (&self.payloads, Vec::new());
        in_steps(self.py, payloads.len() * COST, |signals| {
            payloads.iter().enumerate().try_for_each(|(position, payload)| {
                let outcome = payload.bytes().and_then(|bytes| read(position, bytes));
                refused.extend(outcome.err().map(|error| (position, error)));
                signals.after(COST)
            })
        })?;
        for (position, error) in refused {
            let fault = Fault::Refused(error, format!("payload {position}"));
            let Some(on_error) = self.on_error else { return Err(fault) };
            on_error.call1((position, PyErr::from(fault).into_value(self.py)))?;
        }
        Ok(())
    }
}

/// One summary of all that the payloads counted. The dtype is the first sound one's, unless given.
///
/// As in `Summary.merge`, the focus becomes "tails" if the first payload with any values has it.
///
/// A payload that is missing, damaged or of another dtype is an error. With `on_error`, it is left out instead, and
/// that function gets its position and the error.
#[pyfunction]
#[pyo3(signature = (payloads, *, dtype=None, capacity=512, focus="even", on_error=None))]
pub fn merge_payloads<'py>(
    payloads: &Object<'py>,
    dtype: Option<&Object<'py>>,
    capacity: i64,
    focus: &str,
    on_error: Option<&Object<'py>>,
) -> Outcome<Summary> {
    let (batch, slots) = (Batch::new(payloads, dtype, on_error)?, checked_capacity(capacity)?);
    let mut summary = AnySummary::empty(batch.kind, slots, Focus::named(focus)?)?;
    typed!(&mut summary, total => batch.read(&mut |_, bytes| total.merge_payload(bytes)))?;
    Ok(Counting { summary, is_fixed: true, slots }.into())
}

/// Each payload's left quantiles, with bounds. The options are as for `merge_payloads`; an empty one is an error.
#[pyfunction]
#[pyo3(signature = (payloads, p, *, dtype=None, on_error=None))]
pub fn payload_quantiles<'py>(
    payloads: &Object<'py>,
    p: &Object<'py>,
    dtype: Option<&Object<'py>>,
    on_error: Option<&Object<'py>>,
) -> Outcome<Object<'py>> {
    let (batch, p) = (Batch::new(payloads, dtype, on_error)?, Reals::levels(p)?);
    let (py, kind, levels) = (batch.py, batch.kind, p.as_slice());
    levels.iter().try_for_each(|p| p.check())?;
    let (mut positions, mut counts) = (Vec::new(), Vec::new());
    let [value, lower, upper, error] = typed!(kind as T => {
        let (mut summary, mut all) = (empty::<T>(MAX_CAPACITY, Focus::Even)?, Vec::new());
        batch.read(&mut |position, bytes| {
            summary.decode(bytes)?;
            // If any level fails, the first does.
            for estimate in summary.quantiles(levels.iter().copied()) {
                all.push(estimate?);
            }
            positions.push(position as isize);
            counts.push(summary.count());
            Ok(())
        })?;
        estimate_columns(py, &[&[positions.len()], p.shape()].concat(), &all)?
    });
    let (positions, counts) = (positions.into_pyarray(py), counts.into_pyarray(py));
    record!(py, PayloadQuantiles(positions, counts, value, lower, upper, error))
}

/// A bare payload for each of some summaries of one dtype, in at most `budget` bytes. Join frames for several dtypes.
#[pyfunction]
pub fn encode_frame<'py>(
    py: Python<'py>,
    channels: Vec<Bound<'py, Summary>>,
    budget: usize,
) -> Outcome<Bound<'py, PyBytes>> {
    let channels = Vec::from_iter(channels.iter().map(|channel| channel.get().snapshot(py)));
    let kind = channels.first().ok_or(Error::Empty)?.summary.kind();
    typed!(kind as T => {
        let room = channels.iter().map(|it| summary::max_encoded_len::<T>(it.slots)).max().unwrap_or(0);
        let summaries: Option<Vec<_>> = channels.iter().map(|it| T::unwrap(&it.summary)).collect();
        let mut out = vec![0; budget.min(room * channels.len())];
        let len = summary::encode_frame(summaries.ok_or_else(Fault::mixed_summaries)?, &mut out)?;
        Ok(PyBytes::new(py, &out[..len]))
    })
}

/// The summaries of a frame whose channels have these `dtypes`, each with this capacity or as much more as it needs.
#[pyfunction]
#[pyo3(signature = (frame, dtypes, capacity=512))]
pub fn decode_frame(
    frame: Payload,
    dtypes: Vec<Object<'_>>,
    capacity: i64,
) -> Outcome<Vec<Summary>> {
    let kinds = dtypes.iter().map(kind_of).collect::<PyResult<Vec<_>>>()?;
    let decode = |(payload, info): (&[u8], summary::PayloadInfo)| {
        let slots = checked_capacity(capacity)?.max(info.capacity);
        let mut summary = AnySummary::empty(info.element, slots, info.focus)?;
        typed!(&mut summary, summary => summary.decode_bare(payload))?;
        Ok(Counting { summary, is_fixed: true, slots }.into())
    };
    summary::split_frame(kinds, frame.bytes()?)?.map(decode).collect()
}
