"""Random draws and posteriors. The same seed gives the same draws; without one, each call takes a new seed."""

import os
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ._inputs import flat
from ._library import KINDS, Array, Doubles, check, ffi, lib, pointer
from ._methods import doubles, shaped
from ._models import Model, c_model
from ._results import read
from ._sample import Data, Sample

Function = Callable[..., float]


class SimulatedLoss(NamedTuple):
    """An expected loss, as a simulation estimates it."""

    mean: float
    standard_error: float


def _simulation(seed: int | None, max_tries: int = 0) -> Any:
    seed = int.from_bytes(os.urandom(8)) if seed is None else seed
    return ffi.new("midq_simulation *", {"seed": seed, "max_tries": max_tries})


class _Callback:
    """A function that the library calls. Its exception ends the run, and `check` raises it again."""

    def __init__(self, ctype: str, function: Callable[..., float]) -> None:
        self._errors: list[BaseException] = []
        keep = self._errors.append
        self.pointer = ffi.callback(ctype, function, error=np.nan, onerror=lambda _, error, __: keep(error))

    def check(self, status: int) -> None:
        if self._errors:
            raise self._errors.pop()
        check(status)


def _of_a_point(function: Function) -> _Callback:
    # Only simulations need ctypes, which is slow to import.
    import ctypes

    callback = _Callback("midq_function", lambda _, point: function(point))
    if isinstance(function, ctypes.CFUNCTYPE(ctypes.c_double, ctypes.c_void_p, ctypes.c_double)):
        callback.pointer = ffi.cast("midq_function", ctypes.cast(function, ctypes.c_void_p).value)
    return callback


def draw(source: Data | Model, count: int, *, seed: int | None = None) -> Array:
    """Independent draws from a model, or with replacement from data."""
    arguments: tuple[object, ...]
    if isinstance(source, Model):
        function, dtype, arguments = lib.midq_simulate, np.dtype(np.float64), (c_model(source),)
    elif isinstance(source, Sample):
        function, dtype, arguments = source._kind.simulate, source.dtype, (source._handle,)
    else:
        values = flat(source)
        function, dtype, arguments = KINDS[values.dtype].resample, values.dtype, (pointer(values), len(values))
    out = np.empty(count, dtype)
    check(function(_simulation(seed), *arguments, pointer(out), len(out)))
    return out


def draw_posterior(
    prior: Model,
    log_likelihood: Function,
    log_bound: float,
    count: int,
    *,
    seed: int | None = None,
    max_tries: int = 100_000_000,
) -> Doubles:
    """Draws from a posterior, by keeping each draw from `prior` with probability exp(log_likelihood - log_bound).

    The bound is best at the greatest log-likelihood. That function takes the parameter; for speed it may be compiled,
    as a `ctypes.CFUNCTYPE(c_double, c_void_p, c_double)` that ignores its first argument.
    """
    callback, out, simulation = _of_a_point(log_likelihood), np.empty(count), _simulation(seed, max_tries)
    arguments = c_model(prior), callback.pointer, log_bound
    callback.check(lib.midq_simulate_posterior(simulation, *arguments, pointer(out), len(out)))
    return out


def posterior_quantile(prior: Model, log_likelihood: Function, p: ArrayLike, *, cells: int = 10_000) -> Any:
    """A posterior's quantiles without random numbers, from the log-likelihood in equally likely cells of the prior."""
    callback, grid, levels = _of_a_point(log_likelihood), np.empty(cells), doubles(p)
    out = np.empty(levels.size)
    arrays = pointer(levels), levels.size, pointer(grid), len(grid), pointer(out)
    callback.check(lib.midq_model_posterior_quantiles(c_model(prior), callback.pointer, ffi.NULL, ffi.NULL, *arrays))
    return shaped(out, levels.shape)


def simulate_loss(
    population: Model,
    p: float,
    estimator: Callable[[Doubles], float],
    size: int,
    *,
    repeats: int = 1000,
    seed: int | None = None,
) -> SimulatedLoss:
    """The mean probability loss of an estimator of the quantile at `p`, over samples of this size."""
    sample, out = np.empty(size), ffi.new("midq_simulated_loss *")
    callback = _Callback("midq_statistic", lambda *_: estimator(sample.copy()))
    arguments = c_model(population), p, callback.pointer, repeats, pointer(sample), len(sample)
    callback.check(lib.midq_simulate_loss(_simulation(seed), *arguments, out))
    return read(SimulatedLoss, out)
