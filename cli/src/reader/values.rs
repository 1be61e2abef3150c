//! Numbers, held in a type that keeps every one of them exact.

use std::fmt::{Display, LowerExp};

use midq::Element;

/// 2⁵³. A double holds every integer below this.
pub const EXACT_LIMIT: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;

/// A number of any element type.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Number {
    /// One that a double holds.
    Real(f64),
    /// An integer that it does not.
    Wide(i128),
}

impl Number {
    /// An integer, exactly.
    #[inline(always)]
    pub fn from_integer(integer: i128) -> Self {
        // Conversions of an i128 are slow, so the bits decide.
        let size = integer.unsigned_abs() as u64;
        if size.leading_zeros() + size.trailing_zeros() < u64::BITS - f64::MANTISSA_DIGITS {
            Self::Wide(integer)
        } else {
            Self::Real(if integer < 0 { -(size as f64) } else { size as f64 })
        }
    }

    /// The nearest double.
    pub fn to_f64(self) -> f64 {
        match self {
            Self::Real(real) => real,
            // Or else the compiler converts every number, in case it is wide.
            Self::Wide(integer) => std::hint::black_box(integer) as f64,
        }
    }
}

/// An element that converts to and from a [`Number`].
pub trait Value: Element + Display + LowerExp {
    /// This value, exactly.
    fn to_number(self) -> Number;
    /// The number if this type holds it. An `f32` takes the nearest, as a device would.
    fn from_number(number: Number) -> Option<Self>;

    /// This value in another type, under the same rule.
    #[inline]
    fn convert<U: Value>(self) -> Option<U> {
        U::from_number(self.to_number())
    }
}

macro_rules! integer_values {
    ($($integer:ty),*) => {$(
        impl Value for $integer {
            #[inline]
            fn to_number(self) -> Number {
                Number::from_integer(self.into())
            }

            #[inline]
            fn from_number(number: Number) -> Option<Self> {
                match number {
                    Number::Wide(integer) => integer.try_into().ok(),
                    Number::Real(real) => Some(real as Self)
                        .filter(|&integer| integer as f64 == real && real < Self::MAX as f64 + 1.0),
                }
            }
        }
    )*};
}
integer_values!(i16, u16, i32, u32, i64, u64);

impl Value for f64 {
    #[inline]
    fn to_number(self) -> Number {
        Number::Real(self)
    }

    #[inline]
    fn from_number(number: Number) -> Option<Self> {
        if let Number::Real(real) = number { Some(real) } else { None }
    }
}

impl Value for f32 {
    fn to_number(self) -> Number {
        Number::Real(self.into())
    }

    fn from_number(number: Number) -> Option<Self> {
        let real = f64::from_number(number)?;
        Some(real as f32).filter(|single| single.is_finite() == real.is_finite())
    }
}

/// A column's numbers: doubles, until one of them needs a 64-bit integer.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs)]
pub enum Values {
    F64(Vec<f64>),
    I64(Vec<i64>),
    U64(Vec<u64>),
}

impl Default for Values {
    fn default() -> Self {
        Self::F64(Vec::new())
    }
}

macro_rules! each {
    ($values:expr, $each:ident => $body:expr) => {
        match $values {
            Values::F64($each) => $body,
            Values::I64($each) => $body,
            Values::U64($each) => $body,
        }
    };
}

impl Values {
    /// How many there are.
    #[inline]
    pub fn len(&self) -> usize {
        each!(self, values => values.len())
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Whether `T` holds them all.
    pub fn fit<T: Value>(&self) -> bool {
        each!(self, values => values.iter().all(|value| value.convert::<T>().is_some()))
    }

    /// Converts them, in place where the sizes allow, if `T` holds them all.
    pub fn convert<T: Value>(self) -> Option<Vec<T>> {
        each!(self, values => values.into_iter().map(Value::convert).collect())
    }

    /// Makes room for one more, or returns false if there is no memory.
    #[inline(always)]
    pub(super) fn reserve(&mut self) -> bool {
        each!(self, values => values.try_reserve(1).is_ok())
    }

    pub(super) fn pop(&mut self) {
        each!(self, values => _ = values.pop());
    }

    /// Adds a number, or returns false if the present type does not hold it.
    #[inline(always)]
    pub(super) fn push(&mut self, number: Number) -> bool {
        each!(self, values => Value::from_number(number).map(|value| values.push(value))).is_some()
    }

    /// Adds a number in another type, or returns false if none holds both it and the others.
    pub(super) fn retype(&mut self, number: Number) -> bool {
        self.push_as(number, Self::I64)
            || self.push_as(number, Self::U64)
            || self.push_as(number, Self::F64)
    }

    fn push_as<T: Value>(&mut self, number: Number, wrap: fn(Vec<T>) -> Self) -> bool {
        let Some(value) = T::from_number(number).filter(|_| self.fit::<T>()) else { return false };
        let mut values = std::mem::take(self).convert().expect("they fit");
        values.push(value);
        *self = wrap(values);
        true
    }
}
