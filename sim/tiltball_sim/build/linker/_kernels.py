"""Writes a module of kernels twice: for bytecode, and as a twin for machine code."""

import ast
from copy import deepcopy

from tiltball_sim._errors import UserError

from ._modules import Module, Origin, bound_in, holds_kernels
from ._unit import unbracket
from ._viper import POINTERS, NotViper, as_viper

TWIN = "_armv6m"  # ends a twin's name: the machine code that every Cortex-M runs

_CASTS = {"int": "int", "Array8": "ptr8", "Array16": "ptr16", "Array32": "ptr32"}
_BUILT_IN = {"abs", "bool", "int", "len", "max", "min", "range", *POINTERS}


def both_forms(module: Module) -> dict[str, ast.Module]:
    """By name on the drive. Neither imports anything but kernels of its own form."""
    plain: list[ast.stmt] = []
    twin: list[ast.stmt] = []
    known = module.bindings()
    kernels = {name for name, origin in known.items() if _is_kernel(module, origin)}
    for statement in module.body:
        try:
            for body, ending in ((plain, ""), (twin, TWIN)):
                body += _written(module, statement, kernels, ending)
        except NotViper as fault:
            raise UserError(f"{module.path}, line {fault.line}: {fault}") from None
    return {
        module.path: ast.Module(plain, []),
        f"{module.path.removesuffix('.py')}{TWIN}.py": ast.Module(twin, []),
    }


def _is_kernel(module: Module, origin: Origin) -> bool:
    return holds_kernels(origin.module) and module.constant(origin) is None


def _written(module: Module, statement: ast.stmt, kernels: set[str], ending: str) -> list[ast.stmt]:
    match statement:
        case ast.Expr(ast.Constant(str())):
            return []
        case ast.ImportFrom():
            return [
                ast.ImportFrom(origin.module + ending, [ast.alias(origin.name or "", name)], 0)
                for name, origin in module.bindings().items()
                if name in kernels and name in bound_in([statement])
            ]
        case ast.Assign([ast.Name(name)]):
            if module.constant(Origin(module.name, name)) is not None:
                return []
        case ast.FunctionDef(decorator_list=[]):
            function = _Constants(module, statement, kernels).visit(deepcopy(statement))
            return [as_viper(function, kernels) if ending else _Bytecode().visit(function)]
    raise NotViper(statement, "kernels stand only beside imports and whole-number constants")


class _Constants(ast.NodeTransformer):
    """Writes them into one kernel, and refuses any other global."""

    def __init__(self, module: Module, function: ast.FunctionDef, kernels: set[str]) -> None:
        self._module = module
        self._globals = module.bindings()
        self._locals = {*bound_in(function.body), *(each.arg for each in function.args.args)}
        self._callable = kernels | _BUILT_IN

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        node.body = [self.visit(statement) for statement in node.body]  # and not the annotations
        return node

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        """A local's type becomes a cast. As a type, it costs a plain copy nothing."""
        if not node.value:
            return ast.Pass()
        value = self.visit(node.value)
        if cast := _CASTS.get(ast.unparse(node.annotation)):
            value = ast.copy_location(ast.Call(ast.Name(cast), [value], []), node)
        return ast.copy_location(ast.Assign([self.visit(node.target)], value), node)

    def visit_Name(self, node: ast.Name) -> ast.AST:
        if node.id in self._locals or node.id in self._callable:
            return node
        value = self._module.constant(self._globals.get(node.id, Origin("", None)))
        if value is None:
            raise NotViper(node, f"{node.id} is not a kernel or a whole-number constant")
        return ast.copy_location(ast.Constant(value), node)


class _Bytecode(ast.NodeTransformer):
    """Drops the types and the casts, each of which would cost a call."""

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        node.returns = None
        for argument in node.args.args:
            argument.annotation = None
        return self.generic_visit(node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        match node:
            case ast.Call(ast.Name(cast), [value]) if cast in ("int", *POINTERS):
                return value
        return node

    def visit_Assign(self, node: ast.Assign) -> ast.AST:
        self.generic_visit(node)
        return unbracket(node)
