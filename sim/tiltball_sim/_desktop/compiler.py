"""Compiles a board's source for the desktop, and refuses what CircuitPython does not have."""

import __future__

import ast
import codecs
import warnings
from functools import lru_cache
from types import CodeType
from typing import Any

from .core.array import array

LOOP_HOOK = "__loop_turned__"
_ATTRIBUTE_HOOK = "__attribute__"
_SLICE_HOOK = "__stepped_slice__"
_IDENTITY_HOOK = "__identity__"
_SMALL_INTS = range(-(1 << 30), 1 << 30)
_LONGEST_INTERNED = 10  # bytes of a string literal

# Methods of CPython's own types that a board's lack.
_TEXT = """capitalize casefold expandtabs format_map isalnum isascii isdecimal isidentifier
    isnumeric isprintable istitle ljust maketrans removeprefix removesuffix rjust swapcase title
    translate zfill"""
_ARRAY = """buffer_info byteswap count frombytes fromlist index insert itemsize pop remove reverse
    tobytes tolist typecode"""
_MISSING: dict[type, frozenset[str]] = {
    str: frozenset(_TEXT.split()),
    bytes: frozenset(_TEXT.split()),
    bytearray: frozenset(_TEXT.split()) | {"clear", "copy", "insert", "pop", "remove", "reverse"},
    array: frozenset(_ARRAY.split()),
    memoryview: frozenset({"nbytes", "release", "tobytes", "tolist"}),
    int: frozenset({"as_integer_ratio", "bit_count"}),
    float: frozenset({"as_integer_ratio", "is_integer"}),
}
_UNSTEPPED = (tuple, str, bytes, bytearray, array, memoryview)
_SUSPECT = frozenset().union(*_MISSING.values())


@lru_cache(maxsize=1024)
def compile_source(source: bytes, filename: str) -> CodeType:
    if source.startswith(codecs.BOM_UTF8):
        raise SyntaxError(
            "a board cannot read a byte-order mark: save as UTF-8 without one", (filename, 1, 0, "")
        )
    if b"\0" in source:
        raise SyntaxError("null bytes in the file: save it as UTF-8", (filename, 1, 0, ""))
    try:
        text = source.decode()  # if Python were given bytes, a comment could name another encoding
    except UnicodeDecodeError as error:
        line = source.count(b"\n", 0, error.start) + 1
        raise SyntaxError("not UTF-8: save the file as UTF-8", (filename, line, 0, "")) from None
    with warnings.catch_warnings(action="ignore"):  # a board's compiler gives none
        tree = ast.parse(text, filename, feature_version=(3, 8))
        tree = ast.fix_missing_locations(_AsOnBoard(filename).visit(tree))
        # A board parses annotations and never evaluates them.
        flags = __future__.annotations.compiler_flag
        return compile(tree, filename, "exec", flags, dont_inherit=True)


def _checked_attribute(owner: Any, name: str) -> Any:
    """Gives back `owner`, unless it has `name` only on the desktop."""
    if name in _MISSING.get(type(owner), ()):
        raise AttributeError(f"'{type(owner).__name__}' object has no attribute '{name}'")
    return owner


def _stepped_slice(sequence: Any, start: Any, stop: Any, step: Any) -> Any:
    if step not in (None, 1) and isinstance(sequence, _UNSTEPPED):
        raise NotImplementedError("only slices with step=1 (aka None) are supported")
    return sequence[start:stop:step]


def _identity(value: object, interned: bool) -> tuple[object, object]:
    """Equal for two values if one `is` the other on a board, where numbers are not objects."""
    kind = type(value)
    if (kind is int and value in _SMALL_INTS) or (kind is str and interned):
        return kind, value
    if kind is float:
        return kind, repr(value)
    return id(value), value  # holding the value keeps its id from being used again


HOOKS = {
    _ATTRIBUTE_HOOK: _checked_attribute,
    _SLICE_HOOK: _stepped_slice,
    _IDENTITY_HOOK: _identity,
}


class _AsOnBoard(ast.NodeTransformer):
    def __init__(self, filename: str) -> None:
        self._filename = filename

    def visit_While(self, node: ast.While) -> ast.AST:
        self.generic_visit(node)
        node.body.insert(0, ast.copy_location(ast.Expr(_call(LOOP_HOOK)), node.test))
        return node

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        self.generic_visit(node)
        if node.attr in _SUSPECT and isinstance(node.ctx, ast.Load):
            node.value = _call(_ATTRIBUTE_HOOK, node.value, ast.Constant(node.attr))
        return node

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        self.generic_visit(node)
        part = node.slice
        if not (isinstance(part, ast.Slice) and part.step and isinstance(node.ctx, ast.Load)):
            return node
        start, stop = (bound or ast.Constant(None) for bound in (part.lower, part.upper))
        return ast.copy_location(_call(_SLICE_HOOK, node.value, start, stop, part.step), node)

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        self.generic_visit(node)
        operands = [node.left, *node.comparators]
        literals = [each.value for each in operands if isinstance(each, ast.Constant)]
        only_is = all(isinstance(op, ast.Is | ast.IsNot) for op in node.ops)
        if not only_is or any(each is None or isinstance(each, bool) for each in literals):
            return node
        texts = (each.encode(errors="replace") for each in literals if isinstance(each, str))
        interned = ast.Constant(any(len(text) <= _LONGEST_INTERNED for text in texts))
        keys: list[ast.expr] = [_call(_IDENTITY_HOOK, each, interned) for each in operands]
        node.left, node.comparators = keys[0], keys[1:]
        node.ops = [ast.Eq() if isinstance(op, ast.Is) else ast.NotEq() for op in node.ops]
        return node

    def visit_List(self, node: ast.List | ast.Tuple | ast.Set) -> ast.AST:
        is_value = isinstance(node, ast.Set) or isinstance(node.ctx, ast.Load)
        if is_value and any(isinstance(item, ast.Starred) for item in node.elts):
            raise self._refusal(node, "*x must be assignment target")
        return self.generic_visit(node)

    visit_Tuple = visit_Set = visit_List

    def visit_Dict(self, node: ast.Dict) -> ast.AST:
        if None in node.keys:
            raise self._refusal(node, "invalid syntax")
        return self.generic_visit(node)

    def visit_arguments(self, node: ast.arguments) -> ast.AST:
        if node.posonlyargs:
            raise self._refusal(node.posonlyargs[0], "invalid syntax")
        return self.generic_visit(node)

    def _refusal(self, node: ast.expr | ast.arg, message: str) -> SyntaxError:
        return SyntaxError(message, (self._filename, node.lineno, 0, ""))


def _call(name: str, *arguments: ast.expr) -> ast.Call:
    return ast.Call(ast.Name(name, ast.Load()), list(arguments), [])
