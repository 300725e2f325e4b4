"""Springs. They are loaded for a world's first."""

from __future__ import annotations

from .._constants import ONE, PIXEL, SHARE_BITS, TOP_SPEED, const
from .._fixed import divide, dot, fraction, scale
from ._link import Link, within

_PI = const(51472)  # as a share

# A stretch and an impulse past these act as these, so that the products and the sums fit.
_FURTHEST = 1024 * PIXEL
_HARDEST = 3 * TOP_SPEED

# Whole steps blow up once stiffness + 2 * damping reaches 4, summed over the springs that share
# a ball. One spring alone never passes this.
_MOST_LOAD = 3 * ONE


class Coil(Link):
    """A spring. Its pull is a change of the ends' relative speed, so their masses do not matter."""

    is_spring = True

    def tune(self, frequency: int, damping: int, rate: int) -> None:
        """`frequency` is in 1/PIXEL of a swing a second, and `damping` is a share.

        A spring that turns by w radians a step has the stiffness w^2 in the textbook. In whole
        steps that swings too fast, and (2 sin(w/2))^2 is exact. Likewise damping * sin(w) makes
        1 exactly critical.
        """
        half = divide(scale(2 * frequency, _PI >> 1), rate)  # w/2, as a length
        square = (half >> 1) * (half >> 1) >> SHARE_BITS
        # Taylor's series, since `sine` is too coarse for small angles.
        chord = scale(half, ONE - scale(square, ONE - square // 20) // 6)  # 2 sin(w/2), as a share
        cosine = ONE - scale(square, ONE - square // 12) // 2
        loss = scale(scale(chord, cosine), damping)
        # The stiffness is kept as two factors, since it can be far less than one unit of a share.
        self.chord = chord
        self.stiffness = chord * ONE // (ONE + loss)
        self.damping = 2 * fraction(loss, ONE + loss)
        self.load = scale(self.chord, self.stiffness) + 2 * self.damping
        self.strength = ONE

    def tug(self, gx: int, gy: int) -> None:
        stretch = within(self.measure(), _FURTHEST)
        a = self.a.body
        b = self.b.body
        vx = b.vx - a.vx
        vy = b.vy - a.vy
        if not b.mass:
            # Damping acts on the speed half-way through the step, or the ball would hang too low.
            vx -= gx >> 1
            vy -= gy >> 1
        impulse = scale(scale(stretch, self.chord), self.stiffness)
        if self.damping:
            impulse += scale(dot(vx, vy, self.nx, self.ny), self.damping)
        if self.strength < ONE:
            impulse = scale(impulse, self.strength)
        self.pull(within(impulse, _HARDEST), self.nx, self.ny)

    def state(self) -> tuple[int, ...]:
        return self.length, self.chord, self.stiffness, self.damping


def share_load(coils: list[Coil]) -> None:
    """Weakens the springs that together would be too stiff for whole steps."""
    loads = {end: 0 for coil in coils for end in (coil.a, coil.b)}
    for coil in coils:
        loads[coil.a] += scale(coil.load, coil.share)
        loads[coil.b] += scale(coil.load, ONE - coil.share)
    for coil in coils:
        load = loads[coil.a] + loads[coil.b]
        coil.strength = fraction(_MOST_LOAD, load) if load > _MOST_LOAD else ONE
