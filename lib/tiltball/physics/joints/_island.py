"""An island: the balls that joints connect. They are solved together, and sleep together."""

from __future__ import annotations

from .._constants import PIXEL, TOP_SPEED, const
from .._fixed import capped, fraction, normalize, scale, unit, within
from ._strand import steady, tighten

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..contacts._solver import Contacts
    from ._link import Link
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
    def __init__(self, contacts: Contacts, balls: list[int]) -> None:
        self.space = contacts.space
        self.bodies = contacts.bodies
        self.contacts = contacts
        self.balls = balls
        self.kept = [0] * (2 * len(balls))  # room to swap their velocities for moves
        self.coils: list[Coil] = []
        self.links: list[Link] = []  # the rods and ropes
        self.strands: list[list[Link]] = []  # the same, sorted into runs

    def tighten(self) -> None:
        """Corrects the velocities, so that the rods will have their lengths after the move."""
        space = self.space
        for link in self.links:
            excess = link.measure()
            # No faster than gravity could undo it, or each nudge in a knot would add energy.
            undone = within(excess, 2 * space.pull + _TOLERANCE) if abs(excess) <= _SLOP else 0
            link.target = link.length + excess - undone or _SLOP
        self._solve(True)
        if self._brake():
            self.tighten_again()
        for link in self.links:
            link.taut = link.tension > 0
        self.limit_speeds()
        for ball in self.balls:
            self.bodies.touched[ball] = space.tick

    def tighten_again(self) -> bool:
        """After something else has changed the velocities. False if they were still right."""
        self.limit_speeds()
        changed = False
        for strand in self.strands:
            changed = tighten(strand, _TOLERANCE, False) or changed
        self.limit_speeds()
        return changed

    def note_stirring(self) -> None:
        """Keeps awake what swings. The checks for sleep could fall on one point of every swing."""
        bodies = self.bodies
        least = rattle = PIXEL // bodies.rate  # 1 px/s
        # A knot can rattle on the spot for ever, and so can more rods than the balls need.
        knotted = len(self.links) > len(self.balls) and bodies.kind[self.balls[0]].has_drag
        for ball in self.balls:
            knotted = knotted or bodies.jostled[ball]
        if knotted:
            rattle = max(_RATTLE * least, 2 * self.space.pull)
        for ball in self.balls:
            vx = bodies.vx[ball]
            vy = bodies.vy[ball]
            if not (-least < vx < least and -least < vy < least):
                bodies.calm[ball] = 0
                if not (-rattle < vx < rattle and -rattle < vy < rattle):
                    bodies.stay[ball] = 0

    def restore(self) -> None:
        """Puts right the lengths that a hit or the program has spoilt, without adding speed."""
        for _ in range(_ROUNDS):
            worst = 0
            for link in self.links:
                worst = max(worst, abs(link.measure()))
                link.target = link.length
            if worst <= _SLOP:
                return
            self._find_moves()
            worst = min(2 * worst, TOP_SPEED)
            for number in range(len(self.balls)):
                ball = self.balls[number]
                x = self.kept[2 * number]
                y = self.kept[2 * number + 1]
                # A nearly straight strand can ask for far more than its error.
                share = fraction(worst, max(worst, abs(x), abs(y)))
                x = scale(x, share)
                y = scale(y, share)
                if abs(x) + abs(y) > _JUMP:
                    self.space.detach(ball)
                self.space.shift(ball, x, y)

    def _brake(self) -> bool:
        """False if none of them has any braking."""
        bodies = self.bodies
        braked = False
        for ball in self.balls:
            if bodies.kind[ball].braking:
                braked = True
                left = normalize(bodies.vx[ball], bodies.vy[ball]) - bodies.kind[ball].braking
                bodies.vx[ball] = scale(left, unit.x) if left > 0 else 0
                bodies.vy[ball] = scale(left, unit.y) if left > 0 else 0
        return braked

    def _find_moves(self) -> None:
        """Solves as if the balls stood still, and leaves the moves that they need in `kept`."""
        for at in range(len(self.kept)):
            self.kept[at] = 0
        self._swap_velocities()
        self.contacts.end = self.contacts.pairs  # this step's surfaces have done their work
        self._solve(False)
        self._swap_velocities()

    def _swap_velocities(self) -> None:
        vx, vy, kept = self.bodies.vx, self.bodies.vy, self.kept
        for number in range(len(self.balls)):
            ball = self.balls[number]
            vx[ball], kept[2 * number] = kept[2 * number], vx[ball]
            vy[ball], kept[2 * number + 1] = kept[2 * number + 1], vy[ball]

    def _solve(self, moving: bool) -> None:
        """A joint can press a ball to a surface far harder than gravity does. The move would take
        that for a hit, so the surface has a contact, and pushes back between the passes."""
        contacts = self.contacts
        start = contacts.end
        for ball in self.balls:
            contacts.lean(ball, moving)
        for link in self.links:
            link.tension = link.steadying = 0
        for count in range(_PASSES):
            again = False
            for strand in self.strands:
                if tighten(strand, _TOLERANCE if count else 0, not count):
                    again = steady(strand) or again or len(self.links) > 1
            if not (self._press_surfaces(start, moving) or again):
                return

    def _press_surfaces(self, start: int, moving: bool) -> bool:
        """False if the load on them has all but stopped changing."""
        contacts = self.contacts
        if contacts.end == start:
            return False
        change = 0
        for row in range(start, contacts.end):
            change -= contacts.impulse[row]
            ball = contacts.second[row]  # the solver's products fit only up to the top speed
            self.bodies.vx[ball] = capped(self.bodies.vx[ball])
            self.bodies.vy[ball] = capped(self.bodies.vy[ball])
        contacts.kernels.press(contacts, start, contacts.end, moving)
        for row in range(start, contacts.end):
            change += contacts.impulse[row]
        return abs(change) > _TOLERANCE

    def limit_speeds(self) -> None:
        bodies = self.bodies
        for ball in self.balls:
            bodies.vx[ball] = capped(bodies.vx[ball])
            bodies.vy[ball] = capped(bodies.vy[ball])
            if bodies.bonds[ball]:
                self.contacts.slow_down(ball)
