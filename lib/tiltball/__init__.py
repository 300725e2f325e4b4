"""Integer physics for CircuitPython boards. `tiltball.kit` adds a screen, tilt and buttons."""

from ._heap import FREE_AT_START, IS_SOURCE
from ._loading import load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .physics import CLAY, RUBBER, STEEL, Material, World
    from .physics.chance import Random

__all__ = ["CLAY", "RUBBER", "STEEL", "Material", "Random", "World"]

# Machine code is four times the size of bytecode.
if not IS_SOURCE and FREE_AT_START >= 140_000:
    load("tiltball._native").try_machine_code()


def __getattr__(name: str) -> object:
    """Loads the physics on first use, so that the toy can light its screen before that."""
    if name == "Random":
        return load("tiltball.physics.chance").Random
    if name in __all__:
        return getattr(load("tiltball.physics"), name)
    if name in ("app", "hardware", "kit", "physics", "scenes", "settings", "view"):
        # A board asks here for `from tiltball import kit`, and would not go on to try the file.
        return load("tiltball." + name)
    raise AttributeError(f"module 'tiltball' has no attribute '{name}'")
