"""Which scenes the toy shows, and which comes first. Unloaded once that is known."""

from __future__ import annotations

from ._heap import FREE_AT_START, IS_SOURCE, free_bytes
from .app import NOTE_SIZE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .kit import Kit
    from .scenes import Scene
    from .settings import Settings

_NAMES = (
    "launch drop glide elastic fountain pit blocks pegs maze fireworks water sand hourglass drum"
    " cradle"
)
# The largest scenes are left out of a small heap. Deployed, it is judged as it was at the start. A
# plain copy's size depends on the board, so that is judged now. These are the KB that must be free.
_HEAPS = {"blocks": (0, 114), "cradle": (135, 118), "drum": (148, 150)}


def plan(
    kit: Kit, settings: Settings, own_scenes: tuple[type[Scene], ...]
) -> tuple[dict[str, type[Scene]], list[str], str]:
    """The program's own scenes by name, the names in turn, and the name of the first."""
    own = {scene.__name__.lower(): scene for scene in own_scenes}
    known = [scene.__name__.lower() for scene in own_scenes]
    known += [name for name in _NAMES.split() if name not in own]
    chosen = settings.scenes or ()
    for name in chosen:
        if name not in known:
            kit.notify(f"TILTBALL_SCENES: {name} is not one of: {', '.join(known)}")
    names = [name for name in chosen if name in known]
    resumed = "" if own_scenes else _take_note(known)
    names = names or [name for name in known if name in own or name == resumed or _suits(kit, name)]
    first = resumed or settings.scene or names[0]
    if first not in known:
        kit.notify(f"TILTBALL_SCENE must be one of: {', '.join(known)}")
        first = names[0]
    return own, names, first


def _suits(kit: Kit, name: str) -> bool:
    if name == "water":  # which bytecode draws too slowly in colour
        return kit.native or kit.mono
    free = free_bytes() if IS_SOURCE else FREE_AT_START
    return name not in _HEAPS or free >= 1000 * _HEAPS[name][IS_SOURCE]


def _take_note(known: list[str]) -> str:
    """The scene that the toy has restarted for, or ""."""
    try:
        from alarm import sleep_memory

        note = bytes(sleep_memory[:NOTE_SIZE]).rstrip()
    except (ImportError, ValueError):  # not every chip has that memory
        return ""
    for name in known:
        if name.encode() == note:
            sleep_memory[0] = 0
            return name
    return ""
