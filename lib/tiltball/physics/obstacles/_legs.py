"""How each leg of a ball's move ends.

A leg ends where the ball touches a surface: it bounces, and the next leg is what is left of the
move, slid along that surface. Two surfaces that it touches at once make a corner, and answer
together.
"""

from __future__ import annotations

from .._constants import GROUND, ONE, PIXEL, const
from .._fixed import dot, normalize, rough_length, scale, unit
from .._impact import impact
from .._surfaces import Edge
from ._capsule import SUNK
from ._corner import bounce_together, sine_between_sides

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._bodies import Bodies
    from .._space import Space
    from .._surfaces import Surface
    from .regions import Area

# Two touches that are no further apart than this are at once.
_AT_ONCE = PIXEL // 32

# A first touch waits for the next step, which has room to find its partner, if it is too late in a
# move; or late, with less than _AT_ONCE left.
_TOO_LATE = ONE - ONE // 128
_LATE = ONE - ONE // 8

# Surfaces are parallel if the sine between them is under this: a tenth of a degree.
_PARALLEL = ONE // 512

# Just past the joint of two walls a ball touches a round end, whose normal is out by up to this.
_NEAR_A_JOINT = ONE // 16

# A corridor between two such may be narrower than the ball by this, for rounding, and let it slide.
_SQUEEZE = PIXEL // 4

# A ball that is squeezed out along a surface goes at most so many times as far as it was pressed.
MOST_LEVERAGE = const(4)


class Touch:
    """A ball against a surface."""

    def __init__(self, surface: Surface) -> None:
        self.surface = surface
        self.gap = self.nx = self.ny = 0
        self.speed = 0  # of the surface, along its normal
        self.vx = self.vy = self.spin = 0  # of the ball, as it came
        self.rebound = 0
        self.blocked_x = self.blocked_y = 0  # what the surface added to the move

    def is_passive(self) -> bool:
        return -SUNK < self.speed < SUNK and not self.surface.kick

    def note_ball(self, bodies: Bodies, ball: int) -> None:
        self.vx = bodies.vx[ball]
        self.vy = bodies.vy[ball]
        self.spin = bodies.spin[ball]

    def measure(self, bodies: Bodies, ball: int) -> None:
        self.gap = self.surface.gap(bodies.x[ball], bodies.y[ball], bodies.radius[ball])
        self.nx = unit.x
        self.ny = unit.y


