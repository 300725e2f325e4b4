"""Springs. They are loaded for a world's first."""

from __future__ import annotations

from .._constants import ONE, PIXEL, SHARE_BITS, TOP_SPEED, const
from .._fixed import divide, dot, fraction, scale, within
from .._part import Part
from ._link import Link

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._island import Island
    from ._islands import Joints

_PI = const(51472)  # as a share

# A stretch and an impulse past these act as these, so that the products and the sums fit.
_FURTHEST = 1024 * PIXEL
_HARDEST = 3 * TOP_SPEED

# Whole steps blow up once stiffness + 2 * damping reaches 4, summed over the springs that share
# a ball. One spring alone never passes this.
_MOST_LOAD = 3 * ONE

# In the books of energy, lengths lose so many bits before they are multiplied.
_BOOK_BITS = const(7)
_BOOK_HALF = const(1 << _BOOK_BITS - 1)
_LONGEST_WAY = const(1 << 14)
_MOST_SURPLUS = const(1 << 28)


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
        self.along = self.across = self.speed = self.brake = 0  # of this step
        self.force = self.stretch = self.due = 0  # for the books
        self.open_books()

    def open_books(self) -> None:
        """The program has moved a ball, and what energy that gave is not the spring's to take."""
        self.known = self.surplus = 0  # for how many steps it has been watched

    def find_pull(self, gx: int, gy: int) -> int:
        """Works out this step's impulse, and returns its size."""
        old_x = self.nx
        old_y = self.ny
        stretch = within(self.measure(), _FURTHEST)
        nx = self.nx
        ny = self.ny
        vx = self.bodies.vx[self.b] - self.bodies.vx[self.a]
        vy = self.bodies.vy[self.b] - self.bodies.vy[self.a]
        speed = dot(vx, vy, nx, ny)
        self._keep_books(stretch, dot(old_x, old_y, nx, ny))
        self.force = along = self._limited(scale(scale(stretch, self.chord), self.stiffness))
        self.speed = speed
        self.brake = self._brake(speed - (along >> 1))
        along += self.brake
        self.across = 0
        if self.damping:
            if not self.b:
                # Damping acts on the speed half-way through the step, or it would hang too low.
                speed -= dot(gx, gy, nx, ny) >> 1
            along += self._limited(scale(speed, self.damping))
            # A spring that turns swings its stretch round, and damping resists that as it does any
            # change of the stretch. Without this, one of no length would orbit its anchor.
            part = fraction(abs(stretch), self.span) if abs(stretch) < self.span else ONE
            across = scale(scale(dot(vy, -vx, nx, ny), self.damping), scale(part, part))
            self.across = self._limited(across)
        self.along = along
        return abs(along)

    def apply_pull(self) -> None:
        self.pull(self.along, self.nx, self.ny)
        if self.across:
            self.pull(self.across, -self.ny, self.nx)

    def note_move(self) -> None:
        """Call it once all forces have acted, and before any impact."""
        vx = self.bodies.vx[self.b] - self.bodies.vx[self.a]
        vy = self.bodies.vy[self.b] - self.bodies.vy[self.a]
        speeds = self.speed + dot(vx, vy, self.nx, self.ny)  # twice their mean
        self.due += speeds
        self._book(-self.brake, speeds)

    def state(self) -> tuple[int, ...]:
        books = self.known, self.force, self.stretch, self.due, self.surplus, self.nx, self.ny
        return (self.length, self.chord, self.stiffness, self.damping) + books

    def _limited(self, impulse: int) -> int:
        return within(scale(impulse, self.strength) if self.strength < ONE else impulse, _HARDEST)

    def _keep_books(self, stretch: int, cosine: int) -> None:
        """Adds up the energy that it has made: the work that it did, less what it gave up.

        Along a line, whole steps make none. They do when a stiff spring turns, or a bounce puts
        its ball back. The stretch is then not what was `due` from the speeds that it worked on.
        """
        if self.known < 2:
            self.known += 1
        else:
            self._book(self.force, scale(stretch, cosine) - self.due)
        self.due = scale(self.stretch, cosine)
        self.stretch = stretch

    def _book(self, impulse: int, way: int) -> None:
        way = within(way + _BOOK_HALF >> _BOOK_BITS, _LONGEST_WAY)
        made = way * (impulse + _BOOK_HALF >> _BOOK_BITS)
        self.surplus = within(self.surplus + made, _MOST_SURPLUS)

    def _brake(self, speed: int) -> int:
        """The impulse that takes the surplus out of that speed, or else half of the speed."""
        size = abs(speed) >> _BOOK_BITS
        if self.surplus <= 0 or not size:
            return 0
        cut = min(self.surplus // (2 * size), size >> 1) << _BOOK_BITS
        return self._limited(cut if speed > 0 else -cut)


class Springs(Part):
    """They pull before gravity, and look at the move once the solver has had its say."""

    name = "springs"
    rank = 15

    def __init__(self, joints: Joints) -> None:
        self.space = joints.space
        self.islands: list[Island] = []  # that have any
        self.space.add_part(self)

    def disturb(self, body: int) -> None:
        for island in self.islands if self.space.bodies.joined[body] else ():
            for coil in island.coils:
                if body == coil.a or body == coil.b:
                    coil.open_books()

    def begin_step(self) -> None:
        strain = 0
        for island in self.islands:
            if self.space.bodies.awake[island.balls[0]]:
                strain = max(strain, self._tug(island))
        self.space.strain = strain

    def constrain(self) -> None:
        for island in self.islands:
            for coil in island.coils if self.space.bodies.awake[island.balls[0]] else ():
                coil.note_move()

    def _tug(self, island: Island) -> int:
        """Lets its springs pull, all from the same velocities. Returns the strain of that."""
        hardest = 0
        for coil in island.coils:
            hardest = max(hardest, coil.find_pull(self.space.gx, self.space.gy))
        for coil in island.coils:
            coil.apply_pull()
        island.limit_speeds()
        for ball in island.balls:
            self.space.bodies.strain[ball] = 2 * hardest  # a ball may be between two
        return hardest


def follow(joints: Joints) -> None:
    """Call it when the islands have been made afresh."""
    space = joints.space
    springs: Springs = space.find_part(Springs.name) or Springs(joints)
    springs.islands = [island for island in joints.islands if island.coils]
    for island in springs.islands:
        _share_load(island.coils)
    if not springs.islands:
        space.remove_part(springs)
        space.strain = 0


def _share_load(coils: list[Coil]) -> None:
    """Weakens the springs that together would be too stiff for whole steps."""
    loads = {end: 0 for coil in coils for end in (coil.a, coil.b)}
    for coil in coils:
        loads[coil.a] += scale(coil.load, coil.share)
        loads[coil.b] += scale(coil.load, ONE - coil.share)
    for coil in coils:
        load = loads[coil.a] + loads[coil.b]
        coil.strength = fraction(_MOST_LOAD, load) if load > _MOST_LOAD else ONE
