//! Numbers, probabilities and named choices, from Python's arguments.

use midq::comparison::{Criterion, Levels};
use midq::estimation::Unknown;
use midq::shape::Side;
use midq::summary::Focus;
use midq::{Error, Method, Probability, Ratio, Rounding};
use numpy::PyUntypedArrayMethods;
use pyo3::prelude::*;
use pyo3::types::{PyFloat, PyInt, PyString};

use crate::arrays::{Array, Values, plain};
use crate::errors::{Fault, Outcome};
use crate::results::Object;
use crate::typed::Scalar;

impl<'py> FromPyObject<'_, 'py> for Scalar {
    type Error = PyErr;

    #[inline]
    fn extract(number: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        #[inline]
        fn of_builtin(number: &Object<'_>) -> Option<Scalar> {
            if let Ok(real) = number.cast_exact::<PyFloat>() {
                return Some(Scalar::Real(real.value()));
            }
            let integer = number.cast::<PyInt>().ok()?;
            let short = integer.extract::<i64>().map(i128::from);
            short.or_else(|_| integer.extract()).ok().map(Scalar::Integer)
        }
        if let Some(scalar) = of_builtin(&number) {
            return Ok(scalar);
        }
        let number = imported!(number.py(), "midq._inputs", "number").call1((number,))?;
        of_builtin(&number).map_or_else(|| number.extract().map(Self::Real), Ok)
    }
}

/// Numbers of any element type, with their shape.
pub struct Points {
    pub shape: Vec<usize>,
    pub values: Vec<Scalar>,
}

impl<'py> FromPyObject<'_, 'py> for Points {
    type Error = PyErr;

    fn extract(points: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        if points.is_instance_of::<PyFloat>() || points.is_instance_of::<PyInt>() {
            return Ok(Self { shape: Vec::new(), values: vec![points.extract()?] });
        }
        let array = Array::read(&points, false)?;
        Ok(Self { shape: array.shape().into(), values: array.scalars() })
    }
}

/// Real arguments, with their shape.
pub enum Reals<'py> {
    One([f64; 1]),
    Many(Values<'py, f64>),
}

impl<'py> Reals<'py> {
    /// Probabilities of ranks, where a `float32` 0.1 means a tenth.
    #[inline]
    pub fn levels(p: &Object<'py>) -> PyResult<Self> {
        Self::read(p, || imported!(p.py(), "midq._inputs", "probabilities").call1((p,)))
    }

    #[inline]
    fn read(
        given: &Object<'py>,
        convert: impl FnOnce() -> PyResult<Object<'py>>,
    ) -> PyResult<Self> {
        if let Ok(real) = given.cast::<PyFloat>() {
            return Ok(Self::One([real.value()]));
        }
        Ok(Self::Many(match plain(given) {
            Some((array, midq::ElementType::F64)) if array.is_c_contiguous() => Values::of(given)?,
            _ => Values::of(&convert()?)?,
        }))
    }

    #[inline]
    pub fn as_slice(&self) -> &[f64] {
        match self {
            Self::One(one) => one,
            Self::Many(many) => many.as_slice(),
        }
    }

    #[inline]
    pub fn shape(&self) -> &[usize] {
        match self {
            Self::One(_) => &[],
            Self::Many(many) => many.shape(),
        }
    }
}

impl<'py> FromPyObject<'_, 'py> for Reals<'py> {
    type Error = PyErr;

    fn extract(reals: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        Self::read(&reals, || imported!(reals.py(), "midq._inputs", "doubles").call1((reals,)))
    }
}

/// One of [`Reals::levels`].
#[derive(Clone, Copy)]
pub struct Level(pub f64);

impl<'py> FromPyObject<'_, 'py> for Level {
    type Error = PyErr;

    fn extract(p: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let levels = Reals::levels(&p)?;
        match (levels.shape(), levels.as_slice()) {
            ([], &[level]) => Ok(Self(level)),
            _ => Err(pyo3::exceptions::PyTypeError::new_err("expected one probability")),
        }
    }
}

/// Intervals of probability.
pub struct Stretches(Vec<[f64; 2]>);

impl Stretches {
    /// None stands for all of 0 to 1.
    pub fn levels(given: &Option<Self>) -> midq::Result<Levels<'_>> {
        given.as_ref().map_or(Ok(Levels::ALL), |given| Levels::new(&given.0))
    }
}

impl<'py> FromPyObject<'_, 'py> for Stretches {
    type Error = PyErr;

    fn extract(levels: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let ends = Reals::levels(&levels)?;
        if ends.as_slice().is_empty() || ends.shape().last() != Some(&2) {
            return Err(Fault::parameter("levels are one or more pairs (start, end)").into());
        }
        Ok(Self(ends.as_slice().as_chunks().0.to_vec()))
    }
}

