//! Models as C sees them.

#[cfg(feature = "micromath")]
mod approx;
mod families;
mod queries;

use core::ffi::c_char;
use core::ops::Range;

use super::arguments::{disjoint, extent, object};
use crate::models::{Family, Model};
use crate::{Error, Result};

/// A family of continuous laws: a `MIDQ_FAMILY_` constant.
pub type midq_family = u32;
/// Flat from 0 to 1.
pub const MIDQ_FAMILY_UNIFORM: midq_family = 1;
/// With mean 1.
pub const MIDQ_FAMILY_EXPONENTIAL: midq_family = 2;
/// With mean 0 and standard deviation 1.
pub const MIDQ_FAMILY_NORMAL: midq_family = 3;
/// With cdf 1 / (1 + exp(-x)).
pub const MIDQ_FAMILY_LOGISTIC: midq_family = 4;
/// With density exp(-|x|) / 2.
pub const MIDQ_FAMILY_LAPLACE: midq_family = 5;
/// With quartiles -1 and 1.
pub const MIDQ_FAMILY_CAUCHY: midq_family = 6;
/// With cdf 1 - exp(-pow(x, shape)).
pub const MIDQ_FAMILY_WEIBULL: midq_family = 7;
/// Its logarithm is normal, with mean 0 and standard deviation `shape`.
pub const MIDQ_FAMILY_LOGNORMAL: midq_family = 8;
/// With a `shape` from 1e-6 to 1e16, which is also its mean.
pub const MIDQ_FAMILY_GAMMA: midq_family = 9;
/// From 0 to 1, with `shape` and `second_shape` each from 1e-6 to 1e16.
pub const MIDQ_FAMILY_BETA: midq_family = 10;

/// The law of location + scale * X, where X follows a family. Fill it in yourself, as in
/// `{MIDQ_FAMILY_NORMAL, 512, 3, 0, 0}`; each call checks it.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct midq_model {
    pub family: midq_family,
    /// Finite.
    pub location: f64,
    /// Finite and positive.
    pub scale: f64,
    /// Finite and positive for a Weibull, lognormal, gamma or beta law, else 0.
    pub shape: f64,
    /// Finite and positive for a beta law, else 0.
    pub second_shape: f64,
}

pub(crate) fn family_of(code: midq_family, shape: f64, second_shape: f64) -> Result<Family> {
    Ok(match code {
        MIDQ_FAMILY_UNIFORM => Family::Uniform,
        MIDQ_FAMILY_EXPONENTIAL => Family::Exponential,
        MIDQ_FAMILY_NORMAL => Family::Normal,
        MIDQ_FAMILY_LOGISTIC => Family::Logistic,
        MIDQ_FAMILY_LAPLACE => Family::Laplace,
        MIDQ_FAMILY_CAUCHY => Family::Cauchy,
        MIDQ_FAMILY_WEIBULL => Family::Weibull(shape),
        MIDQ_FAMILY_LOGNORMAL => Family::Lognormal(shape),
        MIDQ_FAMILY_GAMMA => Family::Gamma(shape),
        MIDQ_FAMILY_BETA => Family::Beta(shape, second_shape),
        _ => return Err(Error::UnknownCode),
    })
}

impl midq_model {
    /// The checked model.
    #[inline(never)]
    pub(crate) fn model(&self) -> Result<Model> {
        let family = family_of(self.family, self.shape, self.second_shape)?;
        let model = Model::new(family, self.location, self.scale)?;
        // A shape that the family lacks is a mistake, most often fields in the wrong order.
        let used = Self::from(model);
        Error::InvalidParameter
            .unless(used.shape == self.shape && used.second_shape == self.second_shape)?;
        Ok(model)
    }
}

impl From<Model> for midq_model {
    fn from(model: Model) -> Self {
        let (family, shape, second_shape) = match model.family() {
            Family::Uniform => (MIDQ_FAMILY_UNIFORM, 0.0, 0.0),
            Family::Exponential => (MIDQ_FAMILY_EXPONENTIAL, 0.0, 0.0),
            Family::Normal => (MIDQ_FAMILY_NORMAL, 0.0, 0.0),
            Family::Logistic => (MIDQ_FAMILY_LOGISTIC, 0.0, 0.0),
            Family::Laplace => (MIDQ_FAMILY_LAPLACE, 0.0, 0.0),
            Family::Cauchy => (MIDQ_FAMILY_CAUCHY, 0.0, 0.0),
            Family::Weibull(shape) => (MIDQ_FAMILY_WEIBULL, shape, 0.0),
            Family::Lognormal(shape) => (MIDQ_FAMILY_LOGNORMAL, shape, 0.0),
            Family::Gamma(shape) => (MIDQ_FAMILY_GAMMA, shape, 0.0),
            Family::Beta(a, b) => (MIDQ_FAMILY_BETA, a, b),
        };
        Self { family, location: model.location(), scale: model.scale(), shape, second_shape }
    }
}

/// The checked model behind a pointer.
pub(crate) unsafe fn model_at(pointer: *const midq_model) -> Result<Model> {
    // SAFETY: the module's contract.
    unsafe { object(pointer)?.model() }
}

/// The checked model behind a pointer, for a call that also writes to an array.
pub(crate) unsafe fn model_beside(
    pointer: *const midq_model,
    written: Range<usize>,
) -> Result<Model> {
    disjoint(written, &[extent(pointer, 1)])?;
    // SAFETY: the module's contract.
    unsafe { model_at(pointer) }
}

/// The family's name, such as "normal", or "unknown", in static storage.
#[unsafe(no_mangle)]
pub extern "C" fn midq_family_name(family: midq_family) -> *const c_char {
    match family {
        MIDQ_FAMILY_UNIFORM => c"uniform",
        MIDQ_FAMILY_EXPONENTIAL => c"exponential",
        MIDQ_FAMILY_NORMAL => c"normal",
        MIDQ_FAMILY_LOGISTIC => c"logistic",
        MIDQ_FAMILY_LAPLACE => c"Laplace",
        MIDQ_FAMILY_CAUCHY => c"Cauchy",
        MIDQ_FAMILY_WEIBULL => c"Weibull",
        MIDQ_FAMILY_LOGNORMAL => c"lognormal",
        MIDQ_FAMILY_GAMMA => c"gamma",
        MIDQ_FAMILY_BETA => c"beta",
        _ => c"unknown",
    }
    .as_ptr()
}
