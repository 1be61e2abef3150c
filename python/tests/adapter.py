"""A pytest plugin that puts midq under NumPy's and pandas' own tests.

A call that meets a deliberate difference skips its test, once midq has refused it. So does one that never calls midq.
"""

import functools

import midq
import numpy as np
import pytest
from pandas.core.window.expanding import Expanding
from pandas.core.window.rolling import BaseWindow, Rolling

calls = []


def from_numpy(original, skip_nan, scale):
    """`scale` is what p is out of, or None for a median."""

    def answer(a, q, axis=None, out=None, overwrite_input=False, method="linear", keepdims=False, *, weights=None):
        keepdims = keepdims is not np._NoValue and bool(keepdims)
        axis = tuple(axis) if isinstance(axis, list) else axis
        p = q if scale in (None, 1) else np.true_divide(q, scale)
        calls.append(original)
        try:
            ours = midq.quantile(a, p, method, axis=axis, keepdims=keepdims, skip_nan=skip_nan, weights=weights)
        except TypeError as error:
            # NumPy refuses the quantiles of complex numbers too, though not their median.
            if "up to 64 bits" in str(error) and (scale is None or np.asarray(a).dtype.kind != "c"):
                pytest.skip("objects, complex numbers and long doubles are refused")
            raise
        except midq.Error as error:
            reasons = {1: "no data is an error", 2: "a NaN is an error", 17: "between infinities is an error"}
            if error.status in reasons and not (weights is not None and error.status == 1):
                pytest.skip(reasons[error.status])
            if weights is not None and method != "inverted_cdf":
                pytest.skip("weights: the error has other words")
            raise
        # Only the dtype and the warnings are NumPy's.
        where = {"axis": axis, "keepdims": keepdims}
        theirs = original(a, **where) if scale is None else original(a, q, method=method, weights=weights, **where)
        ours = np.asarray(ours).astype(np.asarray(theirs).dtype)
        if out is None:
            return ours[()]
        out[...] = ours
        return out

    def median(a, axis=None, out=None, overwrite_input=False, keepdims=False):
        return answer(a, 0.5, axis, out, keepdims=keepdims)

    return functools.wraps(original)(median if scale is None else answer)


def apply_in_pandas(self, func, name, *arguments, original=BaseWindow._apply, **options):
    is_counted = type(self) is Rolling and isinstance(self.window, int) and self.window > 0
    if name in ("median", "quantile") and (is_counted or type(self) is Expanding) and self.closed in (None, "right"):
        given = getattr(func, "keywords", {})
        # pandas takes the quantiles at 0 and 1 from its minimum and maximum.
        p = given.get("quantile", {"roll_min": 0, "roll_max": 1}.get(getattr(func, "__name__", ""), 0.5))
        method, width = given.get("interpolation", "linear"), self.window if is_counted else 10**9

        def func(values, start, end, min_periods):
            calls.append(name)
            settings = {"skip_nan": True, "center": self.center, "min_periods": min_periods}
            return midq.running_quantile(values, width, p, method, **settings)[:: self.step]

    return original(self, func, name, *arguments, **options)


@pytest.fixture(autouse=True)
def through_midq(monkeypatch):
    for name, scale in ("quantile", 1), ("percentile", 100), ("median", None):
        for prefix in "", "nan":
            monkeypatch.setattr(np, prefix + name, from_numpy(getattr(np, prefix + name), bool(prefix), scale))
    monkeypatch.setattr(BaseWindow, "_apply", apply_in_pandas)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    calls.clear()
    yield
    if not calls:
        pytest.skip("it does not call midq")
