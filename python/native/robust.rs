//! Statistics that a few wild values cannot move far.

use pyo3::prelude::*;

use crate::arguments::Level;
use crate::data::Data;
use crate::errors::Outcome;

/// The median absolute deviation from the median. For normal data, 1.4826 times this estimates σ.
#[pyfunction]
pub fn mad(data: Data) -> Outcome<f64> {
    ask!(data, view => midq::mad(&view.counts()?)?)
}

/// The mean without the `floor(p * n)` least values and as many of the greatest. `p` is from 0 to 0.5.
#[pyfunction]
pub fn trimmed_mean(py: Python<'_>, data: Data, p: Level) -> Outcome<f64> {
    analyse!(py, data, view => midq::trimmed_mean(&view.counts()?, p.0)?)
}

/// As `trimmed_mean`, but each value that it would drop counts as the nearest one that it keeps.
#[pyfunction]
pub fn winsorised_mean(py: Python<'_>, data: Data, p: Level) -> Outcome<f64> {
    analyse!(py, data, view => midq::winsorised_mean(&view.counts()?, p.0)?)
}
