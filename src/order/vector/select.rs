//! Selection with vectors: which method suits which job.

use core::mem::MaybeUninit;

use bytemuck::TransparentWrapper;

use super::funnel::funnel;
use super::kernel::native;
use super::keys::Ordered;
use super::room::Room;
use super::selection::Selection;
use super::sort::{max_short, sort};
use super::ties::looks_tied;
use super::unit::{Unit, dispatch};
use crate::elements::{Element, Result};
use crate::order::backend::Backend;
use crate::order::driver::{Wanted, arrange};
use crate::order::floats::Negatives;

/// The stack that a funnel takes, and the most data that it is enough for.
const FUNNEL_BYTES: usize = 32 << 10;
const MAX_FUNNELLED_BYTES: usize = 14 * FUNNEL_BYTES;

/// Puts the values of the wanted ranks in their sorted places.
pub(in crate::order) fn settle<T: Element>(unit: Unit, data: &mut [T], wanted: impl Wanted) {
    let data = Ordered::wrap_slice_mut(data);
    dispatch!(unit, simd => arrange(native::<_, T>(simd).selecting(), data, wanted));
}

pub(super) fn check_no_nan<T: Element>(unit: Unit, data: &[T]) -> Result<()> {
    Negatives::count(Backend::Vector(unit), data).map(|_| ())
}

/// Two order statistics whose indices are in range. It is fastest if they are neighbours.
#[inline]
pub(in crate::order) fn select_pair<T: Element>(
    unit: Unit,
    data: &mut [T],
    indices: [usize; 2],
) -> Result<[T; 2]> {
    if data.len() <= max_short::<T>() {
        return sort(unit, data).map(|()| indices.map(|index| data[index]));
    }
    select_pair_of_long(unit, data, indices)
}

#[inline(never)]
fn select_pair_of_long<T: Element>(
    unit: Unit,
    data: &mut [T],
    indices: [usize; 2],
) -> Result<[T; 2]> {
    // Heavy ties are only counted, which takes no room.
    if (size_of_val(data) <= MAX_FUNNELLED_BYTES || looks_tied(data, 8))
        && let Some(pair) = funnel_on_stack(unit, data, indices)
    {
        return pair;
    }
    let selection = Selection::in_place(unit, data, indices.into_iter(), false)?;
    Ok(indices.map(|index| selection.get(index)))
}

#[inline(never)]
fn funnel_on_stack<T: Element>(
    unit: Unit,
    data: &[T],
    indices: [usize; 2],
) -> Option<Result<[T; 2]>> {
    funnel(unit, data, indices, Room::<FUNNEL_BYTES>::new().slots())
}

/// The same without writing to the data, or `None` if it will take a search.
#[allow(unsafe_code)]
pub(in crate::order) fn select_pair_read_only<T: Element>(
    unit: Unit,
    data: &[T],
    indices: [usize; 2],
    scratch: &mut [T],
) -> Option<Result<[T; 2]>> {
    if data.len() > max_short::<T>() {
        // SAFETY: the types have one layout, and a funnel writes nothing but values.
        let room = unsafe { &mut *(core::ptr::from_mut(scratch) as *mut [MaybeUninit<T>]) };
        return funnel(unit, data, indices, room);
    }
    let copy = scratch.get_mut(..data.len())?;
    copy.copy_from_slice(data);
    Some(select_pair(unit, copy, indices))
}
