//! The eight element types, chosen at run time, and numbers of any of them.

use std::cmp::Ordering;
use std::fmt;

use midq::{Element, ElementType, Error, Point};

use crate::errors::{Fault, Outcome};

/// Something that exists for each element type, as [`Vectors`] stands for `Vec<T>`.
pub trait Form {
    type Of<T: Number>;
}

pub struct Vectors;

impl Form for Vectors {
    type Of<T: Number> = Vec<T>;
}

pub trait Number: Element + numpy::Element {
    fn scalar(self) -> Scalar;
    /// A value with no other of this type between it and `integer`.
    fn near(integer: i128) -> Self;
    fn wrap<F: Form>(inner: F::Of<Self>) -> Typed<F>;
    fn unwrap<F: Form>(typed: &Typed<F>) -> Option<&F::Of<Self>>;
}

macro_rules! numbers {
    ($($variant:ident, $type:ty, $name:literal, $scalar:ident;)*) => {
        /// A [`Form`] of one element type.
        pub enum Typed<F: Form> {
            $($variant(F::Of<$type>),)*
        }

        impl<F: Form> Typed<F> {
            pub fn kind(&self) -> ElementType {
                match self {
                    $(Self::$variant(_) => ElementType::$variant,)*
                }
            }
        }

        /// NumPy's name for the type.
        pub fn type_name(kind: ElementType) -> &'static str {
            match kind {
                $(ElementType::$variant => $name,)*
            }
        }

        $(impl Number for $type {
            #[inline]
            fn scalar(self) -> Scalar {
                Scalar::$scalar(self.into())
            }
            #[inline]
            fn near(integer: i128) -> Self {
                integer.clamp(Self::MIN as i128, Self::MAX as i128) as Self
            }
            fn wrap<F: Form>(inner: F::Of<Self>) -> Typed<F> {
                Typed::$variant(inner)
            }
            fn unwrap<F: Form>(typed: &Typed<F>) -> Option<&F::Of<Self>> {
                if let Typed::$variant(inner) = typed { Some(inner) } else { None }
            }
        })*
    };
}

numbers! {
    I16, i16, "int16", Integer;
    U16, u16, "uint16", Integer;
    I32, i32, "int32", Integer;
    U32, u32, "uint32", Integer;
    I64, i64, "int64", Integer;
    U64, u64, "uint64", Integer;
    F32, f32, "float32", Real;
    F64, f64, "float64", Real;
}

/// `typed!(value, inner => body)` runs `body` on what a [`Typed`] holds, and `inner: T` also names
/// its element type. `typed!(kind as T => body)` does so for an [`ElementType`].
macro_rules! typed {
    ($kind:ident as $type:ident => $body:expr) => {
        typed!(@arms $kind, [midq::ElementType] [] $type $body)
    };
    ($value:expr, $inner:ident => $body:expr) => {
        typed!($value, $inner: _Element => $body)
    };
    ($value:expr, $inner:ident: $type:ident => $body:expr) => {
        typed!(@arms $value, [$crate::typed::Typed] [($inner)] $type $body)
    };
    (@arms $value:expr, [$($enum:tt)*] [$($inner:tt)*] $type:ident $body:expr) => {
        match $value {
            $($enum)*::I16 $($inner)* => { type $type = i16; $body }
            $($enum)*::U16 $($inner)* => { type $type = u16; $body }
            $($enum)*::I32 $($inner)* => { type $type = i32; $body }
            $($enum)*::U32 $($inner)* => { type $type = u32; $body }
            $($enum)*::I64 $($inner)* => { type $type = i64; $body }
            $($enum)*::U64 $($inner)* => { type $type = u64; $body }
            $($enum)*::F32 $($inner)* => { type $type = f32; $body }
            $($enum)*::F64 $($inner)* => { type $type = f64; $body }
        }
    };
}

/// The types that between them hold every value of the others.
pub const WIDEST: [ElementType; 3] = [ElementType::I64, ElementType::U64, ElementType::F64];

/// A Python number, or a value of any element type, unrounded.
#[derive(Clone, Copy)]
pub enum Scalar {
    Integer(i128),
    Real(f64),
}

impl Scalar {
    #[inline]
    fn nearest<T: Number>(self) -> T {
        match self {
            Self::Integer(integer) => T::near(integer),
            Self::Real(real) => T::from_f64(real),
        }
    }

    #[inline]
    fn compare(self, other: Self) -> Option<Ordering> {
        let mixed = |integer: i128, real: f64| {
            Some((integer as f64).partial_cmp(&real)?.then_with(|| integer.cmp(&(real as i128))))
        };
        match (self, other) {
            (Self::Integer(a), Self::Integer(b)) => Some(a.cmp(&b)),
            (Self::Real(a), Self::Real(b)) => a.partial_cmp(&b),
            (Self::Integer(a), Self::Real(b)) => mixed(a, b),
            (Self::Real(a), Self::Integer(b)) => mixed(b, a).map(Ordering::reverse),
        }
    }

    #[inline]
    pub fn is_nan(self) -> bool {
        matches!(self, Self::Real(real) if real.is_nan())
    }

    /// The same number in an element type. A double is rounded to `f32`, so that 0.1 equals 0.1.
    #[inline]
    pub fn held<T: Number>(self) -> Outcome<T> {
        let value = self.nearest::<T>();
        let is_rounded = T::IS_FLOAT && matches!(self, Self::Real(_)) && value.is_finite();
        match self.compare(value.scalar()) {
            Some(side) if side.is_eq() || is_rounded => Ok(value),
            Some(_) => Err(Fault::Unheld(self, T::TYPE)),
            None if T::IS_FLOAT => Ok(value),
            None => Err(Fault::skippable(Error::Nan)),
        }
    }

    /// Its place among the values of an element type.
    #[inline]
    pub fn point<T: Number>(self) -> Point<T> {
        let value = self.nearest::<T>();
        match (self.held(), self.compare(value.scalar())) {
            (Ok(value), _) => Point::beside(value, Ordering::Equal),
            (_, Some(side)) => Point::beside(value, side),
            (_, None) => Point::real(f64::NAN),
        }
    }

    /// A limit, which is infinite on that side if the data does not set it.
    pub fn limit(value: Option<impl Number>, side: f64) -> Self {
        value.map_or(Self::Real(side * f64::INFINITY), Number::scalar)
    }
}

impl fmt::Display for Scalar {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Integer(integer) => write!(formatter, "{integer}"),
            Self::Real(real) => write!(formatter, "{real:?}"),
        }
    }
}

/// A type that [holds](Scalar::held) the values of two different ones.
pub fn common_type(kinds: [ElementType; 2], values: [&[Scalar]; 2]) -> Outcome<ElementType> {
    use ElementType::{F32, F64, I64, U64};
    let candidates: &[_] = match kinds {
        [F32, F64] | [F64, F32] => &[F32],
        [F32 | F64, _] | [_, F32 | F64] => &[F64, I64, U64],
        _ => &[I64, U64],
    };
    let holding = |kind: ElementType| {
        let mut all = values.into_iter().flatten();
        typed!(kind as T => all.try_for_each(|value| value.held::<T>().map(drop))).map(|()| kind)
    };
    candidates.iter().find_map(|&kind| holding(kind).ok()).map_or_else(|| holding(F64), Ok)
}
