//! The eight element types and their order-preserving keys.

use core::fmt::Debug;

use bytemuck::Pod;
use num_traits::{PrimInt, WrappingAdd, WrappingSub};

use super::soft::SOFT_DOUBLES;
use super::widen::{long_to_f64, short_to_f64, single_to_f64};

#[cfg(vector_kernels)]
pub(crate) use sealed::Lane;

mod sealed {
    pub trait Sealed {}

    #[cfg(not(vector_kernels))]
    pub use Sealed as Lane;

    /// Gives the kernels an integer's widest vector. It implies none of fearless_simd's traits for
    /// the integer itself, so that a user's generic code meets none of their items.
    #[cfg(vector_kernels)]
    pub trait Lane {
        type Native<S: fearless_simd::Simd>: fearless_simd::SimdBase<S, Element = Self>;
    }

    #[cfg(vector_kernels)]
    impl<W: fearless_simd::SimdIntElement> Lane for W {
        type Native<S: fearless_simd::Simd> = W::Native<S>;
    }
}

/// Names an element type at run time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[allow(missing_docs)]
pub enum ElementType {
    I16,
    U16,
    I32,
    U32,
    I64,
    U64,
    F32,
    F64,
}

/// A type that midq can summarise: `i16`, `u16`, `i32`, `u32`, `i64`, `u64`, `f32` or `f64`.
///
/// Only [`to_f64`](Self::to_f64), [`minus`](Self::minus) and [`from_f64`](Self::from_f64) use
/// floating-point arithmetic.
pub trait Element: sealed::Sealed + Pod + Default + PartialOrd + Debug + Send + Sync {
    /// This type's name.
    const TYPE: ElementType;
    /// Whether this is `f32` or `f64`.
    const IS_FLOAT: bool;
    /// The least value: −∞ for a float.
    const LOWEST: Self;
    /// The greatest value: +∞ for a float.
    const HIGHEST: Self;

    /// The unsigned integer of the same width.
    type Key: Word + Into<u64>;
    /// The integer that the kernels see in its place: itself, or a float's bits as a signed one.
    #[doc(hidden)]
    type Word: Word;
    /// The signed integer of the same width.
    #[doc(hidden)]
    type Signed: Word;

    /// An integer that orders as the value does. Neighbouring values have neighbouring keys, and
    /// −0 has the key of +0.
    fn key(self) -> Self::Key;
    /// The value that has this key.
    fn from_key(key: Self::Key) -> Self;
    /// The nearest `f64`.
    fn to_f64(self) -> f64;
    /// A value with none of this type strictly between it and `real`.
    fn from_f64(real: f64) -> Self;
    /// `self − other`, rounded once, so that large integers keep their small differences.
    fn minus(self, other: Self) -> f64;
    /// Whether this is a NaN.
    fn is_nan(self) -> bool;

    /// Whether this is neither infinite nor NaN.
    #[inline(always)]
    fn is_finite(self) -> bool {
        true
    }
}

/// An [`Element`] that is an integer.
pub trait Integer: Element {}

/// The integer arithmetic that keys and kernels need.
pub trait Word: Integer + sealed::Lane + PrimInt + WrappingAdd + WrappingSub {
    /// As many bytes as this type and two `u32` take, without their padding.
    #[doc(hidden)]
    type Room: Pod + Debug + Default + Send + Sync;
    /// Two of this type, in one word if they fit 32 bits.
    #[doc(hidden)]
    type Pair: Pod;
    /// The unsigned integer of this width, or of 32 bits if that is more.
    #[doc(hidden)]
    type Register: Word + Into<u64>;

    /// The low bits of `wide`.
    fn truncate(wide: u64) -> Self;
}

macro_rules! integers {
    ($($element:ty, $key:ty, $signed:ty, $register:ty, $room:ty, $pair:ty, $name:ident;)*) => {$(
        impl sealed::Sealed for $element {}
        impl Integer for $element {}

        impl Word for $element {
            type Room = $room;
            type Pair = $pair;
            type Register = $register;

            #[inline(always)]
            fn truncate(wide: u64) -> Self {
                wide as Self
            }
        }

        impl Element for $element {
            const TYPE: ElementType = ElementType::$name;
            const IS_FLOAT: bool = false;
            const LOWEST: Self = Self::MIN;
            const HIGHEST: Self = Self::MAX;
            type Key = $key;
            type Word = Self;
            type Signed = $signed;

            #[inline(always)]
            fn key(self) -> $key {
                (self ^ Self::MIN) as $key
            }
            #[inline(always)]
            fn from_key(key: $key) -> Self {
                key as Self ^ Self::MIN
            }
            #[inline(always)]
            fn to_f64(self) -> f64 {
                match size_of::<Self>() {
                    2 if SOFT_DOUBLES => short_to_f64(self as i32, 0),
                    8 if SOFT_DOUBLES => long_to_f64(self.abs_diff(0) as u64, self < Self::default()),
                    _ => self as f64,
                }
            }
            #[inline(always)]
            fn from_f64(real: f64) -> Self {
                real as Self
            }
            #[inline(always)]
            fn minus(self, other: Self) -> f64 {
                let distance = self.abs_diff(other).to_f64();
                if self < other { -distance } else { distance }
            }
            #[inline(always)]
            fn is_nan(self) -> bool {
                false
            }
        }
    )*};
}

integers! {
    i16, u16, i16, u32, [u32; 3], u32, I16;
    u16, u16, i16, u32, [u32; 3], u32, U16;
    i32, u32, i32, u32, [u32; 3], [u32; 2], I32;
    u32, u32, i32, u32, [u32; 3], [u32; 2], U32;
    i64, u64, i64, u64, [u64; 2], [u64; 2], I64;
    u64, u64, i64, u64, [u64; 2], [u64; 2], U64;
}

macro_rules! floats {
    ($($element:ty, $key:ty, $word:ty, $name:ident;)*) => {$(
        impl sealed::Sealed for $element {}

        impl Element for $element {
            const TYPE: ElementType = ElementType::$name;
            const IS_FLOAT: bool = true;
            const LOWEST: Self = Self::NEG_INFINITY;
            const HIGHEST: Self = Self::INFINITY;
            type Key = $key;
            type Word = $word;
            type Signed = $word;

            #[inline(always)]
            fn key(self) -> $key {
                let bits = self.to_bits() as $word;
                if bits < 0 { bits.wrapping_neg() as $key } else { bits.key() }
            }
            #[inline(always)]
            fn from_key(key: $key) -> Self {
                let is_negative = key as $word >= 0;
                Self::from_bits(if is_negative { key.wrapping_neg() } else { key << 1 >> 1 })
            }
            #[inline(always)]
            fn to_f64(self) -> f64 {
                if SOFT_DOUBLES && size_of::<Self>() == 4 { single_to_f64(self.to_bits() as u32) } else { self as f64 }
            }
            #[inline(always)]
            fn from_f64(real: f64) -> Self {
                real as Self
            }
            #[inline(always)]
            fn minus(self, other: Self) -> f64 {
                self as f64 - other as f64
            }
            #[inline(always)]
            fn is_nan(self) -> bool {
                self.to_bits() << 1 > Self::INFINITY.to_bits() << 1
            }
            #[inline(always)]
            fn is_finite(self) -> bool {
                self.to_bits() << 1 < Self::INFINITY.to_bits() << 1
            }
        }
    )*};
}

floats! {
    f32, u32, i32, F32;
    f64, u64, i64, F64;
}
