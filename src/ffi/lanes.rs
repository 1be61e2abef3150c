//! The parts of the entry points for lanes that have no element type, and NumPy's roundings.

use core::ops::Range;

use super::arguments::{answer, array, extent, object};
use super::basics::midq_status;
use crate::strided::{Axis, Lanes};
use crate::{Element, Error, Result, Rounding};

/// One dimension of an array: `len` places that are `stride` elements apart.
#[cfg(feature = "std")]
#[repr(C)]
pub struct midq_axis {
    pub len: usize,
    pub stride: usize,
}

const _: () = assert!(size_of::<midq_axis>() == size_of::<Axis>());

/// How an array divides into lanes, such as its rows, columns or channels. Fill it in yourself.
/// Three interleaved channels of 100 frames have the axes {3, 1} and {100, 3}, of which one is kept.
#[cfg(feature = "std")]
#[repr(C)]
pub struct midq_lanes {
    /// One or more: the kept axes, and then the reduced ones, best with their least stride last.
    pub axes: *const midq_axis,
    /// There is a lane for each place on this many axes, of which the last runs fastest.
    pub kept: usize,
    /// A lane holds the values along this many axes.
    pub reduced: usize,
    /// If not 0, NaNs are left out. A lane of nothing else is MIDQ_ERROR_EMPTY.
    pub skip_nan: u32,
}

/// The lanes that `layout` describes, and the memory that describes them.
pub(super) unsafe fn lanes_of<'a, T: Element>(
    data: &'a [T],
    layout: *const midq_lanes,
) -> Result<(Lanes<'a, T>, Range<usize>)> {
    // SAFETY: the module's contract; both kinds of axis have the same fields, in C's layout.
    let (axes, &midq_lanes { kept, skip_nan, .. }) = unsafe {
        let layout = object(layout)?;
        (array(layout.axes.cast::<Axis>(), layout.kept.saturating_add(layout.reduced))?, layout)
    };
    // Zeroed memory would otherwise describe one lane of one value.
    Error::InvalidParameter.unless(!axes.is_empty())?;
    let (kept, reduced) = axes.split_at(kept);
    let lanes = Lanes::new(data, kept, reduced)?;
    let lanes = if skip_nan == 0 { lanes } else { lanes.skipping_nans() };
    Ok((lanes, extent(axes.as_ptr(), axes.len())))
}

/// What NumPy takes in place of a linear interpolation: a `MIDQ_ROUNDING_` constant.
pub type midq_rounding = u32;
/// The lower value.
pub const MIDQ_ROUNDING_LOWER: midq_rounding = 1;
/// The higher value.
pub const MIDQ_ROUNDING_HIGHER: midq_rounding = 2;
/// The nearer value; halfway, the one whose index from 0 is even.
pub const MIDQ_ROUNDING_NEAREST: midq_rounding = 3;
/// The mean of the two.
pub const MIDQ_ROUNDING_MIDPOINT: midq_rounding = 4;

/// The probability at which MIDQ_METHOD_HF2 gives a rounding's quantile at `p` of `count` values.
/// But for a midpoint, MIDQ_METHOD_LEFT gives it there too.
#[cfg(feature = "std")]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_rounded_level(
    count: u64,
    p: f64,
    rounding: midq_rounding,
    out: *mut f64,
) -> midq_status {
    let rounding = match rounding {
        MIDQ_ROUNDING_LOWER => Ok(Rounding::Lower),
        MIDQ_ROUNDING_HIGHER => Ok(Rounding::Higher),
        MIDQ_ROUNDING_NEAREST => Ok(Rounding::Nearest),
        MIDQ_ROUNDING_MIDPOINT => Ok(Rounding::Midpoint),
        _ => Err(Error::UnknownCode),
    };
    // SAFETY: the module's contract.
    unsafe { answer(out, || rounding?.level(count, p)) }
}
