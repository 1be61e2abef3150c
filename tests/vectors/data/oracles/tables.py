"""Numbers on their way to and from R, mpmath and JSON."""

from __future__ import annotations

import json
import math
import subprocess
from collections.abc import Iterable
from fractions import Fraction as Fr
from pathlib import Path
from typing import Any

import mpmath as mp
import numpy as np

Real = Any  # mpmath.mpf has no type stubs
Row = dict[str, Any]
Tables = dict[str, list[Row]]


def run_r(lines: Iterable[str]) -> list[list[float]]:
    """Evaluate one numeric R expression per line; values travel as exact hexadecimal floats."""
    script = "".join(f'cat(sprintf("%a", as.double({line})), "\\n")\n' for line in lines)
    done = subprocess.run(["Rscript", "-"], input=script, capture_output=True, text=True, check=True)
    return [[float.fromhex(word) for word in line.split()] for line in done.stdout.splitlines()]


def r_vector(values: Iterable[float]) -> str:
    return "c(" + ",".join(float(v).hex() for v in values) + ")"


def real(value: Fr | float) -> Real:
    return mp.mpf(value.numerator) / value.denominator if isinstance(value, Fr) else mp.mpf(value)


def encode(value: Any) -> Any:
    """Turn fractions, mpmath numbers and infinities into strings."""
    if isinstance(value, dict):
        return {key: encode(item) for key, item in value.items()}
    if isinstance(value, (list, tuple, np.ndarray)):
        return [encode(item) for item in value]
    if isinstance(value, Fr):
        fits = max(abs(value.numerator), value.denominator) < 2**53
        return str(value) if fits else encode(real(value))
    if isinstance(value, mp.mpf):
        return mp.nstr(value, 30) if representable(value) else None
    if isinstance(value, float) and math.isinf(value):
        return "inf" if value > 0 else "-inf"
    return value.item() if isinstance(value, np.generic) else value


def representable(value: Real) -> bool:
    return bool(value == 0 or 1e-305 < abs(value) < 1e305)


def write(path: Path, tables: Tables) -> None:
    """Write an object of named tables, one row per line."""
    blocks = []
    for name, rows in tables.items():
        lines = (json.dumps(encode(row), separators=(",", ":"), allow_nan=False) for row in rows)
        blocks.append(f'"{name}":[\n' + ",\n".join(lines) + "\n]")
    path.write_text("{\n" + ",\n".join(blocks) + "\n}\n", encoding="ascii")
