"""Draws pegs, walls and regions. Loaded only for a world that has any."""

from __future__ import annotations

from displayio import Group
from micropython import const

from ..._loading import need
from ...physics._constants import PIXEL_BITS
from ...physics._handles import space_of, state_of
from ...physics.obstacles import Region
from ._capsules import box_of, outline_of
from ._pieces import make_piece
from ._sheet import Sheet

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...physics._handles import Thing
    from ...physics.obstacles._store import Obstacles
    from .._drawing import Drawing
    from .._seam import Way
    from .._sprites import Look
    from ..turning import TurningPiece
    from ._capsules import Shape
    from ._pieces import Pictures, Piece

_PLAIN = const(0x90A0B0)
_SMALL_WORLD = const(128 * 128)  # pixels; its sheet takes 2 KB
_LARGE_PIECE = const(80 * 80)  # pixels
_FEW = const(4)


class Scenery:
    def __init__(self, drawing: Drawing) -> None:
        self.group = Group()
        self.sheet: Sheet | None = None
        self._drawing = drawing
        self._pieces: dict[Shape, Piece | TurningPiece] = {}
        self.turning: list[TurningPiece] = []  # the pieces that are painted in each frame
        self._fresh = True

    def show_on(self, way: Way | None) -> None:
        if self.sheet:
            self.sheet.show_on(way)
        if way:
            by_tiles = {id(piece.layer): piece for piece in self._pieces.values()}
            for index in range(len(self.group)):  # from the bottom up
                if id(self.group[index]) in by_tiles:
                    by_tiles[id(self.group[index])].show_on(way)

    def catch_up(self) -> None:
        """Finds what has gone or moved while the drawing did not listen."""
        changes = self._drawing.changes
        for shape in self._pieces:
            self.move(shape)
            changes.setdefault(shape.handle)
        sheet = self.sheet
        for shape in sheet.outlines if sheet else ():
            if not (sheet and sheet.holds(shape) and space_of(shape.handle)):
                changes.setdefault(shape.handle)
        self._fresh = True

    def move(self, shape: Shape) -> bool:
        """False if it has no piece yet that can follow it."""
        piece = self._pieces.get(shape)
        if piece is None or (piece.picture and _turns(shape)):
            return False
        piece.move(shape, self._drawing.way)
        return True

    def change(self, changes: dict[Thing, Look | None], obstacles: Obstacles) -> None:
        """`changes` is the drawing's. The first time, every obstacle is new."""
        erased = self._drop(changes)
        sheet = self.sheet
        if sheet and erased:
            sheet.erase(erased)
        plain = []
        pictures = None
        shapes = obstacles.areas + obstacles.capsules
        ids = {id(thing) for thing in changes}  # a board is slow to hash an object
        for shape in shapes if self._fresh else [it for it in shapes if id(it.handle) in ids]:
            thing = shape.handle
            if not (shape in self._pieces or (sheet and shape in sheet.outlines)):
                look = changes.get(thing)
                if not look and isinstance(thing, Region):
                    continue
                # What has just come off the sheet has moved, and will again.
                if not look and shape not in erased and self._suits_sheet(shape):
                    plain.append(shape)
                else:
                    pictures = self._add_piece(shape, look, pictures)
        if plain and not sheet and self._is_worth_a_sheet(plain):
            sheet = self._add_sheet()
        for shape in plain:
            if sheet:
                sheet.add(shape, outline_of(shape))
            else:
                pictures = self._add_piece(shape, None, pictures)
        self._fresh = False

    def _drop(self, changes: dict[Thing, Look | None]) -> list[Shape]:
        """Drops the pieces that no longer fit, and returns what must come off the sheet."""
        drawing = self._drawing
        erased = []
        for thing, look in changes.items():
            shape = state_of(thing)
            piece = self._pieces.get(shape)
            if piece and not (space_of(thing) and look in (None, piece.look) and self.move(shape)):
                drawing.retire(self.group, self._pieces.pop(shape).layer)
                self.turning = [other for other in self.turning if other is not piece]
                changes[thing] = look or piece.look
                if drawing.way:
                    drawing.way.remove(piece)
            elif self.sheet and shape in self.sheet.outlines:
                # In one bit, a colour alone changes nothing.
                same = (
                    drawing.cache.mono and look and not (look.hollow or look.bitmap or look.palette)
                )
                if not (same and space_of(thing) and self.sheet.holds(shape)):
                    erased.append(shape)
        return erased

    def _is_small_oled(self) -> bool:
        space = self._drawing.space
        area = (space.width >> PIXEL_BITS) * (space.height >> PIXEL_BITS)
        return self._drawing.cache.mono and area <= _SMALL_WORLD

    def _suits_sheet(self, shape: Shape) -> bool:
        """A large sheet takes 7 KB, and saves that only on slanted walls."""
        return (shape.x1 != shape.x2 and shape.y1 != shape.y2) or self._is_small_oled()

    def _is_worth_a_sheet(self, shapes: list[Shape]) -> bool:
        """A new sheet is drawn all over, which would hold up a game for the sake of one wall."""
        if len(shapes) > _FEW or (not self._drawing.edits and self._is_small_oled()):
            return True
        boxes = [box_of(outline_of(shape)) for shape in shapes]
        return any((right - left) * (low - top) > _LARGE_PIECE for left, top, right, low in boxes)

    def _add_sheet(self) -> Sheet:
        drawing = self._drawing
        width, height = drawing.space.width >> PIXEL_BITS, drawing.space.height >> PIXEL_BITS
        self.sheet = sheet = Sheet(width, height, drawing.cache.palette(_PLAIN))
        self.group.insert(0, sheet.layer)
        sheet.show_on(drawing.way)
        return sheet

    def _add_piece(self, shape: Shape, look: Look | None, pictures: Pictures | None) -> Pictures:
        """Pieces of one shape share a picture. Returns those in use, for the next call."""
        cache = self._drawing.cache
        if pictures is None:
            used = [piece.picture for piece in self._pieces.values()]
            pictures = {picture.key: picture for picture in used if picture}
        look = look or cache.look(_PLAIN)
        palette = look.palette or cache.palette(look.color)
        if _turns(shape) and not look.bitmap:
            space = self._drawing.space
            piece = need("tiltball.view.turning").TurningPiece(space, shape, look, palette)
            self.turning.append(piece)
        else:
            piece = make_piece(shape, look, palette, pictures)
        self._pieces[shape] = piece
        self.group.append(piece.layer)
        piece.show_on(self._drawing.way)
        return pictures


def _turns(shape: Shape) -> bool:
    return shape.mover is not None and shape.mover.turns
