//! Dependence between two columns, once each has its scores.

use core::ffi::c_void;
use core::ops::Range;

use super::comparison::{ask, midq_comparison};
use crate::dependence::{self, Basis, Conditional, DependenceDensity, Polynomials, Scores, Spline};
use crate::ffi::arguments::{
    answer, array, array_mut, disjoint, extent, items_in, object, status, tag,
};
use crate::ffi::basics::midq_status;
use crate::{Error, Result};

/// The highest order of a score.
pub const MIDQ_MAX_ORDER: usize = 16;
/// The most classes of a dependence density.
pub const MIDQ_MAX_CLASSES: usize = 1024;
const _: () = assert!(MIDQ_MAX_CLASSES == dependence::MAX_CLASSES);

/// The storage that midq_dependence_fit_smooth needs.
pub const MIDQ_SMOOTH_DEPENDENCE_BYTES: usize = 58368;
const _: () = assert!(MIDQ_SMOOTH_DEPENDENCE_BYTES == 8 * DependenceDensity::SMOOTH_STORAGE_LEN);

const SCORES: u32 = tag::<f64>(b'O');
const DEPENDENCE: u32 = tag::<f64>(b'D');
const SMOOTH_DEPENDENCE: u32 = tag::<f64>(b'd');

/// A column's mid-ranks and the polynomials in them that are orthonormal under the sample, made by
/// midq_T_scores. It points to its storage, which must stay as it is.
#[repr(C)]
pub struct midq_scores {
    /// How many scores there are, which is less than the number of distinct values.
    pub order: usize,
    /// Each row's (average rank - 1/2) / n.
    pub mid_ranks: *const f64,
    /// The number of rows.
    pub len: usize,
    /// Private.
    tag: u32,
    /// Private.
    recurrence: [[f64; 3]; MIDQ_MAX_ORDER],
}

impl From<Scores<'_>> for midq_scores {
    fn from(Scores { ranks, polynomials: Polynomials { steps, order } }: Scores<'_>) -> Self {
        Self { order, mid_ranks: ranks.as_ptr(), len: ranks.len(), tag: SCORES, recurrence: steps }
    }
}

/// The scores behind a handle, for a call that may also write to an array.
unsafe fn scores_at<'a>(handle: *const midq_scores, written: Range<usize>) -> Result<Scores<'a>> {
    // SAFETY: the module's contract.
    let &midq_scores { order, mid_ranks, len, tag, recurrence } = unsafe { object(handle)? };
    Error::Uninitialized.unless(tag == SCORES && order <= MIDQ_MAX_ORDER && len > 0)?;
    disjoint(written, &[extent(handle, 1), extent(mid_ranks, len)])?;
    // SAFETY: the module's contract.
    let ranks = unsafe { array(mid_ranks, len)? };
    Ok(Scores { ranks, polynomials: Polynomials { steps: recurrence, order } })
}

/// How the distribution of y changes with x, made by midq_dependence_fit_smooth or
/// midq_dependence_fit. It points to its storage, which must stay as it is. It can be copied. Its
/// fields are private.
#[repr(C)]
pub struct midq_dependence {
    order: usize,
    classes: *const f64,
    len: usize,
    tag: u32,
    recurrence: [[f64; 3]; MIDQ_MAX_ORDER],
}

/// The fit behind a handle at one mid-rank of x, for a call that may also write to an array.
#[inline(never)]
pub(crate) unsafe fn conditional_at<'a>(
    handle: *const midq_dependence,
    x_mid_rank: f64,
    written: Range<usize>,
) -> Result<Conditional<'a>> {
    // SAFETY: the module's contract.
    let &midq_dependence { order, classes, len, tag, recurrence } = unsafe { object(handle)? };
    let basis = match (tag, recurrence[0]) {
        (DEPENDENCE, _) if order <= MIDQ_MAX_ORDER => {
            Basis::Scores(Polynomials { steps: recurrence, order })
        }
        (SMOOTH_DEPENDENCE, [low, high, _]) => Basis::Spline(Spline { low, high }),
        _ => return Err(Error::Uninitialized),
    };
    disjoint(written, &[extent(handle, 1), extent(classes, len)])?;
    // SAFETY: the module's contract.
    let classes = unsafe { array(classes, len)? };
    DependenceDensity { basis, classes }.given(x_mid_rank)
}

