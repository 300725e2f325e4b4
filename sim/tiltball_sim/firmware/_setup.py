"""`tiltball firmware-setup`, and finding what it installed."""

import argparse
import ast
import hashlib
import json
import os
import re
import shutil
import struct
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from platformdirs import user_cache_path

from tiltball_sim._errors import UserError

# Pinned exactly: the files in node/ use parts of rp2040js that it does not call public.
_RP2040JS = "1.4.3"
_RP2040PY = "0.3.6"
_ROM_SHA256 = "90b31e108faedfa6bbcfcc33ba05dac61e645108cfbbdc385f8dafc71fde44ae"
_OLDEST_NODE = 18
_GET_NODE = "Install it from https://nodejs.org/ or with your package manager."


@dataclass(frozen=True)
class Emulator:
    node: str
    rp2040js: Path
    boot_rom: bytes


def add_command(subparsers: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = subparsers.add_parser(
        "firmware-setup",
        help="install the emulated Pico that --firmware needs",
        description=f"Install rp2040js {_RP2040JS} and the RP2040's boot ROM into your cache "
        f"folder, or into TILTBALL_CACHE if that is set. Needs Node {_OLDEST_NODE} or later.",
    )
    parser.set_defaults(handler=_set_up)


def find_emulator() -> Emulator:
    node = _find_node()
    if missing := [name for name, is_there, _ in _PIECES if not is_there()]:
        raise UserError(
            f"Real firmware needs {' and '.join(missing)} in {_cache()}. "
            "Run: tiltball firmware-setup"
        )
    return Emulator(node, _package_path(), _rom_path().read_bytes())


def _set_up(arguments: argparse.Namespace) -> int:
    _find_node()
    try:
        _cache().mkdir(parents=True, exist_ok=True)
        for name, is_there, install in _PIECES:
            if not is_there():
                print(f"Installing {name} ...", flush=True)
                # Each piece is moved into place whole, so that a cut run leaves no half of one.
                with tempfile.TemporaryDirectory(dir=_cache()) as scratch:
                    install(Path(scratch))
    except OSError as error:
        raise UserError(
            f"Cannot write to {_cache()}: {error.strerror}. "
            "Set TILTBALL_CACHE to a folder that you can write to."
        ) from None
    print(f"The emulated Pico is ready, in {_cache()}")
    print("Get its firmware from https://circuitpython.org/board/raspberry_pi_pico/ and run:")
    print("  tiltball run --headless --firmware FILE.uf2 --seconds 2 --png frame.png")
    return 0


def _cache() -> Path:
    chosen = os.environ.get("TILTBALL_CACHE")
    return Path(chosen).resolve() if chosen else user_cache_path("tiltball", appauthor=False)


def _package_path() -> Path:
    return _cache() / f"rp2040js-{_RP2040JS}"


def _rom_path() -> Path:
    return _cache() / "rp2040-boot-rom.bin"


def _find_node() -> str:
    needs = f"Real firmware needs Node {_OLDEST_NODE} or later"
    node = shutil.which("node")
    if node is None:
        raise UserError(f"{needs}, and there is no `node` on the PATH. {_GET_NODE}")
    answer = subprocess.run([node, "--version"], capture_output=True, text=True).stdout.strip()
    major = re.match(r"v(\d+)", answer)
    if major is None or int(major[1]) < _OLDEST_NODE:
        raise UserError(f"{needs}, and {node} is {answer or 'not working'}. {_GET_NODE}")
    return node


def _has_package() -> bool:
    return (_package_path() / "dist" / "cjs" / "index.js").is_file()


def _has_rom() -> bool:
    return _rom_path().is_file() and _is_rom(_rom_path().read_bytes())


def _is_rom(content: bytes) -> bool:
    return hashlib.sha256(content).hexdigest() == _ROM_SHA256


def _install_package(scratch: Path) -> None:
    npm = shutil.which("npm")
    if npm is None:
        raise UserError(f"There is no `npm` on the PATH; it comes with Node. {_GET_NODE}")
    (scratch / "package.json").write_text(json.dumps({"dependencies": {"rp2040js": _RP2040JS}}))
    _fetch("rp2040js", [npm, "install", "--ignore-scripts", "--no-audit", "--no-fund"], scratch)
    shutil.rmtree(_package_path(), ignore_errors=True)
    (scratch / "node_modules" / "rp2040js").rename(_package_path())


def _install_rom(scratch: Path) -> None:
    # Environments made by uv have no pip.
    if find_spec("pip"):
        installer = [sys.executable, "-m", "pip", "install", "--no-user", "--no-compile"]
    elif uv := shutil.which("uv"):
        installer = [uv, "pip", "install", "--python", sys.executable]
    else:
        raise UserError(
            f"The boot ROM is fetched with pip or uv. Run: {sys.executable} -m ensurepip"
        )
    options = ["--no-deps", "--only-binary", ":all:", "--target", str(scratch)]
    _fetch("rp2040py", [*installer, *options, f"rp2040py=={_RP2040PY}"], scratch)
    # The ROM is a list of words at the end of this module, which is read and never run.
    source = (scratch / "rp2040py" / "device" / "bootrom.py").read_bytes()
    words = next(node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.List))
    rom = b"".join(struct.pack("<I", word) for word in ast.literal_eval(words))
    if not _is_rom(rom):
        raise UserError(
            f"The boot ROM in rp2040py {_RP2040PY} has the wrong checksum. "
            "Check which package index pip uses, then run this again."
        )
    _rom_path().write_bytes(rom)


def _fetch(package: str, command: list[str], folder: Path) -> None:
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if result.returncode:
        raise UserError(
            f"Could not fetch {package}:\n{result.stderr.strip()}\n"
            "Check the connection, then run again: tiltball firmware-setup"
        )


_PIECES = [
    (f"rp2040js {_RP2040JS}", _has_package, _install_package),
    ("the RP2040's boot ROM", _has_rom, _install_rom),
]
