"""Walls that turn about a pivot. It is loaded for a world's first `turn_to` or `spin`."""

from __future__ import annotations

from tiltball._loading import need

from . import _arguments as arguments
from ._constants import DEGREE, ONE, PIXEL, TOP_PIXELS, TOUCHING, const
from ._fixed import cosine, divide, dot, fraction, normalize, scale, sine, unit
from .movers import Mover

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .obstacles._capsule import Capsule
    from .obstacles._store import Obstacles

# Degrees in a step. A ball that is struck is carried along a tangent, which must still clear it.
_MOST_TURN = const(45)

# Seen from the wall, a ball moves on an arc. That is searched as chords of at most this angle,
# which stray from it by 1/400 of its radius.
_LONGEST_CHORD = 8 * DEGREE

# A rate of turn, in radians a step, is a share with so many more bits: it may be very small.
_FINE = const(3)

_DEGREES_A_RADIAN = const(57)  # rounded down, so that a limit errs on the slow side


class Turner(Mover):
    """Angles are kept times the world's rate, so that a step adds the speed itself, exactly."""

    turns = True

    def __init__(self, obstacles: Obstacles, capsule: Capsule) -> None:
        super().__init__(obstacles, capsule)
        self.rate = obstacles.space.rate
        self.circle = 360 * DEGREE * self.rate
        run, rise = capsule.x2 - capsule.x1, capsule.y2 - capsule.y1
        x, y = capsule.pivot or (run >> 1, rise >> 1)
        self.pivot_x = capsule.x1 + x
        self.pivot_y = capsule.y1 + y
        self.arm = max(normalize(x, y), normalize(x - run, y - rise))
        angle = _angle_of(capsule.along_x, capsule.along_y)
        self.angle = angle * self.rate
        # From the first end to the pivot: along the wall, and across it.
        normalize(cosine(angle), sine(angle))
        self.behind = dot(x, y, unit.x, unit.y)
        self.aside = dot(y, -x, unit.x, unit.y)
        self.cosine, self.sine = ONE, 0  # of `turned`
        self.speed = 0  # signed
        self.left = 0  # to turn, or -1 for ever
        self.turned = 0  # in this step, as a plain angle
        self.radians = 0  # a step, while it turned
        self.reach = 0  # its `way`, while it turns
        self.is_alone = False
        # No point may pass the top speed.
        fastest = TOP_PIXELS * _DEGREES_A_RADIAN * self.rate // (self.arm // PIXEL + 1)
        self.fastest = min(fastest, _MOST_TURN * self.rate)

    def degrees(self) -> float:
        angle = self.angle if self.angle <= self.circle // 2 else self.angle - self.circle
        return angle / (DEGREE * self.rate)

    def turn_to(self, angle: float, speed: float) -> None:
        way = (arguments.angle(angle) % (360 * DEGREE) * self.rate - self.angle) % self.circle
        size = round(arguments.checked("speed", speed, 0, self.fastest) * DEGREE)
        if way > self.circle // 2:
            self._start(-size, self.circle - way)
        else:
            self._start(size, way)

    def spin(self, speed: float) -> None:
        size = round(arguments.checked("speed", speed, -self.fastest, self.fastest) * DEGREE)
        self._start(size, -1)

    def move_to(self, x: int, y: int) -> None:
        self.pivot_x += x - (self.capsule.x1 + self.capsule.x2 >> 1)
        self.pivot_y += y - (self.capsule.y1 + self.capsule.y2 >> 1)
        Mover.move_to(self, x, y)

    def leave(self) -> None:
        Mover.leave(self)
        self.left = 0

    def is_moving(self) -> bool:
        return self.left != 0

    def begin_step(self) -> bool:
        moving = Mover.begin_step(self)
        self.is_alone = False
        if not self.left:
            self._note_turn(0)
            self.radians = 0
            return moving
        size = abs(self.speed)
        if self.left > 0:
            size = min(size, self.left)
            self.left -= size
        before = self.angle
        after = before + (size if self.speed > 0 else -size)
        self.angle = after % self.circle
        self._note_turn(after // self.rate - before // self.rate)
        # A unit of angle is 143/32 of a share's unit, in radians.
        self.radians = divide(self.speed * 143 << _FINE, 32 * self.rate)

        capsule = self.capsule
        normalize(cosine(self.angle // self.rate), sine(self.angle // self.rate))
        capsule.along_x = unit.x
        capsule.along_y = unit.y
        x = self.pivot_x - dot(self.behind, -self.aside, unit.x, unit.y)
        y = self.pivot_y - dot(self.aside, self.behind, unit.x, unit.y)
        end_x = x + scale(capsule.length, unit.x)
        end_y = y + scale(capsule.length, unit.y)
        self.reach = Mover.way(self) + (scale(self.arm, abs(self.radians)) >> _FINE)
        self.is_alone = not self.place(x, y, end_x, end_y, self.reach)
        return True

    def state(self) -> Iterator[int]:
        yield from Mover.state(self)
        yield from (self.pivot_x, self.pivot_y, self.behind, self.aside)
        yield from (self.angle, self.speed, self.left)

    def way(self) -> int:
        return self.reach if self.radians else Mover.way(self)

    def aim(self, ball: int, nx: int, ny: int) -> int:
        return self._aim(ball, nx, ny) if self.left else Mover.aim(self, ball, nx, ny)

    def gap_before(self, ball: int) -> int:
        bodies = self.bodies
        self.see(bodies.x[ball], bodies.y[ball], 0)
        gap = self.capsule.gap(unit.x, unit.y, self.bodies.radius[ball])
        _rotate(unit.x, unit.y, self.cosine, -self.sine)
        return gap

    def strike(self, ball: int) -> None:
        bodies = self.bodies
        # Most that are within its box are far from its line.
        capsule = self.capsule
        x = capsule.x1 - bodies.x[ball]
        across = dot(bodies.y[ball] - capsule.y1, x, capsule.along_x, capsule.along_y)
        if abs(across) > capsule.radius + bodies.radius[ball] + self.way() + TOUCHING:
            return
        chords = abs(self.turned) // _LONGEST_CHORD + 1
        self.see(bodies.x[ball], bodies.y[ball], 0)
        x = unit.x
        y = unit.y
        for chord in range(1, chords + 1):
            self.see(bodies.x[ball], bodies.y[ball], chord * ONE // chords)
            dx = unit.x - x
            dy = unit.y - y
            time = self.capsule.touch(x, y, dx, dy, self.bodies.radius[ball])
            if time >= 0:
                # How far the wall, where it ends, has gone past the ball.
                x += scale(dx, time) - self.bodies.x[ball]
                y += scale(dy, time) - self.bodies.y[ball]
                depth = dot(x, y, unit.x, unit.y)
                self._strike_at(ball, ((chord - 1) * ONE + time) // chords, depth)
                return
            x += dx
            y += dy

    def _strike_at(self, ball: int, time: int, depth: int) -> None:
        """`unit` is the normal as the wall ends the step. It met the ball at `time`."""
        later = scale(self.turned, ONE - time)
        slant = cosine(later)
        _rotate(unit.x, unit.y, slant, -sine(later))
        normalize(unit.x, unit.y)
        nx = unit.x
        ny = unit.y
        depth += scale(depth, fraction(ONE - slant, slant))
        self.push(ball, nx, ny, self._aim(ball, nx, ny), depth)

    def _start(self, speed: int, way: int) -> None:
        space = self.obstacles.space
        if abs(self.aside) > TOUCHING and not space.find_part("drums"):
            need("tiltball.physics.drums").Drums(space)
        self.take_over()
        capsule = self.capsule
        capsule.skew = 0  # from now on its ends are found from its direction
        capsule.along_x = capsule.along_x  # a step must not be the first to store these
        capsule.along_y = capsule.along_y
        self.speed = speed
        self.left = way if speed else 0
        if self.left:
            self.set_off()

    def _aim(self, ball: int, nx: int, ny: int) -> int:
        radius = self.bodies.radius[ball]
        x = self.bodies.x[ball] - scale(radius, nx) - self.pivot_x
        y = self.bodies.y[ball] - scale(radius, ny) - self.pivot_y
        self.capsule.vx = vx = self.vx - (scale(y, self.radians) >> _FINE)
        self.capsule.vy = vy = self.vy + (scale(x, self.radians) >> _FINE)
        return dot(vx, vy, nx, ny)

    def see(self, x: int, y: int, time: int) -> None:
        if time == ONE:
            unit.x = x
            unit.y = y
            return
        x -= self.pivot_x
        y -= self.pivot_y
        if time:
            angle = scale(self.turned, ONE - time)
            x += scale(self.vx, ONE - time)
            y += scale(self.vy, ONE - time)
            _rotate(x, y, cosine(angle), sine(angle))
        else:
            _rotate(x + self.vx, y + self.vy, self.cosine, self.sine)
        unit.x += self.pivot_x
        unit.y += self.pivot_y

    def _note_turn(self, angle: int) -> None:
        if angle != self.turned:
            self.turned = angle
            self.cosine = cosine(angle)
            self.sine = sine(angle)


def _rotate(x: int, y: int, cosine: int, sine: int) -> None:
    """Clockwise on the screen. The result is left in `unit`."""
    unit.x = dot(x, -y, cosine, sine)
    unit.y = dot(x, y, sine, cosine)


def _angle_of(x: int, y: int) -> int:
    """Of a unit vector, by bisection: a board's own `atan2` differs from a desktop's."""
    if y < 0:
        return -_angle_of(x, -y) % (360 * DEGREE)
    low = 0
    high = 180 * DEGREE
    while low < high:
        middle = (low + high) // 2
        # Whether the vector is past the half-way point to the next angle.
        if y * (cosine(middle) + cosine(middle + 1)) > x * (sine(middle) + sine(middle + 1)):
            low = middle + 1
        else:
            high = middle
    return low
