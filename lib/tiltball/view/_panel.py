"""Gets a drawing onto a screen, by the compositor or by displayio, with messages over it."""

from __future__ import annotations

from displayio import Group
from micropython import const

from .._heap import IS_SOURCE, attempt, has_room, keep_reserve, offer, tidy, tidy_if_short, withdraw
from .._loading import load_now, machine_code, unload
from ._label import HEIGHT, MOST_LETTERS, WIDTH, Label

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..hardware._screen import Screen
    from .compositor import Compositor
    from .drawing import View
    from .drawing._drawing import Drawing

_COMPOSITOR = "tiltball.view.compositor"
# With fewer sprites displayio keeps up, and the compositor is not worth its heap. As bytecode on a
# TFT, small sprites gain only when they crowd, as particles do. A large one counts as several.
_MANY = const(16)
_MANY_ON_TFT = const(48)
_LARGE = const(27 << 14)  # half its width and height together: 13.5 px, in fixed point
_LARGE_COUNTS_AS = const(7)
# Bytes. With fewer, it is not even tried: a board never gives back the names that it has loaded.
_ROOM_ON_OLED = const(14_000)
_ROOM_ON_TFT = 19_000 if IS_SOURCE else 15_000
_SETS_OF_SAND = const(16)  # more. With less, collecting sand's garbage costs more than it gains
_TIDY_EVERY = const(16)  # things that are added, or they would be strewn over all of the heap
# The table of names may have to grow, in one piece. If it could not, every later name would fail.
# Compiled code has fewer names, and so a smaller table.
_NAMES_GROWTH = 10_000 if IS_SOURCE else 5_000


