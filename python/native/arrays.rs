//! NumPy arrays in and out. Anything but a plain array is first read by `midq._inputs`.

use std::borrow::Cow;
use std::marker::PhantomData;

use midq::ElementType;
use numpy::prelude::*;
use numpy::{PyArray1, PyArrayDescr, PyArrayDyn, PyReadonlyArrayDyn, PyUntypedArray};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::errors::Outcome;
use crate::results::Object;
use crate::typed::{Form, Number, Scalar, Typed, Vectors, type_name};

/// A function or class of a Python module, looked up once.
macro_rules! imported {
    ($py:expr, $module:expr, $name:expr) => {{
        static FOUND: pyo3::sync::PyOnceLock<Py<PyAny>> = pyo3::sync::PyOnceLock::new();
        FOUND.import($py, $module, $name)?
    }};
}

fn element_type(dtype: &Bound<'_, PyArrayDescr>) -> Option<ElementType> {
    use ElementType::*;
    let kind = match (dtype.kind(), dtype.itemsize()) {
        (b'f', 8) => F64,
        (b'f', 4) => F32,
        (b'i', 8) => I64,
        (b'i', 4) => I32,
        (b'i', 2) => I16,
        (b'u', 8) => U64,
        (b'u', 4) => U32,
        (b'u', 2) => U16,
        _ => return None,
    };
    (dtype.is_native_byteorder() == Some(true)).then_some(kind)
}

/// The narrowest element type that holds all the values of a dtype.
pub fn kind_of(dtype: &Object<'_>) -> PyResult<ElementType> {
    let held = imported!(dtype.py(), "midq._inputs", "element_dtype").call1((dtype,))?;
    element_type(held.cast()?).ok_or_else(|| PyTypeError::new_err("that is no element type"))
}

pub fn dtype_of(py: Python<'_>, kind: ElementType) -> PyResult<Bound<'_, PyArrayDescr>> {
    PyArrayDescr::new(py, type_name(kind))
}

/// The array, if it has no mask or labels and its values lie side by side in an element type.
#[inline]
pub fn plain<'a, 'py>(
    object: &'a Object<'py>,
) -> Option<(&'a Bound<'py, PyUntypedArray>, ElementType)> {
    let array = object.cast_exact::<PyUntypedArray>().ok()?;
    let kind = element_type(&array.dtype())?;
    (array.is_contiguous() && array.is_aligned()).then_some((array, kind))
}

/// The values of a [`plain`] array. Copying a short one costs less than borrowing it.
#[inline]
pub fn copy_of<T: Number>(array: &Object<'_>) -> PyResult<Vec<T>> {
    Ok(array.cast::<PyArrayDyn<T>>()?.to_vec()?)
}

pub struct Arrays<'py>(PhantomData<&'py ()>);

impl<'py> Form for Arrays<'py> {
    type Of<T: Number> = Values<'py, T>;
}

/// A borrowed [`plain`] array.
pub struct Values<'py, T: Number>(PyReadonlyArrayDyn<'py, T>);

impl<'py, T: Number> Values<'py, T> {
    pub fn of(array: &Object<'py>) -> PyResult<Self> {
        let borrowed = array.cast::<PyArrayDyn<T>>()?.try_readonly()?;
        borrowed.as_slice()?;
        Ok(Self(borrowed))
    }

    pub fn as_slice(&self) -> &[T] {
        self.0.as_slice().unwrap_or_default()
    }

    pub fn shape(&self) -> &[usize] {
        self.0.shape()
    }
}

/// The user's data, of any element type.
pub type Array<'py> = Typed<Arrays<'py>>;

impl<'py> Array<'py> {
    /// All the values, in C's order. With `skip_nan` it leaves out the missing ones, but for NaNs.
    pub fn read(data: &Object<'py>, skip_nan: bool) -> PyResult<Self> {
        if plain(data).is_some_and(|(array, _)| array.is_c_contiguous()) {
            return Self::borrow(data);
        }
        Self::borrow(&imported!(data.py(), "midq._inputs", "values").call1((data, skip_nan))?)
    }

