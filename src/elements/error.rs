//! The error type.

use core::fmt;

/// The result of a call that can fail.
pub type Result<T> = core::result::Result<T, Error>;

macro_rules! define_error {
    ($($variant:ident = $code:literal, $name:ident, $message:literal;)*) => {
        /// Why a call failed. The numbers are the C API's statuses.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[cfg_attr(feature = "defmt", derive(defmt::Format))]
        #[non_exhaustive]
        #[repr(i32)]
        pub enum Error {
            $(#[doc = $message] $variant = $code,)*
        }

        impl Error {
            /// The error that has this status, if any does.
            pub const fn from_status(status: i32) -> Option<Self> {
                match status {
                    $($code => Some(Self::$variant),)*
                    _ => None,
                }
            }

            /// A short explanation in English.
            pub const fn message(self) -> &'static str {
                match self {
                    $(Self::$variant => $message,)*
                }
            }

            /// The NUL-terminated message for a status, if it is an error's.
            #[cfg(feature = "ffi")]
            pub(crate) const fn c_message(status: i32) -> Option<&'static str> {
                match status {
                    $($code => Some(concat!($message, "\0")),)*
                    _ => None,
                }
            }
        }
    };
}

super::error_list::with_errors!(define_error);

impl Error {
    /// Fails with this error unless the condition holds.
    #[inline(always)]
    pub(crate) const fn unless(self, condition: bool) -> Result<()> {
        if condition { Ok(()) } else { Err(self) }
    }
}

/// The result, unless it has overflowed.
#[inline]
pub(crate) fn finite(result: f64) -> Result<f64> {
    Error::Overflow.unless(result.is_finite()).map(|()| result)
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.message())
    }
}

impl core::error::Error for Error {}
