"""Writes one linked module: a head, and the modules that are joined to it."""

import ast
import builtins
from collections.abc import Iterator, Mapping
from copy import deepcopy
from typing import Any

from ._modules import Module, Origin, bound_in
from ._short_names import public_classes, short_names

# A board looks for these among all the globals first, which is slow in a large module.
_BUSY_BUILTINS = ("abs", "len", "max", "min", "range", "round", "type")

# A program or a boot.py imports from these. What they take from other modules is in `__all__`.
_PUBLIC_MODULES = ("tiltball.app", "tiltball.kit", "tiltball.scenes", "tiltball.settings")


class Unit:
    def __init__(
        self,
        head: str,
        modules: Mapping[str, Module],
        heads: Mapping[str, str],
        units: Mapping[str, "Unit"],
        kept: set[str],
    ) -> None:
        self.head = head
        self.modules = modules
        self._heads = heads
        self._units = units
        self.members = [head] + [name for name in modules if heads[name] == head != name]
        self._names: dict[Origin, str] = {}
        # Importing a package's module sets an attribute of that name on the package.
        self._taken = {name.rpartition(".")[2] for name in modules if name.startswith(head + ".")}
        self._taken |= set(vars(builtins))
        self._locals = {
            name
            for member in self.members
            for node in modules[member].nodes
            if (name := getattr(node, "arg", None) or getattr(node, "id", None))
        }
        for name, origin in modules[head].bindings().items():
            is_offered = head in _PUBLIC_MODULES and origin.module == head and name[0] != "_"
            if name in kept or name.startswith("__") or is_offered:
                self._names.setdefault(origin, name)  # these are what it offers
                self._taken.add(name)
        self._short_names = short_names("g")
        self._class_names = public_classes(modules.values())
        # A name may stay only if no member knows the thing by another, or as `module.name`.
        spellings: dict[Origin, set[str]] = {}
        for member in self.members:
            for name, origin in modules[member].bindings().items():
                spellings.setdefault(origin, set()).add(name)
        for origin, names in spellings.items():
            if modules[head].constant(origin) is not None:
                continue
            plain = len(names) == 1 and not (
                origin.name and Origin(origin.module, None) in spellings
            )
            self.name_of(origin, min(names) if plain or not origin.name else None)

    def name_of(self, origin: Origin, usual: str | None = None) -> str:
        """What it is called here. A new name must not be one that any function uses."""
        if origin not in self._names:
            if origin.module in self.modules and origin.name not in self._class_names:
                usual = next(self._short_names)  # a public class shows its name in messages
            name = usual or origin.name or ""
            while name in self._taken or (name != usual and name in self._locals):
                name += "_"
            self._names[origin] = name
            self._taken.add(name)
        return self._names[origin]

    def import_of(self, origin: Origin, local: str) -> ast.stmt:
        """The statement that binds `local` to something of another unit, or of no unit."""
        module, name = origin
        if name is None and "." not in module:
            return ast.Import([ast.alias(module, None if local == module else local)])
        if name is None:
            module, _, name = module.rpartition(".")
        elif module in self.modules:
            unit = self._units[self._heads[module]]
            module, name = unit.head, unit._names.get(origin, name)
        return ast.ImportFrom(module, [ast.alias(name, None if local == name else local)], 0)

    def tree(self) -> ast.Module:
        body = list(self._statements(self.head, set(), set()))
        if len(self.members) > 1:
            used = {getattr(node, "id", "") for statement in body for node in ast.walk(statement)}
            body[:0] = [ast.parse(f"{n} = {n}").body[0] for n in _BUSY_BUILTINS if n in used]
        return ast.Module(body, [])

    def _statements(self, name: str, written: set[str], bound: set[Origin]) -> Iterator[ast.stmt]:
        """A joined module stands where it was first imported."""
        written.add(name)
        module = self.modules[name]
        renamer = _Renamer(self, module)
        for statement in module.body:
            origins = [origin for _, origin in module.imports(statement)]
            for needed in (origin.module for origin in origins):
                if needed in self.members and needed not in written:
                    yield from self._statements(needed, written, bound)
            if isinstance(statement, ast.Import):
                origins = [Origin(alias.name, None) for alias in statement.names]
            elif not origins:
                if not self._is_written_in(module, statement):
                    yield renamer.visit(deepcopy(statement))
                continue
            for origin in renamer.used(map(module.trace, origins)):
                if origin.module not in self.members and origin not in bound:
                    bound.add(origin)
                    yield self.import_of(origin, self.name_of(origin))

    def _is_written_in(self, module: Module, statement: ast.stmt) -> bool:
        """Whether it sets a constant that nothing can ask for by name."""
        match statement:
            case ast.Assign([ast.Name(name)]):
                origin = Origin(module.name, name)
                return origin not in self._names and module.constant(origin) is not None
        return False


