//! Moments, shape and loss of a distribution.

use super::Elem;
use super::distribution::{midq_T_distribution, view, view_beside};
use crate::ffi::arguments::{answer, array, array_mut, disjoint, extent, object, status};
use crate::ffi::basics::midq_status;
use crate::ffi::quartiles::{midq_outliers, midq_quartiles};
use crate::ffi::view::MARKS;
use crate::{Outliers, Point, QuartileSummary};

/// The mean.
#[unsafe(export_name = symbol!("distribution_mean"))]
pub unsafe extern "C" fn mean(
    distribution: *const midq_T_distribution,
    out: *mut f64,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || crate::mean(&view(distribution)?)) }
}

/// The variance, with divisor n.
#[unsafe(export_name = symbol!("distribution_variance"))]
pub unsafe extern "C" fn variance(
    distribution: *const midq_T_distribution,
    out: *mut f64,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || crate::variance(&view(distribution)?)) }
}

/// The variance, with divisor n - 1.
#[unsafe(export_name = symbol!("distribution_adjusted_variance"))]
pub unsafe extern "C" fn adjusted_variance(
    distribution: *const midq_T_distribution,
    out: *mut f64,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || crate::adjusted_variance(&view(distribution)?)) }
}

/// The variance of the mid-distribution transform, whose mean is always 1/2.
#[unsafe(export_name = symbol!("distribution_mid_transform_variance"))]
pub unsafe extern "C" fn mid_transform_variance(
    distribution: *const midq_T_distribution,
    out: *mut f64,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || crate::mid_transform_variance(&view(distribution)?)) }
}

/// Writes the mid-distribution of each of `count` values. Under their own distribution, that is
/// (average rank - 1/2) / n.
#[unsafe(export_name = symbol!("distribution_mid_transform"))]
pub unsafe extern "C" fn mid_transform(
    distribution: *const midq_T_distribution,
    values: *const Elem,
    count: usize,
    out: *mut f64,
) -> midq_status {
    // SAFETY: the module's contract.
    status(|| unsafe {
        disjoint(extent(out, count), &[extent(values, count)])?;
        let view = view_beside(distribution, extent(out, count))?;
        let (values, out) = (array(values, count)?, array_mut(out, count)?);
        crate::mid_transform(&view.indexed(&mut [0; MARKS]), values, out)
    })
}

/// The Wasserstein-1 distance: the area between the two cdfs.
#[unsafe(export_name = symbol!("distribution_wasserstein"))]
pub unsafe extern "C" fn wasserstein(
    distribution: *const midq_T_distribution,
    other: *const midq_T_distribution,
    out: *mut f64,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || crate::wasserstein(&view(distribution)?, &view(other)?)) }
}

/// The quartile summary.
#[unsafe(export_name = symbol!("distribution_quartiles"))]
pub unsafe extern "C" fn quartiles(
    distribution: *const midq_T_distribution,
    out: *mut midq_quartiles,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || QuartileSummary::of(&view(distribution)?).map(Into::into)) }
}

/// How much of the distribution lies strictly beyond the fences of `quartiles`.
#[unsafe(export_name = symbol!("distribution_outliers"))]
pub unsafe extern "C" fn outliers(
    distribution: *const midq_T_distribution,
    quartiles: *const midq_quartiles,
    out: *mut midq_outliers,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        answer(out, || {
            let Outliers { low, high } =
                object(quartiles)?.summary()?.outliers(&view(distribution)?)?;
            Ok(midq_outliers { low, high })
        })
    }
}

/// Probability loss: the probability strictly between `a` and `b`, in either order.
#[unsafe(export_name = symbol!("distribution_loss"))]
pub unsafe extern "C" fn loss(
    distribution: *const midq_T_distribution,
    a: Elem,
    b: Elem,
    out: *mut f64,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || crate::loss(&view(distribution)?, a, b)) }
}

/// The loss, plus `penalty` if `a` and `b` differ.
#[unsafe(export_name = symbol!("distribution_penalised_loss"))]
pub unsafe extern "C" fn penalised_loss(
    distribution: *const midq_T_distribution,
    a: Elem,
    b: Elem,
    penalty: f64,
    out: *mut f64,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || crate::penalised_loss(&view(distribution)?, a, b, penalty)) }
}

/// The mean penalised loss between two independent draws.
#[unsafe(export_name = symbol!("distribution_mean_loss"))]
pub unsafe extern "C" fn mean_loss(
    distribution: *const midq_T_distribution,
    penalty: f64,
    out: *mut f64,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || crate::mean_loss(&view(distribution)?, penalty)) }
}

/// The loss between an estimate and the left quantile at `p`.
#[unsafe(export_name = symbol!("distribution_quantile_loss"))]
pub unsafe extern "C" fn quantile_loss(
    distribution: *const midq_T_distribution,
    estimate: f64,
    p: f64,
    out: *mut f64,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || crate::quantile_loss(&view(distribution)?, Point::real(estimate), p)) }
}

/// How far `p` is from the probabilities at which `estimate` is a quantile.
#[unsafe(export_name = symbol!("distribution_rank_error"))]
pub unsafe extern "C" fn rank_error(
    distribution: *const midq_T_distribution,
    estimate: f64,
    p: f64,
    out: *mut f64,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || crate::rank_error(&view(distribution)?, Point::real(estimate), p)) }
}