/// Checks the arguments that both kinds of fit take, and makes the handle of what `fit` returns.
#[inline(always)]
unsafe fn fit_into<'a>(
    [x, y]: [*const midq_scores; 2],
    (storage, bytes): (*mut c_void, usize),
    out: *mut midq_dependence,
    fit: impl FnOnce(&Scores<'_>, &Scores<'_>, &'a mut [f64]) -> Result<DependenceDensity<'a>>,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        answer(out, || {
            let stored = extent(storage.cast::<u8>(), bytes);
            disjoint(stored.clone(), &[extent(out, 1)])?;
            let (x, y) = (scores_at(x, stored.clone())?, scores_at(y, stored)?);
            let DependenceDensity { basis, classes } = fit(&x, &y, items_in(storage, bytes)?)?;
            let (tag, order, recurrence) = match basis {
                Basis::Scores(Polynomials { steps, order }) => (DEPENDENCE, order, steps),
                Basis::Spline(Spline { low, high }) => {
                    (SMOOTH_DEPENDENCE, 0, [[low, high, 0.0]; MIDQ_MAX_ORDER])
                }
            };
            Ok(midq_dependence {
                order,
                classes: classes.as_ptr(),
                len: classes.len(),
                tag,
                recurrence,
            })
        })
    }
}

/// Writes the scores at a mid-rank. `count` is `scores->order`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_scores_at(
    scores: *const midq_scores,
    mid_rank: f64,
    out: *mut f64,
    count: usize,
) -> midq_status {
    // SAFETY: the module's contract.
    status(|| unsafe {
        let (scores, out) = (scores_at(scores, extent(out, count))?, array_mut(out, count)?);
        Error::LengthMismatch.unless(count == scores.order())?;
        let values = scores.at(mid_rank)?;
        out.iter_mut().zip(values).for_each(|(slot, value)| *slot = value);
        Ok(())
    })
}

/// Writes the correlation of each score of `y` (a row) with each score of `x` (a column). The first
/// is Spearman's. `count` is `y->order * x->order`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_scores_correlations(
    x: *const midq_scores,
    y: *const midq_scores,
    out: *mut f64,
    count: usize,
) -> midq_status {
    // SAFETY: the module's contract.
    status(|| unsafe {
        let (x, y) = (scores_at(x, extent(out, count))?, scores_at(y, extent(out, count))?);
        dependence::component_correlations(&x, &y, array_mut(out, count)?)
    })
}

/// The dependence (copula) density at two mid-ranks, as the series in the `len` correlations. Cut
/// short, the series can be negative.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_scores_series_density(
    x: *const midq_scores,
    y: *const midq_scores,
    correlations: *const f64,
    len: usize,
    x_mid_rank: f64,
    y_mid_rank: f64,
    out: *mut f64,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        answer(out, || {
            let (x, y) = (scores_at(x, 0..0)?, scores_at(y, 0..0)?);
            dependence::series_density(&x, &y, array(correlations, len)?, x_mid_rank, y_mid_rank)
        })
    }
}

/// Fits how y changes with x, with no settings: the data decides how far the fit bends. The scores
/// may be of order 0. `storage` is of MIDQ_SMOOTH_DEPENDENCE_BYTES.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_dependence_fit_smooth(
    x: *const midq_scores,
    y: *const midq_scores,
    storage: *mut c_void,
    bytes: usize,
    out: *mut midq_dependence,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { fit_into([x, y], (storage, bytes), out, DependenceDensity::fit_smooth) }
}

/// Cuts the rows into classes by the mid-rank of `y`, and regresses membership of each on the
/// scores of `x`. `storage` is of MIDQ_DEPENDENCE_BYTES(classes, x->order).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_dependence_fit(
    x: *const midq_scores,
    y: *const midq_scores,
    classes: usize,
    storage: *mut c_void,
    bytes: usize,
    out: *mut midq_dependence,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        fit_into([x, y], (storage, bytes), out, |x, y, storage| {
            DependenceDensity::fit(x, y, classes, storage)
        })
    }
}

/// Compares y, where x has this mid-rank, with all of y.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_dependence_compare(
    dependence: *const midq_dependence,
    x_mid_rank: f64,
    what: midq_comparison,
    u: f64,
    out: *mut f64,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || ask(&conditional_at(dependence, x_mid_rank, 0..0)?, what, u)) }
}
