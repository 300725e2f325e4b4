"""One run of boot.py or code.py, with its own built-ins and its own table of modules.

The desktop's `sys.modules` and `sys.path` are never touched, so a program can import only what
a board could, and nothing of it stays behind.
"""

from __future__ import annotations

import builtins
import traceback
from functools import partial
from importlib.util import find_spec, resolve_name
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

from .checks import Memoryview
from .compiled import source_of
from .compiler import HOOKS, LOOP_HOOK, compile_source
from .modules import built_in, firmware_advice, why_missing
from .serial import Serial

if TYPE_CHECKING:
    from .machine import DesktopMachine

_BUILTINS = """__build_class__ ArithmeticError AssertionError AttributeError BaseException
    BrokenPipeError ConnectionError EOFError Ellipsis Exception FutureWarning GeneratorExit
    ImportError IndentationError IndexError KeyError KeyboardInterrupt LookupError MemoryError
    NameError NotImplemented NotImplementedError OSError OverflowError RuntimeError
    StopAsyncIteration StopIteration SyntaxError SystemExit TimeoutError TypeError UnicodeError
    ValueError Warning ZeroDivisionError abs all any bin bool bytearray bytes callable chr
    classmethod compile complex delattr dict dir divmod enumerate eval exec filter float frozenset
    getattr globals hasattr hash hex id int isinstance issubclass iter len list locals map max
    memoryview min next object oct ord pow property range repr reversed round set setattr slice
    sorted staticmethod str sum super tuple type zip"""

_BUS_DEVICE = "adafruit_bus_device"  # native in the firmware; here, the installed Python serves


class Interpreter:
    def __init__(self, machine: DesktopMachine) -> None:
        self.modules: dict[str, Any] = {}
        self.path = ["", "/", ".frozen", "/lib"]
        self.serial = Serial(machine)
        self.main = ModuleType("__main__")
        self.at_exit: list[partial[object]] = []
        self._machine = machine
        self._built_in: dict[str, ModuleType | None] = {"__main__": self.main}
        module = self._built_in["builtins"] = ModuleType("builtins")
        self._builtins = vars(module)
        self._builtins |= {name: getattr(builtins, name) for name in _BUILTINS.split()} | {
            "__import__": self._import_statement,
            "const": lambda value: value,
            "input": self.serial.input,
            "memoryview": Memoryview,
            "open": machine.files.open,
            "print": self.serial.print,
            **HOOKS,
            LOOP_HOOK: machine.clock.loop_turned,
        }

    def run(self, filename: str) -> None:
        self._execute(self.main, filename, self._machine.files.locate(filename).read_bytes())

    def describe(self, error: BaseException) -> str:
        """The traceback as a board prints it: only the program's own frames."""
        lines = ["Traceback (most recent call last):"]
        for frame, line in traceback.walk_tb(error.__traceback__):
            if frame.f_builtins is self._builtins:
                code = frame.f_code
                lines.append(f'  File "{code.co_filename}", line {line}, in {code.co_name}')
        message = str(error)
        if isinstance(error, SyntaxError) and error.filename:
            lines.append(f'  File "{error.filename}", line {error.lineno}')
            message = error.msg
        return "\n".join([*lines, f"{type(error).__name__}: {message}\n"])

    def _import_statement(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> Any:
        if level:
            name = resolve_name("." * level + name, globals["__package__"])
        module = self._import(name)
        if not fromlist:
            return self._import(name.partition(".")[0])
        for wanted in fromlist:
            if wanted == "*" or hasattr(module, wanted):
                continue
            # Checked here, or CPython would go on to look among the desktop's own modules.
            if not hasattr(module, "__path__"):
                raise ImportError(f"cannot import name '{wanted}'")
            setattr(module, wanted, self._import(f"{name}.{wanted}"))
        return module

    def _import(self, name: str) -> Any:
        if name in self.modules:
            return self.modules[name]
        parent_name, _, child = name.rpartition(".")
        if parent_name:
            parent = self._import(parent_name)
            if name not in self.modules:  # the package may have imported it
                folders = [parent.__path__] if hasattr(parent, "__path__") else []
                setattr(parent, child, self._load(name, folders))
            return self.modules[name]
        if name not in self._built_in and name not in self._machine.rig.board.missing_modules:
            self._built_in[name] = built_in(name, self._machine)
        return self._built_in.get(name) or self._load(name, self.path)

    def _load(self, name: str, folders: list[str]) -> ModuleType:
        module = ModuleType(name)
        filename, source = self._find(module, folders)
        module.__package__ = name if hasattr(module, "__path__") else name.rpartition(".")[0]
        self.modules[name] = module
        try:
            self._execute(module, filename, source)
        except BaseException:
            self.modules.pop(name, None)
            raise
        return module

    def _find(self, module: Any, folders: list[str]) -> tuple[str, bytes]:
        """The module's file and its source. A package is given its `__path__`."""
        name = module.__name__
        top, child = name.partition(".")[0], name.rpartition(".")[2]
        if name == _BUS_DEVICE:
            module.__path__ = name
            return name, b""
        if top == _BUS_DEVICE and (spec := find_spec(name)) and spec.origin:
            return name, Path(spec.origin).read_bytes()
        for folder in folders:
            stem = f"{folder.rstrip('/')}/{child}" if folder else child
            if self._on_drive(stem).is_dir():
                module.__path__ = stem
                return self._source(f"{stem}/__init__") or (stem, b"")
            if found := self._source(stem):
                return found
        raise ImportError(why_missing(name, self._machine.rig.board))

    def _source(self, stem: str) -> tuple[str, bytes] | None:
        if (path := self._on_drive(f"{stem}.py")).is_file():
            return f"{stem}.py", path.read_bytes()
        if not (path := self._on_drive(f"{stem}.mpy")).is_file():
            return None
        name = self._machine.files.absolute(f"{stem}.mpy").lstrip("/")
        try:
            return f"{stem}.mpy", source_of(name, path.read_bytes())
        except ImportError as error:
            raise ImportError(f"{error}{firmware_advice(self._machine.rig.board)}") from None

    def _on_drive(self, path: str) -> Path:
        files = self._machine.files
        return files.root / files.absolute(path).lstrip("/")

    def _execute(self, module: ModuleType, filename: str, source: bytes) -> None:
        vars(module).update(__builtins__=self._builtins, __file__=filename)
        exec(compile_source(source, filename), vars(module))
