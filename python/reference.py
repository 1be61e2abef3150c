"""Writes docs/python-reference.md from the installed package's signatures and docstrings."""

import inspect
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import midq

HEAD = """# Python reference

Every call of the [Python package](python.md), with its arguments.
`python/reference.py` writes this page from the docstrings.

| argument | takes |
|---|---|
| `array`, `x`, `y`, `rows` | [an array, a list, a column or a table](python.md#what-you-can-pass) |
| `data`, `first`, `second` | the same, of which all the values count, or a `Sample` |
| `source`, `reference`, `target` | the same, or a `Model` |
| `model`, `law`, `population` | a `Model`, or the name of a family that has no shapes |
| `p`, `u` | a probability from 0 to 1; an array of them where the text says "quantiles" or "each" |
| `method` | one of NumPy's thirteen, or [`"left"`, `"right"` or `"mid"`](methods/quantiles.md) |
| `alpha` | one minus the confidence |
| `unknown` | `"location"`, `"scale"` or `"both"` |
| `seed` | an integer from 0 to 2⁶⁴ − 1, which repeats the draws |
"""


def call(name: str, function: Any) -> str:
    parameters = [each for each in inspect.signature(function).parameters.values() if each.name != "self"]
    return f"{name}{inspect.Signature([each.replace(annotation=each.empty) for each in parameters])}".replace("'", '"')


def row(name: str, thing: Any) -> str:
    return f"| `{name}` | {' '.join(thing.__doc__.split())} |"


def members(owner: type) -> Iterator[str]:
    for name in sorted(set(vars(owner)) - set(getattr(owner, "_fields", ()))):
        if not name.startswith("_"):
            member = getattr(owner, name)
            yield row(call(name, member) if callable(member) else name, member)


def lines() -> Iterator[str]:
    public = {name: getattr(midq, name) for name in dir(midq) if not name.startswith("_") and name != "MethodName"}
    results = {name: each for name, each in public.items() if hasattr(each, "_fields") and name != "Model"}
    yield HEAD
    yield from ("## Functions", "", "| call | does |", "|---|---|")
    yield from (row(call(name, each), each) for name, each in public.items() if not isinstance(each, type))
    for name, each in public.items():
        if isinstance(each, type) and name not in results:
            yield from ("", f"## {name}", "", "| call | does |", "|---|---|", row(call(name, each), each))
            yield from members(each)
    yield from ("", "## Results", "", "| named tuple | holds |", "|---|---|")
    yield from (row(f"{name}({', '.join(each._fields)})", each) for name, each in results.items())


def page() -> str:
    return "\n".join(lines()) + "\n"


if __name__ == "__main__":
    (Path(__file__).parents[1] / "docs/python-reference.md").write_text(page())
