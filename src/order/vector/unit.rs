//! Finds the vector instructions that this processor has.

#[cfg(target_arch = "aarch64")]
use fearless_simd::Neon;
use fearless_simd::Simd;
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
    pub(super) fn vector_bytes(self) -> usize {
        fn of<S: Simd>(_: S) -> usize {
            size_of::<S::u8s>()
        }
        dispatch!(self, simd => of(simd))
    }

    #[inline(always)]
    pub(in crate::order) fn vectorize<R>(self, body: impl FnOnce() -> R) -> R {
        dispatch!(self, simd => Simd::vectorize(simd, body))
    }
}

/// A token, if the processor has these features. The compiler checks that they cover all that the
/// token needs, in whichever version of fearless_simd is in use.
#[cfg(target_arch = "x86_64")]
macro_rules! token_if {
    ($token:ident: $($feature:tt)*) => {{
        cpufeatures::new!(features, $($feature),*);
        $(#[target_feature(enable = $feature)])*
        #[inline]
        fn token() -> Unit {
            Unit::$token($token::assume_supported())
        }
        // SAFETY: the processor has every feature that `token` enables.
        features::get().then(|| unsafe { token() })
    }};
}

/// The best comes first.
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
#[inline]
pub(in crate::order) fn units() -> impl Iterator<Item = Unit> {
    let ice_lake = token_if! {
        Avx512: "adx" "aes" "avx512bitalg" "avx512bw" "avx512cd" "avx512dq" "avx512f" "avx512ifma"
        "avx512vbmi" "avx512vbmi2" "avx512vl" "avx512vnni" "avx512vpopcntdq" "bmi1" "bmi2"
        "cmpxchg16b" "fma" "fxsr" "gfni" "lzcnt" "movbe" "pclmulqdq" "popcnt" "rdrand" "rdseed"
        "sha" "vaes" "vpclmulqdq" "xsave" "xsavec" "xsaveopt" "xsaves"
    };
    let x86_64_v3 = token_if! {
        Avx2: "avx2" "bmi1" "bmi2" "cmpxchg16b" "f16c" "fma" "fxsr" "lzcnt" "movbe" "popcnt" "xsave"
    };
    ice_lake.into_iter().chain(x86_64_v3)
}

#[cfg(target_arch = "aarch64")]
#[inline]
pub(in crate::order) fn units() -> impl Iterator<Item = Unit> {
    fearless_simd::Level::baseline().as_neon().map(Unit::Neon).into_iter()
}
