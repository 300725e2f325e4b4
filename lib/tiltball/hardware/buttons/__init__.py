"""The buttons by name, for a program that asks. The controls keep their state, a bit for each."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._controls import Controls

BUTTONS = ("a", "b", "left", "right", "up", "down", "start", "select")


def is_down(controls: Controls, name: str, newly: bool) -> bool:
    """Whether the button is held or, with `newly`, went down before this frame's poll."""
    if name not in BUTTONS:
        raise ValueError(f"name must be one of {', '.join(BUTTONS)}, not {name!r}")
    if name not in controls.names:
        return False
    key = controls.names.index(name)
    if controls.stick is None and controls.keys and key >= controls.keys.key_count:
        # Its pins are taken only now, since a program may read the stick itself.
        from ._stick import Stick

        controls.stick = Stick(controls)
    return bool((controls.pressed if newly else controls.held) >> key & 1)
