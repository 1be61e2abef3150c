//! The shared library of the Python package. cffi calls the `midq_*` entry points that it exports.
//!
//! It is also an extension module with one function, because a call through cffi takes several
//! times as long as the quantile of a short array.

use midq::{Element, Method};
use pyo3::buffer::{self, PyUntypedBuffer};
use pyo3::prelude::*;

/// From about this length, not copying the array repays a call through cffi.
const MAX_LEN: usize = 1 << 15;
/// Below this length, the work takes less time than handing the interpreter to another thread.
const RELEASING_LEN: usize = 1 << 11;

fn of_type<T: Element + buffer::Element>(
    py: Python<'_>,
    buffer: &PyUntypedBuffer,
    p: f64,
    method: Method,
) -> Option<f64> {
    let mut copy = buffer.as_typed::<T>().ok()?.to_vec(py).ok()?;
    let len = copy.len();
    let mut quantile = || midq::quantile(&mut copy, p, method).ok();
    if len < RELEASING_LEN { quantile() } else { py.detach(quantile) }
}

#[pymodule]
mod _native {
    use super::*;

    /// The quantile of a short contiguous array, or `None` for anything else, errors
    /// included, which is left to the general route.
    #[pyfunction]
    #[pyo3(signature = (array, p, code, /))]
    fn short_quantile(array: &Bound<'_, PyAny>, p: f64, code: u32) -> Option<f64> {
        let method = Method::ALL.into_iter().find(|&method| method as u32 == code)?;
        let (py, buffer) = (array.py(), PyUntypedBuffer::get(array).ok()?);
        // A format of one letter is in the native byte order.
        let answer = match (buffer.format().to_bytes(), buffer.item_size()) {
            _ if buffer.item_count() > MAX_LEN || !buffer.is_c_contiguous() => None,
            (b"d", 8) => of_type::<f64>(py, &buffer, p, method),
            (b"f", 4) => of_type::<f32>(py, &buffer, p, method),
            (b"l" | b"q", 8) => of_type::<i64>(py, &buffer, p, method),
            (b"L" | b"Q", 8) => of_type::<u64>(py, &buffer, p, method),
            (b"i" | b"l", 4) => of_type::<i32>(py, &buffer, p, method),
            (b"I" | b"L", 4) => of_type::<u32>(py, &buffer, p, method),
            (b"h", 2) => of_type::<i16>(py, &buffer, p, method),
            (b"H", 2) => of_type::<u16>(py, &buffer, p, method),
            _ => None,
        };
        buffer.release(py);
        answer
    }
}
