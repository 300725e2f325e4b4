"""What there is to draw of a world: figures, sprites over those, and texts over all."""

from __future__ import annotations

from displayio import Group
from micropython import const

from ..._heap import attempt
from ..._loading import is_needed, need
from ...physics._constants import PIXEL_BITS
from ...physics._handles import space_of, state_of
from .._figures import Box
from ._layers import Layers
from ._looks import TRAILS, Cache
from ._sprites import Sprites

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ...physics._handles import Thing
    from ...physics._space import Space
    from .._figures import Figure
    from .._label import Label
    from .._panel import Panel
    from ..backdrop import Backdrop
    from ..boxes import Boxes
    from ..camera import Camera
    from ..compositor import Compositor
    from ..lines import Lines
    from ..sand import SandFigure
    from ..scenery import Scenery
    from ..water import WaterFigure
    from ._looks import Look
    from ._sprites import Sprite

_SCENERY = "tiltball.view.scenery"
_ADDED_UNCHECKED = const(4)  # so many things fit in the heap's reserve
_MOST_WAITING = const(8)  # things that have been removed, before their figures are let go


class Drawing:
    """Follows a world. While it has a `compositor`, that draws it; otherwise `layers` does."""

    # Each of these is loaded for the first thing that needs it.
    backdrop: Backdrop | None = None
    sand: SandFigure | None = None
    water: WaterFigure | None = None
    scenery: Scenery | None = None
    lines: Lines | None = None
    boxes: Boxes | None = None
    camera: Camera | None = None

    panel: Panel | None = None  # that shows it
    compositor: Compositor | None = None
    camera_x = camera_y = 0  # the corner of the window, in the world
    slide_x = slide_y = 0  # how far the program has moved the picture on a Kit's screen
    lively = False  # it scrolls, or has something else that displayio is slow at
    additions = removals = 0

    def __init__(
        self, space: Space, mono: bool, background: int, size: tuple[int, int] | None
    ) -> None:
        self.space = space
        self.width: int = space.width >> PIXEL_BITS
        self.height: int = space.height >> PIXEL_BITS
        self.size = size or (self.width, self.height)  # of the window
        self.culls = size is not None  # whether it is known which part of the world is seen
        self.cache = Cache(space.bodies, mono, background)
        self.looks: dict[Thing, Look | None] = {}  # None for what is hidden
        self.ground: list[Figure] = []  # the background, as displayio needs it
        if background:
            self.ground.append(Box(self.cache.look(background), 0, 0, self.width, self.height))
        self.marks: list[Figure] = []
        self.figures: list[Figure] = []  # all that are under the sprites, from the bottom up
        self.sprites = Sprites()
        self.labels: list[Label] = []
        self.edited = True  # something has come, gone or been painted since `apply_changes`
        self.edits = 0  # counts the times that it has
        self.layers = Layers()
        self.group = Group()  # the program's, to move and add to
        self.group.append(self.layers.group)
        # The world would keep a view that the program has dropped. One still in use comes back.
        space.observers = [other for other in space.observers if not isinstance(other, Drawing)]
        space.observers.append(self)

    def added(self, thing: Thing) -> None:
        self.edited = True
        self.additions += 1
        if self.panel and not self.additions % _ADDED_UNCHECKED:
            self.panel.note_growth(self.additions)

    def removed(self, thing: Thing) -> None:
        self.looks.pop(thing, None)
        self.edited = True
        self.removals += 1
        # A game that clears a level builds the next before the frame, and both might not fit.
        if self.removals >= _MOST_WAITING and self.edits:
            self.apply_changes()

    def moved(self, thing: Thing) -> None:
        part = self.scenery or self.lines
        if not (part and state_of(thing) in part.followed) and self.looks.get(thing, True):
            self.edited = True

    def look_of(self, thing: Thing, usual_color: int) -> Look | None:
        """None if it is hidden."""
        return self.looks[thing] if thing in self.looks else self.cache.look(usual_color)

    def add_label(self, label: Label) -> None:
        label.owner = self
        self.labels.append(label)
        self.layers.texts.append(label.group)
        self.touch(label)
        self.edited = True

    def need_lines(self) -> Lines:
        if self.lines is None:
            self.lines = need("tiltball.view.lines").Lines(self)
        return self.lines

    def need_camera(self) -> Camera:
        if self.camera is None:
            self.camera = need("tiltball.view.camera").Camera(self)
            self.enliven()
        return self.camera

    def enliven(self) -> None:
        if not self.lively:
            self.lively = self.edited = True

    def follow(self, frozen: bool) -> None:
        """Call once a frame. While `frozen`, trails keep their length."""
        if self not in self.space.observers:
            self.space.observers.append(self)
            for thing in list(self.looks):
                if not space_of(thing):
                    del self.looks[thing]
            self.edited = True
        if self.camera:
            self.camera.follow()
        if self.scenery:
            self.scenery.follow()
        if self.edited:
            self.apply_changes()
        if self.lines:
            self.lines.follow()
        if self.boxes:
            self.boxes.follow()
        if self.sand:
            self.sand.follow()
        if self.water:
            self.water.follow()
        if self.backdrop:
            self.backdrop.follow()
        if self.sprites.leaders and not frozen:
            need(TRAILS).move_up(self.sprites)

    def apply_changes(self) -> None:
        """Makes and drops sprites and figures. It is safe to repeat after a MemoryError."""
        space = self.space
        self.sprites.change(self)
        if self.sand or space.find_part("sand"):
            need("tiltball.view.sand").change(self)
        if self.water or space.find_part("water"):
            need("tiltball.view.water").change(self)
        if self.scenery is None and space.solids:
            self._load_for(space.solids.capsules + space.solids.areas)
        if space.find_part("joints"):
            self.need_lines()
        if self.boxes is None and space.find_part("rigid"):
            self.boxes = need("tiltball.view.boxes").Boxes(self)
        figures: list[Any] = self.backdrop.figures[:] if self.backdrop else []
        figures += [self.sand] if self.sand else []
        figures += [self.water] if self.water else []
        figures += self.marks
        for part in (self.scenery, self.lines, self.boxes):
            if part:
                figures += part.change()
        self.figures = figures
        self.edited = False
        self.removals = 0
        self.edits += 1
        self.cache.forget_unused(self)

    def _load_for(self, obstacles: list[Any]) -> None:
        """Scenery takes much heap. Hidden walls need none, and a drum of thin ones only lines."""
        shown = [each for each in obstacles if self.looks.get(each.handle, not each.is_area)]
        for shape in shown:
            look = self.looks.get(shape.handle)
            is_line = getattr(shape.mover, "turns", False) and not (look and look.own)
            if shape.radius or not is_line or is_needed(_SCENERY):
                self.scenery = need(_SCENERY).Scenery(self)
                return
        if shown:
            self.need_lines()

    def touch(self, figure: Figure) -> None:
        """Call it for a figure that has come, and before one changes."""
        if self.compositor:
            self.compositor.touch(figure)

    def changed(self, figure: Figure) -> None:
        if self.compositor:
            self.compositor.touch(figure)
        elif figure.layer is not None:
            try:
                figure.show(self.cache)
            except MemoryError:  # `attempt` allocates, so a frame goes without it
                attempt("drawing", figure.show, self.cache)

    def discard(self, item: Figure | Sprite) -> None:
        """Call it for one that is going."""
        self.edited = True
        if self.compositor:
            self.compositor.erase(item)
        elif item.layer is not None:
            self.layers.retire(item)

    def detach(self) -> None:
        """Stops hearing of the world's changes, until the next `follow`."""
        if self in self.space.observers:
            self.space.observers.remove(self)

    def release(self) -> None:
        """A stale word on a board's stack can keep this object. Emptied, it keeps little else."""
        self.detach()
        self.layers.clear(self)
        while len(self.group):
            self.group.pop()
        self.cache.made, self.looks = {}, {}
        self.layers, self.sprites = Layers(), Sprites()
        self.ground, self.marks, self.figures, self.labels = [], [], [], []
        self.backdrop = self.sand = self.water = self.scenery = None
        self.lines = self.boxes = self.camera = None
