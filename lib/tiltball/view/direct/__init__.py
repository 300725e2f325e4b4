"""Ways onto a panel that leave displayio out, and the switch between one of them and displayio."""

from __future__ import annotations

import gc

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._drawing import Drawing
    from .._panel import Panel
    from ._way import DirectWay

_RESERVE = const(10_000)  # bytes of heap that are left to the program
_PAGES_BYTES = const(12_000)  # the least that a way takes


class Switch:
    """For a screen whose `origin` is known. Raises MemoryError if the heap is short."""

    def __init__(self, panel: Panel, drawing: Drawing) -> None:
        if not _is_free(_RESERVE + _PAGES_BYTES):
            raise MemoryError
        from ._pages import Pages

        self.way: DirectWay = Pages(panel.screen, drawing)  # type: ignore[arg-type]
        self.direct = False  # whether the way drew the last frame
        self._panel = panel
        self._drawing = drawing
        self._rotation = panel.screen.display.rotation
        try:
            self._show_on(self.way)
            self.check_heap()
        except MemoryError:
            self.way.give_up()

    def draw(self) -> bool:
        """False if displayio must draw this frame.

        Each of the two knows only what it drew itself. So at a handover both draw the frame.
        """
        panel = self._panel
        display = panel.screen.display
        outer = panel.group
        inner = self._drawing.group
        was_direct = self.direct
        if not (
            display.root_group is panel.root
            and display.rotation == self._rotation
            and len(outer)
            and outer[0] is inner
            and outer.scale == inner.scale == 1
            and not (outer.x or outer.y or inner.x or inner.y or outer.hidden or inner.hidden)
        ):
            self.direct = False
            panel.stale = panel.stale or was_direct
            return False
        self.direct = self.way.able and len(outer) == 1 and len(inner) == self._drawing.layers
        if self.direct or was_direct:
            self.way.draw(panel.stale)
        if self.direct and (was_direct or panel.stale):
            panel.stale = False
            return True
        return False

    def check_heap(self) -> None:
        if not _is_free(_RESERVE):
            self.way.give_up()

    def close(self) -> None:
        self._show_on(None)
        self.way.release()

    def _show_on(self, way: DirectWay | None) -> None:
        self._drawing.show_on(way)
        for label in self._panel.labels:
            label.show_on(way)


def _is_free(count: int) -> bool:
    """A collection takes long, so it is tried last."""
    if gc.mem_free() >= count:  # type: ignore[attr-defined]
        return True
    gc.collect()
    return gc.mem_free() >= count  # type: ignore[attr-defined]