/// The last convergent of a number, from 0 to `most`, whose terms are at most `most`.
pub fn ratio_near(real: f64, most: u32) -> Ratio {
    const ONE: u128 = 1 << 96;
    let (mut top, mut bottom) = ((real * ONE as f64) as u128, ONE);
    let (mut before, mut last) = ([0, 1], [1u128, 0]);
    while bottom > 0 {
        let step = |term: usize| (top / bottom).saturating_mul(last[term]) + before[term];
        let next = [step(0), step(1)];
        if next[0].max(next[1]) > most.into() {
            break;
        }
        (before, last, top, bottom) = (last, next, bottom, top % bottom);
    }
    Ratio::new(last[0] as u32, last[1] as u32)
}

/// A choice that users make by name.
pub trait Named: Copy + 'static {
    const GROUP: &str;
    const NAMES: &[(&str, Self)];

    fn named(name: &str) -> Outcome<Self> {
        let found = Self::NAMES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        found.map(|&(_, choice)| choice).ok_or_else(|| Self::unknown(&format!("'{name}'")))
    }

    fn unknown(given: &str) -> Fault {
        let names = Vec::from_iter(Self::NAMES.iter().map(|&(name, _)| name)).join(", ");
        let detail = format!("the {} is {given}, not one of {names}", Self::GROUP);
        Fault::Refused(Error::UnknownCode, detail)
    }
}

impl Named for Focus {
    const GROUP: &str = "focus";
    const NAMES: &[(&str, Self)] = &[("even", Self::Even), ("tails", Self::Tails)];
}

impl Named for Side {
    const GROUP: &str = "side";
    const NAMES: &[(&str, Self)] = &[("left", Self::Left), ("right", Self::Right)];
}

impl Named for Unknown {
    const GROUP: &str = "unknown";
    const NAMES: &[(&str, Self)] =
        &[("both", Self::Both), ("location", Self::Location), ("scale", Self::Scale)];
}

impl Named for Criterion {
    const GROUP: &str = "criterion";
    const NAMES: &[(&str, Self)] = &[("integral", Self::Integral), ("sup", Self::Sup)];
}

/// A quantile method. Four of NumPy's are another method at a level that depends on the count.
#[derive(Clone, Copy)]
pub struct Rule {
    pub method: Method,
    pub rounding: Option<Rounding>,
}

impl Rule {
    pub const LINEAR: Self = Self::of(Method::Linear);

    const fn of(method: Method) -> Self {
        Self { method, rounding: None }
    }

    const fn rounded(method: Method, rounding: Rounding) -> Self {
        Self { method, rounding: Some(rounding) }
    }

    /// The method given, or else linear. Real weights have no linear quantile, and take the left.
    #[inline]
    pub fn or_default(name: Option<&Object<'_>>, is_weighted: bool) -> Outcome<Self> {
        let Some(name) = name else {
            return Ok(if is_weighted { Self::of(Method::Left) } else { Self::LINEAR });
        };
        match name.cast::<PyString>() {
            Ok(name) => Self::named(name.to_str()?),
            Err(_) => Err(Self::unknown(name.repr()?.to_str()?)),
        }
    }

    /// The method, for a call that has no count to round by.
    pub fn unrounded(self) -> Outcome<Method> {
        let refusal = || Fault::parameter("this call does not take that method");
        self.rounding.map_or(Ok(self.method), |_| Err(refusal()))
    }

    #[inline]
    pub fn picks_element(self) -> bool {
        self.method.picks_element()
    }

    /// The probability to pass with the method, for the quantile at `p` of `count` values.
    #[inline]
    pub fn level(self, count: u64, p: f64) -> midq::Result<f64> {
        self.rounding.map_or(Ok(p), |rounding| p.check().and(rounding.level(count, p)))
    }

    pub fn levels(self, count: usize, p: &[f64]) -> midq::Result<Vec<f64>> {
        p.iter().map(|&p| self.level(count as u64, p)).collect()
    }
}

impl Named for Rule {
    const GROUP: &str = "method";
    const NAMES: &[(&str, Self)] = &[
        ("linear", Self::LINEAR),
        ("mid", Self::of(Method::Mid)),
        ("left", Self::of(Method::Left)),
        ("right", Self::of(Method::Right)),
        ("inverted_cdf", Self::of(Method::Hf1)),
        ("averaged_inverted_cdf", Self::of(Method::Hf2)),
        ("closest_observation", Self::of(Method::Hf3)),
        ("interpolated_inverted_cdf", Self::of(Method::Hf4)),
        ("hazen", Self::of(Method::Hf5)),
        ("weibull", Self::of(Method::Hf6)),
        ("median_unbiased", Self::of(Method::Hf8)),
        ("normal_unbiased", Self::of(Method::Hf9)),
        ("lower", Self::rounded(Method::Left, Rounding::Lower)),
        ("higher", Self::rounded(Method::Left, Rounding::Higher)),
        ("nearest", Self::rounded(Method::Left, Rounding::Nearest)),
        ("midpoint", Self::rounded(Method::Hf2, Rounding::Midpoint)),
    ];
}
