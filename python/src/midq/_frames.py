"""The columns of pandas, Polars and Arrow. NumPy would round their integers to floats, to make each null a NaN."""

import sys
from typing import Any

import numpy as np

from ._native import converted
from ._types import Array, Mask


def is_from(library: str, data: object, *classes: str) -> bool:
    """No library is imported: an object of its classes shows that it has been."""
    module = sys.modules.get(library)
    return module is not None and isinstance(data, tuple(getattr(module, name) for name in classes))


def read_frame(data: Any, may_round: bool) -> tuple[Array, Mask | None] | None:
    """The values of a column or a table, and which are null. None for anything else."""
    if is_from("polars", data, "Series") and data.dtype.base_type().__name__ in ("Array", "Struct"):
        data = (data.arr.to_struct() if hasattr(data.dtype, "size") else data).struct.unnest()
    if is_from("pandas", data, "DataFrame"):
        if len(dtypes := set(data.dtypes)) == 1 and isinstance(dtypes.pop(), np.dtype):
            return data.to_numpy(), None
        columns = [column for _, column in data.items()]
    elif is_from("polars", data, "DataFrame"):
        columns = data.get_columns()
    elif is_from("pyarrow", data, "Table", "RecordBatch"):
        columns = data.columns
    else:
        return _column(data)
    found = [each for column in columns if (each := _column(column))]
    return _table(found, may_round) if found else (np.empty((len(data), 0)), None)


def _column(data: Any) -> tuple[Array, Mask | None] | None:
    if _is_pandas_column(data):
        if isinstance(data.dtype, np.dtype):
            return np.asarray(data), None
        # Times with a zone have a `base`, in UTC.
        dtype = data.dtype.base if hasattr(data.dtype, "tz") else getattr(data.dtype, "numpy_dtype", None)
        missing, present = data.isna(), data.dropna().to_numpy(dtype)
    elif is_from("polars", data, "Series"):
        missing, present = data.is_null(), data.drop_nulls()
    elif is_from("pyarrow", data, "Array", "ChunkedArray"):
        missing, present = data.is_null(), data.drop_null()
    else:
        return None
    missing, present = np.asarray(missing, bool), np.asarray(present)
    if not missing.any():
        return present, None
    values = np.zeros(len(missing), float if present.dtype == object and not present.size else present.dtype)
    values[~missing] = present
    return values, missing


def _is_pandas_column(data: object) -> bool:
    pandas = sys.modules.get("pandas")
    return pandas is not None and isinstance(data, (pandas.Series, pandas.Index, pandas.api.extensions.ExtensionArray))


def _table(columns: list[tuple[Array, Mask | None]], may_round: bool) -> tuple[Array, Mask | None]:
    # A column of nothing but nulls has no say in the dtype.
    live = [index for index, (_, missing) in enumerate(columns) if missing is None or not missing.all()]
    dtypes = [columns[index][0].dtype for index in live] or [columns[0][0].dtype]
    if len({dtype.kind if dtype.kind in "mM" else "number" for dtype in dtypes}) > 1:
        raise TypeError("the columns are not all numbers, all times or all durations")
    table = np.zeros((len(columns[0][0]), len(columns)), np.result_type(*dtypes), order="F")
    for index in live:
        values = columns[index][0]
        could_round = table.dtype == np.float64 and values.dtype.kind in "iu"
        table[:, index] = converted(values, table.dtype) if could_round and not may_round else values
    if all(missing is None for _, missing in columns):
        return table, None
    return table, np.column_stack([np.zeros(len(table), bool) if mask is None else mask for _, mask in columns])


def in_zone_of(data: Any, times: Any) -> Any:
    """Times in UTC as pandas' timestamps, if the data is pandas' and has one zone. Otherwise they stay as they are."""
    pandas = sys.modules.get("pandas")
    dtypes = data.dtypes if is_from("pandas", data, "DataFrame") else [getattr(data, "dtype", None)]
    zones = {getattr(getattr(dtype, "pyarrow_dtype", dtype), "tz", None) for dtype in dtypes}
    if pandas is None or len(zones) > 1 or (zone := zones.pop()) is None:
        return times
    stamps = pandas.DatetimeIndex(np.ravel(times), tz="UTC").tz_convert(zone)
    return stamps.to_numpy(object).reshape(np.shape(times))[()]
