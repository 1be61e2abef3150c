//! A record as the scalar kernels hold it in registers.
#![allow(unsafe_code)]

use core::cmp::Ordering;

use num_traits::ToPrimitive;

use crate::elements::{Element, ElementType, Word};
use crate::order::codegen::{IS_THUMB_1, opaque, pinned_number};
use crate::order::quicksort::Record;

/// A record that compares by its key. A 16-bit key is widened once, as it is loaded: left alone,
/// LLVM keeps it narrow and extends it again for every comparison.
#[derive(Clone, Copy)]
pub(in crate::order) struct Held<R> {
    record: R,
    widened: i32,
}

impl<R: Record> Held<R> {
    const IS_WIDENED: bool = size_of::<R::Key>() == 2;

    #[inline(always)]
    pub(in crate::order) fn new(record: R) -> Self {
        let widen = || pinned_number(record.sort_key().to_i32().unwrap_or_default());
        Self { record, widened: if Self::IS_WIDENED { widen() } else { 0 } }
    }

    /// Reads `place[OFFSET]` in a loop.
    ///
    /// # Safety
    ///
    /// That record may be read.
    #[inline(always)]
    pub(super) unsafe fn load<const OFFSET: usize>(place: *const R) -> Self {
        let mut bytes = (OFFSET * size_of::<R>()) as i32;
        // A Cortex-M0 loads a signed halfword only at an offset that is in a register, which LLVM
        // would set again before every load.
        if IS_THUMB_1 && R::Key::TYPE == ElementType::I16 {
            bytes = opaque(bytes);
        }
        // SAFETY: the caller vouches for the record.
        Self::new(unsafe { *place.byte_add(bytes as usize) })
    }

    #[inline(always)]
    pub(super) fn key(self) -> Held<R::Key> {
        Held { record: self.record.sort_key(), widened: self.widened }
    }

    #[inline(always)]
    pub(in crate::order) fn get(self) -> R {
        if Self::IS_WIDENED {
            self.record.with_own_key(R::Key::truncate(self.widened as u64))
        } else {
            self.record
        }
    }
}

impl<W: Word> Held<W> {
    /// The word's value, or its bits if they do not fit.
    #[inline(always)]
    pub(super) fn extended(self) -> i64 {
        let bits = || self.record.to_u64().unwrap_or_default() as i64;
        if Self::IS_WIDENED {
            self.widened.into()
        } else {
            self.record.to_i64().unwrap_or_else(bits)
        }
    }
}

impl<R: Record> PartialEq for Held<R> {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        self.partial_cmp(other) == Some(Ordering::Equal)
    }
}

impl<R: Record> PartialOrd for Held<R> {
    #[inline(always)]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(if Self::IS_WIDENED {
            self.widened.cmp(&other.widened)
        } else {
            self.record.sort_key().cmp(&other.record.sort_key())
        })
    }
}
