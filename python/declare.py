"""Writes the Python module that declares the C header: `declare.py HEADER MODULE`.

Functions, structs and constants go to cffi. It has no macros with arguments, so those that give sizes become functions.
"""

import re
import sys
from pathlib import Path

import cffi
from pycparser import CParser, c_ast, c_generator

SIZE_MACRO = re.compile(r"^#define (MIDQ_\w+_(?:BYTES|LEN))\((.*?)\) +(.*)$", re.MULTILINE)
OPERATORS = {"/": "//", "&&": "and", "||": "or"}


def declarations(header: str) -> str:
    """All that a hosted C compiler sees, but for directives other than integer constants."""
    header = re.sub(r"^#ifdef __cplusplus$.*?^#endif.*?$", "", header, flags=re.DOTALL | re.MULTILINE)
    return re.sub(r"^#(?!define \w+ -?\d+$).*$", "", header, flags=re.MULTILINE)


def in_python(node: c_ast.Node) -> str:
    """A C expression over sizes."""
    match node:
        case c_ast.Constant():
            return str(node.value)
        case c_ast.ID():
            return str(node.name)
        case c_ast.Cast():
            return in_python(node.expr)
        case c_ast.UnaryOp(op="sizeof"):
            return f"ffi.sizeof({c_generator.CGenerator().visit(node.expr)!r})"
        case c_ast.BinaryOp():
            return f"({in_python(node.left)} {OPERATORS.get(node.op, node.op)} {in_python(node.right)})"
        case c_ast.TernaryOp():
            return f"({in_python(node.iftrue)} if {in_python(node.cond)} else {in_python(node.iffalse)})"
        case c_ast.FuncCall():
            return f"{node.name.name}({', '.join(map(in_python, node.args.exprs))})"
    raise ValueError(f"a size macro holds {node}")


def size_functions(header: str) -> str:
    types = "".join(f"typedef int {name};" for name in set(re.findall(r"\b(?:u?int\d+|size)_t\b", header)))
    functions = ""
    for name, parameters, body in SIZE_MACRO.findall(header):
        expression = CParser().parse(f"{types} int size = {body};").ext[-1].init
        functions += f"\ndef {name}({parameters}):\n    return {in_python(expression)}\n"
    return functions


def main(header_path: str, module_path: str) -> None:
    header = Path(header_path).read_text(encoding="utf-8").replace("\\\n", "")
    header = re.sub(r"/\*.*?\*/", "", header, flags=re.DOTALL)
    builder = cffi.FFI()
    builder.cdef(declarations(header))
    builder.set_source("midq._header", None)
    builder.emit_python_code(module_path)
    with open(module_path, "a", encoding="utf-8") as module:
        module.write(size_functions(header))


if __name__ == "__main__":
    main(*sys.argv[1:])
