"""The members of a Kit that the toy does not use. They load when a program first asks for one."""

from __future__ import annotations

from ._loading import load, unload
from .hardware.buttons import BUTTONS, is_down
from .kit import loop_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._loop import FrameLoop
    from .hardware.stored import Store
    from .kit import Kit
    from .view._view import Text

_MEMBERS = ("buttons", "held", "pressed", "remember", "recall", "add_text", "preload")


class GameTools:
    """`buttons` has those of a, b, left, right, up, down, start and select that the board has."""

    def __init__(self, loop: FrameLoop) -> None:
        self._loop = loop
        self._store: Store | None = None
        self.buttons = tuple([name for name in BUTTONS if name in loop.controls.names])

    def held(self, name: str) -> bool:
        """Whether a button was down at the last `update`. False if the board lacks it."""
        return is_down(self._loop.controls, name, False)

    def pressed(self, name: str) -> bool:
        """Whether a button went down, however briefly, between the last two `update`s."""
        return is_down(self._loop.controls, name, True)

    def remember(self, name: str, number: int) -> None:
        """Keeps a whole number of 32 bits through a loss of power, for up to 16 names."""
        self._open_store().remember(name, number)

    def recall(self, name: str, default: int = 0) -> int:
        """The number that was last remembered under this name, or `default`."""
        return self._open_store().recall(name, default)

    def add_text(
        self,
        text: str,
        x: float,
        y: float,
        color: int = 0xFFFFFF,
        scale: int = 1,
        *,
        background: int | None = None,
    ) -> Text:
        """As `View.add_text`, but at a pixel of the screen, and kept from one world to the next."""
        from .view._view import Text, new_label

        panel = self._loop.panel
        label = new_label(text, x, y, color, scale, background, panel.screen.mono)
        label.depth = 2  # over every view, and under the panel's messages
        panel.labels.append(label)
        panel.root.insert(panel.root.index(panel.mark.group), label.group)
        if panel.switch is not None:
            label.show_on(panel.switch.way)
        return Text(label)

    def preload(self, *calls: str) -> None:
        """Loads now the code that these calls would stop for, as in `preload("add_wall")`.

        "many" stands for the faster drawing that begins once there are many balls or particles.
        """
        load("tiltball._preload").preload(calls, self._loop.screen.mono)
        unload("tiltball._preload")

    def _open_store(self) -> Store:
        if self._store is None:
            from microcontroller import nvm

            from .hardware.stored import Store

            self._store = Store(nvm, self._loop.notices.add)
        return self._store


def equip(kit: Kit, wanted: str) -> object:
    """Gives a Kit these members, but for any that are the program's own, and returns one."""
    if wanted not in _MEMBERS:
        raise AttributeError(f"'Kit' object has no attribute '{wanted}'")
    tools = GameTools(loop_of(kit))
    for name in _MEMBERS:
        if name not in kit.__dict__ and not hasattr(type(kit), name):
            setattr(kit, name, getattr(tools, name))
    return getattr(tools, wanted)
