"""The build writes this module from midq.h: `ffi`, and a function for each macro that gives a size."""

from collections.abc import Callable
from typing import Any

ffi: Any

def __getattr__(name: str) -> Callable[..., int]: ...
