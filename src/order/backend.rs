//! Chooses the kernel for this processor.

#[cfg(vector_kernels)]
use super::vector::{Unit, units};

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
        #[cfg(feature = "each-kernel")]
        if let Some(chosen) = super::choice::CHOSEN.get() {
            return chosen;
        }
        vector_backends().next().unwrap_or(Self::Scalar)
    }

    #[cfg(any(test, feature = "each-kernel"))]
    pub(super) fn all() -> impl Iterator<Item = Self> {
        vector_backends().chain([Self::Scalar])
    }

    #[inline(always)]
    pub(super) fn is_scalar(self) -> bool {
        matches!(self, Self::Scalar)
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
