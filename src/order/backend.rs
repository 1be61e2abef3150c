//! Chooses the kernel for this processor.

use super::quicksort::arrange;
use super::scalar::Scalar;
#[cfg(vector_kernels)]
use super::vector::{self, Unit, units};
use crate::elements::{Element, Error, Result};

#[cfg(any(test, feature = "each-kernel"))]
std::thread_local! {
    static CHOSEN: core::cell::Cell<Option<Backend>> = const { core::cell::Cell::new(None) };
}

/// A kernel that this processor can run. On a microcontroller this has one value and no size.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Backend {
    Scalar,
    #[cfg(vector_kernels)]
    Vector(Unit),
}

#[inline]
fn vector_backends() -> impl Iterator<Item = Backend> {
    #[cfg(vector_kernels)]
    return units().map(Backend::Vector);
    #[cfg(not(vector_kernels))]
    core::iter::empty()
}

impl Backend {
    #[inline]
    pub(crate) fn best() -> Self {
        #[cfg(any(test, feature = "each-kernel"))]
        if let Some(chosen) = CHOSEN.get() {
            return chosen;
        }
        vector_backends().next().unwrap_or(Self::Scalar)
    }

    #[inline(always)]
    pub(super) fn is_scalar(self) -> bool {
        matches!(self, Self::Scalar)
    }

    /// The most values that are cheaper to [`pick`](Self::pick) from than to bracket first.
    #[inline(always)]
    #[cfg_attr(not(vector_kernels), allow(clippy::extra_unused_type_parameters))]
    pub(super) fn max_short<T: Element>(self) -> usize {
        match self {
            Self::Scalar => usize::MAX,
            #[cfg(vector_kernels)]
            Self::Vector(unit) => vector::max_short::<T>(unit),
        }
    }

    /// The values of two ascending ranks, found in place. Without vectors they must be integers.
    #[inline(always)]
    pub(super) fn pick<T: Element>(self, values: &mut [T], ranks: [usize; 2]) -> Result<[T; 2]> {
        debug_assert!(ranks[0] <= ranks[1] && ranks[1] < values.len());
        #[cfg(vector_kernels)]
        if let Self::Vector(unit) = self {
            return vector::pick(unit, values, ranks);
        }
        debug_assert!(!T::IS_FLOAT);
        arrange(Scalar, bytemuck::must_cast_slice_mut::<T, T::Word>(values), &ranks[..]);
        let value = |rank: usize| values.get(rank).copied().ok_or(Error::IndexOutOfRange);
        Ok([value(ranks[0])?, value(ranks[1])?])
    }

    /// The name, ending in NUL.
    pub(crate) fn c_name(self) -> &'static str {
        match self {
            Self::Scalar => "scalar\0",
            #[cfg(vector_kernels)]
            Self::Vector(unit) => unit.c_name(),
        }
    }

    /// Runs plain Rust that is marked `#[inline(always)]` with this processor's vector instructions.
    #[inline(always)]
    pub(crate) fn vectorize<R>(self, body: impl FnOnce() -> R) -> R {
        match self {
            Self::Scalar => body(),
            #[cfg(vector_kernels)]
            Self::Vector(unit) => unit.vectorize(body),
        }
    }
}

/// The kernel that this processor runs: `"avx512"`, `"avx2"`, `"neon"` or `"scalar"`.
pub fn kernel_name() -> &'static str {
    Backend::best().c_name().trim_end_matches('\0')
}

/// Calls `work` once for each kernel, which [`kernel_name`] then names and every call on this thread
/// uses.
#[cfg(any(test, feature = "each-kernel"))]
pub fn for_each_kernel(mut work: impl FnMut()) {
    let before = CHOSEN.get();
    for backend in vector_backends().chain([Backend::Scalar]) {
        CHOSEN.set(Some(backend));
        work();
    }
    CHOSEN.set(before);
}
