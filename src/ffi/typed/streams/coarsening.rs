//! Hosseini's summaries of data that is too large or incomplete.

use core::ffi::c_void;
use core::ops::Range;

use super::Elem;
use super::distribution::{midq_T_distribution, view, view_beside};
use crate::coarsening::{self, Bracket, Tally};
use crate::ffi::arguments::{Out, answer, array, array_mut, disjoint, extent, object, status, tag};
use crate::ffi::basics::{method_of, midq_method, midq_status};
use crate::{Element, Error, Result};

/// An estimate of a quantile, with what is certain about it.
#[repr(C)]
pub struct midq_T_bracket {
    /// The estimate is a true quantile for some probability from lowest_level to highest_level.
    pub lowest_level: f64,
    pub highest_level: f64,
    /// At least the estimate's rank error, and so its loss.
    pub rank_error: f64,
    pub value: Elem,
    /// lower <= the true quantile <= upper.
    pub lower: Elem,
    pub upper: Elem,
    /// False if the data sets no limit on that side. The bound is then the type's extreme.
    pub has_lower: bool,
    pub has_upper: bool,
}

impl From<Bracket<Elem>> for midq_T_bracket {
    fn from(Bracket { value, lower, upper, levels, rank_error }: Bracket<Elem>) -> Self {
        Self {
            lowest_level: levels[0],
            highest_level: levels[1],
            rank_error,
            value,
            lower: lower.unwrap_or(Elem::LOWEST),
            upper: upper.unwrap_or(Elem::HIGHEST),
            has_lower: lower.is_some(),
            has_upper: upper.is_some(),
        }
    }
}

/// Writes the best summary of `count` values, in ascending order. Their left quantile has a loss
/// of at most 1 / (2 count).
#[unsafe(export_name = symbol!("distribution_best_points"))]
pub unsafe extern "C" fn best_points(
    distribution: *const midq_T_distribution,
    out: *mut Elem,
    count: usize,
) -> midq_status {
    // SAFETY: the module's contract.
    status(|| unsafe {
        let distribution = view_beside(distribution, extent(out, count))?;
        coarsening::best_points(&distribution, array_mut(out, count)?).map(drop)
    })
}

/// The left quantile, with bounds on that of the data together with `missing` more readings of any
/// values.
#[unsafe(export_name = symbol!("distribution_quantile_with_missing"))]
pub unsafe extern "C" fn with_missing(
    distribution: *const midq_T_distribution,
    missing: u64,
    p: f64,
    out: *mut midq_T_bracket,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        answer(out, || {
            coarsening::with_missing(&view(distribution)?.counts()?, missing, p).map(Into::into)
        })
    }
}

/// The left quantile, with bounds on that of what is left once `bad` of the readings, whichever
/// they are, have been taken out.
#[unsafe(export_name = symbol!("distribution_quantile_with_contaminated"))]
pub unsafe extern "C" fn with_contaminated(
    distribution: *const midq_T_distribution,
    bad: u64,
    p: f64,
    out: *mut midq_T_bracket,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        answer(out, || {
            coarsening::with_contaminated(&view(distribution)?.counts()?, bad, p).map(Into::into)
        })
    }
}

/// Keeps one value in every `stride` of data that is read a block at a time. It holds no pointers,
/// so its storage can be copied.
#[cfg_attr(true, repr(C))]
pub struct midq_T_coarsening {
    tag: u32,
    capacity: u32,
    tally: Tally,
}

const COARSENING: u32 = tag::<Elem>(b'k');

/// The room for values, which follows the header, and the addresses that both cover.
unsafe fn room_of(handle: *const midq_T_coarsening) -> Result<(*mut Elem, usize, Range<usize>)> {
    // SAFETY: the module's contract; `init` put the values after the header.
    unsafe {
        let &midq_T_coarsening { tag, capacity, .. } = object(handle)?;
        Error::Uninitialized.unless(tag == COARSENING)?;
        let (values, capacity) = (handle.add(1).cast_mut().cast(), capacity as usize);
        Ok((values, capacity, handle.addr()..extent(values, capacity).end))
    }
}