def unbracket(node: ast.Assign) -> ast.Assign:
    """A board swaps without making a tuple only if there are no brackets around the values."""
    if isinstance(node.targets[0], ast.Tuple) and isinstance(node.value, ast.Tuple):
        values = ast.unparse(ast.fix_missing_locations(node.value))
        node.value = ast.Name(values[1:-1], ast.Load())
    return node


class _Renamer(ast.NodeTransformer):
    """Gives one module's global names those that they have in the unit, and drops its types."""

    def __init__(self, unit: Unit, module: Module) -> None:
        self._unit = unit
        self._module = module
        self._globals = module.bindings()
        self._scopes: list[tuple[bool, set[str]]] = []  # whether it is a class's, and its names

    def used(self, origins: Iterator[Origin]) -> Iterator[Origin]:
        """What is left to import. A module of the library gives way to its members."""
        for origin in origins:
            if origin.name is None and origin.module in self._unit.modules:
                members = (self._member(node, origin) for node in self._module.nodes)
                yield from self.used(filter(None, members))
            elif origin.name != "const" and self._module.constant(origin) is None:
                yield origin

    def visit_Name(self, node: ast.Name) -> ast.AST:
        origin = self._origin(node.id)
        return node if origin is None else self._refer(origin, node.ctx)

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        origin = self._origin(node.value.id) if isinstance(node.value, ast.Name) else None
        if origin and origin.name is None and origin.module in self._unit.modules:
            return self._refer(self._module.trace(Origin(origin.module, node.attr)), node.ctx)
        return self.generic_visit(node)

    def visit_Global(self, node: ast.Global) -> ast.AST:
        return ast.Global([self._unit.name_of(self._globals[name]) for name in node.names])

    def visit_arg(self, node: ast.arg) -> ast.AST:
        return ast.arg(node.arg)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        return self.visit(ast.Assign([node.target], node.value)) if node.value else ast.Pass()

    def visit_Assign(self, node: ast.Assign) -> ast.AST:
        self.generic_visit(node)
        return unbracket(node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        if isinstance(node.func, ast.Name) and node.func.id == "const":
            return self.visit(node.args[0])
        return self.generic_visit(node)

    def visit_ImportFrom(self, node: ast.ImportFrom) -> list[ast.stmt]:
        """One that is inside a function or a condition."""
        statements = []
        for name, origin in self._module.imports(node):
            origin = self._module.trace(origin)
            local = name if self._scopes else self._unit.name_of(self._globals[name])
            value = self._module.constant(origin)
            statements.append(
                self._unit.import_of(origin, local)
                if value is None
                else ast.Assign([ast.Name(local, ast.Store())], ast.Constant(value))
            )
        return statements

    def visit_FunctionDef(self, node: Any) -> ast.AST:
        names = bound_in(node.body if isinstance(node.body, list) else [])
        if not isinstance(node, ast.ClassDef):
            names += [each.arg for each in ast.walk(node.args) if isinstance(each, ast.arg)]
        for statement in (each for each in ast.walk(node) if isinstance(each, ast.Global)):
            names = [name for name in names if name not in statement.names]
        if not self._scopes and not isinstance(node, ast.Lambda):
            node.name = self._unit.name_of(self._globals[node.name])
        body, node.body, node.returns = node.body, [], None
        self.generic_visit(node)  # its decorators, bases and defaults belong to the outer scope
        holder = ast.Module(body if isinstance(body, list) else [body], [])
        self._within(holder, names, isinstance(node, ast.ClassDef))
        node.body = holder.body if isinstance(body, list) else holder.body[0]
        return node

    visit_ClassDef = visit_Lambda = visit_FunctionDef

    def visit_ListComp(self, node: Any) -> ast.AST:
        return self._within(node, bound_in([each.target for each in node.generators]), False)

    visit_SetComp = visit_DictComp = visit_GeneratorExp = visit_ListComp

    def _within(self, node: ast.AST, names: list[str], is_class: bool) -> ast.AST:
        self._scopes.append((is_class, set(names)))
        self.generic_visit(node)
        self._scopes.pop()
        return node

    def _origin(self, name: str) -> Origin | None:
        # A function does not see the names of the class around it.
        visible = [names for is_class, names in self._scopes[:-1] if not is_class]
        visible += [names for _, names in self._scopes[-1:]]
        return None if any(name in names for names in visible) else self._globals.get(name)

    def _member(self, node: ast.AST, module: Origin) -> Origin | None:
        match node:
            case ast.Attribute(ast.Name(name), member) if self._globals.get(name) == module:
                return self._module.trace(Origin(module.module, member))
        return None

    def _refer(self, origin: Origin, context: ast.expr_context) -> ast.expr:
        value = self._module.constant(origin)
        if value is not None and isinstance(context, ast.Load):
            return ast.Constant(value)
        return ast.Name(self._unit.name_of(origin), context)
