//! Comparing two distributions.

use midq::Error;
use midq::comparison::{self, Comparison, ModelCurve, Pooled, PpCurve, SampleCurve};
use pyo3::prelude::*;

use crate::arguments::{Reals, Stretches};
use crate::arrays::shaped;
use crate::data::Data;
use crate::errors::{Fault, Outcome};
use crate::models::Source;
use crate::results::{Object, Vertices, p_values};

/// `on_pp_curve!(py, reference, other, is_pooled, curve => work)`
macro_rules! on_pp_curve {
    ($py:expr, $reference:ident, $other:ident, $is_pooled:expr, $curve:ident => $work:expr) => {
        analyse_pair!($py, $reference, $other => if $is_pooled {
            let both = Pooled::new($reference, $other)?;
            let $curve = PpCurve::new(&both, $other)?;
            $work
        } else {
            let $curve = PpCurve::new($reference, $other)?;
            $work
        })
    };
}

fn cannot_pool<R>() -> Outcome<R> {
    Err(Fault::Refused(Error::NeedsCounts, "a model cannot be pooled".into()))
}

/// The PP plot: the reference's cdf as x and the other's as y. If `pooled`, the reference is both together.
#[pyfunction]
#[pyo3(signature = (reference, other, *, pooled=false))]
pub fn pp_curve(
    py: Python<'_>,
    reference: Source,
    other: Data,
    pooled: bool,
) -> Outcome<Object<'_>> {
    let vertices = match reference {
        Source::Model(_) if pooled => cannot_pool(),
        Source::Model(model) => {
            analyse!(py, other, view => Vertices::of(SampleCurve::new(&model, view)?.vertices())?)
        }
        Source::Data(first) => {
            on_pp_curve!(py, first, other, pooled, curve => Vertices::of(curve.vertices().map(Ok))?)
        }
    };
    vertices?.curve(py)
}

/// The area beneath the PP plot, its unmatched mass and its greatest slope.
#[pyfunction]
#[pyo3(signature = (reference, other, *, pooled=false))]
pub fn pp_summary(
    py: Python<'_>,
    reference: Data,
    other: Data,
    pooled: bool,
) -> Outcome<Object<'_>> {
    let found = on_pp_curve!(py, reference, other, pooled, curve => curve.summary())?;
    record!(py, PpSummary(found.area, found.unmatched, found.max_density))
}

/// Parzen's comparison distribution, the height of the PP plot, at each `u` between 0 and 1.
///
/// The other may be a model only if the reference is. If `pooled`, the reference is both together.
#[pyfunction]
#[pyo3(signature = (reference, other, u, *, pooled=false))]
pub fn compare<'py>(
    reference: Source,
    other: Source,
    u: &Object<'py>,
    pooled: bool,
) -> Outcome<Object<'py>> {
    let (py, u) = (u.py(), Reals::levels(u)?);
    let levels = u.as_slice().to_vec();
    let read = move |curve: &dyn Comparison| {
        let at = |&u| Ok((curve.share(u)?, curve.density(u)?, curve.inverse(u)?));
        let columns = levels.iter().map(at).collect::<midq::Result<(Vec<_>, Vec<_>, Vec<_>)>>()?;
        Outcome::Ok((columns, curve.unmatched()?))
    };
    let (columns, unmatched) = match (reference, other) {
        (Source::Data(first), Source::Data(other)) => {
            on_pp_curve!(py, first, other, pooled, curve => read(&curve)?)?
        }
        (Source::Data(_), _) => Err(Fault::parameter("beside a model, the reference is a model"))?,
        _ if pooled => cannot_pool()?,
        (Source::Model(model), Source::Data(other)) => {
            analyse!(py, other, view => read(&SampleCurve::new(&model, view)?)?)?
        }
        (Source::Model(model), Source::Model(other)) => read(&ModelCurve::new(&model, &other)?)?,
    };
    let [share, density, inverse] = <[_; 3]>::from(columns).map(|it| shaped(py, u.shape(), it));
    record!(py, Comparison(share?, density?, inverse?, unmatched))
}

/// Tests two samples of independent readings. For a sensor's, which seldom are, see `drift`.
#[pyfunction]
pub fn two_sample_test(py: Python<'_>, first: Data, second: Data) -> Outcome<Object<'_>> {
    let found = analyse_pair!(py, first, second => comparison::two_sample_test(first, second)?)?;
    record!(py, TwoSampleTest(p_values(py, found.shift)?, found.any_difference))
}

/// Hosseini's quantile distance, over ascending pairs (start, end) of probabilities or else over all.
#[pyfunction]
#[pyo3(signature = (first, second, *, levels=None))]
pub fn distance(
    py: Python<'_>,
    first: Source,
    second: Source,
    levels: Option<Stretches>,
) -> Outcome<Object<'_>> {
    let found = match (first, second) {
        (Source::Model(first), Source::Model(second)) => {
            let levels = Stretches::levels(&levels)?;
            py.detach(|| comparison::distance_between_models(&first, &second, levels))?
        }
        (Source::Data(data), Source::Model(model)) | (Source::Model(model), Source::Data(data)) => {
            analyse!(py, data, view => {
                comparison::distance_to_model(view, &model, Stretches::levels(&levels)?)?
            })?
        }
        (Source::Data(first), Source::Data(second)) => analyse_pair!(py, first, second => {
            comparison::quantile_distance(first, second, Stretches::levels(&levels)?)?
        })?,
    };
    record!(py, Distance(found.sup, found.integral))
}

/// The area between the two cdfs, in the data's units.
#[pyfunction]
pub fn wasserstein(py: Python<'_>, first: Data, second: Data) -> Outcome<f64> {
    analyse_pair!(py, first, second => midq::wasserstein(first, second)?)
}