/// Makes an empty coarsening in `storage`, of MIDQ_T_COARSENING_BYTES(kept).
#[unsafe(export_name = symbol!("coarsening_init"))]
pub unsafe extern "C" fn coarsening_init(
    storage: *mut c_void,
    bytes: usize,
    stride: usize,
    out: *mut *mut midq_T_coarsening,
) -> midq_status {
    const { assert!(size_of::<midq_T_coarsening>() == 48) };
    // SAFETY: the module's contract, and the header fits.
    unsafe {
        answer(out, || {
            let (header, tally) = (Out::new(storage.cast())?, Tally::new(stride)?);
            Error::Overflow.unless(bytes <= isize::MAX as usize)?;
            let capacity = bytes.saturating_sub(size_of::<midq_T_coarsening>()) / size_of::<Elem>();
            Error::BufferTooSmall.unless(capacity > 0)?;
            disjoint(extent(out, 1), &[extent(storage.cast::<u8>(), bytes)])?;
            let capacity = u32::try_from(capacity).unwrap_or(u32::MAX);
            header.write(midq_T_coarsening { tag: COARSENING, capacity, tally })?;
            Ok(storage.cast())
        })
    }
}

/// Sorts a block of `data` and keeps the values whose ranks are multiples of the stride, except
/// the greatest.
#[unsafe(export_name = symbol!("coarsening_add_block"))]
pub unsafe extern "C" fn coarsening_add_block(
    coarsening: *mut midq_T_coarsening,
    data: *mut Elem,
    len: usize,
) -> midq_status {
    // SAFETY: the module's contract.
    status(|| unsafe {
        let (values, capacity, covered) = room_of(coarsening)?;
        disjoint(covered, &[extent(data, len)])?;
        (*coarsening).tally.add_block(array_mut(values, capacity)?, array_mut(data, len)?)
    })
}

/// Adds the blocks of another coarsening with the same stride.
#[unsafe(export_name = symbol!("coarsening_merge"))]
pub unsafe extern "C" fn coarsening_merge(
    coarsening: *mut midq_T_coarsening,
    other: *const midq_T_coarsening,
) -> midq_status {
    // SAFETY: the module's contract.
    status(|| unsafe {
        let (values, capacity, covered) = room_of(coarsening)?;
        let (other_values, other_capacity, other_covered) = room_of(other)?;
        disjoint(covered, &[other_covered])?;
        let kept = array(other_values, other_capacity)?;
        (*coarsening).tally.merge(array_mut(values, capacity)?, &(*other).tally, kept)
    })
}

/// How many values have been read.
#[unsafe(export_name = symbol!("coarsening_count"))]
pub unsafe extern "C" fn coarsening_count(
    coarsening: *const midq_T_coarsening,
    out: *mut u64,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe { answer(out, || room_of(coarsening).map(|_| (*coarsening).tally.count)) }
}

/// Copies out the values kept, which may be none, in ascending order. It sorts them as
/// midq_T_coarsening_quantile does.
#[unsafe(export_name = symbol!("coarsening_kept"))]
pub unsafe extern "C" fn coarsening_kept(
    coarsening: *mut midq_T_coarsening,
    out: *mut Elem,
    capacity: usize,
    written: *mut usize,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        answer(written, || {
            let (values, room, covered) = room_of(coarsening)?;
            disjoint(covered, &[extent(out, capacity), extent(written, 1)])?;
            disjoint(extent(out, capacity), &[extent(written, 1)])?;
            let (tally, out) = (&mut (*coarsening).tally, array_mut(out, capacity)?);
            let out = out.get_mut(..tally.kept as usize).ok_or(Error::BufferTooSmall)?;
            let sorted = tally.sort_kept(array_mut(values, room)?)?;
            out.iter_mut().zip(sorted).for_each(|(slot, value)| *slot = *value);
            Ok(out.len())
        })
    }
}

/// The left or right quantile of the values kept, with bounds on that of all the data. It sorts
/// the values kept, if a block has come since they last were.
#[unsafe(export_name = symbol!("coarsening_quantile"))]
pub unsafe extern "C" fn coarsening_quantile(
    coarsening: *mut midq_T_coarsening,
    p: f64,
    method: midq_method,
    out: *mut midq_T_bracket,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        answer(out, || {
            let ((values, capacity, covered), method) = (room_of(coarsening)?, method_of(method)?);
            disjoint(extent(out, 1), &[covered])?;
            let coarse = (*coarsening).tally.sorted(array_mut(values, capacity)?)?;
            coarse.quantile(p, method).map(Into::into)
        })
    }
}
