"""An island: the balls that joints connect. They are solved together, and sleep together."""

from __future__ import annotations

from .._arena import confine
from .._constants import PIXEL, TOP_SPEED, const
from .._fixed import capped, divide, fraction, scale
from ._link import within
from ._strand import steady, tighten

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._space import Space
    from ._link import End, Link
    from ._surfaces import Surfaces
    from .springs import Coil

_PASSES = const(8)  # at most; a pendulum takes one, and a swinging chain two or three
_TOLERANCE = PIXEL // 256  # a smaller error in a length is not worth another pass

# An error up to this is undone through the velocities. A larger one would be a source of energy
# there, so the balls are put right, in up to so many rounds.
_SLOP = PIXEL // 4
_ROUNDS = const(8)
_JUMP = 2 * PIXEL  # a ball that is put this far in a round leaves its pile

_RATTLE = const(20)  # px/s; at three swings a second, that is a pixel to each side


class Island:
    def __init__(self, space: Space, surfaces: Surfaces) -> None:
        self.space = space
        self.surfaces = surfaces
        self.ends: list[End] = []  # the balls'
        self.coils: list[Coil] = []
        self.links: list[Link] = []  # the rods and ropes
        self.strands: list[list[Link]] = []  # the same, sorted into runs

    def constrain(self) -> None:
        """Foresees each ball's move, corrects that, and gives it the velocity that will make it."""
        space = self.space
        gx = space.gx
        gy = space.gy
        for end in self.ends:
            end.dx = end.body.vx + gx
            end.dy = end.body.vy + gy
        for coil in self.coils:
            coil.tug(gx, gy)
        surfaces = self.surfaces
        surfaces.clear()
        for end in self.ends:
            end.dx = capped(end.dx)
            end.dy = capped(end.dy)
            if end.body.kind.has_drag:
                loss_x, divisor_x, loss_y, divisor_y = end.body.kind.drag
                end.dx -= divide(end.dx * loss_x, divisor_x)
                end.dy -= divide(end.dy * loss_y, divisor_y)
            surfaces.find(end, True)
        for link in self.links:
            excess = link.measure()
            # No faster than gravity could undo it, or each nudge in a knot would add energy.
            undone = within(excess, 2 * space.pull + _TOLERANCE) if abs(excess) <= _SLOP else 0
            link.target = link.length + excess - undone or _SLOP
        self._solve(True)
        for link in self.links:
            link.taut = link.tension > 0

        for end in self.ends:
            body = end.body
            x = capped(end.dx)
            y = capped(end.dy)
            if body.kind.has_drag:
                loss_x, divisor_x, loss_y, divisor_y = body.kind.drag
                x += divide(x * loss_x, divisor_x - loss_x)
                y += divide(y * loss_y, divisor_y - loss_y)
            body.vx = capped(x - gx)
            body.vy = capped(y - gy)
            body.touched = space.tick
            if body.bonds and space.note_speed(body) > space.safe_speed:
                space.detach(body)  # as any ball that is too fast for the contacts' products

    def note_stirring(self) -> None:
        """Keeps awake what swings. The checks for sleep could fall on one point of every swing."""
        space = self.space
        least = rattle = PIXEL // space.rate  # 1 px/s
        for end in self.ends:
            if end.body.jostled:  # a knot can rattle on the spot for ever, and may sleep
                rattle = max(_RATTLE * least, 2 * space.pull)
                break
        for end in self.ends:
            body = end.body
            if not (-least < body.vx < least and -least < body.vy < least):
                body.calm = 0
                if not (-rattle < body.vx < rattle and -rattle < body.vy < rattle):
                    body.stay = 0

    def restore(self) -> None:
        """Puts right the lengths that a hit or the program has spoilt, without adding speed."""
        space = self.space
        for _ in range(_ROUNDS):
            worst = 0
            for link in self.links:
                worst = max(worst, abs(link.measure()))
            if worst <= _SLOP:
                return
            self.surfaces.clear()
            for end in self.ends:
                end.dx = end.dy = 0
                self.surfaces.find(end, False)
            for link in self.links:
                link.target = link.length
            self._solve(False)
            worst = min(2 * worst, TOP_SPEED)
            for end in self.ends:
                body = end.body
                # A nearly straight strand can ask for far more than its error.
                share = fraction(worst, max(worst, abs(end.dx), abs(end.dy)))
                x = scale(end.dx, share)
                y = scale(end.dy, share)
                if body.bonds and abs(x) + abs(y) > _JUMP:
                    space.detach(body)
                if space.solids is not None and body.kind.collides:
                    space.solids.sweep(body, x, y)
                else:
                    body.x += x
                    body.y += y
                    confine(space, body)

    def _solve(self, moving: bool) -> None:
        for link in self.links:
            link.tension = link.steadying = 0
        for count in range(_PASSES):
            again = False
            for strand in self.strands:
                if tighten(strand, _TOLERANCE if count else 0, not count):
                    again = steady(strand) or again or len(self.links) > 1
            if not (self.surfaces.press(_TOLERANCE) or again):
                return
