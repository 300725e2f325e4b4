"""The files that belong on a board, found in the installed packages.

Files are known by their paths on the drive, with forward slashes.
Nothing is imported to find them: the drivers import only where there is a `board`.
"""

from importlib.util import find_spec
from pathlib import Path

from tiltball_sim._errors import UserError
from tiltball_sim.build import compiler

_DRIVERS = (
    "adafruit_adxl34x",
    "adafruit_displayio_sh1106",
    "adafruit_displayio_sh1107",
    "adafruit_displayio_ssd1306",
    "adafruit_gc9a01a",
    "adafruit_ili9341",
    "adafruit_lis3dh",
    "adafruit_lsm6ds",
    "adafruit_mpu6050",
    "adafruit_st7735r",
    "adafruit_st7789",
)

# Shipped whole: circup skips a package whose folder is there, so a part would break later drivers.
_SUPPORT = ("adafruit_bus_device", "adafruit_register")


def library_files() -> dict[str, Path]:
    """The tiltball library."""
    return _module_files("tiltball")


def driver_files() -> dict[str, Path]:
    """Adafruit's display and sensor drivers, and what they import."""
    files: dict[str, Path] = {}
    for driver in (*_DRIVERS, *_SUPPORT):
        files |= _module_files(driver)
    return files


def start_files() -> dict[str, Path]:
    """boot.py and code.py."""
    return {name: _programs_folder() / name for name in ("boot.py", "code.py")}


def example_file(name: str) -> Path:
    return _programs_folder() / "examples" / f"{name}.py"


def deployed_files(insider: str = "") -> dict[str, bytes]:
    """The library and the drivers, as `deploy` writes them."""
    return as_deployed(read_files(library_files() | driver_files()), insider)


def as_deployed(
    files: dict[str, bytes], insider: str = "", *, source: bool = False
) -> dict[str, bytes]:
    """Compiled, if this computer can. With `source`, only the drivers are."""
    if not compiler.has_compiler():
        return files
    plain = {name: files[name] for name in files if source and name.startswith("lib/tiltball/")}
    return plain | compiler.compile_files({n: files[n] for n in files if n not in plain}, insider)


def read_files(files: dict[str, Path]) -> dict[str, bytes]:
    return {name: path.read_bytes() for name, path in files.items()}


def _programs_folder() -> Path:
    """In the wheel or, in an editable install, the checkout."""
    package = Path(__file__).parents[1]
    return package / "device" if (package / "device").is_dir() else package.parent.parent


def _module_files(name: str) -> dict[str, Path]:
    spec = find_spec(name)
    if spec is None or spec.origin is None:
        raise UserError(f"{name} is not installed. Install tiltball again to get it.")
    origin = Path(spec.origin)
    if spec.submodule_search_locations is None:
        return {f"lib/{origin.name}": origin}
    return {
        f"lib/{name}/{path.relative_to(origin.parent).as_posix()}": path
        for path in sorted(origin.parent.rglob("[!.]*.py"))
    }
