//! Curves, bands and fits.

use crate::ffi::arguments::{Out, answer, array, array_mut, disjoint, extent};
use crate::ffi::basics::midq_status;
use crate::ffi::models::midq_model;
use crate::shape::{self, BandPoint, CurvePoint, Fit, Identification, Lines, Side};
use crate::{Error, Result};

/// One end of a distribution: a `MIDQ_SIDE_` constant.
pub type midq_side = u32;
/// The least values.
pub const MIDQ_SIDE_LEFT: midq_side = 1;
/// The greatest values.
pub const MIDQ_SIDE_RIGHT: midq_side = 2;

/// How many families there are, and so the most fits that a ranking writes.
pub const MIDQ_FAMILIES: usize = 10;
const _: () = assert!(MIDQ_FAMILIES == shape::FAMILIES);

pub(crate) fn side_of(code: midq_side) -> Result<Side> {
    match code {
        MIDQ_SIDE_LEFT => Ok(Side::Left),
        MIDQ_SIDE_RIGHT => Ok(Side::Right),
        _ => Err(Error::UnknownCode),
    }
}

/// A vertex of a Q-Q or Q/Q curve.
#[repr(C)]
pub struct midq_curve_point {
    pub x: f64,
    pub y: f64,
}

impl From<CurvePoint> for midq_curve_point {
    fn from(CurvePoint { x, y }: CurvePoint) -> Self {
        Self { x, y }
    }
}

/// A point of a Q-Q plot, with confidence limits for the population's quantile there.
#[repr(C)]
pub struct midq_band_point {
    /// The model's quantile.
    pub x: f64,
    /// The sample's value.
    pub y: f64,
    /// The lower limit, which may be minus infinity.
    pub lower: f64,
    /// The upper limit, which may be infinity.
    pub upper: f64,
}

impl From<BandPoint> for midq_band_point {
    fn from(BandPoint { x, y, lower, upper }: BandPoint) -> Self {
        Self { x, y, lower, upper }
    }
}

/// The rising lines that lie inside a band. Their slopes are the scales that suit the model.
#[repr(C)]
pub struct midq_lines {
    /// At least 0.
    pub least_slope: f64,
    /// It may be infinite.
    pub greatest_slope: f64,
    /// An intercept that suits the least slope.
    pub intercept: f64,
    /// False if no line fits; then the other fields are 0.
    pub exist: bool,
}

impl From<Option<Lines>> for midq_lines {
    fn from(lines: Option<Lines>) -> Self {
        let none = Lines { least_slope: 0.0, greatest_slope: 0.0, intercept: 0.0 };
        let Lines { least_slope, greatest_slope, intercept } = lines.unwrap_or(none);
        Self { least_slope, greatest_slope, intercept, exist: lines.is_some() }
    }
}

/// A model fitted to data.
#[repr(C)]
pub struct midq_shape_fit {
    /// The family, with its location, scale and shapes.
    pub model: midq_model,
    /// The root mean square gap between its Q/Q curve and the data's, at 0.05, 0.10 ... 0.95.
    pub gap: f64,
}

impl From<Fit> for midq_shape_fit {
    fn from(fit: Fit) -> Self {
        Self { model: fit.model.into(), gap: fit.gap }
    }
}

/// Which families suit some data.
#[repr(C)]
pub struct midq_identification {
    /// The first is the simplest that the data cannot tell from the best.
    pub fits: [midq_shape_fit; MIDQ_FAMILIES],
    /// How many of them, from the first on, suit the data as well as the first. It is 0 if even
    /// the first is plainly wrong.
    pub suitable: usize,
    /// The law of all but the outliers if is_normal_with_outliers, and otherwise the first fit.
    pub bulk: midq_model,
    /// Whether a normal law with outliers describes the data better than any family does.
    pub is_normal_with_outliers: bool,
}

impl From<Identification> for midq_identification {
    fn from(Identification { fits, suitable, normal_with_outliers }: Identification) -> Self {
        Self {
            fits: fits.map(Into::into),
            suitable,
            bulk: normal_with_outliers.unwrap_or(fits[0].model).into(),
            is_normal_with_outliers: normal_with_outliers.is_some(),
        }
    }
}

/// Writes a curve of `len` points and its length, if there is room.
pub(crate) unsafe fn write_points<P, C: From<P>>(
    points: impl Iterator<Item = Result<P>>,
    len: usize,
    (out, capacity, written): (*mut C, usize, *mut usize),
) -> Result<()> {
    disjoint(extent(out, capacity), &[extent(written, 1)])?;
    let written = Out::new(written)?;
    // SAFETY: the module's contract.
    unsafe {
        let room = array_mut(out, capacity)?.get_mut(..len).ok_or(Error::BufferTooSmall)?;
        for (slot, point) in room.iter_mut().zip(points) {
            *slot = point?.into();
        }
        written.write(len)
    }
}

unsafe fn band_at<'a>(band: *const midq_band_point, len: usize) -> Result<&'a [BandPoint]> {
    // SAFETY: the module's contract; both types are `repr(C)` with the same fields.
    unsafe { array(band.cast(), len) }
}

/// The rising lines inside a stored band. To test a model, use midq_T_distribution_line_test.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_band_lines(
    band: *const midq_band_point,
    len: usize,
    out: *mut midq_lines,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || shape::line_in_band(band_at(band, len)?).map(Into::into)) }
}

/// Whether a candidate curve stays inside a band, given its height at each of the `len` points.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_band_contains(
    band: *const midq_band_point,
    heights: *const f64,
    len: usize,
    out: *mut bool,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || shape::band_contains(band_at(band, len)?, array(heights, len)?)) }
}

/// Bofinger's bandwidth for the quantile density of `count` values at 0 < u < 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_bofinger_bandwidth(count: u64, u: f64, out: *mut f64) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || shape::bofinger_bandwidth(count, u)) }
}

/// The usual level for the tail exponent of `count` values: min(1/8, 1 / sqrt(count)).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_pickands_level(count: u64, out: *mut f64) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || shape::pickands_level(count)) }
}