    /// A [`plain`] array, in the order of its memory.
    pub fn borrow(array: &Object<'py>) -> PyResult<Self> {
        let (_, kind) = plain(array).ok_or_else(|| PyTypeError::new_err("not a plain array"))?;
        Ok(typed!(kind as T => T::wrap(Values::of(array)?)))
    }

    pub fn shape(&self) -> &[usize] {
        typed!(self, values => values.shape())
    }

    pub fn len(&self) -> usize {
        self.shape().iter().product()
    }

    pub fn to_vector(&self) -> Typed<Vectors> {
        typed!(self, values: T => T::wrap(values.as_slice().to_vec()))
    }

    pub fn scalars(&self) -> Vec<Scalar> {
        typed!(self, values => values.as_slice().iter().map(|value| value.scalar()).collect())
    }

    /// The values as `T` [holds](Scalar::held) them. Among integers, NaNs are an error or skipped.
    pub fn held<T: Number>(&self, skip_nan: bool) -> Outcome<Cow<'_, [T]>> {
        if let Some(values) = T::unwrap(self) {
            return Ok(values.as_slice().into());
        }
        let is_kept = |value: &Scalar| T::IS_FLOAT || !skip_nan || !value.is_nan();
        let mut held = Vec::with_capacity(self.len());
        typed!(self, values => {
            for value in values.as_slice().iter().map(|value| value.scalar()).filter(is_kept) {
                held.push(value.held()?);
            }
        });
        Ok(held.into())
    }
}

impl<'py> FromPyObject<'_, 'py> for Array<'py> {
    type Error = PyErr;

    fn extract(data: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        Self::read(&data, false)
    }
}

impl<'py> IntoPyObject<'py> for Typed<Vectors> {
    type Target = PyAny;
    type Output = Object<'py>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Object<'py>> {
        Ok(typed!(self, values => values.into_pyarray(py).into_any()))
    }
}

/// An array of this shape, or a Python number for the shape of a scalar.
pub fn shaped<'py, T: Number>(
    py: Python<'py>,
    shape: &[usize],
    answers: Vec<T>,
) -> Outcome<Object<'py>> {
    Ok(match (shape, &answers[..]) {
        ([], [answer]) => answer.scalar().into_pyobject(py)?,
        ([_], _) => answers.into_pyarray(py).into_any(),
        _ => answers.into_pyarray(py).reshape(shape)?.into_any(),
    })
}

/// A new array that `fill` writes. NumPy does not clear a long one first, and asks for large pages.
pub fn filled<'py, T: Number>(
    py: Python<'py>,
    len: usize,
    fill: impl FnOnce(&mut [T]) -> Outcome<()>,
) -> Outcome<Object<'py>> {
    /// Clearing this many values takes less time than calling NumPy and borrowing its array.
    const SHORT: usize = 1 << 10;
    if len <= SHORT {
        let mut values = vec![T::default(); len];
        return fill(&mut values).map(|()| values.into_pyarray(py).into_any());
    }
    let array = imported!(py, "numpy", "empty").call1((len, T::get_dtype(py)))?;
    let borrow = || PyResult::Ok(array.cast::<PyArray1<T>>()?.try_readwrite()?);
    fill(borrow()?.as_slice_mut().map_err(PyErr::from)?)?;
    Ok(array)
}

/// As [`shaped`], for what [`filled`] gives.
pub fn reshaped<'py>(array: Object<'py>, shape: &[usize]) -> Outcome<Object<'py>> {
    Ok(match shape {
        [] => array.call_method0("item")?,
        [_] => array,
        _ => array.call_method1("reshape", (shape,))?,
    })
}

/// The same values in another element type, or an error if that would change any.
#[pyfunction]
pub fn converted<'py>(array: Array<'py>, dtype: &Object<'py>) -> Outcome<Object<'py>> {
    let kind = kind_of(dtype)?;
    typed!(kind as T => shaped(dtype.py(), &[0], array.held::<T>(false)?.into_owned()))
        .and_then(|values| Ok(values.call_method1("reshape", (array.shape(),))?))
}
