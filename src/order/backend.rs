//! Chooses the kernel for this processor.

use core::ops::Range;

#[cfg(all(vector_kernels, target_arch = "aarch64"))]
use fearless_simd::Neon;
#[cfg(vector_kernels)]
use fearless_simd::Simd;
#[cfg(all(vector_kernels, target_arch = "x86_64"))]
use fearless_simd::{Avx2, Avx512};

use super::driver::Kernel;
use super::read_only::Counts;
use super::scalar::Scalar;
use crate::elements::Word;

/// A kernel that this processor can run. On a microcontroller this has one value and no size.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Backend {
    Scalar,
    #[cfg(all(vector_kernels, target_arch = "x86_64"))]
    Avx2(Avx2),
    #[cfg(all(vector_kernels, target_arch = "x86_64"))]
    Avx512(Avx512),
    #[cfg(all(vector_kernels, target_arch = "aarch64"))]
    Neon(Neon),
}

/// Evaluates `$vector` with the backend's token as `$simd`, or else `$scalar`.
macro_rules! dispatch {
    ($backend:expr, $simd:ident => $vector:expr, $scalar:expr) => {
        match $backend {
            Backend::Scalar => $scalar,
            #[cfg(all(vector_kernels, target_arch = "x86_64"))]
            Backend::Avx2($simd) => $vector,
            #[cfg(all(vector_kernels, target_arch = "x86_64"))]
            Backend::Avx512($simd) => $vector,
            #[cfg(all(vector_kernels, target_arch = "aarch64"))]
            Backend::Neon($simd) => $vector,
        }
    };
}

#[cfg(all(vector_kernels, target_arch = "x86_64"))]
#[allow(unsafe_code)]
fn vector_backends() -> impl Iterator<Item = Backend> {
    cpufeatures::new!(
        ice_lake,
        "adx",
        "aes",
        "avx512bitalg",
        "avx512bw",
        "avx512cd",
        "avx512dq",
        "avx512f",
        "avx512ifma",
        "avx512vbmi",
        "avx512vbmi2",
        "avx512vl",
        "avx512vnni",
        "avx512vpopcntdq",
        "bmi1",
        "bmi2",
        "cmpxchg16b",
        "fma",
        "fxsr",
        "gfni",
        "lzcnt",
        "movbe",
        "pclmulqdq",
        "popcnt",
        "rdrand",
        "rdseed",
        "sha",
        "vaes",
        "vpclmulqdq",
        "xsave",
        "xsavec",
        "xsaveopt",
        "xsaves"
    );
    cpufeatures::new!(
        x86_64_v3,
        "avx2",
        "bmi1",
        "bmi2",
        "cmpxchg16b",
        "f16c",
        "fma",
        "fxsr",
        "lzcnt",
        "movbe",
        "popcnt",
        "xsave"
    );
    // SAFETY: each list above is the one that the token's `assume_supported` documents.
    let avx512 = || ice_lake::get().then(|| Backend::Avx512(unsafe { Avx512::assume_supported() }));
    // SAFETY: likewise.
    let avx2 = || x86_64_v3::get().then(|| Backend::Avx2(unsafe { Avx2::assume_supported() }));
    avx512().into_iter().chain(avx2())
}

#[cfg(all(vector_kernels, target_arch = "aarch64"))]
fn vector_backends() -> impl Iterator<Item = Backend> {
    fearless_simd::Level::baseline().as_neon().map(Backend::Neon).into_iter()
}

#[cfg(not(vector_kernels))]
fn vector_backends() -> impl Iterator<Item = Backend> {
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
            #[cfg(all(vector_kernels, target_arch = "x86_64"))]
            Self::Avx2(_) => "avx2\0",
            #[cfg(all(vector_kernels, target_arch = "x86_64"))]
            Self::Avx512(_) => "avx512\0",
            #[cfg(all(vector_kernels, target_arch = "aarch64"))]
            Self::Neon(_) => "neon\0",
        }
    }

    /// Runs plain Rust that is marked `#[inline(always)]` with this processor's vector instructions.
    #[inline(always)]
    pub(crate) fn vectorize<R>(self, body: impl FnOnce() -> R) -> R {
        dispatch!(self, simd => simd.vectorize(body), body())
    }

    /// Counts the words about a bracket, and gathers those strictly inside it while there is room.
    #[inline(always)]
    pub(super) fn sift<W: Word>(self, words: &[W], bracket: [W; 2], scratch: &mut [W]) -> Counts {
        dispatch!(
            self,
            simd => super::vector::native::<_, W>(simd).sift(words, bracket, scratch),
            super::read_only::sift(words, bracket, scratch, Counts::default())
        )
    }
}

macro_rules! forward {
    ($backend:expr, $method:ident($($argument:expr),*)) => {
        dispatch!(
            $backend,
            simd => super::vector::native::<_, W>(simd).$method($($argument),*),
            Kernel::<W>::$method(Scalar, $($argument),*)
        )
    };
}

impl<W: Word> Kernel<W> for Backend {
    #[inline(always)]
    fn leaf_len(self) -> usize {
        forward!(self, leaf_len())
    }

    #[inline(always)]
    fn finish(self, data: &mut [W], range: Range<usize>) {
        forward!(self, finish(data, range))
    }

    #[inline(always)]
    fn split(self, data: &mut [W], target: Option<usize>) -> usize {
        forward!(self, split(data, target))
    }
}

/// The kernel that this processor runs: `"avx512"`, `"avx2"`, `"neon"` or `"scalar"`.
pub fn kernel_name() -> &'static str {
    Backend::best().c_name().trim_end_matches('\0')
}
