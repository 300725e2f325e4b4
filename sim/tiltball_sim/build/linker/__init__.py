"""Links the library for a board: the same program, in fewer modules and with fewer names.

A board pays about 500 bytes of heap for each module, and keeps every name for good. So modules
that are always loaded together are joined, whole-number constants are written into the code, and
private names are shortened. Public modules keep their names and all that they offer.
Each module of kernels gains a twin, which is to be compiled to machine code.
"""

import ast
from collections.abc import Mapping, Set

from ._kernels import TWIN, both_forms
from ._modules import holds_kernels, read_modules
from ._short_names import shared_attributes, shorten_arguments, shorten_attributes, spelt_out
from ._unit import Unit, unbracket
from ._units import find_heads

__all__ = ["TWIN", "link", "unbracket"]


def link(sources: Mapping[str, bytes], kept: Set[str] = frozenset()) -> dict[str, bytes]:
    """From the library's .py files to those that are to be compiled, by name on the drive.

    The private names in `kept` stay as they are.
    """
    modules = read_modules(sources)
    for name in filter(holds_kernels, modules):
        both_forms(modules[name])  # so that a refusal quotes the names that the source has
    heads = find_heads(modules)
    words = spelt_out(modules.values()) | set(kept)
    shorten_attributes(modules, words)
    words |= shared_attributes(modules.values())
    shorten_arguments(modules, set(kept))
    units: dict[str, Unit] = {}
    for head in sorted(set(heads.values())):
        units[head] = Unit(head, modules, heads, units, words)
    trees: dict[str, ast.Module] = {}
    for head, unit in units.items():
        module = modules[head]
        trees |= both_forms(module) if holds_kernels(head) else {module.path: unit.tree()}
    return {
        path: ast.unparse(ast.fix_missing_locations(tree)).encode() + b"\n"
        for path, tree in trees.items()
    }
