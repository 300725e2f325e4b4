"""What a program holds of a body: the same state, in pixels and seconds."""

from __future__ import annotations

from . import _arguments as arguments
from ._fixed import ONE, PIXEL, divide, part, rough_length, sine

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._state import Body, Space


class Handle:
    """A ball or a box. After its removal it can still be read."""

    def __init__(self, space: Space, body: Body) -> None:
        self._space: Space | None = space
        self._body = body
        self._rate = space.rate

    @property
    def x(self) -> float:
        return self._body.x / PIXEL

    @x.setter
    def x(self, value: float) -> None:
        x = arguments.length("x", value, 0, self._home().size[0])
        self._disturb()
        self._body.x = x

    @property
    def y(self) -> float:
        return self._body.y / PIXEL

    @y.setter
    def y(self, value: float) -> None:
        y = arguments.length("y", value, 0, self._home().size[1])
        self._disturb()
        self._body.y = y

    @property
    def vx(self) -> float:
        return self._body.vx * self._rate / PIXEL

    @vx.setter
    def vx(self, value: float) -> None:
        self._set_velocity(arguments.velocity("vx", value, self._rate), self._body.vy)

    @property
    def vy(self) -> float:
        return self._body.vy * self._rate / PIXEL

    @vy.setter
    def vy(self, value: float) -> None:
        self._set_velocity(self._body.vx, arguments.velocity("vy", value, self._rate))

    @property
    def elasticity(self) -> float:
        return self._body.elasticity / ONE

    @elasticity.setter
    def elasticity(self, value: float) -> None:
        self._home()
        self._body.elasticity = arguments.share("elasticity", value)

    def launch(self, angle: float, speed: float) -> None:
        """Sets the velocity. 0 degrees is to the right, and -90 is up."""
        heading = arguments.angle(angle)
        size = divide(arguments.length("speed", speed, 0, 24 * self._rate), self._rate)
        self._set_velocity(scaled(size, sine(heading + 90 * 64)), scaled(size, sine(heading)))

    def push(self, vx: float, vy: float) -> None:
        """Adds to the velocity, whatever the mass. The sum is capped at the top speed."""
        top = 24 * PIXEL
        x = self._body.vx + arguments.velocity("vx", vx, self._rate)
        y = self._body.vy + arguments.velocity("vy", vy, self._rate)
        self._set_velocity(max(-top, min(x, top)), max(-top, min(y, top)))

    def _set_velocity(self, vx: int, vy: int) -> None:
        space = self._home()
        body = self._disturb()
        body.vx = vx
        body.vy = vy
        space.pace = max(space.pace, rough_length(vx, vy))

    def _home(self) -> Space:
        if self._space is None:
            raise ValueError("this body was removed from its world")
        return self._space

    def _disturb(self) -> Body:
        """Wakes the body and its pile, and takes it out of that pile."""
        space = self._home()
        body = self._body
        space.wake(body)
        if body.kind.collides and space.crowd:
            space.crowd.pile.unlink(body)
            body.jostled = False
        return body

    def _leave(self, space: Space) -> None:
        body = self._disturb()
        if body.kind.collides and space.crowd:
            space.crowd.remove(body)
        body.awake = False
        space.drop_sleepers(body.kind)
        space.bodies.remove(body)


class Ball(Handle):
    @property
    def radius(self) -> float:
        return self._body.kind.radius / PIXEL

    @property
    def mass(self) -> float:
        return self._body.mass / 256


class Box(Handle):
    @property
    def width(self) -> float:
        return self._body.kind.half_width * 2 / PIXEL

    @property
    def height(self) -> float:
        return self._body.kind.half_height * 2 / PIXEL


def scaled(size: int, share: int) -> int:
    """Like `part`, but alike for both signs of the share."""
    return part(size, share) if share >= 0 else -part(size, -share)
