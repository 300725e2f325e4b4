"""What is alike for both kinds of panel.

Figures speak of the *screen*, as the program sees it. The *panel* is the same pixels in the
controller's own directions, before the display's rotation.
"""

from __future__ import annotations

from array import array

from micropython import const

from ..._heap import withdraw
from ..._loading import load_now
from ._letters import paint_label
from ._stamp import Stamp

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from ...hardware._screen import Screen
    from .._figures import Figure, Fill
    from .._label import Label
    from .._panel import Panel
    from ..drawing._drawing import Drawing
    from ..drawing._looks import Image
    from ..drawing._sprites import Sprite
    from .rotation import Rotation
    from .watch import Watch

_MOST_IDLE = const(1200)  # pixels of the stamps that nothing uses, kept for when their like comes
_LEAST_PIXELS = const(100)  # that one counts as, since it keeps its image too
# With so many balls that grip, displayio would take more heap than an OLED's compositor gives back.
_SPOTS_AS_LARGE = const(48)


class Compositor:
    """It is the Canvas for its figures. A subclass finds what has changed, and sends that."""

    # A subclass has these methods.
    ink: Callable[[int], int]
    # Gives a stamp its pixels, from its rows and the ink of each value that is not clear.
    convert: Callable[[Stamp, list[bytes], dict[int, int]], None]
    put: Callable[[Image, int, int], None]  # paints it with its corner there on the screen
    touch_part: Callable[[Figure, int, int, int, int], None]
    erase: Callable[[Figure | Sprite], None]  # as `touch`, for a sprite too
    scroll: Callable[[int, int], None]  # moves the world's corner there on the screen
    send: Callable[[bool], None]  # all of the panel, or what has changed

    words: Any = None
    strip: Any = None
    origin = step_x = step_y = pitch = 0
    rotation: Rotation | None = None
    watch: Watch | None = None  # over the program's own images

    def __init__(self, screen: Screen, drawing: Drawing, fixed: list[Label]) -> None:
        display = screen.display
        self.drawing = drawing
        self.fixed = fixed  # the texts that are fixed to the screen
        self.turns = turns = display.rotation // 90
        self.column, self.row = screen.origin or (0, 0)
        width, height = display.width, display.height
        self.width, self.height = (height, width) if turns & 1 else (width, height)
        # Along which of the panel's sides the screen is counted backwards.
        self.sign_x = -1 if turns in (1, 2) else 1
        self.sign_y = -1 if turns > 1 else 1
        self.x = self.y = 0  # where the world's corner was on the screen, in the last frame
        self.shift_x = self.shift_y = 0  # and on the panel
        self.left = self.top = self.right = self.bottom = 0  # what is being painted, of the screen
        self.clip = array("i", [0] * 4)  # and of the panel
        self.box = [0] * 4
        if turns:
            self.rotation = load_now("tiltball.view.compositor.rotation").Rotation(self)
        self.fill: Fill
        self.fill_panel: Fill
        self.able = True  # false while the drawing has something that only displayio can draw
        self.sprites: list[Sprite] = []
        self.labels: list[Label] = []
        self.images: list[Image] = []  # that have stamps
        self.most_items = 0  # that the heap has been seen to have room for

    def catch_up(self, panel: Panel) -> bool:
        """Call it after an edit of the drawing. True if it has grown."""
        count = len(self.drawing.figures) + len(self.drawing.sprites.all)
        # Looking at the heap takes 5 ms, so a game that adds as much as it removes is spared.
        has_grown = self.refresh() or count > self.most_items
        if has_grown:
            self.most_items = count
            spots = sum(1 for sprite in self.sprites if sprite.image.spot)
            if panel.screen.mono and spots >= _SPOTS_AS_LARGE:
                withdraw(panel)
        return has_grown

    def can_draw(self, panel: Panel) -> bool:
        """Not if the program has turned the display, or shows something else on it."""
        display = panel.screen.display
        is_ours = panel.stale or display.root_group is panel.root
        return self.able and display.rotation == panel.rotation and is_ours

    def touch(self, figure: Figure) -> None:
        """The figure's pixels must be sent again."""
        self.touch_part(figure, figure.left, figure.top, figure.right, figure.bottom)

    def refresh(self) -> bool:
        """Catches up with an edit of the drawing. True if that took a new stamp."""
        drawing = self.drawing
        self.sprites = drawing.sprites.all
        self.labels = drawing.labels + self.fixed
        used: list[Image] = []
        self.able = True
        for item in drawing.figures + self.sprites:
            if item.image is None:
                look: Any = item.look
                self.able = self.able and not look.own
            elif item.image not in used:
                used.append(item.image)
        own = [image for image in used if image.own]
        self.watch = load_now("tiltball.view.compositor.watch").Watch(own) if own else None
        if self.watch and not self.watch.is_plain():
            self.able = False
        scrolls = self.x or self.y or drawing.camera
        if scrolls and any(each.solid and not each.lean for each in drawing.figures):
            load_now("tiltball.view.compositor.bars").note_boxes(drawing)
        new = [image for image in used if image.stamp is None] if self.able else []
        if new:
            self._drop_stamps(used)
        for image in new:
            image.stamp = Stamp(self, image)
            self.images.append(image)
        return bool(new)

    def release(self) -> None:
        """It allocates nothing, as the heap may be full.

        A stale word on a board's stack can keep this object. Emptied, it keeps little else.
        """
        for image in self.images:
            image.stamp = None
        self.images.clear()
        self.watch = None
        if self.drawing.sand:
            self.drawing.sand.release_buffers()

    def draw(self, everything: bool) -> None:
        """One frame."""
        drawing = self.drawing
        x = drawing.slide_x - drawing.camera_x
        y = drawing.slide_y - drawing.camera_y
        if everything or x != self.x or y != self.y:
            self.scroll(x, y)
            self.shift_x, self.shift_y, _, _ = self.on_panel(x, y, x, y)
        if self.watch:
            self.watch.check(self)
        self.send(everything)

    def use(self, fill_panel: Fill) -> None:
        """Has figures paint through that function, which takes a box of the panel."""
        self.fill_panel = fill_panel
        self.fill = self.rotation.fill if self.rotation else fill_panel

    def aim(self, left: int, top: int, right: int, bottom: int) -> None:
        """Makes this box of the panel the one that is painted."""
        clip = self.clip
        clip[0] = left
        clip[1] = top
        clip[2] = right
        clip[3] = bottom
        if self.rotation:
            left, top, right, bottom = self.rotation.to_screen(left, top, right, bottom)
        self.left = left
        self.top = top
        self.right = right
        self.bottom = bottom

    def aim_words(self, left: int, top: int, span: int) -> None:
        """For `words` that begin at that pixel of the panel, with so many to a row."""
        left -= self.width - 1 if self.sign_x < 0 else 0
        top -= self.height - 1 if self.sign_y < 0 else 0
        self.origin = -left - top * span
        self.step_x = self.sign_y * span if self.turns & 1 else self.sign_x
        self.step_y = self.sign_x if self.turns & 1 else self.sign_y * span

    def on_panel(self, left: int, top: int, right: int, bottom: int) -> list[int]:
        """From a box of the screen. The list is used again, as a new tuple would allocate."""
        if self.rotation:
            return self.rotation.to_panel(left, top, right, bottom)
        box = self.box
        box[0] = left
        box[1] = top
        box[2] = right
        box[3] = bottom
        return box

    def locate(self, figure: Figure, left: int, top: int, right: int, bottom: int) -> list[int]:
        """As `on_panel`, from a box in the figure's own terms."""
        if figure.fixed:
            return self.on_panel(left, top, right, bottom)
        return self.on_panel(left + self.x, top + self.y, right + self.x, bottom + self.y)

    def corner_of(self, stamp: Stamp, x: int, y: int) -> list[int]:
        """As `on_panel`, for a stamp whose image has its corner there."""
        if self.turns & 1:
            return self.on_panel(x, y, x + stamp.height, y + stamp.width)
        return self.on_panel(x, y, x + stamp.width, y + stamp.height)

    def paint_text(self, label: Any, letters: bool = True) -> None:
        paint_label(
            self, label, 0 if label.fixed else self.x, 0 if label.fixed else self.y, letters
        )

    def _drop_stamps(self, used: list[Image]) -> None:
        """Of those that are not used, the newest may stay."""
        spare_pixels = _MOST_IDLE
        for image in self.images[::-1]:
            if image not in used:
                spare_pixels -= max(image.bitmap.width * image.bitmap.height, _LEAST_PIXELS)
                if spare_pixels < 0:
                    image.stamp = None
                    self.images.remove(image)
