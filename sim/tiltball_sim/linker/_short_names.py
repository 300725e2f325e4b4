"""Gives private names short ones, the same few in every class, function and module.

A board's table of names takes 9 KB more when it passes 1270, and never gives any back.
"""

import ast
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import count

from ._modules import Module, bound_in

# A program holds or extends these, and their subclasses, so their plain names stay.
PUBLIC_CLASSES = {"Kit", "Line", "Material", "Random", "Scene", "Text", "Thing", "View", "World"}


def short_names(letter: str) -> Iterator[str]:
    """Each kind of name has its own letter, since a class's body sees all kinds."""
    return (f"_{letter}{number}" for number in count())


def words_in_use(modules: Iterable[Module]) -> set[str]:
    """The names that are reached in a way that cannot be traced: by text, or on any object."""
    words = set()
    for module in modules:
        docstrings = {id(node.value) for node in module.nodes if isinstance(node, ast.Expr)}
        for node in module.nodes:
            match node:
                case ast.Constant(str(text)) if id(node) not in docstrings:
                    words |= set(re.findall(r"\w+", text))
                case ast.Attribute(ast.Name("self")):
                    pass
                case ast.Attribute(attr=name):
                    words.add(name)
    return words


def shorten_attributes(modules: Mapping[str, Module], kept: set[str]) -> None:
    """Renames those that are only ever reached through `self`."""
    classes = [n for each in modules.values() for n in each.nodes if isinstance(n, ast.ClassDef)]
    for family in _families(classes):
        public = any(each.name in PUBLIC_CLASSES for each in family)
        members = [name for each in family for name in bound_in(each.body)]
        uses = [
            node
            for each in family
            for node in ast.walk(each)
            if isinstance(node, ast.Attribute) and getattr(node.value, "id", "") == "self"
        ]
        private = [
            name
            for name in dict.fromkeys(members + [node.attr for node in uses])
            if not (name in kept or name.startswith("__") or (public and name[0] != "_"))
        ]
        short = dict(zip(private, short_names("m"), strict=False))
        for node in uses:
            node.attr = short.get(node.attr, node.attr)
        for each in family:
            own = {name: short[name] for name in bound_in(each.body) if name in short}
            for statement in each.body:
                _rename_member(statement, own)


def shorten_arguments(modules: Mapping[str, Module], kept: set[str]) -> None:
    """Renames those of private functions that no call gives by keyword."""
    nodes = [node for module in modules.values() for node in module.nodes]
    kept = kept | {node.arg for node in nodes if isinstance(node, ast.keyword) and node.arg}
    classes = [node for node in nodes if isinstance(node, ast.ClassDef)]
    private: list[ast.stmt] = []
    for family in _families(classes):
        public = any(each.name in PUBLIC_CLASSES for each in family)
        for statement in (statement for each in family for statement in each.body):
            if not public or re.match(r"_[^_]", getattr(statement, "name", "")):
                private.append(statement)
    for module in modules.values():
        hidden = module.name.rpartition(".")[2].startswith("_")
        private += [each for each in module.body if hidden or getattr(each, "name", "x")[0] == "_"]
    for function in private:
        if isinstance(function, ast.FunctionDef):
            names = [each.arg for each in function.args.args if each.arg not in kept | {"self"}]
            short = dict(zip(names, short_names("a"), strict=False))
            for node in (
                n for part in (*function.args.args, *function.body) for n in ast.walk(part)
            ):
                if isinstance(node, ast.arg):
                    node.arg = short.get(node.arg, node.arg)
                elif isinstance(node, ast.Name):
                    node.id = short.get(node.id, node.id)


def _families(classes: list[ast.ClassDef]) -> list[list[ast.ClassDef]]:
    """Classes that are related by inheritance, and so may share an object."""
    families: list[tuple[set[str], list[ast.ClassDef]]] = []
    for each in classes:
        names = {each.name} | {ast.unparse(base).rpartition(".")[2] for base in each.bases}
        members = [each]
        for family in [family for family in families if family[0] & names]:
            families.remove(family)
            names |= family[0]
            members += family[1]
        families.append((names, members))
    return [members for _, members in families]


def _rename_member(statement: ast.stmt, short: Mapping[str, str]) -> None:
    parts: list[ast.AST] = [statement]
    if isinstance(statement, ast.FunctionDef):
        statement.name = short.get(statement.name, statement.name)
        parts = [*statement.decorator_list]
    for node in (node for part in parts for node in ast.walk(part)):
        if isinstance(node, ast.Name):
            node.id = short.get(node.id, node.id)