class Legs:
    def __init__(self, space: Space, areas: list[Area]) -> None:
        self.space = space
        self.areas = areas
        self.rim = space.rim
        self.edges = space.edges
        self.arena = space.rim or space.edges
        self.bodies = space.bodies
        self.dx = self.dy = 0  # what is left of the move
        self.time = 0  # of the touch that ends this leg, as a share of it
        self.gap = 0  # that the slide is to close
        self.dragged = 0  # friction has changed the slide
        self.cornered = False  # the ball also touches the last surface, at an angle
        self.together = False  # and the two answer as one
        self.touch = Touch(space.edges.left)
        self.last_touch = Touch(space.edges.left)
        # A leg does not look for the surface that it slides along, or a corridor's other side.
        self.held: Surface | None = None
        self.beside: Surface | None = None

    def _reach(self, ball: int, surface: Surface) -> bool:
        """Takes the ball to a surface, and fills in the touch. False if that ends the move."""
        bodies = self.bodies
        touch = self.touch
        touch.surface = surface
        touch.rebound = 0
        flat_edge = type(surface) is Edge
        slid = 0
        if self.time:
            dx = scale(self.dx, self.time)
            dy = scale(self.dy, self.time)
            self.advance(ball, dx, dy)
            self.dx -= dx
            self.dy -= dy
            if (
                self.time > _LATE
                and self.held is None
                and not flat_edge
                and (self.time > _TOO_LATE or rough_length(self.dx, self.dy) < _AT_ONCE)
            ):
                return False
            slid = rough_length(dx, dy)
        touch.measure(bodies, ball)
        self.gap = touch.gap
        if surface is self.rim and touch.gap < -bodies.radius[ball] - PIXEL:
            return False  # the program put it out there
        if not flat_edge:
            bodies.touched[ball] = self.space.tick
            if not self.time and (touch.gap >= -SUNK or self.held is not None):
                self.gap = 0
        touch.speed = surface.mover.aim(ball, touch.nx, touch.ny) if surface.mover else 0
        self.cornered = self.together = False
        return self.held is None or self._compare_touches(ball, slid)

    def _compare_touches(self, ball: int, slid: int) -> bool:
        """Finds how this touch and the last stand to each other. False if they jam the ball."""
        bodies = self.bodies
        touch = self.touch
        last = self.last_touch
        last.measure(bodies, ball)
        if last.gap >= _AT_ONCE:
            return True
        opposed = last.nx * touch.nx + last.ny * touch.ny < 0
        sine = dot(last.ny, -last.nx, touch.nx, touch.ny)
        if opposed and _PARALLEL <= abs(sine) < _NEAR_A_JOINT:
            sine = sine_between_sides(last, touch)
        if abs(sine) >= _PARALLEL:
            self.cornered = True
            at_once = slid < _AT_ONCE or not last.rebound
            self.together = at_once and touch.is_passive() and last.is_passive()
        elif opposed:  # a corridor
            if last.gap + touch.gap < -_SQUEEZE:
                bodies.vx[ball] = bodies.vy[ball] = 0
                return False
            self.beside = self.held
            self.gap = 0
        return True

    def _leave_corner(self, ball: int) -> bool:
        """False if it can go no further: sliding along either would take it into the other."""
        touch = self.touch
        last = self.last_touch
        if touch.gap < -_AT_ONCE:
            self._back_out()
        elif dot(self.dx, self.dy, last.nx, last.ny) < -1:
            if not self.together and touch.is_passive() and last.is_passive():
                last.note_ball(self.bodies, ball)
                touch.rebound += bounce_together(self.space, ball, last, touch)
            return False
        return True

    def _answer(self, ball: int) -> None:
        """Bounces the ball, and slides what is left of its move."""
        bodies = self.bodies
        gap = self.gap
        together = self.together
        touch = self.touch
        last = self.last_touch
        if together:
            self.dx -= last.blocked_x
            self.dy -= last.blocked_y
        nx = touch.nx
        ny = touch.ny
        depth = -dot(self.dx, self.dy, nx, ny) - gap
        if depth < 0:
            depth = 0
        if together:
            touch.vx = last.vx
            touch.vy = last.vy
            touch.spin = last.spin
            touch.rebound = bounce_together(self.space, ball, last, touch)
        else:
            touch.note_ball(bodies, ball)
            touch.rebound = impact(self.space, touch.surface, GROUND, ball, nx, ny, depth)
            if touch.surface.mover or touch.surface.kick:
                self.space.note_speed(ball)
        # Friction acts all through the move of a ball that lies on the surface.
        self.dragged = dragged = 0 if touch.rebound else bodies.spin[ball] - touch.spin
        if dragged:
            dragged = scale(dragged, ONE - self.time) >> 1 + self.space.halvings
            nx, ny = dot(depth, dragged, nx, ny), dot(-dragged, depth, nx, ny)
        else:
            nx = nx and scale(depth, nx)
            ny = ny and scale(depth, ny)
        self.dx += nx
        self.dy += ny
        # A ball that has sunk in must get out, whatever else it meets.
        touch.blocked_x = nx if gap >= -SUNK else 0
        touch.blocked_y = ny if gap >= -SUNK else 0

    def _back_out(self) -> None:
        """A ball that has sunk into the second surface leaves along the first."""
        touch = self.touch
        last = self.last_touch
        sine = dot(last.ny, -last.nx, touch.nx, touch.ny)
        way_out = -touch.gap * min(ONE // abs(sine), MOST_LEVERAGE)
        self.dx = scale(way_out, last.ny if sine > 0 else -last.ny)
        self.dy = scale(way_out, -last.nx if sine > 0 else last.nx)
        touch.blocked_x = touch.blocked_y = 0
        self.beside = self.held

    def advance(self, ball: int, dx: int, dy: int) -> None:
        bodies = self.bodies
        hits = self.space.hits
        if hits is not None:
            for area in self.areas:
                if area.is_entered(bodies.x[ball], bodies.y[ball], dx, dy):
                    hits.add(ball, area.handle, normalize(bodies.vx[ball], bodies.vy[ball]))
        bodies.x[ball] += dx
        bodies.y[ball] += dy