class Panel:
    def __init__(self, screen: Screen) -> None:
        self.screen = screen
        self.group = Group()  # the view, and whatever the program adds
        self.view: View | None = None
        self.drawing: Drawing | None = None
        self.compositor: Compositor | None = None  # it draws while the drawing has it too
        self.many = _MANY if screen.mono else _MANY_ON_TFT
        self._room = _ROOM_ON_OLED if screen.mono else _ROOM_ON_TFT
        self.width: int = screen.display.width
        self.height: int = screen.display.height
        self.stale = True  # the panel has lost its picture, and all must be sent
        self.rotation = screen.display.rotation  # for which `screen.origin` holds
        self._may_composite = screen.origin is not None
        self._may_open_early = self._opened_early = False  # before the world is complete
        self._edits = -1  # of the drawing, when it was last prepared for
        self._screenful = 0  # so many moving sprites cost displayio as much as the screen
        self._frozen = self._drawn = self._has_names = self._was_plain = False
        self._draw_frame = self._frame  # bound once, since that allocates

        scale = 2 if min(self.width, self.height) > 160 or self.width >= 240 else 1
        margin = 7 if screen.round else 8
        self._columns = self.width * margin // (8 * WIDTH * scale)
        rows = self.height // (HEIGHT * scale * (2 if screen.round else 1))
        self._rows = min(rows, MOST_LETTERS // (self._columns + 1))
        mark_x = self.width // 2 if screen.round else self.width - 7 * scale
        self.mark = Label(mark_x, (12 if screen.round else 5) * scale, 0xFFFFFF, 0, scale)
        self.message = Label(self.width // 2, self.height // 2, 0xFFFFFF, 0, scale)
        self.root = Group()
        self.root.append(self.group)
        self.labels: list[Label] = []  # all that are fixed to the screen, from the bottom up
        self.add_label(self.mark, 0)
        self.add_label(self.message, 0)

    def add_label(self, label: Label, under: int = 2) -> None:
        """Fixes it to the screen, under so many others: by default the panel's own."""
        label.owner, label.fixed = self, True
        self.root.insert(len(self.root) - under, label.group)
        self.labels.insert(len(self.labels) - under, label)
        self._edits = -1
        if self.compositor:
            self.compositor.touch(label)

    def show(self, view: View | None) -> None:
        if self.compositor:
            self._close()  # at once, since the next scene is built before it is drawn
        if self.view is not None and self.view.group in self.group:
            self.group.remove(self.view.group)
        if self.drawing:
            self.drawing.panel = None
            self.drawing.detach()  # or its world would keep it
        self.view = view
        self.drawing = None
        self._edits = -1
        self._may_composite = self.screen.origin is not None
        self._drawn, self._may_open_early = False, True
        self.stale = True
        if view is not None:
            from .drawing import drawing_of

            self.drawing = drawing_of(view)
            self.drawing.panel = self
            self.group.insert(0, view.group)

    def say(self, text: str) -> None:
        """Shows as much of a message as the screen holds, or none for ""."""
        self.message.write(self.wrap(text)[0])

    def wrap(self, text: str) -> list[str]:
        """Breaks a message into lines, and those into screenfuls."""
        columns, rows = self._columns, self._rows
        lines = []
        for paragraph in text.split("\n"):
            line = ""
            for word in paragraph.split():
                if line and len(line) + len(word) >= columns:
                    lines.append(line)
                    line = ""
                line = f"{line} {word}" if line else word
                while len(line) > columns:
                    lines.append(line[:columns])
                    line = line[columns:]
            lines.append(line)
        return ["\n".join(lines[top : top + rows]) for top in range(0, len(lines), rows)]

    def draw(self, frozen: bool = False) -> None:
        """One frame. While `frozen`, trails keep their length."""
        self._frozen = frozen
        attempt("drawing", self._draw_frame)

    def prepare(self) -> None:
        """Allocates all that drawing the view will need."""
        attempt("drawing", self._frame, False)

    def note_growth(self, count: int) -> None:
        """The world has gained so many things. A crowd cuts up the heap, so go before it."""
        if self._may_open_early and not self._drawn:
            attempt("drawing", self._open_early)
        if not self._drawn:
            (tidy if self.compositor or not count % _TIDY_EVERY else tidy_if_short)()
        if self.compositor:
            keep_reserve()

    def give_way(self) -> None:
        native = machine_code()
        if native and (native.shed("band") or native.shed("motion") or native.shed("page")):
            offer(self)
            self._edits = -1  # what failed is done again
        else:
            self._close()

    def _close(self) -> None:
        """Lets the compositor go. displayio draws the rest of this view.

        But one that was opened early took the heap for ample, so a leaner one is tried.
        """
        withdraw(self)
        self._may_composite = self._opened_early
        self._opened_early = self._may_open_early = False
        self._edits = -1
        if self.drawing and self.drawing.compositor:
            self.drawing.compositor = None
            self.stale = True
        if self.compositor:
            self.compositor.release()
            self.compositor = None
        unload(_COMPOSITOR, for_good=True)  # so its code must never make anything give way

    def _frame(self, sends: bool = True) -> None:
        drawing = self.drawing
        if drawing is not None:
            plain = self._follow_group(drawing)
            drawing.follow(self._frozen or not sends)
            self._frozen = True  # trails must not move again, if this frame is repeated
            self._choose(drawing, plain)
            self._drawn = self._drawn or sends
            if drawing.compositor:
                if sends and not self.screen.is_locked():  # or it is skipped, as displayio would
                    drawing.compositor.draw(self.stale)
                    self.stale = False
                return
            # displayio never merges the areas that it sends; past a screenful, send one.
            if self._screenful < 0:
                self._screenful = self._count_screenful(drawing)
            if drawing.layers.update(drawing) > self._screenful:
                self.stale = True
        if not sends:
            return
        display = self.screen.display
        if self.stale:
            self.stale = False
            display.root_group = None  # type: ignore[assignment]
            display.root_group = self.root
        display.refresh()

    def _follow_group(self, drawing: Drawing) -> bool:
        """Notes where the program has put the view. True if it has done no more than move it."""
        outer = self.group
        inner = drawing.group
        drawing.culls = outer.scale == inner.scale == 1 and inner in outer
        x = outer.x + inner.x
        y = outer.y + inner.y
        if x != drawing.slide_x or y != drawing.slide_y:
            drawing.slide_x, drawing.slide_y = x, y
            if self._drawn:
                drawing.enliven()
        return (
            drawing.culls and len(outer) == len(inner) == 1 and not (outer.hidden or inner.hidden)
        )

    def _choose(self, drawing: Drawing, plain: bool) -> None:
        """Hands the drawing to the compositor if that can draw it, and otherwise to displayio."""
        if plain != self._was_plain:
            self._was_plain, self._edits = plain, -1
        while drawing.edits != self._edits:
            self._edits = drawing.edits
            self._screenful = -1
            if plain and self._gains(drawing):
                self._open(drawing)
            if self.compositor and self.compositor.catch_up(self):
                if drawing.sand and machine_code():
                    machine_code().make_room_for_sand()
                keep_reserve()
            if self.compositor and drawing.sand and not self._has_room(0):
                self._close()
        compositor = self.compositor
        if compositor and not (plain and compositor.can_draw(self)):
            compositor = None
        if compositor is not drawing.compositor:
            drawing.layers.clear(drawing)
            drawing.compositor = compositor
            self.stale = True  # each knows only what it drew itself

    def _count_screenful(self, drawing: Drawing) -> int:
        sprites = drawing.sprites.all
        cost = 1
        for sprite in sprites:
            width, height = sprite.image.bitmap.width, sprite.image.bitmap.height
            # In pixels. An OLED takes 8 rows at a time, and 16 bytes to open each area.
            cost += (
                (width + 2) * (height + 9) + 128 if self.screen.mono else (width + 3) * (height + 3)
            )
        return self.width * self.height * len(sprites) * 5 // (4 * cost)

    def _gains(self, drawing: Drawing) -> bool:
        """Whether a compositor is yet to be opened, and would be faster."""
        if self.compositor or not self._may_composite:
            return False
        count = 0
        for kind in drawing.space.kinds:
            if self.screen.mono:
                count += kind.count
            elif kind.half_width + kind.half_height >= _LARGE:
                count += kind.count * _LARGE_COUNTS_AS
            elif machine_code():
                count += kind.count * _MANY_ON_TFT // _MANY
            elif kind.emitter:
                count += kind.count
        return drawing.lively or count + len(drawing.sprites.leaders) >= self.many

    def _open_early(self) -> None:
        drawing = self.drawing
        if (
            drawing
            and self._may_open_early
            and self._gains(drawing)
            and self._follow_group(drawing)
        ):
            self._may_open_early = False
            if self._has_room(self._room):
                self._opened_early = True
                try:
                    self._open(drawing)
                except RuntimeError:  # Python's stack is full here. The first frame will open it
                    self._opened_early = False
                    withdraw(self)

    def _open(self, drawing: Drawing) -> None:
        drawing.layers.clear(drawing)
        self.stale = True
        make = self.load_compositor()
        if make:
            self.compositor = make(self.screen, drawing, self.labels)

    def _has_room(self, room: int) -> bool:
        sand = self.drawing and self.drawing.sand
        return has_room(room + _SETS_OF_SAND * sand.grid.size if sand else room)

    def load_compositor(self) -> Any:
        """Its class, or None if there is no room. Call it within an `attempt`."""
        mono = self.screen.mono
        if machine_code() and self.drawing:
            machine_code().make_room_to_draw(self._room, len(self.drawing.space.slots))
        if self._may_composite and self._has_room(self._room):
            offer(self)  # first, so that a MemoryError costs only the compositor
            tidy()
            if not self._has_names:
                bytearray(_NAMES_GROWTH)
            module = load_now(_COMPOSITOR + (".pages" if mono else ".bands"))
            self._has_names = True
            return module.Pages if mono else module.Bands
        self._close()
        return None
