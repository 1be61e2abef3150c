//! Finds the vector instructions that this processor has.

#[cfg(target_arch = "aarch64")]
use fearless_simd::Neon;
#[cfg(target_arch = "x86_64")]
use fearless_simd::{Avx2, Avx512};

/// Proof of a set of vector instructions.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Unit {
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
    #[cfg(target_arch = "aarch64")]
    Neon(Neon),
}

/// Evaluates `$body` with the unit's token as `$simd`.
macro_rules! dispatch {
    ($unit:expr, $simd:ident => $body:expr) => {
        match $unit {
            #[cfg(target_arch = "x86_64")]
            Unit::Avx2($simd) => $body,
            #[cfg(target_arch = "x86_64")]
            Unit::Avx512($simd) => $body,
            #[cfg(target_arch = "aarch64")]
            Unit::Neon($simd) => $body,
        }
    };
}
pub(super) use dispatch;

impl Unit {
    /// The name, ending in NUL.
    pub(in crate::order) fn c_name(self) -> &'static str {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "avx2\0",
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => "avx512\0",
            #[cfg(target_arch = "aarch64")]
            Self::Neon(_) => "neon\0",
        }
    }

    #[inline(always)]
    pub(in crate::order) fn vectorize<R>(self, body: impl FnOnce() -> R) -> R {
        dispatch!(self, simd => fearless_simd::Simd::vectorize(simd, body))
    }
}

/// The best comes first.
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
#[inline]
pub(in crate::order) fn units() -> impl Iterator<Item = Unit> {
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
    let avx512 = || ice_lake::get().then(|| Unit::Avx512(unsafe { Avx512::assume_supported() }));
    // SAFETY: likewise.
    let avx2 = || x86_64_v3::get().then(|| Unit::Avx2(unsafe { Avx2::assume_supported() }));
    avx512().into_iter().chain(avx2())
}

#[cfg(target_arch = "aarch64")]
#[inline]
pub(in crate::order) fn units() -> impl Iterator<Item = Unit> {
    fearless_simd::Level::baseline().as_neon().map(Unit::Neon).into_iter()
}
