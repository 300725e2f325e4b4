"""Reads the program that `--program` names, and finds what would stop it on a board."""

import ast
import codecs
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from tiltball_sim._desktop.compiler import compile_source
from tiltball_sim._drive import read_file
from tiltball_sim._errors import UserError

from ._drive import Drive
from ._modules import module_name

# The modules that some build of CircuitPython has. A test compares them with its stubs.
FIRMWARE_MODULES = Path(__file__).with_name("firmware_modules.txt")
_DESKTOP_ONLY = ("collections.abc", "os.path")  # of modules that a board has


@dataclass(frozen=True)
class Program:
    path: Path
    data: bytes  # for code.py


def read_program(path: Path) -> Program:
    """Refuses one that a board could not compile, and drops a byte-order mark, which would too."""
    data = read_file(path).removeprefix(codecs.BOM_UTF8)
    try:
        is_text = "\0" not in data.decode()
    except UnicodeDecodeError:
        is_text = False
    if not is_text:
        raise UserError(f"{path} is not UTF-8 text. Save it as UTF-8. Nothing was written.")
    try:
        compile_source(data, path.name)
    except SyntaxError as error:
        fault = f"{path}, line {error.lineno}: {type(error).__name__}: {error.msg}"
        raise UserError(f"{fault.rstrip('.')}. Nothing was written.") from None
    except (RecursionError, MemoryError):
        raise UserError(f"{path} is nested too deeply to compile. Nothing was written.") from None
    return Program(path, data)


def missing_modules(program: Program, drive: Drive, shipped: Iterable[str]) -> Iterator[str]:
    """A warning for each. It cannot be a refusal, since some firmware has libraries inside it."""
    built_in = FIRMWARE_MODULES.read_text("utf-8").split()
    ours = set(map(module_name, shipped))
    for module in dict.fromkeys(_imports(ast.parse(program.data.decode()))):
        top, stem = module.partition(".")[0], module.replace(".", "/")
        if (top in built_in and module not in _DESKTOP_ONLY) or module.lower() in ours:
            continue
        start = f"{program.path.name} imports {module}, which"
        places = (f"{lib}{stem}{kind}" for lib in ("", "lib/") for kind in ("", ".py", ".mpy"))
        if module in _DESKTOP_ONLY:
            yield f"{start} CircuitPython does not have."
        elif top == "tiltball":
            yield f"{start} this tiltball does not have."
        elif any(map(drive.has, places)):
            continue
        elif beside := [
            each for each in (f"{top}.py", top) if (program.path.parent / each).exists()
        ]:
            yield f"{start} is not on the drive. Copy {beside[0]} there too."
        else:
            yield f"{start} is not on the drive. Copy it into lib, unless it is built in."


def _imports(node: ast.AST) -> Iterator[str]:
    """But for those that the program is ready to do without, or that only a type checker reads."""
    children = list(ast.iter_child_nodes(node))
    match node:
        case ast.Import(names):
            yield from (each.name for each in names)
        case ast.ImportFrom(str(module), level=0):
            yield module
        case ast.If(ast.Name("TYPE_CHECKING")):
            children = [*node.orelse]
        case ast.Try(body, handlers) if any(map(_catches_import_error, handlers)):
            children = children[len(body) :]
    for child in children:
        if not isinstance(child, ast.expr):
            yield from _imports(child)


def _catches_import_error(handler: ast.ExceptHandler) -> bool:
    return handler.type is None or any(
        getattr(node, "id", "") in ("ImportError", "Exception") for node in ast.walk(handler.type)
    )
