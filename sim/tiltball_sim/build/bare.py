"""Source that takes less of a drive, and that a board compiles to the same code."""

import ast

from .linker import unbracket


def without_comments(source: bytes) -> bytes:
    """Docstrings go too."""
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.Assign):
            unbracket(node)
        elif isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef) and ast.get_docstring(
            node
        ):
            node.body = node.body[1:] or [ast.Pass()]
    return ast.unparse(tree).encode() + b"\n"
