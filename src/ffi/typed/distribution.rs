//! Making the distribution handle that queries and analyses take.

use core::ffi::c_void;
use core::ops::Range;

use super::Elem;
use crate::ffi::arguments::{answer, array, array_mut, disjoint, extent, items_in, object, tag};
use crate::ffi::basics::midq_status;
use crate::ffi::view::{Counts, View};
use crate::{Bins, Counted, Element, Error, Result, Sorted, Weighted};

/// A checked view of sorted, counted or weighted values, made by a midq_T_distribution_from_ call.
/// It points to the array or storage that it was made from, which must stay as it is. It can be
/// copied. Its fields are private.
#[repr(C)]
pub struct midq_T_distribution {
    count: u64,
    values: *const c_void,
    len: usize,
    tag: u32,
    first: Elem,
}

const SORTED: u32 = tag::<Elem>(b's');
const COUNTED: u32 = tag::<Elem>(b'c');
const HISTOGRAM: u32 = tag::<Elem>(b'h');
const WEIGHTED: u32 = tag::<Elem>(b'w');

impl midq_T_distribution {
    fn of<V>(tag: u32, values: &[V]) -> Self {
        Self {
            count: 0,
            values: values.as_ptr().cast(),
            len: values.len(),
            tag,
            first: Elem::default(),
        }
    }

    pub(in crate::ffi) fn of_sorted(sorted: Sorted<'_, Elem>) -> Self {
        Self::of(SORTED, sorted.as_slice())
    }

    pub(in crate::ffi) fn of_counted(counted: Counted<'_, Elem>) -> Self {
        Self::of(COUNTED, counted.0)
    }

    pub(in crate::ffi) fn of_weighted(weighted: Weighted<'_, Elem>) -> Self {
        Self::of(WEIGHTED, weighted.0)
    }

    #[allow(dead_code, reason = "floats have no histogram")]
    pub(in crate::ffi) fn of_histogram(histogram: Bins<'_, Elem>) -> Self {
        Self {
            count: histogram.count,
            first: histogram.first,
            ..Self::of(HISTOGRAM, histogram.bins)
        }
    }
}

/// The distribution behind a handle.
pub(in crate::ffi) unsafe fn view<'a>(
    handle: *const midq_T_distribution,
) -> Result<View<'a, Elem>> {
    // SAFETY: the module's contract; the tag says what `values` was made from.
    unsafe {
        let &midq_T_distribution { count, values, len, tag, first } = object(handle)?;
        Ok(View::Counts(match tag {
            SORTED => Counts::Sorted(Sorted::trusted(array(values.cast(), len)?)),
            COUNTED => Counts::Counted(Counted(array(values.cast(), len)?)),
            HISTOGRAM if !Elem::IS_FLOAT => {
                let bins = array(values.cast(), len)?;
                Counts::Histogram(Bins { first, bins, count, marks: &[] })
            }
            WEIGHTED => return Ok(View::Weighted(Weighted(array(values.cast(), len)?))),
            _ => return Err(Error::Uninitialized),
        }))
    }
}

/// The distribution behind a handle, for a call that also writes to an array.
pub(in crate::ffi) unsafe fn view_beside<'a>(
    handle: *const midq_T_distribution,
    written: Range<usize>,
) -> Result<View<'a, Elem>> {
    // SAFETY: the module's contract.
    let view = unsafe { view(handle)? };
    disjoint(written, &[extent(handle, 1), view.extent()]).map(|()| view)
}

/// Views `data`, after checking in one pass that it is sorted.
#[unsafe(export_name = symbol!("distribution_from_sorted"))]
pub unsafe extern "C" fn from_sorted(
    data: *const Elem,
    len: usize,
    out: *mut midq_T_distribution,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        answer(out, || {
            disjoint(extent(out, 1), &[extent(data, len)])?;
            Sorted::new(array(data, len)?).map(midq_T_distribution::of_sorted)
        })
    }
}

/// Sorts `data` in place and views it.
#[unsafe(export_name = symbol!("distribution_from_unsorted"))]
pub unsafe extern "C" fn from_unsorted(
    data: *mut Elem,
    len: usize,
    out: *mut midq_T_distribution,
) -> midq_status {
    // SAFETY: the module's contract.
    unsafe {
        answer(out, || {
            disjoint(extent(out, 1), &[extent(data, len)])?;
            Sorted::sort(array_mut(data, len)?).map(midq_T_distribution::of_sorted)
        })
    }
}

/// Borrows pairs, and room for a table of them.
unsafe fn pairs_and_room<'a, W: Copy + 'a, E>(
    (values, weights, len): (*const Elem, *const W, usize),
    (storage, bytes): (*mut c_void, usize),
    out: *mut midq_T_distribution,
) -> Result<(impl Iterator<Item = (Elem, W)> + Clone + 'a, &'a mut [E])> {
    disjoint(
        extent(storage.cast::<u8>(), bytes),
        &[extent(values, len), extent(weights, len), extent(out, 1)],
    )?;
    // SAFETY: the module's contract; any bytes make valid table entries.
    unsafe {
        let pairs = array(values, len)?.iter().copied().zip(array(weights, len)?.iter().copied());
        Ok((pairs, items_in(storage, bytes)?))
    }
}

/// Tabulates (value, count) pairs, in any order, into `storage` of MIDQ_T_COUNTS_BYTES(len).
/// Every query then answers as the expanded sample would.
#[unsafe(export_name = symbol!("distribution_from_counts"))]
pub unsafe extern "C" fn from_counts(
    values: *const Elem,
    counts: *const u64,
    len: usize,
    storage: *mut c_void,
    bytes: usize,
    out: *mut midq_T_distribution,
) -> midq_status {
    const { assert!(size_of::<crate::CountedEntry<Elem>>() <= 16) };
    // SAFETY: the module's contract.
    unsafe {
        answer(out, || {
            let (pairs, room) = pairs_and_room((values, counts, len), (storage, bytes), out)?;
            Counted::new(pairs, room).map(midq_T_distribution::of_counted)
        })
    }
}

/// Tabulates (value, weight) pairs, in any order, into `storage` of MIDQ_T_WEIGHTS_BYTES(len).
/// Methods that need a sample size refuse the result.
#[unsafe(export_name = symbol!("distribution_from_weights"))]
pub unsafe extern "C" fn from_weights(
    values: *const Elem,
    weights: *const f64,
    len: usize,
    storage: *mut c_void,
    bytes: usize,
    out: *mut midq_T_distribution,
) -> midq_status {
    const { assert!(size_of::<crate::Atom<Elem>>() <= 32) };
    // SAFETY: the module's contract.
    unsafe {
        answer(out, || {
            let (pairs, room) = pairs_and_room((values, weights, len), (storage, bytes), out)?;
            Weighted::new(pairs, room).map(midq_T_distribution::of_weighted)
        })
    }
}
